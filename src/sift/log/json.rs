//! Reads one JSON object as a row, straight into facts. Each object in a list becomes an entity of its own.

use std::fmt;

use serde::de::{self, Deserialize, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::batch::{Batch, Edit, Role, Row, Words};
use super::fault::Fault;
use crate::sift::facts::Fact;
use crate::sift::value::{Attr, Symbols, Val, Value};

pub(super) const SHAPE: &str =
    r#"each row is a JSON object such as {"id":1,"type":"event"}, on a line of its own or in one array"#;
/// Each field of an object repeats the object's name, so that must be short.
const LONGEST_PATH: usize = 1000;
/// What `null` is read as under `$set` and `$remove`.
const NOTHING: Val = Val::LEAST;

pub(super) struct Reader<'a> {
    symbols: &'a Symbols,
    words: &'a Words,
    batch: &'a mut Batch,
    /// Those of the row, and above them those of any part that is being read.
    pub fields: Vec<Fact>,
    line: usize,
    /// The place in the batch of the row's first part.
    start: usize,
    edits: Vec<Edit>,
    is_editing: bool,
    /// Whether a number has come that may have lost digits, and whether to look at each value's text so that none does.
    is_rounded: bool,
    is_careful: bool,
    crossed: Option<usize>,
}

impl<'a> Reader<'a> {
    pub fn new(symbols: &'a Symbols, words: &'a Words, batch: &'a mut Batch) -> Self {
        let (fields, line, edits, is_editing, is_rounded, is_careful, crossed) = Default::default();
        Reader {
            symbols,
            words,
            start: batch.rows.len(),
            batch,
            fields,
            line,
            edits,
            is_editing,
            is_rounded,
            is_careful,
            crossed,
        }
    }

    /// Reads an object, which starts on `line`, as a row.
    #[inline]
    pub fn row(&mut self, text: &str, line: usize) -> Result<(), Fault> {
        self.line = line;
        loop {
            let mut json = serde_json::Deserializer::from_str(text);
            let read = de::Deserializer::deserialize_map(&mut json, Fields(self)).and_then(|()| json.end());
            read.map_err(|error| unreadable(text, line, &error))?;
            if !std::mem::take(&mut self.is_rounded) || self.is_careful {
                self.is_careful = false;
                return self.end_row(line);
            }
            self.batch.truncate(self.start);
            (self.fields, self.edits, self.is_careful) = (Vec::new(), Vec::new(), true);
        }
    }

    /// Reads a table's cell as values of the row under way, and says whether it was JSON.
    pub fn cell(&mut self, attr: Attr, text: &str, line: usize) -> bool {
        let is_json = serde_json::from_str::<serde_json::Value>(text).is_ok();
        (self.line, self.is_careful) = (line, true);
        is_json && Values::of(self, attr).deserialize(&mut serde_json::Deserializer::from_str(text)).is_ok()
    }

    /// Takes `fields` as a row.
    #[inline]
    pub fn end_row(&mut self, line: usize) -> Result<(), Fault> {
        if let Some(at) = self.crossed {
            return Err(self.crossing(at, line));
        }
        let place = self.batch.rows.len();
        self.batch.push(Row::new(line, Role::Row, place > self.start), &mut self.fields, self.words)?;
        self.start = place + 1;
        if !self.edits.is_empty() {
            if self.batch.rows[place].id.is_none() {
                return Err(Fault::new(line, "a row with `$set` or `$remove` needs the `id` of what it changes"));
            }
            self.batch.edits.extend(self.edits.drain(..).map(|edit| (place, edit)));
        }
        Ok(())
    }

    #[cold]
    fn crossing(&self, at: usize, line: usize) -> Fault {
        let (list, [a, b]) = &self.words.crossed[at];
        let list = self.symbols.show(list.val());
        let message = format!("`{list}` has several objects here, so `{a}` could be of one and `{b}` of another");
        let [a, b] = [a, b].map(|name| &name[list.len() + 1..]);
        Fault::new(line, message).hint(format!("name the object: [?e {list} ?one] [?one {a} …] [?one {b} …]"))
    }

    /// The fields of an object `within` another are named `outer.inner`.
    #[inline]
    fn object<'de, M: MapAccess<'de>>(&mut self, mut map: M, within: Option<Attr>) -> Result<(), M::Error> {
        while let Some(attr) = map.next_key_seed(Name(self.symbols, within))? {
            map.next_value_seed(Values::of(self, attr))?;
        }
        Ok(())
    }

    fn edit<'de, M: MapAccess<'de>>(&mut self, map: M, sets: bool) -> Result<(), M::Error> {
        let start = self.fields.len();
        self.is_editing = true;
        self.object(map, None)?;
        self.is_editing = false;
        let facts = self.fields.split_off(start);
        self.edits.extend(facts.iter().filter(|fact| sets || fact.1 == NOTHING).map(|fact| Edit::Clear(fact.0)));
        let given = facts.into_iter().filter(|fact| fact.1 != NOTHING);
        self.edits.extend(given.map(if sets { Edit::Add } else { Edit::Remove }));
        Ok(())
    }
}

#[cold]
fn unreadable(text: &str, line: usize, error: &serde_json::Error) -> Fault {
    let (cause, below) = (error.to_string(), error.line().saturating_sub(1));
    let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause);
    let row = if below == 0 { "this row".into() } else { format!("the row that starts on line {line}") };
    Fault {
        text: text.lines().nth(below).unwrap_or_default().into(),
        column: error.column().saturating_sub(1),
        ..Fault::new(line + below, format!("{row} cannot be read: {cause}")).hint(SHAPE)
    }
}

struct Fields<'r, 'a>(&'r mut Reader<'a>);

impl<'de> Visitor<'de> for Fields<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    #[inline]
    fn visit_map<M: MapAccess<'de>>(self, map: M) -> Result<(), M::Error> {
        self.0.object(map, None)
    }
}

struct Name<'a>(&'a Symbols, Option<Attr>);

impl<'de> DeserializeSeed<'de> for Name<'_> {
    type Value = Attr;

    #[inline]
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
        let Some(outer) = self.1 else { return Ok(self.0.share_attr(name)) };
        match format!("{}.{name}", self.0.show(outer.val())) {
            path if path.len() > LONGEST_PATH => {
                Err(E::custom(format!("a dotted name has at most {LONGEST_PATH} bytes")))
            }
            path => Ok(self.0.share_attr(&path)),
        }
    }
}

struct Values<'r, 'a> {
    reader: &'r mut Reader<'a>,
    attr: Attr,
    /// What names reach it by: its attribute, or for a list in a list, such as `grid.0`.
    name: Attr,
    /// The name of the list that it is a member of, and its position there.
    place: Option<(Attr, usize)>,
}

impl<'r, 'a> Values<'r, 'a> {
    #[inline]
    fn of(reader: &'r mut Reader<'a>, attr: Attr) -> Self {
        Values { reader, attr, name: attr, place: None }
    }

    #[inline]
    fn push<E>(self, value: Val) -> Result<(), E> {
        self.reader.fields.push((self.attr, value));
        Ok(())
    }

    #[inline]
    fn share<E>(self, value: &Value) -> Result<(), E> {
        let value = self.reader.symbols.share(value);
        self.push(value)
    }

    fn part<'de, M: MapAccess<'de>>(self, map: M, (list, position): (Attr, usize)) -> Result<(), M::Error> {
        let Values { reader, attr, .. } = self;
        let (start, first, words) = (reader.fields.len(), reader.batch.rows.len(), reader.words);
        let was_editing = std::mem::take(&mut reader.is_editing);
        reader.object(map, None)?;
        reader.is_editing = was_editing;
        let mut own = reader.fields.split_off(start);
        for reach in
            words.reaches.iter().filter(|reach| reach.list == list && reach.position.is_none_or(|at| at == position))
        {
            reader
                .fields
                .extend(own.iter().filter(|fact| Some(fact.0) == reach.field).map(|fact| (reach.name, fact.1)));
        }
        if position > 0 {
            reader.crossed = reader.crossed.or(words.crossed.iter().position(|crossed| crossed.0 == list));
        }
        let place = reader.batch.rows.len();
        reader.fields.push((attr, Val::part(place)));
        let row = Row::new(reader.line, Role::Part(attr), place > first);
        reader.batch.push(row, &mut own, words).map_err(|fault| de::Error::custom(fault.message))
    }

    #[cold]
    fn carefully<'de, D: de::Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        let text = <&RawValue>::deserialize(json)?.get();
        if text.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit()) {
            return self.share(&text.parse().map_or_else(|_| text.into(), Value::of_whole));
        }
        de::Deserializer::deserialize_any(&mut serde_json::Deserializer::from_str(text), self)
            .map_err(de::Error::custom)
    }
}

impl<'de> DeserializeSeed<'de> for Values<'_, '_> {
    type Value = ();

    #[inline]
    fn deserialize<D: de::Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        if self.reader.is_careful { self.carefully(json) } else { json.deserialize_any(self) }
    }
}

impl<'de> Visitor<'de> for Values<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value")
    }

    #[inline(never)]
    fn visit_map<M: MapAccess<'de>>(self, map: M) -> Result<(), M::Error> {
        let words = self.reader.words;
        match self.place {
            Some(place) => self.part(map, place),
            None if [words.set, words.remove].contains(&self.attr) => self.reader.edit(map, self.attr == words.set),
            None => self.reader.object(map, Some(self.attr)),
        }
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        if self.reader.is_editing && self.place.is_none() { self.push(NOTHING) } else { Ok(()) }
    }

    fn visit_bool<E>(self, truth: bool) -> Result<(), E> {
        self.push(Val::bool(truth))
    }

    fn visit_i64<E>(self, n: i64) -> Result<(), E> {
        self.share(&Value::Int(n))
    }

    #[inline]
    fn visit_u64<E>(self, n: u64) -> Result<(), E> {
        if n <= Val::MAX_INT as u64 { self.push(Val::int(n as i64)) } else { self.share(&Value::of_whole(n.into())) }
    }

    fn visit_f64<E>(self, x: f64) -> Result<(), E> {
        self.reader.is_rounded |= x.abs() >= i64::MAX as f64;
        self.share(&Value::Decimal(x))
    }

    #[inline]
    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        let value = self.reader.symbols.share_text(text);
        self.push(value)
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut list: S) -> Result<(), S::Error> {
        let Values { reader, attr, name, .. } = self;
        let words = reader.words;
        for position in 0.. {
            let reaches = words.reaches.iter().filter(|reach| reach.list == name && reach.position == Some(position));
            let (member, start) = (reaches.clone().next().map(|reach| reach.member), reader.fields.len());
            // No name reaches into a list whose own place nobody has asked for.
            let values = Values { reader, attr, name: member.unwrap_or(words.set), place: Some((name, position)) };
            if list.next_element_seed(values)?.is_none() {
                reader.fields.extend((reader.is_editing && position == 0).then_some((attr, NOTHING)));
                break;
            }
            for reach in reaches.filter(|reach| reach.field.is_none()) {
                let own: Vec<_> = reader.fields[start..].iter().filter(|fact| fact.0 == attr).copied().collect();
                reader.fields.extend(own.into_iter().map(|fact| (reach.name, fact.1)));
            }
        }
        Ok(())
    }
}
