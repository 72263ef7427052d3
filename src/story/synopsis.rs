//! Sifts a story for the beats that matter: to find one's place by, to take it up again, or to tell it in short.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::{Entry, Story};
use crate::narrate::Text;
use crate::vocabulary::{Played, State, Tag, attr};
use crate::world::{Id, World, mention};

const RECALLED: usize = 5;
/// A synopsis has one beat in so many, and an account by one of the cast twice that.
const ONE_IN: usize = 3;

/// A scene, as an outline has it.
pub struct Chapter {
    pub scene: Id,
    pub question: Option<Text>,
    /// The statement of the beat that answered it.
    pub answer: Option<Text>,
    pub words: usize,
}

/// Where a story had got to.
pub struct Previously {
    pub so_far: Vec<Text>,
    pub open: Vec<Text>,
}

/// An event and all that led to it.
fn chain(world: &World, end: Id) -> BTreeSet<Id> {
    let (mut found, mut left) = (BTreeSet::new(), vec![end]);
    while let Some(event) = left.pop() {
        if found.insert(event) {
            left.extend(world.references(event, attr::CAUSE));
        }
    }
    found
}

impl Story {
    /// The scenes in the order of the telling.
    pub fn chapters(&self) -> Vec<Chapter> {
        let (world, mut all) = (self.world(), Vec::<Chapter>::new());
        for entry in self.outline(false).into_iter().take_while(|entry| *entry != Entry::Afterwards) {
            if let Entry::Scene(scene) = entry {
                let asked = world.reference(scene, attr::ABOUT);
                let question = asked.map(|thread| world.text(thread, attr::QUESTION));
                all.push(Chapter { scene, question, answer: None, words: 0 });
            }
            let (Some(chapter), Some(at)) = (all.last_mut(), entry.at()) else { continue };
            chapter.words += self.count(at).words;
            let answers = world
                .reference(chapter.scene, attr::ABOUT)
                .is_some_and(|asked| world.entity(at).has(attr::CLOSES, asked.val()));
            let turns = chapter.question.is_none() && world.is(at, Tag::TurningPoint);
            if (answers || turns || world.is(at, Tag::Finale)) && !world.is_off_page(at) {
                chapter.answer = Some(world.telling(at).statement);
            }
        }
        all
    }

    /// So many of some events, in their order: those that most follows from, that settle most, and that led to where
    /// the story now is. `favour` adds to an event's weight.
    fn weightiest(&self, events: &[Id], most: usize, favour: impl Fn(usize, Id) -> i64) -> Vec<Id> {
        let world = self.world();
        let end = events.iter().rev().find(|&&event| world.is(event, Tag::Finale)).or(events.last());
        let (chain, mut effects) = (end.map(|&end| chain(world, end)).unwrap_or_default(), BTreeMap::<Id, i64>::new());
        events
            .iter()
            .flat_map(|&event| world.references(event, attr::CAUSE))
            .for_each(|cause| *effects.entry(cause).or_default() += 1);
        let weight = |at: usize, event: Id| {
            let asked = world.reference(event, attr::SCENE).and_then(|scene| world.reference(scene, attr::ABOUT));
            let opens = asked.is_some_and(|asked| {
                world.references(asked, attr::BEAT).find(|&beat| world.is(beat, Played::Onstage)) == Some(event)
            });
            let marks = [
                (20, world.is(event, Tag::Finale)),
                (9, asked.is_some_and(|asked| world.entity(event).has(attr::CLOSES, asked.val()))),
                (5, opens),
                (4, world.is(event, Tag::TurningPoint) || world.entity(event).one(attr::REACHES).is_some()),
                (4, chain.contains(&event)),
                (-3, world.is(event, Tag::Introspection)),
            ];
            let marks: i64 = marks.iter().map(|&(points, holds)| points * i64::from(holds)).sum();
            marks
                + 2 * effects.get(&event).copied().unwrap_or_default().min(4)
                + world.int(event, attr::FORCE).unwrap_or_default() / 2
                + favour(at, event)
        };
        let mut places: Vec<usize> = (0..events.len()).collect();
        places.sort_by_cached_key(|&at| Reverse(weight(at, events[at])));
        places.truncate(most);
        places.sort();
        places.into_iter().map(|at| events[at]).collect()
    }

    fn played_beats(&self) -> Vec<Id> {
        self.beats().into_iter().filter(|&event| !self.world().is(event, Tag::Epilogue)).collect()
    }

    /// The statements that tell the whole story in short, in a paragraph for each scene.
    pub fn synopsis(&self) -> Vec<String> {
        let (world, beats) = (self.world(), self.played_beats());
        let chosen = self.weightiest(&beats, beats.len().div_ceil(ONE_IN).max(RECALLED), |_, _| 0);
        self.in_paragraphs(&chosen, |event| world.telling(event).statement.to_string())
    }

    fn in_paragraphs(&self, events: &[Id], sentence: impl Fn(Id) -> String) -> Vec<String> {
        let scene = |event: Id| self.world().reference(event, attr::SCENE);
        let paragraphs = events.chunk_by(|&a, &b| scene(a) == scene(b));
        paragraphs.map(|events| events.iter().map(|&event| sentence(event)).collect::<Vec<_>>().join(" ")).collect()
    }

    /// The story as one character would tell it: only what they know of, put down to whoever they think did it.
    pub fn as_believed_by(&self, who: Id) -> Vec<String> {
        let world = self.world();
        let is_known = |&event: &Id| {
            world.knows(who, event) && world.entity(event).one(attr::DID).is_some() && !world.is_off_page(event)
        };
        let is_of_story = |&event: &Id| {
            world.is_told(event) || !world.is(event, Played::Backstory) && world.belief(who, event).is_some()
        };
        let known: Vec<Id> = world
            .shown_events()
            .filter(is_known)
            .filter(is_of_story)
            .filter(|&event| !world.is(event, Tag::Epilogue))
            .collect();
        let favour = |_, event: Id| {
            let doer = world.reference(event, attr::ACTOR);
            let is_theirs = doer == Some(who) || world.reference(event, attr::TARGET) == Some(who);
            30 * i64::from(world.blamed_by(who, event) != doer)
                + 12 * i64::from(world.is(event, Tag::Introspection))
                + 5 * i64::from(is_theirs)
        };
        let sentence = |event: Id| {
            let did = world.did(event);
            world.render(&match world.blamed_by(who, event) {
                Some(doer) if world.saw(who, event) => format!("{} {did}.", mention(doer)),
                Some(doer) => format!("{} {did}, or so {} believes.", mention(doer), mention(who)),
                None => format!("Somebody {did}."),
            })
        };
        let chosen = self.weightiest(&known, (2 * self.played_beats().len()).div_ceil(ONE_IN).max(RECALLED), favour);
        self.in_paragraphs(&chosen, |event| sentence(event).to_string())
    }

    /// There is none for a story that has hardly begun, or has ended.
    pub fn previously(&self) -> Option<Previously> {
        let (world, beats) = (self.world(), self.played_beats());
        let last = beats.len().checked_sub(1).filter(|&last| last >= RECALLED && !self.has_ended())?;
        let lately = |at: usize, _| if at == last { 100 } else { (6 * at / last) as i64 };
        let so_far =
            self.weightiest(&beats, RECALLED, lately).into_iter().map(|event| world.telling(event).statement).collect();
        let (direction, mut open) = (&self.offer().direction, Vec::new());
        let asked = world.open_scene().and_then(|scene| world.reference(scene, attr::ABOUT));
        for thread in self.opening_questions().chain(asked).chain(direction.subplots.iter().copied()) {
            open.extend((world.is(thread, State::Open) && !open.contains(&thread)).then_some(thread));
        }
        Some(Previously { so_far, open: open.into_iter().map(|thread| world.text(thread, attr::QUESTION)).collect() })
    }
}
