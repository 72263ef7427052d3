//! What follows from a finale, whichever action or plot brought it about.

use super::queries::{Queries, compare_rows};
use crate::pack::Plays;
use crate::vocabulary::Tag;
use crate::world::{Deed, Id, Rulebook, World};

/// If an event is a finale, carries out each settlement's effects as more of what came of it.
pub fn settle(queries: &mut Queries, world: &mut World, rulebook: &Rulebook, event: Id) {
    if !world.is(event, Tag::Finale) {
        return;
    }
    for &action in rulebook.actions.iter().filter(|&&action| rulebook.pack.action(action).plays == Plays::Settlement) {
        let mut rows = queries.rows(world, &rulebook.pack, &rulebook.pack.action(action).when, &[]);
        rows.sort_by(|a, b| compare_rows(world, a, b));
        for row in rows {
            let deed = Deed { action, row: row.into(), causes: Default::default() };
            crate::perform::follow_from(world, rulebook, &deed, event);
        }
    }
}
