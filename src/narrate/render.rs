//! Turns stored words into what a reader sees, with what each part links to.

use std::borrow::Cow;
use std::fmt;

use super::grammar::{is_plural, pronoun, takes_an};
use crate::pack::Case;
use crate::sift::value::{Attr, Val};
use crate::vocabulary::{Kind, attr};
use crate::world::{Care, Form, Id, Mention, Part, World, capitalised, mention, parts};

/// Names may mention things that have names, but not without end.
const DEEPEST_NAME: usize = 3;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Segment {
    pub text: String,
    pub link: Option<Id>,
    /// Whether it is a beat's colour, which is set apart from its statement.
    pub is_colour: bool,
}

/// Words as a reader sees them, with what they link to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Text(pub Vec<Segment>);

impl Text {
    fn push(&mut self, text: &str, link: Option<Id>) {
        match self.0.last_mut() {
            Some(last) if last.link == link => last.text.push_str(text),
            _ if text.is_empty() => {}
            _ => self.0.push(Segment { text: text.into(), link, is_colour: false }),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Text {
        let mut plain = Text::default();
        plain.push(text, None);
        plain
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|segment| f.write_str(&segment.text))
    }
}

struct Renderer<'a> {
    world: &'a World,
    text: Text,
    named: Vec<Id>,
    /// Those whose last mention was a name, and so takes a singular verb.
    by_name: Vec<Id>,
    linking: Vec<Id>,
    capital: bool,
    /// Whether the last word was "they", which a recalled deed such as "was ashamed" must agree with.
    after_they: bool,
    /// An article that waits to hear the next word, and whether it has a capital.
    article: Option<bool>,
}

impl Renderer<'_> {
    fn write(&mut self, words: &str, link: Option<Id>) {
        let (verb, rest) = words.trim_start().split_once(' ').unwrap_or_default();
        let plurals = [("is", "are"), ("was", "were"), ("has", "have"), ("does", "do")];
        let plural = plurals.iter().find(|plural| self.after_they && plural.0 == verb);
        let agreed =
            plural.map(|plural| format!("{}{} {rest}", &words[..words.len() - words.trim_start().len()], plural.1));
        let words = agreed.as_deref().unwrap_or(words);
        self.after_they &= words.trim().is_empty();
        let is_stopped = self.text.0.last().is_some_and(|last| last.text.ends_with('.'));
        let words = words.strip_prefix('.').filter(|rest| is_stopped && !rest.starts_with('.')).unwrap_or(words);
        if !words.is_empty() {
            if let Some(capital) = self.article.take() {
                self.capital |= capital;
                // A name may bring its own.
                if !["the ", "a ", "an ", "some "].iter().any(|own| words.starts_with(own)) {
                    let article = [["a ", "A "], ["an ", "An "]][usize::from(takes_an(words))];
                    self.text.push(
                        article[usize::from(std::mem::take(&mut self.capital))],
                        self.linking.iter().copied().find(|&id| self.world.is(id, Kind::Event)),
                    );
                }
            }
            let capital = std::mem::take(&mut self.capital).then(|| capitalised(words));
            self.text.push(capital.as_deref().unwrap_or(words), self.linking.first().copied().or(link));
        }
    }

    fn render(&mut self, stored: &str, depth: usize) {
        for part in parts(stored) {
            match part {
                Part::Words(words) => self.write(words, None),
                Part::Mention(mention) => self.mention(mention, depth),
                Part::Break => self.named.clear(),
                Part::Article(capital) => self.article = Some(capital),
            }
        }
    }

    fn mention(&mut self, Mention { id, form, capital, care }: Mention, depth: usize) {
        self.capital |= capital;
        let world = self.world;
        let set = if matches!(form, Form::Pronoun(_) | Form::Verb(..)) { world.pronouns(id) } else { "".into() };
        let subject = pronoun(&set, Case::Subject);
        let is_clear = |doer: Option<Id>| {
            // "Bea hit her" cannot mean Bea, but "Bea took her key" can.
            let doer = doer.filter(|_| form == Form::Pronoun(Case::Object) && subject != "they");
            // "They" could be any two people.
            let is_alike = |other: Id| {
                pronoun(&world.pronouns(other), Case::Subject) == subject
                    || subject == "they" && world.is(other, Kind::Character)
            };
            self.named.contains(&id)
                && !self.named.iter().any(|&other| other != id && Some(other) != doer && is_alike(other))
        };
        let is_clear = match care {
            Care::Never => true,
            Care::IfUnclear(doer) => is_clear(doer),
            Care::AsName => subject != "they" && is_clear(None),
        };
        match form {
            Form::LinkStart => self.linking.push(id),
            Form::LinkEnd => _ = self.linking.pop(),
            Form::Surname
                if let surname = self.world.stored(id, attr::SURNAME)
                    && !surname.is_empty() =>
            {
                self.write(&surname, Some(id))
            }
            Form::Verb(one, many) => {
                let is_one = self.by_name.contains(&id) && world.is(id, Kind::Character);
                self.write(if subject == "they" && !is_one { many } else { one }, None)
            }
            Form::Pronoun(case) if is_clear || case == Case::Reflexive => {
                let is_things = case == Case::Reflexive && subject == "they" && !world.is(id, Kind::Character);
                let word = if is_things { "themselves" } else { pronoun(&set, case) };
                self.by_name.retain(|&other| other != id);
                self.write(word, None);
                self.after_they = word == "they";
            }
            _ => {
                self.name(id, depth);
                self.write(
                    if matches!(form, Form::Pronoun(Case::Possessive | Case::Predicative)) { "’s" } else { "" },
                    None,
                );
            }
        }
    }

    fn name(&mut self, id: Id, depth: usize) {
        let name = self.world.stored(id, attr::NAME);
        self.linking.push(id);
        match &*name {
            "" => self.write("someone", None),
            // A character's name may be the players' own words, so it is never searched for mentions.
            _ if depth == DEEPEST_NAME || self.world.is(id, Kind::Character) => self.write(&name, None),
            _ => self.render(&name, depth + 1),
        }
        self.linking.pop();
        self.named.push(id);
        self.by_name.push(id);
    }
}

impl World {
    pub fn render(&self, stored: &str) -> Text {
        let [text] = self.render_in_turn([stored]);
        text
    }

    /// Words that are read one after another, so that a pronoun in one can lean on a name in those before it.
    pub(super) fn render_in_turn<const N: usize>(&self, stored: [&str; N]) -> [Text; N] {
        let (text, named, by_name, linking, capital, after_they, article) = Default::default();
        let mut renderer = Renderer { world: self, text, named, by_name, linking, capital, after_they, article };
        stored.map(|stored| {
            renderer.render(stored, 0);
            std::mem::take(&mut renderer.text)
        })
    }

    /// A character's set of pronouns, or a thing's by its number.
    fn pronouns(&self, id: Id) -> Cow<'_, str> {
        match self.stored(id, attr::PRONOUNS) {
            set if !set.is_empty() => set,
            _ => {
                let stated = self.entity(id).one(attr::PLURAL).map(|value| value == Val::TRUE);
                let is_named = [Kind::Item, Kind::Place, Kind::Way].iter().any(|&kind| self.is(id, kind));
                let is_many = stated.unwrap_or_else(|| is_named && is_plural(&self.stored(id, attr::NAME)));
                if is_many { "they" } else { "it" }.into()
            }
        }
    }

    /// An attribute that holds words, such as `text` or `label`, as a reader sees it.
    pub fn text(&self, id: Id, attr: Attr) -> Text {
        self.render(&self.stored(id, attr))
    }

    pub fn name(&self, id: Id) -> String {
        self.render(&mention(id)).to_string()
    }
}
