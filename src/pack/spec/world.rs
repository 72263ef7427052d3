//! A scenario's map, things and factions as they are written.

use serde::{Deserialize, Serialize};

use super::word::as_clauses;
use super::{Word, WordLists, is_default};
use crate::pack::{Direction, Terrain};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Region", deny_unknown_fields)]
pub struct RegionSpec {
    pub name: Word,
    pub kind: Terrain,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub roughness: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub density: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lies: Option<Direction>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Place", from = "PlaceOrThing")]
pub struct PlaceSpec {
    pub name: Word,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub region: Option<Word>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub purpose: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub haunts: Vec<Word>,
    #[serde(skip_serializing_if = "is_default")]
    pub remote: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub facts: WordLists,
}

/// Format 1 lets a place be written `Thing(…)`, and RON gives a second name only to a variant.
#[derive(Deserialize)]
#[serde(rename = "Place", deny_unknown_fields)]
enum PlaceOrThing {
    #[serde(alias = "Thing")]
    Place {
        name: Word,
        region: Option<Word>,
        purpose: Option<String>,
        #[serde(default)]
        haunts: Vec<Word>,
        #[serde(default)]
        remote: bool,
        #[serde(default)]
        facts: WordLists,
    },
}

impl From<PlaceOrThing> for PlaceSpec {
    fn from(PlaceOrThing::Place { name, region, purpose, haunts, remote, facts }: PlaceOrThing) -> Self {
        PlaceSpec { name, region, purpose, haunts, remote, facts }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Way", deny_unknown_fields)]
pub struct WaySpec {
    pub from: Word,
    pub to: Word,
    pub direction: Direction,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub barrier: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<Word>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "as_clauses")]
    pub until: Option<Word>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Thing", deny_unknown_fields)]
pub struct ThingSpec {
    pub name: Word,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub holder: Option<Word>,
    #[serde(rename = "type")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<Word>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<Word>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub facts: WordLists,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Stance", deny_unknown_fields)]
pub struct StanceSpec {
    pub from: Word,
    pub to: Word,
    pub score: i64,
    pub line: String,
    pub gist: String,
}
