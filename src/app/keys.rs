//! The sheet of keys.

use eframe::egui::Context;

use super::theme::{BODY, SMALL};
use super::verb::Verb;
use super::widgets::{dialog, dialog_body, dialog_buttons, label, primary, split};

/// It says whether it is to stay up.
pub fn show(ctx: &Context) -> bool {
    let mut closed = false;
    let dismissed = dialog(ctx, "Keys", 460.0, |ui| {
        label(ui, SMALL, "Tab and the arrows move among controls, Enter presses one, and Esc leaves a dialog.");
        dialog_body(ui, 600.0, 110.0, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for verb in Verb::all().filter(|verb| !matches!(verb, Verb::Pick(1..))) {
                let keys = verb.keys(ctx) + if verb == Verb::Pick(0) { " to 5" } else { "" };
                if !keys.is_empty() {
                    let name = verb.label().trim_end_matches('…');
                    split(ui, 20.0, |ui| _ = label(ui, BODY, name), |ui| label(ui, SMALL, &keys));
                }
            }
        });
        closed = dialog_buttons(ui, |ui| primary(ui, "Close").clicked());
    });
    !(closed || dismissed)
}
