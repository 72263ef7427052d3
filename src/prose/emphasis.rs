//! Emphasis: `*italic*`, `**bold**` and `***both***`. Any other asterisk is only an asterisk.

use std::ops::Range;

use super::is_in_word;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Style {
    pub italic: bool,
    pub bold: bool,
}

/// A stretch of prose in one style.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub range: Range<usize>,
    pub style: Style,
    /// Whether it is the asterisks that turn a style on or off.
    pub is_mark: bool,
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

/// The whole of `prose`, in order.
pub fn runs(prose: &str) -> Vec<Run> {
    let (mut runs, mut style, mut at) = (Vec::new(), Style::default(), 0);
    for mark in marks(prose) {
        runs.push(Run { range: at..mark.start, style, is_mark: false });
        style = Style { italic: style.italic ^ (mark.len() != 2), bold: style.bold ^ (mark.len() != 1) };
        at = mark.end;
        runs.push(Run { range: mark, style: Style::default(), is_mark: true });
    }
    runs.push(Run { range: at..prose.len(), style, is_mark: false });
    runs.retain(|run| !run.range.is_empty());
    runs
}

/// Puts `mark` around a selection, or takes it away. It gives the new prose, and where the selection now is.
pub fn toggled(prose: &str, selection: Range<usize>, mark: &str) -> (String, Range<usize>) {
    let is_margin = |c: char| c.is_whitespace() || c == '*';
    let start = selection.end - prose[selection.clone()].trim_start_matches(is_margin).len();
    let end = start + prose[start..selection.end].trim_end_matches(is_margin).len();
    // Emphasis starts and ends at the edge of a word.
    let start = prose[..start].trim_end_matches(is_in_word).len();
    let end = prose.len() - prose[end..].trim_start_matches(is_in_word).len();
    let (before, inside, after) = (&prose[..start], &prose[start..end], &prose[end..]);
    let stars =
        (before.len() - before.trim_end_matches('*').len()).min(after.len() - after.trim_start_matches('*').len());
    if stars == mark.len() || stars == 3 {
        let (start, end) = (start - mark.len(), end - mark.len());
        return ([&before[..start], inside, &after[mark.len()..]].concat(), start..end);
    }
    ([before, mark, inside, mark, after].concat(), start + mark.len()..end + mark.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(prose: &str) -> String {
        let show = |run: &Run| match (run.style.italic, run.style.bold, &prose[run.range.clone()]) {
            _ if run.is_mark => String::new(),
            (true, true, words) => format!("<ib:{words}>"),
            (true, false, words) => format!("<i:{words}>"),
            (false, true, words) => format!("<b:{words}>"),
            (.., words) => words.into(),
        };
        runs(prose).iter().map(show).collect()
    }

    #[test]
    fn only_paired_asterisks_are_emphasis() {
        assert_eq!(shown("*No*, **not *that* one**, ***ever***."), "<i:No>, <b:not ><ib:that><b: one>, <ib:ever>.");
        assert_eq!(shown("彼は*本当に*来た"), "彼は<i:本当に>来た");
        for plain in ["2 * 3 * 4", "2*3*4", "* * *", "f*** and s***", "*open\nclose*", "****", "a footnote*"] {
            assert_eq!(shown(plain), plain);
        }
    }

    #[test]
    fn toggling_twice_gives_the_prose_back() {
        let (once, selection) = toggled("so very late", 4..8, "*");
        assert_eq!((&*once, &once[selection.clone()]), ("so *very* late", "very"));
        let (both, inside) = toggled(&once, selection.clone(), "**");
        assert_eq!((&*both, toggled(&both, inside, "*").0.as_str()), ("so ***very*** late", "so **very** late"));
        assert_eq!(toggled(&once, selection, "*"), ("so very late".into(), 3..7));
    }
}
