//! CSV and TSV, as people and spreadsheets save them: finds the separator and the header, and reads the rows under it.

use std::io::{BufRead, Cursor, Read};

use csv::{ByteRecord, Reader, ReaderBuilder, Terminator};

use super::{Batch, Fault, Input, LONGEST_ROW, Words, cell};
use crate::sift::value::Symbols;

const SEPARATORS: [u8; 4] = *b",;\t|";
/// How far down the header may be.
const MOST_ABOVE: usize = 30;
/// A row that is put after the last. A quote that is never closed swallows it, which the reader would not report.
const END: &str = "\0end\0";

pub(super) struct Table<'a> {
    reader: Reader<Input<'a>>,
    separator: u8,
    /// How many lines of the file come before the header.
    above: usize,
    header: Vec<String>,
    /// The attribute that each column gives, and whether it will be asked for.
    columns: Vec<(String, bool)>,
    record: ByteRecord,
}

fn reader<R: Read>(input: R, separator: u8) -> Reader<R> {
    let mut builder = ReaderBuilder::new();
    // With this ending a row is counted as soon as it is read. Any carriage return is trimmed from its last cell.
    builder.has_headers(false).flexible(true).delimiter(separator).terminator(Terminator::Any(b'\n'));
    builder.from_reader(input)
}

/// The wanted attribute that a heading is a spelling of, as `Event Type` is of `eventType`.
fn known<'w>(heading: &str, wanted: &[&'w str]) -> Option<&'w str> {
    let letters = |name: &str| name.chars().filter(|c| !" _-".contains(*c)).collect::<String>().to_lowercase();
    let (all, plain) = (|| wanted.iter().copied().chain(["id", "type"]), letters(heading));
    all().find(|name| *name == heading).or_else(|| all().find(|name| letters(name) == plain))
}

/// How much a line looks like the header: its wanted headings, and then its cells.
fn likeness(line: &[u8], separator: u8, wanted: &[&str]) -> (usize, usize) {
    let record = reader(line, separator).into_byte_records().next().and_then(Result::ok).unwrap_or_default();
    let cells =
        record.iter().map(|cell| str::from_utf8(cell).map_or("?", cell::trimmed)).filter(|cell| !cell.is_empty());
    cells.fold((0, 0), |(found, all), cell| (found + usize::from(known(cell, wanted).is_some()), all + 1))
}

impl<'a> Table<'a> {
    pub fn open(mut input: Input<'a>, blank: usize, wanted: &[&str]) -> Result<Self, Fault> {
        let (mut lines, mut best) = (Vec::new(), ((0, 0), 0, b','));
        // It stops at a line that is plainly the header, since a running game may have written no more.
        while lines.len() < MOST_ABOVE && best.0.0 < 2 {
            let (mut line, number) = (Vec::new(), blank + lines.len() + 1);
            match input.by_ref().take(LONGEST_ROW as u64).read_until(b'\n', &mut line) {
                Ok(0) => break,
                Ok(LONGEST_ROW) => return Err(Fault::too_long(number)),
                Ok(_) if line.contains(&0) => return Err(Fault::not_text(number)),
                Ok(_) => {}
                Err(error) => return Err(Fault::unreadable(number, error)),
            }
            for separator in SEPARATORS {
                let likeness = likeness(&line, separator, wanted);
                best = if likeness > best.0 { (likeness, lines.len(), separator) } else { best };
            }
            lines.push(line);
        }
        let ((found, cells), at, separator) = best;
        if found == 0 && cells < 2 {
            let hint = "a log is JSON Lines, a JSON array, or CSV or TSV with a row of headings";
            return Err(Fault::new(blank + 1, "this is no log that Talesift can read").hint(hint));
        }
        let rest = Cursor::new(lines[at..].concat()).chain(input).chain(Cursor::new(format!("\n{END}\n")));
        let (header, columns, record) = Default::default();
        let reader = reader(Box::new(rest) as Input, separator);
        let mut table = Table { reader, separator, above: blank + at, header, columns, record };
        let line = table.advance()?.unwrap_or_default();
        table.header = table.cells(line)?.into_iter().map(String::from).collect();
        let exact = |name: &&str| table.header.iter().any(|heading| heading == name);
        let column = |heading: &String| match known(heading, wanted).filter(|name| name == heading || !exact(name)) {
            Some(name) => (name.to_owned(), true),
            None => (heading.clone(), false),
        };
        table.columns = table.header.iter().map(column).collect();
        Ok(table)
    }

    /// Reads a record, and gives the line on which it starts.
    fn advance(&mut self) -> Result<Option<usize>, Fault> {
        let read = self.reader.read_byte_record(&mut self.record);
        let (bytes, end) = (self.record.as_slice(), self.above + self.reader.position().line() as usize);
        let line = end - 1 - bytes.iter().filter(|&&byte| byte == b'\n').count();
        match read {
            Err(error) => Err(Fault::unreadable(end, error)),
            Ok(false) => Ok(None),
            Ok(true) if bytes == END.as_bytes() => Ok(None),
            Ok(true) if bytes.trim_ascii_end().ends_with(END.as_bytes()) => {
                Err(Fault::new(line + 1, "a quotation mark in this row is never closed"))
            }
            Ok(true) if bytes.len() > LONGEST_ROW => Err(Fault::too_long(line)),
            Ok(true) => Ok(Some(line)),
        }
    }

    fn cells(&self, line: usize) -> Result<Vec<&str>, Fault> {
        self.record
            .iter()
            .map(|cell| str::from_utf8(cell).map(cell::trimmed).map_err(|_| Fault::not_text(line)))
            .collect()
    }

    pub fn row(&mut self, symbols: &Symbols, batch: &mut Batch) -> Result<bool, Fault> {
        while let Some(line) = self.advance()? {
            let cells = self.cells(line)?;
            if cells.iter().all(|cell| cell.is_empty()) || cells == self.header {
                continue;
            }
            let filled = |cells: &mut dyn Iterator<Item = &str>| {
                cells.zip(1..).filter(|(cell, _)| !cell.is_empty()).last().map_or(0, |(_, count)| count)
            };
            let width = filled(&mut self.header.iter().map(String::as_str));
            if cells.len() < width || filled(&mut cells.iter().copied()) > width {
                let count = if cells.len() < width { cells.len() } else { filled(&mut cells.iter().copied()) };
                let fault = Fault::new(line, format!("this row has {count} cell(s), and the header has {width}"));
                let text = cells.join(&char::from(self.separator).to_string());
                return Err(Fault { text, ..fault }
                    .hint("give it a cell for each heading, and quote any with a separator in it"));
            }
            let mut fields = Vec::new();
            for ((name, is_wanted), typed) in self.columns.iter().zip(cells).filter(|((name, _), _)| !name.is_empty()) {
                let values = cell::values(name, typed, self.separator);
                let values = values.or_else(|| (!is_wanted).then(|| vec![typed.into()])).ok_or_else(|| {
                    let hint = "write a number as 1234.5, and several values as [1, 2] or in columns of one name";
                    Fault::new(line, format!("`{typed}`, under `{name}`, could be a number or a list")).hint(hint)
                })?;
                fields.extend(values.iter().map(|value| (symbols.share_attr(name), symbols.share(value))));
            }
            return batch.push(line, &mut fields, Words::of(symbols)).map(|()| true);
        }
        Ok(false)
    }
}
