//! The timeline: a lane for each character, and a row for each event, with its statement beside it.

use eframe::egui::{Pos2, Rect, Sense, Shape, Stroke, Ui, Vec2, epaint, pos2, vec2};

use crate::app::destination::Page;
use crate::app::panel::View;
use crate::app::theme::{SMALL, TAG, palette};
use crate::app::widgets::{List, counted, field, hanging, label, pressable, section, split};
use crate::view::{Character, Event, Phase};
use crate::world::Id;

/// In the order of `Phase`.
const PHASES: [&str; 3] = ["In the past", "In a scene", "Offscreen"];
/// That of a row that can be pressed.
const MARGIN: Vec2 = vec2(10.0, 5.0);

#[derive(Default)]
pub struct Timeline {
    search: String,
    /// The search and the revision that `found` is for.
    known: Option<(String, u64)>,
    found: Vec<Id>,
    list: List,
}

impl Timeline {
    pub fn show(&mut self, ui: &mut Ui, view: View) {
        let (count, width) = (counted(self.found.len(), "event", "events"), ui.available_width().min(420.0) - 90.0);
        let filter = |ui: &mut Ui| {
            _ = field(ui, &mut self.search, "Filter the timeline", "Names, tags and words, with “or” and “-”", width)
        };
        split(ui, 32.0, filter, |ui| label(ui, SMALL, &count));
        let wanted = Some((self.search.clone(), view.cache.revision));
        if self.known != wanted {
            (self.found, self.known) = (view.cache.find(view.world, &self.search, Event::ids(view.world)), wanted);
            self.list = List::default();
            self.list.reveal_end();
            ui.request_repaint();
        }
        key(ui);
        let people: Vec<Id> = Character::ids(view.world).collect();
        let pitch = (ui.available_width() * 0.4 / people.len().max(1) as f32).min(32.0).floor();
        let (head, _) = ui.allocate_exact_size(vec2(ui.available_width(), pitch), Sense::hover());
        for (at, &who) in people.iter().enumerate() {
            view.face_at(ui, who, head.left_center() + vec2(MARGIN.x + pitch * (at as f32 + 0.5), 0.0), pitch - 2.0);
        }
        let (events, lanes) = (&self.found, Lanes { people: &people, pitch });
        self.list.show(ui, "timeline", events.len(), |ui, at| {
            let part = chapter(view.event(events[at]));
            if at == 0 || part != chapter(view.event(events[at - 1])) {
                section(ui, &part);
            }
            ui.spacing_mut().item_spacing.y = 0.0;
            lanes.row(ui, view, view.event(events[at]));
        });
    }
}

fn key(ui: &mut Ui) {
    ui.horizontal_wrapped(|ui| {
        for (phase, words) in PHASES.into_iter().chain(["Done to them"]).enumerate() {
            let (rect, _) = ui.allocate_exact_size(vec2(10.0, 16.0), Sense::hover());
            mark(ui, rect.center(), phase);
            label(ui, TAG.muted(), words);
            ui.add_space(6.0);
        }
    });
}

/// A square for the past, a disc for a scene, a diamond for offscreen, and a ring for whom it was done to.
fn mark(ui: &Ui, at: Pos2, phase: usize) {
    let (p, painter) = (palette(ui), ui.painter());
    let diamond = [vec2(0.0, -6.0), vec2(6.0, 0.0), vec2(0.0, 6.0), vec2(-6.0, 0.0)].map(|corner| at + corner);
    painter.add(match phase {
        0 => Shape::rect_filled(Rect::from_center_size(at, Vec2::splat(9.0)), 1, p.muted),
        1 => Shape::circle_filled(at, 5.5, p.primary.ground),
        2 => Shape::convex_polygon(diamond.into(), p.link, Stroke::NONE),
        _ => epaint::CircleShape { center: at, radius: 3.2, fill: p.page, stroke: Stroke::new(1.3, p.ink) }.into(),
    });
}

/// The part of the story that an event is in.
fn chapter(event: Event) -> String {
    match event.scene() {
        Some(scene) => format!("Scene {}", scene.number()),
        None if event.is_backstory() => "The past".into(),
        None => "Afterwards".into(),
    }
}

struct Lanes<'a> {
    people: &'a [Id],
    pitch: f32,
}

impl Lanes<'_> {
    fn row(&self, ui: &mut Ui, view: View, event: Event) {
        let (statement, p) = (event.statement().to_string(), palette(ui));
        let row = pressable(ui, &format!("Event: {statement}"), false, |ui| {
            let room = self.pitch * self.people.len() as f32 + 12.0;
            let margin = hanging(ui, room, |ui| _ = label(ui, SMALL.inked(), &statement));
            let (x, y) = (|at: usize| margin.left() + self.pitch * (at as f32 + 0.5), margin.top() + 9.0);
            (0..self.people.len())
                .for_each(|at| _ = ui.painter().vline(x(at), margin.y_range().expand(MARGIN.y), (1.0, p.rule)));
            let lane = |who: Option<Id>| self.people.iter().position(|&other| Some(other) == who).map(x);
            let Some(from) = lane(event.actor()) else { return };
            if let Some(to) = lane(event.target()) {
                ui.painter().hline(from.min(to)..=from.max(to), y, (1.0, p.edge));
                mark(ui, pos2(to, y), PHASES.len());
            }
            mark(ui, pos2(from, y), event.phase().unwrap_or(Phase::Backstory) as usize);
        });
        if row.clicked() {
            view.ask(Page::Card(event.id));
        }
    }
}
