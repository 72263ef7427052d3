//! Tells an untouched export, which may be replaced, from a file that has someone's work in it.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::{Error, is_story, write_document};

/// Forgetting an export costs only a question.
const MOST_REMEMBERED: usize = 2000;

/// The record of what has been exported: an empty file for each, named for its length and checksum. It holds no paths,
/// so an export is still known after a move, and two processes can add to it at once.
pub struct Exports {
    folder: PathBuf,
}

/// Why an export was not written.
pub enum Unwritten {
    /// This file is in the way, and only the writer can say that it may go.
    Occupied(PathBuf),
    Failed(Error),
}

impl From<Unwritten> for Error {
    fn from(unwritten: Unwritten) -> Error {
        match unwritten {
            Unwritten::Occupied(path) => {
                Error::at(&path, "this file has been edited, or is not an export; to replace it, add --force")
            }
            Unwritten::Failed(error) => error,
        }
    }
}

fn fingerprint(contents: &[u8]) -> String {
    format!("{}-{:08x}", contents.len(), crc32fast::hash(contents))
}

impl Exports {
    pub fn kept_in(app_folder: &Path) -> Exports {
        Exports { folder: app_folder.join("exports") }
    }

    /// Writes an export. Without `force`, it replaces only a file in which nothing would be lost.
    pub fn write(&self, path: &Path, contents: &[u8], force: bool) -> Result<(), Unwritten> {
        // No answer would let a story be replaced, so it is refused below without a question.
        if !force && !is_story(path) && self.holds_work(path, contents) {
            return Err(Unwritten::Occupied(path.into()));
        }
        write_document(path, contents).map_err(Unwritten::Failed)?;
        self.remember(contents);
        Ok(())
    }

    /// An export is as good without its record, so this never fails.
    pub fn remember(&self, contents: &[u8]) {
        let record = || -> io::Result<()> {
            fs::create_dir_all(&self.folder)?;
            fs::File::create(self.folder.join(fingerprint(contents)))?;
            let mut all: Vec<_> = self.entries().collect();
            if let Some(excess @ 1..) = all.len().checked_sub(MOST_REMEMBERED) {
                all.sort_by_cached_key(|entry| entry.metadata().and_then(|found| found.modified()).ok());
                all[..excess].iter().try_for_each(|entry| fs::remove_file(entry.path()))?;
            }
            Ok(())
        };
        _ = record();
    }

    fn entries(&self) -> impl Iterator<Item = fs::DirEntry> {
        fs::read_dir(&self.folder).into_iter().flatten().flatten()
    }

    fn holds_work(&self, path: &Path, contents: &[u8]) -> bool {
        let Some(found) = path.metadata().ok().filter(|found| found.is_file() && found.len() > 0) else { return false };
        // The file may be huge, so it is read only if its length is that of an export.
        let length = format!("{}-", found.len());
        let is_likely = found.len() == contents.len() as u64
            || self.entries().any(|entry| entry.file_name().to_string_lossy().starts_with(&length));
        let is_export = |held: Vec<u8>| held == contents || self.folder.join(fingerprint(&held)).exists();
        !(is_likely && fs::read(path).is_ok_and(is_export))
    }
}
