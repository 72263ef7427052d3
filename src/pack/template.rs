//! Lines with placeholders, such as `{actor} takes {actor.their} time`.

use std::ops::Range;

use smallvec::SmallVec;

use super::Case;
use super::ron_text::Text;
use super::typeset::typeset;
use crate::prose::ends_sentence;
use crate::sift::diagnostic::{Report, Span};

/// What every template may mention: where and when it happens.
pub const SETTING: [&str; 2] = ["place", "hour"];
/// How deep alternatives may stand in one another.
const DEEPEST_CHOICE: usize = 4;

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
    /// "A" or "an", as what follows will need. It says whether it has a capital.
    Article(bool),
    /// One of these: `{buys|secures}`.
    Choice(Vec<Template>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Template {
    pub pieces: Vec<Piece>,
}

impl Template {
    /// A template that starts a sentence.
    pub fn sentence(source: &Text, report: &mut Report) -> Template {
        Template::read(source, true, report)
    }

    /// A template that stands inside a sentence. Straight quotes become curly ones.
    pub fn fragment(source: &Text, report: &mut Report) -> Template {
        Template::read(source, false, report)
    }

    fn read(source: &Text, is_sentence: bool, report: &mut Report) -> Template {
        let text = typeset(source.text.trim());
        Reader { text: &text, span: source.span, is_sentence, report }.template(0..text.len(), 0, 0)
    }

    pub fn placeholders(&self) -> impl Iterator<Item = &Placeholder> {
        let mut left: Vec<&Piece> = self.pieces.iter().rev().collect();
        std::iter::from_fn(move || {
            loop {
                match left.pop()? {
                    Piece::Placeholder(placeholder) => return Some(placeholder),
                    Piece::Choice(choices) => left.extend(choices.iter().flat_map(|choice| &choice.pieces).rev()),
                    Piece::Words(_) | Piece::Article(_) => {}
                }
            }
        })
    }
}

struct Reader<'a> {
    text: &'a str,
    span: Span,
    is_sentence: bool,
    report: &'a mut Report,
}

impl Reader<'_> {
    /// An alternative follows on from the words before its brace, which is at `brace`.
    fn template(&mut self, range: Range<usize>, brace: usize, depth: usize) -> Template {
        let (text, mut pieces, mut at) = (self.text, Vec::new(), range.start);
        while at < range.end {
            let open = text[at..range.end].find(['{', '}', '⟦', '⟧']).map_or(range.end, |found| at + found);
            let words = &text[at..open];
            let last = words
                .strip_suffix(' ')
                .and_then(|words| words.rsplit([' ', '“', '(']).next())
                .filter(|_| open < range.end);
            let article = last.filter(|&last| {
                matches!(last, "a" | "an") || matches!(last, "A" | "An") && self.starts_sentence(open - 1 - last.len())
            });
            let words = &words[..words.len() - article.map_or(0, |article| article.len() + 1)];
            pieces.extend((!words.is_empty()).then(|| Piece::Words(words.into())));
            pieces.extend(article.map(|article| Piece::Article(article.starts_with('A'))));
            if open == range.end {
                break;
            }
            let Some(ends) = alternatives(&text[open..range.end]) else {
                let (stray, rest) = (text[open..].chars().next().unwrap_or_default(), &text[open..]);
                let span = locate(self.span, rest.split(' ').next().unwrap_or(rest), self.report);
                self.report
                    .error(span, format!("this `{stray}` has no partner"))
                    .hint("a placeholder is written {like-this}, and alternatives {one|another}");
                break;
            };
            let (close, before) = (open + ends[ends.len() - 1], if open == range.start { brace } else { open });
            let span = locate(self.span, &text[open..=close], self.report);
            if ends.len() == 1 {
                let mut placeholder = placeholder(&text[open + 1..close], span);
                // "“Why?” she asks."
                let is_speaker = placeholder.form == Form::Pronoun(Case::Subject)
                    && ["?” ", "!” "].iter().any(|end| text[..before].ends_with(end));
                placeholder.capital |= self.starts_sentence(before) && !is_speaker;
                pieces.push(Piece::Placeholder(placeholder));
            } else if depth == DEEPEST_CHOICE {
                self.report.error(span, format!("alternatives stand at most {DEEPEST_CHOICE} deep"));
            } else {
                let starts = [0].into_iter().chain(ends.iter().copied());
                let choice = |(start, end)| self.template(open + start + 1..open + end, before, depth + 1);
                pieces.push(Piece::Choice(starts.zip(&ends).map(choice).collect()));
            }
            at = close + 1;
        }
        Template { pieces }
    }

    /// Whether a sentence or a speech starts here.
    fn starts_sentence(&self, at: usize) -> bool {
        let before = self.text[..at].trim_end_matches(['“', '‘']);
        let is_quoted = before.len() < at;
        match before.strip_suffix(' ') {
            None => before.is_empty() && self.is_sentence,
            // A speech that was broken off at a comma goes on without a capital.
            Some(before) if is_quoted && before.ends_with([',', ':']) => {
                before.rsplit_once(",”").is_none_or(|(_, since)| since.contains(['.', '”']))
            }
            Some(before) => ends_sentence(before),
        }
    }
}

/// Where each part ends of the braces that `text` starts with: at a `|`, or at the closing brace.
fn alternatives(text: &str) -> Option<Vec<usize>> {
    let (mut ends, mut depth, mut is_nested) = (Vec::new(), 0, false);
    for (at, c) in text.strip_prefix('{')?.char_indices() {
        match c {
            '⟦' | '⟧' => return None,
            '{' => (depth, is_nested) = (depth + 1, true),
            '|' if depth == 0 => ends.push(at + 1),
            '}' if depth == 0 => return (!is_nested || !ends.is_empty()).then(|| [ends, vec![at + 1]].concat()),
            '}' => depth -= 1,
            _ => {}
        }
    }
    None
}

fn placeholder(inside: &str, span: Span) -> Placeholder {
    let mut capital = false;
    let mut parts: SmallVec<[_; 4]> = inside.split('.').map(str::trim).collect();
    let last = if parts.len() > 1 { parts[parts.len() - 1] } else { "" };
    let form = match Case::named(last) {
        Some(pronoun) => {
            capital |= last.starts_with('T');
            Form::Pronoun(pronoun)
        }
        None if let Some((one, many)) = last.split_once('/') => Form::Verb(one.into(), many.into()),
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
