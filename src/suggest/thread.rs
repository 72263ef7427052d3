//! Threads: opens, advances and closes them as events happen, and puts them into words.

use std::cmp::Reverse;

use super::queries::{Asking, PlanId, Queries};
use crate::narrate::{Text, Voice, Wording};
use crate::pack::{Beat, Thread, ThreadPart, carried_as};
use crate::sift::facts::Fact;
use crate::sift::run::Ghosts;
use crate::sift::value::Val;
use crate::vocabulary::{Kind, State, attr};
use crate::world::{By, Id, Rulebook, World, capitalised};

/// Past this many open threads of one kind, the one that has gone least far and waited longest lapses.
const OPEN_OF_A_KIND: usize = 4;

pub(super) fn kinds(rulebook: &Rulebook) -> impl Iterator<Item = &Thread> {
    rulebook.pack.threads.iter().filter(|kind| rulebook.in_play(&kind.file, &kind.name))
}

/// The name of each open thread, and how many of its beats have happened.
fn waiting(world: &World) -> Vec<(Val, usize, Id)> {
    let state =
        |thread: Id| Some((world.entity(thread).one(attr::NAME)?, world.int(thread, attr::STEP)? as usize, thread));
    world.list(By::ThreadState, &[State::Open.val()]).filter_map(state).collect()
}

/// The beats that open threads are waiting for.
pub(super) struct Forecast(Vec<(PlanId, bool)>);

pub(super) struct Foreseen {
    pub ghost: usize,
    pub thread: Id,
    pub last: bool,
}

impl Forecast {
    pub fn plan(queries: &mut Queries, world: &mut World, rulebook: &Rulebook) -> Forecast {
        let (waiting, mut plans) = (waiting(world), Vec::new());
        for kind in kinds(rulebook) {
            let name = world.word(&kind.name);
            for (step, beat) in
                kind.beats.iter().enumerate().filter(|(step, _)| waiting.iter().any(|w| (w.0, w.1) == (name, *step)))
            {
                plans.push((
                    queries.plan_on_ghosts(world, &rulebook.pack, (&beat.when, Beat::EVENT), [], [Beat::THREAD]),
                    step + 1 == kind.beats.len(),
                ));
            }
        }
        Forecast(plans)
    }

    /// In order of ghost, and then of thread.
    pub fn beats(&self, asking: &mut Asking) -> Vec<Foreseen> {
        let mut beats = Vec::new();
        for &(plan, last) in &self.0 {
            let foreseen =
                |row: &[Val]| Some(Foreseen { ghost: Ghosts::number(row[0])?, thread: Id::of(row[1])?, last });
            beats.extend(asking.rows(plan, &[]).iter().filter_map(foreseen));
        }
        beats.sort_by_key(|beat| (beat.ghost, beat.thread));
        beats
    }
}

/// Brings every thread up to date with an event that has just happened.
pub fn follow_threads(queries: &mut Queries, world: &mut World, rulebook: &Rulebook, event: Id) {
    let waiting = waiting(world);
    for kind in kinds(rulebook) {
        let name = world.word(&kind.name);
        let mut matches =
            |world: &mut World, condition: &_| queries.rows(world, &rulebook.pack, condition, &[event.val()]);
        // Last beats go first, so that one event is never two beats of one thread.
        for (step, beat) in kind.beats.iter().enumerate().skip(1).rev() {
            if !waiting.iter().any(|w| (w.0, w.1) == (name, step)) {
                continue;
            }
            let mut rows = matches(world, &beat.when);
            rows.dedup_by_key(|row| row[Beat::THREAD]);
            for (thread, row) in rows.iter().filter_map(|row| Some((Id::of(row[Beat::THREAD])?, row))) {
                advance(world, kind, step, thread, event, row);
            }
            for unless in &beat.unless {
                let lapsed = matches(world, unless).into_iter().filter_map(|row| Id::of(row[Beat::THREAD]));
                lapsed.for_each(|thread| finish(world, thread, State::Lapsed, event));
            }
        }
        if kind.part != ThreadPart::Spine {
            matches(world, &kind.beats[0].when).iter().for_each(|row| _ = open(world, rulebook, kind, event, row));
        }
    }
    for (.., thread) in waiting {
        if world.is(thread, State::Open) && world.int(thread, attr::DUE_BY).is_some_and(|due| due < world.time()) {
            finish(world, thread, State::Lapsed, event);
        }
    }
}

fn carried(world: &World, beat: &Beat, row: &[Val], event: Id) -> Vec<Fact> {
    let mut facts = vec![(attr::BEAT, event.val())];
    for (column, &value) in beat.when.columns.iter().zip(row).filter(|(column, _)| column.name != "this-thread") {
        facts.push((world.attr(&carried_as(&column.name)), value));
        facts.extend(
            Id::of(value).filter(|&id| column.reference && world.is(id, Kind::Character)).map(|_| (attr::CAST, value)),
        );
    }
    facts
}

fn advance(world: &mut World, kind: &Thread, step: usize, thread: Id, event: Id, row: &[Val]) {
    world.edit(thread, [], carried(world, &kind.beats[step], row, event));
    world.set(thread, attr::STEP, [Val::int(step as i64 + 1)]);
    world.set(thread, attr::LAST_BEAT, [event.val()]);
    world.add(event, attr::ADVANCES, thread.val());
    if step + 1 == kind.beats.len() {
        world.add(event, attr::CLOSES, thread.val());
        finish(world, thread, State::Closed, event);
    }
}

pub(super) fn finish(world: &mut World, thread: Id, state: State, event: Id) {
    world.edit(thread, [(attr::STATE, State::Open.val())], [(attr::STATE, state.val()), (attr::UNTIL, event.val())]);
}

pub(super) fn open(world: &mut World, rulebook: &Rulebook, kind: &Thread, event: Id, row: &[Val]) -> Option<Id> {
    let (name, mut facts) = (world.word(&kind.name), carried(world, &kind.beats[0], row, event));
    let others: Vec<Id> = waiting(world).into_iter().filter(|w| w.0 == name).map(|w| w.2).collect();
    let is_person = |fact: &&Fact| facts.contains(&(attr::CAST, fact.1));
    if others.iter().any(|&other| facts.iter().filter(is_person).all(|fact| world.entity(other).has(fact.0, fact.1))) {
        return None;
    }
    if others.len() >= OPEN_OF_A_KIND {
        let promised = |thread: Id| {
            world.all(Kind::Goal).any(|goal| world.reference(goal, attr::ABOUT) == Some(thread))
                || world.entity(Id::STORY).has(attr::OPENING, thread.val())
        };
        let stalest = others
            .into_iter()
            .filter(|&thread| !promised(thread))
            .min_by_key(|&thread| (world.int(thread, attr::STEP), last_beat(world, thread)));
        finish(world, stalest?, State::Lapsed, event);
    }
    let wording = Wording::new(world, rulebook).with_row(kind.beats[0].when.columns.iter().zip(row.iter().copied()));
    let question = world.word(&wording.bind(&kind.question, Voice::Line));
    facts.extend([
        (attr::NAME, name),
        (attr::QUESTION, question),
        (attr::STATE, State::Open.val()),
        (attr::STEP, Val::int(1)),
    ]);
    facts.push((attr::LAST_BEAT, event.val()));
    facts.extend(kind.summary.as_ref().map(|words| (attr::SUMMARY, world.word(&wording.bind(words, Voice::Line)))));
    if let ThreadPart::Scheme { within } = kind.part {
        facts.extend(kind.beats[0].when.column("schemer").map(|at| (attr::SCHEMER, row[at])));
        facts.push((attr::DUE_BY, Val::int(world.time().max(0) + within)));
    }
    Some(world.create(Kind::Thread, facts))
}

fn last_beat(world: &World, thread: Id) -> Option<Id> {
    world.references(thread, attr::BEAT).next_back()
}

/// The open threads: the rarest kinds first, and of those, the furthest along and then the freshest.
pub fn open_threads(world: &World) -> Vec<Id> {
    let mut open = waiting(world);
    open.sort_by_cached_key(|&(name, step, thread)| {
        (world.list(By::ThreadName, &[name]).len(), Reverse((step, last_beat(world, thread), thread)))
    });
    open.into_iter().map(|(.., thread)| thread).collect()
}

pub(super) fn label(world: &World, thread: Id) -> String {
    capitalised(&world.stored(thread, attr::NAME).replace('-', " "))
}

/// A thread as the players see it.
#[derive(Clone, Debug)]
pub struct ThreadCard {
    pub id: Id,
    /// Its kind, such as "Getting even".
    pub label: String,
    pub question: Text,
    /// Every beat, with its event if it has happened.
    pub beats: Vec<(Text, Option<Id>)>,
}

impl ThreadCard {
    pub fn of(world: &World, rulebook: &Rulebook, id: Id) -> ThreadCard {
        let mut events = world.references(id, attr::BEAT);
        let beats = match rulebook.pack.threads.iter().find(|kind| kind.name == world.stored(id, attr::NAME)) {
            Some(kind) => {
                let known = kind
                    .variables
                    .iter()
                    .filter_map(|column| Some((column, world.entity(id).one(world.attr(&carried_as(&column.name)))?)));
                let wording = Wording::new(world, rulebook).with_row(known);
                kind.beats
                    .iter()
                    .map(|beat| (world.render(&wording.bind(&beat.text, Voice::Line)), events.next()))
                    .collect()
            }
            None => events.map(|event| (world.telling(event).whole(), Some(event))).collect(),
        };
        ThreadCard { id, label: label(world, id), question: world.text(id, attr::QUESTION), beats }
    }
}
