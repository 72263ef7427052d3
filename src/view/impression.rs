//! An impression: what someone thinks of someone, and why.

use std::borrow::Cow;

use crate::narrate::Text;
use crate::vocabulary::{Kind, attr};
use crate::world::{Id, World};

view! {
    /// An impression, held or past.
    Impression
}

impl<'a> Impression<'a> {
    pub fn holder(self) -> Option<Id> {
        self.world.reference(self.id, attr::SOURCE)
    }

    pub fn target(self) -> Option<Id> {
        self.world.reference(self.id, attr::TARGET)
    }

    pub fn label(self) -> Text {
        self.world.text(self.id, attr::LABEL)
    }

    /// Its label, to be put among other stored words.
    pub fn stored_label(self) -> Cow<'a, str> {
        self.world.stored(self.id, attr::LABEL)
    }

    pub fn score(self) -> i64 {
        self.world.score(self.id)
    }

    /// The events that it is a reading of.
    pub fn about(self) -> impl DoubleEndedIterator<Item = Id> {
        self.world.references(self.id, attr::ABOUT)
    }

    /// The event that formed it.
    pub fn cause(self) -> Option<Id> {
        self.world.reference(self.id, attr::CAUSE)
    }

    pub fn heard_from(self) -> Option<Id> {
        self.world.reference(self.id, attr::HEARD_FROM)
    }

    pub fn is_past(self) -> bool {
        self.world.is(self.id, Kind::PastImpression)
    }

    /// The event after which it was no longer held.
    pub fn ended_by(self) -> Option<Id> {
        self.world.reference(self.id, attr::UNTIL)
    }
}
