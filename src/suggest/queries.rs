//! Plans a pack's conditions as they are first needed, and runs them within a budget.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::pack::{Condition, Pack};
use crate::sift::Diagnostic;
use crate::sift::lang::QueryId;
use crate::sift::plan::{Plan, Planner, Subquery};
use crate::sift::run::{Budget, Ghosts, Rows, Run, Runaway};
use crate::sift::value::Val;
use crate::world::World;

/// A few hundredths of a second: a condition that needs more would be felt on every turn.
const BUDGET: Budget = Budget { steps: 2_000_000, values: 1_000_000 };

type Columns = SmallVec<[usize; 8]>;
/// Whether a plan is on the ghosts, its inputs and its outputs.
type Mode = (bool, Columns, Columns);

#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    pub rows_seen: u64,
    pub matches: u64,
}

impl std::ops::AddAssign for Cost {
    fn add_assign(&mut self, more: Cost) {
        *self = Cost { rows_seen: self.rows_seen + more.rows_seen, matches: self.matches + more.matches };
    }
}

#[derive(Clone, Copy)]
pub struct PlanId(usize);

#[derive(Default)]
pub struct Queries {
    planner: Planner,
    plans: Vec<(Plan, Cost)>,
    known: FxHashMap<(QueryId, Mode), PlanId>,
    /// How many entities there were when planning began.
    planned_for: usize,
    /// These match nothing until the story is next opened.
    stopped: Vec<Runaway>,
}

impl Queries {
    /// Drops the plans if the world has outgrown the one that they were made for. Any `PlanId` goes with them.
    pub(super) fn review(&mut self, world: &World) {
        let entities = world.facts.entity_count();
        if entities > 3 * self.planned_for {
            *self = Queries { planned_for: entities, stopped: std::mem::take(&mut self.stopped), ..Queries::default() };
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
        self.plan_for(world, pack, condition, (false, inputs.into_iter().collect(), outputs.into_iter().collect()))
    }

    /// A plan in which the condition's first column ranges over the ghosts. That column starts each row.
    pub(super) fn plan_on_ghosts(
        &mut self,
        world: &mut World,
        pack: &Pack,
        condition: &Condition,
        inputs: impl IntoIterator<Item = usize>,
        outputs: impl IntoIterator<Item = usize>,
    ) -> PlanId {
        self.plan_for(
            world,
            pack,
            condition,
            (true, inputs.into_iter().collect(), [0].into_iter().chain(outputs).collect()),
        )
    }

    fn plan_for(&mut self, world: &mut World, pack: &Pack, condition: &Condition, mode: Mode) -> PlanId {
        *self.known.entry((condition.query, mode)).or_insert_with_key(|(query, (on_ghosts, inputs, outputs))| {
            let vars = |columns: &Columns| -> Columns { columns.iter().map(|&at| condition.columns[at].var).collect() };
            let whole = Subquery {
                ghost: on_ghosts.then(|| condition.columns[0].var),
                ..Subquery::whole(&pack.program, *query)
            };
            let plan = self.planner.plan_part(&pack.program, &mut world.facts, whole, &vars(inputs), &vars(outputs));
            self.plans.push((plan, Cost::default()));
            PlanId(self.plans.len() - 1)
        })
    }

    pub fn ask<'a>(&'a mut self, world: &'a World) -> Asking<'a> {
        self.ask_about(world, None)
    }

    /// `ghosts` are events that have not happened.
    pub(super) fn ask_about<'a>(&'a mut self, world: &'a World, ghosts: Option<&'a Ghosts>) -> Asking<'a> {
        let run = Run::new(&world.facts, &self.planner.code, ghosts, BUDGET);
        Asking { run, plans: &mut self.plans, stopped: &mut self.stopped, nothing: Rows::default() }
    }

    /// What each condition has cost since this was last called.
    pub fn take_costs(&mut self) -> impl Iterator<Item = (QueryId, Cost)> {
        self.plans.iter_mut().map(|(plan, cost)| (plan.query, std::mem::take(cost)))
    }

    /// A warning for each condition that has been stopped at its budget.
    pub fn problems(&self, pack: &Pack) -> Vec<Diagnostic> {
        let warning = |runaway: &Runaway| {
            let mut diagnostic = runaway.diagnostic(&pack.program, &pack.report);
            diagnostic.warning = true;
            diagnostic
        };
        self.stopped.iter().map(warning).collect()
    }
}

pub struct Asking<'a> {
    run: Run<'a>,
    plans: &'a mut [(Plan, Cost)],
    stopped: &'a mut Vec<Runaway>,
    nothing: Rows,
}

impl Asking<'_> {
    pub fn rows(&mut self, plan: PlanId, inputs: &[Val]) -> &Rows {
        let (plan, cost) = &mut self.plans[plan.0];
        if self.stopped.iter().any(|runaway| runaway.query == plan.query) {
            return &self.nothing;
        }
        let found = self.run.matches(plan, inputs).map(|rows| rows.len());
        *cost += Cost { rows_seen: self.run.steps_spent() + 1, matches: found.unwrap_or_default() as u64 };
        match found {
            Ok(_) => self.run.rows(),
            Err(runaway) => {
                self.stopped.push(runaway);
                &self.nothing
            }
        }
    }
}

/// An order of rows that is the same however their words were interned.
pub fn compare_rows(world: &World, a: &[Val], b: &[Val]) -> std::cmp::Ordering {
    let symbols = &world.facts.symbols;
    let order = |(&a, &b): (&Val, &Val)| symbols.order(a, b).unwrap_or_else(|| symbols.show(a).cmp(&symbols.show(b)));
    a.iter().zip(b).map(order).find(|order| order.is_ne()).unwrap_or(std::cmp::Ordering::Equal)
}
