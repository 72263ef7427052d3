//! The passes that turn a stack's definitions into a pack, in the order in which they run.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::definitions::Definitions;
use super::loader::Loader;
use super::sources::Entry;
use super::{Action, Effect, Layer, Pack, Scenario, dead, lints};
use crate::sift::Error;
use crate::sift::lang::form::Form;

pub fn compile_forms(defined: &Definitions, pack: &mut Pack, loader: &mut Loader) {
    pack.patterns = defined.patterns.iter().filter_map(|entry| loader.pattern(entry)).collect();
    pack.frames = defined.frames.iter().filter_map(|entry| loader.frame(&entry.item)).collect();
    pack.topics = defined.topics.iter().filter_map(|entry| loader.topic(&entry.item)).collect();
    pack.words = defined.words.iter().filter_map(|entry| loader.words(&entry.item)).collect();
    let words =
        |entry: &Entry<Form>| entry.item.items()[1..].iter().filter_map(|word| Some(loader.text(word)?.text)).collect();
    pack.synonyms = defined.synonyms.iter().map(words).collect();
    pack.glosses = defined.glosses.iter().rev().filter_map(|entry| loader.gloss(&entry.item)).collect();
    pack.previews = defined.previews.iter().rev().filter_map(|entry| loader.preview(&entry.item)).collect();
    pack.directives = defined.directives.iter().filter_map(|entry| loader.directive(&entry.item, entry.stem)).collect();
    pack.goals = defined.goals.iter().filter_map(|entry| loader.goal(&entry.item, entry.stem)).collect();
    pack.instincts = defined.instincts.iter().filter_map(|entry| loader.goal(&entry.item, entry.stem)).collect();
    pack.threads =
        defined.threads.iter().filter_map(|entry| loader.thread(&entry.item, entry.stem, entry.layer)).collect();
}

pub fn compile_scenarios(defined: &Definitions, pack: &mut Pack, loader: &mut Loader) {
    let (templates, others): (Vec<_>, Vec<_>) = defined.scenarios.iter().partition(|entry| entry.item.0.template);
    pack.templates =
        templates.into_iter().map(|entry| loader.scenario(&entry.item.0, entry.item.1, &entry.name.text)).collect();
    for Entry { layer, name, item: (spec, file), .. } in others {
        let mut scenario = Scenario { layer: *layer, ..loader.scenario(spec, *file, &name.text) };
        loader.fill_in(&mut scenario, spec, *file, &pack.templates);
        pack.scenarios.push(scenario);
    }
    // A designer's scenarios come first, so that one of them is the default.
    pack.scenarios.sort_by_key(|scenario| (Reverse(scenario.layer), !scenario.default));
    pack.own_scenarios = pack.scenarios.iter().filter(|scenario| scenario.layer == pack.scenarios[0].layer).count();
}

pub fn compile_actions(defined: &Definitions, pack: &mut Pack, loader: &mut Loader) {
    pack.actions = std::mem::take(&mut loader.milestone_actions);
    for Entry { layer, stem, name, item: (spec, file) } in &defined.actions {
        let required = defined.required.iter().filter(|entry| entry.name.text == name.text);
        let clauses: Vec<_> = required.flat_map(|entry| entry.item.items().iter().skip(2)).cloned().collect();
        let outcomes = loader.action(spec, *file, stem, &clauses);
        pack.actions.extend(outcomes.into_iter().map(|action| Action { layer: *layer, ..action }));
    }
    defined.phrases.iter().for_each(|entry| _ = loader.phrases(&entry.item, &defined.names, &mut pack.actions));
    defined.reworded.iter().for_each(|entry| _ = loader.reword(&entry.item, &mut pack.actions));
    let counted = pack.actions.iter().flat_map(|action| &action.effects).filter_map(|effect| match effect {
        Effect::Count { attribute, .. } => Some(attribute),
        _ => None,
    });
    let started = pack.scenarios.iter().flat_map(|scenario| &scenario.numbers).map(|number| &number.0);
    pack.numbers = counted.chain(started).cloned().collect();
    for Entry { layer, stem, item: (spec, file), .. } in &defined.plots {
        pack.plots.extend(loader.plot(spec, *file, stem, *layer >= defined.trusted));
    }
}

pub fn compile_tests(defined: &Definitions, pack: &mut Pack, loader: &mut Loader) {
    pack.tests = defined.tests.iter().filter_map(|entry| loader.test(&entry.item, &pack.named_conditions())).collect();
}

/// A `(tag …)` has the last word on a meaning, then a topic, then a want.
pub fn declare_tags(defined: &Definitions, pack: &mut Pack, loader: &mut Loader) {
    let wants = pack.templates.iter().chain(pack.scenarios.iter().rev()).flat_map(|scenario| &scenario.wants);
    let wants = wants.map(|want| (want.name.clone(), format!("It bears on the wish for {}.", want.wish)));
    let topics = pack.topics.iter().map(|topic| (topic.tag.clone(), topic.description.clone()));
    let tags = defined.tags.iter().filter_map(|entry| loader.tag(&entry.item));
    pack.declared_tags.extend(wants.chain(topics).chain(tags));
}

/// Whatever is disabled, added to or left out must exist.
pub fn check_mentions(defined: &Definitions, loader: &mut Loader) {
    for name in loader.mentioned.iter().filter(|name| !defined.names.contains(&name.text)) {
        loader.report.error(name.span, format!("nothing is named `{}`", name.text)).suggest(&name.text, &defined.names);
    }
    for folder in &loader.left_out_folders {
        if !defined.stems.iter().any(|stem| super::scenario::covers(folder.text.trim_end_matches('/'), stem)) {
            let problem = loader
                .report
                .error(folder.span, format!("no file or folder of rules or actions is named `{}`", folder.text));
            problem
                .hint("write it as it goes on from `actions/` or `rules/`, as in \"common/love\"")
                .suggest(&folder.text, &defined.stems);
        }
    }
}

/// Says which files lie about in a layer's folder as if they were part of it.
pub fn check_strays(layers: &[Layer], loader: &mut Loader) {
    for (layer, (path, mend)) in layers.iter().flat_map(|layer| layer.strays.iter().map(move |stray| (layer, stray))) {
        let file = loader.report.add_file(&format!("{}{path}", layer.origin), "");
        loader.report.warn(file, "this file is not read").hint(mend);
    }
}

pub fn check_has_scenario(layers: &[Layer], pack: &Pack, loader: &mut Loader) {
    if pack.scenarios.is_empty() {
        let file = loader.report.add_file(&format!("{}scenarios", layers.last().map_or("", |layer| &layer.origin)), "");
        let problem = loader.report.error(file, "this pack has no scenario");
        problem.hint("add one, or build on the built-in pack with (extends built-in)");
    }
}

pub fn check_whole(defined: &Definitions, pack: &Pack, loader: &mut Loader) {
    // A layer that words some of its effects means to word everything.
    let layers: BTreeSet<_> = defined.previews.iter().map(|entry| entry.layer).collect();
    let names: BTreeSet<_> =
        defined.actions.iter().filter(|entry| layers.contains(&entry.layer)).map(|entry| &entry.name.text).collect();
    loader.check_worded(
        pack,
        pack.actions.iter().filter(|action| names.contains(&action.name) && action.plays < super::Plays::Backstory),
    );
    let attributes = dead::check(pack, loader);
    lints::check(pack, &attributes, loader);
}

pub fn conclude(layers: &[Layer], mut pack: Pack, mut loader: Loader) -> Result<Pack, Error> {
    // A layer may leave parts of those below it with nothing to do, and its writer cannot change those.
    let own: BTreeSet<_> = layers.last().into_iter().flat_map(Layer::paths).collect();
    loader.report.keep_warnings(|warning| own.contains(&warning.file));
    pack.warnings = loader.report.conclude()?;
    (pack.report, pack.references) = (loader.report, loader.references);
    Ok(pack)
}
