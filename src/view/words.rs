//! Words that the views share, and those of the story as a whole.

use crate::world::{Id, Text, World, capitalised, k, listed};

/// Stored words that link to an entity.
pub fn linked(to: Id, words: &str) -> String {
    format!("⟦{to}.(⟧{words}⟦{to}.)⟧")
}

/// Some of a pack's hyphenated names, as a phrase: "Proud and quick tempered".
pub fn in_a_phrase(names: Vec<String>) -> String {
    capitalised(&listed(names).replace('-', " "))
}

/// The situation that the story starts from.
pub fn premise(world: &World) -> Text {
    world.text(Id::STORY, k::PREMISE)
}
