//! Has the model make sense of an action that the players have typed.

use eframe::egui::Ui;

use crate::app::model::Asking;
use crate::app::order::Order;
use crate::app::panel::View;
use crate::app::theme::{BODY, LINE, SMALL, palette};
use crate::app::widgets::{banner, button, dialog_body, dialog_buttons, field, label, leads, primary, section};
use crate::assist::{self, Attempt, Draft};
use crate::narrate::listed;
use crate::story::Command;

pub struct AttemptForm {
    typed: String,
    /// Whether it is to be asked about without waiting for a button.
    is_eager: bool,
    asking: Option<Asking<Attempt>>,
}

impl AttemptForm {
    pub fn new(typed: &str) -> AttemptForm {
        AttemptForm { typed: typed.into(), is_eager: !typed.trim().is_empty(), asking: None }
    }

    fn ask(&mut self, ui: &Ui, view: View, may_match: bool) {
        let (snapshot, typed) = (view.story.snapshot(), self.typed.clone());
        let work = move |model: &_| match may_match {
            true => assist::attempt(model, &snapshot, &typed),
            false => assist::draft(model, &snapshot, &typed).map(|draft| Attempt::Drafted(draft.into())),
        };
        self.asking = view.model.map(|model| Asking::start(ui.ctx(), model, work));
    }

    pub fn show(&mut self, ui: &mut Ui, view: View) -> bool {
        let typed = field(ui, &mut self.typed, "What someone does", "Who does what?", f32::INFINITY);
        self.asking.take_if(|_| typed.changed());
        if leads(ui, &typed) | std::mem::take(&mut self.is_eager) {
            self.ask(ui, view, true);
        }
        let mut accept = None;
        dialog_body(ui, 460.0, 150.0, |ui| match self.asking.as_mut().and_then(|asking| asking.show(ui)) {
            Some(Attempt::Matched(idea)) => {
                section(ui, "The model takes it to mean this");
                view.say(ui, LINE, &idea.telling.whole());
                accept = Some(("Play it", Order::Play(Command::Pick(idea.deed.clone()))));
            }
            Some(Attempt::Drafted(draft)) => {
                show_draft(ui, draft);
                accept = Some(("Add it to the story", Order::Accept(draft.clone())));
            }
            None => {}
        });
        let (has_answer, is_matched) = (accept.is_some(), matches!(accept, Some((_, Order::Play(_)))));
        dialog_buttons(ui, |ui| {
            let accepted = accept.filter(|(verb, _)| primary(ui, verb).clicked()).map(|(_, order)| view.ask(order));
            let is_idle = self.asking.as_ref().is_none_or(|asking| !asking.is_running());
            if has_answer && button(ui, if is_matched { "No, draft a new action" } else { "Ask again" }).clicked() {
                self.ask(ui, view, false);
            } else if !has_answer && is_idle && primary(ui, "Ask the model").clicked() {
                self.ask(ui, view, true);
            }
            button(ui, "Cancel").clicked() || accepted.is_some()
        })
    }
}

fn show_draft(ui: &mut Ui, draft: &Draft) {
    ui.spacing_mut().item_spacing.y = 3.0;
    let parts = [
        ("It can happen when", &draft.needs),
        ("Afterwards", &draft.effects),
        ("Accepting it changes the story", &draft.changes),
    ];
    for (title, lines) in parts.into_iter().filter(|part| !part.1.is_empty()) {
        section(ui, title);
        lines.iter().for_each(|line| _ = label(ui, BODY, line));
    }
    ui.add_space(8.0);
    if !draft.endangers.is_empty() {
        let (tint, endings) = (palette(ui).alarm, listed(draft.endangers.iter().map(|title| format!("“{title}”"))));
        let words = format!("After this, a play-through no longer reaches {endings}.");
        banner(ui, tint, |ui| _ = label(ui, BODY.coloured(tint.ink), &words));
    }
    label(ui, SMALL, "Anyone in this story will be able to do it. Undo takes it out again.");
}
