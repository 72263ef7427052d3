//! A scenario's stake and its history. With a stake, whatever the scenario leaves out comes from templates.

use super::loader::Loader;
use super::ron_text::RonFile;
use super::spec::{HappenedSpec, PastKind, ScenarioSpec, StakeKind, StakeSpec, Word};
use super::typeset::typeset;
use super::{Piece, Scenario, Template};

const SMALLEST_CAST: usize = 3;
/// How many deeds of the backstory a world with a stake has for each of its people.
const PAST_EACH: usize = 5;
/// The template that lies under those of the kinds.
const FOR_ANY_STAKE: &str = "any-stake";

pub struct Stake {
    pub kind: StakeKind,
    pub prize: Option<String>,
    /// Each side, with the name or the role of those who are on it.
    pub sides: Vec<(&'static str, String)>,
}

/// Something that one fixed character did to another, in every story of the scenario.
pub struct Happened {
    pub who: String,
    pub to: String,
    pub did: String,
    pub kind: PastKind,
    pub years_ago: i64,
}

impl StakeKind {
    pub const ALL: [StakeKind; 6] =
        [StakeKind::Prize, StakeKind::Survival, StakeKind::Blame, StakeKind::Love, StakeKind::Venture, StakeKind::Told];

    /// As a story keeps it.
    pub fn word(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// Whether its chief people are partners, and not rivals.
    pub fn is_shared(self) -> bool {
        matches!(self, StakeKind::Love | StakeKind::Venture)
    }

    /// Why a stake of this kind cannot be played by so many, of whom so many are its rivals or partners.
    pub fn fault(self, cast: usize, chief: usize) -> Option<&'static str> {
        match self {
            _ if cast < SMALLEST_CAST => Some("a world with a stake needs at least three people"),
            StakeKind::Love if chief != 2 => Some("a love story needs exactly two partners"),
            StakeKind::Venture if chief < 2 => Some("a venture needs at least two partners"),
            _ if chief < 2 => Some("this stake needs at least two rivals"),
            _ => None,
        }
    }
}

impl PastKind {
    /// The tags of its event, and what that leaves its target thinking of whoever did it.
    pub fn nature(self) -> (&'static [&'static str], i64) {
        match self {
            PastKind::Wrong => (&["harm"], -4),
            PastKind::Kindness => (&["kindness"], 4),
            PastKind::Romance => (&["kindness", "romance", "love", "old-flame"], 4),
        }
    }
}

impl Loader {
    /// `people` are the scenario's roles and the names of its fixed characters.
    pub(super) fn stake(&mut self, spec: &StakeSpec, file: RonFile, scenario: &Scenario, people: &[&str]) -> Stake {
        let mut sides = Vec::new();
        for (side, words) in [("rival", &spec.rivals), ("partner", &spec.partners), ("decider", &spec.deciders)] {
            let named = words.iter().filter_map(|word| self.index_of(file, word, "characters and roles", people));
            sides.extend(named.map(|at| (side, people[at].to_owned())));
        }
        let (chief, unwanted) =
            if spec.kind.is_shared() { ("partner", &spec.rivals) } else { ("rival", &spec.partners) };
        if let Some(word) = unwanted.first() {
            self.report.error(file.span(word), format!("a stake of this kind has `{chief}s`"));
        }
        let on_side = |name: &String| sides.iter().any(|side| side.0 == chief && side.1 == *name);
        let fixed = |role: &str| scenario.characters.iter().filter(|fixed| fixed.role == role).count();
        let drawn = scenario
            .roles
            .iter()
            .filter(|role| on_side(&role.name))
            .map(|role| role.least.saturating_sub(fixed(&role.name)));
        let named = scenario.characters.iter().filter(|fixed| on_side(&fixed.name) || on_side(&fixed.role)).count();
        let span = file.field("stake");
        if let Some(fault) = spec.kind.fault(scenario.cast, named + drawn.sum::<usize>()) {
            self.report.error(span, fault).hint(format!("name them in `{chief}s`"));
        }
        let prize = spec
            .prize
            .as_ref()
            .map(|word| typeset(file.text(word, &mut self.report).text.trim().trim_end_matches('.')));
        let prize = prize.filter(|prize| !prize.is_empty());
        if prize.is_none() && spec.kind != StakeKind::Love {
            self.report
                .error(span, "this stake does not say what it is about")
                .hint("give it a `prize`, such as \"the lead in London\"");
        }
        Stake { kind: spec.kind, prize, sides }
    }

    pub(super) fn happened(&mut self, spec: &HappenedSpec, file: RonFile, names: &[&str]) -> Option<Happened> {
        let mut named = |word: &Word| Some(names[self.index_of(file, word, "characters", names)?].to_owned());
        let (who, to, did) = (named(&spec.who)?, named(&spec.to)?, typeset(spec.did.trim().trim_end_matches('.')));
        if who == to || did.is_empty() {
            self.report.error(file.span(&spec.who), "this has to say what one character `did` `to` another");
        }
        let did = if crate::prose::Finder::name(&to).find(&did).is_empty() { format!("{did} {to}") } else { did };
        Some(Happened { who, to, did, kind: spec.kind, years_ago: spec.years_ago.map_or(2, i64::from) })
    }

    /// Fills a scenario that has a stake from the template of its kind, and then from that for any.
    pub(super) fn fill_in(
        &mut self,
        scenario: &mut Scenario,
        spec: &ScenarioSpec,
        file: RonFile,
        templates: &[Scenario],
    ) {
        let Some(stake) = &scenario.stake else { return };
        if let Some(prize) = &stake.prize {
            scenario.words.insert("prize".into(), vec![Template { pieces: vec![Piece::Words(prize.clone())] }]);
        }
        let own = format!("{}-stake", stake.kind.word());
        if templates.iter().all(|template| template.name != own) {
            let problem = self
                .report
                .error(file.field("stake"), format!("a stake is played from a template, and none is named `{own}`"));
            problem.hint("build on the built-in pack, with (pack (format 1) (extends built-in))");
        }
        scenario.past_events = spec.past_events.unwrap_or(PAST_EACH * scenario.cast);
        for name in [&own, FOR_ANY_STAKE] {
            templates.iter().filter(|template| template.name == name).for_each(|template| scenario.fill_from(template));
        }
    }
}

impl Scenario {
    fn fill_from(&mut self, template: &Scenario) {
        fn unless_given<T: Clone>(own: &mut Vec<T>, theirs: &[T]) {
            own.extend_from_slice(if own.is_empty() { theirs } else { &[] });
        }
        unless_given(&mut self.traits, &template.traits);
        unless_given(&mut self.values, &template.values);
        unless_given(&mut self.frames, &template.frames);
        unless_given(&mut self.wants, &template.wants);
        unless_given(&mut self.outline, &template.outline);
        unless_given(&mut self.clock, &template.clock);
        unless_given(&mut self.overtime, &template.overtime);
        self.uses.extend_from_slice(&template.uses);
        self.without.extend_from_slice(&template.without);
        self.without_folders.extend_from_slice(&template.without_folders);
        self.without_tags.extend_from_slice(&template.without_tags);
        for (name, entries) in &template.words {
            self.words.entry(name.clone()).or_insert_with(|| entries.clone());
        }
    }
}
