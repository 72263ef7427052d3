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
    Event { event: String [max = 150] }
    Events { events: Vec<Event> [min = 5, max = 18] }
    Member { name: String [max = 24], pronouns: String [max = 4], role: String [max = 30], wants: String [max = 80], secret: String [max = 90] }
    Cast { title: String [max = 50], setting: String [max = 240], characters: Vec<Member> [min = 3, max = 8], stake: String [max = 60] }
    Site { name: String [max = 36], description: String [max = 100], direction: String [max = 10], of: String [max = 36] }
    Places { places: Vec<Site> [min = 2, max = 12] }
    Item { name: String [max = 36], description: String [max = 100], condition: String [max = 20], at: String [max = 40] }
    Things { things: Vec<Item> [min = 1, max = 10] }
    Step {
        past: String [max = 150], who: String [max = 24], to: String [max = 24], manner: String [max = 8], place: String [max = 40],
        holding: String [max = 40], needs: String [max = 70], after: String [max = 4],
        moves: String [max = 40], holder: String [max = 24], changes: String [max = 40], becomes: String [max = 20]
    }
    Steps { steps: Vec<Step> [min = 1, max = 18] }
    Touches {
        shut: String [max = 40], barrier: String [max = 40], key: String [max = 40],
        food: String [max = 30], drink: String [max = 30], pastime: String [max = 30], chore: String [max = 40]
    }
}
