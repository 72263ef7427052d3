//! Rewrites a rule that joins itself to itself so that it takes one step at a time.
//!
//! `(r ?a ?c)` from `(r ?a ?b)` and `(r ?b ?c)` needs a table for every link of a chain. Adding one link to what is
//! known gives the same rows from one table.

use super::clause::{Clause, Is, Term, walk};
use super::flow::vars;
use super::program::{Definition, Rule};

pub fn linearise(rules: &mut [Rule]) {
    for number in 0..rules.len() {
        let rule = &rules[number];
        let recurs = |definition: &Definition| {
            let mut recurs = false;
            walk(&definition.body, &mut |clause, _| {
                recurs |= matches!(clause.kind, Is::Call { rule: callee, .. } if rules[callee].cycle == rule.cycle);
            });
            recurs
        };
        if rule.cycle.is_none() || rule.computes {
            continue;
        }
        let recursive: Vec<usize> = (0..rule.definitions.len()).filter(|&at| recurs(&rule.definitions[at])).collect();
        let &[only] = &recursive[..] else { continue };
        let Some((from, to)) = ends(number, &rule.definitions[only]) else { continue };
        if rule.definitions.len() > 1 && !calls_a_function(rules, rule) {
            let definitions = &mut rules[number].definitions;
            definitions.remove(only);
            let longer: Vec<_> = definitions.iter().map(|link| one_link_longer(number, link, from, to)).collect();
            definitions.extend(longer);
        }
    }
}

/// A function's result must not be fed into a recursion that it was not written in.
fn calls_a_function(rules: &[Rule], rule: &Rule) -> bool {
    let mut computes = false;
    for definition in &rule.definitions {
        walk(&definition.body, &mut |clause, _| {
            computes |= matches!(clause.kind, Is::Call { rule, .. } if rules[rule].computes);
        });
    }
    computes
}

/// The two arguments that a definition chains, if all that it does is join its rule to itself.
fn ends(number: usize, definition: &Definition) -> Option<(usize, usize)> {
    let [first, second] = &definition.body[..] else { return None };
    let head = &definition.head;
    let passes_on = |call: &Clause<Term>| {
        let Is::Call { rule, args } = &call.kind else { return None };
        let mut differing = (0..args.len()).filter(|&at| *rule == number && args[at] != head[at]);
        differing.next().filter(|_| differing.next().is_none()).and_then(|at| Some((at, args[at].var()?)))
    };
    let ((to, middle), (from, same)) = (passes_on(first)?, passes_on(second)?);
    let plain = vars(head).iter().count() == head.len() && !vars(head).has(middle);
    (plain && middle == same && from != to).then_some((from.min(to), from.max(to)))
}

/// The rows that end in `link`, and come to its start by the rule itself.
fn one_link_longer(rule: usize, link: &Definition, from: usize, to: usize) -> Definition {
    let mut head = link.head.clone();
    head[from] = Term::Var(link.vars);
    let mut args = head.clone();
    args[to] = link.head[from].clone();
    let body = [&link.body[..], &[Clause { kind: Is::Call { rule, args }, span: link.span }]].concat();
    Definition { head, body, vars: link.vars + 1, spellings: link.spellings.clone(), span: link.span }
}
