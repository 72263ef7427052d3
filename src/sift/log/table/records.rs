//! Splits a table into rows of cells, each as wide as its header.

use std::borrow::Cow;
use std::io::{Cursor, Read};

use csv::{ByteRecord, Reader};

use super::{cell, reader};
use crate::sift::log::fault::Fault;
use crate::sift::log::{Input, LONGEST_ROW};

/// A row that is put after the last. A quote that is never closed swallows it, which the reader would not report.
const END: &str = "\0end\0";

pub struct Records<'a> {
    reader: Reader<Input<'a>>,
    pub separator: u8,
    /// Whether a quote can hold separators and line breaks, as it cannot in plain TSV.
    has_quoting: bool,
    /// How many lines of the file come before the header.
    above: usize,
    pub header: Vec<String>,
    record: ByteRecord,
}

/// Whether every line has as many tabs as the first, so that no quote in it can be holding one or a line break.
pub fn is_plain_tsv(bytes: &[u8]) -> bool {
    let lines = bytes.split(|&byte| byte == b'\n').filter(|line| !line.trim_ascii().is_empty());
    let mut tabs = lines.map(|line| line.iter().filter(|&&byte| byte == b'\t').count());
    tabs.next().is_some_and(|first| first > 0 && tabs.all(|count| count == first))
}

/// A cell of plain TSV without its quotes, if it is wholly quoted as a spreadsheet would.
fn unquoted(cell: &str) -> Cow<'_, str> {
    let inside = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inside
        .filter(|inside| !inside.replace("\"\"", "").contains('"'))
        .map_or(cell.into(), |inside| inside.replace("\"\"", "\"").into())
}

impl<'a> Records<'a> {
    /// `input` starts at the header.
    pub fn new(input: Input<'a>, above: usize, separator: u8, has_quoting: bool) -> Result<Self, Fault> {
        let input: Input = Box::new(input.chain(Cursor::new(format!("\n{END}\n"))));
        let reader = reader(input, separator, has_quoting);
        let mut records =
            Records { reader, separator, has_quoting, above, header: Vec::new(), record: ByteRecord::new() };
        let line = records.advance()?.unwrap_or_default();
        records.header = records.split(line)?.into_iter().map(String::from).collect();
        Ok(records)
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
            Ok(true) if self.separator == b'\t' && bytes.contains(&b'\t') && bytes.contains(&b'\n') => {
                Err(Fault::new(line, "a quotation mark in this row swallows the rows below it")
                    .hint("put the whole cell in quotes, and double those inside it"))
            }
            Ok(true) => Ok(Some(line)),
        }
    }

    fn split(&self, line: usize) -> Result<Vec<Cow<'_, str>>, Fault> {
        let cells =
            self.record.iter().map(|cell| str::from_utf8(cell).map(cell::trimmed).map_err(|_| Fault::not_text(line)));
        cells.map(|cell| cell.map(|cell| if self.has_quoting { cell.into() } else { unquoted(cell) })).collect()
    }

    /// Calls `take` with the next row's line and cells, and says whether there was one.
    pub fn next(&mut self, take: impl FnOnce(usize, &[Cow<str>]) -> Result<(), Fault>) -> Result<bool, Fault> {
        while let Some(line) = self.advance()? {
            let cells = self.split(line)?;
            let filled = cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
            if filled == 0 || cells == self.header {
                continue;
            }
            let width = self.header.iter().rposition(|heading| !heading.is_empty()).map_or(0, |last| last + 1);
            if cells.len() < width || filled > width {
                let count = if cells.len() < width { cells.len() } else { filled };
                let fault = Fault::new(line, format!("this row has {count} cell(s), and the header has {width}"));
                let text = cells.join(&*char::from(self.separator).to_string());
                return Err(Fault { text, ..fault }
                    .hint("give it a cell for each heading, and quote any with a separator in it"));
            }
            return take(line, &cells).map(|()| true);
        }
        Ok(false)
    }
}
