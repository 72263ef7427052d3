//! All that could happen next, and the five different ideas that are put to the players.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use super::because::because;
use super::nearness::{Gist, Keywords};
use super::score::Source;
use super::sentence::Sentence;
use super::weight::mark_conflicts;
use super::{
    Candidate, Direction, Director, Pool, Progress, Queries, Reasons, Search, Typed, rank, read_command, stems,
};
use crate::narrate::{Telling, Text, Wording};
use crate::pack::{Effect, POINT};
use crate::vocabulary::{Kind, attr};
use crate::world::{Deed, Id, Occasion, Phase, Rulebook, World, mention};

const ON_OFFER: usize = 5;
/// What a candidate loses, in choosing the five, for each way in which it is like one already chosen.
const FOR_LIKENESS: i32 = POINT * 3 / 4;
/// How far down the ranking to look for an idea that is different.
const CONSIDERED: usize = 80;
const LEAST_RESEMBLANCE: i32 = 4;

/// A goal that a suggestion serves.
#[derive(Clone, Debug, PartialEq)]
pub struct Served {
    pub goal: Id,
    pub name: String,
    pub label: String,
}

/// A candidate, in words.
#[derive(Clone, Debug)]
pub struct Suggestion {
    pub deed: Deed,
    pub action: String,
    /// The whole line.
    pub text: Text,
    pub telling: Telling,
    /// Its statement alone.
    pub plain: Text,
    /// The past that motivates it, starting "because". It is empty if the line has said it.
    pub because: Text,
    pub score: i32,
    pub goals: Vec<Served>,
    /// The open threads whose next beat it would be.
    pub threads: Vec<Id>,
    /// Whether it is the other way to take the event that the suggestion before it reads.
    pub rival: bool,
    pub reasons: Reasons,
}

#[derive(Default)]
pub struct Offer {
    /// Best first. There are none between scenes.
    pub candidates: Vec<Candidate>,
    pub goals: Vec<Progress>,
    /// The five best different ideas.
    pub five: Vec<Suggestion>,
    pub direction: Direction,
    searchable: OnceLock<Vec<(String, Gist)>>,
}

impl Offer {
    /// With a `player`, their private aim tilts it.
    pub fn new(queries: &mut Queries, world: &mut World, rulebook: &Rulebook, player: Option<usize>) -> Offer {
        let mut candidates = Vec::new();
        if let Some(scene) = world.open_scene() {
            candidates = rank(queries, world, rulebook, Pool::Scene, player);
            candidates
                .retain(|each| !world.entity(scene).has(attr::VETOED, rulebook.interned(world, each.deed.action).name));
        }
        let mut offer = Offer { candidates, goals: Progress::of_all(queries, world, rulebook), ..Offer::default() };
        offer.direction = Director { queries, world, rulebook }.direction();
        mark_conflicts(&mut offer.goals, &offer.candidates);
        offer.five = offer.page(world, rulebook, "", 0).0;
        offer
    }

    /// Takes some deeds off offer, unless that would leave none.
    pub fn leave_out(&mut self, world: &World, rulebook: &Rulebook, is_unwanted: impl Fn(&Deed) -> bool) {
        if self.candidates.iter().any(|candidate| !is_unwanted(&candidate.deed)) {
            self.candidates.retain(|candidate| !is_unwanted(&candidate.deed));
            self.searchable = OnceLock::new();
            self.five = self.page(world, rulebook, "", 0).0;
        }
    }

    /// Whether the best idea would answer the open scene's question.
    pub fn answers_the_scene(&self, world: &World) -> bool {
        let asked = world.open_scene().and_then(|scene| world.reference(scene, attr::ABOUT));
        self.candidates.first().is_some_and(|best| best.closes.iter().any(|&thread| Some(thread) == asked))
    }

    /// A page of five ideas among those that a search finds, and how many it finds in all.
    /// Each page leaves out the ideas of those before it, and past the last there are none.
    pub fn page(&self, world: &World, rulebook: &Rulebook, typed: &str, page: usize) -> (Vec<Suggestion>, usize) {
        let (mut left, is_in_order) = self.find(world, rulebook, typed);
        let (found, mut five) = (left.len(), Vec::new());
        for _ in 0..=page.min(found) {
            five = if is_in_order { take_first_five(rulebook, &mut left) } else { take_five(rulebook, &mut left) };
        }
        (five.iter().map(|(candidate, rival)| self.word(world, rulebook, candidate, *rival)).collect(), found)
    }

    /// The candidates that some words ask for: as a command, or else as a search, or else as a sentence that comes near.
    /// It says whether they are in the order of their nearness.
    fn find(&self, world: &World, rulebook: &Rulebook, typed: &str) -> (Vec<&Candidate>, bool) {
        let search = Search::new(typed, world);
        if search.is_empty() {
            return (self.candidates.iter().collect(), false);
        }
        let sentence = Sentence::read(typed, world, rulebook);
        let commands = read_command(typed, world, rulebook);
        let is_it = |deed: &Deed, typed: &Typed| {
            deed.action == typed.action && typed.given.iter().all(|&(column, id)| deed.entity(column) == Some(id))
        };
        let commanded: Vec<_> =
            self.candidates.iter().filter(|each| commands.iter().any(|typed| is_it(&each.deed, typed))).collect();
        if !commanded.is_empty() {
            return (commanded, false);
        }
        let all = self.searchable.get_or_init(|| {
            let mut keywords = BTreeMap::new();
            let of = |each: &Candidate| {
                let (deed, (text, involved, statement)) =
                    (&each.deed, searchable(world, rulebook, &each.deed, Phase::Onstage));
                let action = rulebook.pack.action(deed.action);
                let keywords = keywords.entry(deed.action).or_insert_with(|| Arc::new(Keywords::of(action))).clone();
                let target = action.target.and_then(|at| deed.entity(at)).filter(|who| involved.contains(who));
                let statement = stems(&statement).into_iter().collect();
                (text, Gist { actor: deed.actor(), target, involved, keywords, statement })
            };
            self.candidates.iter().map(of).collect()
        });
        let is_found = |(_, (text, gist)): &(&Candidate, &(String, Gist))| {
            commands.is_empty() && search.finds(text, &gist.involved)
        };
        let found: Vec<_> = self.candidates.iter().zip(all).filter(is_found).map(|found| found.0).collect();
        let Some(sentence) = sentence else { return (found, false) };
        // A command that cannot be done is explained, so only its very words will do in its place.
        let gists: Vec<&Gist> = all.iter().map(|each| &each.1).collect();
        let near = sentence.find(&gists, !commands.is_empty());
        let near: Vec<&Candidate> = near.into_iter().map(|at| &self.candidates[at]).collect();
        // Words from a line itself are the surest sign, unless there are so few that they could be there by chance.
        let is_terms = !sentence.is_prose && (sentence.people.is_empty() || !sentence.says_a_phrase(&gists));
        let is_quoted = !found.is_empty() && (is_terms || sentence.words.len() > 2);
        if is_quoted || near.is_empty() { (found, false) } else { (near, true) }
    }

    /// A page of five ideas among the candidates that are like a deed, the most alike first, and how many there are.
    pub fn like(&self, world: &World, rulebook: &Rulebook, deed: &Deed, page: usize) -> (Vec<Suggestion>, usize) {
        let others = self.candidates.iter().filter(|candidate| candidate.deed != *deed);
        let mut alike: Vec<_> =
            others.map(|candidate| (resemblance(rulebook, deed, &candidate.deed), candidate)).collect();
        alike.retain(|&(resemblance, _)| resemblance >= LEAST_RESEMBLANCE);
        alike.sort_by_key(|&(resemblance, _)| -resemblance);
        let five = alike.chunks(ON_OFFER).nth(page).unwrap_or_default();
        (five.iter().map(|(_, candidate)| self.word(world, rulebook, candidate, false)).collect(), alike.len())
    }

    /// A deed in words, if it is on offer.
    pub fn suggestion(&self, world: &World, rulebook: &Rulebook, deed: &Deed) -> Option<Suggestion> {
        self.candidates
            .iter()
            .find(|candidate| candidate.deed == *deed)
            .map(|found| self.word(world, rulebook, found, false))
    }

    fn word(&self, world: &World, rulebook: &Rulebook, candidate: &Candidate, rival: bool) -> Suggestion {
        let occasion = Occasion::new(world, rulebook, &candidate.deed, Phase::Onstage, world.next_id());
        if let Some(words) = sealed_words(world, &occasion) {
            let (telling, reasons) =
                (Telling { statement: words.clone(), colour: Text::default() }, Reasons::default());
            let (because, goals, threads) = Default::default();
            let (deed, action) = (candidate.deed.clone(), occasion.action.name.clone());
            return Suggestion {
                deed,
                action,
                text: words.clone(),
                plain: words,
                telling,
                score: candidate.score,
                rival,
                reasons,
                because,
                goals,
                threads,
            };
        }
        let wording = Wording::of_deed(world, rulebook, &occasion, false);
        let beat = wording.beat(&occasion);
        let telling = beat.telling(world);
        let serves = |goal: &&Progress| candidate.points_for(goal.id) > 0;
        let served =
            |goal: &Progress| Served { goal: goal.id, name: goal.aim.name().into(), label: goal.label.clone() };
        Suggestion {
            deed: candidate.deed.clone(),
            action: occasion.action.name.clone(),
            text: if world.has_colour() { world.render(&beat.text) } else { telling.whole() },
            telling,
            plain: world.render(&beat.plain),
            because: because(world, &occasion, &wording, &beat),
            score: candidate.score,
            goals: self.goals.iter().filter(serves).map(served).collect(),
            threads: candidate.threads.to_vec(),
            rival,
            reasons: Reasons::of(world, rulebook, &self.goals, candidate, &occasion),
        }
    }
}

/// The words that a search looks through for a deed, and who is in it.
pub(super) fn searchable(world: &World, rulebook: &Rulebook, deed: &Deed, phase: Phase) -> (String, Vec<Id>, String) {
    let occasion = Occasion::new(world, rulebook, deed, phase, world.next_id());
    if let Some(words) = sealed_words(world, &occasion) {
        return (words.to_string(), vec![deed.actor()], words.to_string());
    }
    let (action, beat) = (occasion.action, Wording::of_deed(world, rulebook, &occasion, false).beat(&occasion));
    let line = world.render(&beat.text);
    let bound = action
        .when
        .columns
        .iter()
        .zip(&deed.row)
        .take(action.kept)
        .filter(|(column, _)| column.reference)
        .filter_map(|(_, &value)| Id::of(value));
    let involved: Vec<Id> = bound
        .chain(line.0.iter().filter_map(|segment| segment.link))
        .filter(|&id| world.is(id, Kind::Character))
        .collect();
    let marks = [&action.name]
        .into_iter()
        .chain(&action.tags)
        .chain(&action.upholds)
        .chain(&action.offends)
        .chain(&action.frame)
        .cloned();
    let words: Vec<String> =
        [line.to_string()].into_iter().chain(marks).chain(involved.iter().map(|&who| world.name(who))).collect();
    (words.join(" "), involved, world.render(&beat.plain).to_string())
}

/// How alike two deeds are, by their people, their tags and their causes.
fn resemblance(rulebook: &Rulebook, a: &Deed, b: &Deed) -> i32 {
    let (first, second) = (rulebook.pack.action(a.action), rulebook.pack.action(b.action));
    let target = first.target.map(|at| a.row[at]);
    let shared = [
        (2, a.actor() == b.actor()),
        (2, target.is_some() && target == second.target.map(|at| b.row[at])),
        (2, a.causes.iter().any(|cause| b.causes.contains(cause))),
        (1, first.name == second.name),
    ];
    let tags = first.tags.iter().filter(|tag| second.tags.contains(tag)).count().min(2) as i32;
    3 * tags + shared.iter().map(|&(points, holds)| points * i32::from(holds)).sum::<i32>()
}

/// Takes the first five, of which no two are the same action by the same person.
fn take_first_five(rulebook: &Rulebook, left: &mut Vec<&Candidate>) -> Vec<(Candidate, bool)> {
    let idea = |candidate: &Candidate| (&rulebook.pack.action(candidate.deed.action).name, candidate.deed.actor());
    let mut five: Vec<(Candidate, bool)> = Vec::new();
    while five.len() < ON_OFFER && !left.is_empty() {
        let new = left.iter().position(|candidate| five.iter().all(|(chosen, _)| idea(chosen) != idea(candidate)));
        five.push((left.remove(new.unwrap_or_default()).clone(), false));
    }
    five
}

/// Takes the best five that differ, best first, each marked if it is there as the rival of the one before it.
fn take_five(rulebook: &Rulebook, left: &mut Vec<&Candidate>) -> Vec<(Candidate, bool)> {
    let action = |candidate: &Candidate| rulebook.pack.action(candidate.deed.action);
    let target = |candidate: &Candidate| action(candidate).target.map(|at| candidate.deed.row[at]);
    let likeness = |a: &Candidate, b: &Candidate| {
        let (actor, thought) =
            (a.deed.actor() == b.deed.actor(), action(a).frame.is_some() && action(b).frame.is_some());
        i32::from(actor)
            + i32::from(actor && target(a) == target(b))
            + 2 * i32::from(thought)
            + i32::from(a.deed.causes == b.deed.causes)
    };
    let mut five: Vec<(Candidate, bool)> = Vec::new();
    while five.len() < ON_OFFER && !left.is_empty() {
        let is_new =
            |candidate: &Candidate| five.iter().all(|(chosen, _)| action(chosen).name != action(candidate).name);
        let worth = |candidate: &Candidate| {
            candidate.score - FOR_LIKENESS * five.iter().map(|(chosen, _)| likeness(chosen, candidate)).sum::<i32>()
        };
        let new = || left.iter().enumerate().filter(|(_, candidate)| is_new(candidate));
        let paired = five.iter().any(|(_, rival)| *rival);
        let rival = five
            .last()
            .filter(|_| !paired)
            .and_then(|(last, _)| Some((new().find(|(_, other)| are_rivals(rulebook, last, other))?.0, last.score)));
        if let Some((at, score)) = rival {
            let mut candidate = left.remove(at).clone();
            candidate.add(score - candidate.score, None, Source::Plain("stands beside the other way to take it"));
            five.push((candidate, true));
        } else {
            let best = new().take(CONSIDERED).min_by_key(|(_, candidate)| -worth(candidate)).map_or(0, |(at, _)| at);
            five.push((left.remove(best).clone(), false));
        }
    }
    five.sort_by_key(|(candidate, _)| -candidate.score);
    five
}

/// Whether two candidates are one character taking one event well, and badly.
fn are_rivals(rulebook: &Rulebook, a: &Candidate, b: &Candidate) -> bool {
    let reading = |candidate: &Candidate| {
        let action = rulebook.pack.action(candidate.deed.action);
        let well = action
            .effects
            .iter()
            .find_map(|effect| if let Effect::Impress { score, .. } = effect { Some(*score > 0) } else { None });
        Some(((candidate.deed.actor(), candidate.deed.row[action.reads?]), well?))
    };
    reading(a).zip(reading(b)).is_some_and(|(a, b)| a.0 == b.0 && a.1 != b.1)
}

/// What stands for the unmasking of a sealed story until it is picked.
fn sealed_words(world: &World, occasion: &Occasion) -> Option<Text> {
    let words = || format!("{} goes through the clues, and names the culprit.", mention(occasion.deed.actor()));
    world.seals(occasion.action).then(|| world.render(&words()))
}
