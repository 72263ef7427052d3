//! A file of rules and patterns, checked and ready to sift with.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::diagnostic::{Diagnostic, Error, Report, Span, nearest};
use super::lang::clause::{Is, Term, walk};
use super::lang::for_logs::{self, EVENT_MARK};
use super::lang::form::{Form, Kind};
use super::lang::{Builder, Program, Query, QueryId, foreign, form};
use super::run::Runaway;
use super::value::Value;

/// Checked rules and patterns. A clone shares them.
#[derive(Clone)]
pub struct Rules {
    pub(super) program: Arc<Program>,
    pub(super) report: Arc<Report>,
    patterns: Arc<[QueryId]>,
}

/// One pattern of some [`Rules`].
#[derive(Clone, Copy)]
pub struct Pattern<'a> {
    pub(super) rules: &'a Rules,
    pub(super) id: QueryId,
}

impl Rules {
    /// Reads and checks the text of a rules file. `name` is what errors call the file.
    pub fn parse(name: &str, text: &str) -> Result<Rules, Error> {
        let mut report = Report::default();
        let whole = report.add_file(name, text);
        let forms = form::read(whole, &mut report);
        let rules: Vec<_> = forms.iter().filter(|form| matches!(form.call(), Some(("rule", _)))).collect();
        let mut builder = Builder::marking(EVENT_MARK, &rules, &mut report);
        let (mut patterns, mut names) = (Vec::new(), FxHashMap::default());
        for form in &forms {
            match form.call() {
                Some(("pattern", rest)) => {
                    if let Some(name) = rest.first().and_then(|name| name.text())
                        && let Some(first) = names.insert(name, form.span)
                    {
                        let message = format!("there is already a pattern named `{name}`, at {}", report.place(first));
                        report.error(rest[0].span, message).hint("give this one another name");
                    }
                    patterns.extend(builder.pattern(form, &mut report));
                }
                Some((word, _)) if word == "rule" || is_for_another_reader(form, &rules) => {}
                _ if let Some(advice) = foreign::advice(text.get(form.span.start..).unwrap_or(text)) => {
                    report.error(form.span, "this is neither a rule nor a pattern").hint(advice);
                    break;
                }
                other => {
                    let problem = report.error(form.span, "this is neither a rule nor a pattern");
                    problem.hint("a file holds (rule …) and (pattern …); is there a `)` too many above?");
                    problem.suggest(other.map_or("", |(word, _)| word), ["rule", "pattern"]);
                }
            }
        }
        report.conclude()?;
        for_logs::adapt(&mut builder.program);
        Ok(Rules { program: builder.program.into(), report: report.into(), patterns: patterns.into() })
    }

    /// Every pattern, in the order of the file.
    pub fn patterns(&self) -> impl Iterator<Item = Pattern<'_>> {
        self.patterns.iter().map(|&id| Pattern { rules: self, id })
    }

    /// Each attribute that they ask for, and where they first do.
    pub(crate) fn attributes(&self) -> Vec<(&str, Span)> {
        let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
        for body in self.program.bodies() {
            walk(body, &mut |clause, _| match &clause.kind {
                Is::Fact([_, Term::Const(Value::Text(name)), _]) if &**name != EVENT_MARK && seen.insert(name) => {
                    found.push((&**name, clause.span))
                }
                _ => {}
            });
        }
        found
    }

    /// The pattern of this name.
    pub fn pattern(&self, name: &str) -> Option<Pattern<'_>> {
        self.patterns().find(|pattern| pattern.name() == name)
    }
}

/// Whether a form is some other program's, such as a pack's `(goal …)`, and no misspelt definition or stray clause.
fn is_for_another_reader(form: &Form, rules: &[&Form]) -> bool {
    let Some((word, arguments)) = form.call() else { return false };
    let is_misspelt = ["rule", "pattern"].iter().any(|own| word.contains(own) || nearest(word, [own]).is_some());
    let has_variable = arguments.iter().any(|argument| matches!(argument.kind, Kind::Var(_) | Kind::Any));
    // A rule may share its name with another program's form, so the arguments must fit too.
    let calls = |rule: &&Form| {
        let head = rule.items().get(1).and_then(Form::call);
        head.is_some_and(|(name, parameters)| name == word && parameters.len() == arguments.len())
            && arguments.iter().all(|argument| argument.items().is_empty())
    };
    word.chars().all(|c| c.is_alphabetic() || c == '-')
        && !(is_misspelt || has_variable || rules.iter().any(calls) || super::lang::is_reserved(word))
}

impl PartialEq for Pattern<'_> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.rules.program, &other.rules.program) && self.id == other.id
    }
}

impl<'a> Pattern<'a> {
    pub(super) fn blame(self, runaway: Runaway) -> Diagnostic {
        let mut problem = runaway.diagnostic(&self.rules.program, &self.rules.report);
        problem.hint = problem.hint.map(|hint| hint + "; if it is meant, `--budget 10` allows ten times the work");
        problem
    }

    #[cfg(feature = "cli")]
    pub(crate) fn program(self) -> &'a Program {
        &self.rules.program
    }

    pub(crate) fn query(self) -> &'a Query {
        &self.rules.program[self.id]
    }

    /// Its name.
    pub fn name(self) -> &'a str {
        &self.query().name
    }

    /// Patterns of the same name for its first stage, its first two, and so on up to the last but one.
    ///
    /// Their matches are this one's partial matches: those stages have happened, and no window has shut on them since.
    pub fn partials(self) -> impl Iterator<Item = Pattern<'a>> {
        self.query().partials.iter().map(move |&id| Pattern { id, ..self })
    }

    /// How many stages have happened, if this is one of a pattern's [`partials`](Self::partials).
    pub fn stages_done(self) -> Option<usize> {
        self.query().stages_done
    }

    /// The variables of a match, without their `?`.
    pub fn variables(self) -> impl Iterator<Item = &'a str> {
        self.query().find.iter().map(|(name, _)| &name[1..])
    }
}
