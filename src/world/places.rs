//! Who and what is where, and where they have been.

use smallvec::SmallVec;

use super::{By, Chance, Id, World, k, mention};
use crate::sift::facts::Fact;
use crate::sift::value::Attr;

/// How many of those who are not in a scene gather in one place.
const GROUP: usize = 3;
const DEEPEST_CONTAINER: usize = 16;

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

    /// Whatever holds a thing, whatever holds that, and so on to a place.
    pub fn surroundings(&self, thing: Id) -> impl Iterator<Item = Id> + use<'_> {
        let outer = |&inner: &Id| self.reference(inner, k::HOLDER).or(self.reference(inner, k::PLACE));
        std::iter::successors(outer(&thing), outer).take(DEEPEST_CONTAINER)
    }

    /// "With Bram", or "in the trunk, in the cellar", as stored words.
    pub fn whereabouts(&self, thing: Id) -> String {
        let mut steps = Vec::new();
        for outer in self.surroundings(thing) {
            if self.is(outer, k::CHARACTER) {
                steps.push(format!("with {}", mention(outer)));
                break;
            }
            steps.push(format!("in {}", mention(outer)));
        }
        if steps.is_empty() { "nowhere to be found".into() } else { steps.join(", ") }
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

    /// Lets those who are one open way off know of a loud deed. Between two regions, nothing carries.
    pub(super) fn overhear(&mut self, event: Id) {
        let Some(place) = self.reference(event, k::PLACE).filter(|_| self.has(event, k::TAG, k::LOUD)) else { return };
        let near =
            self.next_door(place).filter(|&there| self.reference(there, k::REGION) == self.reference(place, k::REGION));
        let doer = self.reference(event, k::ACTOR).filter(|_| !self.has(event, k::TAG, k::HIDDEN));
        for who in near.flat_map(|there| self.present(there)).collect::<Vec<_>>() {
            self.add(event, k::OVERHEARD_BY, who.val());
            self.believe(who, event, doer, event);
        }
    }

    /// Puts `cast` in `stage`, and everyone else in small groups where they have reason to be.
    pub fn gather(&mut self, cast: &[Id], stage: Id, chance: &mut Chance) {
        let (reachable, mut others) =
            (self.reachable(), chance.shuffled(self.living().filter(|who| !cast.contains(who))));
        cast.iter().for_each(|&who| self.settle(who, stage, None));
        let shut_in = |who: Id| self.reference(who, k::PLACE).filter(|place| !reachable.contains(place));
        let shut_in: Vec<_> = others.iter().filter_map(|&who| Some((who, shut_in(who)?))).collect();
        for (who, place) in shut_in {
            others.retain(|&other| other != who);
            self.settle(who, place, None);
        }
        let mut rooms = chance.shuffled(self.rooms_beside(Some(stage)));
        for groups_left in (1..=others.len().div_ceil(GROUP).min(rooms.len())).rev() {
            let (size, Some(leader)) = (others.len().div_ceil(groups_left), others.pop()) else { break };
            let (at, why) = self.haunt(leader, &rooms, chance);
            let room = rooms.remove(at);
            self.settle(leader, room, self.reason(&why));
            others.sort_by_cached_key(|&who| self.charge(who, leader).abs() + chance.below(6) as i64);
            for who in others.split_off(others.len() + 1 - size) {
                let why = match self.charge(who, leader) {
                    2.. => format!("to be near {}", mention(leader)),
                    ..=-2 => format!("to keep an eye on {}", mention(leader)),
                    _ => self.stored(room, k::PURPOSE).into(),
                };
                self.settle(who, room, self.reason(&why));
            }
        }
    }

    fn reason(&self, words: &str) -> Option<Fact> {
        (!words.is_empty()).then(|| (k::LABEL, self.word(words)))
    }

    /// The one of `rooms` that someone would go to, and why.
    fn haunt(&self, who: Id, rooms: &[Id], chance: &mut Chance) -> (usize, String) {
        let facts = self.entity(who);
        let reason = |(at, &room): (usize, &Id)| {
            let own =
                self.references(who, k::MEMBER_OF).find(|&faction| self.reference(faction, k::GROUND) == Some(room));
            let suits = self
                .entity(room)
                .get(k::HAUNT)
                .iter()
                .any(|&mark| facts.has(k::ROLE, mark) || facts.has(k::TRAIT, mark));
            let own = own.map(|faction| (at, format!("on the business of {}", mention(faction))));
            suits.then(|| (at, self.stored(room, k::PURPOSE).into())).or(own)
        };
        let reasons: Vec<_> = rooms.iter().enumerate().filter_map(reason).collect();
        chance.pick(&reasons).cloned().unwrap_or_else(|| (0, self.stored(rooms[0], k::PURPOSE).into()))
    }

    /// Where people can idle, or failing that, anywhere but `stage`.
    pub fn rooms_beside(&self, stage: Option<Id>) -> Vec<Id> {
        let mut rooms = self.reachable();
        rooms.retain(|&room| Some(room) != stage && self.entity(room).one(k::REMOTE).is_none());
        if rooms.is_empty() { self.all(k::PLACE).filter(|&place| Some(place) != stage).collect() } else { rooms }
    }

    /// Somewhere to go from `here`, next door if may be. It is never into the scene, which takes an entrance.
    pub fn away_from(&self, here: Option<Id>, chance: &mut Chance) -> Option<Id> {
        let mut rooms = self.rooms_beside(self.stage());
        rooms.retain(|&room| Some(room) != here);
        let near: Vec<Id> =
            here.into_iter().flat_map(|here| self.next_door(here)).filter(|room| rooms.contains(room)).collect();
        chance.pick(if near.is_empty() { &rooms } else { &near }).copied()
    }

    /// Moves a character to a place, or a thing to a place, into someone's hands or into another thing.
    pub fn relocate(&mut self, what: Id, to: Id, cause: Option<Id>) {
        let is_person = self.is(what, k::CHARACTER);
        let to = if is_person {
            [to].into_iter().chain(self.surroundings(to)).find(|&outer| self.is(outer, k::PLACE))
        } else {
            Some(to)
        };
        let is_inside = |to: &Id| *to == what || self.surroundings(*to).any(|outer| outer == what);
        let has_left = is_person && self.entity(what).one(k::GONE).is_some();
        let Some(to) = to.filter(|to| !is_inside(to) && !has_left) else {
            return;
        };
        if self.surroundings(what).next() != Some(to) {
            self.settle(what, to, cause.map(|cause| (k::CAUSE, cause.val())));
        }
        if let Some(scene) = self.open_scene().filter(|_| is_person && Some(to) == self.stage()) {
            self.add(scene, k::CAST, what.val());
        }
    }

    /// Puts something somewhere, and begins a stay there.
    pub(super) fn settle(&mut self, what: Id, at: Id, reason: Option<Fact>) {
        let is_place = self.is(at, k::PLACE);
        self.set(what, k::PLACE, is_place.then_some(at.val()));
        self.set(what, k::HOLDER, (!is_place).then_some(at.val()));
        let scene = self.open_scene().map(|scene| (k::SCENE, scene.val()));
        self.end_stay(what, self.next_id());
        self.create(k::STAY, [(k::STAYER, what.val()), (k::AT, at.val())].into_iter().chain(reason).chain(scene));
    }

    pub(super) fn end_stay(&mut self, what: Id, until: Id) {
        let last = self.stays(what).next_back();
        last.into_iter().for_each(|stay| self.set(stay, k::UNTIL, [until.val()]));
    }

    /// Oldest first.
    pub fn stays(&self, what: Id) -> impl DoubleEndedIterator<Item = Id> + use<'_> {
        self.list(By::Stay, &[what.val()])
    }

    /// Where someone or something was just before the entity `before` was made.
    pub fn stay_before(&self, what: Id, before: Id) -> Option<Id> {
        let stay = self.stays(what).rev().find(|&stay| stay < before)?;
        self.reference(stay, k::UNTIL).is_none_or(|until| until >= before).then_some(stay)
    }
}
