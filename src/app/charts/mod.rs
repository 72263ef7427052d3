//! The views of a story that need the whole page.

mod board;
mod map;
mod outline;
mod reading;
mod scrubber;
mod timeline;
mod web;
mod workbench;

use eframe::egui::{Frame, Margin, Ui};

use super::destination::Chart;
use super::panel::View;
use super::theme::SMALL;
use super::widgets::label;
use crate::suggest::Aim;

#[derive(Default)]
pub struct Charts {
    outline: outline::Outline,
    reading: reading::Reading,
    map: map::MapView,
    web: web::Web,
    timeline: timeline::Timeline,
    board: board::Board,
    workbench: workbench::Workbench,
}

impl Charts {
    pub fn is_busy(&self) -> bool {
        self.workbench.is_busy()
    }

    /// Lets go of what was worked out from the players' words, which may change while the page is shown.
    pub fn forget_words(&mut self) {
        self.outline.forget();
        self.reading.forget();
    }

    pub fn show(&mut self, ui: &mut Ui, view: View, shown: Chart, goals: &[Aim]) {
        Frame::new().inner_margin(Margin::symmetric(20, 14)).show(ui, |ui| match shown {
            Chart::Outline => self.outline.show(ui, view),
            Chart::Reading => self.reading.show(ui, view),
            Chart::Map => self.map.show(ui, view.with_link_stops()),
            Chart::Web => self.web.show(ui, view.with_link_stops()),
            Chart::Timeline => self.timeline.show(ui, view.with_link_stops()),
            Chart::Threads => self.board.show(ui, view, goals),
            Chart::Workbench if view.world.is_sealed() => {
                _ = label(ui, SMALL, "This story is sealed, and the workbench would give its culprit away.")
            }
            Chart::Workbench => self.workbench.show(ui, view),
        });
    }
}
