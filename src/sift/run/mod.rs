//! Runs plans over the facts.

mod function;
mod ghosts;
mod memo;
mod rows;

pub use ghosts::Ghosts;
pub use rows::Rows;

use std::cmp::Ordering;
use std::ops::ControlFlow::{self, Break, Continue};

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use self::function::Failure;
use self::ghosts::Census;
use self::memo::Memos;
use super::diagnostic::{Diagnostic, Report, Span};
use super::facts::{Entity, Facts, IndexKey};
use super::lang::clause::{Function, Term, Test};
use super::lang::for_logs::EVENT_MARK;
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
    /// For a pattern over a whole chronicle, `times` over.
    pub fn for_all(facts: &Facts, times: u64) -> Budget {
        let [steps, values] = [(100_000_000, 2000), (17_000_000, 16)]
            .map(|(least, each): (u64, u64)| (least + each * facts.fact_count() as u64).saturating_mul(times));
        Budget { steps, values }
    }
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
    census: Census,
    budget: Budget,
    left: Budget,
    /// The step at which the budget ran out.
    overrun: Option<usize>,
    last_scan: usize,
    rows: Rows,
    totals: FxHashMap<(usize, Key), Option<Val>>,
    memos: Memos,
    frame: Vec<Val>,
    /// The text and the large numbers that this query's functions have made, which it has paid to keep.
    made: FxHashSet<Val>,
    /// The clauses that wanted a number, each with the first other thing that it was given.
    pub misfits: Vec<(Span, Val)>,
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

#[inline]
fn read_all(args: &[Arg], frame: &[Val]) -> Key {
    match *args {
        [only] => Key::from_buf_and_len([read(only, frame); _], 1),
        _ => args.iter().map(|&arg| read(arg, frame)).collect(),
    }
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
        let (census, rows, totals, memos, frame, made, misfits, tally) = Default::default();
        Run {
            facts,
            code,
            ghosts,
            census,
            budget,
            left: budget,
            overrun: None,
            last_scan: 0,
            rows,
            totals,
            memos,
            frame,
            made,
            misfits,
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
        self.made.clear();
        (self.left, self.last_scan) = (self.budget, plan.entry);
        let _ = self.run(plan.entry, &mut frame);
        self.frame = frame;
        match self.overrun.take() {
            None => Ok(&mut self.rows),
            Some(step) => {
                self.forget();
                Err(Runaway { query: plan.query, clause: self.code.spans[step] })
            }
        }
    }

    /// Drops what rules and aggregates have worked out, so that the next query pays for all that it needs.
    pub fn forget(&mut self) {
        (self.totals, self.memos) = Default::default();
    }

    /// The matches of the last query.
    pub fn rows(&self) -> &Rows {
        &self.rows
    }

    /// How many rows the last query looked at.
    pub fn steps_spent(&self) -> u64 {
        self.budget.steps - self.left.steps
    }

    #[inline(always)]
    fn entity(&self, id: Val) -> Entity<'a> {
        match self.ghosts.zip(Ghosts::number(id)) {
            Some((ghosts, number)) => ghosts.entity(number),
            None => self.facts.entity(id),
        }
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
    #[inline]
    fn finds(&mut self, at: usize, frame: &mut [Val]) -> ControlFlow<(), bool> {
        let last_scan = self.last_scan;
        let found = self.run(at, frame).is_break();
        self.last_scan = last_scan;
        if self.overrun.is_some() { Break(()) } else { Continue(found) }
    }

    /// It calls itself for each row but a step's last, so every step that needs room on the stack is a function apart.
    fn run(&mut self, mut at: usize, frame: &mut [Val]) -> Flow {
        let ops = &self.code.ops[..];
        loop {
            at = match ops[at] {
                Op::Check { entity, attr, value, expect } => {
                    if self.entity(read(entity, frame)).has(attr, read(value, frame)) != expect {
                        return Continue(());
                    }
                    at + 1
                }
                Op::Has { entity, attr, expect } => {
                    if self.entity(read(entity, frame)).get(attr).is_empty() == expect {
                        return Continue(());
                    }
                    at + 1
                }
                Op::Each { entity, attr, out } => match self.entity(read(entity, frame)).get(attr) {
                    [] => return Continue(()),
                    [value] => {
                        frame[out] = *value;
                        at + 1
                    }
                    values => return self.each(at, values.iter().copied(), out, frame),
                },
                Op::Test(test, [a, b]) => {
                    if !self.holds(at, test, read(a, frame), read(b, frame)) {
                        return Continue(());
                    }
                    at + 1
                }
                Op::Fork(ref branches) => {
                    self.spend(branches.len() as u64, 0, at)?;
                    let Some((&last, others)) = branches.split_last() else { return Continue(()) };
                    others.iter().try_for_each(|&branch| self.run(branch, frame))?;
                    last
                }
                Op::Jump(to) => to,
                Op::Exists { expect, next } => {
                    if self.finds(at + 1, frame)? != expect {
                        return Continue(());
                    }
                    next
                }
                Op::Limit { event, out, otherwise, next } => {
                    frame[out] = if self.finds(at + 1, frame)? { frame[event] } else { otherwise };
                    next
                }
                Op::Found => return Break(()),
                Op::Scan(ref scan) => return self.scan(at, scan, frame),
                Op::Collect { ref row, may_repeat } => return self.collect(row, may_repeat, frame),
                _ => return self.run_rarer(at, frame),
            }
        }
    }

    #[inline(never)]
    fn run_rarer(&mut self, at: usize, frame: &mut [Val]) -> Flow {
        let (result, out, next) = match self.code.ops[at] {
            Op::Branches { index, ref stem, out } => {
                let values = self.facts.branches(index, &read_key(stem, frame));
                return self.each(at, values.iter().copied(), out, frame);
            }
            Op::Ghosts { ref conditions, out } => {
                let conditions = conditions.iter().map(|&(attr, value)| (attr, value.map(|arg| read(arg, frame))));
                let conditions: SmallVec<[_; 4]> = conditions.collect();
                let ids = self.ghosts.map(|ghosts| self.census.select(ghosts, &conditions));
                return ids.map_or(Continue(()), |ids| self.each(at, ids, out, frame));
            }
            Op::Pairs { entity, ref ports } => {
                let mark = self.facts.symbols.find(EVENT_MARK);
                return self.entity(read(entity, frame)).facts().try_for_each(|(attr, value)| {
                    self.spend(1, 0, at)?;
                    let is_mark = Some(attr.val()) == mark;
                    if !is_mark && fits(ports, &[attr.val(), value], frame) {
                        self.run(at + 1, frame)
                    } else {
                        Continue(())
                    }
                });
            }
            Op::Compute { function, ref args, out } => {
                (self.compute(at, function, &read_all(args, frame))?, out, at + 1)
            }
            Op::Aggregate { out, next, .. } => (self.aggregate(at, frame)?, out, next),
            Op::Call { procedure, ref key, ref ports } => {
                return self.call(at, procedure, read_all(key, frame), ports, frame);
            }
            Op::Await { procedure, ref key, .. } => return self.wait(at, procedure, read_all(key, frame), frame),
            Op::Delegate { procedure, ref key } => return self.delegate(at, procedure, read_all(key, frame)),
            Op::Answer(ref row) => return self.answer(at, read_all(row, frame)),
            _ => return self.run(at, frame),
        };
        if result.is_some_and(|result| fits(&[out], &[result], frame)) { self.run(next, frame) } else { Continue(()) }
    }

    #[inline]
    fn holds(&mut self, at: usize, test: Test, a: Val, b: Val) -> bool {
        let symbols = &self.facts.symbols;
        match test {
            Test::Equal => symbols.are_equal(a, b),
            Test::Differs => !symbols.are_equal(a, b),
            Test::Less => symbols.order(a, b).is_some_and(Ordering::is_lt),
            Test::AtMost => symbols.order(a, b).is_some_and(Ordering::is_le),
            Test::LessByValue => self.compare(at, a, b).is_some_and(Ordering::is_lt),
            Test::AtMostByValue => self.compare(at, a, b).is_some_and(Ordering::is_le),
        }
    }

    #[inline(never)]
    fn compare(&mut self, at: usize, a: Val, b: Val) -> Option<Ordering> {
        let symbols = &self.facts.symbols;
        let order = symbols.order_by_value(a, b);
        if order.is_none() {
            self.note_misfit(at, if symbols.value(a).number().is_some() { b } else { a });
        }
        order
    }

    fn note_misfit(&mut self, at: usize, value: Val) {
        let span = self.code.spans[at];
        if self.misfits.iter().all(|misfit| misfit.0 != span) {
            self.misfits.push((span, value));
        }
    }

    /// It is charged by about how long it takes, and how much room its result does.
    fn compute(&mut self, at: usize, function: Function, args: &[Val]) -> ControlFlow<(), Option<Val>> {
        const WORD: u64 = 8;
        const INTERNED: u64 = 32;
        let result = function::apply(function, args, self.facts);
        let (steps, values) = match result {
            _ if function == Function::Same => (0, 0),
            Ok(value) if value.as_int().is_none() && value != Val::TRUE && value != Val::bool(false) => {
                let length = value.as_attr().map_or(0, |_| self.facts.symbols.show(value).len() as u64 / 8);
                (INTERNED + length, if self.made.insert(value) { INTERNED + length } else { 0 })
            }
            Err(Failure::NotANumber(value)) => {
                self.note_misfit(at, value);
                (WORD, 0)
            }
            _ => (WORD, 0),
        };
        // A designer is shown rows, and these are none.
        self.left.steps = self.left.steps.saturating_sub(if self.tally.is_empty() { steps } else { 0 });
        self.spend(0, values, self.last_scan)?;
        Continue(result.ok())
    }

    #[inline(never)]
    fn collect(&mut self, row: &[Arg], may_repeat: bool, frame: &[Val]) -> Flow {
        if row.is_empty() {
            self.rows.add([], true);
            return Break(());
        }
        let added = self.rows.add(row.iter().map(|&arg| read(arg, frame)), may_repeat);
        self.spend(
            if may_repeat { 4 } else { 1 },
            if added { row.len() as u64 + u64::from(may_repeat) } else { 0 },
            self.last_scan,
        )
    }

    #[inline]
    fn each(&mut self, at: usize, values: impl Iterator<Item = Val>, out: usize, frame: &mut [Val]) -> Flow {
        for value in values {
            self.spend(1, 0, at)?;
            (frame[out], self.last_scan) = (value, at);
            self.run(at + 1, frame)?;
        }
        Continue(())
    }

    /// Seeks the end of the list that it sets out from. It needs no seek to know when it has passed the other.
    #[inline(never)]
    fn scan(&mut self, at: usize, scan: &Scan, frame: &mut [Val]) -> Flow {
        let list = self.facts.lookup(scan.index, &read_key(&scan.key, frame));
        if list.is_empty() {
            return Continue(());
        }
        let id = |arg| read(arg, frame).as_int();
        let above = scan.above.iter().filter_map(|&(arg, strict)| Some(id(arg)? + i64::from(strict)));
        let below = scan.below.iter().filter_map(|&(arg, strict)| Some(id(arg)? - i64::from(strict)));
        let (least, most) = (above.fold(i64::MIN, i64::max), below.fold(i64::MAX, i64::min));
        let (is_early, is_late) = (|id: &Val| id.id() < least, |id: &Val| id.id() > most);
        if scan.backwards {
            let end = if scan.below.is_empty() { list.len() } else { list.partition_point(|id| !is_late(id)) };
            self.each(at, list[..end].iter().rev().copied().take_while(|id| !is_early(id)), scan.out, frame)
        } else {
            let start = if scan.above.is_empty() { 0 } else { list.partition_point(is_early) };
            self.each(at, list[start..].iter().copied().take_while(|id| !is_late(id)), scan.out, frame)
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
        let (result, misfit) = function::total(total, rows.iter().map(|row| row[0]), self.facts);
        misfit.into_iter().for_each(|value| self.note_misfit(at, value));
        self.totals.insert(key, result);
        Continue(result)
    }
}
