//! An action as it is written, with its outcomes and judged parties.

use serde::{Deserialize, Serialize};

use super::word::as_clauses;
use super::{EffectSpec, Word, WordLists, is_default};
use crate::pack::Plays;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Action", deny_unknown_fields)]
pub struct ActionSpec {
    pub name: Word,
    #[serde(default, skip_serializing_if = "is_default")]
    pub plays: Plays,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "as_clauses")]
    pub when: Option<Word>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frame: Option<Word>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reads: Option<Word>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub discovers: Option<Word>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tags: Vec<Word>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub upholds: Vec<Word>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub offends: Vec<Word>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub weight: f32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<usize>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub details: WordLists,
    #[serde(default, skip_serializing_if = "is_default")]
    pub plain: Vec<Word>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub colour: Vec<Word>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub lines: Vec<Word>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub voices: WordLists,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub did: Option<Word>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gist: Option<Word>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub noun: Option<Word>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub because: Option<Word>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub asks: Vec<Word>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub aliases: Vec<Word>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub effects: Vec<EffectSpec>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub judged: Vec<JudgedSpec>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub outcomes: Vec<OutcomeSpec>,
}

/// It adds to its action's `when`, tags, weight and effects, and replaces its words.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Outcome", default, deny_unknown_fields)]
pub struct OutcomeSpec {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<Word>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "as_clauses")]
    pub when: Option<Word>,
    #[serde(skip_serializing_if = "is_default")]
    pub tags: Vec<Word>,
    #[serde(skip_serializing_if = "is_default")]
    pub weight: f32,
    #[serde(skip_serializing_if = "is_default")]
    pub plain: Vec<Word>,
    #[serde(skip_serializing_if = "is_default")]
    pub colour: Vec<Word>,
    #[serde(skip_serializing_if = "is_default")]
    pub lines: Vec<Word>,
    #[serde(skip_serializing_if = "is_default")]
    pub voices: WordLists,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub did: Option<Word>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gist: Option<Word>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub noun: Option<Word>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub because: Option<Word>,
    #[serde(skip_serializing_if = "is_default")]
    pub asks: Vec<Word>,
    #[serde(skip_serializing_if = "is_default")]
    pub effects: Vec<EffectSpec>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Judged", deny_unknown_fields)]
pub struct JudgedSpec {
    pub on: Word,
    pub attribute: Word,
    pub amounts: Vec<i16>,
    pub lines: Vec<Word>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub kills: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub attempt: Option<Word>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub calls: Vec<CallSpec>,
}

/// Someone whom some grades send for.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Call", deny_unknown_fields)]
pub struct CallSpec {
    pub at: Vec<Word>,
    pub role: String,
    pub reason: Word,
}
