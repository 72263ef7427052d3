//! Keeps the look of prose from a story of format 1, whose marks had to match in length and had no escapes.

use std::ops::Range;

use super::write::written;
use super::{BREAKS, Letter, Run, Style, letters, placed};
use crate::prose::is_in_word;

/// Prose that shows what this showed in format 1. A paragraph that does so already is left as it is.
pub fn from_format_1(prose: &str) -> String {
    let (shown, mut breaks, mut kept) = (shown(prose), prose.matches(BREAKS), String::new());
    for (typed, shown) in prose.split(BREAKS).zip(shown.split(|(c, _)| BREAKS.contains(c))) {
        kept += &if letters(typed) == shown { typed.into() } else { written(shown) };
        kept.extend(breaks.next());
    }
    kept
}

/// The letters of prose, as format 1 reads it.
pub(super) fn shown(prose: &str) -> Vec<Letter> {
    let (mut runs, mut style, mut at) = (Vec::new(), Style::default(), 0);
    for mark in marks(prose) {
        runs.push(Run { range: at..mark.start, style, is_mark: false });
        (style, at) = (Style::of_mark(style.stars() ^ mark.len()), mark.end);
    }
    runs.push(Run { range: at..prose.len(), style, is_mark: false });
    placed(prose, &runs).map(|(_, letter)| letter).collect()
}

/// The runs of asterisks that have a partner in their own paragraph, in order.
fn marks(prose: &str) -> Vec<Range<usize>> {
    let (mut paired, mut open, mut at) = (Vec::new(), [const { None::<Range<usize>> }; 3], 0);
    while let Some(start) = prose[at..].find(['*', '\n']).map(|found| at + found) {
        let length = prose[start..].bytes().take_while(|&byte| byte == b'*').count();
        at = start + length.max(1);
        let (before, after) = (prose[..start].chars().next_back(), prose[at..].chars().next());
        let hugs = |inside: Option<char>, outside: Option<char>| {
            inside.is_some_and(|c| !c.is_whitespace()) && !outside.is_some_and(is_in_word)
        };
        match length {
            0 => open.fill(None),
            1..=3
                if hugs(before, after)
                    && let Some(opener) = open[length - 1].take() =>
            {
                // What was opened inside it and never closed has lost its chance.
                open.iter_mut().for_each(|other| _ = other.take_if(|other| other.start > opener.start));
                paired.extend([opener, start..at]);
            }
            1..=3 if hugs(after, before) => open[length - 1] = Some(start..at),
            _ => {}
        }
    }
    paired.sort_by_key(|mark| mark.start);
    paired
}
