//! The events of a story that a scenario tells, checked against its people, places and things.

use super::Scenario;
use super::loader::Loader;
use super::ron_text::RonFile;
use super::spec::{EventSpec, Manner, ScenarioSpec, StakeKind, Word};
use super::typeset::typeset;

pub const MOST_EVENTS: usize = 60;

/// People go by their places among the fixed characters, and places and things by theirs in the scenario.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct ToldEvent {
    pub line: String,
    pub did: String,
    pub who: usize,
    pub to: Option<usize>,
    pub manner: Manner,
    pub place: usize,
    pub holding: Option<usize>,
    pub needs: Option<(usize, String)>,
    pub after: Option<usize>,
    pub gives: Option<(usize, usize)>,
    pub leaves: Option<(usize, String)>,
}

impl Loader {
    pub(super) fn told_events(&mut self, spec: &ScenarioSpec, file: RonFile, scenario: &Scenario) -> Vec<ToldEvent> {
        if spec.stake.as_ref().is_some_and(|stake| stake.kind == StakeKind::Told) == spec.events.is_empty() {
            let field = if spec.events.is_empty() { "stake" } else { "events" };
            self.report.error(file.field(field), "`events` and a stake of the kind `Told` go together");
        } else if spec.events.len() > MOST_EVENTS {
            self.report.error(file.field("events"), format!("a scenario tells at most {MOST_EVENTS} events"));
        }
        let first =
            |thing: &super::Thing| thing.facts.iter().find(|fact| fact.0 == "condition").map(|fact| fact.1.to_string());
        let (mut conditions, mut all): (Vec<_>, _) = (scenario.things.iter().map(first).collect(), Vec::new());
        for (at, each) in spec.events.iter().enumerate().take(MOST_EVENTS) {
            let Some(event) = self.told_event(each, file, scenario) else { continue };
            let is_shut = scenario.ways.iter().any(|way| way.to == event.place && way.barrier.is_some());
            let fault = match &event.needs {
                _ if event.line.is_empty() => "does not say what happens".into(),
                _ if event.to == Some(event.who) => "is done by someone to themself".into(),
                _ if each.after.is_some_and(|earlier| !(1..=at).contains(&earlier)) => {
                    "comes `after` one that is not before it".into()
                }
                _ if at == 0 && is_shut => "is in a place that is shut when the story begins".into(),
                Some((thing, wanted)) if conditions[*thing].as_ref() != Some(wanted) => {
                    format!("needs {} to be {wanted}, and nothing has left it so", scenario.things[*thing].name)
                }
                _ => String::new(),
            };
            if !fault.is_empty() {
                self.report.error(file.span(&each.who), format!("event {} {fault}", at + 1));
            }
            event.leaves.iter().for_each(|(thing, condition)| conditions[*thing] = Some(condition.clone()));
            all.push(event);
        }
        all
    }

    fn told_event(&mut self, spec: &EventSpec, file: RonFile, scenario: &Scenario) -> Option<ToldEvent> {
        let people: Vec<&str> = scenario.characters.iter().map(|fixed| &*fixed.name).collect();
        let places: Vec<&str> = scenario.places.iter().map(|place| &*place.name).collect();
        let things: Vec<&str> = scenario.things.iter().map(|thing| &*thing.name).collect();
        let person = |loader: &mut Loader, word: &Word| loader.index_of(file, word, "characters", &people);
        let thing = |loader: &mut Loader, word: &Word| loader.index_of(file, word, "things", &things);
        let mut condition = |pair: &Option<(Word, String)>| {
            pair.as_ref().and_then(|(what, words)| Some((thing(self, what)?, words.clone())))
        };
        let (needs, leaves) = (condition(&spec.needs), condition(&spec.leaves));
        Some(ToldEvent {
            line: typeset(spec.line.trim()),
            did: typeset(spec.did.trim().trim_end_matches('.')),
            to: spec.to.as_ref().and_then(|word| person(self, word)),
            manner: spec.manner,
            holding: spec.holding.as_ref().and_then(|word| thing(self, word)),
            needs,
            after: spec.after.and_then(|number| number.checked_sub(1)),
            gives: spec.gives.as_ref().and_then(|(what, who)| thing(self, what).zip(person(self, who))),
            leaves,
            who: person(self, &spec.who)?,
            place: self.index_of(file, &spec.place, "places", &places)?,
        })
    }
}
