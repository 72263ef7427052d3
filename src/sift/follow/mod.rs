//! Keeps a pattern's matches up to date as facts come and go.
//!
//! A change only adds or only removes, so of the facts before and after it, one set is the larger. [`routes`] lead from
//! the changed entity to values of the pattern's variables. The pattern is then run with those values given: on the
//! larger set for matches that only it may have, and on the smaller for those that a negation lets only it have.

mod routes;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use self::routes::{Route, Sign};
use super::diagnostic::Span;
use super::facts::{Entity, Fact, Facts};
use super::lang::QueryId;
use super::lang::clause::Term;
use super::plan::{Plan, Planner, Subquery};
use super::rules::{Pattern, Rules};
use super::run::{Budget, Rows, Run, Runaway};
use super::value::Val;

/// In values, beside its own.
const ROOM_FOR_A_MATCH: usize = 10;

pub type Row = SmallVec<[Val; 6]>;

/// Which of the two sets of facts a match may be peculiar to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Side {
    Larger,
    Smaller,
}

impl Side {
    pub fn other(self) -> Side {
        if self == Side::Larger { Side::Smaller } else { Side::Larger }
    }
}

/// Values on their way along a route.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Seed {
    route: usize,
    side: Side,
    values: Row,
}

/// A [`routes::Watch`] with its constants interned. A variable is `None`.
struct Watch {
    entity: Option<Val>,
    facts: Vec<[Option<Val>; 2]>,
    precedes: bool,
    route: usize,
}

impl Watch {
    fn notices(&self, id: Val, entity: Entity, changed: &[Fact]) -> bool {
        let holds = |fact: &[Option<Val>; 2]| match (fact[0].and_then(Val::as_attr), fact[1]) {
            (Some(attr), Some(value)) => entity.has(attr, value),
            (Some(attr), None) => entity.one(attr).is_some(),
            (None, _) => true,
        };
        let reads = |&[attr, value]: &[Option<Val>; 2]| {
            changed.iter().any(|fact| attr.is_none_or(|a| a == fact.0.val()) && value.is_none_or(|v| v == fact.1))
        };
        self.entity.is_none_or(|only| only == id) && self.facts.iter().all(holds) && self.facts.iter().any(reads)
    }
}

pub struct Follower {
    rules: Rules,
    query: QueryId,
    watches: Vec<Watch>,
    /// The last is the pattern with a whole match given, to tell whether that still holds.
    routes: Vec<Route>,
    planner: Planner,
    plans: Vec<Option<Plan>>,
    /// How many facts there were when planning began.
    planned_for: usize,
    /// With ids as they were written, since text may become an id later.
    matches: FxHashSet<Row>,
    /// How many budgets it may spend.
    budgets: u64,
    /// Those that have reached the pattern, in the change under way.
    arrived: Vec<Seed>,
    /// The matches that the last change made true, and false.
    pub gained: Vec<Row>,
    pub lost: Vec<Row>,
    pub runaway: Option<Runaway>,
    pub misfits: Vec<(Span, Val)>,
}

fn as_written(row: &[Val], facts: &Facts) -> Row {
    row.iter().map(|&value| facts.symbols.unlabelled(value)).collect()
}

impl Follower {
    /// `matches` are those that the pattern has in `facts`.
    pub fn new(pattern: Pattern, facts: &mut Facts, matches: &Rows, budgets: u64) -> Follower {
        let query = pattern.query();
        let (watches, mut routes) = routes::map(&pattern.rules.program, query);
        let (body, vars) = (query.body.clone(), query.vars);
        routes.push(Route { body, vars, inputs: query.found(), outputs: vec![], hops: None });
        let mut constant = |term: &Term, may_be_id: bool| match term {
            Term::Const(value) if may_be_id => Some(facts.symbols.constant(value)),
            Term::Const(value) => Some(facts.symbols.intern(value)),
            Term::Var(_) => None,
        };
        let watches = watches.into_iter().map(|watch| Watch {
            entity: constant(&watch.entity, true),
            facts: watch.facts.iter().map(|[attr, value]| [constant(attr, false), constant(value, true)]).collect(),
            precedes: watch.precedes,
            route: watch.route,
        });
        Follower {
            rules: pattern.rules.clone(),
            query: pattern.id,
            watches: watches.collect(),
            plans: vec![None; routes.len()],
            routes,
            planner: Planner::following(),
            planned_for: 0,
            matches: matches.iter().map(|row| as_written(row, facts)).collect(),
            budgets,
            misfits: Vec::new(),
            arrived: Vec::new(),
            gained: Vec::new(),
            lost: Vec::new(),
            runaway: None,
        }
    }

    pub fn pattern(&self) -> Pattern<'_> {
        Pattern { rules: &self.rules, id: self.query }
    }

    /// Calls `found` with each row of a route. Plans are made as they are needed.
    fn run(&mut self, facts: &mut Facts, route: usize, inputs: &[Val], mut found: impl FnMut(&Route, &[Val])) {
        if self.runaway.is_some() {
            return;
        }
        let Route { body, vars, inputs: given, outputs, .. } = &self.routes[route];
        let part = Subquery { of: self.query, body, vars: *vars, ghost: None };
        let plan = self.plans[route]
            .get_or_insert_with(|| self.planner.plan_part(&self.rules.program, facts, part, given, outputs));
        let mut run = Run::new(facts, &self.planner.code, None, Budget::for_all(facts, self.budgets));
        run.misfits = std::mem::take(&mut self.misfits);
        match run.matches(plan, inputs) {
            Ok(rows) => rows.iter().for_each(|row| found(&self.routes[route], row)),
            Err(runaway) => self.runaway = Some(runaway),
        }
        self.misfits = run.misfits;
    }

    /// Starts on a change to the entity `id`. `facts` must be the larger set.
    pub fn trace(&mut self, facts: &mut Facts, id: Val, changed: &[Fact]) {
        if facts.fact_count() > 2 * self.planned_for {
            (self.planner, self.planned_for) = (Planner::following(), facts.fact_count());
            self.plans.fill(None);
        }
        self.arrived.clear();
        self.gained.clear();
        self.lost.clear();
        let (entity, is_latest) = (facts.entity(id), id >= facts.latest());
        let noticing = |watch: &&Watch| !(watch.precedes && is_latest) && watch.notices(id, entity, changed);
        let start = |watch: &Watch| Seed {
            route: watch.route,
            side: Side::Larger,
            values: watch.entity.is_none().then_some(id).into_iter().collect(),
        };
        let mut queue: SmallVec<[Seed; 8]> = self.watches.iter().filter(noticing).map(start).collect();
        let mut seen = FxHashSet::default();
        while let Some(seed) = queue.pop() {
            if self.routes[seed.route].hops.is_none() {
                self.arrived.push(seed);
                continue;
            }
            self.run(facts, seed.route, &seed.values, |route, row| {
                for hop in route.hops.iter().flatten() {
                    let sides = match hop.sign {
                        Sign::Same => &[seed.side][..],
                        Sign::Opposite => &[seed.side.other()],
                        Sign::Either => &[Side::Larger, Side::Smaller],
                    };
                    let values = || hop.columns.iter().map(|&column| row[column]).collect();
                    let next = sides.iter().map(|&side| Seed { route: hop.route, side, values: values() });
                    queue.extend(next.filter(|next| seen.insert(next.clone())));
                }
            });
        }
    }

    /// Whether the change may have touched matches that only this side has.
    pub fn concerns(&self, side: Side) -> bool {
        self.arrived.iter().any(|seed| seed.side == side)
    }

    /// The matches in `facts`, which must be the set `side`, that the other set may lack.
    fn doubtful(&mut self, facts: &mut Facts, side: Side) -> Vec<Row> {
        let (arrived, mut rows) = (std::mem::take(&mut self.arrived), Vec::new());
        for seed in arrived.iter().filter(|seed| seed.side == side) {
            self.run(facts, seed.route, &seed.values, |_, row| rows.push(Row::from(row)));
        }
        self.arrived = arrived;
        rows
    }

    /// `facts` must be as they were before the change, and the set `side`.
    pub fn look_back(&mut self, facts: &mut Facts, side: Side) {
        self.lost = self.doubtful(facts, side);
    }

    /// `facts` must be as they are after the change, and the set `side`.
    pub fn settle(&mut self, facts: &mut Facts, side: Side) {
        self.gained = self.doubtful(facts, side);
        self.gained.retain(|row| self.matches.insert(as_written(row, facts)));
        let kept = self.matches.len() * (self.gained.first().map_or(0, Row::len) + ROOM_FOR_A_MATCH);
        if kept as u64 > Budget::for_all(facts, self.budgets).values {
            let clause = self.rules.program[self.query].span;
            self.runaway = Some(Runaway { query: self.query, clause });
        }
        let mut lost = std::mem::take(&mut self.lost);
        lost.retain(|row| {
            let mut holds = false;
            self.run(facts, self.routes.len() - 1, row, |_, _| holds = true);
            !holds && self.matches.remove(&as_written(row, facts))
        });
        self.lost = lost;
        if self.runaway.is_some() {
            self.gained.clear();
            self.lost.clear();
        }
    }
}

/// The gains and losses of several changes that count as one, by the ids that were written.
#[derive(Default)]
pub struct Balance(FxHashMap<Row, (Row, i32)>);

impl Balance {
    /// Takes in a follower's last change.
    pub fn add(&mut self, follower: &mut Follower, facts: &Facts) {
        let (gained, lost) = (follower.gained.drain(..), follower.lost.drain(..));
        for (row, sign) in gained.map(|row| (row, 1)).chain(lost.map(|row| (row, -1))) {
            self.0.entry(as_written(&row, facts)).or_insert((row, 0)).1 += sign;
        }
    }

    /// What it comes to when one follower takes the place of another.
    pub fn between(old: &Follower, new: &Follower) -> Balance {
        let only = |a: &Follower, b: &Follower, sign| {
            a.matches.difference(&b.matches).map(|row| (row.clone(), (row.clone(), sign))).collect::<Vec<_>>()
        };
        Balance(only(new, old, 1).into_iter().chain(only(old, new, -1)).collect())
    }

    /// Makes it the follower's last change.
    pub fn settle(self, follower: &mut Follower) {
        for (row, sign) in self.0.into_values().filter(|(_, sign)| *sign != 0) {
            if sign > 0 { follower.gained.push(row) } else { follower.lost.push(row) }
        }
    }
}
