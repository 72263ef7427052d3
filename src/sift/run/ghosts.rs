//! Hypothetical entities. No index of the facts lists them, so only the one variable that ranges over them sees them.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::sift::facts::{Arena, Entity, Fact, tidy};
use crate::sift::value::{Attr, Val};

/// Their ids start here, later than any real one.
const FIRST: i64 = Val::MAX_INT - u32::MAX as i64;
const WORD: usize = u64::BITS as usize;

#[derive(Default)]
pub struct Ghosts {
    count: usize,
    /// By number.
    arena: Arena,
}

impl Ghosts {
    pub fn id(number: usize) -> Val {
        Val::int(FIRST + number as i64)
    }

    /// The number of the ghost that an id is of.
    #[inline]
    pub fn number(id: Val) -> Option<usize> {
        usize::try_from(id.as_int()? - FIRST).ok()
    }

    #[inline]
    pub(super) fn entity(&self, number: usize) -> Entity<'_> {
        self.arena.entity(Val::int(number as i64))
    }

    /// Adds a ghost with some [`tidy`] facts.
    pub fn push(&mut self, facts: &[Fact]) {
        self.arena.put(Val::int(self.count as i64), facts, |_, _| {});
        self.count += 1;
    }

    /// Gives a ghost more facts.
    pub fn give(&mut self, number: usize, more: impl Iterator<Item = Fact>) {
        let mut facts = self.entity(number).facts().chain(more).collect();
        tidy(&mut facts);
        self.arena.put(Val::int(number as i64), &facts, |_, _| {});
    }
}

/// An attribute, with one value or with any.
type Condition = (Attr, Option<Val>);

/// Which ghosts meet each condition. An attribute is gone through when it is first asked about.
#[derive(Default)]
pub(super) struct Census {
    /// Where in `sets` the set of those that meet a condition starts.
    having: FxHashMap<Condition, usize>,
    /// Each has a bit for each ghost.
    sets: Vec<u64>,
}

impl Census {
    /// The ids of those that meet every condition.
    pub fn select(&mut self, ghosts: &Ghosts, conditions: &[Condition]) -> impl Iterator<Item = Val> + use<> {
        let everyone = |word: usize| u64::MAX >> ((word + 1) * WORD).saturating_sub(ghosts.count);
        let mut chosen: SmallVec<[u64; 16]> = (0..ghosts.count.div_ceil(WORD)).map(everyone).collect();
        for &condition in conditions {
            match self.find(ghosts, condition) {
                Some(start) => chosen.iter_mut().zip(&self.sets[start..]).for_each(|(bits, set)| *bits &= set),
                None => chosen.clear(),
            }
        }
        let mut word = 0;
        std::iter::from_fn(move || {
            while *chosen.get(word)? == 0 {
                word += 1;
            }
            let bit = chosen[word].trailing_zeros() as usize;
            chosen[word] &= chosen[word] - 1;
            Some(Ghosts::id(word * WORD + bit))
        })
    }

    fn find(&mut self, ghosts: &Ghosts, condition @ (attr, _): Condition) -> Option<usize> {
        if !self.having.contains_key(&(attr, None)) {
            let any = self.set(ghosts, (attr, None));
            for number in 0..ghosts.count {
                for &value in ghosts.entity(number).get(attr) {
                    for start in [any, self.set(ghosts, (attr, Some(value)))] {
                        self.sets[start + number / WORD] |= 1 << (number % WORD);
                    }
                }
            }
        }
        self.having.get(&condition).copied()
    }

    #[inline]
    fn set(&mut self, ghosts: &Ghosts, condition: Condition) -> usize {
        *self.having.entry(condition).or_insert_with(|| {
            let start = self.sets.len();
            self.sets.resize(start + ghosts.count.div_ceil(WORD), 0);
            start
        })
    }
}
