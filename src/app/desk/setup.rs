//! Setting a scene up: what the players want from it, who is in it, and where.

use eframe::egui::Ui;

use crate::app::panel::View;
use crate::app::theme::{BODY, HEADING, SMALL, STRONG};
use crate::app::verb::Verb;
use crate::app::widgets::{action, button, caption, choice, label, menu, menu_item, primary, split};
use crate::narrate::in_words;
use crate::simulation::ScenePlan;
use crate::story::Story;
use crate::suggest::Aim;
use crate::view::{Place, Scene};
use crate::world::capitalised;

pub struct Setup {
    pub plan: ScenePlan,
    /// Once the players have chosen people, a new goal only adds to them.
    is_cast: bool,
}

impl Setup {
    /// The game's proposal, if it is time for a scene.
    pub fn propose(story: &Story) -> Option<Setup> {
        let is_time = story.world().open_scene().is_none() && !story.has_ended();
        is_time.then(|| Setup { plan: story.propose_scene(), is_cast: false })
    }

    /// Takes these goals, and brings in those whom they are about.
    pub fn aim(&mut self, story: &Story, goals: Vec<Aim>) {
        let guests = if self.is_cast { self.plan.cast.clone() } else { Vec::new() };
        self.plan = ScenePlan { place: self.plan.place, ..story.plan_scene(goals, &guests) };
    }

    pub fn show(&mut self, ui: &mut Ui, view: View) {
        let number = Scene::next_number(view.world);
        let title = |ui: &mut Ui| {
            label(ui, HEADING, &format!("Scene {}", in_words(number)));
            if let Some(hour) = view.story.rulebook().scenario().hour(number as usize) {
                view.tell(ui, BODY.muted().rows(1), &capitalised(&hour.name));
            }
        };
        split(ui, 32.0, title, |ui| {
            if ui.add_enabled_ui(!self.plan.cast.is_empty(), |ui| primary(ui, "Open the scene").clicked()).inner {
                view.ask(Verb::GoOn);
            }
            if number > 1 && button(ui, "End the story…").clicked() {
                view.ask(Verb::EndStory);
            }
        });
        self.goals(ui, view);
        split(ui, 26.0, |ui| caption(ui, "Who is there, and where?"), |ui| self.place(ui, view));
        self.is_cast |= view.choose_people(ui, &mut self.plan.cast);
    }

    fn goals(&mut self, ui: &mut Ui, view: View) {
        let ask =
            if view.story.players().len() > 1 { "What do you both want from it?" } else { "What do you want from it?" };
        if split(ui, 20.0, |ui| caption(ui, ask), |ui| action(ui, "+ Add a goal").clicked()) {
            view.ask(Verb::AddGoal);
        }
        if self.plan.goals.is_empty() {
            label(ui, SMALL, "With no goal, everyone follows their own wants.");
        }
        let mut kept = self.plan.goals.clone();
        kept.retain(|aim| {
            let title = aim.title(view.world, view.story.rulebook());
            let drop = |ui: &mut Ui| action(ui, "Drop").accessible_name(format!("Drop the goal: {title}")).clicked();
            !split(ui, 20.0, |ui| _ = view.say(ui, STRONG.rows(1), &title), drop)
        });
        if kept != self.plan.goals {
            self.aim(view.story, kept);
        }
    }

    fn place(&mut self, ui: &mut Ui, view: View) {
        let name = |place| capitalised(&view.world.name(place));
        menu(&choice(ui, &format!("{} ▾", name(self.plan.place)), false).accessible_name("Choose the place"), |ui| {
            let reachable = view.world.reachable();
            for place in Place::ids(view.world) {
                let is_open = reachable.contains(&place);
                let aside = if place == self.plan.place {
                    "✓"
                } else if is_open {
                    ""
                } else {
                    "no way there yet"
                };
                if menu_item(ui, &name(place), aside, is_open) {
                    self.plan.place = place;
                }
            }
        });
    }
}
