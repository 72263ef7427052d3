//! The small forms of a rules file: frames, tags, topics and pools of words.

use std::collections::BTreeMap;

use super::loader::Loader;
use super::ron_text::Text;
use super::template::Template;
use crate::sift::lang::form::Form;

/// A way of reading events that only some characters have.
pub struct Frame {
    pub name: String,
    /// What someone with it does, such as "keeps accounts of credit".
    pub description: String,
}

/// A tag that players may well want to keep out of their story.
pub struct Topic {
    pub tag: String,
    pub description: String,
}

/// Pools of words by name. A pool called `name/trait` takes the place of `name` for characters with that trait.
pub type Pools = BTreeMap<String, Vec<Template>>;

impl Loader {
    pub(super) fn frame(&mut self, form: &Form) -> Option<Frame> {
        let [_, name, description] = form.items() else {
            return self.misshapen(form, "(frame name \"what someone with it does\")");
        };
        Some(Frame { name: self.text(name)?.text, description: super::typeset::typeset(&self.text(description)?.text) })
    }

    /// A tag and its meaning.
    pub(super) fn tag(&mut self, form: &Form) -> Option<(String, String)> {
        let [_, name, meaning] = form.items() else { return self.misshapen(form, "(tag name \"what it means\")") };
        Some((self.text(name)?.text, self.text(meaning)?.text))
    }

    pub(super) fn topic(&mut self, form: &Form) -> Option<Topic> {
        let [_, tag, description] = form.items() else { return self.misshapen(form, "(topic tag \"what it covers\")") };
        Some(Topic { tag: self.text(tag)?.text, description: self.text(description)?.text })
    }

    /// A pool's entries may speak of `{actor}`, the character that it is drawn for, but of no other pool.
    pub(super) fn pool(&mut self, name: &Text, entries: &[Text]) -> (String, Vec<Template>) {
        if entries.is_empty() {
            self.report.error(name.span, format!("the pool `{}` has no words", name.text));
        }
        self.pools.push(name.clone());
        let pools = std::mem::take(&mut self.pool_names);
        let entries = entries.iter().map(|entry| self.fragment(entry, &["actor"])).collect();
        self.pool_names = pools;
        (name.text.clone(), entries)
    }

    pub(super) fn words(&mut self, form: &Form) -> Option<(String, Vec<Template>)> {
        let [_, name, entries @ ..] = form.items() else {
            return self.misshapen(form, "(words name \"one\" \"another\")");
        };
        let entries: Vec<_> = entries.iter().filter_map(|entry| self.text(entry)).collect();
        let name = self.text(name)?;
        Some(self.pool(&name, &entries))
    }
}
