//! What the model is asked at each step, and the shape of its answer.

use std::collections::BTreeSet;

use serde_json::{Value as Json, json};

use super::derive::{self, LONGEST_PREMISE, MANNERS, NONE};
use super::parts::{Cast, Events, Places, Step, Steps, Things, Touches};
use super::{Plan, Stage};
use crate::assist::question::Question;
use crate::assist::{Fault, Model, Schema};
use crate::pack::{Direction, PRONOUNS};
use crate::prose::Finder;
use crate::workshop::Blueprint;

/// In tokens, for each stage's answer.
const ROOM: [u32; 6] = [700, 800, 800, 600, 180, 160];

fn names<'a>(all: impl Iterator<Item = &'a String>) -> Vec<String> {
    all.cloned().collect()
}

fn or_none(names: &[String]) -> Vec<String> {
    [NONE.into()].into_iter().chain(names.iter().cloned()).collect()
}

/// Takes out of its lists whatever repeats a name or an event.
fn drop_repeats(part: &mut Json) {
    for list in part.as_object_mut().into_iter().flat_map(|fields| fields.values_mut()).filter_map(Json::as_array_mut) {
        let mut seen = BTreeSet::new();
        list.retain(|each| {
            each["name"].as_str().or(each["event"].as_str()).is_none_or(|name| seen.insert(derive::key(name)))
        });
    }
}

/// Holds a step's fields to a world's names.
fn stepping(schema: Schema, world: &Blueprint, people: &[String], things: &[String], earlier: usize) -> Schema {
    let places = names(world.places.iter().map(|each| &each.name));
    let earlier: Vec<String> = (1..=earlier).map(|number| number.to_string()).collect();
    let schema =
        schema.choosing("who", people).choosing("place", &places).choosing("manner", &MANNERS.map(|manner| manner.1));
    let schema =
        ["holding", "moves", "changes"].iter().fold(schema, |schema, field| schema.choosing(field, &or_none(things)));
    schema.choosing("to", &or_none(people)).choosing("holder", &or_none(people)).choosing("after", &or_none(&earlier))
}

impl Plan {
    /// The shape of the next stage's part.
    pub fn schema(&self) -> Schema {
        let world = self.blueprint();
        let (people, things) =
            (names(world.people.iter().map(|each| &each.name)), names(world.things.iter().map(|each| &each.name)));
        match self.stage().unwrap_or(Stage::Touches) {
            Stage::Events => Schema::of::<Events>(),
            Stage::Cast => Schema::of::<Cast>().choosing("pronouns", &PRONOUNS),
            Stage::Places => {
                Schema::of::<Places>().choosing("direction", &Direction::all().map(Direction::word).collect::<Vec<_>>())
            }
            Stage::Things => Schema::of::<Things>()
                .choosing("at", &[names(world.places.iter().map(|each| &each.name)), people].concat()),
            Stage::Steps => stepping(Schema::of::<Steps>(), &world, &people, &things, derive::lines(self).len()),
            Stage::Touches => {
                let shut = or_none(&names(derive::shuttable(&world).map(|place| &place.name)));
                Schema::of::<Touches>().choosing("shut", &shut).choosing("key", &or_none(&things))
            }
        }
    }

    /// Only what a stage needs to know.
    fn matter(&self, stage: Stage) -> String {
        let (world, is_short) = (self.blueprint(), self.premise.chars().count() <= LONGEST_PREMISE);
        let events: Vec<String> =
            derive::lines(self).iter().zip(1..).map(|(line, number)| format!("\n{number}. {line}")).collect();
        let lines = [
            (
                if is_short { "Premise" } else { "Story" },
                self.premise.clone(),
                stage == Stage::Events || is_short && stage != Stage::Steps,
            ),
            ("It begins", self.start.clone(), stage == Stage::Events),
            ("It ends", self.end.clone(), stage == Stage::Events),
            ("Keep to these notes", self.notes.clone(), stage != Stage::Steps),
            (
                "People",
                names(world.people.iter().map(|each| &each.name)).join(", "),
                matches!(stage, Stage::Things | Stage::Steps),
            ),
            ("Places", names(world.places.iter().map(|each| &each.name)).join(", "), true),
            ("Things", names(world.things.iter().map(|each| &each.name)).join(", "), true),
            ("Events", events.concat(), true),
        ];
        lines
            .iter()
            .filter(|line| line.2 && !line.1.is_empty())
            .map(|(title, words, _)| format!("{title}: {words}\n"))
            .collect()
    }

    /// An option for a stage, and the plan with it.
    pub(super) fn ask(&self, stage: Stage, model: &Model) -> Result<(Json, Plan), Fault> {
        let question = Question {
            doing: &format!("Imagining {}", stage.title()),
            prompt: include_str!("../../../assets/prompts/imagine.txt")
                .split("===")
                .nth(stage as usize)
                .unwrap_or_default(),
            matter: self.matter(stage),
            schema: self.schema(),
            temperature: if matches!(stage, Stage::Events) { 0.7 } else { 0.4 },
            room: ROOM[stage as usize],
        };
        if stage == Stage::Steps {
            let part = self.steps(&question, model)?;
            return self.with(part.clone()).map(|plan| (part, plan)).map_err(crate::store::Error);
        }
        let accept = |mut part: Json| {
            drop_repeats(&mut part);
            self.with(part.clone()).map(|plan| (part, plan))
        };
        question.put(model, accept).map(|answer| answer.0)
    }

    /// Asks about each event by itself, offering only the people and things that it names and the conditions that hold by then.
    fn steps(&self, whole: &Question, model: &Model) -> Result<Json, Fault> {
        let (mut world, mut steps, lines) = (self.blueprint(), Vec::new(), derive::lines(self));
        for (at, line) in lines.iter().enumerate() {
            let (lower, everyone) = (line.to_lowercase(), names(world.people.iter().map(|each| &each.name)));
            let is_in =
                |name: &&String| name.split(' ').next_back().is_some_and(|last| lower.contains(&last.to_lowercase()));
            let people = names(everyone.iter().filter(|name| !Finder::name(name).find(line).is_empty()));
            let things = names(world.things.iter().map(|each| &each.name).filter(is_in));
            let conditions =
                world.conditions_before(at).into_iter().filter(|pair| things.contains(&world.things[pair.0].name));
            let conditions: Vec<String> = conditions.map(|pair| derive::in_condition(&world, &pair)).collect();
            let schema = stepping(
                Schema::of::<Step>(),
                &world,
                if people.is_empty() { &everyone } else { &people },
                &things,
                at,
            );
            let question = Question {
                doing: &format!("Working out event {} of {}", at + 1, lines.len()),
                matter: format!("{}Now event {}: {line}", whole.matter, at + 1),
                schema: schema.choosing("needs", &or_none(&conditions)),
                ..*whole
            };
            let (step, _): (Step, _) = question.put(model, Ok)?;
            world.events.push(derive::happening(&world, line.clone(), &step));
            steps.push(step);
        }
        Ok(json!(Steps { steps }))
    }
}
