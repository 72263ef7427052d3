//! Gives each row of a log the number that the engine knows it by.

use std::ops::Range;

use super::{Fault, Row, Words};
use crate::sift::facts::{Fact, Facts};
use crate::sift::value::{Symbols, Val};

/// Each costs a pass over the whole chronicle.
const MOST_FORETOLD: usize = 2000;

#[derive(Default)]
pub(super) struct Ids {
    greatest: i64,
    /// The numbers that rows with no id have been given.
    given: Vec<Range<i64>>,
    /// Whether an event has had text for an id. From then on, events are ordered as they come.
    in_order_of_file: bool,
    foretold: usize,
    facts: usize,
}

impl Ids {
    #[inline]
    pub fn settle(&mut self, row: Row, entity: &[Fact], words: Words, symbols: &mut Symbols) -> Result<Val, Fault> {
        self.facts += entity.len();
        if self.facts > Facts::LIMIT {
            return Err(Fault::new(row.line, format!("a chronicle holds at most {} facts", Facts::LIMIT)));
        }
        let is_event = || entity.contains(&words.event);
        let id = row.id.unwrap_or(Val::int(self.greatest + 1));
        match id.as_int() {
            Some(number) if number.abs() < Val::FIRST_LABEL => self.take(number, row)?,
            None if id.as_attr().is_some() => {
                self.in_order_of_file |= is_event();
                return Ok(symbols.label(id));
            }
            _ => return Err(Fault::new(row.line, "an `id` is text, or a whole number of at most 18 digits")),
        }
        Ok(if self.in_order_of_file && is_event() { symbols.label(id) } else { id })
    }

    #[inline]
    fn take(&mut self, number: i64, row: Row) -> Result<(), Fault> {
        self.greatest = self.greatest.max(number);
        if row.id.is_none() {
            match self.given.last_mut().filter(|last| last.end == number) {
                Some(last) => last.end += 1,
                None => self.given.push(number..number + 1),
            }
        } else if self
            .given
            .get(self.given.partition_point(|run| run.end <= number))
            .is_some_and(|run| run.start <= number)
        {
            let message = format!("the id {number} has already gone to an earlier row, which had none of its own");
            return Err(Fault::new(row.line, message).hint("give every row an id, or put those that have one first"));
        }
        Ok(())
    }

    pub fn count_foretold(&mut self, line: usize) -> Result<(), Fault> {
        self.foretold += 1;
        if self.foretold <= MOST_FORETOLD {
            return Ok(());
        }
        let message = format!("a log that is followed can mention at most {MOST_FORETOLD} text ids before their rows");
        Err(Fault::new(line, message).hint("write each row before those that refer to it, or sift the whole file"))
    }
}
