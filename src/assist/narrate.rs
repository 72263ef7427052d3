//! Asks for a draft of one passage.

use schemars::JsonSchema;
use serde::Deserialize;

use super::question::Question;
use super::{Fault, Model, Schema, brief, sentence};
use crate::story::Story;
use crate::vocabulary::{Kind, attr};
use crate::world::Id;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Narration {
    #[schemars(length(max = 900))]
    passage: String,
}

/// The story is read at once, and what is given back does the asking.
pub fn narrate(story: &Story, event: Id) -> impl FnOnce(&Model) -> Result<String, Fault> + Send + use<> {
    let world = story.world();
    let people = [attr::ACTOR, attr::TARGET]
        .map(|role| world.reference(event, role).filter(|&who| world.is(who, Kind::Character)));
    let mut state = vec![format!("Story: {}", world.text(Id::STORY, attr::PREMISE))];
    state.extend(world.reference(event, attr::PLACE).map(|place| format!("Place: {}", world.name(place))));
    state.extend(people.iter().flatten().map(|&who| brief::person(world, who)));
    state.extend(brief::past(world, world.references(event, attr::CAUSE).take(3)));
    state.push(format!("Now: {}", world.telling(event).whole()));
    let actor = people[0].map(|who| world.name(who)).unwrap_or_default();
    move |model| {
        let question = Question {
            doing: "Drafting the passage",
            prompt: include_str!("../../assets/prompts/narrate.txt"),
            matter: state.join("\n"),
            schema: Schema::of::<Narration>(),
            temperature: 0.7,
            room: 300,
        };
        let accept = |Narration { passage }| match sentence::tidy(&passage) {
            passage if passage.contains(&actor) && !passage.is_empty() => Ok(passage),
            _ => Err(format!("the passage must tell what {actor} does now")),
        };
        question.put(model, accept).map(|answer| answer.0)
    }
}
