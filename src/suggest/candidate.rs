//! Finds the deeds that characters could do now, each with the causes that it would have.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::obstacle;
use super::queries::{Asking, Queries, compare_rows};
use super::score::Points;
use crate::pack::{Action, Plays};
use crate::sift::facts::{Fact, tidy};
use crate::sift::run::Rows;
use crate::sift::value::Val;
use crate::vocabulary::{Kind, attr};
use crate::world::{Deed, Id, Occasion, Phase, Rulebook, World};

/// Whose deeds are wanted, and of what kind.
#[derive(Clone, Copy)]
pub enum Pool {
    /// Those in the scene, and those who might come into it.
    Scene,
    Offscreen(Id),
    /// What has to have happened elsewhere by the end of the scene.
    Meanwhile,
    /// The next step of a plot, played offscreen.
    Hurried(Id),
    Backstory {
        actor: Id,
        years_ago: i64,
    },
    Secret {
        actor: Id,
        years_ago: i64,
    },
    Epilogue(Id),
}

impl Pool {
    pub fn phase(self) -> Phase {
        match self {
            Pool::Scene | Pool::Epilogue(_) => Phase::Onstage,
            Pool::Offscreen(_) | Pool::Meanwhile | Pool::Hurried(_) => Phase::Offscreen,
            Pool::Backstory { years_ago, .. } | Pool::Secret { years_ago, .. } => Phase::Backstory { years_ago },
        }
    }

    pub(super) fn actors(self, world: &World) -> Vec<(Plays, Vec<Id>)> {
        match self {
            Pool::Scene => {
                let onstage = world.onstage();
                vec![(Plays::Anywhere, onstage.clone()), (Plays::Onstage, onstage), (Plays::Entrance, world.offstage())]
            }
            Pool::Offscreen(actor) => vec![(Plays::Anywhere, vec![actor]), (Plays::Offscreen, vec![actor])],
            Pool::Meanwhile => vec![(Plays::Meanwhile, world.offstage())],
            Pool::Hurried(_) => Vec::new(),
            Pool::Backstory { actor, .. } => vec![(Plays::Backstory, vec![actor])],
            Pool::Secret { actor, .. } => vec![(Plays::Secret, vec![actor])],
            Pool::Epilogue(actor) => vec![(Plays::Epilogue, vec![actor])],
        }
    }
}

/// A deed that could be done now, and what it is worth.
#[derive(Clone)]
pub struct Candidate {
    pub deed: Deed,
    /// The sum of `points`.
    pub score: i32,
    pub(super) points: Vec<Points>,
    /// The open threads whose next beat it would be.
    pub threads: SmallVec<[Id; 2]>,
    /// Those of them whose last beat it would be.
    pub(super) closes: SmallVec<[Id; 2]>,
}

/// Every deed of a pool, with the tidy facts of the event that it would be. Of those that differ only in their causes,
/// it keeps the strongest, and then the latest.
pub(super) fn deeds(
    queries: &mut Queries,
    world: &mut World,
    rulebook: &Rulebook,
    pool: Pool,
) -> Vec<(Deed, Vec<Fact>)> {
    let (pack, actors) = (&*rulebook.pack, pool.actors(world));
    let mut asked = Vec::new();
    for &number in &rulebook.actions {
        let action = pack.action(number);
        if let Some((_, actors)) = actors.iter().find(|(plays, _)| *plays == action.plays)
            && obstacle::to_action(world, rulebook, number).is_none()
        {
            asked.push((number, actors, queries.plan(world, pack, &action.when, [0], 0..action.when.columns.len())));
        }
    }
    let world = &*world;
    let foresee = |deed: Deed| {
        let mut facts = Occasion::new(world, rulebook, &deed, pool.phase(), world.next_id()).facts(world, rulebook);
        tidy(&mut facts);
        (deed, facts)
    };
    let each = |asking: &mut Asking, (number, actors, plan): (usize, &Vec<Id>, _)| {
        let (action, mut deeds) = (pack.action(number), Vec::new());
        let frame = action.frame.as_ref().map(|frame| world.word(frame));
        for actor in
            actors.iter().filter(|&&actor| frame.is_none_or(|frame| world.entity(actor).has(attr::FRAME, frame)))
        {
            deeds.extend(strongest(world, rulebook, number, asking.rows(plan, &[actor.val()])).map(foresee));
        }
        deeds
    };
    let beats = super::plot::beats(world, rulebook, pool).into_iter().map(foresee);
    queries.ask_each(world, None, asked, each).into_iter().flatten().chain(beats).collect()
}

/// One deed for each different idea among an actor's matches.
fn strongest(world: &World, rulebook: &Rulebook, number: usize, rows: &Rows) -> impl Iterator<Item = Deed> + use<> {
    let (mut deeds, mut alike) = (Vec::<(Deed, i64)>::new(), FxHashMap::default());
    for row in rows.iter() {
        let Motive { causes, strength, idea } = Motive::of(world, rulebook.pack.action(number), row);
        let deed = Deed { action: number, row: row.into(), causes };
        if obstacle::to_deed(world, rulebook, &deed).is_some() {
            continue;
        }
        match alike.entry(idea) {
            Entry::Vacant(place) => {
                place.insert(deeds.len());
                deeds.push((deed, strength));
            }
            Entry::Occupied(place) => {
                let (other, others) = &deeds[*place.get()];
                let order = (strength, deed.causes.last()).cmp(&(*others, other.causes.last()));
                if order.then_with(|| compare_rows(world, row, &other.row)).is_gt() {
                    deeds[*place.get()] = (deed, strength);
                }
            }
        }
    }
    deeds.into_iter().map(|(deed, _)| deed)
}

/// One match of an action's `when`, parted into what is done and why.
#[derive(Default)]
pub(super) struct Motive {
    pub causes: SmallVec<[Id; 4]>,
    strength: i64,
    /// The values that make it a different thing to do.
    idea: SmallVec<[Val; 4]>,
}

impl Motive {
    pub fn of(world: &World, action: &Action, row: &[Val]) -> Motive {
        let mut motive = Motive::default();
        for (at, (column, &value)) in action.when.columns.iter().zip(row).enumerate() {
            let Some(id) = Id::of(value).filter(|_| column.reference) else {
                // A number is a measure of the cause, such as its score, and no other idea.
                motive.idea.extend(value.as_int().is_none().then_some(value));
                continue;
            };
            match world.kind(id) {
                Some(Kind::Event) => {
                    motive.causes.push(id);
                    motive.strength += world.int(id, attr::FORCE).unwrap_or_default();
                }
                Some(Kind::Impression | Kind::PastImpression | Kind::Belief) => {
                    motive.causes.extend(world.reference(id, attr::CAUSE));
                    motive.strength += 2 * world.score(id).abs();
                }
                _ => motive.idea.push(value),
            }
            if [action.reads, action.discovers].contains(&Some(at)) {
                motive.idea.push(value);
            }
        }
        motive.causes.sort();
        motive.causes.dedup();
        motive
    }
}
