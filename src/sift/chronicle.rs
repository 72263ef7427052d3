//! The sifter as a game embeds it: a history to add to, and the matches of patterns in it.

use std::fmt;
use std::io::BufRead;

use super::cores;
use super::diagnostic::{Diagnostic, Error, Span};
use super::facts::{Fact, Facts, Horizon, tidy};
use super::follow::{Balance, Follower, Side};
use super::lang::clause::{Function, Is, Term};
use super::lang::for_logs::EVENT_MARK;
use super::log::{self, LiveLog, LogOptions};
use super::matches::{Changes, Matches, misfit_warnings};
use super::near_misses;
use super::plan::{Plan, Planner};
use super::rules::{Pattern, Rules};
use super::run::{Budget, Rows, Run};
use super::value::{Val, Value};

/// A history: a set of facts, each an entity, an attribute and a value. Events are ordered by id.
#[derive(Default)]
pub struct Chronicle {
    facts: Facts,
    followers: Vec<Follower>,
    /// How many budgets a pattern may spend beyond its first.
    spare_budgets: u64,
    /// What was worth saying of the log that it was read from.
    remarks: Vec<Diagnostic>,
}

struct Planned<'a> {
    pattern: Pattern<'a>,
    planner: Planner,
    plan: Plan,
}

impl<'a> Planned<'a> {
    fn new(pattern: Pattern<'a>, facts: &mut Facts) -> Planned<'a> {
        for clause in &pattern.query().body {
            if let Is::Compute { function: Function::Floor | Function::Ceiling, args, .. } = &clause.kind
                && let Some(Term::Const(name)) = args.first()
                && let Some(attr) =
                    facts.symbols.intern(name).as_attr().filter(|attr| !facts.horizons.contains_key(attr))
            {
                facts.horizons.insert(attr, Horizon::of(facts, attr));
            }
        }
        let mut planner = Planner::default();
        let plan = planner.plan(&pattern.rules.program, facts, pattern.id, &[], &pattern.query().found());
        Planned { pattern, planner, plan }
    }

    fn rows(&self, facts: &Facts, budgets: u64) -> Result<(Rows, Vec<(Span, Val)>), Error> {
        let mut run = Run::new(facts, &self.planner.code, None, Budget::for_all(facts, budgets));
        let rows = run.matches(&self.plan, &[]).map(std::mem::take).map_err(|runaway| self.pattern.blame(runaway))?;
        Ok((rows, run.misfits))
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

    /// Reads a log in JSON Lines, a JSON document, CSV or TSV. `name` is what errors call the input.
    pub fn read(name: &str, input: impl BufRead) -> Result<Chronicle, Error> {
        Chronicle::from_log(name, input, None, &LogOptions::default())
    }

    /// Reads a log as `talesift sift` does. What the `rules` ask for finds a table's header and a document's rows, gives
    /// the members of lists by position (`at.0`), and has the events' order held against their stamps.
    pub fn read_for(rules: &Rules, name: &str, input: impl BufRead, options: &LogOptions) -> Result<Chronicle, Error> {
        Chronicle::from_log(name, input, Some(rules), options)
    }

    fn from_log(
        name: &str,
        input: impl BufRead,
        rules: Option<&Rules>,
        options: &LogOptions,
    ) -> Result<Chronicle, Error> {
        let (facts, remarks) = log::read_whole(name, input, rules, options).map_err(|problem| *problem)?;
        Ok(Chronicle { facts, remarks, ..Chronicle::default() })
    }

    /// Lets each pattern do so many times the usual work before it is stopped.
    pub fn set_budget(&mut self, times: u32) {
        self.spare_budgets = u64::from(times).saturating_sub(1);
    }

    /// Gives an entity facts, each an attribute and a value. It keeps those that it had.
    pub fn add<'a, V: Into<Value>>(
        &mut self,
        id: i64,
        facts: impl IntoIterator<Item = (&'a str, V)>,
    ) -> Result<Changes<'_>, IdOutOfRange> {
        let had_twins = self.facts.symbols.has_twin_stamps();
        let (id, facts) = (Val::checked_int(id).ok_or(IdOutOfRange)?, self.intern(facts));
        if had_twins != self.facts.symbols.has_twin_stamps() {
            self.facts.amend(id, &[], &facts);
            self.follow_afresh();
            return Ok(self.changes());
        }
        self.change(id, facts, Side::Larger);
        Ok(self.changes())
    }

    /// Takes facts from an entity. Those that it does not have are passed over.
    pub fn remove<'a, V: Into<Value>>(
        &mut self,
        id: i64,
        facts: impl IntoIterator<Item = (&'a str, V)>,
    ) -> Result<Changes<'_>, IdOutOfRange> {
        let (id, facts) = (Val::checked_int(id).ok_or(IdOutOfRange)?, self.intern(facts));
        self.change(id, facts, Side::Smaller);
        Ok(self.changes())
    }

    /// Starts on a log that is still being written.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) fn listen<'a>(
        &mut self,
        rules: &Rules,
        name: &str,
        input: impl BufRead + 'a,
        options: &LogOptions,
    ) -> Result<LiveLog<'a>, Error> {
        Ok(LiveLog::open(name, input, rules, options, &mut self.facts.symbols).map_err(|problem| *problem)?)
    }

    /// Takes in the next row of that log, if there is one.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) fn add_next(&mut self, log: &mut LiveLog) -> Result<Option<Changes<'_>>, Error> {
        let Some(amendment) = log.next(&mut self.facts).map_err(|problem| *problem)? else { return Ok(None) };
        let mut entities = Vec::from_iter(amendment.entities);
        entities.iter_mut().for_each(|(_, own)| tidy(own));
        entities.sort_unstable_by_key(|(id, _)| *id);
        if amendment.spoils_plans {
            entities.iter().for_each(|(id, own)| self.facts.put(*id, own));
            self.follow_afresh();
            return Ok(Some(self.changes()));
        }
        self.followers.retain(|follower| follower.runaway.is_none());
        let mut balances: Vec<Balance> = self.followers.iter().map(|_| Balance::default()).collect();
        for (id, own) in entities {
            let gone: Vec<_> = self.facts.entity(id).facts().filter(|fact| own.binary_search(fact).is_err()).collect();
            for (changed, side) in [(gone, Side::Smaller), (own, Side::Larger)] {
                if !changed.is_empty() && self.followers.iter().all(|follower| follower.runaway.is_none()) {
                    self.change(id, changed, side);
                    balances
                        .iter_mut()
                        .zip(&mut self.followers)
                        .for_each(|(balance, each)| balance.add(each, &self.facts));
                }
            }
        }
        for (balance, follower) in balances.into_iter().zip(&mut self.followers) {
            (follower.gained, follower.lost) = Default::default();
            balance.settle(follower);
        }
        Ok(Some(self.changes()))
    }

    /// Plans and runs each followed pattern again, and takes the difference for its last change.
    fn follow_afresh(&mut self) {
        self.facts.horizons.clear();
        for mut old in std::mem::take(&mut self.followers).into_iter().filter(|each| each.runaway.is_none()) {
            let planned = self.facts.planning(|facts| Planned::new(old.pattern(), facts));
            let budgets = self.spare_budgets + 1;
            let mut run = Run::new(&self.facts, &planned.planner.code, None, Budget::for_all(&self.facts, budgets));
            match run.matches(&planned.plan, &[]).map(std::mem::take) {
                Ok(rows) => {
                    let mut new = Follower::new(old.pattern(), &mut self.facts, &rows, budgets);
                    Balance::between(&old, &new).settle(&mut new);
                    new.misfits = std::mem::take(&mut old.misfits);
                    old = new;
                }
                Err(runaway) => (old.gained, old.lost, old.runaway) = (Vec::new(), Vec::new(), Some(runaway)),
            }
            self.followers.push(old);
        }
    }

    fn changes(&self) -> Changes<'_> {
        Changes { followers: &self.followers, facts: &self.facts }
    }

    fn intern<'a, V: Into<Value>>(&mut self, facts: impl IntoIterator<Item = (&'a str, V)>) -> Vec<Fact> {
        let symbols = &mut self.facts.symbols;
        let mut facts: Vec<_> =
            facts.into_iter().map(|(attr, value)| (symbols.attr(attr), symbols.constant(&value.into()))).collect();
        if symbols.marks_events {
            let event = symbols.text("event");
            facts.extend(facts.contains(&(symbols.attr("type"), event)).then_some((symbols.attr(EVENT_MARK), event)));
        }
        facts
    }

    /// Brings the facts to the side `after`, by adding or removing `changed`.
    fn change(&mut self, id: Val, mut changed: Vec<Fact>, after: Side) {
        let (Chronicle { facts, followers, .. }, before) = (self, after.other());
        facts.horizons.clear();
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
    }

    /// The matches of a pattern in the facts as they are now. The indexes that it builds are kept for next time.
    ///
    /// A pattern that passes its budget, which grows with the history, is stopped with an error.
    pub fn sift<'a>(&'a mut self, pattern: Pattern<'a>) -> Result<Matches<'a>, Error> {
        let (rows, misfits) = self.rows(pattern)?;
        Ok(Matches { pattern, rows, misfits, facts: &self.facts })
    }

    /// Like [`sift`](Self::sift) for each of several patterns, which share the machine's cores.
    pub fn sift_all<'a>(
        &'a mut self,
        patterns: impl IntoIterator<Item = Pattern<'a>>,
    ) -> Result<Vec<Matches<'a>>, Error> {
        let planned =
            self.facts.planning(|facts| patterns.into_iter().map(|pattern| Planned::new(pattern, facts)).collect());
        let (facts, budgets) = (&self.facts, self.spare_budgets + 1);
        let sift = |planned: Planned<'a>| {
            let (rows, misfits) = planned.rows(facts, budgets)?;
            Ok(Matches { pattern: planned.pattern, rows, misfits, facts })
        };
        cores::map(planned, sift).into_iter().collect()
    }

    /// Like [`sift`](Self::sift), and from now on each [`add`](Self::add) and [`remove`](Self::remove) says which of
    /// the pattern's matches it has made true or false.
    pub fn follow<'a>(&'a mut self, pattern: Pattern<'a>) -> Result<Matches<'a>, Error> {
        let (rows, misfits) = self.rows(pattern)?;
        self.unfollow(pattern);
        self.followers.push(Follower::new(pattern, &mut self.facts, &rows, self.spare_budgets + 1));
        Ok(Matches { pattern, rows, misfits, facts: &self.facts })
    }

    /// Stops following a pattern.
    pub fn unfollow(&mut self, pattern: Pattern) {
        self.followers.retain(|follower| follower.pattern() != pattern);
    }

    fn rows(&mut self, pattern: Pattern) -> Result<(Rows, Vec<(Span, Val)>), Error> {
        self.facts.planning(|facts| Planned::new(pattern, facts)).rows(&self.facts, self.spare_budgets + 1)
    }

    /// Warnings about the log that it was read from; about attributes that `rules` ask for and no fact has had, and
    /// values that facts spell otherwise; and about what followed patterns have been given in place of numbers.
    pub fn warnings(&self, rules: &Rules) -> Vec<Diagnostic> {
        let misfits =
            self.followers.iter().flat_map(|each| misfit_warnings(each.pattern(), &each.misfits, &self.facts));
        self.remarks.iter().cloned().chain(near_misses::warnings(rules, &self.facts)).chain(misfits).collect()
    }
}
