//! Reads RON so that every piece of text remembers where it stands in its file.

use std::fmt;
use std::marker::PhantomData;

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

    pub fn parse<T: de::Deserialize<'a>>(self, report: &mut Report) -> Option<T> {
        let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
        let error = match options.from_str(self.text) {
            Ok(value) => return Some(value),
            Err(error) => error,
        };
        let offset = |at: ron::error::Position| {
            let line: usize = self.text.split_inclusive('\n').take(at.line.saturating_sub(1)).map(str::len).sum();
            self.text[line..]
                .char_indices()
                .nth(at.col.saturating_sub(1))
                .map_or(self.text.len(), |(byte, _)| line + byte)
        };
        let (start, end) = (offset(error.span.start), offset(error.span.end));
        let start = end - self.text[start.min(end)..end].trim_start().len();
        let span = Span { start, end, ..self.whole };
        match &error.code {
            ron::Error::NoSuchStructField { expected, found, .. }
            | ron::Error::NoSuchEnumVariant { expected, found, .. } => {
                let problem = report.error(span, format!("`{found}` means nothing here"));
                problem.hint(format!("the choices are {}", expected.join(", "))).suggest(found, *expected);
            }
            cause => _ = report.error(span, cause.to_string()),
        }
        None
    }

    /// A list, or one item with no brackets around it.
    pub fn parse_one_or_many<T: de::Deserialize<'a>>(self, report: &mut Report) -> Option<Vec<T>> {
        // This stops at the first item of a list, so it costs little.
        match ron::from_str::<Vec<()>>(self.text) {
            Err(error) if error.code == ron::Error::ExpectedArray => self.parse(report).map(|one| vec![one]),
            _ => self.parse(report),
        }
    }

    pub fn span(self, raw: Raw) -> Span {
        let start = raw.0.as_ptr().addr() - self.text.as_ptr().addr();
        Span { start, end: start + raw.0.len(), ..self.whole }
    }

    pub fn text(self, raw: Raw, report: &mut Report) -> Text {
        let span = self.span(raw);
        let text = ron::from_str(raw.0).unwrap_or_else(|_| {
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
