//! The dialog that lists a story's backups, and opens one as a story of its own.

use std::path::{Path, PathBuf};
use std::time::Duration;

use eframe::egui::Context;

use super::order::{Order, Orders};
use super::prefs::{Folders, unused_name};
use super::theme::{SMALL, STRONG};
use super::widgets::{action, alarm, card, counted, dialog, dialog_body, dialog_buttons, label, primary, split};
use crate::store::{Backup, Backups, StoryFile};
use crate::story::Table;

pub struct BackupList {
    all: Vec<(Backup, Table)>,
    /// The name and the folder of the story that one would become.
    stem: String,
    folder: PathBuf,
    trouble: Option<String>,
}

fn ago(age: Duration) -> String {
    match age.as_secs() as usize / 60 {
        0 => "Just now".into(),
        minutes @ ..120 => format!("{} ago", counted(minutes, "minute", "minutes")),
        minutes @ ..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}

impl BackupList {
    pub fn new(story: &Path, folders: &Folders) -> BackupList {
        let all = Backups::of(story, &folders.backups()).list().into_iter();
        BackupList {
            all: all.filter_map(|backup| StoryFile::peek(&backup.path).ok().map(|table| (backup, table))).collect(),
            stem: format!("{} (restored)", story.file_stem().unwrap_or_default().to_string_lossy()),
            folder: folders.stories.clone(),
            trouble: None,
        }
    }

    /// It says whether it is to stay up.
    pub fn show(&mut self, ctx: &Context, orders: &Orders) -> bool {
        let mut is_done = false;
        let dismissed = dialog(ctx, "Backups", 480.0, |ui| {
            let how = "One is taken when a story is opened or closed, and every ten minutes while you write. \
                Restoring one makes a new file, and changes nothing else.";
            label(ui, SMALL, how);
            dialog_body(ui, 340.0, 140.0, |ui| {
                if self.all.is_empty() {
                    label(ui, STRONG, "There are none of this story.");
                }
                for (backup, table) in &self.all {
                    card(ui, |ui| {
                        let (age, words) = (ago(backup.age()), counted(table.words, "word", "words"));
                        let restore =
                            |ui: &mut _| action(ui, "Restore").accessible_name(format!("Restore {words}")).clicked();
                        if split(ui, 19.0, |ui| _ = label(ui, STRONG, &age), restore) {
                            let path = self.folder.join(unused_name(&self.folder, &self.stem));
                            self.trouble = backup.restore(&path).err().map(|error| error.0);
                            is_done = self.trouble.is_none();
                            is_done.then(|| orders.give(Order::Open(path)));
                        }
                        let scenes = counted(table.scenes as usize, "scene", "scenes");
                        label(ui, SMALL.rows(1), &format!("{scenes} · {words} · {}", table.title));
                    });
                }
            });
            self.trouble.iter().for_each(|trouble| alarm(ui, trouble));
            is_done |= dialog_buttons(ui, |ui| primary(ui, "Close").clicked());
        });
        !(dismissed || is_done)
    }
}
