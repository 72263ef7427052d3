//! The worlds that a blueprint can start from, each with spare words for every field.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use serde::Deserialize;

use crate::pack::spec::{self, ScenarioSpec};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/worlds");

#[derive(Deserialize)]
#[serde(rename = "Start", deny_unknown_fields)]
pub struct StartingPoint {
    /// Its period and its tone, in a few words.
    pub name: String,
    pub world: ScenarioSpec,
    /// By field: other words that would suit this world.
    pub spares: BTreeMap<String, Vec<String>>,
}

/// What the editor offers in any world.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Forms {
    /// The pools that the players can fill, each with what to ask for.
    pub props: Vec<(String, String)>,
    /// What two people can be to each other.
    pub ties: Vec<(String, String)>,
}

fn read<T: serde::de::DeserializeOwned>(file: &include_dir::File) -> T {
    let text = file.contents_utf8().unwrap_or_default();
    spec::parse(text).unwrap_or_else(|error| panic!("{}: {error}", file.path().display()))
}

impl StartingPoint {
    pub fn all() -> &'static [StartingPoint] {
        static ALL: LazyLock<Vec<StartingPoint>> = LazyLock::new(|| {
            let mut files: Vec<_> = FILES.get_dir("starts").into_iter().flat_map(Dir::files).collect();
            files.sort_by_key(|file| file.path());
            files.into_iter().map(read).collect()
        });
        &ALL
    }
}

impl Forms {
    pub fn get() -> &'static Forms {
        static FORMS: LazyLock<Forms> = LazyLock::new(|| read(FILES.get_file("forms.ron").expect("it is compiled in")));
        &FORMS
    }
}
