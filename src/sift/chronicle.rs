//! The sifter as a game embeds it: a history to add to, and the matches of patterns in it.

use std::fmt;
use std::io::BufRead;

use super::diagnostic::{Diagnostic, Error};
use super::facts::{Fact, Facts, read_chronicle};
use super::lang::clause::{Is, Term, walk};
use super::plan::Planner;
use super::rules::{Pattern, Rules};
use super::run::{Budget, Rows, Run};
use super::value::{Symbols, Val, Value};

const BUDGET: Budget = Budget { steps: 1_000_000_000, values: 100_000_000 };

/// A history: a set of facts, each an entity, an attribute and a value. Events are ordered by id.
#[derive(Default)]
pub struct Chronicle {
    facts: Facts,
}

/// An id of more than 18 digits, which is more than a chronicle takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct IdOutOfRange;

impl fmt::Display for IdOutOfRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an id must have at most 18 digits")
    }
}

impl std::error::Error for IdOutOfRange {}

impl Chronicle {
    /// An empty history.
    pub fn new() -> Chronicle {
        Chronicle::default()
    }

    /// Reads JSON Lines: one object to a line, each with an `id`. `name` is what errors call the input.
    pub fn read(name: &str, input: impl BufRead) -> Result<Chronicle, Error> {
        let mut chronicle = Chronicle::new();
        read_chronicle(&mut chronicle.facts, name, input).map_err(|problem| *problem)?;
        Ok(chronicle)
    }

    /// Gives an entity facts, each an attribute and a value. It keeps those that it had.
    pub fn add<'a, V: Into<Value>>(
        &mut self,
        id: i64,
        facts: impl IntoIterator<Item = (&'a str, V)>,
    ) -> Result<(), IdOutOfRange> {
        let (id, facts) = (Val::checked_int(id).ok_or(IdOutOfRange)?, self.intern(facts));
        self.facts.amend(id, &[], &facts);
        Ok(())
    }

    /// Takes facts from an entity. Those that it does not have are passed over.
    pub fn remove<'a, V: Into<Value>>(&mut self, id: i64, facts: impl IntoIterator<Item = (&'a str, V)>) {
        if let Some(id) = Val::checked_int(id) {
            let facts = self.intern(facts);
            self.facts.amend(id, &facts, &[]);
        }
    }

    fn intern<'a, V: Into<Value>>(&mut self, facts: impl IntoIterator<Item = (&'a str, V)>) -> Vec<Fact> {
        let symbols = &mut self.facts.symbols;
        facts.into_iter().map(|(attr, value)| (symbols.attr(attr), symbols.intern(&value.into()))).collect()
    }

    /// The matches of a pattern in the facts as they are now. The indexes that it builds are kept for next time.
    ///
    /// A pattern that looks at a thousand million rows, or keeps a hundred million values, is stopped with an error.
    pub fn sift<'a>(&'a mut self, pattern: Pattern<'a>) -> Result<Matches<'a>, Error> {
        let outputs: Vec<_> = pattern.query().find.iter().map(|(_, var)| *var).collect();
        let mut planner = Planner::default();
        let plan = planner.plan(&pattern.rules.program, &mut self.facts, pattern.id, &[], &outputs);
        match Run::new(&self.facts, &planner.code, &[], BUDGET).matches(&plan, &[]) {
            Ok(rows) => Ok(Matches { pattern, rows: std::mem::take(rows), symbols: &self.facts.symbols }),
            Err(runaway) => Err(runaway.diagnostic(&pattern.rules.program, &pattern.rules.report).into()),
        }
    }

    /// Warnings about the attributes that `rules` ask for and no fact has had.
    pub fn warnings(&self, rules: &Rules) -> Vec<Diagnostic> {
        let symbols = &self.facts.symbols;
        let definitions =
            rules.program.rules.iter().flat_map(|rule| &rule.definitions).map(|definition| &definition.body);
        let (mut warnings, mut seen) = (Vec::new(), rustc_hash::FxHashSet::default());
        for body in definitions.chain(rules.program.queries.iter().map(|query| &query.body)) {
            walk(body, &mut |clause, _| {
                let Is::Fact([_, Term::Const(Value::Text(name)), _]) = &clause.kind else { return };
                let used =
                    symbols.find(name).and_then(Val::as_attr).is_some_and(|attr| self.facts.usage(attr).facts > 0);
                if !used && seen.insert(name) {
                    let warning = warnings
                        .push_mut(rules.report.diagnostic(clause.span, format!("no fact has the attribute `{name}`")));
                    warning.suggest(name, self.facts.attributes().map(|attr| symbols.show(attr.val()))).warning = true;
                }
            });
        }
        warnings
    }
}

/// The distinct matches of one pattern.
pub struct Matches<'a> {
    pattern: Pattern<'a>,
    rows: Rows,
    symbols: &'a Symbols,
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

    /// Each match, in order of its values: numbers first, then text, then truths.
    pub fn iter(&self) -> impl Iterator<Item = Match<'_>> {
        let kind = |value: Val| (self.symbols.value(value).number().is_none(), value.as_attr().is_none(), value);
        let order = |(&a, &b): (&Val, &Val)| self.symbols.order(a, b).unwrap_or_else(|| kind(a).cmp(&kind(b)));
        let mut rows: Vec<_> = self.rows.iter().collect();
        rows.sort_by(|a, b| {
            a.iter().zip(*b).map(order).find(|order| order.is_ne()).unwrap_or(std::cmp::Ordering::Equal)
        });
        rows.into_iter().map(|row| Match { pattern: self.pattern, row, symbols: self.symbols })
    }
}

/// A value for each variable of a pattern.
#[derive(Clone, Copy)]
pub struct Match<'a> {
    pattern: Pattern<'a>,
    row: &'a [Val],
    symbols: &'a Symbols,
}

impl<'a> Match<'a> {
    /// The value of a variable, named without its `?`.
    pub fn get(self, variable: &str) -> Option<Value> {
        self.bindings().find(|(name, _)| *name == variable).map(|(_, value)| value)
    }

    /// Each variable with its value.
    pub fn bindings(self) -> impl Iterator<Item = (&'a str, Value)> {
        self.pattern.variables().zip(self.row.iter().map(move |&value| self.symbols.value(value).into_owned()))
    }
}
