//! A reversible change of facts, in the form in which the story file keeps it.

use std::fmt;

use rustc_hash::FxHashMap;
use serde::de::{self, DeserializeSeed, SeqAccess, Visitor};
use serde::ser::{Serialize, Serializer};

use super::{Id, World};
use crate::sift::facts::{Fact, FieldsSeed, tidy};
use crate::sift::value::{Attr, Symbols};
use crate::vocabulary::attr;

pub(super) struct Edit {
    pub id: Id,
    pub removed: Vec<Fact>,
    pub added: Vec<Fact>,
}

/// JSON: a list of edits, each `[id, {facts removed}, {facts added}]`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Change(pub String);

/// How far the changes since the last commit had come, and the next id then.
#[derive(Clone, Copy)]
pub struct Mark(usize, i64);

impl Change {
    /// Whether it is the one that made an event.
    pub fn creates(&self, event: Id) -> bool {
        let opening = format!("[{event},{{}},{{");
        self.0
            .split(&opening)
            .skip(1)
            .any(|edit| edit.split("}]").take(1).any(|facts| facts.contains("\"eventType\":")))
    }
}

impl World {
    /// Takes back, as a new change, the chosen attributes' part in an earlier one, where nothing has changed them since.
    pub fn take_back(&mut self, change: &Change, is_chosen: impl Fn(&World, Id, Attr) -> bool) {
        for Edit { id, mut removed, mut added } in self.read(change).unwrap_or_default().into_iter().rev() {
            let is_since = |fact: &Fact| added.iter().any(|new| new.0 == fact.0 && !self.entity(id).has(new.0, new.1));
            let is_superseded =
                |fact: &Fact| added.iter().all(|new| new.0 != fact.0) && self.entity(id).one(fact.0).is_some();
            removed.retain(|fact| is_chosen(self, id, fact.0) && !is_since(fact) && !is_superseded(fact));
            added.retain(|fact| is_chosen(self, id, fact.0) && ![attr::TYPE, attr::NAME].contains(&fact.0));
            self.edit(id, added, removed);
        }
    }

    pub fn mark(&self) -> Mark {
        Mark(self.edits.len(), self.next_id)
    }

    /// Takes back all that has changed since a mark, and frees the ids that were given.
    pub fn roll_back_to(&mut self, Mark(edits, next_id): Mark) {
        for edit in self.edits.drain(edits..).rev() {
            self.facts.amend(edit.id.val(), &edit.added, &edit.removed);
        }
        self.next_id = next_id;
    }

    /// All that has changed since the last commit.
    pub fn commit(&mut self) -> Change {
        self.edits.iter_mut().flat_map(|edit| [&mut edit.removed, &mut edit.added]).for_each(tidy);
        let fields = |facts| Fields(facts, &self.facts.symbols);
        let edits: Vec<_> =
            self.edits.iter().map(|edit| (edit.id, fields(&edit.removed), fields(&edit.added))).collect();
        let json = serde_json::to_string(&edits).expect("facts are plain values");
        self.edits.clear();
        Change(json)
    }

    pub fn has_changed(&self) -> bool {
        !self.edits.is_empty()
    }

    /// Takes back all that has changed since the last commit.
    pub fn roll_back(&mut self) {
        self.roll_back_to(Mark(0, self.next_id));
    }

    /// Fails, and changes nothing, if the change is damaged.
    pub fn redo(&mut self, change: &Change) -> Result<(), serde_json::Error> {
        for edit in self.read(change)? {
            self.facts.amend(edit.id.val(), &edit.removed, &edit.added);
        }
        Ok(())
    }

    /// Like `redo` of each change in turn, in a world with no facts yet, but it files each entity only once.
    pub fn replay<'a>(&mut self, changes: impl Iterator<Item = &'a Change>) -> Result<(), serde_json::Error> {
        let mut entities: FxHashMap<Id, Vec<Fact>> = FxHashMap::default();
        for change in changes {
            for Edit { id, mut removed, added } in self.read(change)? {
                let facts = entities.entry(id).or_default();
                if !removed.is_empty() {
                    removed.sort_unstable();
                    facts.retain(|fact| removed.binary_search(fact).is_err());
                }
                facts.extend(added);
            }
        }
        let mut entities = Vec::from_iter(entities);
        entities.sort_unstable_by_key(|entity| entity.0);
        for (id, mut facts) in entities {
            tidy(&mut facts);
            self.facts.put(id.val(), &facts);
        }
        Ok(())
    }

    pub fn undo(&mut self, change: &Change) -> Result<(), serde_json::Error> {
        self.edits = self.read(change)?;
        self.roll_back();
        Ok(())
    }

    fn read(&mut self, change: &Change) -> Result<Vec<Edit>, serde_json::Error> {
        let mut json = serde_json::Deserializer::from_str(&change.0);
        let edits = serde::Deserializer::deserialize_seq(&mut json, Edits(&self.facts.symbols));
        self.facts.symbols.settle_shared();
        edits
    }
}

/// Tidy facts.
struct Fields<'a>(&'a [Fact], &'a Symbols);

impl Serialize for Fields<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let &Fields(facts, symbols) = self;
        let fields = facts.chunk_by(|a, b| a.0 == b.0);
        out.collect_map(fields.map(|same| (symbols.show(same[0].0.val()), Values(same, symbols))))
    }
}

/// Facts of one attribute.
struct Values<'a>(&'a [Fact], &'a Symbols);

impl Serialize for Values<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            [one] => self.1.value(one.1).serialize(out),
            many => out.collect_seq(many.iter().map(|fact| self.1.value(fact.1))),
        }
    }
}

struct Edits<'a>(&'a Symbols);

impl<'de> Visitor<'de> for Edits<'_> {
    type Value = Vec<Edit>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of edits")
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut list: S) -> Result<Vec<Edit>, S::Error> {
        std::iter::from_fn(|| list.next_element_seed(OneEdit(self.0)).transpose()).collect()
    }
}

struct OneEdit<'a>(&'a Symbols);

impl<'de> DeserializeSeed<'de> for OneEdit<'_> {
    type Value = Edit;
    fn deserialize<D: de::Deserializer<'de>>(self, json: D) -> Result<Edit, D::Error> {
        json.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for OneEdit<'_> {
    type Value = Edit;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an id, the facts removed and the facts added")
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut parts: S) -> Result<Edit, S::Error> {
        let short = || de::Error::custom("an edit is incomplete");
        let id: u32 = parts.next_element()?.ok_or_else(short)?;
        let (mut removed, mut added) = (Vec::new(), Vec::new());
        for fields in [&mut removed, &mut added] {
            parts.next_element_seed(FieldsSeed { symbols: self.0, fields })?.ok_or_else(short)?;
        }
        Ok(Edit { id: Id(id.into()), removed, added })
    }
}
