//! Outcomes that an action leaves to judgement.

use serde::{Deserialize, Serialize};

use super::effect::{EffectReader, Operand};
use super::spec::JudgedSpec;
use super::template::Template;

/// How hard a deed falls on one of its parties.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Grade {
    #[default]
    None,
    Slight,
    Serious,
    Grave,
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
}

impl EffectReader<'_, '_> {
    pub fn judged(&mut self, spec: &JudgedSpec) -> Option<Judged> {
        let (party, attribute) = (self.entity(&spec.on, &[]), self.attribute(&spec.attribute));
        let lines = self.file.texts(&spec.lines, &mut self.loader.report);
        let lines: Vec<_> = lines.iter().map(|line| self.loader.sentence(line, &self.when.names())).collect();
        match (party, <[i16; 5]>::try_from(&spec.amounts[..]), lines.len()) {
            (Operand::Column(party), Ok(amounts), 5) if party < self.when.columns.len() => {
                return Some(Judged { party, attribute, amounts, lines, kills: spec.kills });
            }
            // That it is bound by nothing has been reported.
            (Operand::This, ..) => {}
            _ => {
                let message = "a judged party is a variable of `when`, with five `amounts` and five `lines`";
                let problem = self.loader.report.error(self.file.span(&spec.on), message);
                problem.hint("they are for the grades none, slight, serious, grave and fatal");
            }
        }
        None
    }
}
