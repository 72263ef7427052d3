//! A crash in the middle of a save leaves `NAME.tale-journal`, which SQLite plays back into whatever file next has that
//! name. For the file that was being saved that is the cure, and for any other it is ruin.

use std::path::{Path, PathBuf};

use super::story_file::read;

fn beside(story: &Path) -> PathBuf {
    let mut name = story.as_os_str().to_owned();
    name.push("-journal");
    name.into()
}

/// Readies a name that no file has for a story.
pub fn discard_if_orphaned(story: &Path) -> std::io::Result<()> {
    if story.symlink_metadata().is_err() && beside(story).exists() {
        std::fs::remove_file(beside(story))
    } else {
        Ok(())
    }
}

/// Removes a journal beside a story that is whole without it, and would not be with it. Both are tried on copies.
pub fn discard_if_foreign(story: &Path) -> Option<()> {
    let journal = std::fs::read(beside(story)).ok()?;
    let (bytes, folder) = (std::fs::read(story).ok()?, tempfile::tempdir().ok()?);
    let copy = folder.path().join("copy.tale");
    std::fs::write(&copy, &bytes).ok()?;
    read(&copy).ok()?;
    std::fs::write(beside(&copy), &journal).ok()?;
    read(&copy).err()?;
    // A journal that is in use will have changed or gone by now.
    (std::fs::read(beside(story)).ok()? == journal).then(|| std::fs::remove_file(beside(story)).ok())?
}
