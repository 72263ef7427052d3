//! A passage that the players added to the page.

use crate::world::{Id, World, k};

/// The event that a passage is a flashback to.
pub fn recalled_by(world: &World, passage: Id) -> Option<Id> {
    world.reference(passage, k::RECALLS)
}
