//! The story through time: its events in order, its scenes, and how every regard has risen and fallen.

use std::collections::HashMap;

use super::{Event, Impression};
use crate::vocabulary::{Kind, attr};
use crate::world::{Id, World};

/// A moment is the number of events that have happened.
pub struct History {
    pub events: Vec<Id>,
    /// Each scene's number, and the moment at which it starts.
    pub scenes: Vec<(i64, usize)>,
    /// The moment at which the backstory ends.
    pub present: usize,
    /// By holder and target: each moment at which the charge changed, and what it became.
    charges: HashMap<(Id, Id), Vec<(usize, i64)>>,
    consequences: HashMap<Id, Vec<Id>>,
    /// The impressions, held or past, that concern each event.
    readings: HashMap<Id, Vec<Id>>,
    /// The events that each project, institution, place and item is in.
    features: HashMap<Id, Vec<Id>>,
}

impl History {
    pub fn of(world: &World) -> History {
        let events: Vec<Id> = world.shown_events().collect();
        let mut charges: HashMap<_, Vec<(usize, i64)>> = HashMap::new();
        let mut readings: HashMap<_, Vec<Id>> = HashMap::new();
        for held in world.all(Kind::Impression).chain(world.all(Kind::PastImpression)) {
            let held = Impression::new(world, held);
            held.about().for_each(|event| readings.entry(event).or_default().push(held.id));
            let Some(pair) = held.holder().zip(held.target()) else { continue };
            let after = |by: Option<Id>| by.map(|by| events.partition_point(|&event| event <= by));
            let steps = charges.entry(pair).or_default();
            steps.push((after(held.cause()).unwrap_or_default(), held.score()));
            steps.extend(after(held.ended_by()).map(|moment| (moment, -held.score())));
        }
        for steps in charges.values_mut() {
            steps.sort_unstable();
            let mut charge = 0;
            let at_once = steps.chunk_by(|a, b| a.0 == b.0).map(|changes| {
                charge += changes.iter().map(|change| change.1).sum::<i64>();
                (changes[0].0, charge)
            });
            *steps = at_once.collect();
        }
        let mut consequences: HashMap<_, Vec<Id>> = HashMap::new();
        let things =
            [Kind::Project, Kind::Institution, Kind::Place, Kind::Item].into_iter().flat_map(|kind| world.all(kind));
        let mut features: HashMap<Id, Vec<Id>> = things.map(|thing| (thing, Vec::new())).collect();
        for &event in &events {
            let numbers = [attr::TIME, attr::CHARGE, attr::FORCE, attr::YEARS_AGO];
            for (_, value) in world.entity(event).facts().filter(|(attr, _)| !numbers.contains(attr)) {
                let featuring = Id::of(value).and_then(|thing| features.get_mut(&thing));
                featuring.filter(|known| known.last() != Some(&event)).into_iter().for_each(|known| known.push(event));
            }
            world.references(event, attr::CAUSE).for_each(|cause| consequences.entry(cause).or_default().push(event));
        }
        let start = |scene: Id| Some((world.int(scene, attr::NUMBER)?, events.partition_point(|&event| event < scene)));
        let scenes = world.all(Kind::Scene).filter_map(start).collect();
        let present = events.iter().take_while(|&&event| Event::new(world, event).is_backstory()).count();
        History { events, scenes, present, charges, consequences, readings, features }
    }

    pub fn steps(&self, holder: Id, of: Id) -> &[(usize, i64)] {
        self.charges.get(&(holder, of)).map_or(&[], |steps| steps)
    }

    pub fn charge(&self, holder: Id, of: Id, moment: usize) -> i64 {
        let steps = self.steps(holder, of);
        steps[..steps.partition_point(|step| step.0 <= moment)].last().map_or(0, |step| step.1)
    }

    pub fn featuring(&self, thing: Id) -> &[Id] {
        self.features.get(&thing).map_or(&[], |events| events)
    }

    pub fn readings(&self, event: Id) -> &[Id] {
        self.readings.get(&event).map_or(&[], |held| held)
    }

    /// The events that this one is a cause of, in order.
    pub fn consequences(&self, event: Id) -> &[Id] {
        self.consequences.get(&event).map_or(&[], |events| events)
    }
}
