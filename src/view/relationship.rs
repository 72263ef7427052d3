//! A relationship: the two whom it is between.

use crate::vocabulary::{Kind, attr};
use crate::world::{Id, World};

view! {
    /// One direction of what is between two characters.
    Relationship, Kind::Relationship
}

impl Relationship<'_> {
    /// Who holds it, and toward whom. Anything but a relationship has no ends.
    pub fn ends(self) -> Option<(Id, Id)> {
        let (world, id) = (self.world, self.id);
        world
            .reference(id, attr::SOURCE)
            .zip(world.reference(id, attr::TARGET))
            .filter(|_| world.is(id, Kind::Relationship))
    }
}
