//! Rescue copies: whole stories in the app's folder, kept while their own files cannot be saved.

use std::path::{Path, PathBuf};

use super::{ENDING, Error, StoryFile, unused_path, write_new};
use crate::story::Record;

const FOLDER: &str = "rescue";

/// The rescue copy of a story that is open, if it needs one.
pub struct Rescue {
    folder: PathBuf,
    file: Option<StoryFile>,
    is_current: bool,
}

impl Rescue {
    pub(super) fn new(app_folder: &Path) -> Rescue {
        Rescue { folder: app_folder.join(FOLDER), file: None, is_current: false }
    }

    pub(super) fn fall_behind(&mut self) {
        self.is_current = false;
    }

    /// Brings it up to date. `unsaved` is all that is new since the story's own file was last saved.
    pub(super) fn keep(&mut self, story: &Path, whole: &Record, unsaved: &Record) -> Option<()> {
        let is_current = self.is_current;
        if !self.file.as_mut().is_some_and(|file| is_current && file.path().exists() || file.save(unsaved).is_ok()) {
            std::fs::create_dir_all(&self.folder).ok()?;
            let mut name = story.file_stem()?.to_owned();
            name.push(format!(".{ENDING}"));
            let new = StoryFile::create(&unused_path(&self.folder.join(name)), whole).ok()?;
            self.discard();
            self.file = Some(new);
        }
        self.is_current = true;
        Some(())
    }

    pub(super) fn discard(&mut self) {
        self.file.take().into_iter().for_each(|file| _ = std::fs::remove_file(file.path()));
    }

    /// The copies that have been left behind, in order of name.
    pub fn list(app_folder: &Path) -> Vec<PathBuf> {
        let all = std::fs::read_dir(app_folder.join(FOLDER)).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut all: Vec<_> = all.filter(|path| path.extension().is_some_and(|ending| ending == ENDING)).collect();
        all.sort();
        all
    }

    /// Makes one a story of its own in `folder`, and says where.
    pub fn recover(copy: &Path, folder: &Path) -> Result<PathBuf, Error> {
        let stem = copy.file_stem().unwrap_or_default().to_string_lossy();
        let to = unused_path(&folder.join(format!("{stem} (rescued).{ENDING}")));
        let moved =
            std::fs::read(copy).and_then(|bytes| write_new(&to, &bytes)).and_then(|()| std::fs::remove_file(copy));
        moved.map_err(|error| Error::at(&to, format!("cannot put the rescued story here: {error}")))?;
        Ok(to)
    }
}
