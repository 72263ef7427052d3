//! Changes the world in the middle of play: its premise, and who and what is in it.

use std::collections::BTreeMap;

use eframe::egui::{self, Margin, TextEdit, Ui};

use super::close;
use crate::app::order::Ask;
use crate::app::panel::View;
use crate::app::theme::{BODY, SMALL, palette};
use crate::app::verb::Verb;
use crate::app::widgets::{action, dialog_body, field, label, ring, section, section_with, split, with_clipboard};
use crate::story::{Command, Furnishing};
use crate::view::premise;
use crate::vocabulary::Kind;
use crate::world::{Id, capitalised};

/// What has been typed and not yet taken in. Each box is taken in as it is left.
#[derive(Default)]
pub struct WorldForm {
    premise: Option<String>,
    names: BTreeMap<Id, String>,
    new: [String; 3],
    objection: Option<String>,
}

impl WorldForm {
    pub fn show(&mut self, ui: &mut Ui, view: View) -> bool {
        dialog_body(ui, 560.0, 130.0, |ui| {
            self.premise(ui, view);
            self.people(ui, view);
            for (at, title) in ["Places", "Things", "Institutions"].into_iter().enumerate() {
                section(ui, title);
                view.world.still_there(Furnishing::KINDS[at]).for_each(|id| self.name(ui, view, id));
                self.addition(ui, view, at, title);
            }
        });
        self.objection.iter().for_each(|words| _ = label(ui, SMALL.coloured(palette(ui).bad), words));
        close(ui)
    }

    /// Takes in whatever is still being typed, as the dialog goes.
    pub fn finish(&mut self, view: View) {
        let names = std::mem::take(&mut self.names).into_iter().map(|(id, name)| Furnishing::Rename(id, name));
        self.premise
            .take()
            .map(Furnishing::Premise)
            .into_iter()
            .chain(names)
            .for_each(|change| _ = self.ask(view, change));
    }

    /// It says whether the change can be made.
    fn ask(&mut self, view: View, change: Furnishing) -> bool {
        self.objection =
            view.story.check_furnishing(&change).err().map(|refusal| format!("{}.", capitalised(&refusal.0)));
        if self.objection.is_none() {
            view.ask(Command::Furnish(change));
        }
        self.objection.is_none()
    }

    fn premise(&mut self, ui: &mut Ui, view: View) {
        section(ui, "Premise");
        let mut words = self.premise.clone().unwrap_or_else(|| premise(view.world).to_string());
        let edit = TextEdit::multiline(&mut words)
            .id(egui::Id::unique("The premise"))
            .desired_rows(3)
            .margin(Margin::symmetric(10, 7));
        let typed = ui.add(edit.desired_width(f32::INFINITY)).accessible_name("The premise");
        ring(ui, &typed, 7);
        with_clipboard(&typed, |_| {});
        if typed.changed() {
            self.premise = Some(words);
        } else if typed.lost_focus() && self.premise.is_some() && self.ask(view, Furnishing::Premise(words)) {
            self.premise = None;
        }
    }

    fn write_out(&mut self, ui: &mut Ui, view: View, id: Id) {
        if action(ui, "Write out").accessible_name(format!("Write out {}", view.world.name(id))).clicked() {
            self.names.remove(&id);
            self.ask(view, Furnishing::WriteOut(id));
        }
    }

    fn people(&mut self, ui: &mut Ui, view: View) {
        if section_with(ui, "People", "+ Add", Verb::NewCharacter.label()) {
            self.finish(view);
            view.ask(Verb::NewCharacter);
        }
        for who in view.world.still_there(Kind::Character) {
            let about = |ui: &mut Ui| _ = label(ui, BODY.rows(1), &view.world.introduction(who).to_string());
            split(ui, 22.0, about, |ui| {
                self.write_out(ui, view, who);
                if action(ui, "Change…").accessible_name(format!("Change {}", view.world.name(who))).clicked() {
                    self.finish(view);
                    view.ask(Ask::Character(who));
                }
            });
        }
    }

    fn name(&mut self, ui: &mut Ui, view: View, id: Id) {
        let old = view.world.name(id);
        let mut name = self.names.get(&id).unwrap_or(&old).clone();
        ui.horizontal(|ui| {
            let typed = field(ui, &mut name, &format!("Name {id}"), "", ui.available_width() - 70.0)
                .accessible_name(format!("Name of {old}"));
            if typed.changed() {
                self.names.insert(id, name);
            } else if typed.lost_focus() && self.names.contains_key(&id) && self.ask(view, Furnishing::Rename(id, name))
            {
                self.names.remove(&id);
            }
            self.write_out(ui, view, id);
        });
    }

    fn addition(&mut self, ui: &mut Ui, view: View, at: usize, title: &str) {
        ui.horizontal(|ui| {
            let typed =
                field(ui, &mut self.new[at], &format!("New among {title}"), "Another…", ui.available_width() - 70.0);
            let is_entered = typed.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
            let new = Furnishing::Add { kind: Furnishing::KINDS[at], name: self.new[at].clone(), at: None };
            if (action(ui, "+ Add").accessible_name(format!("Add to {title}")).clicked() || is_entered)
                && self.ask(view, new)
            {
                self.new[at].clear();
            }
        });
    }
}
