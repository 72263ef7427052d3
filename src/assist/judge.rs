//! Asks how hard a deed falls on each of its parties.

use schemars::JsonSchema;
use serde::Deserialize;

use super::question::Question;
use super::{Fault, Model, Schema, brief, sentence};
use crate::pack::Grade;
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

/// `line` is the deed in words. The story is read at once, and what is given back does the asking.
pub fn judge(story: &Story, deed: &Deed, line: &str) -> impl FnOnce(&Model) -> Result<Verdict, Fault> + Send + use<> {
    let (world, action) = (story.world(), story.rulebook().pack.action(deed.action));
    let columns = action.when.columns.iter().enumerate().filter(|(_, column)| column.reference);
    let involved: Vec<Id> = columns.filter_map(|(at, _)| deed.entity(at)).collect();
    let of_kind = |kind| involved.iter().copied().filter(move |&id| world.is(id, kind));
    let mut state: Vec<String> = of_kind(Kind::Character).map(|who| brief::person(world, who)).collect();
    state.extend(of_kind(Kind::Character).filter_map(|other| brief::regard(world, deed.actor(), other)));
    state.extend(of_kind(Kind::Item).map(|thing| format!("At hand: {}", brief::thing(world, thing))));
    state.extend(brief::past(world, deed.causes.iter().copied().take(2)));
    state.push(format!("Now: {line}"));
    let parties: Vec<String> =
        action.judged.iter().filter_map(|each| deed.entity(each.party)).map(|who| world.name(who)).collect();
    move |model| {
        let (mut grades, mut reasons) = (Vec::new(), Vec::new());
        // Each party is a question of its own, which is easier than one about them all.
        for party in parties {
            let question = Question {
                doing: &format!("Judging how {party} fares"),
                prompt: include_str!("../../assets/prompts/judge.txt"),
                matter: format!("{}\nHow badly is {party} hurt?", state.join("\n")),
                schema: Schema::of::<Ruling>(),
                temperature: 0.4,
                room: 140,
            };
            let (Ruling { reasoning, harm }, _) = question.put(model, Ok)?;
            grades.push(harm);
            reasons.push(sentence::tidy(&reasoning));
        }
        Ok(Verdict { grades, reason: reasons.join(" ") })
    }
}
