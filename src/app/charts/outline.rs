//! The outline: each scene's question, answer and length, to jump by.

use eframe::egui::Ui;

use crate::app::order::Order;
use crate::app::panel::View;
use crate::app::theme::{BODY, HEADING, QUESTION, SMALL};
use crate::app::widgets::{List, action, column, counted, label, pressable, split};
use crate::story::{Chapter, Command};

#[derive(Default)]
pub struct Outline {
    /// With the revision that they are of.
    chapters: Option<(u64, Vec<Chapter>)>,
    list: List,
}

impl Outline {
    pub fn forget(&mut self) {
        self.chapters = None;
    }

    pub fn show(&mut self, ui: &mut Ui, view: View) {
        self.chapters.take_if(|known| known.0 != view.cache.revision);
        let (_, chapters) = self.chapters.get_or_insert_with(|| (view.cache.revision, view.story.chapters()));
        if chapters.is_empty() {
            label(ui, SMALL.centred(), "No scene has been played yet.");
        }
        self.list.show(ui, "outline", chapters.len(), |ui, at| {
            column(ui, 760.0, 8.0, |ui| chapter(ui, view, &chapters[at], at + 1, chapters.len()));
        });
    }
}

fn chapter(ui: &mut Ui, view: View, chapter: &Chapter, number: usize, all: usize) {
    let title = format!("{number}. {}", view.story.title(chapter.scene));
    let row = pressable(ui, &format!("Go to {title}"), true, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        split(
            ui,
            26.0,
            |ui| _ = label(ui, HEADING.rows(1), &title),
            |ui| {
                label(ui, SMALL, &counted(chapter.words, "word", "words"));
                for (is_earlier, arrow, way, is_open) in
                    [(false, "↓", "later", number < all), (true, "↑", "earlier", number > 1)]
                {
                    let name = format!("Tell scene {number} {way}");
                    if is_open && action(ui, arrow).accessible_name(&*name).on_hover_text(&name).clicked() {
                        view.story
                            .nudge(chapter.scene, is_earlier)
                            .into_iter()
                            .for_each(|moved| view.ask(Command::Revise(moved)));
                    }
                }
            },
        );
        chapter.question.iter().for_each(|question| _ = label(ui, QUESTION, &question.to_string()));
        match &chapter.answer {
            Some(answer) => _ = label(ui, BODY, &answer.to_string()),
            None if view.world.open_scene() == Some(chapter.scene) => _ = label(ui, SMALL, "Still being played."),
            None if chapter.question.is_some() => _ = label(ui, SMALL, "Left open."),
            None => {}
        }
    });
    if row.clicked() {
        view.ask(Order::TurnTo(chapter.scene));
    }
}
