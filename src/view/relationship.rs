//! A relationship: the two whom it is between.

use crate::world::{Id, World, k};

view! {
    /// One direction of what is between two characters.
    Relationship, k::RELATIONSHIP
}

impl Relationship<'_> {
    /// Who holds it, and toward whom. Anything but a relationship has no ends.
    pub fn ends(self) -> Option<(Id, Id)> {
        let (world, id) = (self.world, self.id);
        world.reference(id, k::SOURCE).zip(world.reference(id, k::TARGET)).filter(|_| world.is(id, k::RELATIONSHIP))
    }
}
