//! Outcomes that an action leaves to judgement.

use serde::{Deserialize, Serialize};

use super::effect::{EffectReader, Operand};
use super::spec::JudgedSpec;
use super::template::Template;

/// How hard a deed falls on one of its parties. An attempt has the same five steps, from its worst to its best.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Grade {
    #[default]
    #[serde(alias = "botched")]
    None,
    #[serde(alias = "failed")]
    Slight,
    #[serde(alias = "partial")]
    Serious,
    #[serde(alias = "success")]
    Grave,
    #[serde(alias = "triumph")]
    Fatal,
}

impl Grade {
    pub const ALL: [Grade; 5] = [Grade::None, Grade::Slight, Grade::Serious, Grade::Grave, Grade::Fatal];

    pub fn word(self) -> &'static str {
        ["none", "slight", "serious", "grave", "fatal"][self as usize]
    }
}

/// What each grade means for one party.
pub struct Judged {
    /// The party's column of `when`.
    pub party: usize,
    pub attribute: String,
    /// What each grade adds to the attribute.
    pub amounts: [i16; 5],
    /// What each grade adds to the event's line.
    pub lines: Vec<Template>,
    /// Whether a fatal grade takes the party out of the story.
    pub kills: bool,
    /// The question that it settles, if it is how well something goes and not how much harm is done.
    pub attempt: Option<Template>,
    pub calls: Vec<Call>,
}

/// Someone whom some grades send for.
pub struct Call {
    pub at: Vec<Grade>,
    pub role: String,
    /// It follows "arrives".
    pub reason: Template,
}

fn scale(is_attempt: bool) -> [&'static str; 5] {
    if is_attempt { ["botched", "failed", "partial", "success", "triumph"] } else { Grade::ALL.map(Grade::word) }
}

impl Judged {
    /// What its grades are called.
    pub fn scale(&self) -> [&'static str; 5] {
        scale(self.attempt.is_some())
    }
}

impl EffectReader<'_, '_> {
    pub fn judged(&mut self, spec: &JudgedSpec) -> Option<Judged> {
        let (party, attribute) = (self.entity(&spec.on, &[]), self.attribute(&spec.attribute));
        let lines = self.file.texts(&spec.lines, &mut self.loader.report);
        let lines: Vec<_> = lines.iter().map(|line| self.loader.sentence(line, &self.when.names())).collect();
        let attempt = spec.attempt.as_ref().map(|word| self.file.text(word, &mut self.loader.report));
        let attempt = attempt.map(|question| self.loader.sentence(&question, &self.when.names()));
        let mut calls = Vec::new();
        for call in &spec.calls {
            let grades = call
                .at
                .iter()
                .filter_map(|word| self.loader.index_of(self.file, word, "grades", &scale(attempt.is_some())));
            let (at, reason) =
                (grades.map(|at| Grade::ALL[at]).collect(), self.file.text(&call.reason, &mut self.loader.report));
            calls.push(Call { at, role: call.role.clone(), reason: self.loader.fragment(&reason, &self.when.names()) });
        }
        match (party, <[i16; 5]>::try_from(&spec.amounts[..]), lines.len()) {
            (Operand::Column(party), Ok(amounts), 5) if party < self.when.columns.len() => {
                return Some(Judged { party, attribute, amounts, lines, kills: spec.kills, attempt, calls });
            }
            // That it is bound by nothing has been reported.
            (Operand::This, ..) => {}
            _ => {
                let message = "a judged party is a variable of `when`, with five `amounts` and five `lines`";
                let problem = self.loader.report.error(self.file.span(&spec.on), message);
                problem.hint(format!("they are for the grades {}", scale(attempt.is_some()).join(", ")));
            }
        }
        None
    }
}
