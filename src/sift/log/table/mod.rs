//! CSV and TSV, as people and spreadsheets save them. A whole table is gone through once to see what its columns hold.

mod cell;
mod column;
mod header;
mod records;

pub(super) use header::Header;

use std::borrow::Cow;
use std::io::{Cursor, Read};

use csv::{Reader, ReaderBuilder, Terminator};
use rustc_hash::FxHashSet;

use self::cell::Look;
use self::column::{Column, Kind};
use self::header::known;
use self::records::{Records, is_plain_tsv};
use super::batch::{Batch, Words};
use super::fault::Fault;
use super::{Input, LogOptions, json};
use crate::sift::value::Symbols;

pub(super) struct Table<'a> {
    records: Records<'a>,
    columns: Columns,
    /// Whether the kinds of its columns rest on all of it, or only on the rows so far.
    is_surveyed: bool,
}

struct Columns {
    all: Vec<Column>,
    kinds: Vec<Kind>,
    separator: u8,
    decimal_comma: Option<bool>,
}

fn reader<R: Read>(input: R, separator: u8, has_quoting: bool) -> Reader<R> {
    let mut builder = ReaderBuilder::new();
    // With this ending a row is counted as soon as it is read. Any carriage return is trimmed from its last cell.
    builder.has_headers(false).flexible(true).delimiter(separator).terminator(Terminator::Any(b'\n'));
    builder.quoting(has_quoting).from_reader(input)
}

impl<'a> Table<'a> {
    /// `input` starts at the header.
    pub fn open(
        mut input: Input<'a>,
        header: &Header,
        wanted: &[&str],
        options: &LogOptions,
        is_whole: bool,
    ) -> Result<Self, Fault> {
        let &Header { at, separator, likeness, .. } = header;
        if likeness < (0, 2) {
            let hint = "a log is JSON Lines, a JSON document, or CSV or TSV with a row of headings";
            return Err(Fault::new(at + 1, "this is no log that Talesift can read").hint(hint));
        } else if !is_whole {
            let records = Records::new(input, at, separator, true)?;
            return Ok(Table { columns: Columns::new(&records, at, wanted, options)?, records, is_surveyed: false });
        }
        let mut bytes = Vec::new();
        input.read_to_end(&mut bytes).map_err(|error| Fault::unreadable(at + 1, error))?;
        let has_quoting = separator != b'\t' || !is_plain_tsv(&bytes);
        let again = || Records::new(Box::new(&bytes[..]), at, separator, has_quoting);
        let mut records = again()?;
        let mut columns = Columns::new(&records, at, wanted, options)?;
        while records.next(|_, cells| {
            columns.survey(cells);
            Ok(())
        })? {}
        drop(records);
        columns.decide();
        columns.spread_codes(again)?;
        let records = Records::new(Box::new(Cursor::new(bytes)), at, separator, has_quoting)?;
        Ok(Table { records, columns, is_surveyed: true })
    }

    pub fn row(&mut self, symbols: &Symbols, words: &Words, batch: &mut Batch) -> Result<bool, Fault> {
        let columns = &mut self.columns;
        self.records.next(|line, cells| {
            if !self.is_surveyed {
                columns.reconsider(line, cells)?;
            }
            let mut reader = json::Reader::new(symbols, words, batch);
            for ((column, kind), cell) in columns.all.iter().zip(&columns.kinds).zip(cells) {
                if column.name.is_empty() || cell.is_empty() {
                    continue;
                }
                let attr = symbols.share_attr(&column.name);
                let is_list = cell.starts_with('[') || cell.starts_with("{'") && !cell.contains(':') || cell.starts_with('(') && cell.contains(',');
                if attr != words.id && !column.is_text && (is_list || column.opens_objects && cell.starts_with('{'))
                    && (reader.cell(attr, cell, line) || cell::python_as_json(cell).is_some_and(|json| reader.cell(attr, &json, line)))
                {
                    continue;
                }
                let value = match kind.value(cell, columns.separator) {
                    _ if attr == words.event.0 && cell.eq_ignore_ascii_case("event") => "event".into(),
                    Some(value) => value,
                    None if !column.is_wanted => (**cell).into(),
                    None => {
                        let name = &column.name;
                        let hint = format!("say which mark decimals have, with `--decimal point` or `--decimal comma`, or add `--text {name}`");
                        return Err(Fault::new(line, format!("`{cell}`, under `{name}`, could be read in more than one way")).hint(hint));
                    }
                };
                reader.fields.push((attr, symbols.share(&value)));
            }
            reader.end_row(line)
        })
    }
}

impl Columns {
    fn new(records: &Records, above: usize, wanted: &[&str], options: &LogOptions) -> Result<Columns, Fault> {
        let exact = |name: &&str| records.header.iter().any(|heading| heading == name);
        let is_called = |heading: &str, name: &String| known(heading, &[name]) == Some(name);
        let column = |heading: &String| {
            let name = known(heading, wanted).filter(|name| name == heading || !exact(name));
            let mut column = Column::new(name.unwrap_or(heading).into());
            (column.is_wanted, column.is_text) =
                (name.is_some(), options.text.iter().any(|text| is_called(heading, text)));
            column.opens_objects =
                wanted.iter().any(|each| each.split_once('.').is_some_and(|(list, _)| Some(list) == name));
            column
        };
        if let Some(name) =
            options.text.iter().find(|name| !records.header.iter().any(|heading| is_called(heading, name)))
        {
            return Err(Fault::new(above + 1, format!("no column is named `{name}`")));
        }
        let all = records.header.iter().map(column).collect();
        let mut columns =
            Columns { all, kinds: Vec::new(), separator: records.separator, decimal_comma: options.decimal_comma };
        columns.decide();
        Ok(columns)
    }

    fn survey(&mut self, cells: &[Cow<str>]) {
        self.all.iter_mut().zip(cells).for_each(|(column, cell)| column.survey(cell, self.separator));
    }

    fn decide(&mut self) {
        let shown: FxHashSet<bool> =
            self.all.iter().filter(|column| !column.has(Look::Dotted)).filter_map(Column::shows_comma).collect();
        let elsewhere = shown.iter().next().copied().filter(|_| shown.len() == 1);
        self.kinds = self.all.iter().map(|column| column.kind(self.separator, self.decimal_comma, elsewhere)).collect();
    }

    /// The columns of codes that have some of digits alone, and the columns of numbers that are as wide as those.
    fn like_codes(&self) -> (Vec<usize>, Vec<usize>) {
        let is_digits = |column: &Column| matches!(column.samples[..], [(Look::Whole, _)]) && column.widths.0 >= 3;
        let codes: Vec<_> =
            (0..self.all.len()).filter(|&at| self.kinds[at].is_text() && self.all[at].has(Look::Whole)).collect();
        let is_alike = |at: &usize| {
            is_digits(&self.all[*at])
                && codes.iter().any(|&code| code != *at && self.all[code].widths == self.all[*at].widths)
        };
        let alike: Vec<_> = (0..self.all.len()).filter(is_alike).collect();
        (codes, alike)
    }

    /// Makes text of a column of digits that has the codes of another, where by chance none of its own has a letter.
    fn spread_codes<'r>(&mut self, again: impl Fn() -> Result<Records<'r>, Fault>) -> Result<(), Fault> {
        let (codes, alike) = self.like_codes();
        let mut seen = FxHashSet::default();
        for is_second_pass in [false, true].into_iter().filter(|_| !alike.is_empty()) {
            let mut records = again()?;
            while records.next(|_, cells| {
                match is_second_pass {
                    false => seen.extend(
                        codes.iter().filter_map(|&at| cells.get(at)?.parse::<u64>().ok().map(|n| (n, cells[at].len()))),
                    ),
                    true => {
                        let is_code = |cell: &Cow<str>| cell.parse().is_ok_and(|n| seen.contains(&(n, cell.len())));
                        alike.iter().for_each(|&at| self.all[at].is_text |= cells.get(at).is_some_and(is_code));
                    }
                }
                Ok(())
            })? {}
        }
        self.decide();
        Ok(())
    }

    /// Takes in a row of a table that is followed, unless that shows that an earlier cell has been misread.
    fn reconsider(&mut self, line: usize, cells: &[Cow<str>]) -> Result<(), Fault> {
        let (before, counts) = (self.kinds.clone(), Vec::from_iter(self.all.iter().map(|column| column.samples.len())));
        self.survey(cells);
        self.decide();
        for (at, column) in
            self.all.iter().enumerate().filter(|(at, column)| column.is_wanted && self.kinds[*at] != before[*at])
        {
            let is_misread = |(_, cell): &&(Look, String)| {
                before[at].value(cell, self.separator) != self.kinds[at].value(cell, self.separator)
            };
            if let Some((_, cell)) = column.samples[..counts[at]].iter().find(is_misread) {
                let name = &column.name;
                let hint =
                    format!("say so from the start, with `--text {name}` or `--decimal`, or sift the whole file");
                return Err(Fault::new(
                    line,
                    format!("this row shows that `{cell}`, under `{name}`, has been misread"),
                )
                .hint(hint));
            }
        }
        let Some(Column { name, .. }) =
            self.like_codes().1.into_iter().map(|at| &self.all[at]).find(|each| each.is_wanted)
        else {
            return Ok(());
        };
        let message = format!("this row shows that `{name}` may have codes, which have been misread as numbers");
        Err(Fault::new(line, message).hint(format!("add `--text {name}`, or sift the whole file")))
    }
}
