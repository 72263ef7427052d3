//! The first screen: stories to go on with, and scenarios to begin.

use std::path::PathBuf;

use eframe::egui::{CentralPanel, Frame, Rect, ScrollArea, Sense, Ui, Vec2, vec2};

use super::order::{Casting, Order, Orders};
use super::prefs::Prefs;
use super::theme::{ASIDE, BODY, DISPLAY, HEADING, LINE, SMALL, STRONG, palette};
use super::verb::Verb;
use super::widgets::{
    action, alarm, any_of, card, choice, column, counted, field, label, paint_face, plain_error, pressable, primary,
    section, section_with, split,
};
use crate::art::portrait::{Face, Mood};
use crate::pack::Scenario;
use crate::store::{self, Error, Loaded, StoryFile};
use crate::story::Bookmark;
use crate::world::capitalised;

const BEGIN: &str = "Begin a story";

pub struct Start {
    recent: Vec<(PathBuf, Result<Bookmark, Error>)>,
    players: [String; 2],
    alone: bool,
    seed: String,
    avoided: Vec<String>,
    /// Why the last story could not be opened or begun.
    pub trouble: Option<String>,
}

impl Start {
    pub fn new(prefs: &Prefs) -> Start {
        let mut start = Start {
            recent: Vec::new(),
            players: [0, 1].map(|n| prefs.players.get(n).cloned().unwrap_or_default()),
            alone: prefs.players.len() == 1,
            seed: String::new(),
            avoided: prefs.avoided.clone(),
            trouble: None,
        };
        start.list(prefs);
        start
    }

    /// Reads how each recent story stands.
    pub fn list(&mut self, prefs: &Prefs) {
        self.recent =
            prefs.recent.iter().map(|path| (path.clone(), StoryFile::peek(path).map_err(Error::from))).collect();
    }

    pub fn show(&mut self, ui: &mut Ui, orders: &Orders, pack: Option<&Loaded>, is_opening: bool) {
        CentralPanel::no_frame().frame(Frame::new().fill(palette(ui).panel)).show(ui, |ui| {
            let spare = (ui.available_height() - 760.0).max(0.0);
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                column(ui, 980.0, 28.0, |ui| {
                    ui.add_space(22.0 + spare / 3.0);
                    masthead(ui, is_opening);
                    if let Some(trouble) = &self.trouble {
                        alarm(ui, trouble);
                    }
                    ui.add_enabled_ui(!is_opening, |ui| {
                        self.recent_stories(ui, orders);
                        self.new_story(ui, orders, pack);
                    });
                    ui.add_space(24.0);
                });
            });
        });
    }

    fn recent_stories(&self, ui: &mut Ui, orders: &Orders) {
        ui.add_space(10.0);
        let title = if self.recent.is_empty() { BEGIN } else { "Go on with a story" };
        if section_with(ui, title, Verb::Open.label(), Verb::Open.label()) {
            orders.give(Verb::Open);
        }
        for pair in self.recent.chunks(2) {
            ui.columns(2, |columns| {
                for (ui, (path, bookmark)) in columns.iter_mut().zip(pair) {
                    let file = path.file_name().unwrap_or_default().to_string_lossy();
                    let row = pressable(ui, &format!("Open {file}"), true, |ui| match bookmark {
                        Ok(bookmark) => {
                            label(ui, LINE.rows(1), &bookmark.title);
                            let length =
                                [(bookmark.scenes as usize, "scene", "scenes"), (bookmark.words, "word", "words")];
                            let [scenes, words] = length.map(|(n, one, many)| counted(n, one, many));
                            let players = bookmark.players.join(" and ");
                            label(ui, SMALL.rows(1), &format!("{players} · {scenes} · {words} · {file}"));
                        }
                        Err(error) => {
                            let forget = |ui: &mut Ui| {
                                if action(ui, "Backups…").clicked() {
                                    orders.give(Order::ListBackups(path.clone()));
                                }
                                action(ui, "Take off the list").clicked()
                            };
                            if split(ui, 21.0, |ui| _ = label(ui, STRONG.rows(1), &file), forget) {
                                orders.give(Order::Forget(path.clone()));
                            }
                            label(ui, SMALL.rows(2), &plain_error(&error.0));
                        }
                    });
                    if row.on_hover_text(path.display().to_string()).clicked() {
                        orders.give(Order::Open(path.clone()));
                    }
                }
            });
        }
    }

    fn new_story(&mut self, ui: &mut Ui, orders: &Orders, pack: Option<&Loaded>) {
        if !self.recent.is_empty() {
            section(ui, BEGIN);
        }
        ui.spacing_mut().interact_size.y = 32.0;
        ui.horizontal_wrapped(|ui| {
            for (alone, name) in [(false, "Two players"), (true, "One alone")] {
                if choice(ui, name, self.alone == alone).clicked() {
                    self.alone = alone;
                }
            }
            field(ui, &mut self.players[0], "First player's name", "Your name", 170.0);
            if !self.alone {
                field(ui, &mut self.players[1], "Second player's name", "Your friend’s name", 170.0);
            }
            field(ui, &mut self.seed, "Seed", "Seed, if you have one", 170.0)
                .on_hover_text("The same number casts the same people, with the same past.");
        });
        ui.add_space(4.0);
        let Some((pack, _)) = pack else { return };
        let across = ((ui.available_width() / 290.0) as usize).clamp(1, 3);
        for row in pack.scenarios.chunks(across) {
            let width = (ui.available_width() + 8.0) / across as f32 - 34.0;
            let blurb = |each: &Scenario| super::widgets::galley(ui, BODY, &each.premise, width).size().y;
            let height = row.iter().map(blurb).fold(0.0, f32::max);
            ui.columns(across, |columns| {
                for (ui, scenario) in columns.iter_mut().zip(row) {
                    if ui.vertical(|ui| offer(ui, scenario, height)).inner {
                        self.begin(scenario, orders);
                    }
                }
            });
        }
        ui.spacing_mut().interact_size.y = 18.0;
        if action(ui, "Or imagine a world of your own, with a language model…")
            .accessible_name(Verb::Imagine.label())
            .clicked()
        {
            orders.give(Verb::Imagine);
        }
        self.avoided.retain(|tag| pack.topics.iter().any(|topic| topic.tag == *tag));
        if !pack.topics.is_empty() {
            let topics = pack.topics.iter().map(|topic| (topic.tag.clone(), capitalised(&topic.description)));
            any_of(ui, "Anything to keep out of it?", &mut self.avoided, topics);
        }
    }

    fn begin(&mut self, scenario: &Scenario, orders: &Orders) {
        let seed = match self.seed.trim() {
            "" => Ok(store::fresh_seed()),
            typed => typed.parse(),
        };
        let players = self.players[..if self.alone { 1 } else { 2 }].to_vec();
        match seed {
            Ok(seed) => orders.give(Order::Cast(Casting {
                scenario: scenario.name.clone(),
                seed,
                players,
                avoided: self.avoided.clone(),
            })),
            Err(_) => {
                self.trouble = Some("A seed is a whole number, such as 1234. Leave it empty for a new cast.".into())
            }
        }
    }
}

fn masthead(ui: &mut Ui, is_opening: bool) {
    use Mood::*;
    let people = [("she", 62, Troubled), ("he", 48, Angry), ("they", 31, Content), ("she", 35, Glad), ("he", 66, Calm)];
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 64.0), Sense::hover());
    for (number, (pronouns, age, mood)) in people.into_iter().enumerate() {
        let centre = rect.center() + vec2((number as f32 - 2.0) * 72.0, 0.0);
        paint_face(ui, Face::new(3, number, pronouns, age), Rect::from_center_size(centre, Vec2::splat(64.0)), mood);
    }
    label(ui, DISPLAY.centred(), "Talesift");
    let line =
        if is_opening { "Gathering the cast…" } else { "They remember everything. You write what they do about it." };
    label(ui, ASIDE.centred(), line);
}

/// A scenario's card. It says whether it was chosen.
fn offer(ui: &mut Ui, scenario: &Scenario, blurb_height: f32) -> bool {
    let shown = card(ui, |ui| {
        label(ui, HEADING.rows(1), &scenario.title);
        let blurb = label(ui, BODY, &scenario.premise);
        ui.add_space(blurb_height - blurb.rect.height() + 4.0);
        primary(ui, "Begin").accessible_name(format!("Begin {}", scenario.title)).clicked()
    });
    shown.inner
}
