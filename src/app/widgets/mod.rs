//! The parts that every screen is made of. They know nothing of stories.

mod chips;
mod clipboard;
mod control;
mod face;
mod list;
mod text;

pub use chips::{any_of, one_of, spelt_out, toggle};
pub use clipboard::{Clip, with_clipboard};
pub use control::{
    Weight, action, button, choice, control, field, leads, menu, menu_item, pressable, primary, pushed, ring, tab,
};
pub use face::paint_face;
pub use list::List;
pub use text::{galley, label, label_at};

use eframe::egui::{
    self, Align, Context, Frame, InnerResponse, Layout, Margin, Modal, Rect, Response, Role, Sense, Ui, UiBuilder,
    WidgetInfo, vec2,
};

use super::theme::{BODY, CAPITALS, HEADING, TAG, Tint, palette};

pub fn card<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> InnerResponse<R> {
    let frame = Frame::new().fill(palette(ui).page).stroke((1.0, palette(ui).rule)).corner_radius(9).inner_margin(12);
    frame.show(ui, |ui| {
        ui.take_available_width();
        contents(ui)
    })
}

/// A message on a tinted ground.
pub fn banner(ui: &mut Ui, tint: Tint, contents: impl FnOnce(&mut Ui)) {
    Frame::new().fill(tint.ground).corner_radius(8).inner_margin(Margin::symmetric(12, 7)).show(ui, |ui| {
        ui.take_available_width();
        contents(ui);
    });
}

pub fn alarm(ui: &mut Ui, message: &str) {
    let tint = palette(ui).alarm;
    banner(ui, tint, |ui| _ = label(ui, BODY.coloured(tint.ink).rows(24), &plain_error(message)));
}

/// An error without the marks that it carries for a terminal.
pub fn plain_error(message: &str) -> String {
    message.replace(": error: ", ": ")
}

pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(10.0);
    caption(ui, title);
}

pub fn caption(ui: &mut Ui, title: &str) {
    label(ui, CAPITALS, &title.to_uppercase()).widget_info(|| WidgetInfo::labeled(Role::Label, true, title));
}

/// A section's title with one thing to do. It says whether that was asked for.
pub fn section_with(ui: &mut Ui, title: &str, verb: &str, name: &str) -> bool {
    ui.add_space(8.0);
    split(ui, 20.0, |ui| caption(ui, title), |ui| action(ui, verb).accessible_name(name).clicked())
}

/// A row in which `right` takes what it needs, from right to left, and `left` has the rest.
pub fn split<R>(ui: &mut Ui, height: f32, left: impl FnOnce(&mut Ui), right: impl FnOnce(&mut Ui) -> R) -> R {
    let room = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), height));
    let mut end = ui.new_child(UiBuilder::new().max_rect(room).layout(Layout::right_to_left(Align::Center)));
    let outcome = right(&mut end);
    let rest = room.with_max_x((end.min_rect().left() - 10.0).max(room.left()));
    let mut start = ui.new_child(UiBuilder::new().max_rect(rest).layout(Layout::left_to_right(Align::Center)));
    left(&mut start);
    ui.advance_cursor_after_rect(room.with_max_y(room.bottom().max(start.min_rect().bottom())));
    outcome
}

/// Lays `contents` out after a margin, and gives back the margin, to be painted in.
pub fn hanging(ui: &mut Ui, margin: f32, contents: impl FnOnce(&mut Ui)) -> Rect {
    let room = ui.available_rect_before_wrap();
    let mut body = ui.new_child(UiBuilder::new().max_rect(room.with_min_x(room.left() + margin)));
    body.spacing_mut().item_spacing.y = 1.0;
    contents(&mut body);
    let whole = room.with_max_y(body.min_rect().bottom());
    ui.advance_cursor_after_rect(whole);
    whole.with_max_x(room.left() + margin)
}

/// A centred column that is no wider than `most`.
pub fn column<R>(ui: &mut Ui, most: f32, margin: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let room = ui.available_rect_before_wrap();
    let inset = ((room.width() - most) / 2.0).max(margin).round();
    ui.scope_builder(UiBuilder::new().max_rect(room.shrink2(vec2(inset, 0.0))), contents).inner
}

const TAG_PADDING: egui::Vec2 = vec2(18.0, 6.0);
const WIDEST_TAG: f32 = 150.0;

pub fn tag(ui: &mut Ui, tint: Tint, text: &str) -> Response {
    let words = galley(ui, TAG.coloured(tint.ink).rows(1), text, WIDEST_TAG);
    let (rect, response) = ui.allocate_exact_size(words.size() + TAG_PADDING, Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
    ui.painter().rect_filled(rect, 11, tint.ground);
    ui.painter().galley(rect.min + TAG_PADDING / 2.0, words, tint.ink);
    response
}

/// A dialog over the window. It says whether the players have waved it away.
pub fn dialog(ctx: &Context, title: &str, width: f32, contents: impl FnOnce(&mut Ui)) -> bool {
    let id = egui::Id::unique(("dialog", title));
    let frame = Frame::popup(&ctx.global_style()).inner_margin(20).corner_radius(12);
    let modal = Modal::new(id).area(Modal::default_area(id).accessible_name(title)).frame(frame).show(ctx, |ui| {
        ui.set_width(width.min(ctx.content_rect().width() - 80.0));
        label(ui, HEADING, title);
        ui.add_space(4.0);
        contents(ui);
    });
    modal.should_close()
}

/// The part of a dialog that scrolls. `rest` is the height of its other parts.
pub fn dialog_body(ui: &mut Ui, most: f32, rest: f32, contents: impl FnOnce(&mut Ui)) {
    let height = most.min(ui.content_rect().height() - rest - 110.0).max(60.0);
    egui::ScrollArea::vertical()
        .max_height(height)
        .min_scrolled_height(height)
        .content_margin(Margin { right: 10, ..Margin::same(3) })
        .show(ui, |ui| {
            ui.take_available_width();
            contents(ui);
        });
}

/// A dialog's buttons, from right to left.
pub fn dialog_buttons<R>(ui: &mut Ui, buttons: impl FnOnce(&mut Ui) -> R) -> R {
    ui.add_space(8.0);
    split(ui, 32.0, |_| {}, buttons)
}

/// "1 word", "2,418 words".
pub fn counted(n: usize, one: &str, many: &str) -> String {
    let digits = n.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    format!("{} {}", groups.join(","), if n == 1 { one } else { many })
}
