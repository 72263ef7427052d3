//! What a scenario's world is furnished with: its things and factions, and their places on its map.

use super::loader::Loader;
use super::ron_text::{RonFile, Text};
use super::scenario::{Facts, Scenario};
use super::spec::{ScenarioSpec, StanceSpec, ThingSpec, Word};
use super::typeset::typeset;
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

impl Loader {
    /// The names of some things, each of which must be different.
    fn names<'a>(
        &mut self,
        file: RonFile,
        words: impl Iterator<Item = &'a Word>,
        (what, most): (&str, usize),
    ) -> Vec<String> {
        let mut names = Vec::new();
        for Text { text, span } in file.texts(words, &mut self.report) {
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
        thing: &ThingSpec,
        usual: &str,
        places: &[&str],
        (holders, people): (&[&str], usize),
    ) -> Thing {
        let kind = thing
            .kind
            .as_ref()
            .map(|word| file.text(word, &mut self.report))
            .inspect(|kind| self.check_thing_type(kind));
        let (name, mut facts) = (file.text(&thing.name, &mut self.report), self.facts(file, &thing.facts));
        facts.extend(thing.description.iter().map(|words| ("description".into(), typeset(words).into())));
        let holder =
            thing.holder.as_ref().and_then(|word| self.index_of(file, word, "things, roles and characters", holders));
        Thing {
            kind: kind.map_or(usual.into(), |kind| kind.text),
            name: typeset(&name.text),
            span: name.span,
            place: thing.place.as_ref().and_then(|word| self.index_of(file, word, "places", places)),
            holder: holder.map(|at| {
                if at < holders.len() - people { Holder::Thing(at) } else { Holder::Person(holders[at].into()) }
            }),
            facts,
        }
    }

    /// Reads the map, the things, the factions and the outline.
    pub(super) fn furnish(&mut self, spec: &ScenarioSpec, file: RonFile, scenario: &mut Scenario) {
        let names = [
            self.names(file, spec.regions.iter().map(|region| &region.name), ("regions", 40)),
            self.names(file, spec.places.iter().map(|place| &place.name), ("places", 200)),
            self.names(file, spec.things.iter().map(|thing| &thing.name), ("things", 500)),
            self.names(file, spec.institutions.iter().map(|thing| &thing.name), ("institutions", 500)),
            self.names(file, spec.outline.iter().map(|milestone| &milestone.name), ("milestones", 100)),
        ];
        let [regions, places, things, factions, milestones] =
            names.each_ref().map(|names| names.iter().map(String::as_str).collect::<Vec<_>>());
        let roles: Vec<String> = scenario.roles.iter().map(|role| role.name.clone()).collect();
        let people: Vec<&str> =
            roles.iter().map(String::as_str).chain(spec.characters.iter().map(|fixed| &*fixed.name)).collect();
        let holders = (&[&things[..], &people].concat()[..], people.len());
        scenario.regions = spec.regions[..regions.len()].iter().map(|region| self.region(file, region)).collect();
        scenario.places = spec.places[..places.len()].iter().map(|place| self.place(file, place, &regions)).collect();
        scenario.things =
            spec.things[..things.len()].iter().map(|thing| self.thing(file, thing, "item", &places, holders)).collect();
        let institutions = spec.institutions[..factions.len()].iter();
        scenario.institutions =
            institutions.map(|thing| self.thing(file, thing, "institution", &places, (&[], 0))).collect();
        if spec.ways.len() > MOST_WAYS {
            self.report.error(file.whole, format!("a scenario has at most {MOST_WAYS} ways"));
        }
        scenario.ways =
            spec.ways.iter().take(MOST_WAYS).filter_map(|way| self.way(file, way, &places, &things)).collect();
        self.check_rooms(&scenario.regions, &scenario.places, &scenario.ways);
        let outline =
            spec.outline[..milestones.len()].iter().map(|milestone| self.milestone(file, milestone, &milestones));
        scenario.outline = outline.collect::<Vec<_>>().into_iter().collect::<Option<_>>().unwrap_or_default();
        for StanceSpec { from, to, score, line, gist } in &spec.stances {
            if !(1..=super::STRONGEST_IMPRESSION as u64).contains(&score.unsigned_abs()) {
                self.report.error(file.span(from), "a stance's score is a whole number from -9 to 9, and not 0");
            }
            let [from, to] = [from, to].map(|word| self.index_of(file, word, "institutions", &factions));
            let stance = |(from, to)| Stance { from, to, score: *score, line: typeset(line), gist: typeset(gist) };
            scenario.stances.extend(from.zip(to).map(stance));
        }
    }
}
