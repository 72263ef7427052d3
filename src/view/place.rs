//! A place: where it is, and what it is for.

use std::borrow::Cow;

use crate::vocabulary::{Kind, attr};
use crate::world::{Id, World};

view! {
    /// Somewhere that a scene can be.
    Place, Kind::Place
}

impl<'a> Place<'a> {
    /// The name of its region, in stored words.
    pub fn region(self) -> Option<Cow<'a, str>> {
        self.world.reference(self.id, attr::REGION).map(|region| self.world.stored(region, attr::NAME))
    }

    /// In stored words.
    pub fn descriptions(self) -> Vec<String> {
        self.world.words(self.id, attr::DESCRIPTION)
    }

    /// What people come for, in stored words.
    pub fn purposes(self) -> Vec<String> {
        self.world.words(self.id, attr::PURPOSE)
    }
}
