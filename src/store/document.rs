//! Writes the documents that the game makes.

use std::path::Path;

use super::{Error, draft_beside, is_story};

/// Writes a document whole or not at all, and never over a story.
pub fn write_document(path: &Path, contents: &[u8]) -> Result<(), Error> {
    use std::io::Write;
    if is_story(path) {
        return Err(Error::at(path, "this is a story file, and will not be written over"));
    }
    let write = || -> std::io::Result<()> {
        // A device or a pipe cannot be replaced, and a link should not be.
        if path.symlink_metadata().is_ok_and(|found| !found.is_file()) {
            return std::fs::write(path, contents);
        }
        let mut draft = draft_beside(path)?;
        draft.write_all(contents)?;
        draft.as_file().sync_all()?;
        draft.persist(path).map(drop).map_err(|failed| failed.error)
    };
    write().map_err(|error| Error::at(path, format!("cannot write this file: {error}")))
}
