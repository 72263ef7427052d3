//! Institutions and projects, and the stances that they take.

use crate::vocabulary::{Kind, attr};
use crate::world::{Id, World};

view! {
    /// An institution or a project: something that people belong to.
    Faction
}

impl<'a> Faction<'a> {
    pub fn institutions(world: &World) -> impl Iterator<Item = Id> {
        world.all(Kind::Institution)
    }

    pub fn projects(world: &World) -> impl Iterator<Item = Id> {
        world.all(Kind::Project)
    }

    /// The place where it is at home.
    pub fn ground(self) -> Option<Id> {
        self.world.reference(self.id, attr::GROUND)
    }

    /// Those that it takes, and those that are taken toward it.
    pub fn stances(self) -> impl Iterator<Item = Stance<'a>> {
        Stance::all(self.world)
            .filter(move |stance| stance.ends().is_some_and(|(from, to)| from == self.id || to == self.id))
    }
}

view! {
    /// How one faction regards another, or its own members.
    Stance, Kind::Stance
}

impl Stance<'_> {
    /// Who takes it, and toward whom.
    pub fn ends(self) -> Option<(Id, Id)> {
        self.world.reference(self.id, attr::FROM).zip(self.world.reference(self.id, attr::TO))
    }

    pub fn score(self) -> i64 {
        self.world.score(self.id)
    }

    pub fn causes(self) -> impl DoubleEndedIterator<Item = Id> {
        self.world.references(self.id, attr::CAUSE)
    }
}
