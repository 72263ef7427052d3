//! The language's meaning, written as plainly as it can be: no plan, no index, and every rule worked out in full.

use std::collections::BTreeSet;

use super::random::{Clause, Fact, Pairs, Program, Term};

/// Each variable's value, or the variable itself while it has none.
type Env = Vec<Term>;

struct Naive<'a> {
    facts: &'a BTreeSet<Fact>,
    rules: Vec<BTreeSet<[Term; 2]>>,
}

pub fn matches(program: &Program, facts: &BTreeSet<Fact>) -> BTreeSet<String> {
    let (mut naive, blank) = (Naive { facts, rules: vec![] }, Vec::from_iter((0..program.vars).map(Term::Var)));
    for (number, definitions) in program.rules.iter().enumerate() {
        naive.rules.push(BTreeSet::new());
        loop {
            let rows = definitions.iter().flat_map(|(head, body)| {
                naive.body(body, &blank).into_iter().map(|env| head.map(|term| read(term, &env)))
            });
            let rows: BTreeSet<_> = rows.collect();
            if std::mem::replace(&mut naive.rules[number], rows) == naive.rules[number] {
                break;
            }
        }
    }
    let show = |env: Env| {
        let pairs = program.find.iter().map(|&var| format!("{}={}", &var.to_string()[1..], read(var, &env)));
        Vec::from_iter(pairs.collect::<BTreeSet<_>>()).join(" ")
    };
    naive.body(&program.pattern, &blank).into_iter().map(show).collect()
}

fn read(term: Term, env: &Env) -> Term {
    if let Term::Var(var) = term { env[var] } else { term }
}

fn unify(terms: &[Term], values: &[Term], env: &Env) -> Option<Env> {
    let mut env = std::borrow::Cow::Borrowed(env);
    for (&term, &value) in terms.iter().zip(values) {
        match read(term, &env) {
            Term::Var(var) => env.to_mut()[var] = value,
            known if known == value => {}
            _ => return None,
        }
    }
    Some(env.into_owned())
}

fn event(event: Term, pairs: &Pairs) -> Vec<Clause> {
    let pairs = [(Term::Word("type"), Term::Word("event"))].into_iter().chain(pairs.iter().copied());
    pairs.map(|(attribute, value)| Clause::Fact([event, attribute, value])).collect()
}

impl Naive<'_> {
    fn body(&self, body: &[Clause], env: &Env) -> BTreeSet<Env> {
        let step = |envs: BTreeSet<Env>, clause| envs.iter().flat_map(|env| self.clause(clause, env)).collect();
        body.iter().fold([env.clone()].into(), step)
    }

    fn clause(&self, clause: &Clause, env: &Env) -> Vec<Env> {
        let only_if = |holds: bool| Vec::from_iter(holds.then(|| env.clone()));
        let giving = |out: Term, n: Option<i64>| Vec::from_iter(n.and_then(|n| unify(&[out], &[Term::Int(n)], env)));
        let int = |term: Term, env: &Env| if let Term::Int(n) = read(term, env) { Some(n) } else { None };
        match clause {
            Clause::Fact(terms) => self.facts.iter().filter_map(|fact| unify(terms, fact, env)).collect(),
            Clause::Call(rule, args) => self.rules[*rule].iter().filter_map(|row| unify(args, row, env)).collect(),
            Clause::Test(test, a, b) => {
                let ordered = int(*a, env).is_some() == int(*b, env).is_some();
                let (a, b) = (read(*a, env), read(*b, env));
                only_if(match *test {
                    "<" => ordered && a < b,
                    "<=" => ordered && a <= b,
                    "=" => a == b,
                    _ => a != b,
                })
            }
            Clause::Next(a, out) => giving(*out, int(*a, env).map(|n| n + 1)),
            Clause::Not(body) => only_if(self.body(body, env).is_empty()),
            Clause::Or(branches) => branches.iter().flat_map(|branch| self.body(branch, env)).collect(),
            Clause::Total(total, out, of, body) => {
                let values: Vec<i64> = self.body(body, env).iter().filter_map(|inner| int(*of, inner)).collect();
                let result = match *total {
                    "count" => Some(BTreeSet::from_iter(values).len() as i64),
                    "sum" => Some(values.iter().sum()),
                    "min" => values.into_iter().min(),
                    _ => values.into_iter().max(),
                };
                giving(*out, result)
            }
            Clause::Stage(this, before, pairs) => {
                let mut body = event(*this, pairs);
                body.extend(before.map(|before| Clause::Test("<", before, *this)));
                Vec::from_iter(self.body(&body, env))
            }
            Clause::Window(this, [from, to], pairs) => {
                let mut body = event(*this, pairs);
                body.extend([Clause::Test("<", *from, *this), Clause::Test("<", *this, *to)]);
                only_if(self.body(&body, env).is_empty())
            }
        }
    }
}
