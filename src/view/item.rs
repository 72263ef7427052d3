//! An item: what it is like, and whose it was.

use crate::sift::value::Val;
use crate::world::{Id, World, k};

view! {
    /// A thing that can be carried, hidden or destroyed.
    Item, k::ITEM
}

impl Item<'_> {
    /// In stored words.
    pub fn descriptions(self) -> Vec<String> {
        self.world.words(self.id, k::DESCRIPTION)
    }

    pub fn first_owner(self) -> Option<Id> {
        self.world.reference(self.id, k::OWNER)
    }

    /// The names of what a pack has said is true of it, in order.
    pub fn qualities(self) -> Vec<String> {
        let truths = self.world.entity(self.id).facts().filter(|&(attr, value)| value == Val::TRUE && attr != k::GONE);
        let mut truths: Vec<_> =
            truths.map(|(attr, _)| self.world.facts.symbols.show(attr.val()).replace('-', " ")).collect();
        truths.sort();
        truths
    }
}
