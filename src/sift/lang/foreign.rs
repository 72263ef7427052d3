//! Advice for rules that have been pasted from Felt or DataScript.

/// How to write here what `text` seems to be, if it starts as one of theirs.
pub fn advice(text: &str) -> Option<&'static str> {
    let opening: String = text.chars().filter(|c| !c.is_whitespace()).take(24).collect();
    let starts = |openings: &[&str]| openings.iter().any(|each| opening.trim_start_matches('\'').starts_with(each));
    let is_felt = text.contains("registerSiftingPattern") || starts(&["?", "\"?", "`?", "['", "[\"", "[`", "Felt."]);
    if starts(&["[[(", "[(", "`[[(", "\"[[("]) {
        Some(
            "this is a DataScript rule: write each `[(name ?a) clause…]` as (rule (name ?a) clause…), with no [ ] around them all",
        )
    } else if starts(&["[:find", "{:find", "(d/q"]) {
        Some("this is a DataScript query: write `[:find ?a :where clause…]` as (pattern name (find ?a) clause…)")
    } else if is_felt {
        Some(
            "this looks like Felt: put the clauses in (pattern name …), and write each as [?e eventType betray] or \
             (< ?a ?b), with no quotes around it",
        )
    } else {
        None
    }
}
