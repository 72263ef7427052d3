//! What a stack of layers defines, once each layer has replaced and disabled what it will of those below.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};

use super::Layer;
use super::ron_text::{RonFile, Text};
use super::sources::{Entry, RonReader, read_rules, ron_files};
use super::spec::{self, ActionSpec, PlotSpec, ScenarioSpec};
use crate::sift::diagnostic::{Report, Span};
use crate::sift::lang::form::Form;

type Forms<'a> = Vec<Entry<'a, Form>>;
type Specs<'a, T> = Vec<Entry<'a, (T, RonFile<'a>)>>;

#[derive(Default)]
pub struct Definitions<'a> {
    pub rules: Forms<'a>,
    pub patterns: Forms<'a>,
    pub frames: Forms<'a>,
    pub words: Forms<'a>,
    pub goals: Forms<'a>,
    pub instincts: Forms<'a>,
    pub threads: Forms<'a>,
    pub topics: Forms<'a>,
    pub tags: Forms<'a>,
    pub directives: Forms<'a>,
    pub glosses: Forms<'a>,
    pub previews: Forms<'a>,
    pub required: Forms<'a>,
    pub reworded: Forms<'a>,
    pub synonyms: Forms<'a>,
    pub phrases: Forms<'a>,
    pub tests: Forms<'a>,
    pub actions: Specs<'a, ActionSpec>,
    /// Those of the lowest `trusted` layers have only their headings.
    pub plots: Specs<'a, PlotSpec>,
    pub trusted: usize,
    pub scenarios: Specs<'a, ScenarioSpec>,
    /// The names in `(disable …)` and in `(references …)`, each with its layer.
    pub disabled: Vec<(usize, Text)>,
    pub references: Vec<(usize, Text)>,
    /// Whatever can be disabled or left out, even if it has been.
    pub names: BTreeSet<String>,
    /// The path of every file of rules or actions, without its folder and its ending.
    pub stems: Vec<&'a str>,
    /// The specs that could not be read.
    pub unread: Vec<Span>,
    /// With anything unread, all that it defines would be reported as missing too.
    pub all_read: bool,
}

impl<'a> Definitions<'a> {
    /// `copies` has a place for each file, in case it needs repair. The lowest `trusted` layers are known to be sound.
    pub fn read(layers: &'a [Layer], trusted: usize, copies: &'a [OnceCell<String>], report: &mut Report) -> Self {
        let mut forms = read_rules(layers, report);
        let all_forms_read = !report.has_errors();
        let (plots, actions) =
            ron_files(layers, "actions", report).into_iter().partition(|file| PlotSpec::is_in(file.2.text));
        let scenarios = ron_files(layers, "scenarios", report);
        let mut reader = RonReader { copies: copies.iter(), unread: Vec::new(), report };
        let mut actions = reader.read::<ActionSpec>(actions, |_, text| spec::read(text));
        let mut plots = reader.read::<PlotSpec>(plots, |layer, text| {
            if layer < trusted { spec::read(&PlotSpec::heading(text)) } else { spec::read(text) }
        });
        let scenarios = reader.read::<ScenarioSpec>(scenarios, |_, text| spec::read(text));
        let unread = reader.unread;
        plots.iter_mut().for_each(|entry| entry.name = entry.item.1.text(&entry.item.0.name, report));
        actions.iter_mut().for_each(|entry| entry.name = entry.item.1.text(&entry.item.0.name, report));

        let mut take = |word: &str| forms.remove(word).unwrap_or_default();
        let disabled = names_in(&take("disable"));
        let spec_names = actions.iter().map(|entry| &entry.name).chain(scenarios.iter().map(|entry| &entry.name));
        let spec_names = spec_names.chain(plots.iter().map(|entry| &entry.name));
        let mut names: BTreeSet<String> = spec_names.map(|name| name.text.clone()).collect();
        let mut named = |kind: &str| {
            let entries = take(kind);
            names.extend(entries.iter().map(|entry| entry.name.text.clone()));
            fold(entries, kind, &disabled, report)
        };
        Definitions {
            rules: named("rule"),
            patterns: named("pattern"),
            frames: named("frame"),
            words: named("words"),
            goals: named("goal"),
            instincts: named("instinct"),
            threads: ["thread", "spine", "scheme"].into_iter().flat_map(&mut named).collect(),
            topics: named("topic"),
            // A tag often has the name of an action, and outlives it if that is disabled.
            tags: fold(take("tag"), "tag", &[], report),
            directives: take("direct"),
            glosses: take("gloss"),
            previews: take("preview"),
            required: take("require"),
            reworded: take("reword"),
            stems: layers
                .iter()
                .flat_map(|layer| layer.in_folder("rules").chain(layer.in_folder("actions")))
                .map(|file| file.0)
                .collect(),
            synonyms: take("synonyms"),
            phrases: take("phrases"),
            tests: take("test"),
            actions: fold(actions, "action", &disabled, report),
            plots: fold(plots, "plot", &disabled, report),
            trusted,
            scenarios: fold(scenarios, "scenario", &disabled, report),
            references: names_in(&take("references")),
            all_read: all_forms_read && unread.is_empty(),
            disabled,
            names,
            unread,
        }
    }
}

fn names_in(entries: &[Entry<Form>]) -> Vec<(usize, Text)> {
    entries
        .iter()
        .flat_map(|entry| entry.item.items()[1..].iter().filter_map(|name| Some((entry.layer, Text::of(name)?))))
        .collect()
}

/// Keeps the last layer's entries of each name, less those that a later layer disables.
fn fold<'a, T>(
    entries: Vec<Entry<'a, T>>,
    kind: &str,
    disabled: &[(usize, Text)],
    report: &mut Report,
) -> Vec<Entry<'a, T>> {
    let mut last: BTreeMap<String, (usize, Span)> = BTreeMap::new();
    for Entry { layer, name, .. } in &entries {
        match last.insert(name.text.clone(), (*layer, name.span)) {
            Some((earlier, first)) if earlier == *layer && kind != "rule" => {
                let message = format!("the {kind} `{}` is already defined, at {}", name.text, report.place(first));
                report.error(name.span, message).hint("give this one another name");
            }
            _ => {}
        }
    }
    let is_disabled =
        |entry: &Entry<T>| disabled.iter().any(|(layer, name)| *layer > entry.layer && name.text == entry.name.text);
    let stays = |entry: &Entry<T>| last[&entry.name.text].0 == entry.layer && (kind == "rule" || !is_disabled(entry));
    entries.into_iter().filter(stays).collect()
}
