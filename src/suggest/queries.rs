//! Plans a pack's conditions as they are first needed, and runs them within a budget.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::pack::{Condition, Pack};
use crate::sift::Diagnostic;
use crate::sift::facts::EntityBuf;
use crate::sift::lang::QueryId;
use crate::sift::plan::{Plan, Planner};
use crate::sift::run::{Budget, Rows, Run, Runaway};
use crate::sift::value::Val;
use crate::world::World;

/// A few hundredths of a second: a condition that needs more would be felt on every turn.
const BUDGET: Budget = Budget { steps: 2_000_000, values: 200_000 };

type Columns = SmallVec<[usize; 8]>;

#[derive(Clone, Copy)]
pub struct PlanId(usize);

#[derive(Default)]
pub struct Queries {
    planner: Planner,
    plans: Vec<Plan>,
    known: FxHashMap<(QueryId, Columns, Columns), PlanId>,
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

    pub(super) fn plan(
        &mut self,
        world: &mut World,
        pack: &Pack,
        condition: &Condition,
        inputs: impl IntoIterator<Item = usize>,
        outputs: impl IntoIterator<Item = usize>,
    ) -> PlanId {
        let key = (condition.query, inputs.into_iter().collect(), outputs.into_iter().collect());
        *self.known.entry(key).or_insert_with_key(|(query, inputs, outputs)| {
            let vars = |columns: &Columns| -> Columns { columns.iter().map(|&at| condition.columns[at].var).collect() };
            self.plans.push(self.planner.plan(&pack.program, &mut world.facts, *query, &vars(inputs), &vars(outputs)));
            PlanId(self.plans.len() - 1)
        })
    }

    /// `ghosts` are events that have not happened, which only a condition that is given one can see.
    pub(super) fn ask<'a>(&'a mut self, world: &'a World, ghosts: &'a [EntityBuf]) -> Asking<'a> {
        let run = Run::new(&world.facts, &self.planner.code, ghosts, BUDGET);
        Asking { run, plans: &self.plans, stopped: &mut self.stopped, nothing: Rows::default() }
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
    plans: &'a [Plan],
    stopped: &'a mut Vec<Runaway>,
    nothing: Rows,
}

impl Asking<'_> {
    pub fn rows(&mut self, plan: PlanId, inputs: &[Val]) -> &Rows {
        let plan = &self.plans[plan.0];
        if self.stopped.iter().any(|runaway| runaway.query == plan.query) {
            return &self.nothing;
        }
        match self.run.matches(plan, inputs) {
            Ok(rows) => rows,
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
