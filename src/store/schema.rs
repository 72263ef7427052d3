//! The tables of a story file, and how a story's records go into them and come out.

use rusqlite::types::Type;
use rusqlite::{Connection, OptionalExtension, Row, params};

use crate::story::{Field, Header, Node, Record, Table, Written};
use crate::world::{Change, Id};

/// "Tale", in ASCII.
pub const APPLICATION_ID: i32 = 0x5461_6c65;
pub const VERSION: i32 = 1;

const TABLES: &str = "
    CREATE TABLE story (revision INTEGER NOT NULL, play TEXT NOT NULL);
    CREATE TABLE header (header TEXT NOT NULL);
    CREATE TABLE nodes (id INTEGER PRIMARY KEY, parent INTEGER, step TEXT NOT NULL, change TEXT NOT NULL);
    CREATE TABLE words (id INTEGER PRIMARY KEY, entity INTEGER NOT NULL, field TEXT NOT NULL, text TEXT NOT NULL, line TEXT NOT NULL);
    CREATE INDEX words_by_place ON words (entity, field, id);";

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("records are plain data")
}

fn parsed<T: serde::de::DeserializeOwned>(row: &Row, column: usize) -> rusqlite::Result<T> {
    serde_json::from_str(row.get_ref(column)?.as_str()?)
        .map_err(|error| rusqlite::Error::FromSqlConversionFailure(column, Type::Text, error.into()))
}

pub fn create(db: &Connection, header: &Header) -> rusqlite::Result<()> {
    db.pragma_update(None, "application_id", APPLICATION_ID)?;
    db.pragma_update(None, "user_version", VERSION)?;
    db.execute_batch(TABLES)?;
    db.execute("INSERT INTO header VALUES (?)", [json(header)])?;
    db.execute("INSERT INTO story VALUES (0, '')", []).map(drop)
}

/// Adds a record, if the file is still at `revision`. It says whether it was.
pub fn append(db: &Connection, revision: i64, record: &Record) -> rusqlite::Result<bool> {
    if db.execute(
        "UPDATE story SET revision = revision + 1, play = ? WHERE revision = ?",
        params![json(&record.table), revision],
    )? == 0
    {
        return Ok(false);
    }
    for (node, id) in record.nodes.iter().zip(record.first_node as i64..) {
        let values = params![id, node.parent.map(|parent| parent as i64), json(&node.step), node.change.0];
        db.prepare_cached("INSERT INTO nodes VALUES (?, ?, ?, ?)")?.execute(values)?;
    }
    record.words.iter().try_for_each(|written| append_words(db, written)).map(|()| true)
}

/// Every version of a passage is kept, but for those that the next one only adds to.
fn append_words(db: &Connection, written: &Written) -> rusqlite::Result<()> {
    let field = if written.field == Field::Title { "title" } else { "prose" };
    let mut latest =
        db.prepare_cached("SELECT id, text FROM words WHERE entity = ? AND field = ? ORDER BY id DESC LIMIT 1")?;
    let latest: Option<(i64, String)> =
        latest.query_row(params![written.at.0, field], |row| row.try_into()).optional()?;
    let id = latest.filter(|(_, earlier)| only_adds_to(earlier, &written.text)).map(|(id, _)| id);
    db.prepare_cached("REPLACE INTO words VALUES (?, ?, ?, ?, ?)")?
        .execute(params![id, written.at.0, field, written.text, written.line])
        .map(drop)
}

/// Whether `later` is `earlier` with something typed in at one place.
fn only_adds_to(earlier: &str, later: &str) -> bool {
    let same_start = earlier.bytes().zip(later.bytes()).take_while(|(a, b)| a == b).count();
    later.as_bytes()[same_start..].ends_with(&earlier.as_bytes()[same_start..])
}

pub fn table(db: &Connection) -> rusqlite::Result<(i64, Table)> {
    db.query_row("SELECT revision, play FROM story", [], |row| Ok((row.get(0)?, parsed(row, 1)?)))
}

pub fn read(db: &Connection) -> rusqlite::Result<(i64, Header, Record)> {
    let (revision, table) = table(db)?;
    let header = db.query_row("SELECT header FROM header", [], |row| parsed(row, 0))?;
    let node = |row: &Row| {
        Ok(Node {
            parent: row.get::<_, Option<u32>>(0)?.map(|parent| parent as usize),
            step: parsed(row, 1)?,
            change: Change(row.get(2)?),
        })
    };
    let nodes = db
        .prepare("SELECT parent, step, change FROM nodes ORDER BY id")?
        .query_map([], node)?
        .collect::<Result<_, _>>()?;
    let written = |row: &Row| {
        let field = if row.get_ref(1)?.as_str()? == "title" { Field::Title } else { Field::Prose };
        Ok(Written { at: Id(row.get::<_, u32>(0)?.into()), field, text: row.get(2)?, line: row.get(3)? })
    };
    let mut latest = db.prepare("SELECT entity, field, text, line, max(id) FROM words GROUP BY entity, field")?;
    let words = latest.query_map([], written)?.collect::<Result<_, _>>()?;
    Ok((revision, header, Record { table, first_node: 0, nodes, words }))
}
