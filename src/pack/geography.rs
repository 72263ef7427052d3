//! A scenario's regions, the places in them and the ways between.

use serde::{Deserialize, Serialize};

use super::loader::Loader;
use super::ron_text::RonFile;
use super::scenario::Facts;
use super::spec::{PlaceSpec, RegionSpec, WaySpec};
use super::typeset::typeset;
use super::{Condition, Direction, floor_plan};
use crate::sift::diagnostic::Span;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Terrain {
    #[default]
    Building,
    Ship,
    Woods,
    Mountains,
    Hills,
    Water,
    Ice,
    Snow,
    Fields,
    Garden,
    Marsh,
    Desert,
    Town,
}

impl Terrain {
    pub const ALL: [Terrain; 13] = {
        use Terrain::*;
        [Building, Ship, Woods, Mountains, Hills, Water, Ice, Snow, Fields, Garden, Marsh, Desert, Town]
    };

    /// As a story keeps it.
    pub fn word(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub fn of(word: &str) -> Option<Terrain> {
        Terrain::ALL.into_iter().find(|kind| kind.word() == word)
    }

    /// Whether its places are rooms.
    pub fn is_built(self) -> bool {
        matches!(self, Terrain::Building | Terrain::Ship)
    }
}

pub struct Region {
    pub name: String,
    pub kind: Terrain,
    pub size: i64,
    /// These two are in hundredths.
    pub roughness: i64,
    pub density: i64,
    pub lies: Option<Direction>,
}

pub struct Place {
    pub name: String,
    pub span: Span,
    pub region: Option<usize>,
    pub facts: Facts,
}

pub struct Way {
    pub from: usize,
    pub to: usize,
    pub direction: Direction,
    pub span: Span,
    /// What blocks it at first.
    pub barrier: Option<String>,
    /// Its place among the scenario's things.
    pub key: Option<usize>,
    pub until: Option<Condition>,
}

impl Loader {
    pub(super) fn region(&mut self, file: RonFile, spec: &RegionSpec) -> Region {
        let name = file.text(&spec.name, &mut self.report);
        let fields = [
            (spec.size, "size", 1.0, 5.0),
            (spec.roughness, "roughness", 0.0, 1.0),
            (spec.density, "density", 0.0, 1.0),
        ];
        let [size, roughness, density] = fields.map(|(given, field, least, most): (_, _, f32, f32)| {
            if given.is_some_and(|given| !(least..=most).contains(&given)) {
                self.report.error(name.span, format!("a region's `{field}` is from {least} to {most}"));
            }
            (given.unwrap_or(least.midpoint(most)) * 100.0).round() as i64
        });
        Region {
            name: typeset(&name.text),
            kind: spec.kind,
            size: (size + 50) / 100,
            roughness,
            density,
            lies: spec.lies,
        }
    }

    pub(super) fn place(&mut self, file: RonFile, spec: &PlaceSpec, regions: &[&str]) -> Place {
        let PlaceSpec { name, region, purpose, haunts, remote, facts } = spec;
        let (name, mut facts) = (file.text(name, &mut self.report), self.facts(file, facts));
        let haunts = file.texts(haunts, &mut self.report);
        facts.extend(haunts.iter().map(|haunt| ("haunt".into(), haunt.text.clone().into())));
        facts.extend(purpose.iter().map(|purpose| ("purpose".into(), typeset(purpose).into())));
        facts.extend(remote.then(|| ("remote".into(), true.into())));
        self.voices.extend(haunts);
        let region = region.as_ref().and_then(|word| self.index_of(file, word, "regions", regions));
        Place { name: typeset(&name.text), span: name.span, region, facts }
    }

    pub(super) fn way(&mut self, file: RonFile, spec: &WaySpec, places: &[&str], things: &[&str]) -> Option<Way> {
        let [from, to] = [&spec.from, &spec.to].map(|word| self.index_of(file, word, "places", places));
        let (span, key) =
            (file.span(&spec.from), spec.key.as_ref().and_then(|word| self.index_of(file, word, "things", things)));
        let until = spec.until.as_ref().and_then(|word| {
            let clauses = file.clauses(word, &mut self.report);
            self.condition("way", file.span(word), &clauses, &[])
        });
        if from.is_some() && from == to {
            self.report.error(span, "a way joins two different places");
        }
        let barrier = spec.barrier.as_deref().or((key.is_some() || until.is_some()).then_some("the way"));
        Some(Way { from: from?, to: to?, direction: spec.direction, span, barrier: barrier.map(typeset), key, until })
    }

    /// Warns of ways that no floor plan can agree with.
    pub(super) fn check_rooms(&mut self, regions: &[Region], places: &[Place], ways: &[Way]) {
        for (number, _) in regions.iter().enumerate().filter(|(_, region)| region.kind.is_built()) {
            let rooms: Vec<usize> = (0..places.len()).filter(|&at| places[at].region == Some(number)).collect();
            let doors: Vec<_> = ways.iter().map(|way| (way.from, way.direction, way.to)).collect();
            for at in floor_plan(&rooms, &doors).misfits {
                let (Way { span, direction, .. }, from, to) =
                    (&ways[at], &places[ways[at].from].name, &places[ways[at].to].name);
                let message = format!("by the other ways, {to} cannot be {} from {from}", direction.word());
                self.report
                    .warn(*span, message)
                    .hint("rooms are squares of a grid, and each way leads to the next one");
            }
        }
    }
}
