//! Turns forms into clauses.

use rustc_hash::FxHashMap;

use super::clause::{Clause, Function, Is, Test, Total, Written};
use super::foreign::advice;
use super::form::{Form, Kind};
use super::stages::{before, name_of};
use crate::sift::diagnostic::{Report, Span};
use crate::sift::value::Value;

pub(super) type Body = Vec<Clause<Written>>;

/// Each test, and whether its arguments run backwards.
const TESTS: [(&str, Test, bool); 7] = [
    ("=", Test::Equal, false),
    ("not=", Test::Differs, false),
    ("!=", Test::Differs, false),
    ("<", Test::Less, false),
    ("<=", Test::AtMost, false),
    (">", Test::Less, true),
    (">=", Test::AtMost, true),
];
/// Each function, with the least and the most arguments that it takes.
const FUNCTIONS: [(&str, Function, usize, usize); 15] = [
    ("+", Function::Add, 1, usize::MAX),
    ("-", Function::Subtract, 1, usize::MAX),
    ("*", Function::Multiply, 1, usize::MAX),
    ("/", Function::Divide, 1, usize::MAX),
    ("abs", Function::Abs, 1, 1),
    ("quot", Function::Quot, 2, 2),
    ("mod", Function::Mod, 2, 2),
    ("min", Function::Min, 1, usize::MAX),
    ("max", Function::Max, 1, usize::MAX),
    ("str", Function::Str, 1, usize::MAX),
    ("lower-case", Function::LowerCase, 1, 1),
    ("upper-case", Function::UpperCase, 1, 1),
    ("includes?", Function::Includes, 2, 2),
    ("starts-with?", Function::StartsWith, 2, 2),
    ("ends-with?", Function::EndsWith, 2, 2),
];
const TOTALS: [(&str, Total); 4] =
    [("count", Total::Count), ("sum", Total::Sum), ("min", Total::Min), ("max", Total::Max)];
const KEYWORDS: [&str; 10] =
    ["not", "not-join", "or", "or-join", "and", "eventSequence", "aggregate", "event", "unless-event", "find"];

impl Test {
    pub fn word(self) -> &'static str {
        TESTS.iter().find(|test| test.1 == self).map_or("", |test| test.0)
    }
}

impl Function {
    pub fn word(self) -> &'static str {
        FUNCTIONS.iter().find(|function| function.1 == self).map_or("", |function| function.0)
    }
}

impl Total {
    pub fn word(self) -> &'static str {
        TOTALS.iter().find(|total| total.1 == self).map_or("", |total| total.0)
    }
}

pub fn is_reserved(name: &str) -> bool {
    KEYWORDS.contains(&name) || TESTS.iter().any(|test| test.0 == name)
}

/// A rule's number and how many arguments it takes, by name.
pub type Signatures = FxHashMap<String, (usize, usize)>;

pub struct Parser<'a> {
    pub rules: &'a Signatures,
    pub report: &'a mut Report,
    /// The attribute that has the value `event` in every event.
    pub event_mark: &'static str,
}

impl Parser<'_> {
    pub(super) fn fail<T>(&mut self, span: Span, message: impl Into<String>, hint: impl Into<String>) -> Option<T> {
        self.report.error(span, message).hint(hint);
        None
    }

    /// The clauses of a pattern, a rule or a nested body. Its stages are ordered among themselves.
    pub fn body(&mut self, forms: &[Form]) -> Body {
        let (mut body, mut stages) = (Vec::new(), Vec::new());
        for form in forms {
            match form.call() {
                Some(("event", rest)) => drop(self.stage(form.span, rest, &mut stages, &mut body)),
                Some(("unless-event", _)) => {}
                _ => drop(self.clause(form, &mut body)),
            }
        }
        for form in forms {
            if let Some(("unless-event", rest)) = form.call() {
                self.window(form.span, rest, &stages, &mut body);
            }
        }
        body
    }

    pub fn term(&mut self, form: &Form) -> Option<Written> {
        match &form.kind {
            Kind::Var(name) => Some(Written::Var(name.clone(), form.span)),
            Kind::Any => Some(Written::Any(form.span)),
            Kind::Word { word, .. } => Some(Written::Const(word.as_str().into())),
            Kind::Literal(value) => Some(Written::Const(value.clone())),
            Kind::List(_) | Kind::Vector(_) => {
                self.fail(form.span, "a variable or a value belongs here", "name a result first, as in [(+ ?a 1) ?out]")
            }
        }
    }

    pub fn terms(&mut self, forms: &[Form]) -> Option<Vec<Written>> {
        let terms: Vec<_> = forms.iter().map(|form| self.term(form)).collect();
        terms.into_iter().collect()
    }

    pub fn variables(&mut self, forms: &[Form]) -> Option<Vec<Written>> {
        match forms.iter().find(|form| form.var().is_none()) {
            Some(form) => self.fail(form.span, "only variables can be listed here", "a variable starts with `?`"),
            None => self.terms(forms),
        }
    }

    pub(super) fn clause(&mut self, form: &Form, body: &mut Body) -> Option<()> {
        let span = form.span;
        let kind = match (&form.kind, form.call()) {
            (Kind::Vector(items), _) => match &items[..] {
                [test] if test.call().is_some() => return self.clause(test, body),
                [call, out] if let Some(("get-else", args)) = call.call() => self.get_else(call.span, args, out)?,
                [call, out] if call.call().is_some() => self.compute(call, out)?,
                [entity, attribute] => Is::Fact([self.term(entity)?, self.term(attribute)?, Written::Any(span)]),
                [entity, attribute, value] => Is::Fact([self.term(entity)?, self.term(attribute)?, self.term(value)?]),
                _ if let Some(advice) = advice(self.report.text(span)) => {
                    return self.fail(span, "this is no clause", advice);
                }
                _ => {
                    return self.fail(
                        span,
                        "a fact has two or three parts",
                        "write [?entity attribute value], and quote text with spaces",
                    );
                }
            },
            (_, Some((word @ ("not" | "or" | "and"), []))) => {
                return self.fail(span, format!("this `{word}` is empty"), "give it at least one clause");
            }
            (_, Some(("and", rest))) => {
                body.extend(self.body(rest));
                return Some(());
            }
            (_, Some(("not", rest))) => Is::Not { join: None, body: self.body(rest) },
            (_, Some(("or", rest))) => Is::Or { join: None, branches: self.branches(rest) },
            (_, Some((word @ ("not-join" | "or-join"), rest))) => {
                let [Form { kind: Kind::Vector(listed), .. }, _, ..] = rest else {
                    let hint = format!("write ({word} [?a ?b] clause…)");
                    return self.fail(span, format!("`{word}` takes a list of variables and then clauses"), hint);
                };
                let join = Some(self.variables(listed)?);
                match word {
                    "not-join" => Is::Not { join, body: self.body(&rest[1..]) },
                    _ => Is::Or { join, branches: self.branches(&rest[1..]) },
                }
            }
            (_, Some(("eventSequence", rest))) => {
                let events: Vec<_> = rest.iter().map(|event| self.event(event)).collect::<Option<_>>()?;
                body.extend(events.iter().map(|event| self.is_event(event, span)));
                body.extend(events.windows(2).map(|pair| before(&pair[0], &pair[1], span)));
                return Some(());
            }
            (_, Some(("aggregate", rest))) => self.aggregate(span, rest)?,
            (_, Some((word @ ("event" | "unless-event" | "find"), _))) => {
                return self.fail(span, format!("`{word}` cannot stand here"), "move it out to the pattern itself");
            }
            (_, Some((word, rest))) => match TESTS.iter().find(|test| test.0 == word) {
                Some(&(_, test, backwards)) => return self.chain(span, test, backwards, rest, body),
                None if self.rules.contains_key(word) => self.call(form, word, rest)?,
                None if word == "missing?" => self.missing(span, rest)?,
                None if function_named(word).is_some() && word.ends_with('?') => {
                    self.compute(form, &Form { kind: Kind::Literal(Value::Bool(true)), span })?
                }
                None => self.call(form, word, rest)?,
            },
            _ => {
                let hint = advice(self.report.text(span)).unwrap_or("write a fact in [ ], or a rule or a test in ( )");
                return self.fail(span, "this is no clause", hint);
            }
        };
        body.push(Clause { kind, span });
        Some(())
    }

    fn branches(&mut self, forms: &[Form]) -> Vec<Body> {
        forms.iter().map(|form| self.body(std::slice::from_ref(form))).collect()
    }

    fn chain(&mut self, span: Span, test: Test, backwards: bool, forms: &[Form], body: &mut Body) -> Option<()> {
        if forms.len() < 2 {
            return self.fail(span, "a test compares at least two things", "write it as in (< ?a ?b)");
        }
        let mut terms = self.terms(forms)?;
        if backwards {
            terms.reverse();
        }
        body.extend(
            terms.windows(2).map(|pair| Clause { kind: Is::Test(test, [pair[0].clone(), pair[1].clone()]), span }),
        );
        Some(())
    }

    fn compute(&mut self, call: &Form, out: &Form) -> Option<Is<Written>> {
        let (name, args) = call.call()?;
        let Some(&(_, function, least, most)) = function_named(name) else {
            let known = FUNCTIONS.map(|function| function.0);
            let problem = self.report.error(call.span, format!("no function named `{name}`"));
            problem
                .hint(format!("the functions are {}", known.join(" ")))
                .suggest(name, known.iter().filter(|n| n.len() > 1));
            return None;
        };
        if !(least..=most).contains(&args.len()) {
            let (wanted, args) = match most {
                1 => ("one argument", "?a"),
                2 => ("two arguments", "?a ?b"),
                _ => ("at least one argument", "?a ?b"),
            };
            return self.fail(call.span, format!("`{name}` takes {wanted}"), format!("write [({name} {args}) ?out]"));
        }
        Some(Is::Compute { function, args: self.terms(args)?, out: self.term(out)? })
    }

    /// That an entity has no value for an attribute. DataScript names its database first, as `$`, which is passed over.
    fn missing(&mut self, span: Span, args: &[Form]) -> Option<Is<Written>> {
        let [entity, attribute] = without_database(args) else {
            return self.fail(span, "`missing?` takes an entity and an attribute", "write (missing? ?e target)");
        };
        let (entity, attribute) = (self.term(entity)?, self.term(attribute)?);
        let join = [&entity, &attribute].into_iter().filter(|term| name_of(term).is_some()).cloned().collect();
        let fact = Clause { kind: Is::Fact([entity, attribute, Written::Any(span)]), span };
        Some(Is::Not { join: Some(join), body: vec![fact] })
    }

    /// An entity's values for an attribute, or with none, the one given.
    fn get_else(&mut self, span: Span, args: &[Form], out: &Form) -> Option<Is<Written>> {
        let args @ [entity, attribute, otherwise] = without_database(args) else {
            let hint = "write [(get-else ?e force 0) ?out]";
            return self.fail(span, "`get-else` takes an entity, an attribute and a value for when it has none", hint);
        };
        let (out, lacks) = (self.term(out)?, self.missing(span, &args[..2])?);
        let has = Is::Fact([self.term(entity)?, self.term(attribute)?, out.clone()]);
        let given = Is::Compute { function: Function::Same, args: vec![self.term(otherwise)?], out };
        let branch = |kinds: Vec<Is<Written>>| kinds.into_iter().map(|kind| Clause { kind, span }).collect();
        Some(Is::Or { join: None, branches: vec![branch(vec![has]), branch(vec![lacks, given])] })
    }

    fn call(&mut self, form: &Form, name: &str, args: &[Form]) -> Option<Is<Written>> {
        let Some(&(rule, arity)) = self.rules.get(name) else {
            let problem = self.report.error(form.items()[0].span, format!("no rule named `{name}`"));
            if FUNCTIONS.iter().any(|function| function.0 == name) {
                problem.hint(format!("a function needs a place for its result: [({name} …) ?out]"));
            } else {
                problem.suggest(name, self.rules.keys().map(String::as_str).chain(KEYWORDS));
            }
            return None;
        };
        if args.len() != arity {
            let plural = if arity == 1 { "" } else { "s" };
            let message = format!("`{name}` takes {arity} argument{plural}, but is given {}", args.len());
            return self.fail(form.span, message, "write `_` for one that does not matter");
        }
        Some(Is::Call { rule, args: self.terms(args)? })
    }

    fn aggregate(&mut self, span: Span, forms: &[Form]) -> Option<Is<Written>> {
        const SHAPE: &str = "write (aggregate ?n (count ?x) clause…), with count, sum, min or max";
        let [out, what, _, ..] = forms else { return self.fail(span, "this aggregate is incomplete", SHAPE) };
        let Some((name, of @ [_])) = what.call() else { return self.fail(what.span, "this names no total", SHAPE) };
        let Some(&(_, total)) = TOTALS.iter().find(|total| total.0 == name) else {
            self.report
                .error(what.span, format!("no total named `{name}`"))
                .hint(SHAPE)
                .suggest(name, TOTALS.map(|t| t.0));
            return None;
        };
        Some(Is::Aggregate { total, out: self.term(out)?, over: self.variables(of)?, body: self.body(&forms[2..]) })
    }
}

/// With or without the namespace that Clojure has it in.
fn function_named(name: &str) -> Option<&'static (&'static str, Function, usize, usize)> {
    let name = ["clojure.string/", "str/"].iter().find_map(|space| name.strip_prefix(space)).unwrap_or(name);
    FUNCTIONS.iter().find(|function| function.0 == name)
}

fn without_database(args: &[Form]) -> &[Form] {
    &args[usize::from(args.first().and_then(Form::word) == Some("$"))..]
}
