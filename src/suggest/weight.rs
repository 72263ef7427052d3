//! How much each goal counts, and which goals pull against each other.

use super::{Candidate, Progress};
use crate::sift::value::Val;
use crate::world::{Id, World, k};

/// How much a goal counts beside the others.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Weight {
    Less,
    #[default]
    Usual,
    More,
}

impl Weight {
    pub const ALL: [Weight; 3] = [Weight::Less, Weight::Usual, Weight::More];

    fn percent(self) -> i32 {
        match self {
            Weight::Less => 50,
            Weight::Usual => 100,
            Weight::More => 200,
        }
    }

    pub fn value(self) -> Val {
        Val::int(self.percent().into())
    }

    pub(super) fn of(world: &World, goal: Id) -> Weight {
        Weight::ALL.into_iter().find(|weight| world.entity(goal).has(k::WEIGHT, weight.value())).unwrap_or_default()
    }

    pub(super) fn scale(self, points: i32) -> i32 {
        points * self.percent() / 100
    }
}

pub(super) fn is_paused(world: &World, goal: Id) -> bool {
    world.entity(goal).one(k::PAUSED).is_some()
}

/// Two goals pull against each other when at least half of what would serve one would set the other back.
pub(super) fn mark_conflicts(goals: &mut [Progress], candidates: &[Candidate]) {
    let hinders = |one: Id, other: Id| {
        let serving = candidates.iter().filter(|candidate| candidate.points_for(one) > 0);
        let costly = serving.clone().filter(|candidate| candidate.points_for(other) < 0).count();
        costly > 0 && 2 * costly >= serving.count()
    };
    let ids: Vec<Id> = goals.iter().map(|goal| goal.id).collect();
    for goal in goals {
        let opposed = |&other: &Id| other != goal.id && (hinders(goal.id, other) || hinders(other, goal.id));
        goal.against = ids.iter().copied().filter(opposed).collect();
    }
}
