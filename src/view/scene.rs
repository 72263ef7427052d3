//! A scene: its number, and how far it has got.

use crate::vocabulary::{Kind, attr};
use crate::world::{Id, World};

view! {
    /// A run of turns in one place.
    Scene, Kind::Scene
}

impl Scene<'_> {
    /// The number that the next scene will have.
    pub fn next_number(world: &World) -> i64 {
        world.int(Id::STORY, attr::NUMBER).unwrap_or_default() + 1
    }

    /// Scenes count from one.
    pub fn number(self) -> i64 {
        self.world.int(self.id, attr::NUMBER).unwrap_or_default()
    }

    /// How many turns have been played in it.
    pub fn turns(self) -> i64 {
        self.world.int(self.id, attr::TURNS).unwrap_or_default()
    }
}
