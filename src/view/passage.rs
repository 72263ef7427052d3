//! A passage that the players added to the page.

use crate::vocabulary::attr;
use crate::world::{Id, World};

/// The event that a passage is a flashback to.
pub fn recalled_by(world: &World, passage: Id) -> Option<Id> {
    world.reference(passage, attr::RECALLS)
}
