//! Settles which variable each name means, and reports names that nothing binds.

use super::clause::{Clause, Is, Term, Total, Var, Written};
use crate::sift::diagnostic::{Report, Span};

/// The names in reach, in the order in which they were first bound.
pub type Names = Vec<(String, Var)>;

pub struct Scopes<'a> {
    pub report: &'a mut Report,
    /// How many variables have been numbered.
    pub count: usize,
    /// The name of each, in whichever scope it is.
    pub spellings: Names,
}

pub fn find(names: &Names, name: &str) -> Option<Var> {
    names.iter().find(|(known, _)| known == name).map(|(_, var)| *var)
}

/// The names to which a body gives values, whatever is bound outside it.
fn bound_by(body: &[Clause<Written>]) -> Vec<&str> {
    let mut bound = Vec::new();
    for clause in body {
        match &clause.kind {
            Is::Fact(_) | Is::Call { .. } => bound.extend(named(clause.terms())),
            Is::Compute { out, .. } | Is::Aggregate { out, .. } => bound.extend(named([out])),
            Is::Or { join, branches } => {
                let mut each =
                    branches.iter().map(|branch| bound_by(branch)).chain(join.iter().map(|j| named(j).collect()));
                let mut common = each.next().unwrap_or_default();
                each.for_each(|other| common.retain(|name| other.contains(name)));
                bound.extend(common);
            }
            Is::Test(..) | Is::Not { .. } => {}
        }
    }
    bound
}

fn named<'a>(terms: impl IntoIterator<Item = &'a Written>) -> impl Iterator<Item = &'a str> {
    terms.into_iter().filter_map(|term| match term {
        Written::Var(name, _) => Some(name.as_str()),
        _ => None,
    })
}

impl Scopes<'_> {
    pub fn fresh(&mut self) -> Var {
        self.count += 1;
        self.count - 1
    }

    /// Numbers the variables of `body`, and adds those that it binds to `names`.
    pub fn body(&mut self, body: &[Clause<Written>], names: &mut Names) -> Vec<Clause<Term>> {
        for name in bound_by(body) {
            if find(names, name).is_none() {
                names.push((name.into(), self.fresh()));
                self.spellings.extend(names.last().cloned());
            }
        }
        body.iter().map(|clause| Clause { kind: self.clause(clause, names), span: clause.span }).collect()
    }

    /// A term that must have its value from elsewhere. `usage` completes "`?x` …, but nothing gives it a value".
    pub fn needed(&mut self, term: &Written, names: &Names, usage: &str) -> Term {
        match term {
            Written::Const(value) => return Term::Const(value.clone()),
            Written::Var(name, _) if let Some(var) = find(names, name) => return Term::Var(var),
            Written::Var(name, span) => {
                let known = names.iter().map(|(name, _)| name).filter(|name| name.starts_with('?'));
                let problem = self.report.error(*span, format!("`{name}` {usage}, but nothing gives it a value"));
                problem.hint(format!("bind it with a fact such as [{name} type character]")).suggest(name, known);
            }
            Written::Any(span) => {
                self.report.error(*span, format!("`_` {usage}, but it has no value")).hint("use a variable");
            }
        }
        Term::Var(self.fresh())
    }

    fn binding(&mut self, term: &Written, names: &Names) -> Term {
        match term {
            Written::Any(_) => Term::Var(self.fresh()),
            _ => self.needed(term, names, "is used here"),
        }
    }

    /// The names that the inside of a clause shares with the outside.
    fn shared(&mut self, join: Option<&[Written]>, names: &Names, usage: &str) -> Names {
        let Some(listed) = join else { return names.clone() };
        let vars: Vec<_> = listed.iter().filter_map(|term| self.needed(term, names, usage).var()).collect();
        named(listed).map(String::from).zip(vars).collect()
    }

    fn clause(&mut self, clause: &Clause<Written>, names: &Names) -> Is<Term> {
        match &clause.kind {
            Is::Fact(terms) => Is::Fact(terms.each_ref().map(|term| self.binding(term, names))),
            Is::Test(test, terms) => {
                Is::Test(*test, terms.each_ref().map(|term| self.needed(term, names, "is tested")))
            }
            Is::Compute { function, args, out } => Is::Compute {
                function: *function,
                args: args.iter().map(|arg| self.needed(arg, names, "is given to a function")).collect(),
                out: self.binding(out, names),
            },
            Is::Call { rule, args } => {
                Is::Call { rule: *rule, args: args.iter().map(|arg| self.binding(arg, names)).collect() }
            }
            Is::Not { join, body } => {
                let mut inner = self.shared(join.as_deref(), names, "is shared with the outside of this `not-join`");
                Is::Not { join: None, body: self.body(body, &mut inner) }
            }
            Is::Or { join, branches } => {
                let shared = self.shared(join.as_deref(), names, "is shared by every branch of this `or-join`");
                if join.is_none() {
                    self.check_branches(clause.span, branches, names);
                }
                Is::Or {
                    join: None,
                    branches: branches.iter().map(|branch| self.body(branch, &mut shared.clone())).collect(),
                }
            }
            Is::Aggregate { total, out, over, body } => {
                let mut inner = names.clone();
                let body = self.body(body, &mut inner);
                let mut over: Vec<_> = over.iter().map(|term| self.needed(term, &inner, "is totalled")).collect();
                if *total == Total::Sum {
                    let own = inner[names.len()..].iter().filter(|(name, _)| name.starts_with('?'));
                    over.extend(own.map(|(_, var)| Term::Var(*var)));
                }
                Is::Aggregate { total: *total, out: self.binding(out, names), over, body }
            }
        }
    }

    fn check_branches(&mut self, span: Span, branches: &[Vec<Clause<Written>>], names: &Names) {
        let lopsided = |name: &&str| name.starts_with('?') && find(names, name).is_none();
        if let Some(name) = branches.iter().flat_map(|branch| bound_by(branch)).find(lopsided) {
            let problem = self.report.error(span, format!("only some branches of this `or` bind `{name}`"));
            problem.hint("bind the same variables in each, or list the shared ones with (or-join [?a] …)");
        }
    }
}
