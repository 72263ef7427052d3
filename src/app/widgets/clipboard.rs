//! Cut, copy and paste from a menu. A click on a menu takes the keyboard from a box, and its selection with it, so both
//! are remembered and given back.

use eframe::egui::text::CCursorRange;
use eframe::egui::{self, Context, Popup, Response, TextEdit, Ui, ViewportCommand};

use super::control::{in_menu, menu_item};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Clip {
    Cut,
    Copy,
    Paste,
}

/// The last box that had the keyboard, and what was selected in it.
#[derive(Clone, Copy)]
struct Selection(egui::Id, CCursorRange);

impl Selection {
    fn last(ctx: &Context) -> Option<Selection> {
        ctx.data(|data| data.get_temp(egui::Id::unique("selection")))
    }

    fn restore(self, ctx: &Context) {
        let mut state = TextEdit::load_state(ctx, self.0).unwrap_or_default();
        state.cursor.set_char_range(Some(self.1));
        state.store(ctx, self.0);
        ctx.memory_mut(|memory| memory.request_focus(self.0));
    }
}

impl Clip {
    pub fn name(self) -> &'static str {
        ["Cut", "Copy", "Paste"][self as usize]
    }

    pub fn is_possible(self, ctx: &Context) -> bool {
        Selection::last(ctx)
            .is_some_and(|last| ctx.read_response(last.0).is_some() && (self == Clip::Paste || !last.1.is_empty()))
    }

    /// Does it in the last box that had the keyboard.
    pub fn apply(self, ctx: &Context) {
        let Some(last) = Selection::last(ctx) else { return };
        last.restore(ctx);
        ctx.send_viewport_cmd(match self {
            Clip::Cut => ViewportCommand::RequestCut,
            Clip::Copy => ViewportCommand::RequestCopy,
            Clip::Paste => ViewportCommand::RequestPaste,
        });
    }
}

/// Gives a box its menu for a right click, with `more` at the foot.
pub fn with_clipboard(typed_in: &Response, more: impl FnOnce(&mut Ui)) {
    let ctx = &typed_in.ctx;
    let is_right = ctx.input(|input| input.pointer.secondary_down() || input.pointer.secondary_released());
    let kept = Selection::last(ctx).filter(|last| last.0 == typed_in.id && !last.1.is_empty());
    if let Some(kept) = kept.filter(|_| is_right && typed_in.contains_pointer()) {
        kept.restore(ctx);
    } else if typed_in.has_focus()
        && let Some(range) = TextEdit::load_state(ctx, typed_in.id).and_then(|state| state.cursor.char_range())
    {
        ctx.data_mut(|data| data.insert_temp(egui::Id::unique("selection"), Selection(typed_in.id, range)));
    }
    Popup::context_menu(typed_in).show(|ui| {
        in_menu(ui);
        for clip in [Clip::Cut, Clip::Copy, Clip::Paste] {
            if menu_item(ui, clip.name(), "", clip.is_possible(ctx)) {
                clip.apply(ctx);
            }
        }
        more(ui);
    });
}
