//! The players' own words. They are kept apart from the world, so that no undo or branch can lose them.

use std::collections::{BTreeMap, BTreeSet};

use super::command::require;
use super::{Refusal, Story};
use crate::world::{Id, k};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Field {
    Prose,
    Title,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Written {
    /// The event, scene or story that it belongs to. No other branch uses that id.
    pub at: Id,
    pub field: Field,
    pub text: String,
    /// What it was written under, to know it by once that has been undone.
    pub line: String,
}

#[derive(Default)]
pub(super) struct Words {
    /// Each with its number of words.
    latest: BTreeMap<(Id, Field), (Written, usize)>,
    unsaved: BTreeSet<(Id, Field)>,
}

impl Words {
    fn put(&mut self, written: Written) {
        let count = if written.field == Field::Prose { written.text.split_whitespace().count() } else { 0 };
        self.latest.insert((written.at, written.field), (written, count));
    }

    pub fn all(&self) -> impl Iterator<Item = &Written> {
        self.latest.values().map(|(written, _)| written)
    }

    pub fn take_unsaved(&mut self) -> Vec<Written> {
        std::mem::take(&mut self.unsaved).iter().map(|key| self.latest[key].0.clone()).collect()
    }
}

impl FromIterator<Written> for Words {
    fn from_iter<I: IntoIterator<Item = Written>>(all: I) -> Words {
        let mut words = Words::default();
        all.into_iter().for_each(|written| words.put(written));
        words
    }
}

impl Story {
    pub(super) fn write(&mut self, at: Id, field: Field, text: String) -> Result<(), Refusal> {
        // Words that arrive just after their line was undone are kept all the same.
        require(at < self.world.next_id(), "there is no such passage")?;
        let line = match self.words.latest.get(&(at, field)) {
            Some((earlier, _)) => earlier.line.clone(),
            None if self.world.is(at, k::EVENT) => self.world.text(at, k::TEXT).to_string(),
            None => self.world.text(at, k::NAME).to_string(),
        };
        self.words.put(Written { at, field, text, line });
        self.words.unsaved.insert((at, field));
        Ok(())
    }

    /// What the players have written for an event, a scene or the story. It may be empty.
    pub fn words(&self, at: Id, field: Field) -> &str {
        self.words.latest.get(&(at, field)).map_or("", |(written, _)| &written.text)
    }

    /// How many words of prose this branch has.
    pub fn word_count(&self) -> usize {
        self.words.latest.values().filter(|(written, _)| self.world.exists(written.at)).map(|(_, count)| count).sum()
    }

    /// Prose whose line has been undone, oldest first.
    pub fn set_aside(&self) -> impl Iterator<Item = &Written> {
        self.words.all().filter(|written| {
            written.field == Field::Prose && !written.text.trim().is_empty() && !self.world.exists(written.at)
        })
    }
}
