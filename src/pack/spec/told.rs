//! An event of a story that a scenario tells, as it is written.

use serde::{Deserialize, Serialize};

use super::{Word, is_default};

/// How an event treats the one whom it is done to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Manner {
    #[default]
    Neutral,
    Kind,
    Unkind,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Event", deny_unknown_fields)]
pub struct EventSpec {
    pub line: String,
    pub who: Word,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to: Option<Word>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub manner: Manner,
    #[serde(default, skip_serializing_if = "is_default")]
    pub did: String,
    pub place: Word,
    /// A thing that its doer must hold.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub holding: Option<Word>,
    /// A thing, and the condition that it must be in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub needs: Option<(Word, String)>,
    /// The earlier event that it follows from, counted from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub after: Option<usize>,
    /// A thing, and who has it afterwards.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gives: Option<(Word, Word)>,
    /// A thing, and the condition that it is left in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub leaves: Option<(Word, String)>,
}
