//! The state that the passes share, and the checks of conditions and templates that all of them use.

use std::collections::BTreeSet;

use super::definitions::Definitions;
use super::references::References;
use super::ron_text::Text;
use super::sources::Entry;
use super::template::{Placeholder, SETTING, Template};
use super::{Action, Column, Condition, Pattern};
use crate::sift::diagnostic::{Report, Span};
use crate::sift::lang::form::Form;
use crate::sift::lang::{Builder, Program, QueryId};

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
    pub left_out_folders: Vec<Text>,
    pub left_out_tags: Vec<Text>,
    /// The name of each pool where it is defined, and every name that a placeholder has used.
    pub pools: Vec<Text>,
    pub placed: BTreeSet<String>,
    /// What could not be read. Any word in it may be something that it would have given.
    pub unread: Vec<Span>,
}

impl Loader {
    /// Checks the rules, and gathers the names that anything may refer to.
    pub(super) fn new(defined: &Definitions, mut report: Report) -> Loader {
        let builder = Builder::new(&defined.rules.iter().map(|entry| &entry.item).collect::<Vec<_>>(), &mut report);
        let declared = defined.references.iter().map(|(_, name)| name.text.clone());
        let attributes = crate::vocabulary::references().map(String::from).chain(declared);
        let own_pools = defined.scenarios.iter().flat_map(|entry| &entry.item.0.words.0);
        let own_pools = own_pools.map(|(name, _)| name.text().unwrap_or_default());
        let pool_names = defined.words.iter().map(|entry| &*entry.name.text).chain(own_pools);
        let disabled = defined.disabled.iter().map(|(_, name)| name);
        Loader {
            references: References::new(attributes.collect(), &builder.program),
            frames: defined.frames.iter().map(|entry| entry.name.text.clone()).collect(),
            pool_names: pool_names.map(|name| name.split('/').take(1).collect()).collect(),
            mentioned: disabled.chain(defined.required.iter().map(|entry| &entry.name)).cloned().collect(),
            action_names: defined.actions.iter().map(|entry| entry.name.text.clone()).collect(),
            milestone_actions: vec![],
            paths: vec![],
            voices: vec![],
            tags: vec![],
            values: vec![],
            left_out_folders: vec![],
            left_out_tags: vec![],
            pools: vec![],
            placed: BTreeSet::new(),
            unread: defined.unread.clone(),
            report,
            builder,
        }
    }

    /// For reading again what has been checked before. Nobody reads its report.
    pub(super) fn blank() -> Loader {
        Loader::new(&Definitions::default(), Report::default())
    }

    /// The rules and every condition so far. No condition can be added afterwards.
    pub(super) fn take_program(&mut self) -> Program {
        std::mem::take(&mut self.builder.program)
    }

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

    pub(super) fn pattern(&mut self, entry: &Entry<Form>) -> Option<Pattern> {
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
        for name in template.placeholders().flat_map(|each| each.path.iter().chain([&each.root])) {
            if !variables.contains(&&**name) && !self.placed.contains(name) {
                self.placed.insert(name.clone());
            }
        }
        self.paths.extend(template.placeholders().filter(|placeholder| !placeholder.path.is_empty()).cloned());
        template
    }
}
