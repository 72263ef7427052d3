//! Finds which rules call each other, and refuses the kinds of recursion that might not end.

use crepe::crepe;

use super::clause::{Is, walk};
use super::flow::vars;
use super::program::{Definition, Rule};
use crate::sift::bits::Bits;
use crate::sift::diagnostic::Report;

/// How long a chain of rules, each calling the next, may be. A recursion counts once.
const DEEPEST_CALL: usize = 64;

crepe! {
    @input
    struct Calls(usize, usize);
    @input
    struct Negates(usize, usize);
    @output
    struct Reaches(usize, usize);
    @output
    struct NegatesInCycle(usize, usize);

    Reaches(a, b) <- Calls(a, b);
    Reaches(a, c) <- Reaches(a, b), Calls(b, c);
    NegatesInCycle(a, b) <- Negates(a, b), Reaches(b, a);
}

/// Fills in each rule's `cycle`, `size` and `computes`.
pub fn check(rules: &mut [Rule], report: &mut Report) {
    let mut calls = vec![Vec::new(); rules.len()];
    for (rule, calls) in rules.iter().zip(&mut calls) {
        for definition in &rule.definitions {
            walk(&definition.body, &mut |clause, closed| {
                if let Is::Call { rule, .. } = clause.kind {
                    calls.push((rule, closed, clause.span));
                }
            });
        }
    }
    let edges = || calls.iter().enumerate().flat_map(|(from, calls)| calls.iter().map(move |&call| (from, call)));
    let mut analysis = Crepe::new();
    analysis.extend(edges().map(|(from, (to, ..))| Calls(from, to)));
    analysis.extend(edges().filter(|(_, (_, closed, _))| *closed).map(|(from, (to, ..))| Negates(from, to)));
    let (reaches, refused) = analysis.run();

    for (from, (to, _, span)) in
        edges().filter(|&(from, (to, closed, _))| closed && refused.contains(&NegatesInCycle(from, to)))
    {
        let (from, to) = (&rules[from].name, &rules[to].name);
        let back = if from == to { "itself".into() } else { format!("`{to}`, which depends on `{from}`") };
        let problem = report.error(span, format!("`{from}` negates or totals {back}"));
        problem.hint("a rule cannot be decided by its own absence; test the facts here instead");
    }

    let mut reach = vec![0; rules.len()];
    for &Reaches(a, b) in &reaches {
        reach[a] += usize::from(a != b);
        if reaches.contains(&Reaches(b, a)) {
            rules[a].cycle = Some(rules[a].cycle.map_or(b, |least| least.min(b)));
        }
    }
    // A caller reaches more than its callee does, unless the two are in one cycle.
    let mut order: Vec<usize> = (0..rules.len()).collect();
    order.sort_by_key(|&rule| reach[rule]);
    let mut depth = vec![0; rules.len()];
    for rule in order {
        let group = |rule: usize| rules[rule].cycle.unwrap_or(rule);
        let callees = calls[rule].iter().filter(|call| group(call.0) != group(rule));
        if let Some(&(callee, _, span)) = callees.max_by_key(|call| depth[group(call.0)]) {
            depth[group(rule)] = depth[group(rule)].max(depth[group(callee)] + 1);
            if depth[group(callee)] == DEEPEST_CALL {
                report.error(span, format!("rules call each other more than {DEEPEST_CALL} deep here"));
            }
        }
        let (mut size, mut computes) = (0_usize, false);
        for definition in &rules[rule].definitions {
            size = size.saturating_add(1);
            walk(&definition.body, &mut |clause, _| match clause.kind {
                Is::Call { rule, .. } if rules[rule].cycle.is_none() => {
                    size = size.saturating_add(rules[rule].size);
                    computes |= rules[rule].computes;
                }
                _ => (size, computes) = (size.saturating_add(1), computes || matches!(clause.kind, Is::Compute { .. })),
            });
            refuse_endless(&rules[rule], definition, rules, report);
        }
        (rules[rule].size, rules[rule].computes) = (size, computes);
    }
}

/// Refuses a function whose result goes round the recursion again: it could make new values for ever.
fn refuse_endless(rule: &Rule, definition: &Definition, rules: &[Rule], report: &mut Report) {
    let (mut recursive, mut passed_on) = (false, Bits::default());
    walk(&definition.body, &mut |clause, _| {
        if matches!(clause.kind, Is::Call { rule: callee, .. } if rule.cycle.is_some() && rules[callee].cycle == rule.cycle)
        {
            recursive = true;
            passed_on |= vars(clause.terms());
        }
    });
    let facts = definition.body.iter().filter(|clause| matches!(clause.kind, Is::Fact(_)));
    let feeds = passed_on | (vars(&definition.head) - vars(facts.flat_map(|fact| fact.terms())));
    walk(&definition.body, &mut |clause, closed| {
        if matches!(&clause.kind, Is::Compute { out, .. } if recursive && !closed && vars([out]).meets(feeds)) {
            let message = format!("`{}` feeds this result back into itself, so it might never end", rule.name);
            report.error(clause.span, message).hint("compute it outside the recursive rule, or count with `aggregate`");
        }
    });
}
