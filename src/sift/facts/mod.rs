//! The facts: entities with their attributes, and the indexes that plans have asked for.

mod entity;
mod index;
mod json;
mod survey;

pub use entity::{Entity, EntityBuf, Fact};
pub use index::{IndexId, IndexKey, KEY_WIDTH, Shape};
pub use json::FieldsSeed;

use rustc_hash::FxHashMap;

use self::index::Indexes;
use super::value::{Attr, Symbols, Val};

/// Where an entity's facts lie in the arena. An absent entity has none.
#[derive(Clone, Copy, Default)]
struct Extent {
    start: u32,
    len: u32,
}

/// Every entity's facts, end to end and sorted by attribute, so that reading one touches little memory.
#[derive(Default)]
struct Arena {
    attrs: Vec<Attr>,
    values: Vec<Val>,
    /// By id, for logs that number their entities from about zero.
    near: Vec<Extent>,
    far: FxHashMap<Val, Extent>,
    entities: usize,
    facts: usize,
}

impl Arena {
    #[inline]
    fn extent(&self, id: Val) -> Extent {
        match id.as_int().and_then(|n| self.near.get(n as usize)) {
            Some(&extent) if extent.len > 0 || self.far.is_empty() => extent,
            _ => self.far.get(&id).copied().unwrap_or_default(),
        }
    }

    #[inline]
    fn entity(&self, id: Val) -> Entity<'_> {
        let Extent { start, len } = self.extent(id);
        let range = start as usize..(start + len) as usize;
        Entity { attrs: &self.attrs[range.clone()], values: &self.values[range] }
    }

    fn place(&mut self, id: Val, extent: Extent) {
        const SLACK: usize = 4096;
        if !self.far.is_empty() {
            self.far.remove(&id);
        }
        let number = id.as_int().and_then(|n| usize::try_from(n).ok());
        match number.filter(|&n| n < self.near.len().max(self.entities * 8 + SLACK)) {
            Some(n) => {
                if n >= self.near.len() {
                    self.near.resize(n + 1, Extent::default());
                }
                self.near[n] = extent;
            }
            None if extent.len > 0 => drop(self.far.insert(id, extent)),
            None => {}
        }
    }

    fn put(&mut self, id: Val, entity: Entity) {
        let (old, len) = (self.extent(id), entity.attrs.len());
        self.entities = self.entities + usize::from(len > 0) - usize::from(old.len > 0);
        self.facts = self.facts + len - old.len as usize;
        let mut start = old.start as usize;
        if len <= old.len as usize {
            self.attrs[start..start + len].copy_from_slice(entity.attrs);
            self.values[start..start + len].copy_from_slice(entity.values);
        } else {
            start = self.attrs.len();
            self.attrs.extend_from_slice(entity.attrs);
            self.values.extend_from_slice(entity.values);
        }
        self.place(id, Extent { start: start as u32, len: len as u32 });
        if self.attrs.len() > 2 * self.facts + self.near.len() + 1024 {
            self.compact();
        }
    }

    fn compact(&mut self) {
        let (mut attrs, mut values) = (Vec::with_capacity(self.facts), Vec::with_capacity(self.facts));
        for extent in self.near.iter_mut().chain(self.far.values_mut()) {
            let range = extent.start as usize..(extent.start + extent.len) as usize;
            extent.start = if extent.len == 0 { 0 } else { attrs.len() as u32 };
            attrs.extend_from_slice(&self.attrs[range.clone()]);
            values.extend_from_slice(&self.values[range]);
        }
        (self.attrs, self.values) = (attrs, values);
    }

    fn ids(&self) -> Vec<Val> {
        let near = self.near.iter().zip(0..).filter(|(extent, _)| extent.len > 0);
        let mut ids: Vec<Val> = near.map(|(_, n)| Val::int(n)).chain(self.far.keys().copied()).collect();
        if !self.far.is_empty() {
            ids.sort_unstable();
        }
        ids
    }
}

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

    /// Makes these the facts of `id`, in place of all that it had. With none, the entity is gone.
    pub fn put(&mut self, id: Val, entity: Entity) {
        for (attr, values) in entity.attributes() {
            let number = attr.0 as usize;
            if number >= self.usage.len() {
                self.usage.resize(number + 1, Usage::default());
            }
            let usage = &mut self.usage[number];
            usage.entities += 1;
            usage.facts += values.len() as u64;
            usage.widest = usage.widest.max(values.len());
        }
        self.latest = self.latest.max(id);
        self.indexes.update(id, self.arena.entity(id), entity);
        self.arena.put(id, entity);
    }

    /// Takes some facts from an entity and then gives it others.
    pub fn amend(&mut self, id: Val, remove: &[Fact], add: &[Fact]) {
        let mut remove = remove.to_vec();
        remove.sort_unstable();
        let kept = self.entity(id).facts().filter(|fact| remove.binary_search(fact).is_err());
        let entity: EntityBuf = kept.chain(add.iter().copied()).collect();
        self.put(id, entity.view());
    }

    /// Makes every value that is the id of a labelled entity refer to it.
    pub fn apply_labels(&mut self) {
        for id in if self.symbols.label_count() > 0 { self.ids() } else { Vec::new() } {
            let facts = || self.entity(id).facts().map(|(attr, value)| (attr, self.symbols.labelled(value)));
            if !facts().eq(self.entity(id).facts()) {
                let entity: EntityBuf = facts().collect();
                self.put(id, entity.view());
            }
        }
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
