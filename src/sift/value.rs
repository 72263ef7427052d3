//! Values, as callers see them and as the engine packs them into one word.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::hash::BuildHasher;
use std::sync::{Arc, Mutex, PoisonError};

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// The value of a fact. A reference to an entity is that entity's id, an `Int`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// A whole number.
    Int(i64),
    /// A number with a fraction. A whole decimal such as `2.0` is stored as the `Int` 2.
    Decimal(f64),
    /// `true` or `false`.
    Bool(bool),
    /// Any text.
    Text(Arc<str>),
}

impl Value {
    pub(crate) fn number(&self) -> Option<f64> {
        match *self {
            Value::Int(n) => Some(n as f64),
            Value::Decimal(x) => Some(x),
            _ => None,
        }
    }

    /// Numbers are ordered among numbers and text among text. Nothing else has an order.
    pub(crate) fn order(&self, other: &Value) -> Option<Ordering> {
        match (self, other) {
            (Value::Int(a), Value::Int(b)) => Some(a.cmp(b)),
            (Value::Text(a), Value::Text(b)) => Some(a.cmp(b)),
            _ => self.number()?.partial_cmp(&other.number()?),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Int(n) => n.fmt(f),
            Value::Decimal(x) => x.fmt(f),
            Value::Bool(b) => b.fmt(f),
            Value::Text(text) => text.fmt(f),
        }
    }
}

impl serde::Serialize for Value {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Value::Int(n) => out.serialize_i64(*n),
            Value::Decimal(x) => out.serialize_f64(*x),
            Value::Bool(b) => out.serialize_bool(*b),
            Value::Text(text) => out.serialize_str(text),
        }
    }
}

macro_rules! value_from {
    ($($from:ty => $variant:ident),*) => {$(
        impl From<$from> for Value {
            fn from(value: $from) -> Self {
                Value::$variant(value.into())
            }
        }
    )*};
}
value_from!(i64 => Int, i32 => Int, u32 => Int, f64 => Decimal, bool => Bool, &str => Text, String => Text);

/// A value in one word. Two are equal exactly when their values are, and integers keep their order.
/// The order of any other kind depends on when it was interned, so no result may rest on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Val(i64);

impl Val {
    const TEXT: i64 = 1;
    const BOXED_NUMBER: i64 = 2;
    const BOOL: i64 = 3;
    /// The largest integer that fits in a word, and so the largest id.
    pub const MAX_INT: i64 = i64::MAX >> 2;
    /// Entities whose ids are text are numbered from here, above every id that is a number.
    pub const FIRST_LABEL: i64 = 2_000_000_000_000_000_000;
    pub const LEAST: Val = Val(i64::MIN);
    pub const GREATEST: Val = Val(Self::MAX_INT << 2);
    pub const TRUE: Val = Val::bool(true);

    /// For integers known to be small, such as counts and the ids of a story.
    pub const fn int(n: i64) -> Val {
        Val(n << 2)
    }

    pub fn checked_int(n: i64) -> Option<Val> {
        (-Self::MAX_INT..=Self::MAX_INT).contains(&n).then(|| Val::int(n))
    }

    pub const fn bool(b: bool) -> Val {
        Val((b as i64) << 2 | Self::BOOL)
    }

    #[inline]
    pub fn as_int(self) -> Option<i64> {
        (self.0 & 3 == 0).then_some(self.0 >> 2)
    }

    /// The integer, of a value that is known to be an entity's id.
    #[inline]
    pub(crate) fn id(self) -> i64 {
        self.0 >> 2
    }

    pub fn as_attr(self) -> Option<Attr> {
        (self.0 & 3 == Self::TEXT).then_some(Attr((self.0 >> 2) as u32))
    }
}

/// An attribute: interned text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Attr(pub(crate) u32);

impl Attr {
    /// Its name, as a value.
    pub const fn val(self) -> Val {
        Val((self.0 as i64) << 2 | Val::TEXT)
    }
}

/// What is too large for a word, before it is interned.
#[derive(Clone, Copy, PartialEq)]
enum Key<'a> {
    Text(&'a str),
    Int(i64),
    Decimal(u64),
}

impl<'a> Key<'a> {
    fn of(value: &'a Value) -> Self {
        match value {
            Value::Text(text) => Key::Text(text),
            Value::Decimal(x) => Key::Decimal(x.to_bits()),
            Value::Int(n) => Key::Int(*n),
            Value::Bool(b) => Key::Int(i64::from(*b)),
        }
    }

    #[inline(always)]
    fn print(self) -> Print {
        let (words, size) = match self {
            Key::Text(text) => (Print::words(text.as_bytes()), text.len().min(Print::LONG as usize) as u32),
            Key::Int(n) => ([n as u64, 0], Print::LONG + 1),
            Key::Decimal(bits) => ([bits, 0], Print::LONG + 2),
        };
        Print { words, size }
    }

    /// The word itself, if the value fits in one.
    fn pack(value: &'a Value) -> Result<Val, Self> {
        let whole = |n| Val::checked_int(n).ok_or(Key::Int(n));
        match *value {
            Value::Bool(b) => Ok(Val::bool(b)),
            Value::Int(n) => whole(n),
            Value::Decimal(x) if x.fract() == 0.0 && x.abs() < i64::MAX as f64 => whole(x as i64),
            _ => Err(Key::of(value)),
        }
    }

    fn val(self, number: usize) -> Val {
        let tag = if matches!(self, Key::Text(_)) { Val::TEXT } else { Val::BOXED_NUMBER };
        Val((number as i64) << 2 | tag)
    }
}

/// Enough of a key to tell it from every other, unless it is long text. So most are found without being read.
#[derive(Clone, Copy, PartialEq)]
#[repr(Rust, packed(4))]
struct Print {
    words: [u64; 2],
    /// The length of text, up to `LONG`. Greater sizes mark the kinds of number.
    size: u32,
}

impl Print {
    const LONG: u32 = 17;

    /// The bytes at each end, which in short text are all of them. For long text, its hash.
    #[inline(always)]
    fn words(bytes: &[u8]) -> [u64; 2] {
        fn ends<const N: usize>(bytes: &[u8]) -> Option<[[u8; N]; 2]> {
            Some([*bytes.first_chunk()?, *bytes.last_chunk()?])
        }
        if bytes.len() >= Print::LONG as usize {
            [FxBuildHasher.hash_one(bytes), 0]
        } else if let Some(ends) = ends(bytes) {
            ends.map(u64::from_le_bytes)
        } else if let Some(ends) = ends(bytes) {
            ends.map(|end| u32::from_le_bytes(end).into())
        } else {
            [bytes.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)), 0]
        }
    }

    #[inline(always)]
    fn hash(self) -> u64 {
        let [first, last] = self.words;
        let product = u128::from(first ^ 0x243f_6a88_85a3_08d3) * u128::from(last ^ 0x9e37_79b9_7f4a_7c15);
        (product >> 64) as u64 ^ product as u64
    }
}

#[derive(Default)]
struct Table {
    values: Vec<Value>,
    numbers: HashTable<(Print, u32)>,
}

impl Table {
    #[inline(always)]
    fn find(&self, key: Key) -> Option<usize> {
        let print = key.print();
        let same = |&(known, n): &(Print, u32)| {
            known == print && (print.size != Print::LONG || Key::of(&self.values[n as usize]) == key)
        };
        self.numbers.find(print.hash(), same).map(|&(_, n)| n as usize)
    }

    fn find_or_add(&mut self, key: Key) -> usize {
        self.find(key).unwrap_or_else(|| {
            self.push(match key {
                Key::Text(text) => text.into(),
                Key::Int(n) => Value::Int(n),
                Key::Decimal(bits) => Value::Decimal(f64::from_bits(bits)),
            })
        })
    }

    fn push(&mut self, value: Value) -> usize {
        let (print, number) = (Key::of(&value).print(), self.values.len());
        self.numbers.insert_unique(print.hash(), (print, number as u32), |known| known.0.hash());
        self.values.push(value);
        number
    }
}

/// Interned text and large numbers. A `Val` stays valid as long as its `Symbols`.
#[derive(Default)]
pub struct Symbols {
    settled: Table,
    /// What was interned through a shared reference. Its numbers carry on from those of `settled`.
    computed: Mutex<Table>,
    /// Ids as a log wrote them, in order of the numbers that stand for them.
    labels: Vec<Val>,
    label_numbers: FxHashMap<Val, Val>,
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

    pub fn label_count(&self) -> usize {
        self.labels.len()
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
        Key::pack(value).unwrap_or_else(|key| self.settle(key))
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
        self.settled.find_or_add(key)
    }

    /// Moves what was interned through a shared reference to where it is found without a lock.
    pub fn settle_shared(&mut self) {
        let computed = self.computed.get_mut().unwrap_or_else(PoisonError::into_inner);
        computed.numbers.clear();
        computed.values.drain(..).for_each(|value| _ = self.settled.push(value));
    }

    /// Interns through a shared reference, for the results of functions and for threads that parse.
    #[inline]
    pub fn share(&self, value: &Value) -> Val {
        Key::pack(value).unwrap_or_else(|key| self.share_key(key))
    }

    #[inline]
    pub fn share_text(&self, text: &str) -> Val {
        self.share_key(Key::Text(text))
    }

    #[inline]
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

    #[inline]
    pub fn order(&self, a: Val, b: Val) -> Option<Ordering> {
        if (a.0 | b.0) & 3 == 0 { Some(a.cmp(&b)) } else { self.order_of_values(a, b) }
    }

    #[inline(never)]
    fn order_of_values(&self, a: Val, b: Val) -> Option<Ordering> {
        self.value(a).order(&self.value(b))
    }
}
