//! A scrolling list of rows of any height, which lays out only those in view.

use eframe::egui::{self, Rect, ScrollArea, Ui, UiBuilder, pos2};

/// Rows this near to the view are laid out too, so that they are measured before they show and Tab can reach them.
const OVERSCAN: f32 = 160.0;
/// What a row is taken to be until it has been laid out.
const GUESSED_HEIGHT: f32 = 72.0;

#[derive(Default)]
pub struct List {
    heights: Vec<Option<f32>>,
    /// A row to bring to the top. It is kept until the rows around it have been measured.
    reveal: Option<usize>,
    /// An offset that keeps the view still, after rows above it have changed height.
    steadied: Option<f32>,
    /// Whether the view keeps to the end as it and the rows change size, which it does until it is scrolled back.
    is_at_end: bool,
    /// A row to lay out even when it is out of view, since a widget that is not laid out loses the keyboard.
    pub pinned: Option<usize>,
}

impl List {
    pub fn reveal(&mut self, row: usize) {
        (self.reveal, self.is_at_end) = (Some(row), false);
    }

    pub fn reveal_end(&mut self) {
        (self.reveal, self.is_at_end) = (None, true);
    }

    fn height_before(&self, row: usize) -> f32 {
        self.heights.iter().take(row).map(|height| height.unwrap_or(GUESSED_HEIGHT)).sum()
    }

    pub fn show(&mut self, ui: &mut Ui, name: &str, rows: usize, mut draw: impl FnMut(&mut Ui, usize)) {
        self.heights.resize(rows, None);
        let room = ui.available_height();
        let end = (self.height_before(rows) - room).max(0.0);
        let revealed = if self.is_at_end { Some(end) } else { self.reveal.map(|row| self.height_before(row)) };
        let mut area = ScrollArea::vertical().id_salt(name).auto_shrink(false).animated(false);
        if let Some(offset) = revealed.or(self.steadied.take()) {
            area = area.vertical_scroll_offset(offset.clamp(0.0, end));
        }
        let (mut settled, mut shift) = (true, 0.0);
        let scrolled = area.show_viewport(ui, |ui, view| {
            let (whole, mut y) = (ui.max_rect(), 0.0);
            for (row, known) in self.heights.iter_mut().enumerate() {
                let mut height = known.unwrap_or(GUESSED_HEIGHT);
                if y + height >= view.top() - OVERSCAN && y <= view.bottom() + OVERSCAN || self.pinned == Some(row) {
                    let top = whole.top() + y;
                    let rect = Rect::from_min_max(pos2(whole.left(), top), pos2(whole.right(), top + height));
                    let mut inner =
                        ui.new_child(UiBuilder::new().scope_id(egui::Id::unique((name, row))).max_rect(rect));
                    draw(&mut inner, row);
                    let measured = (inner.cursor().top() - top).round().max(0.0);
                    settled &= measured == height;
                    if y < view.top() && (y + height <= view.top() || known.is_none()) {
                        shift += measured - height;
                    } else {
                        height = measured;
                    }
                    *known = Some(measured);
                }
                y += height;
            }
            ui.set_min_size(egui::vec2(whole.width(), y + shift));
        });
        let offset = scrolled.state.clamped_offset().y;
        self.steadied = (shift != 0.0).then_some(offset + shift);
        let new_end = scrolled.content_size.y - room;
        self.is_at_end = match self.is_at_end {
            true => offset >= end.min(new_end) - 0.5,
            false => settled && offset > 0.0 && offset >= new_end - 0.5,
        };
        if settled {
            self.reveal = None;
        } else {
            ui.request_repaint();
        }
    }
}
