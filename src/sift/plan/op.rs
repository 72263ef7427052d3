//! The steps of a plan. Each runs the steps after it once for every row that it finds.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::sift::diagnostic::Span;
use crate::sift::facts::{IndexId, KEY_WIDTH};
use crate::sift::lang::clause::{Function, Term, Test, Total, Var};
use crate::sift::value::{Attr, Val};

/// A constant, or a slot that has its value by the time it is read.
pub type Arg = Term<Val>;

/// Where a value that a step has found goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Port {
    Bind(Var),
    Match(Arg),
}

#[derive(Debug)]
pub struct Scan {
    pub index: IndexId,
    pub key: SmallVec<[Arg; KEY_WIDTH]>,
    pub out: Var,
    /// Bounds on the id, each with whether it is strict. One that is no integer is left to its test.
    pub above: Vec<(Arg, bool)>,
    pub below: Vec<(Arg, bool)>,
    pub backwards: bool,
}

#[derive(Debug)]
// With a tag of its own, a step is told from the others in one look.
#[repr(u8)]
pub enum Op {
    Scan(Box<Scan>),
    /// Each value that completes a key of an index.
    Branches {
        index: IndexId,
        stem: Vec<Arg>,
        out: Var,
    },
    /// The ghosts that have each of these attributes, with its value if one is given.
    Ghosts {
        conditions: Vec<(Attr, Option<Arg>)>,
        out: Var,
    },
    /// Goes on if whether the entity has this fact is as `expect` says.
    Check {
        entity: Arg,
        attr: Attr,
        value: Arg,
        expect: bool,
    },
    /// The same for any value of the attribute.
    Has {
        entity: Arg,
        attr: Attr,
        expect: bool,
    },
    Each {
        entity: Arg,
        attr: Attr,
        out: Var,
    },
    /// Every fact of an entity, for a clause whose attribute is a variable.
    Pairs {
        entity: Arg,
        ports: [Port; 2],
    },
    Test(Test, [Arg; 2]),
    Compute {
        function: Function,
        args: Vec<Arg>,
        out: Port,
    },
    Fork(Vec<usize>),
    Jump(usize),
    /// Runs the steps that follow until `Found`, then goes on from `next` if the outcome is `expect`.
    Exists {
        expect: bool,
        next: usize,
    },
    /// Finds the nearest event that a window forbids, and puts it in `out`; with none, `otherwise`.
    Limit {
        event: Var,
        out: Var,
        otherwise: Val,
        next: usize,
    },
    Found,
    /// Totals what the steps that follow collect, once for each value of `group`.
    Aggregate {
        total: Total,
        group: Vec<Arg>,
        width: usize,
        out: Port,
        next: usize,
    },
    Collect {
        row: Vec<Arg>,
        may_repeat: bool,
    },
    /// Calls a rule whose answers can be worked out in full first.
    Call {
        procedure: usize,
        key: Vec<Arg>,
        ports: Vec<Port>,
    },
    /// Calls a rule of the recursion under way, and is resumed with each answer as it comes.
    Await {
        procedure: usize,
        key: Vec<Arg>,
        ports: Vec<Port>,
    },
    /// Ends in a call whose answers are the caller's own, so that it needs no table. This keeps a chain linear.
    Delegate {
        procedure: usize,
        key: Vec<Arg>,
    },
    Answer(Vec<Arg>),
}

/// A rule, compiled for one choice of given arguments.
#[derive(Debug, Default)]
pub struct Procedure {
    pub entry: usize,
    pub slots: usize,
    pub inputs: Vec<Var>,
    pub width: usize,
}

#[derive(Debug, Default)]
pub struct Code {
    pub ops: Vec<Op>,
    /// The clause that each step came from.
    pub spans: Vec<Span>,
    pub procedures: Vec<Procedure>,
    by_call: FxHashMap<(usize, u64), usize>,
    pub(super) unplanned: Vec<(usize, u64)>,
}

impl Code {
    /// The number of the procedure for a rule with the arguments in the mask `given`.
    pub(super) fn procedure(&mut self, rule: usize, given: u64) -> usize {
        *self.by_call.entry((rule, given)).or_insert_with(|| {
            self.unplanned.push((rule, given));
            self.procedures.push(Procedure::default());
            self.procedures.len() - 1
        })
    }
}
