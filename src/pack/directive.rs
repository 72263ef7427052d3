//! A pack's directions: how its scenes are cast and ended, and what is told between them.

use super::loader::Loader;
use super::{Condition, Template};
use crate::sift::lang::form::Form;

#[derive(Clone, Copy, PartialEq)]
pub enum Directs {
    /// The `?thread` whose question the next scene asks.
    Asks,
    /// A `?guest` for the next scene.
    Brings,
    /// The `?stage` where the next scene is.
    Sets,
    /// The next scene is at the clock's last hour.
    LastHour,
    /// The next scene is not yet at the clock's last hour.
    Waits,
    /// The scene is not over.
    Holds,
    Ends,
    /// An offscreen `?deed` that is worth a line under "Meanwhile".
    Reports,
    /// A `?thread` that runs beside the spine.
    Subplot,
    /// A sentence on how the contest stands.
    Tallies,
    /// The next scene's heading does not say how the contest stands.
    NoTally,
    /// A `?plot` that goes on offscreen, as the scene ends, until only its last episode is left.
    Hurries,
}

/// Each with its word, the variable that it must find, and whether it has a sentence.
const KINDS: [(Directs, &str, Option<&str>, bool); 12] = [
    (Directs::Asks, "asks", Some("thread"), false),
    (Directs::Brings, "brings", Some("guest"), false),
    (Directs::Sets, "sets", Some("stage"), false),
    (Directs::LastHour, "last-hour", None, false),
    (Directs::Waits, "waits", None, false),
    (Directs::Holds, "holds", None, false),
    (Directs::Ends, "ends", None, true),
    (Directs::Reports, "reports", Some("deed"), false),
    (Directs::Subplot, "subplot", Some("thread"), false),
    (Directs::Tallies, "tallies", None, true),
    (Directs::NoTally, "no-tally", None, false),
    (Directs::Hurries, "hurries", Some("plot"), false),
];

pub struct Directive {
    pub kind: Directs,
    pub file: String,
    pub when: Condition,
    /// The column of what it finds.
    pub found: Option<usize>,
    pub sentence: Template,
}

impl Loader {
    pub(super) fn directive(&mut self, form: &Form, file: &str) -> Option<Directive> {
        let shape = format!("(direct KIND clause…), where KIND is one of {}", KINDS.map(|kind| kind.1).join(", "));
        let [_, word, rest @ ..] = form.items() else { return self.misshapen(form, &shape) };
        let Some(&(kind, word, variable, has_sentence)) = KINDS.iter().find(|kind| word.word() == Some(kind.1)) else {
            return self.misshapen(form, &shape);
        };
        let (sentence, clauses) = match rest {
            [sentence, clauses @ ..] if has_sentence => (self.text(sentence)?, clauses),
            [] => return self.misshapen(form, &shape),
            clauses => (Default::default(), clauses),
        };
        let when = self.condition(&format!("direct {word}"), form.span, clauses, &[])?;
        let found = variable.and_then(|name| when.column(name));
        if let (Some(name), None) = (variable, found) {
            self.report.error(form.span, format!("`direct {word}` must find a `?{name}`"));
        }
        Some(Directive { kind, file: file.into(), sentence: self.sentence(&sentence, &when.names()), when, found })
    }
}
