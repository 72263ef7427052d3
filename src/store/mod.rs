//! Files: the story file and its backups, a designer's pack folder, and dictionaries.

mod backup;
mod dictionary;
mod document;
mod folder;
mod saver;
mod schema;
mod story_file;
mod watch;

pub use backup::{Backup, Backups};
pub use dictionary::{dictionaries, read_dictionary};
pub use document::*;
pub use folder::{check_vacant, load_pack, read_pack, write_pack};
pub use saver::Saver;
pub use story_file::{ENDING, StoryFile, is_story};
pub use watch::{Loaded, Watch};

use std::fmt;
use std::path::Path;

/// What went wrong with a file, in words for the person whose file it is.
#[derive(Clone, Debug, PartialEq)]
pub struct Error(pub String);

impl Error {
    pub fn at(path: &Path, cause: impl fmt::Display) -> Error {
        Error(format!("{}: error: {cause}", path.display()))
    }
}

impl From<crate::sift::Error> for Error {
    fn from(error: crate::sift::Error) -> Error {
        Error(error.to_string())
    }
}

impl From<crate::story::Refusal> for Error {
    fn from(refusal: crate::story::Refusal) -> Error {
        Error(refusal.0)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Error {}

/// The longest rules, actions or scenario file, in bytes.
const LONGEST_SOURCE: u64 = 8 << 20;

/// Reads a file that a designer wrote.
pub fn read_source(path: &Path) -> Result<String, Error> {
    use std::io::Read;
    let mut text = String::new();
    let read = std::fs::File::open(path).and_then(|file| file.take(LONGEST_SOURCE + 1).read_to_string(&mut text));
    match read {
        Ok(length) if length as u64 > LONGEST_SOURCE => Err(Error::at(path, "this file is larger than 8 MB")),
        Ok(_) => Ok(text),
        Err(error) => Err(Error::at(path, format!("cannot read this file: {error}"))),
    }
}

/// A temporary file that can be renamed to `path`, with the permissions of any new file.
fn draft_beside(path: &Path) -> std::io::Result<tempfile::NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    tempfile::Builder::new().prefix(".talesift").make_in(folder, |draft| std::fs::File::create_new(draft))
}

/// A seed for a story that was given none: short enough to read out to a friend.
pub fn fresh_seed() -> u64 {
    use std::hash::BuildHasher;
    std::hash::RandomState::new().hash_one(0) % 1_000_000
}
