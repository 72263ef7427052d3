//! Things to press and to type in. Each has a name for screen readers, and shows when it has the keyboard.

use eframe::egui::epaint::RectShape;
use eframe::egui::{
    self, Align, Button, Color32, CursorIcon, Frame, Layout, Margin, Popup, Response, Role, Sense, Shape, Stroke,
    StrokeKind, TextEdit, Ui, UiBuilder, Vec2, WidgetInfo, vec2,
};

use super::galley;
use crate::app::theme::{BODY, Look, SMALL, STRONG, TAG, Tint, palette};

/// Marks a control that has the keyboard, and brings it into view when it gets it.
pub fn ring(ui: &Ui, response: &Response, radius: u8) {
    if !response.has_focus() {
        return;
    }
    ui.painter().rect_stroke(response.rect, radius, Stroke::new(2.0, palette(ui).link), StrokeKind::Outside);
    let key = egui::Id::unique("last ringed");
    if ui.data(|data| data.get_temp(key)) != Some(response.id) {
        ui.data_mut(|data| data.insert_temp(key, response.id));
        response.scroll_to_me(None);
    }
}

/// Makes something that the caller paints into a control.
pub fn control(ui: &Ui, response: Response, role: Role, name: &str, radius: u8) -> Response {
    response.widget_info(|| WidgetInfo::labeled(role, ui.is_enabled(), name));
    ring(ui, &response, radius);
    response.on_hover_cursor(CursorIcon::PointingHand)
}

/// A whole row that can be pressed, with links and buttons of its own on top. A `lit` one stands out from its ground.
pub fn pressable(ui: &mut Ui, name: &str, lit: bool, contents: impl FnOnce(&mut Ui)) -> Response {
    let ground = ui.painter().add(Shape::Noop);
    let row = ui.scope_builder(UiBuilder::new().sense(Sense::click()).layout(Layout::top_down(Align::Min)), |ui| {
        Frame::new().inner_margin(Margin::symmetric(10, 5)).show(ui, |ui| {
            ui.take_available_width();
            ui.spacing_mut().item_spacing.y = 1.0;
            contents(ui);
        });
    });
    let (response, p) = (row.response, palette(ui));
    if lit || response.contains_pointer() {
        let edge = if response.hovered() { p.edge } else { p.rule };
        ui.painter().set(ground, RectShape::new(response.rect, 9, p.raised, (1.0, edge), StrokeKind::Inside));
    }
    control(ui, response, Role::Button, name, 9)
}

/// How loudly a button asks to be pressed.
#[derive(Clone, Copy)]
pub enum Weight {
    Primary,
    Plain,
    /// No outline until it is pointed at.
    Bare,
    Pill(Tint),
}

/// A button that is at least `width` wide.
pub fn pushed(ui: &mut Ui, weight: Weight, text: &str, width: f32) -> Response {
    let p = palette(ui);
    let (look, ground, padding, radius) = match weight {
        Weight::Primary => (STRONG.coloured(p.primary.ink), p.primary.ground, vec2(28.0, 12.0), 7),
        Weight::Plain => (BODY, Color32::TRANSPARENT, vec2(24.0, 12.0), 7),
        Weight::Bare => (BODY.muted(), Color32::TRANSPARENT, vec2(16.0, 9.0), 7),
        Weight::Pill(tint) => (TAG.coloured(tint.ink), tint.ground, vec2(20.0, 9.0), 12),
    };
    let widest = if matches!(weight, Weight::Pill(_)) { 130.0 } else { ui.max_rect().width() - padding.x };
    let words = galley(ui, look.rows(1), text, widest);
    let (rect, response) = ui.allocate_exact_size((words.size() + padding).max(vec2(width, 0.0)), Sense::click());
    let ground = match weight {
        _ if !response.hovered() => ground,
        Weight::Plain | Weight::Bare => p.raised,
        _ => ground.lerp_to_gamma(p.ink, 0.12),
    };
    let edge = if matches!(weight, Weight::Plain) { Stroke::new(1.0, p.edge) } else { Stroke::NONE };
    ui.painter().rect(rect, radius, ground, edge, StrokeKind::Inside);
    ui.painter().galley(rect.center() - words.size() / 2.0, words, p.ink);
    control(ui, response, Role::Button, text, radius)
}

pub fn button(ui: &mut Ui, text: &str) -> Response {
    pushed(ui, Weight::Plain, text, 0.0)
}

pub fn primary(ui: &mut Ui, text: &str) -> Response {
    pushed(ui, Weight::Primary, text, 0.0)
}

fn bare_words(ui: &mut Ui, look: Look, text: &str, padding: Vec2) -> Response {
    let words = galley(ui, look.rows(1), text, ui.max_rect().width() - padding.x);
    let (rect, response) = ui.allocate_exact_size(words.size() + padding, Sense::click());
    ui.painter().galley(rect.min + padding / 2.0, words, Color32::PLACEHOLDER);
    response
}

/// A small thing to do, set like a link.
pub fn action(ui: &mut Ui, text: &str) -> Response {
    let colour = palette(ui).link;
    let response = bare_words(ui, SMALL.coloured(colour), text, vec2(0.0, 4.0));
    if response.hovered() {
        ui.painter().hline(response.rect.x_range(), response.rect.bottom() - 2.5, (1.0, colour));
    }
    control(ui, response, Role::Button, text, 3)
}

pub fn tab(ui: &mut Ui, text: &str, shown: bool) -> Response {
    let response = bare_words(ui, if shown { BODY } else { BODY.muted() }, text, vec2(0.0, 6.0));
    if shown || response.hovered() {
        let colour = if shown { palette(ui).primary.ground } else { palette(ui).rule };
        ui.painter().hline(response.rect.x_range(), response.rect.bottom() - 1.0, (2.0, colour));
    }
    response.widget_info(|| WidgetInfo::selected(Role::Tab, true, shown, text));
    ring(ui, &response, 3);
    response.on_hover_cursor(CursorIcon::PointingHand)
}

/// One of several things to choose among. The chosen one is shown in reverse.
pub fn choice(ui: &mut Ui, text: &str, chosen: bool) -> Response {
    let (p, padding) = (palette(ui), vec2(20.0, 8.0));
    let look = SMALL.coloured(if chosen { p.page } else { p.ink }).rows(1);
    let words = galley(ui, look, text, ui.max_rect().width() - padding.x);
    let (rect, response) = ui.allocate_exact_size(words.size() + padding, Sense::click());
    let (ground, edge) = match (chosen, response.hovered()) {
        (true, _) => (p.ink, p.ink),
        (false, true) => (p.raised, p.edge),
        (false, false) => (p.page, p.rule),
    };
    ui.painter().rect(rect, 13, ground, (1.0, edge), StrokeKind::Inside);
    ui.painter().galley(rect.min + padding / 2.0, words, p.ink);
    response.widget_info(|| WidgetInfo::selected(Role::RadioButton, true, chosen, text));
    ring(ui, &response, 13);
    response.on_hover_cursor(CursorIcon::PointingHand)
}

/// One line to type in. Its name is its id too, so it must be the only one of that name.
pub fn field(ui: &mut Ui, text: &mut String, name: &str, hint: &str, width: f32) -> Response {
    let edit = TextEdit::singleline(text).id(egui::Id::unique(name)).hint_text(hint.to_owned());
    let response = ui.add(edit.margin(Margin::symmetric(10, 7)).desired_width(width)).accessible_name(name);
    ring(ui, &response, 7);
    super::with_clipboard(&response, |_| {});
    response
}

/// Gives a dialog's first box the keyboard while nothing else has it. It says whether Enter was pressed in it.
pub fn leads(ui: &Ui, field: &Response) -> bool {
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
    if ui.memory(|memory| memory.focused().is_none()) && !ui.input(|input| input.pointer.any_down()) {
        field.request_focus();
    }
    is_entered
}

pub(super) fn in_menu(ui: &mut Ui) {
    ui.spacing_mut().button_padding = vec2(8.0, 5.0);
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
}

pub fn menu(opener: &Response, items: impl FnOnce(&mut Ui)) {
    let opened_by_key = opener.clicked() && opener.has_focus();
    let wants_focus = opener.id.with("wants focus");
    if opened_by_key {
        opener.ctx.data_mut(|data| data.insert_temp(wants_focus, ()));
    }
    Popup::menu(opener).show(|ui| {
        in_menu(ui);
        if !ui.is_sizing_pass() && ui.data_mut(|data| data.remove_temp::<()>(wants_focus)).is_some() {
            ui.memory_mut(|memory| memory.request_focus(ui.next_auto_id()));
        }
        items(ui);
    });
}

/// It says whether it was chosen, and then closes its menu.
pub fn menu_item(ui: &mut Ui, text: &str, aside: &str, enabled: bool) -> bool {
    let item = Button::new(text).shortcut_text(aside).gap(28.0);
    let chosen = ui.add_enabled(enabled, item).accessible_name(text).clicked();
    if chosen {
        ui.close();
    }
    chosen
}
