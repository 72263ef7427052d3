//! Reads a game's log, in JSON Lines, a JSON document, CSV or TSV: all at once, or a row at a time as the game writes it.
//!
//! `source` parses rows into batches. `ids`, `events`, `repeats` and `clock` then say what each row means, for `whole`
//! and `live` alike.

mod asked;
mod batch;
mod clock;
mod events;
mod fault;
mod ids;
mod json;
mod lines;
mod lists;
mod live;
mod objects;
mod options;
mod repeats;
mod source;
mod table;
mod whole;

pub use live::LiveLog;
pub use options::{LogOptions, SameId};
pub use whole::read_whole;

use std::io::BufRead;

use rustc_hash::FxHashSet;

use self::asked::Asked;
use self::batch::{Batch, Role, Words};
use self::clock::Clock;
use self::events::Events;
use self::fault::Fault;
use self::ids::Ids;
use self::repeats::Repeats;
use self::source::Source;
use super::diagnostic::Diagnostic;
use super::facts::{Fact, Facts};
use super::lang::for_logs::EVENT_MARK;
use super::rules::Rules;
use super::value::{Attr, Symbols, Val};

/// The longest row of a log, in bytes.
const LONGEST_ROW: usize = 16 << 20;

type Input<'a> = Box<dyn BufRead + 'a>;

/// What is known of a log so far.
struct Reading {
    name: String,
    asked: Asked,
    options: LogOptions,
    ids: Ids,
    events: Events,
    clock: Clock,
    /// What marks an event, where its `type` does not.
    mark: Fact,
    /// The entities with ids that are not rows.
    things: FxHashSet<Val>,
    references: Vec<Attr>,
    facts: usize,
    warnings: Vec<Fault>,
}

fn open<'a>(
    (name, input): (&str, Input<'a>),
    (rules, options): (Option<&Rules>, &LogOptions),
    is_whole: bool,
    symbols: &mut Symbols,
) -> Result<(Source<'a>, Words, Reading), Box<Diagnostic>> {
    let asked = rules.map(Asked::by).unwrap_or_default();
    let wanted: Vec<&str> = asked.attributes.iter().chain(&options.order_by).map(String::as_str).collect();
    let (source, banner) = Source::open(input, &wanted, options, is_whole).map_err(|fault| fault.in_file(name))?;
    let words = Words::new(symbols, &asked, options);
    let reading = Reading {
        name: name.into(),
        options: options.clone(),
        ids: Ids::default(),
        events: Events::new(words.event, &asked, options, symbols),
        clock: Clock::new(symbols),
        mark: (symbols.attr(EVENT_MARK), words.event.1),
        things: FxHashSet::default(),
        references: asked.references.iter().map(|name| symbols.attr(name)).collect(),
        facts: 0,
        warnings: Vec::from_iter(banner),
        asked,
    };
    Ok((source, words, reading))
}

impl Reading {
    fn repeats(&self, words: &Words) -> Repeats {
        Repeats { same_id: self.options.same_id, event: words.event, last: None }
    }

    /// Adds to `ids` the number of each row of a batch, and whether it may be an event.
    fn settle(&mut self, batch: &Batch, symbols: &mut Symbols, ids: &mut Vec<(Val, bool)>) -> Result<(), Fault> {
        // A row with no id must not be given a number that a thing further down has.
        for row in batch.rows.iter().filter(|row| row.role == Role::Thing && row.id.is_some()) {
            self.things.insert(self.ids.settle(*row, false, symbols)?.0);
        }
        let mut edited = batch.edits.iter().map(|edit| edit.0).peekable();
        for (place, (row, facts)) in batch.entities().enumerate() {
            self.facts += facts.len();
            if self.facts > Facts::LIMIT {
                return Err(Fault::new(row.line, format!("a chronicle holds at most {} facts", Facts::LIMIT)));
            }
            let is_edit = std::iter::from_fn(|| edited.next_if_eq(&place)).count() > 0;
            let may_be_event =
                row.role == Role::Row && !is_edit && self.events.may_be(facts.iter().copied(), row.id.is_some());
            let is_event = may_be_event
                && (!row.is_typed || self.events.need_marks() || facts.contains(&(self.events.kind(), self.mark.1)));
            let (id, is_new) = self.ids.settle(row, is_event, symbols)?;
            if row.is_typed || is_new && !is_edit || row.role != Role::Row {
                self.events.note(row, facts);
            }
            ids.push((id, may_be_event));
        }
        Ok(())
    }

    /// Whether an entity is an event, where `type` is the kind of event.
    fn is_to_be_marked(&self, id: Val, facts: &[Fact], symbols: &Symbols) -> bool {
        let written = symbols.unlabelled(id);
        let has_id = !written.as_int().is_some_and(|number| self.ids.was_given(number));
        let as_written = facts.iter().map(|&(attr, value)| (attr, symbols.unlabelled(value)));
        written.as_part().is_none() && !self.things.contains(&id) && self.events.may_be(as_written, has_id)
    }

    /// The entity that a value is the id of, or else the value. Where rules expect an entity, 1 and "1" are alike.
    fn referent(&self, (attr, value): Fact, facts: &Facts) -> Val {
        let (symbols, is_there) = (&facts.symbols, |id: Val| !facts.entity(id).is_empty());
        let labelled = symbols.labelled(value);
        if labelled != value || !self.references.contains(&attr) || is_there(value) {
            return labelled;
        }
        ids::twin(value, symbols).map(|twin| symbols.labelled(twin)).filter(|&twin| is_there(twin)).unwrap_or(value)
    }

    fn take_warnings(&mut self) -> Vec<Diagnostic> {
        let warning = |fault: Fault| {
            let mut warning = *fault.in_file(&self.name);
            warning.warning = true;
            warning
        };
        self.warnings.drain(..).map(warning).collect()
    }
}

/// A value, or if it stands for one of a batch's parts, that part's id: as it was written, if it has one.
fn with_parts(value: Val, ids: &[(Val, bool)], written: impl Fn(usize) -> Option<Val>) -> Val {
    value.as_part().map_or(value, |place| written(place).unwrap_or(ids[place].0))
}
