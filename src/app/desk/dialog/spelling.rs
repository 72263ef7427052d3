//! Goes through the words that the dictionary does not know.

use std::ops::Range;

use eframe::egui::Ui;

use super::replace::in_context;
use crate::app::desk::dictionary::Dictionaries;
use crate::app::job::Job;
use crate::app::order::Order;
use crate::app::panel::View;
use crate::app::theme::{BODY, HEADING, SMALL};
use crate::app::widgets::{alarm, button, card, choice, dialog_buttons, field, label, menu, menu_item, primary, split};
use crate::prose::{Finder, Speller};
use crate::story::{Command, Field, Story};
use crate::world::Id;

#[derive(Default)]
pub struct SpellingForm {
    /// The passage to check. With none, all are.
    only: Option<Id>,
    passed: Vec<String>,
    /// The word in question, and the revision, dictionary and number of passed words that it was found for.
    doubted: Option<(Id, Range<usize>)>,
    known: Option<(u64, Option<String>, usize)>,
    pub suggesting: Option<Job<Vec<String>>>,
    suggestions: Vec<String>,
    typed: String,
}

impl SpellingForm {
    pub fn new(only: Option<Id>) -> SpellingForm {
        SpellingForm { only, ..SpellingForm::default() }
    }

    fn look(&mut self, ui: &Ui, view: View, speller: &Speller) {
        let from = self.doubted.take().map(|(at, _)| at);
        let is_left = |at: Id| self.only.is_none_or(|only| only == at) && Some(at) >= from;
        self.doubted =
            view.story.written().filter(|each| each.field == Field::Prose && is_left(each.at)).find_map(|each| {
                let is_new = |place: &Range<usize>| !self.passed.iter().any(|word| *word == each.text[place.clone()]);
                Some((each.at, speller.mistakes(&each.text).into_iter().find(is_new)?))
            });
        self.suggestions.clear();
        self.suggesting = self.doubted.clone().map(|(at, place)| {
            self.typed = view.story.words(at, Field::Prose)[place].into();
            let (word, speller) = (self.typed.clone(), speller.clone());
            Job::start(ui.ctx(), move || Ok(speller.suggest(&word)))
        });
    }

    pub fn show(&mut self, ui: &mut Ui, view: View, dictionaries: &Dictionaries) -> bool {
        languages(ui, view, dictionaries);
        match (&view.cache.speller, &dictionaries.loaded) {
            (Some(speller), _) => {
                let wanted = Some((view.cache.revision, dictionaries.chosen.clone(), self.passed.len()));
                if self.known != wanted {
                    self.look(ui, view, speller);
                    self.known = wanted;
                }
                card(ui, |ui| self.word(ui, view));
            }
            (_, Some(Err(error))) => alarm(ui, &error.0),
            _ if dictionaries.all.is_empty() => {
                let folder = dictionaries.own_folder.display();
                let words = format!(
                    "There is no Hunspell dictionary on this computer. Install one, or put its .aff and .dic files in {folder}"
                );
                label(ui, BODY, &words);
            }
            _ if dictionaries.chosen.as_deref() == Some("") => {
                label(
                    ui,
                    BODY,
                    &format!("No dictionary is in use for the story’s language, which is “{}”.", view.story.language()),
                );
            }
            _ => {}
        }
        dialog_buttons(ui, |ui| primary(ui, "Close").clicked())
    }

    fn word(&mut self, ui: &mut Ui, view: View) {
        let Some((at, place)) = self.doubted.clone() else {
            label(ui, BODY, "The dictionary knows every other word.");
            return;
        };
        self.suggestions.extend(Job::finished(&mut self.suggesting).into_iter().flatten().flatten());
        let text = view.story.words(at, Field::Prose);
        let word = &text[place.clone()];
        let change = |to: &str| view.ask(Command::Rewrite(view.story.replacements(&Finder::name(word), to)));
        label(ui, HEADING, word);
        in_context(ui, text, &place);
        ui.horizontal_wrapped(|ui| {
            label(ui, SMALL, "Change it everywhere to");
            self.suggestions
                .iter()
                .filter(|suggestion| choice(ui, suggestion, false).clicked())
                .for_each(|to| change(to));
        });
        ui.horizontal(|ui| {
            field(ui, &mut self.typed, "Another spelling", "", 170.0);
            if button(ui, "Change").clicked() && self.typed != word {
                change(&self.typed);
            }
            if button(ui, "It is right").clicked() {
                view.ask(Command::AcceptSpelling(word.into()));
            }
            if button(ui, "Pass").clicked() {
                self.passed.push(word.into());
                ui.request_repaint();
            }
        });
    }
}

fn languages(ui: &mut Ui, view: View, dictionaries: &Dictionaries) {
    let called = |name: &str| if name.is_empty() { "None".to_owned() } else { name.to_owned() };
    let chosen = dictionaries.chosen.as_deref().unwrap_or_default();
    split(
        ui,
        28.0,
        |ui| _ = label(ui, SMALL, "The story’s names are known already."),
        |ui| {
            menu(
                &choice(ui, &format!("Dictionary: {} ▾", called(chosen)), false).accessible_name("Choose a dictionary"),
                |ui| {
                    for name in [""].into_iter().chain(dictionaries.all.keys().map(String::as_str)) {
                        if menu_item(ui, &called(name), if name == chosen { "✓" } else { "" }, true) {
                            view.ask(Order::Dictionary(name.into()));
                            Story::language_tag(name).into_iter().for_each(|tag| view.ask(Command::SetLanguage(tag)));
                        }
                    }
                },
            );
        },
    );
}
