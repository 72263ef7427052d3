//! The boxes that the players write in.

use eframe::egui::epaint::RectShape;
use eframe::egui::{self, Align2, Frame, Margin, Rect, Response, RichText, Shape, TextBuffer, TextEdit, Ui, vec2};

use crate::app::theme::{ASIDE, Look, PROSE, SMALL, TAG, palette};
use crate::app::view::{View, linked};
use crate::app::widgets::{galley, label, split};
use crate::story::{Command, Field};
use crate::world::{Id, k};

/// Where the keyboard is on the page, and where it is wanted.
#[derive(Default)]
pub struct Pen {
    pub wanted: Option<Id>,
    /// Whether the box that has the keyboard is empty, if one has it.
    pub held: Option<bool>,
}

impl Pen {
    /// An event's line, and its prose.
    pub fn passage(&mut self, ui: &mut Ui, view: View, event: Id, player: Option<usize>) {
        let (world, line) = (view.world, view.world.text(event, k::TEXT));
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.add_space(5.0);
        let words = |ui: &mut Ui| {
            ui.add_space(13.0);
            ui.vertical(|ui| {
                view.beside_face(ui, world.reference(event, k::ACTOR), 20.0, |ui| {
                    ui.add_space(1.5);
                    view.say(ui, SMALL, &line);
                });
            });
        };
        split(ui, 20.0, words, |ui| {
            view.tell(ui, TAG.muted().quiet(), &linked(event, "Why?"));
            if let Some(number) = player.filter(|_| view.story.players().len() > 1) {
                let name = view.story.players().get(number).map_or("", |name| name);
                TAG.place(ui, &galley(ui, TAG.coloured(palette(ui).players[number % 2].ink).rows(1), name, 70.0));
            }
        });
        let question = world.text(event, k::ASK).to_string();
        let question = if question.is_empty() { "Write it your way…" } else { &question };
        self.prose(ui, view, event, player, question, &format!("Prose for: {line}"));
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
    }

    /// The title of the story or of a scene. The game's own stands until the players type over it.
    pub fn title(&mut self, ui: &mut Ui, view: View, at: Id, look: Look, name: &str) {
        let id = egui::Id::unique(("words", at, Field::Title));
        let colour = if ui.memory(|memory| memory.has_focus(id)) { palette(ui).muted } else { palette(ui).ink };
        let standing = view.world.name(at);
        let room = ui.available_rect_before_wrap();
        let response = self.edit(ui, view, (at, Field::Title), look.centred(), RichText::new(""));
        if view.story.words(at, Field::Title).is_empty() {
            let mut over = ui.new_child(egui::UiBuilder::new().max_rect(room.translate(vec2(0.0, 4.0))));
            label(&mut over, look.coloured(colour).centred().rows(1), &standing);
        }
        response.accessible_name(name).on_hover_text("Click and type, to give it a title of your own");
    }

    fn edit(&mut self, ui: &mut Ui, view: View, (at, field): (Id, Field), look: Look, hint: RichText) -> Response {
        let mut text = view.story.words(at, field).to_owned();
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| galley(ui, look, text.as_str(), width);
        let edit = match field {
            Field::Title => TextEdit::multiline(&mut text).return_key(None).align(Align2::CENTER_TOP),
            _ => TextEdit::multiline(&mut text),
        };
        let edit = edit.id(egui::Id::unique(("words", at, field))).desired_rows(1).desired_width(f32::INFINITY);
        let frame = Frame::new().inner_margin(Margin::symmetric(14, 4));
        let response = ui.add(edit.font(look.font()).layouter(&mut layouter).frame(frame).hint_text(hint));
        if response.has_focus() {
            self.held = Some(text.is_empty());
        }
        if response.changed() {
            view.ask(Command::Write { at, field, text });
        }
        response
    }
}
