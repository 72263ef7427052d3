//! Who and what is where.

use smallvec::SmallVec;

use super::{By, Chance, Id, World, k};
use crate::sift::value::Attr;

/// How many of those who are not in a scene gather in one place.
const GROUP: usize = 3;

impl World {
    pub fn present(&self, place: Id) -> impl Iterator<Item = Id> + use<'_> {
        self.list(By::Place, &[place.val()])
    }

    /// The characters who have not left the story for good.
    pub fn living(&self) -> impl Iterator<Item = Id> + use<'_> {
        self.all(k::CHARACTER).filter(|&who| self.entity(who).one(k::GONE).is_none())
    }

    /// Where the open scene is.
    pub fn stage(&self) -> Option<Id> {
        self.reference(self.open_scene()?, k::PLACE)
    }

    pub fn onstage(&self) -> Vec<Id> {
        self.stage().into_iter().flat_map(|stage| self.present(stage)).collect()
    }

    pub fn offstage(&self) -> Vec<Id> {
        let stage = self.stage();
        self.living().filter(|&who| self.reference(who, k::PLACE) != stage).collect()
    }

    /// Who sees a deed, going by its tags. `at_hand` is its target, if they are there.
    pub(super) fn witnesses(
        &self,
        actor: Id,
        at_hand: Option<Id>,
        place: Option<Id>,
        tagged: impl Fn(Attr) -> bool,
    ) -> SmallVec<[Id; 8]> {
        let mut witnesses = SmallVec::from_slice(&[actor]);
        match place {
            _ if tagged(k::HIDDEN) || tagged(k::INTROSPECTION) => {}
            Some(place) if !tagged(k::PRIVATE) => witnesses.extend(self.present(place).filter(|&who| who != actor)),
            _ => witnesses.extend(at_hand.filter(|_| !tagged(k::ABSENT))),
        }
        witnesses
    }

    /// Puts `cast` in `stage`, and everyone else in small groups in other places.
    pub fn gather(&mut self, cast: &[Id], stage: Id, chance: &mut Chance) {
        let others = chance.shuffled(self.living().filter(|who| !cast.contains(who)));
        let mut places = chance.shuffled(self.all(k::PLACE).filter(|&place| place != stage));
        places.truncate(others.len().div_ceil(GROUP));
        let elsewhere = others.into_iter().zip(places.iter().copied().cycle());
        for (who, place) in cast.iter().map(|&who| (who, stage)).chain(elsewhere) {
            self.set(who, k::PLACE, [place.val()]);
        }
    }

    /// Somewhere to go from `here`: never into the scene, which takes an entrance.
    pub(super) fn away_from(&self, here: Option<Id>, chance: &mut Chance) -> Option<Id> {
        let places: Vec<Id> =
            self.all(k::PLACE).filter(|&place| Some(place) != here && Some(place) != self.stage()).collect();
        chance.pick(&places).copied()
    }

    /// Moves a character to a place, or a thing to a place or into someone's hands.
    pub(super) fn relocate(&mut self, what: Id, to: Id) {
        let (person, to_place) = (self.is(what, k::CHARACTER), self.is(to, k::PLACE));
        let place = if to_place { Some(to) } else { self.reference(to, k::PLACE).filter(|_| person) };
        if person && self.entity(what).one(k::GONE).is_some() {
            return;
        }
        self.set(what, k::PLACE, place.map(Id::val));
        self.set(what, k::HOLDER, (!person && !to_place).then_some(to.val()));
        if let Some(scene) = self.open_scene().filter(|_| person && place == self.stage()) {
            self.add(scene, k::CAST, what.val());
        }
    }
}
