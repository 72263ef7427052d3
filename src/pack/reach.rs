//! Adds places, things and milestones to the graph of what is possible, and warns of those that are out of reach.

use std::collections::BTreeSet;

use super::dead::{ALWAYS, Graph, Kind, Node};
use super::loader::Loader;
use super::need::{Anatomy, Mark, Need};
use super::scenario::Facts;
use super::{Effect, Holder, Pack, Scenario};
use crate::sift::diagnostic::Span;

/// For one scenario, the nodes of getting to each place, opening each way, having each thing and reaching each milestone.
pub struct Reach<'a> {
    scenario: &'a Scenario,
    places: Vec<Node>,
    ways: Vec<Node>,
    things: Vec<Node>,
    milestones: Vec<Node>,
}

fn is(mark: &Mark, name: &str, facts: &Facts) -> bool {
    facts.contains(mark) || mark.0 == "name" && mark.1.to_string() == name
}

impl<'a> Reach<'a> {
    pub fn new(graph: &mut Graph, scenario: &'a Scenario) -> Reach<'a> {
        let counts = [scenario.places.len(), scenario.ways.len(), scenario.things.len(), scenario.outline.len()];
        let [places, ways, things, milestones] =
            counts.map(|count| (0..count).map(|_| graph.add(Kind::Any(Vec::new()))).collect());
        Reach { scenario, places, ways, things, milestones }
    }

    fn marked(&self, mark: &Mark) -> Vec<Node> {
        let places = self.scenario.places.iter().map(|place| is(mark, &place.name, &place.facts)).zip(&self.places);
        let things = self.scenario.things.iter().map(|thing| is(mark, &thing.name, &thing.facts)).zip(&self.things);
        places.chain(things).filter(|found| found.0).map(|found| *found.1).collect()
    }

    fn meeting(&self, need: &Need) -> Vec<Node> {
        match need {
            Need::Held(mark) | Need::At(mark) => self.marked(mark),
            Need::Reached(name) => self
                .scenario
                .outline
                .iter()
                .zip(&self.milestones)
                .filter(|found| found.0.name == *name)
                .map(|found| *found.1)
                .collect(),
            _ => Vec::new(),
        }
    }

    /// Makes the node of a condition wait for the places, things and milestones that it needs, in any of the scenarios.
    pub fn bind(all: &[Reach], graph: &mut Graph, pack: &Pack, node: Node, anatomy: &Anatomy, span: Span) {
        for need in anatomy.needs() {
            let mut ways: Vec<Node> = all.iter().flat_map(|reach| reach.meeting(&need)).collect();
            let (Need::Held(mark) | Need::At(mark)) = &need else {
                if matches!(need, Need::Reached(_)) {
                    graph.require(node, Kind::Any(ways), span);
                }
                continue;
            };
            let makes = |effect: &Effect| matches!(effect, Effect::Create { facts, .. } if facts.iter().any(|fact| fact.0 == mark.0 && matches!(&fact.1, super::Operand::Value(value) if *value == mark.1)));
            ways.extend(pack.actions.iter().flat_map(|action| &action.effects).any(makes).then_some(ALWAYS));
            if !ways.is_empty() {
                graph.require(node, Kind::Any(ways), span);
            }
        }
    }

    /// `actions` has the node and the anatomy of each of the pack's.
    pub fn join(&self, graph: &mut Graph, pack: &Pack, actions: &[(Node, Anatomy)]) {
        let Scenario { places, ways, things, outline, .. } = self.scenario;
        for (at, &place) in self.places.iter().enumerate().filter(|(at, _)| *at == 0 || ways.is_empty()) {
            graph.allow(place, &[ALWAYS], places[at].span);
        }
        for (way, &open) in ways.iter().zip(&self.ways) {
            for (from, to) in [(way.from, way.to), (way.to, way.from)] {
                graph.allow(self.places[to], &[self.places[from], open], way.span);
            }
            if let Some(until) = &way.until {
                let node = graph.body(&pack.program[until.query].body, &[]);
                Reach::bind(
                    std::slice::from_ref(self),
                    graph,
                    pack,
                    node,
                    &Anatomy::of(&pack.program, until.query),
                    way.span,
                );
                graph.allow(open, &[node], way.span);
            } else if way.barrier.is_none() {
                graph.allow(open, &[ALWAYS], way.span);
            }
        }
        for (thing, &node) in things.iter().zip(&self.things) {
            let source = match (thing.place, &thing.holder) {
                (Some(place), _) => self.places[place],
                (_, Some(Holder::Thing(container))) => self.things[*container],
                _ => ALWAYS,
            };
            graph.allow(node, &[source], thing.span);
        }
        let numbers =
            pack.actions_of(self.scenario).map(|(number, _)| number).chain(outline.iter().map(|each| each.action));
        for (action, (node, anatomy)) in numbers.map(|number| (&pack.actions[number], &actions[number])) {
            for effect in &action.effects {
                match effect {
                    Effect::Remove { on, attribute, .. } if attribute == "blocked" => {
                        let named = anatomy.thing(action, on);
                        for (way, &open) in ways.iter().zip(&self.ways) {
                            let key = if anatomy.asks_for("key") {
                                way.key.map(|key| self.things[key])
                            } else {
                                Some(ALWAYS)
                            };
                            let is_it = named.as_ref().is_none_or(|named| Some(named.1.to_string()) == way.barrier);
                            key.filter(|_| is_it)
                                .into_iter()
                                .for_each(|key| graph.allow(open, &[*node, key], way.span));
                        }
                    }
                    // An action that names a thing or a place may fetch the one, or go to the other, from anywhere.
                    Effect::Move { what, to } => {
                        for moved in [what, to]
                            .into_iter()
                            .filter_map(|operand| anatomy.thing(action, operand))
                            .flat_map(|mark| self.marked(&mark))
                        {
                            graph.allow(moved, &[*node], action.span);
                        }
                    }
                    _ => {}
                }
            }
        }
        for (milestone, &node) in outline.iter().zip(&self.milestones) {
            let first = milestone.after.iter().map(|&earlier| self.milestones.get(earlier).copied().unwrap_or(ALWAYS));
            graph.allow(node, &first.chain([actions[milestone.action].0]).collect::<Vec<_>>(), milestone.span);
        }
    }

    pub fn warn(&self, alive: &BTreeSet<Node>, loader: &mut Loader) {
        let Scenario { places, ways, things, outline, .. } = self.scenario;
        let is_reached = |place: usize| alive.contains(&self.places[place]);
        for (way, open) in ways.iter().zip(&self.ways).filter(|(way, _)| is_reached(way.from) != is_reached(way.to)) {
            let (barrier, key) =
                (way.barrier.as_deref().unwrap_or_default(), way.key.filter(|&key| !alive.contains(&self.things[key])));
            let cause = match (key, &way.until) {
                _ if alive.contains(open) => continue,
                (Some(key), _) => {
                    format!("its key, {}, is behind it or behind another way that never opens", things[key].name)
                }
                (_, Some(_)) => "its `until` can never hold".into(),
                _ => "no action that can happen removes its `blocked`".into(),
            };
            loader.report.warn(way.span, format!("{barrier} can never open: {cause}"));
        }
        for place in (0..places.len()).filter(|&place| !is_reached(place)) {
            loader
                .report
                .warn(places[place].span, format!("{} cannot be reached from {}", places[place].name, places[0].name));
        }
        for (milestone, _) in outline.iter().zip(&self.milestones).filter(|(_, node)| !alive.contains(node)) {
            let mut first =
                milestone.after.iter().filter_map(|&earlier| Some((outline.get(earlier)?, self.milestones[earlier])));
            if let Some((earlier, _)) = first.find(|(_, node)| !alive.contains(node)) {
                let message = format!(
                    "the milestone `{}` can never be reached: it comes after `{}`, which cannot",
                    milestone.name, earlier.name
                );
                loader.report.warn(milestone.span, message);
            }
        }
    }
}
