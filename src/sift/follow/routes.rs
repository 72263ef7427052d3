//! Works out, once for each pattern, how a change to one entity can reach the pattern's matches.
//!
//! A *watch* notices a change that some fact clause could read. From there, *routes* carry a few values outward, through
//! negations, aggregates, branches and rule calls, until they are values of the pattern's own variables. Only the
//! matches that have those values can have changed. A route may let too much through, but never too little.

use rustc_hash::FxHashMap;

use crate::sift::bits::Bits;
use crate::sift::lang::clause::{Clause, Is, Term, Test, Var, entities, walk};
use crate::sift::lang::flow::{self, Node, vars};
use crate::sift::lang::{Program, Query};

/// The most values that a route carries. It bounds the number of routes through a rule with many arguments.
const MOST_CARRIED: usize = 4;

type Body = Vec<Clause<Term>>;

/// Whether more rows inside a clause mean more matches of it, fewer, or either.
#[derive(Clone, Copy)]
pub enum Sign {
    Same,
    Opposite,
    Either,
}

/// A query to run with the values that have been carried so far.
pub struct Route {
    pub body: Body,
    pub vars: usize,
    pub inputs: Vec<Var>,
    pub outputs: Vec<Var>,
    /// Where its rows go. With none, this is the pattern itself, and they are matches.
    pub hops: Option<Vec<Hop>>,
}

pub struct Hop {
    pub route: usize,
    /// The outputs that become that route's inputs.
    pub columns: Vec<usize>,
    pub sign: Sign,
}

/// The fact clauses of one body about one entity.
pub struct Watch {
    pub entity: Term,
    /// Each one's attribute and value.
    pub facts: Vec<[Term; 2]>,
    /// Whether it must come before another entity, and so cannot be the latest.
    pub precedes: bool,
    pub route: usize,
}

/// A body at any depth of the pattern, or of a rule that it reaches.
struct Scope<'a> {
    body: &'a [Clause<Term>],
    vars: usize,
    /// The variables that it shares with what is around it.
    shared: Bits,
    /// The variables that stand for entities, here or in the bodies around it.
    entities: Bits,
    exit: Exit<'a>,
}

#[derive(Clone, Copy)]
enum Exit<'a> {
    Match,
    Clause { scope: usize, sign: Sign },
    Head { rule: usize, head: &'a [Term] },
}

/// Where values arrive: a scope, the call that they came through, and the variables that they bind.
type Arrival = (usize, Option<usize>, Vec<Var>);

struct Mapper<'a> {
    program: &'a Program,
    query: &'a Query,
    scopes: Vec<Scope<'a>>,
    /// Each rule that the pattern reaches, with the scope and the clause of each call of it.
    callers: FxHashMap<usize, Vec<(usize, usize)>>,
    unvisited: Vec<usize>,
    arrivals: Vec<(Arrival, Body)>,
    numbers: FxHashMap<Arrival, usize>,
}

pub fn map(program: &Program, query: &Query) -> (Vec<Watch>, Vec<Route>) {
    let (scopes, callers, unvisited, arrivals, numbers) = Default::default();
    let mut mapper = Mapper { program, query, scopes, callers, unvisited, arrivals, numbers };
    let found = query.found().into_iter().collect();
    mapper.visit(&query.body, &flow::analyse(&query.body, found), query.vars, found, Exit::Match);
    while let Some(rule) = mapper.unvisited.pop() {
        for definition in &program.rules[rule].definitions {
            let (body, head) = (&definition.body, &definition.head);
            mapper.visit(
                body,
                &flow::analyse(body, vars(head)),
                definition.vars,
                vars(head),
                Exit::Head { rule, head },
            );
        }
    }
    let watches = (0..mapper.scopes.len()).flat_map(|scope| mapper.watches(scope)).collect();
    let mut routes = Vec::new();
    while let Some((arrival, tests)) = mapper.arrivals.get(routes.len()).cloned() {
        routes.push(mapper.route(arrival, tests));
    }
    (watches, routes)
}

impl<'a> Mapper<'a> {
    fn visit<C>(&mut self, body: &'a [Clause<Term>], nodes: &[Node<C>], vars: usize, shared: Bits, exit: Exit<'a>) {
        let around = if let Exit::Clause { scope, .. } = exit { self.scopes[scope].entities } else { Bits::default() };
        let scope = self.scopes.len();
        self.scopes.push(Scope { body, vars, shared, entities: around | entities(body), exit });
        for (at, (clause, node)) in body.iter().zip(nodes).enumerate() {
            let (sign, shared) = match clause.kind {
                Is::Call { rule, .. } => {
                    let callers = self.callers.entry(rule).or_default();
                    self.unvisited.extend(callers.is_empty().then_some(rule));
                    callers.push((scope, at));
                    continue;
                }
                Is::Not { .. } => (Sign::Opposite, node.needs),
                Is::Aggregate { .. } => (Sign::Either, node.needs),
                _ => (Sign::Same, node.shared()),
            };
            for (inner, nodes) in clause.bodies().iter().zip(&node.inner) {
                self.visit(inner, nodes, vars, shared, Exit::Clause { scope, sign });
            }
        }
    }

    /// The number of the route that starts at an arrival. `tests` narrow it further.
    fn number(&mut self, arrival: Arrival, tests: Body) -> usize {
        let next = self.arrivals.len();
        let number = if tests.is_empty() { *self.numbers.entry(arrival.clone()).or_insert(next) } else { next };
        self.arrivals.extend((number == next).then_some((arrival, tests)));
        number
    }

    fn watches(&mut self, scope: usize) -> Vec<Watch> {
        let (Scope { body, entities, .. }, mut watches) = (&self.scopes[scope], Vec::<Watch>::new());
        let (body, entities) = (*body, *entities);
        for clause in body {
            let Is::Fact([entity, attr, value]) = &clause.kind else { continue };
            let at = watches.iter().position(|watch| watch.entity == *entity).unwrap_or_else(|| {
                let precedes = body.iter().any(|clause| {
                    matches!(&clause.kind, Is::Test(Test::Less, [a, Term::Var(b)]) if a == entity && entities.has(*b))
                });
                let route = self.number((scope, None, Vec::from_iter(entity.var())), vec![]);
                watches.push(Watch { entity: entity.clone(), facts: vec![], precedes, route });
                watches.len() - 1
            });
            watches[at].facts.push([attr.clone(), value.clone()]);
        }
        watches
    }

    fn route(&mut self, (scope, via, inputs): Arrival, tests: Body) -> Route {
        let Scope { body, vars, shared, exit, .. } = self.scopes[scope];
        let (link, reached) = self.link(scope, via, &inputs);
        let mut outputs: Vec<Var> = (reached & shared).iter().take(MOST_CARRIED).collect();
        let hops = match exit {
            Exit::Match => {
                let body = [body, &tests].concat();
                return Route { body, vars: vars + 1, inputs, outputs: self.query.found(), hops: None };
            }
            Exit::Clause { scope: outer, sign } => {
                let (mut given, mut tests) = (outputs.clone(), Vec::new());
                // An event inside a window takes its place in time with it, so only the matches around it are tried.
                if let (Exit::Match, &[event]) = (self.scopes[outer].exit, &inputs[..])
                    && !shared.has(event)
                {
                    tests = order_tests(body, event, shared, vars);
                    outputs.push(event);
                    given.push(vars);
                }
                vec![Hop { columns: (0..given.len()).collect(), route: self.number((outer, None, given), tests), sign }]
            }
            Exit::Head { rule, head } => {
                let callers = self.callers[&rule].clone();
                callers.into_iter().filter_map(|(scope, at)| self.hop_to_call(head, &outputs, scope, at)).collect()
            }
        };
        Route { body: link, vars, inputs, outputs, hops: Some(hops) }
    }

    fn hop_to_call(&mut self, head: &[Term], outputs: &[Var], scope: usize, at: usize) -> Option<Hop> {
        let mut given: Vec<(Var, usize)> = Vec::new();
        for pair in head.iter().zip(self.scopes[scope].body[at].terms()) {
            if let (Term::Var(own), Term::Var(theirs)) = pair {
                given.extend(outputs.iter().position(|output| output == own).map(|column| (*theirs, column)));
            } else if let (Term::Const(a), Term::Const(b)) = pair
                && a != b
                && a.order(b).is_none_or(|order| order.is_ne())
            {
                return None;
            }
        }
        given.sort_unstable();
        given.dedup_by_key(|given| given.0);
        let (inputs, columns) = given.into_iter().take(MOST_CARRIED).unzip();
        Some(Hop { route: self.number((scope, Some(at), inputs), vec![]), columns, sign: Sign::Same })
    }

    /// The clauses that lead from `inputs` to a scope's shared variables, and all that they bind.
    ///
    /// They are clauses that more facts can only make truer, so they can all be run on the larger set of facts.
    fn link(&self, scope: usize, via: Option<usize>, inputs: &[Var]) -> (Body, Bits) {
        let (Scope { body, shared, .. }, mut reached) = (&self.scopes[scope], inputs.iter().copied().collect::<Bits>());
        let through_calls = !reached.meets(*shared);
        let usable = |&(at, clause): &(usize, &Clause<Term>)| match clause.kind {
            Is::Fact(_) => true,
            Is::Call { rule, .. } => through_calls && via != Some(at) && only_grows(self.program, rule),
            _ => false,
        };
        let mut left: Vec<&Clause<Term>> = body.iter().enumerate().filter(usable).map(|(_, clause)| clause).collect();
        let mut link = Vec::new();
        while let Some(at) = left.iter().position(|clause| vars(clause.terms()).meets(reached)) {
            reached |= vars(left[at].terms());
            link.push(left.remove(at).clone());
        }
        (link, reached)
    }
}

/// The tests between `event` and shared variables, with `alias` in its place.
fn order_tests(body: &[Clause<Term>], event: Var, shared: Bits, alias: Var) -> Body {
    let renamed = |clause: &Clause<Term>| {
        let Is::Test(test, terms) = &clause.kind else { return None };
        let others = vars(terms) - Bits::from_iter([event]);
        let rename = |term: &Term| if *term == Term::Var(event) { Term::Var(alias) } else { term.clone() };
        (vars(terms).has(event) && others.within(shared))
            .then(|| Clause { kind: Is::Test(*test, terms.each_ref().map(rename)), span: clause.span })
    };
    body.iter().filter_map(renamed).collect()
}

/// Whether a rule, and every rule that it reaches, is free of negations and aggregates.
fn only_grows(program: &Program, rule: usize) -> bool {
    let (mut reached, mut next, mut grows) = (vec![rule], 0, true);
    while let Some(&rule) = reached.get(next) {
        for definition in &program.rules[rule].definitions {
            walk(&definition.body, &mut |clause, closed| {
                grows &= !closed;
                if let Is::Call { rule, .. } = clause.kind
                    && !reached.contains(&rule)
                {
                    reached.push(rule);
                }
            });
        }
        next += 1;
    }
    grows
}
