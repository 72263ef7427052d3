//! Chooses what to export, and where.

use std::path::Path;

use eframe::egui::Ui;

use crate::app::browser::{Browser, Purpose};
use crate::app::order::Order;
use crate::app::view::View;
use crate::app::widgets::{caption, choice};
use crate::export::{Format, Lines};

pub struct ExportForm {
    pub browser: Browser,
    format: Format,
    lines: Lines,
}

impl ExportForm {
    pub fn new(folder: &Path, stem: &str) -> ExportForm {
        let (format, lines) = (Format::default(), Lines::default());
        ExportForm { browser: Browser::new(folder, Purpose::Write, stem, format.ending()), format, lines }
    }

    /// It says whether it was cancelled. The desk closes it once the file is written.
    pub fn show(&mut self, ui: &mut Ui, view: View) -> bool {
        caption(ui, "As");
        ui.horizontal_wrapped(|ui| {
            for (format, name) in Format::ALL.into_iter().zip(["Markdown", "Plain text", "Chronicle of all facts"]) {
                if choice(ui, name, self.format == format).clicked() {
                    self.format = format;
                    self.browser.set_ending(format.ending());
                }
            }
        });
        caption(ui, "The game’s lines");
        ui.add_enabled_ui(self.format != Format::Jsonl, |ui| {
            ui.horizontal_wrapped(|ui| {
                for (lines, name) in [(Lines::All, "Above your prose"), (Lines::Unwritten, "Only where you wrote none")]
                {
                    if choice(ui, name, self.lines == lines).clicked() {
                        self.lines = lines;
                    }
                }
            });
        });
        ui.add_space(6.0);
        let outcome = self.browser.show(ui, "Write the file", 120.0);
        if let Some(Some(path)) = &outcome {
            view.ask(Order::Export(path.clone(), self.format, self.lines));
        }
        outcome == Some(None)
    }
}
