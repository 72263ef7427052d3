//! Reads a chronicle, JSON Lines with one entity to a line: all at once, or a line at a time as a game writes it.

use std::io::{BufRead, Read};

use serde::de::DeserializeSeed;

use super::json::FieldsSeed;
use super::{Entity, Fact, Facts};
use crate::sift::cores;
use crate::sift::diagnostic::Diagnostic;
use crate::sift::value::{Attr, Symbols, Val};

/// The longest line of a chronicle, in bytes.
const LONGEST_LINE: usize = 16 << 20;
/// One thread parses about this many bytes in one go, and a round has this many such blocks.
const BLOCK: u64 = 64 << 10;
const ROUND: usize = 16;

/// A chronicle that is being read.
pub struct Log<R> {
    name: String,
    input: R,
    lines_read: usize,
    facts_read: usize,
}

/// Whole lines, and the entities that they have been parsed to.
#[derive(Default)]
struct Block {
    bytes: Vec<u8>,
    lines: usize,
    /// Each entity's id, and where its facts end.
    ends: Vec<(Val, usize)>,
    attrs: Vec<Attr>,
    values: Vec<Val>,
    /// What is wrong with the last of `lines`.
    fault: Option<Fault>,
}

struct Fault {
    line: String,
    column: usize,
    message: String,
    hint: Option<&'static str>,
}

impl<R: BufRead> Log<R> {
    /// `name` is what errors call the input.
    pub fn new(name: &str, input: R) -> Self {
        Log { name: name.into(), input, lines_read: 0, facts_read: 0 }
    }

    /// The id of the next entity, with its facts put in `fields`. It reads no further than that entity's line.
    pub fn next(&mut self, symbols: &mut Symbols, fields: &mut Vec<Fact>) -> Result<Option<Val>, Box<Diagnostic>> {
        let mut block = Block::default();
        while self.fill(&mut block, 0)? {
            block.parse(symbols);
            symbols.settle_shared();
            self.accept(&mut block)?;
            if let Some((id, entity)) = block.entities().next() {
                fields.extend(entity.facts());
                return Ok(Some(id));
            }
        }
        Ok(None)
    }

    /// Adds every line to `facts`. Lines that share an id describe one entity.
    pub fn read_into(mut self, facts: &mut Facts) -> Result<(), Box<Diagnostic>> {
        let mut blocks = vec![Block::default()];
        // Joining the parts of an entity line by line would copy it once for each.
        let mut later_parts: Vec<(Val, Fact)> = Vec::new();
        loop {
            let (mut filled, wanted) = (0, blocks.len());
            while filled < wanted && self.fill(&mut blocks[filled], BLOCK)? {
                filled += 1;
            }
            cores::map(blocks[..filled].iter_mut().collect(), |block| block.parse(&facts.symbols));
            facts.symbols.settle_shared();
            for block in &mut blocks[..filled] {
                self.accept(block)?;
                for (id, entity) in block.entities() {
                    if facts.entity(id).is_empty() {
                        facts.put(id, entity);
                    } else {
                        later_parts.extend(entity.facts().map(|fact| (id, fact)));
                    }
                }
            }
            if filled < wanted {
                break;
            }
            // The first block goes alone, so that the common words are settled before threads contend for them.
            blocks.resize_with(ROUND, Block::default);
        }
        later_parts.sort_unstable();
        for parts in later_parts.chunk_by(|a, b| a.0 == b.0) {
            facts.amend(parts[0].0, &[], &parts.iter().map(|part| part.1).collect::<Vec<_>>());
        }
        Ok(())
    }

    /// Reads `least` bytes and the rest of a line, and says whether there were any.
    fn fill(&mut self, block: &mut Block, least: u64) -> Result<bool, Box<Diagnostic>> {
        block.bytes.clear();
        let read = self.input.by_ref().take(least).read_to_end(&mut block.bytes);
        match read.and_then(|_| self.input.by_ref().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut block.bytes)) {
            Ok(_) => Ok(!block.bytes.is_empty()),
            Err(error) => Err(self.blame(Fault::new(format!("this file cannot be read: {error}")))),
        }
    }

    /// Counts a parsed block, or refuses it.
    fn accept(&mut self, block: &mut Block) -> Result<(), Box<Diagnostic>> {
        self.lines_read += block.lines;
        self.facts_read += block.attrs.len();
        let full = || Fault::new(format!("a chronicle holds at most {} facts", Facts::LIMIT));
        let fault = block.fault.take().or_else(|| (self.facts_read > Facts::LIMIT).then(full));
        fault.map_or(Ok(()), |fault| Err(self.blame(fault)))
    }

    fn blame(&self, Fault { line, column, message, hint }: Fault) -> Box<Diagnostic> {
        let mut problem = Diagnostic::in_line(&self.name, self.lines_read.max(1), &line, (column, column), message);
        hint.into_iter().for_each(|hint| _ = problem.hint(hint));
        Box::new(problem)
    }
}

impl Fault {
    fn new(message: impl Into<String>) -> Fault {
        Fault { line: String::new(), column: 0, message: message.into(), hint: None }
    }
}

impl Block {
    fn parse(&mut self, symbols: &Symbols) {
        let Block { bytes, lines, ends, attrs, values, fault } = self;
        (*lines, *fault) = (0, None);
        ends.clear();
        attrs.clear();
        values.clear();
        let (mut fields, id_attr) = (Vec::new(), symbols.share_attr("id"));
        let text = match str::from_utf8(bytes) {
            Ok(text) => text,
            Err(error) => {
                *lines = bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
                *fault = Some(Fault::new("this line is not UTF-8 text; save the file as UTF-8"));
                return;
            }
        };
        for line in text.split_terminator('\n') {
            *lines += 1;
            if line.len() > LONGEST_LINE {
                *fault = Some(Fault::new("this line is longer than 16 MB"));
                return;
            }
            let line = line.trim_start_matches('\u{feff}').trim_end();
            if line.is_empty() {
                continue;
            }
            match parse_line(line, symbols, &mut fields).and_then(|()| take_id(&mut fields, id_attr)) {
                Ok(id) => {
                    fields.sort_unstable();
                    fields.dedup();
                    attrs.extend(fields.iter().map(|fact| fact.0));
                    values.extend(fields.drain(..).map(|fact| fact.1));
                    ends.push((id, attrs.len()));
                }
                Err(found) => {
                    *fault = Some(Fault { line: line.into(), ..found });
                    return;
                }
            }
        }
    }

    fn entities(&self) -> impl Iterator<Item = (Val, Entity<'_>)> {
        let mut start = 0;
        self.ends.iter().map(move |&(id, end)| {
            let range = std::mem::replace(&mut start, end)..end;
            (id, Entity { attrs: &self.attrs[range.clone()], values: &self.values[range] })
        })
    }
}

fn parse_line(line: &str, symbols: &Symbols, fields: &mut Vec<Fact>) -> Result<(), Fault> {
    let mut json = serde_json::Deserializer::from_str(line);
    (FieldsSeed { symbols, fields }).deserialize(&mut json).and_then(|()| json.end()).map_err(|error| {
        let cause = error.to_string();
        let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause);
        Fault {
            column: error.column().saturating_sub(1),
            hint: Some(r#"a chronicle has one JSON object on each line, such as {"id":1,"type":"event"}"#),
            ..Fault::new(format!("this line is no entity: {cause}"))
        }
    })
}

fn take_id(fields: &mut Vec<Fact>, id_attr: Attr) -> Result<Val, Fault> {
    let at = fields.iter().position(|field| field.0 == id_attr).ok_or_else(|| Fault::new("this entity has no `id`"))?;
    let id = fields.remove(at).1;
    if fields.iter().any(|field| field.0 == id_attr) {
        return Err(Fault::new("this entity has more than one `id`"));
    }
    id.as_int().map(|_| id).ok_or_else(|| Fault::new("an `id` must be a whole number of at most 18 digits"))
}
