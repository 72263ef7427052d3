//! A thread: its question, and what has come of it.

use std::borrow::Cow;

use crate::world::{Id, Text, World, k};

view! {
    /// A question that the story has raised.
    Thread, k::THREAD
}

impl<'a> Thread<'a> {
    pub fn question(self) -> Text {
        self.world.text(self.id, k::QUESTION)
    }

    /// Its question, to be put among other stored words.
    pub fn stored_question(self) -> Cow<'a, str> {
        self.world.stored(self.id, k::QUESTION)
    }

    pub fn cast(self) -> impl DoubleEndedIterator<Item = Id> {
        self.world.references(self.id, k::CAST)
    }

    /// The events that have moved it on.
    pub fn beats(self) -> impl DoubleEndedIterator<Item = Id> {
        self.world.references(self.id, k::BEAT)
    }

    pub fn is_open(self) -> bool {
        self.world.has(self.id, k::STATE, k::OPEN)
    }

    /// Whether it came to nothing.
    pub fn has_lapsed(self) -> bool {
        self.world.has(self.id, k::STATE, k::LAPSED)
    }

    pub fn ended_by(self) -> Option<Id> {
        self.world.reference(self.id, k::UNTIL)
    }
}
