//! Reads a game's log, in JSON Lines, a JSON array, CSV or TSV: all at once, or a row at a time as the game writes it.

mod cell;
mod ids;
mod lines;
mod objects;
mod table;

use std::io::{self, BufRead, Cursor, Read};

use self::ids::Ids;
use self::lines::Lines;
use self::objects::Objects;
use self::table::Table;
use super::cores;
use super::diagnostic::Diagnostic;
use super::facts::{Fact, Facts, tidy};
use super::value::{Attr, Symbols, Val};

/// The longest row of a log, in bytes.
const LONGEST_ROW: usize = 16 << 20;
/// How much of a log's first line is looked at to tell its format.
const GLANCE: u64 = 64 << 10;

type Input<'a> = Box<dyn BufRead + 'a>;

/// A log that is being read.
pub struct Log<'a> {
    name: String,
    source: Source<'a>,
    ids: Ids,
}

enum Source<'a> {
    Lines(Lines<'a>),
    Objects(Objects<'a>),
    Table(Box<Table<'a>>),
}

/// What is wrong with a row.
struct Fault {
    line: usize,
    /// That line's text, if it is worth showing, and the byte to point at.
    text: String,
    column: usize,
    message: String,
    hint: Option<&'static str>,
}

impl Fault {
    fn new(line: usize, message: impl Into<String>) -> Fault {
        Fault { line, text: String::new(), column: 0, message: message.into(), hint: None }
    }

    fn hint(self, hint: &'static str) -> Fault {
        Fault { hint: Some(hint), ..self }
    }

    fn unreadable(line: usize, error: impl std::fmt::Display) -> Fault {
        Fault::new(line, format!("this file cannot be read: {error}"))
    }

    fn not_text(line: usize) -> Fault {
        Fault::new(line, "this line is not UTF-8 text; save the file as UTF-8")
    }

    fn too_long(line: usize) -> Fault {
        Fault::new(line, "this row is longer than 16 MB")
    }

    fn in_file(self, name: &str) -> Box<Diagnostic> {
        let place = (self.column, self.column);
        let mut problem = Diagnostic::in_line(name, self.line.max(1), &self.text, place, self.message);
        self.hint.into_iter().for_each(|hint| _ = problem.hint(hint));
        Box::new(problem)
    }
}

/// Rows that have been parsed, with their facts end to end.
#[derive(Default)]
struct Batch {
    rows: Vec<Row>,
    facts: Vec<Fact>,
}

#[derive(Clone, Copy)]
struct Row {
    line: usize,
    /// As it was written.
    id: Option<Val>,
    /// Whether it said what its `type` is. If not, it has been made an event.
    is_typed: bool,
    /// Where its facts end.
    end: usize,
}

/// The words that a log's rows are read by.
#[derive(Clone, Copy)]
struct Words {
    id: Attr,
    event: Fact,
}

impl Words {
    fn of(symbols: &Symbols) -> Words {
        Words { id: symbols.share_attr("id"), event: (symbols.share_attr("type"), symbols.share_text("event")) }
    }
}

impl Batch {
    fn clear(&mut self) {
        self.rows.clear();
        self.facts.clear();
    }

    /// Takes `fields` as a row.
    #[inline]
    fn push(&mut self, line: usize, fields: &mut Vec<Fact>, words: Words) -> Result<(), Fault> {
        let id = fields.iter().position(|field| field.0 == words.id).map(|at| fields.remove(at).1);
        if fields.iter().any(|field| field.0 == words.id) {
            return Err(Fault::new(line, "this row has more than one `id`"));
        }
        let is_typed = fields.iter().any(|field| field.0 == words.event.0);
        fields.extend((!is_typed).then_some(words.event));
        tidy(fields);
        self.facts.append(fields);
        self.rows.push(Row { line, id, is_typed, end: self.facts.len() });
        Ok(())
    }

    fn entities(&self) -> impl Iterator<Item = (Row, &[Fact])> {
        let mut start = 0;
        self.rows.iter().map(move |&row| (row, &self.facts[std::mem::replace(&mut start, row.end)..row.end]))
    }
}

impl Row {
    /// The facts that it adds to an entity which an earlier row began.
    fn more(self, entity: &[Fact], words: Words) -> impl Iterator<Item = Fact> {
        entity.iter().copied().filter(move |&fact| self.is_typed || fact != words.event)
    }
}

/// A row that has been read by itself.
pub struct Next {
    pub id: Val,
    pub facts: Vec<Fact>,
    /// Whether its id is text that rules or earlier rows had used before it was known to be an id.
    pub is_foretold: bool,
}

impl<'a> Log<'a> {
    /// Tells the format from the first line. `name` is what errors call the input, and `wanted` are the attributes that
    /// will be asked for, by which a table's header is known.
    pub fn open(name: &str, input: impl BufRead + 'a, wanted: &[&str]) -> Result<Log<'a>, Box<Diagnostic>> {
        let source = Source::open(Box::new(input), wanted).map_err(|fault| fault.in_file(name))?;
        Ok(Log { name: name.into(), source, ids: Ids::default() })
    }

    /// The next row. It reads no further than that row's end.
    pub fn next(&mut self, facts: &mut Facts) -> Result<Option<Next>, Box<Diagnostic>> {
        let (mut batch, known) = (Batch::default(), facts.symbols.len());
        let read = self.source.row(&facts.symbols, &mut batch);
        facts.symbols.settle_shared();
        read.map_err(|fault| fault.in_file(&self.name))?;
        let Some((row, entity)) = batch.entities().next() else { return Ok(None) };
        let (words, labels) = (Words::of(&facts.symbols), facts.symbols.label_count());
        let id = self.ids.settle(row, entity, words, &mut facts.symbols).map_err(|fault| fault.in_file(&self.name))?;
        let is_foretold = facts.symbols.label_count() > labels
            && row.id.is_some_and(|written| written.as_attr().is_none_or(|text| (text.0 as usize) < known));
        if is_foretold {
            self.ids.count_foretold(row.line).map_err(|fault| fault.in_file(&self.name))?;
        }
        let row = Row { is_typed: row.is_typed || facts.entity(id).is_empty(), ..row };
        let facts = row.more(entity, words).map(|(attr, value)| (attr, facts.symbols.labelled(value))).collect();
        Ok(Some(Next { id, facts, is_foretold }))
    }

    /// Adds every row to `facts`. Rows that share an id describe one entity.
    pub fn read_into(mut self, facts: &mut Facts) -> Result<(), Box<Diagnostic>> {
        self.read_all(facts).map_err(|fault| fault.in_file(&self.name))
    }

    fn read_all(&mut self, facts: &mut Facts) -> Result<(), Fault> {
        let mut symbols = std::mem::take(&mut facts.symbols);
        let (mut parsed, mut batches, mut ids, words) = (Vec::new(), Vec::new(), Vec::new(), Words::of(&symbols));
        // Joining the parts of an entity row by row would copy it once for each.
        let mut later_parts: Vec<(Val, Fact)> = Vec::new();
        let mut store = |batches: &[Batch], ids: &[Val]| {
            for ((row, entity), &id) in batches.iter().flat_map(Batch::entities).zip(ids) {
                if facts.entity(id).is_empty() {
                    facts.put(id, entity);
                } else {
                    later_parts.extend(row.more(entity, words).map(|fact| (id, fact)));
                }
            }
        };
        let mut goes_on = true;
        while goes_on {
            // Each round is stored while the next is parsed.
            goes_on = cores::join(|| self.source.rows(&symbols, &mut parsed), || store(&batches, &ids)).0?;
            std::mem::swap(&mut parsed, &mut batches);
            symbols.settle_shared();
            ids.clear();
            for (row, entity) in batches.iter().flat_map(Batch::entities) {
                ids.push(self.ids.settle(row, entity, words, &mut symbols)?);
            }
        }
        store(&batches, &ids);
        facts.symbols = symbols;
        later_parts.sort_unstable();
        for parts in later_parts.chunk_by(|a, b| a.0 == b.0) {
            facts.amend(parts[0].0, &[], &parts.iter().map(|part| part.1).collect::<Vec<_>>());
        }
        facts.apply_labels();
        Ok(())
    }
}

impl<'a> Source<'a> {
    fn open(mut input: Input<'a>, wanted: &[&str]) -> Result<Source<'a>, Fault> {
        let (mut line, mut blank) = (Vec::new(), 0);
        loop {
            line.clear();
            let read = input.by_ref().take(GLANCE).read_until(b'\n', &mut line);
            let has_ended = read.map_err(|error| Fault::unreadable(blank + 1, error))? == 0;
            line.drain(..if line.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 });
            // With a separator in it, it may be a table's header.
            let is_comment = matches!(line.trim_ascii(), [b'#' | b'/', words @ ..] if !words.iter().any(|byte| b",;\t\r".contains(byte)));
            if has_ended || !(line.trim_ascii().is_empty() || is_comment && line.ends_with(b"\n")) {
                break;
            }
            blank += 1;
        }
        let first = line.trim_ascii();
        let is_list =
            first.strip_prefix(b"[").is_some_and(|rest| b"{]".contains(rest.trim_ascii().first().unwrap_or(&b'{')));
        let (is_object, has_returns) = (first.starts_with(b"{"), first.contains(&b'\r'));
        let is_line = first.is_empty() || is_object && first.ends_with(b"}") && !has_returns;
        let input: Input = Box::new(Cursor::new(line).chain(input));
        let input = if has_returns { Box::new(io::BufReader::new(Returns(input))) } else { input };
        Ok(match () {
            () if is_line => Source::Lines(Lines::new(input, blank)),
            () if is_list || is_object => Source::Objects(Objects::new(input, blank)),
            () => Source::Table(Box::new(Table::open(input, blank, wanted)?)),
        })
    }

    /// Adds one row to `batch`, and says whether there was one.
    fn row(&mut self, symbols: &Symbols, batch: &mut Batch) -> Result<bool, Fault> {
        match self {
            Source::Lines(lines) => lines.row(symbols, batch),
            Source::Objects(objects) => objects.row(symbols, batch),
            Source::Table(table) => table.row(symbols, batch),
        }
    }

    /// Fills `batches` with the next many rows, and says whether there may be more.
    fn rows(&mut self, symbols: &Symbols, batches: &mut Vec<Batch>) -> Result<bool, Fault> {
        const AT_ONCE: usize = 4096;
        batches.iter_mut().for_each(Batch::clear);
        if let Source::Lines(lines) = self {
            return lines.rows(symbols, batches);
        }
        batches.resize_with(1, Batch::default);
        while batches[0].rows.len() < AT_ONCE && self.row(symbols, &mut batches[0])? {}
        Ok(batches[0].rows.len() == AT_ONCE)
    }
}

/// Text whose lines end in a carriage return alone, as spreadsheets on a Mac can save it, read as any other.
struct Returns<'a>(Input<'a>);

impl Read for Returns<'_> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(bytes)?;
        bytes[..length].iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
        Ok(length)
    }
}
