//! Words as the world stores them, with their mentions still open: `⟦7⟧ takes ⟦7.their⟧ time`. So a link can be drawn
//! for each, and a character can be given another name or other pronouns. `narrate` turns them into text.
//!
//! A mention is `⟦[^]id[.form][~doer]⟧`, `⟦[^]a⟧` an article, `⟦¶⟧` a break, and `⟦⟦⟧` the bracket itself. Nothing else
//! reads or writes that form.

use std::fmt;

use super::Id;
use crate::pack::Case;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part<'a> {
    Words(&'a str),
    Mention(Mention<'a>),
    /// "A" or "an", and a space. It says whether it has a capital.
    Article(bool),
    /// No pronoun after this leans on a name before it.
    Break,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mention<'a> {
    pub id: Id,
    pub form: Form<'a>,
    pub capital: bool,
    pub care: Care,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form<'a> {
    Name,
    Surname,
    Pronoun(Case),
    /// The verb after "she", and after "they".
    Verb(&'a str, &'a str),
    /// The words between these two link to the entity.
    LinkStart,
    LinkEnd,
}

/// When a pronoun gives way to the name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Care {
    Never,
    /// Unless its owner has been named, and nobody else who has could be meant. This doer cannot be.
    IfUnclear(Option<Id>),
    /// The same, and also if it is "they", since the verb after it was written for a name.
    AsName,
}

impl<'a> Mention<'a> {
    pub fn new(id: Id, form: Form<'a>) -> Mention<'a> {
        Mention { id, form, capital: false, care: Care::Never }
    }

    fn parse(stored: &'a str) -> Option<Mention<'a>> {
        let id = |digits: &str| digits.parse::<u32>().ok().map(|number| Id(number.into()));
        let (stored, care) = stored.split_once('~').map_or((stored, Care::Never), |(rest, doer)| {
            (rest, if doer == "!" { Care::AsName } else { Care::IfUnclear(id(doer)) })
        });
        let (number, form) = stored.split_once('.').unwrap_or((stored, ""));
        let form = match form {
            "(" => Form::LinkStart,
            ")" => Form::LinkEnd,
            "surname" => Form::Surname,
            _ if let Some((one, many)) = form.split_once('/') => Form::Verb(one, many),
            _ => Case::named(form).map_or(Form::Name, Form::Pronoun),
        };
        Some(Mention { id: id(number.trim_start_matches('^'))?, form, capital: number.starts_with('^'), care })
    }
}

impl fmt::Display for Part<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Part::Words(words) => f.write_str(&literal(words)),
            Part::Mention(mention) => mention.fmt(f),
            Part::Break => f.write_str("⟦¶⟧"),
            Part::Article(capital) => f.write_str(if *capital { "⟦^a⟧" } else { "⟦a⟧" }),
        }
    }
}

impl fmt::Display for Mention<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "⟦{}{}", if self.capital { "^" } else { "" }, self.id)?;
        match self.form {
            Form::Name => {}
            Form::Surname => f.write_str(".surname")?,
            Form::Pronoun(case) => write!(f, ".{}", case.word())?,
            Form::Verb(one, many) => write!(f, ".{one}/{many}")?,
            Form::LinkStart => f.write_str(".(")?,
            Form::LinkEnd => f.write_str(".)")?,
        }
        match self.care {
            Care::Never => f.write_str("⟧"),
            Care::AsName => f.write_str("~!⟧"),
            Care::IfUnclear(None) => f.write_str("~⟧"),
            Care::IfUnclear(Some(doer)) => write!(f, "~{doer}⟧"),
        }
    }
}

/// What stored words are made of. Anything in brackets that is no mention is words.
pub fn parts(mut stored: &str) -> impl Iterator<Item = Part<'_>> {
    std::iter::from_fn(move || {
        let (part, length) = match stored.strip_prefix('⟦').and_then(|rest| rest.split_once('⟧')) {
            Some((inside, after)) => {
                let length = stored.len() - after.len();
                let other = match inside {
                    "a" | "^a" => Part::Article(inside == "^a"),
                    "¶" => Part::Break,
                    "⟦" => Part::Words(inside),
                    _ => Part::Words(&stored[..length]),
                };
                (Mention::parse(inside).map_or(other, Part::Mention), length)
            }
            None => {
                let first = stored.chars().next()?.len_utf8();
                let length = stored[first..].find('⟦').map_or(stored.len(), |at| first + at);
                (Part::Words(&stored[..length]), length)
            }
        };
        stored = &stored[length..];
        Some(part)
    })
}

/// The stored form of an entity's name.
pub fn mention(id: Id) -> String {
    Mention::new(id, Form::Name).to_string()
}

/// Stored words that link to an entity.
pub fn linked(to: Id, words: &str) -> String {
    format!("{}{words}{}", Mention::new(to, Form::LinkStart), Mention::new(to, Form::LinkEnd))
}

/// The stored form of words that the players typed, in which nothing is a mention.
pub fn literal(typed: &str) -> String {
    typed.replace('⟦', "⟦⟦⟧")
}

/// Gives stored words, or plain ones, a capital.
pub fn capitalised(words: &str) -> String {
    let mut chars = words.chars();
    match chars.next() {
        Some('⟦') if !chars.as_str().starts_with(['^', '⟦']) => format!("⟦^{}", chars.as_str()),
        Some(quote @ ('“' | '‘')) => format!("{quote}{}", capitalised(chars.as_str())),
        first => first.into_iter().flat_map(char::to_uppercase).chain(chars).collect(),
    }
}
