//! Words that the views share, and those of the story as a whole.

use crate::narrate::{Text, listed};
use crate::vocabulary::attr;
use crate::world::{Id, World, capitalised};

/// Some of a pack's hyphenated names, as a phrase: "Proud and quick tempered".
pub fn in_a_phrase(names: Vec<String>) -> String {
    capitalised(&listed(names).replace('-', " "))
}

/// The situation that the story starts from.
pub fn premise(world: &World) -> Text {
    world.text(Id::STORY, attr::PREMISE)
}
