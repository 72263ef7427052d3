//! Gets what prose it can out of a damaged story file. It works on copies, and never touches the file.

use std::collections::BTreeMap;
use std::path::Path;

use rusqlite::{Connection, Row};

use super::schema::{self, parsed};
use super::story_file::connect;
use crate::story::{Field, Splice, Written};
use crate::world::Id;

const PAGE: usize = 4096;
/// How many times a table is taken up again beyond a place that cannot be read, each time further on.
const MOST_LEAPS: i64 = 2000;

type Found = BTreeMap<(Id, Field), Written>;

/// Each passage, title and note that can be read, as it last stood in any telling, in the order of the story.
pub fn salvage(story: &Path) -> Vec<Written> {
    let (mut whole, mut pieced) = (Found::new(), Found::new());
    let mut bytes = std::fs::read(story).unwrap_or_default();
    bytes.resize(bytes.len().div_ceil(PAGE).max(1) * PAGE, 0);
    // The first page says where the tables are. If it is what is damaged, a new story's will do.
    for renews_first_page in [false, true] {
        _ = search(&bytes, renews_first_page, &mut whole, &mut pieced);
    }
    pieced.append(&mut whole);
    pieced.into_values().filter(|each| each.field != Field::Narration && !each.text.trim().is_empty()).collect()
}

/// The same as plain text, with each passage under its line.
pub fn as_text(all: &[Written]) -> String {
    let show = |Written { field, text, line, .. }: &Written| match field {
        Field::Title => format!("[Title of: {line}]\n{text}\n\n"),
        Field::Note => format!("[Private note on: {line}]\n{text}\n\n"),
        _ if line.is_empty() => format!("{text}\n\n"),
        _ => format!("[{line}]\n{text}\n\n"),
    };
    all.iter().map(show).collect()
}

fn search(bytes: &[u8], renews_first_page: bool, whole: &mut Found, pieced: &mut Found) -> Option<()> {
    let copy = tempfile::NamedTempFile::new().ok()?;
    let mut bytes = bytes.to_vec();
    if renews_first_page {
        schema::create(&connect(copy.path()).ok()?).ok()?;
        bytes[..PAGE].copy_from_slice(std::fs::read(copy.path()).ok()?.get(..PAGE)?);
    }
    // With no count of pages in the header, SQLite goes by the length of the file, which may have been cut short.
    bytes[28..32].fill(0);
    std::fs::write(copy.path(), bytes).ok()?;
    let db = connect(copy.path()).ok()?;

    each_row(&db, "entity, field, text, line", "words", |row| {
        let written = schema::written(row)?;
        whole.insert((written.at, written.field), written);
        Ok(())
    });
    let mut replayed = Found::new();
    each_row(&db, "splices", "nodes", |row| {
        for splice in parsed::<Vec<Splice>>(row, 0)? {
            let Splice { at, field, .. } = splice;
            let start = || Written { at, field, text: String::new(), line: splice.line.clone() };
            let text = &mut replayed.entry((at, field)).or_insert_with(start).text;
            if !splice.apply(text, true) {
                *text += &format!(" […] {}", splice.put);
            }
        }
        Ok(())
    });
    // A passage that fails its checksum has lost something, which its steps may still have.
    each_row(&db, "entity, field, text, line, sum", "words", |row| {
        let (Written { at, field, .. }, is_sound) = (schema::written(row)?, schema::verified(row).is_ok());
        if !is_sound && replayed.contains_key(&(at, field)) {
            whole.remove(&(at, field));
        }
        Ok(())
    });
    pieced.append(&mut replayed);
    Some(())
}

/// Reads every row of a table that can be reached.
fn each_row(db: &Connection, columns: &str, table: &str, mut read: impl FnMut(&Row) -> rusqlite::Result<()>) {
    let (Ok(mut ids), Ok(mut one)) = (
        db.prepare(&format!("SELECT rowid FROM {table} WHERE rowid >= ? ORDER BY rowid LIMIT 1")),
        db.prepare(&format!("SELECT {columns} FROM {table} WHERE rowid = ?")),
    ) else {
        return;
    };
    let (mut next, mut leaps) = (0i64, 0);
    while leaps < MOST_LEAPS && next < i64::MAX {
        match ids.query_row([next], |row| row.get::<_, i64>(0)) {
            Ok(id) if id >= next => {
                _ = one.query_row([id], &mut read);
                (next, leaps) = (id.saturating_add(1), 0);
            }
            Err(rusqlite::Error::QueryReturnedNoRows) => return,
            _ => (next, leaps) = (next.saturating_add(1 + leaps / 20), leaps + 1),
        }
    }
}
