//! A checked program: rules by name, and the queries that are asked of them.

use std::borrow::Cow;

use super::clause::{self, Clause, Is, Term, Var, Written};
use super::form::Form;
use super::parse::{self, Parser, Signatures};
use super::scope::{self, Names, Scopes};
use super::{closure, flow, partial, recursion};
use crate::sift::bits::Bits;
use crate::sift::diagnostic::{Report, Span};

/// The most clauses, and the most variables, in one rule or pattern.
const LARGEST_BODY: usize = 200;
const MOST_ARGUMENTS: usize = 32;
const MOST_RULES: usize = 2000;

/// One `(rule …)` form.
pub struct Definition {
    pub head: Vec<Term>,
    pub body: Vec<Clause<Term>>,
    pub vars: usize,
    /// The name of each variable, in whichever scope it is.
    pub spellings: Names,
    pub span: Span,
}

/// All the definitions of one name.
pub struct Rule {
    pub name: String,
    pub arity: usize,
    pub definitions: Vec<Definition>,
    /// Shared by rules that call each other. A rule that never reaches itself has none.
    pub cycle: Option<usize>,
    /// How many clauses it would have with every call spelt out.
    pub size: usize,
    /// Whether it, or a rule that it calls, uses a function.
    pub computes: bool,
    /// Whether a definition has been left out for its errors.
    pub is_broken: bool,
}

impl Rule {
    /// The places of the arguments that some definition takes for the entity of a fact.
    pub fn subjects(&self) -> impl Iterator<Item = usize> {
        let is_subject = |at: usize, Definition { head, body, .. }: &Definition| {
            body.iter().any(|clause| matches!(&clause.kind, Is::Fact([entity, ..]) if head.get(at) == Some(entity)))
        };
        (0..self.arity).filter(move |&at| self.definitions.iter().any(|definition| is_subject(at, definition)))
    }
}

/// A pattern, or any other body whose matches are wanted.
pub struct Query {
    pub name: String,
    pub span: Span,
    pub body: Vec<Clause<Term>>,
    pub vars: usize,
    pub spellings: Names,
    /// The variables of its outermost scope, by name.
    pub names: Names,
    /// The variables of a match.
    pub find: Names,
    /// A pattern's first stage, its first two and so on, as queries that have `stages_done`.
    pub partials: Vec<QueryId>,
    pub stages_done: Option<usize>,
}

impl Query {
    pub fn found(&self) -> Vec<Var> {
        self.find.iter().map(|(_, var)| *var).collect()
    }

    pub fn var(&self, name: &str) -> Option<Var> {
        scope::find(&self.names, name)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct QueryId(usize);

#[derive(Default)]
pub struct Program {
    pub rules: Vec<Rule>,
    pub queries: Vec<Query>,
}

impl Program {
    /// The clauses of every rule, and then of every query.
    pub fn bodies(&self) -> impl Iterator<Item = &[Clause<Term>]> {
        let definitions = self.rules.iter().flat_map(|rule| &rule.definitions).map(|definition| &definition.body[..]);
        definitions.chain(self.queries.iter().map(|query| &query.body[..]))
    }
}

impl std::ops::Index<QueryId> for Program {
    type Output = Query;
    fn index(&self, id: QueryId) -> &Query {
        &self.queries[id.0]
    }
}

/// Checks rules, and then queries against them. What is wrong goes to the report.
pub struct Builder {
    pub program: Program,
    signatures: Signatures,
    event_mark: &'static str,
}

impl Builder {
    /// `forms` are all the `(rule …)` forms, which may call each other in any order.
    pub fn new(forms: &[&Form], report: &mut Report) -> Builder {
        Builder::marking("type", forms, report)
    }

    /// The same, where stages know events by another attribute.
    pub fn marking(event_mark: &'static str, forms: &[&Form], report: &mut Report) -> Builder {
        let mut builder = Builder { program: Program::default(), signatures: Signatures::default(), event_mark };
        let declared: Vec<_> = forms.iter().filter_map(|form| Some((builder.declare(form, report)?, *form))).collect();
        for (rule, form) in declared {
            let definition = builder.define(form, report);
            builder.program.rules[rule].is_broken |= definition.is_none();
            builder.program.rules[rule].definitions.extend(definition);
        }
        recursion::check(&mut builder.program.rules, report);
        closure::linearise(&mut builder.program.rules);
        builder
    }

    fn declare(&mut self, form: &Form, report: &mut Report) -> Option<usize> {
        let Some((head, (name, args))) = form.items().get(1).and_then(|head| Some((head, head.call()?))) else {
            report.error(form.span, "this rule has no head").hint("write (rule (name ?a ?b) clause…)");
            return None;
        };
        let rules = &mut self.program.rules;
        let problem = match self.signatures.get(name) {
            Some(&(rule, arity)) if arity == args.len() => return Some(rule),
            Some((_, arity)) => {
                format!("`{name}` takes {} arguments here, but {arity} where it is first defined", args.len())
            }
            None if parse::is_reserved(name) => format!("`{name}` is a word of the language, and cannot name a rule"),
            None if args.len() > MOST_ARGUMENTS => format!("a rule takes at most {MOST_ARGUMENTS} arguments"),
            None if rules.len() == MOST_RULES => format!("there can be at most {MOST_RULES} rules"),
            None => {
                let (name, arity) = (name.to_owned(), args.len());
                self.signatures.insert(name.clone(), (rules.len(), arity));
                rules.push(Rule {
                    name,
                    arity,
                    definitions: vec![],
                    cycle: None,
                    size: 0,
                    computes: false,
                    is_broken: false,
                });
                return Some(rules.len() - 1);
            }
        };
        report.error(head.span, problem);
        None
    }

    fn define(&self, form: &Form, report: &mut Report) -> Option<Definition> {
        let items = form.items();
        let head =
            Parser { rules: &self.signatures, report, event_mark: self.event_mark }.terms(&items[1].items()[1..])?;
        let checked = self.check(form.span, &items[2..], &[], &head, "is in the head of this rule", report)?;
        Some(Definition {
            head: checked.results,
            body: checked.body,
            vars: checked.vars,
            spellings: checked.spellings,
            span: form.span,
        })
    }

    /// Adds a query. `given` names the variables that have their values from the caller.
    pub fn query(
        &mut self,
        name: &str,
        span: Span,
        forms: &[Form],
        given: &[&str],
        report: &mut Report,
    ) -> Option<QueryId> {
        let is_find = |form: &&Form| matches!(form.call(), Some(("find", _)));
        let finds: Vec<_> = forms.iter().filter(is_find).collect();
        let clauses: Cow<[Form]> =
            if finds.is_empty() { forms.into() } else { forms.iter().filter(|form| !is_find(form)).cloned().collect() };
        if let Some(second) = finds.get(1) {
            report.error(second.span, "there is already a `find`").hint("list all the variables in one");
        }
        let listed = finds.first().map_or(&[][..], |find| &find.items()[1..]);
        let results = Parser { rules: &self.signatures, report, event_mark: self.event_mark }
            .variables(listed)
            .unwrap_or_default();
        let Checked { body, vars, mut names, spellings, .. } =
            self.check(span, &clauses, given, &results, "is to be found", report)?;
        names.retain(|(name, _)| name.starts_with('?'));
        let mut find = names.clone();
        if !finds.is_empty() {
            let place = |name: &str| listed.iter().position(|form| form.var() == Some(name));
            find.retain(|(name, _)| place(name).is_some());
            find.sort_by_key(|(name, _)| place(name));
        }
        Some(self.add(Query {
            name: name.into(),
            span,
            body,
            vars,
            spellings,
            names,
            find,
            partials: vec![],
            stages_done: None,
        }))
    }

    fn add(&mut self, query: Query) -> QueryId {
        self.program.queries.push(query);
        QueryId(self.program.queries.len() - 1)
    }

    /// Adds a `(pattern NAME …)` form.
    pub fn pattern(&mut self, form: &Form, report: &mut Report) -> Option<QueryId> {
        match form.items() {
            [_, name, body @ ..] if let (Some(text), [_, ..]) = (name.text(), body) => {
                let id = self.query(text, name.span, body, &[], report)?;
                let stages = body.iter().filter(|form| matches!(form.call(), Some(("event", _))));
                let stages: Vec<Span> = stages.map(|stage| stage.span).collect();
                for done in 1..stages.len() {
                    let partial = self.add(partial::first_stages(&self.program[id], &stages, done));
                    self.program.queries[id.0].partials.push(partial);
                }
                Some(id)
            }
            _ => {
                report.error(form.span, "a pattern needs a name and a clause").hint("write (pattern name clause…)");
                None
            }
        }
    }

    fn check(
        &self,
        span: Span,
        forms: &[Form],
        given: &[&str],
        results: &[Written],
        usage: &str,
        report: &mut Report,
    ) -> Option<Checked> {
        let before = report.count();
        let too_large = |report: &mut Report, what: &str| {
            report.error(span, format!("this has more than {LARGEST_BODY} {what}")).hint("move part of it into a rule");
            None
        };
        if forms.len() > LARGEST_BODY {
            return too_large(report, "clauses");
        }
        let written = Parser { rules: &self.signatures, report, event_mark: self.event_mark }.body(forms);
        // A clause that could not be read may have been the one to bind a name, so its scope is not judged.
        if report.count() > before {
            return None;
        }
        let (mut clauses, mut terms) = (0, 0);
        clause::walk(&written, &mut |clause, _| {
            clauses += usize::from(!matches!(clause.kind, Is::Or { .. }));
            terms += clause.terms().count();
        });
        if clauses > LARGEST_BODY || terms > LARGEST_BODY * MOST_ARGUMENTS {
            return too_large(report, "clauses");
        }
        let mut scopes = Scopes { report, count: 0, spellings: Names::new() };
        let mut names: Names = given.iter().map(|name| (name.to_string(), scopes.fresh())).collect();
        scopes.spellings.clone_from(&names);
        let body = scopes.body(&written, &mut names);
        let results: Vec<_> = results.iter().map(|term| scopes.needed(term, &names, usage)).collect();
        let (vars, spellings) = (scopes.count, scopes.spellings);
        if vars > LARGEST_BODY {
            return too_large(report, "variables");
        }
        if report.count() > before {
            return None;
        }
        let outermost: Bits = names.iter().map(|(_, var)| *var).collect();
        if let Some(clause) = flow::circular(&flow::analyse(&body, outermost), (0..given.len()).collect()) {
            report
                .error(clause.span, "this clause waits for its own result")
                .hint("bind what it starts from with a fact");
            return None;
        }
        Some(Checked { body, vars, names, spellings, results })
    }
}

struct Checked {
    body: Vec<Clause<Term>>,
    vars: usize,
    names: Names,
    spellings: Names,
    results: Vec<Term>,
}
