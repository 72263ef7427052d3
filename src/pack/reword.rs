//! `(reword …)` and `(phrases …)`: words for an action that is defined elsewhere, whose logic stays as it is.

use std::collections::BTreeSet;

use super::loader::Loader;
use super::{Action, Line};
use crate::sift::lang::form::Form;

const PARTS: [&str; 7] = ["outcome", "plain", "colour", "did", "gist", "noun", "asks"];

impl Loader {
    /// `names` are all that the layers have defined: phrases may outlive an action that is disabled or left out.
    pub(super) fn phrases(&mut self, form: &Form, names: &BTreeSet<String>, actions: &mut [Action]) -> Option<()> {
        let [_, name, phrases @ ..] = form.items() else {
            return self.misshapen(form, "(phrases action \"…\" \"…\")");
        };
        let name = self.text(name)?;
        if !names.contains(&name.text) {
            self.report
                .error(name.span, format!("no action is named `{}`", name.text))
                .suggest(&name.text, &self.action_names);
        }
        let phrases: Vec<String> = phrases.iter().filter_map(|phrase| Some(self.text(phrase)?.text)).collect();
        actions
            .iter_mut()
            .filter(|action| action.name == name.text)
            .for_each(|action| action.phrases.extend_from_slice(&phrases));
        Some(())
    }

    /// It rewords every outcome of the action, unless it names one.
    pub(super) fn reword(&mut self, form: &Form, actions: &mut [Action]) -> Option<()> {
        let [_, name, parts @ ..] = form.items() else {
            return self.misshapen(form, "(reword action (plain \"…\") (colour \"…\"))");
        };
        let name = self.text(name)?;
        let outcome =
            parts.iter().find_map(|part| if let ("outcome", [name]) = part.call()? { Some(name) } else { None });
        let is_it = |action: &&mut Action| {
            action.name == name.text && outcome.is_none_or(|it| it.text() == action.outcome.as_deref())
        };
        let mut found = actions.iter_mut().filter(is_it).peekable();
        if let Some(outcome) = outcome.filter(|_| found.peek().is_none()) {
            self.report.error(outcome.span, format!("`{}` has no such outcome", name.text));
        } else if !self.action_names.contains(&name.text) {
            self.report
                .error(name.span, format!("no action is named `{}`", name.text))
                .suggest(&name.text, &self.action_names);
        }
        found.for_each(|action| parts.iter().for_each(|part| self.reword_part(part, parts, action)));
        Some(())
    }

    fn reword_part(&mut self, part: &Form, all: &[Form], action: &mut Action) {
        let Some((word, entries)) = part.call().filter(|(word, _)| PARTS.contains(word)) else {
            return self.out_of_place(part, "a `reword`", &PARTS);
        };
        let details = action.details.keys().filter_map(|name| name.split('/').next());
        let names: Vec<&str> =
            action.when.names().into_iter().chain(action.created.iter().map(String::as_str)).chain(details).collect();
        let texts: Vec<_> = entries.iter().filter_map(|entry| self.text(entry)).collect();
        let read = if ["did", "gist", "noun"].contains(&word) { Loader::fragment } else { Loader::sentence };
        let mut templates: Vec<_> = texts.iter().map(|text| read(self, text, &names)).collect();
        match word {
            "plain" if templates.is_empty() => {
                _ = self.report.error(part.span, "an action needs at least one statement")
            }
            "plain" => {
                // The old colour was written to follow the old statements.
                if all.iter().all(|part| !matches!(part.call(), Some(("colour", _)))) {
                    action.lines.clear();
                }
                action.plain = templates;
            }
            "colour" if templates.is_empty() && action.plain.is_empty() => {}
            "colour" => action.lines = templates.into_iter().map(|text| Line { voice: None, text }).collect(),
            "asks" => action.asks = templates,
            "did" => action.did = templates.pop(),
            "gist" => action.gist = templates.pop(),
            "noun" => action.noun = templates.pop(),
            _ => {}
        }
    }
}
