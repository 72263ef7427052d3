//! Gives the words of a spec their places in a file, for diagnostics to point at.

use super::spec::Word;
use crate::sift::diagnostic::{Report, Span};
use crate::sift::lang::form::{self, Form};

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

    /// Where a word that was read from this file stands.
    pub fn span(self, word: &Word) -> Span {
        let bytes = word.place().unwrap_or_default();
        Span { start: bytes.start, end: bytes.end, ..self.whole }
    }

    /// Where the first line is that starts with a field's name, or else the start of the file.
    pub fn field(self, name: &str) -> Span {
        let starts_line = |(at, _): &(usize, &str)| self.text[..*at].trim_end_matches([' ', '\t']).ends_with('\n');
        let start = self.text.match_indices(name).find(starts_line).map_or(0, |(at, _)| at);
        Span { start, end: start, ..self.whole }
    }

    /// Where some words first stand, for those that are read without their place.
    pub fn place_of(self, words: &str) -> Span {
        let (start, length) = self.text.find(words).map_or((0, 0), |start| (start, words.len()));
        Span { start, end: start + length, ..self.whole }
    }

    pub fn text(self, word: &Word, report: &mut Report) -> Text {
        let span = self.span(word);
        if word.text().is_none() {
            report.error(span, "text belongs here").hint("put it in straight quotes");
        }
        Text { text: word.text().unwrap_or_default().into(), span }
    }

    pub fn texts<'w>(self, words: impl IntoIterator<Item = &'w Word>, report: &mut Report) -> Vec<Text> {
        words.into_iter().map(|word| self.text(word, report)).collect()
    }

    pub fn strings(self, words: &[Word], report: &mut Report) -> Vec<String> {
        words.iter().map(|word| self.text(word, report).text).collect()
    }

    /// The clauses inside a string, at their true lines and columns.
    pub fn clauses(self, word: &Word, report: &mut Report) -> Vec<Form> {
        let span = self.span(word);
        let typed = &self.text[span.start..span.end];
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
