//! A story in reading order, as the page and every export have it.

use std::collections::HashMap;

use super::{Step, Story};
use crate::vocabulary::{Played, attr};
use crate::world::{By, Id};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Entry {
    /// The title, the premise and the cast.
    Opening,
    Scene(Id),
    /// The heading over what happened offscreen.
    Meanwhile,
    /// The heading over the epilogues.
    Afterwards,
    Passage(Passage),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Passage {
    /// What its words are kept under.
    pub at: Id,
    /// What it tells of. A flashback's event is not its `at`, and a passage of prose alone has none.
    pub event: Option<Id>,
    /// Who had the pen. What the game put on the page is nobody's.
    pub player: Option<usize>,
}

impl Passage {
    /// Whether the players put it on the page, and can take it off.
    pub fn is_added(self) -> bool {
        self.event != Some(self.at)
    }
}

impl Entry {
    /// What its words are kept under, if it can have any.
    pub fn at(self) -> Option<Id> {
        match self {
            Entry::Opening => Some(Id::STORY),
            Entry::Scene(at) | Entry::Passage(Passage { at, .. }) => Some(at),
            Entry::Meanwhile | Entry::Afterwards => None,
        }
    }
}

impl Story {
    /// With `all_offscreen`, "Meanwhile" has every offscreen event, and not only those that were reported.
    pub fn outline(&self, all_offscreen: bool) -> Vec<Entry> {
        let (world, mut played, mut added) = (&self.sim.world, Vec::new(), HashMap::<Id, Vec<Entry>>::new());
        let under = |heading, events: &[Id]| {
            let passages = events.iter().map(|&at| Entry::Passage(Passage { at, event: Some(at), player: None }));
            (!events.is_empty()).then_some(heading).into_iter().chain(passages).collect::<Vec<_>>()
        };
        for step in self.steps() {
            match *step {
                Step::Cast => played.push(Entry::Opening),
                Step::Scene { scene } => played.push(Entry::Scene(scene)),
                Step::Turn { event, player } => {
                    played.push(Entry::Passage(Passage { at: event, event: Some(event), player: Some(player) }));
                }
                Step::SceneEnd { scene, .. } if all_offscreen => {
                    let all = world.list(By::Scene, &[scene.val()]).filter(|&at| world.is(at, Played::Offscreen));
                    played.extend(under(Entry::Meanwhile, &all.collect::<Vec<_>>()));
                }
                Step::SceneEnd { ref meanwhile, .. } => played.extend(under(Entry::Meanwhile, meanwhile)),
                Step::Ending { ref epilogues } => played.extend(under(Entry::Afterwards, epilogues)),
                Step::Passage { at, after, player } => {
                    let event = world.reference(at, attr::RECALLS).filter(|&event| world.exists(event));
                    let passage = Passage { at, event, player: Some(player) };
                    added.entry(after).or_default().push(Entry::Passage(passage));
                }
                Step::Recast | Step::Goals | Step::Edit | Step::Writing | Step::Players { .. } => {}
            }
        }
        // What was added last comes straight after its place, and a passage that was taken off still holds its own.
        let (mut outline, mut waiting) = (Vec::with_capacity(played.len()), played);
        waiting.reverse();
        while let Some(entry) = waiting.pop() {
            waiting.extend(entry.at().and_then(|at| added.remove(&at)).unwrap_or_default());
            outline.extend(entry.at().is_none_or(|at| world.exists(at)).then_some(entry));
        }
        outline
    }
}
