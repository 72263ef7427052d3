//! The story's branches, and the start of a new one.

use eframe::egui::Ui;

use super::confirm;
use crate::app::order::Ask;
use crate::app::panel::View;
use crate::app::theme::{BODY, SMALL, STRONG};
use crate::app::widgets::{
    action, button, card, counted, dialog_body, dialog_buttons, field, label, leads, primary, split,
};
use crate::story::{Command, Step};
use crate::vocabulary::Kind;
use crate::world::Id;

pub fn list(ui: &mut Ui, view: View) -> bool {
    let mut has_switched = false;
    label(ui, SMALL, "Each is a telling of its own: what you change in one leaves the others as they are.");
    dialog_body(ui, 330.0, 110.0, |ui| {
        for (number, branch) in view.story.branches().iter().enumerate() {
            card(ui, |ui| {
                let (mut name, title) = (branch.name.clone(), branch.title(number));
                if field(ui, &mut name, &format!("Name of branch {}", number + 1), &title, f32::INFINITY).changed() {
                    view.ask(Command::NameBranch(number, name));
                }
                let turns = view.story.steps_back(branch).filter(|step| matches!(step, Step::Turn { .. })).count();
                split(
                    ui,
                    20.0,
                    |ui| _ = label(ui, SMALL, &counted(turns, "turn", "turns")),
                    |ui| {
                        if number == view.story.branch() {
                            label(ui, STRONG, "You are here");
                            return;
                        }
                        if action(ui, "Go to it").accessible_name(format!("Go to: {title}")).clicked() {
                            view.ask(Command::Switch(number));
                            has_switched = true;
                        }
                        ui.add_space(10.0);
                        let drop = action(ui, "Drop it").accessible_name(format!("Drop: {title}"));
                        if drop.clicked() {
                            view.ask(Ask::DropBranch(number));
                        }
                    },
                );
            });
        }
    });
    dialog_buttons(ui, |ui| {
        let closed = primary(ui, "Close").clicked();
        if button(ui, "Branch from here…").clicked() {
            view.ask(Ask::WhatIf(None));
        }
        closed || has_switched
    })
}

pub fn drop(ui: &mut Ui, view: View, number: usize) -> bool {
    let title = view.story.branches().get(number).map(|branch| branch.title(number)).unwrap_or_default();
    label(
        ui,
        BODY,
        &format!("“{title}” cannot be brought back. What you wrote in it stays under Edit, Earlier words."),
    );
    confirm(ui, view, "Drop the branch", Some(Command::DropBranch(number)))
}

pub fn what_if(ui: &mut Ui, view: View, before: Option<Id>, name: &mut String) -> bool {
    let from = match before {
        Some(scene) if view.world.kind(scene) == Some(Kind::Scene) => "from just before this scene".into(),
        Some(event) => format!("from just before “{}”", view.event(event).text()),
        None => "from here".into(),
    };
    label(ui, BODY, &format!("A new branch goes on {from}"));
    label(ui, SMALL, "The story as it stands is kept, under Story, Branches.");
    let typed = field(ui, name, "Name of the new branch", "What if she had kept quiet?", f32::INFINITY);
    let command = Command::WhatIf { before, name: name.clone() };
    if leads(ui, &typed) {
        view.ask(command);
        return true;
    }
    confirm(ui, view, "Start the branch", Some(command))
}
