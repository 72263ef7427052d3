//! The views of a story that need the whole page: the web, the timeline and the board of threads.

mod board;
mod timeline;
mod web;

use eframe::egui::{Frame, Margin, Ui};

use super::view::View;
use crate::suggest::Wish;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Chart {
    Web,
    Timeline,
    Threads,
}

impl Chart {
    pub const ALL: [Chart; 3] = [Chart::Web, Chart::Timeline, Chart::Threads];

    pub fn name(self) -> &'static str {
        ["Web", "Timeline", "Threads"][self as usize]
    }
}

#[derive(Default)]
pub struct Charts {
    web: web::Web,
    timeline: timeline::Timeline,
    board: board::Board,
}

impl Charts {
    pub fn show(&mut self, ui: &mut Ui, view: View, shown: Chart, goals: &[Wish]) {
        Frame::new().inner_margin(Margin::symmetric(20, 14)).show(ui, |ui| match shown {
            Chart::Web => self.web.show(ui, view.with_link_stops()),
            Chart::Timeline => self.timeline.show(ui, view.with_link_stops()),
            Chart::Threads => self.board.show(ui, view, goals),
        });
    }
}
