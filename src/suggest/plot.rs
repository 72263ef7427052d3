//! Follows the scenario's outline: opens ways, reaches milestones, and says how each stands.

use super::queries::{Queries, compare_rows};
use crate::pack::Milestone;
use crate::sift::value::Val;
use crate::world::{self, Deed, Id, Setting, World, k};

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
pub fn standings(world: &World, setting: &Setting) -> Vec<Standing> {
    let (outline, names) =
        (&setting.scenario().outline, world.all(k::MILESTONE).map(|id| world.stored(id, k::NAME)).collect::<Vec<_>>());
    let is_reached = |milestone: &Milestone| names.iter().any(|name| *name == milestone.name);
    let has_ending = outline.iter().any(|milestone| milestone.ending && is_reached(milestone));
    let scene = world.int(Id::STORY, k::NUMBER).unwrap_or_default() + i64::from(world.open_scene().is_none());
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
pub fn open_endings<'a>(world: &World, setting: &'a Setting) -> impl Iterator<Item = &'a Milestone> + use<'a> {
    let all = setting.scenario().outline.iter().zip(standings(world, setting));
    all.filter(|(each, standing)| each.ending && matches!(standing, Standing::Next | Standing::Later))
        .map(|(each, _)| each)
}

/// Opens each way whose `until` now holds, and reaches each milestone that an event has triggered.
pub fn follow_plot(queries: &mut Queries, world: &mut World, setting: &Setting, event: Option<Id>) {
    let scenario = setting.scenario();
    for (milestone, standing) in scenario.outline.iter().zip(standings(world, setting)) {
        let (when, Some(event)) = (&setting.pack.actions[milestone.action].when, event) else { break };
        let is_too_late = || world.all(k::MILESTONE).any(|id| world.entity(id).one(k::ENDED).is_some());
        if standing == Standing::Next && !is_too_late() {
            let plan = queries.plan(world, &setting.pack, when, when.column("trigger"), 0..when.columns.len());
            let row = queries
                .ask(world)
                .rows(plan, &[event.val()])
                .iter()
                .max_by(|a, b| compare_rows(world, a, b))
                .map(Into::into);
            let Some(row) = row else { continue };
            let mut facts = vec![(k::NAME, world.word(&milestone.name)), (k::TEXT, world.word(&milestone.title))];
            facts.extend([(k::STATE, k::REACHED.val()), (k::CAUSE, event.val())]);
            let reached =
                world.create(k::MILESTONE, facts.into_iter().chain(milestone.ending.then_some((k::ENDED, Val::TRUE))));
            world.add(event, k::REACHES, reached.val());
            world::follow_from(
                world,
                setting,
                &Deed { action: milestone.action, row, causes: Default::default() },
                event,
            );
        }
    }
    for id in world
        .all(k::WAY)
        .filter(|&way| world.is_blocked(way) && world.entity(way).one(k::UNTIL).is_none())
        .collect::<Vec<_>>()
    {
        if let Some(until) = described(world, setting, id).and_then(|number| scenario.ways[number].until.as_ref()) {
            let plan = queries.plan(world, &setting.pack, until, [], []);
            if !queries.ask(world).rows(plan, &[]).is_empty() {
                world.unblock(id, event.or(world.open_scene()).unwrap_or(Id::STORY));
            }
        }
    }
}

/// The place among the scenario's ways of one of the story's. It goes by their ends, since the pack may have changed.
pub(super) fn described(world: &World, setting: &Setting, way: Id) -> Option<usize> {
    let scenario = setting.scenario();
    let [from, to] = [k::FROM, k::TO]
        .map(|end| world.reference(way, end).map(|place| world.stored(place, k::NAME)).unwrap_or_default());
    scenario.ways.iter().position(|way| scenario.places[way.from].name == from && scenario.places[way.to].name == to)
}
