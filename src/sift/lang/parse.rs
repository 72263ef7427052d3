//! Turns forms into clauses, and spells out stages and windows as plain ones.

use rustc_hash::FxHashMap;

use super::clause::{Clause, Function, Is, Test, Total, Written};
use super::form::{Form, Kind};
use crate::sift::diagnostic::{Report, Span};

type Body = Vec<Clause<Written>>;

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
const FUNCTIONS: [(&str, Function, usize, usize); 8] = [
    ("+", Function::Add, 1, usize::MAX),
    ("-", Function::Subtract, 1, usize::MAX),
    ("*", Function::Multiply, 1, usize::MAX),
    ("quot", Function::Quot, 2, 2),
    ("mod", Function::Mod, 2, 2),
    ("min", Function::Min, 1, usize::MAX),
    ("max", Function::Max, 1, usize::MAX),
    ("str", Function::Str, 1, usize::MAX),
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
}

impl Parser<'_> {
    fn fail<T>(&mut self, span: Span, message: impl Into<String>, hint: impl Into<String>) -> Option<T> {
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

    fn clause(&mut self, form: &Form, body: &mut Body) -> Option<()> {
        let span = form.span;
        let kind = match (&form.kind, form.call()) {
            (Kind::Vector(items), _) => match &items[..] {
                [test] if test.call().is_some() => return self.clause(test, body),
                [call, out] if call.call().is_some() => self.compute(call, out)?,
                [entity, attribute] => Is::Fact([self.term(entity)?, self.term(attribute)?, Written::Any(span)]),
                [entity, attribute, value] => Is::Fact([self.term(entity)?, self.term(attribute)?, self.term(value)?]),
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
                body.extend(events.iter().map(|event| is_event(event, span)));
                body.extend(events.windows(2).map(|pair| before(&pair[0], &pair[1], span)));
                return Some(());
            }
            (_, Some(("aggregate", rest))) => self.aggregate(span, rest)?,
            (_, Some((word @ ("event" | "unless-event" | "find"), _))) => {
                return self.fail(span, format!("`{word}` cannot stand here"), "move it out to the pattern itself");
            }
            (_, Some((word, rest))) => match TESTS.iter().find(|test| test.0 == word) {
                Some(&(_, test, backwards)) => return self.chain(span, test, backwards, rest, body),
                None => self.call(form, word, rest)?,
            },
            _ => return self.fail(span, "this is no clause", "write a fact in [ ], or a rule or a test in ( )"),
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
        let Some(&(_, function, least, most)) = FUNCTIONS.iter().find(|function| function.0 == name) else {
            let known = FUNCTIONS.map(|function| function.0);
            let problem = self.report.error(call.span, format!("no function named `{name}`"));
            problem
                .hint(format!("the functions are {}", known.join(" ")))
                .suggest(name, known.iter().filter(|n| n.len() > 1));
            return None;
        };
        if !(least..=most).contains(&args.len()) {
            let wanted = if least == most { "two arguments" } else { "at least one argument" };
            return self.fail(call.span, format!("`{name}` takes {wanted}"), format!("write [({name} ?a ?b) ?out]"));
        }
        Some(Is::Compute { function, args: self.terms(args)?, out: self.term(out)? })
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

    /// An event that several clauses speak of, so that `_` needs a name which no writer can spell.
    fn event(&mut self, form: &Form) -> Option<Written> {
        match self.term(form)? {
            Written::Any(span) => Some(unnamed(span)),
            term => Some(term),
        }
    }

    fn stage(&mut self, span: Span, forms: &[Form], stages: &mut Vec<Written>, body: &mut Body) -> Option<()> {
        let Some(first) = forms.first().filter(|form| matches!(form.kind, Kind::Var(_) | Kind::Any)) else {
            return self.fail(span, "a stage needs a variable for its event", "write (event ?e where …)");
        };
        let event = self.event(first)?;
        if let Some(name) = first.var().filter(|name| position(stages, name).is_some()) {
            return self.fail(
                first.span,
                format!("`{name}` is already a stage"),
                "give each stage a variable of its own",
            );
        }
        body.push(is_event(&event, span));
        body.extend(stages.last().map(|earlier| before(earlier, &event, span)));
        stages.push(event.clone());
        self.conditions(&event, &forms[1..], body)
    }

    fn window(&mut self, span: Span, mut forms: &[Form], stages: &[Written], body: &mut Body) -> Option<()> {
        let mut event = unnamed(span);
        if let Some(name) = forms.first().filter(|form| matches!(form.kind, Kind::Var(_) | Kind::Any)) {
            (event, forms) = (self.event(name)?, &forms[1..]);
        }
        let (from, to) = match forms {
            [between, first, last, rest @ ..] if between.word() == Some("between") => {
                let (from, to) = (self.find_stage(first, stages), self.find_stage(last, stages));
                let (from, to) = (from?, to?);
                if from >= to {
                    let (first, last) = (first.var()?, last.var()?);
                    let message = format!("nothing can happen between `{first}` and `{last}`, as `{last}` is no later");
                    return self.fail(between.span, message, "name the earlier stage first");
                }
                forms = rest;
                (from, to)
            }
            _ if stages.len() < 2 => {
                return self.fail(span, "a window needs two stages to lie between", "add a stage, or use (not …)");
            }
            _ => (0, stages.len() - 1),
        };
        let mut inner =
            vec![is_event(&event, span), before(&stages[from], &event, span), before(&event, &stages[to], span)];
        self.conditions(&event, forms, &mut inner)?;
        body.push(Clause { kind: Is::Not { join: None, body: inner }, span });
        Some(())
    }

    fn find_stage(&mut self, form: &Form, stages: &[Written]) -> Option<usize> {
        let found = form.var().and_then(|name| position(stages, name));
        if found.is_none() {
            let names: Vec<_> = stages.iter().filter_map(name_of).filter(|name| name.starts_with('?')).collect();
            let message = format!("`{}` is not a stage of this pattern", self.report.text(form.span));
            self.report.error(form.span, message).hint(format!("its stages are {}", names.join(", ")));
        }
        found
    }

    fn conditions(&mut self, event: &Written, forms: &[Form], body: &mut Body) -> Option<()> {
        match forms.split_first() {
            None => Some(()),
            Some((word, rest)) if word.word() == Some("where") => self.pairs(event, rest, body),
            Some((other, _)) => self.fail(other.span, "`where` belongs here", "write (event ?e where tag: harm)"),
        }
    }

    /// What follows `where`: pairs of attribute and value, and clauses.
    fn pairs(&mut self, event: &Written, mut forms: &[Form], body: &mut Body) -> Option<()> {
        while let Some((form, rest)) = forms.split_first() {
            forms = rest;
            let (entity, attribute) = match (&form.kind, form.call()) {
                (_, Some(("not", inner @ [_, ..]))) if inner.iter().any(|item| item.items().is_empty()) => {
                    let mut negated = Vec::new();
                    self.pairs(event, inner, &mut negated)?;
                    body.push(Clause { kind: Is::Not { join: None, body: negated }, span: form.span });
                    continue;
                }
                (Kind::List(_) | Kind::Vector(_), _) => {
                    self.clause(form, body);
                    continue;
                }
                (Kind::Var(name), _) if let Some((var, attribute)) = name.split_once('.') => {
                    (Written::Var(var.into(), form.span), attribute)
                }
                _ if let Some(attribute) = form.text() => (event.clone(), attribute),
                _ => {
                    return self.fail(
                        form.span,
                        "an attribute belongs here",
                        "write pairs such as `tag: harm, actor: ?a`",
                    );
                }
            };
            let is_value =
                |next: &&Form| !matches!(next.kind, Kind::List(_) | Kind::Vector(_) | Kind::Word { key: true, .. });
            let Some(value) = forms.first().filter(is_value) else {
                let hint = match attribute.split_once(':') {
                    Some((name, value)) => format!("put a space after the colon: `{name}: {value}`"),
                    None => format!("write `{attribute}: ?something`, or `{attribute}: _` for any"),
                };
                return self.fail(form.span, format!("`{attribute}` has no value"), hint);
            };
            forms = &forms[1..];
            let fact = Is::Fact([entity, Written::Const(attribute.into()), self.term(value)?]);
            body.push(Clause { kind: fact, span: Span { end: value.span.end, ..form.span } });
        }
        Some(())
    }
}

fn unnamed(span: Span) -> Written {
    Written::Var(format!("_{}", span.start), span)
}

fn name_of(term: &Written) -> Option<&str> {
    match term {
        Written::Var(name, _) => Some(name),
        _ => None,
    }
}

fn position(stages: &[Written], name: &str) -> Option<usize> {
    stages.iter().position(|stage| name_of(stage) == Some(name))
}

fn is_event(event: &Written, span: Span) -> Clause<Written> {
    Clause { kind: Is::Fact([event.clone(), Written::Const("type".into()), Written::Const("event".into())]), span }
}

fn before(earlier: &Written, later: &Written, span: Span) -> Clause<Written> {
    Clause { kind: Is::Test(Test::Less, [earlier.clone(), later.clone()]), span }
}
