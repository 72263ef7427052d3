//! Asks how hard a deed falls on each of its parties, or how well an attempt goes.

use schemars::JsonSchema;
use serde::Deserialize;

use super::question::Question;
use super::{Fault, Model, Schema, brief, sentence};
use crate::pack::{Grade, Judged};
use crate::perform::Verdict;
use crate::story::Story;
use crate::vocabulary::Kind;
use crate::world::{Deed, Id};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Ruling {
    #[schemars(length(max = 320))]
    reasoning: String,
    harm: Grade,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Finding {
    #[schemars(length(max = 320))]
    reasoning: String,
    result: Grade,
}

/// `line` is the deed in words. The story is read at once, and what is given back does the asking.
pub fn judge(story: &Story, deed: &Deed, line: &str) -> impl FnOnce(&Model) -> Result<Verdict, Fault> + Send + use<> {
    let (world, action) = (story.world(), story.rulebook().pack.action(deed.action));
    let columns = action.when.columns.iter().enumerate().filter(|(_, column)| column.reference);
    let involved: Vec<Id> = columns.filter_map(|(at, _)| deed.entity(at)).collect();
    let of_kind = |kind| involved.iter().copied().filter(move |&id| world.is(id, kind));
    let mut state: Vec<String> = of_kind(Kind::Character).map(|who| brief::person(world, who)).collect();
    state.extend(of_kind(Kind::Character).filter_map(|other| brief::regard(world, deed.actor(), other)));
    state.extend(of_kind(Kind::Character).filter_map(|other| brief::regard(world, other, deed.actor())));
    state.extend(of_kind(Kind::Item).map(|thing| format!("At hand: {}", brief::thing(world, thing))));
    state.extend(brief::past(world, deed.causes.iter().copied().take(2)));
    state.push(format!("Now: {line}"));
    let party = |(each, attempt): (&Judged, _)| {
        (deed.entity(each.party).map(|who| world.name(who)).unwrap_or_default(), attempt, each.scale())
    };
    let parties: Vec<_> =
        action.judged.iter().zip(Verdict::attempts(world, story.rulebook(), deed)).map(party).collect();
    move |model| {
        let (mut grades, mut reasons) = (Vec::new(), Vec::new());
        // Each party is a question of its own, which is easier than one about them all.
        for (party, attempt, scale) in parties {
            let question = |prompt, asked: &str, schema| Question {
                doing: "Judging how it turns out",
                prompt,
                matter: format!("{}\n{asked}", state.join("\n")),
                schema,
                temperature: 0.2,
                room: 140,
            };
            let ((grade, reasoning), _) = match attempt {
                Some(asked) => question(
                    include_str!("../../assets/prompts/attempt.txt"),
                    &asked,
                    Schema::of::<Finding>().choosing("result", &scale),
                )
                .put(model, |Finding { reasoning, result }| Ok((result, reasoning)))?,
                None => question(
                    include_str!("../../assets/prompts/judge.txt"),
                    &format!("How badly is {party} hurt?"),
                    Schema::of::<Ruling>(),
                )
                .put(model, |Ruling { reasoning, harm }| Ok((harm, reasoning)))?,
            };
            grades.push(grade);
            reasons.push(sentence::tidy(&reasoning));
        }
        Ok(Verdict { grades, reason: reasons.join(" ") })
    }
}
