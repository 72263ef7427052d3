//! The sifter as a game embeds it: a history to add to, and the matches of patterns in it.

use std::fmt;
use std::io::BufRead;

use super::cores;
use super::diagnostic::{Diagnostic, Error};
use super::facts::{Fact, Facts, Log};
use super::follow::{Follower, Side};
use super::lang::clause::{Is, Term, walk};
use super::matches::{Changes, Matches};
use super::plan::{Plan, Planner};
use super::rules::{Pattern, Rules};
use super::run::{Budget, Rows, Run};
use super::value::{Val, Value};

/// A history: a set of facts, each an entity, an attribute and a value. Events are ordered by id.
#[derive(Default)]
pub struct Chronicle {
    facts: Facts,
    followers: Vec<Follower>,
}

struct Planned<'a> {
    pattern: Pattern<'a>,
    planner: Planner,
    plan: Plan,
}

impl Planned<'_> {
    fn rows(&self, facts: &Facts) -> Result<Rows, Error> {
        let mut run = Run::new(facts, &self.planner.code, None, Budget::WHOLE);
        run.matches(&self.plan, &[]).map(std::mem::take).map_err(|runaway| self.pattern.blame(runaway).into())
    }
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
        Log::new(name, input).read_into(&mut chronicle.facts).map_err(|problem| *problem)?;
        Ok(chronicle)
    }

    /// Gives an entity facts, each an attribute and a value. It keeps those that it had.
    pub fn add<'a, V: Into<Value>>(
        &mut self,
        id: i64,
        facts: impl IntoIterator<Item = (&'a str, V)>,
    ) -> Result<Changes<'_>, IdOutOfRange> {
        let (id, facts) = (Val::checked_int(id).ok_or(IdOutOfRange)?, self.intern(facts));
        Ok(self.change(id, facts, Side::Larger))
    }

    /// Takes facts from an entity. Those that it does not have are passed over.
    pub fn remove<'a, V: Into<Value>>(
        &mut self,
        id: i64,
        facts: impl IntoIterator<Item = (&'a str, V)>,
    ) -> Result<Changes<'_>, IdOutOfRange> {
        let (id, facts) = (Val::checked_int(id).ok_or(IdOutOfRange)?, self.intern(facts));
        Ok(self.change(id, facts, Side::Smaller))
    }

    /// Adds the next line of a log, if there is one.
    #[doc(hidden)]
    pub fn add_next(&mut self, log: &mut Log<impl BufRead>) -> Result<Option<Changes<'_>>, Error> {
        let mut facts = Vec::new();
        let id = log.next(&mut self.facts.symbols, &mut facts).map_err(|problem| *problem)?;
        Ok(id.map(|id| self.change(id, facts, Side::Larger)))
    }

    fn intern<'a, V: Into<Value>>(&mut self, facts: impl IntoIterator<Item = (&'a str, V)>) -> Vec<Fact> {
        let symbols = &mut self.facts.symbols;
        facts.into_iter().map(|(attr, value)| (symbols.attr(attr), symbols.intern(&value.into()))).collect()
    }

    /// Brings the facts to the side `after`, by adding or removing `changed`.
    fn change(&mut self, id: Val, mut changed: Vec<Fact>, after: Side) -> Changes<'_> {
        let (Chronicle { facts, followers }, before) = (self, after.other());
        followers.retain(|follower| follower.runaway.is_none());
        changed.retain(|&(attr, value)| facts.entity(id).has(attr, value) == (after == Side::Smaller));
        let mut now = before;
        let mut turn_to = |facts: &mut Facts, side: Side| match (std::mem::replace(&mut now, side), side) {
            (Side::Smaller, Side::Larger) => facts.amend(id, &[], &changed),
            (Side::Larger, Side::Smaller) => facts.amend(id, &changed, &[]),
            _ => {}
        };
        turn_to(facts, Side::Larger);
        followers.iter_mut().for_each(|follower| follower.trace(facts, id, &changed));
        for follower in followers.iter_mut().filter(|follower| follower.concerns(before)) {
            turn_to(facts, before);
            follower.look_back(facts, before);
        }
        turn_to(facts, after);
        followers.iter_mut().for_each(|follower| follower.settle(facts, after));
        Changes { followers, symbols: &facts.symbols }
    }

    /// The matches of a pattern in the facts as they are now. The indexes that it builds are kept for next time.
    ///
    /// A pattern that looks at a thousand million rows, or keeps a hundred million values, is stopped with an error.
    pub fn sift<'a>(&'a mut self, pattern: Pattern<'a>) -> Result<Matches<'a>, Error> {
        let rows = self.rows(pattern)?;
        Ok(Matches { pattern, rows, symbols: &self.facts.symbols })
    }

    /// Like [`sift`](Self::sift) for each of several patterns, which share the machine's cores.
    pub fn sift_all<'a>(
        &'a mut self,
        patterns: impl IntoIterator<Item = Pattern<'a>>,
    ) -> Result<Vec<Matches<'a>>, Error> {
        let planned = patterns.into_iter().map(|pattern| self.plan(pattern)).collect();
        let (facts, symbols) = (&self.facts, &self.facts.symbols);
        let sift = |planned: Planned<'a>| Ok(Matches { pattern: planned.pattern, rows: planned.rows(facts)?, symbols });
        cores::map(planned, sift).into_iter().collect()
    }

    /// Like [`sift`](Self::sift), and from now on each [`add`](Self::add) and [`remove`](Self::remove) says which of
    /// the pattern's matches it has made true or false.
    pub fn follow<'a>(&'a mut self, pattern: Pattern<'a>) -> Result<Matches<'a>, Error> {
        let rows = self.rows(pattern)?;
        self.unfollow(pattern);
        self.followers.push(Follower::new(pattern, &mut self.facts, &rows));
        Ok(Matches { pattern, rows, symbols: &self.facts.symbols })
    }

    /// Stops following a pattern.
    pub fn unfollow(&mut self, pattern: Pattern) {
        self.followers.retain(|follower| follower.pattern() != pattern);
    }

    fn rows(&mut self, pattern: Pattern) -> Result<Rows, Error> {
        self.plan(pattern).rows(&self.facts)
    }

    fn plan<'a>(&mut self, pattern: Pattern<'a>) -> Planned<'a> {
        let mut planner = Planner::default();
        let plan = planner.plan(&pattern.rules.program, &mut self.facts, pattern.id, &[], &pattern.query().found());
        Planned { pattern, planner, plan }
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
