//! Turns values into words and back.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::sync::{Mutex, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};

use super::interning::{Interner, Key};
use super::{Attr, Val, Value};
use crate::sift::lang::for_logs::EVENT_MARK;
use crate::sift::stamp::Instant;

/// Interned text and large numbers. A `Val` stays valid as long as its `Symbols`.
#[derive(Default)]
pub struct Symbols {
    settled: Interner,
    /// What was interned through a shared reference. Its numbers carry on from those of `settled`.
    computed: Mutex<Interner>,
    /// Ids as a log wrote them, in order of the numbers that stand for them.
    labels: Vec<Val>,
    label_numbers: FxHashMap<Val, Val>,
    unnamed: usize,
    /// The different instants of the settled stamps.
    instants: FxHashSet<Instant>,
    /// Whether events have `EVENT_MARK`. If not, that stands for `type`.
    pub(crate) marks_events: bool,
}

impl Symbols {
    /// How many have been interned and settled.
    pub(crate) fn len(&self) -> usize {
        self.settled.values.len()
    }

    /// The number that stands for an id. It sorts after all earlier ones, and is shown as the id.
    pub fn label(&mut self, id: Val) -> Val {
        *self.label_numbers.entry(id).or_insert_with(|| {
            self.labels.push(id);
            Val::int(Val::FIRST_LABEL + self.labels.len() as i64 - 1)
        })
    }

    /// A new number for an entity, after all earlier ones. Its id refers to that from now on.
    pub(crate) fn relabel(&mut self, entity: Val) -> Val {
        let id = self.unlabelled(entity);
        self.label_numbers.remove(&id);
        self.label(id)
    }

    /// A number for an entity that has no id.
    pub(crate) fn unnamed(&mut self) -> Val {
        self.labels.push(Val::part(self.unnamed));
        self.unnamed += 1;
        Val::int(Val::FIRST_LABEL + self.labels.len() as i64 - 1)
    }

    pub(crate) fn label_count(&self) -> usize {
        self.labels.len()
    }

    /// The labels that have been made since there were so many.
    pub(crate) fn labels_from(&self, count: usize) -> impl Iterator<Item = Val> {
        (count..self.labels.len()).map(|number| Val::int(Val::FIRST_LABEL + number as i64))
    }

    /// Whether any value is the id of a label.
    pub(crate) fn has_labels(&self) -> bool {
        !self.label_numbers.is_empty()
    }

    pub(crate) fn has_stamps(&self) -> bool {
        !self.instants.is_empty()
    }

    /// Whether one instant has been written in two ways, so that equal values need not be the same word.
    pub(crate) fn has_twin_stamps(&self) -> bool {
        self.instants.len() < self.settled.instants.len()
    }

    /// All the settled text.
    pub(crate) fn texts(&self) -> impl Iterator<Item = (Val, &str)> {
        self.settled.values.iter().zip(0..).filter_map(|(value, number)| match value {
            Value::Text(text) => Some((Attr(number).val(), &**text)),
            _ => None,
        })
    }

    pub(crate) fn instant(&self, val: Val) -> Option<Instant> {
        let number = self.unlabelled(val).as_attr()?.0;
        match number.checked_sub(self.settled.values.len() as u32) {
            None => self.settled.instants.get(&number).copied(),
            Some(number) => self.computed.lock().unwrap_or_else(PoisonError::into_inner).instants.get(&number).copied(),
        }
    }

    /// Whether two words are one value, or stamps of one instant.
    #[inline]
    pub(crate) fn are_equal(&self, a: Val, b: Val) -> bool {
        a == b || self.has_stamps() && self.instant(a).is_some_and(|instant| self.instant(b) == Some(instant))
    }

    /// The entity that a value is the id of, if it is a label's, or else the value.
    pub fn labelled(&self, value: Val) -> Val {
        self.label_numbers.get(&value).copied().unwrap_or(value)
    }

    /// A label's id as it was written. Any other value stays as it is.
    #[inline]
    pub fn unlabelled(&self, value: Val) -> Val {
        let number = value.as_int().and_then(|n| usize::try_from(n - Val::FIRST_LABEL).ok());
        number.and_then(|number| self.labels.get(number)).copied().unwrap_or(value)
    }

    /// A value that a rule or a caller gives, which may be an entity's id.
    pub fn constant(&mut self, value: &Value) -> Val {
        let value = self.intern(value);
        self.labelled(value)
    }

    pub fn intern(&mut self, value: &Value) -> Val {
        match Key::pack(value) {
            Err(Key::Text(EVENT_MARK)) if !self.marks_events => self.text("type"),
            packed => packed.unwrap_or_else(|key| self.settle(key)),
        }
    }

    #[inline]
    pub fn text(&mut self, text: &str) -> Val {
        self.settle(Key::Text(text))
    }

    #[inline]
    pub fn attr(&mut self, name: &str) -> Attr {
        Attr((self.text(name).0 >> 2) as u32)
    }

    #[inline]
    fn settle(&mut self, key: Key) -> Val {
        key.val(self.settled.find(key).unwrap_or_else(|| self.settle_new(key)))
    }

    #[cold]
    fn settle_new(&mut self, key: Key) -> usize {
        self.settle_shared();
        let number = self.settled.find_or_add(key);
        self.instants.extend(self.settled.instants.get(&(number as u32)));
        number
    }

    /// Moves what was interned through a shared reference to where it is found without a lock.
    pub fn settle_shared(&mut self) {
        let computed = self.computed.get_mut().unwrap_or_else(PoisonError::into_inner);
        self.instants.extend(computed.instants.values());
        self.settled.append(computed);
    }

    /// Interns through a shared reference, for the results of functions and for threads that parse.
    #[inline]
    pub fn share(&self, value: &Value) -> Val {
        Key::pack(value).unwrap_or_else(|key| self.share_key(key))
    }

    #[inline(always)]
    pub fn share_text(&self, text: &str) -> Val {
        self.share_key(Key::Text(text))
    }

    #[inline(always)]
    fn share_key(&self, key: Key) -> Val {
        key.val(self.settled.find(key).unwrap_or_else(|| self.share_new(key)))
    }

    #[cold]
    fn share_new(&self, key: Key) -> usize {
        self.settled.values.len() + self.computed.lock().unwrap_or_else(PoisonError::into_inner).find_or_add(key)
    }

    #[inline]
    pub fn share_attr(&self, name: &str) -> Attr {
        Attr((self.share_text(name).0 >> 2) as u32)
    }

    /// The word for this text, if any fact or plan has used it.
    pub fn find(&self, text: &str) -> Option<Val> {
        let key = Key::Text(text);
        self.settled.find(key).map(|number| key.val(number))
    }

    pub fn value(&self, val: Val) -> Cow<'_, Value> {
        let val = self.unlabelled(val);
        let number = (val.0 >> 2) as usize;
        match (val.0 & 3, self.settled.values.get(number)) {
            (0, _) => Cow::Owned(Value::Int(val.0 >> 2)),
            _ if let Some(number) = val.as_part() => Cow::Owned(format!("#{}", number + 1).into()),
            (Val::BOOL, _) => Cow::Owned(Value::Bool(val == Val::TRUE)),
            (_, Some(value)) => Cow::Borrowed(value),
            (_, None) => {
                let computed = self.computed.lock().unwrap_or_else(PoisonError::into_inner);
                Cow::Owned(computed.values[number - self.settled.values.len()].clone())
            }
        }
    }

    /// Any value, written out.
    pub fn show(&self, val: Val) -> Cow<'_, str> {
        match self.value(val) {
            Cow::Borrowed(Value::Text(text)) => Cow::Borrowed(text),
            other => Cow::Owned(other.to_string()),
        }
    }

    /// Entities are in the order of events, whatever their ids say.
    #[inline]
    pub fn order(&self, a: Val, b: Val) -> Option<Ordering> {
        if (a.0 | b.0) & 3 == 0 { Some(a.cmp(&b)) } else { self.order_by_value(a, b) }
    }

    #[inline(never)]
    pub fn order_by_value(&self, a: Val, b: Val) -> Option<Ordering> {
        let (a, b) = (self.unlabelled(a), self.unlabelled(b));
        if (a.0 | b.0) & 3 == 0 {
            return Some(a.cmp(&b));
        }
        match self.instant(a).and_then(|a| Some((a, self.instant(b)?))) {
            Some((a, b)) => Some(a.cmp(&b)),
            None => self.value(a).order(&self.value(b)),
        }
    }
}
