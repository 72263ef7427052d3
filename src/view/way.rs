//! A way: what it joins, and what bars it.

use crate::vocabulary::attr;
use crate::world::{Id, World};

view! {
    /// A way between two places.
    Way
}

impl Way<'_> {
    pub fn ends(self) -> impl Iterator<Item = Id> {
        self.world.references(self.id, attr::FROM).chain(self.world.references(self.id, attr::TO))
    }

    pub fn has_name(self) -> bool {
        self.world.entity(self.id).one(attr::NAME).is_some()
    }

    /// The item that opens it.
    pub fn key(self) -> Option<Id> {
        self.world.reference(self.id, attr::KEY)
    }

    /// Whether it was blocked just before `moment`, which is an event or a scene.
    pub fn was_blocked_before(self, moment: Id) -> bool {
        self.world.is_blocked(self.id)
            || self.world.reference(self.id, attr::UNTIL).is_some_and(|opened| opened >= moment)
    }
}
