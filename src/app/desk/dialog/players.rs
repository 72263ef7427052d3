//! Who is playing, and how they share the story.

use eframe::egui::Ui;

use super::confirm;
use crate::app::panel::View;
use crate::app::ways;
use crate::app::widgets::{choice, dialog_body, field, one_of};
use crate::story::{Arrangement, Command, Story};
use crate::vocabulary::WayToPlay;

pub struct PlayersForm(Vec<String>);

impl PlayersForm {
    pub fn new(story: &Story) -> PlayersForm {
        PlayersForm(story.players().to_vec())
    }

    pub fn show(&mut self, ui: &mut Ui, view: View) -> bool {
        let names = &mut self.0;
        dialog_body(ui, 440.0, 90.0, |ui| {
            ui.horizontal(|ui| {
                for (count, words) in [(2, "Two players"), (1, "One alone")] {
                    if choice(ui, words, names.len() == count).clicked() {
                        names.resize(count, String::new());
                    }
                }
            });
            for (name, whose) in names.iter_mut().zip(["First player's name", "Second player's name"]) {
                field(ui, name, whose, "Name", f32::INFINITY);
            }
            if view.story.players().len() > 1 && !view.story.has_ended() {
                sharing(ui, view);
            }
        });
        confirm(ui, view, "Done", Some(Command::SetPlayers(names.clone())))
    }
}

/// Each change here is made at once.
fn sharing(ui: &mut Ui, view: View) {
    let story = view.story;
    let mut chosen: Vec<WayToPlay> = WayToPlay::ALL.into_iter().filter(|&way| story.plays(way)).collect();
    if ways::choose(ui, &mut chosen) {
        view.ask(Command::Arrange(Arrangement::Ways(chosen)));
    }
    for who in view.world.living().filter(|_| story.plays(WayToPlay::OwnCharacters)) {
        let players = story.players().iter().enumerate().map(|(number, name)| (Some(number), name.as_str()));
        let mut owner = story.owner(who);
        if one_of(ui, &format!("{} belongs to", view.world.name(who)), &mut owner, players.chain([(None, "Both")])) {
            view.ask(Command::Arrange(Arrangement::Own(who, owner)));
        }
    }
}
