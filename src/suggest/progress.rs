//! How far each goal has come.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::queries::{Asking, PlanId, Queries};
use super::weight::is_paused;
use super::{Filling, ThreadCard, Weight, Wish};
use crate::pack::Goal;
use crate::sift::value::Val;
use crate::world::{Id, Setting, Text, Voice, World, k};

/// One of the story's goals, as the players see it.
#[derive(Clone, Debug)]
pub struct Progress {
    pub id: Id,
    pub wish: Wish,
    pub title: Text,
    pub label: String,
    /// How many of its `stages` are behind it. A goal with no stages is never met.
    pub done: usize,
    pub stages: usize,
    /// What the story needs next. It may be empty.
    pub next: Text,
    pub ends_story: bool,
    pub weight: Weight,
    pub paused: bool,
    /// The goals that it pulls against, going by what could happen in the open scene.
    pub against: Vec<Id>,
}

impl Progress {
    pub fn is_met(&self) -> bool {
        self.stages > 0 && self.done >= self.stages
    }

    pub fn of_all(queries: &mut Queries, world: &mut World, setting: &Setting) -> Vec<Progress> {
        Wish::all(world, setting)
            .into_iter()
            .map(|(id, wish)| Progress::of(queries, world, setting, id, wish))
            .collect()
    }

    fn of(queries: &mut Queries, world: &mut World, setting: &Setting, id: Id, wish: Wish) -> Progress {
        let (title, label) = (wish.title(world, setting), wish.label(world, setting));
        let mut progress = Progress {
            id,
            wish: wish.clone(),
            title,
            label,
            done: 0,
            stages: 0,
            next: Text::default(),
            ends_story: false,
            weight: Weight::of(world, id),
            paused: is_paused(world, id),
            against: Vec::new(),
        };
        match (&wish, wish.goal(setting)) {
            (Wish::Goal { slots, .. }, Some(goal)) => {
                let (filled, values) = filled(world, slots);
                let mut stages = Stages::plan(queries, world, setting, goal, id, &filled);
                progress.done = stages.current(&mut queries.ask(world, &[]), &values);
                (progress.stages, progress.ends_story) = (stages.ends.len(), goal.ends_story);
                if let Some(stage) = goal.stages.get(progress.done) {
                    progress.next = world.render(&wish.wording(world, setting).bind(&stage.next, Voice::Line));
                }
            }
            (&Wish::Thread(thread), _) => {
                let beats = ThreadCard::of(world, setting, thread).beats;
                progress.stages = beats.len();
                progress.done = if world.has(thread, k::STATE, k::OPEN) {
                    beats.iter().filter(|beat| beat.1.is_some()).count()
                } else {
                    beats.len()
                };
                progress.next = beats.into_iter().nth(progress.done).map(|beat| beat.0).unwrap_or_default();
            }
            _ => {}
        }
        progress
    }
}

/// The columns of the slots that are filled, and their values.
pub(super) fn filled(world: &World, slots: &[Filling]) -> (Vec<usize>, Vec<Val>) {
    (Goal::FIRST_SLOT..).zip(slots).filter_map(|(column, filling)| Some((column, filling.value(world)?))).unzip()
}

/// Finds the stage that a goal is at: the first whose `until` does not hold.
pub(super) struct Stages {
    since: Id,
    ends: Vec<PlanId>,
    known: FxHashMap<SmallVec<[Val; 4]>, usize>,
}

impl Stages {
    /// `given` are the columns of the slots that `current` will have values for.
    pub fn plan(
        queries: &mut Queries,
        world: &mut World,
        setting: &Setting,
        goal: &Goal,
        since: Id,
        given: &[usize],
    ) -> Stages {
        let inputs = || (0..Goal::FIRST_SLOT).chain(given.iter().copied());
        let ends = goal
            .stages
            .iter()
            .map_while(|stage| Some(queries.plan(world, &setting.pack, stage.until.as_ref()?, inputs(), [])));
        Stages { since, ends: ends.collect(), known: FxHashMap::default() }
    }

    pub fn current(&mut self, asking: &mut Asking, slots: &[Val]) -> usize {
        *self.known.entry(slots.into()).or_insert_with(|| {
            // There is no act to speak of here, so `?act` is given what nothing is.
            let inputs = [&[Val::int(0), self.since.val()], slots].concat();
            self.ends.iter().take_while(|&&end| !asking.rows(end, &inputs).is_empty()).count()
        })
    }
}
