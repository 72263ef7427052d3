//! Reads a story file of format 1, where the words were one table beside the tree of steps, shared by every branch.

use std::collections::BTreeMap;

use rusqlite::Connection;
use serde::Deserialize;

use super::schema::{self, fault, parsed, rows};
use crate::prose::from_format_1;
use crate::story::{Bookmark, Field, Node, Record, Rewrite, Splice, Step, Written};
use crate::world::{Change, Id};

type Texts = BTreeMap<(Id, Field), String>;

#[derive(Deserialize)]
struct Play {
    at: usize,
}

/// What a replacement or a new name did to the words. Undo and redo passed over a passage that had been written in since.
#[derive(Deserialize)]
struct Edit {
    #[serde(default)]
    rewrites: Vec<Rewrite>,
}

fn upgraded(field: Field, text: &str) -> String {
    if matches!(field, Field::Prose | Field::Narration) { from_format_1(text) } else { text.into() }
}

pub fn bookmark(db: &Connection) -> rusqlite::Result<Bookmark> {
    let (mut bookmark, Play { at }) =
        db.query_row("SELECT play FROM story", [], |row| Ok((parsed::<Bookmark>(row, 0)?, parsed(row, 0)?)))?;
    for (number, branch) in bookmark.branches.iter_mut().enumerate() {
        branch.at = if number == bookmark.branch { at } else { branch.tip };
    }
    Ok(bookmark)
}

/// The whole story, in which every branch reads as it did.
pub fn read(db: &Connection) -> rusqlite::Result<Record> {
    let header = db.query_row("SELECT header FROM header", [], |row| parsed(row, 0))?;
    let steps = rows(db, "SELECT id, parent, step, change FROM nodes ORDER BY id", |row| {
        let upgrade = |each: Rewrite| Rewrite {
            before: upgraded(each.field, &each.before),
            after: upgraded(each.field, &each.after),
            ..each
        };
        Ok((schema::node(row)?, parsed::<Edit>(row, 2)?.rewrites.into_iter().map(upgrade).collect::<Vec<_>>()))
    })?;
    let written = |query| {
        rows(db, query, |row| {
            schema::written(row).map(|each| Written { text: upgraded(each.field, &each.text), ..each })
        })
    };
    let words = written("SELECT entity, field, text, line FROM words")?;
    let drafts = written("SELECT entity, field, text, line FROM drafts ORDER BY rowid")?;
    let (nodes, rewrites): (Vec<_>, Vec<_>) = steps.into_iter().unzip();
    let mut record = Record { bookmark: bookmark(db)?, first_node: 0, nodes, words, header: Some(header) };
    record.check().map_err(|refusal| fault(&refusal.0))?;
    splice_in(&mut record, &rewrites, drafts);
    Ok(record)
}

/// Puts the words into the tree. The first node has them as undoing everything would have left them.
fn splice_in(Record { bookmark, nodes, words, .. }: &mut Record, rewrites: &[Vec<Rewrite>], mut drafts: Vec<Written>) {
    let mut texts: Texts = words.iter().map(|each| ((each.at, each.field), each.text.clone())).collect();
    let (mut is_on_path, mut here) = (vec![false; nodes.len()], Some(bookmark.branches[bookmark.branch].at));
    while let Some(node) = here {
        let made = rewrites[node].iter().rev().filter_map(|each| rewrite(&mut texts, each, false));
        nodes[node].splices = Vec::from_iter(made).into_iter().rev().collect();
        (is_on_path[node], here) = (true, nodes[node].parent);
    }
    let first = words.iter().map(|Written { at, field, line, .. }| Splice {
        line: line.clone(),
        ..Splice::between((*at, *field), "", &texts[&(*at, *field)])
    });
    nodes[0].splices.splice(0..0, first);

    let mut children = vec![Vec::new(); nodes.len()];
    (1..nodes.len()).for_each(|child| children[nodes[child].parent.unwrap_or_default()].push(child));
    let mut stack: Vec<_> = children[0].iter().map(|&child| (child, true)).collect();
    while let Some((node, is_entering)) = stack.pop() {
        if is_entering && !is_on_path[node] {
            nodes[node].splices = rewrites[node].iter().filter_map(|each| rewrite(&mut texts, each, true)).collect();
        } else {
            for splice in &nodes[node].splices {
                _ = splice.apply(texts.entry(splice.place()).or_default(), is_entering);
            }
        }
        if is_entering {
            stack.push((node, false));
            stack.extend(children[node].iter().map(|&child| (child, true)));
        }
    }

    // Earlier drafts, and the old words of rewrites that could no longer be undone, become steps that no branch has.
    for (node, each) in rewrites.iter().enumerate().flat_map(|(node, all)| all.iter().map(move |each| (node, each))) {
        if nodes[node].splices.iter().all(|splice| splice.place() != (each.at, each.field)) {
            drafts.push(Written { at: each.at, field: each.field, text: each.before.clone(), line: String::new() });
        }
    }
    for Written { at, field, text, line } in drafts {
        let splice = Splice::between((at, field), texts.entry((at, field)).or_default(), &text);
        let (change, splices) = (Change("[]".into()), vec![Splice { line, ..splice }]);
        nodes.push(Node { parent: Some(0), step: Step::Writing, change, splices });
    }
}

/// Makes a rewrite or takes it back, if the words are as it needs them, and gives it as a splice.
fn rewrite(texts: &mut Texts, Rewrite { at, field, before, after }: &Rewrite, forwards: bool) -> Option<Splice> {
    let (from, to) = if forwards { (before, after) } else { (after, before) };
    texts.get_mut(&(*at, *field)).filter(|text| *text == from)?.clone_from(to);
    Some(Splice::between((*at, *field), before, after))
}

/// Empties the tables and gives them the columns of today's format.
pub fn clear(db: &Connection) -> rusqlite::Result<()> {
    db.execute_batch(
        "DELETE FROM story; DELETE FROM header; DELETE FROM nodes; DELETE FROM words; DROP TABLE drafts;
        ALTER TABLE story ADD total INTEGER; ALTER TABLE story ADD sum INTEGER;
        ALTER TABLE header ADD sum INTEGER;
        ALTER TABLE nodes ADD splices TEXT; ALTER TABLE nodes ADD sum INTEGER;
        ALTER TABLE words ADD sum INTEGER;",
    )?;
    schema::start(db)
}
