//! A story in reading order, as the page and every export have it.

use std::collections::HashMap;
use std::ops::Range;

use super::{Field, Step, Story};
use crate::vocabulary::{Kind, Played, attr};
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
    /// Whether it is a flashback or prose alone that the players added, and no beat.
    pub is_added: bool,
}

impl Passage {
    fn beat(at: Id, player: Option<usize>) -> Entry {
        Entry::Passage(Passage { at, event: Some(at), player, is_added: false })
    }
}

/// Where a beat or a scene is among those that were played, with all of a scene's beats.
fn extent(played: &[Entry], at: Id) -> Option<Range<usize>> {
    let start = played.iter().position(|entry| entry.at() == Some(at))?;
    let is_inside = |entry: &&Entry| {
        matches!(played[start], Entry::Scene(_)) && !matches!(entry, Entry::Scene(_) | Entry::Afterwards)
    };
    Some(start..start + 1 + played[start + 1..].iter().take_while(is_inside).count())
}

/// Puts a beat straight after a place, or a scene after the whole scene that has it. With no such place, they go last.
fn put(played: &mut Vec<Entry>, entries: Vec<Entry>, after: Id) {
    let mut at = played.iter().position(|entry| entry.at() == Some(after)).map_or(played.len(), |at| at + 1);
    if let Some(Entry::Scene(_)) = entries.first() {
        at += played[at..].iter().take_while(|entry| !matches!(entry, Entry::Scene(_) | Entry::Afterwards)).count();
    }
    played.splice(at..at, entries);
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
            let passages = events.iter().map(|&at| Passage::beat(at, None));
            (!events.is_empty()).then_some(heading).into_iter().chain(passages).collect::<Vec<_>>()
        };
        let go_on = |played: &mut Vec<Entry>, scene: Id, entries: Vec<Entry>| {
            let start = played.iter().rposition(|entry| *entry == Entry::Scene(scene)).unwrap_or_default();
            let end = start + extent(&played[start..], scene).map_or(played.len() - start, |extent| extent.end);
            played.splice(end..end, entries);
        };
        // An added passage goes with the place that it was put after.
        let anchor = |anchors: &HashMap<Id, Id>, at: Id| {
            std::iter::successors(Some(at), |at| anchors.get(at).copied()).last().unwrap_or(at)
        };
        let (mut scene, mut anchors) = (Id::STORY, HashMap::new());
        for step in self.steps() {
            match *step {
                Step::Cast => played.push(Entry::Opening),
                Step::Scene { scene: opened } => {
                    played.push(Entry::Scene(opened));
                    scene = opened;
                }
                // The open scene goes on where it is told, even if it has been moved.
                Step::Turn { event, player } => go_on(&mut played, scene, vec![Passage::beat(event, Some(player))]),
                Step::Insert { event, after, player } => {
                    put(&mut played, vec![Passage::beat(event, Some(player))], anchor(&anchors, after))
                }
                Step::Move { at, after } => {
                    let moved = extent(&played, at).map(|extent| played.drain(extent).collect());
                    put(&mut played, moved.unwrap_or_default(), anchor(&anchors, after));
                }
                Step::SceneEnd { scene, .. } if all_offscreen => {
                    let all = world
                        .list(By::Scene, &[scene.val()])
                        .filter(|&at| world.is(at, Played::Offscreen) && !world.is_veiled(at));
                    go_on(&mut played, scene, under(Entry::Meanwhile, &all.collect::<Vec<_>>()));
                }
                Step::SceneEnd { ref meanwhile, .. } => go_on(&mut played, scene, under(Entry::Meanwhile, meanwhile)),
                Step::Ending { ref epilogues } => played.extend(under(Entry::Afterwards, epilogues)),
                Step::Passage { at, after, player } => {
                    let event = world.reference(at, attr::RECALLS).filter(|&event| world.is(event, Kind::Event));
                    let passage = Passage { at, event, player: Some(player), is_added: true };
                    anchors.insert(at, after);
                    added.entry(after).or_default().push(Entry::Passage(passage));
                }
                Step::Recast | Step::Goals | Step::Edit | Step::Writing | Step::Players { .. } => {}
            }
        }
        // What was added last comes straight after its place, and a passage that was taken off still holds its own.
        let (mut outline, mut waiting) = (Vec::with_capacity(played.len()), played);
        waiting.reverse();
        while let Some(mut entry) = waiting.pop() {
            waiting.extend(entry.at().and_then(|at| added.remove(&at)).unwrap_or_default());
            // What was written under a beat outlasts its line.
            if let Entry::Passage(Passage { at, event, is_added: false, .. }) = &mut entry
                && event.take_if(|_| world.is_off_page(*at)).is_some()
                && [Field::Prose, Field::Note].iter().all(|&field| self.words(*at, field).is_empty())
            {
                continue;
            }
            if !matches!(entry, Entry::Passage(_)) {
                outline.pop_if(|heading| matches!(heading, Entry::Meanwhile | Entry::Afterwards));
            }
            outline.extend(entry.at().is_none_or(|at| world.exists(at)).then_some(entry));
        }
        outline.pop_if(|heading| matches!(heading, Entry::Meanwhile | Entry::Afterwards));
        outline
    }
}
