//! Plain words, set in one of the theme's looks.

use std::sync::Arc;

use eframe::egui::text::LayoutJob;
use eframe::egui::text_selection::LabelSelectionState;
use eframe::egui::{Align, Align2, Color32, Galley, Popup, Pos2, Response, Role, Sense, Stroke, Ui, WidgetInfo, vec2};

use super::control::{in_menu, menu_item};
use crate::app::theme::{Look, palette};

impl Look {
    /// A layout with no words in it yet.
    pub fn job(self, width: f32) -> LayoutJob {
        let mut job = LayoutJob::default();
        (job.wrap.max_width, job.wrap.max_rows) = (width.max(12.0), self.most_rows);
        job.wrap.break_anywhere = self.most_rows == 1;
        job.halign = if self.is_centred { Align::Center } else { Align::Min };
        job
    }

    /// Makes room for a galley and paints it. It gives the galley's origin too.
    pub fn place(self, ui: &mut Ui, galley: &Arc<Galley>) -> (Pos2, Response) {
        let width = if self.is_centred { ui.available_width() } else { galley.size().x };
        let sense = if self.is_selectable { Sense::CLICK | Sense::DRAG } else { Sense::hover() };
        let (rect, response) = ui.allocate_exact_size(vec2(width, galley.size().y), sense);
        let origin = if self.is_centred { rect.center_top() } else { rect.min };
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, galley.text()));
        if self.is_selectable {
            LabelSelectionState::label_text_selection(
                ui,
                &response,
                origin,
                galley.clone(),
                palette(ui).ink,
                Stroke::NONE,
            );
            Popup::context_menu(&response).show(|ui| {
                in_menu(ui);
                if menu_item(ui, "Copy this line", "", true) {
                    ui.copy_text(galley.text().into());
                }
            });
        } else {
            ui.painter().galley(origin, galley.clone(), Color32::PLACEHOLDER);
        }
        (origin, response)
    }
}

pub fn galley(ui: &Ui, look: Look, text: &str, width: f32) -> Arc<Galley> {
    let mut job = look.job(width);
    job.append(text, 0.0, look.format(ui));
    ui.painter().layout_job(job)
}

pub fn label(ui: &mut Ui, look: Look, text: &str) -> Response {
    let words = galley(ui, look, text, ui.available_width());
    look.place(ui, &words).1
}

/// Paints one line of words as part of a drawing.
pub fn label_at(ui: &Ui, at: Pos2, anchor: Align2, look: Look, text: &str, width: f32) {
    let words = galley(ui, look.rows(1), text, width);
    ui.painter().galley(anchor.anchor_size(at, words.size()).min, words, Color32::PLACEHOLDER);
}
