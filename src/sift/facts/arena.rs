//! Every entity's values, end to end, so that reading one touches little memory.

use rustc_hash::FxHashMap;

use super::layout::Layouts;
use super::{Entity, Fact};
use crate::sift::value::Val;

/// Where an entity's values start, and the number of its layout. An absent entity has the default.
#[derive(Clone, Copy, Default)]
struct Extent {
    start: u32,
    layout: u32,
}

impl Extent {
    #[inline]
    fn is_present(self) -> bool {
        self.layout > 0
    }
}

#[derive(Default)]
pub struct Arena {
    values: Vec<Val>,
    layouts: Layouts,
    /// By id, for logs that number their entities from about zero.
    near: Vec<Extent>,
    far: FxHashMap<Val, Extent>,
    pub(super) entities: usize,
    pub(super) facts: usize,
}

impl Arena {
    #[inline]
    fn extent(&self, id: Val) -> Extent {
        match id.as_int().and_then(|n| self.near.get(n as usize)) {
            Some(&extent) if extent.is_present() => extent,
            _ => self.far_extent(id),
        }
    }

    #[inline(never)]
    fn far_extent(&self, id: Val) -> Extent {
        self.far.get(&id).copied().unwrap_or_default()
    }

    #[inline]
    fn view(&self, extent: Extent) -> Entity<'_> {
        Entity { layout: self.layouts.get(extent.layout), values: &self.values[extent.start as usize..] }
    }

    #[inline]
    pub fn entity(&self, id: Val) -> Entity<'_> {
        self.view(self.extent(id))
    }

    /// Makes some tidy facts the only ones of `id`. `watch` is shown the entity as it was, and as it is.
    #[inline]
    pub fn put(&mut self, id: Val, facts: &[Fact], watch: impl FnOnce(Entity, Entity)) {
        let (old, mut new) = (self.extent(id), Extent::default());
        if !facts.is_empty() {
            new = Extent { start: self.values.len() as u32, layout: self.layouts.number(facts) };
            self.values.extend(facts.iter().map(|fact| fact.1));
        }
        watch(self.view(old), self.view(new));
        let room = self.layouts.get(old.layout).len();
        if (1..=room).contains(&facts.len()) {
            self.values.copy_within(new.start as usize.., old.start as usize);
            self.values.truncate(new.start as usize);
            new.start = old.start;
        }
        self.entities = self.entities + usize::from(new.is_present()) - usize::from(old.is_present());
        self.facts = self.facts + facts.len() - room;
        self.place(id, new);
        if self.values.len().max(self.layouts.size) > 2 * self.facts + self.near.len() + 1024 {
            self.compact();
        }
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
            None if extent.is_present() => drop(self.far.insert(id, extent)),
            None => {}
        }
    }

    /// Drops the values and the layouts that no entity has any more.
    fn compact(&mut self) {
        let (mut values, mut layouts, mut facts) = (Vec::with_capacity(self.facts), Layouts::default(), Vec::new());
        for extent in self.near.iter_mut().chain(self.far.values_mut()).filter(|extent| extent.is_present()) {
            let entity =
                Entity { layout: self.layouts.get(extent.layout), values: &self.values[extent.start as usize..] };
            facts.extend(entity.facts());
            *extent = Extent { start: values.len() as u32, layout: layouts.number(&facts) };
            values.extend(facts.drain(..).map(|fact| fact.1));
        }
        (self.values, self.layouts) = (values, layouts);
    }

    pub(super) fn ids(&self) -> Vec<Val> {
        let near = self.near.iter().zip(0..).filter(|(extent, _)| extent.is_present());
        let mut ids = Vec::with_capacity(self.entities);
        ids.extend(near.map(|(_, n)| Val::int(n)).chain(self.far.keys().copied()));
        if !self.far.is_empty() {
            ids.sort_unstable();
        }
        ids
    }
}
