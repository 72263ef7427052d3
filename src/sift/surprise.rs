//! Picks the matches that are least like the other matches of their pattern.
//!
//! A match's traits are its values and, where a value is an entity, that entity's facts. A trait is the more surprising
//! the fewer matches share it, and each variable counts for the mean of its traits.

use rustc_hash::{FxHashMap, FxHashSet};

use super::facts::Facts;
use super::value::{Attr, Val};

/// With fewer entities than this in a column, there is no telling which of their attributes are peculiar to each.
const ENOUGH: usize = 8;

/// How surprising each row is, in thousandths of a bit.
pub fn surprises(rows: &[&[Val]], facts: &Facts) -> Vec<u64> {
    let mut totals = vec![0; rows.len()];
    for column in 0..rows.first().map_or(0, |row| row.len()) {
        let mut uses: FxHashMap<Val, usize> = FxHashMap::default();
        rows.iter().for_each(|row| *uses.entry(row[column]).or_default() += 1);
        let telling = telling(&uses, facts);
        let is_recurring = uses.len() < ENOUGH || 2 * uses.len() <= rows.len();
        let traits = |value: Val| {
            let own = facts.entity(value).facts().filter(|fact| telling.contains(&fact.0));
            own.map(|(attr, value)| (Some(attr), value)).chain(is_recurring.then_some((None, value)))
        };
        let mut shared: FxHashMap<_, usize> = FxHashMap::default();
        uses.iter().for_each(|(&value, &n)| traits(value).for_each(|each| *shared.entry(each).or_default() += n));
        let surprise = |&value: &Val| {
            let bits = traits(value).map(|each| ((rows.len() as f64 / shared[&each] as f64).log2() * 1000.0) as u64);
            (value, bits.sum::<u64>().checked_div(traits(value).count() as u64).unwrap_or_default())
        };
        let surprise: FxHashMap<Val, u64> = uses.keys().map(surprise).collect();
        totals.iter_mut().zip(rows).for_each(|(total, row)| *total += surprise[&row[column]]);
    }
    totals
}

/// The attributes of these entities, less those such as a time or a line of text, in which nearly all differ.
fn telling(entities: &FxHashMap<Val, usize>, facts: &Facts) -> FxHashSet<Attr> {
    let mut seen: FxHashMap<Attr, (usize, FxHashSet<Val>)> = FxHashMap::default();
    for (attr, value) in entities.keys().flat_map(|&entity| facts.entity(entity).facts()) {
        let (count, values) = seen.entry(attr).or_default();
        *count += 1;
        values.insert(value);
    }
    seen.into_iter()
        .filter(|(_, (count, values))| *count < ENOUGH || 2 * values.len() <= *count)
        .map(|(attr, _)| attr)
        .collect()
}
