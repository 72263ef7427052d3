//! The facts of one entity.

use super::layout::Layout;
use crate::sift::value::{Attr, Val};

/// What a fact says of its entity.
pub type Fact = (Attr, Val);

/// Puts facts in the order in which an entity holds them, and drops repeats.
#[inline]
pub fn tidy(facts: &mut Vec<Fact>) {
    facts.sort_unstable();
    facts.dedup();
}

/// An entity's facts, sorted and without repeats.
#[derive(Clone, Copy)]
pub struct Entity<'a> {
    pub(super) layout: &'a Layout,
    /// Its own come first, and the layout says how many they are.
    pub(super) values: &'a [Val],
}

impl<'a> Entity<'a> {
    pub fn is_empty(self) -> bool {
        self.layout.fields.is_empty()
    }

    #[inline]
    pub fn get(self, attr: Attr) -> &'a [Val] {
        self.layout.find(attr).map_or(&[], |range| &self.values[range])
    }

    #[inline]
    pub fn one(self, attr: Attr) -> Option<Val> {
        self.get(attr).first().copied()
    }

    #[inline]
    pub fn has(self, attr: Attr, value: Val) -> bool {
        const FEW: usize = 8;
        match self.get(attr) {
            [only] => *only == value,
            values if values.len() <= FEW => values.iter().fold(false, |found, &other| found | (other == value)),
            values => values.binary_search(&value).is_ok(),
        }
    }

    pub fn facts(self) -> impl Iterator<Item = Fact> + 'a {
        self.attributes().flat_map(|(attr, values)| values.iter().map(move |&value| (attr, value)))
    }

    /// Each attribute with all its values.
    pub fn attributes(self) -> impl Iterator<Item = (Attr, &'a [Val])> {
        self.layout.fields.iter().map(move |field| (field.attr, &self.values[field.range()]))
    }
}
