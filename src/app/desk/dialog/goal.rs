//! Chooses a goal, and fills its slots.

use eframe::egui::{Align, Layout, Ui, vec2};

use super::confirm_if;
use crate::app::order::Order;
use crate::app::panel::View;
use crate::app::theme::{BODY, HEADING, SMALL, STRONG};
use crate::app::widgets::{button, dialog_body, dialog_buttons, field, label, one_of, pressable, primary};
use crate::pack::Goal;
use crate::story::{Arrangement, Command, Story};
use crate::suggest::{Aim, Filling, choices, goals_in_play, open_endings};
use crate::world::capitalised;

pub struct GoalForm {
    aim: Aim,
    /// The player whose private aim it is to be.
    pub private_to: Option<usize>,
    is_unwatched: bool,
}

/// A private aim has to be one that can be met.
fn on_offer(story: &Story, is_private: bool) -> impl Iterator<Item = Aim> {
    goals_in_play(story.rulebook()).filter(move |goal| !is_private || goal.endings().next().is_some()).map(open)
}

fn open(goal: &Goal) -> Aim {
    Aim::Goal { name: goal.name.clone(), slots: vec![Filling::Any; goal.slots.len()] }
}

impl GoalForm {
    pub fn new(story: &Story, private_to: Option<usize>) -> GoalForm {
        let aim = on_offer(story, private_to.is_some()).next().unwrap_or(Aim::Custom(String::new()));
        GoalForm { aim, private_to, is_unwatched: false }
    }

    pub fn show(&mut self, ui: &mut Ui, view: View) -> bool {
        if let Some(player) = self.private_to.filter(|_| !self.is_unwatched) {
            let names = view.story.players();
            let [own, other] = [player, player + 1].map(|number| &names[number % names.len()]);
            label(
                ui,
                BODY,
                &format!("{other}, look away while {own} chooses. The aim stays hidden until the story ends."),
            );
            return dialog_buttons(ui, |ui| {
                self.is_unwatched = primary(ui, "Nobody is looking").clicked();
                button(ui, "Cancel").clicked()
            });
        }
        let (width, down) = (ui.available_width(), Layout::top_down(Align::Min));
        let verdict = self.aim.check(view.world, view.story.rulebook());
        ui.horizontal_top(|ui| {
            ui.allocate_ui_with_layout(vec2(width * 0.46, 0.0), down, |ui| {
                ui.push_id("kinds", |ui| dialog_body(ui, 400.0, 90.0, |ui| self.kinds(ui, view)));
            });
            ui.add_space(10.0);
            ui.vertical(|ui| {
                dialog_body(ui, 400.0, 90.0, |ui| self.slots(ui, view));
            });
        });
        let (verb, order) = match self.private_to {
            Some(player) => ("Keep it secret", Command::Arrange(Arrangement::Aim(player, self.aim.clone())).into()),
            None => ("Add this goal", Order::Adopt(self.aim.clone())),
        };
        confirm_if(ui, view, verb, verdict.map(|()| order).map_err(|cause| cause.replace('`', "")))
    }

    fn kinds(&mut self, ui: &mut Ui, view: View) {
        ui.spacing_mut().item_spacing.y = 1.0;
        let rulebook = view.story.rulebook();
        let endings = open_endings(view.world, rulebook).map(|ending| Aim::Milestone(ending.name.clone()));
        let shared = endings.chain([Aim::Custom(String::new())]).filter(|_| self.private_to.is_none());
        for kind in on_offer(view.story, self.private_to.is_some()).chain(shared).collect::<Vec<_>>() {
            let title = match kind {
                Aim::Custom(_) => "Something of our own…".into(),
                Aim::Milestone(_) => format!("End with: {}", kind.title(view.world, rulebook)),
                _ => kind.title(view.world, view.story.rulebook()).to_string(),
            };
            let is_chosen = kind.name() == self.aim.name() && kind.milestone(rulebook) == self.aim.milestone(rulebook);
            let look = if is_chosen { STRONG } else { BODY };
            if pressable(ui, &format!("Goal: {title}"), is_chosen, |ui| _ = label(ui, look, &title)).clicked() {
                self.aim = kind;
            }
        }
    }

    fn slots(&mut self, ui: &mut Ui, view: View) {
        let rulebook = view.story.rulebook();
        let (title, goal) = (self.aim.title(view.world, rulebook).to_string(), self.aim.goal(rulebook));
        match (&mut self.aim, goal) {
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
