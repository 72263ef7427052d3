//! Actions, plots and scenarios as they are written, unchecked: owned values that are read from RON and written back to it.

mod action;
mod effect;
mod ordered_map;
mod plot;
mod scenario;
mod stake;
mod told;
mod word;
mod world;

pub use action::{ActionSpec, JudgedSpec, OutcomeSpec};
pub use effect::EffectSpec;
pub use ordered_map::OrderedMap;
pub use plot::{BeatSpec, PartSpec, PlotSpec, StepSpec};
pub use scenario::{BondSpec, CharacterSpec, MilestoneSpec, RoleSpec, ScenarioSpec, WantSpec};
pub use stake::{HappenedSpec, PastKind, StakeKind, StakeSpec};
pub use told::{EventSpec, Manner};
pub use word::Word;
pub use world::{PlaceSpec, RegionSpec, StanceSpec, ThingSpec, WaySpec};

use ron::error::SpannedResult;
use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Facts by attribute, lines by voice, or pools by name.
pub type WordLists = OrderedMap<Word, Vec<Word>>;

/// The specs of a file: a list, or one with no brackets around it. A file with nothing in it yet has none.
pub fn read<T: DeserializeOwned>(text: &str) -> SpannedResult<Vec<T>> {
    if text.lines().all(|line| line.trim().is_empty() || line.trim().starts_with("//")) {
        return Ok(Vec::new());
    }
    // This stops at the first item of a list, so it costs little.
    match ron::from_str::<Vec<()>>(text) {
        Err(error) if error.code == ron::Error::ExpectedArray => parse(text).map(|one| vec![one]),
        _ => parse(text),
    }
}

/// The text of an actions file. It fails only for an action that `plays` as a milestone, which no file can say.
pub fn write_actions(actions: &[ActionSpec]) -> Result<String, ron::Error> {
    write(actions, 3)
}

/// The text of a scenario's file.
pub fn write_scenario(scenario: &ScenarioSpec) -> Result<String, ron::Error> {
    write(scenario, 2)
}

pub fn parse<T: DeserializeOwned>(text: &str) -> SpannedResult<T> {
    word::with_places(text, || options().from_str(text))
}

/// Whatever is nested deeper than `depth` stays on one line.
fn write<T: Serialize + ?Sized>(value: &T, depth: usize) -> Result<String, ron::Error> {
    let layout = PrettyConfig::new().struct_names(true).depth_limit(depth).new_line("\n");
    options().to_string_pretty(value, layout).map(|text| text + "\n")
}

fn options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
