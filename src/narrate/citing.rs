//! Puts an earlier event into a line, and notes whether the line has thereby told it.

use std::cell::RefCell;

use super::recall::{Citing, Reading};
use super::{Voice, Wording, pronouns};
use crate::pack::{Template, WordForm};
use crate::vocabulary::{Played, Tag, attr};
use crate::world::{Id, Occasion, Phase, linked};

/// How one of a beat's sentences is being bound.
pub(super) struct Saying {
    reading: Reading,
    /// Whether it must be kept short, so that what is untold gets a sentence of its own.
    is_brief: bool,
    /// Whether it is a statement, which speaks of a thought by the deed that it was about.
    is_plain: bool,
    /// Whether it says for itself when things happened.
    is_dated: bool,
    /// The untold events that the beat has told so far.
    told: RefCell<Vec<Id>>,
}

impl Wording<'_> {
    /// A sentence of a beat, and the untold events that it and those before it have `told`.
    pub(super) fn say(
        &self,
        occasion: &Occasion,
        template: &Template,
        is_brief: bool,
        told: &[Id],
    ) -> (String, Vec<Id>) {
        let saying = Saying {
            reading: match occasion.phase {
                Phase::Onstage if self.world.open_scene().is_some() => Reading::Next,
                Phase::Backstory { .. } => Reading::Anywhere,
                _ => Reading::Soon,
            },
            is_brief,
            is_plain: !occasion.action.plain.is_empty(),
            is_dated: template.placeholders().any(|each| each.form == WordForm::When),
            told: told.to_vec().into(),
        };
        let mut wording: Wording = self.clone();
        wording.saying = Some(&saying);
        let words = wording.bind(template, Voice::Line);
        (words, saying.told.take())
    }

    pub(super) fn cite(&self, event: Id, citing: Citing) -> String {
        let world = self.world;
        let Some(saying) = self.saying else {
            let (words, _) = world.call(event, citing, Reading::Anywhere);
            let words = pronouns::inside(world, &words, world.reference(event, attr::ACTOR));
            return if citing == Citing::Did { words } else { linked(event, &words) };
        };
        let event = if saying.is_plain { world.deed_behind(event) } else { event };
        let citing = if saying.is_brief && citing == Citing::Doing { Citing::Thing } else { citing };
        let (mut words, tells) = world.call(event, citing, saying.reading);
        if tells && !world.is_told(event) && !saying.told.borrow().contains(&event) {
            saying.told.borrow_mut().push(event);
            if world.int(event, attr::YEARS_AGO) > Some(0)
                && !world.is(event, Tag::Stance)
                && !saying.is_dated
                && !saying.is_brief
            {
                words = format!("{words} {}", self.when(event));
            }
        }
        linked(event, &pronouns::inside(world, &words, world.reference(event, attr::ACTOR)))
    }

    /// When something happened that the reader was not shown.
    pub(super) fn when_untold(&self, event: Id) -> String {
        if self.world.is(event, Played::Backstory) { self.when(event) } else { "earlier".into() }
    }
}
