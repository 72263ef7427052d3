//! Who and what is where, and where they have been.

use smallvec::SmallVec;

use super::{By, Chance, Id, World, mention};
use crate::sift::facts::Fact;
use crate::vocabulary::{Kind, Tag, attr};

/// How many of those who are not in a scene gather in one place.
const GROUP: usize = 3;
const DEEPEST_CONTAINER: usize = 16;

impl World {
    pub fn present(&self, place: Id) -> impl Iterator<Item = Id> + use<'_> {
        self.list(By::Place, &[place.val()])
    }

    /// The characters who have not left the story for good.
    pub fn living(&self) -> impl Iterator<Item = Id> + use<'_> {
        self.still_there(Kind::Character)
    }

    pub fn still_there(&self, kind: Kind) -> impl Iterator<Item = Id> + use<'_> {
        self.all(kind).filter(|&id| !self.is_gone(id))
    }

    pub fn is_gone(&self, id: Id) -> bool {
        self.entity(id).one(attr::GONE).is_some()
    }

    /// Where the open scene is.
    pub fn scene_place(&self) -> Option<Id> {
        self.reference(self.open_scene()?, attr::PLACE)
    }

    pub fn onstage(&self) -> Vec<Id> {
        self.scene_place().into_iter().flat_map(|stage| self.present(stage)).collect()
    }

    pub fn offstage(&self) -> Vec<Id> {
        let stage = self.scene_place();
        self.living().filter(|&who| self.reference(who, attr::PLACE) != stage).collect()
    }

    /// Whatever holds a thing, whatever holds that, and so on to a place.
    pub fn surroundings(&self, thing: Id) -> impl Iterator<Item = Id> + use<'_> {
        let outer = |&inner: &Id| self.reference(inner, attr::HOLDER).or(self.reference(inner, attr::PLACE));
        std::iter::successors(outer(&thing), outer).take(DEEPEST_CONTAINER)
    }

    /// "With Bram", or "in the trunk, in the cellar", as stored words.
    pub fn whereabouts(&self, thing: Id) -> String {
        let mut steps = Vec::new();
        for outer in self.surroundings(thing) {
            if self.is(outer, Kind::Character) {
                steps.push(format!("with {}", mention(outer)));
                break;
            }
            steps.push(format!("in {}", mention(outer)));
        }
        if steps.is_empty() { "nowhere to be found".into() } else { steps.join(", ") }
    }

    /// Who sees a deed, going by its tags. `at_hand` is its target, if they are there.
    pub(crate) fn witnesses(
        &self,
        actor: Id,
        at_hand: Option<Id>,
        place: Option<Id>,
        tagged: impl Fn(Tag) -> bool,
    ) -> SmallVec<[Id; 8]> {
        let mut witnesses = SmallVec::from_slice(&[actor]);
        match place {
            _ if tagged(Tag::Hidden) || tagged(Tag::Introspection) => {}
            Some(place) if !tagged(Tag::Private) => witnesses.extend(self.present(place).filter(|&who| who != actor)),
            _ => witnesses.extend(at_hand.filter(|_| !tagged(Tag::Absent))),
        }
        witnesses
    }

    /// Lets those who are one open way off know of a loud deed. Between two regions, nothing carries.
    pub(crate) fn overhear(&mut self, event: Id) {
        let Some(place) = self.reference(event, attr::PLACE).filter(|_| self.is(event, Tag::Loud)) else { return };
        let near = self
            .next_door(place)
            .filter(|&there| self.reference(there, attr::REGION) == self.reference(place, attr::REGION));
        let doer = self.reference(event, attr::ACTOR).filter(|_| !self.is(event, Tag::Hidden));
        for who in near.flat_map(|there| self.present(there)).collect::<Vec<_>>() {
            self.add(event, attr::OVERHEARD_BY, who.val());
            self.believe(who, event, doer, event);
        }
    }

    /// Puts `cast` in `stage`, and everyone else in small groups where they have reason to be.
    pub fn gather(&mut self, cast: &[Id], stage: Id, chance: &mut Chance) {
        let (reachable, mut others) =
            (self.reachable(), chance.shuffled(self.living().filter(|who| !cast.contains(who))));
        cast.iter().for_each(|&who| self.settle(who, stage, None));
        let shut_in = |who: Id| self.reference(who, attr::PLACE).filter(|place| !reachable.contains(place));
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
                    _ => self.stored(room, attr::PURPOSE).into(),
                };
                self.settle(who, room, self.reason(&why));
            }
        }
    }

    fn reason(&self, words: &str) -> Option<Fact> {
        (!words.is_empty()).then(|| (attr::LABEL, self.word(words)))
    }

    /// The one of `rooms` that someone would go to, and why.
    fn haunt(&self, who: Id, rooms: &[Id], chance: &mut Chance) -> (usize, String) {
        let facts = self.entity(who);
        let reason = |(at, &room): (usize, &Id)| {
            let own = self
                .references(who, attr::MEMBER_OF)
                .find(|&faction| self.reference(faction, attr::GROUND) == Some(room));
            let suits = self
                .entity(room)
                .get(attr::HAUNT)
                .iter()
                .any(|&mark| facts.has(attr::ROLE, mark) || facts.has(attr::TRAIT, mark));
            let own = own.map(|faction| (at, format!("on the business of {}", mention(faction))));
            suits.then(|| (at, self.stored(room, attr::PURPOSE).into())).or(own)
        };
        let reasons: Vec<_> = rooms.iter().enumerate().filter_map(reason).collect();
        chance.pick(&reasons).cloned().unwrap_or_else(|| (0, self.stored(rooms[0], attr::PURPOSE).into()))
    }

    /// Where people can idle, or failing that, anywhere but `stage`.
    pub fn rooms_beside(&self, stage: Option<Id>) -> Vec<Id> {
        let mut rooms = self.reachable();
        rooms.retain(|&room| Some(room) != stage && self.entity(room).one(attr::REMOTE).is_none());
        if rooms.is_empty() {
            self.still_there(Kind::Place).filter(|&place| Some(place) != stage).collect()
        } else {
            rooms
        }
    }

    /// Somewhere to go from `here`, next door if may be. It is never into the scene, which takes an entrance.
    pub fn away_from(&self, here: Option<Id>, chance: &mut Chance) -> Option<Id> {
        let mut rooms = self.rooms_beside(self.scene_place());
        rooms.retain(|&room| Some(room) != here);
        let near: Vec<Id> =
            here.into_iter().flat_map(|here| self.next_door(here)).filter(|room| rooms.contains(room)).collect();
        chance.pick(if near.is_empty() { &rooms } else { &near }).copied()
    }

    /// Moves a character to a place, or a thing to a place, into someone's hands or into another thing.
    pub fn relocate(&mut self, what: Id, to: Id, cause: Option<Id>) {
        let is_person = self.is(what, Kind::Character);
        let to = if is_person {
            [to].into_iter().chain(self.surroundings(to)).find(|&outer| self.is(outer, Kind::Place))
        } else {
            Some(to)
        };
        let is_inside = |to: &Id| *to == what || self.surroundings(*to).any(|outer| outer == what);
        let has_left = is_person && self.entity(what).one(attr::GONE).is_some();
        let Some(to) = to.filter(|to| !is_inside(to) && !has_left) else {
            return;
        };
        if self.surroundings(what).next() != Some(to) {
            self.settle(what, to, cause.map(|cause| (attr::CAUSE, cause.val())));
        }
        if let Some(scene) = self.open_scene().filter(|_| is_person && Some(to) == self.scene_place()) {
            self.add(scene, attr::CAST, what.val());
        }
    }

    /// Puts something somewhere, and begins a stay there.
    pub(crate) fn settle(&mut self, what: Id, at: Id, reason: Option<Fact>) {
        let is_place = self.is(at, Kind::Place);
        self.set(what, attr::PLACE, is_place.then_some(at.val()));
        self.set(what, attr::HOLDER, (!is_place).then_some(at.val()));
        let scene = self.open_scene().map(|scene| (attr::SCENE, scene.val()));
        self.end_stay(what, self.next_id());
        self.create(
            Kind::Stay,
            [(attr::STAYER, what.val()), (attr::AT, at.val())].into_iter().chain(reason).chain(scene),
        );
    }

    pub(crate) fn end_stay(&mut self, what: Id, until: Id) {
        let last = self.stays(what).next_back();
        last.into_iter().for_each(|stay| self.set(stay, attr::UNTIL, [until.val()]));
    }

    /// Oldest first.
    pub fn stays(&self, what: Id) -> impl DoubleEndedIterator<Item = Id> + use<'_> {
        self.list(By::Stay, &[what.val()])
    }

    /// Where someone or something was just before the entity `before` was made.
    pub fn stay_before(&self, what: Id, before: Id) -> Option<Id> {
        let stay = self.stays(what).rev().find(|&stay| stay < before)?;
        self.reference(stay, attr::UNTIL).is_none_or(|until| until >= before).then_some(stay)
    }
}
