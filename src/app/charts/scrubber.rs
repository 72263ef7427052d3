//! A slider through the story's events, which can replay them.

use eframe::egui::{Slider, Ui};

use crate::app::panel::View;
use crate::app::theme::{BODY, SMALL};
use crate::app::widgets::{button, label, ring, split};
use crate::world::linked;

/// How long a replay of the whole story takes, in seconds, unless that would be too fast to follow.
const REPLAY: f64 = 20.0;

#[derive(Default)]
pub struct Scrubber {
    /// With none, the latest.
    moment: Option<usize>,
    /// When a replay began, and from which moment.
    replay: Option<(f64, usize)>,
}

impl Scrubber {
    /// The room that it takes.
    pub const HEIGHT: f32 = 96.0;

    /// How many events have happened.
    pub fn moment(&self, view: View) -> usize {
        self.moment.unwrap_or(usize::MAX).min(view.cache.history(view.world).events.len())
    }

    /// It goes no further back than the moment `first`.
    pub fn show(&mut self, ui: &mut Ui, view: View, first: usize) {
        let (events, moment) = (&view.cache.history(view.world).events, self.moment(view));
        self.slider(ui, first, events.len(), moment);
        match moment.checked_sub(1).filter(|_| moment > first).map(|at| events[at]) {
            Some(event) => view.beside_face(ui, view.event(event).actor(), 32.0, |ui| {
                view.say(ui, BODY.rows(1), &view.event(event).text());
                view.tell(ui, SMALL, &linked(event, &view.world.date(event)));
            }),
            None => {
                _ = label(ui, SMALL, if first == 0 { "Before anything had happened." } else { "As the story opens." })
            }
        }
    }

    fn slider(&mut self, ui: &mut Ui, first: usize, last: usize, mut moment: usize) {
        let (now, is_playing) = (ui.input(|input| input.time), self.replay.is_some());
        if let Some((began, from)) = self.replay {
            moment = last.min(from + ((now - began) * (last as f64 / REPLAY).max(4.0)) as usize);
            ui.request_repaint();
        }
        let mut is_moved = false;
        let slider = |ui: &mut Ui| {
            ui.spacing_mut().slider_width = ui.available_width();
            let slider = ui.add(Slider::new(&mut moment, first..=last).show_value(false).trailing_fill(true));
            ring(ui, &slider, 6);
            is_moved = slider.accessible_name("Moment in the story").changed();
        };
        let is_pressed =
            split(ui, 32.0, slider, |ui| button(ui, if is_playing { "Pause" } else { "Replay" }).clicked());
        if is_pressed && !is_playing {
            moment = if moment == last { first } else { moment };
            self.replay = Some((now, moment));
        } else if is_pressed || is_moved || moment == last {
            self.replay = None;
        }
        let before = std::mem::replace(&mut self.moment, (moment < last).then_some(moment));
        if before != self.moment {
            ui.request_repaint();
        }
    }
}
