//! JSON objects that are not one to a line: in an array, or spread over several lines each.

use std::io::BufRead;

use serde::de::DeserializeSeed;

use super::{Batch, Fault, Input, LONGEST_ROW, Words};
use crate::sift::facts::{Fact, FieldsSeed};
use crate::sift::value::Symbols;

const SHAPE: &str =
    r#"each row is a JSON object such as {"id":1,"type":"event"}, on a line of its own or in one array"#;

/// Finds where each object ends, so that an array can be read while it is still being written.
pub(super) struct Objects<'a> {
    input: Input<'a>,
    line: usize,
    /// The line on which the array began, until it ends.
    array: Option<usize>,
    object: Vec<u8>,
}

impl<'a> Objects<'a> {
    pub fn new(input: Input<'a>, lines_read: usize) -> Self {
        Objects { input, line: lines_read + 1, array: None, object: Vec::new() }
    }

    pub fn row(&mut self, symbols: &Symbols, batch: &mut Batch) -> Result<bool, Fault> {
        let Some(line) = self.find_start()? else {
            let cut_off = |line| Fault::new(line, "this array is never closed, so the file may have been cut short");
            return self.array.map_or(Ok(false), |line| Err(cut_off(line)));
        };
        self.take_object(line)?;
        let mut fields = Vec::new();
        parse(str::from_utf8(&self.object).map_err(|_| Fault::not_text(line))?, line, symbols, &mut fields)?;
        batch.push(line, &mut fields, Words::of(symbols)).map(|()| true)
    }

    /// Passes over what stands between objects, and gives the line of the next.
    fn find_start(&mut self) -> Result<Option<usize>, Fault> {
        loop {
            let bytes = self.input.fill_buf().map_err(|error| Fault::unreadable(self.line, error))?;
            match (bytes.first(), self.array) {
                (None, _) => return Ok(None),
                (Some(b'{'), _) => return Ok(Some(self.line)),
                (Some(b'['), None) => self.array = Some(self.line),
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
        let (mut depth, mut in_text, mut is_escaped) = (0_usize, false, false);
        self.object.clear();
        loop {
            let bytes = self.input.fill_buf().map_err(|error| Fault::unreadable(self.line, error))?;
            let end = bytes.iter().position(|&byte| {
                self.line += usize::from(byte == b'\n');
                match byte {
                    _ if std::mem::take(&mut is_escaped) => {}
                    b'\\' => is_escaped = in_text,
                    b'"' => in_text = !in_text,
                    b'{' if !in_text => depth += 1,
                    b'}' if !in_text => depth -= 1,
                    _ => {}
                }
                depth == 0
            });
            let taken = end.map_or(bytes.len(), |end| end + 1);
            self.object.extend_from_slice(&bytes[..taken]);
            self.input.consume(taken);
            if self.object.len() > LONGEST_ROW {
                return Err(Fault::too_long(start).hint("is a `}` or a `\"` missing?"));
            } else if end.is_some() || taken == 0 {
                return Ok(());
            }
        }
    }
}

/// Reads one object, which starts on `line`.
#[inline]
pub(super) fn parse(text: &str, line: usize, symbols: &Symbols, fields: &mut Vec<Fact>) -> Result<(), Fault> {
    let mut json = serde_json::Deserializer::from_str(text);
    (FieldsSeed { symbols, fields }).deserialize(&mut json).and_then(|()| json.end()).map_err(|error| {
        let (cause, below) = (error.to_string(), error.line().saturating_sub(1));
        let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause);
        let row = if below == 0 { "this row".into() } else { format!("the row that starts on line {line}") };
        Fault {
            text: text.lines().nth(below).unwrap_or_default().into(),
            column: error.column().saturating_sub(1),
            ..Fault::new(line + below, format!("{row} cannot be read: {cause}")).hint(SHAPE)
        }
    })
}
