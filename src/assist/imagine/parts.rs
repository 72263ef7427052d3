//! The parts of an imagined world, each as the model gives it and as the players edit it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Each field is a few words, of at most so many letters, or else a list of so many parts.
macro_rules! parts {
    ($($name:ident { $($field:ident: $kind:ty [$($bound:tt)*]),* })*) => {$(
        #[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            $(#[schemars(length($($bound)*))] pub $field: $kind,)*
        }
    )*};
}

parts! {
    Person { name: String [max = 24], pronouns: String [max = 4], role: String [max = 30], wants: String [max = 80] }
    Leads { title: String [max = 50], characters: Vec<Person> [min = 3, max = 3] }
    Outline { beginning: String [max = 120], middle: String [max = 120], ending: String [max = 120] }
    Spot { name: String [max = 36], purpose: String [max = 60] }
    Area { name: String [max = 36], terrain: String [max = 12], places: Vec<Spot> [min = 2, max = 3] }
    Map { regions: Vec<Area> [min = 2, max = 3] }
    Faction { name: String [max = 40], ground: String [max = 40], wrong: String [max = 120] }
    Factions { factions: Vec<Faction> [min = 2, max = 2] }
    Cast { characters: Vec<Person> [min = 3, max = 4] }
    Item { name: String [max = 36], description: String [max = 120], place: String [max = 40] }
    Items { items: Vec<Item> [min = 4, max = 5] }
    Barrier { blocks: String [max = 40], barrier: String [max = 40], key: String [max = 40] }
    Deed { item: String [max = 40], place: String [max = 40], present: String [max = 100], past: String [max = 100], command: String [max = 50] }
    Deeds { actions: Vec<Deed> [min = 3, max = 3] }
}
