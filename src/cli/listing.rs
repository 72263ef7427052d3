//! The ways in which `talesift sift` prints matches.

use std::io::{Result, Write};

use serde::Serializer;

use super::columns;
use crate::pack::entity_variables;
use crate::sift::{Match, Pattern, Value};

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Table,
    /// One to a line, for matches that come one by one.
    Running,
    Json,
    Csv,
}

pub struct Listing<'a> {
    out: &'a mut dyn Write,
    style: Style,
    /// Every pattern's variables, which are the columns of CSV.
    variables: Vec<&'a str>,
    marks_lost: bool,
    is_first: bool,
}

/// Its name, and for a partial pattern how many stages have happened: `payback/1`.
fn title(pattern: Pattern) -> String {
    pattern.stages_done().map_or_else(|| pattern.name().into(), |done| format!("{}/{done}", pattern.name()))
}

/// A value that a spreadsheet will not take for a formula.
fn inert(value: Value) -> String {
    match value {
        Value::Text(text) if text.starts_with(['=', '+', '-', '@', '\t', '\r']) => format!("'{text}"),
        other => other.to_string(),
    }
}

impl<'a> Listing<'a> {
    pub fn start(out: &'a mut dyn Write, style: Style, patterns: &[Pattern<'a>], marks_lost: bool) -> Result<Self> {
        let mut variables = Vec::new();
        for variable in patterns.iter().flat_map(|pattern| pattern.variables()) {
            variables.extend((!variables.contains(&variable)).then_some(variable));
        }
        let mut listing = Listing { out, style, variables, marks_lost, is_first: true };
        if style == Style::Csv {
            let headings = ["pattern"].into_iter().chain(marks_lost.then_some("lost")).chain(listing.variables.clone());
            listing.record(headings.map(|heading| inert(heading.into())).collect())?;
        }
        Ok(listing)
    }

    pub fn flush(&mut self) -> Result<()> {
        self.out.flush()
    }

    fn record(&mut self, cells: Vec<String>) -> Result<()> {
        let mut row = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
        row.write_record(cells)?;
        self.out.write_all(&row.into_inner().map_err(|error| error.into_error())?)
    }

    pub fn acknowledge(&mut self, line: usize) -> Result<()> {
        if self.style == Style::Json {
            writeln!(self.out, "{{\"ack\":{line}}}")
        } else {
            writeln!(self.out, "ack {line}")
        }
    }

    pub fn count(&mut self, pattern: Pattern, all: usize) -> Result<()> {
        writeln!(self.out, "{} {all}", title(pattern))
    }

    /// Some of a pattern's matches, of which there are `all`.
    pub fn many(&mut self, pattern: Pattern, matches: &[Match], all: usize) -> Result<()> {
        if self.style != Style::Table {
            return matches.iter().try_for_each(|&found| self.one(found, false));
        }
        let gap = if std::mem::take(&mut self.is_first) { "" } else { "\n" };
        let some = if matches.len() < all { format!("the {} rarest of ", matches.len()) } else { String::new() };
        writeln!(self.out, "{gap}{}: {some}{all} match{}", title(pattern), if all == 1 { "" } else { "es" })?;
        if matches.is_empty() || pattern.variables().next().is_none() {
            return Ok(());
        }
        let entities = entity_variables(pattern.program(), pattern.query());
        let cells = |found: &Match| {
            let cell = |(variable, value): (&str, Value)| match found.name_of(variable) {
                Some(name) if entities.contains(&variable) && name != value => format!("{name} ({value})"),
                _ => value.to_string(),
            };
            found.bindings().map(cell).collect()
        };
        let headings = pattern.variables().map(String::from).collect();
        columns::write(self.out, || [Vec::clone(&headings)].into_iter().chain(matches.iter().map(cells)))
    }

    pub fn one(&mut self, found: Match, lost: bool) -> Result<()> {
        let (pattern, out) = (found.pattern(), &mut *self.out);
        match self.style {
            Style::Json => {
                write!(out, "{{\"pattern\":{},", serde_json::json!(pattern.name()))?;
                pattern.stages_done().into_iter().try_for_each(|done| write!(out, "\"stages_done\":{done},"))?;
                write!(out, "{}\"bindings\":", if lost { "\"lost\":true," } else { "" })?;
                serde_json::Serializer::new(&mut *out).collect_map(found.bindings())?;
                writeln!(out, "}}")
            }
            Style::Csv => {
                let values = self.variables.iter().map(|variable| found.get(variable).map(inert).unwrap_or_default());
                let first = [inert(title(pattern).into())].into_iter().chain(self.marks_lost.then(|| lost.to_string()));
                self.record(first.chain(values).collect())
            }
            Style::Table | Style::Running => {
                write!(out, "{}{}", if lost { "- " } else { "" }, title(pattern))?;
                found
                    .bindings()
                    .try_for_each(|(name, value)| write!(out, " ?{name}={}", serde_json::to_string(&value)?))?;
                writeln!(out)
            }
        }
    }
}
