//! Spells out stages and windows as plain clauses.

use super::clause::{Clause, Is, Test, Written};
use super::form::{Form, Kind};
use super::parse::{Body, Parser};
use crate::sift::diagnostic::Span;

impl Parser<'_> {
    pub(super) fn is_event(&self, event: &Written, span: Span) -> Clause<Written> {
        let [mark, value] = [self.event_mark, "event"].map(|word| Written::Const(word.into()));
        Clause { kind: Is::Fact([event.clone(), mark, value]), span }
    }

    /// An event that several clauses speak of, so that `_` needs a name which no writer can spell.
    pub(super) fn event(&mut self, form: &Form) -> Option<Written> {
        match self.term(form)? {
            Written::Any(span) => Some(unnamed(span)),
            term => Some(term),
        }
    }

    pub(super) fn stage(
        &mut self,
        span: Span,
        forms: &[Form],
        stages: &mut Vec<Written>,
        body: &mut Body,
    ) -> Option<()> {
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
        body.push(self.is_event(&event, span));
        body.extend(stages.last().map(|earlier| before(earlier, &event, span)));
        stages.push(event.clone());
        self.conditions(&event, &forms[1..], body)
    }

    pub(super) fn window(&mut self, span: Span, mut forms: &[Form], stages: &[Written], body: &mut Body) -> Option<()> {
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
            vec![self.is_event(&event, span), before(&stages[from], &event, span), before(&event, &stages[to], span)];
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

pub(super) fn name_of(term: &Written) -> Option<&str> {
    match term {
        Written::Var(name, _) => Some(name),
        _ => None,
    }
}

fn position(stages: &[Written], name: &str) -> Option<usize> {
    stages.iter().position(|stage| name_of(stage) == Some(name))
}

pub(super) fn before(earlier: &Written, later: &Written, span: Span) -> Clause<Written> {
    Clause { kind: Is::Test(Test::Less, [earlier.clone(), later.clone()]), span }
}
