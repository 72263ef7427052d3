//! Reads a flat JSON object, as stories store them, straight into facts.

use std::fmt;

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};

use super::Fact;
use crate::sift::value::{Attr, Symbols, Value};

/// Reads a JSON object's fields as facts, with no tree in between.
pub struct FieldsSeed<'a> {
    pub symbols: &'a Symbols,
    pub fields: &'a mut Vec<Fact>,
}

impl<'de> DeserializeSeed<'de> for FieldsSeed<'_> {
    type Value = ();
    fn deserialize<D: de::Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for FieldsSeed<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<(), M::Error> {
        while let Some(attr) = map.next_key_seed(Name(self.symbols))? {
            map.next_value_seed(Values { attr, symbols: self.symbols, fields: self.fields })?;
        }
        Ok(())
    }
}

struct Name<'a>(&'a Symbols);

impl<'de> DeserializeSeed<'de> for Name<'_> {
    type Value = Attr;
    fn deserialize<D: de::Deserializer<'de>>(self, json: D) -> Result<Attr, D::Error> {
        json.deserialize_str(self)
    }
}

impl Visitor<'_> for Name<'_> {
    type Value = Attr;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an attribute")
    }

    #[inline]
    fn visit_str<E: de::Error>(self, name: &str) -> Result<Attr, E> {
        Ok(self.0.share_attr(name))
    }
}

struct Values<'a> {
    attr: Attr,
    symbols: &'a Symbols,
    fields: &'a mut Vec<Fact>,
}

impl Values<'_> {
    #[inline]
    fn push<E>(self, value: Value) -> Result<(), E> {
        self.fields.push((self.attr, self.symbols.share(&value)));
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for Values<'_> {
    type Value = ();
    fn deserialize<D: de::Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Values<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_bool<E>(self, b: bool) -> Result<(), E> {
        self.push(Value::Bool(b))
    }

    fn visit_i64<E>(self, n: i64) -> Result<(), E> {
        self.push(Value::Int(n))
    }

    fn visit_u64<E>(self, n: u64) -> Result<(), E> {
        self.push(Value::of_whole(n.into()))
    }

    fn visit_f64<E>(self, x: f64) -> Result<(), E> {
        self.push(Value::Decimal(x))
    }

    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        self.fields.push((self.attr, self.symbols.share_text(text)));
        Ok(())
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut list: S) -> Result<(), S::Error> {
        let Values { attr, symbols, fields } = self;
        while list.next_element_seed(Values { attr, symbols, fields })?.is_some() {}
        Ok(())
    }
}
