//! The boxes that the players write in.

use std::collections::HashMap;
use std::ops::Range;

use eframe::egui::epaint::RectShape;
use eframe::egui::text::{CCursor, CCursorRange, LayoutJob};
use eframe::egui::{
    self, Align2, Frame, Margin, Rect, Response, RichText, Shape, Stroke, TextBuffer, TextEdit, Ui, vec2,
};

use crate::app::order::Ask;
use crate::app::panel::View;
use crate::app::theme::{ASIDE, Look, PROSE, SMALL, palette};
use crate::app::widgets::{galley, label, menu_item, with_clipboard};
use crate::prose::{runs, toggled};
use crate::story::{Command, Field};
use crate::world::Id;

/// Where the keyboard is on the page, and where it is wanted.
#[derive(Default)]
pub struct Pen {
    pub wanted: Option<Id>,
    /// The place that has the keyboard, if one has.
    pub held: Option<Id>,
    /// The byte at which a box is to have its caret, when it is next shown.
    pub caret: Option<(Id, Field, usize)>,
    /// The mark to put around what is selected.
    pub emphasis: Option<&'static str>,
    /// The note that shows although it is empty, and whether it has yet to be given the keyboard.
    noting: Option<(Id, bool)>,
    /// Each passage as it was last checked, with what was misspelt in it.
    pub checked: HashMap<Id, (String, Vec<Range<usize>>)>,
}

fn box_id(at: Id, field: Field) -> egui::Id {
    egui::Id::unique(("words", at, field))
}

/// Prose with its emphasis shown, and its mistakes underlined.
fn set(ui: &Ui, text: &str, mistakes: &[Range<usize>], width: f32) -> LayoutJob {
    let (mut job, mut mistakes) = (PROSE.job(width), mistakes.iter().peekable());
    job.append("", 0.0, PROSE.format(ui));
    for run in runs(text) {
        let format = if run.is_mark { PROSE.muted().format(ui) } else { PROSE.emphasised(ui, run.style) };
        let mut at = run.range.start;
        while let Some(mistake) = mistakes.next_if(|mistake| mistake.end <= run.range.end) {
            job.append(&text[at..mistake.start], 0.0, format.clone());
            let underline = Stroke::new(1.2, palette(ui).bad);
            job.append(&text[mistake.clone()], 0.0, egui::TextFormat { underline, ..format.clone() });
            at = mistake.end;
        }
        job.append(&text[at..run.range.end], 0.0, format);
    }
    job
}

impl Pen {
    pub fn take_up_note(&mut self, at: Id) {
        self.noting = Some((at, true));
    }

    /// A passage with a `player` is marked with their colour, and asks more loudly to be written.
    pub fn prose(&mut self, ui: &mut Ui, view: View, at: Id, player: Option<usize>, hint: &str, name: &str) {
        let (p, ground) = (palette(ui), ui.painter().add(Shape::Noop));
        let hint = RichText::new(hint).font(if player.is_some() { ASIDE } else { SMALL }.font()).color(p.muted);
        let response = self.edit(ui, view, (at, Field::Prose), PROSE, hint).accessible_name(name);
        if self.wanted.take_if(|wanted| *wanted == at).is_some() {
            response.request_focus();
        }
        if response.has_focus() || response.hovered() {
            ui.painter().set(ground, RectShape::filled(response.rect, 6, p.raised));
        }
        if player.is_some() || response.has_focus() {
            let colour = player.map_or(p.edge, |number| p.players[number % 2].ink);
            ui.painter().rect_filled(
                Rect::from_min_size(response.rect.min, vec2(3.0, response.rect.height())),
                0,
                colour,
            );
        }
        self.note(ui, view, at);
    }

    fn note(&mut self, ui: &mut Ui, view: View, at: Id) {
        if view.story.words(at, Field::Note).is_empty() && self.noting.is_none_or(|(noted, _)| noted != at) {
            return;
        }
        let response = view.note(ui, at, box_id(at, Field::Note));
        if self.noting == Some((at, true)) {
            response.request_focus();
        }
        if response.has_focus() {
            (self.noting, self.held) = (Some((at, false)), Some(at));
        } else if self.noting == Some((at, false)) {
            self.noting = None;
        }
    }

    /// The title of the story or of a scene. The game's own stands until the players type over it.
    pub fn title(&mut self, ui: &mut Ui, view: View, at: Id, look: Look, name: &str) {
        let has_focus = ui.memory(|memory| memory.has_focus(box_id(at, Field::Title)));
        let colour = if has_focus { palette(ui).muted } else { palette(ui).ink };
        let (standing, room) = (view.world.name(at), ui.available_rect_before_wrap());
        let response = self.edit(ui, view, (at, Field::Title), look.centred(), RichText::new(""));
        if view.story.words(at, Field::Title).is_empty() {
            let mut over = ui.new_child(egui::UiBuilder::new().max_rect(room.translate(vec2(0.0, 4.0))));
            label(&mut over, look.coloured(colour).centred().rows(1), &standing);
        }
        response.accessible_name(name).on_hover_text("Click and type, to give it a title of your own");
    }

    fn mistakes(&mut self, view: View, at: Id, text: &str) -> &[Range<usize>] {
        let Some(speller) = &view.cache.speller else { return &[] };
        let checked = self.checked.entry(at).or_default();
        if checked.0 != text {
            *checked = (text.into(), speller.mistakes(text));
        }
        &checked.1
    }

    /// Emphasises the selection of a box, if that has been asked for. It says whether it had.
    fn emphasise(&mut self, ui: &Ui, id: egui::Id, text: &mut String) -> Option<()> {
        let (mark, mut state) = (self.emphasis.take()?, TextEdit::load_state(ui.ctx(), id)?);
        let selected = state.cursor.char_range()?.as_sorted_char_range();
        let byte = |chars: usize| text.char_indices().nth(chars).map_or(text.len(), |(at, _)| at);
        let (changed, selected) = toggled(text, byte(selected.start.0)..byte(selected.end.0), mark);
        let [from, to] = [selected.start, selected.end].map(|at| CCursor::new(changed[..at].chars().count()));
        state.cursor.set_char_range(Some(CCursorRange::two(from, to)));
        state.store(ui.ctx(), id);
        *text = changed;
        Some(())
    }

    fn edit(&mut self, ui: &mut Ui, view: View, (at, field): (Id, Field), look: Look, hint: RichText) -> Response {
        let (mut text, id) = (view.story.words(at, field).to_owned(), box_id(at, field));
        let has_focus = ui.memory(|memory| memory.has_focus(id));
        if let Some((.., byte)) = self.caret.take_if(|caret| (caret.0, caret.1) == (at, field)) {
            let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
            let caret = CCursor::new(text[..text.floor_char_boundary(byte)].chars().count());
            state.cursor.set_char_range(Some(CCursorRange::one(caret)));
            state.store(ui.ctx(), id);
        }
        let is_emphasised = has_focus && field == Field::Prose && self.emphasise(ui, id, &mut text).is_some();
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| match (field, text.as_str()) {
            (Field::Prose, text) => {
                let mistakes = self.mistakes(view, at, text);
                // The last word may still be being typed.
                let unfinished = has_focus && mistakes.last().is_some_and(|last| last.end == text.len());
                ui.painter().layout_job(set(ui, text, &mistakes[..mistakes.len() - usize::from(unfinished)], width))
            }
            (_, text) => galley(ui, look, text, width),
        };
        let edit = match field {
            Field::Title => TextEdit::multiline(&mut text).return_key(None).align(Align2::CENTER_TOP),
            _ => TextEdit::multiline(&mut text),
        };
        let edit = edit.id(id).desired_rows(1).desired_width(f32::INFINITY);
        let frame = Frame::new().inner_margin(Margin::symmetric(14, 4));
        let response = ui.add(edit.font(look.font()).layouter(&mut layouter).frame(frame).hint_text(hint));
        if response.has_focus() {
            self.held = Some(at);
        }
        with_clipboard(&response, |ui| {
            let has_mistakes =
                field == Field::Prose && self.checked.get(&at).is_some_and(|(_, mistakes)| !mistakes.is_empty());
            if menu_item(ui, "Spelling…", "", has_mistakes) {
                view.ask(Ask::Spelling(at));
            }
        });
        if is_emphasised {
            view.ask(Command::Write { at, field, text });
        } else {
            view.take_typing(&response, at, field, text);
        }
        response
    }
}
