//! Follows the scenario's outline: opens ways, reaches milestones, and says how each stands.

use super::queries::{Queries, compare_rows};
use crate::pack::Milestone;
use crate::sift::value::Val;
use crate::vocabulary::{Kind, State, attr};
use crate::world::{Deed, Id, Rulebook, World};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    Reached,
    /// All that must come first has.
    Next,
    Later,
    /// Its deadline has passed, or that of one before it, or the story has come to another ending.
    Lost,
}

/// How each milestone of the outline stands.
pub fn standings(world: &World, rulebook: &Rulebook) -> Vec<Standing> {
    let (outline, names) = (
        &rulebook.scenario().outline,
        world.all(Kind::Milestone).map(|id| world.stored(id, attr::NAME)).collect::<Vec<_>>(),
    );
    let is_reached = |milestone: &Milestone| names.iter().any(|name| *name == milestone.name);
    let has_ending = outline.iter().any(|milestone| milestone.ending && is_reached(milestone));
    let scene = world.int(Id::STORY, attr::NUMBER).unwrap_or_default() + i64::from(world.open_scene().is_none());
    let standing = |milestone: &Milestone| match milestone.after.iter().all(|&earlier| is_reached(&outline[earlier])) {
        _ if is_reached(milestone) => Standing::Reached,
        _ if has_ending || milestone.deadline.is_some_and(|last| scene > last) => Standing::Lost,
        true => Standing::Next,
        false => Standing::Later,
    };
    let mut all: Vec<_> = outline.iter().map(standing).collect();
    while let Some(at) = (0..all.len()).find(|&at| {
        all[at] == Standing::Later && outline[at].after.iter().any(|&earlier| all[earlier] == Standing::Lost)
    }) {
        all[at] = Standing::Lost;
    }
    all
}

/// The endings that the story could still come to.
pub fn open_endings<'a>(world: &World, rulebook: &'a Rulebook) -> impl Iterator<Item = &'a Milestone> + use<'a> {
    let all = rulebook.scenario().outline.iter().zip(standings(world, rulebook));
    all.filter(|(each, standing)| each.ending && matches!(standing, Standing::Next | Standing::Later))
        .map(|(each, _)| each)
}

/// Opens each way whose `until` now holds, and reaches each milestone that an event has triggered.
pub fn follow_outline(queries: &mut Queries, world: &mut World, rulebook: &Rulebook, event: Option<Id>) {
    let scenario = rulebook.scenario();
    for (milestone, standing) in scenario.outline.iter().zip(standings(world, rulebook)) {
        let (when, Some(event)) = (&rulebook.pack.action(milestone.action).when, event) else { break };
        let is_too_late = || world.all(Kind::Milestone).any(|id| world.entity(id).one(attr::ENDED).is_some());
        if standing == Standing::Next && !is_too_late() {
            let plan = queries.plan(world, &rulebook.pack, when, when.column("trigger"), 0..when.columns.len());
            let row = queries
                .ask(world)
                .rows(plan, &[event.val()])
                .iter()
                .max_by(|a, b| compare_rows(world, a, b))
                .map(Into::into);
            let Some(row) = row else { continue };
            let mut facts = vec![(attr::NAME, world.word(&milestone.name)), (attr::TEXT, world.word(&milestone.title))];
            facts.extend([(attr::STATE, State::Reached.val()), (attr::CAUSE, event.val())]);
            let reached = world
                .create(Kind::Milestone, facts.into_iter().chain(milestone.ending.then_some((attr::ENDED, Val::TRUE))));
            world.add(event, attr::REACHES, reached.val());
            crate::perform::follow_from(
                world,
                rulebook,
                &Deed { action: milestone.action, row, causes: Default::default() },
                event,
            );
        }
    }
    for id in world
        .all(Kind::Way)
        .filter(|&way| world.is_blocked(way) && world.entity(way).one(attr::UNTIL).is_none())
        .collect::<Vec<_>>()
    {
        if let Some(until) = described(world, rulebook, id).and_then(|number| scenario.ways[number].until.as_ref()) {
            let plan = queries.plan(world, &rulebook.pack, until, [], []);
            if !queries.ask(world).rows(plan, &[]).is_empty() {
                world.unblock(id, event.or(world.open_scene()).unwrap_or(Id::STORY));
            }
        }
    }
}

/// The place among the scenario's ways of one of the story's. It goes by their ends, since the pack may have changed.
pub(super) fn described(world: &World, rulebook: &Rulebook, way: Id) -> Option<usize> {
    let scenario = rulebook.scenario();
    let [from, to] = [attr::FROM, attr::TO]
        .map(|end| world.reference(way, end).map(|place| world.stored(place, attr::NAME)).unwrap_or_default());
    scenario.ways.iter().position(|way| scenario.places[way.from].name == from && scenario.places[way.to].name == to)
}
