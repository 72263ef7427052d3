//! The storyworld: its facts, and how casting and actions change them.

mod cast;
mod chance;
mod change;
mod deed;
mod furnish;
mod mind;
mod phrase;
mod places;
mod rulebook;
mod sheet;
mod veil;
mod ways;

pub use cast::cast;
pub use chance::{Chance, Purpose, mix, name_hash};
pub use change::{Change, Mark};
pub use deed::{Consequence, Deed, Occasion, Phase};
pub use mind::Impression;
pub use phrase::{Care, Form, Mention, Part, capitalised, linked, literal, mention, parts};
pub use rulebook::Rulebook;
pub use sheet::{Arrival, Sheet, Tie};
pub use ways::Exit;

use std::borrow::Cow;
use std::fmt;

use self::change::Edit;
use crate::sift::facts::{Entity, Fact, Facts, IndexId, IndexKey, Shape};
use crate::sift::value::{Attr, Val};
use crate::vocabulary::{Kind, Label, Tag, attr};

/// An entity of a story. No two share one, even on different branches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub struct Id(pub i64);

impl Id {
    /// The entity that holds the story's title, its time and its open scene.
    pub const STORY: Id = Id(1);

    pub const fn val(self) -> Val {
        Val::int(self.0)
    }

    pub fn of(value: Val) -> Option<Id> {
        value.as_int().map(Id)
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The lists that the game itself looks things up in.
#[derive(Clone, Copy)]
pub enum By {
    /// Entities, by type.
    Type,
    /// Characters, by place.
    Place,
    /// Relationships, by source and target.
    Pair,
    /// Impressions still held, by source and target.
    Impressions,
    /// Beliefs, by holder and the event believed.
    Belief,
    /// Events, by action.
    Action,
    /// Events, by action and phase.
    ActionInPhase,
    /// Events, by action and line.
    Line,
    /// Events, by actor, action and cause.
    Answer,
    /// Introspections, by actor and the event read.
    Reading,
    /// Events, by how recent they are.
    Recent,
    /// Events, by scene.
    Scene,
    /// Threads, by state.
    ThreadState,
    /// Threads, by name.
    ThreadName,
    /// Stays, by who or what stays.
    Stay,
}

impl By {
    fn shapes() -> [Shape; 15] {
        let of = |kind: Kind, key: &[Attr]| Shape::new(&[(attr::TYPE, kind.val())], key);
        [
            Shape::new(&[], &[attr::TYPE]),
            of(Kind::Character, &[attr::PLACE]),
            of(Kind::Relationship, &[attr::SOURCE, attr::TARGET]),
            of(Kind::Impression, &[attr::SOURCE, attr::TARGET]),
            of(Kind::Belief, &[attr::HOLDER, attr::ABOUT]),
            Shape::new(&[], &[attr::EVENT_TYPE]),
            of(Kind::Event, &[attr::EVENT_TYPE, attr::PHASE]),
            of(Kind::Event, &[attr::EVENT_TYPE, attr::LINE]),
            of(Kind::Event, &[attr::ACTOR, attr::EVENT_TYPE, attr::CAUSE]),
            Shape::new(&[(attr::TAG, Tag::Introspection.val())], &[attr::ACTOR, attr::ABOUT]),
            Shape::new(&[], &[attr::RECENT]),
            of(Kind::Event, &[attr::SCENE]),
            of(Kind::Thread, &[attr::STATE]),
            of(Kind::Thread, &[attr::NAME]),
            Shape::new(&[], &[attr::STAYER]),
        ]
    }
}

/// The facts of a story, with a record of how they have changed since the last [`World::commit`].
pub struct World {
    pub facts: Facts,
    next_id: i64,
    edits: Vec<Edit>,
    lists: [IndexId; 15],
}

impl Default for World {
    fn default() -> World {
        let mut facts = Facts::default();
        crate::vocabulary::intern(&mut facts.symbols);
        let lists = By::shapes().map(|shape| facts.index(&shape));
        World { facts, next_id: Id::STORY.0, edits: Vec::new(), lists }
    }
}

/// Reading.
impl World {
    pub fn entity(&self, id: Id) -> Entity<'_> {
        self.facts.entity(id.val())
    }

    pub fn exists(&self, id: Id) -> bool {
        !self.entity(id).is_empty()
    }

    /// Whether an entity is of a kind, has a tag, or is in a state.
    pub fn is(&self, id: Id, label: impl Label) -> bool {
        let (attr, word) = label.fact();
        self.entity(id).has(attr, word)
    }

    pub fn kind(&self, id: Id) -> Option<Kind> {
        Kind::of(self.entity(id).one(attr::TYPE)?)
    }

    pub fn int(&self, id: Id, attr: Attr) -> Option<i64> {
        self.entity(id).one(attr)?.as_int()
    }

    /// What a number would be, with so much added. One that is not there yet is 0.
    pub fn counted(&self, id: Id, attr: Attr, by: i64) -> i64 {
        self.int(id, attr).unwrap_or_default().saturating_add(by).clamp(i32::MIN.into(), i32::MAX.into())
    }

    pub fn reference(&self, id: Id, attr: Attr) -> Option<Id> {
        self.int(id, attr).map(Id)
    }

    /// In order of id.
    pub fn references(&self, id: Id, attr: Attr) -> impl DoubleEndedIterator<Item = Id> + use<'_> {
        self.entity(id).get(attr).iter().filter_map(|&value| Id::of(value))
    }

    /// A value as it is stored, with any mentions unrendered. Empty if there is none.
    pub fn stored(&self, id: Id, attr: Attr) -> Cow<'_, str> {
        self.entity(id).get(attr).iter().map(|&value| self.facts.symbols.show(value)).min().unwrap_or_default()
    }

    /// Every value of an attribute, written out, in alphabetical order.
    pub fn words(&self, id: Id, attr: Attr) -> Vec<String> {
        let mut words: Vec<_> =
            self.entity(id).get(attr).iter().map(|&v| self.facts.symbols.show(v).into_owned()).collect();
        words.sort();
        words
    }

    pub fn word(&self, text: &str) -> Val {
        self.facts.symbols.share_text(text)
    }

    pub fn attr(&self, name: &str) -> Attr {
        self.facts.symbols.share_attr(name)
    }

    /// In order of id, which for events is the order of time.
    pub fn list(&self, by: By, key: &[Val]) -> impl DoubleEndedIterator<Item = Id> + ExactSizeIterator + use<'_> {
        let mut padded = IndexKey::default();
        padded[..key.len()].copy_from_slice(key);
        self.facts.lookup(self.lists[by as usize], &padded).iter().map(|value| Id(value.as_int().unwrap_or_default()))
    }

    /// Every entity of a type that a pack names.
    pub fn all_of_type(&self, name: &str) -> impl DoubleEndedIterator<Item = Id> + ExactSizeIterator + use<'_> {
        self.list(By::Type, &[self.word(name)])
    }

    pub fn all(&self, kind: Kind) -> impl DoubleEndedIterator<Item = Id> + ExactSizeIterator + use<'_> {
        self.list(By::Type, &[kind.val()])
    }

    /// The number of turns played.
    pub fn time(&self) -> i64 {
        self.int(Id::STORY, attr::TIME).unwrap_or_default()
    }

    pub fn open_scene(&self) -> Option<Id> {
        self.reference(Id::STORY, attr::SCENE)
    }
}

/// Writing.
impl World {
    pub fn new_id(&mut self) -> Id {
        self.next_id += 1;
        Id(self.next_id - 1)
    }

    pub fn next_id(&self) -> Id {
        Id(self.next_id)
    }

    /// Keeps new ids clear of those that other branches have used.
    pub fn reserve_ids(&mut self, next: Id) {
        self.next_id = self.next_id.max(next.0);
    }

    pub fn create(&mut self, kind: Kind, facts: impl IntoIterator<Item = Fact>) -> Id {
        let id = self.new_id();
        self.edit(id, [], facts.into_iter().chain([(attr::TYPE, kind.val())]));
        id
    }

    /// The one place where facts change. A fact in both lists stays.
    pub fn edit(&mut self, id: Id, remove: impl IntoIterator<Item = Fact>, add: impl IntoIterator<Item = Fact>) {
        let (entity, mut added): (_, Vec<Fact>) = (self.entity(id), add.into_iter().collect());
        let removed: Vec<Fact> =
            remove.into_iter().filter(|fact| entity.has(fact.0, fact.1) && !added.contains(fact)).collect();
        added.retain(|fact| !entity.has(fact.0, fact.1));
        if !(removed.is_empty() && added.is_empty()) {
            self.facts.amend(id.val(), &removed, &added);
            self.edits.push(Edit { id, removed, added });
        }
    }

    /// Makes `values` the only values of an attribute.
    pub fn set(&mut self, id: Id, attr: Attr, values: impl IntoIterator<Item = Val>) {
        let old: Vec<_> = self.entity(id).get(attr).iter().map(|&value| (attr, value)).collect();
        self.edit(id, old, values.into_iter().map(|value| (attr, value)));
    }

    pub fn add(&mut self, id: Id, attr: Attr, value: Val) {
        self.edit(id, [], [(attr, value)]);
    }

    pub fn remove(&mut self, id: Id, attr: Attr, value: Val) {
        self.edit(id, [(attr, value)], []);
    }

    pub fn erase(&mut self, id: Id) {
        self.edit(id, self.entity(id).facts().collect::<Vec<_>>(), []);
    }
}
