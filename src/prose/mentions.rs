//! Finds where prose names one person, and tells the sure mentions from those that may be of someone or something else.

use std::collections::HashSet;
use std::ops::Range;

use super::{Finder, is_in_word};

/// Names that are also English words, so that a capital at the start of a sentence says nothing.
const ALSO_WORDS: &str = "amber art ash basil bell bill bishop black bob brook brown buck chance chase cliff cook \
    daisy dale dawn dean don dot drew earl faith fern frank frost gale gene glen grace grant gray green grey guy hall \
    hazel heather holly honor honour hope hunter iris ivy jack jade joy king lance lily long mark mason max mercy \
    miles nick olive page pat patience pearl penny pierce poppy price prudence ray reed rich river rob robin rose ruby \
    rusty sage sandy sky snow stone storm sue summer violet wade ward white will winter wood young";
/// Names that have a capital anywhere, as times do.
const ALSO_TIMES: &str = "april august friday january june march may sunday";
/// After one of these, a name may be of a thing or a family: "the Averell will".
const DETERMINERS: &str = "a an another every that the these this those";
/// Words that can have a capital just before a name without being part of it.
const OPENERS: &str = "after again ah all although and as ask at because before behind beside but by can could dear \
    did does even finally for from had has have hello how i if in is later let like maybe meanwhile nor not now of oh \
    old on once only or perhaps poor should since so soon still suddenly tell then though to today tonight unless \
    unlike until was what when where whether while who why with without would yes yet";
/// Titles, by the pronoun that they go with.
const TITLES: [(&str, &str); 3] = [
    ("he", "brother father lord master mister mr sir uncle"),
    ("she", "aunt dame lady madam madame miss mother mrs ms sister"),
    ("", "captain colonel commander cousin doctor dr inspector lieutenant major mx prof professor reverend sergeant"),
];

#[derive(Clone, Debug, PartialEq)]
pub struct Mention {
    pub range: Range<usize>,
    pub with: String,
    pub is_sure: bool,
}

pub struct Renaming {
    /// The name and the surname.
    old: [String; 2],
    new: [String; 2],
    pronoun: String,
    /// Whether someone or something else has each of them in its name.
    is_shared: [bool; 2],
    /// Whether each is also an ordinary word.
    is_word: [bool; 2],
}

fn lists(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed.eq_ignore_ascii_case(word))
}

fn has_capital(word: &str) -> bool {
    word.starts_with(char::is_uppercase)
}

fn is_gap(c: char) -> bool {
    c == '*' || c != '\n' && c.is_whitespace()
}

fn last_word(text: &str) -> &str {
    &text[text.trim_end_matches(is_in_word).len()..]
}

fn first_word(text: &str) -> &str {
    &text[..text.len() - text.trim_start_matches(is_in_word).len()]
}

impl Renaming {
    pub fn new(old: [&str; 2], new: [&str; 2], pronoun: &str) -> Renaming {
        let [old, new] = [old, new].map(|names| names.map(|name| name.trim().to_owned()));
        let is_word = old.each_ref().map(|name| lists(ALSO_WORDS, name));
        Renaming { old, new, pronoun: pronoun.into(), is_shared: [false; 2], is_word }
    }

    /// With the names of everyone and everything else.
    pub fn among(mut self, others: impl Iterator<Item = impl AsRef<str>>) -> Renaming {
        let finders = self.old.each_ref().map(|name| Finder::name(name));
        for other in others {
            for (is_shared, finder) in self.is_shared.iter_mut().zip(&finders) {
                *is_shared |= !finder.find(other.as_ref()).is_empty();
            }
        }
        self
    }

    /// With all the prose, which shows in any language whether a name is used as a word too.
    pub fn in_prose<'a>(mut self, all: impl Iterator<Item = &'a str>) -> Renaming {
        let small = self.old.each_ref().map(|name| Finder::name(&name.to_lowercase()));
        for text in all {
            for ((is_word, small), old) in self.is_word.iter_mut().zip(&small).zip(&self.old) {
                *is_word |= small.sought != *old && !small.find(text).is_empty();
            }
        }
        self
    }

    /// In order, and none overlapping another.
    pub fn find(&self, text: &str) -> Vec<Mention> {
        let find = |name: &String| Finder { minds_case: false, ..Finder::name(name) }.find(text);
        let [names, mut surnames] = self.old.each_ref().map(find);
        let (mut found, mut taken) = (Vec::new(), HashSet::new());
        for name in names {
            let next = text.len() - text[name.end..].trim_start_matches(is_gap).len();
            match surnames.binary_search_by_key(&next, |surname| surname.start) {
                Ok(at) => {
                    taken.extend([name.start, next]);
                    found.push(self.full_name(text, name, surnames[at].clone()));
                }
                Err(_) if taken.insert(name.start) => found.extend(self.alone(text, name, 0)),
                Err(_) => {}
            }
        }
        surnames.retain(|surname| !taken.contains(&surname.start));
        found.extend(surnames.into_iter().filter_map(|surname| self.alone(text, surname, 1)));
        found.sort_by_key(|mention| mention.range.start);
        found.dedup_by(|later, earlier| later.range.start < earlier.range.end);
        found.retain(|mention| text[mention.range.clone()] != mention.with);
        found
    }

    /// One of the new names, in the letters that the old one was `typed` in.
    fn like(&self, typed: &str, part: usize) -> String {
        let (old, new) = (&self.old[part], if self.new[part].is_empty() { &self.new[0] } else { &self.new[part] });
        match typed {
            _ if old == new => typed.into(),
            _ if typed == old => new.clone(),
            _ if typed == old.to_uppercase() => new.to_uppercase(),
            _ if typed == old.to_lowercase() => new.to_lowercase(),
            _ => new.clone(),
        }
    }

    fn full_name(&self, text: &str, name: Range<usize>, surname: Range<usize>) -> Mention {
        let gap = &text[name.end..surname.start];
        let rest = match self.new[1].is_empty() {
            true => gap.replace(char::is_whitespace, ""),
            false => format!("{gap}{}", self.like(&text[surname.clone()], 1)),
        };
        let is_small = |range: &Range<usize>, part: usize| {
            text[range.clone()].starts_with(char::is_lowercase) && has_capital(&self.old[part])
        };
        let range = name.start..surname.end;
        let is_sure = !is_small(&name, 0) && !is_small(&surname, 1) && !is_joined(text, &range);
        Mention { range, with: self.like(&text[name], 0) + &rest, is_sure }
    }

    /// The name (`part` 0) or the surname (1), without the other.
    fn alone(&self, text: &str, range: Range<usize>, part: usize) -> Option<Mention> {
        let (typed, old) = (&text[range.clone()], &self.old[part]);
        let is_small = typed.starts_with(char::is_lowercase) && has_capital(old);
        let is_time = lists(ALSO_TIMES, old);
        if *old == self.new[part] || is_small && (lists(ALSO_WORDS, old) || is_time) {
            return None;
        }
        let before = text[..range.start].trim_end_matches(is_gap);
        let next = first_word(text[range.end..].trim_start_matches(is_gap));
        let title = last_word(before.strip_suffix('.').unwrap_or(before));
        let title = TITLES.iter().find(|(_, titles)| lists(titles, title)).map(|(pronoun, _)| *pronoun);
        let previous = last_word(before);
        let is_shouted = typed != old && typed == old.to_uppercase();

        let starts_sentence = title.is_none() && !before.ends_with(|c: char| c.is_alphanumeric() || ",;".contains(c));
        let is_called = text[range.end..].starts_with([',', '!', '?', '\'', '’']);
        let may_be_word = self.is_word[part] && (starts_sentence || is_shouted) && !is_called
            || is_time
                && title.is_none()
                && !is_called
                && (starts_sentence || lists("in of by last next since until", previous));
        // Among capitals, a capital says nothing of the words on either side.
        let is_name =
            |word: &str| has_capital(word) && !lists(OPENERS, word) && !(is_shouted && word == word.to_uppercase());
        let may_be_another = match title {
            Some(pronoun) => !pronoun.is_empty() && pronoun != self.pronoun,
            None => lists(DETERMINERS, previous) && !previous.eq_ignore_ascii_case("that") || is_name(previous),
        };
        let is_one_sign = typed.chars().count() == 1;
        let is_doubtful = is_small
            || may_be_word
            || may_be_another
            || is_name(next)
            || is_one_sign
            || self.is_shared[part]
            || self.new[part].is_empty()
            || is_joined(text, &range);
        Some(Mention { with: self.like(typed, part), range, is_sure: !is_doubtful })
    }
}

/// Whether it is part of a longer name, as in "Mary-Ann" and "O’Neill".
fn is_joined(text: &str, range: &Range<usize>) -> bool {
    let before = text[..range.start].strip_suffix(['-', '\'', '’']).map(last_word);
    let after = text[range.end..].strip_prefix('-').map(first_word);
    before.is_some_and(has_capital) || after.is_some_and(has_capital)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// With the sure mentions changed, and the doubtful ones in brackets.
    fn renamed(old: [&str; 2], new: [&str; 2], others: &[&str], text: &str) -> String {
        let renaming = Renaming::new(old, new, "she").among(others.iter()).in_prose([text].into_iter());
        let mut text = text.to_owned();
        for Mention { range, with, is_sure } in renaming.find(&text).into_iter().rev() {
            let shown = if is_sure { with } else { format!("[{}]", &text[range.clone()]) };
            text.replace_range(range, &shown);
        }
        text
    }

    #[test]
    fn a_surname_is_changed_for_one_of_the_family() {
        let change = |others, text| renamed(["Nancy", "Averell"], ["Nancy", "Smith"], others, text);
        assert_eq!(
            change(&[], "Nancy Averell read the Averell will to Honoria Averell at Averell Hall."),
            "Nancy Smith read the [Averell] will to Honoria [Averell] at [Averell] Hall."
        );
        assert_eq!(change(&[], "Then Averell, Dr. Averell, Mr Averell."), "Then Smith, Dr. Smith, Mr [Averell].");
        assert_eq!(change(&["Averell"], "Miss Averell; NANCY AVERELL’s"), "Miss [Averell]; NANCY SMITH’s");
    }

    #[test]
    fn a_name_is_not_a_word_that_looks_like_it() {
        let text = "“Don’t, Don,” she said. Don’s hat. DON'T! I don a coat. Don Quixote.";
        assert_eq!(
            renamed(["Don", "Ito"], ["Ray", "Ito"], &[], text),
            "“Don’t, Ray,” she said. Ray’s hat. DON'T! I don a coat. [Don] Quixote."
        );
        assert_eq!(
            renamed(["Will", ""], ["Tom", ""], &[], "Will you ask Will? I will."),
            "[Will] you ask Tom? I will."
        );
        assert_eq!(renamed(["May", ""], ["Su", ""], &[], "I met May in May."), "I met Su in [May].");
        assert_eq!(renamed(["Ann", ""], ["Su", ""], &[], "Mary-Ann, Anne, *Ann*"), "Mary-[Ann], Anne, *Su*");
    }

    #[test]
    fn names_change_in_one_pass_and_keep_their_letters() {
        assert_eq!(renamed(["Lee", "Ray"], ["Ray", "Lee"], &[], "Lee Ray, or Lee."), "Ray Lee, or Ray.");
        assert_eq!(renamed(["Florian", "Oz"], ["Émile", ""], &[], "“FLORIAN!” Florian Oz"), "“ÉMILE!” Émile");
        assert_eq!(renamed(["Ben", ""], ["$1", ""], &[], "彼はBenを見た, ben"), "彼は$1を見た, [ben]");
    }
}
