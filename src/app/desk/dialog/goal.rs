//! Chooses a goal, and fills its slots.

use eframe::egui::{Align, Layout, Ui, vec2};

use super::confirm_if;
use crate::app::order::Order;
use crate::app::panel::View;
use crate::app::theme::{BODY, HEADING, SMALL, STRONG};
use crate::app::widgets::{dialog_body, field, label, one_of, pressable};
use crate::pack::Goal;
use crate::story::Story;
use crate::suggest::{Aim, Filling, choices, goals_in_play, open_endings};
use crate::world::capitalised;

pub struct GoalForm(Aim);

fn open(goal: &Goal) -> Aim {
    Aim::Goal { name: goal.name.clone(), slots: vec![Filling::Any; goal.slots.len()] }
}

impl GoalForm {
    pub fn new(story: &Story) -> GoalForm {
        GoalForm(goals_in_play(story.rulebook()).next().map_or(Aim::Custom(String::new()), open))
    }

    pub fn show(&mut self, ui: &mut Ui, view: View) -> bool {
        let (width, down) = (ui.available_width(), Layout::top_down(Align::Min));
        let verdict = self.0.check(view.world, view.story.rulebook());
        ui.horizontal_top(|ui| {
            ui.allocate_ui_with_layout(vec2(width * 0.46, 0.0), down, |ui| {
                ui.push_id("kinds", |ui| dialog_body(ui, 400.0, 90.0, |ui| self.kinds(ui, view)));
            });
            ui.add_space(10.0);
            ui.vertical(|ui| {
                dialog_body(ui, 400.0, 90.0, |ui| self.slots(ui, view));
            });
        });
        confirm_if(
            ui,
            view,
            "Add this goal",
            verdict.map(|()| Order::Adopt(self.0.clone())).map_err(|cause| cause.replace('`', "")),
        )
    }

    fn kinds(&mut self, ui: &mut Ui, view: View) {
        ui.spacing_mut().item_spacing.y = 1.0;
        let rulebook = view.story.rulebook();
        let endings = open_endings(view.world, rulebook).map(|ending| Aim::Milestone(ending.name.clone()));
        for kind in goals_in_play(rulebook).map(open).chain(endings).chain([Aim::Custom(String::new())]) {
            let title = match kind {
                Aim::Custom(_) => "Something of our own…".into(),
                Aim::Milestone(_) => format!("End with: {}", kind.title(view.world, rulebook)),
                _ => kind.title(view.world, view.story.rulebook()).to_string(),
            };
            let is_chosen = kind.name() == self.0.name() && kind.milestone(rulebook) == self.0.milestone(rulebook);
            let look = if is_chosen { STRONG } else { BODY };
            if pressable(ui, &format!("Goal: {title}"), is_chosen, |ui| _ = label(ui, look, &title)).clicked() {
                self.0 = kind;
            }
        }
    }

    fn slots(&mut self, ui: &mut Ui, view: View) {
        let rulebook = view.story.rulebook();
        let (title, goal) = (self.0.title(view.world, rulebook).to_string(), self.0.goal(rulebook));
        match (&mut self.0, goal) {
            (Aim::Goal { slots, .. }, Some(goal)) => {
                label(ui, HEADING, &title);
                for (filling, slot) in slots.iter_mut().zip(&goal.slots) {
                    let options = [(Filling::Any, slot.any.clone())].into_iter().chain(choices(view.world, slot));
                    one_of(
                        ui,
                        &slot.name.replace('-', " "),
                        filling,
                        options.map(|(option, name)| (option, capitalised(&name))),
                    );
                }
            }
            (Aim::Custom(search), _) => {
                label(ui, HEADING, "More of…");
                field(ui, search, "Words of the goal", "Names, tags and words", f32::INFINITY);
                let how = "Ideas that have all of these come first. Put “or” between alternatives, and “-” before \
                    what you do not want.";
                label(ui, SMALL, how);
            }
            _ => {
                label(ui, HEADING, &title);
                label(
                    ui,
                    SMALL,
                    "The game will offer each step that leads there, and propose the scenes to take them in.",
                );
            }
        }
    }
}
