//! Tells a log's format from its first lines, and passes over what stands above its first row.

use std::io::{self, BufRead, Cursor, Read};

use super::batch::{Batch, Words};
use super::fault::Fault;
use super::lines::Lines;
use super::objects::Objects;
use super::table::{Header, Table};
use super::{Input, LONGEST_ROW, LogOptions};
use crate::sift::value::Symbols;

/// How much of a line is looked at to tell whether it is JSON.
const GLANCE: u64 = 64 << 10;
/// How far down the first row may be.
const MOST_ABOVE: usize = 500;

pub(super) enum Source<'a> {
    Lines(Lines<'a>),
    Objects(Objects<'a>),
    Table(Box<Table<'a>>),
}

fn is_comment(line: &[u8]) -> bool {
    // With a separator in it, it may be a table's header.
    matches!(line.trim_ascii(), [b'#' | b'/', words @ ..] if !words.iter().any(|byte| b",;\t".contains(byte)))
}

/// Whether some text starts as the inside of an object does, or has not got that far.
fn opens_object(text: &[u8]) -> bool {
    text.strip_prefix(b"{").is_some_and(|rest| b"\"}".contains(rest.trim_ascii().first().unwrap_or(&b'"')))
}

impl<'a> Source<'a> {
    /// A table's header is known by the `wanted` attributes. With the source comes a warning of any banner.
    pub fn open(
        mut input: Input<'a>,
        wanted: &[&str],
        options: &LogOptions,
        is_whole: bool,
    ) -> Result<(Source<'a>, Option<Fault>), Fault> {
        let (mut above, mut header, mut has_returns) = (Vec::<Vec<u8>>::new(), Header::default(), false);
        // It stops at the first line that settles the matter, since a running game may have written no more.
        while above.len() < MOST_ABOVE && !header.is_plain(wanted) {
            let (mut line, number) = (Vec::new(), above.len() + 1);
            let unreadable = |error| Fault::unreadable(number, error);
            if input.by_ref().take(GLANCE).read_until(b'\n', &mut line).map_err(unreadable)? == 0 {
                break;
            }
            line.drain(..if line.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 });
            let text = line.trim_ascii();
            if text.contains(&b'\r') && !std::mem::replace(&mut has_returns, true) {
                input = Box::new(io::BufReader::new(Returns(Box::new(Cursor::new(line).chain(input)))));
                continue;
            }
            let banner = above.iter().position(|line| !line.trim_ascii().is_empty() && !is_comment(line));
            let is_list =
                text.strip_prefix(b"[").is_some_and(|rest| b"{]".contains(rest.trim_ascii().first().unwrap_or(&b'{')));
            if is_list || opens_object(text) || banner.is_none() && text.starts_with(b"{") {
                if let Some(at) =
                    above.iter().position(|line| !is_comment(line) && line.windows(2).any(|pair| pair == b"\":"))
                {
                    return Err(Fault::new(at + 1, "this row is no object").hint(super::json::SHAPE));
                }
                let is_line = text.starts_with(b"{") && text.ends_with(b"}") && line.len() < GLANCE as usize;
                let (input, read) = (Box::new(Cursor::new(line).chain(input)), above.len());
                let source = if is_line {
                    Source::Lines(Lines::new(input, read))
                } else {
                    Source::Objects(Objects::new(input, read))
                };
                let warning = |at: usize| {
                    Fault::new(at + 1, format!("what stands before line {number} is not JSON, and is passed over"))
                };
                return Ok((source, banner.map(warning)));
            }
            if !line.ends_with(b"\n")
                && input.by_ref().take(LONGEST_ROW as u64).read_until(b'\n', &mut line).map_err(unreadable)?
                    == LONGEST_ROW
            {
                return Err(Fault::too_long(number));
            } else if line.contains(&0) {
                return Err(Fault::not_text(number));
            } else if !is_comment(&line) {
                header.consider(above.len(), &line, wanted);
            }
            above.push(line);
            if above.iter().map(Vec::len).sum::<usize>() > LONGEST_ROW {
                break;
            }
        }
        if above.iter().all(|line| line.trim_ascii().is_empty() || is_comment(line)) {
            return Ok((Source::Lines(Lines::new(input, above.len())), None));
        }
        let input = Box::new(Cursor::new(above[header.at..].concat()).chain(input));
        Ok((Source::Table(Table::open(input, &header, wanted, options, is_whole)?.into()), None))
    }

    /// Adds one row to `batch`, and says whether there was one.
    pub fn row(&mut self, symbols: &Symbols, words: &Words, batch: &mut Batch) -> Result<bool, Fault> {
        match self {
            Source::Lines(lines) => lines.row(symbols, words, batch),
            Source::Objects(objects) => objects.row(symbols, words, batch),
            Source::Table(table) => table.row(symbols, words, batch),
        }
    }

    /// Fills `batches` with the next many rows, and says whether there may be more.
    pub fn rows(&mut self, symbols: &Symbols, words: &Words, batches: &mut Vec<Batch>) -> Result<bool, Fault> {
        const AT_ONCE: usize = 4096;
        batches.iter_mut().for_each(Batch::clear);
        if let Source::Lines(lines) = self {
            return lines.rows(symbols, words, batches);
        }
        batches.resize_with(1, Batch::default);
        for _ in 0..AT_ONCE {
            if !self.row(symbols, words, &mut batches[0])? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether a lone row that it gave was all that the file has, and not in an array or a table.
    pub fn is_one_object(&self) -> bool {
        match self {
            Source::Lines(_) => true,
            Source::Objects(objects) => !objects.had_array,
            Source::Table(_) => false,
        }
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
