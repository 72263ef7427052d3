//! A plot as it is written, with its episodes, steps and beats.

use std::num::NonZeroU16;

use serde::Deserialize;

use super::{EffectSpec, OrderedMap, Word, WordLists};

/// What a plot is to its story. A story has one of each at a time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub enum PartSpec {
    #[default]
    Main,
    Side,
    Goal,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename = "Plot", deny_unknown_fields)]
pub struct PlotSpec {
    pub name: Word,
    #[serde(default)]
    pub part: PartSpec,
    pub cast: Word,
    #[serde(default)]
    pub suits: WordLists,
    #[serde(default)]
    pub people: OrderedMap<Word, Word>,
    #[serde(default)]
    pub details: WordLists,
    #[serde(default)]
    pub episodes: Vec<EpisodeSpec>,
    #[serde(default)]
    pub aftermath: Vec<StepSpec>,
    #[serde(default)]
    pub epilogues: Vec<BeatSpec>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Episode", deny_unknown_fields)]
pub struct EpisodeSpec {
    pub question: Word,
    pub by: Word,
    pub aim: Word,
    #[serde(default)]
    pub at: Option<Word>,
    #[serde(default)]
    pub hour: Option<NonZeroU16>,
    pub steps: Vec<StepSpec>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Step", deny_unknown_fields)]
pub struct StepSpec {
    pub name: Word,
    #[serde(default)]
    pub from: Vec<Word>,
    #[serde(default)]
    pub meanwhile: bool,
    pub options: Vec<BeatSpec>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename = "Beat", default, deny_unknown_fields)]
pub struct BeatSpec {
    pub by: Option<Word>,
    pub to: Option<Word>,
    pub from: Vec<Word>,
    pub needs: Vec<Word>,
    pub unless: Vec<Word>,
    pub marks: Vec<Word>,
    pub suits: Vec<Word>,
    pub reads: Option<Word>,
    pub frame: Option<Word>,
    pub thinks: Option<Word>,
    pub feels: Option<Word>,
    pub sways: Option<SwaySpec>,
    pub binds: WordLists,
    pub tags: Vec<Word>,
    pub upholds: Vec<Word>,
    pub offends: Vec<Word>,
    pub weight: f32,
    pub plain: Vec<Word>,
    pub colour: Vec<Word>,
    pub voices: WordLists,
    pub did: Option<Word>,
    pub gist: Option<Word>,
    pub noun: Option<Word>,
    pub asks: Vec<Word>,
    pub effects: Vec<EffectSpec>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Sway", deny_unknown_fields)]
pub struct SwaySpec {
    pub voter: Word,
    pub to: Word,
    pub because: Word,
}

impl PlotSpec {
    /// Whether an actions file holds a plot, and not actions.
    pub fn is_in(text: &str) -> bool {
        let mut lines = text.lines().map(|line| line.trim_start_matches('\u{feff}').trim());
        let first = lines.find(|line| !line.is_empty() && !line.starts_with("//")).unwrap_or_default();
        first.strip_prefix("Plot").is_some_and(|rest| rest.trim_start().chars().next().is_none_or(|c| c == '('))
    }

    /// The text of a plot without its episodes, which is enough to cast it. It has each word where it was.
    pub fn heading(text: &str) -> String {
        text.split_once("\n    episodes:").map_or(text.into(), |(heading, _)| format!("{heading})"))
    }
}
