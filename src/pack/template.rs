//! Lines with placeholders, such as `{actor} takes {actor.their} time`.

use smallvec::SmallVec;

use super::ron_text::Text;
use crate::sift::diagnostic::{Report, Span};

/// What every template may mention: where and when it happens.
pub const SETTING: [&str; 2] = ["place", "hour"];
pub const PRONOUN_FORMS: [&str; 5] = ["they", "them", "their", "theirs", "themself"];

/// The forms of a pronoun, in the order of `PRONOUN_FORMS`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Case {
    Subject,
    Object,
    Possessive,
    Predicative,
    Reflexive,
}

impl Case {
    pub fn named(word: &str) -> Option<Case> {
        let all = [Case::Subject, Case::Object, Case::Possessive, Case::Predicative, Case::Reflexive];
        all.into_iter().find(|case| case.word().eq_ignore_ascii_case(word))
    }

    pub fn word(self) -> &'static str {
        PRONOUN_FORMS[self as usize]
    }
}

/// How the thing that a placeholder leads to is to be worded.
#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    Plain,
    Pronoun(Case),
    /// Such as `is/are`: the verb after "she", and after "they".
    Verb(String, String),
    /// How long ago an event was.
    When,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Placeholder {
    /// A variable or a pool of words.
    pub root: String,
    /// The attributes to follow from it.
    pub path: Vec<String>,
    pub form: Form,
    pub capital: bool,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    Words(String),
    Placeholder(Placeholder),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Template {
    pub pieces: Vec<Piece>,
}

impl Template {
    /// A template that starts a sentence.
    pub fn sentence(source: &Text, report: &mut Report) -> Template {
        let mut template = Template::fragment(source, report);
        if let Some(Piece::Placeholder(first)) = template.pieces.first_mut() {
            first.capital = true;
        }
        template
    }

    /// A template that stands inside a sentence. Straight quotes become curly ones.
    pub fn fragment(source: &Text, report: &mut Report) -> Template {
        let (mut pieces, mut rest) = (Vec::new(), source.text.trim());
        while !rest.is_empty() {
            let (words, tail) = rest.split_at(rest.find(['{', '}', '⟦', '⟧']).unwrap_or(rest.len()));
            if !words.is_empty() {
                pieces.push(Piece::Words(typeset(words, pieces.is_empty())));
            }
            if tail.is_empty() {
                break;
            }
            let inside = tail
                .strip_prefix('{')
                .and_then(|tail| tail.split_once('}'))
                .filter(|(inside, _)| !inside.contains(['{', '⟦', '⟧']));
            let Some((inside, after)) = inside else {
                let stray: String = tail.chars().take(1).collect();
                let span = locate(source.span, tail.split(' ').next().unwrap_or(tail), report);
                report
                    .error(span, format!("this `{stray}` has no partner"))
                    .hint("a placeholder is written {like-this}");
                break;
            };
            let mut before = words.chars().rev().filter(|c| !['"', '\''].contains(c));
            let capital = matches!([before.next(), before.next()], [Some(' '), Some('.' | '?' | '!')]);
            let span = locate(source.span, &tail[..tail.len() - after.len()], report);
            pieces.push(Piece::Placeholder(placeholder(inside, capital, span)));
            rest = after;
        }
        Template { pieces }
    }

    pub fn placeholders(&self) -> impl Iterator<Item = &Placeholder> {
        self.pieces.iter().filter_map(|piece| match piece {
            Piece::Placeholder(placeholder) => Some(placeholder),
            Piece::Words(_) => None,
        })
    }
}

fn placeholder(inside: &str, mut capital: bool, span: Span) -> Placeholder {
    let mut parts: SmallVec<[_; 4]> = inside.split('.').map(str::trim).collect();
    let last = if parts.len() > 1 { parts[parts.len() - 1] } else { "" };
    let form = match Case::named(last) {
        Some(pronoun) => {
            capital |= last.starts_with('T');
            Form::Pronoun(pronoun)
        }
        None if let Some((one, many)) = last.split_once('/') => Form::Verb(typeset(one, false), typeset(many, false)),
        None if last == "when" => Form::When,
        None => Form::Plain,
    };
    if form != Form::Plain {
        parts.pop();
    }
    let root = parts[0].trim_start_matches('?').into();
    Placeholder { root, path: parts[1..].iter().map(|&part| part.into()).collect(), form, capital, span }
}

/// Where `needle` first stands in `span`. Escapes before it do not throw this off, as counting would.
fn locate(span: Span, needle: &str, report: &Report) -> Span {
    let (text, first) = (report.text(span), needle.chars().next().unwrap_or_default());
    let at = text.match_indices(first).map(|(at, _)| at).find(|&at| text[at..].starts_with(needle));
    at.map_or(span, |at| Span { start: span.start + at, end: span.start + at + needle.len(), ..span })
}

/// Curls straight quotes, and folds line breaks and runs of spaces.
pub fn typeset(words: &str, at_start: bool) -> String {
    let mut set = String::with_capacity(words.len());
    for c in words.chars() {
        let opens = || set.chars().next_back().map_or(at_start, |before| " (—“‘".contains(before));
        match c {
            '"' => set.push(if opens() { '“' } else { '”' }),
            '\'' => set.push(if opens() { '‘' } else { '’' }),
            _ if c.is_whitespace() => set.extend((!set.ends_with(' ')).then_some(' ')),
            _ => set.push(c),
        }
    }
    set
}
