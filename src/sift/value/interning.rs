//! A table that gives a number to each value that is too large for a word.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Val, Value};
use crate::sift::stamp::{self, Instant};

/// What is too large for a word, before it is interned.
#[derive(Clone, Copy, PartialEq)]
pub enum Key<'a> {
    Text(&'a str),
    Whole(i128),
    Decimal(u64),
}

impl<'a> Key<'a> {
    fn of(value: &'a Value) -> Self {
        match value {
            Value::Text(text) => Key::Text(text),
            Value::Decimal(x) => Key::Decimal(x.to_bits()),
            Value::Int(n) => Key::Whole((*n).into()),
            Value::Long(n) => Key::Whole(*n),
            Value::Bool(b) => Key::Whole((*b).into()),
        }
    }

    #[inline(always)]
    fn print(self) -> Print {
        let (words, size) = match self {
            Key::Text(text) => (Print::words(text.as_bytes()), text.len().min(Print::LONG as usize) as u32),
            Key::Whole(n) => ([n as u64, (n >> 64) as u64], Print::LONG + 1),
            Key::Decimal(bits) => ([bits, 0], Print::LONG + 2),
        };
        Print { words, size }
    }

    /// The word itself, if the value fits in one.
    pub fn pack(value: &'a Value) -> Result<Val, Self> {
        let whole = |n: i64| Val::checked_int(n).ok_or(Key::Whole(n.into()));
        match *value {
            Value::Bool(b) => Ok(Val::bool(b)),
            Value::Int(n) => whole(n),
            Value::Long(n) if let Ok(n) = n.try_into() => whole(n),
            Value::Decimal(x) if x.fract() == 0.0 && x.abs() < i64::MAX as f64 => whole(x as i64),
            _ => Err(Key::of(value)),
        }
    }

    pub fn val(self, number: usize) -> Val {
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
pub struct Interner {
    pub values: Vec<Value>,
    numbers: HashTable<(Print, u32)>,
    /// Of those that are stamps, by number.
    pub instants: FxHashMap<u32, Instant>,
}

impl Interner {
    #[inline(always)]
    pub fn find(&self, key: Key) -> Option<usize> {
        let print = key.print();
        let same = |&(known, n): &(Print, u32)| {
            known == print && (print.size != Print::LONG || Key::of(&self.values[n as usize]) == key)
        };
        self.numbers.find(print.hash(), same).map(|&(_, n)| n as usize)
    }

    pub fn find_or_add(&mut self, key: Key) -> usize {
        self.find(key).unwrap_or_else(|| {
            let instant = if let Key::Text(text) = key { stamp::instant(text) } else { None };
            self.push(
                instant,
                match key {
                    Key::Text(text) => text.into(),
                    Key::Whole(n) => Value::of_whole(n),
                    Key::Decimal(bits) => Value::Decimal(f64::from_bits(bits)),
                },
            )
        })
    }

    fn push(&mut self, instant: Option<Instant>, value: Value) -> usize {
        let (print, number) = (Key::of(&value).print(), self.values.len());
        self.numbers.insert_unique(print.hash(), (print, number as u32), |known| known.0.hash());
        self.values.push(value);
        self.instants.extend(instant.map(|instant| (number as u32, instant)));
        number
    }

    /// Takes all that another has, in order.
    pub fn append(&mut self, other: &mut Interner) {
        other.numbers.clear();
        for (value, number) in other.values.drain(..).zip(0..) {
            self.push(other.instants.remove(&number), value);
        }
    }
}
