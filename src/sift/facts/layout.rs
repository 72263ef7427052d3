//! Which attributes an entity has, and where the values of each lie among its own. Entities that are alike share one.

use std::hash::Hasher;
use std::ops::Range;

use hashbrown::HashTable;
use rustc_hash::FxHasher;

use super::Fact;
use crate::sift::value::Attr;

const BUCKETS: usize = 64;

/// One attribute, and the places of its values.
#[derive(Clone, Copy)]
pub(super) struct Field {
    pub attr: Attr,
    start: u32,
    end: u32,
}

impl Field {
    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

pub(super) struct Layout {
    /// In order of attribute.
    pub fields: Vec<Field>,
    /// For each remainder of an attribute's number, where to start looking in `fields`.
    first: [u8; BUCKETS],
}

impl Layout {
    fn of(facts: &[Fact]) -> Layout {
        let mut end = 0;
        let field = |same: &[Fact]| {
            let start = end;
            end += same.len() as u32;
            Field { attr: same[0].0, start, end }
        };
        let (fields, mut first): (Vec<_>, _) = (facts.chunk_by(|a, b| a.0 == b.0).map(field).collect(), [u8::MAX; _]);
        for (field, at) in fields.iter().zip(0..u8::MAX).rev() {
            first[field.attr.0 as usize % BUCKETS] = at;
        }
        Layout { fields, first }
    }

    fn fits(&self, facts: &[Fact]) -> bool {
        let spans = |field: &Field| facts[field.range()].iter().all(|fact| fact.0 == field.attr);
        self.len() == facts.len() && self.fields.iter().all(spans)
    }

    /// How many facts it has room for.
    #[inline]
    pub fn len(&self) -> usize {
        self.fields.last().map_or(0, |field| field.end as usize)
    }

    #[inline]
    pub fn find(&self, attr: Attr) -> Option<Range<usize>> {
        match self.fields.get(usize::from(self.first[attr.0 as usize % BUCKETS]))? {
            field if field.attr == attr => Some(field.range()),
            field if field.attr > attr => None,
            _ => self.search(attr),
        }
    }

    #[inline(never)]
    fn search(&self, attr: Attr) -> Option<Range<usize>> {
        self.fields.binary_search_by_key(&attr, |field| field.attr).ok().map(|at| self.fields[at].range())
    }
}

/// Distinct layouts, by number. The first is that of an entity with no facts.
pub(super) struct Layouts {
    all: Vec<Layout>,
    /// Each one's hash and number.
    numbers: HashTable<(u64, u32)>,
    /// How many fields they have in all.
    pub size: usize,
}

impl Default for Layouts {
    fn default() -> Layouts {
        let mut layouts = Layouts { all: Vec::new(), numbers: HashTable::new(), size: 0 };
        layouts.number(&[]);
        layouts
    }
}

impl Layouts {
    #[inline]
    pub fn get(&self, number: u32) -> &Layout {
        &self.all[number as usize]
    }

    /// The number of the layout of some sorted facts.
    pub fn number(&mut self, facts: &[Fact]) -> u32 {
        let mut hasher = FxHasher::default();
        facts.iter().for_each(|fact| hasher.write_u32(fact.0.0));
        let hash = hasher.finish();
        if let Some(&(_, number)) = self.numbers.find(hash, |known| known.0 == hash && self.get(known.1).fits(facts)) {
            return number;
        }
        let number = self.all.len() as u32;
        self.size += self.all.push_mut(Layout::of(facts)).fields.len();
        self.numbers.insert_unique(hash, (hash, number), |known| known.0);
        number
    }
}
