//! How far along the ids the values of an attribute reach, so that "within ten minutes" need not look at every event.

use super::Facts;
use crate::sift::stamp::SECOND;
use crate::sift::value::{Attr, Symbols, Val};

/// Each value in order, as seconds or a number, with the greatest id that has it or less, and the least that has it or more.
pub struct Horizon(Vec<(f64, Val, Val)>);

fn measure(value: Val, symbols: &Symbols) -> Option<f64> {
    symbols.instant(value).map(|instant| instant as f64 / SECOND).or_else(|| symbols.value(value).number())
}

impl Horizon {
    pub fn of(facts: &Facts, attr: Attr) -> Horizon {
        let values = |id| {
            facts.entity(id).get(attr).iter().filter_map(move |&each| Some((measure(each, &facts.symbols)?, id, id)))
        };
        let mut all: Vec<_> = facts.ids().into_iter().flat_map(values).collect();
        all.sort_by(|a, b| a.0.total_cmp(&b.0));
        (1..all.len()).for_each(|at| all[at].1 = all[at].1.max(all[at - 1].1));
        (1..all.len()).rev().for_each(|at| all[at - 1].2 = all[at - 1].2.min(all[at].2));
        Horizon(all)
    }

    /// An id beyond which, forwards or backwards, no entity has a value within `reach` of `from`.
    pub fn bound(&self, from: Val, reach: Val, forwards: bool, symbols: &Symbols) -> Option<Val> {
        let (from, reach) = (measure(from, symbols)?, measure(reach, symbols)?);
        // The bound may be loose, but rounding must never make it tight.
        let reach = reach + 1e-9 * (1.0 + reach.abs()) + 1e-14 * from.abs();
        match forwards {
            true => self.0[..self.0.partition_point(|each| each.0 <= from + reach)].last().map(|each| each.1),
            false => self.0.get(self.0.partition_point(|each| each.0 < from - reach)).map(|each| each.2),
        }
    }
}
