//! The page: the story so far, as rows that are laid out only while in view.

use eframe::egui::{Align, Layout, Sense, Ui, UiBuilder, vec2};

use super::passage;
use super::pen::Pen;
use crate::app::order::Ask;
use crate::app::panel::View;
use crate::app::theme::{ASIDE, BODY, CAPITALS, DISPLAY, LINE, QUESTION, SMALL, TITLE, palette};
use crate::app::verb::Verb;
use crate::app::widgets::{List, action, caption, card, column, label, split};
use crate::narrate::{Text, in_words, listed};
use crate::story::{Entry, Field, Passage, Previously, Step, Story};
use crate::view::{Character, Thread, premise};
use crate::world::{Id, capitalised, mention};

#[derive(Clone, Copy, PartialEq)]
enum Row {
    Title,
    Cast,
    Questions,
    /// With its place in the telling, from one.
    Scene(Id, i64),
    Passage(Passage),
    Heading(&'static str),
    Foot,
}

pub struct Page {
    rows: Vec<Row>,
    list: List,
    pen: Pen,
    /// Where a reopened story had got to. It shows until the story goes on.
    previously: Option<Previously>,
}

fn rows(story: &Story) -> Vec<Row> {
    let (mut rows, mut scenes) = (Vec::new(), 0);
    for entry in story.outline(false) {
        match entry {
            Entry::Opening => rows.extend([Row::Title, Row::Cast, Row::Questions]),
            Entry::Scene(scene) => {
                scenes += 1;
                rows.push(Row::Scene(scene, scenes));
            }
            Entry::Meanwhile => rows.push(Row::Heading("Meanwhile")),
            Entry::Afterwards => rows.push(Row::Heading("Afterwards")),
            Entry::Passage(passage) => rows.push(Row::Passage(passage)),
        }
    }
    rows.push(Row::Foot);
    rows
}

impl Row {
    fn at(self) -> Option<Id> {
        match self {
            Row::Title => Some(Id::STORY),
            Row::Scene(at, _) | Row::Passage(Passage { at, .. }) => Some(at),
            _ => None,
        }
    }
}

impl Page {
    pub fn new(story: &Story) -> Page {
        let mut page =
            Page { rows: rows(story), list: List::default(), pen: Pen::default(), previously: story.previously() };
        if story.undoable().is_some() {
            page.list.reveal_end();
        }
        page
    }

    /// Takes in a change to the story, and turns to what is new.
    pub fn follow(&mut self, story: &Story) {
        let before = std::mem::replace(&mut self.rows, rows(story));
        self.pen.checked.clear();
        self.previously.take_if(|_| before != self.rows);
        self.pen.wanted.take_if(|wanted| !story.world().exists(*wanted));
        let last = story.steps().next_back();
        if let Some(&Step::Passage { at, .. }) = last.filter(|_| self.rows.len() > before.len()) {
            self.turn_to(at);
        } else if let Some(&Step::Insert { event, .. }) = last.filter(|_| self.rows.len() > before.len()) {
            self.turn_to(event);
        } else if before != self.rows
            && before.last_chunk::<2>() != self.rows.last_chunk()
            && !matches!(last, Some(Step::Edit | Step::Move { .. }) if self.rows.len() <= before.len())
        {
            let kept = before.iter().zip(&self.rows).take_while(|(old, new)| old == new).count();
            let heading = self.rows.iter().skip(kept).position(|row| matches!(row, Row::Heading(_)));
            match heading {
                Some(at) => self.list.reveal(kept + at),
                None => self.list.reveal_end(),
            }
        }
    }

    /// Puts the keyboard in the last passage.
    pub fn take_up_pen(&mut self) {
        if let [.., Row::Passage(Passage { at, player: Some(_), .. }) | Row::Scene(at, _), Row::Foot] = self.rows[..] {
            self.pen.wanted = Some(at);
            self.list.reveal_end();
        }
    }

    pub fn turn_to(&mut self, to: Id) {
        if let Some(row) = self.rows.iter().position(|row| row.at() == Some(to)) {
            self.list.reveal(row);
            self.pen.wanted = Some(to);
        }
    }

    pub fn emphasise(&mut self, mark: &'static str) {
        self.pen.emphasis = self.pen.held.map(|_| mark);
    }

    /// Shows the place where words have come or gone, by its byte, and puts the keyboard there.
    pub fn put_caret(&mut self, at: Id, field: Field, byte: usize) {
        self.pen.caret = Some((at, field, byte));
        if self.pen.held != Some(at) && field == Field::Prose {
            self.turn_to(at);
        }
    }

    pub fn awaits_keyboard(&self) -> bool {
        self.pen.wanted.is_some()
    }

    pub fn show(&mut self, ui: &mut Ui, view: View) {
        let (pen, mut pinned) = (&mut self.pen, None);
        pen.held = None;
        self.list.show(ui, "page", self.rows.len(), |ui, at| {
            let was_held = pen.held.is_some();
            column(ui, 680.0, 30.0, |ui| {
                row(ui, view, pen, self.rows[at]);
                self.previously.take_if(|previously| self.rows[at] == Row::Foot && recall(ui, view, previously));
            });
            if pen.held.is_some() && !was_held {
                pinned = Some(at);
            }
        });
        (self.list.pinned, self.pen.emphasis) = (pinned, None);
    }
}

fn row(ui: &mut Ui, view: View, pen: &mut Pen, row: Row) {
    let world = view.world;
    match row {
        Row::Title => {
            ui.add_space(26.0);
            pen.title(ui, view, Id::STORY, DISPLAY, "Title of the story");
            label(ui, SMALL.centred(), &format!("by {}", listed(view.story.players().iter().cloned())));
            ui.add_space(6.0);
            view.say(ui, LINE.centred().selectable(), &premise(world));
            split(ui, 16.0, |_| {}, |ui| passage::choices(ui, view, pen, Id::STORY, "More ▾", "the story"));
            pen.prose(ui, view, Id::STORY, None, "Add a preface of your own…", "Preface");
        }
        Row::Cast => cast(ui, view),
        Row::Questions => questions(ui, view),
        Row::Scene(scene, number) => {
            let number = in_words(number);
            ui.add_space(22.0);
            let row = label(ui, CAPITALS.centred(), &number.to_uppercase()).rect;
            let mut corner = ui.new_child(UiBuilder::new().max_rect(row).layout(Layout::right_to_left(Align::Center)));
            passage::choices(&mut corner, view, pen, scene, "More ▾", &format!("scene {number}"));
            pen.title(ui, view, scene, TITLE, &format!("Title of scene {number}"));
            view.say(ui, ASIDE.centred().quiet().selectable(), &world.scene_setting(scene));
            pen.prose(ui, view, scene, None, "Set the scene…", &format!("Opening of scene {number}"));
        }
        Row::Passage(each) => passage::show(ui, view, pen, each),
        Row::Heading(words) => heading(ui, words),
        Row::Foot if view.story.has_ended() => {
            heading(ui, "The end");
            for (at, aim) in view.story.private_aims().iter().enumerate() {
                if at == 0 {
                    label(ui, CAPITALS.centred(), "YOUR PRIVATE AIMS");
                }
                label(ui, LINE.centred(), aim);
            }
            ui.add_space(16.0);
        }
        Row::Foot => ui.add_space(4.0),
    }
}

/// It says whether it has been dismissed.
fn recall(ui: &mut Ui, view: View, previously: &Previously) -> bool {
    let joined = |texts: &[Text]| texts.iter().map(Text::to_string).collect::<Vec<_>>().join(" ");
    let shown = card(ui, |ui| {
        let is_dismissed = split(
            ui,
            18.0,
            |ui| caption(ui, "Previously"),
            |ui| action(ui, "Dismiss").accessible_name("Dismiss Previously").clicked(),
        );
        label(ui, BODY.selectable(), &joined(&previously.so_far));
        if !previously.open.is_empty() {
            caption(ui, "Still open");
            previously.open.iter().for_each(|question| _ = view.say(ui, QUESTION, question));
        }
        is_dismissed
    });
    ui.add_space(8.0);
    shown.inner
}

fn heading(ui: &mut Ui, words: &str) {
    ui.add_space(12.0);
    let rect = label(ui, ASIDE.centred(), words).rect;
    for side in [-1.0, 1.0] {
        let ends = [70.0, 170.0].map(|x| rect.center() + vec2(side * x, 1.0));
        ui.painter().line_segment(ends, (1.0, palette(ui).rule));
    }
}

fn cast(ui: &mut Ui, view: View) {
    let people: Vec<Id> = Character::ids(view.world).collect();
    heading(ui, "The cast");
    let add = |ui: &mut Ui| action(ui, Verb::NewCharacter.label()).clicked();
    if split(ui, 18.0, |ui| _ = label(ui, SMALL, "Click a name to look closer, or to change them."), add) {
        view.ask(Verb::NewCharacter);
    }
    let across = if ui.available_width() > 520.0 { 2 } else { 1 };
    for pair in people.chunks(across) {
        ui.columns(across, |columns| {
            for (ui, &who) in columns.iter_mut().zip(pair) {
                view.beside_face(ui, Some(who), 44.0, |ui| {
                    let character = view.character(who);
                    let role = listed(character.roles()).replace('-', " ");
                    let name = format!("{} {}", mention(who), character.surname());
                    view.tell(ui, BODY, &format!("{}, {role}", name.trim_end()));
                    let wish = character.wishes().into_iter().map(|wish| format!(" Wants {wish}."));
                    let traits = capitalised(&listed(character.traits())).replace('-', " ");
                    view.tell(ui, SMALL, &format!("{traits}.{}", wish.collect::<String>()));
                });
            }
        });
    }
}

fn questions(ui: &mut Ui, view: View) {
    if let Some(question) = view.world.central_question() {
        heading(ui, "The question");
        view.say(ui, LINE.centred().selectable(), &question);
    }
    let spine = crate::view::Plot(view.world).spine();
    if let Some(spine) = spine
        && split(ui, 16.0, |_| {}, |ui| action(ui, "Reword…").accessible_name("Reword the question").clicked())
    {
        view.ask(Ask::Reword(spine));
    }
    for (at, thread) in view.story.opening_questions().filter(|&thread| Some(thread) != spine).enumerate() {
        if at == 0 {
            heading(ui, "Open questions");
        }
        let thread = Thread::new(view.world, thread);
        view.say(ui, LINE.centred(), &thread.question());
        for event in thread.beats().take(1) {
            view.say(ui, SMALL.centred().quiet(), &view.event(event).text());
        }
        ui.allocate_exact_size(vec2(0.0, 2.0), Sense::hover());
    }
}
