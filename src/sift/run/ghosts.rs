//! Hypothetical entities. No index of the facts lists them, so only the one variable that ranges over them sees them.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::sift::facts::{Arena, Entity, Fact, tidy};
use crate::sift::value::{Attr, Val};

/// Their ids start here, later than any real one.
const FIRST: i64 = Val::MAX_INT - u32::MAX as i64;
const WORD: usize = u64::BITS as usize;

/// An attribute, with one value or with any.
type Condition = (Attr, Option<Val>);

pub struct Ghosts {
    count: usize,
    /// By number.
    arena: Arena,
    /// Where in `sets` the set of those that meet a condition starts.
    having: FxHashMap<Condition, usize>,
    /// Each has a bit for each ghost.
    sets: Vec<u64>,
}

impl Ghosts {
    /// So many ghosts, with no facts yet.
    pub fn new(count: usize) -> Ghosts {
        Ghosts { count, arena: Arena::default(), having: FxHashMap::default(), sets: Vec::new() }
    }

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
        Some(self.arena.entity(Val::int(Ghosts::number(id)? as i64)))
    }

    /// Gives a ghost more facts, and leaves `facts` empty.
    pub fn give(&mut self, number: usize, facts: &mut Vec<Fact>) {
        for same in facts.chunk_by(|a, b| a.0 == b.0) {
            self.file(number, (same[0].0, None));
            same.iter().for_each(|&(attr, value)| self.file(number, (attr, Some(value))));
        }
        let place = Val::int(number as i64);
        facts.extend(self.arena.entity(place).facts());
        tidy(facts);
        self.arena.put(place, facts, |_, _| {});
        facts.clear();
    }

    #[inline]
    fn file(&mut self, number: usize, condition: Condition) {
        let start = *self.having.entry(condition).or_insert_with(|| {
            let start = self.sets.len();
            self.sets.resize(start + self.count.div_ceil(WORD), 0);
            start
        });
        self.sets[start + number / WORD] |= 1 << (number % WORD);
    }

    /// The ids of those that meet every condition.
    pub(super) fn select(&self, conditions: &[Condition]) -> impl Iterator<Item = Val> + use<'_> {
        let starts: Option<SmallVec<[usize; 4]>> =
            conditions.iter().map(|each| self.having.get(each).copied()).collect();
        let (count, starts) = starts.map_or_else(Default::default, |starts| (self.count, starts));
        (0..count.div_ceil(WORD)).flat_map(move |word| {
            let all = u64::MAX >> ((word + 1) * WORD).saturating_sub(count);
            let mut bits = starts.iter().fold(all, |bits, start| bits & self.sets[start + word]);
            std::iter::from_fn(move || {
                let bit = (bits != 0).then(|| bits.trailing_zeros())?;
                bits &= bits - 1;
                Some(Ghosts::id(word * WORD + bit as usize))
            })
        })
    }
}
