//! The web of relationships, at any moment of the story.

use std::f32::consts::TAU;

use eframe::egui::{Align2, Pos2, Rect, Sense, Shape, Slider, Stroke, Ui, Vec2, vec2};

use crate::app::history::History;
use crate::app::investigator::{Page, glimpse};
use crate::app::parts::charge_colour;
use crate::app::theme::{BODY, SMALL, STRONG, TAG, palette};
use crate::app::view::View;
use crate::app::widgets::{button, label, label_at, ring, split};
use crate::suggest::signed;
use crate::world::{Id, k};

/// How long a replay of the whole story takes, in seconds, unless that would be too fast to follow.
const REPLAY: f64 = 20.0;
/// Milder regards are drawn faintly.
const STRONG_REGARD: i64 = 3;

#[derive(Default)]
pub struct Web {
    /// With none, the latest.
    moment: Option<usize>,
    /// When a replay began, and from which moment.
    replay: Option<(f64, usize)>,
    /// Whose portrait was pointed at or had the keyboard.
    singled: Option<Id>,
}

impl Web {
    pub fn show(&mut self, ui: &mut Ui, view: View) {
        let history = view.lore.history(view.world);
        label(
            ui,
            SMALL,
            "Each half of a line is one person’s regard: solid for liking, dashed for dislike, thicker for more.",
        );
        let (rect, _) = ui
            .allocate_exact_size(vec2(ui.available_width(), (ui.available_height() - 96.0).max(120.0)), Sense::hover());
        let moment = self.moment.unwrap_or(usize::MAX).min(history.events.len());
        self.draw(ui, view, history, rect, moment);
        self.slider(ui, history.events.len(), moment);
        match moment.checked_sub(1).map(|at| history.events[at]) {
            Some(event) => view.beside_face(ui, view.world.reference(event, k::ACTOR), 32.0, |ui| {
                view.say(ui, BODY.rows(1), &view.world.text(event, k::TEXT));
                view.tell(ui, SMALL, &crate::app::view::linked(event, &view.world.date(event)));
            }),
            None => _ = label(ui, SMALL, "Before anything had happened."),
        }
    }

    fn slider(&mut self, ui: &mut Ui, last: usize, mut moment: usize) {
        let (now, is_playing) = (ui.input(|input| input.time), self.replay.is_some());
        if let Some((began, from)) = self.replay {
            moment = last.min(from + ((now - began) * (last as f64 / REPLAY).max(4.0)) as usize);
            ui.request_repaint();
        }
        let mut is_moved = false;
        let slider = |ui: &mut Ui| {
            ui.spacing_mut().slider_width = ui.available_width();
            let slider = ui.add(Slider::new(&mut moment, 0..=last).show_value(false).trailing_fill(true));
            ring(ui, &slider, 6);
            is_moved = slider.accessible_name("Moment in the story").changed();
        };
        let is_pressed =
            split(ui, 32.0, slider, |ui| button(ui, if is_playing { "Pause" } else { "Replay" }).clicked());
        if is_pressed && !is_playing {
            moment %= last.max(1);
            self.replay = Some((now, moment));
        } else if is_pressed || is_moved || moment == last {
            self.replay = None;
        }
        let before = std::mem::replace(&mut self.moment, (moment < last).then_some(moment));
        if before != self.moment {
            ui.request_repaint();
        }
    }

    fn draw(&mut self, ui: &mut Ui, view: View, history: &History, rect: Rect, moment: usize) {
        let (world, count) = (view.world, view.world.all(k::CHARACTER).len() as f32);
        let size = (rect.size().min_elem() * 1.5 / count).clamp(22.0, 84.0);
        let radius = (rect.size() - vec2(size + 40.0, size + 40.0)) / 2.0;
        let radius = vec2(radius.x.min(radius.y * 1.35), radius.y);
        let seat = |at: usize| rect.center() + Vec2::angled(TAU * (at as f32 / count - 0.25)) * radius;
        let seats: Vec<(Id, Pos2)> = world.all(k::CHARACTER).enumerate().map(|(at, who)| (who, seat(at))).collect();
        let pairs = || seats.iter().enumerate().flat_map(|(at, a)| seats[..at].iter().map(move |b| (*b, *a)));
        let charges = |a: Id, b: Id| (history.charge(a, b, moment), history.charge(b, a, moment));

        let ground = ui.interact(rect, ui.auto_id_with("web"), Sense::CLICK);
        let nearest = ground.hover_pos().and_then(|pointer| {
            let drawn = pairs().filter(|(a, b)| charges(a.0, b.0) != (0, 0));
            let near = drawn.map(|(a, b)| (distance(pointer, a.1, b.1), a.0, b.0)).filter(|near| near.0 < 7.0);
            near.min_by(|x, y| x.0.total_cmp(&y.0)).map(|(_, a, b)| (a, b))
        });
        let is_lit = |a: Id, b: Id| nearest == Some((a, b)) || self.singled.is_some_and(|who| who == a || who == b);
        let is_narrowed = nearest.is_some() || self.singled.is_some();
        let mut lines: Vec<_> = pairs().collect();
        lines.sort_by_key(|(a, b)| is_lit(a.0, b.0));
        for (a, b) in lines {
            let ((there, back), lit) = (charges(a.0, b.0), is_lit(a.0, b.0));
            for (from, to, charge) in
                [(a.1, b.1, there), (b.1, a.1, back)].into_iter().filter(|_| (there, back) != (0, 0))
            {
                let strength = match charge.abs() {
                    _ if is_narrowed => {
                        if lit {
                            1.0
                        } else {
                            0.08
                        }
                    }
                    STRONG_REGARD.. => 0.9,
                    _ => 0.35,
                };
                half(ui, from, to, charge, strength, lit);
            }
        }
        if let Some(pair) = nearest.and_then(|(a, b)| world.relationship(a, b)) {
            if ground.clicked() {
                view.ask(Page::Card(pair));
            }
            ground.on_hover_ui_at_pointer(|ui| glimpse(ui, view, pair));
        }
        let mut singled = None;
        for &(who, centre) in &seats {
            ui.painter().circle_filled(centre, size / 2.0 + 3.0, palette(ui).page);
            view.paint_face(ui, who, centre, size);
            let (side, anchor) =
                if centre.y < rect.center().y { (-1.0, Align2::CENTER_BOTTOM) } else { (1.0, Align2::CENTER_TOP) };
            label_at(ui, centre + vec2(0.0, side * (size / 2.0 + 1.0)), anchor, STRONG, &world.name(who), 110.0);
            let face = Rect::from_center_size(centre, Vec2::splat(size));
            let link =
                view.link(ui, face, ui.auto_id_with(who), who, &format!("{} in the web", world.name(who)), u8::MAX);
            singled = (link.hovered() || link.has_focus()).then_some(who).or(singled);
        }
        if std::mem::replace(&mut self.singled, singled) != singled {
            ui.request_repaint();
        }
    }
}

/// One character's half of the line to another.
fn half(ui: &Ui, from: Pos2, to: Pos2, charge: i64, strength: f32, with_number: bool) {
    let (colour, middle) = (charge_colour(ui, charge), from.lerp(to, 0.5));
    let stroke = Stroke::new(0.6 + charge.abs().min(10) as f32 * 0.5, colour.gamma_multiply(strength));
    match charge {
        ..0 => ui.painter().extend(Shape::dashed_line(&[middle, from], stroke, 7.0, 4.0)),
        _ => _ = ui.painter().line_segment([from, middle], stroke),
    }
    if with_number {
        let at = from.lerp(to, 0.34);
        ui.painter().circle(at, 12.0, palette(ui).raised, (1.0, colour));
        label_at(ui, at, Align2::CENTER_CENTER, TAG.coloured(colour), &signed(charge), 30.0);
    }
}

fn distance(point: Pos2, a: Pos2, b: Pos2) -> f32 {
    let along = ((point - a).dot(b - a) / (b - a).length_sq()).clamp(0.0, 1.0);
    point.distance(a.lerp(b, along))
}
