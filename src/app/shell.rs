//! The app as a whole: which screen is up, and how stories are opened and left.

use std::path::PathBuf;

use eframe::egui::{Context, ThemePreference, Ui, ViewportCommand};

use super::backups::BackupList;
use super::browser::{Browser, Purpose};
use super::desk::{Desk, Dialog};
use super::editor::Editor;
use super::job::Job;
use super::model::{Imagining, Link};
use super::order::{Casting, Order, Orders, Source};
use super::packs::Packs;
use super::prefs::{Folders, Prefs, Shade, file_stem};
use super::rescued::RescueList;
use super::start::Start;
use super::typeahead::Typeahead;
use super::verb::Verb;
use super::{keys, theme, widgets};
use crate::assist::Connection;
use crate::pack::Pack;
use crate::store::{self, ENDING, Error, Installed, StoryFile, Trouble, WORLD_ENDING};
use crate::story::{Arrangement, Command, Story, Written};
use crate::workshop::Blueprint;
use crate::world::Id;

enum Opened {
    Story(StoryFile, Box<Story>),
    /// With what could be read of it.
    Damaged(PathBuf, Vec<Written>),
}

fn open(ctx: &Context, path: PathBuf) -> Job<Opened> {
    Job::start(ctx, move || match StoryFile::open(&path) {
        Ok((file, story)) => Ok(Opened::Story(file, story.into())),
        Err(Trouble::Damaged(..)) => Ok(Opened::Damaged(path.clone(), store::salvage(&path))),
        Err(trouble) => Err(trouble.into()),
    })
}

pub struct App {
    folders: Folders,
    prefs: Prefs,
    /// The settings that the window and the settings file have been given.
    applied: Option<Prefs>,
    packs: Packs,
    /// Whether the story on the desk was named on the command line, or cast here.
    is_of_pack: bool,
    start: Start,
    editor: Option<Editor>,
    desk: Option<Desk>,
    opening: Option<Job<Opened>>,
    browser: Option<Browser>,
    backups: Option<BackupList>,
    rescues: Option<RescueList>,
    link: Link,
    imagining: Option<Imagining>,
    shows_keys: bool,
    title: String,
}

impl App {
    pub fn new(ctx: &Context, folders: Folders, pack: Option<PathBuf>, story: Option<PathBuf>) -> App {
        theme::install(ctx);
        let prefs = Prefs::load(&folders);
        let (start, title) = (Start::new(&prefs, &folders), String::new());
        let opening = story.map(|path| open(ctx, path));
        App {
            rescues: RescueList::find(&folders),
            folders,
            link: Link::new(&prefs, Connection::default()),
            imagining: None,
            prefs,
            applied: None,
            packs: Packs::new(ctx, pack),
            is_of_pack: opening.is_some(),
            start,
            editor: None,
            desk: None,
            opening,
            browser: None,
            backups: None,
            shows_keys: false,
            title,
        }
    }

    /// With what the environment says of a language model.
    pub fn with_model(self, environment: Connection) -> App {
        App { link: Link::new(&self.prefs, environment), ..self }
    }

    /// The story on the desk.
    pub fn story(&self) -> Option<&Story> {
        self.desk.as_ref().map(Desk::story)
    }

    /// Whether it is waiting for work on another thread.
    pub fn is_busy(&self) -> bool {
        self.opening.is_some()
            || self.packs.is_loading()
            || self.editor.as_ref().is_some_and(Editor::is_busy)
            || self.desk.as_ref().is_some_and(Desk::is_busy)
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let (ctx, orders) = (ui.ctx().clone(), Orders::default());
        self.collect(&ctx);
        self.apply_prefs(&ctx);
        let is_covered = self.browser.is_some()
            || self.backups.is_some()
            || self.rescues.is_some()
            || self.shows_keys
            || self.editor.as_ref().is_some_and(Editor::has_dialog)
            || self.link.is_open()
            || self.imagining.is_some()
            || self.desk.as_ref().is_some_and(Desk::has_dialog);
        let wanted = |verb: Verb| match &self.desk {
            _ if is_covered => verb.is_global() && !matches!(verb, Verb::Open | Verb::Keys),
            Some(desk) => desk.takes_keys_of(&ctx, verb),
            None => verb.is_global(),
        };
        Verb::pressed(&ctx, wanted).into_iter().for_each(|verb| orders.give(verb));
        self.packs.show_trouble(ui);
        match &mut self.desk {
            Some(desk) => desk.show(ui, &self.prefs, self.link.model.as_ref(), &orders),
            None if self.editor.is_some() => _ = self.editor.take_if(|editor| !editor.show(ui, &orders)),
            None => self.start.show(ui, &orders, self.packs.good.as_ref(), self.opening.is_some()),
        }
        self.show_dialogs(&ctx, &orders);
        for path in
            ctx.input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect::<Vec<_>>())
        {
            orders.give(if store::is_story(&path) { Order::Open(path) } else { Order::Install(path) });
        }
        for order in orders.take() {
            self.carry_out(&ctx, order);
            ctx.request_repaint();
        }
        Typeahead::hold(&ctx, self.desk.as_ref().is_some_and(Desk::awaits_keyboard));
    }

    /// Keeps the window open if that is the only place that has the latest words.
    pub fn guard_closing(&mut self, ctx: &Context) {
        let (is_closing, is_hidden) =
            ctx.input(|input| (input.viewport().close_requested(), input.viewport().visible() == Some(false)));
        let is_rescued = |desk: &Desk| is_hidden && desk.saving().is_rescued;
        if is_closing && !self.leave(true) && !self.desk.as_ref().is_some_and(is_rescued) {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
        }
    }

    fn collect(&mut self, ctx: &Context) {
        let mut is_news = self.packs.collect();
        match Job::finished(&mut self.opening) {
            Some(Ok(Opened::Story(file, story))) => {
                is_news = true;
                self.prefs.remember(file.path());
                (self.start.trouble, self.editor) = (None, None);
                self.desk = Some(Desk::new(ctx, file, *story, &self.folders));
            }
            Some(Ok(Opened::Damaged(path, salvaged))) => {
                self.backups = Some(BackupList::for_damaged(&path, salvaged, &self.folders));
            }
            Some(Err(error)) => self.start.trouble = Some(error.0),
            None => {}
        }
        if let Some(desk) = self.desk.as_mut().filter(|_| is_news) {
            self.packs.for_story(desk.story(), self.is_of_pack).into_iter().for_each(|pack| desk.repack(pack));
        }
        // "Save a copy", or another version in its place, moves a story.
        self.desk.iter().for_each(|desk| self.prefs.remember(&desk.saving().path));
        let title = self.story().map_or("Talesift".into(), |story| format!("{} – Talesift", story.title(Id::STORY)));
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    fn apply_prefs(&mut self, ctx: &Context) {
        if self.applied.as_ref() == Some(&self.prefs) {
            return;
        }
        ctx.set_zoom_factor(self.prefs.size as f32 / 100.0);
        ctx.set_theme(match self.prefs.theme {
            Shade::System => ThemePreference::System,
            Shade::Light => ThemePreference::Light,
            Shade::Dark => ThemePreference::Dark,
        });
        if self.applied.replace(self.prefs.clone()).is_some() {
            // Settings that cannot be kept are no reason to interrupt a story.
            _ = self.prefs.save(&self.folders);
        }
    }

    fn show_dialogs(&mut self, ctx: &Context, orders: &Orders) {
        if let Some(browser) = &mut self.browser {
            let (mut outcome, is_for_story) = (None, browser.ending == ENDING);
            let dismissed =
                widgets::dialog(ctx, if is_for_story { "Open a story" } else { "Open a world" }, 560.0, |ui| {
                    outcome = browser.show(ui, "Open", 0.0)
                });
            if dismissed || outcome.is_some() {
                self.browser = None;
            }
            outcome
                .flatten()
                .into_iter()
                .for_each(|path| orders.give(if is_for_story { Order::Open(path) } else { Order::Install(path) }));
        }
        self.backups.take_if(|list| !list.show(ctx, orders));
        self.rescues.take_if(|list| !list.show(ctx, orders));
        self.imagining.take_if(|dialog| !dialog.show(ctx, self.link.model.as_ref(), orders));
        self.link.show(ctx, &mut self.prefs);
        self.shows_keys = self.shows_keys && keys::show(ctx);
    }

    /// Clears the desk, unless that would lose words. It says whether it has.
    fn leave(&mut self, quitting: bool) -> bool {
        let Some(desk) = &mut self.desk else { return true };
        if let Err(cause) = desk.flush() {
            desk.raise(Dialog::Unsaved { cause, is_rescued: desk.saving().is_rescued, quitting });
            return false;
        }
        let saving = desk.saving();
        self.prefs.remember(&saving.path);
        self.start.trouble = saving.left.map(|theirs| super::desk::kept_both(&theirs, &saving.path));
        self.desk = None;
        self.start.list(&self.prefs, &self.folders);
        true
    }

    fn carry_out(&mut self, ctx: &Context, order: Order) {
        match order {
            Order::Verb(verb) if verb.is_global() || verb == Verb::Close => self.run_verb(ctx, verb),
            Order::Open(path) => {
                if self.opening.is_none() && self.leave(false) {
                    self.is_of_pack = false;
                    self.opening = Some(open(ctx, path));
                }
            }
            Order::UsePack(folder) => {
                if self.leave(false) {
                    self.packs = Packs::new(ctx, Some(folder));
                }
            }
            Order::BeginWorld(path) => self.begin(ctx, Source::File(path), None),
            Order::Install(path) => {
                if self.leave(false) {
                    self.editor = None;
                    self.start.trouble = Installed::add(&path, &self.folders.worlds()).err().map(|error| error.0);
                    self.start.list(&self.prefs, &self.folders);
                }
            }
            Order::EditWorld(blueprint, file) => self.edit(Some(*blueprint), file),
            Order::Verb(Verb::SameWorld) => {
                let Some(story) = self.story() else { return };
                let (blueprint, header) = (Blueprint::of_story(story), story.header().clone());
                if blueprint.is_some() {
                    self.edit(blueprint, None);
                } else if self.leave(false) {
                    self.begin(ctx, Source::Layers(header.layers), Some(header.scenario));
                }
            }
            Order::Cast(casting) => self.cast(ctx, casting),
            Order::Forget(path) => {
                self.prefs.recent.retain(|known| *known != path);
                self.start.list(&self.prefs, &self.folders);
            }
            Order::Dictionary(name) => self.prefs.dictionary = Some(name),
            Order::ListBackups(story) => self.backups = Some(BackupList::new(&story, &self.folders)),
            Order::Verb(Verb::Backups) => {
                self.backups = self.desk.as_ref().map(|desk| BackupList::new(&desk.saving().path, &self.folders));
            }
            Order::Learn(hint) => _ = self.prefs.learned.insert(hint),
            Order::Abandon { quitting } => {
                self.desk = None;
                self.run_verb(ctx, if quitting { Verb::Quit } else { Verb::Close });
            }
            other => {
                if let Some(desk) = &mut self.desk {
                    desk.carry_out(ctx, other);
                }
            }
        }
    }

    fn run_verb(&mut self, ctx: &Context, verb: Verb) {
        let (size, sizes) = (self.prefs.size, Prefs::SIZES.into_iter());
        match verb {
            Verb::Open => {
                let near = self.prefs.recent.first().and_then(|path| path.parent());
                self.browser = Some(Browser::new(near.unwrap_or(&self.folders.stories), Purpose::Open, "", ENDING));
            }
            Verb::OpenWorld => {
                self.browser = Some(Browser::new(&self.folders.stories, Purpose::Open, "", WORLD_ENDING))
            }
            Verb::MakeWorld => self.edit(None, None),
            Verb::Close => _ = self.leave(false),
            Verb::Quit if self.leave(true) => {
                self.apply_prefs(ctx);
                ctx.send_viewport_cmd(ViewportCommand::Close);
            }
            Verb::Theme(shade) => self.prefs.theme = shade,
            Verb::Larger => self.prefs.size = sizes.filter(|&other| other > size).min().unwrap_or(size),
            Verb::Smaller => self.prefs.size = sizes.filter(|&other| other < size).max().unwrap_or(size),
            Verb::UsualSize => self.prefs.size = 100,
            Verb::Hints => self.prefs.learned.clear(),
            Verb::Model => self.link.open(),
            Verb::Imagine => self.imagining = Some(Imagining::new(self.folders.worlds())),
            Verb::Keys => self.shows_keys = true,
            _ => {}
        }
    }

    fn edit(&mut self, blueprint: Option<Blueprint>, file: Option<PathBuf>) {
        if self.leave(false) {
            self.editor = Some(Editor::open(&self.folders, blueprint, file));
        }
    }

    fn begin(&mut self, ctx: &Context, pack: Source, scenario: Option<String>) {
        let orders = Orders::default();
        self.start.list(&self.prefs, &self.folders);
        self.start.begin(pack, scenario, &orders);
        orders.take().into_iter().for_each(|order| self.carry_out(ctx, order));
    }

    fn cast(&mut self, ctx: &Context, casting: Casting) {
        let Some(usual) = self.packs.good.clone().filter(|_| self.opening.is_none()) else { return };
        self.is_of_pack = matches!(casting.pack, Source::Usual);
        self.prefs.players.clone_from(&casting.players);
        self.prefs.avoided.clone_from(&casting.avoided);
        let folder = self.folders.stories.clone();
        self.opening = Some(Job::start(ctx, move || {
            let (pack, layers) = match casting.pack {
                Source::Usual => usual,
                Source::File(path) => store::load_pack(Some(&path))?,
                Source::Layers(layers) => (Pack::to_play(&layers)?.into(), layers),
            };
            // A world that stands alone may know nothing of the usual topics.
            let avoided: Vec<String> =
                casting.avoided.into_iter().filter(|tag| pack.topics.iter().any(|topic| topic.tag == *tag)).collect();
            let mut story = Story::avoiding(&avoided, pack, layers, casting.scenario.as_deref(), casting.seed)?;
            story.seat(casting.players)?;
            story.apply(Command::Arrange(Arrangement::Ways(casting.ways)))?;
            if casting.is_sealed {
                story.apply(Command::Seal)?;
            }
            std::fs::create_dir_all(&folder).map_err(|error| Error::at(&folder, error))?;
            let path = store::unused_path(&folder.join(format!("{}.{ENDING}", file_stem(&story.title(Id::STORY)))));
            Ok(Opened::Story(StoryFile::create(&path, &story.take_all())?, story.into()))
        }));
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    /// Unlike `ui`, this runs while the window is minimised.
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        self.guard_closing(ctx);
    }

    /// Some ways of quitting, such as Cmd+Q on a Mac, cannot be refused. Clearing the desk saves or rescues its story.
    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.desk.take().into_iter().for_each(|desk| {
            _ = desk.flush();
            self.prefs.remember(&desk.saving().path);
        });
        if self.applied.as_ref() != Some(&self.prefs) {
            _ = self.prefs.save(&self.folders);
        }
    }
}
