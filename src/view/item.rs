//! An item: what it is like, and whose it was.

use crate::sift::value::Val;
use crate::vocabulary::{Kind, attr};
use crate::world::{Id, World};

view! {
    /// A thing that can be carried, hidden or destroyed.
    Item, Kind::Item
}

impl Item<'_> {
    /// In stored words.
    pub fn descriptions(self) -> Vec<String> {
        self.world.words(self.id, attr::DESCRIPTION)
    }

    pub fn first_owner(self) -> Option<Id> {
        self.world.reference(self.id, attr::OWNER)
    }

    /// The names of what a pack has said is true of it, in order.
    pub fn qualities(self) -> Vec<String> {
        let truths =
            self.world.entity(self.id).facts().filter(|&(attr, value)| value == Val::TRUE && attr != attr::GONE);
        let mut truths: Vec<_> =
            truths.map(|(attr, _)| self.world.facts.symbols.show(attr.val()).replace('-', " ")).collect();
        truths.sort();
        truths
    }
}
