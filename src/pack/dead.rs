//! Proves that content can never come into play, because nothing produces what it needs.
//!
//! Conditions become a graph. A fact is possible if a scenario, the game or an action that can happen gives it; a body
//! if all its clauses are; a call or an `or` if any way through it is. Tests, negations and totals are taken to hold,
//! so whatever the graph calls dead is dead. crepe works out what is alive.

use std::collections::{BTreeMap, BTreeSet};

use crepe::crepe;

use super::loader::Loader;
use super::need::Anatomy;
use super::reach::Reach;
use super::{Action, Effect, Operand, Pack, Plays, Scenario};
use crate::sift::Value;
use crate::sift::diagnostic::Span;
use crate::sift::lang::Program;
use crate::sift::lang::clause::{Clause, Is, Term, walk};

/// Past this many, a call is judged without its constant arguments.
const MOST_CALLS: usize = 20_000;
const SWEEPS: usize = 3;

/// The attributes whose every value comes from a pack, and those of which the game gives only these.
const FROM_PACKS: [&str; 11] =
    ["tag", "eventType", "outcome", "upholds", "offends", "frame", "trait", "value", "role", "want", "kind"];
const FROM_THE_GAME: [(&str, &str); 7] = [
    ("type", super::scenario::MADE_BY_THE_GAME),
    ("type", "place"),
    ("tag", "stance secret hidden"),
    ("state", "open closed lapsed reached"),
    ("phase", "backstory onstage offscreen"),
    ("recent", "last scene lately"),
    ("eventType", "own-event stance"),
];

crepe! {
    @input
    struct Needs(usize, usize, usize);
    @input
    struct NeedCount(usize, usize);
    @input
    struct Suffices(usize, usize);
    struct Met(usize, usize);
    @output
    struct Alive(usize);

    Met(node, 0) <- NeedCount(node, _);
    Met(node, at + 1) <- Met(node, at), Needs(node, at, need), Alive(need);
    Alive(node) <- NeedCount(node, count), Met(node, count);
    Alive(node) <- Alive(way), Suffices(way, node);
}

/// An attribute and a value. To give one with no value is to give every value, and to need it is to need any.
type Mark = (String, Option<String>);
pub type Node = usize;
/// The node of whatever always holds.
pub const ALWAYS: Node = 0;

pub enum Kind {
    All(Vec<(Node, Span)>),
    Any(Vec<Node>),
    /// A fact, and the ways in which it comes about.
    Fact(Mark, Vec<Node>),
}

pub struct Graph<'a> {
    program: &'a Program,
    nodes: Vec<Kind>,
    /// What gives each attribute, and with which value.
    givers: BTreeMap<String, Vec<(Option<String>, Node)>>,
    facts: BTreeMap<Mark, Node>,
    calls: BTreeMap<(usize, Vec<Option<String>>), Node>,
    unbuilt: Vec<(usize, Vec<Option<String>>, Node)>,
    /// The nodes that stand for a place, a thing or a milestone being within reach.
    out_of_reach: BTreeSet<Node>,
}

impl Graph<'_> {
    pub fn add(&mut self, kind: Kind) -> Node {
        self.nodes.push(kind);
        self.nodes.len() - 1
    }

    /// Makes `node`, which needs all of some others, need one more.
    pub fn require(&mut self, node: Node, need: Kind, span: Span) {
        let need = self.add(need);
        self.out_of_reach.insert(need);
        if let Kind::All(needs) = &mut self.nodes[node] {
            needs.push((need, span));
        }
    }

    /// Gives `node`, which needs any of some others, one more way: by all of `needs`.
    pub fn allow(&mut self, node: Node, needs: &[Node], span: Span) {
        let way = self.add(Kind::All(needs.iter().map(|&need| (need, span)).collect()));
        if let Kind::Any(ways) = &mut self.nodes[node] {
            ways.push(way);
        }
    }

    fn give(&mut self, by: Node, attribute: &str, value: Option<impl ToString>) {
        self.givers.entry(attribute.into()).or_default().push((value.map(|value| value.to_string()), by));
    }

    /// `known` has the variables that a call has given constants to.
    pub fn body(&mut self, body: &[Clause<Term>], known: &[Option<String>]) -> Node {
        let constant = |term: &Term| match term {
            Term::Const(value) => Some(value.to_string()),
            Term::Var(var) => known.get(*var).cloned().flatten(),
        };
        let mut needs = Vec::new();
        for clause in body {
            let need = match &clause.kind {
                Is::Fact([_, attribute, value]) if let Some(name) = constant(attribute) => {
                    self.fact((name, constant(value)))
                }
                Is::Call { rule, args } => self.call(*rule, args.iter().map(constant).collect()),
                Is::Or { branches, .. } => {
                    let ways = branches.iter().map(|branch| self.body(branch, known)).collect();
                    self.add(Kind::Any(ways))
                }
                _ => continue,
            };
            needs.push((need, clause.span));
        }
        self.add(Kind::All(needs))
    }

    fn fact(&mut self, mark: Mark) -> Node {
        let known = self.facts.get(&mark).copied();
        let node = known.unwrap_or_else(|| self.add(Kind::Fact(mark.clone(), Vec::new())));
        self.facts.insert(mark, node);
        node
    }

    fn call(&mut self, rule: usize, mut args: Vec<Option<String>>) -> Node {
        if self.calls.len() > MOST_CALLS {
            args.fill(None);
        }
        self.calls.get(&(rule, args.clone())).copied().unwrap_or_else(|| {
            let node = self.add(Kind::Any(Vec::new()));
            self.unbuilt.push((rule, args.clone(), node));
            self.calls.insert((rule, args), node);
            node
        })
    }

    /// Builds the rules that have been called, joins each fact to its givers, and gives the nodes that are alive.
    fn solve(&mut self, is_excused: impl Fn(&Mark) -> bool) -> BTreeSet<Node> {
        while let Some((rule, args, node)) = self.unbuilt.pop() {
            let rule = &self.program.rules[rule];
            let mut ways = Vec::from_iter(rule.is_broken.then_some(ALWAYS));
            for definition in &rule.definitions {
                let (mut known, mut fits) = (vec![None; definition.vars], true);
                for (term, arg) in definition.head.iter().zip(&args).filter(|(_, arg)| arg.is_some()) {
                    match term {
                        Term::Var(var) => known[*var].clone_from(arg),
                        Term::Const(value) => fits &= Some(value.to_string()) == *arg,
                    }
                }
                ways.extend(fits.then(|| self.body(&definition.body, &known)));
            }
            self.nodes[node] = Kind::Any(ways);
        }
        for kind in &mut self.nodes {
            if let Kind::Fact(mark, ways) = kind {
                let givers = self.givers.get(&mark.0).into_iter().flatten();
                let fitting = givers.filter(|(value, _)| value.is_none() || mark.1.is_none() || *value == mark.1);
                *ways = fitting.map(|giver| giver.1).chain(is_excused(mark).then_some(ALWAYS)).collect();
            }
        }
        // Each of crepe's rounds goes through all that it has found, so what a few sweeps can settle is kept from it.
        let mut is_plain = vec![false; self.nodes.len()];
        for node in (0..SWEEPS).flat_map(|_| (0..self.nodes.len()).chain((0..self.nodes.len()).rev())) {
            is_plain[node] = match &self.nodes[node] {
                Kind::All(needs) => needs.iter().all(|need| is_plain[need.0]),
                Kind::Any(ways) | Kind::Fact(_, ways) => ways.iter().any(|&way| is_plain[way]),
            };
        }
        let mut analysis = Crepe::new();
        for (node, kind) in self.nodes.iter().enumerate().filter(|(node, _)| !is_plain[*node]) {
            match kind {
                Kind::All(needs) => {
                    let open = || needs.iter().filter(|need| !is_plain[need.0]);
                    analysis.extend([NeedCount(node, open().count())]);
                    analysis.extend(open().enumerate().map(|(at, need)| Needs(node, at, need.0)));
                }
                Kind::Any(ways) | Kind::Fact(_, ways) if ways.iter().any(|&way| is_plain[way]) => {
                    analysis.extend([NeedCount(node, 0)]);
                }
                Kind::Any(ways) | Kind::Fact(_, ways) => analysis.extend(ways.iter().map(|&way| Suffices(way, node))),
            }
        }
        let plain = (0..self.nodes.len()).filter(|&node| is_plain[node]);
        analysis.run().0.into_iter().map(|Alive(node)| node).chain(plain).collect()
    }

    fn give_scenario(&mut self, scenario: &Scenario) {
        let roles = scenario.roles.iter().map(|role| &role.name);
        let lists: [(&str, Vec<&String>); 5] = [
            ("trait", scenario.traits.iter().flatten().collect()),
            ("value", scenario.values.iter().collect()),
            ("frame", scenario.frames.iter().collect()),
            ("want", scenario.wants.iter().map(|want| &want.name).collect()),
            ("role", roles.chain(scenario.bonds.iter().flat_map(|bond| [&bond.role, &bond.back])).collect()),
        ];
        for (attribute, values) in lists {
            values.into_iter().for_each(|value| self.give(ALWAYS, attribute, Some(value)));
        }
        scenario.numbers.iter().for_each(|number| self.give(ALWAYS, &number.0, None::<Value>));
        scenario.all_things().for_each(|thing| self.give(ALWAYS, "type", Some(&thing.kind)));
        scenario.all_facts().for_each(|(attribute, value)| self.give(ALWAYS, attribute, Some(value)));
    }

    fn give_action(&mut self, node: Node, action: &Action) {
        let lists = [("tag", &action.tags[..]), ("upholds", &action.upholds), ("offends", &action.offends)];
        let named = [("eventType", std::slice::from_ref(&action.name)), ("outcome", action.outcome.as_slice())];
        for (attribute, values) in lists.into_iter().chain(named) {
            values.iter().for_each(|value| self.give(node, attribute, Some(value)));
        }
        for variable in action.when.names().into_iter().chain(action.created.iter().map(String::as_str)) {
            self.give(node, variable, None::<Value>);
        }
        for judged in &action.judged {
            self.give(node, &judged.attribute, None::<Value>);
            self.give(node, &format!("grade-{}", action.when.columns[judged.party].name), None::<Value>);
        }
        let constant = |operand: &Operand| if let Operand::Value(value) = operand { Some(value.clone()) } else { None };
        for effect in &action.effects {
            match effect {
                Effect::Set { attribute, value, .. } | Effect::Add { attribute, value, .. } => {
                    self.give(node, attribute, constant(value));
                }
                Effect::Count { attribute, .. } => self.give(node, attribute, None::<Value>),
                Effect::Create { kind, facts, .. } => {
                    self.give(node, "type", Some(kind));
                    facts.iter().for_each(|(attribute, value)| self.give(node, attribute, constant(value)));
                }
                _ => {}
            }
        }
    }

    /// The fact that a dead node is waiting for, and whether anything would give it.
    fn blame(&self, mut node: Node, alive: &BTreeSet<Node>) -> Option<(&Mark, bool)> {
        let mut seen = BTreeSet::new();
        loop {
            seen.insert(node);
            let is_next = |next: &Node| !alive.contains(next) && !seen.contains(next);
            node = match &self.nodes[node] {
                Kind::All(needs) => needs.iter().map(|need| need.0).find(is_next)?,
                Kind::Any(ways) => ways.iter().copied().find(is_next)?,
                Kind::Fact(mark, ways) => return Some((mark, !ways.is_empty())),
            };
        }
    }

    /// Warns of the fact at `span`, which nothing gives. `so` says what follows from that.
    fn warn(&self, loader: &mut Loader, span: Span, (attribute, value): &Mark, so: &str) {
        let values = self.givers.get(attribute).map(|givers| givers.iter().filter_map(|giver| giver.0.as_ref()));
        match values.zip(value.as_ref()) {
            Some((values, value)) => {
                loader.report.warn(span, format!("{so}nothing has the {attribute} `{value}`")).suggest(value, values)
            }
            None => {
                let problem = loader.report.warn(span, format!("{so}nothing has the attribute `{attribute}`"));
                problem.suggest(attribute, self.givers.keys())
            }
        };
    }
}

/// Warns of what is dead, and of each fact that nothing gives. It gives every attribute that something may have.
pub fn check(pack: &Pack, loader: &mut Loader) -> BTreeSet<String> {
    let (nodes, givers, facts, calls, unbuilt, out_of_reach) = Default::default();
    let mut graph = Graph { program: &pack.program, nodes, givers, facts, calls, unbuilt, out_of_reach };
    graph.add(Kind::All(Vec::new()));
    for (attribute, values) in FROM_THE_GAME {
        values.split(' ').for_each(|value| graph.give(ALWAYS, attribute, Some(value)));
    }
    FROM_PACKS.iter().for_each(|&attribute| _ = graph.givers.entry(attribute.into()).or_default());
    let open: Vec<_> = crate::vocabulary::attributes().filter(|name| !graph.givers.contains_key(*name)).collect();
    open.into_iter().for_each(|attribute| graph.give(ALWAYS, attribute, None::<Value>));
    pack.with_templates().for_each(|scenario| graph.give_scenario(scenario));

    let (mut parts, mut actions) = (Vec::new(), Vec::new());
    let reach: Vec<_> = pack.scenarios.iter().map(|scenario| Reach::new(&mut graph, scenario)).collect();
    for action in &pack.actions {
        let node = graph.body(&pack.program[action.when.query].body, &[]);
        graph.give_action(node, action);
        let anatomy = Anatomy::of(&pack.program, action.when.query);
        Reach::bind(&reach, &mut graph, pack, node, &anatomy, action.span);
        actions.push((node, anatomy));
        let (kind, fate) =
            if action.plays == Plays::Milestone { ("milestone", "be reached") } else { ("action", "happen") };
        parts.push((node, format!("the {kind} `{}` can never {fate}", action.name)));
    }
    pack.beats().for_each(|(_, beat)| graph.give_action(ALWAYS, beat));
    reach.iter().for_each(|reach| reach.join(&mut graph, pack, &actions));
    for (condition, fate) in pack.other_conditions() {
        parts.push((graph.body(&pack.program[condition.query].body, &[]), fate));
    }
    // A slip inside a negation, or in one branch, kills nothing and is as much a slip.
    let mut asked = Vec::new();
    for body in pack.program.bodies() {
        walk(body, &mut |clause, _| match &clause.kind {
            Is::Fact(_) if !pack.tests.iter().any(|test| test.span.holds(clause.span)) => {
                asked.push(graph.body(std::slice::from_ref(clause), &[]));
            }
            _ => {}
        });
    }
    let is_unread = |word: &str| loader.unread.iter().any(|&span| loader.report.text(span).contains(word));
    let is_carried = |name: &str| name.starts_with("as-") || name.starts_with("stage-");
    let alive = graph.solve(|(name, value)| is_carried(name) || is_unread(value.as_ref().unwrap_or(name)));

    let first_dead = |node: Node| match &graph.nodes[node] {
        Kind::All(needs) => needs.iter().copied().find(|need| !alive.contains(&need.0)),
        _ => None,
    };
    reach.iter().for_each(|reach| reach.warn(&alive, loader));
    let mut told = Vec::new();
    for ((need, span), fate) in parts.into_iter().filter_map(|(node, fate)| Some((first_dead(node)?, fate))) {
        told.push(span);
        match graph.blame(need, &alive) {
            _ if graph.out_of_reach.contains(&need) => {
                loader
                    .report
                    .warn(span, format!("{fate}: it needs a place, a thing or a milestone that is out of reach"));
            }
            Some((mark, false)) => graph.warn(loader, span, mark, &format!("{fate}: ")),
            Some(((attribute, value), true)) => {
                let fact =
                    value.as_ref().map_or(format!("`{attribute}`"), |value| format!("the {attribute} `{value}`"));
                loader.report.warn(span, format!("{fate}: only actions that can never happen give {fact}"));
            }
            None => _ = loader.report.warn(span, format!("{fate}: no way through this rule gives such a row")),
        }
    }
    for (need, span) in asked.into_iter().filter_map(first_dead).filter(|(_, span)| !told.contains(span)) {
        if let Some((mark, false)) = graph.blame(need, &alive) {
            graph.warn(loader, span, mark, "");
        }
    }
    graph.givers.into_keys().collect()
}
