//! Finds a table's header and its separator.

use super::{cell, reader};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// How far down it may be, in lines that are not blank.
const MOST_ABOVE: usize = 30;

/// The line that is most like a header so far.
#[derive(Default)]
pub struct Header {
    /// How many lines come before it.
    pub at: usize,
    pub separator: u8,
    /// How many of its headings are wanted, and how many it has.
    pub likeness: (usize, usize),
    considered: usize,
}

/// The wanted attribute that a heading is a spelling of, as `Event Type` is of `eventType`.
pub fn known<'w>(heading: &str, wanted: &[&'w str]) -> Option<&'w str> {
    let letters = |name: &str| name.chars().filter(|c| !" _-".contains(*c)).collect::<String>().to_lowercase();
    let lists = || wanted.iter().filter_map(|name| Some(name.split_once('.')?.0));
    let (all, plain) = (|| wanted.iter().copied().chain(["id", "type"]).chain(lists()), letters(heading));
    all().find(|name| *name == heading).or_else(|| all().find(|name| letters(name) == plain))
}

impl Header {
    pub fn consider(&mut self, at: usize, line: &[u8], wanted: &[&str]) {
        self.considered += usize::from(!line.trim_ascii().is_empty());
        for separator in SEPARATORS {
            let record =
                reader(line, separator, true).into_byte_records().next().and_then(Result::ok).unwrap_or_default();
            let cells = record.iter().map(|cell| str::from_utf8(cell).map_or("?", cell::trimmed));
            let count = |(found, all), cell| (found + usize::from(known(cell, wanted).is_some()), all + 1);
            let likeness = cells.filter(|cell| !cell.is_empty()).fold((0, 0), count);
            // Far down, a line must have something that is wanted to be taken for it.
            if likeness > self.likeness && (self.considered <= MOST_ABOVE || likeness.0 > 0) {
                (self.at, self.separator, self.likeness) = (at, separator, likeness);
            }
        }
    }

    /// Whether no later line need be looked at.
    pub fn is_plain(&self, wanted: &[&str]) -> bool {
        let (found, cells) = self.likeness;
        found >= 2 || found == 1 && (wanted.len() == 1 && cells > 1 || self.considered >= MOST_ABOVE)
    }
}
