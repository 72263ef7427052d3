//! A stay: where someone or something was for a time, and why.

use super::Scene;
use crate::vocabulary::attr;
use crate::world::{Id, World};

view! {
    /// A time that someone or something spent in one place.
    Stay
}

impl<'a> Stay<'a> {
    /// The place, the container or the character that it was spent in or with.
    pub fn at(self) -> Option<Id> {
        self.world.reference(self.id, attr::AT)
    }

    /// The event that began it.
    pub fn cause(self) -> Option<Id> {
        self.world.reference(self.id, attr::CAUSE)
    }

    pub fn scene(self) -> Option<Scene<'a>> {
        self.world.reference(self.id, attr::SCENE).map(|scene| Scene::new(self.world, scene))
    }

    /// In stored words.
    pub fn reasons(self) -> Vec<String> {
        self.world.words(self.id, attr::LABEL)
    }
}
