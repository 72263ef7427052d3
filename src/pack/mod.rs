//! Turns the text of rules, actions and scenarios into a checked `Pack`, or into diagnostics.

mod action;
mod beat;
mod compass;
mod dead;
mod definitions;
mod directive;
mod effect;
mod furnishing;
mod geography;
mod gloss;
mod goal;
mod judged;
mod layer;
mod lines;
mod lints;
mod load;
mod loader;
mod need;
mod outline;
mod passes;
mod paths;
mod plot;
mod pronouns;
mod reach;
mod recovery;
mod references;
mod reword;
mod ron_text;
mod scenario;
mod script;
mod slips;
mod sources;
pub mod spec;
mod stake;
mod template;
mod test;
mod thread;
mod told;
mod typeset;
mod vocabulary;

pub use action::{Action, Plays};
pub use beat::{Filler, PlotBeat};
pub use compass::{Cell, Direction, floor_plan};
pub use directive::{Directive, Directs};
pub use effect::{Effect, Operand, STRONGEST_IMPRESSION};
pub use furnishing::{Holder, Stance, Thing};
pub use geography::{Place, Region, Terrain, Way};
pub use gloss::{Gloss, PreviewWords};
pub use goal::{Goal, Score, Slot, SlotKind};
pub use judged::{Call, Grade, Judged};
pub use layer::{FORMAT, Layer};
pub use lines::Line;
pub use need::{Mark, Need};
pub use outline::{Means, Milestone, Routes};
pub use plot::{Plot, described_as};
pub use pronouns::{Case, PRONOUNS, PRONOUNS_HINT, pronoun_forms};
pub use references::{References, entity_variables};
pub use scenario::{Bond, Hour, LARGEST_CAST, Role, Scenario};
pub use script::{Marks, Script};
pub use stake::{Happened, Stake};
pub use template::{Form as WordForm, Piece, Placeholder, Template};
pub use test::{Expectation, Test};
pub use thread::{Beat, Part as ThreadPart, Thread, carried_as};
pub use told::{MOST_EVENTS, ToldEvent};
pub use typeset::typeset;
pub use vocabulary::{Frame, Pools, Topic};

use std::collections::{BTreeMap, BTreeSet};

use crate::sift::Diagnostic;
use crate::sift::diagnostic::{Report, nearest};
use crate::sift::lang::clause::{Term, Var, walk};
use crate::sift::lang::{Program, QueryId};

/// Scores are whole hundredths of the points that a designer writes.
pub const POINT: i32 = 100;
/// The beats of plots are numbered from here, clear of all other actions.
const FIRST_BEAT: usize = 1 << 24;

/// A variable that a query gives a value to.
#[derive(Clone, Debug)]
pub struct Column {
    /// Without its `?`.
    pub name: String,
    pub var: Var,
    /// Whether it stands for an entity, and not for a plain number or text.
    pub reference: bool,
}

/// Some checked clauses, and the variables that they name.
#[derive(Clone, Debug)]
pub struct Condition {
    pub query: QueryId,
    pub columns: Vec<Column>,
}

impl Condition {
    pub fn column(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| column.name == name)
    }

    fn names(&self) -> Vec<&str> {
        self.columns.iter().map(|column| &*column.name).collect()
    }
}

pub struct Pattern {
    pub name: String,
    pub file: String,
    pub when: Condition,
}

/// Everything that designers have written for a story, checked, with its layers folded together.
#[derive(Default)]
pub struct Pack {
    pub program: Program,
    /// The files, to point into when a rule runs away.
    pub report: Report,
    /// One for each outcome of each action.
    pub actions: Vec<Action>,
    pub plots: Vec<Plot>,
    pub goals: Vec<Goal>,
    /// Goals that are always in play and never shown as goals: wants, answering the last turn, and the like.
    pub instincts: Vec<Goal>,
    pub threads: Vec<Thread>,
    pub frames: Vec<Frame>,
    pub topics: Vec<Topic>,
    /// The meaning of each tag that a `(tag …)`, a topic or a want declares.
    pub declared_tags: BTreeMap<String, String>,
    pub directives: Vec<Directive>,
    pub glosses: Vec<Gloss>,
    /// The last to be written comes first.
    pub previews: Vec<PreviewWords>,
    pub words: Pools,
    /// Groups of words that players use alike.
    pub synonyms: Vec<Vec<String>>,
    pub scenarios: Vec<Scenario>,
    /// What scenarios with a stake are filled from. They are never played.
    pub templates: Vec<Scenario>,
    /// The attributes whose values go up and down.
    pub numbers: BTreeSet<String>,
    /// How many of `scenarios`, from the first, are of the highest layer that has any.
    pub own_scenarios: usize,
    pub patterns: Vec<Pattern>,
    pub tests: Vec<Test>,
    pub references: References,
    pub warnings: Vec<Diagnostic>,
}

impl Pack {
    /// The number of one of a plot's beats, as an action.
    pub fn beat(plot: usize, beat: usize) -> usize {
        FIRST_BEAT + plot * script::MOST_BEATS + beat
    }

    /// The plot and the beat that an action's number stands for, if it is a beat's.
    pub fn beat_of(action: usize) -> Option<(usize, usize)> {
        action.checked_sub(FIRST_BEAT).map(|at| (at / script::MOST_BEATS, at % script::MOST_BEATS))
    }

    /// One of `actions`, or a beat of a plot.
    pub fn action(&self, number: usize) -> &Action {
        match Pack::beat_of(number) {
            Some((plot, beat)) => &self.plots[plot].script(&self.report).beats[beat].action,
            None => &self.actions[number],
        }
    }

    /// The beats of the plots that have been read whole.
    fn beats(&self) -> impl Iterator<Item = (&Plot, &Action)> {
        let scripts = self.plots.iter().filter_map(|plot| Some((plot, plot.script_so_far()?)));
        scripts.flat_map(|(plot, script)| script.beats.iter().map(move |beat| (plot, &beat.action)))
    }

    /// Whether this names an action, or a beat of a plot.
    pub fn has_action(&self, name: &str) -> bool {
        let plot = self.plots.iter().find(|plot| name.split('/').next() == Some(&plot.name));
        let beats = plot.into_iter().flat_map(|plot| &plot.script(&self.report).beats).map(|beat| &beat.action);
        self.actions.iter().chain(beats).any(|action| action.name == name)
    }

    /// Each pattern, and the `when` of each outcome of each action.
    pub fn named_conditions(&self) -> Vec<(&str, &Condition)> {
        let patterns = self.patterns.iter().map(|pattern| (&*pattern.name, &pattern.when));
        patterns.chain(self.actions.iter().map(|action| (&*action.name, &action.when))).collect()
    }

    /// Each condition but the actions', with what it would mean for it never to match.
    fn other_conditions(&self) -> Vec<(&Condition, String)> {
        let mut all = Vec::new();
        for Pattern { name, when, .. } in &self.patterns {
            all.push((when, format!("the pattern `{name}` can never match")));
        }
        for Plot { name, cast, .. } in &self.plots {
            all.push((cast, format!("the plot `{name}` can never be cast")));
        }
        for goal @ Goal { name, .. } in self.goals.iter().chain(&self.instincts) {
            all.extend(goal.scores.iter().map(|score| (&score.when, format!("this part of `{name}` can never score"))));
            all.extend(goal.endings().map(|until| (until, format!("the goal `{name}` can never be met"))));
        }
        for Thread { name, beats, .. } in &self.threads {
            all.extend(beats.iter().map(|beat| (&beat.when, format!("the thread `{name}` can never close"))));
        }
        all
    }

    /// Every value that a rule or a condition spells out.
    pub fn constants(&self) -> BTreeSet<String> {
        let constant = |term: &Term| if let Term::Const(value) = term { Some(value.to_string()) } else { None };
        let mut all = BTreeSet::new();
        for body in self.program.bodies() {
            walk(body, &mut |clause, _| all.extend(clause.terms().filter_map(constant)));
        }
        all
    }

    pub fn scenario(&self, name: &str) -> Option<&Scenario> {
        self.scenarios.iter().find(|scenario| scenario.name == name)
    }

    /// The scenario that someone has typed the name of, or with none, the default.
    pub fn scenario_like(&self, typed: Option<&str>) -> Result<&Scenario, String> {
        let found = self
            .scenarios
            .iter()
            .find(|known| typed.is_none_or(|typed| typed.trim().eq_ignore_ascii_case(&known.name)));
        found.ok_or_else(|| {
            let (typed, names) =
                (typed.unwrap_or_default(), self.scenarios.iter().map(|known| &*known.name).collect::<Vec<_>>());
            let hint = nearest(typed, &names).map_or_else(
                || format!("the choices are {}", names.join(", ")),
                |near| format!("did you mean `{near}`?"),
            );
            format!("no scenario is named `{typed}`; {hint}")
        })
    }

    fn with_templates(&self) -> impl Iterator<Item = &Scenario> {
        self.scenarios.iter().chain(&self.templates)
    }

    /// Whether something called `name`, from the file `file`, is in play in a scenario.
    /// A file that some scenario `uses` belongs to those that do. Any other is shared.
    pub fn in_play(&self, scenario: &Scenario, file: &str, name: &str) -> bool {
        let shared = || !self.with_templates().any(|other| other.claims(file));
        (scenario.claims(file) || shared()) && !scenario.leaves_out(file, name)
    }

    /// Each tag of a scenario's actions, with those that always go with it. The commonest come first.
    pub fn tags<'a>(&'a self, scenario: &'a Scenario) -> Vec<(&'a str, Vec<&'a str>)> {
        let mut tags: BTreeMap<&str, (usize, Vec<&str>)> = BTreeMap::new();
        for (_, action) in self.actions_of(scenario) {
            for tag in &action.tags {
                let (uses, with) =
                    tags.entry(tag).or_insert_with(|| (0, action.tags.iter().map(|tag| &**tag).collect()));
                *uses += 1;
                with.retain(|other| other != tag && action.has_tag(other));
            }
        }
        let mut tags: Vec<_> = tags.into_iter().collect();
        tags.sort_by_key(|(_, (uses, _))| std::cmp::Reverse(*uses));
        tags.into_iter().map(|(tag, (_, with))| (tag, with)).collect()
    }

    /// The actions in play in a scenario, each with its place in `actions`.
    pub fn actions_of<'a>(&'a self, scenario: &'a Scenario) -> impl Iterator<Item = (usize, &'a Action)> {
        self.actions.iter().enumerate().filter(|(_, action)| {
            action.plays != Plays::Milestone
                && self.in_play(scenario, &action.file, &action.name)
                && !scenario.without_tags.iter().any(|tag| action.has_tag(tag))
        })
    }
}
