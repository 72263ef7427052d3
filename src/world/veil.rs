//! What a sealed story keeps from its players.

use super::{Id, World};
use crate::pack::Action;
use crate::vocabulary::{Kind, Tag, attr};

impl World {
    /// Whether the players asked not to know the culprit, and neither the unmasking nor the end has come.
    pub fn is_sealed(&self) -> bool {
        let has = |attr| self.entity(Id::STORY).one(attr).is_some();
        let solves = |event: Id| {
            self.is(event, Tag::Solution)
                && self.reference(event, attr::CRIME).is_some_and(|crime| self.is(crime, Tag::Veiled))
        };
        has(attr::SEALED) && !has(attr::ENDED) && !self.all(Kind::Event).rev().any(solves)
    }

    /// Whether an event would give a sealed story's answer away.
    pub fn is_veiled(&self, event: Id) -> bool {
        self.is(event, Tag::Veiled) && self.is_sealed()
    }

    /// Whether an action's very line would give it away.
    pub fn seals(&self, action: &Action) -> bool {
        action.has_tag(Tag::Solution.word()) && self.is_sealed()
    }

    /// The events that the players may see, oldest first.
    pub fn shown_events(&self) -> impl DoubleEndedIterator<Item = Id> {
        self.all(Kind::Event).filter(|&event| !self.is_veiled(event))
    }

    /// Those causes of an event that the players may see.
    pub fn shown_causes(&self, event: Id) -> impl DoubleEndedIterator<Item = Id> {
        self.references(event, attr::CAUSE).filter(|&cause| !self.is_veiled(cause))
    }
}
