//! Writes the steps of a plan, in the order that `order` chooses.

use super::op::{Arg, Code, Op, Port, Scan};
use super::order::{Costs, Move, Node, Progress, Step, wanted_inside};
use super::window::{Cut, Timeline};
use crate::sift::bits::Bits;
use crate::sift::diagnostic::Span;
use crate::sift::lang::clause::{Function, Is, Term, Test, Var};
use crate::sift::lang::flow::vars;
use crate::sift::value::Val;

pub struct Emitter<'a> {
    code: &'a mut Code,
    costs: Costs<'a>,
    pub slots: usize,
    /// Whether the steps since the last `collect` began can find one match twice.
    may_repeat: bool,
}

impl<'a> Emitter<'a> {
    pub fn new(code: &'a mut Code, costs: Costs<'a>, slots: usize) -> Self {
        Emitter { code, costs, slots, may_repeat: false }
    }

    /// Steps that collect `row` from each match of `nodes`.
    pub fn collect(&mut self, nodes: &[Node], bound: Bits, row: &[Arg], span: Span) {
        let outer = std::mem::take(&mut self.may_repeat);
        self.body(nodes, &Timeline::of(nodes), Progress::start(nodes, bound, vars(row)), None);
        self.push(Op::Collect { row: row.to_vec(), may_repeat: self.may_repeat }, span);
        self.may_repeat = outer;
    }

    /// Steps that answer a call with `outputs` from each match of `nodes`.
    pub fn answer(&mut self, nodes: &[Node], bound: Bits, outputs: &[Var], span: Span) {
        let progress = Progress::start(nodes, bound, outputs.iter().copied().collect());
        self.body(nodes, &Timeline::of(nodes), progress, Some(outputs));
        self.push(Op::Answer(outputs.iter().map(|&var| Term::Var(var)).collect()), span);
    }

    fn here(&self) -> usize {
        self.code.ops.len()
    }

    fn push(&mut self, op: Op, span: Span) {
        self.code.ops.push(op);
        self.code.spans.push(span);
    }

    /// Writes a step that holds others, once it is known where they end.
    fn enclose(&mut self, span: Span, inside: impl FnOnce(&mut Self), op: impl FnOnce(usize) -> Op) {
        let (at, may_repeat) = (self.here(), self.may_repeat);
        self.push(Op::Found, span);
        inside(self);
        self.code.ops[at] = op(self.here());
        self.may_repeat = may_repeat;
    }

    fn exists(&mut self, expect: bool, span: Span, inside: impl FnOnce(&mut Self)) {
        let until_found = |emitter: &mut Self| {
            inside(emitter);
            emitter.push(Op::Found, span);
        };
        let at = self.here();
        self.enclose(span, until_found, |next| Op::Exists { expect, next });
        // One look at an entity needs nothing around it.
        if let [_, Op::Check { expect: wanted, .. } | Op::Has { expect: wanted, .. }, _] = &mut self.code.ops[at..] {
            *wanted = *wanted == expect;
            self.code.ops.remove(at);
            self.code.ops.pop();
            self.code.spans.truncate(at + 1);
        }
    }

    /// `tail` holds the procedure's outputs, if nothing but its answer follows this body.
    fn body(&mut self, nodes: &[Node], timeline: &Timeline, mut progress: Progress, tail: Option<&[Var]>) {
        for step in self.costs.order(nodes, timeline, progress) {
            let next = progress.after(&step);
            self.may_repeat |= !step.binds.within(progress.wanted);
            match &step.what {
                Move::Clause(at) => {
                    let later = next.todo.iter().fold(progress.wanted, |all, at| all | nodes[at].shared());
                    self.clause(&nodes[*at], progress.bound, later, tail.filter(|_| next.todo.is_empty()));
                }
                Move::Scan { .. } => self.scan(nodes, timeline, progress, &step, None),
                Move::Branches { var, shape, stem, clause } => {
                    let index = self.costs.facts.index(shape);
                    self.push(Op::Branches { index, stem: stem.clone(), out: *var }, nodes[*clause].clause.span);
                }
                Move::Ghosts { var, conditions } => {
                    let span = progress.todo.iter().next().map(|at| nodes[at].clause.span).unwrap_or_default();
                    self.push(Op::Ghosts { conditions: conditions.clone(), out: *var }, span);
                }
                Move::Exists => {
                    let part = Progress { todo: step.covers, wanted: Bits::default(), ..progress };
                    let span = step.covers.iter().next().map(|at| nodes[at].clause.span).unwrap_or_default();
                    self.exists(true, span, |emitter| emitter.body(nodes, timeline, part, None));
                }
            }
            progress = next;
        }
        if let Some(out) = self.costs.ghost.filter(|&ghost| progress.wanted.has(ghost) && !progress.bound.has(ghost)) {
            self.push(
                Op::Ghosts { conditions: Vec::new(), out },
                nodes.first().map(|node| node.clause.span).unwrap_or_default(),
            );
        }
    }

    /// With `from`, the scan sets out from that cut's anchor, to find the nearest event.
    fn scan(&mut self, nodes: &[Node], timeline: &Timeline, progress: Progress, step: &Step, from: Option<Cut>) {
        let Move::Scan { var, shape, key, cuts } = &step.what else { return };
        let (out, index) = (*var, self.costs.facts.index(shape));
        let backwards = from.is_some_and(|cut| !cut.forwards);
        let mut scan = Scan { index, key: key[..].into(), out, above: vec![], below: vec![], backwards };
        let mut bound = |arg: Arg, strict: bool, lower: bool| {
            let side = if lower { &mut scan.above } else { &mut scan.below };
            if !side.contains(&(arg, strict)) {
                side.push((arg, strict));
            }
        };
        let implied = timeline.pairs.iter().map(|&(a, b)| (Term::Var(a), Term::Var(b), true));
        let stated = progress.todo.iter().filter_map(|at| match nodes[at].clause.kind {
            Is::Test(test @ (Test::Less | Test::AtMost), [a, b]) => Some((a, b, test == Test::Less)),
            _ => None,
        });
        for (a, b, strict) in implied.chain(stated) {
            if b == Term::Var(out) && progress.knows(a) {
                bound(a, strict, true);
            } else if a == Term::Var(out) && progress.knows(b) {
                bound(b, strict, false);
            }
        }
        if let Some(Cut { anchor: Some(anchor), forwards, .. }) = from {
            bound(Term::Var(anchor), true, forwards);
        }
        for &cut in cuts {
            bound(Term::Var(self.limit(nodes, timeline, progress.bound, cut)), false, !cut.forwards);
        }
        let about = |&at: &usize| matches!(nodes[at].clause.kind, Is::Fact([entity, ..]) if entity == Term::Var(out));
        let span = progress.todo.iter().find(about).map(|at| nodes[at].clause.span).unwrap_or_default();
        self.push(Op::Scan(Box::new(scan)), span);
    }

    /// Steps that put the nearest forbidden event in a new slot.
    fn limit(&mut self, nodes: &[Node], timeline: &Timeline, bound: Bits, cut: Cut) -> Var {
        let window = &timeline.windows[cut.window];
        let (body, span) = (&nodes[window.node].inner[0], nodes[window.node].clause.span);
        let (event, out) = (window.event, self.slots);
        self.slots += 1;
        let inside = |emitter: &mut Self| {
            // The window's own ends must not bound this search: the cut may start between them.
            let unordered = Timeline::default();
            let progress = Progress { todo: window.rest, bound, wanted: Bits::default() };
            let step = emitter.costs.scan(body, &unordered, progress, event);
            emitter.scan(body, &unordered, progress, &step, Some(cut));
            emitter.body(body, &unordered, progress.after(&step), None);
            emitter.push(Op::Found, span);
        };
        let otherwise = if cut.forwards { Val::GREATEST } else { Val::LEAST };
        self.enclose(span, inside, |next| Op::Limit { event, out, otherwise, next });
        out
    }

    /// `later` holds the variables that anything after this clause reads.
    fn clause(&mut self, node: &Node, mut bound: Bits, later: Bits, tail: Option<&[Var]>) {
        let (span, before) = (node.clause.span, bound);
        let known = |arg: &Arg| arg.var().is_none_or(|var| before.has(var));
        let mut port = |arg: Arg| match arg {
            Term::Var(var) if !bound.has(var) => {
                bound.insert(var);
                Port::Bind(var)
            }
            _ => Port::Match(arg),
        };
        let op = match node.clause.kind {
            Is::Fact([entity, Term::Const(name), value]) if let Some(attr) = name.as_attr() => match port(value) {
                Port::Match(value) => Op::Check { entity, attr, value, expect: true },
                Port::Bind(out) if later.has(out) => Op::Each { entity, attr, out },
                Port::Bind(_) => Op::Has { entity, attr, expect: true },
            },
            Is::Fact([entity, attr, value]) => Op::Pairs { entity, ports: [port(attr), port(value)] },
            Is::Test(test, args) if args.iter().all(known) => Op::Test(test, args),
            Is::Test(_, [a, b]) => {
                let (from, to) = if known(&a) { (a, b) } else { (b, a) };
                Op::Compute { function: Function::Same, args: vec![from], out: port(to) }
            }
            Is::Compute { function, ref args, out } => Op::Compute { function, args: args.clone(), out: port(out) },
            Is::Call { rule, ref args } => {
                let given = args.iter().rev().fold(0, |mask, arg| mask << 1 | u64::from(known(arg)));
                let (key, free): (Vec<Arg>, Vec<Arg>) = args.iter().copied().partition(known);
                let (procedure, ports) =
                    (self.code.procedure(rule, given), free.iter().map(|&arg| port(arg)).collect());
                let passes_through =
                    |outputs: &[Var]| !free.is_empty() && outputs.iter().map(|&var| Term::Var(var)).eq(free);
                match self.costs.in_cycle(rule) {
                    true if tail.is_some_and(passes_through) => Op::Delegate { procedure, key },
                    true => Op::Await { procedure, key, ports },
                    false => Op::Call { procedure, key, ports },
                }
            }
            Is::Not { .. } => {
                return self.exists(false, span, |emitter| emitter.inner(node, &node.inner[0], before, None));
            }
            Is::Or { .. } if node.binds.within(before) && !self.costs.waits(node) => {
                return self.exists(true, span, |emitter| emitter.fork(node, before, None));
            }
            Is::Or { .. } => return self.fork(node, before, tail),
            Is::Aggregate { total, out, ref over, .. } => {
                let (group, width, out) = (node.needs.iter().map(Term::Var).collect(), over.len(), port(out));
                let inside = |emitter: &mut Self| emitter.collect(&node.inner[0], before & node.needs, over, span);
                return self.enclose(span, inside, |next| Op::Aggregate { total, group, width, out, next });
            }
        };
        self.push(op, span);
    }

    fn inner(&mut self, node: &Node, body: &[Node], bound: Bits, tail: Option<&[Var]>) {
        let progress = Progress::start(body, bound & node.shared(), wanted_inside(node, bound));
        self.body(body, &Timeline::of(body), progress, tail);
    }

    fn fork(&mut self, node: &Node, bound: Bits, tail: Option<&[Var]>) {
        let (at, span) = (self.here(), node.clause.span);
        self.push(Op::Found, span);
        let (mut starts, mut ends) = (Vec::new(), Vec::new());
        for branch in &node.inner {
            starts.push(self.here());
            self.inner(node, branch, bound, tail);
            if starts.len() < node.inner.len() {
                ends.push(self.here());
                self.push(Op::Found, span);
            }
        }
        let next = self.here();
        let ops = &mut self.code.ops;
        ends.into_iter().for_each(|end| ops[end] = Op::Jump(next));
        ops[at] = Op::Fork(starts);
        self.may_repeat = true;
    }
}
