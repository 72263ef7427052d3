//! JSON objects that are not one to a line: in an array, or spread over several lines each.

use std::io::BufRead;

use super::batch::{Batch, Words};
use super::fault::Fault;
use super::json::{Reader, SHAPE};
use super::{Input, LONGEST_ROW};
use crate::sift::value::Symbols;

/// The longest that a file's first object may be, which may have all its rows in it.
const LONGEST_DOCUMENT: usize = 1 << 30;

const DEEPEST: usize = 128;

/// Finds where each object ends, so that an array can be read while it is still being written.
pub(super) struct Objects<'a> {
    input: Input<'a>,
    line: usize,
    /// The line on which the array began, until it ends.
    array: Option<usize>,
    pub had_array: bool,
    is_first: bool,
    object: Vec<u8>,
    /// The line on which each object in a list starts, in the order in which they end.
    part_lines: Vec<usize>,
}

impl<'a> Objects<'a> {
    pub fn new(input: Input<'a>, lines_read: usize) -> Self {
        Objects {
            input,
            line: lines_read + 1,
            array: None,
            had_array: false,
            is_first: true,
            object: Vec::new(),
            part_lines: Vec::new(),
        }
    }

    pub fn row(&mut self, symbols: &Symbols, words: &Words, batch: &mut Batch) -> Result<bool, Fault> {
        let Some(line) = self.find_start()? else {
            let cut_off = |line| Fault::new(line, "this array is never closed, so the file may have been cut short");
            return self.array.map_or(Ok(false), |line| Err(cut_off(line)));
        };
        self.take_object(line)?;
        let (start, text) = (batch.rows.len(), str::from_utf8(&self.object).map_err(|_| Fault::not_text(line))?);
        Reader::new(symbols, words, batch).row(text, line)?;
        batch.rows[start..].iter_mut().zip(self.part_lines.drain(..)).for_each(|(part, line)| part.line = line);
        Ok(true)
    }

    /// Passes over what stands between objects, and gives the line of the next.
    fn find_start(&mut self) -> Result<Option<usize>, Fault> {
        loop {
            let bytes = self.input.fill_buf().map_err(|error| Fault::unreadable(self.line, error))?;
            match (bytes.first(), self.array) {
                (None, _) => return Ok(None),
                (Some(b'{'), _) => return Ok(Some(self.line)),
                (Some(b'['), None) => (self.array, self.had_array) = (Some(self.line), true),
                (Some(b']'), Some(_)) => self.array = None,
                (Some(b'\n'), _) => self.line += 1,
                (Some(b' ' | b'\t' | b'\r' | b','), _) => {}
                _ => return Err(Fault::new(self.line, "this row is no object").hint(SHAPE)),
            }
            self.input.consume(1);
        }
    }

    /// Reads up to the brace that closes the object, or to the end of the input.
    fn take_object(&mut self, start: usize) -> Result<(), Fault> {
        let longest =
            if std::mem::take(&mut self.is_first) && !self.had_array { LONGEST_DOCUMENT } else { LONGEST_ROW };
        // The brackets that are open, each with its line.
        let (mut open, mut in_text, mut is_escaped) = (Vec::new(), false, false);
        self.object.clear();
        loop {
            let bytes = self.input.fill_buf().map_err(|error| Fault::unreadable(self.line, error))?;
            let end = bytes.iter().position(|&byte| {
                self.line += usize::from(byte == b'\n');
                match byte {
                    _ if std::mem::take(&mut is_escaped) => {}
                    b'\\' => is_escaped = in_text,
                    b'"' => in_text = !in_text,
                    b'{' | b'[' if !in_text => open.push((byte, self.line)),
                    b'}' | b']' if !in_text => {
                        if let (Some((b'{', line)), Some((b'[', _))) = (open.pop(), open.last()) {
                            self.part_lines.push(line);
                        }
                    }
                    _ => {}
                }
                // The parser refuses what is nested this deep.
                open.is_empty() || open.len() > DEEPEST
            });
            let taken = end.map_or(bytes.len(), |end| end + 1);
            self.object.extend_from_slice(&bytes[..taken]);
            self.input.consume(taken);
            if self.object.len() > longest {
                return Err(Fault::new(start, format!("this object is longer than {} MB", longest >> 20))
                    .hint("is a `}` or a `\"` missing?"));
            } else if end.is_some() || taken == 0 {
                return Ok(());
            }
        }
    }
}
