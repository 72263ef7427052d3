//! Rows of values, end to end in one allocation.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxBuildHasher;

use crate::sift::value::Val;

#[derive(Clone, Default)]
pub struct Rows {
    width: usize,
    len: usize,
    values: Vec<Val>,
    /// The rows' numbers, kept only where one might be added twice.
    seen: HashTable<u32>,
}

impl Rows {
    pub(super) fn reset(&mut self, width: usize) {
        (self.width, self.len) = (width, 0);
        self.values.clear();
        self.seen.clear();
    }

    /// Adds a row, unless `may_repeat` is set and it is there already.
    #[inline]
    pub(super) fn add(&mut self, row: impl IntoIterator<Item = Val>, may_repeat: bool) -> bool {
        let (start, width) = (self.values.len(), self.width);
        self.values.extend(row);
        if may_repeat {
            let row = |n: u32| &self.values[n as usize * width..][..width];
            let new = &self.values[start..];
            match self.seen.entry(FxBuildHasher.hash_one(new), |&n| row(n) == new, |&n| FxBuildHasher.hash_one(row(n)))
            {
                Entry::Vacant(place) => drop(place.insert(self.len as u32)),
                Entry::Occupied(_) => {
                    self.values.truncate(start);
                    return false;
                }
            }
        }
        self.len += 1;
        true
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn row(&self, number: usize) -> &[Val] {
        &self.values[number * self.width..][..self.width]
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[Val]> {
        (0..self.len).map(|number| self.row(number))
    }
}
