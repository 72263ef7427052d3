//! One value of a spec, which remembers where it stood in its file.

use std::cell::Cell;
use std::ops::Range;

use ron::value::RawValue;
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};

use crate::sift::Value;

thread_local! {
    /// The address and the length of the text being read. Serde has no way to hand them to a field.
    static SOURCE: Cell<(usize, usize)> = const { Cell::new((0, 0)) };
}

/// Runs `read`, and has each word that it takes from `text` record its place there.
pub(super) fn with_places<T>(text: &str, read: impl FnOnce() -> T) -> T {
    let outer = SOURCE.replace((text.as_ptr().addr(), text.len()));
    let result = read();
    SOURCE.set(outer);
    result
}

/// Text, a number or a truth. Any value can be read as one, so that the checker can say what belongs there instead.
/// Words are equal whatever their places.
#[derive(Clone, Debug, Default)]
pub struct Word {
    content: String,
    /// Whether it is something other than text, in which case `content` is its RON.
    is_bare: bool,
    place: Option<Range<usize>>,
}

impl Word {
    pub fn number(number: i64) -> Word {
        Word { content: number.to_string(), is_bare: true, place: None }
    }

    pub fn truth(truth: bool) -> Word {
        Word { content: truth.to_string(), is_bare: true, place: None }
    }

    /// Text that stands for this word, so that a mistake in it is reported here.
    pub fn in_place_of(&self, text: String) -> Word {
        Word { content: text, is_bare: false, place: self.place.clone() }
    }

    pub fn text(&self) -> Option<&str> {
        (!self.is_bare).then_some(&self.content)
    }

    /// A whole number or a truth, if that is what it is.
    pub fn plain(&self) -> Option<Value> {
        let typed = self.is_bare.then_some(&self.content)?;
        typed.parse().map(Value::Int).or_else(|_| typed.parse().map(Value::Bool)).ok()
    }

    /// Its bytes in the text that it was read from, with its quotes.
    pub fn place(&self) -> Option<Range<usize>> {
        self.place.clone()
    }
}

impl<T: Into<String>> From<T> for Word {
    fn from(text: T) -> Word {
        Word { content: text.into(), is_bare: false, place: None }
    }
}

impl PartialEq for Word {
    fn eq(&self, other: &Word) -> bool {
        self.content == other.content && self.is_bare == other.is_bare
    }
}

impl<'de> Deserialize<'de> for Word {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let typed = <&RawValue>::deserialize(input)?.trim().get_ron();
        let (address, length) = SOURCE.get();
        let start = typed.as_ptr().addr().checked_sub(address).filter(|&start| start < length);
        // Most text has no escapes, and is what stands between its quotes.
        let inside = typed.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let text =
            inside.filter(|inside| !inside.contains('\\')).map(String::from).or_else(|| ron::from_str(typed).ok());
        Ok(Word {
            is_bare: text.is_none(),
            content: text.unwrap_or_else(|| typed.into()),
            place: start.map(|start| start..start + typed.len()),
        })
    }
}

impl Serialize for Word {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        if self.is_bare { verbatim(&self.content, output) } else { output.serialize_str(&self.content) }
    }
}

/// Clauses are parsed where they stand in the file, so they are written in a raw string, which has no escapes.
pub(super) fn as_clauses<S: Serializer>(clauses: &Option<Word>, output: S) -> Result<S::Ok, S::Error> {
    let Some(text) = clauses.as_ref().and_then(Word::text) else { return clauses.serialize(output) };
    let fence = "#".repeat(text.matches('#').count() + 1);
    verbatim(&format!("r{fence}\"{text}\"{fence}"), output)
}

fn verbatim<S: Serializer>(ron: &str, output: S) -> Result<S::Ok, S::Error> {
    RawValue::from_ron(ron).map_err(<S::Error as ser::Error>::custom)?.serialize(output)
}
