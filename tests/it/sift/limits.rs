//! What is refused, and what must work however long the history is.

use talesift::sift::{Chronicle, Rules, Value};

use super::matches;

#[test]
fn deep_nesting_is_refused() {
    let deep = format!("(pattern p [?e n 1] {}[?e n 2]{})", "(not ".repeat(100_000), ")".repeat(100_000));
    let error = Rules::parse("deep.sift", &deep).err().unwrap().to_string();
    assert!(error.starts_with("deep.sift:1:") && error.contains("64"), "{error}");
}

#[test]
fn a_runaway_is_stopped_and_names_its_pattern_and_clause() {
    let mut log = Chronicle::new();
    (0..1000).for_each(|id| _ = log.add(id, [("n", id)]).unwrap());
    let rules = Rules::parse("wide.sift", "(pattern everyone\n[?a n ?x] [?b n ?y] [?c n ?z] [?d n ?w])").unwrap();
    let error = log.sift(rules.pattern("everyone").unwrap()).err().unwrap().to_string();
    assert!(error.starts_with("wide.sift:2:") && error.contains("`everyone` was stopped"), "{error}");
}

/// Work that grew with the square of this would spend its budget.
const CHAIN: i64 = 100_000;

#[test]
fn a_long_chain_of_causes_is_followed_whichever_way_the_rule_is_written() {
    let mut log = Chronicle::new();
    (1..=CHAIN).for_each(|id| _ = log.add(id, [("cause", Value::from(id - 1))]).unwrap());
    let steps = ["[?e cause ?s] (led-to ?c ?s)", "[?s cause ?c] (led-to ?s ?e)", "(led-to ?c ?s) (led-to ?s ?e)"];
    for step in steps {
        for question in [format!("(led-to ?x {CHAIN})"), "(led-to 0 ?x)".into()] {
            let rules = format!(
                "(rule (led-to ?c ?e) [?e cause ?c]) (rule (led-to ?c ?e) {step})
                 (pattern p (aggregate ?n (count ?x) {question}) (led-to 0 {CHAIN}))"
            );
            assert_eq!(Vec::from_iter(matches(&mut log, &rules)), [format!("n={CHAIN}")], "{rules}");
        }
    }
}

#[test]
fn a_budget_can_be_raised() {
    let mut log = Chronicle::new();
    (0..850).for_each(|id| _ = log.add(id, [("n", id)]).unwrap());
    let rules = Rules::parse("", "(pattern p (find ?s) [?a n ?x] [?b n ?y] [(str ?x - ?y) ?s])").unwrap();
    assert!(log.sift(rules.pattern("p").unwrap()).err().unwrap().to_string().contains("--budget"));
    log.set_budget(2);
    assert_eq!(log.sift(rules.pattern("p").unwrap()).unwrap().len(), 850 * 850);
}

#[test]
fn within_ten_minutes_looks_only_at_what_is_near_in_whatever_order_the_stamps_are() {
    const DAYS: usize = 28;
    let stamp =
        |minute: usize| format!("2020-02-{:02}T{:02}:{:02}:00Z", minute / 1440 + 1, minute / 60 % 24, minute % 60);
    // Every ninth is an hour late, and work that grew with the square of these would spend its budget.
    let minutes: Vec<_> = (0..DAYS * 1440 - 60).map(|n| if n % 9 == 0 { n + 60 } else { n }).collect();
    let rows: String = minutes.iter().map(|&minute| format!("{{\"at\":\"{}\"}}\n", stamp(minute))).collect();
    let rules = "(pattern p (event ?a where at: ?x) (event ?b where at: ?y) [(- ?y ?x) ?gap] (<= ?gap 600))";
    let near = |a: usize| minutes[a + 1..].iter().take(80).filter(|&&later| later <= minutes[a] + 10).count();
    let (rules, mut log) = (Rules::parse("", rules).unwrap(), Chronicle::read("log", rows.as_bytes()).unwrap());
    assert_eq!(log.sift(rules.pattern("p").unwrap()).unwrap().len(), (0..minutes.len()).map(near).sum::<usize>());
}
