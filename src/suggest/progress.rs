//! How far each goal has come.

use super::milestone::{Standing, standings};
use super::pursuit::Pursuit;
use super::queries::Queries;
use super::stage::Stages;
use super::weight::is_paused;
use super::{Aim, Filling, ThreadCard, Weight};
use crate::narrate::{Text, Voice};
use crate::pack::Goal;
use crate::sift::value::Val;
use crate::vocabulary::State;
use crate::world::{Id, Rulebook, World, mention};

/// One of the story's goals, as the players see it.
#[derive(Clone, Debug)]
pub struct Progress {
    pub id: Id,
    pub aim: Aim,
    pub title: Text,
    pub label: String,
    /// How many of its `stages` are behind it. A goal with no stages is never met.
    pub done: usize,
    pub stages: usize,
    /// What the story needs next. It may be empty.
    pub next: Text,
    pub ends_story: bool,
    pub weight: Weight,
    pub paused: bool,
    /// The goals that it pulls against, going by what could happen in the open scene.
    pub against: Vec<Id>,
    /// Those whom it wants in the next scene, beside the characters in its slots.
    pub guests: Vec<Id>,
    /// Where its next steps can be taken, if that matters.
    pub places: Vec<Id>,
    /// Whether it can no longer be met.
    pub is_lost: bool,
}

impl Progress {
    pub fn is_met(&self) -> bool {
        self.stages > 0 && self.done >= self.stages
    }

    pub fn of_all(queries: &mut Queries, world: &mut World, rulebook: &Rulebook) -> Vec<Progress> {
        Aim::all(world, rulebook).into_iter().map(|(id, aim)| Progress::of(queries, world, rulebook, id, aim)).collect()
    }

    pub fn of(queries: &mut Queries, world: &mut World, rulebook: &Rulebook, id: Id, aim: Aim) -> Progress {
        let (title, label) = (aim.title(world, rulebook), aim.label(world, rulebook));
        let mut progress = Progress {
            id,
            aim: aim.clone(),
            title,
            label,
            done: 0,
            stages: 0,
            next: Text::default(),
            ends_story: false,
            weight: Weight::of(world, id),
            paused: is_paused(world, id),
            against: Vec::new(),
            guests: Vec::new(),
            places: Vec::new(),
            is_lost: false,
        };
        match (&aim, aim.goal(rulebook)) {
            (Aim::Goal { slots, .. }, Some(goal)) => {
                progress.done = Stages::of(queries, world, goal, Some(id), slots).furthest();
                (progress.stages, progress.ends_story) = (goal.endings().count(), goal.ends_story);
                let (columns, values) = given(world, id, slots);
                for brings in &goal.brings {
                    let plan = queries.plan(world, &rulebook.pack, brings, columns.clone(), brings.column("guest"));
                    progress
                        .guests
                        .extend(queries.ask(world).rows(plan, &values).iter().filter_map(|row| Id::of(row[0])));
                }
                progress.guests.sort_unstable();
                if let Some(stage) = goal.stages.get(progress.done) {
                    progress.next = world.render(&aim.wording(world, rulebook).bind(&stage.next, Voice::Line));
                }
                let is_open = !progress.is_met() && !slots.contains(&Filling::Any);
                for (why, when) in goal.lost.iter().filter(|_| is_open) {
                    let plan = queries.plan(world, &rulebook.pack, when, columns.clone(), [Goal::FIRST_SLOT - 1]);
                    if !progress.is_lost && queries.ask(world).rows(plan, &values).iter().next().is_some() {
                        progress.is_lost = true;
                        progress.next = world.render(&aim.wording(world, rulebook).bind(why, Voice::Line));
                    }
                }
            }
            (&Aim::Thread(thread), _) => {
                let beats = ThreadCard::of(world, rulebook, thread).beats;
                progress.stages = beats.len();
                progress.done = if world.is(thread, State::Open) {
                    beats.iter().filter(|beat| beat.1.is_some()).count()
                } else {
                    beats.len()
                };
                progress.next = beats.into_iter().nth(progress.done).map(|beat| beat.0).unwrap_or_default();
            }
            _ if let Some(milestone) = aim.milestone(rulebook) => progress.approach(world, rulebook, milestone),
            _ => {}
        }
        progress
    }

    fn approach(&mut self, world: &mut World, rulebook: &Rulebook, milestone: usize) {
        let (outline, standings, mut road, mut seen) =
            (&rulebook.scenario().outline, standings(world, rulebook), vec![milestone], 0);
        while let Some(&at) = road.get(seen) {
            outline[at].after.iter().for_each(|earlier| road.extend((!road.contains(earlier)).then_some(*earlier)));
            seen += 1;
        }
        self.done = road.iter().filter(|&&at| standings[at] == Standing::Reached).count();
        (self.stages, self.ends_story, self.is_lost) =
            (road.len(), outline[milestone].ending, standings[milestone] == Standing::Lost);
        let Pursuit { next, places, guests, .. } = Pursuit::of(world, rulebook, milestone);
        let next = next
            .first()
            .filter(|&&next| next != milestone)
            .map(|&next| format!("Next: {}.", outline[next].title.trim_end_matches('.')));
        let there = places.first().filter(|_| !places.iter().any(|&place| Some(place) == world.scene_place()));
        let words = next
            .into_iter()
            .chain(there.map(|&place| format!("Try {}.", mention(place))))
            .chain(self.is_lost.then(|| "It is too late for this.".into()));
        (self.next, self.places, self.guests) = (world.render(&words.collect::<Vec<_>>().join(" ")), places, guests);
    }
}

/// The columns of a goal's conditions that it gives values to, which are `?since` and its filled slots, and the values.
pub(super) fn given(world: &World, since: Id, slots: &[Filling]) -> (Vec<usize>, Vec<Val>) {
    let filled = (Goal::FIRST_SLOT..).zip(slots).filter_map(|(column, filling)| Some((column, filling.value(world)?)));
    [(Goal::FIRST_SLOT - 1, since.val())].into_iter().chain(filled).unzip()
}
