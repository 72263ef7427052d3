//! A pattern's first few stages as a query of their own, whose matches are the pattern's partial matches.

use super::clause::{Clause, Is, Term, Test, Var};
use super::flow::{self, vars};
use super::program::Query;
use crate::sift::bits::Bits;
use crate::sift::diagnostic::Span;

/// `stages` are the spans of the query's stages, and the first `done` of them have happened.
///
/// It keeps each clause that is tied to those stages and needs nothing from a later one. A window that has opened and
/// not yet closed forbids its event from then on.
pub fn first_stages(query: &Query, stages: &[Span], done: usize) -> Query {
    let event = |&stage: &Span| query.body.iter().find(|clause| clause.span == stage)?.terms().next()?.var();
    let (mut known, later): (Bits, Bits) =
        (stages[..done].iter().filter_map(event).collect(), stages[done..].iter().filter_map(event).collect());
    let within =
        |stages: &[Span], span: Span| stages.iter().any(|stage| (stage.start..stage.end).contains(&span.start));

    let open: Vec<_> = query.body.iter().map(|clause| left_open(clause, later)).collect();
    let nodes = flow::analyse(&open, query.names.iter().map(|name| name.1).collect::<Bits>() | later);
    let mut left: Vec<_> =
        nodes.iter().filter(|node| !within(&stages[done..], node.clause.span) && !node.shared().meets(later)).collect();
    let mut body = Vec::new();
    while let Some(at) = left.iter().position(|node| {
        let tied = node.shared().meets(known) || node.shared().is_empty() || within(stages, node.clause.span);
        tied && node.needs.within(known)
    }) {
        known |= left[at].binds;
        body.push(left.remove(at).clause.clone());
    }
    let names: Vec<(String, Var)> = query.names.iter().filter(|name| known.has(name.1)).cloned().collect();
    let (name, span, vars) = (query.name.clone(), query.span, query.vars);
    Query {
        name,
        span,
        body,
        vars,
        spellings: query.spellings.clone(),
        find: names.clone(),
        names,
        stages_done: Some(done),
        partials: vec![],
    }
}

/// A window without its far end, if that is one of the `later` stages. Any other clause stays as it is.
fn left_open(clause: &Clause<Term>, later: Bits) -> Clause<Term> {
    let mut clause = clause.clone();
    if let Is::Not { body, .. } = &mut clause.kind {
        // Only the tests that a window is spelt out in have the window's own span.
        let span = clause.span;
        body.retain(|inner| {
            !matches!(&inner.kind, Is::Test(Test::Less, [_, end]) if inner.span == span && vars([end]).meets(later))
        });
    }
    clause
}
