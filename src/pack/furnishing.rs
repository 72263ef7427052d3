//! What a scenario's world is furnished with: its things and factions, and their places on its map.

use serde::Deserialize;

use super::geography::PlaceText;
use super::load::Loader;
use super::ron_text::{Raw, RonFile, Text};
use super::scenario::{Facts, FactsText, Scenario, ScenarioText};
use super::template::typeset;
use crate::sift::diagnostic::Span;

const MOST_WAYS: usize = 600;

pub struct Thing {
    pub kind: String,
    pub name: String,
    pub span: Span,
    /// The number of the place where it starts, or of an institution's home ground.
    pub place: Option<usize>,
    pub holder: Option<Holder>,
    pub facts: Facts,
}

pub enum Holder {
    /// A role, or a fixed character's name.
    Person(String),
    Thing(usize),
}

/// What the members of one institution think of those of another, and why.
pub struct Stance {
    pub from: usize,
    pub to: usize,
    pub score: i64,
    pub line: String,
    pub gist: String,
}

#[derive(Deserialize)]
#[serde(rename = "Thing", deny_unknown_fields, bound = "'de: 'a")]
pub struct ThingText<'a> {
    name: Raw<'a>,
    description: Option<String>,
    holder: Option<Raw<'a>>,
    #[serde(rename = "type")]
    kind: Option<Raw<'a>>,
    place: Option<Raw<'a>>,
    #[serde(default)]
    facts: FactsText<'a>,
}

#[derive(Deserialize)]
#[serde(rename = "Stance", deny_unknown_fields, bound = "'de: 'a")]
pub struct StanceText<'a> {
    from: Raw<'a>,
    to: Raw<'a>,
    score: i64,
    line: String,
    gist: String,
}

impl Loader {
    /// The names of some things, each of which must be different.
    fn names<'a>(
        &mut self,
        file: RonFile,
        raws: impl Iterator<Item = Raw<'a>>,
        (what, most): (&str, usize),
    ) -> Vec<String> {
        let mut names = Vec::new();
        for Text { text, span } in file.texts(&raws.collect::<Vec<_>>(), &mut self.report) {
            if names.len() == most {
                self.report.error(span, format!("a scenario has at most {most} {what}"));
                break;
            } else if names.contains(&text) {
                self.report.error(span, format!("two {what} are called `{text}`"));
            }
            names.push(text);
        }
        names
    }

    /// The last `people` of `holders` are roles and characters, and the rest are things.
    fn thing(
        &mut self,
        file: RonFile,
        thing: &ThingText,
        usual: &str,
        places: &[&str],
        (holders, people): (&[&str], usize),
    ) -> Thing {
        let kind = thing.kind.map(|raw| file.text(raw, &mut self.report)).inspect(|kind| self.check_thing_type(kind));
        let (name, mut facts) = (file.text(thing.name, &mut self.report), self.facts(file, &thing.facts));
        facts.extend(thing.description.iter().map(|words| ("description".into(), typeset(words, true).into())));
        let holder = thing.holder.and_then(|raw| self.index_of(file, raw, "things, roles and characters", holders));
        Thing {
            kind: kind.map_or(usual.into(), |kind| kind.text),
            name: typeset(&name.text, true),
            span: name.span,
            place: thing.place.and_then(|raw| self.index_of(file, raw, "places", places)),
            holder: holder.map(|at| {
                if at < holders.len() - people { Holder::Thing(at) } else { Holder::Person(holders[at].into()) }
            }),
            facts,
        }
    }

    /// Reads the map, the things, the factions and the outline.
    pub(super) fn furnish(&mut self, text: &ScenarioText, file: RonFile, scenario: &mut Scenario) {
        let names = [
            self.names(file, text.regions.iter().map(|region| region.name), ("regions", 40)),
            self.names(file, text.places.iter().map(|PlaceText::Place { name, .. }| *name), ("places", 200)),
            self.names(file, text.things.iter().map(|thing| thing.name), ("things", 500)),
            self.names(file, text.institutions.iter().map(|thing| thing.name), ("institutions", 500)),
            self.names(file, text.outline.iter().map(|milestone| milestone.name), ("milestones", 100)),
        ];
        let [regions, places, things, factions, milestones] =
            names.each_ref().map(|names| names.iter().map(String::as_str).collect::<Vec<_>>());
        let people: Vec<&str> =
            text.roles.iter().map(|role| &*role.name).chain(text.characters.iter().map(|fixed| &*fixed.name)).collect();
        let holders = (&[&things[..], &people].concat()[..], people.len());
        scenario.regions = text.regions[..regions.len()].iter().map(|region| self.region(file, region)).collect();
        scenario.places = text.places[..places.len()].iter().map(|place| self.place(file, place, &regions)).collect();
        scenario.things =
            text.things[..things.len()].iter().map(|thing| self.thing(file, thing, "item", &places, holders)).collect();
        let institutions = text.institutions[..factions.len()].iter();
        scenario.institutions =
            institutions.map(|thing| self.thing(file, thing, "institution", &places, (&[], 0))).collect();
        if text.ways.len() > MOST_WAYS {
            self.report.error(file.whole, format!("a scenario has at most {MOST_WAYS} ways"));
        }
        scenario.ways =
            text.ways.iter().take(MOST_WAYS).filter_map(|way| self.way(file, way, &places, &things)).collect();
        self.check_rooms(&scenario.regions, &scenario.places, &scenario.ways);
        let outline =
            text.outline[..milestones.len()].iter().map(|milestone| self.milestone(file, milestone, &milestones));
        scenario.outline = outline.collect::<Vec<_>>().into_iter().collect::<Option<_>>().unwrap_or_default();
        for StanceText { from, to, score, line, gist } in &text.stances {
            if !(1..=super::STRONGEST_IMPRESSION as u64).contains(&score.unsigned_abs()) {
                self.report.error(file.span(*from), "a stance's score is a whole number from -9 to 9, and not 0");
            }
            let [from, to] = [*from, *to].map(|raw| self.index_of(file, raw, "institutions", &factions));
            let stance =
                |(from, to)| Stance { from, to, score: *score, line: typeset(line, true), gist: typeset(gist, true) };
            scenario.stances.extend(from.zip(to).map(stance));
        }
    }
}
