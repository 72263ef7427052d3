//! `rescue`: what can be had back of a damaged story.

use std::io::Write;
use std::path::Path;

use super::Failure;
use crate::store::{self, Backups, StoryFile, Trouble};

impl From<Trouble> for Failure {
    fn from(trouble: Trouble) -> Failure {
        let advice = match trouble {
            Trouble::Damaged(..) => {
                "\nIt has been left as it is. `talesift rescue` gets its prose out, and lists its backups."
            }
            _ => "",
        };
        Failure::Told(store::Error::from(trouble).0 + advice)
    }
}

pub fn rescue(out: &mut dyn Write, story: &Path) -> Result<(), Failure> {
    let prose = store::salvage(story);
    out.write_all(store::as_text(&prose).as_bytes())?;
    for backup in Backups::of(story, &store::app_folder()).list() {
        if let Ok(bookmark) = StoryFile::peek(&backup.path) {
            eprintln!("backup, of {} words: {}", bookmark.words, backup.path.display());
        }
    }
    if prose.is_empty() { Err(store::Error::at(story, "no prose could be read from this file").into()) } else { Ok(()) }
}
