//! The writing screen's dialogs.

mod attempt;
mod branches;
mod character;
mod export;
mod goal;
mod invent;
mod judge;
mod pinned;
mod players;
mod proposal;
mod renaming;
mod replace;
mod revise;
mod spelling;
mod tie;
mod why;
mod words;
mod world;

pub use attempt::AttemptForm;
pub use character::CharacterForm;
pub use export::ExportForm;
pub use goal::GoalForm;
pub use invent::EventForm;
pub use judge::JudgeForm;
pub use players::PlayersForm;
pub use replace::ReplaceForm;
pub use revise::RevisionForm;
pub use spelling::SpellingForm;
pub use words::{Counts, EarlierWords};
pub use world::WorldForm;

use std::path::PathBuf;

use eframe::egui::{Context, Ui};

use super::dictionary::Dictionaries;
use crate::app::browser::Browser;
use crate::app::model::Asking;
use crate::app::order::Order;
use crate::app::panel::View;
use crate::app::theme::{BODY, SMALL, palette};
use crate::app::verb::Verb;
use crate::app::widgets::{
    action, alarm, any_of, button, dialog, dialog_body, dialog_buttons, label, primary, spelt_out, split,
};
use crate::assist::Newcomer;
use crate::store::Error;
use crate::story::Command;
use crate::suggest::Suggestion;
use crate::world::{Id, Tie, capitalised};

pub enum Dialog {
    Goal(GoalForm),
    Why(Box<Suggestion>),
    Recast(Vec<Id>),
    Players(PlayersForm),
    Reword(RevisionForm),
    Remove(RevisionForm),
    Pinned,
    /// What is beside the page, for when there is no room for it.
    Goals,
    Export(ExportForm),
    SaveCopy(Browser),
    ShareWorld(Browser),
    World(WorldForm),
    Branches,
    /// The turn or scene to branch before, and the branch's name.
    WhatIf(Option<Id>, String),
    DropBranch(usize),
    Character(CharacterForm),
    Tie(Tie),
    Invent(EventForm),
    Attempt(AttemptForm),
    Judge(JudgeForm),
    Newcomer(Box<Option<Asking<Newcomer>>>),
    /// A passage, and the event that it tells of.
    Narration((Id, Id), Option<Asking<String>>),
    Replace(ReplaceForm),
    Spelling(SpellingForm),
    Counts(Counts),
    EarlierWords(EarlierWords),
    Topics,
    Banned,
    EndStory,
    /// The players want to leave a story that cannot be saved.
    Unsaved {
        cause: Error,
        is_rescued: bool,
        quitting: bool,
    },
}

impl Dialog {
    pub fn browser(&mut self) -> Option<&mut Browser> {
        match self {
            Dialog::Export(form) => Some(&mut form.browser),
            Dialog::SaveCopy(browser) | Dialog::ShareWorld(browser) => Some(browser),
            _ => None,
        }
    }

    fn heading(&self) -> (&'static str, f32) {
        match self {
            Dialog::Goal(GoalForm { private_to: Some(_), .. }) => ("A private aim", 760.0),
            Dialog::Goal(_) => ("What do you want from the story?", 760.0),
            Dialog::Why(_) => ("Why this?", 780.0),
            Dialog::Recast(_) => ("Who is here?", 340.0),
            Dialog::Players(_) => ("Players", 520.0),
            Dialog::Reword(_) => ("Reword the line", 620.0),
            Dialog::Remove(_) => ("Remove this beat?", 620.0),
            Dialog::Pinned => ("Pinned ideas", 620.0),
            Dialog::Goals => ("Goals and questions", 440.0),
            Dialog::Export(_) => ("Export the story", 1120.0),
            Dialog::SaveCopy(_) => ("Save a copy, and go on in it", 560.0),
            Dialog::ShareWorld(_) => ("Save the world as a file", 560.0),
            Dialog::World(_) => ("The world", 640.0),
            Dialog::Branches => ("Branches", 460.0),
            Dialog::WhatIf(..) => ("What if?", 460.0),
            Dialog::DropBranch(_) => ("Drop this branch?", 420.0),
            Dialog::Character(CharacterForm { who: None, .. }) => ("A new character", 660.0),
            Dialog::Character(_) => ("Change a character", 660.0),
            Dialog::Tie(_) => ("Change a relationship", 560.0),
            Dialog::Invent(_) => ("An event of your own", 860.0),
            Dialog::Attempt(_) => ("Try any action", 620.0),
            Dialog::Judge(_) => ("How does it turn out?", 560.0),
            Dialog::Newcomer(_) => ("A newcomer", 560.0),
            Dialog::Narration(..) => ("A draft of this passage", 620.0),
            Dialog::Replace(_) => ("Find and replace", 640.0),
            Dialog::Spelling(_) => ("Spelling", 560.0),
            Dialog::Counts(_) => ("Word counts", 540.0),
            Dialog::EarlierWords(_) => ("Earlier words", 620.0),
            Dialog::Topics => ("Topics to avoid", 660.0),
            Dialog::Banned => ("Never suggested", 420.0),
            Dialog::EndStory => ("End the story?", 420.0),
            Dialog::Unsaved { .. } => ("This story is not saved", 520.0),
        }
    }

    /// It says whether it is to stay up.
    pub fn show(&mut self, ctx: &Context, view: View, dictionaries: &Dictionaries) -> bool {
        let ((title, width), mut is_done) = (self.heading(), false);
        let dismissed = dialog(ctx, title, width, |ui| is_done = self.contents(ui, view, dictionaries));
        if let (Dialog::World(form), true) = (self, dismissed || is_done) {
            form.finish(view);
        }
        !(dismissed || is_done)
    }

    /// It says whether the players are done with it.
    fn contents(&mut self, ui: &mut Ui, view: View, dictionaries: &Dictionaries) -> bool {
        match self {
            Dialog::Goal(form) => form.show(ui, view),
            Dialog::Why(idea) => why::show(ui, view, idea),
            Dialog::Export(form) => form.show(ui, view),
            Dialog::SaveCopy(browser) => save(ui, view, browser, Order::SaveCopy),
            Dialog::ShareWorld(browser) => save(ui, view, browser, Order::ShareWorld),
            Dialog::World(form) => form.show(ui, view),
            Dialog::Recast(cast) => {
                view.choose_people(ui, cast);
                confirm(ui, view, "Done", (!cast.is_empty()).then(|| Command::Recast(cast.clone())))
            }
            Dialog::Players(form) => form.show(ui, view),
            Dialog::Reword(form) => form.reword(ui, view),
            Dialog::Remove(form) => form.remove(ui, view),
            Dialog::Pinned => pinned::show(ui, view),
            Dialog::Goals => {
                let goals: Vec<_> = view.story.offer().goals.iter().map(|goal| goal.aim.clone()).collect();
                dialog_body(ui, 520.0, 90.0, |ui| super::side::contents(ui, view, &goals));
                close(ui)
            }
            Dialog::Branches => branches::list(ui, view),
            Dialog::WhatIf(before, name) => branches::what_if(ui, view, *before, name),
            Dialog::DropBranch(number) => branches::drop(ui, view, *number),
            Dialog::Character(form) => form.show(ui, view),
            Dialog::Tie(tie) => tie::show(ui, view, tie),
            Dialog::Invent(form) => form.show(ui, view),
            Dialog::Attempt(form) => form.show(ui, view),
            Dialog::Judge(form) => form.show(ui, view),
            Dialog::Newcomer(asking) => proposal::newcomer(ui, view, asking),
            Dialog::Narration(of, asking) => proposal::narration(ui, view, *of, asking),
            Dialog::Replace(form) => form.show(ui, view),
            Dialog::Spelling(form) => form.show(ui, view, dictionaries),
            Dialog::Counts(counts) => counts.show(ui),
            Dialog::EarlierWords(words) => words.show(ui, view),
            Dialog::Topics => topics(ui, view),
            Dialog::Banned => banned(ui, view),
            Dialog::EndStory => {
                label(
                    ui,
                    BODY,
                    "Each who had a part in it gets a last line for you to write from. You can undo this, and play on.",
                );
                confirm(ui, view, "End the story", Some(Command::EndStory))
            }
            Dialog::Unsaved { cause, is_rescued, quitting } => unsaved(ui, view, cause, *is_rescued, *quitting),
        }
    }
}

/// "Cancel", and a button that gives an order if there is one to give. It says whether either was pressed.
fn confirm(ui: &mut Ui, view: View, verb: &str, order: Option<impl Into<Order>>) -> bool {
    confirm_if(ui, view, verb, order.ok_or_else(String::new))
}

/// The same, saying beside the buttons why there is no order to give.
fn confirm_if(ui: &mut Ui, view: View, verb: &str, order: Result<impl Into<Order>, String>) -> bool {
    let objection =
        order.as_ref().err().filter(|cause| !cause.is_empty()).map(|cause| format!("{}.", capitalised(cause)));
    let objection =
        |ui: &mut Ui| objection.iter().for_each(|words| _ = label(ui, SMALL.coloured(palette(ui).bad).rows(2), words));
    ui.add_space(8.0);
    split(ui, 32.0, objection, |ui| {
        let pressed = ui.add_enabled_ui(order.is_ok(), |ui| primary(ui, verb).clicked()).inner;
        order.into_iter().filter(|_| pressed).for_each(|order| view.ask(order));
        button(ui, "Cancel").clicked() || pressed
    })
}

/// It says whether it was cancelled. The desk closes it once the file is written.
fn save(ui: &mut Ui, view: View, browser: &mut Browser, order: fn(PathBuf) -> Order) -> bool {
    let outcome = browser.show(ui, "Save", 0.0);
    outcome.clone().flatten().into_iter().for_each(|path| view.ask(order(path)));
    outcome == Some(None)
}

fn close(ui: &mut Ui) -> bool {
    dialog_buttons(ui, |ui| primary(ui, "Close").clicked())
}

fn topics(ui: &mut Ui, view: View) -> bool {
    let (rulebook, mut avoided) = (view.story.rulebook(), view.story.avoided());
    label(ui, SMALL, "What you choose here is never suggested, done offscreen or recalled. What has happened stays.");
    dialog_body(ui, 420.0, 110.0, |ui| {
        let topics = rulebook.pack.topics.iter().map(|topic| (topic.tag.clone(), capitalised(&topic.description)));
        let topic = any_of(ui, "Topics", &mut avoided, topics);
        let mut others: Vec<_> =
            rulebook.pack.tags(rulebook.scenario()).into_iter().map(|(tag, _)| spelt_out(tag)).collect();
        others.retain(|(tag, _)| rulebook.pack.topics.iter().all(|topic| topic.tag != *tag));
        others.sort();
        if let Some(tag) = any_of(ui, "Other tags", &mut avoided, others).or(topic) {
            view.ask(Command::Avoid(tag.clone(), avoided.contains(&tag)));
        }
    });
    close(ui)
}

fn banned(ui: &mut Ui, view: View) -> bool {
    label(ui, SMALL, "Nobody does these, in a scene or out of it.");
    dialog_body(ui, 240.0, 110.0, |ui| {
        for name in view.story.banned() {
            let words = capitalised(&name.replace('-', " "));
            let allow =
                |ui: &mut Ui| action(ui, "Allow again").accessible_name(format!("Allow again: {words}")).clicked();
            if split(ui, 22.0, |ui| _ = label(ui, BODY.rows(1), &words), allow) {
                view.ask(Command::Ban(name, false));
            }
        }
    });
    close(ui)
}

fn unsaved(ui: &mut Ui, view: View, cause: &Error, is_rescued: bool, quitting: bool) -> bool {
    alarm(ui, &cause.0);
    let (place, leave) = match is_rescued {
        true => ("Your latest words are in a rescue copy, which Talesift will offer when it next starts.", "Close"),
        false => ("Your latest words are only in this window. A copy elsewhere will keep them.", "Close and lose them"),
    };
    label(ui, BODY, place);
    dialog_buttons(ui, |ui| {
        if primary(ui, Verb::SaveCopy.label()).clicked() {
            view.ask(Verb::SaveCopy);
        }
        let stays = button(ui, "Keep writing").clicked();
        if button(ui, leave).clicked() {
            view.ask(Order::Abandon { quitting });
        }
        stays
    })
}
