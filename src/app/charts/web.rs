//! The web of relationships, at any moment of the story.

use std::f32::consts::TAU;

use eframe::egui::{Align2, Pos2, Rect, Sense, Shape, Stroke, Ui, Vec2, vec2};

use super::scrubber::Scrubber;
use crate::app::destination::Page;
use crate::app::panel::{View, charge_colour, glimpse};
use crate::app::theme::{SMALL, STRONG, TAG, palette};
use crate::app::widgets::{label, label_at};
use crate::suggest::signed;
use crate::view::{Character, History};
use crate::world::Id;

/// Milder regards are drawn faintly.
const STRONG_REGARD: i64 = 3;

#[derive(Default)]
pub struct Web {
    scrubber: Scrubber,
    /// Whose portrait was pointed at or had the keyboard.
    singled: Option<Id>,
}

impl Web {
    pub fn show(&mut self, ui: &mut Ui, view: View) {
        let history = view.cache.history(view.world);
        label(
            ui,
            SMALL,
            "Each half of a line is one person’s regard: solid for liking, dashed for dislike, thicker for more.",
        );
        let (rect, _) = ui.allocate_exact_size(
            vec2(ui.available_width(), (ui.available_height() - Scrubber::HEIGHT).max(120.0)),
            Sense::hover(),
        );
        self.draw(ui, view, history, rect, self.scrubber.moment(view));
        self.scrubber.show(ui, view, 0);
    }

    fn draw(&mut self, ui: &mut Ui, view: View, history: &History, rect: Rect, moment: usize) {
        let (world, count) = (view.world, Character::ids(view.world).len() as f32);
        let size = (rect.size().min_elem() * 1.5 / count).clamp(22.0, 84.0);
        let radius = (rect.size() - vec2(size + 40.0, size + 40.0)) / 2.0;
        let radius = vec2(radius.x.min(radius.y * 1.35), radius.y);
        let seat = |at: usize| rect.center() + Vec2::angled(TAU * (at as f32 / count - 0.25)) * radius;
        let seats: Vec<(Id, Pos2)> = Character::ids(world).enumerate().map(|(at, who)| (who, seat(at))).collect();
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
