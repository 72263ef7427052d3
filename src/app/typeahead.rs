//! Keeps input in the order that it was given in. egui takes all that came during a frame at once, but what follows a
//! shortcut or a click is meant for the screen as that will have left it.

use eframe::egui::{Context, Event, Key, Plugin, RawInput, Ui};

/// If the keyboard has not got where it is wanted in so many frames, it is not going to.
const MOST_FRAMES_HELD: u32 = 8;

#[derive(Default)]
pub struct Typeahead {
    waiting: Vec<Event>,
    /// For how many frames the keyboard has been on its way to a box.
    frames_held: u32,
}

fn is_shortcut(event: &Event) -> bool {
    matches!(event, Event::Key { pressed: true, modifiers, .. } if modifiers.command)
}

fn is_typing(event: &Event) -> bool {
    matches!(event, Event::Key { pressed: true, .. } | Event::Text(_) | Event::Paste(_) | Event::Cut | Event::Ime(_))
}

impl Typeahead {
    /// Says whether a box is about to be given the keyboard, so that input should wait for it.
    pub fn hold(ctx: &Context, is_awaited: bool) {
        let plugin = ctx.plugin_or_default::<Typeahead>();
        let mut typeahead = plugin.lock();
        typeahead.frames_held = if is_awaited { typeahead.frames_held.saturating_add(1) } else { 0 };
    }

    /// How many of the waiting events this frame can take.
    fn due(&self, is_in_text: bool) -> usize {
        let mut has_typed = false;
        for (at, event) in self.waiting.iter().enumerate() {
            let presses_something = match event {
                Event::Key { key: Key::Enter, pressed: true, .. } => !is_in_text,
                Event::Text(text) => text == " " && !is_in_text,
                Event::PointerButton { pressed, .. } => !pressed,
                _ => false,
            };
            if has_typed && (is_shortcut(event) || matches!(event, Event::PointerButton { .. })) {
                return at;
            } else if is_shortcut(event) || presses_something {
                return at + 1;
            }
            has_typed |= is_typing(event);
        }
        self.waiting.len()
    }
}

impl Plugin for Typeahead {
    fn debug_name(&self) -> &'static str {
        "typeahead"
    }

    fn input_hook(&mut self, ctx: &Context, input: &mut RawInput) {
        self.waiting.append(&mut input.events);
        if !(1..=MOST_FRAMES_HELD).contains(&self.frames_held) {
            input.events.extend(self.waiting.drain(..self.due(ctx.text_edit_focused())));
        }
    }

    fn on_end_pass(&mut self, ui: &mut Ui) {
        if !self.waiting.is_empty() {
            ui.request_repaint();
        }
    }
}
