//! Indexes: lists of entities in order of id, which makes each a timeline that can be sought.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Arena, Entity};
use crate::sift::cores;
use crate::sift::value::{Attr, Val};

/// The most attributes in a key. A plan checks any others row by row.
pub const KEY_WIDTH: usize = 3;

/// The values of a shape's key attributes, padded with the default.
pub type IndexKey = [Val; KEY_WIDTH];

/// An attribute that an entity must have, and perhaps its value.
type Condition = (Attr, Option<Val>);

/// Which entities an index holds, and what it files them under.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Shape {
    pub filter: SmallVec<[Condition; 4]>,
    pub key: SmallVec<[Attr; KEY_WIDTH]>,
    /// Whether the values of the key's last attribute can be listed, given the others.
    pub branches: bool,
}

impl Shape {
    pub fn new(filter: &[(Attr, Val)], key: &[Attr]) -> Shape {
        Shape {
            filter: filter.iter().map(|&(attr, value)| (attr, Some(value))).collect(),
            key: key.into(),
            branches: false,
        }
    }

    /// Calls `found` with each key that `entity` is filed under.
    #[inline]
    pub(super) fn keys(&self, entity: Entity, mut found: impl FnMut(IndexKey)) {
        let holds = |&(attr, value): &Condition| match value {
            Some(value) => entity.has(attr, value),
            None => entity.one(attr).is_some(),
        };
        if entity.is_empty() || !self.filter.iter().all(holds) {
            return;
        }
        let padding = [Val::default()];
        let [first, second, third] = std::array::from_fn(|i| self.key.get(i).map_or(&padding[..], |&a| entity.get(a)));
        for &a in first {
            for &b in second {
                third.iter().for_each(|&c| found([a, b, c]));
            }
        }
    }

    fn parted(&self, mut key: IndexKey) -> (IndexKey, Val) {
        let last = std::mem::take(&mut key[self.key.len() - 1]);
        (key, last)
    }

    fn conditions(&self) -> impl Iterator<Item = Condition> {
        self.filter.iter().copied().chain(self.key.iter().map(|&attr| (attr, None)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IndexId(usize);

struct Index {
    shape: Shape,
    lists: FxHashMap<IndexKey, SmallVec<[Val; 2]>>,
    /// The last parts of the keys of `lists`, under the rest.
    branches: FxHashMap<IndexKey, Vec<Val>>,
}

impl Index {
    fn new(shape: &Shape) -> Index {
        Index { shape: shape.clone(), lists: FxHashMap::default(), branches: FxHashMap::default() }
    }

    fn add(&mut self, id: Val, entity: Entity) {
        self.shape.keys(entity, |key| {
            let list = self.lists.entry(key).or_default();
            if self.shape.branches && list.is_empty() {
                let (stem, last) = self.shape.parted(key);
                self.branches.entry(stem).or_default().push(last);
            }
            if list.last().is_none_or(|&last| last < id) {
                list.push(id);
            } else if let Err(at) = list.binary_search(&id) {
                list.insert(at, id);
            }
        });
    }

    /// With the lists of an index of later entities. Neither may have branches.
    fn followed_by(mut self, later: Index) -> Index {
        later.lists.into_iter().for_each(|(key, ids)| self.lists.entry(key).or_default().extend_from_slice(&ids));
        self
    }

    fn remove(&mut self, id: Val, entity: Entity) {
        self.shape.keys(entity, |key| {
            let Some(list) = self.lists.get_mut(&key) else { return };
            if let Ok(at) = list.binary_search(&id) {
                list.remove(at);
            }
            if list.is_empty() {
                self.lists.remove(&key);
                if self.shape.branches {
                    let (stem, last) = self.shape.parted(key);
                    self.branches.entry(stem).or_default().retain(|&other| other != last);
                }
            }
        });
    }
}

#[derive(Default)]
pub(super) struct Indexes {
    all: Vec<Index>,
    by_shape: FxHashMap<Shape, IndexId>,
    /// Each index is listed under one of its conditions, so a change visits only those it might touch.
    by_condition: FxHashMap<Condition, Vec<IndexId>>,
    unconditional: Option<IndexId>,
    touched: Vec<usize>,
    /// While indexes are being put off, those that are still empty, each with the list that it is to be filled from.
    put_off: Option<Vec<(IndexId, Source)>>,
}

/// A list of an index. With none, every entity.
type Source = Option<(IndexId, IndexKey)>;

impl Indexes {
    #[inline]
    pub fn lookup(&self, index: IndexId, key: &IndexKey) -> &[Val] {
        self.all[index.0].lists.get(key).map_or(&[], |list| list)
    }

    pub fn branches(&self, index: IndexId, stem: &IndexKey) -> &[Val] {
        self.all[index.0].branches.get(stem).map_or(&[], |values| values)
    }

    /// The shortest list at hand that holds every entity of this shape, with the condition that it stands for.
    pub fn narrowest(&mut self, shape: &Shape, arena: &Arena) -> Option<(Condition, IndexId, IndexKey)> {
        let valued = shape.filter.iter().any(|(_, value)| value.is_some());
        let lists = shape.conditions().filter(|(_, value)| value.is_some() == valued).map(|condition| {
            let simple = match condition {
                (attr, Some(_)) => Shape::new(&[], &[attr]),
                (_, None) => Shape { filter: [condition][..].into(), ..Shape::default() },
            };
            let mut key = IndexKey::default();
            key[0] = condition.1.unwrap_or_default();
            (condition, self.ensure(&simple, arena), key)
        });
        let lists: SmallVec<[_; 4]> = lists.collect();
        lists.into_iter().min_by_key(|(_, index, key)| self.lookup(*index, key).len())
    }

    pub fn ensure(&mut self, shape: &Shape, arena: &Arena) -> IndexId {
        if let Some(&id) = self.by_shape.get(shape) {
            return id;
        }
        let simple = shape.conditions().count() <= 1 && shape.conditions().all(|(_, value)| value.is_none());
        let source = if simple { None } else { self.narrowest(shape, arena) };
        let (id, list) = (IndexId(self.all.len()), source.map(|(_, index, key)| (index, key)));
        let index = match &mut self.put_off {
            // Planning samples the simple ones.
            Some(waiting) if !simple => {
                waiting.push((id, list));
                Index::new(shape)
            }
            _ => self.filled(shape, list, arena),
        };
        match source.map(|(condition, ..)| condition).or(shape.conditions().next()) {
            Some(condition) => self.by_condition.entry(condition).or_default().push(id),
            None => self.unconditional = Some(id),
        }
        self.by_shape.insert(shape.clone(), id);
        self.all.push(index);
        id
    }

    fn filled(&self, shape: &Shape, source: Source, arena: &Arena) -> Index {
        const LEAST_SHARE: usize = 1 << 14;
        let fill = |ids: &[Val]| {
            let mut index = Index::new(shape);
            ids.iter().for_each(|&id| index.add(id, arena.entity(id)));
            index
        };
        if let Some((list, key)) = source {
            return fill(self.lookup(list, &key));
        }
        // Planning waits for each of these in turn, so the cores share its entities.
        let ids = arena.ids();
        let share = if shape.branches { ids.len() } else { ids.len().div_ceil(cores::FEW) };
        let parts = cores::map(ids.chunks(share.max(LEAST_SHARE)).collect(), fill);
        parts.into_iter().reduce(Index::followed_by).unwrap_or_else(|| Index::new(shape))
    }

    pub fn put_off(&mut self) {
        self.put_off = Some(Vec::new());
    }

    /// Fills the indexes that were put off, on several cores.
    pub fn catch_up(&mut self, arena: &Arena) {
        let waiting = self.put_off.take().unwrap_or_default();
        for (id, index) in cores::map(waiting, |(id, source)| (id, self.filled(&self.all[id.0].shape, source, arena))) {
            self.all[id.0] = index;
        }
    }

    pub fn update(&mut self, id: Val, old: Entity, new: Entity) {
        if self.all.is_empty() {
            return;
        }
        self.touched.clear();
        self.touched.extend(self.unconditional.map(|index| index.0));
        for (attr, values) in old.attributes().chain(new.attributes()) {
            for value in values.iter().copied().map(Some).chain([None]) {
                self.touched.extend(self.by_condition.get(&(attr, value)).into_iter().flatten().map(|index| index.0));
            }
        }
        let edited = !old.is_empty() && !new.is_empty();
        if edited {
            self.touched.sort_unstable();
            self.touched.dedup();
        }
        for &index in &self.touched {
            let index = &mut self.all[index];
            if !edited || index.shape.conditions().any(|(attr, _)| old.get(attr) != new.get(attr)) {
                index.remove(id, old);
                index.add(id, new);
            }
        }
    }
}
