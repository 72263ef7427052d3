//! Runs the tests that designers write beside their rules.

use std::collections::BTreeSet;

use crate::pack::{Expectation, Pack, Test};
use crate::sift::facts::Facts;
use crate::sift::plan::Planner;
use crate::sift::run::{Budget, Run};
use crate::sift::{Diagnostic, Value};

const BUDGET: Budget = Budget { steps: 10_000_000, values: 1_000_000 };
const MOST_NAMED: usize = 4;

/// An error for each expectation that is not met.
pub fn run_tests(pack: &Pack) -> Vec<Diagnostic> {
    let failures = |test: &Test| {
        let mut facts = facts_of(test);
        test.expectations.iter().filter_map(|expected| failure(pack, test, expected, &mut facts)).collect::<Vec<_>>()
    };
    pack.tests.iter().flat_map(failures).collect()
}

/// Entities that are named by words are in the order in which they are written.
fn facts_of(test: &Test) -> Facts {
    let mut facts = Facts::default();
    for (id, ..) in test.facts.iter().filter(|fact| matches!(fact.0, Value::Text(_))) {
        let written = facts.symbols.intern(id);
        facts.symbols.label(written);
    }
    for (id, attribute, value) in &test.facts {
        let (id, fact) = (facts.symbols.constant(id), (facts.symbols.attr(attribute), facts.symbols.constant(value)));
        facts.amend(id, &[], &[fact]);
    }
    facts
}

fn failure(pack: &Pack, test: &Test, expected: &Expectation, facts: &mut Facts) -> Option<Diagnostic> {
    let (mut planner, of) = (Planner::default(), &expected.of);
    // What was not expected is shown whole.
    let columns = if expected.rows.is_empty() { (0..of.columns.len()).collect() } else { expected.columns.clone() };
    let vars: Vec<_> = columns.iter().map(|&at| of.columns[at].var).collect();
    let plan = planner.plan(&pack.program, facts, of.query, &[], &vars);
    let show = |values: &mut dyn Iterator<Item = String>| {
        let pairs = columns.iter().zip(values).map(|(&at, value)| format!("?{} {value}", of.columns[at].name));
        if columns.is_empty() { "a match".into() } else { format!("[{}]", pairs.collect::<Vec<_>>().join(" ")) }
    };
    let found: BTreeSet<String> = match Run::new(facts, &planner.code, None, BUDGET).matches(&plan, &[]) {
        Ok(rows) => {
            rows.iter().map(|row| show(&mut row.iter().map(|&value| facts.symbols.show(value).into()))).collect()
        }
        Err(runaway) => return Some(runaway.diagnostic(&pack.program, &pack.report)),
    };
    let wanted: BTreeSet<String> =
        expected.rows.iter().map(|row| show(&mut row.iter().map(Value::to_string))).collect();
    let faults = [("expected, and not found", &wanted - &found), ("found, and not expected", &found - &wanted)];
    let faults = faults.iter().filter(|(_, rows)| !rows.is_empty()).map(|(what, rows)| {
        let more =
            if rows.len() > MOST_NAMED { format!(" and {} more", rows.len() - MOST_NAMED) } else { String::new() };
        format!("; {what}: {}{more}", rows.iter().take(MOST_NAMED).cloned().collect::<Vec<_>>().join(" "))
    });
    let faults: String = faults.collect();
    (!faults.is_empty())
        .then(|| pack.report.diagnostic(expected.span, format!("the test “{}” fails{faults}", test.name)))
}
