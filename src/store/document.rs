//! Writes the documents that the game makes.

mod exports;

pub use exports::{Exports, Unwritten};

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::{Error, draft_beside, is_story};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// Where the app keeps its own files for this user.
pub fn app_folder() -> PathBuf {
    let project = directories::ProjectDirs::from("", "", "Talesift");
    project.map_or_else(|| ".talesift".into(), |dirs| dirs.data_dir().to_owned())
}

/// Writes a document whole or not at all, and never over a story. A file that it replaces keeps its permissions.
pub fn write_document(path: &Path, contents: &[u8]) -> Result<(), Error> {
    if is_story(path) {
        return Err(Error::at(path, "this is a story file, and will not be written over"));
    }
    let write = || -> io::Result<()> {
        let Some(path) = replaceable(path) else { return fs::write(path, contents) };
        let mut draft = draft_beside(&path)?;
        if let Ok(replaced) = path.metadata() {
            take_permissions(draft.as_file(), &replaced)?;
        }
        draft.write_all(contents)?;
        draft.as_file().sync_all()?;
        draft.persist(path).map(drop).map_err(|failed| failed.error)
    };
    write().map_err(|error| Error::at(path, format!("cannot write this file: {error}")))
}

/// Where a path's links lead, unless it is to what a rename cannot replace: a device, a pipe or an open descriptor.
fn replaceable(path: &Path) -> Option<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        if path.starts_with("/proc") || path.starts_with("/dev/fd") {
            return None;
        }
        match path.read_link() {
            Ok(target) => path = path.parent()?.join(target),
            Err(_) => return path.metadata().map_or(true, |found| found.is_file()).then_some(path),
        }
    }
    None
}

fn take_permissions(draft: &File, replaced: &Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Not everyone may give a file away, and the group may be allowed where the owner is not.
        _ = fchown(draft, None, Some(replaced.gid()));
        _ = fchown(draft, Some(replaced.uid()), None);
    }
    // Some file systems give every file the same permissions, and refuse to be told any.
    if draft.metadata()?.permissions() == replaced.permissions() {
        return Ok(());
    }
    draft.set_permissions(replaced.permissions())
}
