//! The players' own words. They are kept apart from the world, so that no undo or branch can lose them.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::command::require;
use super::{Refusal, Step, Story};
use crate::prose::{self, Count, Finder};
use crate::world::{Id, k};

/// A cut of fewer bytes is taken for the mending of a slip, unless it leaves nothing.
const LEAST_CUT: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Field {
    Prose,
    Title,
    /// For the players' eyes only. No export has it.
    Note,
    /// The prose as a model drafted it.
    Narration,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Written {
    /// The entity that it belongs to. No other branch uses that id.
    pub at: Id,
    pub field: Field,
    pub text: String,
    /// What it was written under, to know it by once that has been undone.
    pub line: String,
}

/// A change to the words that is a step of the story, and so can be undone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rewrite {
    pub at: Id,
    pub field: Field,
    pub before: String,
    pub after: String,
}

#[derive(Default)]
pub(super) struct Words {
    latest: BTreeMap<(Id, Field), (Written, Count)>,
    unsaved: BTreeSet<(Id, Field)>,
    /// Each passage as it stood before something was cut from it, oldest first.
    pub drafts: Vec<Written>,
    drafts_saved: usize,
    /// How a passage stood when the deleting that is under way began, and whether that is among the drafts.
    before_cut: Option<(Written, bool)>,
}

impl Words {
    pub fn new(latest: Vec<Written>, drafts: Vec<Written>) -> Words {
        let mut words = Words { drafts_saved: drafts.len(), drafts, ..Words::default() };
        latest.into_iter().for_each(|written| _ = words.put(written));
        words
    }

    fn put(&mut self, written: Written) -> Option<Written> {
        let count = if written.field == Field::Prose { Count::of(&written.text) } else { Count::default() };
        self.latest.insert((written.at, written.field), (written, count)).map(|(earlier, _)| earlier)
    }

    fn write(&mut self, written: Written) {
        let (place, text) = ((written.at, written.field), written.text.clone());
        self.unsaved.insert(place);
        let under_way = self.before_cut.take().filter(|(before, _)| (before.at, before.field) == place);
        let Some(earlier) = self.put(written).filter(|earlier| prose::lost(&earlier.text, &text) > 0) else { return };
        // What was typed over a selection is new, so a cut from it is a cut of its own.
        let goes_on = under_way.filter(|(before, _)| prose::lost(&earlier.text, &before.text) == 0);
        let (before, mut is_kept) = goes_on.unwrap_or((earlier, false));
        if !is_kept && (prose::lost(&before.text, &text) >= LEAST_CUT || text.is_empty()) {
            self.drafts.push(before.clone());
            is_kept = true;
        }
        self.before_cut = Some((before, is_kept));
    }

    pub fn all(&self) -> impl Iterator<Item = &Written> {
        self.latest.values().map(|(written, _)| written)
    }

    /// The words, and the drafts, that are new since it was last called.
    pub fn take_unsaved(&mut self) -> (Vec<Written>, Vec<Written>) {
        let words = std::mem::take(&mut self.unsaved).iter().map(|key| self.latest[key].0.clone()).collect();
        (words, self.drafts[std::mem::replace(&mut self.drafts_saved, self.drafts.len())..].to_vec())
    }
}

impl Story {
    pub(super) fn write(&mut self, at: Id, field: Field, text: String) -> Result<(), Refusal> {
        // Words that arrive just after their line was undone are kept all the same.
        require(at < self.world.next_id(), "there is no such passage")?;
        let under = self.world.reference(at, k::RECALLS).unwrap_or(at);
        let line = match self.words.latest.get(&(at, field)) {
            Some((earlier, _)) if !self.world.exists(at) => earlier.line.clone(),
            _ if self.world.is(under, k::EVENT) => self.world.text(under, k::TEXT).to_string(),
            _ => self.world.text(at, k::NAME).to_string(),
        };
        self.words.write(Written { at, field, text, line });
        Ok(())
    }

    pub(super) fn narrate(&mut self, at: Id, text: String) -> Result<(), Refusal> {
        require(self.words(at, Field::Prose).trim().is_empty(), "that passage has words of your own")?;
        self.write(at, Field::Prose, text.clone())?;
        self.write(at, Field::Narration, text)
    }

    /// Whether a passage's prose is still as a model drafted it.
    pub fn is_narrated(&self, at: Id) -> bool {
        let drafted = self.words(at, Field::Narration);
        !drafted.is_empty() && drafted == self.words(at, Field::Prose)
    }

    /// What replacing these, each in turn, would do to the words of this branch.
    pub fn rewrites(&self, replacements: &[(Finder, &str)]) -> Vec<Rewrite> {
        let rewrite = |Written { at, field, text, .. }: &Written| {
            let after = replacements.iter().fold(text.clone(), |text, (finder, with)| finder.replace(&text, with));
            (after != *text).then(|| Rewrite { at: *at, field: *field, before: text.clone(), after })
        };
        self.written().filter_map(rewrite).collect()
    }

    /// Records a step that has changed the world, the words or both.
    pub(super) fn record_edit(&mut self, rewrites: Vec<Rewrite>) {
        self.rewrite(&rewrites, true);
        self.record(Step::Edit { rewrites });
    }

    /// Makes changes, or takes them back. A passage that has been written in since is left as it is.
    pub(super) fn rewrite(&mut self, rewrites: &[Rewrite], forwards: bool) {
        for Rewrite { at, field, before, after } in rewrites {
            let (from, to) = if forwards { (before, after) } else { (after, before) };
            if self.words(*at, *field) == from {
                let line = self.words.latest.get(&(*at, *field)).map(|(written, _)| written.line.clone());
                self.words.put(Written { at: *at, field: *field, text: to.clone(), line: line.unwrap_or_default() });
                self.words.unsaved.insert((*at, *field));
            }
        }
    }

    /// What the players have written for something. It may be empty.
    pub fn words(&self, at: Id, field: Field) -> &str {
        self.words.latest.get(&(at, field)).map_or("", |(written, _)| &written.text)
    }

    /// All the words of this branch.
    pub fn written(&self) -> impl Iterator<Item = &Written> {
        self.words.all().filter(|written| written.field != Field::Narration && self.world.exists(written.at))
    }

    pub fn count(&self, at: Id) -> Count {
        self.words.latest.get(&(at, Field::Prose)).map(|(_, count)| *count).unwrap_or_default()
    }

    /// How many words of prose this branch has.
    pub fn word_count(&self) -> usize {
        let here = self.words.latest.values().filter(|(written, _)| self.world.exists(written.at));
        here.map(|(_, count)| count.words).sum()
    }

    /// Words whose line is not on this branch, oldest first.
    pub fn set_aside(&self) -> impl DoubleEndedIterator<Item = &Written> {
        let all =
            self.words.latest.values().map(|(written, _)| written).filter(|written| written.field != Field::Narration);
        all.filter(|written| !written.text.trim().is_empty() && !self.world.exists(written.at))
    }

    /// Passages as they stood before something was cut from them, oldest first.
    pub fn drafts(&self) -> impl DoubleEndedIterator<Item = &Written> {
        self.words.drafts.iter().filter(|draft| {
            draft.field != Field::Narration && prose::lost(&draft.text, self.words(draft.at, draft.field)) > 0
        })
    }
}
