//! Chooses what to export, and where.

use std::path::Path;

use eframe::egui::Ui;

use crate::app::browser::{Browser, Purpose};
use crate::app::order::Order;
use crate::app::panel::{Preview, View, choose_version};
use crate::app::theme::SMALL;
use crate::app::widgets::{caption, card, dialog_body, field, label, one_of, toggle};
use crate::export::{Format, Offscreen, Options};
use crate::story::{Command, Story};
use crate::world::capitalised;

/// Any other is typed as a tag.
const LANGUAGES: [(&str, &str); 12] = [
    ("en", "English"),
    ("ar", "Arabic"),
    ("zh", "Chinese"),
    ("fr", "French"),
    ("de", "German"),
    ("he", "Hebrew"),
    ("it", "Italian"),
    ("ja", "Japanese"),
    ("ko", "Korean"),
    ("pt", "Portuguese"),
    ("ru", "Russian"),
    ("es", "Spanish"),
];

pub struct ExportForm {
    pub browser: Browser,
    format: Format,
    options: Options,
    preview: Preview,
    /// As it is typed. It starts as the story's, and becomes the story's when a file is written.
    language: Option<String>,
}

impl ExportForm {
    pub fn new(folder: &Path, stem: &str) -> ExportForm {
        let (format, options) = (Format::default(), Options::OUR_STORY);
        ExportForm {
            browser: Browser::new(folder, Purpose::Write, stem, format.ending()),
            format,
            options,
            preview: Preview::default(),
            language: None,
        }
    }

    /// It says whether it was cancelled. The desk closes it once the file is written.
    pub fn show(&mut self, ui: &mut Ui, view: View) -> bool {
        ui.spacing_mut().item_spacing.x = 24.0;
        let outcome = ui.columns(3, |columns| {
            columns[0]
                .push_id("choices", |ui| ui.vertical(|ui| dialog_body(ui, 520.0, 0.0, |ui| self.choices(ui, view))));
            columns[1].vertical(|ui| self.preview(ui, view));
            columns[2].spacing_mut().item_spacing.x = 8.0;
            columns[2].vertical(|ui| self.browser.show(ui, "Write the file", 0.0)).inner
        });
        if let Some(Some(path)) = &outcome {
            self.write(view, path);
        }
        outcome == Some(None)
    }

    fn preview(&mut self, ui: &mut Ui, view: View) {
        ui.add_space(6.0);
        caption(ui, "Preview");
        card(ui, |ui| {
            ui.set_height((ui.content_rect().height() - 200.0).clamp(100.0, 470.0));
            match self.format {
                Format::Jsonl => {
                    _ = label(
                        ui,
                        SMALL,
                        "A chronicle is for programs: a line of JSON for everything in the storyworld, secrets and all.",
                    )
                }
                _ => self.preview.show(ui, view, self.options, 0.75),
            }
        });
    }

    fn write(&mut self, view: View, path: &Path) {
        match Story::language_tag(self.language.as_deref().unwrap_or_default()) {
            Err(refusal) => self.browser.trouble = Some(format!("{}.", capitalised(&refusal.0))),
            Ok(tag) => {
                if tag != view.story.language() {
                    view.ask(Command::SetLanguage(tag));
                }
                let force = self.browser.is_replacing();
                view.ask(Order::Export { path: path.into(), format: self.format, options: self.options, force });
            }
        }
    }

    fn choices(&mut self, ui: &mut Ui, view: View) {
        if one_of(ui, "As", &mut self.format, Format::ALL.map(|(format, _, name)| (format, name))) {
            self.browser.set_ending(self.format.ending());
        }
        ui.add_enabled_ui(self.format != Format::Jsonl, |ui| {
            ui.add_space(3.0);
            caption(ui, "Which story");
            choose_version(ui, view, &mut self.options);
            let Options { offscreen, credits, appendix, .. } = &mut self.options;
            let told = [
                (Offscreen::Reported, "As on the page"),
                (Offscreen::All, "All"),
                (Offscreen::None, "Only if written"),
            ];
            one_of(ui, "Offscreen events", offscreen, told);
            ui.add_space(8.0);
            toggle(ui, "Who wrote what", credits);
            toggle(ui, "An appendix on the cast", appendix);
        });
        let language = self.language.get_or_insert_with(|| view.story.language());
        one_of(ui, "Written in", language, LANGUAGES.map(|(tag, name)| (tag.to_owned(), name)));
        field(ui, language, "Language tag", "Any language’s tag, such as pt-BR", f32::INFINITY);
    }
}
