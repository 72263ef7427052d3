//! Setting a scene up: what the players want from it, who is in it, and where.

use eframe::egui::Ui;

use crate::app::panel::View;
use crate::app::theme::{HEADING, SMALL, STRONG, palette};
use crate::app::verb::Verb;
use crate::app::widgets::{action, button, caption, choice, label, menu, menu_item, primary, split, tag};
use crate::narrate::in_words;
use crate::simulation::ScenePlan;
use crate::story::{Command, Story};
use crate::suggest::Aim;
use crate::view::{Place, Plot, Scene};
use crate::vocabulary::Length;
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
        self.plan = ScenePlan { place: self.plan.place, hour: self.plan.hour, ..story.plan_scene(goals, &guests) };
    }

    pub fn show(&mut self, ui: &mut Ui, view: View) {
        let number = Scene::next_number(view.world);
        let has_cast = !self.plan.cast.is_empty();
        let title = |ui: &mut Ui| {
            label(ui, HEADING, &format!("Scene {}", in_words(number)));
            self.hour(ui, view);
            if let Some(framer) = view.story.framer() {
                tag(ui, palette(ui).players[framer], &format!("{} frames it", view.story.players()[framer]));
            }
        };
        split(ui, 32.0, title, |ui| {
            // Once its question is answered, a story is likelier to be ended than gone on with.
            let plot = crate::view::Plot(view.world);
            let is_answered = number > 1 && plot.spine().is_some() && !plot.is_undecided();
            let press =
                |ui: &mut Ui, words, is_first| if is_first { primary(ui, words) } else { button(ui, words) }.clicked();
            if ui.add_enabled_ui(has_cast, |ui| press(ui, "Open the scene", !is_answered)).inner {
                view.ask(Verb::GoOn);
            }
            if number > 1 && press(ui, "End the story…", is_answered) {
                view.ask(Verb::EndStory);
            }
        });
        story(ui, view);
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

    fn hour(&mut self, ui: &mut Ui, view: View) {
        let scenario = view.story.rulebook().scenario();
        let Some(now) = scenario.hour(self.plan.hour) else { return };
        let words = format!("{} ▾", capitalised(&now.name));
        menu(&choice(ui, &words, false).accessible_name("Choose the hour"), |ui| {
            for (hour, number) in scenario.clock.iter().zip(1..) {
                if menu_item(ui, &capitalised(&hour.name), if number == self.plan.hour { "✓" } else { "" }, true) {
                    self.plan.hour = number;
                }
            }
        });
    }

    fn place(&mut self, ui: &mut Ui, view: View) {
        let name = |place| capitalised(&view.world.name(place));
        menu(&choice(ui, &format!("{} ▾", name(self.plan.place)), false).accessible_name("Choose the place"), |ui| {
            let reachable = view.world.reachable();
            for place in Place::ids(view.world).filter(|&place| !view.world.is_gone(place)) {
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

/// Whose story it is, and how long.
fn story(ui: &mut Ui, view: View) {
    const LENGTHS: [(Option<Length>, &str, &str); 3] = [
        (Some(Length::Short), "A short story", "about 20 beats"),
        (None, "An evening", "about 50"),
        (Some(Length::OpenEnded), "Open-ended", ""),
    ];
    let plot = Plot(view.world);
    let Some(lead) = plot.lead() else { return };
    split(
        ui,
        26.0,
        |ui| caption(ui, "Whose story, and how long?"),
        |ui| {
            let length = LENGTHS.iter().find(|each| each.0 == plot.length()).map_or("", |each| each.1);
            menu(&choice(ui, &format!("{length} ▾"), false).accessible_name("Choose the length"), |ui| {
                for (length, name, aside) in LENGTHS {
                    if menu_item(ui, name, aside, true) {
                        view.ask(Command::SetLength(length));
                    }
                }
            });
            menu(
                &choice(ui, &format!("{} ▾", view.world.name(lead)), false).accessible_name("Choose the lead"),
                |ui| {
                    for &who in &view.story.offer().direction.leads {
                        if menu_item(ui, &format!("{}’s story", view.world.name(who)), "", who != lead) {
                            view.ask(Command::SetLead(who));
                        }
                    }
                },
            );
        },
    );
}
