//! Reads a log a row at a time, as a running game writes it. It comes to the facts that the whole log would give, or
//! says why it cannot.

use std::io::BufRead;

use rustc_hash::{FxHashMap, FxHashSet};

use super::batch::{Batch, Edit, Role, Row, Words};
use super::clock::{out_of_order, sort_key};
use super::fault::Fault;
use super::repeats::{Repeats, edited};
use super::source::Source;
use super::{LogOptions, Reading, ids, lists, open, with_parts};
use crate::sift::diagnostic::Diagnostic;
use crate::sift::facts::{Fact, Facts};
use crate::sift::rules::Rules;
use crate::sift::value::{Attr, Symbols, Val};

pub struct LiveLog<'a> {
    source: Source<'a>,
    words: Words,
    reading: Reading,
    repeats: Repeats,
    constants: FxHashSet<Val>,
    /// The entities that have each value, for when it turns out to be an id. It is kept from the first time that one does.
    mentions: Option<FxHashMap<Val, Vec<Val>>>,
    order_by: Option<Attr>,
    /// The latest event, and the last value that one had for `order_by`.
    latest: (Val, Option<Val>),
    /// The line of the last row.
    pub line: usize,
}

/// What one row does to the facts.
#[derive(Default)]
pub struct Amendment {
    /// Each entity, with all that it is to have.
    pub entities: FxHashMap<Val, Vec<Fact>>,
    /// Whether plans that were made before it no longer hold.
    pub spoils_plans: bool,
}

impl<'a> LiveLog<'a> {
    /// `name` is what errors call the input.
    pub fn open(
        name: &str,
        input: impl BufRead + 'a,
        rules: &Rules,
        options: &LogOptions,
        symbols: &mut Symbols,
    ) -> Result<Self, Box<Diagnostic>> {
        let (source, words, mut reading) = open((name, Box::new(input)), (Some(rules), options), false, symbols)?;
        let order_by = options.order_by.as_ref().filter(|name| *name != "id").map(|name| symbols.attr(name));
        reading.ids.in_order_of_file = order_by.is_some();
        let constants = reading.asked.constants.iter().map(|value| symbols.intern(value)).collect();
        let repeats = reading.repeats(&words);
        Ok(LiveLog {
            source,
            words,
            reading,
            repeats,
            constants,
            mentions: None,
            order_by,
            latest: (Val::LEAST, None),
            line: 0,
        })
    }

    /// What has been worth saying since this was last called.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub fn take_warnings(&mut self) -> Vec<Diagnostic> {
        self.reading.take_warnings()
    }

    /// What the next row does. It reads no further than that row's end.
    pub fn next(&mut self, facts: &mut Facts) -> Result<Option<Amendment>, Box<Diagnostic>> {
        self.read(facts).map_err(|fault| fault.in_file(&self.reading.name))
    }

    fn read(&mut self, facts: &mut Facts) -> Result<Option<Amendment>, Fault> {
        let (mut batch, mut ids, symbols) = (Batch::default(), Vec::new(), &mut facts.symbols);
        symbols.settle_shared();
        let (known, labels, had_twins) = (symbols.len(), symbols.label_count(), symbols.has_twin_stamps());
        let is_row = self.source.row(symbols, &self.words, &mut batch)?;
        symbols.settle_shared();
        if !is_row {
            self.reading.warnings.extend(self.reading.events.conclude(symbols)?);
            return Ok(None);
        }
        self.line = batch.rows.last().map_or(self.line, |row| row.line);
        if !self.reading.options.rows.is_empty() {
            lists::open_out(&mut batch, &self.reading.options.rows, false, &self.words, symbols)?;
        }
        self.reading.settle(&batch, symbols, &mut ids)?;
        let is_remarked =
            std::mem::replace(&mut symbols.marks_events, self.reading.events.need_marks()) != symbols.marks_events;
        let mut change =
            Amendment { spoils_plans: is_remarked || had_twins != symbols.has_twin_stamps(), ..Amendment::default() };

        for id in facts.symbols.labels_from(labels).collect::<Vec<_>>() {
            self.link_mentions(id, known, facts, &mut change);
        }
        for (place, (row, own)) in batch.entities().enumerate() {
            let resolved =
                |(attr, value): Fact| (attr, self.reading.referent((attr, with_parts(value, &ids, |_| None)), facts));
            let own: Vec<_> =
                own.iter().map(|&fact| if fact == self.words.event { fact } else { resolved(fact) }).collect();
            let edits = batch.edits.iter().filter(|edit| edit.0 == place).map(|&(_, edit)| match edit {
                Edit::Add(fact) => Edit::Add(resolved(fact)),
                Edit::Remove(fact) => Edit::Remove(resolved(fact)),
                clear => clear,
            });
            let edits = edits.collect();
            self.take_row(row, ids[place], own, edits, facts, &mut change)?;
        }
        for id in if is_remarked && facts.symbols.marks_events { facts.ids() } else { Vec::new() } {
            change.entities.entry(id).or_insert_with(|| facts.entity(id).facts().collect());
        }
        for (&id, own) in &mut change.entities {
            if facts.symbols.marks_events && self.reading.is_to_be_marked(id, own, &facts.symbols) {
                own.push(self.reading.mark);
            }
            if let Some(mentions) = &mut self.mentions {
                let new = own.iter().filter(|fact| !facts.entity(id).has(fact.0, fact.1));
                new.for_each(|fact| mentions.entry(fact.1).or_default().push(id));
            }
        }
        Ok(Some(change))
    }

    /// Makes what has a new id as a value refer to its entity. `known` words had been interned before this row.
    fn link_mentions(&mut self, id: Val, known: usize, facts: &Facts, change: &mut Amendment) {
        let written = facts.symbols.unlabelled(id);
        let twin = ids::twin(written, &facts.symbols).filter(|_| written.as_int().is_none());
        if written.as_part().is_some()
            || twin.is_none() && written.as_attr().is_some_and(|text| text.0 as usize >= known)
        {
            return;
        }
        change.spoils_plans |= self.constants.contains(&written);
        let mentions = self.mentions.get_or_insert_with(|| {
            let mut all = FxHashMap::<Val, Vec<Val>>::default();
            for id in facts.ids() {
                facts.entity(id).facts().for_each(|fact| all.entry(fact.1).or_default().push(id));
            }
            all
        });
        let is_meant = |(attr, value): Fact| {
            value == written
                || Some(value) == twin && self.reading.references.contains(&attr) && facts.entity(value).is_empty()
        };
        for other in [written].into_iter().chain(twin).flat_map(|value| mentions.remove(&value).unwrap_or_default()) {
            let own = change.entities.entry(other).or_insert_with(|| facts.entity(other).facts().collect());
            own.iter_mut().filter(|fact| is_meant(**fact)).for_each(|fact| fact.1 = id);
        }
    }

    fn take_row(
        &mut self,
        row: Row,
        (id, may_be_event): (Val, bool),
        mut own: Vec<Fact>,
        edits: Vec<Edit>,
        facts: &Facts,
        change: &mut Amendment,
    ) -> Result<(), Fault> {
        let (first, event) = (facts.entity(id), self.words.event);
        own.sort_unstable();
        if first.is_empty() {
            if may_be_event && (facts.symbols.marks_events || own.contains(&event)) {
                self.check_order(row.line, id, &own, &facts.symbols)?;
            }
            self.repeats.last = if row.role == Role::Row { Some((id, false)) } else { self.repeats.last };
            own.extend(change.entities.remove(&id).unwrap_or_default());
        } else {
            let is_event = may_be_event && (row.is_typed || first.has(event.0, event.1));
            let more = self.repeats.edits(row, id, &own, first, is_event)?;
            own = edited(change.entities.remove(&id).unwrap_or_else(|| first.facts().collect()).into_iter(), more);
        }
        change.entities.insert(id, if edits.is_empty() { own } else { edited(own.into_iter(), edits) });
        Ok(())
    }

    fn check_order(&mut self, line: usize, id: Val, event: &[Fact], symbols: &Symbols) -> Result<(), Fault> {
        const MEND: &str = "a log that is followed cannot be put in order: sift the whole file, or keep its own order \
            with `--order-by id`";
        let Reading { clock, asked, options, .. } = &mut self.reading;
        if let Some(&(attr, value)) = event.iter().find(|fact| Some(fact.0) == self.order_by)
            && let Some(last) = self.latest.1.replace(value)
            && sort_key(value, symbols).zip(sort_key(last, symbols)).is_none_or(|(this, last)| this < last)
        {
            return Err(out_of_order(line, attr, [value, last], symbols).hint(MEND));
        } else if options.order_by.is_none()
            && asked.minds_order
            && id > self.latest.0
            && clock.may_read(event, symbols)
        {
            self.latest.0 = id;
            clock.tick(line, event.iter().copied(), symbols);
            return clock.contradiction().map_or(Ok(()), |(hand, _)| Err(hand.fault(symbols).hint(MEND)));
        }
        Ok(())
    }
}
