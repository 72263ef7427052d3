//! How far each goal has come.

use super::course::Course;
use super::plot::{Standing, standings};
use super::queries::Queries;
use super::stage::Stages;
use super::weight::is_paused;
use super::{Filling, ThreadCard, Weight, Wish};
use crate::pack::Goal;
use crate::sift::value::Val;
use crate::world::{Id, Setting, Text, Voice, World, k, mention};

/// One of the story's goals, as the players see it.
#[derive(Clone, Debug)]
pub struct Progress {
    pub id: Id,
    pub wish: Wish,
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

    pub fn of_all(queries: &mut Queries, world: &mut World, setting: &Setting) -> Vec<Progress> {
        Wish::all(world, setting)
            .into_iter()
            .map(|(id, wish)| Progress::of(queries, world, setting, id, wish))
            .collect()
    }

    fn of(queries: &mut Queries, world: &mut World, setting: &Setting, id: Id, wish: Wish) -> Progress {
        let (title, label) = (wish.title(world, setting), wish.label(world, setting));
        let mut progress = Progress {
            id,
            wish: wish.clone(),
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
        match (&wish, wish.goal(setting)) {
            (Wish::Goal { slots, .. }, Some(goal)) => {
                progress.done = Stages::of(queries, world, goal, Some(id), slots).furthest();
                (progress.stages, progress.ends_story) = (goal.endings().count(), goal.ends_story);
                let (columns, values) = given(world, id, slots);
                for brings in &goal.brings {
                    let plan = queries.plan(world, &setting.pack, brings, columns.clone(), brings.column("guest"));
                    progress
                        .guests
                        .extend(queries.ask(world).rows(plan, &values).iter().filter_map(|row| Id::of(row[0])));
                }
                progress.guests.sort_unstable();
                if let Some(stage) = goal.stages.get(progress.done) {
                    progress.next = world.render(&wish.wording(world, setting).bind(&stage.next, Voice::Line));
                }
            }
            (&Wish::Thread(thread), _) => {
                let beats = ThreadCard::of(world, setting, thread).beats;
                progress.stages = beats.len();
                progress.done = if world.has(thread, k::STATE, k::OPEN) {
                    beats.iter().filter(|beat| beat.1.is_some()).count()
                } else {
                    beats.len()
                };
                progress.next = beats.into_iter().nth(progress.done).map(|beat| beat.0).unwrap_or_default();
            }
            _ if let Some(milestone) = wish.milestone(setting) => progress.approach(world, setting, milestone),
            _ => {}
        }
        progress
    }

    fn approach(&mut self, world: &mut World, setting: &Setting, milestone: usize) {
        let (outline, standings, mut road, mut seen) =
            (&setting.scenario().outline, standings(world, setting), vec![milestone], 0);
        while let Some(&at) = road.get(seen) {
            outline[at].after.iter().for_each(|earlier| road.extend((!road.contains(earlier)).then_some(*earlier)));
            seen += 1;
        }
        self.done = road.iter().filter(|&&at| standings[at] == Standing::Reached).count();
        (self.stages, self.ends_story, self.is_lost) =
            (road.len(), outline[milestone].ending, standings[milestone] == Standing::Lost);
        let Course { next, places, guests, .. } = Course::of(world, setting, milestone);
        let next = next
            .first()
            .filter(|&&next| next != milestone)
            .map(|&next| format!("Next: {}.", outline[next].title.trim_end_matches('.')));
        let there = places.first().filter(|_| !places.iter().any(|&place| Some(place) == world.stage()));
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
