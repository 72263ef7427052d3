//! What the model says of a new action. It is a short form to fill in, since a small model cannot write rules.

use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Sketch {
    /// The sentence in the past tense.
    #[schemars(length(max = 200))]
    pub past: String,
    /// The deed as a thing to recall.
    #[schemars(length(max = 60))]
    pub event: String,
    /// What it is done to.
    #[schemars(length(max = 40))]
    pub object: String,
    #[schemars(length(max = 40))]
    pub tool: String,
    pub result: Fate,
    /// The condition that it leaves the object in, or with no object the target, or else the actor.
    #[schemars(length(max = 32))]
    pub becomes: String,
    pub prevents: Prevented,
    /// A step that must come first.
    #[schemars(length(max = 100))]
    pub first: String,
    pub manner: Manner,
    /// Whether its outcome is left to judgement.
    pub dangerous: bool,
}

/// What becomes of the object.
#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Fate {
    Changed,
    Destroyed,
    Taken,
    Given,
    Made,
}

/// What the new condition rules out.
#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Prevented {
    Nothing,
    Leaving,
    Handling,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Manner {
    Cruel,
    Rude,
    Neutral,
    Kind,
}

impl Manner {
    /// The impression that it leaves on its target.
    pub fn score(self) -> i32 {
        [-3, -2, 0, 2][self as usize]
    }
}
