//! Runs plans over the facts.

mod function;
mod ghosts;
mod rows;
mod table;

pub use ghosts::Ghosts;
pub use rows::Rows;

use std::ops::ControlFlow::{self, Break, Continue};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use self::table::Tables;
use super::diagnostic::{Diagnostic, Report, Span};
use super::facts::{Entity, Facts, IndexKey};
use super::lang::clause::{Term, Test};
use super::lang::{Program, QueryId};
use super::plan::{Arg, Code, Op, Plan, Port, Scan};
use super::value::Val;

/// The steps after this one have no more use for rows: one was enough, or the budget is spent.
type Flow = ControlFlow<()>;
type Key = SmallVec<[Val; 2]>;

/// How much work one query may do.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// Rows looked at.
    pub steps: u64,
    /// Values kept, in matches and in the answers of rules.
    pub values: u64,
}

impl Budget {
    /// For a pattern over a whole chronicle.
    pub const WHOLE: Budget = Budget { steps: 1_000_000_000, values: 100_000_000 };
}

/// A query that was stopped at its budget.
#[derive(Clone, Copy, Debug)]
pub struct Runaway {
    pub query: QueryId,
    /// The clause that was finding rows when the budget ran out.
    pub clause: Span,
}

impl Runaway {
    pub fn diagnostic(self, program: &Program, report: &Report) -> Diagnostic {
        let message =
            format!("`{}` was stopped, because this clause finds too many combinations", program[self.query].name);
        let mut diagnostic = report.diagnostic(self.clause, message);
        diagnostic.hint("tie it to the other clauses with a shared variable, or narrow it");
        diagnostic
    }
}

/// Evaluation against one state of the facts. What rules and aggregates work out is kept for its later queries.
pub struct Run<'a> {
    facts: &'a Facts,
    code: &'a Code,
    ghosts: Option<&'a Ghosts>,
    budget: Budget,
    left: Budget,
    /// The step at which the budget ran out.
    overrun: Option<usize>,
    last_scan: usize,
    rows: Rows,
    totals: FxHashMap<(usize, Key), Option<Val>>,
    tables: Tables,
    frame: Vec<Val>,
    /// How many rows each step has looked at. It is empty unless that is being counted.
    pub tally: &'a mut [u64],
}

#[inline]
fn read(arg: Arg, frame: &[Val]) -> Val {
    match arg {
        Term::Var(slot) => frame[slot],
        Term::Const(value) => value,
    }
}

#[inline]
fn read_key(args: &[Arg], frame: &[Val]) -> IndexKey {
    let mut key = IndexKey::default();
    key.iter_mut().zip(args).for_each(|(part, &arg)| *part = read(arg, frame));
    key
}

fn read_all(args: &[Arg], frame: &[Val]) -> Key {
    args.iter().map(|&arg| read(arg, frame)).collect()
}

/// Passes values through ports, and says whether they fit.
#[inline]
fn fits(ports: &[Port], values: &[Val], frame: &mut [Val]) -> bool {
    ports.iter().zip(values).all(|(&port, &value)| match port {
        Port::Bind(slot) => {
            frame[slot] = value;
            true
        }
        Port::Match(arg) => read(arg, frame) == value,
    })
}

impl<'a> Run<'a> {
    pub fn new(facts: &'a Facts, code: &'a Code, ghosts: Option<&'a Ghosts>, budget: Budget) -> Self {
        let (rows, totals, tables, frame, tally) = Default::default();
        Run {
            facts,
            code,
            ghosts,
            budget,
            left: budget,
            overrun: None,
            last_scan: 0,
            rows,
            totals,
            tables,
            frame,
            tally,
        }
    }

    /// The distinct matches of a plan, in no order that can be relied on.
    pub fn matches(&mut self, plan: &Plan, inputs: &[Val]) -> Result<&mut Rows, Runaway> {
        let mut frame = std::mem::take(&mut self.frame);
        if frame.len() < plan.slots {
            frame.resize(plan.slots, Val::default());
        }
        plan.inputs.iter().zip(inputs).for_each(|(&slot, &value)| frame[slot] = value);
        self.rows.reset(plan.width);
        (self.left, self.last_scan) = (self.budget, plan.entry);
        let _ = self.run(plan.entry, &mut frame);
        self.frame = frame;
        match self.overrun.take() {
            None => Ok(&mut self.rows),
            Some(step) => {
                (self.totals, self.tables) = Default::default();
                Err(Runaway { query: plan.query, clause: self.code.spans[step] })
            }
        }
    }

    /// The matches of the last query.
    pub fn rows(&self) -> &Rows {
        &self.rows
    }

    /// How many rows the last query looked at.
    pub fn steps_spent(&self) -> u64 {
        self.budget.steps - self.left.steps
    }

    #[inline]
    fn entity(&self, id: Val) -> Entity<'a> {
        self.ghosts.and_then(|ghosts| ghosts.entity(id)).unwrap_or_else(|| self.facts.entity(id))
    }

    #[inline]
    fn spend(&mut self, steps: u64, values: u64, at: usize) -> Flow {
        if steps > self.left.steps || values > self.left.values {
            self.overrun = Some(at);
            return Break(());
        }
        if let Some(seen) = self.tally.get_mut(at) {
            *seen += steps;
        }
        self.left = Budget { steps: self.left.steps - steps, values: self.left.values - values };
        Continue(())
    }

    /// Runs enclosed steps, and says whether they stopped at a match.
    fn finds(&mut self, at: usize, frame: &mut [Val]) -> ControlFlow<(), bool> {
        let last_scan = self.last_scan;
        let found = self.run(at, frame).is_break();
        self.last_scan = last_scan;
        if self.overrun.is_some() { Break(()) } else { Continue(found) }
    }

    fn run(&mut self, mut at: usize, frame: &mut [Val]) -> Flow {
        let (code, symbols) = (self.code, &self.facts.symbols);
        loop {
            let mut next = at + 1;
            let holds = match code.ops[at] {
                Op::Scan(ref scan) => return self.scan(at, scan, frame),
                Op::Branches { index, ref stem, out } => {
                    return self.each(at, self.facts.branches(index, &read_key(stem, frame)).iter(), out, frame);
                }
                Op::Ghosts { ref conditions, out } => {
                    let conditions = conditions.iter().map(|&(attr, value)| (attr, value.map(|arg| read(arg, frame))));
                    let ids = self.ghosts.map(|ghosts| ghosts.select(conditions)).unwrap_or_default();
                    return self.each(at, ids.iter(), out, frame);
                }
                Op::Check { entity, attr, value } => self.entity(read(entity, frame)).has(attr, read(value, frame)),
                Op::Has { entity, attr } => self.entity(read(entity, frame)).one(attr).is_some(),
                Op::Each { entity, attr, out } => match self.entity(read(entity, frame)).get(attr) {
                    [value] => fits(&[Port::Bind(out)], &[*value], frame),
                    values => return self.each(at, values.iter(), out, frame),
                },
                Op::Pairs { entity, ref ports } => {
                    return self.entity(read(entity, frame)).facts().try_for_each(|(attr, value)| {
                        self.spend(1, 0, at)?;
                        if fits(ports, &[attr.val(), value], frame) { self.run(next, frame) } else { Continue(()) }
                    });
                }
                Op::Test(test, [a, b]) => {
                    let (a, b) = (read(a, frame), read(b, frame));
                    match test {
                        Test::Equal => a == b,
                        Test::Differs => a != b,
                        Test::Less => symbols.order(a, b).is_some_and(|order| order.is_lt()),
                        Test::AtMost => symbols.order(a, b).is_some_and(|order| order.is_le()),
                    }
                }
                Op::Compute { function, ref args, out } => {
                    let (result, size) = function::apply(function, &read_all(args, frame), symbols);
                    self.spend(0, size, at)?;
                    result.is_some_and(|result| fits(&[out], &[result], frame))
                }
                Op::Fork(ref branches) => {
                    self.spend(branches.len() as u64, 0, at)?;
                    return branches.iter().try_for_each(|&branch| self.run(branch, frame));
                }
                Op::Jump(to) => {
                    next = to;
                    true
                }
                Op::Exists { expect, next: after } => {
                    next = after;
                    self.finds(at + 1, frame)? == expect
                }
                Op::Limit { event, out, otherwise, next: after } => {
                    next = after;
                    frame[out] = if self.finds(at + 1, frame)? { frame[event] } else { otherwise };
                    true
                }
                Op::Found => return Break(()),
                Op::Aggregate { out, next: after, .. } => {
                    next = after;
                    self.aggregate(at, frame)?.is_some_and(|total| fits(&[out], &[total], frame))
                }
                Op::Collect { ref row, .. } if row.is_empty() => {
                    self.rows.add([], true);
                    return Break(());
                }
                Op::Collect { ref row, may_repeat } => {
                    let added = self.rows.add(row.iter().map(|&arg| read(arg, frame)), may_repeat);
                    return self.spend(1, if added { row.len() as u64 } else { 0 }, self.last_scan);
                }
                Op::Call { procedure, ref key, ref ports } => {
                    return self.call(at, procedure, read_all(key, frame), ports, frame);
                }
                Op::Await { procedure, ref key, .. } => return self.wait(at, procedure, read_all(key, frame), frame),
                Op::Delegate { procedure, ref key } => return self.delegate(at, procedure, read_all(key, frame)),
                Op::Answer(ref row) => return self.answer(at, read_all(row, frame)),
            };
            if !holds {
                return Continue(());
            }
            at = next;
        }
    }

    #[inline]
    fn each<'v>(
        &mut self,
        at: usize,
        mut values: impl Iterator<Item = &'v Val>,
        out: usize,
        frame: &mut [Val],
    ) -> Flow {
        values.try_for_each(|&value| {
            self.spend(1, 0, at)?;
            (frame[out], self.last_scan) = (value, at);
            self.run(at + 1, frame)
        })
    }

    fn scan(&mut self, at: usize, scan: &Scan, frame: &mut [Val]) -> Flow {
        let mut list = self.facts.lookup(scan.index, &read_key(&scan.key, frame));
        let id = |arg| read(arg, frame).as_int();
        if let Some(least) = scan.above.iter().filter_map(|&(arg, strict)| Some(id(arg)? + i64::from(strict))).max() {
            list = &list[list.partition_point(|entity| entity.as_int() < Some(least))..];
        }
        if let Some(most) = scan.below.iter().filter_map(|&(arg, strict)| Some(id(arg)? - i64::from(strict))).min() {
            list = &list[..list.partition_point(|entity| entity.as_int() <= Some(most))];
        }
        if scan.backwards {
            self.each(at, list.iter().rev(), scan.out, frame)
        } else {
            self.each(at, list.iter(), scan.out, frame)
        }
    }

    fn aggregate(&mut self, at: usize, frame: &mut [Val]) -> ControlFlow<(), Option<Val>> {
        let Op::Aggregate { total, ref group, width, .. } = self.code.ops[at] else { return Continue(None) };
        let key = (at, read_all(group, frame));
        if let Some(&known) = self.totals.get(&key) {
            return Continue(known);
        }
        let outer = std::mem::take(&mut self.rows);
        self.rows.reset(width);
        let finished = self.finds(at + 1, frame);
        let rows = std::mem::replace(&mut self.rows, outer);
        finished?;
        self.left.values += (rows.len() * width) as u64;
        self.spend(1, 4, at)?;
        let result = function::total(total, rows.iter().map(|row| row[0]), &self.facts.symbols);
        self.totals.insert(key, result);
        Continue(result)
    }
}
