//! The tables of a story file, and how a story's records go into them and come out.
//!
//! Every row has a checksum. The one row of `story` also has the total of the header's and the nodes', so a row that is
//! missing is noticed too, and its own checksum tells any two versions of a story apart.

use rusqlite::types::Type;
use rusqlite::{Connection, Row, params};

use crate::story::{Bookmark, Field, Header, Node, Record, Written};
use crate::world::{Change, Id};

/// "Tale", in ASCII.
pub const APPLICATION_ID: i32 = 0x5461_6c65;
pub const VERSION: i32 = 2;

/// Each table starts on the page that it did in format 1, which `rescue` relies on.
const TABLES: &str = "
    CREATE TABLE story (revision INTEGER NOT NULL, play TEXT NOT NULL, total INTEGER, sum INTEGER);
    CREATE TABLE header (header TEXT NOT NULL, sum INTEGER);
    CREATE TABLE nodes (
        id INTEGER PRIMARY KEY, parent INTEGER, step TEXT NOT NULL, change TEXT NOT NULL, splices TEXT, sum INTEGER
    );
    CREATE TABLE words (
        entity INTEGER NOT NULL, field TEXT NOT NULL, text TEXT NOT NULL, line TEXT NOT NULL, sum INTEGER,
        PRIMARY KEY (entity, field)
    );";

const FIELDS: [(Field, &str); 4] =
    [(Field::Prose, "prose"), (Field::Title, "title"), (Field::Note, "note"), (Field::Narration, "narration")];

/// The checksum of all that a story file holds.
pub type Seal = u32;

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("records are plain data")
}

pub fn fault(what: &str) -> rusqlite::Error {
    rusqlite::Error::ToSqlConversionFailure(what.into())
}

pub fn parsed<T: serde::de::DeserializeOwned>(row: &Row, column: usize) -> rusqlite::Result<T> {
    serde_json::from_str(row.get_ref(column)?.as_str()?)
        .map_err(|error| rusqlite::Error::FromSqlConversionFailure(column, Type::Text, error.into()))
}

fn checksum(numbers: &[i64], texts: &[&str]) -> u32 {
    let mut sum = crc32fast::Hasher::new();
    numbers.iter().for_each(|number| sum.update(&number.to_le_bytes()));
    for text in texts {
        sum.update(&(text.len() as u64).to_le_bytes());
        sum.update(text.as_bytes());
    }
    sum.finalize()
}

/// The checksum in the last column of a row, if it is that of the other columns.
pub fn verified(row: &Row) -> rusqlite::Result<u32> {
    let last = row.as_ref().column_count() - 1;
    let (mut numbers, mut texts) = (Vec::new(), Vec::new());
    for column in 0..last {
        match row.get_ref(column)? {
            value if value.data_type() == Type::Text => texts.push(value.as_str()?),
            value => numbers.push(value.as_i64_or_null()?.unwrap_or(-1)),
        }
    }
    let sum = checksum(&numbers, &texts);
    if row.get::<_, u32>(last) == Ok(sum) { Ok(sum) } else { Err(fault("a part of it is not as it was saved")) }
}

/// Makes the tables of a story that has nothing in it yet.
pub fn create(db: &Connection) -> rusqlite::Result<()> {
    db.pragma_update(None, "application_id", APPLICATION_ID)?;
    db.execute_batch(TABLES)?;
    start(db)
}

/// Readies empty tables for a whole story.
pub fn start(db: &Connection) -> rusqlite::Result<()> {
    db.pragma_update(None, "user_version", VERSION)?;
    db.execute_batch("INSERT INTO header VALUES ('', 0); INSERT INTO story VALUES (0, '', 0, 0);")
}

pub fn append(db: &Connection, record: &Record) -> rusqlite::Result<Seal> {
    let first = record.first_node as i64;
    let kept = "SELECT total - (SELECT coalesce(sum(sum), 0) FROM nodes WHERE id >= ?) FROM story";
    let mut total: i64 = db.query_row(kept, [first], |row| row.get(0))?;
    db.execute("DELETE FROM nodes WHERE id >= ?", [first])?;
    for (node, id) in record.nodes.iter().zip(first..) {
        let (parent, step, splices) = (node.parent.map(|parent| parent as i64), json(&node.step), json(&node.splices));
        let sum = checksum(&[id, parent.unwrap_or(-1)], &[&step, &node.change.0, &splices]);
        let values = params![id, parent, step, node.change.0, splices, sum];
        db.prepare_cached("INSERT INTO nodes VALUES (?, ?, ?, ?, ?, ?)")?.execute(values)?;
        total += i64::from(sum);
    }
    if let Some(header) = record.header.as_ref().map(json) {
        let sum = checksum(&[], &[&header]);
        total += i64::from(sum) - db.query_row("SELECT sum FROM header", [], |row| row.get::<_, i64>(0))?;
        db.execute("UPDATE header SET header = ?, sum = ?", params![header, sum])?;
    }
    for Written { at, field, text, line } in &record.words {
        let field = FIELDS[*field as usize].1;
        let values = params![at.0, field, text, line, checksum(&[at.0], &[field, text, line])];
        db.prepare_cached("REPLACE INTO words VALUES (?, ?, ?, ?, ?)")?.execute(values)?;
    }
    let play = json(&record.bookmark);
    let seal = checksum(&[total], &[&play]);
    db.execute("UPDATE story SET revision = revision + 1, play = ?, total = ?, sum = ?", params![play, total, seal])?;
    Ok(seal)
}

fn story_row(db: &Connection) -> rusqlite::Result<(Seal, Bookmark, i64)> {
    db.query_row("SELECT play, total, sum FROM story", [], |row| Ok((verified(row)?, parsed(row, 0)?, row.get(1)?)))
}

pub fn bookmark(db: &Connection) -> rusqlite::Result<(Seal, Bookmark)> {
    story_row(db).map(|(seal, bookmark, _)| (seal, bookmark))
}

/// From a row that starts with `id, parent, step, change`, and without its splices.
pub fn node(row: &Row) -> rusqlite::Result<Node> {
    let parent = row.get::<_, Option<u32>>(1)?.map(|parent| parent as usize);
    Ok(Node { parent, step: parsed(row, 2)?, change: Change(row.get(3)?), splices: Vec::new() })
}

/// From a row that starts with `entity, field, text, line`.
pub fn written(row: &Row) -> rusqlite::Result<Written> {
    let name = row.get_ref(1)?.as_str()?;
    let field = FIELDS.iter().find(|field| field.1 == name).map_or(Field::Prose, |field| field.0);
    Ok(Written { at: Id(row.get::<_, u32>(0)?.into()), field, text: row.get(2)?, line: row.get(3)? })
}

pub fn rows<T>(
    db: &Connection,
    query: &str,
    read: impl FnMut(&Row) -> rusqlite::Result<T>,
) -> rusqlite::Result<Vec<T>> {
    db.prepare(query)?.query_map([], read)?.collect()
}

pub fn read(db: &Connection) -> rusqlite::Result<(Seal, Record)> {
    let (seal, bookmark, mut total) = story_row(db)?;
    let mut count = |row: &Row| verified(row).map(|sum| total = total.wrapping_sub(sum.into()));
    let header: Header = db.query_row("SELECT header, sum FROM header", [], |row| count(row).and(parsed(row, 0)))?;
    let nodes = rows(db, "SELECT id, parent, step, change, splices, sum FROM nodes ORDER BY id", |row| {
        count(row)?;
        Ok(Node { splices: parsed(row, 4)?, ..node(row)? })
    })?;
    let words = rows(db, "SELECT entity, field, text, line, sum FROM words", |row| verified(row).and(written(row)))?;
    if total != 0 {
        return Err(fault("a part of it is missing"));
    }
    Ok((seal, Record { bookmark, first_node: 0, nodes, words, header: Some(header) }))
}
