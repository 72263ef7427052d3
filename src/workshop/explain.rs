//! Why some clauses match, and why they do not.
//!
//! Both ask the ordinary planner about parts of a body, so an explanation cannot disagree with play. To find a failure,
//! clauses are added one by one for as long as they can all hold. A match of those is the nearest miss.

use super::clause_words::{Scope, value_words};
use crate::pack::{Condition, Pack};
use crate::sift::diagnostic::Span;
use crate::sift::lang::clause::{Clause, Is, Term, Var};
use crate::sift::lang::{Definition, QueryId, flow};
use crate::sift::plan::{Planner, Subquery};
use crate::sift::run::{Budget, Run};
use crate::sift::value::Val;
use crate::suggest::compare_rows;
use crate::world::World;

/// Past this, the rows found so far are taken for all of them.
const BUDGET: Budget = Budget { steps: 4_000_000, values: 400_000 };
/// How deep into rules an explanation goes, and how many questions it may ask on the way.
const DEEPEST: usize = 6;
const MOST_QUESTIONS: usize = 600;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Holds,
    Fails,
    Remark,
}

/// One line of an explanation. It explains the nearest line above it that is less deep.
#[derive(Clone, Debug)]
pub struct Line {
    pub depth: usize,
    pub verdict: Verdict,
    /// Stored words.
    pub words: String,
    /// The file and line of a clause that fails.
    pub place: Option<String>,
}

impl Line {
    pub(super) fn remark(depth: usize, words: impl Into<String>) -> Line {
        Line { depth, verdict: Verdict::Remark, words: words.into(), place: None }
    }
}

type Body = [Clause<Term>];

/// The clauses that cannot hold, and a match of the rest.
pub struct Miss<'a> {
    pub failed: Vec<&'a Clause<Term>>,
    pub scope: Scope<'a>,
}

pub struct Explainer<'a> {
    pub world: &'a mut World,
    pack: &'a Pack,
    query: QueryId,
    questions: usize,
    /// The clause that was finding too many rows, if any question has been cut short.
    pub cut_short: Option<Span>,
}

impl<'a> Explainer<'a> {
    pub fn new(world: &'a mut World, pack: &'a Pack, condition: &Condition) -> Explainer<'a> {
        Explainer { world, pack, query: condition.query, questions: 0, cut_short: None }
    }

    /// The condition's clauses, and its scope with values in some of its columns.
    pub fn start(&self, condition: &Condition, given: &[(usize, Val)]) -> (&'a Body, Scope<'a>) {
        let query = &self.pack.program[condition.query];
        let mut scope = self.scope(&query.body, &query.spellings, query.vars);
        given.iter().for_each(|&(column, value)| scope.values[condition.columns[column].var] = Some(value));
        (&query.body, scope)
    }

    fn scope(&self, body: &Body, spellings: &'a [(String, Var)], vars: usize) -> Scope<'a> {
        Scope { spellings, entities: self.pack.references.in_body(body), values: vec![None; vars] }
    }

    /// Each way to give values to `wanted`, latest first.
    pub fn rows(&mut self, body: &Body, scope: &Scope, wanted: &[Var]) -> Vec<Vec<Val>> {
        let (inputs, values): (Vec<Var>, Vec<Val>) =
            (0..).zip(&scope.values).filter_map(|(var, value)| Some((var, (*value)?))).unzip();
        let (mut planner, part) =
            (Planner::default(), Subquery { of: self.query, body, vars: scope.values.len(), ghost: None });
        let plan = planner.plan_part(&self.pack.program, &mut self.world.facts, part, &inputs, wanted);
        let mut run = Run::new(&self.world.facts, &planner.code, None, BUDGET);
        let runaway = run.matches(&plan, &values).err();
        // A query that is stopped inside an aggregate leaves no rows of its own.
        let mut rows: Vec<Vec<Val>> =
            run.rows().iter().filter(|row| row.len() == wanted.len()).map(Vec::from).collect();
        self.cut_short = self.cut_short.or(runaway.filter(|_| rows.is_empty()).map(|runaway| runaway.clause));
        self.questions += 1;
        rows.sort_by(|a, b| compare_rows(self.world, b, a));
        rows
    }

    /// The variables that the clauses of `body` give values to, and that have none yet.
    fn unknowns(body: &Body, scope: &Scope, around: &Body) -> Vec<Var> {
        let nodes = flow::analyse(around, Self::known(scope));
        let inside = nodes.iter().filter(|node| body.iter().any(|clause| same(clause, node.clause)));
        let mut vars: Vec<Var> =
            inside.flat_map(|node| node.binds.iter()).filter(|&var| scope.values[var].is_none()).collect();
        vars.sort_unstable();
        vars.dedup();
        vars
    }

    fn known<B: FromIterator<Var>>(scope: &Scope) -> B {
        (0..scope.values.len()).filter(|&var| scope.values[var].is_some()).collect()
    }

    /// The scope of the latest match.
    pub fn solve(&mut self, body: &Body, scope: &Scope<'a>) -> Option<Scope<'a>> {
        let wanted = Self::unknowns(body, scope, body);
        self.rows(body, scope, &wanted).first().map(|row| with(scope, &wanted, row))
    }

    fn value(&self, scope: &Scope, term: &Term) -> Option<Val> {
        match term {
            Term::Const(value) => Some(self.world.facts.symbols.share(value)),
            Term::Var(var) => scope.values[*var],
        }
    }

    /// The bodies through which a call or an `or` could hold, each with what is known inside it.
    fn ways(&self, clause: &'a Clause<Term>, scope: &Scope<'a>) -> Vec<(&'a Body, Scope<'a>)> {
        let enter = |definition: &'a Definition, args: &[Term]| {
            let mut inner = self.scope(&definition.body, &definition.spellings, definition.vars);
            for (term, value) in
                definition.head.iter().zip(args).filter_map(|(term, arg)| Some((term, self.value(scope, arg)?)))
            {
                match (term, self.value(&inner, term)) {
                    (&Term::Var(var), None) => inner.values[var] = Some(value),
                    (_, known) if known == Some(value) => {}
                    _ => return None,
                }
            }
            Some((&definition.body[..], inner))
        };
        match &clause.kind {
            Is::Call { rule, args } => {
                self.pack.program.rules[*rule].definitions.iter().filter_map(|each| enter(each, args)).collect()
            }
            Is::Or { branches, .. } => branches.iter().map(|branch| (&branch[..], scope.clone())).collect(),
            _ => Vec::new(),
        }
    }

    fn may_go_on(&self, depth: usize) -> bool {
        depth < DEEPEST && self.questions < MOST_QUESTIONS
    }

    /// The facts behind a match. `scope` has all its values.
    pub fn why(&mut self, body: &'a Body, scope: &Scope<'a>, depth: usize, lines: &mut Vec<Line>) {
        for clause in body {
            let is_choice = matches!(clause.kind, Is::Or { .. });
            let ways = if is_choice || self.may_go_on(depth) { self.ways(clause, scope) } else { Vec::new() };
            let way = ways.into_iter().find_map(|(body, inner)| Some((body, self.solve(body, &inner)?)));
            if !is_choice {
                lines.push(Line {
                    verdict: Verdict::Holds,
                    ..Line::remark(depth, scope.clause(self.world, self.pack, clause))
                });
            }
            way.into_iter().for_each(|(body, inner)| self.why(body, &inner, depth + usize::from(!is_choice), lines));
        }
    }

    /// A rule that fails beside the other clauses may hold alone, and it then says more to name the fact at odds with it.
    pub fn miss(&mut self, body: &'a Body, scope: &Scope<'a>) -> Miss<'a> {
        let is_vague = |miss: &Miss| {
            matches!(miss.failed.first().map(|clause| &clause.kind), Some(Is::Call { .. } | Is::Or { .. }))
        };
        let first = self.miss_from(None, body, scope);
        let second = is_vague(&first).then(|| self.miss_from(Some(first.failed[0]), body, scope));
        second.filter(|second| !is_vague(second) && second.failed.len() <= first.failed.len()).unwrap_or(first)
    }

    fn miss_from(&mut self, start: Option<&Clause<Term>>, body: &'a Body, scope: &Scope<'a>) -> Miss<'a> {
        let (mut bound, mut kept, mut failed) = (Self::known(scope), Vec::new(), Vec::new());
        let nodes = flow::analyse(body, bound);
        let mut waiting: Vec<_> = nodes.iter().collect();
        // A clause that is tied to those before it goes first, so that a failure is about the characters asked for.
        while let Some(at) = (0..waiting.len()).filter(|&at| waiting[at].needs.within(bound)).min_by_key(|&at| {
            (!start.is_some_and(|start| same(start, waiting[at].clause)), !waiting[at].shared().meets(bound))
        }) {
            let node = waiting.remove(at);
            kept.push(node.clause.clone());
            if self.rows(&kept, scope, &[]).is_empty() {
                kept.pop();
                failed.push(node.clause);
            } else {
                bound |= node.binds;
            }
        }
        let wanted = Self::unknowns(&kept, scope, body);
        let rows = if kept.is_empty() { Vec::new() } else { self.rows(&kept, scope, &wanted) };
        let gap = |miss: &Scope| match failed.first().map(|clause| &clause.kind) {
            Some(Is::Test(_, [a, b])) => Some(self.value(miss, a)?.as_int()?.abs_diff(self.value(miss, b)?.as_int()?)),
            _ => None,
        };
        let nearest = rows.iter().map(|row| with(scope, &wanted, row)).min_by_key(gap);
        Miss { failed, scope: nearest.unwrap_or_else(|| scope.clone()) }
    }

    /// The clauses that fail, and under the first, what is so instead.
    pub fn why_not(&mut self, Miss { failed, scope }: &Miss<'a>, depth: usize, lines: &mut Vec<Line>) {
        for (at, &clause) in failed.iter().enumerate() {
            let (words, place) =
                (scope.clause(self.world, self.pack, clause), Some(self.pack.report.place(clause.span)));
            lines.push(Line { depth, verdict: Verdict::Fails, words, place });
            if at == 0 && self.may_go_on(depth) {
                self.instead(clause, scope, depth + 1, lines);
            }
        }
    }

    fn instead(&mut self, clause: &'a Clause<Term>, scope: &Scope<'a>, depth: usize, lines: &mut Vec<Line>) {
        match &clause.kind {
            Is::Fact([entity, attribute, _]) => {
                let Some((id, name)) =
                    self.value(scope, entity).zip(self.value(scope, attribute).and_then(Val::as_attr))
                else {
                    return;
                };
                let (world, who, what) =
                    (&*self.world, scope.term(self.world, entity), scope.term(self.world, attribute));
                let is_entity = self.pack.references.attributes.contains(&what);
                let mut held: Vec<_> = world
                    .facts
                    .entity(id)
                    .get(name)
                    .iter()
                    .map(|&value| value_words(world, value, is_entity))
                    .collect();
                held.sort();
                let words = if held.is_empty() { format!("no {what}") } else { format!("{what}: {}", held.join(", ")) };
                lines.push(Line::remark(depth, format!("{who} has {words}")));
            }
            Is::Not { body, .. } => {
                lines.push(Line::remark(depth, "because this is so:"));
                self.solve(body, scope).into_iter().for_each(|inner| self.why(body, &inner, depth, lines));
            }
            Is::Aggregate { out: Term::Const(_), total, over, body } => {
                let (out, mut wider) = (Term::Var(scope.values.len()), scope.clone());
                wider.values.push(None);
                let open = Clause {
                    kind: Is::Aggregate { total: *total, out: out.clone(), over: over.clone(), body: body.clone() },
                    span: clause.span,
                };
                let total = self.solve(&[open], &wider).map_or("nothing".into(), |found| found.term(self.world, &out));
                lines.push(Line::remark(depth, format!("it comes to {total}")));
            }
            _ => {
                let misses: Vec<_> =
                    self.ways(clause, scope).into_iter().map(|(body, inner)| self.miss(body, &inner)).collect();
                let nearest = misses.iter().filter(|miss| !miss.failed.is_empty()).min_by_key(|miss| miss.failed.len());
                nearest.into_iter().for_each(|miss| self.why_not(miss, depth, lines));
            }
        }
    }
}

fn with<'a>(scope: &Scope<'a>, vars: &[Var], row: &[Val]) -> Scope<'a> {
    let mut wider = scope.clone();
    vars.iter().zip(row).for_each(|(&var, &value)| wider.values[var] = Some(value));
    wider
}

/// Whether one is a copy of the other. The clauses that a stage is spelt out in share its span.
fn same(a: &Clause<Term>, b: &Clause<Term>) -> bool {
    a.span == b.span && a.terms().eq(b.terms())
}
