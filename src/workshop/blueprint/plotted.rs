//! A blueprint's places, things and events, which refer to each other by their places in its lists.

use serde::{Deserialize, Serialize};

use super::{Blueprint, text, tidy};
use crate::pack::spec::{
    EventSpec, OrderedMap, PlaceSpec, ScenarioSpec, StakeKind, ThingSpec, WaySpec, Word, WordLists,
};
use crate::pack::{Direction, ToldEvent};
use crate::prose::Finder;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Spot {
    pub name: String,
    pub description: String,
    pub way: Option<Approach>,
}

/// The way to a place, from one before it in the list.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Approach {
    pub from: usize,
    pub direction: Direction,
    /// What blocks it, and the thing that gets past that.
    pub barrier: Option<(String, usize)>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Thing {
    pub name: String,
    pub description: String,
    pub condition: String,
    pub holder: Option<usize>,
    /// Where it is, if nobody has it.
    pub place: usize,
}

fn person(spec: &ScenarioSpec, word: &Word) -> Option<usize> {
    spec.characters.iter().position(|fixed| Some(&*fixed.name) == word.text())
}

fn place(spec: &ScenarioSpec, word: &Word) -> Option<usize> {
    spec.places.iter().position(|place| place.name.text() == word.text())
}

fn thing(spec: &ScenarioSpec, word: &Word) -> Option<usize> {
    spec.things.iter().position(|thing| thing.name.text() == word.text())
}

fn fact(facts: &WordLists, name: &str) -> String {
    facts
        .0
        .iter()
        .find(|fact| fact.0.text() == Some(name))
        .and_then(|fact| fact.1.first())
        .map(text)
        .unwrap_or_default()
}

fn as_fact(name: &str, typed: &str) -> WordLists {
    OrderedMap(Vec::from_iter(said(typed).map(|words| (name.into(), vec![words.into()]))))
}

fn said(typed: &str) -> Option<String> {
    Some(tidy(typed)).filter(|words| !words.is_empty())
}

impl Spot {
    pub(super) fn of(spot: &PlaceSpec, spec: &ScenarioSpec) -> Spot {
        let way = spec.ways.iter().find(|way| way.to.text() == spot.name.text()).and_then(|way| {
            let barrier = way.barrier.clone().zip(way.key.as_ref().and_then(|key| thing(spec, key)));
            Some(Approach { from: place(spec, &way.from)?, direction: way.direction, barrier })
        });
        Spot { name: text(&spot.name), description: fact(&spot.facts, "description"), way }
    }
}

impl Thing {
    pub(super) fn of(each: &ThingSpec, spec: &ScenarioSpec) -> Thing {
        Thing {
            name: text(&each.name),
            description: each.description.clone().unwrap_or_default(),
            condition: fact(&each.facts, "condition"),
            holder: each.holder.as_ref().and_then(|word| person(spec, word)),
            place: each.place.as_ref().and_then(|word| place(spec, word)).unwrap_or_default(),
        }
    }
}

impl ToldEvent {
    pub(super) fn of(event: &EventSpec, spec: &ScenarioSpec) -> Option<ToldEvent> {
        let condition = |pair: &Option<(Word, String)>| {
            pair.as_ref().and_then(|(what, words)| Some((thing(spec, what)?, words.clone())))
        };
        Some(ToldEvent {
            line: event.line.clone(),
            did: event.did.clone(),
            who: person(spec, &event.who)?,
            to: event.to.as_ref().and_then(|word| person(spec, word)),
            manner: event.manner,
            place: place(spec, &event.place)?,
            holding: event.holding.as_ref().and_then(|word| thing(spec, word)),
            needs: condition(&event.needs),
            after: event.after.and_then(|number| number.checked_sub(1)),
            gives: event.gives.as_ref().and_then(|(what, who)| thing(spec, what).zip(person(spec, who))),
            leaves: condition(&event.leaves),
        })
    }
}

/// Where a row is once another has gone, unless it was that one.
fn moved(at: usize, gone: usize) -> Option<usize> {
    (at != gone).then(|| at - usize::from(at > gone))
}

impl Blueprint {
    /// Their ties, their past and the events that they do go with them.
    pub fn remove_person(&mut self, gone: usize) {
        while let Some(at) = self.events.iter().position(|event| event.who == gone) {
            self.remove_event(at);
        }
        self.people.remove(gone);
        let stays = |between: &mut [usize; 2]| {
            moved(between[0], gone).zip(moved(between[1], gone)).map(|pair| *between = pair.into()).is_some()
        };
        self.bonds.retain_mut(|bond| stays(&mut bond.between));
        self.history.retain_mut(|past| stays(&mut past.between));
        self.things.iter_mut().for_each(|thing| thing.holder = thing.holder.and_then(|at| moved(at, gone)));
        for event in &mut self.events {
            (event.who, event.to) =
                (moved(event.who, gone).unwrap_or_default(), event.to.and_then(|at| moved(at, gone)));
            event.gives = event.gives.and_then(|(thing, who)| Some((thing, moved(who, gone)?)));
        }
    }

    /// Whatever was there goes to the first place.
    pub fn remove_place(&mut self, gone: usize) {
        self.places.remove(gone);
        self.places.iter_mut().take(1).for_each(|first| first.way = None);
        let ways = self.places.iter_mut().filter_map(|place| Some(&mut place.way.as_mut()?.from));
        let all = ways
            .chain(self.things.iter_mut().map(|thing| &mut thing.place))
            .chain(self.events.iter_mut().map(|event| &mut event.place));
        all.for_each(|at| *at = moved(*at, gone).unwrap_or_default());
    }

    pub fn remove_thing(&mut self, gone: usize) {
        fn keep<T>(pair: &mut Option<(usize, T)>, gone: usize) {
            *pair = pair.take().and_then(|(thing, rest)| Some((moved(thing, gone)?, rest)));
        }
        self.things.remove(gone);
        for way in self.places.iter_mut().filter_map(|place| place.way.as_mut()) {
            way.barrier = way.barrier.take().and_then(|(barrier, key)| Some((barrier, moved(key, gone)?)));
        }
        for event in &mut self.events {
            event.holding = event.holding.and_then(|at| moved(at, gone));
            keep(&mut event.gives, gone);
            [&mut event.needs, &mut event.leaves].into_iter().for_each(|pair| keep(pair, gone));
        }
    }

    /// Nothing later needs what only it brought about.
    pub fn remove_event(&mut self, gone: usize) {
        let left = self.events.remove(gone).leaves;
        for event in &mut self.events[gone..] {
            event.after = event.after.and_then(|at| moved(at, gone));
            event.needs.take_if(|needed| Some(&*needed) == left.as_ref());
        }
    }

    /// Each thing that is in some condition as an event begins, with that condition.
    pub fn conditions_before(&self, event: usize) -> Vec<(usize, String)> {
        let of = |(at, thing): (usize, &Thing)| {
            let last = self.events[..event]
                .iter()
                .rev()
                .find_map(|earlier| earlier.leaves.as_ref().filter(|left| left.0 == at));
            Some((at, said(last.map_or(&thing.condition, |left| &left.1))?))
        };
        self.things.iter().enumerate().filter_map(of).collect()
    }

    /// Puts each new name in the events' lines.
    pub fn follow_names(&mut self) {
        for person in self.people.iter_mut().filter(|person| !person.name.trim().is_empty()) {
            let (old, new) = (std::mem::replace(&mut person.known_as, tidy(&person.name)), &person.known_as);
            for words in self
                .events
                .iter_mut()
                .flat_map(|event| [&mut event.line, &mut event.did])
                .filter(|_| !old.is_empty() && old != *new)
            {
                *words = Finder::name(&old).replace(words, new);
            }
        }
    }

    /// Without the places, things and events that have no words.
    pub(super) fn without_blanks(mut self) -> Blueprint {
        while let Some(at) = self.places.iter().position(|place| said(&place.name).is_none()) {
            self.remove_place(at);
        }
        while let Some(at) = self.things.iter().position(|thing| said(&thing.name).is_none()) {
            self.remove_thing(at);
        }
        while let Some(at) = self.events.iter().position(|event| said(&event.line).is_none()) {
            self.remove_event(at);
        }
        self
    }

    /// A scenario with only its places, ways, things and events.
    pub(super) fn furnished(&self) -> ScenarioSpec {
        let word = |name: Option<&String>| Word::from(name.map(|name| tidy(name)).unwrap_or_default());
        let person = |at: usize| word(self.people.get(at).map(|person| &person.name));
        let place = |at: usize| word(self.places.get(at).map(|place| &place.name));
        let thing = |at: usize| word(self.things.get(at).map(|thing| &thing.name));
        let condition =
            |pair: &Option<(usize, String)>| pair.as_ref().and_then(|(at, words)| Some((thing(*at), said(words)?)));
        // On a map that has ways, a place with none could not be reached.
        let (is_mapped, inside) = (
            self.places.iter().any(|place| place.way.is_some()),
            Approach { direction: Direction::In, ..Approach::default() },
        );
        let way = |(at, spot): (usize, &Spot)| {
            let Approach { from, direction, barrier } = spot.way.as_ref().unwrap_or(&inside);
            let (barrier, key) = barrier.as_ref().and_then(|(words, key)| Some((said(words)?, thing(*key)))).unzip();
            WaySpec { from: place(*from), to: place(at), direction: *direction, barrier, key, until: None }
        };
        let spot = |(at, spot): (usize, &Spot)| PlaceSpec {
            name: place(at),
            facts: as_fact("description", &spot.description),
            ..PlaceSpec::default()
        };
        let item = |(at, each): (usize, &Thing)| ThingSpec {
            name: thing(at),
            description: said(&each.description),
            holder: each.holder.map(person),
            place: each.holder.is_none().then(|| place(each.place)),
            facts: as_fact("condition", &each.condition),
            ..ThingSpec::default()
        };
        let event = |event: &ToldEvent| EventSpec {
            line: tidy(&event.line),
            who: person(event.who),
            to: event.to.filter(|&to| to != event.who).map(person),
            manner: event.manner,
            did: tidy(&event.did),
            place: place(event.place),
            holding: event.holding.map(thing),
            needs: condition(&event.needs),
            after: event.after.map(|at| at + 1),
            gives: event.gives.map(|(what, who)| (thing(what), person(who))),
            leaves: condition(&event.leaves),
        };
        ScenarioSpec {
            places: self.places.iter().enumerate().map(spot).collect(),
            ways: self.places.iter().enumerate().skip(1).filter(|_| is_mapped).map(way).collect(),
            things: self.things.iter().enumerate().map(item).collect(),
            events: self.events.iter().filter(|_| self.kind == StakeKind::Told).map(event).collect(),
            ..ScenarioSpec::default()
        }
    }
}
