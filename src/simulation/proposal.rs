//! What the game proposes: who should be in the next scene and where, and when this one should end.

use super::Simulation;
use crate::suggest::{self, Aim, Direction, Offer, Progress};
use crate::view::Plot;
use crate::vocabulary::{Kind, Length, Recent, Tag, attr};
use crate::world::{By, Id, Purpose, mix};

const SMALLEST_CAST: usize = 2;
const USUAL_CAST: usize = 4;
/// How many scenes back the game looks, to vary who is seen and where.
const SCENES_REMEMBERED: usize = 6;
const SHORTEST_SCENE: i64 = 5;
const LONG_SCENE: i64 = 9;
/// Nothing holds a scene open past this.
const LONGEST_SCENE: i64 = 24;
/// A story that is open-ended stays this many hours from the clock's last, until it is to end.
const HOURS_IN_HAND: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct ScenePlan {
    pub cast: Vec<Id>,
    pub place: Id,
    pub goals: Vec<Aim>,
    /// Which of the clock's hours it is, from 1.
    pub hour: usize,
}

/// Why this would be a good moment to end the scene.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SceneCue {
    TurningPoint,
    RunItsCourse,
    Emptied,
    /// A goal's next step needs another place, or other people.
    Elsewhere,
    /// One of the outline's endings has just been reached.
    Ending,
    /// The pack says so, and the offer's `direction` has why.
    Directed,
}

impl Simulation {
    /// A scene that one click will open. It keeps the goals that are not yet met, and with none takes up a thread.
    pub fn propose_scene(&self, offer: &Offer) -> ScenePlan {
        let mut goals: Vec<Aim> =
            offer.goals.iter().filter(|goal| !goal.is_met() && !goal.is_lost).map(|goal| goal.aim.clone()).collect();
        if goals.is_empty() && offer.direction.questions.is_empty() {
            goals.extend(self.waiting_thread(&[]).map(Aim::Thread));
        }
        self.plan_scene(offer, goals, &[])
    }

    /// A scene with `guests` and the goals' characters, then those of a thread, then whoever has most to say to them.
    pub fn plan_scene(&self, offer: &Offer, goals: Vec<Aim>, guests: &[Id]) -> ScenePlan {
        let world = &self.world;
        let salt = self.rulebook.chance(world, Purpose::Staging).salt();
        let mut cast: Vec<Id> = Vec::new();
        let invite = |cast: &mut Vec<Id>, who: Id| {
            cast.extend((!cast.contains(&who) && world.living().any(|living| living == who)).then_some(who))
        };
        let paused = |aim: &Aim| offer.goals.iter().any(|goal| goal.paused && goal.aim == *aim);
        goals
            .iter()
            .filter(|aim| !paused(aim))
            .flat_map(|aim| aim.characters(world))
            .chain(guests.iter().copied())
            .chain(
                offer
                    .goals
                    .iter()
                    .filter(|goal| !goal.paused && goals.contains(&goal.aim))
                    .flat_map(|goal| goal.guests.clone()),
            )
            .for_each(|who| invite(&mut cast, who));
        let direction = &offer.direction;
        let asked = direction.questions.first().into_iter().flat_map(|&thread| world.references(thread, attr::CAST));
        // An episode has a part for each of its people, and none for anyone else.
        let is_episode =
            direction.questions.first().is_some_and(|&thread| world.reference(thread, attr::IN_PLOT).is_some());
        // The players' goals leave less room for the people of any other thread.
        let most = if cast.is_empty() || is_episode || direction.is_last_hour { usize::MAX } else { USUAL_CAST + 2 };
        for who in direction.guests.iter().copied().chain(asked) {
            if cast.len() < most {
                invite(&mut cast, who);
            }
        }
        if cast.len() + 1 < USUAL_CAST && direction.questions.is_empty() {
            self.waiting_thread(&cast)
                .into_iter()
                .flat_map(|thread| world.references(thread, attr::CAST))
                .for_each(|who| invite(&mut cast, who));
        }
        while cast.len() < if is_episode { SMALLEST_CAST } else { USUAL_CAST } {
            let draw = |&who: &Id| {
                let feeling: i64 = cast.iter().map(|&other| world.charge(who, other).abs().min(6)).sum();
                feeling - 2 * self.familiarity(attr::CAST, who) + (mix(salt, who.0 as u64) % 5) as i64
            };
            let Some(next) = world.living().filter(|who| !cast.contains(who)).max_by_key(draw) else { break };
            cast.push(next);
        }
        let live = offer.goals.iter().filter(|goal| !goal.paused && goals.contains(&goal.aim));
        let fresh = || {
            world
                .rooms_beside(None)
                .into_iter()
                .min_by_key(|&place| (self.familiarity(attr::PLACE, place), mix(salt, place.0 as u64)))
        };
        let own_place = direction.questions.first().and_then(|&thread| world.reference(thread, attr::EPISODE_PLACE));
        let set = (own_place.into_iter().chain(direction.places.iter().copied()))
            .find(|&place| world.barrier_before(place).is_none() && !world.is_gone(place));
        let wanted =
            live.flat_map(|goal| goal.places.iter().copied()).min_by_key(|&place| self.familiarity(attr::PLACE, place));
        let place = set.or(wanted).or_else(fresh);
        ScenePlan { cast, place: place.unwrap_or(Id::STORY), goals, hour: self.next_hour(direction) }
    }

    /// The clock's hour in the last scene, or 0 before the first.
    pub(super) fn hour(&self) -> usize {
        let hour = self.world.int(Id::STORY, attr::CLOCK_AT).or(self.world.int(Id::STORY, attr::NUMBER));
        hour.unwrap_or_default() as usize
    }

    fn next_hour(&self, direction: &Direction) -> usize {
        let (now, last) = (self.hour(), self.rulebook.scenario().clock.len());
        // Other scenes do not run the clock past an episode that has an hour of its own.
        let due = direction.questions.iter().find_map(|&thread| self.world.int(thread, attr::EPISODE_HOUR));
        let next = match Plot(&self.world).length() {
            _ if now >= last => return now + 1,
            _ if direction.is_last_hour => return last,
            _ if let Some(due) = due => (due as usize).clamp(now, last),
            _ if now == 0 => return 1,
            Some(Length::Short) => (now + last / 2).clamp(now + 1, last),
            Some(Length::OpenEnded) => (now + 1).min(last.saturating_sub(HOURS_IN_HAND)).max(now),
            None => now + 1,
        };
        if direction.waits { next.min(last - 1).max(1) } else { next }
    }

    /// How much a character or a place has been in the last few scenes.
    fn familiarity(&self, attr: crate::sift::value::Attr, id: Id) -> i64 {
        let scenes = self.world.all(Kind::Scene).rev().zip((1..=SCENES_REMEMBERED as i64).rev());
        scenes.filter(|&(scene, _)| self.world.entity(scene).has(attr, id.val())).map(|(_, weight)| weight).sum()
    }

    /// The open thread most worth a scene: one that was promised or is well along, whose people have been waiting.
    fn waiting_thread(&self, with: &[Id]) -> Option<Id> {
        let world = &self.world;
        let playable =
            |&thread: &Id| world.references(thread, attr::CAST).all(|who| world.entity(who).one(attr::GONE).is_none());
        suggest::open_threads(world).into_iter().filter(playable).min_by_key(|&thread| {
            let seen = world
                .references(thread, attr::CAST)
                .filter(|who| !with.contains(who))
                .map(|who| self.familiarity(attr::CAST, who))
                .max();
            let promised = world.references(Id::STORY, attr::OPENING).any(|question| question == thread);
            let shared = world.references(thread, attr::CAST).any(|who| with.contains(&who));
            seen.unwrap_or_default()
                - 6 * i64::from(promised)
                - 3 * i64::from(shared)
                - 2 * world.int(thread, attr::STEP).unwrap_or_default()
        })
    }

    pub fn scene_cue(&self, offer: &Offer) -> Option<SceneCue> {
        let world = &self.world;
        let turns = world.int(world.open_scene()?, attr::TURNS).unwrap_or_default();
        let last = world.list(By::Recent, &[Recent::Last.val()]).next();
        let turned = last.is_some_and(|event| world.is(event, Tag::TurningPoint));
        let has_ended = last
            .into_iter()
            .flat_map(|event| world.references(event, attr::REACHES))
            .any(|reached| world.entity(reached).one(attr::ENDED).is_some());
        let is_stalled = |goal: &Progress| {
            let is_away =
                !goal.places.is_empty() && !goal.places.iter().any(|&place| Some(place) == world.scene_place());
            matches!(goal.aim, Aim::Milestone(_))
                && !goal.paused
                && (is_away || goal.guests.iter().any(|who| !world.onstage().contains(who)))
        };
        match turns {
            ..LONGEST_SCENE if offer.direction.holds && !offer.candidates.is_empty() => None,
            _ if has_ended => Some(SceneCue::Ending),
            _ if offer.candidates.is_empty() || turns > 0 && world.onstage().len() < 2 => Some(SceneCue::Emptied),
            _ if offer.direction.ending.is_some() => Some(SceneCue::Directed),
            SHORTEST_SCENE.. if turned => Some(SceneCue::TurningPoint),
            SHORTEST_SCENE.. if offer.goals.iter().any(is_stalled) => Some(SceneCue::Elsewhere),
            LONG_SCENE.. => Some(SceneCue::RunItsCourse),
            _ => None,
        }
    }
}
