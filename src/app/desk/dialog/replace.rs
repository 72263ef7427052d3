//! Finds words in all that the players have written, and replaces them.

use std::ops::Range;

use eframe::egui::Ui;

use crate::app::order::Order;
use crate::app::panel::View;
use crate::app::theme::{BODY, SMALL, palette};
use crate::app::widgets::{
    List, action, button, counted, dialog_buttons, field, label, pressable, primary, split, toggle,
};
use crate::prose::Finder;
use crate::story::{Command, Field, Rewrite};
use crate::world::Id;

/// How many bytes are shown on each side of what is found.
const CONTEXT: usize = 36;

#[derive(Default)]
pub struct ReplaceForm {
    finder: Finder,
    with: String,
    found: Vec<(Id, Field, Range<usize>)>,
    /// The search and the revision that `found` is for.
    known: Option<(Finder, u64)>,
    list: List,
}

/// A stretch of a passage, marked, among the words around it.
pub fn in_context(ui: &mut Ui, text: &str, at: &Range<usize>) {
    let (from, to) =
        (text.floor_char_boundary(at.start.saturating_sub(CONTEXT)), text.ceil_char_boundary(at.end + CONTEXT));
    let (mut job, format) = (BODY.rows(1).job(ui.available_width()), BODY.format(ui));
    let marked = eframe::egui::TextFormat { background: palette(ui).selection, ..format.clone() };
    let dots = |is_cut| if is_cut { "…" } else { "" };
    job.append(&format!("{}{}", dots(from > 0), &text[from..at.start]).replace('\n', " "), 0.0, format.clone());
    job.append(&text[at.clone()], 0.0, marked);
    job.append(&format!("{}{}", &text[at.end..to], dots(to < text.len())).replace('\n', " "), 0.0, format);
    BODY.place(ui, &ui.painter().layout_job(job));
}

impl ReplaceForm {
    pub fn show(&mut self, ui: &mut Ui, view: View) -> bool {
        ui.columns(2, |columns| {
            let sought = field(&mut columns[0], &mut self.finder.sought, "Find", "Find", f32::INFINITY);
            self.known.is_none().then(|| sought.request_focus());
            field(&mut columns[1], &mut self.with, "Replace with", "Replace with", f32::INFINITY);
        });
        let count = counted(self.found.len(), "match", "matches");
        let options = |ui: &mut Ui| {
            toggle(ui, "Match case", &mut self.finder.minds_case);
            toggle(ui, "Whole words", &mut self.finder.whole_words);
        };
        split(ui, 26.0, options, |ui| label(ui, SMALL, &count));
        let wanted = Some((self.finder.clone(), view.cache.revision));
        if self.known != wanted {
            let places = view
                .story
                .written()
                .flat_map(|each| self.finder.find(&each.text).into_iter().map(|at| (each.at, each.field, at)));
            (self.found, self.known) = (places.collect(), wanted);
            ui.request_repaint();
        }
        let mut has_turned = false;
        ui.allocate_ui([ui.available_width(), (ui.content_rect().height() - 330.0).clamp(80.0, 300.0)].into(), |ui| {
            self.list.show(ui, "matches", self.found.len(), |ui, number| {
                let (at, field, place) = self.found[number].clone();
                let text = view.story.words(at, field);
                let row = pressable(ui, &format!("Go to match {}", number + 1), false, |ui| {
                    let replace = |ui: &mut Ui| {
                        action(ui, "Replace").accessible_name(format!("Replace match {}", number + 1)).clicked()
                    };
                    if split(ui, 19.0, |ui| in_context(ui, text, &place), replace) {
                        let after = [&text[..place.start], &self.with, &text[place.end..]].concat();
                        view.ask(Command::Rewrite(vec![Rewrite { at, field, before: text.into(), after }]));
                    }
                });
                if row.clicked() {
                    view.ask(Order::TurnTo(at));
                    has_turned = true;
                }
            });
        });
        dialog_buttons(ui, |ui| {
            if ui.add_enabled_ui(!self.found.is_empty(), |ui| primary(ui, "Replace all").clicked()).inner {
                view.ask(Command::Rewrite(view.story.replacements(&self.finder, &self.with)));
            }
            button(ui, "Close").clicked() || has_turned
        })
    }
}
