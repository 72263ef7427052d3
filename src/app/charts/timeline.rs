//! The timeline: a lane for each character, and a column for each event.

use eframe::egui::{self, Align2, Pos2, Rect, ScrollArea, Sense, Shape, Stroke, Ui, Vec2, pos2, vec2};

use crate::app::panel::View;
use crate::app::theme::{CAPITALS, SMALL, TAG, palette};
use crate::app::widgets::{counted, field, label, label_at, split};
use crate::view::{Character, Event, Phase};
use crate::world::Id;

const COLUMN: f32 = 17.0;
const NAMES: f32 = 118.0;
const HEAD: f32 = 24.0;
/// In the order of `Phase`.
const PHASES: [&str; 3] = ["In the past", "In a scene", "Offscreen"];

#[derive(Default)]
pub struct Timeline {
    search: String,
    /// The search and the revision that `found` is for.
    known: Option<(String, u64)>,
    found: Vec<Id>,
}

impl Timeline {
    pub fn show(&mut self, ui: &mut Ui, view: View) {
        let (count, width) = (counted(self.found.len(), "event", "events"), ui.available_width().min(420.0) - 90.0);
        let filter = |ui: &mut Ui| {
            _ = field(ui, &mut self.search, "Filter the timeline", "Names, tags and words, with “or” and “-”", width)
        };
        split(ui, 32.0, filter, |ui| label(ui, SMALL, &count));
        let wanted = Some((self.search.clone(), view.cache.revision));
        let is_new = self.known != wanted;
        if is_new {
            (self.found, self.known) = (view.cache.find(view.world, &self.search, Event::ids(view.world)), wanted);
            ui.request_repaint();
        }
        key(ui);
        let people: Vec<Id> = Character::ids(view.world).collect();
        let lane = ((ui.available_height() - HEAD - 20.0) / people.len().max(1) as f32).clamp(24.0, 64.0).floor();
        let height = HEAD + lane * people.len() as f32;
        ScrollArea::vertical().id_salt("lanes").auto_shrink(false).show(ui, |ui| {
            ui.horizontal_top(|ui| {
                let (names, _) = ui.allocate_exact_size(vec2(NAMES, height), Sense::hover());
                for (at, &who) in people.iter().enumerate() {
                    let left = pos2(names.left(), names.top() + HEAD + lane * (at as f32 + 0.5));
                    view.face_at(ui, who, left + vec2(16.0, 0.0), (lane - 2.0).min(32.0));
                    label_at(
                        ui,
                        left + vec2(38.0, 0.0),
                        Align2::LEFT_CENTER,
                        SMALL.inked(),
                        &view.world.name(who),
                        NAMES - 38.0,
                    );
                }
                let width = COLUMN * self.found.len() as f32 + 24.0;
                ui.style_mut().always_scroll_the_only_direction = true;
                ui.style_mut().spacing.scroll = egui::style::ScrollStyle::solid();
                let mut area = ScrollArea::horizontal().id_salt("columns").auto_shrink([false, true]);
                if is_new {
                    area = area.horizontal_scroll_offset((width - ui.available_width()).max(0.0));
                }
                area.show(ui, |ui| {
                    let (rect, _) =
                        ui.allocate_exact_size(vec2(width.max(ui.available_width()), height), Sense::hover());
                    Lanes { view, people: &people, rect, lane }.draw(ui, &self.found);
                });
            });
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
        _ => {
            egui::epaint::CircleShape { center: at, radius: 3.2, fill: p.page, stroke: Stroke::new(1.3, p.ink) }.into()
        }
    });
}

/// The part of the story that an event is in.
fn chapter(event: Event) -> String {
    match event.scene() {
        Some(scene) => format!("SCENE {}", scene.number()),
        None if event.is_backstory() => "THE PAST".into(),
        None => "AFTERWARDS".into(),
    }
}

struct Lanes<'a> {
    view: View<'a>,
    people: &'a [Id],
    rect: Rect,
    lane: f32,
}

impl Lanes<'_> {
    fn y(&self, who: Id) -> Option<f32> {
        let at = self.people.iter().position(|&other| other == who)?;
        Some(self.rect.top() + HEAD + self.lane * (at as f32 + 0.5))
    }

    /// Draws the columns in view, and one on each side for the keyboard to move to.
    fn draw(&self, ui: &mut Ui, events: &[Id]) {
        let (view, p, seen) = (self.view, palette(ui), ui.clip_rect().intersect(self.rect));
        self.people
            .iter()
            .filter_map(|&who| self.y(who))
            .for_each(|y| _ = ui.painter().hline(seen.x_range(), y, (1.0, p.rule)));
        let first = (((seen.left() - self.rect.left()) / COLUMN) as usize).saturating_sub(2).min(events.len());
        let last = (first + (seen.width() / COLUMN) as usize + 5).min(events.len());
        let x = |at: usize| self.rect.left() + COLUMN * (at as f32 + 0.5) + 4.0;
        let mut at = first;
        for run in events[first..last].chunk_by(|&a, &b| chapter(view.event(a)) == chapter(view.event(b))) {
            let (left, right) = ((x(at) - COLUMN / 2.0).max(seen.left()), x(at + run.len()) - COLUMN / 2.0);
            ui.painter().vline(x(at) - COLUMN / 2.0, self.rect.y_range(), (1.0, p.edge));
            let name = chapter(view.event(run[0]));
            let name = if right - left > 70.0 { &name } else { name.trim_start_matches(|c: char| !c.is_ascii_digit()) };
            label_at(ui, pos2(left + 6.0, self.rect.top()), Align2::LEFT_TOP, CAPITALS, name, 120.0);
            at += run.len();
        }
        for (at, &event) in events.iter().enumerate().take(last).skip(first) {
            let Some(y) = view.event(event).actor().and_then(|who| self.y(who)) else { continue };
            let target = view.event(event).target().and_then(|who| self.y(who));
            let span = Rect::from_two_pos(pos2(x(at), y), pos2(x(at), target.unwrap_or(y))).expand(COLUMN / 2.0);
            let name = format!("Event: {}", view.event(event).text());
            if view.link(ui, span, ui.auto_id_with(event), event, &name, 8).hovered() {
                ui.painter().rect_filled(span, 8, p.selection);
            }
            if let Some(to) = target {
                ui.painter().vline(x(at), y.min(to)..=y.max(to), (1.0, p.edge));
                mark(ui, pos2(x(at), to), PHASES.len());
            }
            mark(ui, pos2(x(at), y), view.event(event).phase().unwrap_or(Phase::Backstory) as usize);
        }
    }
}
