//! JSON Lines. Whole blocks of lines are parsed at once, on several cores.

use std::io::{BufRead, Read};

use super::batch::{Batch, Words};
use super::fault::Fault;
use super::json::Reader;
use super::{Input, LONGEST_ROW};
use crate::sift::cores;
use crate::sift::value::Symbols;

/// One thread parses about this many bytes in one go, and a round has this many such blocks.
const BLOCK: u64 = 64 << 10;
const ROUND: usize = 16;

pub(super) struct Lines<'a> {
    input: Input<'a>,
    lines_read: usize,
    blocks: Vec<Vec<u8>>,
}

impl<'a> Lines<'a> {
    pub fn new(input: Input<'a>, lines_read: usize) -> Self {
        Lines { input, lines_read, blocks: vec![Vec::new()] }
    }

    pub fn row(&mut self, symbols: &Symbols, words: &Words, batch: &mut Batch) -> Result<bool, Fault> {
        while batch.rows.is_empty() && self.fill(0, 0)? {
            let parsed = parse_block(&self.blocks[0], symbols, words, batch);
            self.count(parsed, batch)?;
        }
        Ok(!batch.rows.is_empty())
    }

    pub fn rows(&mut self, symbols: &Symbols, words: &Words, batches: &mut Vec<Batch>) -> Result<bool, Fault> {
        let (mut filled, wanted) = (0, self.blocks.len());
        while filled < wanted && self.fill(filled, BLOCK)? {
            filled += 1;
        }
        batches.resize_with(wanted, Batch::default);
        let work = self.blocks[..filled].iter().zip(batches.iter_mut()).collect();
        let parsed = cores::map(work, |(block, batch)| parse_block(block, symbols, words, batch));
        parsed.into_iter().zip(batches).try_for_each(|(parsed, batch)| self.count(parsed, batch))?;
        // The first block goes alone, so that the common words are settled before threads contend for them.
        self.blocks.resize_with(ROUND, Vec::new);
        Ok(filled == wanted)
    }

    /// Reads `least` bytes and the rest of a line into a block, and says whether there were any.
    fn fill(&mut self, block: usize, least: u64) -> Result<bool, Fault> {
        let (input, block) = (&mut self.input, &mut self.blocks[block]);
        block.clear();
        let read = input.take(least).read_to_end(block);
        let read = read.and_then(|_| input.take(LONGEST_ROW as u64 + 1).read_until(b'\n', block));
        read.map(|_| !block.is_empty()).map_err(|error| Fault::unreadable(self.lines_read + 1, error))
    }

    /// Turns the lines of a block into lines of the file.
    fn count(&mut self, parsed: Result<usize, Fault>, batch: &mut Batch) -> Result<(), Fault> {
        let lines = parsed.map_err(|fault| Fault { line: fault.line + self.lines_read, ..fault })?;
        batch.rows.iter_mut().for_each(|row| row.line += self.lines_read);
        self.lines_read += lines;
        Ok(())
    }
}

/// It gives the number of lines.
fn parse_block(bytes: &[u8], symbols: &Symbols, words: &Words, batch: &mut Batch) -> Result<usize, Fault> {
    let text = str::from_utf8(bytes)
        .map_err(|error| Fault::not_text(bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count()))?;
    let (mut reader, mut lines) = (Reader::new(symbols, words, batch), 0);
    for line in text.split_terminator('\n') {
        lines += 1;
        if line.len() > LONGEST_ROW {
            return Err(Fault::too_long(lines));
        }
        let line = line.trim_start_matches('\u{feff}').trim_end();
        if !line.is_empty() {
            reader.row(line, lines)?;
        }
    }
    Ok(lines)
}
