//! Reads a sentence as a player would type it: who does something, to whom, and in what words.

use std::collections::BTreeSet;

use super::typed::{stem, stems};
use crate::prose::Finder;
use crate::vocabulary::attr;
use crate::world::{Id, Rulebook, World};

/// They say nothing of what is done.
const IDLE_WORDS: &str = "is are was were be been being gets get got getting has have had do does did will would should could can \
    he she they him them himself herself themself it we i you us someone somebody something that this what who how when because so but \
    then now just finally really very again all as by if let lets make makes want wants try tries trying go goes maybe please t ve ll re d m";
/// A phrase is the same with any of these, or without.
const LOOSE_WORDS: &str = "a an the his her their your my its one s him them you me someone somebody";
const BEFORE_A_PASSIVE: [&str; 6] = ["is", "gets", "was", "got", "been", "be"];
const LONGEST: usize = 40;

pub struct Sentence {
    pub doer: Option<Id>,
    pub done_to: Option<Id>,
    pub(super) people: Vec<Id>,
    /// The stem of each word that matters, and those of its synonyms.
    pub(super) words: Vec<(String, Vec<String>)>,
    /// The stem of every word, for phrases to be found among.
    pub(super) all: BTreeSet<String>,
    /// Whether it has the small words that a list of search terms would not.
    pub(super) is_prose: bool,
}

fn split(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

fn is_among(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|each| each == word)
}

/// The stems that make a phrase what it is, its "up" or "on" among them.
pub(super) fn phrase_stems(phrase: &str) -> Vec<String> {
    split(&phrase.to_lowercase()).filter(|word| !is_among(LOOSE_WORDS, word)).map(stem).collect()
}

pub(super) fn matter(words: &str) -> Vec<String> {
    split(words).filter(|word| !is_among(IDLE_WORDS, word)).flat_map(stems).collect()
}

/// The people whom some words name, and the words before each and after the last.
fn people_in<'a>(lower: &'a str, world: &World) -> (Vec<Id>, Vec<&'a str>) {
    let mut named = Vec::new();
    for who in world.living() {
        let names = [attr::NAME, attr::SURNAME].map(|attr| world.stored(who, attr).to_lowercase());
        let places = names.iter().filter(|name| !name.is_empty()).flat_map(|name| Finder::name(name).find(lower));
        named.extend(places.map(|at| (at, who)));
    }
    named.sort_by_key(|(at, _)| (at.start, std::cmp::Reverse(at.end)));
    let (mut between, mut people, mut done) = (Vec::new(), Vec::new(), 0);
    for (at, who) in named {
        if at.start >= done {
            between.push(&lower[done..at.start]);
            people.push(who);
            done = at.end;
        }
    }
    between.push(&lower[done..]);
    (people, between)
}

/// Who does it, and to whom.
fn roles(people: &[Id], between: &[&str]) -> (Option<Id>, Option<Id>) {
    let after_first: Vec<&str> = between.get(1).into_iter().flat_map(|words| split(words)).collect();
    let is_participle = |word: &&str| ["ed", "en", "ght", "ld", "wn", "nd", "t"].iter().any(|end| word.ends_with(end));
    let (first, second) = (people.first().copied(), people.iter().copied().find(|who| Some(who) != people.first()));
    let has_agent = second.is_some() && after_first.last() == Some(&"by");
    let is_passive = after_first.iter().take(2).any(|word| BEFORE_A_PASSIVE.contains(word))
        && after_first.iter().skip(1).take(2).any(is_participle)
        && second.is_none();
    let is_verb_first = !matter(between[0]).is_empty();
    match () {
        _ if has_agent || after_first.first() == Some(&"gets") && after_first.last() == Some(&"from") => {
            (second, first)
        }
        _ if is_passive => (None, first),
        _ if is_verb_first && (second.is_none() || matter(between[1]).is_empty()) => (None, first),
        _ => (first, second),
    }
}

impl Sentence {
    /// There is none if the words look like a search, with its `or` and its `-`, or say nothing but names.
    pub fn read(text: &str, world: &World, rulebook: &Rulebook) -> Option<Sentence> {
        let lower = text.to_lowercase();
        let is_search = lower.split_whitespace().any(|word| word == "or" || word.starts_with('-'));
        if is_search || lower.split_whitespace().count() > LONGEST {
            return None;
        }
        let (people, between) = people_in(&lower, world);
        let (doer, done_to) = roles(&people, &between);
        let rest = between.join(" ");
        let groups: Vec<Vec<String>> =
            rulebook.pack.synonyms.iter().map(|group| group.iter().flat_map(|word| stems(word)).collect()).collect();
        let phrases = rulebook.pack.actions.iter().flat_map(|action| &action.phrases);
        let known: BTreeSet<&str> =
            phrases.chain(rulebook.pack.synonyms.iter().flatten()).flat_map(|phrase| split(phrase)).collect();
        let known: BTreeSet<String> = known.into_iter().map(stem).collect();
        let (mut words, mut all) = (Vec::new(), phrase_stems(&rest).into_iter().collect::<BTreeSet<_>>());
        for word in matter(&rest) {
            let meant = meant_by(&word, &known);
            let is_it = |each: &String| *each == word || Some(each) == meant;
            let synonyms =
                groups.iter().filter(|group| group.iter().any(is_it)).flatten().chain(meant).cloned().collect();
            all.extend(meant.cloned());
            words.push((word, synonyms));
        }
        let is_prose = split(&rest).count() > words.len();
        (!words.is_empty() || all.len() > 1).then_some(Sentence { doer, done_to, people, words, all, is_prose })
    }

    pub(super) fn starts_with_doer(&self) -> bool {
        self.doer == self.people.first().copied()
    }
}

/// The known word that an unknown one is most likely a misspelling of.
fn meant_by<'a>(word: &str, known: &'a BTreeSet<String>) -> Option<&'a String> {
    let most = match word.chars().count() {
        _ if known.contains(word) => return None,
        ..=4 => return None,
        5..=7 => 1,
        _ => 2,
    };
    let alike = known.iter().filter(|each| each.chars().next() == word.chars().next());
    alike.map(|each| (strsim::osa_distance(word, each), each)).filter(|each| each.0 <= most).min().map(|each| each.1)
}
