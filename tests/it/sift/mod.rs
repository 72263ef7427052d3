//! The sifter, through its public API and through `talesift sift`.

mod conformance;
mod following;
mod limits;
mod logs;
mod naive;
mod properties;
mod random;
mod storing;

use std::collections::BTreeSet;

use talesift::sift::{Chronicle, Match, Rules};

/// A match as `a=1 b=x`, in order of name.
fn show(found: Match) -> String {
    let pairs: BTreeSet<String> = found.bindings().map(|(name, value)| format!("{name}={value}")).collect();
    Vec::from_iter(pairs).join(" ")
}

/// The matches of the first pattern of `rules`.
fn matches(chronicle: &mut Chronicle, rules: &str) -> BTreeSet<String> {
    let rules = Rules::parse("test.sift", rules).unwrap_or_else(|error| panic!("{error}\nin\n{rules}"));
    chronicle.sift(rules.patterns().next().unwrap()).unwrap().iter().map(show).collect()
}
