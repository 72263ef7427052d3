//! The map, with who and what is where at any moment of the story.

use eframe::egui::emath::TSTransform;
use eframe::egui::{Align2, Mesh, Pos2, Rect, Sense, Shape, Stroke, Ui, Vec2, vec2};

use super::scrubber::Scrubber;
use crate::app::panel::View;
use crate::app::theme::{ASIDE, CAPITALS, HEADING, SMALL, TAG};
use crate::app::widgets::{button, galley, label, label_at, split};
use crate::art::map::{FLOOR, INK, Label, Lettering, Map, PAPER};
use crate::art::rgb;
use crate::view::{Character, Item, Scene, Subject, Way};
use crate::world::Id;

const CLOSEST: f32 = 4.0;
const RED_INK: eframe::egui::Color32 = rgb(0x9a3412);

pub struct MapView {
    scrubber: Scrubber,
    /// The map, and the title that it was drawn with.
    drawn: Option<(String, Map)>,
    zoom: f32,
    /// From the centre of the map to the point that is in the middle of the view.
    pan: Vec2,
}

impl Default for MapView {
    fn default() -> MapView {
        MapView { scrubber: Scrubber::default(), drawn: None, zoom: 1.0, pan: Vec2::ZERO }
    }
}

impl MapView {
    pub fn show(&mut self, ui: &mut Ui, view: View) {
        let key = |ui: &mut Ui| {
            _ = label(
                ui,
                SMALL.rows(1),
                "◆ is a thing, and a crossed ring a blocked way. Click a place to look closer, or to set a scene there.",
            )
        };
        split(ui, 30.0, key, |ui| {
            for (sign, name, by) in [("+", "Zoom in", 1.5), ("−", "Zoom out", 1.0 / 1.5)] {
                self.zoom *= if button(ui, sign).accessible_name(name).clicked() { by } else { 1.0 };
            }
        });
        let size = vec2(ui.available_width(), (ui.available_height() - Scrubber::HEIGHT).max(120.0));
        let (rect, ground) = ui.allocate_exact_size(size, Sense::DRAG);
        let title = view.story.title(Id::STORY);
        self.drawn.take_if(|drawn| drawn.0 != title);
        let (_, map) =
            self.drawn.get_or_insert_with(|| (title.clone(), Map::of(view.world, view.story.header().seed, &title)));

        self.zoom = (self.zoom * if ground.contains_pointer() { ui.input(|input| input.zoom_delta()) } else { 1.0 })
            .clamp(1.0, CLOSEST);
        let scale = (size / map.bounds.size()).min_elem() * self.zoom;
        let slack = ((map.bounds.size() - size / scale) / 2.0).max(Vec2::ZERO);
        let scrolled = if ground.contains_pointer() { ui.input(|input| input.smooth_scroll_delta) } else { Vec2::ZERO };
        self.pan = (self.pan - (ground.drag_delta() + scrolled) / scale).clamp(-slack, slack);
        let onto =
            TSTransform::new(rect.center().to_vec2() - (map.bounds.center() + self.pan).to_vec2() * scale, scale);

        let mut inner = ui.new_child(eframe::egui::UiBuilder::new().max_rect(rect));
        inner.shrink_clip_rect(rect);
        paint(&inner, map, onto);
        let history = view.cache.history(view.world);
        let moment = self.scrubber.moment(view).max(history.present);
        // A scene gathers its people before its first event, and the last event of a scene is seen before they disperse.
        let next_scene =
            |event: Id| Scene::ids(view.world).find(|&scene| scene > event).filter(|_| moment > history.present);
        let before = history.events.get(moment).map(|&next| {
            moment.checked_sub(1).and_then(|at| next_scene(history.events[at])).map_or(next, |scene| scene.min(next))
        });
        if let Some(focused) = occupants(&mut inner, view, map, onto, before.unwrap_or(view.world.next_id())) {
            self.pan = focused - map.bounds.center();
        }
        self.scrubber.show(ui, view, history.present);
    }
}

fn paint(ui: &Ui, map: &Map, onto: TSTransform) {
    let mut washes = Mesh::default();
    for patch in &map.patches {
        let (first, count) = (washes.vertices.len() as u32, patch.edge.len() as u32);
        [patch.centre].iter().chain(&patch.edge).for_each(|&point| washes.colored_vertex(point, patch.fill));
        (0..count).for_each(|at| washes.add_triangle(first, first + 1 + at, first + 1 + (at + 1) % count));
    }
    let under = [Shape::rect_filled(map.bounds, 0, PAPER), Shape::mesh(washes)];
    ui.painter().extend(under.into_iter().chain(map.shapes.iter().cloned()).map(|mut shape| {
        shape.transform(onto);
        shape
    }));
    for Label { at, text, lettering } in &map.labels {
        let look = [HEADING, CAPITALS, ASIDE, ASIDE][*lettering as usize]
            .sized((lettering.size() * onto.scaling).round().max(6.0));
        let words = galley(ui, look.coloured(INK).rows(1), text, f32::INFINITY);
        let corner = onto * *at - words.size() / 2.0;
        for halo in
            [Vec2::LEFT, Vec2::RIGHT, Vec2::UP, Vec2::DOWN].into_iter().filter(|_| *lettering != Lettering::Title)
        {
            ui.painter().galley_with_override_text_color(corner + halo, words.clone(), FLOOR);
        }
        ui.painter().galley(corner, words, INK);
    }
}

/// Draws all that was there just before the entity `before`. It gives any place that the keyboard has just come to.
fn occupants(ui: &mut Ui, view: View, map: &Map, onto: TSTransform, before: Id) -> Option<Pos2> {
    let (world, mut focused) = (view.world, None);
    for &(way, at) in &map.ways {
        if Way::new(world, way).was_blocked_before(before) {
            let (at, radius) = (onto * at, 8.0 * onto.scaling.max(0.8));
            ui.painter().circle(at, radius, FLOOR, (1.5, RED_INK));
            for arm in [vec2(0.5, 0.5), vec2(0.5, -0.5)] {
                ui.painter().line_segment([at - arm * radius, at + arm * radius], (1.5, RED_INK));
            }
        }
    }
    let is_at = |what: Id, place: Id| Subject::new(world, what).place_before(before) == Some(place);
    for &(place, spot) in &map.places {
        let room = onto * spot;
        let link = view.link(ui, room, ui.auto_id_with(place), place, &format!("{} on the map", world.name(place)), 2);
        focused = link.gained_focus().then_some(spot.center()).or(focused);
        if before == world.next_id() && world.scene_place() == Some(place) {
            ui.painter().rect_stroke(room.shrink(2.0), 2, Stroke::new(2.0, RED_INK), eframe::egui::StrokeKind::Inside);
        }
        let people: Vec<Id> = Character::ids(world).filter(|&who| is_at(who, place)).collect();
        let size = 31.0 * onto.scaling;
        let pitch = (size + 1.0).min((room.width() * 0.82 - size) / (people.len().max(2) - 1) as f32);
        for (at, &who) in people.iter().enumerate() {
            let across = pitch * (at as f32 - (people.len() - 1) as f32 / 2.0);
            view.face_at(ui, who, room.center_bottom() + vec2(across, -size * 0.62), size);
        }
        for (at, thing) in Item::ids(world).filter(|&thing| is_at(thing, place)).take(6).enumerate() {
            let step = 12.0 * onto.scaling.max(0.8);
            let mark = Rect::from_center_size(
                room.left_bottom() + vec2(step * 0.8, -step * (at as f32 + 0.8)),
                Vec2::splat(step),
            );
            label_at(
                ui,
                mark.center(),
                Align2::CENTER_CENTER,
                TAG.sized(step.round() - 2.0).coloured(RED_INK),
                "◆",
                30.0,
            );
            view.link(
                ui,
                mark,
                ui.auto_id_with(thing),
                thing,
                &format!("{} in {}", world.name(thing), world.name(place)),
                2,
            );
        }
    }
    for &(way, at) in map.ways.iter().filter(|(way, _)| Way::new(world, *way).has_name()) {
        view.link(
            ui,
            Rect::from_center_size(onto * at, Vec2::splat(16.0)),
            ui.auto_id_with(way),
            way,
            &world.name(way),
            8,
        );
    }
    focused
}
