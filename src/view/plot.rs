//! The plot: its spine, the open scene's question, and who is up to what.

use crate::narrate::Text;
use crate::pack::carried_as;
use crate::vocabulary::{Length, State, attr};
use crate::world::{By, Id, World};

#[derive(Clone, Copy)]
pub struct Plot<'a>(pub &'a World);

impl Plot<'_> {
    /// The thread of the central question.
    pub fn spine(self) -> Option<Id> {
        self.0.reference(Id::STORY, attr::SPINE)
    }

    pub fn lead(self) -> Option<Id> {
        self.0.reference(self.spine()?, self.0.attr(&carried_as("lead")))
    }

    pub fn foe(self) -> Option<Id> {
        self.0.reference(self.spine()?, self.0.attr(&carried_as("foe")))
    }

    /// Whether there is a central question, and it has not been answered.
    pub fn is_undecided(self) -> bool {
        self.spine().is_some_and(|spine| self.0.is(spine, State::Open))
    }

    /// With none, it is an evening's.
    pub fn length(self) -> Option<Length> {
        self.0.entity(Id::STORY).one(attr::STORY_LENGTH).and_then(Length::of)
    }

    /// The thread that the open scene asks about, unless that is the spine.
    pub fn scene_question(self) -> Option<Id> {
        self.0.reference(self.0.open_scene()?, attr::ABOUT).filter(|&thread| Some(thread) != self.spine())
    }

    /// A character's open schemes, each with its aim.
    pub fn schemes_of(self, who: Id) -> Vec<(Id, Text)> {
        let open = self.0.list(By::ThreadState, &[State::Open.val()]);
        let own = open.filter(|&thread| self.0.reference(thread, attr::SCHEMER) == Some(who));
        own.map(|scheme| (scheme, self.0.text(scheme, attr::SUMMARY))).collect()
    }
}
