//! Folds a stack of layers into one pack, pass by pass.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use super::action::ActionText;
use super::mend::Trial;
use super::references::References;
use super::ron_text::{Text, read};
use super::scenario::ScenarioText;
use super::sources::{Entry, fold, read_ron, read_rules};
use super::template::{Placeholder, SETTING, Template};
use super::{Action, Column, Condition, FORMAT, Layer, Pack, Pattern, attributes, dead, slips};
use crate::sift::diagnostic::{Report, Span};
use crate::sift::lang::form::Form;
use crate::sift::lang::{Builder, QueryId};
use crate::sift::{Diagnostic, Error};

/// The state that the passes share.
pub struct Loader {
    pub report: Report,
    builder: Builder,
    pub references: References,
    frames: Vec<String>,
    pub action_names: BTreeSet<String>,
    /// The first of the pack's actions.
    pub milestone_actions: Vec<Action>,
    pub pool_names: BTreeSet<String>,
    /// What can only be checked once everything has been read.
    pub paths: Vec<Placeholder>,
    pub voices: Vec<Text>,
    pub mentioned: Vec<Text>,
    pub tags: Vec<Text>,
    pub values: Vec<Text>,
    /// What could not be read. Any word in it may be something that it would have given.
    pub unread: Vec<Span>,
}

impl Pack {
    /// The pack that a story plays with, given its designers' layers.
    pub fn to_play(designers: &[Layer]) -> Result<Pack, Error> {
        // Alone, the built-in pack has nothing for the checks of a whole pack to find. A test sees to that.
        Pack::assemble(&Layer::stack(designers), !designers.is_empty())
    }

    /// Loads the pack that a story keeps, leaving out any of its files that no longer fit with the built-in one.
    /// It gives the problem with each of those too.
    pub fn load_what_fits(kept: &[Layer]) -> Result<(Pack, Vec<Diagnostic>), Error> {
        let (mut stack, mut left_out) = (Layer::stack(kept), Vec::new());
        let first_kept = stack.len() - kept.len();
        loop {
            let errors = match Pack::assemble(&stack, !kept.is_empty()) {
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
                return Ok((Pack::to_play(&[])?, left_out));
            }
        }
    }

    /// Checks `layers`, lowest first, and reports every problem that it can find in one run.
    pub fn load(layers: &[Layer]) -> Result<Pack, Error> {
        Pack::assemble(layers, true)
    }

    fn assemble(layers: &[Layer], checks_whole: bool) -> Result<Pack, Error> {
        let mut report = Report::default();
        let mut forms = read_rules(layers, &mut report);
        // With a form unread, all that it defines would be reported as missing too.
        let all_read = !report.has_errors();
        let copies = vec![OnceCell::new(); layers.iter().map(|layer| layer.files.len()).sum()];
        let (mut copies, mut unread) = (copies.iter(), Vec::new());
        let kind = ("actions", (|text| read::<ActionText>(text).map(drop)) as Trial);
        let mut actions = read_ron::<ActionText>(layers, kind, &mut copies, &mut unread, &mut report);
        let kind = ("scenarios", (|text| read::<ScenarioText>(text).map(drop)) as Trial);
        let scenarios = read_ron::<ScenarioText>(layers, kind, &mut copies, &mut unread, &mut report);
        actions.iter_mut().for_each(|entry| entry.name = entry.item.1.text(entry.item.0.name, &mut report));
        let all_read = all_read && unread.is_empty();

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
        let tests = take("test");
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
            attributes::references().map(String::from).chain(declared.into_iter().map(|(_, name)| name.text));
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
            action_names: actions.iter().map(|entry| entry.name.text.clone()).collect(),
            milestone_actions: vec![],
            paths: vec![],
            voices: vec![],
            tags: vec![],
            values: vec![],
            unread,
            report,
            builder,
        };
        let mut pack = Pack {
            patterns: patterns.iter().filter_map(|entry| loader.pattern(entry)).collect(),
            frames: frames.iter().filter_map(|entry| loader.frame(&entry.item)).collect(),
            topics: topics.iter().filter_map(|entry| loader.topic(&entry.item)).collect(),
            words: words.iter().filter_map(|entry| loader.words(&entry.item)).collect(),
            glosses: glosses.iter().rev().filter_map(|entry| loader.gloss(&entry.item)).collect(),
            goals: goals.iter().filter_map(|entry| loader.goal(&entry.item, entry.stem)).collect(),
            instincts: instincts.iter().filter_map(|entry| loader.goal(&entry.item, entry.stem)).collect(),
            threads: threads.iter().filter_map(|entry| loader.thread(&entry.item, entry.stem)).collect(),
            scenarios: scenarios.iter().map(|entry| loader.scenario(&entry.item.0, entry.item.1, entry.stem)).collect(),
            ..Pack::default()
        };
        let top = scenarios.iter().map(|entry| entry.layer).max();
        pack.own_scenarios = scenarios.iter().filter(|entry| Some(entry.layer) == top).count();
        // A designer's scenarios come first, so that one of them is the default.
        let mut order: Vec<_> = scenarios.iter().map(|entry| entry.layer).zip(pack.scenarios.drain(..)).collect();
        order.sort_by_key(|(layer, scenario)| (std::cmp::Reverse(*layer), !scenario.default));
        pack.scenarios = order.into_iter().map(|(_, scenario)| scenario).collect();
        pack.actions = std::mem::take(&mut loader.milestone_actions);
        for Entry { stem, name, item: (text, file), .. } in &actions {
            let added = required
                .iter()
                .filter(|entry| entry.name.text == name.text)
                .flat_map(|entry| entry.item.items().iter().skip(2));
            pack.actions.extend(loader.action(text, *file, stem, &added.cloned().collect::<Vec<_>>()));
        }
        pack.tests = tests.iter().filter_map(|entry| loader.test(&entry.item, &pack.named_conditions())).collect();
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
        if checks_whole && !pack.scenarios.is_empty() {
            let attributes = dead::check(&pack, &mut loader);
            slips::check(&pack, &attributes, &mut loader);
        }
        // A layer may leave parts of those below it with nothing to do, and its writer cannot mend those.
        let own: BTreeSet<_> = layers.last().into_iter().flat_map(Layer::paths).collect();
        loader.report.keep_warnings(|warning| own.contains(&warning.file));
        pack.warnings = loader.report.conclude()?;
        (pack.report, pack.references) = (loader.report, loader.references);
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
        Some(self.condition_of(id))
    }

    fn pattern(&mut self, entry: &Entry<Form>) -> Option<Pattern> {
        let id = self.builder.pattern(&entry.item, &mut self.report)?;
        Some(Pattern { name: entry.name.text.clone(), file: entry.stem.into(), when: self.condition_of(id) })
    }

    fn condition_of(&self, id: QueryId) -> Condition {
        let query = &self.builder.program[id];
        let entities = self.references.in_body(&query.body);
        let column = |(name, var): &(String, usize)| Column {
            name: name[1..].into(),
            var: *var,
            reference: entities.contains(var),
        };
        Condition { query: id, columns: query.names.iter().map(column).collect() }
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
        let is_known =
            |root: &str| variables.contains(&root) || SETTING.contains(&root) || self.pool_names.contains(root);
        for placeholder in template.placeholders().filter(|placeholder| !is_known(&placeholder.root)) {
            let problem = self.report.error(placeholder.span, format!("nothing here is called `{}`", placeholder.root));
            problem
                .hint(format!("use a pool of words, or one of: {}", variables.join(", ")))
                .suggest(&placeholder.root, known());
        }
        self.paths.extend(template.placeholders().filter(|placeholder| !placeholder.path.is_empty()).cloned());
        template
    }
}
