//! Writes a paragraph so that CommonMark reads the same letters in the same styles.

use super::paragraph::{FIXED_SPACE, Paragraph, text};
use crate::prose::{Letter, Style};

#[derive(Clone, Copy, PartialEq)]
enum Emphasis {
    Italic,
    Bold,
}

impl Emphasis {
    fn is_in(self, style: Style) -> bool {
        if self == Emphasis::Italic { style.italic } else { style.bold }
    }

    fn stars_and_tag(self) -> (&'static str, &'static str) {
        if self == Emphasis::Italic { ("*", "em") } else { ("**", "strong") }
    }
}

enum Piece {
    Open(Emphasis),
    Close(Emphasis),
    Words(String),
}

pub fn paragraph(paragraph: &Paragraph) -> String {
    let mut out = paragraph.indent.replace(FIXED_SPACE, "&nbsp;");
    let is_plain = |letter: &Letter| letter.1 == Style::default();
    let mut stretches = paragraph.letters.chunk_by(|a, b| is_plain(a) == is_plain(b)).peekable();
    while let Some(stretch) = stretches.next() {
        let pieces = nested(stretch, &[Emphasis::Italic, Emphasis::Bold]);
        let after = stretches.peek().map_or(' ', |next| next[0].0);
        let has_stars = takes_stars(&pieces, out.chars().next_back().unwrap_or(' '), after);
        for piece in pieces {
            out += &match piece {
                Piece::Words(words) => escaped(&words, out.is_empty()),
                Piece::Open(emphasis) | Piece::Close(emphasis) if has_stars => emphasis.stars_and_tag().0.into(),
                Piece::Open(emphasis) => format!("<{}>", emphasis.stars_and_tag().1),
                Piece::Close(emphasis) => format!("</{}>", emphasis.stars_and_tag().1),
            };
        }
    }
    out
}

/// Emphases may overlap on the page, but here the one that lasts longer has to go round the other.
fn nested(mut letters: &[Letter], emphases: &[Emphasis]) -> Vec<Piece> {
    let mut pieces = Vec::new();
    while !letters.is_empty() {
        let reach = |emphasis: Emphasis| letters.iter().take_while(|letter| emphasis.is_in(letter.1)).count();
        let outer = emphases.iter().copied().filter(|&each| reach(each) > 0).max_by_key(|&each| reach(each));
        let is_bare = |letter: &&Letter| !emphases.iter().any(|each| each.is_in(letter.1));
        let (span, rest) = letters.split_at(outer.map_or_else(|| letters.iter().take_while(is_bare).count(), reach));
        match outer {
            None => pieces.push(Piece::Words(text(span))),
            Some(outer) => {
                let inner: Vec<_> = emphases.iter().copied().filter(|&each| each != outer).collect();
                pieces.push(Piece::Open(outer));
                pieces.extend(nested(span, &inner));
                pieces.push(Piece::Close(outer));
            }
        }
        letters = rest;
    }
    pieces
}

/// Whether CommonMark's rules of flanking are sure to pair stars as these pieces mean them.
fn takes_stars(pieces: &[Piece], before: char, after: char) -> bool {
    // Its versions differ on what else is punctuation.
    let is_punctuation = |c: char| c.is_ascii_punctuation() || "“”‘’«»—–…".contains(c);
    let is_space = |c: char| c.is_whitespace() && !c.is_control();
    let is_words = |piece: &Piece| matches!(piece, Piece::Words(_));
    let groups: Vec<_> = pieces.chunk_by(|a, b| !is_words(a) && !is_words(b)).collect();
    let words = |at: Option<usize>| match groups.get(at?)? {
        [Piece::Words(words)] => Some(words.chars()),
        _ => None,
    };
    let is_sure = |(at, marks): (usize, &&[Piece])| {
        let before = words(at.checked_sub(1)).and_then(Iterator::last).unwrap_or(before);
        let after = words(Some(at + 1)).and_then(|mut words| words.next()).unwrap_or(after);
        let (outside, inside) = match marks {
            [Piece::Words(_)] => return true,
            _ if marks.iter().all(|mark| matches!(mark, Piece::Open(_))) => (before, after),
            _ if marks.iter().all(|mark| matches!(mark, Piece::Close(_))) => (after, before),
            _ => return false,
        };
        let faces_one_way = is_space(outside) || is_punctuation(outside) && inside.is_alphanumeric();
        // Stars that could face either way are safe only where they have no other partner to choose.
        let is_lone_pair = groups.len() == 3 && (inside.is_alphanumeric() || is_punctuation(outside));
        !inside.is_whitespace() && (faces_one_way || is_lone_pair)
    };
    groups.iter().enumerate().all(is_sure)
}

/// Words, with a backslash before all that CommonMark or its usual extensions would take for markup.
pub fn escaped(line: &str, starts_line: bool) -> String {
    let mut out = String::with_capacity(line.len());
    let digits = line.bytes().take_while(u8::is_ascii_digit).count();
    for (at, c) in line.char_indices() {
        let starts_block = at == 0 && "-+=:".contains(c) || at == digits && digits > 0 && ".)".contains(c);
        if starts_line && starts_block || "\\`*_[]<>#&|~$".contains(c) {
            out.push('\\');
        }
        out.push(c);
    }
    out
}
