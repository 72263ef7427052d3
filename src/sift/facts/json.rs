//! Reads a chronicle, JSON Lines with one entity to a line, straight into facts.

use std::fmt;
use std::io::{BufRead, Read};

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};

use super::{EntityBuf, Fact, Facts};
use crate::sift::diagnostic::Diagnostic;
use crate::sift::value::{Attr, Symbols, Val, Value};

/// The longest line of a chronicle, in bytes.
const LONGEST_LINE: usize = 16 << 20;

/// A chronicle that is being read.
pub struct Log<R> {
    name: String,
    input: R,
    line: String,
    number: usize,
    facts_read: usize,
}

impl<R: BufRead> Log<R> {
    /// `name` is what errors call the input.
    pub fn new(name: &str, input: R) -> Self {
        Log { name: name.into(), input, line: String::new(), number: 0, facts_read: 0 }
    }

    /// The id of the next entity, with its facts put in `fields`.
    pub fn next(&mut self, symbols: &mut Symbols, fields: &mut Vec<Fact>) -> Result<Option<Val>, Box<Diagnostic>> {
        loop {
            self.line.clear();
            self.number += 1;
            let read = self.input.by_ref().take(LONGEST_LINE as u64 + 1).read_line(&mut self.line);
            let text = self.line.trim_start_matches('\u{feff}').trim_end();
            let fail = |at, message| Box::new(Diagnostic::in_line(&self.name, self.number, text, (at, at), message));
            match read {
                Ok(0) => return Ok(None),
                Ok(length) if length > LONGEST_LINE => return Err(fail(0, "this line is longer than 16 MB".into())),
                Ok(_) if text.is_empty() => continue,
                Ok(_) => {}
                Err(error) => return Err(fail(0, format!("this line cannot be read: {error}"))),
            }
            let mut json = serde_json::Deserializer::from_str(text);
            if let Err(error) = (FieldsSeed { symbols, fields }).deserialize(&mut json).and_then(|()| json.end()) {
                let cause = error.to_string();
                let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause);
                let mut problem = fail(error.column().saturating_sub(1), format!("this line is no entity: {cause}"));
                problem.hint(r#"a chronicle has one JSON object on each line, such as {"id":1,"type":"event"}"#);
                return Err(problem);
            }
            let id = take_id(fields, symbols.attr("id")).map_err(|message| fail(0, message.into()))?;
            self.facts_read += fields.len();
            if self.facts_read > Facts::LIMIT {
                return Err(fail(0, format!("a chronicle holds at most {} facts", Facts::LIMIT)));
            }
            return Ok(Some(id));
        }
    }
}

/// Adds every line of `input` to `facts`. Lines that share an id describe one entity.
pub fn read_chronicle(facts: &mut Facts, name: &str, input: impl BufRead) -> Result<(), Box<Diagnostic>> {
    let (mut log, mut fields, mut entity) = (Log::new(name, input), Vec::new(), EntityBuf::default());
    // Joining the parts of an entity line by line would copy it once for each.
    let mut later_parts: Vec<(Val, Fact)> = Vec::new();
    while let Some(id) = log.next(&mut facts.symbols, &mut fields)? {
        if facts.entity(id).is_empty() {
            entity.refill(&mut fields);
            facts.put(id, entity.view());
        } else {
            later_parts.extend(fields.drain(..).map(|fact| (id, fact)));
        }
    }
    later_parts.sort_unstable();
    for parts in later_parts.chunk_by(|a, b| a.0 == b.0) {
        facts.amend(parts[0].0, &[], &parts.iter().map(|part| part.1).collect::<Vec<_>>());
    }
    Ok(())
}

fn take_id(fields: &mut Vec<Fact>, id_attr: Attr) -> Result<Val, &'static str> {
    let at = fields.iter().position(|field| field.0 == id_attr).ok_or("this entity has no `id`")?;
    let id = fields.swap_remove(at).1;
    if fields.iter().any(|field| field.0 == id_attr) {
        return Err("this entity has more than one `id`");
    }
    id.as_int().map(|_| id).ok_or("an `id` must be a whole number of at most 18 digits")
}

/// Reads a JSON object's fields as facts, with no tree in between.
pub struct FieldsSeed<'a> {
    pub symbols: &'a mut Symbols,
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

struct Name<'a>(&'a mut Symbols);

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

    fn visit_str<E>(self, name: &str) -> Result<Attr, E> {
        Ok(self.0.attr(name))
    }
}

struct Values<'a> {
    attr: Attr,
    symbols: &'a mut Symbols,
    fields: &'a mut Vec<Fact>,
}

impl Values<'_> {
    #[inline]
    fn push<E>(self, value: Value) -> Result<(), E> {
        self.fields.push((self.attr, self.symbols.intern(&value)));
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
        write!(f, "`{}` to be a number, text, true, false, null or a list of them", self.symbols.show(self.attr.val()))
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_bool<E>(self, b: bool) -> Result<(), E> {
        self.push(Value::Bool(b))
    }

    fn visit_i64<E>(self, n: i64) -> Result<(), E> {
        self.push(Value::Int(n))
    }

    fn visit_u64<E>(self, n: u64) -> Result<(), E> {
        self.push(i64::try_from(n).map_or(Value::Decimal(n as f64), Value::Int))
    }

    fn visit_f64<E>(self, x: f64) -> Result<(), E> {
        self.push(Value::Decimal(x))
    }

    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        self.fields.push((self.attr, self.symbols.text(text)));
        Ok(())
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut list: S) -> Result<(), S::Error> {
        let Values { attr, symbols, fields } = self;
        while list.next_element_seed(Values { attr, symbols, fields })?.is_some() {}
        Ok(())
    }
}
