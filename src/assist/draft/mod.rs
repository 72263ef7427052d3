//! Has the model sketch a new action, and tries it on a copy of the story before the players see it.

mod compile;
mod props;
mod sketch;

use self::compile::Compiler;
use self::props::Prop;
use self::sketch::{Bearing, Fate, Sketch};
use super::brief::summary;
use super::question::Question;
use super::sentence::{Sentence, phrase};
use super::{Fault, Model, Schema, fault};
use crate::pack::{Action, Plays};
use crate::perform::Verdict;
use crate::story::{Addition, Autoplay, Command, Snapshot, Story};
use crate::suggest::{Suggestion, open_endings};
use crate::workshop::hindrance;
use crate::world::Id;

/// How many existing actions the model is asked about.
const ASKED_ABOUT: usize = 12;

#[derive(Clone, Debug)]
pub struct Draft {
    pub addition: Addition,
    /// The name and the line of each of its actions, in the order in which they are played.
    pub steps: Vec<(String, String)>,
    pub actor: Id,
    pub target: Option<Id>,
    /// What it needs, does and changes, in plain words.
    pub needs: Vec<String>,
    pub effects: Vec<String>,
    pub changes: Vec<String>,
    /// The titles of the endings that a play-through reaches without it, and does not after it.
    pub endangers: Vec<String>,
    /// How many sketches it took.
    pub tries: usize,
}

impl Draft {
    /// The idea that is one of its steps, in a story that has accepted it.
    pub fn idea(&self, story: &Story, step: usize) -> Option<Suggestion> {
        let (name, line) = &self.steps[step];
        let mut deeds = story.offer().candidates.iter().map(|candidate| &candidate.deed);
        let deed = deeds.find(|deed| {
            let action = story.rulebook().pack.action(deed.action);
            (&action.name, deed.actor()) == (name, self.actor)
                && action.target.is_none_or(|at| deed.entity(at) == self.target)
        });
        // A first step that the pack already has may be done to someone else.
        let as_typed =
            || story.search(line, 0).0.into_iter().find(|idea| (&idea.action, idea.deed.actor()) == (name, self.actor));
        deed.and_then(|deed| story.suggestion(deed)).or_else(|| (step + 1 < self.steps.len()).then(as_typed)?)
    }

    /// A copy of the story in which it has been accepted and played, with no harm to anyone.
    fn rehearse(&self, snapshot: &Snapshot) -> Result<Story, String> {
        let mut story = snapshot.open().map_err(|refusal| refusal.0)?;
        story.apply(Command::Add(self.addition.clone())).map_err(|refusal| refusal.0)?;
        for (step, (_, line)) in self.steps.iter().enumerate() {
            let Some(Suggestion { deed, .. }) = self.idea(&story, step) else {
                let why = hindrance(&mut story, line).map(|why| format!(": {why}")).unwrap_or_default();
                return Err(format!("it could not happen now{}", why.trim_end_matches('.')));
            };
            let verdict = Verdict::harmless(story.rulebook(), &deed);
            story.apply(Command::Judge(deed, verdict)).map_err(|refusal| refusal.0)?;
        }
        Ok(story)
    }
}

pub fn draft(model: &Model, snapshot: &Snapshot, typed: &str) -> Result<Draft, Fault> {
    let story = snapshot.open()?;
    let sentence = Sentence::read(typed, story.world()).or_else(fault)?;
    draft_for(model, snapshot, &story, &sentence)
}

/// `story` is the snapshot, opened.
pub(super) fn draft_for(
    model: &Model,
    snapshot: &Snapshot,
    story: &Story,
    sentence: &Sentence,
) -> Result<Draft, Fault> {
    props::check_named(story.world(), sentence).or_else(fault)?;
    let (world, nouns) = (story.world(), sentence.nouns());
    let people = [sentence.actor].into_iter().chain(sentence.target).chain(sentence.third).map(|who| world.name(who));
    let (things, all) =
        ([&nouns[..], &["none".into()]].concat(), nouns.iter().cloned().chain(people).collect::<Vec<_>>());
    let question = Question {
        doing: "Drafting an action",
        prompt: include_str!("../../../assets/prompts/draft.txt"),
        matter: sentence.text.clone(),
        schema: Schema::of::<Sketch>().choosing("things", &things).choosing("object", &all),
        temperature: 0.1,
        room: 260,
    };
    let rehearsed = |sketch: &Sketch, ruled_out: &[String]| {
        let draft = Compiler::new(story, sentence, sketch, ruled_out).draft()?;
        draft.rehearse(snapshot).map(|after| (draft, after.snapshot()))
    };
    let ((first, sketch), tries) = question.put(model, |sketch: Sketch| Ok((rehearsed(&sketch, &[])?, sketch)))?;
    let ruled_out = ruled_out(model, story, sentence, &sketch)?;
    let revised = (!ruled_out.is_empty()).then(|| rehearsed(&sketch, &ruled_out).ok());
    let (mut draft, after) = revised.flatten().unwrap_or(first);
    draft.tries = tries;
    for ending in open_endings(story.world(), story.rulebook()) {
        model.announce("Playing on to each ending")?;
        let reaches =
            |from: &Snapshot| from.open().and_then(|mut story| Autoplay::reaches(&mut story, &ending.name)) == Ok(true);
        draft.endangers.extend((!reaches(&after) && reaches(snapshot)).then(|| ending.title.clone()));
    }
    Ok(draft)
}

/// Asks which existing actions a sketch's new condition bears on: those that handle a thing, or else those of a person.
fn ruled_out(model: &Model, story: &Story, sentence: &Sentence, sketch: &Sketch) -> Result<Vec<String>, Fault> {
    let (rulebook, condition) = (story.rulebook(), phrase(&sketch.becomes));
    let thing =
        Prop::find(story.world(), sentence, &sketch.object, false).filter(|_| sketch.things.contains(&sketch.object));
    let is_apt = |action: &&Action| {
        let handles = action.when.column("item").is_some();
        !action.aliases.is_empty()
            && action.frame.is_none()
            && action.plays < Plays::Backstory
            && handles == thing.is_some()
    };
    // Those that are most often on offer matter most.
    let on_offer = |action: &Action| {
        story
            .offer()
            .candidates
            .iter()
            .filter(|each| rulebook.pack.action(each.deed.action).name == action.name)
            .count()
    };
    let mut actions: Vec<&Action> =
        rulebook.actions.iter().map(|&number| rulebook.pack.action(number)).filter(is_apt).collect();
    actions.dedup_by_key(|action| &action.name);
    actions.sort_by_cached_key(|action| std::cmp::Reverse(on_offer(action)));
    actions.truncate(ASKED_ABOUT);
    if actions.is_empty() || condition.is_empty() || thing.is_some() && sketch.result != Fate::Changed {
        return Ok(Vec::new());
    }
    let (choices, subject) = (
        actions.iter().map(|action| summary(action)).collect::<Vec<_>>(),
        if thing.is_some() { "The thing" } else { "The doer" },
    );
    let question = Question {
        doing: "Asking what it rules out",
        prompt: include_str!("../../../assets/prompts/bearing.txt"),
        matter: format!("{subject}: {}, now {condition}\nActions: {}", sketch.object, choices.join("; ")),
        schema: Schema::of::<Bearing>().choosing("impossible", &choices),
        temperature: 0.0,
        room: 80,
    };
    let (Bearing { impossible }, _) = question.put(model, Ok)?;
    Ok(actions
        .into_iter()
        .filter(|action| impossible.contains(&summary(action)))
        .map(|action| action.name.clone())
        .collect())
}
