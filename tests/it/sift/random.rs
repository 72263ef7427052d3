//! Random programs and histories. A body is made in an order that can be run as it stands, and printed in any order.

use std::fmt;

use talesift::world::{Chance, Purpose};

pub const ENTITIES: usize = 12;
const TAGS: [&str; 2] = ["x", "y"];
const ATTRIBUTES: [&str; 4] = ["a", "b", "tag", "n"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Term {
    Int(i64),
    Word(&'static str),
    Var(usize),
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Term::Int(n) => n.fmt(f),
            Term::Word(word) => word.fmt(f),
            Term::Var(var) => write!(f, "?v{var}"),
        }
    }
}

pub type Fact = [Term; 3];
pub type Pairs = Vec<(Term, Term)>;

pub enum Clause {
    Fact(Fact),
    Test(&'static str, Term, Term),
    Next(Term, Term),
    Call(usize, [Term; 2]),
    Not(Vec<Clause>),
    Or(Vec<Vec<Clause>>),
    Total(&'static str, Term, Term, Vec<Clause>),
    /// An event, the stage before it, and its attributes.
    Stage(Term, Option<Term>, Pairs),
    Window(Term, [Term; 2], Pairs),
}

pub struct Program {
    /// For each rule, the head and the body of each definition. A rule calls only itself and those before it.
    pub rules: Vec<Vec<([Term; 2], Vec<Clause>)>>,
    pub pattern: Vec<Clause>,
    pub find: Vec<Term>,
    pub vars: usize,
}

pub struct Random {
    pub chance: Chance,
    vars: usize,
    /// How many rules may be called.
    rules: usize,
}

impl Random {
    pub fn new(seed: u64) -> Random {
        Random { chance: Chance::new(seed, 0, Purpose::Picking), vars: 0, rules: 0 }
    }

    fn below(&mut self, n: usize) -> usize {
        self.chance.below(n)
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    fn value(&mut self, attribute: &str) -> Term {
        match attribute {
            "tag" => Term::Word(self.pick(&TAGS)),
            "a" | "n" => Term::Int(1 + self.below(3) as i64),
            _ => Term::Int(1 + self.below(ENTITIES) as i64),
        }
    }

    /// Some facts for an entity.
    pub fn facts(&mut self, id: usize) -> Vec<Fact> {
        let mut pairs = Vec::from_iter((self.below(5) > 0).then_some(("type", Term::Word("event"))));
        for _ in 0..2 + self.below(6) {
            let attribute = self.pick(&ATTRIBUTES);
            pairs.push((attribute, self.value(attribute)));
        }
        pairs.into_iter().map(|(attribute, value)| [Term::Int(id as i64), Term::Word(attribute), value]).collect()
    }

    fn fresh(&mut self, bound: &mut Vec<Term>) -> Term {
        self.vars += 1;
        *bound.push_mut(Term::Var(self.vars - 1))
    }

    fn var(&mut self, bound: &mut Vec<Term>) -> Term {
        if bound.is_empty() || bound.len() < 5 && self.below(2) == 0 { self.fresh(bound) } else { self.pick(bound) }
    }

    fn pair(&mut self, bound: &mut Vec<Term>) -> (Term, Term) {
        let attribute = self.pick(&ATTRIBUTES);
        let constant = self.below(8) < if attribute == "tag" { 7 } else { 1 };
        (Term::Word(attribute), if constant { self.value(attribute) } else { self.var(bound) })
    }

    fn pairs(&mut self, bound: &mut Vec<Term>) -> Pairs {
        (0..1 + self.below(2)).map(|_| self.pair(bound)).collect()
    }

    fn fact(&mut self, bound: &mut Vec<Term>) -> Clause {
        let entity = if self.below(20) == 0 { self.value("b") } else { self.var(bound) };
        let (attribute, value) = self.pair(bound);
        Clause::Fact([entity, if self.below(20) == 0 { self.fresh(bound) } else { attribute }, value])
    }

    fn body(&mut self, bound: &mut Vec<Term>, depth: usize, computes: bool) -> Vec<Clause> {
        let mut body = vec![self.fact(bound)];
        body.extend((0..self.below(4 - depth)).map(|_| self.clause(bound, depth, computes)));
        body
    }

    fn clause(&mut self, bound: &mut Vec<Term>, depth: usize, computes: bool) -> Clause {
        match self.below(if depth < 2 { 12 } else { 6 }) {
            0 | 1 => Clause::Test(self.pick(&["<", "<", "<=", "not=", "="]), self.pick(bound), self.pick(bound)),
            2 | 3 if self.rules > 0 => Clause::Call(self.below(self.rules), [self.var(bound), self.var(bound)]),
            4 if computes => Clause::Next(self.pick(bound), self.fresh(bound)),
            6 | 7 => Clause::Not(self.body(&mut bound.clone(), depth + 1, computes)),
            8 => {
                let (end, mut inner) = (self.pick(bound), bound.clone());
                let (event, (attribute, value)) = (self.fresh(&mut vec![]), self.pair(&mut inner));
                let (a, b) = self.pick(&[(end, event), (event, end)]);
                Clause::Not(vec![Clause::Fact([event, attribute, value]), Clause::Test("<", a, b)])
            }
            9 => {
                let (from, to) = (self.pick(bound), self.var(bound));
                let mut branch = |link: Fact| {
                    let unless = Clause::Not(self.body(&mut bound.clone(), depth + 1, computes));
                    [Clause::Fact(link), unless].into_iter().take(1 + self.below(2)).collect()
                };
                Clause::Or(vec![branch([from, Term::Word("a"), to]), branch([to, Term::Word("b"), from])])
            }
            10 => {
                let (group, counted) = (self.pick(bound), self.fresh(&mut vec![]));
                let mut inner = [&bound[..], &[counted]].concat();
                let body = vec![Clause::Fact([counted, Term::Word("a"), group]), self.clause(&mut inner, 2, false)];
                Clause::Total(self.pick(&["count", "sum", "min", "max"]), self.fresh(bound), counted, body)
            }
            _ => self.fact(bound),
        }
    }

    fn rule(&mut self) -> Vec<([Term; 2], Vec<Clause>)> {
        let [from, step, to] = [(); 3].map(|()| self.fresh(&mut vec![]));
        let link = |a, b| Clause::Fact([a, Term::Word("b"), b]);
        let mut first = vec![link(from, to)];
        first.extend((self.below(2) == 0).then(|| self.clause(&mut vec![from, to], 1, false)));
        let again = |a, b| Clause::Call(self.rules, [a, b]);
        let mut ways = vec![
            vec![link(from, step), again(step, to)],
            vec![again(from, step), link(step, to)],
            vec![again(from, step), again(step, to)],
            vec![again(to, from), Clause::Fact([from, Term::Word("a"), step])],
            vec![Clause::Fact([from, Term::Word("a"), step]), link(to, step)],
        ];
        let mut second = ways.swap_remove(self.below(5));
        second.extend((self.below(3) == 0).then(|| self.clause(&mut vec![from, step, to], 1, false)));
        let mut definitions = vec![([from, to], first), ([from, to], second)];
        definitions.extend((self.below(4) == 0).then(|| ([from, self.value("a")], vec![link(from, step)])));
        self.rules += 1;
        definitions
    }

    pub fn program(&mut self) -> Program {
        let rules = (0..self.below(3)).map(|_| self.rule()).collect();
        let (mut bound, mut stages, mut pattern) = (vec![], vec![], vec![]);
        for _ in 0..self.below(4) {
            let before = stages.last().copied();
            pattern.push(Clause::Stage(self.fresh(&mut stages), before, self.pairs(&mut bound)));
        }
        bound.extend(&stages);
        for _ in 0..if stages.len() > 1 { self.below(3) } else { 0 } {
            let to = 1 + self.below(stages.len() - 1);
            let ends = [stages[self.below(to)], stages[to]];
            pattern.push(Clause::Window(self.fresh(&mut vec![]), ends, self.pairs(&mut bound.clone())));
        }
        while bound.is_empty() {
            pattern.push(self.fact(&mut bound));
        }
        pattern.extend((0..self.below(4)).map(|_| self.clause(&mut bound, 0, true)));
        let kept = 1 + self.below(bound.len() + 2);
        Program { rules, pattern, find: self.chance.shuffled(bound).into_iter().take(kept).collect(), vars: self.vars }
    }

    /// The program's text, with its clauses in a new order each time. Stages keep their order among themselves.
    pub fn text(&mut self, program: &Program) -> String {
        let find: Vec<_> = program.find.iter().map(Term::to_string).collect();
        let mut text = format!("(pattern p (find {}) {})", find.join(" "), self.clauses(&program.pattern));
        for (rule, definitions) in program.rules.iter().enumerate() {
            for ([a, b], body) in definitions {
                text += &format!("\n(rule (r{rule} {a} {b}) {})", self.clauses(body));
            }
        }
        text
    }

    fn clauses(&mut self, body: &[Clause]) -> String {
        let mut stages = body.iter().filter(|clause| matches!(clause, Clause::Stage(..)));
        let pairs = |pairs: &Pairs| pairs.iter().map(|(name, value)| format!(" {name}: {value}")).collect::<String>();
        let shuffled = self.chance.shuffled(body).into_iter().map(|clause| {
            match if matches!(clause, Clause::Stage(..)) { stages.next().unwrap() } else { clause } {
                Clause::Fact([entity, attribute, value]) => format!("[{entity} {attribute} {value}]"),
                Clause::Test(test, a, b) => format!("({test} {a} {b})"),
                Clause::Next(a, out) => format!("[(+ {a} 1) {out}]"),
                Clause::Call(rule, [a, b]) => format!("(r{rule} {a} {b})"),
                Clause::Not(body) => format!("(not {})", self.clauses(body)),
                Clause::Or(branches) => {
                    format!(
                        "(or {})",
                        branches.iter().map(|b| format!("(and {})", self.clauses(b))).collect::<String>()
                    )
                }
                Clause::Total(total, out, of, body) => {
                    format!("(aggregate {out} ({total} {of}) {})", self.clauses(body))
                }
                Clause::Stage(event, _, all) => format!("(event {event} where{})", pairs(all)),
                Clause::Window(event, [a, b], all) => {
                    format!("(unless-event {event} between {a} {b} where{})", pairs(all))
                }
            }
        });
        shuffled.collect::<Vec<_>>().join(" ")
    }
}
