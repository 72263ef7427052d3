//! Plans a pack's conditions as they are first needed, and runs them within a budget.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::stage::Fillings;
use crate::pack::{Condition, Pack};
use crate::sift::diagnostic::Span;
use crate::sift::lang::QueryId;
use crate::sift::plan::{Plan, Planner, Subquery};
use crate::sift::run::{Budget, Ghosts, Rows, Run, Runaway};
use crate::sift::value::Val;
use crate::sift::{Diagnostic, cores};
use crate::world::World;

/// A few hundredths of a second: a condition that needs more would be felt on every turn.
const BUDGET: Budget = Budget { steps: 2_000_000, values: 1_000_000 };

/// A condition has fewer than 256.
type Columns = SmallVec<[u8; 16]>;
/// The column that ranges over the ghosts, if any; a plan's inputs and its outputs.
type Mode = (Option<u8>, Columns, Columns);

fn columns(all: impl IntoIterator<Item = usize>) -> Columns {
    all.into_iter().map(|at| at as u8).collect()
}

/// What conditions have cost.
#[derive(Default)]
pub struct Tally {
    /// For each time that one was asked: the rows that it looked at, and its matches.
    pub asked: Vec<(QueryId, u64, u64)>,
    by_step: Vec<u64>,
}

#[derive(Clone, Copy)]
pub struct PlanId(usize);

#[derive(Default)]
pub struct Queries {
    planner: Planner,
    plans: Vec<Plan>,
    known: FxHashMap<(QueryId, Mode), PlanId>,
    /// How many entities there were when planning began.
    planned_for: usize,
    /// These match nothing until the story is next opened.
    stopped: Mutex<Vec<Runaway>>,
    tally: Option<Tally>,
    pub(super) fillings: Fillings,
}

impl Queries {
    /// Drops the plans if the world has outgrown the one that they were made for. Any `PlanId` goes with them.
    pub(super) fn review(&mut self, world: &World) {
        let entities = world.facts.entity_count();
        if entities > 3 * self.planned_for {
            *self = Queries {
                planned_for: entities,
                stopped: std::mem::take(&mut self.stopped),
                tally: self.tally.take(),
                ..Queries::default()
            };
        }
    }

    pub fn plan(
        &mut self,
        world: &mut World,
        pack: &Pack,
        condition: &Condition,
        inputs: impl IntoIterator<Item = usize>,
        outputs: impl IntoIterator<Item = usize>,
    ) -> PlanId {
        self.plan_for(world, pack, condition, (None, columns(inputs), columns(outputs)))
    }

    /// A plan in which one column of the condition ranges over the ghosts. That column starts each row.
    pub(super) fn plan_on_ghosts(
        &mut self,
        world: &mut World,
        pack: &Pack,
        (condition, ghost): (&Condition, usize),
        inputs: impl IntoIterator<Item = usize>,
        outputs: impl IntoIterator<Item = usize>,
    ) -> PlanId {
        self.plan_for(
            world,
            pack,
            condition,
            (Some(ghost as u8), columns(inputs), columns([ghost].into_iter().chain(outputs))),
        )
    }

    fn plan_for(&mut self, world: &mut World, pack: &Pack, condition: &Condition, mode: Mode) -> PlanId {
        *self.known.entry((condition.query, mode)).or_insert_with_key(|(query, (on_ghosts, inputs, outputs))| {
            let var = |&at: &u8| condition.columns[usize::from(at)].var;
            let vars = |columns: &Columns| columns.iter().map(var).collect::<Vec<_>>();
            let whole = Subquery { ghost: on_ghosts.as_ref().map(var), ..Subquery::whole(&pack.program, *query) };
            let plan = self.planner.plan_part(&pack.program, &mut world.facts, whole, &vars(inputs), &vars(outputs));
            self.plans.push(plan);
            PlanId(self.plans.len() - 1)
        })
    }

    /// Every match of a condition, in order. `given` has a value for each of its first columns.
    pub(super) fn rows(
        &mut self,
        world: &mut World,
        pack: &Pack,
        condition: &Condition,
        given: &[Val],
    ) -> Vec<Vec<Val>> {
        let plan = self.plan(world, pack, condition, 0..given.len(), 0..condition.columns.len());
        let mut rows: Vec<Vec<Val>> = self.ask(world).rows(plan, given).iter().map(Vec::from).collect();
        rows.sort_by(|a, b| compare_rows(world, a, b));
        rows
    }

    pub fn ask<'a>(&'a mut self, world: &'a World) -> Asking<'a> {
        self.ask_about(world, None)
    }

    /// `ghosts` are events that have not happened.
    pub(super) fn ask_about<'a>(&'a mut self, world: &'a World, ghosts: Option<&'a Ghosts>) -> Asking<'a> {
        let mut asking = Asking::new(world, ghosts, &self.planner, &self.plans, &self.stopped);
        if let Some(Tally { asked, by_step }) = &mut self.tally {
            by_step.resize(self.planner.code.ops.len(), 0);
            (asking.run.tally, asking.asked) = (by_step, Some(asked));
        }
        asking
    }

    /// Does `work` for each job, on several cores.
    pub(super) fn ask_each<J: Send, T: Send>(
        &mut self,
        world: &World,
        ghosts: Option<&Ghosts>,
        jobs: Vec<J>,
        work: impl Fn(&mut Asking, J) -> T + Sync,
    ) -> Vec<T> {
        // Each job starts alike, or whether it kept within its budget would depend on which thread had done what before.
        let skipped: Vec<_> = locked(&self.stopped).iter().map(|each| each.query).collect();
        let work = |asking: &mut Asking, job| {
            asking.run.forget();
            asking.skipped.clone_from(&skipped);
            work(asking, job)
        };
        if self.tally.is_some() {
            let mut asking = self.ask_about(world, ghosts);
            return jobs.into_iter().map(|job| work(&mut asking, job)).collect();
        }
        let Queries { planner, plans, stopped, .. } = &*self;
        cores::share(
            cores::FEW,
            jobs,
            || Asking::new(world, ghosts, planner, plans, stopped),
            |asking, job| work(asking, job),
        )
    }

    pub fn stopped_count(&self) -> usize {
        locked(&self.stopped).len()
    }

    /// Lets the conditions that were stopped after the first so many be asked again.
    pub fn resume_all_but(&mut self, count: usize) {
        locked(&self.stopped).truncate(count);
    }

    pub fn start_counting(&mut self) {
        self.tally = Some(Tally::default());
    }

    /// What has been asked since counting began, and the rows that each clause has looked at.
    pub fn stop_counting(&mut self) -> (Tally, Vec<(Span, u64)>) {
        let tally = self.tally.take().unwrap_or_default();
        let steps = self.planner.code.spans.iter().copied().zip(tally.by_step.iter().copied());
        let steps = steps.filter(|step| step.1 > 0).collect();
        (tally, steps)
    }

    /// A warning for each condition that has been stopped at its budget.
    pub fn problems(&self, pack: &Pack) -> Vec<Diagnostic> {
        let warning = |runaway: &Runaway| {
            let mut diagnostic = runaway.diagnostic(&pack.program, &pack.report);
            diagnostic.warning = true;
            diagnostic
        };
        let mut warnings: Vec<_> = locked(&self.stopped).iter().map(warning).collect();
        warnings.sort_by_key(|warning| (warning.file.clone(), warning.line));
        warnings.dedup();
        warnings
    }
}

fn locked(stopped: &Mutex<Vec<Runaway>>) -> MutexGuard<'_, Vec<Runaway>> {
    stopped.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Asking<'a> {
    run: Run<'a>,
    plans: &'a [Plan],
    stopped: &'a Mutex<Vec<Runaway>>,
    skipped: Vec<QueryId>,
    asked: Option<&'a mut Vec<(QueryId, u64, u64)>>,
    nothing: Rows,
}

impl<'a> Asking<'a> {
    fn new(
        world: &'a World,
        ghosts: Option<&'a Ghosts>,
        planner: &'a Planner,
        plans: &'a [Plan],
        stopped: &'a Mutex<Vec<Runaway>>,
    ) -> Self {
        let (run, skipped) = (
            Run::new(&world.facts, &planner.code, ghosts, BUDGET),
            locked(stopped).iter().map(|each| each.query).collect(),
        );
        Asking { run, plans, stopped, skipped, asked: None, nothing: Rows::default() }
    }

    pub fn rows(&mut self, plan: PlanId, inputs: &[Val]) -> &Rows {
        let plan = &self.plans[plan.0];
        if self.skipped.contains(&plan.query) {
            return &self.nothing;
        }
        let found = self.run.matches(plan, inputs).map(|rows| rows.len());
        if let Some(asked) = &mut self.asked {
            asked.push((plan.query, self.run.steps_spent() + 1, found.unwrap_or_default() as u64));
        }
        let Err(runaway) = found else { return self.run.rows() };
        self.skipped.push(plan.query);
        locked(self.stopped).push(runaway);
        &self.nothing
    }
}

/// An order of rows that is the same however their words were interned.
pub fn compare_rows(world: &World, a: &[Val], b: &[Val]) -> std::cmp::Ordering {
    let symbols = &world.facts.symbols;
    let order = |(&a, &b): (&Val, &Val)| symbols.order(a, b).unwrap_or_else(|| symbols.show(a).cmp(&symbols.show(b)));
    a.iter().zip(b).map(order).find(|order| order.is_ne()).unwrap_or(std::cmp::Ordering::Equal)
}
