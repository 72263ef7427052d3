//! What a row does to an entity that an earlier row began.

use std::collections::BTreeSet;

use super::batch::{Edit, Row};
use super::fault::Fault;
use super::options::SameId;
use crate::sift::facts::{Entity, Fact};
use crate::sift::value::Val;

pub(super) struct Repeats {
    pub same_id: Option<SameId>,
    pub event: Fact,
    /// The id of the last row, and whether that gave an earlier event another value.
    pub last: Option<(Val, bool)>,
}

impl Repeats {
    /// Refuses a row that seems to be another event with the same id: it differs in several ways from the first, or it
    /// is the second in a run of ids that start again.
    pub fn edits(
        &mut self,
        row: Row,
        id: Val,
        facts: &[Fact],
        first: Entity,
        is_event: bool,
    ) -> Result<Vec<Edit>, Fault> {
        let own = || facts.iter().copied().filter(|&fact| row.is_typed || fact != self.event);
        let differs = |same: &&[Fact]| {
            let earlier = first.get(same[0].0);
            !earlier.is_empty()
                && (row.is_typed || same[0] != self.event)
                && same.iter().all(|fact| !earlier.contains(&fact.1))
        };
        let differences = facts.chunk_by(|a, b| a.0 == b.0).filter(differs).count();
        let starts_again = self.last.is_some_and(|(last, differed)| differed && last.id() + 1 == id.id());
        if self.same_id.is_none() && is_event && (differences > 1 || differences == 1 && starts_again) {
            let hint = "if ids start again, add `--same-id new`; if this row changes that one, `--same-id replace`; \
                to keep the values of both, `--same-id add`";
            return Err(Fault::new(row.line, "an earlier event has this id, and other values").hint(hint));
        }
        let cleared = own().filter(|_| self.same_id == Some(SameId::Replace)).map(|fact| Edit::Clear(fact.0));
        let edits = cleared.chain(own().map(Edit::Add)).collect();
        self.last = Some((id, differences > 0 && self.last.is_none_or(|(last, _)| last != id)));
        Ok(edits)
    }
}

/// An entity's facts after some edits, made in order.
pub(super) fn edited(facts: impl Iterator<Item = Fact>, edits: impl IntoIterator<Item = Edit>) -> Vec<Fact> {
    let mut facts: BTreeSet<Fact> = facts.collect();
    for edit in edits {
        match edit {
            Edit::Add(fact) => _ = facts.insert(fact),
            Edit::Remove(fact) => _ = facts.remove(&fact),
            Edit::Clear(attr) => {
                let all: Vec<_> =
                    facts.range((attr, Val::LEAST)..).take_while(|fact| fact.0 == attr).copied().collect();
                all.iter().for_each(|fact| _ = facts.remove(fact));
            }
        }
    }
    facts.into_iter().collect()
}
