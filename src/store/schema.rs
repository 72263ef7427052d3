//! The tables of a story file, and how a story's records go into them and come out.

use rusqlite::types::Type;
use rusqlite::{Connection, Row, params};

use crate::story::{Field, Header, Node, Record, Table, Written};
use crate::world::{Change, Id};

/// "Tale", in ASCII.
pub const APPLICATION_ID: i32 = 0x5461_6c65;
pub const VERSION: i32 = 1;

const TABLES: &str = "
    CREATE TABLE story (revision INTEGER NOT NULL, play TEXT NOT NULL);
    CREATE TABLE header (header TEXT NOT NULL);
    CREATE TABLE nodes (id INTEGER PRIMARY KEY, parent INTEGER, step TEXT NOT NULL, change TEXT NOT NULL);
    CREATE TABLE words (
        entity INTEGER NOT NULL, field TEXT NOT NULL, text TEXT NOT NULL, line TEXT NOT NULL, PRIMARY KEY (entity, field)
    );
    CREATE TABLE drafts (entity INTEGER NOT NULL, field TEXT NOT NULL, text TEXT NOT NULL, line TEXT NOT NULL);";

const FIELDS: [(Field, &str); 4] =
    [(Field::Prose, "prose"), (Field::Title, "title"), (Field::Note, "note"), (Field::Narration, "narration")];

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
    if let Some(header) = &record.header {
        db.execute("UPDATE header SET header = ?", [json(header)])?;
    }
    for (statement, all) in [
        ("REPLACE INTO words VALUES (?, ?, ?, ?)", &record.words),
        ("INSERT INTO drafts VALUES (?, ?, ?, ?)", &record.drafts),
    ] {
        for Written { at, field, text, line } in all {
            db.prepare_cached(statement)?.execute(params![at.0, FIELDS[*field as usize].1, text, line])?;
        }
    }
    Ok(true)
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
        let name = row.get_ref(1)?.as_str()?;
        let field = FIELDS.iter().find(|field| field.1 == name).map_or(Field::Prose, |field| field.0);
        Ok(Written { at: Id(row.get::<_, u32>(0)?.into()), field, text: row.get(2)?, line: row.get(3)? })
    };
    let all = |query: &str| db.prepare(query)?.query_map([], written)?.collect::<rusqlite::Result<Vec<_>>>();
    let words = all("SELECT entity, field, text, line FROM words")?;
    let drafts = all("SELECT entity, field, text, line FROM drafts ORDER BY rowid")?;
    Ok((revision, header, Record { table, first_node: 0, nodes, words, drafts, header: None }))
}
