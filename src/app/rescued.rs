//! The dialog that offers, at the start, the stories that could not be saved last time.

use std::path::PathBuf;

use eframe::egui::Context;

use super::order::{Order, Orders};
use super::prefs::Folders;
use super::theme::{BODY, SMALL, STRONG};
use super::widgets::{action, alarm, button, card, counted, dialog, dialog_body, dialog_buttons, label, split};
use crate::store::{Rescue, StoryFile};
use crate::story::Bookmark;

pub struct RescueList {
    all: Vec<(PathBuf, Option<Bookmark>)>,
    /// Where one goes when it is opened.
    folder: PathBuf,
    trouble: Option<String>,
}

impl RescueList {
    /// With no rescue copies, there is none.
    pub fn find(folders: &Folders) -> Option<RescueList> {
        let all = Rescue::list(&folders.settings).into_iter().map(|path| (path.clone(), StoryFile::peek(&path).ok()));
        Some(RescueList { all: all.collect(), folder: folders.stories.clone(), trouble: None })
            .filter(|list| !list.all.is_empty())
    }

    /// It says whether it is to stay up.
    pub fn show(&mut self, ctx: &Context, orders: &Orders) -> bool {
        let mut is_done = false;
        let dismissed = dialog(ctx, "Words that could not be saved", 500.0, |ui| {
            let how = "Talesift could not write to a story’s own file, and kept the whole story safe in a copy. \
                Opening the copy puts it with your other stories.";
            label(ui, BODY, how);
            dialog_body(ui, 260.0, 160.0, |ui| {
                for (path, bookmark) in &self.all {
                    card(ui, |ui| {
                        let name = path.file_stem().unwrap_or_default().to_string_lossy();
                        let open = |ui: &mut _| {
                            action(ui, "Open it").accessible_name(format!("Open the rescued {name}")).clicked()
                        };
                        if split(ui, 19.0, |ui| _ = label(ui, STRONG.rows(1), &name), open) {
                            let recovered = Rescue::recover(path, &self.folder);
                            self.trouble = recovered.map(|to| orders.give(Order::Open(to))).err().map(|error| error.0);
                            is_done = self.trouble.is_none();
                        }
                        if let Some(bookmark) = bookmark {
                            let words = counted(bookmark.words, "word", "words");
                            label(ui, SMALL.rows(1), &format!("{words} · {}", bookmark.title));
                        }
                    });
                }
            });
            self.trouble.iter().for_each(|trouble| alarm(ui, trouble));
            is_done |= dialog_buttons(ui, |ui| button(ui, "Ask me next time").clicked());
        });
        !(dismissed || is_done)
    }
}
