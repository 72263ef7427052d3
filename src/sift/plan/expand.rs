//! Spells out calls to small rules in place, so that their clauses are planned together with the caller's.

use super::op::Arg;
use crate::sift::bits::Bits;
use crate::sift::diagnostic::Span;
use crate::sift::lang::clause::{Clause, Function, Is, Term};
use crate::sift::lang::{Program, Rule};
use crate::sift::value::Symbols;

/// The largest rule that is spelt out. Larger ones, and recursive ones, are called and their answers kept.
const LARGEST_INLINED: usize = 100;

type Body = Vec<Clause<Arg>>;
/// What each variable of the rule being spelt out has become.
type Renaming = Vec<Option<Arg>>;

pub struct Expander<'a> {
    program: &'a Program,
    symbols: &'a mut Symbols,
    /// How many variables are in use.
    pub count: usize,
    /// Clauses and variables that the rules now being spelt out may yet need.
    reserved: usize,
    in_recursion: bool,
}

impl<'a> Expander<'a> {
    pub fn new(program: &'a Program, symbols: &'a mut Symbols, count: usize, in_recursion: bool) -> Self {
        Expander { program, symbols, count, reserved: 0, in_recursion }
    }

    pub fn query(&mut self, body: &[Clause<Term>]) -> Body {
        let mut out = Vec::new();
        self.reserved = body.len();
        self.body(body, &mut (0..self.count).map(|var| Some(Term::Var(var))).collect(), &mut out);
        out
    }

    /// Adds what a call of `rule` with `args` means to `out`.
    pub fn rule(&mut self, rule: &Rule, args: &[Arg], out: &mut Body) {
        let room = room_for(rule);
        self.reserved += room;
        // No two branches run at once, so they can number their own variables alike.
        let (start, mut most) = (self.count, self.count);
        let mut branches = Vec::new();
        for definition in &rule.definitions {
            self.count = start;
            let branch = if rule.definitions.len() == 1 { &mut *out } else { branches.push_mut(Vec::new()) };
            let mut renaming = vec![None; definition.vars];
            for (term, &arg) in definition.head.iter().zip(args) {
                match term {
                    Term::Var(var) if renaming[*var].is_none() => renaming[*var] = Some(arg),
                    _ => branch.push(same(self.term(term, &mut renaming), arg, definition.span)),
                }
            }
            self.body(&definition.body, &mut renaming, branch);
            most = most.max(self.count);
        }
        if !branches.is_empty() {
            out.push(Clause { kind: Is::Or { join: None, branches }, span: rule.definitions[0].span });
        }
        self.count = most;
        self.reserved -= room;
    }

    fn inlines(&self, rule: &Rule, clauses: usize) -> bool {
        // A function spelt out inside a recursion could run ahead of the facts that bound it, and ask without end.
        let safe = rule.cycle.is_none() && !(self.in_recursion && rule.computes);
        safe && rule.size <= LARGEST_INLINED
            && self.count.max(clauses) + self.reserved + room_for(rule) < Bits::CAPACITY
    }

    fn term(&mut self, term: &Term, renaming: &mut Renaming) -> Arg {
        match term {
            Term::Const(value) => Term::Const(self.symbols.constant(value)),
            Term::Var(var) => *renaming[*var].get_or_insert_with(|| {
                self.count += 1;
                Term::Var(self.count - 1)
            }),
        }
    }

    fn terms(&mut self, terms: &[Term], renaming: &mut Renaming) -> Vec<Arg> {
        terms.iter().map(|term| self.term(term, renaming)).collect()
    }

    fn inner(&mut self, body: &[Clause<Term>], renaming: &mut Renaming) -> Body {
        let mut out = Vec::new();
        self.body(body, renaming, &mut out);
        out
    }

    fn body(&mut self, body: &[Clause<Term>], renaming: &mut Renaming, out: &mut Body) {
        for clause in body {
            let kind = match &clause.kind {
                Is::Fact(terms) => match terms.each_ref().map(|term| self.term(term, renaming)) {
                    [entity, Term::Const(name), value] => {
                        Is::Fact([entity, Term::Const(self.symbols.unlabelled(name)), value])
                    }
                    terms => Is::Fact(terms),
                },
                Is::Test(test, terms) => Is::Test(*test, terms.each_ref().map(|term| self.term(term, renaming))),
                Is::Compute { function, args, out } => {
                    Is::Compute { function: *function, args: self.terms(args, renaming), out: self.term(out, renaming) }
                }
                Is::Call { rule, args } => {
                    let (args, callee) = (self.terms(args, renaming), &self.program.rules[*rule]);
                    if self.inlines(callee, out.len()) {
                        self.rule(callee, &args, out);
                        continue;
                    }
                    Is::Call { rule: *rule, args }
                }
                Is::Not { body, .. } => Is::Not { join: None, body: self.inner(body, renaming) },
                Is::Or { branches, .. } => Is::Or {
                    join: None,
                    branches: branches.iter().map(|branch| self.inner(branch, renaming)).collect(),
                },
                Is::Aggregate { total, out, over, body } => Is::Aggregate {
                    total: *total,
                    out: self.term(out, renaming),
                    over: self.terms(over, renaming),
                    body: self.inner(body, renaming),
                },
            };
            out.push(Clause { kind, span: clause.span });
        }
    }
}

fn room_for(rule: &Rule) -> usize {
    rule.definitions.iter().map(|definition| definition.vars.max(definition.body.len() + rule.arity)).max().unwrap_or(0)
}

fn same(value: Arg, out: Arg, span: Span) -> Clause<Arg> {
    Clause { kind: Is::Compute { function: Function::Same, args: vec![value], out }, span }
}
