//! The facts of one entity.

use crate::sift::value::{Attr, Val};

/// What a fact says of its entity.
pub type Fact = (Attr, Val);

/// An entity's facts, sorted and without repeats.
#[derive(Clone, Copy, Default)]
pub struct Entity<'a> {
    pub(in crate::sift) attrs: &'a [Attr],
    pub(in crate::sift) values: &'a [Val],
}

impl<'a> Entity<'a> {
    pub fn is_empty(self) -> bool {
        self.attrs.is_empty()
    }

    #[inline]
    pub fn get(self, attr: Attr) -> &'a [Val] {
        // Counting has no branch to mispredict, and wins on entities of ordinary size.
        const SHORT: usize = 48;
        let (start, end) = if self.attrs.len() <= SHORT {
            let count = |(start, end): (u32, u32), &a: &Attr| (start + u32::from(a < attr), end + u32::from(a <= attr));
            let (start, end) = self.attrs.iter().fold((0, 0), count);
            (start as usize, end as usize)
        } else {
            (self.attrs.partition_point(|&a| a < attr), self.attrs.partition_point(|&a| a <= attr))
        };
        &self.values[start..end]
    }

    #[inline]
    pub fn one(self, attr: Attr) -> Option<Val> {
        self.get(attr).first().copied()
    }

    #[inline]
    pub fn has(self, attr: Attr, value: Val) -> bool {
        self.get(attr).binary_search(&value).is_ok()
    }

    pub fn facts(self) -> impl Iterator<Item = Fact> + 'a {
        self.attrs.iter().copied().zip(self.values.iter().copied())
    }

    /// Each attribute with all its values.
    pub fn attributes(self) -> impl Iterator<Item = (Attr, &'a [Val])> {
        let mut rest = self.values;
        self.attrs.chunk_by(|a, b| a == b).map(move |run| {
            let values;
            (values, rest) = rest.split_at(run.len());
            (run[0], values)
        })
    }
}

/// An entity's facts, held outside any set of facts.
#[derive(Clone, Debug, Default)]
pub struct EntityBuf {
    attrs: Vec<Attr>,
    values: Vec<Val>,
}

impl EntityBuf {
    pub fn view(&self) -> Entity<'_> {
        Entity { attrs: &self.attrs, values: &self.values }
    }

    /// Takes its facts from `facts`, which is left empty. Both keep their memory for the next use.
    pub fn refill(&mut self, facts: &mut Vec<Fact>) {
        facts.sort_unstable();
        facts.dedup();
        self.attrs.clear();
        self.values.clear();
        self.attrs.extend(facts.iter().map(|fact| fact.0));
        self.values.extend(facts.drain(..).map(|fact| fact.1));
    }
}

impl FromIterator<Fact> for EntityBuf {
    fn from_iter<I: IntoIterator<Item = Fact>>(facts: I) -> Self {
        let mut entity = EntityBuf::default();
        entity.refill(&mut facts.into_iter().collect());
        entity
    }
}
