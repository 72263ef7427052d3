//! Warns of content that can never come into play, because nothing produces what it needs.

use std::collections::{BTreeMap, BTreeSet};

use crepe::crepe;

use super::action::EVENT_ATTRIBUTES;
use super::load::Loader;
use super::{Action, Effect, Pack, references};
use crate::sift::Value;
use crate::sift::diagnostic::Span;
use crate::sift::lang::clause::{Clause, Is, Term, walk};

/// Attributes that the game gives to entities other than events.
const GAME_ATTRIBUTES: [&str; 34] = [
    "surname",
    "pronouns",
    "role",
    "trait",
    "value",
    "want",
    "wish",
    "age",
    "gone",
    "score",
    "label",
    "kind",
    "state",
    "step",
    "question",
    "number",
    "turns",
    "hours-left",
    "premise",
    "scenario",
    "note",
    "ended",
    "search",
    "touched",
    "slot",
    "weight",
    "paused",
    "banned",
    "avoided",
    "portrait",
    "recalls",
    "spelling",
    "reported",
    "stage",
];

crepe! {
    @input
    struct Needs(usize, usize, usize);
    @input
    struct NeedCount(usize, usize);
    @input
    struct Makes(usize, usize);
    struct Met(usize, usize);
    @output
    struct Fires(usize);
    @output
    struct Made(usize);

    Met(action, 0) <- NeedCount(action, _);
    Met(action, at + 1) <- Met(action, at), Needs(action, at, mark), Made(mark);
    Fires(action) <- NeedCount(action, count), Met(action, count);
    Made(mark) <- Fires(action), Makes(action, mark);
}

/// An attribute of events, and a value for it.
type Mark<'a> = (&'a str, &'a str);

fn marks_of(action: &Action) -> impl Iterator<Item = Mark<'_>> {
    let added = action.effects.iter().filter_map(|effect| match effect {
        Effect::Add { attribute, value: super::Operand::Value(Value::Text(tag)), .. } if attribute == "tag" => {
            Some(&**tag)
        }
        _ => None,
    });
    action.tags.iter().map(String::as_str).chain(added).map(|tag| ("tag", tag)).chain([("eventType", &*action.name)])
}

fn constant(clause: &Clause<Term>) -> Option<(&str, Option<&str>)> {
    match &clause.kind {
        Is::Fact([_, Term::Const(Value::Text(attribute)), Term::Const(Value::Text(value))]) => {
            Some((attribute, Some(value)))
        }
        Is::Fact([_, Term::Const(Value::Text(attribute)), _]) => Some((attribute, None)),
        _ => None,
    }
}

/// The tags and kinds of event that a body cannot match without.
fn needs_of(body: &[Clause<Term>]) -> impl Iterator<Item = (Mark<'_>, Span)> {
    body.iter().filter_map(|clause| match constant(clause)? {
        (attribute @ ("tag" | "eventType"), Some(value)) => Some(((attribute, value), clause.span)),
        _ => None,
    })
}

pub fn check(pack: &Pack, loader: &mut Loader) {
    unreachable(pack, loader);
    unknown_attributes(pack, loader);
    missing_words(pack, loader);
}

fn unreachable(pack: &Pack, loader: &mut Loader) {
    let mut numbers: BTreeMap<Mark, usize> = BTreeMap::new();
    let mut number = |mark| {
        let next = numbers.len();
        *numbers.entry(mark).or_insert(next)
    };
    let mut analysis = Crepe::new();
    for (at, action) in pack.actions.iter().enumerate() {
        let needs: Vec<_> = needs_of(&pack.program[action.when.query].body).map(|(mark, _)| number(mark)).collect();
        analysis.extend([NeedCount(at, needs.len())]);
        analysis.extend(needs.into_iter().enumerate().map(|(step, mark)| Needs(at, step, mark)));
        analysis.extend(marks_of(action).map(|mark| Makes(at, number(mark))));
    }
    let (_, made) = analysis.run();
    let is_made = |mark: &Mark| numbers.get(mark).is_some_and(|&mark| made.contains(&Made(mark)));
    for query in &pack.program.queries {
        if let Some(((attribute, value), span)) = needs_of(&query.body).find(|(mark, _)| !is_made(mark)) {
            let message = format!(
                "this part of `{}` can never match: no action that can happen has the {attribute} `{value}`",
                query.name
            );
            let near = numbers.keys().filter(|mark| mark.0 == attribute && is_made(mark)).map(|mark| mark.1);
            loader.report.warn(span, message).suggest(value, near);
        }
    }
}

fn unknown_attributes(pack: &Pack, loader: &mut Loader) {
    let mut known: BTreeSet<&str> =
        [&GAME_ATTRIBUTES[..], &EVENT_ATTRIBUTES, &references::BUILT_IN].concat().into_iter().collect();
    for action in &pack.actions {
        known.extend(action.when.names().into_iter().chain(action.created.iter().map(String::as_str)));
        for effect in &action.effects {
            match effect {
                Effect::Set { attribute, .. } | Effect::Add { attribute, .. } => drop(known.insert(attribute)),
                Effect::Create { facts, .. } => known.extend(facts.iter().map(|fact| &*fact.0)),
                _ => {}
            }
        }
    }
    let mut voices = BTreeSet::new();
    for scenario in &pack.scenarios {
        let things =
            scenario.things.iter().chain(&scenario.places).chain(&scenario.institutions).map(|thing| &thing.facts);
        let people =
            scenario.roles.iter().map(|role| &role.facts).chain(scenario.characters.iter().map(|fixed| &fixed.facts));
        known.extend(things.chain(people).flatten().map(|fact| &*fact.0));
        voices.extend(
            scenario
                .traits
                .iter()
                .flatten()
                .chain(&scenario.values)
                .chain(scenario.roles.iter().map(|role| &role.name)),
        );
    }
    let bodies = pack.program.rules.iter().flat_map(|rule| &rule.definitions).map(|definition| &definition.body);
    for body in bodies.chain(pack.program.queries.iter().map(|query| &query.body)) {
        walk(body, &mut |clause, _| match constant(clause) {
            Some((attribute, _)) if !known.contains(attribute) && !attribute.starts_with("as-") => {
                loader
                    .report
                    .warn(clause.span, format!("nothing has the attribute `{attribute}`"))
                    .suggest(attribute, &known);
            }
            _ => {}
        });
    }
    known.extend(loader.pool_names.iter().map(String::as_str));
    for placeholder in loader.templates.iter().flat_map(|template| template.placeholders()) {
        if let Some(step) = placeholder.path.iter().find(|step| !known.contains(step.as_str())) {
            let choices = known.iter().copied().chain(super::template::PRONOUN_FORMS);
            loader
                .report
                .error(placeholder.span, format!("nothing has a `{step}` to put in this line"))
                .suggest(step, choices);
        }
    }
    for voice in loader.voices.iter().filter(|voice| !voices.contains(&voice.text)) {
        loader
            .report
            .warn(voice.span, format!("no scenario has a trait, value or role `{}`", voice.text))
            .suggest(&voice.text, &voices);
    }
}

/// An action may use a scenario's own pool of words only where that pool is to be had.
fn missing_words(pack: &Pack, loader: &mut Loader) {
    for scenario in &pack.scenarios {
        for (_, action) in pack.actions_of(scenario) {
            let labels = action.effects.iter().filter_map(|effect| match effect {
                Effect::Impress { label: words, .. } | Effect::Create { name: words, .. } => Some(words),
                _ => None,
            });
            let lines =
                action.lines.iter().map(|line| &line.text).chain(&action.asks).chain(action.details.values().flatten());
            for placeholder in lines
                .chain(labels)
                .chain(&action.did)
                .chain(&action.gist)
                .chain(&action.because)
                .flat_map(|t| t.placeholders())
            {
                let name = &placeholder.root;
                let bound = action.when.column(name).is_some()
                    || action.created.contains(name)
                    || super::template::SETTING.contains(&&**name);
                if !bound
                    && ![&action.details, &scenario.words, &pack.words].iter().any(|pools| pools.contains_key(name))
                {
                    let problem = loader
                        .report
                        .error(placeholder.span, format!("the scenario `{}` has no words for `{name}`", scenario.name));
                    problem.hint(format!("add them to its `words`, or to every scenario's with (words {name} …)"));
                }
            }
        }
    }
}
