//! The graph of what led to an event and what came of it: events down the card, and an arc from each cause.

use eframe::egui::epaint::CubicBezierShape;
use eframe::egui::{Color32, Stroke, Ui, pos2, vec2};

use crate::app::panel::View;
use crate::app::theme::{SMALL, STRONG, palette};
use crate::app::widgets::{hanging, label, section};
use crate::world::Id;
use crate::world::linked;

/// The most events that are shown on each side. The nearest come first.
const EACH_WAY: usize = 6;
const GUTTER: f32 = 40.0;

/// The events nearest to `from`, breadth first, in order of time; and whether there are more.
fn reach(from: Id, next: impl Fn(Id) -> Vec<Id>) -> (Vec<Id>, bool) {
    let (mut found, mut at) = (vec![from], 0);
    while at < found.len() && found.len() <= EACH_WAY + 1 {
        let new: Vec<Id> = next(found[at]).into_iter().filter(|event| !found.contains(event)).collect();
        found.extend(new);
        at += 1;
    }
    let has_more = found.len() > EACH_WAY + 1;
    found.truncate(EACH_WAY + 1);
    found.remove(0);
    found.sort_unstable();
    (found, has_more)
}

pub fn show(ui: &mut Ui, view: View, event: Id) {
    let (world, history, p) = (view.world, view.cache.history(view.world), palette(ui));
    let (before, earlier) = reach(event, |of| view.event(of).causes().collect());
    let (after, later) = reach(event, |of| history.consequences(of).into());
    section(ui, "What led to it, and what came of it");
    if before.is_empty() && after.is_empty() {
        label(ui, SMALL, "Nothing led to it, and nothing has come of it yet.");
        return;
    }
    let more = |ui: &mut Ui, words| _ = hanging(ui, GUTTER, |ui| _ = label(ui, SMALL, words));
    if earlier {
        more(ui, "It goes further back.");
    }
    let mut dots = Vec::new();
    for each in before.into_iter().chain([event]).chain(after) {
        let margin = hanging(ui, GUTTER, |ui| {
            if each == event {
                label(ui, STRONG, "This event");
            } else {
                view.say(ui, SMALL.inked().quiet(), &view.event(each).text());
                view.tell(ui, SMALL, &linked(each, &world.date(each)));
            }
        });
        dots.push((each, pos2(margin.right() - 11.0, margin.top() + 9.0)));
    }
    if later {
        more(ui, "More came of it.");
    }
    for (to, &(effect, end)) in dots.iter().enumerate() {
        for (from, &(cause, start)) in dots[..to].iter().enumerate() {
            if view.event(effect).causes().any(|each| each == cause) {
                let bow = vec2(-(9.0 * (to - from - 1) as f32 + if to - from > 1 { 9.0 } else { 0.0 }).min(38.0), 0.0);
                let stroke = if [cause, effect].contains(&event) {
                    Stroke::new(1.8, p.thread.ink)
                } else {
                    Stroke::new(1.0, p.edge)
                };
                let points = [start, start + bow, end + bow, end];
                ui.painter().add(CubicBezierShape::from_points_stroke(points, false, Color32::TRANSPARENT, stroke));
            }
        }
    }
    for (each, centre) in dots {
        let (radius, fill) = if each == event { (5.5, p.thread.ink) } else { (3.5, p.page) };
        ui.painter().circle(centre, radius, fill, (1.5, p.thread.ink));
    }
}
