//! Warnings about rules that miss a history by a hair: an attribute that it lacks, or a value that it spells otherwise.

use rustc_hash::FxHashMap;

use super::diagnostic::{Diagnostic, Span};
use super::facts::Facts;
use super::lang::clause::{Is, Term, Test, walk};
use super::rules::Rules;
use super::value::{Val, Value};

pub fn warnings(rules: &Rules, facts: &Facts) -> Vec<Diagnostic> {
    let symbols = &facts.symbols;
    let is_used = |name| symbols.find(name).and_then(Val::as_attr).is_some_and(|attr| facts.usage(attr).facts > 0);
    let unknown = |(name, span)| {
        let mut warning = rules.report.diagnostic(span, format!("no fact has the attribute `{name}`"));
        warning.suggest(
            name,
            facts.attributes().map(|attr| symbols.show(attr.val())).filter(|name| !name.starts_with('\0')),
        );
        warning
    };
    let unknown = rules.attributes().into_iter().filter(|&(name, _)| !is_used(name)).map(unknown);
    let mut all: Vec<_> = unknown.chain(other_spellings(rules, facts)).collect();
    all.iter_mut().for_each(|warning| warning.warning = true);
    all
}

/// A value that the rules ask for, its attribute if that is known, and where they first do.
type Sought<'a> = (&'a Value, Option<&'a Value>, Span);

/// By their text in lower case.
fn sought(rules: &Rules) -> FxHashMap<String, Vec<Sought<'_>>> {
    let mut all = FxHashMap::<String, Vec<Sought>>::default();
    for body in rules.program.bodies() {
        walk(body, &mut |clause, _| {
            let (attr, terms) = match &clause.kind {
                Is::Fact([_, Term::Const(attr), value]) => (Some(attr), std::slice::from_ref(value)),
                Is::Test(Test::Equal | Test::Differs, terms) => (None, &terms[..]),
                Is::Call { args, .. } => (None, &args[..]),
                _ => return,
            };
            for term in terms {
                if let Term::Const(value) = term {
                    let same = all.entry(value.to_string().to_lowercase()).or_default();
                    let is_new = same.iter().all(|known| (known.0, known.1) != (value, attr));
                    same.extend(is_new.then_some((value, attr, clause.span)));
                }
            }
        });
    }
    all
}

fn other_spellings(rules: &Rules, facts: &Facts) -> Vec<Diagnostic> {
    let (symbols, sought) = (&facts.symbols, sought(rules));
    let longest = sought.keys().map(String::len).max().unwrap_or_default();
    let texts = symbols.texts().filter(|(_, text)| text.trim().len() <= 2 * longest);
    let mut near: FxHashMap<Val, Vec<_>> = FxHashMap::default();
    for (val, text) in texts {
        let all = sought.get(&text.trim().to_lowercase()).into_iter().flatten();
        all.filter(|each| *each.0 != Value::from(text))
            .for_each(|each| near.entry(symbols.labelled(val)).or_default().push(*each));
    }
    let is_quoted = |each: &&(&Value, _, _)| matches!(each.0, Value::Text(_));
    for (text, all) in &sought {
        if let Some(number) = text.parse().ok().filter(|n: &i64| n.to_string() == *text).and_then(Val::checked_int) {
            let under_an_attribute = all.iter().filter(is_quoted).filter(|each| each.1.is_some());
            under_an_attribute.for_each(|each| near.entry(symbols.labelled(number)).or_default().push(*each));
        }
    }

    let mut found = Vec::new();
    for id in if near.is_empty() { Vec::new() } else { facts.ids() } {
        for (attr, val) in facts.entity(id).facts() {
            let Some(waiting) = near.get_mut(&val) else { continue };
            let name = symbols.value(attr.val());
            for (value, _, span) in waiting.extract_if(.., |each| each.1.is_none_or(|asked| *asked == *name)) {
                let [theirs, ours] =
                    [&*symbols.value(val), value].map(|value| serde_json::to_string(value).unwrap_or_default());
                let mut warning = rules
                    .report
                    .diagnostic(span, format!("some facts have {theirs} under `{name}`, which is not {ours}"));
                warning.hint(match theirs.starts_with('"') && ours.starts_with('"') {
                    true => "to take either, compare them in lower case: [(lower-case ?x) ?y]",
                    false => "a number is never equal to text, which a rule writes in quotes",
                });
                found.push(warning);
            }
        }
    }
    found.sort_by(|a, b| (a.line, a.column, &a.message).cmp(&(b.line, b.column, &b.message)));
    found
}
