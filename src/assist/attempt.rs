//! Takes a sentence that no alias covers: first as an action that exists, and failing that as a new one.

use schemars::JsonSchema;
use serde::Deserialize;

use super::brief::summary;
use super::draft::draft_for;
use super::question::Question;
use super::sentence::Sentence;
use super::{Draft, Fault, Model, Schema, fault};
use crate::story::{Snapshot, Story};
use crate::suggest::{Suggestion, stems};
use crate::world::Deed;

const SHORTLIST: usize = 12;
const NONE: &str = "none of these";

pub enum Attempt {
    /// An idea that is on offer already means the same.
    Matched(Box<Suggestion>),
    Drafted(Box<Draft>),
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Match {
    same: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Comparison {
    /// Each deed is named first, which is the model's reasoning.
    #[serde(rename = "a")]
    _a: String,
    #[serde(rename = "b")]
    _b: String,
    same: bool,
}

/// Deeds of different actions between the same people, those that share most words with the sentence first.
fn shortlist(story: &Story, sentence: &Sentence) -> Vec<(String, Deed)> {
    let (world, pack) = (story.world(), &story.rulebook().pack);
    let typed = stems(&sentence.opened(&sentence.text, world).replace("{actor}", "").replace("{target}", ""));
    let shared = |words: &str| stems(words).iter().filter(|word| typed.contains(word)).count();
    let mut found = Vec::new();
    for deed in story.offer().candidates.iter().map(|candidate| &candidate.deed) {
        let action = pack.action(deed.action);
        let item = action.when.column("item").and_then(|at| deed.entity(at)).map(|item| shared(&world.name(item)));
        let people = (deed.actor(), action.target.and_then(|at| deed.entity(at)));
        let likeness = shared(&summary(action)) + shared(&action.name) + item.unwrap_or_default();
        if people == (sentence.actor, sentence.target)
            && item != Some(0)
            && (likeness > 0 || !action.aliases.is_empty())
        {
            found.push((likeness, summary(action), deed.clone()));
        }
    }
    found.sort_by_key(|each| std::cmp::Reverse(each.0));
    let mut list: Vec<(String, Deed)> = Vec::new();
    for (_, words, deed) in found {
        if list.len() < SHORTLIST && list.iter().all(|other| other.0 != words) {
            list.push((words, deed));
        }
    }
    list
}

/// Given a list, a small model will pick from it too readily, so it is asked again about its pick alone.
fn confirm(model: &Model, story: &Story, sentence: &Sentence, action: &str) -> Result<bool, Fault> {
    let [actor, target] =
        [Some(sentence.actor), sentence.target].map(|who| who.map(|who| story.world().name(who)).unwrap_or_default());
    let question = Question {
        doing: "Comparing the two",
        prompt: include_str!("../../assets/prompts/same.txt"),
        matter: format!("A: {actor} {}\nB: {}", action.replace("someone", &target), sentence.text),
        schema: Schema::of::<Comparison>(),
        temperature: 0.0,
        room: 60,
    };
    question.put(model, |comparison: Comparison| Ok(comparison.same)).map(|answer| answer.0)
}

pub fn attempt(model: &Model, snapshot: &Snapshot, typed: &str) -> Result<Attempt, Fault> {
    let story = snapshot.open()?;
    let sentence = Sentence::read(typed, story.world()).or_else(fault)?;
    let list = shortlist(&story, &sentence);
    let choices: Vec<&str> = list.iter().map(|each| &*each.0).chain([NONE]).collect();
    if !list.is_empty() {
        let question = Question {
            doing: "Looking for an action that means the same",
            prompt: include_str!("../../assets/prompts/match.txt"),
            matter: format!("Actions: {}\nSentence: {}", choices.join("; "), sentence.text),
            schema: Schema::of::<Match>().choosing("same", &choices),
            temperature: 0.0,
            room: 40,
        };
        let (Match { same }, _) = question.put(model, Ok)?;
        if let Some(idea) = list.iter().find(|each| each.0 == same).and_then(|each| story.suggestion(&each.1))
            && confirm(model, &story, &sentence, &same)?
        {
            return Ok(Attempt::Matched(idea.into()));
        }
    }
    draft_for(model, snapshot, &story, &sentence).map(|draft| Attempt::Drafted(draft.into()))
}
