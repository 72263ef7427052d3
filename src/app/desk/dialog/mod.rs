//! The writing screen's dialogs.

mod export;
mod goal;
mod why;

pub use export::ExportForm;
pub use goal::GoalForm;

use eframe::egui::{Context, Ui};

use crate::app::browser::Browser;
use crate::app::order::Order;
use crate::app::theme::{BODY, LINE, SMALL};
use crate::app::verb::Verb;
use crate::app::view::View;
use crate::app::widgets::{
    action, alarm, button, card, choice, dialog, dialog_body, dialog_buttons, field, label, primary, split,
};
use crate::store::Error;
use crate::story::Command;
use crate::suggest::Suggestion;
use crate::world::{Id, capitalised};

pub enum Dialog {
    Goal(GoalForm),
    Why(Box<Suggestion>),
    Recast(Vec<Id>),
    Players(Vec<String>),
    Export(ExportForm),
    SaveCopy(Browser),
    SetAside,
    Banned,
    EndStory,
    /// The players want to leave a story that cannot be saved.
    Unsaved {
        cause: Error,
        quitting: bool,
    },
}

impl Dialog {
    pub fn browser(&mut self) -> Option<&mut Browser> {
        match self {
            Dialog::Export(form) => Some(&mut form.browser),
            Dialog::SaveCopy(browser) => Some(browser),
            _ => None,
        }
    }

    fn heading(&self) -> (&'static str, f32) {
        match self {
            Dialog::Goal(_) => ("What do you want from the story?", 760.0),
            Dialog::Why(_) => ("Why this?", 780.0),
            Dialog::Recast(_) => ("Who is here?", 340.0),
            Dialog::Players(_) => ("Players", 340.0),
            Dialog::Export(_) => ("Export the story", 600.0),
            Dialog::SaveCopy(_) => ("Save a copy, and go on in it", 560.0),
            Dialog::SetAside => ("Words set aside", 600.0),
            Dialog::Banned => ("Never suggested", 420.0),
            Dialog::EndStory => ("End the story?", 420.0),
            Dialog::Unsaved { .. } => ("This story is not saved", 520.0),
        }
    }

    /// It says whether it is to stay up.
    pub fn show(&mut self, ctx: &Context, view: View) -> bool {
        let ((title, width), mut is_done) = (self.heading(), false);
        let dismissed = dialog(ctx, title, width, |ui| is_done = self.contents(ui, view));
        !(dismissed || is_done)
    }

    /// It says whether the players are done with it.
    fn contents(&mut self, ui: &mut Ui, view: View) -> bool {
        match self {
            Dialog::Goal(form) => form.show(ui, view),
            Dialog::Why(idea) => why::show(ui, view, idea),
            Dialog::Export(form) => form.show(ui, view),
            Dialog::SaveCopy(browser) => match browser.show(ui, "Save", 0.0) {
                Some(Some(path)) => {
                    view.ask(Order::SaveCopy(path));
                    false
                }
                outcome => outcome.is_some(),
            },
            Dialog::Recast(cast) => {
                view.choose_people(ui, cast);
                confirm(ui, view, "Done", (!cast.is_empty()).then(|| Command::Recast(cast.clone())))
            }
            Dialog::Players(names) => players(ui, view, names),
            Dialog::SetAside => set_aside(ui, view),
            Dialog::Banned => banned(ui, view),
            Dialog::EndStory => {
                label(
                    ui,
                    BODY,
                    "Each character gets a last line for you to write from. You can undo this, and play on.",
                );
                confirm(ui, view, "End the story", Some(Command::EndStory))
            }
            Dialog::Unsaved { cause, quitting } => unsaved(ui, view, cause, *quitting),
        }
    }
}

/// "Cancel", and a button that gives an order if there is one to give. It says whether either was pressed.
fn confirm(ui: &mut Ui, view: View, verb: &str, order: Option<impl Into<Order>>) -> bool {
    dialog_buttons(ui, |ui| {
        let pressed = ui.add_enabled_ui(order.is_some(), |ui| primary(ui, verb).clicked()).inner;
        order.filter(|_| pressed).into_iter().for_each(|order| view.ask(order));
        button(ui, "Cancel").clicked() || pressed
    })
}

fn close(ui: &mut Ui) -> bool {
    dialog_buttons(ui, |ui| primary(ui, "Close").clicked())
}

fn players(ui: &mut Ui, view: View, names: &mut Vec<String>) -> bool {
    ui.horizontal(|ui| {
        for (count, words) in [(2, "Two players"), (1, "One alone")] {
            if choice(ui, words, names.len() == count).clicked() {
                names.resize(count, String::new());
            }
        }
    });
    for (name, whose) in names.iter_mut().zip(["First player's name", "Second player's name"]) {
        field(ui, name, whose, "Name", f32::INFINITY);
    }
    confirm(ui, view, "Done", Some(Command::SetPlayers(names.clone())))
}

fn set_aside(ui: &mut Ui, view: View) -> bool {
    label(ui, SMALL, "You wrote these under lines that have since been undone. They are kept with the story.");
    dialog_body(ui, 440.0, 110.0, |ui| {
        for written in view.story.set_aside().collect::<Vec<_>>().into_iter().rev() {
            card(ui, |ui| {
                if split(ui, 18.0, |ui| _ = label(ui, SMALL.rows(1), &written.line), |ui| action(ui, "Copy").clicked())
                {
                    ui.copy_text(written.text.clone());
                }
                label(ui, LINE, &written.text);
            });
        }
    });
    close(ui)
}

fn banned(ui: &mut Ui, view: View) -> bool {
    label(ui, SMALL, "Nobody does these, in a scene or out of it.");
    dialog_body(ui, 240.0, 110.0, |ui| {
        for name in view.story.banned() {
            let words = capitalised(&name.replace('-', " "));
            let allow =
                |ui: &mut Ui| action(ui, "Allow again").accessible_name(format!("Allow again: {words}")).clicked();
            if split(ui, 22.0, |ui| _ = label(ui, BODY.rows(1), &words), allow) {
                view.ask(Command::Ban(name, false));
            }
        }
    });
    close(ui)
}

fn unsaved(ui: &mut Ui, view: View, cause: &Error, quitting: bool) -> bool {
    alarm(ui, &cause.0);
    label(ui, BODY, "Your latest words are only in this window. A copy in another place will keep them.");
    dialog_buttons(ui, |ui| {
        if primary(ui, Verb::SaveCopy.label()).clicked() {
            view.ask(Verb::SaveCopy);
        }
        let stays = button(ui, "Keep writing").clicked();
        if button(ui, "Close and lose them").clicked() {
            view.ask(Order::Abandon { quitting });
        }
        stays
    })
}
