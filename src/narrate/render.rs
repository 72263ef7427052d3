//! Turns stored words into what a reader sees, with what each part links to.

use std::fmt;

use super::grammar::pronoun;
use crate::pack::Case;
use crate::sift::value::Attr;
use crate::vocabulary::{Kind, attr};
use crate::world::{Care, Form, Id, Mention, Part, World, capitalised, mention, parts};

/// Names may mention things that have names, but not without end.
const DEEPEST_NAME: usize = 3;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Segment {
    pub text: String,
    pub link: Option<Id>,
}

/// Words as a reader sees them, with what they link to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Text(pub Vec<Segment>);

impl Text {
    fn push(&mut self, text: &str, link: Option<Id>) {
        match self.0.last_mut() {
            Some(last) if last.link == link => last.text.push_str(text),
            _ if text.is_empty() => {}
            _ => self.0.push(Segment { text: text.into(), link }),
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
        if !words.is_empty() {
            let capital = std::mem::take(&mut self.capital).then(|| capitalised(words));
            self.text.push(capital.as_deref().unwrap_or(words), self.linking.first().copied().or(link));
        }
    }

    fn render(&mut self, stored: &str, depth: usize) {
        for part in parts(stored) {
            match part {
                Part::Words(words) => self.write(words, None),
                Part::Mention(mention) => self.mention(mention, depth),
            }
        }
    }

    fn mention(&mut self, Mention { id, form, capital, care }: Mention, depth: usize) {
        self.capital |= capital;
        let set = self.world.stored(id, attr::PRONOUNS);
        let is_clear = |doer| {
            let is_alike =
                |&other: &Id| other != id && Some(other) != doer && self.world.stored(other, attr::PRONOUNS) == set;
            self.named.contains(&id) && !self.named.iter().any(is_alike)
        };
        let is_clear = if let Care::IfUnclear(doer) = care { is_clear(doer) } else { true };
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
                self.write(if set == "they" && !self.by_name.contains(&id) { many } else { one }, None)
            }
            Form::Pronoun(case) if is_clear || case == Case::Reflexive => {
                let word = pronoun(&set, case);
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
        let mut renderer = Renderer {
            world: self,
            text: Text::default(),
            named: vec![],
            by_name: vec![],
            linking: vec![],
            capital: false,
            after_they: false,
        };
        renderer.render(stored, 0);
        renderer.text
    }

    /// An attribute that holds words, such as `text` or `label`, as a reader sees it.
    pub fn text(&self, id: Id, attr: Attr) -> Text {
        self.render(&self.stored(id, attr))
    }

    pub fn name(&self, id: Id) -> String {
        self.render(&mention(id)).to_string()
    }
}
