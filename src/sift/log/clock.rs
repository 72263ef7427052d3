//! Holds the order of a log's events against their stamps.

use std::cmp::Ordering;

use super::fault::Fault;
use crate::sift::facts::Fact;
use crate::sift::value::{Attr, Symbols, Val};

/// Names, less their separators, that say when an event happened.
const TIMES: &str = "at createdat date datetime eventtime happened happenedat occurredat time timestamp ts when";
/// The same, whose values may also be plain numbers.
const COUNTED_TIMES: [&str; 2] = ["timestamp", "ts"];
/// A stamp with one of these in its name says nothing of when its event happened.
const OTHER_TIMES: [&str; 10] = ["birth", "born", "deadline", "dob", "due", "end", "expir", "modif", "until", "updat"];

#[derive(Default)]
pub(super) struct Clock {
    hands: Vec<Hand>,
    counted: Vec<Attr>,
}

/// An attribute that has stamps.
pub(super) struct Hand {
    pub attr: Attr,
    /// 2 if its name says that it is the event's time, 0 if it says that it is not.
    standing: u8,
    last: Val,
    /// The first event whose stamp is before the last one's: its line, and the two stamps.
    slip: Option<(usize, [Val; 2])>,
}

impl Clock {
    pub fn new(symbols: &mut Symbols) -> Clock {
        Clock { hands: Vec::new(), counted: COUNTED_TIMES.map(|name| symbols.attr(name)).into() }
    }

    pub fn may_read(&self, facts: &[Fact], symbols: &Symbols) -> bool {
        symbols.has_stamps() || facts.iter().any(|fact| self.counted.contains(&fact.0))
    }

    /// Takes in the next event.
    pub fn tick(&mut self, line: usize, facts: impl Iterator<Item = Fact>, symbols: &Symbols) {
        let mut last = None;
        for (attr, value) in facts.filter(|fact| last.replace(fact.0) != Some(fact.0)) {
            if symbols.instant(value).is_none()
                && !(self.counted.contains(&attr) && symbols.value(value).number().is_some())
            {
                continue;
            }
            match self.hands.iter_mut().find(|hand| hand.attr == attr) {
                Some(hand) => {
                    let is_back = symbols.order_by_value(value, hand.last) == Some(Ordering::Less);
                    hand.slip = hand.slip.or(is_back.then_some((line, [value, hand.last])));
                    hand.last = value;
                }
                None => {
                    let name = symbols.show(attr.val()).to_lowercase().replace([' ', '_', '-', '@'], "");
                    let is_time = TIMES.split(' ').any(|time| name == time);
                    let standing =
                        if is_time { 2 } else { u8::from(!OTHER_TIMES.iter().any(|word| name.contains(word))) };
                    self.hands.push(Hand { attr, standing, last: value, slip: None });
                }
            }
        }
    }

    /// If every attribute that is likeliest to be the events' time has gone backwards, one of them, and whether it is
    /// surely their time.
    pub fn contradiction(&self) -> Option<(&Hand, bool)> {
        let best = self.hands.iter().map(|hand| hand.standing).max().filter(|&best| best > 0)?;
        let likeliest: Vec<_> = self.hands.iter().filter(|hand| hand.standing == best).collect();
        likeliest.iter().all(|hand| hand.slip.is_some()).then(|| (likeliest[0], best == 2 && likeliest.len() == 1))
    }
}

impl Hand {
    pub fn fault(&self, symbols: &Symbols) -> Fault {
        let (line, stamps) = self.slip.unwrap_or_default();
        out_of_order(line, self.attr, stamps, symbols)
    }
}

pub(super) fn out_of_order(line: usize, attr: Attr, stamps: [Val; 2], symbols: &Symbols) -> Fault {
    let [name, this, last] = [attr.val(), stamps[0], stamps[1]].map(|value| symbols.show(value));
    Fault::new(line, format!("the events are not in order of `{name}`: {this} comes after {last}"))
}

/// What an event is put in order by: a number, a stamp, or a time of day.
pub(super) fn sort_key(value: Val, symbols: &Symbols) -> Option<(u8, i128, u64)> {
    let number = |x: f64| (x.floor() as i128, (x - x.floor()).to_bits());
    let (kind, (whole, fraction)) = match (symbols.instant(value), &*symbols.value(value)) {
        (Some(instant), _) => (0, (instant, 0)),
        (_, value) if let Some(whole) = value.whole() => (1, (whole, 0)),
        (_, value) if let Some(x) = value.number() => (1, number(x)),
        (_, text) => {
            let text = text.to_string();
            let parts = text.split(':').map(|part| part.parse::<f64>().ok().filter(|x| x.is_finite()));
            let parts = parts.collect::<Option<Vec<_>>>().filter(|parts| (2..=3).contains(&parts.len()))?;
            (parts.len() as u8, number(parts.iter().fold(0.0, |all, part| all * 60.0 + part)))
        }
    };
    Some((kind, whole, fraction))
}
