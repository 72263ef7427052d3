//! What could happen next: five ideas, and the ways to others.

use eframe::egui::{self, Context, Key, Ui};

use super::bar::tell;
use super::suggestion::{self, Asked};
use crate::app::destination::Page;
use crate::app::order::Ask;
use crate::app::panel::View;
use crate::app::theme::{BODY, HEADING, SMALL, palette};
use crate::app::verb::Verb;
use crate::app::widgets::{Weight, action, button, counted, field, label, menu, menu_item, primary, pushed, split};
use crate::narrate::Text;
use crate::simulation::SceneCue;
use crate::story::{Command, Story};
use crate::suggest::Suggestion;
use crate::view::Scene;
use crate::workshop::hindrance;
use crate::world::Id;

const SEARCH: &str = "Search the possibilities";

#[derive(Default)]
pub struct Tray {
    search: String,
    /// Only ideas that involve this character are shown.
    about: Option<Id>,
    like: Option<Box<Suggestion>>,
    page: usize,
    /// The ideas that have been asked for in place of the five, and how many there are in all.
    found: Option<(Vec<Suggestion>, usize)>,
    /// Why what was typed cannot happen, once that has been looked into.
    hindrance: Option<Option<Text>>,
    /// The idea that is opened out.
    active: usize,
    wants_keyboard: bool,
    /// Whether the ideas are out of the way of someone who is writing.
    pub is_folded: bool,
    /// The turn that the search was for.
    time: i64,
}

impl Tray {
    pub fn shown<'a>(&'a self, story: &'a Story) -> &'a [Suggestion] {
        self.found.as_ref().map_or(&story.offer().five, |(ideas, _)| ideas)
    }

    pub fn active<'a>(&'a self, story: &'a Story) -> Option<&'a Suggestion> {
        self.shown(story).get(self.active)
    }

    /// Takes in a change to the story. A search lasts until the next turn.
    pub fn refresh(&mut self, story: &Story) {
        if self.time != story.world().time() || story.world().open_scene().is_none() {
            *self = Tray { time: story.world().time(), ..Tray::default() };
        }
        self.look(story, 0);
    }

    /// As if the players had typed it.
    pub fn seek(&mut self, story: &Story, words: &str) {
        *self = Tray { search: words.into(), wants_keyboard: true, ..Tray::default() };
        self.look(story, 0);
    }

    pub fn forget_deeds(&mut self) {
        self.like = None;
    }

    fn look(&mut self, story: &Story, page: usize) {
        let name = self.about.map(|who| story.world().name(who)).unwrap_or_default();
        let search = format!("{name} {}", self.search);
        (self.page, self.active, self.time) = (page, 0, story.world().time());
        self.hindrance = None;
        self.found = match &self.like {
            Some(idea) => Some(story.like(&idea.deed, page)),
            None => (page > 0 || !search.trim().is_empty()).then(|| story.search(&search, page)),
        };
    }

    /// Looks into a search that has found nothing. It says whether it had yet to.
    pub fn explain(&mut self, story: &mut Story) -> bool {
        let is_new = self.hindrance.is_none() && !self.sought().is_empty();
        if is_new {
            self.hindrance = Some(hindrance(story, &self.search));
        }
        is_new
    }

    /// Shows the next five, or after the last, the first again.
    pub fn turn_page(&mut self, story: &Story) {
        self.is_folded = false;
        self.look(story, self.page + 1);
        if self.shown(story).is_empty() {
            self.look(story, 0);
        }
    }

    pub fn typed(&self) -> &str {
        &self.search
    }

    /// What the players searched for and did not find.
    pub fn sought(&self) -> &str {
        if matches!(self.found, Some((_, 0))) { &self.search } else { "" }
    }

    pub fn take_keyboard(&mut self) {
        (self.wants_keyboard, self.is_folded) = (true, false);
    }

    pub fn take_search(&mut self, ctx: &Context) {
        self.is_folded = false;
        ctx.memory_mut(|memory| memory.request_focus(egui::Id::unique(SEARCH)));
    }

    pub fn show(&mut self, ui: &mut Ui, view: View) {
        self.head(ui, view);
        if self.is_folded {
            return;
        }
        self.status(ui, view);
        let pins = view.cache.pins;
        if pins > 0
            && action(ui, &format!("{}…", counted(pins, "pinned idea", "pinned ideas")))
                .accessible_name(Verb::Pinned.label())
                .clicked()
        {
            view.ask(Verb::Pinned);
        }
        self.hindrance.iter().flatten().for_each(|why| _ = view.say(ui, BODY, why));
        ui.spacing_mut().item_spacing.y = 0.0;
        let (wants_keyboard, mut asked) = (std::mem::take(&mut self.wants_keyboard), None);
        for (at, idea) in self.shown(view.story).iter().enumerate() {
            let is_active = at == self.active;
            let wish =
                ui.push_id(at, |ui| suggestion::show(ui, view, idea, at, is_active, is_active && wants_keyboard));
            asked = wish.inner.map(|wish| (at, wish)).or(asked);
        }
        match asked {
            Some((at, Asked::Attention)) => self.active = at,
            Some((at, Asked::Step(by))) => {
                self.active = at.saturating_add_signed(by).min(self.shown(view.story).len() - 1);
                self.wants_keyboard = true;
            }
            Some((at, Asked::MoreLikeIt)) => {
                self.like = Some(self.shown(view.story)[at].clone().into());
                self.look(view.story, 0);
            }
            None => return,
        }
        ui.request_repaint();
    }

    fn head(&mut self, ui: &mut Ui, view: View) {
        let (story, mut changed) = (view.story, false);
        let is_roomy = ui.available_width() > 700.0;
        let question = |ui: &mut Ui| {
            label(ui, HEADING.rows(1), if is_roomy { "What happens next?" } else { "What next?" });
            if story.players().len() > 1 {
                let (tint, name) = (palette(ui).players[story.pen() % 2], &story.players()[story.pen()]);
                let verb =
                    story.framer().map_or("picks", |framer| if framer == story.pen() { "frames" } else { "decides" });
                let pen = pushed(ui, Weight::Pill(tint), &format!("{name} {verb}"), 0.0);
                if pen.on_hover_text("Click to pass the pen").clicked() {
                    view.ask(Verb::PassPen);
                }
            }
        };
        let width = (ui.available_width() - if is_roomy { 530.0 } else { 450.0 }).clamp(110.0, 340.0);
        split(ui, 32.0, question, |ui| {
            if self.is_folded {
                self.is_folded = !primary(ui, "Show ideas").on_hover_text(Verb::GoOn.keys(ui.ctx())).clicked();
            } else if button(ui, "Other ideas").clicked() {
                view.ask(Verb::OtherIdeas);
            }
            let who =
                self.about.map_or("Anyone".into(), |who| view.world.name(who).chars().take(12).collect::<String>());
            menu(&button(ui, &format!("{who} ▾")).accessible_name("Filter by character"), |ui| {
                for who in
                    [None].into_iter().chain(view.world.onstage().into_iter().chain(view.world.offstage()).map(Some))
                {
                    let name = who.map_or("Anyone".into(), |who| view.world.name(who));
                    let is_away = who.is_some_and(|who| view.character(who).is_away());
                    if menu_item(ui, &name, if is_away { "elsewhere" } else { "" }, true) {
                        (self.about, changed) = (who, true);
                    }
                }
            });
            let hint = format!("Search {}", counted(story.offer().candidates.len(), "possibility", "possibilities"));
            let typed = field(ui, &mut self.search, SEARCH, &hint, width);
            let is_entered = typed.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if is_entered && !self.sought().is_empty() && matches!(self.hindrance, Some(None)) {
                view.ask(Verb::Attempt);
            }
            self.wants_keyboard |= is_entered;
            changed |= typed.changed();
        });
        if changed {
            (self.like, self.is_folded) = (None, false);
            self.look(story, 0);
        }
    }

    /// What is being shown, if it is not the five; or else why the scene might end.
    fn status(&mut self, ui: &mut Ui, view: View) {
        let words = match (&self.found, &self.like, view.story.scene_cue()) {
            (Some((_, 0)), Some(_), _) => "Nothing else is like that just now.".into(),
            (Some((_, 0)), ..) if matches!(self.hindrance, Some(Some(_))) => "That cannot happen just now.".into(),
            (Some((_, 0)), ..) if view.model.is_some() => "No action covers that yet.".into(),
            (Some((_, 0)), ..) => "Nothing like that can happen here and now. Try fewer words, or other people.".into(),
            (Some((_, all)), Some(idea), _) => format!("{all} like “{}”", idea.text),
            (Some((_, all)), ..) => format!("Page {} of {}", self.page + 1, counted(*all, "idea", "ideas")),
            (.., Some(SceneCue::TurningPoint)) => "That was a turning point: a good place to end the scene.".into(),
            (.., Some(SceneCue::RunItsCourse)) => "This scene may have run its course.".into(),
            (.., Some(SceneCue::Emptied)) => "There is little left to happen here.".into(),
            (.., Some(SceneCue::Elsewhere)) => "What the plot needs next is not here.".into(),
            (.., Some(SceneCue::Ending)) => "That is one of the story’s endings. You can stop here, or play on.".into(),
            (.., Some(SceneCue::Directed)) => {
                view.story.offer().direction.ending.clone().unwrap_or_default().to_string()
            }
            (.., None) => return,
        };
        let verb = if self.found.is_some() { "Back to the best five" } else { "End it here" };
        let verbs = |ui: &mut Ui| {
            // Once a scene has answered its question, what is on offer is only by the way.
            let is_due = self.found.is_none() && view.story.scene_cue() == Some(SceneCue::Directed);
            let pressed =
                if is_due { pushed(ui, Weight::Pill(palette(ui).primary), verb, 0.0) } else { action(ui, verb) }
                    .clicked();
            if self.found.is_some() && action(ui, "Write it yourself…").clicked() {
                view.ask(Verb::Invent);
            }
            if !self.sought().is_empty() && view.model.is_some() && action(ui, "Ask the model…").clicked() {
                view.ask(Verb::Attempt);
            }
            pressed
        };
        if split(ui, 18.0, |ui| _ = label(ui, SMALL.rows(1), &words), verbs) {
            match self.found {
                Some(_) => *self = Tray { time: self.time, ..Tray::default() },
                None => view.ask(Verb::EndScene),
            }
        }
    }
}

/// Asks the first player who has no private aim for one, where they play with those.
pub fn aim_wanted(ui: &mut Ui, view: View) {
    let Some(player) = view.cache.lacks_aim else { return };
    let words = format!("{} has no private aim yet.", view.story.players()[player]);
    if tell(ui, palette(ui).players[player % 2], &words, "Choose one in secret…") {
        view.ask(Ask::PrivateAim(player));
    }
}

/// What takes the tray's place once the story is over.
pub fn ending(ui: &mut Ui, view: View) {
    let scenes = counted(Scene::ids(view.world).len(), "scene", "scenes");
    let words = format!(
        "{scenes} and {}. Every passage can still be rewritten.",
        counted(view.story.word_count(), "word", "words")
    );
    label(ui, HEADING, "The story is told");
    split(
        ui,
        36.0,
        |ui| _ = label(ui, BODY.muted(), &words),
        |ui| {
            if primary(ui, "Export the story").clicked() {
                view.ask(Verb::Export);
            }
            if view.cache.has_case && button(ui, "What really happened").clicked() {
                view.ask(Page::Casebook);
            }
            if button(ui, "Play on").clicked() {
                view.ask(Command::PlayOn);
            }
        },
    );
}
