//! Files: the story file and its backups, a designer's pack folder, and dictionaries.

mod backup;
mod dictionary;
mod document;
mod folder;
mod format_1;
mod journal;
mod rescue;
mod salvage;
mod saver;
mod schema;
mod story_file;
mod watch;
mod world_file;

pub use backup::{Backup, Backups};
pub use dictionary::{dictionaries, read_dictionary};
pub use document::*;
pub use folder::{check_vacant, load_pack, read_pack, write_pack};
pub use rescue::Rescue;
pub use salvage::{as_text, salvage};
pub use saver::{Saver, Saving, save_on_signals};
pub use story_file::{ENDING, StoryFile, Trouble, is_story};
pub use watch::{Loaded, Watch};
pub use world_file::{Installed, WORLD_ENDING, world_bytes, write_world};

use std::fmt;
use std::io::Read;
use std::path::{Path, PathBuf};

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

impl From<crate::simulation::Refusal> for Error {
    fn from(refusal: crate::simulation::Refusal) -> Error {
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
    read_text(
        std::fs::File::open(path).map_err(|error| Error::at(path, format!("cannot read this file: {error}")))?,
        path,
    )
}

/// UTF-8, or whatever its byte order mark says. Every line then ends in a line feed.
fn read_text(source: impl Read, path: &Path) -> Result<String, Error> {
    let mut bytes = Vec::new();
    match source.take(LONGEST_SOURCE + 1).read_to_end(&mut bytes) {
        Ok(length) if length as u64 > LONGEST_SOURCE => return Err(Error::at(path, "this file is larger than 8 MB")),
        Ok(_) => {}
        Err(error) => return Err(Error::at(path, format!("cannot read this file: {error}"))),
    }
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    match text.lines().zip(1..).find(|(line, _)| is_malformed && line.contains(char::REPLACEMENT_CHARACTER)) {
        Some((_, line)) => Err(Error(format!(
            "{}:{line}: error: this line has a letter that is not in UTF-8, as when a file is saved as ANSI or Windows-1252; save it as UTF-8",
            path.display()
        ))),
        None => Ok(text),
    }
}

/// A temporary file that can be renamed to `path`, with the permissions of any new file.
fn draft_beside(path: &Path) -> std::io::Result<tempfile::NamedTempFile> {
    tempfile::Builder::new().prefix(".talesift").make_in(folder_of(path), |draft| std::fs::File::create_new(draft))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Gives a finished draft a name that no file has, and waits until that is on the disk.
fn place(draft: tempfile::NamedTempFile, path: &Path) -> std::io::Result<()> {
    draft.as_file().sync_all()?;
    journal::discard_if_orphaned(path)?;
    draft.persist_noclobber(path).map_err(|refused| refused.error)?;
    // Not every system lets a folder be synced.
    _ = std::fs::File::open(folder_of(path)).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Writes a file whole or not at all, with any folders that it needs. It never overwrites.
pub fn write_new(path: &Path, contents: &[u8]) -> std::io::Result<()> {
    std::fs::create_dir_all(folder_of(path))?;
    let mut draft = draft_beside(path)?;
    std::io::Write::write_all(&mut draft, contents)?;
    place(draft, path)
}

/// `wanted`, or if a file has that name, the same with a number.
pub fn unused_path(wanted: &Path) -> PathBuf {
    let numbered = |number: u32| {
        let mut name = wanted.file_stem().unwrap_or_default().to_owned();
        name.push(format!(" {number}."));
        name.push(wanted.extension().unwrap_or_default());
        wanted.with_file_name(name)
    };
    let mut all = std::iter::once(wanted.into()).chain((2..).map(numbered));
    all.find(|path: &PathBuf| path.symlink_metadata().is_err()).unwrap_or_default()
}

/// A seed for a story that was given none: short enough to read out to a friend.
pub fn fresh_seed() -> u64 {
    use std::hash::BuildHasher;
    std::hash::RandomState::new().hash_one(0) % 1_000_000
}
