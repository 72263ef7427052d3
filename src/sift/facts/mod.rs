//! The facts: entities with their attributes, and the indexes that plans have asked for.

mod arena;
mod entity;
mod horizon;
mod index;
mod json;
mod layout;
mod survey;

pub(super) use arena::Arena;
pub use entity::{Entity, Fact, tidy};
pub(super) use horizon::Horizon;
pub use index::{IndexId, IndexKey, KEY_WIDTH, Shape};
pub use json::FieldsSeed;

use rustc_hash::FxHashMap;

use self::index::Indexes;
use super::value::{Attr, Symbols, Val};

/// How an attribute has been used. The counts never go down: they only guide plans and warnings.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub entities: u64,
    pub facts: u64,
    /// The most values that one entity has had for it.
    pub widest: usize,
}

/// A set of facts, each an entity, an attribute and a value.
#[derive(Default)]
pub struct Facts {
    pub symbols: Symbols,
    arena: Arena,
    indexes: Indexes,
    usage: Vec<Usage>,
    latest: Val,
    /// They hold until the facts change, and whoever changes those clears them.
    pub(super) horizons: FxHashMap<Attr, Horizon>,
}

impl Facts {
    /// The most facts that one set holds.
    pub const LIMIT: usize = 1_000_000_000;

    #[inline]
    pub fn entity(&self, id: Val) -> Entity<'_> {
        self.arena.entity(id)
    }

    /// Every entity's id, in order.
    pub fn ids(&self) -> Vec<Val> {
        self.arena.ids()
    }

    /// No entity has a greater id.
    pub fn latest(&self) -> Val {
        self.latest
    }

    pub fn entity_count(&self) -> usize {
        self.arena.entities
    }

    pub fn fact_count(&self) -> usize {
        self.arena.facts
    }

    pub fn usage(&self, attr: Attr) -> Usage {
        self.usage.get(attr.0 as usize).copied().unwrap_or_default()
    }

    /// The attributes that some fact has had.
    pub fn attributes(&self) -> impl Iterator<Item = Attr> {
        self.usage.iter().zip(0..).filter(|(usage, _)| usage.facts > 0).map(|(_, n)| Attr(n))
    }

    /// Makes some [`tidy`] facts those of `id`, in place of all that it had. With none, the entity is gone.
    pub fn put(&mut self, id: Val, facts: &[Fact]) {
        self.latest = self.latest.max(id);
        if let Some(last) = facts.last().map(|fact| fact.0.0 as usize).filter(|&last| last >= self.usage.len()) {
            self.usage.resize(last + 1, Usage::default());
        }
        self.arena.put(id, facts, |old, new| {
            for (attr, values) in new.attributes() {
                let usage = &mut self.usage[attr.0 as usize];
                usage.entities += 1;
                usage.facts += values.len() as u64;
                usage.widest = usage.widest.max(values.len());
            }
            self.indexes.update(id, old, new);
        });
    }

    /// Takes some facts from an entity and then gives it others.
    pub fn amend(&mut self, id: Val, remove: &[Fact], add: &[Fact]) {
        let (mut remove, entity) = (remove.to_vec(), self.entity(id));
        remove.sort_unstable();
        let mut facts = Vec::with_capacity(entity.layout.len() + add.len());
        entity.facts().filter(|fact| remove.binary_search(fact).is_err()).for_each(|fact| facts.push(fact));
        facts.extend_from_slice(add);
        tidy(&mut facts);
        self.put(id, &facts);
    }

    /// The index of this shape. It is built if it is new, and kept up to date from then on.
    pub fn index(&mut self, shape: &Shape) -> IndexId {
        self.indexes.ensure(shape, &self.arena)
    }

    /// Does some planning, and only then fills the indexes that it has asked for, side by side.
    pub fn planning<R>(&mut self, plan: impl FnOnce(&mut Facts) -> R) -> R {
        self.indexes.put_off();
        let plans = plan(self);
        self.indexes.catch_up(&self.arena);
        plans
    }

    /// The values that would complete a key, in an index whose shape `branches`.
    pub fn branches(&self, index: IndexId, stem: &IndexKey) -> &[Val] {
        self.indexes.branches(index, stem)
    }

    /// The entities under `key`, in order of id.
    #[inline]
    pub fn lookup(&self, index: IndexId, key: &IndexKey) -> &[Val] {
        self.indexes.lookup(index, key)
    }
}
