//! The language that the players write in.

use super::{Refusal, Story};
use crate::world::{Id, k};

impl Story {
    pub fn language(&self) -> String {
        self.world.words(Id::STORY, k::LANGUAGE).pop().unwrap_or_else(|| "en".into())
    }

    pub(super) fn set_language(&mut self, tag: &str) -> Result<(), Refusal> {
        self.world.set(Id::STORY, k::LANGUAGE, [self.world.word(tag)]);
        self.record(super::Step::Edit);
        Ok(())
    }
}
