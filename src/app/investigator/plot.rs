//! Plots two characters' regard for each other over the story.

use eframe::egui::{Align2, Pos2, Rect, Role, Sense, Shape, Stroke, Ui, WidgetInfo, pos2, vec2};

use crate::app::panel::View;
use crate::app::theme::{TAG, palette};
use crate::app::widgets::label_at;
use crate::suggest::signed;
use crate::view::History;
use crate::world::Id;

/// How far across a moment lies, from 0 to 1. However long the story, its past keeps some room, and leaves some.
fn across(history: &History, moment: usize) -> f32 {
    let (past, all) = (history.present as f32, history.events.len() as f32);
    let share = if all > past { (past / all).clamp(0.2, 0.55) } else { 1.0 };
    match moment as f32 {
        moment if moment <= past => share * moment / past.max(1.0),
        moment => share + (1.0 - share) * (moment - past) / (all - past),
    }
}

pub fn show(ui: &mut Ui, view: View, a: Id, b: Id) {
    let (history, p) = (view.cache.history(view.world), palette(ui));
    let (whole, response) = ui.allocate_exact_size(vec2(ui.available_width(), 138.0), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Plot of both regards over the story"));
    let frame = Rect::from_min_max(whole.min + vec2(24.0, 22.0), whole.max - vec2(0.0, 18.0));
    let extent =
        [(a, b), (b, a)].iter().flat_map(|&(x, y)| history.steps(x, y)).map(|step| step.1.abs()).fold(3, i64::max);
    let x = |moment| frame.left() + frame.width() * across(history, moment);
    let y = |charge: i64| frame.center().y - (frame.height() / 2.0 - 4.0) * charge as f32 / extent as f32;

    ui.painter().rect_filled(frame.with_max_x(x(history.present)), 0, p.panel);
    ui.painter().hline(frame.x_range(), y(0), (1.0, p.rule));
    for charge in [extent, 0, -extent] {
        label_at(ui, pos2(frame.left() - 4.0, y(charge)), Align2::RIGHT_CENTER, TAG.muted(), &signed(charge), 30.0);
    }
    let under = |left: f32, words: &str| {
        label_at(ui, pos2(left, frame.bottom() + 2.0), Align2::LEFT_TOP, TAG.muted(), words, 60.0)
    };
    under(frame.left(), "The past");
    let mut free = frame.left() + 48.0;
    for &(number, start) in &history.scenes {
        if x(start) >= free && x(start) < frame.right() - 12.0 {
            ui.painter().vline(x(start), frame.y_range(), (1.0, p.rule));
            under(x(start), &number.to_string());
            free = x(start) + 26.0;
        }
    }
    for (at, (holder, of)) in [(a, b), (b, a)].into_iter().enumerate() {
        // The two lines are a little apart, so that neither hides the other.
        let (stroke, nudge) = (Stroke::new(1.8, p.players[at].ink), vec2(0.0, at as f32 * 2.0 - 1.0));
        let draw = |points: &[Pos2]| match at {
            0 => _ = ui.painter().line(points.into(), stroke),
            _ => ui.painter().extend(Shape::dashed_line(points, stroke, 4.0, 2.5)),
        };
        let (mut points, mut level) = (vec![pos2(frame.left(), y(0)) + nudge], 0);
        for &(moment, charge) in history.steps(holder, of) {
            points.extend([level, charge].map(|charge| pos2(x(moment), y(charge)) + nudge));
            level = charge;
        }
        points.push(pos2(frame.right(), y(level)) + nudge);
        points.dedup();
        draw(&points);
        let key = pos2(frame.left() + at as f32 * frame.width() / 2.0, whole.top() + 10.0);
        draw(&[key, key + vec2(18.0, 0.0)]);
        let whose = format!("{}’s", view.world.name(holder));
        label_at(ui, key + vec2(23.0, 0.0), Align2::LEFT_CENTER, TAG, &whose, frame.width() / 2.0 - 28.0);
    }
}
