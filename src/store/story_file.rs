//! The story file: one SQLite file, with nothing beside it at rest.
//!
//! No connection outlives a read or a save, so it does not matter that a sync tool replaces the file in between.

use std::fmt;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior};

use super::schema::{self, Seal};
use super::{Error, draft_beside, format_1, journal, place, unused_path};
use crate::pack::Pack;
use crate::story::{Bookmark, Record, Story};

pub const ENDING: &str = "tale";

pub struct StoryFile {
    path: PathBuf,
    /// What the file held when this last read or wrote it.
    seal: Seal,
    /// For a file that is still in format 1, the whole story. Its seal is the checksum of its bytes.
    migration: Option<Box<Record>>,
}

/// Why a story cannot be opened or saved.
#[derive(Clone, Debug, PartialEq)]
pub enum Trouble {
    /// With what is wrong.
    Damaged(PathBuf, String),
    /// The file has come to hold another version.
    Changed(PathBuf),
    Other(Error),
}

impl From<Error> for Trouble {
    fn from(error: Error) -> Trouble {
        Trouble::Other(error)
    }
}

impl From<Trouble> for Error {
    fn from(trouble: Trouble) -> Error {
        match trouble {
            Trouble::Damaged(path, cause) => Error::at(&path, format!("this story file is damaged: {cause}")),
            Trouble::Changed(path) => {
                Error::at(&path, "another window or program has changed this story since it was opened")
            }
            Trouble::Other(error) => error,
        }
    }
}

fn other(path: &Path, cause: impl fmt::Display) -> Trouble {
    Trouble::Other(Error::at(path, cause))
}

/// How many of the bytes that mark a file as a story are wrong, or none if a whole sector at its start is blank.
/// SQLite's header keeps the application's id at byte 68.
fn wrong_marks(path: &Path) -> Option<usize> {
    let mut start = [1; 512];
    if !path.is_file() || std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_err() {
        return Some(usize::MAX);
    }
    let marks = b"SQLite format 3\0".iter().copied().chain(schema::APPLICATION_ID.to_be_bytes());
    let found = start[..16].iter().chain(&start[68..72]);
    (start != [0; 512]).then(|| marks.zip(found).filter(|(mark, found)| mark != *found).count())
}

/// Whether a file is marked as a story, if only as a damaged one.
pub fn is_story(path: &Path) -> bool {
    wrong_marks(path).map_or(path.extension().is_some_and(|ending| ending == ENDING), |wrong| wrong <= 2)
}

pub(super) fn connect(path: &Path) -> rusqlite::Result<Connection> {
    // The bundled SQLite reads a name that starts with `file:` as a URI, and `:memory:` as no file at all.
    let db = Connection::open_with_flags(
        Path::new(".").join(path),
        OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX,
    )?;
    // A story may come from anyone, and nothing in it is to be run.
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_VIEW, false)?;
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_TRIGGER, false)?;
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_TRUSTED_SCHEMA, false)?;
    db.pragma_update(None, "ignore_check_constraints", true)?;
    Ok(db)
}

fn unreadable(path: &Path, error: rusqlite::Error) -> Trouble {
    match error.sqlite_error_code() {
        Some(ErrorCode::DatabaseBusy | ErrorCode::CannotOpen | ErrorCode::SystemIoFailure | ErrorCode::ReadOnly) => {
            other(path, format!("cannot read this story: {error}"))
        }
        _ => Trouble::Damaged(path.into(), error.to_string()),
    }
}

/// A connection to a story, and whether that is in format 1.
fn connect_to_story(path: &Path) -> Result<(Connection, bool), Trouble> {
    std::fs::File::open(path).map_err(|error| other(path, format!("cannot open this story: {error}")))?;
    if !is_story(path) {
        return Err(other(path, "this is not a Talesift story"));
    } else if wrong_marks(path) != Some(0) {
        return Err(Trouble::Damaged(path.into(), "its first bytes are not as they were saved".into()));
    }
    let db = connect(path).map_err(|error| unreadable(path, error))?;
    match db.pragma_query_value(None, "user_version", |row| row.get(0)).map_err(|error| unreadable(path, error))? {
        version @ (1 | schema::VERSION) => Ok((db, version == 1)),
        ..=0 => Err(Trouble::Damaged(path.into(), "it has no format".into())),
        later => Err(other(
            path,
            format!(
                "this story is in format {later}, and this Talesift reads up to format {}; update Talesift, or if no \
                 later one saved it, it is damaged",
                schema::VERSION
            ),
        )),
    }
}

/// The whole story, checked, with its seal unless it is in format 1.
pub(super) fn read(path: &Path) -> Result<(Option<Seal>, Record), Trouble> {
    let (mut db, is_old) = connect_to_story(path)?;
    let mut read = || {
        let snapshot = db.transaction()?;
        if snapshot.query_row("PRAGMA integrity_check(1)", [], |row| row.get::<_, String>(0))? != "ok" {
            return Err(schema::fault("its pages do not fit together"));
        }
        match is_old {
            true => format_1::read(&snapshot).map(|whole| (None, whole)),
            false => schema::read(&snapshot).map(|(seal, whole)| (Some(seal), whole)),
        }
    };
    read().map_err(|error| unreadable(path, error))
}

fn bytes_of(path: &Path) -> Result<Vec<u8>, Trouble> {
    std::fs::read(path).map_err(|error| other(path, format!("cannot read this story: {error}")))
}

impl StoryFile {
    /// Saves a whole story as a new file. It never overwrites, and leaves nothing behind if it fails.
    pub fn create(path: &Path, whole: &Record) -> Result<StoryFile, Error> {
        let failed = |error: &dyn fmt::Display| Error::at(path, format!("cannot create this story: {error}"));
        let draft = draft_beside(path).map_err(|error| failed(&error.kind()))?;
        let write = || {
            let mut db = connect(draft.path())?;
            let all = db.transaction()?;
            schema::create(&all)?;
            let seal = schema::append(&all, whole)?;
            all.commit().map(|()| seal)
        };
        let seal = write().map_err(|error| failed(&error))?;
        place(draft, path).map_err(|error| match error.kind() {
            std::io::ErrorKind::AlreadyExists => {
                Error::at(path, "there is already a file of this name, and a new story never overwrites one")
            }
            _ => failed(&error),
        })?;
        Ok(StoryFile { path: path.into(), seal, migration: None })
    }

    /// Opens a story where it was left. The file is not written to until it is saved.
    pub fn open(path: &Path) -> Result<(StoryFile, Story), Trouble> {
        journal::discard_if_foreign(path);
        let (seal, mut whole) = read(path)?;
        let file = match seal {
            Some(seal) => StoryFile { path: path.into(), seal, migration: None },
            None => StoryFile {
                path: path.into(),
                seal: crc32fast::hash(&bytes_of(path)?),
                migration: Some(whole.clone().into()),
            },
        };
        let layers = whole.header.as_mut().map_or(&mut [][..], |header| &mut header.layers);
        layers.iter_mut().for_each(|layer| layer.origin = format!("{}/", path.display()));
        let (pack, left_out) = Pack::load_what_fits(layers).map_err(Error::from)?;
        let mut story =
            Story::restore(Arc::new(pack), whole).map_err(|cause| Trouble::Damaged(path.into(), cause.0))?;
        story.note_left_out(left_out);
        Ok((file, story))
    }

    /// How a story was left, without opening it.
    pub fn peek(path: &Path) -> Result<Bookmark, Trouble> {
        journal::discard_if_foreign(path);
        let (db, is_old) = connect_to_story(path)?;
        let bookmark =
            if is_old { format_1::bookmark(&db) } else { schema::bookmark(&db).map(|(_, bookmark)| bookmark) };
        bookmark.map_err(|error| unreadable(path, error))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether another file has just what this one had when it was last read or written.
    pub(super) fn is_like(&self, other: &Path) -> bool {
        connect_to_story(other).is_ok_and(|(db, _)| schema::bookmark(&db).is_ok_and(|(seal, _)| seal == self.seal))
    }

    /// Says why nothing could be saved, if that can be known without trying.
    pub fn check_writable(&self) -> Result<(), Error> {
        match std::fs::metadata(&self.path) {
            Err(_) => Err(Error::at(&self.path, "this story's file has been moved or deleted")),
            Ok(about)
                if about.permissions().readonly()
                    || connect(&self.path).is_ok_and(|db| db.is_readonly(rusqlite::MAIN_DB) == Ok(true)) =>
            {
                Err(Error::at(&self.path, "this story's file is read-only"))
            }
            Ok(_) => Ok(()),
        }
    }

    /// Adds what is new, in one transaction. If that fails, the record must be saved again with the next one.
    pub fn save(&mut self, unsaved: &Record) -> Result<(), Trouble> {
        self.check_writable()?;
        let (mut db, is_old) = connect_to_story(&self.path)?;
        if is_old != self.migration.is_some() {
            return Err(Trouble::Changed(self.path.clone()));
        } else if is_old {
            self.keep_format_1()?;
        }
        let mut write = || {
            let all = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
            match &self.migration {
                // This fails if someone else has just done it.
                Some(whole) => _ = format_1::clear(&all).and_then(|()| schema::append(&all, whole))?,
                None if schema::bookmark(&all)?.0 != self.seal => return Ok(None),
                None => {}
            }
            let seal = schema::append(&all, unsaved)?;
            all.commit().map(|()| Some(seal))
        };
        let seal = write().map_err(|error| other(&self.path, format!("cannot save this story: {error}")))?;
        (self.seal, self.migration) = (seal.ok_or_else(|| Trouble::Changed(self.path.clone()))?, None);
        Ok(())
    }

    /// Copies the file as it is to a name beside it, unless an earlier try has.
    fn keep_format_1(&self) -> Result<(), Trouble> {
        let bytes = bytes_of(&self.path)?;
        if crc32fast::hash(&bytes) != self.seal {
            return Err(Trouble::Changed(self.path.clone()));
        }
        let wanted = self.named("format 1");
        if std::fs::read(&wanted).is_ok_and(|kept| kept == bytes) {
            return Ok(());
        }
        let kept = super::write_new(&unused_path(&wanted), &bytes);
        kept.map_err(|error| {
            other(&self.path, format!("cannot back this story up before changing its format: {error}"))
        })
    }

    /// The path of `NAME (remark).tale` beside it.
    pub(super) fn named(&self, remark: &str) -> PathBuf {
        let mut name = self.path.file_stem().unwrap_or_default().to_owned();
        name.push(format!(" ({remark}).{ENDING}"));
        self.path.with_file_name(name)
    }
}
