//! What the reader has been told, and so what an earlier event can be called.

use super::grammar::as_doing;
use crate::sift::value::Val;
use crate::vocabulary::{Kind, Played, Recent, Tag, attr};
use crate::world::{By, Form, Id, Mention, Part, World, parts};

/// For how many turns of a scene one word is enough to call an event by.
const NEAR: i64 = 5;
/// An event that so many lines have spoken of is known by its word from scene to scene, for so many turns.
const FAMILIAR: i64 = 3;
const REMEMBERED: i64 = 12;
/// In words.
const SHORT_DEED: usize = 7;

/// How a line asks for an earlier event.
#[derive(Clone, Copy, PartialEq)]
pub enum Citing {
    /// As a thing: "the bribe".
    Thing,
    /// After its doer's name: "bribed Quill".
    Did,
    /// After a preposition: "bribing Quill".
    Doing,
}

/// When a line will be read, and so how far it can lean on those before it.
#[derive(Clone, Copy, PartialEq)]
pub enum Reading {
    /// Straight after the last beat.
    Next,
    /// After this scene.
    Soon,
    Anywhere,
}

/// The events that stored words link to, in order.
pub fn cited(world: &World, stored: &str) -> Vec<Id> {
    let linked =
        |part| if let Part::Mention(Mention { id, form: Form::LinkStart, .. }) = part { Some(id) } else { None };
    parts(stored).filter_map(linked).filter(|&id| world.is(id, Kind::Event)).collect()
}

impl World {
    /// Whether the page has had an event, or a line that said what it was.
    pub fn is_told(&self, event: Id) -> bool {
        let facts = self.entity(event);
        match self.is_off_page(event) {
            true => self.int(event, attr::TOLD_TIMES) > Some(i64::from(facts.one(attr::REPORTED).is_some())),
            false => {
                self.is(event, Played::Onstage)
                    || facts.one(attr::REPORTED).is_some()
                    || facts.one(attr::TOLD_AT).is_some()
            }
        }
    }

    /// Whether the players have taken an event's line off the page.
    pub fn is_off_page(&self, event: Id) -> bool {
        self.entity(event).one(attr::OFF_PAGE).is_some()
    }

    /// Notes that an event's line is on the page, and with it all that the line speaks of.
    pub fn tell(&mut self, event: Id) {
        let spoken_of: Vec<Id> = self.references(event, attr::CITES).collect();
        // Between scenes, it is the last scene's turn still.
        let now = self.time() - i64::from(self.open_scene().is_none());
        for each in spoken_of.into_iter().chain((!self.is(event, Played::Onstage)).then_some(event)) {
            let times = self.int(each, attr::TOLD_TIMES).unwrap_or_default();
            self.set(each, attr::TOLD_AT, [Val::int(now)]);
            self.set(each, attr::TOLD_TIMES, [Val::int(times + 1)]);
        }
    }

    /// What a thought is about, or any other event itself.
    pub fn deed_behind(&self, event: Id) -> Id {
        let about = |&event: &Id| {
            self.reference(event, attr::ABOUT).filter(|&about| about < event && self.is(event, Tag::Introspection))
        };
        std::iter::successors(Some(event), about).last().unwrap_or(event)
    }

    /// Whether the next beat can call an event by its `noun`: the reader has lately had that word for it, and for no other.
    fn is_known_by_noun(&self, event: Id) -> bool {
        let noun = self.entity(event).one(attr::NOUN);
        let played = self.int(event, attr::TIME).filter(|_| self.is(event, Played::Onstage));
        let (Some(_), Some(last)) = (noun, played.max(self.int(event, attr::TOLD_AT))) else { return false };
        let turns = self.open_scene().and_then(|scene| self.int(scene, attr::TURNS)).unwrap_or_default();
        let is_familiar = self.int(event, attr::TOLD_TIMES) >= Some(FAMILIAR);
        let reach = if is_familiar { REMEMBERED } else { NEAR.min(turns) };
        let is_near = |time: i64| self.time() - time <= reach;

        let word = self.stored(event, attr::NOUN).to_lowercase();
        let stem: String = word.rsplit(' ').next().unwrap_or_default().trim_end_matches('e').chars().take(4).collect();
        let is_shown = played.is_some() || self.entity(event).one(attr::REPORTED).is_some();
        let has_word = |words| self.stored(event, words).to_lowercase().contains(&stem);
        let lately = self.list(By::Recent, &[Recent::Lately.val()]).filter(|&each| self.is_told(each));
        let lately = lately.filter(|&each| self.int(each, attr::TIME).is_some_and(is_near));
        let mut others = lately.flat_map(|each| self.references(each, attr::CITES).chain([each]));
        is_near(last)
            && (is_familiar || has_word(if is_shown { attr::PLAIN } else { attr::DID }))
            && !others.any(|other| other != event && self.entity(other).one(attr::NOUN) == noun)
    }

    /// Whether an event has been told, and has a `noun` that says which it is: "the ration theft".
    fn is_known_by_name(&self, event: Id) -> bool {
        self.is_told(event) && self.stored(event, attr::NOUN).split(' ').count() > 2
    }

    /// Stored words for an event, and whether they say what happened.
    pub(super) fn call(&self, event: Id, citing: Citing, reading: Reading) -> (String, bool) {
        // After a beat that speaks of two events, "that" could be either. A short deed is as quickly said.
        let is_long = || self.stored(event, attr::DID).split(' ').count() > SHORT_DEED;
        let is_that = || self.is(event, Recent::Last) && self.entity(event).one(attr::CITES).is_none();
        match (citing, reading) {
            (Citing::Did, _) => (self.did(event), true),
            (_, Reading::Next) if self.is_known_by_noun(event) => (self.stored(event, attr::NOUN).into(), false),
            (_, Reading::Next | Reading::Soon) if self.is_known_by_name(event) => {
                (self.stored(event, attr::NOUN).into(), false)
            }
            (Citing::Doing, Reading::Next) if is_that() && is_long() => ("that".into(), false),
            (Citing::Doing, _) if let Some(doing) = as_doing(&self.stored(event, attr::DID)) => (doing, true),
            _ => (self.gist(event), false),
        }
    }
}
