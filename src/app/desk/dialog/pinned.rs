//! The ideas that have been put by for later.

use eframe::egui::Ui;

use super::close;
use crate::app::panel::View;
use crate::app::theme::{LINE, SMALL};
use crate::app::widgets::{action, card, dialog_body, label, split};
use crate::story::Command;

pub fn show(ui: &mut Ui, view: View) -> bool {
    let (all, mut is_played) = (view.story.pinned(), false);
    dialog_body(ui, 380.0, 90.0, |ui| {
        if all.is_empty() {
            label(ui, SMALL, "Nothing is pinned. An idea’s “More” menu pins it for later.");
        }
        for pin in &all {
            let name = |verb: &str| format!("{verb}: {}", pin.telling.statement);
            let state = if pin.deed.is_some() {
                "It could happen now."
            } else {
                "Its moment has not come, so it would be an event of your own."
            };
            card(ui, |ui| {
                view.say(ui, LINE, &pin.telling.whole());
                split(
                    ui,
                    20.0,
                    |ui| _ = label(ui, SMALL.rows(1), state),
                    |ui| {
                        if view.world.open_scene().is_some()
                            && action(ui, "Make it happen").accessible_name(name("Make it happen")).clicked()
                        {
                            view.ask(Command::PlayPinned(pin.id));
                            is_played = true;
                        }
                        if action(ui, "Unpin").accessible_name(name("Unpin")).clicked() {
                            view.ask(Command::Unpin(pin.id));
                        }
                    },
                );
            });
        }
    });
    close(ui) || is_played
}
