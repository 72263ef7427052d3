//! Finds the deeds that characters could do now, each with the causes that it would have.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::queries::{Queries, compare_rows};
use super::score::Points;
use crate::pack::{Action, Plays};
use crate::sift::value::Val;
use crate::world::{By, Deed, Id, Phase, Setting, World, k};

/// Whose deeds are wanted, and of what kind.
#[derive(Clone, Copy)]
pub enum Pool {
    /// Those in the scene, and those who might come into it.
    Scene,
    Offscreen(Id),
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
            Pool::Offscreen(_) => Phase::Offscreen,
            Pool::Backstory { years_ago, .. } | Pool::Secret { years_ago, .. } => Phase::Backstory { years_ago },
        }
    }

    fn actors(self, world: &World) -> Vec<(Plays, Vec<Id>)> {
        match self {
            Pool::Scene => {
                let onstage = world.onstage();
                vec![(Plays::Anywhere, onstage.clone()), (Plays::Onstage, onstage), (Plays::Entrance, world.offstage())]
            }
            Pool::Offscreen(actor) => vec![(Plays::Anywhere, vec![actor]), (Plays::Offscreen, vec![actor])],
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
}

/// Whether the players have asked never to see an action, or one of its topics.
pub fn is_barred(world: &World, setting: &Setting, action: usize) -> bool {
    let (story, interned) = (world.entity(Id::STORY), setting.interned(action));
    let is_avoided = |&tag: &Val| interned.facts.contains(&(k::TAG, tag));
    story.has(k::BANNED, interned.name) || story.get(k::AVOIDED).iter().any(is_avoided)
}

/// Every deed of a pool. Of those that differ only in their causes, it keeps the strongest, and then the latest.
pub(super) fn deeds(queries: &mut Queries, world: &mut World, setting: &Setting, pool: Pool) -> Vec<Deed> {
    let (pack, actors) = (&*setting.pack, pool.actors(world));
    let mut asked = Vec::new();
    for &number in &setting.actions {
        let action = &pack.actions[number];
        let done = || world.list(By::Action, &[setting.interned(number).name]).len();
        if let Some((_, actors)) = actors.iter().find(|(plays, _)| *plays == action.plays)
            && !is_barred(world, setting, number)
            && action.limit.is_none_or(|limit| done() < limit)
        {
            asked.push((number, actors, queries.plan(world, pack, &action.when, [0], 0..action.when.columns.len())));
        }
    }
    let (world, mut deeds) = (&*world, Vec::<(Deed, i64)>::new());
    let (mut asking, mut alike) = (queries.ask(world), FxHashMap::default());
    for (number, actors, plan) in asked {
        let action = &pack.actions[number];
        let actors = actors.iter().filter(|&&actor| {
            action.frame.as_ref().is_none_or(|frame| world.entity(actor).has(k::FRAME, world.word(frame)))
        });
        for actor in actors {
            alike.clear();
            for row in asking.rows(plan, &[actor.val()]).iter() {
                let Motive { causes, strength, idea } = Motive::of(world, action, row);
                let deed = Deed { action: number, row: row.into(), causes };
                if !is_open(world, setting, &deed) {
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
        }
    }
    deeds.into_iter().map(|(deed, _)| deed).collect()
}

/// One match of an action's `when`, parted into what is done and why.
#[derive(Default)]
struct Motive {
    causes: SmallVec<[Id; 4]>,
    strength: i64,
    /// The values that make it a different thing to do.
    idea: SmallVec<[Val; 4]>,
}

impl Motive {
    fn of(world: &World, action: &Action, row: &[Val]) -> Motive {
        let mut motive = Motive::default();
        for (at, (column, &value)) in action.when.columns.iter().zip(row).enumerate() {
            let Some(id) = Id::of(value).filter(|_| column.reference) else {
                // A number is a measure of the cause, such as its score, and no other idea.
                motive.idea.extend(value.as_int().is_none().then_some(value));
                continue;
            };
            let kind = world.entity(id).one(k::TYPE).and_then(Val::as_attr);
            match kind {
                Some(k::EVENT) => {
                    motive.causes.push(id);
                    motive.strength += world.int(id, k::FORCE).unwrap_or_default();
                }
                Some(k::IMPRESSION | k::PAST_IMPRESSION | k::BELIEF) => {
                    motive.causes.extend(world.reference(id, k::CAUSE));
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

/// Whether the actor knows the deed's causes, and has not answered them in this way already.
/// A deed that would recall an avoided topic is not open either.
fn is_open(world: &World, setting: &Setting, deed: &Deed) -> bool {
    let (action, actor) = (&setting.pack.actions[deed.action], deed.actor());
    let avoided = world.entity(Id::STORY).get(k::AVOIDED);
    if deed.causes.iter().any(|&cause| avoided.iter().any(|&tag| world.entity(cause).has(k::TAG, tag))) {
        return false;
    } else if action.plays == Plays::Epilogue {
        return true;
    }
    let (name, discovered) = (setting.interned(deed.action).name, action.discovers.and_then(|at| deed.entity(at)));
    let known = |&cause: &Id| Some(cause) == discovered || world.knows(actor, cause);
    let answered = |cause: &Id| world.list(By::Answer, &[actor.val(), name, cause.val()]).len() > 0;
    let read = action.reads.and_then(|at| world.list(By::Reading, &[actor.val(), deed.row[at]]).next_back());
    // What came of a reading is no new evidence against it.
    let is_new = |reading: Id| {
        deed.causes.iter().any(|&cause| cause > reading && world.reference(cause, k::ACTOR) != Some(actor))
    };
    deed.causes.iter().all(known) && !deed.causes.iter().any(answered) && read.is_none_or(is_new)
}
