//! Paints a portrait.

use eframe::egui::{Rect, Ui};

use crate::app::theme::palette;
use crate::art::portrait::{Face, LINEN, Mood};

pub fn paint_face(ui: &Ui, face: Face, rect: Rect, mood: Mood) {
    if ui.is_rect_visible(rect) {
        // Dark hair needs a lighter ground than the dark page can give.
        let paper = palette(ui).page.lerp_to_gamma(LINEN, if ui.visuals().dark_mode { 0.55 } else { 0.0 });
        ui.painter().extend(face.shapes(rect, mood, paper));
    }
}
