//! What the players typed, and how loose words become a pack's lines.

use crate::prose::Finder;
use crate::vocabulary::{Kind, attr};
use crate::world::{Id, World};

const LONGEST: usize = 200;
const DETERMINERS: [&str; 7] = ["the", "a", "an", "his", "her", "their", "some"];
/// They end a thing's name, and the next may begin after them.
const JOINING: &str = "with in into on onto at to from for over under through across up down off out of and by behind around until shut open \
    overboard away aside apart";

/// Words on one line, with nothing in them that a line or a terminal would take for a mark.
pub(super) fn tidy(words: &str) -> String {
    let plain = words.split(|c: char| c.is_whitespace() || c.is_control() || "{}⟦⟧".contains(c));
    plain.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// The same without a full stop, and empty if it is a model's way of saying nothing.
pub(super) fn phrase(words: &str) -> String {
    let words = tidy(words).trim_matches(['.', ',', ' ']).to_owned();
    let is_nothing = ["none", "nothing", "nobody", "no", "n/a", "null", "-"].contains(&&*words.to_lowercase());
    if is_nothing { String::new() } else { words }
}

/// A thing or a place as lines name it: "the piano".
pub(super) fn definite(words: &str) -> String {
    let words = phrase(words);
    match words.split_once(' ') {
        Some((first, rest)) if DETERMINERS.contains(&&*first.to_lowercase()) => {
            format!("the {rest}")
        }
        _ if words.is_empty() || words.starts_with(char::is_uppercase) && words.contains(['\'', '’']) => words,
        _ => format!("the {words}"),
    }
}

/// "Noor barricades the door with the piano."
pub(super) struct Sentence {
    pub text: String,
    pub actor: Id,
    pub target: Option<Id>,
    pub third: Option<Id>,
}

impl Sentence {
    /// The first person named does it, to the second, and with or before any third. All must be in the scene.
    pub fn read(typed: &str, world: &World) -> Result<Sentence, String> {
        let mut text = phrase(typed);
        if text.chars().count() > LONGEST {
            return Err(format!("say it in at most {LONGEST} letters"));
        }
        let named = |text: &str, who: Id| Finder::name(&world.name(who)).find(text).first().map(|at| (at.start, who));
        if world.living().all(|who| named(&text, who).is_none_or(|found| found.0 > 0)) {
            // With no capital on the first name, the others may have none either.
            for name in world.living().map(|who| world.name(who)) {
                text = Finder::name(&name.to_lowercase()).replace(&text, &name);
            }
        }
        let mut people: Vec<_> = world.all(Kind::Character).filter_map(|who| named(&text, who)).collect();
        people.sort();
        let Some(&(_, actor)) = people.first().filter(|_| text.contains(' ')) else {
            let someone = world.onstage().first().map_or("Someone".into(), |&who| world.name(who));
            return Err(format!("say who does what, as in “{someone} bars the door”"));
        };
        let [target, third] = [1, 2].map(|at| people.get(at).map(|found| found.1));
        match target.into_iter().chain(third).chain([actor]).find(|who| !world.onstage().contains(who)) {
            Some(absent) => Err(format!("{} is not in the scene", world.name(absent))),
            None => Ok(Sentence { text, actor, target, third }),
        }
    }

    /// What it names after an article or a possessive, each as lines would call it.
    pub fn nouns(&self) -> Vec<String> {
        let (text, mut all) = (self.text.replace('\'', "’"), Vec::<String>::new());
        let words: Vec<&str> = text.split(' ').collect();
        let opens = |word: &str| DETERMINERS.contains(&word) || word.ends_with("’s");
        for (at, word) in words.iter().enumerate().skip(1) {
            let is_bare = JOINING.split(' ').any(|each| each == words[at - 1])
                // A bare word after "to" is most often a verb.
                && words[at - 1] != "to"
                && word.starts_with(char::is_lowercase)
                && !opens(word);
            if opens(word) || is_bare {
                let rest = words[at + usize::from(!is_bare)..]
                    .iter()
                    .take_while(|word| !opens(word) && JOINING.split(' ').all(|each| each != **word));
                let noun: Vec<&str> = rest.map(|word| word.trim_end_matches([',', ';', '!'])).collect();
                let owner = if word.ends_with("’s") { *word } else { "the" };
                all.extend(
                    Some(format!("{owner} {}", noun.join(" "))).filter(|name| !noun.is_empty() && !all.contains(name)),
                );
            }
        }
        all
    }

    /// Some words with its people's names left open, so that others can do the same.
    pub fn opened(&self, words: &str, world: &World) -> String {
        let parts = [(Some(self.actor), "{actor}"), (self.target, "{target}"), (self.third, "{third}")];
        parts.into_iter().fold(tidy(words), |words, (who, placeholder)| match who {
            Some(who) => Finder::name(&world.name(who)).replace(&words, placeholder),
            None => words,
        })
    }

    /// The same, with the actor's "his" and "himself" left open too.
    pub fn line(&self, words: &str, world: &World) -> String {
        let set = world.stored(self.actor, attr::PRONOUNS);
        let [_, _, their, _, themself] = crate::pack::pronoun_forms(&set).unwrap_or_default();
        let opened = self.opened(words, world);
        let words: Vec<&str> = opened.split(' ').collect();
        // "Her" may be an object, unless a word that matters comes next.
        let owns = |at: usize| words.get(at + 1).is_some_and(|next| !crate::suggest::stems(next).is_empty());
        let open = |(at, &word): (usize, &&'_ str)| match word {
            _ if word == their && owns(at) => "{actor.their}".to_owned(),
            _ if word == themself => "{actor.themself}".to_owned(),
            _ => word.to_owned(),
        };
        words.iter().enumerate().map(open).collect::<Vec<_>>().join(" ")
    }

    /// What follows the actor's name in some words, if they start with it.
    pub fn predicate(&self, words: &str, world: &World) -> String {
        let line = self.line(&phrase(words), world);
        line.strip_prefix("{actor} ").unwrap_or(&line).into()
    }
}
