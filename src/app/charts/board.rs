//! The board of threads: open, near the end, and closed.

use std::cmp::Reverse;

use eframe::egui::Ui;

use crate::app::panel::View;
use crate::app::theme::SMALL;
use crate::app::widgets::{List, caption, card, field, label};
use crate::suggest::{Aim, ThreadCard};
use crate::view::Thread;
use crate::world::Id;

const COLUMNS: [(&str, &str); 3] = [
    ("Open", "No question has been raised."),
    ("Near the end", "None is one beat from its answer."),
    ("Closed", "None has been settled yet."),
];

#[derive(Default)]
pub struct Board {
    search: String,
    /// The search and the revision that `threads` are for.
    known: Option<(String, u64)>,
    threads: [Vec<Id>; 3],
    lists: [List; 3],
}

impl Board {
    fn sort(&mut self, view: View) {
        let world = view.world;
        let is_near = |&thread: &Id| {
            let beats = ThreadCard::of(world, view.story.rulebook(), thread).beats;
            beats.len() > 2 && beats.iter().filter(|beat| beat.1.is_none()).count() == 1
        };
        let (near, open) = view.cache.open_threads.iter().partition(|thread| is_near(thread));
        let mut over: Vec<Id> = Thread::all(world).filter(|thread| !thread.is_open()).map(|thread| thread.id).collect();
        over.sort_by_key(|&thread| {
            let thread = Thread::new(world, thread);
            (thread.has_lapsed(), Reverse(thread.ended_by()))
        });
        self.threads = [open, near, over].map(|threads| view.cache.find(world, &self.search, threads.into_iter()));
    }

    pub fn show(&mut self, ui: &mut Ui, view: View, goals: &[Aim]) {
        field(ui, &mut self.search, "Filter the threads", "Filter by names and words", 330.0);
        let wanted = Some((self.search.clone(), view.cache.revision));
        if self.known != wanted {
            self.sort(view);
            self.known = wanted;
        }
        ui.columns(3, |columns| {
            let filled = self.threads.iter().zip(&mut self.lists).zip(COLUMNS);
            for (ui, ((threads, list), (title, when_empty))) in columns.iter_mut().zip(filled) {
                ui.vertical(|ui| {
                    caption(ui, &format!("{title} · {}", threads.len()));
                    if threads.is_empty() {
                        label(ui, SMALL, when_empty);
                    }
                    list.show(ui, title, threads.len(), |ui, at| {
                        _ = card(ui, |ui| view.thread(ui, threads[at], goals))
                    });
                });
            }
        });
    }
}
