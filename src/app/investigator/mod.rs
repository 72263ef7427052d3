//! The investigator: lists and cards of everything in the storyworld, with a way back through them.

mod casebook;
mod causes;
mod character;
mod event;
mod plot;
mod relationship;
mod thing;
mod whereabouts;

use eframe::egui::{Frame, Margin, ScrollArea, Ui, vec2};

use super::destination::{Chart, Page, Tab};
use super::panel::{View, row};
use super::theme::SMALL;
use super::verb::Verb;
use super::widgets::{List, Weight, card, column, counted, field, label, pushed, tab};
use crate::suggest::Aim;
use crate::view::{Character, Event, Faction, Item, Place, Relationship, Thread};
use crate::vocabulary::Kind;
use crate::world::{Id, World};

impl Tab {
    const KINDS: [(Tab, &str); 7] = [
        (Tab::Characters, "Characters"),
        (Tab::Relationships, "Relationships"),
        (Tab::Projects, "Projects"),
        (Tab::Institutions, "Institutions"),
        (Tab::Events, "Events"),
        (Tab::Places, "Places"),
        (Tab::Things, "Things"),
    ];

    /// All that it lists, in the order in which it is of most use.
    fn members(self, world: &World) -> Vec<Id> {
        match self {
            Tab::Characters => Character::ids(world).collect(),
            Tab::Projects => Faction::projects(world).collect(),
            Tab::Institutions => Faction::institutions(world).collect(),
            Tab::Events => Event::ids(world).rev().collect(),
            Tab::Places => Place::ids(world).collect(),
            Tab::Things => Item::ids(world).collect(),
            Tab::Relationships => {
                let pair = |id| Relationship::new(world, id).ends().filter(|(a, b)| a < b).map(|ends| (id, ends));
                let mut pairs: Vec<_> = Relationship::ids(world).filter_map(pair).collect();
                pairs.sort_by_key(|&(_, (a, b))| -world.charge(a, b).abs() - world.charge(b, a).abs());
                pairs.into_iter().map(|(id, _)| id).collect()
            }
            Tab::Everything => {
                let named =
                    [Tab::Characters, Tab::Projects, Tab::Institutions, Tab::Places, Tab::Things, Tab::Relationships];
                let named = named.into_iter().flat_map(|tab| tab.members(world));
                named.chain(Thread::ids(world).rev()).chain(Tab::Events.members(world)).collect()
            }
        }
    }
}

pub struct Investigator {
    pub is_shown: bool,
    trail: Vec<Page>,
    /// Its place in the trail.
    at: usize,
    search: String,
    wants_keyboard: bool,
    /// What the list was worked out for, and what it found.
    listed: Option<((Tab, String, u64), Vec<Id>)>,
    list: List,
    /// The character whose casebook is shown, if not the reader's.
    knower: Option<Id>,
}

impl Investigator {
    pub fn new(is_shown: bool) -> Investigator {
        let (search, listed, list) = Default::default();
        Investigator {
            is_shown,
            trail: vec![Page::List(Tab::Characters)],
            at: 0,
            search,
            wants_keyboard: false,
            listed,
            list,
            knower: None,
        }
    }

    pub fn visit(&mut self, page: Page) {
        self.is_shown = true;
        if self.trail[self.at] != page {
            self.trail.truncate(self.at + 1);
            self.trail.push(page);
            self.at += 1;
        }
    }

    pub fn find(&mut self, tab: Tab, search: String) {
        self.search = search;
        self.visit(Page::List(tab));
    }

    /// Goes back or forward.
    pub fn step(&mut self, by: isize) {
        (self.at, self.is_shown) = (self.at.saturating_add_signed(by).min(self.trail.len() - 1), true);
    }

    pub fn take_keyboard(&mut self) {
        self.wants_keyboard = true;
    }

    pub fn show(&mut self, ui: &mut Ui, view: View, goals: &[Aim]) {
        Frame::new().inner_margin(Margin { left: 16, right: 16, top: 14, bottom: 8 }).show(ui, |ui| {
            self.controls(ui, view);
            self.tabs(ui, view);
        });
        match self.trail[self.at] {
            Page::List(tab) => self.listing(ui, view, tab),
            Page::Casebook => {
                let area = ScrollArea::vertical().id_salt("casebook").auto_shrink(false);
                area.content_margin(Margin { left: 16, right: 16, top: 0, bottom: 16 })
                    .show(ui, |ui| casebook::show(ui, view, &mut self.knower));
            }
            Page::Card(id) => {
                let area = ScrollArea::vertical().id_salt(("card", id)).auto_shrink(false);
                area.content_margin(Margin { left: 16, right: 16, top: 0, bottom: 16 }).show(ui, |ui| {
                    card(ui, |ui| ui.push_id(id, |ui| contents(ui, view, id, goals)));
                });
            }
        }
    }

    fn controls(&mut self, ui: &mut Ui, view: View) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            let ways = [("←", Verb::Back, self.at > 0), ("→", Verb::Forward, self.at + 1 < self.trail.len())];
            ui.set_min_height(32.0);
            for (arrow, verb, is_open) in ways {
                let way = ui.add_enabled_ui(is_open, |ui| pushed(ui, Weight::Bare, arrow, 0.0)).inner;
                if way.accessible_name(verb.label()).clicked() {
                    view.ask(verb);
                }
            }
            ui.add_space(6.0);
            let hint = match self.trail[self.at] {
                Page::List(tab) if let Some((_, name)) = Tab::KINDS.iter().find(|kind| kind.0 == tab) => {
                    format!("Filter the {}", name.to_lowercase())
                }
                _ => "Search the storyworld".into(),
            };
            let typed = field(ui, &mut self.search, "Search the storyworld", &hint, f32::INFINITY);
            if std::mem::take(&mut self.wants_keyboard) {
                typed.request_focus();
            }
            if typed.changed() && !matches!(self.trail[self.at], Page::List(_)) {
                self.visit(Page::List(Tab::Everything));
            }
        });
    }

    fn tabs(&self, ui: &mut Ui, view: View) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(13.0, 0.0);
            for (each, name) in [(Tab::Everything, "All")].into_iter().chain(Tab::KINDS) {
                if tab(ui, name, self.trail[self.at] == Page::List(each)).clicked() {
                    view.ask(Page::List(each));
                }
            }
            if tab(ui, "Map", false).accessible_name("Show the map").clicked() {
                view.ask(Verb::Chart(Chart::Map));
            }
            if view.cache.has_case && tab(ui, "Casebook", self.trail[self.at] == Page::Casebook).clicked() {
                view.ask(Page::Casebook);
            }
        });
    }

    fn listing(&mut self, ui: &mut Ui, view: View, tab: Tab) {
        let wanted = (tab, self.search.clone(), view.cache.revision);
        if self.listed.as_ref().is_none_or(|(known, _)| *known != wanted) {
            if self.listed.as_ref().is_none_or(|(known, _)| (known.0, &known.1) != (tab, &self.search)) {
                self.list = List::default();
                self.list.reveal(0);
            }
            self.listed =
                Some((wanted, view.cache.find(view.world, &self.search, tab.members(view.world).into_iter())));
        }
        let Some((_, found)) = &self.listed else { return };
        let count = match (found.len(), self.search.trim()) {
            (0, "") => "There are none yet.".into(),
            (0, _) => "Nothing is found. Try fewer words, or “or” between them.".into(),
            (_, "") => String::new(),
            (all, _) => counted(all, "match", "matches"),
        };
        if !count.is_empty() {
            column(ui, 600.0, 16.0, |ui| label(ui, SMALL, &count));
        }
        self.list.show(ui, "found", found.len(), |ui, at| {
            ui.spacing_mut().item_spacing.y = 1.0;
            column(ui, 600.0, 8.0, |ui| row(ui, view, found[at]));
        });
    }
}

fn contents(ui: &mut Ui, view: View, id: Id, goals: &[Aim]) {
    let world = view.world;
    match world.kind(id) {
        _ if !world.exists(id) => _ = label(ui, SMALL, "This has been undone, and is no longer in the story."),
        Some(Kind::Character) => {
            character::show(ui, view, id);
            whereabouts::contents(ui, view, id, "Carrying");
            whereabouts::travels(ui, view, id);
        }
        _ if world.is_veiled(id) => _ = view.say(ui, SMALL, &view.event(id).text()),
        Some(Kind::Event) => event::show(ui, view, id),
        Some(Kind::Thread) => thing::thread(ui, view, id, goals),
        _ if let Some((a, b)) = Relationship::new(world, id).ends() => relationship::show(ui, view, a, b),
        _ => thing::show(ui, view, id),
    }
    if world.exists(id) {
        ui.add_space(6.0);
        view.note(ui, id, eframe::egui::Id::unique(("card's note", id)));
    }
}
