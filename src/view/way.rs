//! A way: what it joins, and what bars it.

use crate::world::{Id, World, k};

view! {
    /// A way between two places.
    Way
}

impl Way<'_> {
    pub fn ends(self) -> impl Iterator<Item = Id> {
        self.world.references(self.id, k::FROM).chain(self.world.references(self.id, k::TO))
    }

    pub fn has_name(self) -> bool {
        self.world.entity(self.id).one(k::NAME).is_some()
    }

    /// The item that opens it.
    pub fn key(self) -> Option<Id> {
        self.world.reference(self.id, k::KEY)
    }

    /// Whether it was blocked just before `moment`, which is an event or a scene.
    pub fn was_blocked_before(self, moment: Id) -> bool {
        self.world.is_blocked(self.id) || self.world.reference(self.id, k::UNTIL).is_some_and(|opened| opened >= moment)
    }
}
