//! Gives each row of a log the number that the engine knows it by.

use std::ops::Range;

use super::batch::{Role, Row};
use super::fault::Fault;
use crate::sift::value::{Symbols, Val};

#[derive(Default)]
pub(super) struct Ids {
    greatest: i64,
    /// The numbers that rows with no id have been given.
    given: Vec<Range<i64>>,
    /// Whether events are ordered as they come, which they are once one has had text for an id.
    pub in_order_of_file: bool,
}

impl Ids {
    /// Its number, and whether that is above all before it.
    #[inline]
    pub fn settle(&mut self, row: Row, may_be_event: bool, symbols: &mut Symbols) -> Result<(Val, bool), Fault> {
        if row.role != Role::Row && row.id.is_none() {
            return Ok((symbols.unnamed(), true));
        }
        let id = row.id.unwrap_or(Val::int(self.greatest + 1));
        match id.as_int().filter(|number| number.abs() < Val::FIRST_LABEL) {
            Some(number) => {
                let is_new = number > self.greatest;
                self.take(number, row)?;
                Ok((
                    if self.in_order_of_file && may_be_event { symbols.label(id) } else { symbols.labelled(id) },
                    is_new,
                ))
            }
            None if id.as_part().is_none() && (id.as_attr().is_some() || symbols.value(id).whole().is_some()) => {
                self.in_order_of_file |= may_be_event;
                let is_new = symbols.labelled(id) == id;
                Ok((symbols.label(id), is_new))
            }
            None => Err(Fault::new(row.line, "an `id` is text, or a whole number")),
        }
    }

    /// Whether this number went to a row that had no id.
    #[inline]
    pub fn was_given(&self, number: i64) -> bool {
        self.given.get(self.given.partition_point(|run| run.end <= number)).is_some_and(|run| run.start <= number)
    }

    #[inline]
    fn take(&mut self, number: i64, row: Row) -> Result<(), Fault> {
        self.greatest = self.greatest.max(number);
        if row.id.is_none() {
            match self.given.last_mut().filter(|last| last.end == number) {
                Some(last) => last.end += 1,
                None => self.given.push(number..number + 1),
            }
        } else if self.was_given(number) {
            let message = format!("the id {number} has already gone to an earlier row, which had none of its own");
            let hint = "give every row an id, put those that have one first, or number them all with `--same-id new`";
            return Err(Fault::new(row.line, message).hint(hint));
        }
        Ok(())
    }
}

/// The same digits as text, or as a number.
pub(super) fn twin(value: Val, symbols: &Symbols) -> Option<Val> {
    let text = symbols.show(value);
    match value.as_int() {
        Some(_) => symbols.find(&text),
        None => text.parse().ok().filter(|number: &i64| number.to_string() == text).and_then(Val::checked_int),
    }
}
