//! A character: who they are, and what they think and know.

use std::borrow::Cow;

use super::{Event, Impression};
use crate::vocabulary::{Kind, attr};
use crate::world::{Id, World, mention};

/// How many of a character's latest impressions make their feeling.
const FELT: i64 = 2;

view! {
    /// One of the cast, whether or not they are still in the story.
    Character, Kind::Character
}

impl<'a> Character<'a> {
    pub fn surname(self) -> Cow<'a, str> {
        self.world.stored(self.id, attr::SURNAME)
    }

    pub fn full_name(self) -> String {
        format!("{} {}", self.world.name(self.id), self.surname()).trim_end().into()
    }

    /// "she/her".
    pub fn pronouns(self) -> String {
        self.world.render(&format!("⟦{0}.they⟧/⟦{0}.them⟧", self.id)).to_string()
    }

    pub fn age(self) -> Option<String> {
        self.world.words(self.id, attr::AGE).into_iter().next()
    }

    pub fn roles(self) -> Vec<String> {
        self.world.words(self.id, attr::ROLE)
    }

    pub fn traits(self) -> Vec<String> {
        self.world.words(self.id, attr::TRAIT)
    }

    pub fn values(self) -> Vec<String> {
        self.world.words(self.id, attr::VALUE)
    }

    /// The names of their ways of seeing.
    pub fn frames(self) -> Vec<String> {
        self.world.words(self.id, attr::FRAME)
    }

    /// What they want, in stored words.
    pub fn wishes(self) -> Vec<String> {
        self.world.words(self.id, attr::WISH)
    }

    pub fn memberships(self) -> impl DoubleEndedIterator<Item = Id> {
        self.world.references(self.id, attr::MEMBER_OF)
    }

    pub fn place(self) -> Option<Id> {
        self.world.reference(self.id, attr::PLACE)
    }

    /// Whether they are somewhere other than where the scene is.
    pub fn is_away(self) -> bool {
        self.place() != self.world.scene_place()
    }

    /// The event that they hide.
    pub fn secret(self) -> Option<Id> {
        self.world.reference(self.id, attr::SECRET)
    }

    /// The event in which they left the story.
    pub fn departure(self) -> Option<Id> {
        self.world.reference(self.id, attr::UNTIL)
    }

    /// Everyone else.
    pub fn others(self) -> impl Iterator<Item = Id> {
        Self::ids(self.world).filter(move |&other| other != self.id)
    }

    /// How well their latest impressions have left them. The latest counts twice as much as the one before it.
    pub fn feeling(self) -> i64 {
        let world = self.world;
        let mut held: Vec<Id> = Self::ids(world).flat_map(|other| world.impressions(self.id, other)).collect();
        held.sort_unstable();
        held.iter().rev().zip((1..=FELT).rev()).map(|(&held, weight)| weight * world.score(held)).sum()
    }

    /// What they are to `other`, in stored words: "Odile advises Bram".
    pub fn bonds_with(self, other: Id) -> impl Iterator<Item = String> {
        let (world, id) = (self.world, self.id);
        let roles = world.relationship(id, other).map(|pair| world.words(pair, attr::ROLE)).unwrap_or_default();
        roles.into_iter().map(move |role| format!("{} {} {}", mention(id), role.replace('-', " "), mention(other)))
    }

    pub fn projects_with(self, other: Id) -> impl Iterator<Item = Id> {
        let works_on =
            move |project: Id, who: Id| self.world.references(project, attr::CONTRIBUTOR).any(|each| each == who);
        self.world.all(Kind::Project).filter(move |&project| works_on(project, self.id) && works_on(project, other))
    }

    /// What they once thought of `other` and no longer do, latest first.
    pub fn past_impressions_of(self, other: Id) -> impl Iterator<Item = Id> {
        self.world.all(Kind::PastImpression).rev().filter(move |&past| {
            let past = Impression::new(self.world, past);
            past.holder() == Some(self.id) && past.target() == Some(other)
        })
    }

    /// The events that they did or had done to them, latest first.
    pub fn events(self) -> impl Iterator<Item = Id> {
        let is_in = move |event: &Event| event.actor() == Some(self.id) || event.is_done_to(self.id);
        Event::all(self.world).rev().filter(is_in).map(|event| event.id)
    }

    /// The events that they have heard of or guessed at, latest first.
    pub fn hearsay(self) -> impl Iterator<Item = Id> {
        let world = self.world;
        let is_theirs = move |&belief: &Id| world.reference(belief, attr::HOLDER) == Some(self.id);
        let about = world
            .all(Kind::Belief)
            .rev()
            .filter(is_theirs)
            .filter_map(move |belief| world.reference(belief, attr::ABOUT));
        about.filter(move |&event| !world.is_veiled(event))
    }

    /// The secrets, and the deeds done to them, that they do not know of, latest first.
    pub fn blind_spots(self) -> impl Iterator<Item = Id> {
        let matters =
            move |event: &Event| (event.is_done_to(self.id) || event.is_secret()) && !event.is_introspection();
        let events = Event::all(self.world).rev().filter(matters).map(|event| event.id);
        events.filter(move |&event| !self.world.knows(self.id, event))
    }
}
