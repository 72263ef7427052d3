//! An impression: what someone thinks of someone, and why.

use std::borrow::Cow;

use crate::world::{Id, Text, World, k};

view! {
    /// An impression, held or past.
    Impression
}

impl<'a> Impression<'a> {
    pub fn holder(self) -> Option<Id> {
        self.world.reference(self.id, k::SOURCE)
    }

    pub fn target(self) -> Option<Id> {
        self.world.reference(self.id, k::TARGET)
    }

    pub fn label(self) -> Text {
        self.world.text(self.id, k::LABEL)
    }

    /// Its label, to be put among other stored words.
    pub fn stored_label(self) -> Cow<'a, str> {
        self.world.stored(self.id, k::LABEL)
    }

    pub fn score(self) -> i64 {
        self.world.score(self.id)
    }

    /// The events that it is a reading of.
    pub fn about(self) -> impl DoubleEndedIterator<Item = Id> {
        self.world.references(self.id, k::ABOUT)
    }

    /// The event that formed it.
    pub fn cause(self) -> Option<Id> {
        self.world.reference(self.id, k::CAUSE)
    }

    pub fn heard_from(self) -> Option<Id> {
        self.world.reference(self.id, k::HEARD_FROM)
    }

    pub fn is_past(self) -> bool {
        self.world.is(self.id, k::PAST_IMPRESSION)
    }

    /// The event after which it was no longer held.
    pub fn ended_by(self) -> Option<Id> {
        self.world.reference(self.id, k::UNTIL)
    }
}
