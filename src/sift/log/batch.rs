//! Rows that have been parsed, and the words that they are parsed by.

use rustc_hash::FxHashSet;

use super::asked::Asked;
use super::fault::Fault;
use super::options::{LogOptions, SameId};
use crate::sift::facts::{Fact, tidy};
use crate::sift::value::{Attr, Symbols, Val};

/// With their facts end to end. A row refers to one of its parts by `Val::part` of that part's place in the batch.
#[derive(Default)]
pub(super) struct Batch {
    pub rows: Vec<Row>,
    facts: Vec<Fact>,
    /// What rows change beside adding facts, each with its row's place.
    pub edits: Vec<(usize, Edit)>,
}

#[derive(Clone, Copy)]
pub(super) struct Row {
    pub line: usize,
    /// As it was written.
    pub id: Option<Val>,
    pub role: Role,
    /// Whether it said what its `type` is. If not, it has been made an event.
    pub is_typed: bool,
    pub has_parts: bool,
    /// Where its facts end.
    end: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Row,
    /// An object in this list. It comes before what holds it.
    Part(Attr),
    /// What holds the rows, or stands beside them. It is never an event.
    Thing,
}

#[derive(Clone, Copy)]
pub(super) enum Edit {
    Add(Fact),
    Remove(Fact),
    /// Removes every value.
    Clear(Attr),
}

/// A name that reaches into a list, such as `at.0` or `hits.who`. Its facts are made only if rules ask for them.
pub(super) struct Reach {
    pub name: Attr,
    pub list: Attr,
    pub position: Option<usize>,
    /// What is wanted of the member, if not the member itself.
    pub field: Option<Attr>,
    /// The name of the member at `position`, for a list in a list.
    pub member: Attr,
}

pub(super) struct Words {
    pub id: Attr,
    pub event: Fact,
    pub set: Attr,
    pub remove: Attr,
    pub reaches: Vec<Reach>,
    /// The lists of which two fields are asked by dotted names, which would pair one object's with another's.
    pub crossed: Vec<(Attr, [String; 2])>,
    has_ids: bool,
    keeps_id: bool,
}

impl Words {
    pub fn new(symbols: &mut Symbols, asked: &Asked, options: &LogOptions) -> Words {
        let dots = |name: &str| name.match_indices('.').map(|(at, _)| at).collect::<Vec<_>>();
        let names = asked.attributes.iter().chain(&options.order_by);
        // What is asked through a list is asked of its members in turn.
        let tails =
            names.flat_map(|name| [&name[..]].into_iter().chain(dots(name).into_iter().map(|at| &name[at + 1..])));
        let mut reaches = Vec::new();
        for name in tails.collect::<FxHashSet<_>>() {
            for at in dots(name) {
                let (list, rest) = (&name[..at], &name[at + 1..]);
                let (first, after) = rest.split_once('.').map_or((rest, None), |(first, after)| (first, Some(after)));
                let position = first.parse().ok();
                let field = if position.is_some() { after } else { Some(rest) }.map(|field| symbols.attr(field));
                let [name, list, member] = [name, list, &name[..at + 1 + first.len()]].map(|text| symbols.attr(text));
                reaches.push(Reach { name, list, position, field, member });
            }
        }
        let mut crossed = Vec::new();
        for pair @ [a, b] in &asked.together {
            let is_by_name = |name: &str, at: usize| !name[at + 1..].starts_with(|c: char| c.is_ascii_digit());
            let shared =
                dots(a).into_iter().filter(|&at| b.starts_with(&a[..=at]) && is_by_name(a, at) && is_by_name(b, at));
            crossed.extend(shared.map(|at| (symbols.attr(&a[..at]), pair.clone())));
        }
        let [id, kind, set, remove] = ["id", "type", "$set", "$remove"].map(|name| symbols.attr(name));
        let (has_ids, keeps_id) = (options.same_id != Some(SameId::New), asked.attributes.contains("id"));
        Words { id, event: (kind, symbols.text("event")), set, remove, reaches, crossed, has_ids, keeps_id }
    }
}

impl Batch {
    pub fn clear(&mut self) {
        self.rows.clear();
        self.facts.clear();
        self.edits.clear();
    }

    /// Takes `fields` as a row.
    #[inline]
    pub fn push(&mut self, mut row: Row, fields: &mut Vec<Fact>, words: &Words) -> Result<(), Fault> {
        if row.role == Role::Row {
            let (mut id, mut ids) = (0, 0);
            for (at, field) in fields.iter().enumerate() {
                row.is_typed |= field.0 == words.event.0;
                if field.0 == words.id {
                    (id, ids) = (at, ids + 1);
                }
            }
            if words.has_ids && ids > 1 {
                return Err(Fault::new(row.line, "this row has more than one `id`"));
            } else if words.has_ids && ids == 1 {
                row.id = Some(if words.keeps_id { fields[id].1 } else { fields.remove(id).1 });
            }
            fields.extend((!row.is_typed).then_some(words.event));
        }
        tidy(fields);
        self.facts.append(fields);
        self.rows.push(Row { end: self.facts.len(), ..row });
        Ok(())
    }

    /// Forgets the rows from this place on.
    pub fn truncate(&mut self, rows: usize) {
        self.rows.truncate(rows);
        self.facts.truncate(self.rows.last().map_or(0, |row| row.end));
        self.edits.retain(|edit| edit.0 < rows);
    }

    pub fn entities(&self) -> impl Iterator<Item = (Row, &[Fact])> {
        let mut start = 0;
        self.rows.iter().map(move |&row| (row, &self.facts[std::mem::replace(&mut start, row.end)..row.end]))
    }

    pub fn count_whole_rows(&self) -> usize {
        self.rows.iter().filter(|row| row.role == Role::Row).count()
    }
}

impl Row {
    pub fn new(line: usize, role: Role, has_parts: bool) -> Row {
        Row { line, id: None, role, is_typed: false, has_parts, end: 0 }
    }
}
