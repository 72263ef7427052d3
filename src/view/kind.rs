//! Which kind of thing an id is.

use crate::world::{Id, World, k};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Character,
    Event,
    Scene,
    Passage,
    Thread,
    Relationship,
    Project,
    Institution,
    Place,
    Way,
    Item,
}

impl Kind {
    /// `None` is for what has been undone, and for what is only ever shown as a part of something else.
    pub fn of(world: &World, id: Id) -> Option<Kind> {
        Some(match id {
            _ if world.is(id, k::CHARACTER) => Kind::Character,
            _ if world.is(id, k::EVENT) => Kind::Event,
            _ if world.is(id, k::SCENE) => Kind::Scene,
            _ if world.is(id, k::PASSAGE) => Kind::Passage,
            _ if world.is(id, k::THREAD) => Kind::Thread,
            _ if world.is(id, k::RELATIONSHIP) => Kind::Relationship,
            _ if world.is(id, k::PROJECT) => Kind::Project,
            _ if world.is(id, k::INSTITUTION) => Kind::Institution,
            _ if world.is(id, k::PLACE) => Kind::Place,
            _ if world.is(id, k::WAY) => Kind::Way,
            _ if world.is(id, k::ITEM) => Kind::Item,
            _ => return None,
        })
    }
}
