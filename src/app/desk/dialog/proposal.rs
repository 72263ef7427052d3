//! Two things that the model proposes whole, to be taken or asked for again: a newcomer, and a passage.

use eframe::egui::{Sense, Ui, Vec2};

use crate::app::model::Asking;
use crate::app::panel::View;
use crate::app::theme::{ASIDE, BODY, HEADING, LINE, PROSE, SMALL};
use crate::app::widgets::{button, dialog_body, dialog_buttons, label, paint_face, primary, section};
use crate::art::portrait::{Face, Mood};
use crate::assist::{self, Fault, Model, Newcomer};
use crate::narrate::listed;
use crate::story::Command;
use crate::world::{Arrival, Id, capitalised};

/// Asks if nothing has been asked, and shows the answer. It says whether the players are done.
fn propose<T: Send + 'static, W: FnOnce(&Model) -> Result<T, Fault> + Send + 'static>(
    ui: &mut Ui,
    view: View,
    slot: &mut Option<Asking<T>>,
    (verb, work): (&str, impl FnOnce() -> W),
    show: impl FnOnce(&mut Ui, &T) -> Command,
) -> bool {
    let Some(model) = view.model else { return true };
    let (asking, mut command) = (slot.get_or_insert_with(|| Asking::start(ui.ctx(), model, work())), None);
    dialog_body(ui, 440.0, 150.0, |ui| command = asking.show(ui).map(|answer| show(ui, answer)));
    dialog_buttons(ui, |ui| {
        let accepted = command.filter(|_| primary(ui, verb).clicked()).map(|command| view.ask(command));
        slot.take_if(|asking| !asking.is_running() && button(ui, "Ask again").clicked());
        button(ui, "Cancel").clicked() || accepted.is_some()
    })
}

pub fn newcomer(ui: &mut Ui, view: View, slot: &mut Option<Asking<Newcomer>>) -> bool {
    propose(ui, view, slot, ("Let them in", || assist::newcomer(view.story)), |ui, Newcomer { reason, arrival }| {
        let Arrival { sheet, line, ties } = arrival;
        label(ui, ASIDE, reason);
        ui.horizontal(|ui| {
            let (rect, _) = ui.allocate_exact_size(Vec2::splat(72.0), Sense::hover());
            paint_face(
                ui,
                Face::new(view.story.header().seed, sheet.portrait, &sheet.pronouns, sheet.age),
                rect,
                Mood::Calm,
            );
            ui.vertical(|ui| {
                label(ui, HEADING, format!("{} {}", sheet.name, sheet.surname).trim_end());
                let nature = listed(sheet.traits.iter().cloned());
                label(
                    ui,
                    SMALL,
                    &format!("{}, {} · {nature} · wants {}", capitalised(&sheet.role), sheet.age, sheet.wish),
                );
            });
        });
        section(ui, "Ties");
        for (other, score, did) in ties {
            let terms = if *score > 0 { "good" } else { "bad" };
            label(ui, BODY, &format!("On {terms} terms with {}: {} {did}.", view.world.name(*other), sheet.name));
        }
        if view.world.open_scene().is_some() {
            section(ui, "Entrance");
            label(ui, LINE, line);
        }
        Command::Arrive(arrival.clone())
    })
}

/// `at` is the passage, and `event` what it tells of.
pub fn narration(ui: &mut Ui, view: View, (at, event): (Id, Id), slot: &mut Option<Asking<String>>) -> bool {
    view.say(ui, SMALL, &view.event(event).text());
    propose(ui, view, slot, ("Put it on the page", || assist::narrate(view.story, event)), |ui, passage| {
        label(ui, PROSE, passage);
        label(ui, SMALL, "It is marked as the model’s, on the page and in exports, until one of you changes it.");
        Command::Narrate(at, passage.clone())
    })
}
