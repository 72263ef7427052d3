//! The sifter as a game embeds it: a history to add to, and the matches of patterns in it.

use std::fmt;
use std::io::BufRead;

use super::cores;
use super::diagnostic::{Diagnostic, Error};
use super::facts::{Fact, Facts};
use super::follow::{Follower, Side};
use super::log::{Log, Next};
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

impl<'a> Planned<'a> {
    fn new(pattern: Pattern<'a>, facts: &mut Facts) -> Planned<'a> {
        let mut planner = Planner::default();
        let plan = planner.plan(&pattern.rules.program, facts, pattern.id, &[], &pattern.query().found());
        Planned { pattern, planner, plan }
    }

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

    /// Reads a log in JSON Lines, a JSON array, CSV or TSV. `name` is what errors call the input.
    pub fn read(name: &str, input: impl BufRead) -> Result<Chronicle, Error> {
        Chronicle::from_log(Log::open(name, input, &[]).map_err(|problem| *problem)?)
    }

    #[doc(hidden)]
    pub fn from_log(log: Log) -> Result<Chronicle, Error> {
        let mut chronicle = Chronicle::new();
        log.read_into(&mut chronicle.facts).map_err(|problem| *problem)?;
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

    /// Adds the next row of a log, if there is one.
    #[doc(hidden)]
    pub fn add_next(&mut self, log: &mut Log) -> Result<Option<Changes<'_>>, Error> {
        let Some(Next { id, facts, is_foretold }) = log.next(&mut self.facts).map_err(|problem| *problem)? else {
            return Ok(None);
        };
        if is_foretold {
            // The same matches hold, but facts and plans must now have the entity where they had its id as text.
            self.facts.apply_labels();
            for follower in std::mem::take(&mut self.followers) {
                self.follow(follower.pattern())?;
            }
        }
        Ok(Some(self.change(id, facts, Side::Larger)))
    }

    fn intern<'a, V: Into<Value>>(&mut self, facts: impl IntoIterator<Item = (&'a str, V)>) -> Vec<Fact> {
        let symbols = &mut self.facts.symbols;
        facts.into_iter().map(|(attr, value)| (symbols.attr(attr), symbols.constant(&value.into()))).collect()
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
        Changes { followers, facts }
    }

    /// The matches of a pattern in the facts as they are now. The indexes that it builds are kept for next time.
    ///
    /// A pattern that looks at a thousand million rows, or keeps a hundred million values, is stopped with an error.
    pub fn sift<'a>(&'a mut self, pattern: Pattern<'a>) -> Result<Matches<'a>, Error> {
        let rows = self.rows(pattern)?;
        Ok(Matches { pattern, rows, facts: &self.facts })
    }

    /// Like [`sift`](Self::sift) for each of several patterns, which share the machine's cores.
    pub fn sift_all<'a>(
        &'a mut self,
        patterns: impl IntoIterator<Item = Pattern<'a>>,
    ) -> Result<Vec<Matches<'a>>, Error> {
        let planned =
            self.facts.planning(|facts| patterns.into_iter().map(|pattern| Planned::new(pattern, facts)).collect());
        let facts = &self.facts;
        let sift = |planned: Planned<'a>| Ok(Matches { pattern: planned.pattern, rows: planned.rows(facts)?, facts });
        cores::map(planned, sift).into_iter().collect()
    }

    /// Like [`sift`](Self::sift), and from now on each [`add`](Self::add) and [`remove`](Self::remove) says which of
    /// the pattern's matches it has made true or false.
    pub fn follow<'a>(&'a mut self, pattern: Pattern<'a>) -> Result<Matches<'a>, Error> {
        let rows = self.rows(pattern)?;
        self.unfollow(pattern);
        self.followers.push(Follower::new(pattern, &mut self.facts, &rows));
        Ok(Matches { pattern, rows, facts: &self.facts })
    }

    /// Stops following a pattern.
    pub fn unfollow(&mut self, pattern: Pattern) {
        self.followers.retain(|follower| follower.pattern() != pattern);
    }

    fn rows(&mut self, pattern: Pattern) -> Result<Rows, Error> {
        self.facts.planning(|facts| Planned::new(pattern, facts)).rows(&self.facts)
    }

    /// Warnings about the attributes that `rules` ask for and no fact has had.
    pub fn warnings(&self, rules: &Rules) -> Vec<Diagnostic> {
        let (facts, symbols) = (&self.facts, &self.facts.symbols);
        let is_used = |name| symbols.find(name).and_then(Val::as_attr).is_some_and(|attr| facts.usage(attr).facts > 0);
        let warning = |(name, span)| {
            let mut warning = rules.report.diagnostic(span, format!("no fact has the attribute `{name}`"));
            warning.suggest(name, facts.attributes().map(|attr| symbols.show(attr.val()))).warning = true;
            warning
        };
        rules.attributes().into_iter().filter(|&(name, _)| !is_used(name)).map(warning).collect()
    }
}
