//! Reads a sentence as a player would type it, and says how near an idea comes to it.

use std::collections::BTreeSet;

use super::typed::stems;
use crate::pack::{Action, Effect, Piece};
use crate::prose::Finder;
use crate::vocabulary::attr;
use crate::world::{Id, Rulebook, World};

/// They say nothing of what is done.
const IDLE_WORDS: &str = "is are was were be been being gets get got getting has have had do does did will would should could can \
    he she they him them himself herself themself it we i you us someone somebody something that this what who how when because so but \
    then now just finally really very again all as by if let lets make makes want wants try tries trying go goes maybe please";
const BEFORE_A_PASSIVE: [&str; 6] = ["is", "gets", "was", "got", "been", "be"];
const LONGEST: usize = 40;
/// What a word counts for when only one of its synonyms is there.
const FOR_A_SYNONYM: f32 = 0.8;
/// How much of a sentence's meaning an idea must have, of what any idea has.
const ENOUGH: f32 = 0.3;

pub struct Sentence {
    pub doer: Option<Id>,
    pub done_to: Option<Id>,
    people: Vec<Id>,
    /// The stem of each word that matters, and those of its synonyms.
    words: Vec<(String, Vec<String>)>,
}

/// An idea, as a sentence is held against it.
pub struct Gist {
    pub actor: Id,
    pub target: Option<Id>,
    pub involved: Vec<Id>,
    /// The stems of its name, tags and aliases and of what it is said to do; and then of its statement.
    pub chief: BTreeSet<String>,
    pub other: BTreeSet<String>,
}

/// The stems of the words that say what an action is.
pub fn chief_words(action: &Action) -> BTreeSet<String> {
    let pieces = action.aliases.iter().chain(&action.did).chain(&action.noun).flat_map(|template| &template.pieces);
    let words = pieces.filter_map(|piece| if let Piece::Words(words) = piece { Some(words) } else { None });
    let step = action.name.split('/').nth(1).unwrap_or(&action.name);
    words.chain(&action.tags).map(String::as_str).chain([step]).flat_map(stems).collect()
}

impl Sentence {
    /// There is none if the words look like a search, with its `or` and its `-`, or say nothing but names.
    pub fn read(text: &str, world: &World, rulebook: &Rulebook) -> Option<Sentence> {
        let lower = text.to_lowercase();
        if lower.split_whitespace().any(|word| word == "or" || word.starts_with('-'))
            || lower.split_whitespace().count() > LONGEST
        {
            return None;
        }
        let mut named = Vec::new();
        for who in world.living() {
            for name in [attr::NAME, attr::SURNAME].map(|attr| world.stored(who, attr).to_lowercase()) {
                named.extend(
                    (!name.is_empty())
                        .then(|| Finder::name(&name).find(&lower))
                        .into_iter()
                        .flatten()
                        .map(|at| (at, who)),
                );
            }
        }
        named.sort_by_key(|(at, _)| (at.start, std::cmp::Reverse(at.end)));
        // The words before each name, and those after the last.
        let (mut between, mut people, mut done) = (Vec::new(), Vec::<Id>::new(), 0);
        for (at, who) in named {
            if at.start >= done {
                between.push(&lower[done..at.start]);
                people.push(who);
                done = at.end;
            }
        }
        between.push(&lower[done..]);
        let matter = |words: &str| {
            let words = words
                .split(|c: char| !c.is_alphanumeric())
                .filter(|word| IDLE_WORDS.split(' ').all(|idle| idle != *word));
            words.flat_map(stems).collect::<Vec<_>>()
        };

        let after_first: Vec<&str> = between.get(1).into_iter().flat_map(|words| words.split_whitespace()).collect();
        let is_participle = |word: &&str| {
            ["ed", "en", "ght", "ld", "wn", "nd", "t"].iter().any(|end| word.trim_end_matches('.').ends_with(end))
        };
        let is_passive = after_first.iter().take(2).any(|word| BEFORE_A_PASSIVE.contains(word))
            && after_first.iter().skip(1).take(2).any(is_participle);
        let (first, second) = (people.first().copied(), people.iter().copied().find(|who| Some(who) != people.first()));
        let (doer, done_to) = match () {
            _ if is_passive => (second.filter(|_| after_first.contains(&"by")), first),
            _ if !matter(between[0]).is_empty() && matter(between.get(1).unwrap_or(&"")).is_empty() => (None, first),
            _ if !matter(between[0]).is_empty() && second.is_none() => (None, first),
            _ => (first, second),
        };
        let mut words: Vec<String> = between.into_iter().flat_map(matter).collect();
        words.dedup();
        let groups: Vec<Vec<String>> =
            rulebook.pack.synonyms.iter().map(|group| group.iter().flat_map(|word| stems(word)).collect()).collect();
        let with_synonyms = |word: String| {
            (word.clone(), groups.iter().filter(|group| group.contains(&word)).flatten().cloned().collect())
        };
        (!words.is_empty()).then(|| Sentence {
            doer,
            done_to,
            people,
            words: words.into_iter().map(with_synonyms).collect(),
        })
    }

    pub(super) fn starts_with_doer(&self) -> bool {
        self.doer == self.people.first().copied()
    }

    /// How far an idea has each of its words, from 0 to 1.
    fn said_by(&self, chief: &BTreeSet<String>, other: &BTreeSet<String>) -> impl Iterator<Item = f32> {
        self.words.iter().map(move |(word, synonyms)| {
            let within = |all: &BTreeSet<String>| match () {
                _ if all.contains(word) => 1.0,
                _ if synonyms.iter().any(|synonym| all.contains(synonym)) => FOR_A_SYNONYM,
                _ => 0.0,
            };
            within(chief).max(0.75 * within(other))
        })
    }

    /// The places of the ideas that could be meant, the likeliest first. With `is_strict`, an idea must have every word,
    /// and its people in their places.
    pub fn find(&self, ideas: &[&Gist], is_strict: bool) -> Vec<usize> {
        let said: Vec<Vec<f32>> = ideas.iter().map(|idea| self.said_by(&idea.chief, &idea.other).collect()).collect();
        // A word that few ideas have says more. One that none has counts against them all, but only a little.
        let rarity = |word: usize| match said.iter().filter(|said| said[word] > 0.0).count() {
            0 => 1.0,
            having => (1.0 + ideas.len() as f32 / having as f32).ln(),
        };
        let rarity: Vec<f32> = (0..self.words.len()).map(rarity).collect();
        let fit = |(at, (idea, said)): (usize, (&&Gist, &Vec<f32>))| {
            let meaning =
                said.iter().zip(&rarity).map(|(said, rarity)| said * rarity).sum::<f32>() / rarity.iter().sum::<f32>();
            let missing = self.people.iter().filter(|who| !idea.involved.contains(who)).count();
            let by_doer = self.doer.map_or(0.0, |doer| if doer == idea.actor { 0.5 } else { -0.3 });
            let to_them = self.done_to.map_or(0.0, |who| {
                if Some(who) == idea.target {
                    0.3
                } else if who == idea.actor {
                    -0.1
                } else {
                    0.0
                }
            });
            let is_exact = said.iter().all(|&said| said > 0.0) && missing == 0 && by_doer >= 0.0 && to_them >= 0.0;
            let is_near = meaning >= ENOUGH && missing < self.people.len().max(1) && (by_doer >= 0.0 || missing == 0);
            (if is_strict { is_exact } else { is_near })
                .then_some((at, meaning + by_doer + to_them - 0.3 * missing as f32))
        };
        let mut found: Vec<(usize, f32)> = ideas.iter().zip(&said).enumerate().filter_map(fit).collect();
        found.sort_by(|a, b| b.1.total_cmp(&a.1));
        found.into_iter().map(|found| found.0).collect()
    }

    /// The tags of the deed that is most like it, of all that the pack has, and what that leaves its target thinking.
    pub fn kind(&self, rulebook: &Rulebook) -> Option<(Vec<String>, i64)> {
        let deeds = rulebook.actions.iter().map(|&number| rulebook.pack.action(number));
        let deeds = deeds.filter(|action| action.frame.is_none() && action.plays < crate::pack::Plays::Backstory);
        let likeness = |action: &Action| {
            let (chief, none) = (chief_words(action), BTreeSet::new());
            // The verb comes first, and says most. Of two deeds that have it, the simpler is likelier.
            let said: f32 =
                self.said_by(&chief, &none).zip(1..).map(|(said, place)| said / (place as f32).powi(2)).sum();
            said - 0.01 * chief.len() as f32
        };
        let (action, _) = deeds
            .map(|action| (action, likeness(action)))
            .filter(|each| each.1 > 0.3)
            .max_by(|a, b| a.1.total_cmp(&b.1))?;
        let score = action
            .effects
            .iter()
            .find_map(|effect| if let Effect::Impress { score, .. } = effect { Some(*score) } else { None });
        Some((action.tags.clone(), score.unwrap_or_default().clamp(-3, 3).into()))
    }
}
