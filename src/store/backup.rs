//! Rolling backups: whole copies of a story, kept in a folder of the app's own.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::{ENDING, Error, StoryFile, write_new};
use crate::story::Record;
use crate::world::name_hash;

/// So many of the latest are kept, and the last one of each of so many days before them.
const KEPT: usize = 10;
const DAY: u64 = 24 * 60 * 60;

/// The backups of one story.
#[derive(Clone)]
pub struct Backups(PathBuf);

#[derive(Clone, Debug)]
pub struct Backup {
    pub path: PathBuf,
    /// When it was taken, from the start of 1970.
    taken: Duration,
}

fn now() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}

impl Backups {
    /// They are found by the story's path, so they outlive its file.
    pub fn of(story: &Path, app_folder: &Path) -> Backups {
        let path = std::path::absolute(story).unwrap_or_else(|_| story.into());
        let stem: String = story.file_stem().unwrap_or_default().to_string_lossy().chars().take(40).collect();
        Backups(app_folder.join("backups").join(format!("{stem}-{:016x}", name_hash(&path.to_string_lossy()))))
    }

    /// Latest first.
    pub fn list(&self) -> Vec<Backup> {
        let backup = |entry: std::fs::DirEntry| {
            let milliseconds = entry.file_name().to_str()?.strip_suffix(&format!(".{ENDING}"))?.parse().ok()?;
            Some(Backup { path: entry.path(), taken: Duration::from_millis(milliseconds) })
        };
        let mut all: Vec<_> = std::fs::read_dir(&self.0).into_iter().flatten().flatten().filter_map(backup).collect();
        all.sort_by_key(|backup| std::cmp::Reverse(backup.taken));
        all
    }

    /// Writes out the story of a file, unless its latest backup is up to date, and drops those no longer wanted.
    pub fn take(&self, file: &StoryFile, whole: &Record) -> Option<()> {
        let latest = self.list().into_iter().next();
        if latest.as_ref().is_some_and(|latest| file.is_like(&latest.path)) {
            return Some(());
        }
        std::fs::create_dir_all(&self.0).ok()?;
        // A clock that has been put back must not make the newest look the oldest.
        let taken = latest.map_or(0, |latest| latest.taken.as_millis() + 1).max(now().as_millis());
        StoryFile::create(&self.0.join(format!("{taken}.{ENDING}")), whole).ok()?;
        let (all, mut days) = (self.list(), Vec::new());
        for backup in all.iter().skip(KEPT) {
            let day = backup.taken.as_secs() / DAY;
            if days.len() < KEPT && !days.contains(&day) {
                days.push(day);
            } else {
                std::fs::remove_file(&backup.path).ok()?;
            }
        }
        Some(())
    }
}

impl Backup {
    pub fn age(&self) -> Duration {
        now().saturating_sub(self.taken)
    }

    /// Makes it a story of its own. It never overwrites.
    pub fn restore(&self, to: &Path) -> Result<(), Error> {
        let copy = std::fs::read(&self.path).and_then(|bytes| write_new(to, &bytes));
        copy.map_err(|error| Error::at(to, format!("cannot restore this backup: {error}")))
    }
}
