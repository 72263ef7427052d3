//! Hypothetical entities. No index of the facts lists them, so only the one variable that ranges over them sees them.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::sift::facts::{Entity, EntityBuf, Fact};
use crate::sift::value::{Attr, Val};

/// Their ids start here, later than any real one.
const FIRST: i64 = Val::MAX_INT - u32::MAX as i64;

/// A bit for each ghost. Words that would be zero may be left off the end.
type Set = SmallVec<[u64; 12]>;

#[derive(Default)]
pub struct Ghosts {
    all: Vec<EntityBuf>,
    /// Those that have an attribute, with this value or with any.
    having: FxHashMap<(Attr, Option<Val>), Set>,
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
    pub(super) fn entity(&self, id: Val) -> Option<Entity<'_>> {
        self.all.get(Ghosts::number(id)?).map(EntityBuf::view)
    }

    pub fn push(&mut self, facts: Vec<Fact>) {
        self.file(self.all.len(), &facts);
        self.all.push(facts.into_iter().collect());
    }

    pub fn amend(&mut self, number: usize, more: &[Fact]) {
        self.file(number, more);
        self.all[number] = self.all[number].view().facts().chain(more.iter().copied()).collect();
    }

    fn file(&mut self, number: usize, facts: &[Fact]) {
        for same in facts.chunk_by(|a, b| a.0 == b.0) {
            for value in same.iter().map(|fact| Some(fact.1)).chain([None]) {
                let set = self.having.entry((same[0].0, value)).or_default();
                if set.len() <= number / 64 {
                    set.resize(number / 64 + 1, 0);
                }
                set[number / 64] |= 1 << (number % 64);
            }
        }
    }

    /// The ids of those that meet every condition.
    pub(super) fn select(&self, conditions: impl Iterator<Item = (Attr, Option<Val>)>) -> SmallVec<[Val; 16]> {
        let (mut sets, mut ids) = (SmallVec::<[&Set; 4]>::new(), SmallVec::new());
        for condition in conditions {
            let Some(set) = self.having.get(&condition) else { return ids };
            sets.push(set);
        }
        let Some(words) = sets.iter().map(|set| set.len()).min() else {
            return (0..self.all.len()).map(Ghosts::id).collect();
        };
        for word in 0..words {
            let mut bits = sets.iter().fold(u64::MAX, |bits, set| bits & set[word]);
            while bits != 0 {
                ids.push(Ghosts::id(word * 64 + bits.trailing_zeros() as usize));
                bits &= bits - 1;
            }
        }
        ids
    }
}
