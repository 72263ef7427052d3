//! Chooses what to export, and where.

use std::path::Path;

use eframe::egui::Ui;

use crate::app::browser::{Browser, Purpose};
use crate::app::order::Order;
use crate::app::view::View;
use crate::app::widgets::{one_of, toggle};
use crate::export::{Format, Lines, Offscreen, Options};

pub struct ExportForm {
    pub browser: Browser,
    format: Format,
    options: Options,
}

impl ExportForm {
    pub fn new(folder: &Path, stem: &str) -> ExportForm {
        let (format, options) = (Format::default(), Options::default());
        ExportForm { browser: Browser::new(folder, Purpose::Write, stem, format.ending()), format, options }
    }

    /// It says whether it was cancelled. The desk closes it once the file is written.
    pub fn show(&mut self, ui: &mut Ui, view: View) -> bool {
        ui.spacing_mut().item_spacing.x = 24.0;
        let outcome = ui.columns(2, |columns| {
            columns[0].vertical(|ui| self.choices(ui));
            columns[1].spacing_mut().item_spacing.x = 8.0;
            columns[1].vertical(|ui| self.browser.show(ui, "Write the file", 0.0)).inner
        });
        if let Some(Some(path)) = &outcome {
            view.ask(Order::Export(path.clone(), self.format, self.options));
        }
        outcome == Some(None)
    }

    fn choices(&mut self, ui: &mut Ui) {
        if one_of(ui, "As", &mut self.format, Format::ALL.map(|(format, _, name)| (format, name))) {
            self.browser.set_ending(self.format.ending());
        }
        ui.add_enabled_ui(self.format != Format::Jsonl, |ui| {
            let Options { lines, offscreen, credits, appendix } = &mut self.options;
            let shown = [
                (Lines::All, "Above your prose"),
                (Lines::Unwritten, "Where you wrote none"),
                (Lines::None, "Prose only"),
            ];
            one_of(ui, "The game’s lines", lines, shown);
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
    }
}
