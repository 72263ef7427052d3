//! Matches, as a game reads them.

use std::cmp::Ordering;

use super::diagnostic::{Diagnostic, Span};
use super::facts::Facts;
use super::follow::{Follower, Row};
use super::rules::Pattern;
use super::run::Rows;
use super::surprise::surprises;
use super::value::{Val, Value};

/// Numbers first, then stamps, other text and truths.
fn in_order<'a>(
    pattern: Pattern<'a>,
    facts: &'a Facts,
    rows: impl Iterator<Item = &'a [Val]>,
) -> impl Iterator<Item = Match<'a>> {
    let symbols = &facts.symbols;
    let kind = |value: Val| match symbols.instant(value) {
        _ if value.as_int().is_some() => 0,
        Some(_) => 1,
        None if value.as_attr().is_some() => 2,
        None => 3 * u8::from(symbols.value(value).number().is_none()),
    };
    let order = |(&a, &b): (&Val, &Val)| match (a.as_int(), b.as_int()) {
        (Some(a), Some(b)) => a.cmp(&b),
        _ => kind(a).cmp(&kind(b)).then_with(|| {
            let is_label = |value: Val| symbols.unlabelled(value) != value;
            let order = || symbols.order(a, b).filter(|order| order.is_ne());
            is_label(a).cmp(&is_label(b)).then_with(|| order().unwrap_or_else(|| symbols.show(a).cmp(&symbols.show(b))))
        }),
    };
    let mut rows: Vec<_> = rows.collect();
    rows.sort_by(|a, b| a.iter().zip(*b).map(order).find(|order| order.is_ne()).unwrap_or(Ordering::Equal));
    rows.into_iter().map(move |row| Match { pattern, row, facts })
}

pub(super) fn misfit_warnings(pattern: Pattern, misfits: &[(Span, Val)], facts: &Facts) -> Vec<Diagnostic> {
    let warning = |&(span, value): &(Span, Val)| {
        let shown = serde_json::to_string(&facts.symbols.value(value)).unwrap_or_default();
        let message = format!("this is given {shown}, which is not a number, so `{}` passes over it", pattern.name());
        let mut warning = pattern.rules.report.diagnostic(span, message);
        warning.hint("arithmetic takes numbers, and stamps such as 2020-05-01T10:00:00Z, which subtract to seconds");
        warning.warning = true;
        warning
    };
    misfits.iter().map(warning).collect()
}

/// The distinct matches of one pattern.
pub struct Matches<'a> {
    pub(super) pattern: Pattern<'a>,
    pub(super) rows: Rows,
    pub(super) misfits: Vec<(Span, Val)>,
    pub(super) facts: &'a Facts,
}

impl Matches<'_> {
    /// How many there are.
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Each match, in order of its values: numbers first, then stamps, other text and truths.
    pub fn iter(&self) -> impl Iterator<Item = Match<'_>> {
        in_order(self.pattern, self.facts, self.rows.iter())
    }

    /// A warning for each clause that wanted a number and was given something else, and so did not match.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        misfit_warnings(self.pattern, &self.misfits, self.facts)
    }

    /// The `most` matches that are least like the rest, by their values and those entities' facts. The rarest is first.
    pub fn rarest(&self, most: usize) -> Vec<Match<'_>> {
        let all: Vec<Match> = self.iter().collect();
        let rows: Vec<_> = all.iter().map(|found| found.row).collect();
        let mut ranked: Vec<_> = surprises(&rows, self.facts).into_iter().zip(all).collect();
        ranked.sort_by_key(|&(surprise, _)| std::cmp::Reverse(surprise));
        ranked.into_iter().take(most).map(|(_, found)| found).collect()
    }
}

/// What one addition or removal did to the patterns that a chronicle follows.
pub struct Changes<'a> {
    pub(super) followers: &'a [Follower],
    pub(super) facts: &'a Facts,
}

impl<'a> Changes<'a> {
    fn each(&self, rows: fn(&Follower) -> &[Row]) -> impl Iterator<Item = Match<'a>> + use<'a> {
        let facts = self.facts;
        let rows = move |follower: &'a Follower| rows(follower).iter().map(|row| &row[..]);
        self.followers.iter().flat_map(move |follower| in_order(follower.pattern(), facts, rows(follower)))
    }

    /// The matches that now hold and did not before.
    pub fn gained(&self) -> impl Iterator<Item = Match<'a>> + use<'a> {
        self.each(|follower| &follower.gained)
    }

    /// The matches that held before and now do not.
    pub fn lost(&self) -> impl Iterator<Item = Match<'a>> + use<'a> {
        self.each(|follower| &follower.lost)
    }

    /// An error for each pattern that this change took past its budget. Such a pattern is no longer followed.
    pub fn stopped(&self) -> impl Iterator<Item = Diagnostic> + use<'a> {
        self.followers.iter().filter_map(|follower| Some(follower.pattern().blame(follower.runaway?)))
    }
}

/// A value for each variable of a pattern.
#[derive(Clone, Copy)]
pub struct Match<'a> {
    pattern: Pattern<'a>,
    row: &'a [Val],
    facts: &'a Facts,
}

impl<'a> Match<'a> {
    /// The pattern that it is a match of.
    pub fn pattern(self) -> Pattern<'a> {
        self.pattern
    }

    /// The value of a variable, named without its `?`.
    pub fn get(self, variable: &str) -> Option<Value> {
        self.bindings().find(|(name, _)| *name == variable).map(|(_, value)| value)
    }

    /// The `name` of the entity that a variable stands for.
    #[cfg(feature = "cli")]
    pub(crate) fn name_of(self, variable: &str) -> Option<Value> {
        let (symbols, at) = (&self.facts.symbols, self.pattern.variables().position(|name| name == variable)?);
        Some(symbols.value(self.facts.entity(self.row[at]).one(symbols.find("name")?.as_attr()?)?).into_owned())
    }

    /// Each variable with its value.
    pub fn bindings(self) -> impl Iterator<Item = (&'a str, Value)> {
        self.pattern.variables().zip(self.row.iter().map(move |&value| self.facts.symbols.value(value).into_owned()))
    }
}
