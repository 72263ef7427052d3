//! Scenarios: a premise, and the pools that a cast and its world are drawn from.

use serde::{Deserialize, Serialize};

use super::furnishing::{Stance, Thing};
use super::geography::{Place, Region, Way};
use super::loader::Loader;
use super::outline::Milestone;
use super::ron_text::{RonFile, Text};
use super::spec::{BondSpec, RoleSpec, ScenarioSpec, Word, WordLists};
use super::stake::{Happened, Stake};
use super::typeset::typeset;
use super::vocabulary::Pools;
use crate::sift::Value;
use crate::sift::diagnostic::Span;

pub const LARGEST_CAST: usize = 40;
const LONGEST_PAST: usize = 2000;
/// The types of entity that only the game makes.
pub(super) const MADE_BY_THE_GAME: &str = "told-event story character relationship impression past-impression belief event thread scene goal \
    passage region way stay stance milestone addition plot-line pinned-idea unmade-event";

pub type Facts = Vec<(String, Value)>;

pub struct Role {
    pub name: String,
    pub least: usize,
    pub most: usize,
    pub age: (i64, i64),
    pub facts: Facts,
}

#[derive(Clone)]
pub struct Want {
    pub name: String,
    /// What is wanted, in words: "the Harkness Chair".
    pub wish: String,
    /// The roles that may want it. With none, any may.
    pub roles: Vec<String>,
}

/// A role relationship. Each of `count` characters with a role or a name in `to` is given one partner from `from`.
pub struct Bond {
    pub from: Vec<String>,
    pub role: String,
    pub to: Vec<String>,
    pub back: String,
    pub count: usize,
    /// Whether nobody may have two of them.
    pub exclusive: bool,
}

/// A character who is in every story of the scenario. What `facts` leaves out is drawn as for anyone.
pub struct Fixed {
    pub name: String,
    pub pronouns: String,
    pub role: String,
    /// What they hide, as it was typed. With none, the backstory gives them something.
    pub secret: String,
    pub facts: Facts,
}

/// One step of the clock. Each scene takes one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hour {
    pub name: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub note: String,
}

#[derive(Default)]
pub struct Scenario {
    pub name: String,
    pub title: String,
    pub premise: String,
    /// Whether a new story is of this scenario when none is named.
    pub default: bool,
    pub uses: Vec<String>,
    pub without: Vec<String>,
    pub without_folders: Vec<String>,
    pub without_tags: Vec<String>,
    /// Which layer of the stack it is from.
    pub layer: usize,
    pub stake: Option<Stake>,
    pub history: Vec<Happened>,
    pub events: Vec<super::ToldEvent>,
    /// What the story's own numbers start at.
    pub numbers: Vec<(String, i64)>,
    pub cast: usize,
    /// Each with its pronouns.
    pub names: Vec<(String, String)>,
    pub surnames: Vec<String>,
    pub roles: Vec<Role>,
    /// Nobody has two traits of one group.
    pub traits: Vec<Vec<String>>,
    pub values: Vec<String>,
    pub frames: Vec<String>,
    pub wants: Vec<Want>,
    pub bonds: Vec<Bond>,
    pub characters: Vec<Fixed>,
    pub institutions: Vec<Thing>,
    pub stances: Vec<Stance>,
    pub regions: Vec<Region>,
    pub places: Vec<Place>,
    pub ways: Vec<Way>,
    pub outline: Vec<Milestone>,
    pub things: Vec<Thing>,
    pub clock: Vec<Hour>,
    /// The hours that go round once the clock has run out.
    pub overtime: Vec<Hour>,
    pub past_years: usize,
    pub past_events: usize,
    pub words: Pools,
}

/// Whether `path` names this file, a folder that it is in, or the start of its path up to a hyphen.
pub(super) fn covers(path: &str, file: &str) -> bool {
    // `symposium-past` names `symposium/past` too, so sorting files into folders breaks no pack that uses them.
    fn flat(path: &str) -> impl Iterator<Item = u8> {
        path.bytes().map(|byte| if byte == b'/' { b'-' } else { byte }).chain([b'-'])
    }
    flat(file).take(path.len() + 1).eq(flat(path))
}

impl Scenario {
    pub(super) fn claims(&self, file: &str) -> bool {
        self.uses.iter().any(|used| covers(used, file))
    }

    pub(super) fn leaves_out(&self, file: &str, name: &str) -> bool {
        self.without.iter().any(|left_out| left_out == name)
            || self.without_folders.iter().any(|folder| covers(folder, file))
    }

    pub(super) fn all_things(&self) -> impl Iterator<Item = &Thing> {
        self.things.iter().chain(&self.institutions)
    }

    /// Every fact that it gives to anything.
    pub(super) fn all_facts(&self) -> impl Iterator<Item = &(String, Value)> {
        let people = self.roles.iter().map(|role| &role.facts).chain(self.characters.iter().map(|fixed| &fixed.facts));
        self.all_things()
            .map(|thing| &thing.facts)
            .chain(self.places.iter().map(|place| &place.facts))
            .chain(people)
            .flatten()
    }

    /// The hour of the scene with this number, counted from 1.
    pub fn hour(&self, scene: usize) -> Option<&Hour> {
        let at = scene.saturating_sub(1);
        self.clock.get(at).or_else(|| self.overtime.get((at - self.clock.len()).checked_rem(self.overtime.len())?))
    }
}

impl Loader {
    pub(super) fn check_thing_type(&mut self, kind: &Text) {
        if MADE_BY_THE_GAME.split(' ').any(|made| made == kind.text) {
            self.report
                .error(kind.span, format!("only the game can make a `{}`", kind.text))
                .hint("try `item` or `project`");
        }
    }

    fn pronouns(&mut self, file: RonFile, word: &Word) -> String {
        let Text { text, span } = file.text(word, &mut self.report);
        if super::pronoun_forms(&text).is_none() {
            let problem = self.report.error(span, format!("`{text}` is not one of the pronouns"));
            problem.hint(super::PRONOUNS_HINT).suggest(&text, super::PRONOUNS);
        }
        text
    }

    fn one_of(&mut self, file: RonFile, word: &Word, what: &str, known: &[&str]) -> String {
        self.index_of(file, word, what, known).map_or_else(String::new, |at| known[at].into())
    }

    pub(super) fn index_of(&mut self, file: RonFile, word: &Word, what: &str, known: &[&str]) -> Option<usize> {
        let Text { text, span } = file.text(word, &mut self.report);
        let found = known.iter().position(|name| typeset(name) == typeset(&text));
        if found.is_none() {
            let problem = self.report.error(span, format!("`{text}` is not one of the {what}"));
            problem.hint(format!("they are: {}", known.join(", "))).suggest(&text, known);
        }
        found
    }

    fn own_attribute(&mut self, file: RonFile, word: &Word) -> String {
        let Text { text: attribute, span } = file.text(word, &mut self.report);
        if ["id", "type"].contains(&&*attribute) || self.references.attributes.contains(&attribute) {
            self.report
                .error(span, format!("`{attribute}` cannot be given here"))
                .hint("an action's effects can set references");
        }
        attribute
    }

    fn wish(&mut self, typed: &str, span: Span) -> String {
        let wish = typeset(typed.trim().trim_end_matches('.'));
        if wish.to_lowercase().starts_with("to ") {
            let problem =
                self.report.warn(span, format!("a wish is a thing, so lines will speak of this one as “a way {wish}”"));
            problem.hint("name the thing, as in \"the back pay\" or \"a ticket home\"");
        }
        wish
    }

    pub(super) fn facts(&mut self, file: RonFile, facts: &WordLists) -> Facts {
        let mut checked = Vec::new();
        for (attribute, values) in &facts.0 {
            let attribute = self.own_attribute(file, attribute);
            let value = |word: &Word| word.plain().unwrap_or_else(|| file.text(word, &mut self.report).text.into());
            checked.extend(values.iter().map(value).map(|value| (attribute.clone(), value)));
        }
        checked
    }

    pub(super) fn scenario(&mut self, spec: &ScenarioSpec, file: RonFile, name: &str) -> Scenario {
        let mut roles: Vec<&str> = spec.roles.iter().map(|role| &*role.name).collect();
        // With no `roles`, each character's is whatever is written.
        for role in spec.characters.iter().filter(|_| spec.roles.is_empty()).filter_map(|fixed| fixed.role.text()) {
            roles.extend((!roles.contains(&role)).then_some(role));
        }
        let names: Vec<&str> = spec.characters.iter().map(|fixed| &*fixed.name).collect();
        let people = [&roles[..], &names].concat();
        let some_of = |loader: &mut Loader, words: &[Word], what, known: &[&str]| {
            words.iter().map(|word| loader.one_of(file, word, what, known)).collect()
        };
        let hours =
            |hours: &[Hour]| hours.iter().map(|h| Hour { name: typeset(&h.name), note: typeset(&h.note) }).collect();
        let frames = file.texts(&spec.frames, &mut self.report);
        frames.iter().for_each(|frame| self.check_frame(frame));
        let without = file.texts(&spec.without, &mut self.report);
        self.mentioned.extend(without.iter().cloned());
        let [folders, tags] =
            [&spec.without_folders, &spec.without_tags].map(|words| file.texts(words, &mut self.report));
        self.left_out_folders.extend_from_slice(&folders);
        self.left_out_tags.extend_from_slice(&tags);
        let mut scenario = Scenario {
            name: name.into(),
            title: typeset(if spec.title.is_empty() { name } else { &spec.title }),
            premise: typeset(spec.premise.trim()),
            default: spec.default,
            uses: spec.uses.clone(),
            without: without.into_iter().map(|name| name.text).collect(),
            without_folders: folders.into_iter().map(|folder| folder.text.trim_end_matches('/').into()).collect(),
            without_tags: tags.into_iter().map(|tag| tag.text).collect(),
            cast: spec.cast.unwrap_or(if spec.names.0.is_empty() { names.len() } else { 10 }),
            numbers: spec
                .numbers
                .0
                .iter()
                .map(|(name, start)| (self.own_attribute(file, name), i64::from(*start)))
                .collect(),
            history: spec.history.iter().filter_map(|each| self.happened(each, file, &names)).collect(),
            surnames: spec.surnames.clone(),
            traits: spec.traits.clone(),
            values: spec.values.clone(),
            frames: frames.into_iter().map(|frame| frame.text).collect(),
            clock: hours(&spec.clock),
            overtime: hours(&spec.overtime),
            past_years: spec.past_years.unwrap_or(12),
            past_events: spec.past_events.unwrap_or(60),
            ..Scenario::default()
        };
        for (pronouns, names) in &spec.names.0 {
            let pronouns = self.pronouns(file, pronouns);
            scenario.names.extend(names.iter().map(|name| (name.clone(), pronouns.clone())));
        }
        let implied =
            roles[spec.roles.len()..].iter().map(|&name| RoleSpec { name: name.into(), ..RoleSpec::default() });
        for role in spec.roles.iter().cloned().chain(implied) {
            let (young, old) = role.age.unwrap_or((25, 65));
            let (least, most) = (role.least.into(), role.most.map_or(LARGEST_CAST, |most| most.max(role.least).into()));
            let age = (young.min(old).into(), young.max(old).into());
            scenario.roles.push(Role {
                name: role.name.clone(),
                least,
                most,
                age,
                facts: self.facts(file, &role.facts),
            });
        }
        for want in &spec.wants {
            scenario.wants.push(Want {
                name: want.name.clone(),
                wish: self.wish(&want.wish, file.place_of(&want.wish)),
                roles: some_of(self, &want.roles, "roles", &roles),
            });
        }
        for BondSpec { from, role, to, back, count, exclusive } in &spec.bonds {
            let [from, to] = [from, to].map(|words| some_of(self, words, "roles and characters", &people));
            scenario.bonds.push(Bond {
                from,
                role: role.clone(),
                to,
                back: back.clone(),
                count: *count,
                exclusive: *exclusive,
            });
        }
        for fixed in &spec.characters {
            let (pronouns, role) =
                (self.pronouns(file, &fixed.pronouns), self.one_of(file, &fixed.role, "roles", &roles));
            let (name, secret, mut facts) = (fixed.name.clone(), fixed.secret.clone(), self.facts(file, &fixed.facts));
            if let Some(wish) = fixed.wish.as_ref().map(|word| file.text(word, &mut self.report)) {
                facts.push(("wish".into(), self.wish(&wish.text, wish.span).into()));
            }
            if scenario.characters.iter().any(|other| other.name == name) {
                self.report.warn(file.span(&fixed.role), format!("two characters are called `{name}`"));
            }
            scenario.characters.push(Fixed { name, pronouns, role, secret, facts });
        }
        for (name, entries) in &spec.words.0 {
            let (name, entries) = (file.text(name, &mut self.report), file.texts(entries, &mut self.report));
            scenario.words.extend([self.pool(&name, &entries)]);
        }
        self.furnish(spec, file, &mut scenario);
        scenario.stake = spec.stake.as_ref().map(|stake| self.stake(stake, file, &scenario, &people));
        scenario.events = self.told_events(spec, file, &scenario);
        if !spec.template {
            self.check_castable(&scenario, file);
        }
        scenario
    }

    fn check_castable(&mut self, scenario: &Scenario, file: RonFile) {
        let Scenario { cast, roles, .. } = scenario;
        let names =
            scenario.names.iter().map(|(name, _)| name).chain(scenario.characters.iter().map(|fixed| &fixed.name));
        let names = names.collect::<std::collections::BTreeSet<_>>().len();
        let fixed = |role: &Role| scenario.characters.iter().filter(|fixed| fixed.role == role.name).count();
        let (least, most): (usize, usize) =
            (roles.iter().map(|r| r.least.max(fixed(r))).sum(), roles.iter().map(|r| r.most).sum());
        let problems = [
            (!(2..=LARGEST_CAST).contains(cast), "cast", format!("a cast has from 2 to {LARGEST_CAST} characters")),
            (
                names < *cast,
                "names",
                format!("a cast of {cast} needs that many different `names`, and there are {names}"),
            ),
            (
                !(least..=most).contains(cast),
                "roles",
                format!("the `roles` make room for {least} to {most} characters, but the cast is {cast}"),
            ),
            (
                scenario.places.len() < 2,
                "places",
                "a scenario needs at least two `places`: one for the scene, and one for the rest".into(),
            ),
            (
                scenario.past_events.max(scenario.past_years) > LONGEST_PAST,
                "past_",
                format!("a past has at most {LONGEST_PAST} events and years"),
            ),
        ];
        for (_, field, message) in problems.into_iter().filter(|problem| problem.0) {
            self.report.error(file.field(field), message);
        }
    }
}
