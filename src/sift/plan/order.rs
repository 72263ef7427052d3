//! Chooses the order in which a body's clauses run, by what each is likely to cost and to find.

use rustc_hash::FxHashMap;

use super::op::Arg;
use super::window::{Cut, Timeline};
use crate::sift::bits::Bits;
use crate::sift::facts::{Facts, KEY_WIDTH, Shape};
use crate::sift::lang::clause::{Is, Term, Test, Var, walk};
use crate::sift::lang::{Program, flow};
use crate::sift::value::{Attr, Val};

pub type Node<'a> = flow::Node<'a, Val>;

/// Above this cost it pays to play each choice out to the end, where otherwise the best-looking is taken.
const WORTH_SEARCHING: f64 = 2000.0;
const CHOICES_SEARCHED: usize = 5;
const LARGEST_SEARCHED: usize = 64;
/// The most keys that one entity may be filed under in a composite index.
const WIDEST_KEY: usize = 256;
/// How many ghosts a plan expects.
const GHOSTS: f64 = 300.0;

/// What is left of a body, and what is known so far.
#[derive(Clone, Copy)]
pub struct Progress {
    pub todo: Bits,
    pub bound: Bits,
    /// The variables whose values are wanted at the end.
    pub wanted: Bits,
}

impl Progress {
    pub fn start(nodes: &[Node], bound: Bits, wanted: Bits) -> Progress {
        Progress { todo: (0..nodes.len()).collect(), bound, wanted }
    }

    pub fn knows(&self, arg: Arg) -> bool {
        arg.var().is_none_or(|var| self.bound.has(var))
    }

    pub fn after(self, step: &Step) -> Progress {
        Progress { todo: self.todo - step.covers, bound: self.bound | step.binds, ..self }
    }
}

#[derive(Clone)]
pub enum Move {
    Clause(usize),
    Scan {
        var: Var,
        shape: Shape,
        key: Vec<Arg>,
        cuts: Vec<Cut>,
    },
    /// Tries each value that a long scan would give a variable, so that a window which needs it can cut that scan short.
    Branches {
        var: Var,
        shape: Shape,
        stem: Vec<Arg>,
        clause: usize,
    },
    Ghosts {
        var: Var,
        conditions: Vec<(Attr, Option<Arg>)>,
    },
    /// Clauses that bind nothing wanted, so that their first match will do.
    Exists,
}

#[derive(Clone)]
pub struct Step {
    pub what: Move,
    pub covers: Bits,
    pub binds: Bits,
    guess: Guess,
}

/// For each row that comes in: the work done, and the rows that go out.
#[derive(Clone, Copy)]
struct Guess {
    cost: f64,
    rows: f64,
}

impl Guess {
    const NOTHING: Guess = Guess { cost: 0.0, rows: 1.0 };

    fn then(self, next: Guess) -> Guess {
        Guess { cost: self.cost + self.rows * next.cost, rows: (self.rows * next.rows).max(0.01) }
    }

    fn total<'s>(steps: impl IntoIterator<Item = &'s Step>) -> Guess {
        steps.into_iter().fold(Guess::NOTHING, |all, step| all.then(step.guess))
    }
}

impl Step {
    /// Lower runs sooner. Below zero, the step leaves fewer rows than it was given.
    fn rank(&self) -> f64 {
        const CHEAP: f64 = 40.0;
        let Guess { cost, rows } = self.guess;
        if rows < 1.0 && (cost < CHEAP || self.binds.is_empty()) { (rows - 1.0) / cost } else { rows + cost / 8.0 }
    }
}

pub struct Costs<'a> {
    program: &'a Program,
    pub facts: &'a mut Facts,
    /// The recursion whose procedure is being planned.
    cycle: Option<usize>,
    pub ghost: Option<Var>,
    /// A plan that can choose where to start does better without `Move::Branches`.
    pub may_branch: bool,
    surveys: &'a mut FxHashMap<Shape, f64>,
    /// Guesses for clauses with bodies, by the clause's address and what is bound.
    nested: FxHashMap<(usize, Bits), Guess>,
}

impl<'a> Costs<'a> {
    pub fn new(
        program: &'a Program,
        facts: &'a mut Facts,
        surveys: &'a mut FxHashMap<Shape, f64>,
        cycle: Option<usize>,
    ) -> Self {
        Costs { program, facts, cycle, ghost: None, may_branch: false, surveys, nested: FxHashMap::default() }
    }

    pub fn in_cycle(&self, rule: usize) -> bool {
        self.cycle.is_some() && self.program.rules[rule].cycle == self.cycle
    }

    /// A clause that waits on the recursion under way cannot be asked for a first match: it may have none yet.
    pub fn waits(&self, node: &Node) -> bool {
        let mut waits = false;
        if self.cycle.is_some() {
            walk(std::slice::from_ref(node.clause), &mut |clause, _| {
                waits |= matches!(clause.kind, Is::Call { rule, .. } if self.in_cycle(rule));
            });
        }
        waits
    }

    pub fn order(&mut self, nodes: &[Node], timeline: &Timeline, mut progress: Progress) -> Vec<Step> {
        let greedy = self.greedy(nodes, timeline, progress);
        if Guess::total(&greedy).cost < WORTH_SEARCHING || nodes.len() > LARGEST_SEARCHED {
            return greedy;
        }
        let mut steps = Vec::new();
        while !progress.todo.is_empty() {
            let mut choices = self.choices(nodes, timeline, progress);
            choices.sort_by(|a, b| a.rank().total_cmp(&b.rank()));
            choices.truncate(if choices[0].rank() < 0.0 { 1 } else { CHOICES_SEARCHED });
            let searched = choices.len() > 1;
            let outcomes = choices.into_iter().map(|step| {
                let rest = if searched { self.greedy(nodes, timeline, progress.after(&step)) } else { vec![] };
                (step.guess.then(Guess::total(&rest)).cost, step)
            });
            let Some((_, best)) = outcomes.min_by(|a, b| a.0.total_cmp(&b.0)) else { break };
            progress = progress.after(&best);
            steps.push(best);
        }
        steps
    }

    fn greedy(&mut self, nodes: &[Node], timeline: &Timeline, mut progress: Progress) -> Vec<Step> {
        let mut steps = Vec::new();
        while let Some(best) =
            self.choices(nodes, timeline, progress).into_iter().min_by(|a, b| a.rank().total_cmp(&b.rank()))
        {
            progress = progress.after(&best);
            steps.push(best);
        }
        assert!(progress.todo.is_empty(), "checking refuses every body that no order can run");
        steps
    }

    fn choices(&mut self, nodes: &[Node], timeline: &Timeline, progress: Progress) -> Vec<Step> {
        let (mut choices, mut scannable) = (Vec::new(), Bits::default());
        let (unbound_ghost, mut haunted) = (self.ghost.filter(|&ghost| !progress.bound.has(ghost)), None);
        for at in progress.todo.iter() {
            let node = &nodes[at];
            // Only a scan of the ghosts may bind their variable, here or in each branch of an `or`.
            if let Some(ghost) = unbound_ghost.filter(|&ghost| node.shared().has(ghost)) {
                haunted = Some(ghost);
                if !matches!(node.clause.kind, Is::Or { .. }) {
                    continue;
                }
            }
            let binds = match node.clause.kind {
                Is::Fact([Term::Var(entity), ..]) if !progress.bound.has(entity) => {
                    scannable.insert(entity);
                    continue;
                }
                Is::Test(Test::Equal, [a, b])
                    if (progress.knows(a) || progress.knows(b)) && !self.facts.symbols.has_twin_stamps() =>
                {
                    node.needs
                }
                _ if node.needs.within(progress.bound) => node.binds,
                _ => continue,
            };
            let guess = self.guess(node, progress.bound);
            choices.push(Step {
                what: Move::Clause(at),
                covers: Bits::from_iter([at]),
                binds: binds - progress.bound,
                guess,
            });
        }
        // Nothing beats a cheap look at what is already in hand.
        if choices.iter().any(|step| step.guess.rows < 1.0 && step.guess.cost <= 1.0) {
            return choices;
        }
        if let Some(step) = self.unwanted_part(nodes, timeline, progress) {
            return vec![step];
        }
        for var in scannable.iter() {
            let scan = self.scan(nodes, timeline, progress, var);
            choices.extend(self.branches(nodes, timeline, progress, &scan).into_iter().chain([scan]));
        }
        choices.extend(haunted.map(|var| scan_ghosts(nodes, progress, var)));
        choices
    }

    /// A group of clauses that shares no unbound variable with the rest, and binds nothing wanted.
    fn unwanted_part(&mut self, nodes: &[Node], timeline: &Timeline, progress: Progress) -> Option<Step> {
        let open = |at: usize| nodes[at].shared() - progress.bound;
        let mut left = progress.todo;
        while let Some(first) = left.iter().next() {
            let (mut part, mut vars) = (Bits::from_iter([first]), open(first));
            while let Some(at) = (left - part).iter().find(|&at| open(at).meets(vars)) {
                part.insert(at);
                vars |= open(at);
            }
            left = left - part;
            let whole = part == progress.todo && progress.wanted.is_empty();
            if !(whole
                || vars.is_empty()
                || vars.meets(progress.wanted)
                || part.iter().any(|at| self.waits(&nodes[at])))
            {
                let inner = Progress { todo: part, wanted: Bits::default(), ..progress };
                let guess = first_match(Guess::total(&self.greedy(nodes, timeline, inner)));
                return Some(Step { what: Move::Exists, covers: part, binds: Bits::default(), guess });
            }
        }
        None
    }

    fn survey(&mut self, shape: &Shape) -> f64 {
        match self.surveys.get(shape) {
            Some(&rows) => rows,
            None => *self.surveys.entry(shape.clone()).or_insert(self.facts.survey(shape)),
        }
    }

    /// A step to take ahead of a scan, if one value of its rows is all that a window lacks, and many rows share each.
    fn branches(&mut self, nodes: &[Node], timeline: &Timeline, progress: Progress, scan: &Step) -> Option<Step> {
        const LONG: f64 = 24.0;
        const SHARED: f64 = 4.0;
        let Move::Scan { var: entity, shape, key, .. } = &scan.what else { return None };
        if scan.guess.rows < LONG || !(1..KEY_WIDTH).contains(&key.len()) || !self.may_branch {
            return None;
        }
        let windows = || timeline.windows.iter().filter(|window| progress.todo.has(window.node));
        let is_lacked = |var: Var| windows().any(|window| (window.needs - progress.bound).iter().eq([var]));
        let (clause, attr, var) = progress.todo.iter().find_map(|at| match nodes[at].clause.kind {
            Is::Fact([Term::Var(of), Term::Const(attr), Term::Var(var)]) if of == *entity && is_lacked(var) => {
                Some((at, attr.as_attr()?, var))
            }
            _ => None,
        })?;
        let shape = Shape { key: shape.key.iter().copied().chain([attr]).collect(), branches: true, ..shape.clone() };
        let each = self.survey(&shape);
        let guess = Guess { cost: 3.0 + scan.guess.rows / each, rows: (scan.guess.rows / each).max(1.0) };
        let what = Move::Branches { var, shape, stem: key.clone(), clause };
        let is_worth_it = each >= SHARED && self.facts.usage(attr).widest == 1;
        is_worth_it.then(|| Step { what, covers: Bits::default(), binds: Bits::from_iter([var]), guess })
    }

    /// Finds `var` through the index that its constants and bound values call for.
    pub fn scan(&mut self, nodes: &[Node], timeline: &Timeline, progress: Progress, var: Var) -> Step {
        let (mut shape, mut covers) = (Shape::default(), Bits::default());
        let (mut keyed, mut present): (Vec<(Attr, Arg, usize)>, Vec<Attr>) = (vec![], vec![]);
        for at in progress.todo.iter() {
            let Is::Fact([entity, Term::Const(attr), value]) = nodes[at].clause.kind else { continue };
            let Some(attr) = attr.as_attr().filter(|_| entity == Term::Var(var)) else { continue };
            match value {
                Term::Const(value) => {
                    shape.filter.push((attr, Some(value)));
                    covers.insert(at);
                }
                _ if progress.knows(value) => keyed.push((attr, value, at)),
                _ => present.push(attr),
            }
        }
        shape.filter.sort_unstable();
        shape.filter.dedup();
        keyed.sort_by_key(|&(attr, ..)| attr);
        let (mut key, mut width) = (Vec::new(), 1_usize);
        for (attr, value, at) in keyed {
            let wider = width.saturating_mul(self.facts.usage(attr).widest.max(1));
            if key.is_empty() || key.len() < KEY_WIDTH && wider <= WIDEST_KEY.max(width) {
                width = wider;
                shape.key.push(attr);
                key.push(value);
                covers.insert(at);
            }
        }
        if covers.is_empty() {
            shape.filter.extend(
                present.into_iter().min_by_key(|&attr| self.facts.usage(attr).entities).map(|attr| (attr, None)),
            );
        }
        let rows = self.survey(&shape);
        let mut guess = Guess { cost: 3.0, rows };
        let mut cuts = Vec::new();
        for (number, window) in timeline.windows.iter().enumerate() {
            const FEW: f64 = 4.0;
            if rows < FEW || !progress.todo.has(window.node) || !window.needs.within(progress.bound) {
                continue;
            }
            for (cut, whole) in timeline.cuts(number, progress.bound, var) {
                let inside = Progress { todo: window.rest, ..progress };
                let forbidden = self.scan(&nodes[window.node].inner[0], &Timeline::default(), inside, window.event);
                // From an open end, anything but a plain seek might look through the whole history.
                if cut.anchor.is_none() && forbidden.covers != window.rest {
                    continue;
                }
                let between = 1.0 + rows / forbidden.guess.rows.max(1.0);
                guess = Guess { cost: guess.cost + 4.0, rows: guess.rows.min(between) };
                if whole {
                    covers.insert(window.node);
                }
                cuts.push(cut);
            }
        }
        guess.cost += guess.rows;
        Step { what: Move::Scan { var, shape, key, cuts }, covers, binds: Bits::from_iter([var]), guess }
    }

    fn guess(&mut self, node: &Node, bound: Bits) -> Guess {
        let known = |arg: &Arg| arg.var().is_none_or(|var| bound.has(var));
        let (cost, rows) = match &node.clause.kind {
            Is::Fact([_, attr, value]) => match attr {
                Term::Const(_) if known(value) => (1.0, 0.5),
                Term::Const(attr) => {
                    let usage = attr.as_attr().map(|attr| self.facts.usage(attr)).unwrap_or_default();
                    (1.0, 0.95 * (usage.facts + 1) as f64 / (usage.entities + 1) as f64)
                }
                Term::Var(_) => (8.0, if known(attr) || known(value) { 1.0 } else { 8.0 }),
            },
            Is::Test(Test::Differs, _) => (0.1, 0.9),
            Is::Test(_, args) => (0.2, if args.iter().all(known) { 0.5 } else { 0.99 }),
            Is::Compute { out, .. } => (1.0, if known(out) { 0.3 } else { 0.95 }),
            Is::Call { rule, args } => match args.iter().filter(|arg| known(arg)).count() {
                given if given == args.len() => (30.0, 0.5),
                0 => {
                    let everything = 10.0 * (self.facts.entity_count() + 10) as f64;
                    (8.0 * everything, everything)
                }
                // Reading an entity's values is cheaper than finding the entities with a value, which takes an index.
                _ if self.program.rules[*rule].subjects().any(|at| !known(&args[at])) => (60.0, 6.0),
                _ => (40.0, 6.0),
            },
            Is::Not { .. } | Is::Or { .. } | Is::Aggregate { .. } => {
                return self.guess_nested(node, bound & node.shared());
            }
        };
        Guess { cost, rows }
    }

    fn guess_nested(&mut self, node: &Node, bound: Bits) -> Guess {
        let key = (std::ptr::from_ref(node).addr(), bound);
        if let Some(&guess) = self.nested.get(&key) {
            return guess;
        }
        let mut all = Guess { cost: 1.0, rows: 0.0 };
        for body in &node.inner {
            let progress = Progress::start(body, bound, wanted_inside(node, bound));
            let guess = Guess::total(&self.greedy(body, &Timeline::of(body), progress));
            all = Guess { cost: all.cost + guess.cost, rows: all.rows + guess.rows };
        }
        let guess = match node.clause.kind {
            Is::Not { .. } => Guess { rows: 0.6, ..first_match(all) },
            Is::Aggregate { .. } => Guess { rows: 0.95, ..all },
            _ if node.binds.within(bound) => first_match(all),
            _ => all,
        };
        self.nested.insert(key, guess);
        guess
    }
}

fn scan_ghosts(nodes: &[Node], progress: Progress, var: Var) -> Step {
    let (mut conditions, mut covers, mut rows) = (Vec::new(), Bits::default(), GHOSTS);
    for at in progress.todo.iter() {
        let Is::Fact([entity, Term::Const(attr), value]) = nodes[at].clause.kind else { continue };
        let Some(attr) = attr.as_attr().filter(|_| entity == Term::Var(var)) else { continue };
        let known = progress.knows(value).then_some(value);
        conditions.push((attr, known));
        covers |= known.map(|_| at).into_iter().collect();
        rows *= match known {
            Some(Term::Var(_)) => 0.04,
            Some(Term::Const(_)) => 0.3,
            None => 0.8,
        };
    }
    let guess = Guess { cost: 3.0 + rows, rows };
    Step { what: Move::Ghosts { var, conditions }, covers, binds: Bits::from_iter([var]), guess }
}

/// The variables whose values a clause wants from the bodies inside it.
pub fn wanted_inside(node: &Node, bound: Bits) -> Bits {
    match &node.clause.kind {
        Is::Aggregate { over, .. } => flow::vars(over),
        _ => node.binds - bound,
    }
}

fn first_match(all: Guess) -> Guess {
    Guess { cost: 2.0 + all.cost / all.rows.max(1.0), rows: all.rows.min(0.8) }
}
