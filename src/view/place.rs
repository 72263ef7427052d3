//! A place: where it is, and what it is for.

use std::borrow::Cow;

use crate::world::{Id, World, k};

view! {
    /// Somewhere that a scene can be.
    Place, k::PLACE
}

impl<'a> Place<'a> {
    /// The name of its region, in stored words.
    pub fn region(self) -> Option<Cow<'a, str>> {
        self.world.reference(self.id, k::REGION).map(|region| self.world.stored(region, k::NAME))
    }

    /// What people come for, in stored words.
    pub fn purposes(self) -> Vec<String> {
        self.world.words(self.id, k::PURPOSE)
    }
}
