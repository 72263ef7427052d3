//! Has the model sketch a new action, and tries it on a copy of the story before the players see it.

mod compile;
mod props;
mod sketch;

use self::compile::Compiler;
use self::sketch::Sketch;
use super::question::Question;
use super::sentence::Sentence;
use super::{Fault, Model, Schema, fault};
use crate::perform::Verdict;
use crate::story::{Addition, Autoplay, Command, Snapshot, Story};
use crate::suggest::{Suggestion, open_endings};
use crate::workshop::hindrance;
use crate::world::Id;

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
        let mut deeds = story.offer().candidates.iter().map(|candidate| &candidate.deed);
        story.suggestion(deeds.find(|deed| {
            let action = story.rulebook().pack.action(deed.action);
            (&action.name, deed.actor()) == (&self.steps[step].0, self.actor)
                && action.target.is_none_or(|at| deed.entity(at) == self.target)
        })?)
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
    let question = Question {
        doing: "Drafting an action",
        prompt: include_str!("../../../assets/prompts/draft.txt"),
        matter: sentence.text.clone(),
        schema: Schema::of::<Sketch>(),
        temperature: 0.1,
        room: 260,
    };
    let ((mut draft, after), tries) = question.put(model, |sketch: Sketch| {
        let draft = Compiler::new(story, sentence, &sketch)?.draft()?;
        let after = draft.rehearse(snapshot)?;
        Ok((draft, after.snapshot()))
    })?;
    draft.tries = tries;
    for ending in open_endings(story.world(), story.rulebook()) {
        model.announce("Playing on to each ending")?;
        let reaches =
            |from: &Snapshot| from.open().and_then(|mut story| Autoplay::reaches(&mut story, &ending.name)) == Ok(true);
        draft.endangers.extend((!reaches(&after) && reaches(snapshot)).then(|| ending.title.clone()));
    }
    Ok(draft)
}
