//! Writes styled letters as prose that reads back as the same letters.

use super::read::Sides;
use super::{Letter, Style, letters};

const DIVIDER: &str = r"\|";

/// One paragraph. Its stars are escaped only if they would be misread otherwise.
pub fn written(paragraph: &[Letter]) -> String {
    let bare = marked(paragraph, false);
    if letters(&bare) == paragraph { bare } else { marked(paragraph, true) }
}

fn marked(paragraph: &[Letter], escapes_stars: bool) -> String {
    let (mut prose, mut style) = (String::new(), Style::default());
    for (at, &(c, next)) in paragraph.iter().enumerate() {
        if next != style {
            push_mark(&mut prose, style, &paragraph[at..]);
            style = next;
        }
        match c {
            '*' if escapes_stars => push_special(&mut prose, r"\*"),
            '*' => push_special(&mut prose, "*"),
            '|' => push_special(&mut prose, "|"),
            c => prose.push(c),
        }
    }
    if style != Style::default() {
        push_mark(&mut prose, style, &[]);
    }
    prose
}

/// Adds something before which backslashes would be escapes.
fn push_special(prose: &mut String, special: &str) {
    let backslashes = prose.len() - prose.trim_end_matches('\\').len();
    prose.extend([&"\\".repeat(backslashes), special]);
}

/// Adds the stars that change from a style to that of the start of `rest`.
fn push_mark(prose: &mut String, from: Style, rest: &[Letter]) {
    let (after, to) = rest.first().copied().unwrap_or((' ', Style::default()));
    let (opens, closes) = (to.stars() & !from.stars(), from.stars() & !to.stars());
    let outlasts_word = |emphasis: usize| {
        let mut span = rest.iter().take_while(|(_, style)| style.stars() & opens & emphasis != 0);
        span.any(|(c, _)| c.is_whitespace())
    };
    let before = prose.chars().next_back().unwrap_or(' ');
    let is_read = |&(parts_before, parts_after): &(bool, bool)| {
        let sides =
            Sides { before: if parts_before { '|' } else { before }, after: if parts_after { '\\' } else { after } };
        let can_open = sides.can_open() && !(sides.follows_word() && (outlasts_word(1) || outlasts_word(2)));
        (opens == 0 || can_open) && (closes == 0 || sides.can_close())
    };
    let (parts_before, parts_after) =
        [(false, false), (true, false), (false, true)].into_iter().find(is_read).unwrap_or((true, true));
    if parts_before {
        push_special(prose, DIVIDER);
    }
    push_special(prose, &"*".repeat(opens | closes));
    if parts_after {
        prose.push_str(DIVIDER);
    }
}
