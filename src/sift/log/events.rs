//! Which rows are events. In Talesift's own logs `type` tells events from other things, but most games use it for the
//! kind of event. The rows so far decide which this log does, so a log that is followed is read as the whole one is.

use rustc_hash::FxHashSet;

use super::asked::Asked;
use super::batch::{Role, Row};
use super::fault::Fault;
use super::options::LogOptions;
use crate::sift::facts::Fact;
use crate::sift::value::{Attr, Symbols, Val};

/// Types that name a thing and not a happening, in a row that has an id or a name.
const THINGS: &str = "actor agent belief character creature entity faction goal group impression institution item \
    location milestone npc object past-impression person place player project relation relationship room scene stance \
    stay story team thing thread unit user way";

pub(super) struct Events {
    event: Fact,
    name: Attr,
    things: FxHashSet<Val>,
    asked: Vec<Attr>,
    /// Whether `type` is known to be the kind of event.
    is_kind: bool,
    /// Whether some rows say that they are events, or many leave it unsaid beside others that have a type.
    is_sort: bool,
    /// How many rows have a type, and how many have none.
    counts: [usize; 2],
    /// A row of another type that has what is asked of events.
    doubtful: Option<(usize, Val)>,
    /// Whether a row has had anything that is asked of events, and until then, a list whose objects have.
    has_asked: bool,
    buried: Option<(usize, Attr)>,
}

impl Events {
    pub fn new(event: Fact, asked: &Asked, options: &LogOptions, symbols: &mut Symbols) -> Events {
        let things = THINGS.split(' ').filter(|word| !options.all_events && !asked.kinds.contains(*word));
        let things = things.flat_map(|word| [word.into(), word[..1].to_uppercase() + &word[1..]]);
        Events {
            event,
            things: things.map(|word: String| symbols.text(&word)).collect(),
            name: symbols.attr("name"),
            asked: asked.of_events.iter().map(|name| symbols.attr(name)).collect(),
            is_kind: options.all_events || !asked.kinds.is_empty(),
            is_sort: false,
            counts: [0; 2],
            doubtful: None,
            has_asked: false,
            buried: None,
        }
    }

    pub fn kind(&self) -> Attr {
        self.event.0
    }

    /// Whether every row is an event but those of things, so that events need a mark other than their `type`.
    pub fn need_marks(&self) -> bool {
        self.is_kind || !self.is_sort && self.counts[0] > 0
    }

    /// Whether a row with these facts is an event, if `type` is the kind of event.
    #[inline]
    pub fn may_be(&self, facts: impl Iterator<Item = Fact> + Clone, has_id: bool) -> bool {
        let is_thing = |kind| self.things.contains(&kind) && (has_id || facts.clone().any(|fact| fact.0 == self.name));
        facts.clone().any(|fact| fact == self.event || fact.0 == self.event.0 && !is_thing(fact.1))
    }

    /// Takes in a row that may be the first with its id.
    #[inline]
    pub fn note(&mut self, row: Row, facts: &[Fact]) {
        let has_asked =
            || facts.iter().any(|fact| self.asked.contains(&fact.0) && (row.is_typed || *fact != self.event));
        match row.role {
            Role::Row => self.has_asked = self.has_asked || has_asked(),
            Role::Part(list) if !self.has_asked && self.buried.is_none() && has_asked() => {
                return self.buried = Some((row.line, list));
            }
            _ => return,
        }
        if !row.is_typed {
            self.counts[1] += 1;
            // One row with no type may be a heading.
            self.is_sort |= self.counts[0] > 0 && self.counts[1] >= 2 && 4 * self.counts[1] >= self.counts[0];
        } else if facts.contains(&self.event) {
            self.is_sort = true;
        } else {
            self.counts[0] += 1;
            self.is_sort |= self.counts[1] >= 2 && self.counts[1] >= self.counts[0];
            if self.may_be(facts.iter().copied(), row.id.is_some()) {
                // Nothing can refer to a row with no id or name, so it is not of a thing.
                self.is_kind |= row.id.is_none() && facts.iter().all(|fact| fact.0 != self.name);
                let kind = facts.iter().find(|fact| fact.0 == self.event.0).map(|fact| (row.line, fact.1));
                let has_all = self.asked.iter().all(|&attr| facts.iter().any(|fact| fact.0 == attr));
                self.doubtful = self.doubtful.or(kind.filter(|_| has_all && !self.asked.is_empty()));
            }
        }
    }

    /// At the end of the log: a refusal if its events are plainly elsewhere, or a warning if some may have been missed.
    pub fn conclude(&self, symbols: &Symbols) -> Result<Option<Fault>, Fault> {
        if let Some((line, list)) = self.buried.filter(|_| !self.has_asked) {
            let list = symbols.show(list.val());
            let message = format!("no row has what the stages ask for, but the objects in `{list}` do");
            return Err(Fault::new(line, message).hint(format!("if those are the events, add `--rows {list}`")));
        }
        Ok(self.doubtful.filter(|_| !self.need_marks()).map(|(line, kind)| {
            let message = format!(
                "rows of type `{}` are not taken for events, since others are of type `event` or none",
                symbols.show(kind)
            );
            Fault::new(line, message).hint("if they are events, add `--all-events`")
        }))
    }
}
