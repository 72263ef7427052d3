//! Decides which stars are marks.

use std::ops::Range;

use super::{BREAKS, Run, Style};
use crate::prose::is_in_word;

/// The characters on each side of some stars. The edge of a paragraph counts as a space.
#[derive(Clone, Copy)]
pub struct Sides {
    pub before: char,
    pub after: char,
}

impl Sides {
    /// After a digit a star multiplies, and at the end of a word it is a footnote or a missing letter.
    pub fn can_open(self) -> bool {
        let ends_word = self.follows_word() && !is_in_word(self.after);
        !(self.after.is_whitespace() || self.before.is_numeric() || ends_word)
    }

    pub fn can_close(self) -> bool {
        let starts_word = "([{“‘".contains(self.before) && is_in_word(self.after);
        !(self.before.is_whitespace() || self.after.is_numeric() || starts_word)
    }

    /// Emphasis that opens inside a word must close in it, so that `f**k and s**t` has none.
    pub fn follows_word(self) -> bool {
        is_in_word(self.before)
    }
}

/// One, two or three stars together.
struct Stars {
    range: Range<usize>,
    sides: Sides,
    /// How many spaces the paragraph has before them.
    word: usize,
    /// The emphases that they open and close, as the bits of `Style::stars`.
    opens: usize,
    closes: usize,
}

/// A paragraph's escapes, and the stars that may be marks.
fn scan(prose: &str, paragraph: Range<usize>) -> (Vec<Range<usize>>, Vec<Stars>) {
    let (mut escapes, mut stars, mut at, mut word) = (Vec::new(), Vec::new(), paragraph.start, 0);
    let prose = &prose[..paragraph.end];
    while let Some(start) = prose[at..].find(['*', '\\']).map(|found| at + found) {
        word += prose[at..start].matches(char::is_whitespace).count();
        let first = prose.as_bytes()[start];
        let length = prose[start..].bytes().take_while(|&byte| byte == first).count();
        at = start + length;
        let [before, after] =
            [prose[..start].chars().next_back(), prose[at..].chars().next()].map(|c| c.unwrap_or(' '));
        if first == b'*' && length <= 3 {
            stars.push(Stars { range: start..at, sides: Sides { before, after }, word, opens: 0, closes: 0 });
        } else if first == b'\\' && matches!(after, '*' | '|') {
            escapes.extend((start..at - 1).step_by(2).map(|pair| pair..pair + 1));
            if length % 2 == 1 {
                escapes.push(at - 1..at + usize::from(after == '|'));
                at += 1;
            }
        }
    }
    (escapes, stars)
}

/// Pairs each closing mark with the nearest opening one, for italic and for bold apart.
fn pair(stars: &mut [Stars]) {
    stars.iter_mut().for_each(|each| (each.opens, each.closes) = (0, 0));
    for emphasis in [1, 2] {
        let mut open: Vec<usize> = Vec::new();
        for at in 0..stars.len() {
            let Stars { ref range, sides, word, .. } = stars[at];
            if range.len() & emphasis == 0 {
                continue;
            }
            while open.pop_if(|last| stars[*last].sides.follows_word() && stars[*last].word != word).is_some() {}
            if let Some(opener) = open.pop_if(|_| sides.can_close()) {
                stars[opener].opens |= emphasis;
                stars[at].closes |= emphasis;
            } else if sides.can_open() {
                open.push(at);
            }
        }
    }
}

/// Those of the stars that are marks.
fn marks(mut stars: Vec<Stars>) -> Vec<Stars> {
    // Three stars are a mark whole or not at all, so that `*oh s*** no*` is italic throughout.
    let is_half_paired = |each: &Stars| ![0, each.range.len()].contains(&(each.opens | each.closes));
    pair(&mut stars);
    while stars.iter().any(is_half_paired) {
        // Those that only open can do no harm until the others have gone.
        let closes = stars.iter().any(|each| is_half_paired(each) && each.closes != 0);
        stars.retain(|each| !is_half_paired(each) || closes && each.closes == 0);
        pair(&mut stars);
    }
    stars.retain(|each| each.opens | each.closes != 0);
    stars
}

/// The whole of `prose`, in order.
pub fn runs(prose: &str) -> Vec<Run> {
    let (mut hidden, mut start) = (Vec::new(), 0);
    for paragraph in prose.split(BREAKS) {
        let (escapes, stars) = scan(prose, start..start + paragraph.len());
        hidden.extend(escapes.into_iter().map(|range| (range, 0, 0)));
        hidden.extend(marks(stars).into_iter().map(|mark| (mark.range, mark.opens, mark.closes)));
        start += paragraph.len() + 1;
    }
    hidden.sort_by_key(|(range, ..)| range.start);
    let (mut runs, mut italics, mut bolds, mut at) = (Vec::new(), 0, 0, 0);
    for (range, opens, closes) in hidden {
        runs.push(Run {
            range: at..range.start,
            style: Style { italic: italics > 0, bold: bolds > 0 },
            is_mark: false,
        });
        (italics, bolds) = (italics + (opens & 1) - (closes & 1), bolds + (opens >> 1) - (closes >> 1));
        at = range.end;
        runs.push(Run { range, style: Style::default(), is_mark: true });
    }
    runs.push(Run { range: at..prose.len(), style: Style::default(), is_mark: false });
    runs.retain(|run| !run.range.is_empty());
    runs
}
