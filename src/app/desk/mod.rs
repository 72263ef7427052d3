//! The writing screen: the page, what could happen next, the players' goals and the investigator.

mod bar;
mod dialog;
mod dictionary;
mod hint;
mod orders;
mod page;
mod passage;
mod pen;
mod setup;
mod side;
mod suggestion;
mod tray;

pub use bar::kept_both;
pub use dialog::Dialog;

use eframe::egui::{CentralPanel, Context, Frame, Margin, Panel, ScrollArea, Ui};

use self::dictionary::Dictionaries;
use self::page::Page;
use self::setup::Setup;
use self::tray::Tray;
use super::cache::Cache;
use super::charts::Charts;
use super::destination::Chart;
use super::investigator::Investigator;
use super::order::Orders;
use super::panel::View;
use super::prefs::{Folders, Prefs};
use super::theme::palette;
use super::verb::Verb;
use super::widgets::column;
use crate::assist::Model;
use crate::store::{Error, Exports, Saver, Saving, StoryFile};
use crate::story::Story;
use crate::suggest::Aim;

/// In a narrower window the investigator takes the place of the goals.
const ROOM_FOR_BOTH: f32 = 1240.0;

pub struct Desk {
    story: Story,
    saver: Saver,
    exports: Exports,
    cache: Cache,
    dictionaries: Dictionaries,
    page: Page,
    tray: Tray,
    /// The next scene, while none is open.
    setup: Option<Setup>,
    investigator: Investigator,
    charts: Charts,
    /// The chart that is shown in place of the page.
    chart: Option<Chart>,
    dialog: Option<Dialog>,
    /// What came of the last order, if the players need telling.
    notice: Option<Result<String, String>>,
    /// Whether the page has the window to itself.
    is_focused: bool,
    tray_height: f32,
    has_model: bool,
}

impl Desk {
    pub fn new(ctx: &Context, file: StoryFile, story: Story, folders: &Folders) -> Desk {
        let window = ctx.clone();
        Desk {
            saver: Saver::start(file, &story, folders.settings.clone(), move || window.request_repaint()),
            exports: folders.exports(),
            cache: Cache::of(&story, None),
            dictionaries: Dictionaries::find(&folders.dictionaries()),
            page: Page::new(&story),
            tray: Tray::default(),
            setup: Setup::propose(&story),
            investigator: Investigator::new(ctx.content_rect().width() >= ROOM_FOR_BOTH),
            charts: Charts::default(),
            chart: None,
            dialog: None,
            notice: None,
            is_focused: false,
            tray_height: 0.0,
            has_model: false,
            story,
        }
    }

    pub fn story(&self) -> &Story {
        &self.story
    }

    pub fn saving(&self) -> Saving {
        self.saver.saving()
    }

    /// Whether a box on the page is about to be given the keyboard.
    pub fn awaits_keyboard(&self) -> bool {
        self.page.awaits_keyboard() && self.chart.is_none() && self.dialog.is_none()
    }

    pub fn flush(&self) -> Result<(), Error> {
        self.saver.flush()
    }

    pub fn is_busy(&self) -> bool {
        self.dictionaries.is_loading()
            || self.charts.is_busy()
            || matches!(&self.dialog, Some(Dialog::Spelling(form)) if form.suggesting.is_some())
    }

    /// Works out again all that the panels know of the story.
    fn relearn(&mut self) {
        self.cache = Cache::of(&self.story, self.dictionaries.speller());
        self.page.follow(&self.story);
    }

    pub fn has_dialog(&self) -> bool {
        self.dialog.is_some()
    }

    pub fn raise(&mut self, dialog: Dialog) {
        self.dialog = Some(dialog);
    }

    /// The goals of the open scene, or of the one being set up.
    fn goals(&self) -> Vec<Aim> {
        match &self.setup {
            Some(setup) => setup.plan.goals.clone(),
            None => self.story.offer().goals.iter().map(|goal| goal.aim.clone()).collect(),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, prefs: &Prefs, model: Option<&Model>, orders: &Orders) {
        self.has_model = model.is_some();
        if self.dictionaries.follow(ui.ctx(), prefs.dictionary.as_deref(), self.story.stated_language().as_deref()) {
            self.relearn();
        }
        let (goals, p, width) = (self.goals(), palette(ui), ui.available_width());
        let allowed: Vec<Verb> = Verb::all().filter(|&verb| self.can(verb)).collect();
        let (story, cache) = (&self.story, &self.cache);
        let view = View { story, world: story.world(), cache, model, orders, stops_at_links: false };
        let ground = |fill, x, y| Frame::new().fill(fill).inner_margin(Margin::symmetric(x, y));

        Panel::top("bar").resizable(false).frame(ground(p.panel, 18, 7)).show(ui, |ui| {
            bar::show(ui, view, &self.saver, prefs, &allowed, self.chart, self.is_focused);
            bar::notices(ui, view, &self.saver, &mut self.notice);
        });
        let is_alone = self.is_focused || self.chart == Some(Chart::Reading);
        let has_side = !is_alone && (width >= ROOM_FOR_BOTH || !self.investigator.is_shown);
        if has_side {
            let side = Panel::left("side").resizable(false).exact_size((width * 0.19).clamp(236.0, 320.0).round());
            side.frame(ground(p.panel, 0, 0)).show(ui, |ui| side::show(ui, view, &goals));
        }
        if self.investigator.is_shown && !is_alone {
            let side =
                Panel::right("investigator").resizable(false).exact_size((width * 0.24).clamp(320.0, 460.0).round());
            side.frame(ground(p.panel, 0, 0)).show(ui, |ui| self.investigator.show(ui, view.with_link_stops(), &goals));
        }
        if self.chart.is_none() {
            self.charts.forget_words();
            let height = self.tray_height.min(ui.available_height() * 0.8).round();
            Panel::bottom("tray").resizable(false).exact_size(height).frame(ground(p.tray, 0, 0)).show(ui, |ui| {
                let area = ScrollArea::vertical().id_salt("tray").auto_shrink(false).show(ui, |ui| {
                    column(ui, 900.0, 18.0, |ui| {
                        ui.add_space(10.0);
                        if !self.tray.is_folded {
                            hint::show(ui, view, prefs);
                            tray::aim_wanted(ui, view);
                        }
                        if !has_side && story.world().open_scene().is_some() {
                            side::in_brief(ui, view);
                        }
                        match &mut self.setup {
                            Some(setup) => setup.show(ui, view),
                            None if story.has_ended() => tray::ending(ui, view),
                            None => self.tray.show(ui, view),
                        }
                        ui.add_space(4.0);
                    });
                });
                let wanted = area.content_size.y.ceil() + 2.0;
                if std::mem::replace(&mut self.tray_height, wanted) != wanted {
                    ui.request_repaint();
                }
            });
        }
        CentralPanel::no_frame().frame(ground(p.page, 0, 0)).show(ui, |ui| match self.chart {
            Some(chart) => self.charts.show(ui, view, chart, &goals),
            None => self.page.show(ui, view),
        });
        self.dialog.take_if(|dialog| !dialog.show(ui.ctx(), view.with_link_stops(), &self.dictionaries));
        if self.tray.explain(&mut self.story) {
            ui.request_repaint();
        }
    }
}
