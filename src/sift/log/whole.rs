//! Reads a whole log at once. Each round of rows is stored while the next is parsed.

use std::io::BufRead;

use super::batch::{Batch, Edit, Role, Words};
use super::clock::sort_key;
use super::fault::Fault;
use super::repeats::{Repeats, edited};
use super::source::Source;
use super::{LogOptions, Reading, ids, lists, open, with_parts};
use crate::sift::cores;
use crate::sift::diagnostic::{Diagnostic, nearest};
use crate::sift::facts::{Fact, Facts, tidy};
use crate::sift::rules::Rules;
use crate::sift::value::{Attr, Symbols, Val};

/// The facts of a log, and any warnings. `name` is what errors call the input.
pub fn read_whole(
    name: &str,
    input: impl BufRead,
    rules: Option<&Rules>,
    options: &LogOptions,
) -> Result<(Facts, Vec<Diagnostic>), Box<Diagnostic>> {
    let mut symbols = Symbols::default();
    let (source, words, mut reading) = open((name, Box::new(input)), (rules, options), true, &mut symbols)?;
    let facts = reading.read_all(source, &words, symbols).map_err(|fault| fault.in_file(name))?;
    Ok((facts, reading.take_warnings()))
}

struct Store {
    facts: Facts,
    repeats: Repeats,
    /// Joining the rows of an entity one by one would copy it once for each.
    later: Vec<(Val, Edit)>,
}

impl Store {
    fn put(&mut self, batches: &[Batch], mut ids: &[(Val, bool)]) -> Result<(), Fault> {
        let mut whole = Vec::new();
        for batch in batches {
            let own = ids.split_off(..batch.rows.len()).unwrap_or_default();
            let resolved = |(attr, value): Fact| (attr, with_parts(value, own, |place| batch.rows[place].id));
            let mut edits = batch.edits.iter().peekable();
            for (place, ((row, mut facts), &(id, may_be_event))) in batch.entities().zip(own).enumerate() {
                if row.has_parts {
                    whole.clear();
                    whole.extend(facts.iter().copied().map(resolved));
                    tidy(&mut whole);
                    facts = &whole;
                }
                let first = self.facts.entity(id);
                if first.is_empty() {
                    self.facts.put(id, facts);
                    self.repeats.last = if row.role == Role::Row { Some((id, false)) } else { self.repeats.last };
                } else {
                    let is_event =
                        may_be_event && (row.is_typed || first.has(self.repeats.event.0, self.repeats.event.1));
                    self.later.extend(
                        self.repeats.edits(row, id, facts, first, is_event)?.into_iter().map(|edit| (id, edit)),
                    );
                }
                while let Some(&(_, edit)) = edits.next_if(|edit| edit.0 == place) {
                    self.later.push((id, if let Edit::Add(fact) = edit { Edit::Add(resolved(fact)) } else { edit }));
                }
            }
        }
        Ok(())
    }

    fn finish(mut self, symbols: Symbols) -> Facts {
        self.later.sort_by_key(|(id, _)| *id);
        for edits in self.later.chunk_by(|a, b| a.0 == b.0) {
            let id = edits[0].0;
            self.facts.put(id, &edited(self.facts.entity(id).facts(), edits.iter().map(|edit| edit.1)));
        }
        self.facts.symbols = symbols;
        self.facts
    }
}

impl Reading {
    fn read_all(&mut self, mut source: Source, words: &Words, mut symbols: Symbols) -> Result<Facts, Fault> {
        let mut store = Store { facts: Facts::default(), repeats: self.repeats(words), later: Vec::new() };
        let (mut batches, mut parsed, mut ids, mut lines) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let mut goes_on = source.rows(&symbols, words, &mut batches)?;
        let is_lone = |batches: &[Batch]| batches.iter().map(Batch::count_whole_rows).sum::<usize>() <= 1;
        while goes_on && is_lone(&batches) {
            goes_on = source.rows(&symbols, words, &mut parsed)?;
            batches.append(&mut parsed);
        }
        symbols.settle_shared();
        let (is_one_object, mut lists) = (is_lone(&batches) && source.is_one_object(), self.options.rows.clone());
        if let Some(batch) = batches.iter().find(|batch| is_one_object && lists.is_empty() && !batch.rows.is_empty()) {
            lists.extend(lists::choose(batch, &self.asked, &symbols)?);
        }
        let (minds_order, mut rows) = (self.asked.minds_order || self.options.order_by.is_some(), 0);
        loop {
            ids.clear();
            for batch in &mut batches {
                if !lists.is_empty() {
                    lists::open_out(batch, &lists, is_one_object, words, &symbols)?;
                    rows += batch.count_whole_rows();
                }
                let start = ids.len();
                self.settle(batch, &mut symbols, &mut ids)?;
                let is_timed = |(_, facts): (_, &[Fact])| self.clock.may_read(facts, &symbols);
                if minds_order
                    && (!lines.is_empty() || self.options.order_by.is_some() || batch.entities().take(64).any(is_timed))
                {
                    lines.extend(ids[start..].iter().zip(&batch.rows).map(|(id, row)| (id.0, row.line)));
                }
            }
            if !goes_on {
                break;
            }
            let (read, stored) =
                cores::join(|| source.rows(&symbols, words, &mut parsed), || store.put(&batches, &ids));
            goes_on = stored.and(read)?;
            std::mem::swap(&mut parsed, &mut batches);
            symbols.settle_shared();
        }
        store.put(&batches, &ids)?;
        if let (0, [list, ..]) = (rows, &lists[..]) {
            return Err(Fault::new(1, format!("this log has no list of objects named `{list}`")));
        }
        let mut facts = store.finish(symbols);
        self.warnings.extend(self.events.conclude(&facts.symbols)?);
        self.mark_events(&mut facts);
        if !lines.is_empty() {
            self.put_in_order(&mut facts, lines)?;
        }
        self.link(&mut facts);
        Ok(facts)
    }

    fn mark_events(&self, facts: &mut Facts) {
        facts.symbols.marks_events = self.events.need_marks();
        let mut own = Vec::new();
        for id in if facts.symbols.marks_events { facts.ids() } else { Vec::new() } {
            own.clear();
            own.extend(facts.entity(id).facts());
            if self.is_to_be_marked(id, &own, &facts.symbols) {
                own.insert(own.partition_point(|&fact| fact < self.mark), self.mark);
                facts.put(id, &own);
            }
        }
    }

    /// `lines` has the line of each row, from the first that may have a time.
    fn put_in_order(&mut self, facts: &mut Facts, mut lines: Vec<(Val, usize)>) -> Result<(), Fault> {
        let mark = if facts.symbols.marks_events { self.mark.0 } else { self.events.kind() };
        lines.sort_unstable();
        let line = |id: Val| lines.get(lines.partition_point(|each| each.0 < id)).map_or(1, |each| each.1);
        let events = facts.ids().into_iter().filter(|&id| facts.entity(id).has(mark, self.mark.1));
        let events: Vec<_> = events.map(|id| (id, line(id))).collect();
        let attr = match self.options.order_by.as_deref() {
            Some("id") if self.options.same_id != Some(super::SameId::New) => return Ok(()),
            Some(name) => facts.symbols.attr(name),
            None => {
                events.iter().for_each(|&(id, line)| self.clock.tick(line, facts.entity(id).facts(), &facts.symbols));
                let Some((hand, is_sure)) = self.clock.contradiction() else { return Ok(()) };
                let (fault, name) = (hand.fault(&facts.symbols), facts.symbols.show(hand.attr.val()));
                let is_numbered = |id: Val| id.id() < Val::FIRST_LABEL && !self.ids.was_given(id.id());
                if !is_sure || events.iter().any(|event| is_numbered(event.0)) {
                    return Err(
                        fault.hint(format!("add `--order-by {name}`, or to keep the log's own order, `--order-by id`"))
                    );
                }
                self.warnings.push(fault.hint("they have been put in that order; `--order-by id` keeps the log's own"));
                hand.attr
            }
        };
        let order = sorted(&events, attr, facts)?;
        if !order.is_sorted() {
            for id in order {
                let own: Vec<_> = facts.entity(id).facts().collect();
                let new = facts.symbols.relabel(id);
                facts.put(id, &[]);
                facts.put(new, &own);
            }
        }
        Ok(())
    }

    /// Makes every value that is an entity's id refer to it.
    fn link(&self, facts: &mut Facts) {
        let symbols = &facts.symbols;
        let has_twins = || symbols.texts().any(|(text, _)| ids::twin(text, symbols).is_some());
        if symbols.has_labels() || !self.references.is_empty() && has_twins() {
            for id in facts.ids() {
                let linked = || facts.entity(id).facts().map(|fact| (fact.0, self.referent(fact, facts)));
                if !linked().eq(facts.entity(id).facts()) {
                    let mut linked = linked().collect();
                    tidy(&mut linked);
                    facts.put(id, &linked);
                }
            }
        }
    }
}

/// Events in order of an attribute. Those that have the same value keep their order, and one with none stays after the
/// event before it.
fn sorted(events: &[(Val, usize)], attr: Attr, facts: &Facts) -> Result<Vec<Val>, Fault> {
    let (symbols, name) = (&facts.symbols, facts.symbols.show(attr.val()));
    let (mut keyed, mut last) = (Vec::with_capacity(events.len()), None::<(u8, i128, u64)>);
    for &(id, line) in events {
        if let Some(value) = facts.entity(id).one(attr) {
            let key = sort_key(value, symbols).filter(|key| last.is_none_or(|last| last.0 == key.0));
            last = Some(key.ok_or_else(|| {
                Fault::new(line, format!("`{}`, under `{name}`, cannot be put in order", symbols.show(value))).hint(
                    "its values must be all numbers, all times of day, or all stamps such as 2020-05-01T10:00:00Z",
                )
            })?);
        }
        keyed.push((last, id));
    }
    if last.is_none() && !events.is_empty() {
        let near = nearest(&name, facts.attributes().map(|attr| symbols.show(attr.val())));
        let fault = Fault::new(1, format!("no event has `{name}` to be put in order by"));
        return Err(Fault { hint: near.map(|near| format!("did you mean `{near}`?")), ..fault });
    }
    keyed.sort_unstable();
    Ok(keyed.into_iter().map(|(_, id)| id).collect())
}
