//! The story to read, with nothing to write in.

use eframe::egui::Ui;

use crate::app::panel::{Preview, View, choose_version};
use crate::app::widgets::column;
use crate::export::Options;

pub struct Reading {
    options: Options,
    preview: Preview,
}

impl Default for Reading {
    fn default() -> Reading {
        Reading { options: Options::OUR_STORY, preview: Preview::default() }
    }
}

impl Reading {
    pub fn forget(&mut self) {
        self.preview.forget();
    }

    pub fn show(&mut self, ui: &mut Ui, view: View) {
        column(ui, 680.0, 10.0, |ui| choose_version(ui, view, &mut self.options));
        self.preview.show(ui, view, self.options, 1.0);
    }
}
