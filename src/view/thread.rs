//! A thread: its question, and what has come of it.

use std::borrow::Cow;

use crate::narrate::Text;
use crate::vocabulary::{Kind, State, attr};
use crate::world::{Id, World};

view! {
    /// A question that the story has raised.
    Thread, Kind::Thread
}

impl<'a> Thread<'a> {
    pub fn question(self) -> Text {
        self.world.text(self.id, attr::QUESTION)
    }

    /// Its question, to be put among other stored words.
    pub fn stored_question(self) -> Cow<'a, str> {
        self.world.stored(self.id, attr::QUESTION)
    }

    pub fn cast(self) -> impl DoubleEndedIterator<Item = Id> {
        self.world.references(self.id, attr::CAST)
    }

    /// The events that have moved it on.
    pub fn beats(self) -> impl DoubleEndedIterator<Item = Id> {
        self.world.references(self.id, attr::BEAT)
    }

    pub fn is_open(self) -> bool {
        self.world.is(self.id, State::Open)
    }

    /// Whether it came to nothing.
    pub fn has_lapsed(self) -> bool {
        self.world.is(self.id, State::Lapsed)
    }

    pub fn ended_by(self) -> Option<Id> {
        self.world.reference(self.id, attr::UNTIL)
    }
}
