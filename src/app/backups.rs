//! The dialog that lists a story's backups, and opens one as a story of its own. For a damaged story, it
//! also offers what prose could be read.

use std::path::{Path, PathBuf};
use std::time::Duration;

use eframe::egui::{Context, Ui};

use super::order::{Order, Orders};
use super::prefs::Folders;
use super::theme::{BODY, SMALL, STRONG};
use super::widgets::{action, alarm, card, counted, dialog, dialog_body, dialog_buttons, label, primary, split};
use crate::store::{self, Backup, Backups, ENDING, Error, StoryFile, unused_path};
use crate::story::{Bookmark, Written};

pub struct BackupList {
    all: Vec<(Backup, Bookmark)>,
    /// The name and the folder of the story that one would become.
    stem: String,
    folder: PathBuf,
    trouble: Option<String>,
    /// What could be read of it, if it is damaged.
    salvaged: Option<Vec<Written>>,
    /// Where that has been saved.
    kept: Option<PathBuf>,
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
        let all = Backups::of(story, &folders.settings).list().into_iter();
        BackupList {
            all: all
                .filter_map(|backup| StoryFile::peek(&backup.path).ok().map(|bookmark| (backup, bookmark)))
                .collect(),
            stem: story.file_stem().unwrap_or_default().to_string_lossy().into(),
            folder: folders.stories.clone(),
            trouble: None,
            salvaged: None,
            kept: None,
        }
    }

    pub fn for_damaged(story: &Path, salvaged: Vec<Written>, folders: &Folders) -> BackupList {
        BackupList { salvaged: Some(salvaged), ..BackupList::new(story, folders) }
    }

    fn salvage(&mut self, ui: &mut Ui) {
        let Some(salvaged) = &self.salvaged else { return };
        label(ui, BODY, &format!("“{}” is not as it was saved. The file has been left as it is.", self.stem));
        card(ui, |ui| {
            let found = match salvaged.len() {
                0 => "No prose could be read from it.".into(),
                count => format!("{} could be read from it.", counted(count, "passage", "passages")),
            };
            let can_save = !salvaged.is_empty() && self.kept.is_none();
            let save = |ui: &mut Ui| can_save && action(ui, "Save them as text").clicked();
            if split(ui, 19.0, |ui| _ = label(ui, STRONG, &found), save) {
                let path = unused_path(&self.folder.join(format!("{} (rescued prose).txt", self.stem)));
                let written = store::write_new(&path, store::as_text(salvaged).as_bytes());
                self.trouble = written.err().map(|error| Error::at(&path, error).0);
                self.kept = self.trouble.is_none().then_some(path);
            }
            self.kept.iter().for_each(|path| _ = label(ui, SMALL, &format!("Saved in {}", path.display())));
        });
    }

    /// It says whether it is to stay up.
    pub fn show(&mut self, ctx: &Context, orders: &Orders) -> bool {
        let mut is_done = false;
        let title = if self.salvaged.is_some() { "This story is damaged" } else { "Backups" };
        let dismissed = dialog(ctx, title, 480.0, |ui| {
            self.salvage(ui);
            let how = "A backup is taken when a story is opened or closed, and every ten minutes while you write. \
                Restoring one makes a new file, and changes nothing else.";
            label(ui, SMALL, how);
            dialog_body(ui, 340.0, if self.salvaged.is_some() { 260.0 } else { 140.0 }, |ui| {
                if self.all.is_empty() {
                    label(ui, STRONG, "There are no backups of this story.");
                }
                for (backup, bookmark) in &self.all {
                    card(ui, |ui| {
                        let (age, words) = (ago(backup.age()), counted(bookmark.words, "word", "words"));
                        let restore =
                            |ui: &mut _| action(ui, "Restore").accessible_name(format!("Restore {words}")).clicked();
                        if split(ui, 19.0, |ui| _ = label(ui, STRONG, &age), restore) {
                            let path = unused_path(&self.folder.join(format!("{} (restored).{ENDING}", self.stem)));
                            self.trouble = backup.restore(&path).err().map(|error| error.0);
                            is_done = self.trouble.is_none();
                            is_done.then(|| orders.give(Order::Open(path)));
                        }
                        let scenes = counted(bookmark.scenes as usize, "scene", "scenes");
                        label(ui, SMALL.rows(1), &format!("{scenes} · {words} · {}", bookmark.title));
                    });
                }
            });
            self.trouble.iter().for_each(|trouble| alarm(ui, trouble));
            is_done |= dialog_buttons(ui, |ui| primary(ui, "Close").clicked());
        });
        !(dismissed || is_done)
    }
}
