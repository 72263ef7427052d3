//! Emphasis: `*italic*`, `**bold**` and `***both***`, which nest. Any other star is only a star.
//!
//! `\*` is always a star. `\|` shows as nothing, and parts a mark from a neighbour that would make it a star, as in
//! `2\|*3*\|4`. Only before `*` and `|` is a backslash special, and there `\\` is one backslash.

mod format_1;
mod read;
mod toggle;
mod write;

pub use format_1::from_format_1;
pub use read::runs;
pub use toggle::toggled;

use std::ops::Range;

/// Emphasis ends with its paragraph.
pub const BREAKS: [char; 2] = ['\n', '\r'];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Style {
    pub italic: bool,
    pub bold: bool,
}

impl Style {
    /// What a mark of so many stars turns on or off.
    fn of_mark(stars: usize) -> Style {
        Style { italic: stars & 1 != 0, bold: stars & 2 != 0 }
    }

    /// How many stars it takes to turn it on or off. Each bit is one emphasis.
    fn stars(self) -> usize {
        usize::from(self.italic) | usize::from(self.bold) << 1
    }
}

/// A stretch of prose in one style.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub range: Range<usize>,
    pub style: Style,
    /// Whether it is for the writer alone: the stars that turn a style on or off, or an escape.
    pub is_mark: bool,
}

/// A character that a reader sees.
pub type Letter = (char, Style);

/// Prose as a reader sees it.
pub fn letters(prose: &str) -> Vec<Letter> {
    placed(prose, &runs(prose)).map(|(_, letter)| letter).collect()
}

/// Each letter of these runs, after its place in the prose.
fn placed(prose: &str, runs: &[Run]) -> impl Iterator<Item = (usize, Letter)> {
    runs.iter()
        .filter(|run| !run.is_mark)
        .flat_map(|run| prose[run.range.clone()].char_indices().map(|(at, c)| (run.range.start + at, (c, run.style))))
}

#[cfg(test)]
mod tests;
