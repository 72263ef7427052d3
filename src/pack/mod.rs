//! Turns the text of rules, actions and scenarios into a checked `Pack`, or into diagnostics.

mod action;
mod dead;
mod effect;
mod goal;
mod layer;
mod load;
mod references;
mod ron_text;
mod scenario;
mod template;
mod thread;
mod vocabulary;

pub use action::{Action, Line, Plays};
pub use effect::{Effect, Operand, STRONGEST_IMPRESSION};
pub use goal::{Goal, Score, Slot, SlotKind};
pub use layer::{FORMAT, Layer};
pub use scenario::{Bond, Hour, LARGEST_CAST, PRONOUNS, Role, Scenario, Thing};
pub use template::{Form as WordForm, Piece, Placeholder, Template};
pub use thread::{Beat, Thread, carried_as};
pub use vocabulary::{Frame, Gloss, Pools, Topic};

use std::collections::{BTreeMap, BTreeSet};

use crate::sift::Diagnostic;
use crate::sift::diagnostic::Report;
use crate::sift::lang::clause::Var;
use crate::sift::lang::{Program, QueryId};

/// Scores are whole hundredths of the points that a designer writes.
pub const POINT: i32 = 100;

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

/// Everything that designers have written for a story, checked, with its layers folded together.
#[derive(Default)]
pub struct Pack {
    pub program: Program,
    /// The files, to point into when a rule runs away.
    pub report: Report,
    /// One for each outcome of each action.
    pub actions: Vec<Action>,
    pub goals: Vec<Goal>,
    /// Goals that are always in play and never shown as goals: wants, answering the last turn, and the like.
    pub instincts: Vec<Goal>,
    pub threads: Vec<Thread>,
    pub frames: Vec<Frame>,
    pub topics: Vec<Topic>,
    pub glosses: Vec<Gloss>,
    pub words: Pools,
    pub scenarios: Vec<Scenario>,
    /// The attributes whose values are entities.
    pub references: BTreeSet<String>,
    pub warnings: Vec<Diagnostic>,
}

impl Pack {
    pub fn scenario(&self, name: &str) -> Option<&Scenario> {
        self.scenarios.iter().find(|scenario| scenario.name == name)
    }

    /// Whether something called `name`, from the file `file`, is in play in a scenario.
    /// A file that some scenario `uses` belongs to those that do. Any other is shared.
    pub fn in_play(&self, scenario: &Scenario, file: &str, name: &str) -> bool {
        let shared = || !self.scenarios.iter().any(|other| other.claims(file));
        (scenario.claims(file) || shared()) && !scenario.without.iter().any(|left_out| left_out == name)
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
        self.actions.iter().enumerate().filter(|(_, action)| self.in_play(scenario, &action.file, &action.name))
    }
}
