//! The story file: one SQLite file, with nothing beside it at rest.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rusqlite::{Connection, ErrorCode, OpenFlags};

use super::{Error, draft_beside, schema};
use crate::pack::Pack;
use crate::story::{Header, Record, Story, Table};

pub const ENDING: &str = "tale";

pub struct StoryFile {
    db: Connection,
    path: PathBuf,
    /// How many times the file had been saved when this last read or wrote it.
    revision: i64,
}

/// Whether a file is marked as a story. SQLite's header keeps the application's id at byte 68.
pub fn is_story(path: &Path) -> bool {
    let mut header = [0; 72];
    let read = path.is_file() && std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut header)).is_ok();
    read && header.starts_with(b"SQLite format 3\0") && header[68..] == schema::APPLICATION_ID.to_be_bytes()
}

fn connect(path: &Path) -> rusqlite::Result<Connection> {
    // The bundled SQLite reads a name that starts with `file:` as a URI, and `:memory:` as no file at all.
    let db = Connection::open_with_flags(
        Path::new(".").join(path),
        OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX,
    )?;
    db.pragma_update(None, "trusted_schema", false)?;
    Ok(db)
}

fn unreadable(path: &Path, error: rusqlite::Error) -> Error {
    match error.sqlite_error_code() {
        Some(ErrorCode::DatabaseBusy | ErrorCode::CannotOpen | ErrorCode::SystemIoFailure) => {
            Error::at(path, format!("cannot read this story: {error}"))
        }
        _ => Error::at(path, format!("this story file is damaged: {error}")),
    }
}

impl StoryFile {
    /// Saves a story as a new file. It never overwrites, and leaves nothing behind if it fails.
    pub fn create(path: &Path, header: &Header, whole: &Record) -> Result<StoryFile, Error> {
        let failed = |error: &dyn std::fmt::Display| Error::at(path, format!("cannot create this story: {error}"));
        let draft = draft_beside(path).map_err(|error| failed(&error.kind()))?.into_temp_path();
        let write = || {
            let mut db = connect(&draft)?;
            let all = db.transaction()?;
            schema::create(&all, header)?;
            schema::append(&all, 0, whole)?;
            all.commit()
        };
        write().map_err(|error| failed(&error))?;
        draft.persist_noclobber(path).map_err(|refused| match refused.error.kind() {
            std::io::ErrorKind::AlreadyExists => {
                Error::at(path, "there is already a file of this name, and a new story never overwrites one")
            }
            _ => failed(&refused.error),
        })?;
        Ok(StoryFile { db: connect(path).map_err(|error| failed(&error))?, path: path.into(), revision: 1 })
    }

    fn connect_to_story(path: &Path) -> Result<Connection, Error> {
        std::fs::File::open(path).map_err(|error| Error::at(path, format!("cannot open this story: {error}")))?;
        if !is_story(path) {
            return Err(Error::at(path, "this is not a Talesift story"));
        }
        let db = connect(path).map_err(|error| unreadable(path, error))?;
        match db.pragma_query_value(None, "user_version", |row| row.get(0)).map_err(|error| unreadable(path, error))? {
            schema::VERSION => Ok(db),
            other => Err(Error::at(
                path,
                format!(
                    "this story is in format {other}, and this Talesift reads format {}; update Talesift",
                    schema::VERSION
                ),
            )),
        }
    }

    /// Opens a story where it was left. The file is not written to until it is saved.
    pub fn open(path: &Path) -> Result<(StoryFile, Story), Error> {
        let mut db = StoryFile::connect_to_story(path)?;
        let (revision, mut header, record) =
            db.transaction().and_then(|snapshot| schema::read(&snapshot)).map_err(|error| unreadable(path, error))?;
        header.layers.iter_mut().for_each(|layer| layer.origin = format!("{}/", path.display()));
        let (pack, left_out) = Pack::load_what_fits(&header.layers)?;
        let mut story = Story::restore(Arc::new(pack), header, record)
            .map_err(|cause| Error::at(path, format!("this story file is damaged: {cause}")))?;
        story.note_left_out(left_out);
        Ok((StoryFile { db, path: path.into(), revision }, story))
    }

    /// How a story was left, without opening it.
    pub fn peek(path: &Path) -> Result<Table, Error> {
        schema::table(&StoryFile::connect_to_story(path)?)
            .map(|(_, table)| table)
            .map_err(|error| unreadable(path, error))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// How many times it has been saved.
    pub(super) fn revision_of(path: &Path) -> Option<i64> {
        schema::table(&StoryFile::connect_to_story(path).ok()?).ok().map(|(revision, _)| revision)
    }

    /// Writes what has been saved to a file that is empty.
    pub(super) fn copy_into(&self, empty: &Path) -> Option<()> {
        self.db.execute("VACUUM INTO ?", [std::path::absolute(empty).ok()?.to_str()?]).ok().map(drop)
    }

    /// Says why nothing could be saved, if that can be known without trying.
    pub fn check_writable(&self) -> Result<(), Error> {
        match std::fs::metadata(&self.path) {
            Err(_) => Err(Error::at(&self.path, "this story's file has been moved or deleted")),
            Ok(about) if about.permissions().readonly() || self.db.is_readonly(rusqlite::MAIN_DB) == Ok(true) => {
                Err(Error::at(&self.path, "this story's file is read-only"))
            }
            Ok(_) => Ok(()),
        }
    }

    /// Adds what is new, in one transaction. If that fails, the record must be saved again with the next one.
    pub fn save(&mut self, unsaved: &Record) -> Result<(), Error> {
        self.check_writable()?;
        let mut write = || {
            let all = self.db.transaction()?;
            let current = schema::append(&all, self.revision, unsaved)?;
            all.commit().map(|()| current)
        };
        match write() {
            Ok(true) => self.revision += 1,
            Ok(false) => {
                return Err(Error::at(
                    &self.path,
                    "another window or command has changed this story since it was opened",
                ));
            }
            Err(error) => return Err(Error::at(&self.path, format!("cannot save this story: {error}"))),
        }
        Ok(())
    }
}
