//! How much each goal counts, and which goals pull against each other.

use super::{Candidate, Progress};
use crate::sift::value::Val;
use crate::vocabulary::attr;
use crate::world::{Id, World};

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
        Weight::ALL.into_iter().find(|weight| world.entity(goal).has(attr::WEIGHT, weight.value())).unwrap_or_default()
    }

    pub(super) fn scale(self, points: i32) -> i32 {
        points * self.percent() / 100
    }
}

pub(super) fn is_paused(world: &World, goal: Id) -> bool {
    world.entity(goal).one(attr::PAUSED).is_some()
}

/// Two goals pull against each other when at least half of what would serve one would set the other back.
pub(super) fn mark_conflicts(goals: &mut [Progress], candidates: &[Candidate]) {
    let points = |goal: &Progress| candidates.iter().map(|candidate| candidate.points_for(goal.id)).collect();
    let all: Vec<(Id, Vec<i32>)> =
        goals.iter().filter(|_| goals.len() > 1).map(|goal| (goal.id, points(goal))).collect();
    let hinders = |one: &[i32], other: &[i32]| {
        let serving = one.iter().zip(other).filter(|points| *points.0 > 0);
        let costly = serving.clone().filter(|points| *points.1 < 0).count();
        costly > 0 && 2 * costly >= serving.count()
    };
    for (goal, (_, own)) in goals.iter_mut().zip(&all) {
        let opposed = all.iter().filter(|(id, other)| *id != goal.id && (hinders(own, other) || hinders(other, own)));
        goal.against = opposed.map(|other| other.0).collect();
    }
}
