//! What a panel is given to draw a story with: the story, linked words and portraits, and a place to leave orders.

mod brief;
mod parts;
mod preview;

pub use brief::{glimpse, row};
pub use parts::{charge_colour, is_writing, scored};
pub use preview::{Preview, choose_version};

use eframe::egui::text::CharIndex;
use eframe::egui::{self, Galley, Pos2, Rect, Response, Role, Sense, Stroke, Ui, Vec2, pos2, vec2};

use super::cache::Cache;
use super::destination::Page;
use super::order::{Order, Orders};
use super::theme::{Look, palette};
use super::widgets::{control, hanging, paint_face};
use crate::assist::Model;
use crate::narrate::Text;
use crate::story::Story;
use crate::view::{Character, Event};
use crate::world::{Id, World};

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub story: &'a Story,
    pub world: &'a World,
    pub cache: &'a Cache,
    pub model: Option<&'a Model>,
    pub orders: &'a Orders,
    /// Whether Tab stops at names. Where the players write, it would take too long to get past them.
    pub stops_at_links: bool,
}

impl<'a> View<'a> {
    pub fn event(self, id: Id) -> Event<'a> {
        Event::new(self.world, id)
    }

    pub fn character(self, id: Id) -> Character<'a> {
        Character::new(self.world, id)
    }

    pub fn ask(self, order: impl Into<Order>) {
        self.orders.give(order);
    }

    pub fn with_link_stops(self) -> Self {
        View { stops_at_links: true, ..self }
    }

    /// Words in which every mention is a link.
    pub fn say(self, ui: &mut Ui, look: Look, text: &Text) -> Response {
        let (mut job, colours) = (look.job(ui.available_width()), palette(ui));
        for segment in &text.0 {
            let mut format = if segment.is_colour { look.colour_format(ui) } else { look.format(ui) };
            if segment.link.is_some() && !look.is_quiet && !segment.is_colour {
                format.color = colours.link;
            }
            job.append(&segment.text, 0.0, format);
        }
        let galley = ui.painter().layout_job(job);
        let (origin, response) = look.place(ui, &galley);
        let mut start = 0;
        for segment in &text.0 {
            let end = start + segment.text.chars().count();
            for (piece, rect) in segment.link.iter().flat_map(|_| spans(&galley, origin, start, end)).enumerate() {
                let (Some(to), id) = (segment.link, response.id.with((start, piece))) else { continue };
                let link = View { stops_at_links: self.stops_at_links && piece == 0, ..self };
                // Links are underlined, so that they are not told by colour alone. Quiet ones wait for the pointer.
                let strength = match link.link(ui, rect, id, to, &segment.text, 3).hovered() {
                    true => 1.0,
                    false if (look.is_quiet || segment.is_colour) && !response.contains_pointer() => continue,
                    false => 0.28,
                };
                let y = ui.painter().round_to_pixel_center(rect.center().y + look.font().size * 0.56);
                ui.painter().hline(rect.x_range(), y, Stroke::new(1.0, colours.link.gamma_multiply(strength)));
            }
            start = end;
        }
        response
    }

    /// The same, for words as the world stores them.
    pub fn tell(self, ui: &mut Ui, look: Look, stored: &str) -> Response {
        self.say(ui, look, &self.world.render(stored))
    }

    /// Makes a part of the screen lead to an entity's card, and show a small one when it is pointed at.
    pub fn link(self, ui: &Ui, rect: Rect, id: egui::Id, to: Id, name: &str, radius: u8) -> Response {
        let sense = if self.stops_at_links { Sense::click() } else { Sense::CLICK };
        let response = control(ui, ui.interact(rect, id, sense), Role::Link, name, radius);
        if response.clicked() {
            self.ask(Page::Card(to));
        }
        response.on_hover_ui(|ui| glimpse(ui, self, to))
    }

    pub fn paint_face(self, ui: &Ui, who: Id, centre: Pos2, size: f32) {
        if let Some((face, mood)) = self.cache.face(who) {
            paint_face(ui, face, Rect::from_center_size(centre, Vec2::splat(size)), mood);
        }
    }

    /// A portrait that leads to its character's card.
    pub fn face_at(self, ui: &mut Ui, who: Id, centre: Pos2, size: f32) {
        self.paint_face(ui, who, centre, size);
        let (id, name) = (ui.auto_id_with(("face", who)), format!("Portrait of {}", self.world.name(who)));
        ui.skip_ahead_auto_ids(1);
        let rect = Rect::from_center_size(centre, Vec2::splat(size));
        View { stops_at_links: false, ..self }.link(ui, rect, id, who, &name, u8::MAX);
    }

    /// A portrait, with `contents` beside it.
    pub fn beside_face(self, ui: &mut Ui, who: Option<Id>, size: f32, contents: impl FnOnce(&mut Ui)) {
        let margin = hanging(ui, size + 9.0, |ui| {
            ui.set_min_height(size);
            contents(ui);
        });
        if let Some(who) = who {
            self.face_at(ui, who, margin.min + Vec2::splat(size / 2.0), size);
        }
    }
}

/// Where the characters from `start` to `end` are, in each row that has some of them.
fn spans(galley: &Galley, origin: Pos2, start: usize, end: usize) -> impl Iterator<Item = Rect> {
    let mut next = 0;
    galley.rows.iter().filter_map(move |row| {
        let (first, length) = (next, row.char_count_excluding_newline().0);
        next += row.char_count_including_newline().0;
        let (from, to) = (start.max(first) - first, end.min(first + length).saturating_sub(first));
        let x = |column| row.pos.x + row.x_offset(CharIndex(column));
        let rect = || Rect::from_min_size(pos2(x(from), row.pos.y), vec2(x(to) - x(from), row.height()));
        (from < to).then(|| rect().translate(origin.to_vec2()))
    })
}
