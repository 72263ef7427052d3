//! Builds a world from a premise or a story: its events first, and all else from those. What has been chosen is kept in
//! the pack's folder.

mod asking;
mod derive;
mod parts;

use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::sentence::{phrase, tidy};
use super::{Fault, Model, fault};
use crate::prose::Finder;
use crate::store::{self, Error};
use crate::story::{Autoplay, Picking, Story};
use crate::view::Plot;
use crate::workshop::Blueprint;

const FILE: &str = "imagined.json";
const FORMAT: u32 = 2;
const LONGEST_TEXT: usize = 20_000;
const FEWEST_EVENTS: usize = 5;
/// A play-through has this many turns for each event.
const TURNS_EACH: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Stage {
    Events,
    Cast,
    Places,
    Things,
    Steps,
    Touches,
}

impl Stage {
    pub const ALL: [Stage; 6] =
        [Stage::Events, Stage::Cast, Stage::Places, Stage::Things, Stage::Steps, Stage::Touches];

    pub fn title(self) -> &'static str {
        [
            "the events",
            "the cast and the stake",
            "the places",
            "the things",
            "what each event needs and does",
            "a blocked way and some props",
        ][self as usize]
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Plan {
    format: u32,
    /// A premise, or a whole story.
    pub premise: String,
    /// These three may be empty.
    pub start: String,
    pub end: String,
    /// What had been chosen in a plan of format 1, whose stages were others.
    #[serde(default)]
    pub notes: String,
    /// What has been chosen at each stage so far.
    chosen: Vec<Json>,
}

/// All the words of a part, each after the name of its field.
fn in_words(part: &Json) -> String {
    match part {
        Json::Array(all) => all.iter().map(in_words).collect::<Vec<_>>().join("; "),
        Json::Object(fields) => {
            fields.iter().map(|(name, each)| format!("{name}: {}", in_words(each))).collect::<Vec<_>>().join(", ")
        }
        other => other.as_str().map_or(other.to_string(), tidy),
    }
}

impl Plan {
    pub fn new(premise: &str, start: &str, end: &str) -> Result<Plan, Fault> {
        let [premise, start, end] = [premise, start, end].map(tidy);
        if premise.is_empty() || [&premise, &start, &end].iter().any(|words| words.chars().count() > LONGEST_TEXT) {
            return fault(format!("a world needs a premise or a story, of at most {LONGEST_TEXT} letters"));
        }
        Ok(Plan { format: FORMAT, premise, start, end, notes: String::new(), chosen: Vec::new() })
    }

    fn file(folder: &Path) -> PathBuf {
        folder.join(FILE)
    }

    /// The plan that was left unfinished in a folder, if one was.
    pub fn left_in(folder: &Path) -> Result<Option<Plan>, Fault> {
        let path = Plan::file(folder);
        let Some(text) = path.exists().then(|| store::read_source(&path)).transpose()? else { return Ok(None) };
        let mut plan: Plan = serde_json::from_str(&text).map_err(|error| Error::at(&path, error))?;
        if plan.format > FORMAT {
            return Err(Error::at(&path, "this was made by a later Talesift"));
        } else if plan.format < FORMAT {
            plan.notes = plan.chosen.drain(..).map(|part| in_words(&part)).collect::<Vec<_>>().join("\n");
        }
        let fresh = Plan::new(&plan.premise, &plan.start, &plan.end).map_err(|error| Error::at(&path, error))?;
        let checked =
            plan.chosen.into_iter().try_fold(Plan { notes: plan.notes, ..fresh }, |plan, part| plan.then(part));
        checked.map(Some).map_err(|problem| Error::at(&path, problem))
    }

    /// Keeps the plan in its folder, or if it is whole, writes the pack there in its place.
    pub fn save(&self, folder: &Path) -> Result<(), Fault> {
        std::fs::create_dir_all(folder)
            .map_err(|error| Error::at(folder, format!("cannot make this folder: {error}")))?;
        store::write_document(&Plan::file(folder), &serde_json::to_vec_pretty(self).expect("a plan is plain data"))?;
        if self.stage().is_none() {
            store::write_pack(folder, &self.blueprint().layer()?)?;
            _ = std::fs::remove_file(Plan::file(folder));
        }
        Ok(())
    }

    /// What is to be chosen next.
    pub fn stage(&self) -> Option<Stage> {
        Stage::ALL.get(self.chosen.len()).copied()
    }

    pub fn step_back(&mut self) {
        self.chosen.pop();
    }

    /// The world, as far as it has been chosen.
    pub fn blueprint(&self) -> Blueprint {
        derive::blueprint(self)
    }

    /// An empty one, if its stage has not been come to.
    fn part<T: DeserializeOwned + Default>(&self, stage: Stage) -> T {
        self.chosen.get(stage as usize).and_then(|part| serde_json::from_value(part.clone()).ok()).unwrap_or_default()
    }

    /// The plan with one more part, if that has the right shape and nothing that it needs is missing.
    fn then(&self, part: Json) -> Result<Plan, String> {
        let stage = self.stage().ok_or("there is nothing more to choose")?;
        self.schema().check("it", &part)?;
        let plan = Plan { chosen: self.chosen.iter().cloned().chain([part]).collect(), ..self.clone() };
        let (world, lines) = (plan.blueprint(), derive::lines(&plan));
        // An event may call someone by what they are, as in "the ringmaster".
        let called =
            world.people.iter().flat_map(|person| [&person.name, &person.role]).filter(|words| !words.is_empty());
        let called: Vec<Finder> = called.map(|words| Finder::name(&words.to_lowercase())).collect();
        let is_named = |line: &&String| called.iter().any(|who| !who.find(&line.to_lowercase()).is_empty());
        let names = world.people.iter().map(|each| &each.name).chain(world.places.iter().map(|each| &each.name));
        let keys: Vec<String> =
            names.chain(world.things.iter().map(|each| &each.name)).map(|name| derive::key(name)).collect();
        let twice = keys.iter().enumerate().find(|(at, key)| keys[..*at].contains(key));
        match stage {
            _ if lines.len() < FEWEST_EVENTS || lines.iter().any(|line| phrase(line).is_empty()) => {
                Err("each event needs a sentence".into())
            }
            _ if keys.iter().any(String::is_empty) => Err("each needs a name".into()),
            _ if let Some((_, name)) = twice => Err(format!("the name “{name}” is used twice, and each must be new")),
            Stage::Cast if world.title.is_empty() || world.prize.is_empty() => {
                Err("it needs a title and a stake".into())
            }
            Stage::Cast if 2 * lines.iter().filter(is_named).count() < lines.len() => {
                Err("the names must be spelt exactly as in the events".into())
            }
            Stage::Steps if world.events.len() < lines.len() => Err("each event needs a step".into()),
            _ => Ok(plan),
        }
    }

    /// The plan with one more part. Once it has its steps, the checker must find nothing against it, and it must play through.
    pub fn with(&self, part: Json) -> Result<Plan, String> {
        let plan = self.then(part)?;
        if self.stage() >= Some(Stage::Steps) {
            plan.play_through()?;
        }
        Ok(plan)
    }

    /// Takes the top idea, with no goal, until the last event has been played.
    pub fn play_through(&self) -> Result<Story, String> {
        let world = self.blueprint();
        let (pack, layers) = world.load().map_err(|refusal| refusal.0)?;
        pack.warnings.first().map_or(Ok(()), |first| Err(first.message.clone()))?;
        let (mut story, player) = (
            Story::new(pack.into(), layers, None, 1).map_err(|refusal| refusal.0)?,
            Autoplay { picking: Picking::Top },
        );
        for _ in 0..TURNS_EACH * world.events.len() {
            player.prepare(&mut story).and_then(|_| player.pick(&mut story)).map_err(|refusal| refusal.0)?;
            if Plot(story.world()).spine().is_some() && !Plot(story.world()).is_undecided() {
                return Ok(story);
            }
        }
        Err("a play-through does not reach the last event".into())
    }

    /// One option for the next stage, which `with` accepts.
    pub fn propose(&self, model: &Model) -> Result<Json, Fault> {
        self.stage()
            .map_or_else(|| fault("this world is finished"), |stage| self.ask(stage, model).map(|(part, _)| part))
    }

    /// The plan with the model's first sound option for the next stage.
    pub fn advance(&self, model: &Model) -> Result<Plan, Fault> {
        self.stage()
            .map_or_else(|| fault("this world is finished"), |stage| self.ask(stage, model).map(|(_, plan)| plan))
    }
}
