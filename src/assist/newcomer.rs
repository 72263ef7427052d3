//! Asks who might arrive, and why.

use schemars::JsonSchema;
use serde::Deserialize;

use super::question::Question;
use super::sentence::{definite, phrase, tidy};
use super::{Fault, Model, Schema, brief};
use crate::art::portrait::Looks;
use crate::pack::{LARGEST_CAST, PRONOUNS};
use crate::story::Story;
use crate::vocabulary::{Kind, attr};
use crate::world::{Arrival, Id, Sheet};

const CAST_TOLD: usize = 10;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Stranger {
    #[schemars(length(max = 240))]
    reason: String,
    #[schemars(length(max = 30))]
    role: String,
    #[schemars(length(max = 30))]
    name: String,
    pronouns: String,
    #[schemars(range(min = 8, max = 99))]
    age: u8,
    nature: String,
    looks: Looks,
    #[schemars(length(max = 80))]
    wants: String,
    #[schemars(length(min = 1, max = 2))]
    ties: Vec<Acquaintance>,
    #[schemars(length(max = 200))]
    entrance: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Acquaintance {
    with: String,
    #[schemars(length(max = 90))]
    once: String,
    friendly: bool,
}

pub struct Newcomer {
    /// Why this person, and why now.
    pub reason: String,
    pub arrival: Arrival,
}

/// The story is read at once, and what is given back does the asking.
pub fn newcomer(story: &Story) -> impl FnOnce(&Model) -> Result<Newcomer, Fault> + Send + use<> {
    let (world, seed) = (story.world(), story.header().seed);
    let cast: Vec<(Id, String)> =
        world.onstage().into_iter().chain(world.offstage()).map(|who| (who, world.name(who))).collect();
    let taken: Vec<String> = world.all(Kind::Character).map(|who| world.name(who).to_lowercase()).collect();
    let told = &cast[..cast.len().min(CAST_TOLD)];
    let people: Vec<_> =
        told.iter().map(|(who, name)| format!("{name} ({})", world.stored(*who, attr::ROLE))).collect();
    let mut state =
        vec![format!("Story: {}", world.text(Id::STORY, attr::PREMISE)), format!("Cast: {}", people.join(", "))];
    state.extend(brief::past(world, brief::lately(world, 3)));
    let groups = story.rulebook().scenario().traits.clone();
    // Left to itself, a small model takes a name from the cast. The scenario's spare ones suit its setting, too.
    let mut spare = story.rulebook().scenario().names.clone();
    spare.retain(|(name, _)| !taken.contains(&name.to_lowercase()));
    let schema = Schema::of::<Stranger>()
        .choosing("name", &spare.iter().map(|name| &name.0).collect::<Vec<_>>())
        .choosing("pronouns", &PRONOUNS)
        .choosing("nature", &groups.concat())
        .choosing("with", &told.iter().map(|person| &person.1).collect::<Vec<_>>());
    let usual = Sheet::newcomer(world, story.rulebook());
    move |model| {
        let accept = |new: Stranger| {
            let full = phrase(&new.name);
            // "Dr Ada Frost" is Ada Frost to the game's lines.
            let mut names = full.rsplit(' ');
            let (name, surname) = match (names.next().unwrap_or_default(), names.next()) {
                (surname, Some(name)) if !name.ends_with('.') => (name.to_owned(), surname.to_owned()),
                (name, _) => (name.to_owned(), usual.surname.clone()),
            };
            if taken.contains(&name.to_lowercase()) {
                return Err(format!("{name} is in the story already, and a newcomer needs a new name"));
            }
            let clashes =
                |other: &String| groups.iter().any(|group| group.contains(other) && group.contains(&new.nature));
            let traits =
                [phrase(&new.nature)].into_iter().chain(usual.traits.iter().find(|other| !clashes(other)).cloned());
            let (age, role, wish) = (new.age.into(), phrase(&new.role).to_lowercase(), phrase(&new.wants));
            let pronouns = spare.iter().find(|spare| spare.0 == name).map_or(new.pronouns, |spare| spare.1.clone());
            let (portrait, traits) =
                (new.looks.portrait(seed, LARGEST_CAST + 200 * taken.len(), &pronouns, age), traits.collect());
            let sheet = Sheet { name, surname, pronouns, age, role, wish, traits, portrait, ..usual.clone() };
            sheet.check()?;
            let mut ties: Vec<(Id, i64, String)> = Vec::new();
            for Acquaintance { with, once, friendly } in new.ties {
                let once = phrase(&once);
                let once = [&full, &sheet.name]
                    .iter()
                    .find_map(|name| once.strip_prefix(&format!("{name} ")))
                    .unwrap_or(&once);
                let other = cast
                    .iter()
                    .find(|person| person.1 == with)
                    .filter(|person| ties.iter().all(|tie| tie.0 != person.0));
                ties.extend(
                    other
                        .filter(|_| !once.is_empty())
                        .map(|other| (other.0, if friendly { 3 } else { -3 }, once.into())),
                );
            }
            if ties.is_empty() {
                return Err("`once` must say what the newcomer once did to someone of the cast".into());
            }
            let line = Some(tidy(&new.entrance)).filter(|line| line.contains(&sheet.name));
            let line = line.unwrap_or_else(|| format!("{}, {}, arrives.", sheet.name, definite(&sheet.role)));
            Ok(Newcomer { reason: tidy(&new.reason), arrival: Arrival { sheet, line, ties } })
        };
        let prompt = include_str!("../../assets/prompts/newcomer.txt");
        let question = Question {
            doing: "Thinking of someone",
            prompt,
            matter: state.join("\n"),
            schema,
            temperature: 0.7,
            room: 420,
        };
        question.put(model, accept).map(|answer| answer.0)
    }
}
