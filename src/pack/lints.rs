//! Finds mistakes that only the whole pack can show: in placeholders, voices, tags, values, places and pools of words.

use std::collections::{BTreeMap, BTreeSet};

use super::loader::Loader;
use super::{Effect, Pack, typeset};
use crate::sift::Value;
use crate::sift::diagnostic::nearest;
use crate::sift::lang::clause::{Term, walk};

/// `attributes` are all that anything may have.
pub fn check(pack: &Pack, attributes: &BTreeSet<String>, loader: &mut Loader) {
    let unread: String = loader.unread.iter().map(|&span| loader.report.text(span)).collect();
    placeholders(attributes, &unread, loader);
    natures(pack, &unread, loader);
    stray_tags(pack, loader);
    missing_words(pack, loader);
    missing_places(pack, loader);
    unused_pools(&unread, loader);
    bare_variables(pack, loader);
}

fn placeholders(attributes: &BTreeSet<String>, unread: &str, loader: &mut Loader) {
    let known = || attributes.iter().chain(&loader.pool_names).map(String::as_str);
    let is_known =
        |step: &String| attributes.contains(step) || loader.pool_names.contains(step) || unread.contains(step);
    for placeholder in &loader.paths {
        if let Some(step) = placeholder.path.iter().find(|step| !is_known(step)) {
            let problem = loader.report.error(placeholder.span, format!("nothing has a `{step}` to put in this line"));
            match super::pronouns::neutral_form(step) {
                Some(form) => problem
                    .hint(format!("write {{{}.{form}}}, which gives each character's own pronoun", placeholder.root)),
                None => problem.suggest(step, known().chain(super::pronouns::PRONOUN_FORMS)),
            };
        }
    }
}

/// Voices, and the values that actions uphold and offend, must be ones that a character can have.
fn natures(pack: &Pack, unread: &str, loader: &mut Loader) {
    let values: BTreeSet<_> = pack.with_templates().flat_map(|scenario| &scenario.values).collect();
    let mut voices = values.clone();
    for scenario in pack.with_templates() {
        voices.extend(&scenario.frames);
        voices.extend(scenario.traits.iter().flatten().chain(scenario.roles.iter().map(|role| &role.name)));
    }
    for (used, known, what) in [(&loader.voices, voices, "trait, value or role"), (&loader.values, values, "value")] {
        for word in used.iter().filter(|word| !known.contains(&word.text) && !unread.contains(&word.text)) {
            loader
                .report
                .warn(word.span, format!("no scenario has a {what} `{}`", word.text))
                .suggest(&word.text, &known);
        }
    }
}

/// A tag that one action has and nothing asks for is fine, unless it is a letter or two from one that is declared
/// or asked for.
fn stray_tags(pack: &Pack, loader: &mut Loader) {
    let mut named = pack.constants();
    named.extend(pack.declared_tags.keys().cloned());
    named.extend(["private", "absent", "hidden", "public", "turning-point", "loud"].map(String::from));
    let mut places: BTreeMap<&str, Vec<_>> = BTreeMap::new();
    loader.tags.iter().for_each(|tag| places.entry(&tag.text).or_default().push(tag.span));
    let mut known: Vec<_> =
        places.iter().filter(|(tag, spans)| named.contains(**tag) || spans.len() > 2).map(|known| *known.0).collect();
    known.extend(pack.declared_tags.keys().map(String::as_str));
    for tag in loader
        .left_out_tags
        .iter()
        .filter(|tag| !places.contains_key(&*tag.text) && !pack.declared_tags.contains_key(&tag.text))
    {
        loader.report.error(tag.span, format!("no action has the tag `{}`", tag.text)).suggest(&tag.text, &known);
    }
    for (&tag, spans) in
        places.iter().filter(|(tag, spans)| !named.contains(**tag) && spans.iter().all(|span| *span == spans[0]))
    {
        let is_close = |near: &String| strsim::osa_distance(&near.to_lowercase(), &tag.to_lowercase()) <= 1;
        if let Some(near) = nearest(tag, &known).filter(is_close) {
            let problem =
                loader.report.warn(spans[0], format!("no other action has the tag `{tag}`, and no rule asks for it"));
            problem.hint(format!("did you mean `{near}`?"));
        }
    }
}

/// An action may use a scenario's own pool of words only where that pool is to be had.
fn missing_words(pack: &Pack, loader: &mut Loader) {
    for scenario in &pack.scenarios {
        let beats = pack.beats().filter(|(plot, _)| pack.in_play(scenario, &plot.file, &plot.name));
        for action in pack.actions_of(scenario).map(|each| each.1).chain(beats.map(|each| each.1)) {
            let labels = action.effects.iter().filter_map(|effect| match effect {
                Effect::Impress { label: words, .. } | Effect::Create { name: words, .. } => Some(words),
                _ => None,
            });
            let lines =
                action.lines.iter().map(|line| &line.text).chain(&action.asks).chain(action.details.values().flatten());
            for placeholder in lines
                .chain(labels)
                .chain(&action.plain)
                .chain(&action.noun)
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
                    && loader.pool_names.contains(name)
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

/// An episode is set in a place that some scenario with its plot has.
fn missing_places(pack: &Pack, loader: &mut Loader) {
    for plot in &pack.plots {
        let scenarios = pack.scenarios.iter().filter(|scenario| pack.in_play(scenario, &plot.file, &plot.name));
        let places: Vec<&String> = scenarios.flat_map(|scenario| &scenario.places).map(|place| &place.name).collect();
        let set = plot.script_so_far().into_iter().flat_map(|script| &script.episodes).flat_map(|each| &each.at);
        for at in set.filter(|at| !places.is_empty() && !places.contains(&&typeset(&at.text))) {
            let problem = loader.report.warn(at.span, format!("no scenario with this plot has a place `{}`", at.text));
            problem.suggest(&at.text, &places);
        }
    }
}

/// A pool that another file defines too is taken to be used, since the lines that draw on it may not have been read.
fn unused_pools(unread: &str, loader: &mut Loader) {
    let root = |name: &str| name.split('/').take(1).collect::<String>();
    for pool in &loader.pools {
        let name = root(&pool.text);
        let is_shared = loader.pools.iter().any(|other| other.span.file != pool.span.file && root(&other.text) == name);
        if !is_shared && !loader.placed.contains(&name) && !unread.contains(&name) {
            let problem = loader.report.warn(pool.span, format!("no line uses the pool `{name}`"));
            problem.hint(format!("a line draws on it with {{{name}}}")).suggest(&name, &loader.pool_names);
        }
    }
}

/// A word can never be an entity, so one that stands for somebody has lost its `?`.
fn bare_variables(pack: &Pack, loader: &mut Loader) {
    for body in pack.program.bodies() {
        walk(body, &mut |clause, _| {
            let is_example = pack.tests.iter().any(|test| test.span.holds(clause.span));
            for term in loader.references.entities_in(clause).filter(|_| !is_example) {
                if let Term::Const(Value::Text(word)) = term {
                    let problem = loader
                        .report
                        .warn(clause.span, format!("`{word}` is only a word here, so this can never match"));
                    problem.hint(format!("a variable starts with a question mark: ?{word}"));
                }
            }
        });
    }
}
