//! Tests of rules: a few facts, and the matches that a designer expects in them.

use super::Condition;
use super::loader::Loader;
use crate::sift::Value;
use crate::sift::diagnostic::Span;
use crate::sift::lang::form::{Form, Kind};

pub struct Test {
    pub name: String,
    pub span: Span,
    /// Each an entity, an attribute and a value.
    pub facts: Vec<(Value, String, Value)>,
    pub expectations: Vec<Expectation>,
}

pub struct Expectation {
    pub span: Span,
    pub of: Condition,
    /// The columns that the rows give values to.
    pub columns: Vec<usize>,
    /// One empty row stands for any match at all.
    pub rows: Vec<Vec<Value>>,
}

fn value(form: &Form) -> Option<Value> {
    match &form.kind {
        Kind::Literal(value) => Some(value.clone()),
        _ => form.word().map(Value::from),
    }
}

impl Loader {
    /// `named` finds the condition of a pattern or an action.
    pub(super) fn test(&mut self, form: &Form, named: &[(&str, &Condition)]) -> Option<Test> {
        let [_, name, parts @ ..] = form.items() else {
            return self.misshapen(form, "(test \"what it shows\" (facts …) (expect …))");
        };
        let mut test = Test { name: self.text(name)?.text, span: form.span, facts: vec![], expectations: vec![] };
        for part in parts {
            match part.call() {
                Some(("facts", entities)) => {
                    test.facts.extend(entities.iter().filter_map(|entity| self.entity(part, entity)).flatten());
                }
                Some(("expect", [subject, rows @ ..])) => {
                    test.expectations.extend(self.expect(part, subject, Some(rows), named))
                }
                Some(("expect-none", [subject])) => test.expectations.extend(self.expect(part, subject, None, named)),
                _ => self.out_of_place(part, "a test", &["facts", "expect", "expect-none"]),
            }
        }
        if !parts.iter().any(|part| part.call().is_some_and(|call| call.0.starts_with("expect"))) {
            self.report.error(form.span, "this test expects nothing").hint("add (expect …) or (expect-none …)");
        }
        Some(test)
    }

    fn entity(&mut self, within: &Form, form: &Form) -> Option<Vec<(Value, String, Value)>> {
        let facts = form.items().split_first().and_then(|(id, pairs)| {
            let id = value(id).filter(|id| matches!(id, Value::Text(_) | Value::Int(0..1_000_000_000)))?;
            let fact = |pair: &[Form]| Some((id.clone(), pair[0].text()?.into(), value(pair.get(1)?)?));
            pairs.chunks(2).map(fact).collect::<Option<Vec<_>>>()
        });
        let here = Form { span: form.span, ..within.clone() };
        facts.or_else(|| self.misshapen(&here, "[ada type character, trait proud]: an id, then attributes and values"))
    }

    fn expect(
        &mut self,
        form: &Form,
        subject: &Form,
        rows: Option<&[Form]>,
        named: &[(&str, &Condition)],
    ) -> Option<Expectation> {
        const SHAPE: &str = "(expect (rule ?a ?b) [?a ada ?b ben]…), with the same variables in each row";
        let of = match subject.text().map(|name| (name, named.iter().find(|known| known.0 == name))) {
            Some((_, Some(&(_, condition)))) => condition.clone(),
            Some((name, None)) => {
                let problem = self.report.error(subject.span, format!("no pattern or action is named `{name}`"));
                problem
                    .hint("a rule is asked as a clause: (name ?a ?b)")
                    .suggest(name, named.iter().map(|known| known.0));
                return None;
            }
            None => self.condition("test", subject.span, std::slice::from_ref(subject), &[])?,
        };
        let (mut columns, mut expected) = (None, Vec::from_iter(rows.filter(|rows| rows.is_empty()).map(|_| vec![])));
        for row in rows.unwrap_or_default() {
            let mut cells = Vec::new();
            for pair in row.items().chunks(2) {
                let Some((name, value)) = pair[0].var().zip(pair.get(1).and_then(value)) else {
                    return self.misshapen(form, SHAPE);
                };
                let Some(column) = of.column(&name[1..]) else {
                    let problem = self.report.error(pair[0].span, format!("what is tested has no `{name}`"));
                    problem.hint(format!("it has ?{}", of.names().join(", ?")));
                    return None;
                };
                cells.push((column, value));
            }
            cells.sort_by_key(|cell| cell.0);
            let (these, values): (Vec<_>, Vec<_>) = cells.into_iter().unzip();
            if these.is_empty() || *columns.get_or_insert_with(|| these.clone()) != these {
                return self.misshapen(form, SHAPE);
            }
            expected.push(values);
        }
        Some(Expectation { span: form.span, of, columns: columns.unwrap_or_default(), rows: expected })
    }
}
