//! Revising what has been played: its words, its order, and whether it is there at all.

use std::collections::HashMap;

use super::{Entry, Refusal, Step, Story};
use crate::perform::{self, OwnEvent};
use crate::sift::value::Val;
use crate::simulation::require;
use crate::vocabulary::{Kind, Tag, attr};
use crate::world::{Id, Phase};

#[derive(Clone, Debug, PartialEq)]
pub enum Revision {
    /// Gives a beat, a scene's setting or the story's opening question the players' words in place of the game's.
    Reword(Id, String),
    /// Takes a beat's line off the page. It has still happened, and any prose under it stays.
    Hide(Id),
    /// Takes a beat out of the world too, with what it changed. Later beats stay, and no longer follow from it.
    Unmake(Id),
    /// Tells a beat straight after another place on the page, or a scene after the scene that has that place.
    Move { at: Id, after: Id },
    /// An event of the players' own, told straight after a place in some scene.
    Insert { event: OwnEvent, after: Id },
}

impl Story {
    /// The beats on the page that follow directly from this one, or speak of it.
    pub fn resting_on(&self, event: Id) -> Vec<Id> {
        let world = self.world();
        let rests =
            |&later: &Id| [attr::CAUSE, attr::CITES].iter().any(|&attr| world.entity(later).has(attr, event.val()));
        self.beats().into_iter().filter(rests).collect()
    }

    /// Each beat that is told before one that it follows from, with that one.
    pub fn told_before_their_causes(&self) -> Vec<[Id; 2]> {
        let (beats, world) = (self.beats(), self.world());
        let places: HashMap<Id, usize> = beats.iter().copied().zip(0..).collect();
        let pairs = beats.iter().flat_map(|&beat| world.references(beat, attr::CAUSE).map(move |cause| [beat, cause]));
        pairs.filter(|[beat, cause]| places.get(cause) > places.get(beat)).collect()
    }

    /// The events that have a line on the page, in the order of the telling.
    pub fn beats(&self) -> Vec<Id> {
        let beat = |entry| {
            if let Entry::Passage(passage) = entry { passage.event.filter(|_| !passage.is_added) } else { None }
        };
        self.outline(false).into_iter().filter_map(beat).collect()
    }

    /// Says why a beat cannot be taken out of the world, if it cannot.
    pub fn check_unmaking(&self, event: Id) -> Result<(), Refusal> {
        let world = self.world();
        let is_decisive = world.is(event, Tag::Finale) || world.entity(event).one(attr::REACHES).is_some();
        require(!is_decisive, "too much turns on this beat; take it off the page, or try “What if?” from before it")
    }

    /// The scene that a place on the page is told in.
    pub fn scene_at(&self, place: Id) -> Option<Id> {
        let outline = self.outline(false);
        let before = &outline[..=outline.iter().position(|entry| entry.at() == Some(place))?];
        let heading = before.iter().rev().find(|entry| matches!(entry, Entry::Scene(_) | Entry::Afterwards))?;
        heading.at()
    }

    /// The move that tells a beat or a scene one place earlier, or later, if there is such a place.
    pub fn nudge(&self, at: Id, is_earlier: bool) -> Option<Revision> {
        let is_scene = self.world().is(at, Kind::Scene);
        let is_peer = |entry: &Entry| match entry {
            Entry::Opening => is_scene,
            Entry::Scene(_) => true,
            Entry::Passage(passage) => !is_scene && !passage.is_added,
            _ => false,
        };
        let told = self.outline(false).into_iter().take_while(|entry| *entry != Entry::Afterwards);
        let peers: Vec<Id> = told.filter(is_peer).filter_map(Entry::at).collect();
        let place = peers.iter().position(|&peer| peer == at)?;
        Some(Revision::Move { at, after: *peers.get(if is_earlier { place.checked_sub(2)? } else { place + 1 })? })
    }

    pub(super) fn revise(&mut self, revision: &Revision) -> Result<(), Refusal> {
        let is_on_page = |at: Id| self.outline(true).into_iter().any(|entry| entry.at() == Some(at));
        let is_beat =
            |at: Id| require(self.world().is(at, Kind::Event) && is_on_page(at), "that is no beat on the page");
        let step = match revision {
            Revision::Reword(at, text) => {
                let is_spine = self.world().reference(Id::STORY, attr::SPINE) == Some(*at);
                require(
                    is_spine || self.world().is(*at, Kind::Event) || self.world().is(*at, Kind::Scene),
                    "that has no line of the game's",
                )?;
                let words = perform::own_line(self.world(), text).map_err(Refusal)?;
                perform::reword(&mut self.sim.world, *at, &words);
                Step::Edit
            }
            &Revision::Hide(at) => {
                is_beat(at)?;
                self.sim.world.add(at, attr::OFF_PAGE, Val::TRUE);
                Step::Edit
            }
            &Revision::Unmake(at) => {
                is_beat(at)?;
                self.check_unmaking(at)?;
                let mut changes = self.path.iter().rev().map(|&node| &self.nodes[node].change);
                let made = changes.find(|change| change.creates(at)).cloned().unwrap_or_default();
                perform::unmake(&mut self.sim.world, at, &made);
                Step::Edit
            }
            &Revision::Move { at, after } => {
                require(
                    is_on_page(at) && is_on_page(after) && at != after,
                    "a move is from one place on the page to another",
                )?;
                require(
                    self.scene_at(at).is_some() && !self.world().is(at, Kind::Passage),
                    "only a scene, or a beat of one, can be moved",
                )?;
                let is_scene = self.world().is(at, Kind::Scene);
                let is_there = self.scene_at(after).map_or(is_scene && after == Id::STORY, |scene| scene != at);
                require(is_there, "a beat goes inside a scene, and a scene after another or after the opening")?;
                Step::Move { at, after }
            }
            Revision::Insert { event, after } => {
                let scene = self.scene_at(*after).ok_or(Refusal("an event goes inside a scene".into()))?;
                event.check(self.world()).map_err(Refusal)?;
                let made = event.enact_in(&mut self.sim.world, Phase::Onstage, Some(scene));
                self.sim.follow(made, None);
                Step::Insert { event: made, after: *after, player: self.pen }
            }
        };
        if self.sim.world.has_changed() || step != Step::Edit {
            self.record(step);
        }
        Ok(())
    }
}
