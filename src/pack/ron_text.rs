//! Reads RON so that every piece of text remembers where it stands in its file.

use std::fmt;
use std::marker::PhantomData;

use ron::error::SpannedResult;
use ron::value::RawValue;
use serde::de::{self, Deserialize, Deserializer, MapAccess, Visitor};

use crate::sift::Value;
use crate::sift::diagnostic::{Report, Span};
use crate::sift::lang::form::{self, Form};

/// A value as it was typed, borrowed from the file.
#[derive(Clone, Copy)]
pub struct Raw<'a>(&'a str);

impl<'de: 'a, 'a> Deserialize<'de> for Raw<'a> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        <&RawValue>::deserialize(input).map(|raw| Raw(raw.trim().get_ron()))
    }
}

/// A map, in the order of the file.
#[derive(Clone)]
pub struct Table<K, V>(pub Vec<(K, V)>);

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        Table(Vec::new())
    }
}

impl<'de, K: Deserialize<'de>, V: Deserialize<'de>> Deserialize<'de> for Table<K, V> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        struct Entries<K, V>(PhantomData<(K, V)>);
        impl<'de, K: Deserialize<'de>, V: Deserialize<'de>> Visitor<'de> for Entries<K, V> {
            type Value = Table<K, V>;
            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a table in { }")
            }
            fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Self::Value, M::Error> {
                std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Table)
            }
        }
        input.deserialize_map(Entries(PhantomData))
    }
}

/// Text from a file, with its place.
#[derive(Clone, Debug, Default)]
pub struct Text {
    pub text: String,
    pub span: Span,
}

impl Text {
    pub fn of(form: &Form) -> Option<Text> {
        Some(Text { text: form.text()?.into(), span: form.span })
    }
}

pub fn read<'a, T: de::Deserialize<'a>>(text: &'a str) -> SpannedResult<T> {
    ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME).from_str(text)
}

/// One RON file, as the report holds it.
#[derive(Clone, Copy)]
pub struct RonFile<'a> {
    pub text: &'a str,
    pub whole: Span,
}

impl<'a> RonFile<'a> {
    pub fn add(path: &str, text: &'a str, report: &mut Report) -> Self {
        let whole = report.add_file(path, text);
        RonFile { text: &text[text.len() - whole.end..], whole }
    }

    pub fn parse<T: de::Deserialize<'a>>(self) -> SpannedResult<T> {
        read(self.text)
    }

    /// A list, or one item with no brackets around it. A file with nothing in it yet has none.
    pub fn parse_one_or_many<T: de::Deserialize<'a>>(self) -> SpannedResult<Vec<T>> {
        // This stops at the first item of a list, so it costs little.
        match ron::from_str::<Vec<()>>(self.text) {
            _ if self.text.lines().all(|line| line.trim().is_empty() || line.trim().starts_with("//")) => {
                Ok(Vec::new())
            }
            Err(error) if error.code == ron::Error::ExpectedArray => self.parse().map(|one| vec![one]),
            _ => self.parse(),
        }
    }

    pub fn span(self, raw: Raw) -> Span {
        let start = raw.0.as_ptr().addr() - self.text.as_ptr().addr();
        Span { start, end: start + raw.0.len(), ..self.whole }
    }

    pub fn text(self, raw: Raw, report: &mut Report) -> Text {
        let span = self.span(raw);
        // Most text has no escapes, and is what stands between its quotes.
        let inside = raw.0.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let plain = inside.filter(|inside| !inside.contains('\\'));
        let text = plain.map_or_else(|| ron::from_str(raw.0), |plain| Ok(plain.into())).unwrap_or_else(|_| {
            report.error(span, "text belongs here").hint("put it in straight quotes");
            String::new()
        });
        Text { text, span }
    }

    pub fn texts(self, raws: &[Raw], report: &mut Report) -> Vec<Text> {
        raws.iter().map(|&raw| self.text(raw, report)).collect()
    }

    pub fn strings(self, raws: &[Raw], report: &mut Report) -> Vec<String> {
        raws.iter().map(|&raw| self.text(raw, report).text).collect()
    }

    /// A whole number or a truth, if that is what was typed.
    pub fn plain(self, raw: Raw) -> Option<Value> {
        raw.0.parse().map(Value::Int).or_else(|_| raw.0.parse().map(Value::Bool)).ok()
    }

    /// The clauses inside a string, at their true lines and columns.
    pub fn clauses(self, raw: Raw, report: &mut Report) -> Vec<Form> {
        let (span, typed) = (self.span(raw), raw.0);
        match (typed.find('"'), typed.rfind('"')) {
            (Some(open), Some(close)) if open < close && (open > 0 || !typed.contains('\\')) => {
                form::read(Span { start: span.start + open + 1, end: span.start + close, ..span }, report)
            }
            _ => {
                report
                    .error(span, "clauses belong in a raw string")
                    .hint("write them between r#\" and \"#, with no backslash before a quote");
                Vec::new()
            }
        }
    }
}
