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
    /// The physical things that the sentence names.
    #[schemars(length(max = 4))]
    pub things: Vec<String>,
    /// Who or what it changes most.
    pub object: String,
    pub result: Fate,
    /// The condition that it leaves the object in.
    #[schemars(length(max = 32))]
    pub becomes: String,
    pub prevents: Prevented,
    /// A quantity of the object's that it raises or lowers.
    #[schemars(length(max = 20))]
    pub measure: String,
    #[schemars(range(min = -3, max = 3))]
    pub by: i8,
    /// A step that must come first, in the present tense.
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

/// Which of some actions a new condition rules out.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Bearing {
    #[schemars(length(max = 4))]
    pub impossible: Vec<String>,
}
