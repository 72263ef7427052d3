//! Compiles checked queries to join plans over numbered slots, and asks the facts for the indexes they need.

mod emit;
mod expand;
mod op;
mod order;
mod window;

pub use op::{Arg, Code, Op, Port, Procedure, Scan};

use rustc_hash::FxHashMap;

use self::emit::Emitter;
use self::expand::Expander;
use self::order::Costs;
use super::bits::Bits;
use super::facts::{Facts, Shape};
use super::lang::clause::{Clause, Term, Var};
use super::lang::{Program, QueryId, flow};

/// A query, compiled for one choice of inputs and outputs.
#[derive(Clone, Debug)]
pub struct Plan {
    pub query: QueryId,
    pub(super) entry: usize,
    pub(super) slots: usize,
    pub(super) inputs: Vec<Var>,
    pub(super) width: usize,
}

/// Clauses that are run on behalf of a query.
#[derive(Clone, Copy)]
pub struct Subquery<'a> {
    pub of: QueryId,
    pub body: &'a [Clause<Term>],
    pub vars: usize,
    /// A variable that ranges over the ghosts, and over nothing else. It must be among the outputs.
    pub ghost: Option<Var>,
}

impl<'a> Subquery<'a> {
    pub fn whole(program: &'a Program, of: QueryId) -> Self {
        Subquery { of, body: &program[of].body, vars: program[of].vars, ghost: None }
    }
}

/// Plans stay right as the facts change, but may grow slow if the facts change out of recognition.
#[derive(Default)]
pub struct Planner {
    pub code: Code,
    surveys: FxHashMap<Shape, f64>,
    follows: bool,
}

impl Planner {
    /// For plans that must start from whichever entity has changed, however little that binds.
    pub fn following() -> Planner {
        Planner { follows: true, ..Planner::default() }
    }

    /// `inputs` will be given values by the caller. Each match is the values of `outputs`.
    pub fn plan(&mut self, program: &Program, facts: &mut Facts, id: QueryId, inputs: &[Var], outputs: &[Var]) -> Plan {
        self.plan_part(program, facts, Subquery::whole(program, id), inputs, outputs)
    }

    pub fn plan_part(
        &mut self,
        program: &Program,
        facts: &mut Facts,
        part: Subquery,
        inputs: &[Var],
        outputs: &[Var],
    ) -> Plan {
        let query = &program[part.of];
        let mut expander = Expander::new(program, &mut facts.symbols, part.vars, false);
        let body = expander.query(part.body);
        let slots = expander.count;
        let (bound, wanted): (Bits, Bits) = (inputs.iter().copied().collect(), outputs.iter().copied().collect());
        let nodes = flow::analyse(&body, bound | wanted);

        let entry = self.code.ops.len();
        let mut costs = Costs::new(program, facts, &mut self.surveys, None);
        (costs.ghost, costs.may_branch) = (part.ghost, self.follows);
        let mut emitter = Emitter::new(&mut self.code, costs, slots);
        emitter.collect(&nodes, bound, &outputs.iter().map(|&var| Term::Var(var)).collect::<Vec<_>>(), query.span);
        let slots = emitter.slots;
        while let Some((rule, given)) = self.code.unplanned.pop() {
            self.plan_procedure(program, facts, rule, given);
        }
        Plan { query: part.of, entry, slots, inputs: inputs.to_vec(), width: outputs.len() }
    }

    fn plan_procedure(&mut self, program: &Program, facts: &mut Facts, number: usize, given: u64) {
        let rule = &program.rules[number];
        let (inputs, outputs): (Vec<Var>, Vec<Var>) = (0..rule.arity).partition(|var| given >> var & 1 == 1);
        let mut expander = Expander::new(program, &mut facts.symbols, rule.arity, rule.cycle.is_some());
        let mut body = Vec::new();
        expander.rule(rule, &(0..rule.arity).map(Term::Var).collect::<Vec<_>>(), &mut body);
        let slots = expander.count;
        let nodes = flow::analyse(&body, (0..rule.arity).collect());

        let entry = self.code.ops.len();
        let mut emitter =
            Emitter::new(&mut self.code, Costs::new(program, facts, &mut self.surveys, rule.cycle), slots);
        emitter.answer(&nodes, inputs.iter().copied().collect(), &outputs, rule.definitions[0].span);
        let slots = emitter.slots;
        let procedure = self.code.procedure(number, given);
        self.code.procedures[procedure] = Procedure { entry, slots, inputs, width: outputs.len() };
    }
}
