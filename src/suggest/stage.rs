//! Moves goals through their stages. A stage that has been passed stays passed, and is a fact of its goal.
//!
//! So only one `until` is ever asked for each way of filling a goal's slots, however long the story grows.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Aim, Filling, Queries, choices};
use crate::pack::{Goal, Slot, SlotKind};
use crate::sift::value::{Attr, Val};
use crate::vocabulary::attr;
use crate::world::{Id, Rulebook, World};

/// A goal with several open slots has a stage of its own for only so many ways of filling them.
const MOST_FILLINGS: usize = 2000;

type Slots = SmallVec<[Val; 4]>;

/// Every way of filling a goal's slots, each with the attribute that keeps its stage.
type Ways = Arc<[(Slots, Attr)]>;

/// Those ways, by whether each slot is open and what can be in it. They change only when the cast does.
#[derive(Default)]
pub(super) struct Fillings(FxHashMap<Vec<(bool, Vec<Val>)>, Ways>);

impl Fillings {
    fn of(&mut self, world: &World, goal: &Goal, slots: &[Filling]) -> Ways {
        let options = |(slot, filling): (&Slot, &Filling)| match (filling.value(world), &slot.kind) {
            (Some(given), _) => (false, vec![given]),
            (None, SlotKind::Entity(kind)) => {
                (true, world.all_of_type(kind).take(MOST_FILLINGS).map(Id::val).collect())
            }
            (None, _) => (true, choices(world, slot).iter().filter_map(|choice| choice.0.value(world)).collect()),
        };
        let options = goal.slots.iter().zip(slots).map(options).collect();
        self.0.entry(options).or_insert_with_key(|options| ways(world, options)).clone()
    }
}

fn ways(world: &World, options: &[(bool, Vec<Val>)]) -> Ways {
    let mut all = vec![(Slots::new(), "stage".to_owned())];
    for (is_open, options) in options {
        let longer = |(values, name): &(Slots, String)| {
            let with = |&value: &Val| {
                let name = if *is_open { format!("{name}-{}", world.facts.symbols.show(value)) } else { name.clone() };
                (values.iter().copied().chain([value]).collect(), name)
            };
            options.iter().map(with).collect::<Vec<_>>()
        };
        all = all.iter().flat_map(longer).take(MOST_FILLINGS).collect();
    }
    all.into_iter().map(|(values, name)| (values, world.attr(&name))).collect()
}

/// How many stages a goal has passed, for each way of filling its slots.
pub(super) struct Stages(FxHashMap<Slots, usize>);

impl Stages {
    pub fn of(queries: &mut Queries, world: &World, goal: &Goal, id: Option<Id>, slots: &[Filling]) -> Stages {
        let Some(id) = id.filter(|_| !goal.stages.is_empty()) else { return Stages(FxHashMap::default()) };
        let passed = |attr| (world.int(id, attr).unwrap_or_default() as usize).min(goal.endings().count());
        Stages(
            queries
                .fillings
                .of(world, goal, slots)
                .iter()
                .map(|(values, attr)| (values.clone(), passed(*attr)))
                .collect(),
        )
    }

    pub fn at(&self, slots: &[Val]) -> usize {
        self.0.get(slots).copied().unwrap_or_default()
    }

    pub fn any_at(&self, stage: usize) -> bool {
        self.0.values().any(|&at| at == stage) || self.0.is_empty() && stage == 0
    }

    pub fn furthest(&self) -> usize {
        self.0.values().copied().max().unwrap_or_default()
    }
}

/// Passes each stage whose `until` now holds. With `news`, an open slot is tried only for those whom it concerns.
pub fn follow_goals(queries: &mut Queries, world: &mut World, rulebook: &Rulebook, news: Option<Id>) {
    let concerned = news.map(|event| {
        let named = world
            .entity(event)
            .facts()
            .filter(|fact| ![attr::WITNESS, attr::INFORMS].contains(&fact.0))
            .map(|fact| fact.1);
        let pairs = [attr::RAISES, attr::LOWERS].into_iter().flat_map(|attr| world.references(event, attr));
        let ends = pairs.flat_map(|pair| [attr::SOURCE, attr::TARGET].map(|end| world.entity(pair).one(end))).flatten();
        named.chain(ends).collect::<Vec<Val>>()
    });
    for (id, aim) in Aim::with_private(world, rulebook) {
        let (Aim::Goal { slots, .. }, Some(goal)) = (&aim, aim.goal(rulebook)) else { continue };
        let inputs = || 0..Goal::FIRST_SLOT + slots.len();
        let ends: Vec<_> =
            goal.endings().map(|until| queries.plan(world, &rulebook.pack, until, inputs(), [])).collect();
        if ends.is_empty() {
            continue;
        }
        let is_concerned = |values: &Slots, concerned: &Vec<Val>| {
            !slots.contains(&Filling::Any)
                || values.iter().any(|value| value.as_int().is_none() || concerned.contains(value))
        };
        let ways = queries.fillings.of(world, goal, slots);
        let (mut asking, mut moved) = (queries.ask(world), Vec::new());
        for &(ref values, attr) in ways.iter() {
            if concerned.as_ref().is_none_or(|concerned| is_concerned(values, concerned)) {
                // There is no act to speak of here, so `?act` is given what nothing is.
                let (given, before) =
                    ([&[Val::int(0), id.val()], &values[..]].concat(), world.int(id, attr).unwrap_or_default());
                let passed =
                    ends.iter().skip(before as usize).take_while(|&&end| !asking.rows(end, &given).is_empty()).count();
                moved.extend((passed > 0).then_some((attr, Val::int(before + passed as i64))));
            }
        }
        moved.into_iter().for_each(|(attr, stage)| world.set(id, attr, [stage]));
    }
}
