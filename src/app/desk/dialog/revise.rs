//! Rewords a line or removes a beat, showing what rests on it.

use eframe::egui::{self, Margin, TextEdit, Ui};

use super::confirm_if;
use crate::app::panel::View;
use crate::app::theme::{LINE, SMALL};
use crate::app::widgets::{button, card, dialog_body, dialog_buttons, label, leads, primary, section, with_clipboard};
use crate::perform::own_line;
use crate::story::{Command, Revision, Story};
use crate::vocabulary::Kind;
use crate::world::{Id, capitalised};

pub struct RevisionForm {
    at: Id,
    line: String,
    resting: Vec<Id>,
}

impl RevisionForm {
    pub fn new(story: &Story, at: Id) -> RevisionForm {
        let world = story.world();
        let line = match world.kind(at) {
            Some(Kind::Event) => world.telling(at).whole(),
            Some(Kind::Scene) => world.scene_setting(at),
            _ => world.central_question().unwrap_or_default(),
        };
        RevisionForm { at, line: line.to_string(), resting: story.resting_on(at) }
    }

    fn resting(&self, ui: &mut Ui, view: View, note: &str) {
        if !self.resting.is_empty() {
            section(ui, "What rests on it");
            label(ui, SMALL, note);
            self.resting.iter().for_each(|&later| view.event_row(ui, later));
        }
    }

    pub fn reword(&mut self, ui: &mut Ui, view: View) -> bool {
        let edit =
            TextEdit::multiline(&mut self.line).id(egui::Id::unique("reworded")).return_key(None).font(LINE.font());
        let typed = ui
            .add(edit.desired_rows(3).desired_width(f32::INFINITY).margin(Margin::symmetric(10, 7)))
            .accessible_name("The line");
        leads(ui, &typed);
        with_clipboard(&typed, |_| {});
        label(ui, SMALL, "Only the words change. The cast still remember it as it happened.");
        if !self.resting.is_empty() {
            dialog_body(ui, 220.0, 220.0, |ui| self.resting(ui, view, "These keep their own words."));
        }
        let order =
            own_line(view.world, &self.line).map(|_| Command::Revise(Revision::Reword(self.at, self.line.clone())));
        confirm_if(ui, view, "Reword it", order)
    }

    pub fn remove(&self, ui: &mut Ui, view: View) -> bool {
        let unmaking = view.story.check_unmaking(self.at);
        dialog_body(ui, 340.0, 90.0, |ui| {
            card(ui, |ui| label(ui, LINE, &self.line));
            label(
                ui,
                SMALL,
                "Off the page, it has still happened, and the cast remember it. Out of the world, what it changed is taken back. Either way, your prose and all later beats stay.",
            );
            if let Err(refusal) = &unmaking {
                label(ui, SMALL.inked(), &format!("{}.", capitalised(&refusal.0)));
            }
            self.resting(ui, view, "These follow from it, and may need rewording.");
        });
        dialog_buttons(ui, |ui| {
            let hides = primary(ui, "Off the page only").clicked().then_some(Revision::Hide(self.at));
            let unmakes = ui.add_enabled_ui(unmaking.is_ok(), |ui| button(ui, "Out of the world too").clicked()).inner;
            let revision = hides.or(unmakes.then_some(Revision::Unmake(self.at)));
            let is_done = button(ui, "Cancel").clicked() || revision.is_some();
            revision.into_iter().for_each(|revision| view.ask(Command::Revise(revision)));
            is_done
        })
    }
}
