//! The language model as the window knows it: how it is connected, and what has been sent to it.

mod asking;
mod imagine;
mod part;

pub use asking::Asking;
pub use imagine::Imagining;

use eframe::egui::{self, Context, Margin, TextEdit, Ui};

use super::prefs::Prefs;
use super::theme::{BODY, SMALL, palette};
use super::widgets::{
    alarm, button, caption, dialog, dialog_body, dialog_buttons, field, label, primary, ring, with_clipboard,
};
use crate::assist::{self, Connection, Model};
use crate::world::capitalised;

#[derive(Default)]
pub struct Link {
    connection: Connection,
    pub model: Option<Model>,
    form: Option<Form>,
}

struct Form {
    typed: Connection,
    /// The service that the key was given for.
    keyed_to: Option<String>,
    test: Option<Asking<()>>,
}

impl Link {
    /// An address in the environment is used in place of the one in the settings. A key there is for that address alone.
    pub fn new(prefs: &Prefs, environment: Connection) -> Link {
        let connection = match environment.url.trim() {
            "" => Connection { url: prefs.model_url.clone(), model: prefs.model.clone(), key: String::new() },
            _ => environment,
        };
        Link { model: Model::new(&connection).ok(), connection, form: None }
    }

    pub fn open(&mut self) {
        self.form = Some(Form { typed: self.connection.clone(), keyed_to: self.connection.origin(), test: None });
    }

    pub fn is_open(&self) -> bool {
        self.form.is_some()
    }

    pub fn show(&mut self, ctx: &Context, prefs: &mut Prefs) {
        let Some(form) = &mut self.form else { return };
        let mut is_kept = None;
        let dismissed = dialog(ctx, "Language model", 600.0, |ui| is_kept = form.show(ui, self.model.as_ref()));
        if is_kept == Some(true) && form.typed != self.connection {
            self.connection = form.typed.clone();
            self.model = Model::new(&self.connection).ok();
            (prefs.model_url, prefs.model) = (self.connection.url.trim().into(), self.connection.model.trim().into());
        }
        self.form.take_if(|_| dismissed || is_kept.is_some());
    }
}

impl Form {
    /// Once the players are done, it says whether to keep what they have typed.
    fn show(&mut self, ui: &mut Ui, in_use: Option<&Model>) -> Option<bool> {
        if self.keyed_to.is_some() && self.keyed_to != self.typed.origin() {
            self.typed.key.clear();
        }
        let before = self.typed.clone();
        let model = (!before.url.trim().is_empty()).then(|| Model::new(&before)).transpose();
        dialog_body(ui, 520.0, 110.0, |ui| {
            let about = "A model can imagine a world, draft an action that you type, judge an outcome or draft a passage. \
                It is sent the game’s own lines, only when you ask, and never your prose. With no address, nothing is sent.";
            label(ui, BODY, about);
            caption(ui, "Address of an OpenAI-compatible service");
            field(ui, &mut self.typed.url, "Address", "It ends in /v1", f32::INFINITY);
            caption(ui, "Model");
            field(ui, &mut self.typed.model, "Model's name", "Its name, if the service has several", f32::INFINITY);
            caption(ui, "Key");
            let key = TextEdit::singleline(&mut self.typed.key).id(egui::Id::unique("key")).password(true);
            let key =
                key.hint_text("If the service needs one").margin(Margin::symmetric(10, 7)).desired_width(f32::INFINITY);
            let key = ui.add(key).accessible_name("Key");
            ring(ui, &key, 7);
            with_clipboard(&key, |_| {});
            if key.changed() {
                self.keyed_to = self.typed.origin();
            }
            label(
                ui,
                SMALL,
                "The key is never saved, and is cleared if the address changes. Set TALESIFT_MODEL_URL and TALESIFT_API_KEY together, and you need not type it each time.",
            );
            match (&model, &mut self.test) {
                (Err(fault), _) => alarm(ui, &format!("{}.", capitalised(&fault.0))),
                (_, Some(test)) => test.show(ui).into_iter().for_each(|()| {
                    label(
                        ui,
                        BODY.coloured(palette(ui).good),
                        "✓ The model answers, in the form that it is asked for.",
                    );
                }),
                _ => in_use.into_iter().for_each(|model| asking::exchanges(ui, model)),
            }
        });
        self.test.take_if(|_| self.typed != before);
        // `model` is of what was typed before this frame.
        let model = if self.typed == before { model } else { Err(crate::store::Error(String::new())) };
        dialog_buttons(ui, |ui| {
            let is_done = ui.add_enabled_ui(model.is_ok(), |ui| primary(ui, "Done").clicked()).inner;
            let is_cancelled = button(ui, "Cancel").clicked();
            if let Ok(Some(model)) = &model
                && button(ui, "Test the connection").clicked()
            {
                (self.test, self.keyed_to) = (Some(Asking::start(ui.ctx(), model, assist::test)), before.origin());
            }
            (is_done || is_cancelled).then_some(is_done)
        })
    }
}
