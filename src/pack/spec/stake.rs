//! What a world's people are after, and what happened between them before, as it is written.

use serde::{Deserialize, Serialize};

use super::{Word, is_default};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum StakeKind {
    /// Who gets something.
    #[default]
    Prize,
    /// Who gets the one way out.
    Survival,
    /// Who is held to blame for something.
    Blame,
    /// Whether two people end together.
    Love,
    /// Whether something that they are doing together comes off.
    Venture,
    /// Whether the lead gets something, in a story that the scenario's `events` tell.
    Told,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Stake", default, deny_unknown_fields)]
pub struct StakeSpec {
    #[serde(skip_serializing_if = "is_default")]
    pub kind: StakeKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prize: Option<Word>,
    #[serde(skip_serializing_if = "is_default")]
    pub rivals: Vec<Word>,
    #[serde(skip_serializing_if = "is_default")]
    pub partners: Vec<Word>,
    #[serde(skip_serializing_if = "is_default")]
    pub deciders: Vec<Word>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum PastKind {
    #[default]
    Wrong,
    Kindness,
    Romance,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Happened", deny_unknown_fields)]
pub struct HappenedSpec {
    pub who: Word,
    pub did: String,
    pub to: Word,
    #[serde(default, skip_serializing_if = "is_default")]
    pub kind: PastKind,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub years_ago: Option<u16>,
}
