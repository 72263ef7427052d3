//! Actions: what a character can do, when, in what words and to what effect.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::effect::{Effect, EffectReader, Operand};
use super::judged::Judged;
use super::lines::Line;
use super::loader::Loader;
use super::ron_text::{RonFile, Text};
use super::spec::{ActionSpec, OutcomeSpec, Word, WordLists};
use super::template::Template;
use super::vocabulary::Pools;
use super::{Condition, POINT};
use crate::sift::diagnostic::{Span, nearest};
use crate::sift::lang::form::{Form, quoted};
use crate::vocabulary::Tag;

/// When an action can be played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Plays {
    /// In a scene, or meanwhile.
    #[default]
    Anywhere,
    Onstage,
    Offscreen,
    /// Offscreen, as a scene ends, if it then scores anything.
    Meanwhile,
    /// By someone who is elsewhere, and comes into the scene.
    Entrance,
    Backstory,
    /// Once for each character, in the backstory: the deed that they hide.
    Secret,
    /// Once for each character, when the story ends.
    Epilogue,
    /// Never as a beat: its effects follow from any finale, once for each match.
    Settlement,
    /// Never: it holds the conditions and effects of a milestone.
    #[serde(skip)]
    Milestone,
}

/// One outcome of an action. The actor is the first column of `when`.
pub struct Action {
    pub name: String,
    pub outcome: Option<String>,
    pub file: String,
    /// Which layer of the stack it is from.
    pub layer: usize,
    pub span: Span,
    pub plays: Plays,
    pub when: Condition,
    /// The clauses as they were written, to explain them.
    pub clauses: Vec<Form>,
    /// How many of its variables, from the first, its event keeps.
    pub kept: usize,
    pub target: Option<usize>,
    pub frame: Option<String>,
    /// The column of the event that an introspection reads.
    pub reads: Option<usize>,
    /// The column of an event that the actor comes to know of by doing this.
    pub discovers: Option<usize>,
    pub tags: Vec<String>,
    pub upholds: Vec<String>,
    pub offends: Vec<String>,
    pub weight: i32,
    /// How often it can happen in one story.
    pub limit: Option<usize>,
    pub details: Pools,
    /// Statements of who does what to whom.
    pub plain: Vec<Template>,
    /// The colour for a statement, or where there are none, whole lines.
    pub lines: Vec<Line>,
    /// What the actor did, for later lines to recall: "corrected {target} in public".
    pub did: Option<Template>,
    /// The event as a thing: "{actor}'s insult to {target}".
    pub gist: Option<Template>,
    /// What it is called while it is fresh: "the insult".
    pub noun: Option<Template>,
    pub because: Option<Template>,
    pub asks: Vec<Template>,
    /// Ways to type it.
    pub aliases: Vec<Template>,
    /// Words that a player might type for it.
    pub phrases: Vec<String>,
    pub effects: Vec<Effect>,
    /// The parties whose fate is left to judgement.
    pub judged: Vec<Judged>,
    /// The variables that its effects create.
    pub created: Vec<String>,
}

impl Action {
    pub fn has_tag(&self, tag: &str) -> bool {
        self.tags.iter().any(|known| known == tag)
    }
}

/// What an action has before its words and effects are read.
pub(super) struct Preamble<'a> {
    pub stem: &'a str,
    pub when: Condition,
    pub clauses: Vec<Form>,
    /// A beat moves its plot on, so it needs no other effect.
    pub is_beat: bool,
}

impl Loader {
    /// One `Action` for each outcome. `required` holds the clauses that later layers have added.
    pub(super) fn action(&mut self, spec: &ActionSpec, file: RonFile, stem: &str, required: &[Form]) -> Vec<Action> {
        let only = [OutcomeSpec::default()];
        let outcomes = if spec.outcomes.is_empty() { &only[..] } else { &spec.outcomes };
        outcomes.iter().filter_map(|outcome| self.outcome(spec, outcome, file, stem, required)).collect()
    }

    /// Each outcome has its action's aliases, so one may name a variable that only another outcome has.
    fn alias(&mut self, text: &Text, when: &Condition, created: &[String]) -> Template {
        let alias = Template::fragment(text, &mut self.report);
        for placeholder in
            alias.placeholders().filter(|each| when.column(&each.root).is_none() && !created.contains(&each.root))
        {
            if let Some(near) = nearest(&placeholder.root, when.names()) {
                self.report
                    .error(placeholder.span, format!("nothing here is called `{}`", placeholder.root))
                    .hint(format!("did you mean `{near}`?"));
            }
        }
        alias
    }

    /// A condition with the variables of one that has errors, so that the rest of its action can still be checked.
    fn stand_in<'a>(&mut self, whens: impl Iterator<Item = &'a Word>, file: RonFile, span: Span) -> Option<Condition> {
        let typed: String = whens.map(|word| self.report.text(file.span(word))).collect();
        let words = typed.split(|c: char| !c.is_alphanumeric() && !"?-_".contains(c));
        let is_own = |word: &&str| {
            word.strip_prefix('?').is_some_and(|name| crate::vocabulary::reserved().all(|own| own != name))
        };
        let variables: BTreeSet<_> = words.filter(is_own).chain(["?actor"]).collect();
        let clauses: String = variables.iter().map(|variable| format!("[{variable} type]")).collect();
        self.condition("", span, &Form::implied(&clauses, span), &["?actor"])
    }

    fn outcome(
        &mut self,
        spec: &ActionSpec,
        outcome: &OutcomeSpec,
        file: RonFile,
        stem: &str,
        required: &[Form],
    ) -> Option<Action> {
        let Text { text: name, span } = file.text(&spec.name, &mut self.report);
        let frame = spec.frame.as_ref().map(|word| file.text(word, &mut self.report));
        let mut clauses = Form::implied("[?actor type character]", span);
        if let Some(frame) = &frame {
            clauses.extend(Form::implied(&format!("[?actor frame {}]", quoted(&frame.text)), frame.span));
        }
        let whens = || spec.when.iter().chain(&outcome.when);
        let before = self.report.count();
        clauses.extend(whens().flat_map(|word| file.clauses(word, &mut self.report)));
        clauses.extend_from_slice(required);
        let when =
            (self.report.count() == before).then(|| self.condition(&name, span, &clauses, &["?actor"])).flatten();
        clauses.remove(0);
        let when = when.or_else(|| self.stand_in(whens(), file, span))?;
        let when_span = spec.when.as_ref().map_or(span, |word| file.span(word));
        for column in when.columns.iter().filter(|column| crate::vocabulary::reserved().any(|name| name == column.name))
        {
            let problem = self.report.error(
                when_span,
                format!("every event has a `{0}` of its own, so `?{0}` cannot be used here", column.name),
            );
            problem.hint("give the variable another name");
        }
        Some(self.worded(spec, outcome, file, Preamble { stem, when, clauses, is_beat: false }))
    }

    /// Pools of words whose entries can speak of these variables.
    pub(super) fn details(&mut self, lists: &WordLists, file: RonFile, variables: &[&str]) -> Pools {
        let mut pools = Pools::new();
        for (name, entries) in &lists.0 {
            let (name, entries) = (file.text(name, &mut self.report), file.texts(entries, &mut self.report));
            if entries.is_empty() {
                self.report.error(name.span, format!("the detail `{}` has no words", name.text));
            }
            pools.insert(name.text, entries.iter().map(|entry| self.fragment(entry, variables)).collect());
        }
        pools
    }

    pub(super) fn worded(
        &mut self,
        spec: &ActionSpec,
        outcome: &OutcomeSpec,
        file: RonFile,
        preamble: Preamble,
    ) -> Action {
        let (Preamble { stem, when, clauses, is_beat }, Text { text: name, span }) =
            (preamble, file.text(&spec.name, &mut self.report));
        let frame = spec.frame.as_ref().map(|word| file.text(word, &mut self.report));
        frame.iter().for_each(|frame| self.check_frame(frame));
        let when_span = spec.when.as_ref().map_or(span, |word| file.span(word));
        let detail_names: Vec<_> = spec.details.0.iter().map(|(name, _)| file.text(name, &mut self.report)).collect();
        let details: Vec<String> = detail_names.iter().map(|name| name.text.split('/').take(1).collect()).collect();
        let mut reader = EffectReader { loader: self, file, when: &when, created: vec![], details: &details };
        let effects: Vec<_> = spec.effects.iter().chain(&outcome.effects).map(|effect| reader.effect(effect)).collect();
        let [reads, discovers] = [&spec.reads, &spec.discovers].map(|word| match reader.entity(word.as_ref()?, &[]) {
            Operand::Column(column) if column < when.columns.len() => Some(column),
            _ => None,
        });
        let judged = spec.judged.iter().filter_map(|party| reader.judged(party)).collect();
        let created = reader.created;
        let variables: Vec<&str> = when.names().into_iter().chain(created.iter().map(String::as_str)).collect();
        let names: Vec<&str> = variables.iter().copied().chain(details.iter().map(String::as_str)).collect();

        let pools = self.details(&spec.details, file, &variables);
        let (plain, lines) = self.lines(spec, outcome, file, &names);
        let shared = [
            (&outcome.did, &spec.did),
            (&outcome.gist, &spec.gist),
            (&outcome.noun, &spec.noun),
            (&outcome.because, &spec.because),
        ];
        let [did, gist, noun, because] = shared.map(|(own, shared)| {
            let words = file.text(own.as_ref().or(shared.as_ref())?, &mut self.report);
            Some(self.fragment(&words, &names))
        });
        let asks = file.texts(if outcome.asks.is_empty() { &spec.asks } else { &outcome.asks }, &mut self.report);
        let asks = asks.iter().map(|ask| self.sentence(ask, &names)).collect();
        let aliases = file.texts(&spec.aliases, &mut self.report);
        let aliases = aliases.iter().map(|alias| self.alias(alias, &when, &created)).collect();

        if !is_beat
            && effects.is_empty()
            && spec.judged.is_empty()
            && discovers.is_none()
            && spec.plays < Plays::Epilogue
        {
            self.report
                .error(span, format!("`{name}` changes nothing"))
                .hint("give it `effects` on the world or on a mind");
        }
        if spec.reads.is_some() != frame.is_some() {
            let problem = self
                .report
                .error(span, format!("`{name}` needs both a `frame` and the event that it `reads`, or neither"));
            problem.hint("an introspection has, say, frame: \"ledger\", reads: \"?deed\"");
        }
        if when
            .columns
            .iter()
            .enumerate()
            .any(|(at, column)| column.name == "about" && reads.is_some_and(|read| read != at))
        {
            self.report.error(
                when_span,
                "an introspection is `about` the event that it reads, so `?about` can mean nothing else",
            );
        }
        let tags = file.texts(spec.tags.iter().chain(&outcome.tags), &mut self.report);
        let values = file.texts(spec.upholds.iter().chain(&spec.offends), &mut self.report);
        self.values.extend(values);
        self.tags.extend_from_slice(&tags);
        let mut tags: Vec<_> = tags.into_iter().map(|tag| tag.text).collect();
        let given = [(frame.is_some(), Tag::Introspection), (spec.plays == Plays::Epilogue, Tag::Epilogue)];
        for (_, tag) in given.into_iter().filter(|(is_given, _)| *is_given) {
            tags.extend((!tags.iter().any(|known| known == tag.word())).then(|| tag.word().into()));
        }
        Action {
            name,
            kept: variables.len(),
            outcome: outcome.name.as_ref().map(|word| file.text(word, &mut self.report).text),
            file: stem.into(),
            layer: 0,
            span,
            plays: spec.plays,
            target: when.column("target"),
            clauses,
            frame: frame.map(|frame| frame.text),
            reads,
            discovers,
            tags,
            upholds: file.strings(&spec.upholds, &mut self.report),
            offends: file.strings(&spec.offends, &mut self.report),
            weight: ((spec.weight + outcome.weight).clamp(-1000.0, 1000.0) * POINT as f32).round() as i32,
            limit: spec.limit,
            details: pools,
            plain,
            lines,
            did,
            gist,
            noun,
            because,
            asks,
            aliases,
            phrases: Vec::new(),
            effects,
            judged,
            created,
            when,
        }
    }
}
