//! The ways between places, and where they lead.

use super::{Id, World};
use crate::pack::Direction;
use crate::vocabulary::{Kind, attr};

/// A way, as it is seen from one of its ends.
#[derive(Clone, Copy)]
pub struct Exit {
    pub way: Id,
    pub direction: Direction,
    pub to: Id,
}

impl World {
    /// Where a way starts, and where it leads from there.
    pub fn way(&self, way: Id) -> Option<(Id, Exit)> {
        let direction = Direction::of(&self.stored(way, attr::DIRECTION))?;
        Some((self.reference(way, attr::FROM)?, Exit { way, direction, to: self.reference(way, attr::TO)? }))
    }

    pub fn exits(&self, place: Id) -> impl Iterator<Item = Exit> + use<'_> {
        let touching = self
            .all(Kind::Way)
            .filter(move |&way| [attr::FROM, attr::TO].iter().any(|&end| self.entity(way).has(end, place.val())));
        touching.filter_map(|way| self.way(way)).map(move |(from, exit)| match from == place {
            true => exit,
            false => Exit { direction: exit.direction.opposite(), to: from, ..exit },
        })
    }

    pub fn is_blocked(&self, way: Id) -> bool {
        self.entity(way).one(attr::BLOCKED).is_some()
    }

    /// Its `until` then says from when.
    pub fn unblock(&mut self, way: Id, by: Id) {
        self.set(way, attr::BLOCKED, []);
        self.set(way, attr::UNTIL, [by.val()]);
    }

    pub fn next_door(&self, place: Id) -> impl Iterator<Item = Id> + use<'_> {
        self.exits(place).filter(|exit| !self.is_blocked(exit.way) && !self.is_gone(exit.to)).map(|exit| exit.to)
    }

    /// The places that open ways lead to from the first. With no ways at all, every place.
    pub fn reachable(&self) -> Vec<Id> {
        let mut found: Vec<Id> =
            self.all(Kind::Place).take(if self.all(Kind::Way).len() == 0 { usize::MAX } else { 1 }).collect();
        let ends = |way: Id| self.reference(way, attr::FROM).zip(self.reference(way, attr::TO));
        let open: Vec<_> = self.all(Kind::Way).filter(|&way| !self.is_blocked(way)).filter_map(ends).collect();
        let mut next = 0;
        while let Some(&here) = found.get(next) {
            for (_, there) in open.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).filter(|way| way.0 == here) {
                found.extend((!found.contains(&there)).then_some(there));
            }
            next += 1;
        }
        // The players' own places have no ways, and those that they have written out can still be passed through.
        let first_way = self.all(Kind::Way).next();
        found.extend(self.all(Kind::Place).filter(|&place| first_way.is_some_and(|way| place > way)));
        found.retain(|&place| !self.is_gone(place));
        found
    }

    /// For a place that cannot be reached: the first blocked way on the shortest road to it, and that way's near end.
    pub fn barrier_before(&self, place: Id) -> Option<(Id, Id)> {
        let (reachable, mut beyond, mut next) = (self.reachable(), vec![place], 0);
        while let Some(&here) = beyond.get(next).filter(|_| !reachable.contains(&place)) {
            for exit in self.exits(here) {
                if reachable.contains(&exit.to) {
                    return Some((exit.way, exit.to));
                }
                beyond.extend((!beyond.contains(&exit.to)).then_some(exit.to));
            }
            next += 1;
        }
        None
    }
}
