//! The players' own words, as the steps that lead to where the story is have left them.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::{Field, Refusal, Splice, Step, Story};
use crate::prose::{Count, Finder};
use crate::simulation::require;
use crate::vocabulary::{Kind, attr};
use crate::world::Id;

/// Typing is undone a sentence at a time, and a longer sentence in pieces of about so many bytes.
const LONGEST_BURST: usize = 80;

#[derive(Clone, Debug, PartialEq)]
pub struct Written {
    /// The entity that it belongs to.
    pub at: Id,
    pub field: Field,
    pub text: String,
    /// What it was written under, to know it by once that is off the page.
    pub line: String,
}

/// What some words are to become. It is refused if they are no longer as `before` has them.
#[derive(Clone, Debug, PartialEq, serde::Deserialize)]
pub struct Rewrite {
    pub at: Id,
    pub field: Field,
    pub before: String,
    pub after: String,
}

#[derive(Default)]
pub(super) struct Words {
    /// None is empty.
    standing: BTreeMap<(Id, Field), (Written, Count)>,
    unsaved: BTreeSet<(Id, Field)>,
    /// The line of every place that has ever had words.
    lines: HashMap<Id, String>,
}

impl Words {
    pub fn learn_lines<'a>(&mut self, splices: impl IntoIterator<Item = &'a Splice>) {
        let first_words = splices.into_iter().filter(|splice| !splice.line.is_empty());
        self.lines.extend(first_words.map(|splice| (splice.at, splice.line.clone())));
    }

    pub fn line(&self, at: Id) -> String {
        self.lines.get(&at).cloned().unwrap_or_default()
    }

    /// Makes all the changes in order, or takes them back from the last. If one does not fit, none is made.
    pub fn splice<'a>(&mut self, splices: impl IntoIterator<Item = &'a Splice>, forwards: bool) -> Result<(), Refusal> {
        let (mut texts, mut splices) = (BTreeMap::new(), Vec::from_iter(splices));
        if !forwards {
            splices.reverse();
        }
        for splice in splices {
            let text = texts.entry(splice.place()).or_insert_with(|| self.text(splice.place()).to_owned());
            require(splice.apply(text, forwards), "a step of the story is damaged: its words do not fit")?;
        }
        for ((at, field), text) in texts {
            self.unsaved.insert((at, field));
            if text.is_empty() {
                self.standing.remove(&(at, field));
            } else {
                let count = if field == Field::Prose { Count::of(&text) } else { Count::default() };
                self.standing.insert((at, field), (Written { at, field, text, line: self.line(at) }, count));
            }
        }
        Ok(())
    }

    pub fn text(&self, place: (Id, Field)) -> &str {
        self.standing.get(&place).map_or("", |(written, _)| &written.text)
    }

    pub fn all(&self) -> impl Iterator<Item = &Written> {
        self.standing.values().map(|(written, _)| written)
    }

    /// The words that have changed since it was last called, if they still stand.
    pub fn take_unsaved(&mut self) -> Vec<Written> {
        let places = std::mem::take(&mut self.unsaved).into_iter();
        places.filter_map(|place| Some(self.standing.get(&place)?.0.clone())).collect()
    }
}

/// Whether a keystroke is undone together with those before it. `both` is the two as one change.
fn carries_on(burst: &Splice, stroke: &Splice, both: &Splice) -> bool {
    if stroke.put.is_empty() {
        return burst.put.is_empty() && both.put.is_empty();
    }
    let said = burst.put.trim_end_matches(' ');
    let ends_sentence = said.trim_end_matches(['"', '”', '’', ')']).ends_with(['.', '!', '?', '…']);
    let is_at_break = said.ends_with(['\n', '。', '！', '？'])
        || said.len() < burst.put.len() && (ends_sentence || said.len() >= LONGEST_BURST);
    let is_pasted = stroke.put.trim().contains(char::is_whitespace);
    !burst.put.is_empty() && stroke.cut.is_empty() && both.cut.len() <= burst.cut.len() && !is_at_break && !is_pasted
}

impl Story {
    /// The change that would give a place these words.
    pub(super) fn splice_to(&self, (at, field): (Id, Field), text: &str) -> Splice {
        let (before, under) = (self.words(at, field), self.sim.world.reference(at, attr::RECALLS).unwrap_or(at));
        let name = if self.sim.world.is(under, Kind::Event) { attr::TEXT } else { attr::NAME };
        let line = if before.is_empty() { self.sim.world.text(under, name).to_string() } else { String::new() };
        Splice { line, ..Splice::between((at, field), before, text) }
    }

    pub(super) fn write(&mut self, at: Id, fields: &[Field], text: &str) -> Result<(), Refusal> {
        require(self.sim.world.exists(at), "this telling has no such passage")?;
        let splices: Vec<_> = fields.iter().map(|&field| self.splice_to((at, field), text)).collect();
        if splices.iter().all(Splice::is_empty) {
            return Ok(());
        }
        self.record_with_words(Step::Writing, splices)
    }

    /// Writes as part of the last step, if `was_typing` and the keystroke carries on from it.
    pub(super) fn type_in(&mut self, place: (Id, Field), text: &str, was_typing: bool) -> Result<(), Refusal> {
        let (last, stroke) = (self.nodes.len() - 1, self.splice_to(place, text));
        if stroke.is_empty() {
            return Ok(());
        }
        let mut before = self.words.text(place).to_owned();
        if let [burst] = &self.nodes[last].splices[..]
            && was_typing
            && burst.place() == place
            && burst.apply(&mut before, false)
            && let both = Splice::between(place, &before, text)
            && carries_on(burst, &stroke, &both)
        {
            let both = Splice { line: burst.line.clone(), ..both };
            self.words.splice([&stroke], true)?;
            (self.nodes[last].splices, self.stored) = (vec![both], self.stored.min(last));
        } else {
            self.write(place.0, &[place.1], text)?;
        }
        self.is_typing = true;
        Ok(())
    }

    pub(super) fn narrate(&mut self, at: Id, text: &str) -> Result<(), Refusal> {
        require(self.words(at, Field::Prose).trim().is_empty(), "that passage has words of your own")?;
        self.write(at, &[Field::Prose, Field::Narration], text)
    }

    /// Whether a passage's prose is still as a model drafted it.
    pub fn is_narrated(&self, at: Id) -> bool {
        let drafted = self.words(at, Field::Narration);
        !drafted.is_empty() && drafted == self.words(at, Field::Prose)
    }

    /// What replacing all that is found would do to the words of this telling.
    pub fn replacements(&self, finder: &Finder, with: &str) -> Vec<Rewrite> {
        let rewrite = |Written { at, field, text, .. }: &Written| {
            let after = finder.replace(text, with);
            (after != *text).then(|| Rewrite { at: *at, field: *field, before: text.clone(), after })
        };
        self.written().filter_map(rewrite).collect()
    }

    pub(super) fn splices_for(&self, rewrites: &[Rewrite]) -> Result<Vec<Splice>, Refusal> {
        let mut places = BTreeSet::new();
        let is_current = |each: &Rewrite| {
            self.sim.world.exists(each.at)
                && self.words(each.at, each.field) == each.before
                && places.insert((each.at, each.field))
        };
        require(rewrites.iter().all(is_current), "those words have changed in the meantime")?;
        Ok(rewrites.iter().map(|each| self.splice_to((each.at, each.field), &each.after)).collect())
    }

    pub(super) fn rewrite(&mut self, rewrites: &[Rewrite]) -> Result<(), Refusal> {
        if rewrites.is_empty() { Ok(()) } else { self.record_with_words(Step::Edit, self.splices_for(rewrites)?) }
    }

    /// What the players have written for something. It may be empty.
    pub fn words(&self, at: Id, field: Field) -> &str {
        self.words.text((at, field))
    }

    /// All the words of this telling.
    pub fn written(&self) -> impl Iterator<Item = &Written> {
        self.words.all().filter(|written| written.field != Field::Narration && self.sim.world.exists(written.at))
    }

    pub fn count(&self, at: Id) -> Count {
        self.words.standing.get(&(at, Field::Prose)).map(|(_, count)| *count).unwrap_or_default()
    }

    /// How many words of prose this telling has.
    pub fn word_count(&self) -> usize {
        let here = self.words.standing.values().filter(|(written, _)| self.sim.world.exists(written.at));
        here.map(|(_, count)| count.words).sum()
    }
}
