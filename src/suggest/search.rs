//! The light syntax of searches and custom goals: words, names and tags in any order, with `or` and `-word`.

use crate::vocabulary::{Kind, attr};
use crate::world::{Id, World};

enum Sought {
    Character(Id),
    /// Each must start a word of the text.
    Words(Vec<String>),
}

struct Term {
    sought: Sought,
    wanted: bool,
}

/// Every group must hold, and a group holds if any of its terms does.
pub struct Search(Vec<Vec<Term>>);

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

impl Search {
    pub fn new(text: &str, world: &World) -> Search {
        let (mut groups, mut either) = (Vec::<Vec<Term>>::new(), false);
        for typed in text.to_lowercase().split([' ', '\t', '\n', ',']) {
            let parts: Vec<String> = words(typed).map(String::from).collect();
            if typed == "or" || parts.is_empty() {
                either |= typed == "or";
                continue;
            }
            let is_named = |&who: &Id| {
                [attr::NAME, attr::SURNAME]
                    .iter()
                    .any(|&attr| words(&world.stored(who, attr).to_lowercase()).eq(&parts))
            };
            let sought = world.all(Kind::Character).find(is_named).map_or(Sought::Words(parts), Sought::Character);
            let term = Term { sought, wanted: !typed.starts_with(['-', '−', '–']) };
            match groups.last_mut().filter(|_| std::mem::take(&mut either)) {
                Some(group) => group.push(term),
                None => groups.push(vec![term]),
            }
            either = false;
        }
        Search(groups)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The characters that it asks for by name.
    pub fn characters(&self) -> impl Iterator<Item = Id> {
        self.0.iter().flatten().filter_map(|term| match term.sought {
            Sought::Character(who) if term.wanted => Some(who),
            _ => None,
        })
    }

    /// Whether it finds something with these words, which involves these entities.
    pub fn finds(&self, text: &str, involved: &[Id]) -> bool {
        let text = text.to_lowercase();
        let present = |sought: &Sought| match sought {
            Sought::Character(who) => involved.contains(who),
            // Some scripts put no spaces between words.
            Sought::Words(parts) => parts.iter().all(|part| {
                if part.is_ascii() { words(&text).any(|word| word.starts_with(part)) } else { text.contains(part) }
            }),
        };
        self.0.iter().all(|group| group.iter().any(|term| present(&term.sought) == term.wanted))
    }
}
