//! Finds a character's name in the players' words, for when it is to change.

use super::{Field, Rewrite, Story};
use crate::prose::{Mention, Renaming};
use crate::vocabulary::{Kind, attr};
use crate::world::{Id, Sheet};

/// A mention, and the words that it is in.
#[derive(Clone, Debug, PartialEq)]
pub struct Named {
    pub at: Id,
    pub field: Field,
    pub mention: Mention,
}

impl Story {
    /// Each place where the names on `sheet` could take the place of a character's own, in order.
    pub fn mentions(&self, who: Id, sheet: &Sheet) -> Vec<Named> {
        let (world, old) = (&self.sim.world, Sheet::of(&self.sim.world, who));
        let kinds = [Kind::Character, Kind::Place, Kind::Project, Kind::Institution, Kind::Item];
        let others = kinds.into_iter().flat_map(|kind| world.all(kind)).chain([Id::STORY]).filter(|&id| id != who);
        let others =
            others.flat_map(|id| [attr::NAME, attr::SURNAME, attr::PREMISE].map(|attr| world.stored(id, attr)));
        let renaming = Renaming::new([&old.name, &old.surname], [&sheet.name, &sheet.surname], &old.pronouns)
            .among(others)
            .in_prose(self.written().map(|written| &*written.text));
        let found = self.written().flat_map(|written| {
            let named = |mention| Named { at: written.at, field: written.field, mention };
            renaming.find(&written.text).into_iter().map(named)
        });
        found.collect()
    }

    /// What changing some of those mentions would do to the words.
    pub fn renamings<'a>(&self, chosen: impl IntoIterator<Item = &'a Named>) -> Vec<Rewrite> {
        let chosen = Vec::from_iter(chosen);
        let rewrite = |all: &[&Named]| {
            let (at, field) = (all[0].at, all[0].field);
            let (before, mut after, mut done) = (self.words(at, field), String::new(), 0);
            for Named { mention, .. } in all {
                after.extend([before.get(done..mention.range.start)?, &mention.with]);
                done = mention.range.end;
            }
            Some(Rewrite { at, field, before: before.into(), after: after + before.get(done..)? })
        };
        chosen.chunk_by(|a, b| (a.at, a.field) == (b.at, b.field)).filter_map(rewrite).collect()
    }

    /// What changing only the sure mentions would do.
    pub fn sure_renamings(&self, who: Id, sheet: &Sheet) -> Vec<Rewrite> {
        self.renamings(self.mentions(who, sheet).iter().filter(|named| named.mention.is_sure))
    }
}
