//! A reversible change to the words at one place. Every step of a story has a list of them, beside its change of facts.

use serde::{Deserialize, Serialize};

use crate::world::Id;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Field {
    Prose,
    Title,
    /// For the players' eyes only. No export has it.
    Note,
    /// The prose as a model drafted it.
    Narration,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Splice {
    pub at: Id,
    pub field: Field,
    /// In bytes.
    pub start: usize,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub cut: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub put: String,
    /// With the first words at a place, what they were written under, to know them by once that is off the page.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub line: String,
}

impl Splice {
    /// The shortest one that makes `after` of `before`.
    pub fn between((at, field): (Id, Field), before: &str, after: &str) -> Splice {
        let alike = |(a, b): (char, char)| (a == b).then(|| a.len_utf8());
        let start: usize = before.chars().zip(after.chars()).map_while(alike).sum();
        let (before, after) = (&before[start..], &after[start..]);
        let end: usize = before.chars().rev().zip(after.chars().rev()).map_while(alike).sum();
        let [cut, put] = [before, after].map(|text| text[..text.len() - end].to_owned());
        Splice { at, field, start, cut, put, line: String::new() }
    }

    pub fn place(&self) -> (Id, Field) {
        (self.at, self.field)
    }

    pub fn is_empty(&self) -> bool {
        self.cut.is_empty() && self.put.is_empty()
    }

    /// Makes the change, or takes it back. It says no, and changes nothing, if it was not made of this text.
    #[must_use]
    pub fn apply(&self, text: &mut String, forwards: bool) -> bool {
        let (from, to) = if forwards { (&self.cut, &self.put) } else { (&self.put, &self.cut) };
        let fits = text.get(self.start..).is_some_and(|rest| rest.starts_with(from));
        if fits {
            text.replace_range(self.start..self.start + from.len(), to);
        }
        fits
    }
}
