//! The first screen: stories to go on with, and scenarios to begin.

use std::path::PathBuf;

use eframe::egui::{CentralPanel, Frame, Rect, ScrollArea, Sense, Ui, Vec2, vec2};

use super::order::{Casting, Order, Orders, Source};
use super::prefs::{Folders, Prefs};
use super::theme::{ASIDE, BODY, DISPLAY, HEADING, LINE, SMALL, STRONG, palette};
use super::verb::Verb;
use super::widgets::{
    action, alarm, any_of, card, choice, column, counted, field, label, paint_face, plain_error, pressable, primary,
    section, section_with, split, toggle,
};
use crate::art::portrait::{Face, Mood};
use crate::pack::{Pack, typeset};
use crate::store::{self, Error, Installed, Loaded, StoryFile};
use crate::story::Bookmark;
use crate::vocabulary::WayToPlay;
use crate::workshop::Blueprint;
use crate::world::capitalised;

/// In rows.
const LONGEST_BLURB: usize = 12;
const BEGIN: &str = "Begin a story";

pub struct Start {
    recent: Vec<(PathBuf, Result<Bookmark, Error>)>,
    worlds: Vec<Installed>,
    players: [String; 2],
    alone: bool,
    seed: String,
    avoided: Vec<String>,
    ways: Vec<WayToPlay>,
    is_sealed: bool,
    /// Why the last story could not be opened or begun.
    pub trouble: Option<String>,
}

impl Start {
    pub fn new(prefs: &Prefs, folders: &Folders) -> Start {
        let mut start = Start {
            recent: Vec::new(),
            worlds: Vec::new(),
            players: [0, 1].map(|n| prefs.players.get(n).cloned().unwrap_or_default()),
            alone: prefs.players.len() == 1,
            seed: String::new(),
            avoided: prefs.avoided.clone(),
            ways: Vec::new(),
            is_sealed: false,
            trouble: None,
        };
        start.list(prefs, folders);
        start
    }

    /// Reads how each recent story stands, and which worlds the players have.
    pub fn list(&mut self, prefs: &Prefs, folders: &Folders) {
        self.worlds = Installed::all(&folders.worlds());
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
        ui.spacing_mut().interact_size.y = 18.0;
        if !self.alone {
            super::ways::choose(ui, &mut self.ways);
        }
        ui.add_space(4.0);
        let Some((pack, _)) = pack else { return };
        if pack.goals.iter().any(|goal| goal.is_for_sealed_play) {
            ui.horizontal(|ui| {
                toggle(ui, "A sealed whodunit", &mut self.is_sealed);
                label(ui, SMALL.rows(1), "You will not know the culprit either, until the unmasking.");
            });
        }
        self.worlds(ui, orders, pack);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 20.0;
            for (verb, words) in [
                (Verb::OpenWorld, "Open a world that someone has sent…"),
                (Verb::Imagine, "Imagine one with a language model…"),
            ] {
                if action(ui, words).accessible_name(verb.label()).clicked() {
                    orders.give(verb);
                }
            }
        });
        self.avoided.retain(|tag| pack.topics.iter().any(|topic| topic.tag == *tag));
        if !pack.topics.is_empty() {
            let topics = pack.topics.iter().map(|topic| (topic.tag.clone(), capitalised(&topic.description)));
            any_of(ui, "Anything to keep out of it?", &mut self.avoided, topics);
        }
    }

    /// A card for making a world, one for each of the pack's scenarios, and one for each that is installed.
    fn worlds(&mut self, ui: &mut Ui, orders: &Orders, pack: &Pack) {
        let usual = pack.scenarios.iter().map(|each| Card {
            title: each.title.clone(),
            premise: each.premise.clone(),
            name: &each.name,
            file: None,
        });
        let installed = self.worlds.clone();
        let own = installed.iter().map(|each| Card {
            title: each.title(),
            premise: typeset(&each.spec.premise),
            name: &each.name,
            file: Some(each),
        });
        let cards: Vec<Card> = usual.chain(own).collect();
        let words =
            "A dozen lines are a world: a few people, a few places and something at stake. Every line can be rolled.";
        card(ui, |ui| {
            let about = |ui: &mut Ui| {
                label(ui, HEADING.rows(1), "Make your own");
                label(ui, SMALL.rows(2), words);
            };
            if split(ui, 32.0, about, |ui| {
                primary(ui, "Make a world").accessible_name(Verb::MakeWorld.label()).clicked()
            }) {
                orders.give(Verb::MakeWorld);
            }
        });
        let across = ((ui.available_width() / 290.0) as usize).clamp(1, 3);
        for row in cards.chunks(across) {
            let width = (ui.available_width() + 8.0) / across as f32 - 34.0;
            let blurb =
                |each: &Card| super::widgets::galley(ui, BODY.rows(LONGEST_BLURB), &each.premise, width).size().y;
            let height = row.iter().map(blurb).fold(0.0, f32::max);
            ui.columns(across, |columns| {
                for (ui, each) in columns.iter_mut().zip(row) {
                    if ui.vertical(|ui| each.show(ui, height, orders)).inner {
                        let source = each.file.map_or(Source::Usual, |file| Source::File(file.path.clone()));
                        self.begin(source, Some(each.name.into()), orders);
                    }
                }
            });
        }
    }

    /// Asks for a story with the players, the seed and the topics that are on the screen.
    pub fn begin(&mut self, pack: Source, scenario: Option<String>, orders: &Orders) {
        let seed = match self.seed.trim() {
            "" => Ok(store::fresh_seed()),
            typed => typed.parse(),
        };
        let players = self.players[..if self.alone { 1 } else { 2 }].to_vec();
        match seed {
            Ok(seed) => orders.give(Order::Cast(Casting {
                pack,
                scenario,
                seed,
                players,
                avoided: self.avoided.clone(),
                ways: self.ways.clone(),
                is_sealed: self.is_sealed,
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

/// A world to begin a story in.
struct Card<'a> {
    title: String,
    premise: String,
    name: &'a str,
    file: Option<&'a Installed>,
}

impl Card<'_> {
    /// It says whether it was chosen.
    fn show(&self, ui: &mut Ui, blurb_height: f32, orders: &Orders) -> bool {
        let shown = card(ui, |ui| {
            label(ui, HEADING.rows(1), &self.title);
            let blurb = label(ui, BODY.rows(LONGEST_BLURB), &self.premise);
            ui.add_space(blurb_height - blurb.rect.height() + 4.0);
            let row = ui.horizontal(|ui| {
                let is_chosen = primary(ui, "Begin").accessible_name(format!("Begin {}", self.title)).clicked();
                if let Some(file) = self.file.filter(|file| file.is_alone && Blueprint::holds_all(&file.spec))
                    && action(ui, "Change…").accessible_name(format!("Change {}", self.title)).clicked()
                {
                    orders.give(Order::EditWorld(Blueprint::of(&file.spec).into(), Some(file.path.clone())));
                }
                is_chosen
            });
            row.inner
        });
        shown.inner
    }
}
