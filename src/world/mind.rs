//! What characters know, and what they think of each other.

use super::{By, Id, World};
use crate::sift::value::Val;
use crate::vocabulary::{Kind, Tag, attr};

/// The most impressions of each sign that one character holds of another.
const HELD_OF_EACH_SIGN: usize = 3;

/// An impression about to be formed.
#[derive(Clone, Copy, Debug)]
pub struct Impression {
    pub holder: Id,
    pub of: Id,
    pub score: i64,
    /// The deed that it concerns.
    pub about: Id,
    pub heard_from: Option<Id>,
    /// Whether it comes of reading that deed, and so takes the place of any earlier reading.
    pub reading: bool,
}

impl World {
    pub fn relationship(&self, source: Id, target: Id) -> Option<Id> {
        self.list(By::Pair, &[source.val(), target.val()]).next()
    }

    pub fn charge(&self, source: Id, target: Id) -> i64 {
        self.relationship(source, target).and_then(|pair| self.int(pair, attr::CHARGE)).unwrap_or_default()
    }

    /// What `source` still holds of `target`, oldest first.
    pub fn impressions(&self, source: Id, target: Id) -> impl Iterator<Item = Id> + use<'_> {
        self.list(By::Impressions, &[source.val(), target.val()])
    }

    pub fn score(&self, impression: Id) -> i64 {
        self.int(impression, attr::SCORE).unwrap_or_default()
    }

    pub fn belief(&self, holder: Id, about: Id) -> Option<Id> {
        self.list(By::Belief, &[holder.val(), about.val()]).next()
    }

    /// Whether `who` knows both that `event` happened and who did it, with no need of being told.
    pub fn saw(&self, who: Id, event: Id) -> bool {
        let facts = self.entity(event);
        facts.has(attr::WITNESS, who.val())
            || facts.has(attr::TAG, Tag::Public.val()) && !facts.has(attr::TAG, Tag::Hidden.val())
    }

    /// Whether this is one of someone's traits, values, frames or roles.
    pub fn has_nature(&self, who: Id, nature: &str) -> bool {
        [attr::TRAIT, attr::VALUE, attr::FRAME, attr::ROLE]
            .iter()
            .any(|&attr| self.entity(who).has(attr, self.word(nature)))
    }

    pub fn knows(&self, who: Id, event: Id) -> bool {
        self.saw(who, event) || self.is(event, Tag::Public) || self.belief(who, event).is_some()
    }

    /// Whom `who` takes to have done `event`, rightly or not.
    pub fn blamed_by(&self, who: Id, event: Id) -> Option<Id> {
        if self.saw(who, event) {
            self.reference(event, attr::ACTOR)
        } else {
            self.reference(self.belief(who, event)?, attr::BLAMES)
        }
    }

    /// A sketch of the changes of mind that the event `cause` makes.
    pub fn minds(&self, cause: Id) -> Minds<'_> {
        Minds { world: self, cause, ended: Vec::new(), formed: Vec::new() }
    }

    pub(crate) fn impress(&mut self, new: &Impression, label: Val, cause: Id) {
        let mut minds = self.minds(cause);
        minds.impress(new);
        let Minds { ended, formed, .. } = minds;
        ended.into_iter().for_each(|held| self.retire(held, cause));
        if !formed.is_empty() {
            let references =
                [(attr::SOURCE, new.holder), (attr::TARGET, new.of), (attr::CAUSE, cause), (attr::ABOUT, new.about)];
            let references = references.into_iter().chain(new.heard_from.map(|teller| (attr::HEARD_FROM, teller)));
            let facts = references
                .map(|(attr, id)| (attr, id.val()))
                .chain([(attr::SCORE, Val::int(new.score)), (attr::LABEL, label)]);
            self.create(Kind::Impression, facts);
            self.recount(new.holder, new.of);
        }
    }

    /// Makes an impression a past one.
    pub fn retire(&mut self, impression: Id, until: Id) {
        self.edit(
            impression,
            [(attr::TYPE, Kind::Impression.val())],
            [(attr::TYPE, Kind::PastImpression.val()), (attr::UNTIL, until.val())],
        );
        if let Some((source, target)) =
            self.reference(impression, attr::SOURCE).zip(self.reference(impression, attr::TARGET))
        {
            self.recount(source, target);
        }
    }

    fn recount(&mut self, source: Id, target: Id) {
        let charge = self.impressions(source, target).map(|held| self.score(held)).sum();
        if let Some(pair) = self.relationship(source, target) {
            self.set(pair, attr::CHARGE, [Val::int(charge)]);
        }
    }

    /// Whether telling this to `holder` would change what they believe. Nobody is talked out of what they saw,
    /// or into having done something themselves, and a bare report does not unsettle a suspicion.
    pub fn is_news(&self, holder: Id, about: Id, blames: Option<Id>) -> bool {
        match blames.filter(|&blamed| blamed != holder) {
            _ if self.saw(holder, about) => false,
            Some(blamed) => self.blamed_by(holder, about) != Some(blamed),
            None => !self.knows(holder, about),
        }
    }

    pub(crate) fn believe(&mut self, holder: Id, about: Id, blames: Option<Id>, cause: Id) {
        if !self.is_news(holder, about, blames) {
            return;
        }
        let belief = self
            .belief(holder, about)
            .unwrap_or_else(|| self.create(Kind::Belief, [(attr::HOLDER, holder.val()), (attr::ABOUT, about.val())]));
        self.doubt(belief, cause);
        self.set(belief, attr::BLAMES, blames.filter(|&blamed| blamed != holder).map(Id::val));
    }

    /// Leaves a belief blaming nobody. What its holder held against the suspect over that deed goes too.
    pub(crate) fn doubt(&mut self, belief: Id, cause: Id) {
        let mut minds = self.minds(cause);
        minds.destroy(belief);
        let unfounded = minds.ended;
        unfounded.into_iter().for_each(|held| self.retire(held, cause));
        self.set(belief, attr::CAUSE, [cause.val()]);
        if let Some(suspect) = self.reference(belief, attr::BLAMES) {
            self.edit(belief, [(attr::BLAMES, suspect.val())], [(attr::BLAMED, suspect.val())]);
        }
    }
}

/// Impressions ended and formed, apart from the world. A preview and the deed itself both go by this.
pub struct Minds<'a> {
    world: &'a World,
    cause: Id,
    ended: Vec<Id>,
    formed: Vec<Impression>,
}

impl Minds<'_> {
    fn held(&self, holder: Id, of: Id) -> impl Iterator<Item = Id> {
        self.world.impressions(holder, of).filter(|held| !self.ended.contains(held))
    }

    fn concerns(&self, held: Id, deed: Id) -> bool {
        self.world.reference(held, attr::ABOUT) == Some(deed)
    }

    pub fn impress(&mut self, new: &Impression) {
        let world = self.world;
        if new.holder == new.of || world.relationship(new.holder, new.of).is_none() {
            return;
        }
        let same_pair = |other: &Impression| (other.holder, other.of) == (new.holder, new.of);
        let same_deed: Vec<Id> = self.held(new.holder, new.of).filter(|&held| self.concerns(held, new.about)).collect();
        // Hearsay does not shift a mind that is already made up about that deed.
        if new.heard_from.is_some() && !same_deed.is_empty() {
            return;
        }
        self.ended.extend(same_deed);
        self.formed.retain(|other| !same_pair(other) || other.about != new.about);
        if new.reading {
            let from_reading = |&held: &Id| {
                world
                    .reference(held, attr::CAUSE)
                    .is_some_and(|by| by != self.cause && world.is(by, Tag::Introspection))
            };
            let held = world.all(Kind::Character).flat_map(|other| self.held(new.holder, other));
            let earlier: Vec<Id> = held.filter(|&held| self.concerns(held, new.about)).filter(from_reading).collect();
            self.ended.extend(earlier);
        }
        let old = self.held(new.holder, new.of).map(|held| (world.score(held), Ok(held)));
        let fresh = self
            .formed
            .iter()
            .enumerate()
            .filter(|(_, other)| same_pair(other))
            .map(|(at, other)| (other.score, Err(at)));
        let rivals: Vec<_> = old.chain(fresh).filter(|(score, _)| score.signum() == new.score.signum()).collect();
        match rivals.iter().min_by_key(|(score, _)| score.abs()).filter(|_| rivals.len() >= HELD_OF_EACH_SIGN) {
            Some((score, _)) if score.abs() > new.score.abs() => return,
            Some((_, Ok(held))) => self.ended.push(*held),
            Some((_, Err(at))) => _ = self.formed.remove(*at),
            None => {}
        }
        self.formed.push(*new);
    }

    /// Ends an impression, or those that rest on a belief's blame.
    pub fn destroy(&mut self, what: Id) {
        let (world, field) = (self.world, |attr| self.world.reference(what, attr));
        if let (true, Some(holder), Some(suspect), Some(about)) =
            (world.is(what, Kind::Belief), field(attr::HOLDER), field(attr::BLAMES), field(attr::ABOUT))
        {
            let unfounded =
                |&held: &Id| self.concerns(held, about) && world.reference(held, attr::CAUSE) != Some(self.cause);
            let unfounded: Vec<Id> = self.held(holder, suspect).filter(unfounded).collect();
            self.ended.extend(unfounded);
        } else if world.is(what, Kind::Impression) && !self.ended.contains(&what) {
            self.ended.push(what);
        }
    }

    /// Each holder and target whose impressions are touched, and the charge that they are left with.
    pub fn charges(&self) -> Vec<(Id, Id, i64)> {
        let ended = self
            .ended
            .iter()
            .filter_map(|&held| self.world.reference(held, attr::SOURCE).zip(self.world.reference(held, attr::TARGET)));
        let mut charges: Vec<(Id, Id, i64)> = Vec::new();
        for (holder, of) in self.formed.iter().map(|new| (new.holder, new.of)).chain(ended) {
            if charges.iter().all(|known| (known.0, known.1) != (holder, of)) {
                let formed = self.formed.iter().filter(|new| (new.holder, new.of) == (holder, of)).map(|new| new.score);
                charges.push((
                    holder,
                    of,
                    self.held(holder, of).map(|held| self.world.score(held)).chain(formed).sum(),
                ));
            }
        }
        charges
    }
}
