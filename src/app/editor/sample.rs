//! The first scene of a story of the world that is being made, played again whenever that has changed.

use std::time::Duration;

use eframe::egui::{Margin, ScrollArea, Ui};

use crate::app::job::Job;
use crate::app::theme::{ASIDE, LINE, QUESTION, SMALL};
use crate::app::widgets::{alarm, label, section_with};
use crate::narrate::Telling;
use crate::store::Error;
use crate::story::{Step, Story};
use crate::workshop::Blueprint;

/// In seconds: how long the typing has to have stopped.
const PAUSE: f64 = 0.5;

struct Scene {
    question: String,
    setting: String,
    beats: Vec<Telling>,
}

impl Scene {
    fn of(story: &Story) -> Scene {
        let world = story.world();
        let beat = |step: &Step| if let Step::Turn { event, .. } = *step { Some(world.telling(event)) } else { None };
        Scene {
            question: world.central_question().unwrap_or_default().to_string(),
            setting: world.open_scene().map(|scene| world.scene_setting(scene).to_string()).unwrap_or_default(),
            beats: story.steps().filter_map(beat).collect(),
        }
    }
}

#[derive(Default)]
pub struct Sample {
    seed: u64,
    /// What it should be of, and since when, while it is not yet being played.
    wanted: Option<(Blueprint, Option<f64>)>,
    playing: Option<Job<Scene>>,
    shown: Option<Result<Scene, Error>>,
}

impl Sample {
    pub fn is_busy(&self) -> bool {
        self.playing.is_some()
    }

    fn follow(&mut self, ui: &Ui, blueprint: &Blueprint) {
        let now = ui.input(|input| input.time);
        self.shown = Job::finished(&mut self.playing).or(self.shown.take());
        if self.wanted.as_ref().is_none_or(|wanted| wanted.0 != *blueprint) {
            self.wanted = Some((blueprint.clone(), Some(if self.wanted.is_some() { now } else { now - PAUSE })));
        }
        let Some((_, since @ Some(_))) = &mut self.wanted else { return };
        if *since > Some(now - PAUSE) || self.playing.is_some() {
            return ui.request_repaint_after(Duration::from_secs_f64(PAUSE / 2.0));
        }
        *since = None;
        let (blueprint, seed) = (blueprint.clone(), self.seed);
        if blueprint.check().is_ok() {
            self.playing = Some(Job::start(ui.ctx(), move || Ok(Scene::of(&blueprint.sample(seed)?))));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, blueprint: &Blueprint) {
        self.follow(ui, blueprint);
        ScrollArea::vertical().id_salt("sample").auto_shrink(false).content_margin(Margin::symmetric(20, 8)).show(
            ui,
            |ui| {
                if section_with(ui, "How it might begin", "Another", "Another sample") {
                    (self.seed, self.wanted) = (self.seed + 1, None);
                }
                match &self.shown {
                    None => _ = label(ui, SMALL, "Gathering the cast…"),
                    Some(Err(error)) => alarm(ui, &error.0),
                    Some(Ok(Scene { question, setting, beats })) => {
                        label(ui, QUESTION, question);
                        label(ui, SMALL, setting);
                        for Telling { statement, colour } in beats {
                            ui.add_space(4.0);
                            label(ui, LINE, &statement.to_string());
                            if !colour.is_empty() {
                                label(ui, ASIDE, &colour.to_string());
                            }
                        }
                    }
                }
            },
        );
    }
}
