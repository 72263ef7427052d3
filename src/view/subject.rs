//! What can be said of anything in the world, whatever its kind.

use super::{Character, Event, Item, Relationship, Stay, Thread, in_a_phrase};
use crate::narrate::listed;
use crate::vocabulary::{Kind, attr};
use crate::world::{Id, World, capitalised};

view! {
    /// Anything that can have a card.
    Subject
}

impl<'a> Subject<'a> {
    pub fn kind(self) -> Option<Kind> {
        self.world.kind(self.id)
    }

    /// What it is called in a list.
    pub fn title(self) -> String {
        let (world, id) = (self.world, self.id);
        match self.kind() {
            _ if let Some((a, b)) = Relationship::new(world, id).ends() => {
                format!("{} and {}", world.name(a), world.name(b))
            }
            Some(Kind::Character) => Character::new(world, id).full_name(),
            Some(Kind::Event) => Event::new(world, id).text().to_string(),
            Some(Kind::Thread) => Thread::new(world, id).question().to_string(),
            _ => capitalised(&world.name(id)),
        }
    }

    pub fn is_gone(self) -> bool {
        self.world.entity(self.id).one(attr::GONE).is_some()
    }

    /// Those who work on it, belong to it, are in it or hold it.
    pub fn people(self) -> Vec<Id> {
        let (world, id) = (self.world, self.id);
        let named: Vec<Id> = world
            .references(id, attr::CONTRIBUTOR)
            .chain(world.references(id, attr::HOLDER))
            .chain(world.references(id, attr::CAST))
            .collect();
        let is_in = |who: &Character| {
            named.contains(&who.id) || who.memberships().any(|of| of == id) || who.place() == Some(id)
        };
        Character::all(world).filter(is_in).map(|who| who.id).collect()
    }

    /// What sort of thing it is, and the state that it is in: "Paper", "Stalled".
    pub fn nature(self) -> Vec<String> {
        let (world, id) = (self.world, self.id);
        let mut sort = world.words(id, attr::KIND);
        // A place's or an item's kind is only a handle for rules.
        if sort.is_empty() || matches!(self.kind(), Some(Kind::Place | Kind::Item)) {
            sort = world.words(id, attr::TYPE);
        }
        let parts = [sort, world.words(id, attr::STATE)].map(in_a_phrase);
        parts.into_iter().chain(self.is_gone().then(|| "Gone".into())).filter(|words| !words.is_empty()).collect()
    }

    /// "Paper · Stalled · Bram and Odile".
    pub fn summary(self) -> String {
        let world = self.world;
        if self.kind() == Some(Kind::Item) {
            return world.render(&capitalised(&world.whereabouts(self.id))).to_string();
        }
        let people =
            Some(listed(self.people().into_iter().map(|who| world.name(who)))).filter(|names| !names.is_empty());
        self.nature().into_iter().chain(people).collect::<Vec<_>>().join(" · ")
    }

    /// The items that lie in it, or that it carries.
    pub fn contents(self) -> Vec<Id> {
        Item::ids(self.world).filter(|&item| self.world.surroundings(item).next() == Some(self.id)).collect()
    }

    pub fn conditions(self) -> Vec<String> {
        self.world.words(self.id, attr::CONDITION)
    }

    /// The grade of the worst harm that it has come to.
    pub fn worst_harm(self) -> Option<String> {
        self.world.words(self.id, attr::WORST_GRADE).into_iter().next()
    }

    /// Oldest first.
    pub fn stays(self) -> impl DoubleEndedIterator<Item = Stay<'a>> {
        self.world.stays(self.id).map(move |stay| Stay::new(self.world, stay))
    }

    /// Where it was just before `moment`, which is an event or a scene.
    pub fn place_before(self, moment: Id) -> Option<Id> {
        self.world.stay_before(self.id, moment).and_then(|stay| Stay::new(self.world, stay).at())
    }
}
