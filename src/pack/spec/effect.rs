//! An effect as it is written.

use serde::{Deserialize, Serialize};

use super::{Word, WordLists, is_default};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Effect", deny_unknown_fields)]
pub enum EffectSpec {
    Impress {
        of: Word,
        on: Word,
        score: Word,
        label: Word,
        #[serde(skip_serializing_if = "Option::is_none")]
        about: Option<Word>,
    },
    Pass {
        impression: Word,
        to: Word,
    },
    Tell {
        who: Word,
        about: Word,
        #[serde(skip_serializing_if = "Option::is_none")]
        blames: Option<Word>,
    },
    Set {
        on: Word,
        attribute: Word,
        value: Word,
    },
    Add {
        on: Word,
        attribute: Word,
        value: Word,
    },
    Remove {
        on: Word,
        attribute: Word,
        #[serde(skip_serializing_if = "Option::is_none")]
        value: Option<Word>,
    },
    Create {
        new: Word,
        #[serde(rename = "type")]
        kind: Word,
        name: Word,
        #[serde(default, skip_serializing_if = "is_default")]
        facts: WordLists,
    },
    Move {
        what: Word,
        to: Word,
    },
    Destroy {
        what: Word,
    },
}

impl Default for EffectSpec {
    /// A `Set` with nothing filled in.
    fn default() -> Self {
        EffectSpec::Set { on: Word::default(), attribute: Word::default(), value: Word::default() }
    }
}
