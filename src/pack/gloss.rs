//! The words for a condition and for an effect.

use std::collections::BTreeSet;

use super::loader::Loader;
use super::{Action, Effect, Operand, Pack, Template};
use crate::sift::lang::form::{self, Form};

/// How to say a clause in words, when the players ask why an action is possible.
pub struct Gloss {
    pub clause: Form,
    pub sentence: Template,
}

/// The variables of a form at any depth, without their `?`.
fn variables(form: &Form) -> Vec<&str> {
    form.var().map(|name| &name[1..]).into_iter().chain(form.items().iter().flat_map(variables)).collect()
}

impl Gloss {
    /// If a clause has its shape, each of its variables with the clause's term.
    pub fn fit<'a, 'b>(&'a self, clause: &'b Form) -> Option<Vec<(&'a str, &'b Form)>> {
        let mut pairs = Vec::new();
        unify(&self.clause, clause, &mut pairs).then_some(pairs)
    }
}

/// How to say that a fact will be set or removed.
pub struct PreviewWords {
    attribute: String,
    is_removal: bool,
    /// The one value that it is for.
    only: Option<String>,
    /// The variables for the fact's entity and value.
    pub variables: [Option<String>; 2],
    pub sentence: Template,
}

/// The attribute that an effect changes, the value, and whether it is removed.
fn change(effect: &Effect) -> Option<(&str, Option<&Operand>, bool)> {
    match effect {
        Effect::Set { attribute, value, .. } | Effect::Add { attribute, value, .. } => {
            Some((attribute, Some(value), false))
        }
        Effect::Remove { attribute, value, .. } => Some((attribute, value.as_ref(), true)),
        _ => None,
    }
}

impl Pack {
    /// The words for an effect, with the value that it sets or removes.
    pub fn preview<'e>(&self, effect: &'e Effect) -> Option<(&PreviewWords, Option<&'e Operand>)> {
        let (attribute, value, is_removal) = change(effect)?;
        let fits = |words: &&PreviewWords| {
            let is_spoken = |name: &String| words.sentence.placeholders().any(|spoken| spoken.root == *name);
            (&*words.attribute, words.is_removal) == (attribute, is_removal)
                && words
                    .only
                    .as_ref()
                    .is_none_or(|only| matches!(value, Some(Operand::Value(value)) if value.to_string() == *only))
                && (value.is_some() || !words.variables[1].as_ref().is_some_and(is_spoken))
        };
        Some((self.previews.iter().find(fits)?, value))
    }
}

impl Loader {
    pub(super) fn gloss(&mut self, form: &Form) -> Option<Gloss> {
        let [_, clause, sentence] = form.items() else {
            return self.misshapen(form, "(gloss (rule ?a ?b) \"{a} does this to {b}\")");
        };
        let sentence = self.text(sentence)?;
        Some(Gloss { clause: clause.clone(), sentence: self.sentence(&sentence, &variables(clause)) })
    }

    pub(super) fn preview(&mut self, form: &Form) -> Option<PreviewWords> {
        const SHAPE: &str = "(preview [?who attribute ?value] \"{who} will have {value}\")";
        let [_, clause, sentence] = form.items() else { return self.misshapen(form, SHAPE) };
        let (fact, is_removal) = if let Some(("not", [fact])) = clause.call() { (fact, true) } else { (clause, false) };
        let ([entity, attribute, value], None) = (fact.items(), fact.call()) else {
            return self.misshapen(form, SHAPE);
        };
        let is_open = value.var().is_some() || matches!(value.kind, form::Kind::Any);
        let sentence = self.text(sentence)?;
        Some(PreviewWords {
            attribute: self.text(attribute)?.text,
            is_removal,
            only: (!is_open).then(|| value.text().unwrap_or(self.report.text(value.span)).into()),
            variables: [entity, value].map(|term| Some(term.var()?[1..].into())),
            sentence: self.sentence(&sentence, &variables(fact)),
        })
    }

    /// Warns of each effect of these actions, and each condition, that the players would be shown raw.
    pub(super) fn check_worded<'a>(&mut self, pack: &Pack, actions: impl Iterator<Item = &'a Action>) {
        let states: BTreeSet<_> = pack
            .actions
            .iter()
            .flat_map(|action| &action.effects)
            .filter_map(|effect| Some(change(effect)?.0))
            .collect();
        let mut warned = BTreeSet::new();
        for action in actions {
            for (attribute, ..) in
                action.effects.iter().filter(|effect| pack.preview(effect).is_none()).filter_map(change)
            {
                if warned.insert(attribute) {
                    let problem = self.report.warn(
                        action.span,
                        format!("there are no words for what `{}` does to `{attribute}`", action.name),
                    );
                    problem.hint(format!(
                        "add (preview [?x {attribute} ?value] \"…\"), or (preview (not […]) \"…\") for a `Remove`"
                    ));
                }
            }
            for clause in &action.clauses {
                let inner = if let Some(("not", [inner])) = clause.call() { inner } else { clause };
                let name = match (inner.call(), inner.items()) {
                    (Some((name, _)), _) => pack.program.rules.iter().any(|rule| rule.name == name).then_some(name),
                    (None, [_, attribute, ..]) => attribute.text().filter(|attribute| states.contains(attribute)),
                    _ => None,
                };
                let gloss = |form| pack.glosses.iter().find(|gloss| gloss.fit(form).is_some());
                // Under `not`, the words for what is denied will not do.
                let is_worded =
                    || gloss(clause).is_some() || gloss(inner).is_some_and(|gloss| gloss.sentence.pieces.is_empty());
                if let Some(name) = name.filter(|name| !is_worded() && warned.insert(name)) {
                    self.report
                        .warn(clause.span, format!("there are no words for `{name}`"))
                        .hint("add a (gloss …) for it");
                }
            }
        }
    }
}

/// Whether a clause has a gloss's shape. If so, `pairs` has each of the gloss's variables with the clause's term.
fn unify<'a, 'b>(gloss: &'a Form, clause: &'b Form, pairs: &mut Vec<(&'a str, &'b Form)>) -> bool {
    match (gloss.var(), gloss.items(), clause.items()) {
        (Some(name), _, []) => {
            pairs.push((&name[1..], clause));
            true
        }
        (_, [], []) => {
            matches!(gloss.kind, form::Kind::Any) || (gloss.text(), gloss.number()) == (clause.text(), clause.number())
        }
        (_, ours, theirs) => {
            ours.len() == theirs.len()
                && gloss.call().is_some() == clause.call().is_some()
                && ours.iter().zip(theirs).all(|(a, b)| unify(a, b, pairs))
        }
    }
}
