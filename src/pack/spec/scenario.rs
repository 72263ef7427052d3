//! A scenario as it is written, with its cast and its outline.

use serde::{Deserialize, Serialize};

use super::word::as_clauses;
use super::{
    EffectSpec, EventSpec, HappenedSpec, OrderedMap, PlaceSpec, RegionSpec, StakeSpec, StanceSpec, ThingSpec, WaySpec,
    Word, WordLists, is_default,
};
use crate::pack::Hour;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Scenario", default, deny_unknown_fields)]
pub struct ScenarioSpec {
    #[serde(skip_serializing_if = "is_default")]
    pub title: String,
    #[serde(skip_serializing_if = "is_default")]
    pub premise: String,
    #[serde(skip_serializing_if = "is_default")]
    pub default: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub template: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub uses: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub without: Vec<Word>,
    #[serde(skip_serializing_if = "is_default")]
    pub without_folders: Vec<Word>,
    #[serde(skip_serializing_if = "is_default")]
    pub without_tags: Vec<Word>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cast: Option<usize>,
    #[serde(skip_serializing_if = "is_default")]
    pub names: OrderedMap<Word, Vec<String>>,
    #[serde(skip_serializing_if = "is_default")]
    pub surnames: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub roles: Vec<RoleSpec>,
    #[serde(skip_serializing_if = "is_default")]
    pub traits: Vec<Vec<String>>,
    #[serde(skip_serializing_if = "is_default")]
    pub values: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub frames: Vec<Word>,
    #[serde(skip_serializing_if = "is_default")]
    pub wants: Vec<WantSpec>,
    #[serde(skip_serializing_if = "is_default")]
    pub bonds: Vec<BondSpec>,
    #[serde(skip_serializing_if = "is_default")]
    pub characters: Vec<CharacterSpec>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stake: Option<StakeSpec>,
    #[serde(skip_serializing_if = "is_default")]
    pub history: Vec<HappenedSpec>,
    #[serde(skip_serializing_if = "is_default")]
    pub events: Vec<EventSpec>,
    #[serde(skip_serializing_if = "is_default")]
    pub institutions: Vec<ThingSpec>,
    #[serde(skip_serializing_if = "is_default")]
    pub stances: Vec<StanceSpec>,
    #[serde(skip_serializing_if = "is_default")]
    pub regions: Vec<RegionSpec>,
    #[serde(skip_serializing_if = "is_default")]
    pub places: Vec<PlaceSpec>,
    #[serde(skip_serializing_if = "is_default")]
    pub ways: Vec<WaySpec>,
    #[serde(skip_serializing_if = "is_default")]
    pub outline: Vec<MilestoneSpec>,
    #[serde(skip_serializing_if = "is_default")]
    pub things: Vec<ThingSpec>,
    #[serde(skip_serializing_if = "is_default")]
    pub clock: Vec<Hour>,
    #[serde(skip_serializing_if = "is_default")]
    pub overtime: Vec<Hour>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub past_years: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub past_events: Option<usize>,
    #[serde(skip_serializing_if = "is_default")]
    pub numbers: OrderedMap<Word, i32>,
    #[serde(skip_serializing_if = "is_default")]
    pub words: WordLists,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Role", deny_unknown_fields)]
pub struct RoleSpec {
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub least: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub most: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub age: Option<(u16, u16)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub facts: WordLists,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Want", deny_unknown_fields)]
pub struct WantSpec {
    pub name: String,
    pub wish: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub roles: Vec<Word>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Bond", deny_unknown_fields)]
pub struct BondSpec {
    pub from: Vec<Word>,
    pub role: String,
    pub to: Vec<Word>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub back: String,
    #[serde(default = "one")]
    pub count: usize,
    #[serde(default, skip_serializing_if = "is_default")]
    pub exclusive: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Character", deny_unknown_fields)]
pub struct CharacterSpec {
    pub name: String,
    pub pronouns: Word,
    pub role: Word,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wish: Option<Word>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub secret: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub facts: WordLists,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Milestone", deny_unknown_fields)]
pub struct MilestoneSpec {
    pub name: Word,
    pub title: Word,
    #[serde(default, skip_serializing_if = "is_default")]
    pub on: Vec<Word>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "as_clauses")]
    pub when: Option<Word>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub after: Vec<Word>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deadline: Option<u16>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub effects: Vec<EffectSpec>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ending: bool,
}

fn one() -> usize {
    1
}
