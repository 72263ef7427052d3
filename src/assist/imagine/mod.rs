//! Builds a pack from a premise, a small step at a time. What has been chosen is kept in the pack's folder.

mod pack;
mod parts;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use self::parts::{Barrier, Cast, Deeds, Factions, Items, Leads, Map, Outline};
use super::question::Question;
use super::sentence::tidy;
use super::{Fault, Model, Schema, fault};
use crate::pack::{PRONOUNS, Pack, Terrain};
use crate::sift::Diagnostic;
use crate::store::{self, Error};
use crate::story::{Autoplay, Story};

const FILE: &str = "imagined.json";
const FORMAT: u32 = 1;
const LONGEST_PREMISE: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Stage {
    Leads,
    Outline,
    Map,
    Factions,
    Cast,
    Items,
    Barrier,
    Deeds,
}

impl Stage {
    pub const ALL: [Stage; 8] = [
        Stage::Leads,
        Stage::Outline,
        Stage::Map,
        Stage::Factions,
        Stage::Cast,
        Stage::Items,
        Stage::Barrier,
        Stage::Deeds,
    ];

    pub fn title(self) -> &'static str {
        [
            "the main characters",
            "the outline",
            "the places",
            "the factions",
            "the rest of the cast",
            "the things",
            "a blocked way",
            "the actions",
        ][self as usize]
    }

    fn prompt(self) -> &'static str {
        include_str!("../../../assets/prompts/imagine.txt").split("===").nth(self as usize).unwrap_or_default()
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Plan {
    format: u32,
    pub premise: String,
    /// These two may be empty.
    pub start: String,
    pub end: String,
    /// What has been chosen at each stage so far.
    chosen: Vec<Json>,
}

/// Takes out of its lists whatever has a name that has been `seen`, or is left with nothing in it.
fn drop_repeats(part: &mut Json, seen: &mut BTreeSet<String>) {
    for list in part.as_object_mut().into_iter().flat_map(|fields| fields.values_mut()).filter_map(Json::as_array_mut) {
        list.retain_mut(|each| {
            drop_repeats(each, seen);
            match (each["places"].as_array(), each["name"].as_str()) {
                (Some(places), _) => !places.is_empty(),
                (_, name) => name.is_none_or(|name| seen.insert(pack::key(name))),
            }
        });
    }
}

impl Plan {
    pub fn new(premise: &str, start: &str, end: &str) -> Result<Plan, Fault> {
        let [premise, start, end] = [premise, start, end].map(tidy);
        if premise.is_empty() || [&premise, &start, &end].iter().any(|words| words.chars().count() > LONGEST_PREMISE) {
            return fault(format!(
                "a world needs a premise; it, the start and the end have at most {LONGEST_PREMISE} letters each"
            ));
        }
        Ok(Plan { format: FORMAT, premise, start, end, chosen: Vec::new() })
    }

    fn file(folder: &Path) -> PathBuf {
        folder.join(FILE)
    }

    /// The plan that was left unfinished in a folder, if one was.
    pub fn left_in(folder: &Path) -> Result<Option<Plan>, Fault> {
        let path = Plan::file(folder);
        let Some(text) = path.exists().then(|| store::read_source(&path)).transpose()? else { return Ok(None) };
        let plan: Plan = serde_json::from_str(&text).map_err(|error| Error::at(&path, error))?;
        let mut checked = Plan::new(&plan.premise, &plan.start, &plan.end).map_err(|error| Error::at(&path, error))?;
        if plan.format > FORMAT {
            return Err(Error::at(&path, "this was made by a later Talesift"));
        }
        for part in plan.chosen {
            checked = checked.then(part).map_err(|problem| Error::at(&path, problem))?;
        }
        Ok(Some(checked))
    }

    /// Keeps the plan in its folder, or if it is whole, writes the pack there in its place.
    pub fn save(&self, folder: &Path) -> Result<(), Fault> {
        std::fs::create_dir_all(folder)
            .map_err(|error| Error::at(folder, format!("cannot make this folder: {error}")))?;
        store::write_document(&Plan::file(folder), &serde_json::to_vec_pretty(self).expect("a plan is plain data"))?;
        if self.stage().is_none() {
            store::write_pack(folder, &pack::layer(self))?;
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

    /// An empty one, if its stage has not been come to.
    fn part<T: DeserializeOwned + Default>(&self, stage: Stage) -> T {
        self.chosen.get(stage as usize).and_then(|part| serde_json::from_value(part.clone()).ok()).unwrap_or_default()
    }

    /// The shape of the next stage's part.
    pub fn schema(&self) -> Schema {
        let (places, items) = (pack::places(self), pack::items(self));
        let schema = match self.stage().unwrap_or(Stage::Deeds) {
            Stage::Leads => Schema::of::<Leads>(),
            Stage::Outline => Schema::of::<Outline>(),
            Stage::Map => Schema::of::<Map>().choosing("terrain", &Terrain::ALL.map(Terrain::word)),
            Stage::Factions => Schema::of::<Factions>(),
            Stage::Cast => Schema::of::<Cast>(),
            Stage::Items => Schema::of::<Items>(),
            Stage::Barrier => Schema::of::<Barrier>().choosing("blocks", &pack::blockable(self)),
            Stage::Deeds => Schema::of::<Deeds>(),
        };
        let schema = schema.choosing("pronouns", &PRONOUNS).choosing("place", &places).choosing("ground", &places);
        schema.choosing("item", &items).choosing("key", &items)
    }

    /// The plan with one more part, if that has the right shape.
    fn then(&self, part: Json) -> Result<Plan, String> {
        self.stage().ok_or("there is nothing more to choose")?;
        // A list may have been left short by the loss of its repeats.
        let mut schema = self.schema();
        schema.forget("minItems");
        schema.check("it", &part)?;
        let plan = Plan { chosen: self.chosen.iter().cloned().chain([part]).collect(), ..self.clone() };
        pack::check_words(&plan).map(|()| plan)
    }

    /// The plan with one more part, if the checker finds nothing against it, and once it is whole, if its ending can be reached.
    pub fn with(&self, part: Json) -> Result<Plan, String> {
        let plan = self.then(part)?;
        if self.stage() >= Some(Stage::Map) {
            let layers = vec![pack::layer(&plan)];
            let told =
                |all: &[Diagnostic]| all.iter().take(3).map(|each| &*each.message).collect::<Vec<_>>().join("; ");
            let loaded = Arc::new(Pack::to_play(&layers).map_err(|error| told(&error.0))?);
            loaded.warnings.is_empty().then_some(()).ok_or_else(|| told(&loaded.warnings))?;
            if let Some(ending) = loaded.scenarios[0].outline.last() {
                let mut story = Story::new(loaded.clone(), layers, None, 1).map_err(|refusal| refusal.0)?;
                let is_reached = Autoplay::reaches(&mut story, &ending.name) == Ok(true);
                is_reached
                    .then_some(())
                    .ok_or("a play-through does not reach the ending with these items and places")?;
            }
        }
        Ok(plan)
    }

    /// Only what the next stage needs to know.
    fn matter(&self, stage: Stage) -> String {
        let people = pack::people(self).into_iter().map(|person| format!("{} ({})", person.name, person.role));
        let Outline { beginning, middle, ending } = self.part(Stage::Outline);
        let is_plot = matches!(stage, Stage::Map | Stage::Items | Stage::Deeds);
        let lines = [
            ("Premise", self.premise.clone(), true),
            ("It begins", self.start.clone(), stage == Stage::Outline),
            ("It ends", self.end.clone(), stage == Stage::Outline),
            ("People", people.collect::<Vec<_>>().join(", "), matches!(stage, Stage::Outline | Stage::Cast)),
            ("Places", pack::places(self).join(", "), stage != Stage::Cast),
            ("Items", pack::stock(self).join(", "), true),
            ("Plot", format!("1. {beginning} 2. {middle} 3. {ending}"), is_plot),
        ];
        lines
            .iter()
            .filter(|line| line.2 && !line.1.is_empty())
            .map(|(title, words, _)| format!("{title}: {words}\n"))
            .collect()
    }

    /// One option for the next stage, which `with` accepts.
    pub fn propose(&self, model: &Model) -> Result<Json, Fault> {
        self.ask(model).map(|(part, _)| part)
    }

    /// The plan with the model's first sound option for the next stage.
    pub fn advance(&self, model: &Model) -> Result<Plan, Fault> {
        self.ask(model).map(|(_, plan)| plan)
    }

    /// An option for the next stage, and the plan with it.
    fn ask(&self, model: &Model) -> Result<(Json, Plan), Fault> {
        let Some(stage) = self.stage() else { return fault("this world is finished") };
        let doing = format!("Imagining {}", stage.title());
        let question = Question {
            doing: &doing,
            prompt: stage.prompt(),
            matter: self.matter(stage),
            schema: self.schema(),
            temperature: 0.7,
            room: 520,
        };
        let accept = |mut part: Json| {
            drop_repeats(&mut part, &mut pack::names(self).collect());
            self.with(part.clone()).map(|plan| (part, plan))
        };
        question.put(model, accept).map(|answer| answer.0)
    }
}
