//! Folds a stack of layers into one pack, pass by pass.

use std::collections::{BTreeMap, BTreeSet};

use super::action::ActionText;
use super::references::{self, References};
use super::ron_text::{RonFile, Text};
use super::scenario::ScenarioText;
use super::template::{SETTING, Template};
use super::{Column, Condition, FORMAT, Layer, Pack, dead};
use crate::sift::diagnostic::{Report, Span};
use crate::sift::lang::Builder;
use crate::sift::lang::form::{self, Form};
use crate::sift::{Diagnostic, Error, PACK_FORMS};

/// The state that the passes share.
pub struct Loader {
    pub report: Report,
    builder: Builder,
    pub references: References,
    frames: Vec<String>,
    pub pool_names: BTreeSet<String>,
    /// What can only be checked once everything has been read.
    pub templates: Vec<Template>,
    pub voices: Vec<Text>,
    pub mentioned: Vec<Text>,
}

/// Something that a layer defines under a name.
struct Entry<'a, T> {
    layer: usize,
    /// Its file's name, without the ending.
    stem: &'a str,
    name: Text,
    item: T,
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

/// Every form of every rules file, by its first word.
type Forms<'a> = BTreeMap<String, Vec<Entry<'a, Form>>>;

fn read_rules<'a>(layers: &'a [Layer], report: &mut Report) -> Forms<'a> {
    let mut forms = Forms::new();
    for (number, layer) in layers.iter().enumerate() {
        let mut states_format = false;
        for (stem, path, text) in layer.in_folder("rules") {
            let whole = report.add_file(&path, text);
            for form in form::read(whole, report) {
                let known = || PACK_FORMS.into_iter().chain(["rule", "pattern"]);
                let Some((word, rest)) = form.call().filter(|(word, _)| known().any(|known| known == *word)) else {
                    let problem = report.error(form.span, "a rules file cannot hold this");
                    problem
                        .hint("is there a `)` too many above?")
                        .suggest(form.call().map_or("", |call| call.0), known());
                    continue;
                };
                if word == "pack" {
                    states_format = true;
                    check_header(&form, report);
                }
                let name = rest.first().and_then(|first| Text::of(first.items().first().unwrap_or(first)));
                let name = name.unwrap_or(Text { text: report.place(form.span), span: form.span });
                forms.entry(word.into()).or_default().push(Entry { layer: number, stem, name, item: form.clone() });
            }
        }
        if !states_format && !report.has_errors() {
            let file = report.add_file(&format!("{}rules/pack.sift", layer.origin), "");
            let hint = format!(
                "write (pack (format {FORMAT})) in a rules file; add (extends built-in) to it to build on the built-in pack"
            );
            report.error(file, "this pack does not state its format").hint(hint);
        }
    }
    forms
}

fn check_header(form: &Form, report: &mut Report) {
    let mut format = None;
    for field in &form.items()[1..] {
        match field.call() {
            Some(("format", [number])) => format = number.number(),
            Some(("extends", [base])) if base.text() == Some("built-in") => {}
            _ => _ = report.error(field.span, "`pack` holds (format N) and perhaps (extends built-in)"),
        }
    }
    match format {
        Some(format) if format == FORMAT as f64 => {}
        Some(format) if format > FORMAT as f64 => {
            report
                .error(form.span, format!("this pack is in format {format}, and this Talesift reads format {FORMAT}"))
                .hint("update Talesift");
        }
        _ => _ = report.error(form.span, format!("a pack states its format as (pack (format {FORMAT}))")),
    }
}

impl Pack {
    /// Loads the pack that a story keeps, leaving out any of its files that no longer fit with the built-in one.
    /// It gives the problem with each of those too.
    pub fn load_what_fits(kept: &[Layer]) -> Result<(Pack, Vec<Diagnostic>), Error> {
        let (mut stack, mut left_out) = (Layer::stack(kept), Vec::new());
        let first_kept = stack.len() - kept.len();
        loop {
            let errors = match Pack::load(&stack) {
                Ok(pack) => return Ok((pack, left_out)),
                Err(error) => error.0.into_iter().filter(|problem| !problem.warning).collect::<Vec<_>>(),
            };
            let before = left_out.len();
            for Layer { origin, files } in &mut stack[first_kept..] {
                for (path, text) in files.iter_mut().filter(|(_, text)| !text.is_empty()) {
                    let Some(problem) = errors.iter().find(|problem| problem.file == format!("{origin}{path}")) else {
                        continue;
                    };
                    left_out.push(problem.clone());
                    text.clear();
                }
                files.retain(|(_, text)| !text.is_empty());
                // The file that was left out may have been the one to state the format.
                files.push((format!("rules/format-{before}.sift"), format!("(pack (format {FORMAT}))")));
            }
            if left_out.len() == before {
                left_out.extend(errors.into_iter().take(1));
                return Ok((Pack::load(&Layer::stack(&[]))?, left_out));
            }
        }
    }

    /// Checks `layers`, lowest first, and reports every problem that it can find in one run.
    pub fn load(layers: &[Layer]) -> Result<Pack, Error> {
        let mut report = Report::default();
        let mut forms = read_rules(layers, &mut report);
        let (mut actions, mut scenarios) = (Vec::new(), Vec::new());
        for (layer, files) in layers.iter().enumerate() {
            for (stem, path, text) in files.in_folder("actions") {
                let file = RonFile::add(&path, text, &mut report);
                let texts: Option<Vec<ActionText>> = file.parse_one_or_many(&mut report);
                for text in texts.into_iter().flatten() {
                    actions.push(Entry { layer, stem, name: file.text(text.name, &mut report), item: (text, file) });
                }
            }
            for (stem, path, text) in files.in_folder("scenarios") {
                let file = RonFile::add(&path, text, &mut report);
                let name = Text { text: stem.into(), span: file.whole };
                scenarios.extend(file.parse::<ScenarioText>(&mut report).map(|text| Entry {
                    layer,
                    stem,
                    name,
                    item: (text, file),
                }));
            }
        }
        // With a file unread, all that it defines would be reported as missing too.
        let all_read = !report.has_errors();

        let mut take = |word: &str| forms.remove(word).unwrap_or_default();
        let names_in = |entries: Vec<Entry<Form>>| -> Vec<(usize, Text)> {
            entries
                .iter()
                .flat_map(|entry| {
                    entry.item.items()[1..].iter().filter_map(|name| Some((entry.layer, Text::of(name)?)))
                })
                .collect()
        };
        let (disabled, declared, required, glosses) =
            (names_in(take("disable")), names_in(take("references")), take("require"), take("gloss"));
        let kinds = ["rule", "pattern", "frame", "words", "goal", "instinct", "thread", "topic"];
        let named = kinds.map(&mut take);
        let ron_names = actions.iter().map(|entry| &entry.name).chain(scenarios.iter().map(|entry| &entry.name));
        let all_names: BTreeSet<String> =
            named.iter().flatten().map(|entry| &entry.name).chain(ron_names).map(|name| name.text.clone()).collect();
        let mut kinds = kinds.into_iter();
        let [rules, patterns, frames, words, goals, instincts, threads, topics] =
            named.map(|entries| fold(entries, kinds.next().unwrap_or_default(), &disabled, &mut report));
        let (actions, scenarios) =
            (fold(actions, "action", &disabled, &mut report), fold(scenarios, "scenario", &disabled, &mut report));

        let builder = Builder::new(&rules.iter().map(|entry| &entry.item).collect::<Vec<_>>(), &mut report);
        let attributes =
            references::BUILT_IN.map(String::from).into_iter().chain(declared.into_iter().map(|(_, name)| name.text));
        let own_pools = scenarios.iter().flat_map(|entry| {
            entry.item.0.words.0.iter().map(|(name, _)| entry.item.1.text(*name, &mut Report::default()))
        });
        let pool_names = words.iter().map(|entry| entry.name.clone()).chain(own_pools);
        let mut loader = Loader {
            references: References::new(attributes.collect(), &builder.program),
            frames: frames.iter().map(|entry| entry.name.text.clone()).collect(),
            pool_names: pool_names.map(|name| name.text.split('/').take(1).collect()).collect(),
            mentioned: disabled
                .into_iter()
                .map(|(_, name)| name)
                .chain(required.iter().map(|entry| entry.name.clone()))
                .collect(),
            templates: vec![],
            voices: vec![],
            report,
            builder,
        };
        for entry in &patterns {
            loader.builder.pattern(&entry.item, &mut loader.report);
        }
        let mut pack = Pack {
            frames: frames.iter().filter_map(|entry| loader.frame(&entry.item)).collect(),
            topics: topics.iter().filter_map(|entry| loader.topic(&entry.item)).collect(),
            words: words.iter().filter_map(|entry| loader.words(&entry.item)).collect(),
            glosses: glosses.iter().rev().filter_map(|entry| loader.gloss(&entry.item)).collect(),
            goals: goals.iter().filter_map(|entry| loader.goal(&entry.item, entry.stem)).collect(),
            instincts: instincts.iter().filter_map(|entry| loader.goal(&entry.item, entry.stem)).collect(),
            threads: threads.iter().filter_map(|entry| loader.thread(&entry.item, entry.stem)).collect(),
            // A designer's scenarios come first, so that one of them is the default.
            scenarios: scenarios.iter().map(|entry| loader.scenario(&entry.item.0, entry.item.1, entry.stem)).collect(),
            ..Pack::default()
        };
        let mut order: Vec<_> = scenarios.iter().map(|entry| entry.layer).zip(pack.scenarios.drain(..)).collect();
        order.sort_by_key(|(layer, scenario)| (std::cmp::Reverse(*layer), !scenario.default));
        pack.scenarios = order.into_iter().map(|(_, scenario)| scenario).collect();
        for Entry { stem, name, item: (text, file), .. } in &actions {
            let added = required
                .iter()
                .filter(|entry| entry.name.text == name.text)
                .flat_map(|entry| entry.item.items().iter().skip(2));
            pack.actions.extend(loader.action(text, *file, stem, &added.cloned().collect::<Vec<_>>()));
        }
        pack.program = std::mem::take(&mut loader.builder.program);
        if all_read {
            for name in loader.mentioned.iter().filter(|name| !all_names.contains(&name.text)) {
                loader
                    .report
                    .error(name.span, format!("nothing is named `{}`", name.text))
                    .suggest(&name.text, &all_names);
            }
            if pack.scenarios.is_empty() {
                let file = loader
                    .report
                    .add_file(&format!("{}scenarios", layers.last().map_or("", |layer| &layer.origin)), "");
                loader
                    .report
                    .error(file, "this pack has no scenario")
                    .hint("add one, or build on the built-in pack with (extends built-in)");
            }
        }
        if !loader.report.has_errors() {
            dead::check(&pack, &mut loader);
        }
        pack.warnings = loader.report.conclude()?;
        (pack.report, pack.references) = (loader.report, loader.references.attributes);
        Ok(pack)
    }
}

impl Loader {
    pub(super) fn misshapen<T>(&mut self, form: &Form, shape: &str) -> Option<T> {
        let word = form.call().map_or("form", |(word, _)| word);
        self.report.error(form.span, format!("this `{word}` is not in the right shape")).hint(format!("write {shape}"));
        None
    }

    pub(super) fn out_of_place(&mut self, form: &Form, within: &str, known: &[&str]) {
        let problem = self.report.error(form.span, format!("{within} cannot hold this"));
        problem.hint(format!("it holds {}", known.join(", "))).suggest(form.call().map_or("", |call| call.0), known);
    }

    pub(super) fn text(&mut self, form: &Form) -> Option<Text> {
        let text = Text::of(form);
        if text.is_none() {
            self.report.error(form.span, "a word or some quoted text belongs here");
        }
        text
    }

    pub(super) fn check_frame(&mut self, frame: &Text) {
        if !self.frames.contains(&frame.text) {
            let problem = self.report.error(frame.span, format!("no frame named `{}`", frame.text));
            problem
                .hint("declare it in a rules file: (frame name \"what someone with it does\")")
                .suggest(&frame.text, &self.frames);
        }
    }

    pub(super) fn condition(&mut self, name: &str, span: Span, forms: &[Form], given: &[&str]) -> Option<Condition> {
        let id = self.builder.query(name, span, forms, given, &mut self.report)?;
        let query = &self.builder.program[id];
        let entities = self.references.in_body(&query.body);
        let column = |(name, var): &(String, usize)| Column {
            name: name[1..].into(),
            var: *var,
            reference: entities.contains(var),
        };
        Some(Condition { query: id, columns: query.names.iter().map(column).collect() })
    }

    pub(super) fn sentence(&mut self, text: &Text, variables: &[&str]) -> Template {
        let template = Template::sentence(text, &mut self.report);
        self.check_roots(template, variables)
    }

    pub(super) fn fragment(&mut self, text: &Text, variables: &[&str]) -> Template {
        let template = Template::fragment(text, &mut self.report);
        self.check_roots(template, variables)
    }

    fn check_roots(&mut self, template: Template, variables: &[&str]) -> Template {
        let known = || variables.iter().copied().chain(SETTING).chain(self.pool_names.iter().map(String::as_str));
        for placeholder in template.placeholders().filter(|placeholder| !known().any(|name| name == placeholder.root)) {
            let problem = self.report.error(placeholder.span, format!("nothing here is called `{}`", placeholder.root));
            problem
                .hint(format!("use a pool of words, or one of: {}", variables.join(", ")))
                .suggest(&placeholder.root, known());
        }
        self.templates.push(template.clone());
        template
    }
}
