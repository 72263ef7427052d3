//! Cuts prose into paragraphs of styled letters, which is how every format but plain text takes it.

use crate::prose::{BREAKS, Letter, Style, letters};

/// No format drops or merges these, as they all do spaces.
pub const FIXED_SPACE: char = '\u{a0}';

pub struct Paragraph {
    /// The space before its first letter, with none that could be dropped.
    pub indent: String,
    pub letters: Vec<Letter>,
}

/// A writer who presses Enter once means a new paragraph.
pub fn paragraphs(prose: &str) -> Vec<Paragraph> {
    let paragraph = |line: &[Letter]| {
        let is_seen = |(c, _): &Letter| !c.is_whitespace();
        let (start, end) = (line.iter().position(is_seen)?, line.iter().rposition(is_seen)?);
        let fixed = |&(c, _): &Letter| {
            let space = if c == ' ' || c.is_control() { FIXED_SPACE } else { c };
            std::iter::repeat_n(space, if c == '\t' { 4 } else { 1 })
        };
        Some(Paragraph { indent: line[..start].iter().flat_map(fixed).collect(), letters: line[start..=end].to_vec() })
    };
    letters(prose).split(|(c, _)| BREAKS.contains(c)).filter_map(paragraph).collect()
}

/// Whether the writer has indented a passage, so that a format's own indents would spoil it. One space is a slip.
pub fn is_verse(paragraphs: &[Paragraph]) -> bool {
    paragraphs.iter().any(|paragraph| !paragraph.indent.chars().eq([FIXED_SPACE]) && !paragraph.indent.is_empty())
}

pub fn text(letters: &[Letter]) -> String {
    letters.iter().map(|(c, _)| c).collect()
}

impl Paragraph {
    /// The indent, if there is one, and each stretch in one style.
    pub fn spans(&self) -> impl Iterator<Item = (String, Style)> {
        let indent = (!self.indent.is_empty()).then(|| (self.indent.clone(), Style::default()));
        indent.into_iter().chain(self.letters.chunk_by(|a, b| a.1 == b.1).map(|span| (text(span), span[0].1)))
    }
}
