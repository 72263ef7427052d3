//! How near an idea comes to a typed sentence.

use std::collections::BTreeSet;

use super::sentence::{Sentence, matter, phrase_stems};
use super::typed::stems;
use crate::pack::{Action, Effect, Piece, Plays};
use crate::world::{Id, Rulebook};

/// What a word counts for when only one of its synonyms is there, and when it is only in an idea's statement.
const FOR_A_SYNONYM: f32 = 0.8;
const FOR_THE_STATEMENT: f32 = 0.75;
/// What each word of a whole phrase adds, up to three.
const FOR_A_PHRASE: f32 = 0.25;
/// How much of a sentence's meaning an idea must have.
const ENOUGH: f32 = 0.3;

/// The words that say what an action is, as stems.
pub struct Keywords {
    /// From its name, tags, aliases and phrases, and what it is said to do.
    words: BTreeSet<String>,
    phrases: Vec<Vec<String>>,
}

impl Keywords {
    pub fn of(action: &Action) -> Keywords {
        let pieces = action.aliases.iter().chain(&action.did).chain(&action.noun).flat_map(|template| &template.pieces);
        let words = pieces.filter_map(|piece| if let Piece::Words(words) = piece { Some(words) } else { None });
        let step = action.name.split('/').nth(1).unwrap_or(&action.name);
        let words = words.chain(&action.tags).map(String::as_str).chain([step]).flat_map(stems);
        let phrases = action.phrases.iter().map(|phrase| phrase_stems(phrase)).collect();
        Keywords { words: words.chain(action.phrases.iter().flat_map(|phrase| matter(phrase))).collect(), phrases }
    }
}

/// An idea, as a sentence is held against it.
pub struct Gist {
    pub actor: Id,
    pub target: Option<Id>,
    pub involved: Vec<Id>,
    pub keywords: std::sync::Arc<Keywords>,
    /// The stems of its statement.
    pub statement: BTreeSet<String>,
}

impl Sentence {
    /// How far an idea has each of its words, from 0 to 1.
    fn said_by(&self, keywords: &Keywords, statement: &BTreeSet<String>) -> impl Iterator<Item = f32> {
        self.words.iter().map(move |(word, synonyms)| {
            let within = |all: &BTreeSet<String>| match () {
                _ if all.contains(word) => 1.0,
                _ if synonyms.iter().any(|synonym| all.contains(synonym)) => FOR_A_SYNONYM,
                _ => 0.0,
            };
            within(&keywords.words).max(FOR_THE_STATEMENT * within(statement))
        })
    }

    /// What the longest of an action's phrases that it has whole is worth.
    fn quotes(&self, keywords: &Keywords) -> f32 {
        let whole = keywords.phrases.iter().filter(|phrase| phrase.iter().all(|word| self.all.contains(word)));
        FOR_A_PHRASE * whole.map(Vec::len).max().unwrap_or_default().min(3) as f32
    }

    /// Whether it has the whole of a phrase by which one of these ideas is known.
    pub(super) fn says_a_phrase(&self, ideas: &[&Gist]) -> bool {
        ideas.iter().any(|idea| self.quotes(&idea.keywords) > 0.0)
    }

    /// How well an idea's people are its people. There is none if they are too far off.
    fn casts(&self, idea: &Gist, is_strict: bool) -> Option<f32> {
        let missing = self.people.iter().filter(|who| !idea.involved.contains(who)).count();
        let by_doer = self.doer.map_or(0.0, |doer| if doer == idea.actor { 0.5 } else { -0.3 });
        let to_them = match self.done_to {
            Some(who) if Some(who) == idea.target => 0.4,
            Some(who) if who == idea.actor => -0.1,
            _ => 0.0,
        };
        let is_exact = missing == 0 && by_doer >= 0.0 && to_them >= 0.0;
        let is_near = missing < self.people.len().max(1) && (by_doer >= 0.0 || missing == 0);
        (if is_strict { is_exact } else { is_near }).then_some(by_doer + to_them - 0.3 * missing as f32)
    }

    /// The places of the ideas that could be meant, the likeliest first. With `is_strict`, an idea must have every word,
    /// and its people in their places.
    pub fn find(&self, ideas: &[&Gist], is_strict: bool) -> Vec<usize> {
        let said: Vec<Vec<f32>> =
            ideas.iter().map(|idea| self.said_by(&idea.keywords, &idea.statement).collect()).collect();
        // A word that few ideas have says more. One that none has counts against them all, but only a little.
        let rarity = |word: usize| match said.iter().filter(|said| said[word] > 0.0).count() {
            0 => 1.0,
            having => (1.0 + ideas.len() as f32 / having as f32).ln(),
        };
        let rarity: Vec<f32> = (0..self.words.len()).map(rarity).collect();
        let whole = rarity.iter().sum::<f32>().max(f32::EPSILON);
        let fit = |(at, (idea, said)): (usize, (&&Gist, &Vec<f32>))| {
            let meaning = said.iter().zip(&rarity).map(|(said, rarity)| said * rarity).sum::<f32>() / whole
                + self.quotes(&idea.keywords);
            let is_meant = meaning >= ENOUGH && (!is_strict || said.iter().all(|&said| said > 0.0));
            Some((at, meaning + self.casts(idea, is_strict).filter(|_| is_meant)?))
        };
        let mut found: Vec<(usize, f32)> = ideas.iter().zip(&said).enumerate().filter_map(fit).collect();
        found.sort_by(|a, b| b.1.total_cmp(&a.1));
        found.into_iter().map(|found| found.0).collect()
    }

    /// The tags of the deed that is most like it, of all that the pack has, and what that leaves its target thinking.
    pub fn kind(&self, rulebook: &Rulebook) -> Option<(Vec<String>, i64)> {
        let deeds = rulebook.actions.iter().map(|&number| rulebook.pack.action(number));
        let deeds = deeds.filter(|action| action.frame.is_none() && action.plays < Plays::Backstory);
        let likeness = |action: &Action| {
            let (keywords, none) = (Keywords::of(action), BTreeSet::new());
            // The verb comes first, and says most.
            let said: f32 =
                self.said_by(&keywords, &none).zip(1..).map(|(said, place)| said / (place as f32).powi(2)).sum();
            said + self.quotes(&keywords)
        };
        let alike = deeds.map(|action| (action, likeness(action))).filter(|each| each.1 > ENOUGH);
        let (action, _) = alike.rev().max_by(|a, b| a.1.total_cmp(&b.1))?;
        let score = action
            .effects
            .iter()
            .find_map(|effect| if let Effect::Impress { score, .. } = effect { Some(*score) } else { None });
        Some((action.tags.clone(), score.unwrap_or_default().clamp(-3, 3).into()))
    }
}
