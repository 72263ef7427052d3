//! Gets past the mistakes in a RON file, so that one run can report them all.
//!
//! RON stops at its first error. Each is reported, and then repaired in a copy: a misspelt field is respelt, and an item
//! that still cannot be read is blanked. Every byte keeps its place, so later errors have their true lines and columns.

use std::ops::Range;

use serde::de::DeserializeOwned;

use super::ron_text::RonFile;
use super::spec::{Word, parse};
use crate::sift::diagnostic::{Report, Span, nearest};

/// Each mistake costs another reading of its item.
const MOST_RESPELT: usize = 20;

/// A copy of a file that can be read, and the parts that had to be left out of it.
pub fn recover<T: DeserializeOwned>(file: RonFile, report: &mut Report) -> (String, Vec<Span>) {
    let items = match parse::<Vec<Word>>(file.text) {
        Ok(items) => items.iter().map(|item| file.span(item)).collect(),
        Err(error) if error.code == ron::Error::ExpectedArray => vec![file.whole],
        Err(error) => {
            describe(file.text, file.whole, &error, report);
            return (String::new(), vec![file.whole]);
        }
    };
    let (mut text, mut left_out) = (file.text.to_owned(), Vec::new());
    for item in items {
        let mut tries = 0..MOST_RESPELT;
        while let Err(error) = parse::<T>(&text[item.start..item.end]) {
            let (at, right) = describe(&text[item.start..item.end], item, &error, report);
            if tries.next().and(right).and_then(|right| respell(&mut text, at, &right)).is_none() {
                let end =
                    text[item.end..].trim_start().strip_prefix(',').map_or(item.end, |rest| text.len() - rest.len());
                text.replace_range(item.start..end, &" ".repeat(end - item.start));
                left_out.push(item);
                break;
            }
        }
    }
    (text, left_out)
}

/// Reports an error in `text`, which stands at `whole`. It gives the error's bytes, and the word that was likely meant.
fn describe(
    text: &str,
    whole: Span,
    error: &ron::error::SpannedError,
    report: &mut Report,
) -> (Range<usize>, Option<String>) {
    let offset = |at: ron::error::Position| {
        let line: usize = text.split_inclusive('\n').take(at.line.saturating_sub(1)).map(str::len).sum();
        text[line..].char_indices().nth(at.col.saturating_sub(1)).map_or(text.len(), |(byte, _)| line + byte)
    };
    let (start, end) = (offset(error.span.start), offset(error.span.end));
    let start = end - text[start.min(end)..end].trim_start().len();
    let span = Span { start: whole.start + start, end: whole.start + end, ..whole };
    let (message, hint) = match &error.code {
        ron::Error::NoSuchStructField { expected, found, .. }
        | ron::Error::NoSuchEnumVariant { expected, found, .. } => {
            let problem = report.error(span, format!("`{found}` means nothing here"));
            problem.hint(format!("the choices are {}", expected.join(", "))).suggest(found, *expected);
            return (span.start..span.end, nearest(found, *expected).filter(|_| text[start..end] == **found));
        }
        cause if let Some((slip, mend)) = super::slips::in_ron(text, start, cause) => {
            report.error(span, slip).hint(mend);
            return (span.start..span.end, None);
        }
        _ if text[start..].starts_with(['“', '”']) => {
            ("this is a curly quotation mark".into(), Some("put text in straight quotes"))
        }
        ron::Error::ExpectedComma => {
            ("a comma is missing before this".into(), Some("or is a bracket or a quote above unclosed?"))
        }
        ron::Error::ExpectedArray => ("a list belongs here".into(), Some("put it in square brackets: [\"like this\"]")),
        ron::Error::MissingStructField { field, .. } => (format!("this has no `{field}`"), None),
        cause => (cause.to_string(), None),
    };
    let problem = report.error(span, message);
    hint.into_iter().for_each(|hint| _ = problem.hint(hint));
    (span.start..span.end, None)
}

/// Writes `right` over a word, taking any more room from the spaces between it and the value that follows.
fn respell(text: &mut String, word: Range<usize>, right: &str) -> Option<()> {
    let start = text[..word.start].trim_end_matches([' ', '\t']).len();
    let is_between = |c: char| c.is_ascii_alphabetic() || " (:".contains(c);
    let after = text[word.end..].find(|c| !is_between(c)).map_or(text.len(), |length| word.end + length);
    let mut respelt = format!("{right}{}", &text[word.end..after]);
    while respelt.len() > after - start {
        respelt.remove(respelt.find(' ')?);
    }
    text.replace_range(start..after, &format!("{respelt:>0$}", after - start));
    Some(())
}
