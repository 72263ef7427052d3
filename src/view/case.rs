//! A mystery as its clues have it: who is suspected, and what tells for and against each.

use super::Event;
use crate::sift::value::Val;
use crate::vocabulary::{Aspect, Kind, Played, Tag, attr};
use crate::world::{Id, World};

#[derive(Clone, Copy)]
pub struct Case<'a> {
    world: &'a World,
    pub crime: Id,
}

/// What one clue does to one suspect.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bearing {
    Clears,
    PointsAt,
    /// A later clue has undone it.
    Withdrawn,
}

impl<'a> Case<'a> {
    /// The last crime whose suspects have been named.
    pub fn latest(world: &'a World) -> Option<Case<'a>> {
        let crime = |event: Id| world.reference(event, attr::CRIME).filter(|&crime| world.is(crime, Tag::Veiled));
        let names_suspects = |&event: &Id| world.reference(event, attr::SUSPECT).is_some();
        Some(Case { world, crime: Event::ids(world).rev().filter(names_suspects).find_map(crime)? })
    }

    fn events(self) -> impl Iterator<Item = Id> {
        let world = self.world;
        Event::ids(world).filter(move |&event| {
            world.reference(event, attr::CRIME) == Some(self.crime) && world.is(event, Played::Onstage)
        })
    }

    /// In the order of the cast, which says nothing.
    pub fn suspects(self) -> Vec<Id> {
        let named: Vec<Id> = self.events().flat_map(|event| self.world.references(event, attr::SUSPECT)).collect();
        self.world.all(Kind::Character).filter(|who| named.contains(who)).collect()
    }

    /// The clues that someone knows of, or with nobody, all that have been shown.
    pub fn clues(self, knower: Option<Id>) -> Vec<Id> {
        let is_known =
            |&event: &Id| self.world.is(event, Tag::Clue) && knower.is_none_or(|who| self.world.knows(who, event));
        self.events().filter(is_known).collect()
    }

    /// Those of some clues that bear on one aspect of one suspect, or with nobody, on no suspect in particular.
    pub fn evidence(self, clues: &[Id], suspect: Option<Id>, aspect: Aspect) -> Vec<(Id, Bearing)> {
        let (world, is_sealed) = (self.world, self.world.is_sealed());
        let bearing = |&clue: &Id| {
            // In a sealed story, it is for the players to see whom a clue rules out without naming.
            let line = is_sealed.then(|| world.telling(clue).statement);
            let is_said = |who: &Id| line.as_ref().is_none_or(|line| line.0.iter().any(|part| part.link == Some(*who)));
            let names = |attr| {
                world.references(clue, attr).filter(is_said).any(|who| suspect.is_none_or(|suspect| suspect == who))
            };
            let bearing = match (names(attr::CLEARS), names(attr::POINTS_AT)) {
                (false, false) if suspect.is_none() => Bearing::PointsAt,
                _ if suspect.is_none() => return None,
                (true, _) => Bearing::Clears,
                (_, true) => Bearing::PointsAt,
                _ => return None,
            };
            let is_withdrawn = clues.iter().any(|&later| world.entity(later).has(attr::WITHDRAWS, clue.val()));
            Some((clue, if is_withdrawn { Bearing::Withdrawn } else { bearing }))
        };
        clues.iter().filter(|&&clue| world.is(clue, aspect)).filter_map(bearing).collect()
    }

    /// Whom a player has named.
    pub fn named_by(self, player: usize) -> Option<Id> {
        self.suspects().into_iter().find(|&who| self.world.entity(who).has(attr::NAMED_BY, Val::int(player as i64)))
    }

    /// What was done out of sight, unless that is still sealed.
    pub fn truth(self) -> Vec<Id> {
        Event::ids(self.world).filter(|&event| event >= self.crime && self.world.is(event, Tag::Veiled)).collect()
    }
}
