//! The players' words, counted; and those that are no longer on the page.

use eframe::egui::{Align2, Sense, Ui, WidgetInfo, vec2};

use super::close;
use crate::app::panel::View;
use crate::app::theme::{BODY, LINE, Look, SMALL, STRONG};
use crate::app::widgets::{List, action, card, counted, dialog_body, label, label_at, section, split};
use crate::prose::Count;
use crate::story::{Command, Entry, Fate, Story, Written};
use crate::view::Scene;

/// The counts by player, and by part of the story.
pub struct Counts([Vec<(String, Count)>; 2]);

impl Counts {
    pub fn of(story: &Story) -> Counts {
        let names = story.players().iter().cloned().chain(["Openings, offscreen and epilogues".into()]);
        let (mut players, mut parts) = (names.map(|name| (name, vec![])).collect::<Vec<_>>(), Vec::new());
        for entry in story.outline(false) {
            match entry {
                Entry::Opening => parts.push(("Preface".into(), vec![])),
                Entry::Afterwards => parts.push(("Afterwards".into(), vec![])),
                Entry::Scene(scene) => {
                    let number = Scene::new(story.world(), scene).number();
                    parts.push((format!("{number}. {}", story.title(scene)), vec![]));
                }
                _ => {}
            }
            let writer = if let Entry::Passage(passage) = entry { passage.player } else { None };
            let writer = writer.map_or(story.players().len(), |number| number % story.players().len());
            let count = entry.at().map(|at| story.count(at));
            players[writer].1.extend(count);
            parts.last_mut().into_iter().for_each(|part: &mut (String, Vec<Count>)| part.1.extend(count));
        }
        Counts([players, parts].map(|rows| rows.into_iter().map(|(name, all)| (name, all.into_iter().sum())).collect()))
    }

    pub fn show(&self, ui: &mut Ui) -> bool {
        row(ui, STRONG, "The whole story", self.0[0].iter().map(|row| row.1).sum());
        dialog_body(ui, 380.0, 130.0, |ui| {
            for (title, rows) in ["By who had the pen", "By scene"].into_iter().zip(&self.0) {
                section(ui, title);
                rows.iter().for_each(|(name, count)| row(ui, BODY, name, *count));
            }
        });
        label(ui, SMALL, "Each Chinese or Japanese character counts as a word. Spaces are not counted as characters.");
        close(ui)
    }
}

fn row(ui: &mut Ui, look: Look, name: &str, count: Count) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 19.0), Sense::hover());
    let [words, characters] =
        [counted(count.words, "word", "words"), counted(count.characters, "character", "characters")];
    response
        .widget_info(|| WidgetInfo::labeled(eframe::egui::Role::Label, true, format!("{name}: {words}, {characters}")));
    if ui.is_rect_visible(rect) {
        label_at(ui, rect.left_center(), Align2::LEFT_CENTER, look, name, rect.width() - 260.0);
        label_at(ui, rect.right_center() - vec2(150.0, 0.0), Align2::RIGHT_CENTER, look, &words, 110.0);
        label_at(ui, rect.right_center(), Align2::RIGHT_CENTER, SMALL, &characters, 150.0);
    }
}

pub struct EarlierWords {
    all: Vec<(Written, Fate)>,
    list: List,
}

impl EarlierWords {
    pub fn of(story: &Story) -> EarlierWords {
        EarlierWords { all: story.earlier_words(), list: List::default() }
    }

    pub fn show(&mut self, ui: &mut Ui, view: View) -> bool {
        let words = match self.all.is_empty() {
            true => "Nothing has been cut or undone. Whatever is will be kept here.",
            false => "Passages that were cut from, replaced or undone, and as other branches have them. Latest first.",
        };
        label(ui, SMALL, words);
        let mut is_done = false;
        ui.allocate_ui(vec2(ui.available_width(), (ui.content_rect().height() - 240.0).clamp(80.0, 440.0)), |ui| {
            self.list.show(ui, "earlier words", self.all.len(), |ui, at| {
                let (Written { at, field, text, line }, fate) = &self.all[at];
                let (state, mend) = match *fate {
                    Fate::Changed => ("Before a change".into(), "Put it back"),
                    Fate::SetAside => ("Set aside".into(), "Put it back"),
                    Fate::InTelling(number) => (view.story.branches()[number].title(number), "Use it here"),
                };
                card(ui, |ui| {
                    split(
                        ui,
                        18.0,
                        |ui| _ = label(ui, SMALL.rows(1), &format!("{state} · {line}")),
                        |ui| {
                            if action(ui, "Copy").clicked() {
                                ui.copy_text(text.clone());
                            }
                            if view.world.exists(*at) && action(ui, mend).clicked() {
                                view.ask(Command::Write { at: *at, field: *field, text: text.clone() });
                                is_done = true;
                            }
                        },
                    );
                    label(ui, LINE, text);
                });
            });
        });
        close(ui) || is_done
    }
}
