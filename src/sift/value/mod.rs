//! Values, as callers see them and as the engine packs them into one word.

mod interning;
mod symbols;

pub use symbols::Symbols;

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

/// The value of a fact. A reference to an entity is that entity's id, an `Int`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// A whole number.
    Int(i64),
    /// A whole number too long for an `Int`, as some logs have for keys.
    Long(i128),
    /// A number with a fraction. A whole decimal such as `2.0` is stored as the `Int` 2.
    Decimal(f64),
    /// `true` or `false`.
    Bool(bool),
    /// Any text. An ISO 8601 stamp is text, which is ordered and subtracted as an instant.
    Text(Arc<str>),
}

impl Value {
    pub(crate) fn of_whole(n: i128) -> Value {
        i64::try_from(n).map_or(Value::Long(n), Value::Int)
    }

    pub(crate) fn whole(&self) -> Option<i128> {
        match *self {
            Value::Int(n) => Some(n.into()),
            Value::Long(n) => Some(n),
            _ => None,
        }
    }

    pub(crate) fn number(&self) -> Option<f64> {
        match *self {
            Value::Int(n) => Some(n as f64),
            Value::Long(n) => Some(n as f64),
            Value::Decimal(x) => Some(x),
            _ => None,
        }
    }

    /// Numbers are ordered among numbers and text among text. Nothing else has an order.
    pub(crate) fn order(&self, other: &Value) -> Option<Ordering> {
        match (self, other) {
            _ if let Some((a, b)) = self.whole().zip(other.whole()) => Some(a.cmp(&b)),
            (Value::Text(a), Value::Text(b)) => Some(a.cmp(b)),
            _ => self.number()?.partial_cmp(&other.number()?),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Int(n) => n.fmt(f),
            Value::Long(n) => n.fmt(f),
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
            Value::Long(n) => out.serialize_i128(*n),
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

    /// Stands for an object that has no id of its own, by a number. It is shown as `#1`, `#2` and so on.
    pub(crate) const fn part(number: usize) -> Val {
        Val((number as i64 + 2) << 2 | Self::BOOL)
    }

    #[inline]
    pub(crate) fn as_part(self) -> Option<usize> {
        (self.0 & 3 == Self::BOOL && self.0 >> 2 >= 2).then(|| (self.0 >> 2) as usize - 2)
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
