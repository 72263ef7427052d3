//! Steers toward a milestone. The pack has worked out the steps to it; this finds which of them are still wanting.

use super::candidate::Candidate;
use super::milestone::{Standing, described, standings};
use super::queries::Queries;
use super::score::Source;
use super::weight::Weight;
use crate::pack::{Mark, Means, Need, POINT, Routes};
use crate::sift::facts::{IndexKey, Shape};
use crate::sift::run::Ghosts;
use crate::vocabulary::{Kind, attr};
use crate::world::{Consequence, Id, Occasion, Phase, Rulebook, World};

const FOR_REACHING: i32 = 28 * POINT;
/// A step is worth this much, less a point for each action between it and the milestone.
const FOR_A_STEP: i32 = 24 * POINT;
const FURTHEST: i32 = 8;
const FOR_UNDOING: i32 = -30 * POINT;

/// What a milestone is waiting for just now.
pub(super) struct Pursuit {
    /// Those on the way to it that could be reached next.
    pub next: Vec<usize>,
    /// The actions to take, each with its distance and the thing that it must be done to.
    actions: Vec<(usize, i32, Option<Id>)>,
    /// The things to get hold of and the ways to open, each with its distance.
    wanted: Vec<(Id, i32)>,
    /// Things that must not be lost.
    kept: Vec<Id>,
    /// Where those steps can be taken, and who holds what they need.
    pub places: Vec<Id>,
    pub guests: Vec<Id>,
    standings: Vec<Standing>,
}

/// A walk back from a milestone through all that it needs.
struct Walk<'a> {
    world: &'a mut World,
    rulebook: &'a Rulebook,
    routes: &'a Routes,
    pursuit: Pursuit,
    /// The milestones, steps and ways that have been gone into.
    seen: Vec<(u8, usize)>,
}

impl Walk<'_> {
    fn is_new(&mut self, key: (u8, usize)) -> bool {
        !self.seen.contains(&key) && {
            self.seen.push(key);
            true
        }
    }

    fn having(&mut self, (attribute, value): &Mark) -> Option<Id> {
        let (index, mut key) =
            (self.world.facts.index(&Shape::new(&[], &[self.world.attr(attribute)])), IndexKey::default());
        key[0] = self.world.facts.symbols.share(value);
        let mut found = self.world.facts.lookup(index, &key).iter().rev().filter_map(|&id| Id::of(id));
        found.find(|&id| self.world.entity(id).one(attr::GONE).is_none())
    }

    fn holder(&self, thing: Id) -> Option<Id> {
        self.world.reference(thing, attr::HOLDER).filter(|&who| self.world.is(who, Kind::Character))
    }

    fn milestone(&self, name: &str) -> Option<usize> {
        self.rulebook.scenario().outline.iter().position(|milestone| milestone.name == name)
    }

    /// Being somewhere is left out: any place can be gone to, once the rest is done.
    fn is_met(&mut self, step: usize) -> bool {
        match &self.routes.steps[step].need {
            Need::Reached(name) => {
                self.milestone(name).is_some_and(|at| self.pursuit.standings[at] == Standing::Reached)
            }
            Need::Fact(mark) => self.having(mark).is_some(),
            Need::Is(thing, (attribute, value)) => self.having(thing).is_some_and(|thing| {
                self.world.entity(thing).has(self.world.attr(attribute), self.world.facts.symbols.share(value))
            }),
            Need::Held(thing) => self.having(thing).and_then(|thing| self.holder(thing)).is_some(),
            Need::At(_) => true,
        }
    }

    fn aim(&mut self, at: usize) {
        let standing = self.pursuit.standings[at];
        match standing {
            _ if !self.is_new((0, at)) => {}
            Standing::Later => self.rulebook.scenario().outline[at].after.iter().for_each(|&earlier| self.aim(earlier)),
            Standing::Next => {
                let approach = &self.routes.approaches[at];
                self.pursuit.next.push(at);
                if self.pursue_all(at, &approach.steps, 1) {
                    self.choose(at, &approach.triggers, 0, None);
                }
            }
            Standing::Reached | Standing::Lost => {}
        }
    }

    /// It says whether they are all met, and if so, gathers what they need.
    fn pursue_all(&mut self, goal: usize, steps: &[usize], otherwise: i32) -> bool {
        let wanting: Vec<usize> = steps.iter().copied().filter(|&step| !self.is_met(step)).collect();
        for &step in steps {
            let distance = self.routes.approaches[goal].distances[step].unwrap_or(otherwise);
            let need = &self.routes.steps[step].need;
            let thing = match need {
                Need::Held(mark) | Need::At(mark) | Need::Is(mark, _) => self.having(mark),
                _ => None,
            };
            self.pursuit.kept.extend(thing);
            match (need, thing) {
                (Need::Held(_), Some(thing)) if wanting.is_empty() => self.pursuit.guests.extend(self.holder(thing)),
                (Need::At(_), Some(thing)) if wanting.is_empty() => self.go(goal, thing, distance),
                _ if !wanting.contains(&step) || !self.is_new((1, step)) => {}
                (Need::Reached(name), _) => self.milestone(name).into_iter().for_each(|earlier| self.aim(earlier)),
                _ => {
                    self.choose(
                        goal,
                        &self.routes.steps[step].means,
                        distance,
                        thing.filter(|_| matches!(need, Need::Is(..))),
                    );
                    thing
                        .filter(|_| matches!(need, Need::Held(_)))
                        .into_iter()
                        .for_each(|thing| self.fetch(goal, thing, distance));
                }
            }
        }
        wanting.is_empty()
    }

    /// Takes up those of some actions that have the fewest steps wanting.
    fn choose(&mut self, goal: usize, means: &[Means], distance: i32, on: Option<Id>) {
        let usable =
            means.iter().filter(|means| super::obstacle::to_action(self.world, self.rulebook, means.0).is_none());
        let usable: Vec<&Means> = usable.collect();
        let wanting: Vec<usize> =
            usable.iter().map(|means| means.1.iter().filter(|&&step| !self.is_met(step)).count()).collect();
        for (&&(action, ref steps), _) in
            usable.iter().zip(&wanting).filter(|(_, count)| Some(*count) == wanting.iter().min())
        {
            if self.pursue_all(goal, steps, distance + 1) {
                self.pursuit.actions.push((action, distance, on));
            }
        }
    }

    fn fetch(&mut self, goal: usize, thing: Id, distance: i32) {
        let containers = self.world.surroundings(thing).filter(|&outer| self.world.is(outer, Kind::Item));
        self.pursuit
            .wanted
            .extend([(thing, distance)].into_iter().chain(containers.map(|outer| (outer, distance + 1))));
        self.go(goal, thing, distance);
    }

    /// To a place, or to where a thing is.
    fn go(&mut self, goal: usize, to: Id, distance: i32) {
        let (world, distance) = (&*self.world, distance + 1);
        let Some(end) = [to]
            .into_iter()
            .chain(world.surroundings(to))
            .find(|&id| world.is(id, Kind::Place) || world.is(id, Kind::Character))
        else {
            return;
        };
        if world.is(end, Kind::Character) {
            return self.pursuit.guests.push(end);
        }
        let Some((way, near)) = world.barrier_before(end) else { return self.pursuit.places.push(end) };
        let (key, until) = (world.reference(way, attr::KEY), described(world, self.rulebook, way));
        if !self.is_new((2, way.0 as usize)) {
            return;
        }
        self.pursuit.wanted.push((way, distance));
        self.pursuit.kept.extend(key);
        match key.map(|key| (key, self.holder(key))) {
            Some((key, None)) => self.fetch(goal, key, distance + 1),
            held => {
                self.pursuit.guests.extend(held.and_then(|held| held.1));
                let is_ready =
                    until.is_none_or(|number| self.pursue_all(goal, &self.routes.ways[number], distance + 1));
                self.pursuit.places.extend((is_ready || key.is_some()).then_some(near));
            }
        }
    }
}

impl Pursuit {
    pub fn of(world: &mut World, rulebook: &Rulebook, milestone: usize) -> Pursuit {
        let (next, actions, wanted, kept, places, guests) = Default::default();
        let pursuit = Pursuit { next, actions, wanted, kept, places, guests, standings: standings(world, rulebook) };
        let mut walk = Walk { world, rulebook, routes: &rulebook.routes, pursuit, seen: Vec::new() };
        walk.aim(milestone);
        // Whoever took the last step sees the next one through.
        let world = &*walk.world;
        let last = world.all(Kind::Milestone).next_back().and_then(|reached| world.reference(reached, attr::CAUSE));
        walk.pursuit.guests.extend(last.and_then(|event| world.reference(event, attr::ACTOR)));
        walk.pursuit
    }

    pub fn score(
        &self,
        queries: &mut Queries,
        world: &mut World,
        rulebook: &Rulebook,
        (goal, phase): (Id, Phase),
        ghosts: &Ghosts,
        candidates: &mut [Candidate],
    ) {
        let mut verdicts: Vec<_> =
            candidates.iter().map(|candidate| self.judge(world, rulebook, phase, candidate)).collect();
        for (at, milestone) in
            rulebook.scenario().outline.iter().enumerate().filter(|(at, _)| self.standings[*at] == Standing::Next)
        {
            let verdict = match self.next.contains(&at) {
                true => (FOR_REACHING, "reaches the next milestone"),
                false if milestone.ending => (FOR_UNDOING, "would bring the story to another ending"),
                false => continue,
            };
            let when = &rulebook.pack.action(milestone.action).when;
            let plan = queries.plan_on_ghosts(
                world,
                &rulebook.pack,
                (when, when.column("trigger").unwrap_or_default()),
                [],
                [],
            );
            for number in
                queries.ask_about(world, Some(ghosts)).rows(plan, &[]).iter().filter_map(|row| Ghosts::number(row[0]))
            {
                // Where any event would do, the milestone needs no help.
                verdicts[number] = verdicts[number]
                    .filter(|_| milestone.on.is_empty())
                    .or((!milestone.on.is_empty()).then_some(verdict));
            }
        }
        for (candidate, (points, words)) in
            candidates.iter_mut().zip(verdicts).filter_map(|(each, verdict)| Some((each, verdict?)))
        {
            // The plot is played on the stage, where the players can see it.
            let points = if phase == Phase::Onstage { points } else { -points.abs() };
            candidate.add(Weight::of(world, goal).scale(points), Some(goal), Source::Plain(words));
        }
    }

    fn judge(
        &self,
        world: &World,
        rulebook: &Rulebook,
        phase: Phase,
        Candidate { deed, .. }: &Candidate,
    ) -> Option<(i32, &'static str)> {
        let worth = |distance: i32, words| Some((FOR_A_STEP - distance.min(FURTHEST) * POINT, words));
        let touches = |thing: Id| deed.involves(rulebook, thing);
        if let Some(&(_, distance, _)) =
            self.actions.iter().find(|&&(action, _, on)| action == deed.action && on.is_none_or(touches))
        {
            return worth(distance, "is a step toward the next milestone");
        } else if !self.wanted.iter().map(|wanted| wanted.0).chain(self.kept.iter().copied()).any(touches) {
            return None;
        }
        let distance = |thing: Id| self.wanted.iter().find(|wanted| wanted.0 == thing).map(|wanted| wanted.1);
        let consequences = Occasion::new(world, rulebook, deed, phase, world.next_id()).consequences(world);
        consequences.into_iter().find_map(|consequence| match consequence {
            Consequence::Move(thing, Some(to)) if world.is(to, Kind::Character) => {
                worth(distance(thing)?, "gets hold of what the plot needs")
            }
            Consequence::Edit(thing, crate::pack::Effect::Remove { .. }) => {
                worth(distance(thing)?, "clears the way to the next milestone")
            }
            Consequence::Move(thing, _) | Consequence::Destroy(thing) if self.kept.contains(&thing) => {
                Some((FOR_UNDOING, "would lose what the plot needs"))
            }
            _ => None,
        })
    }
}
