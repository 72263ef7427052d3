//! Plays scenes: opens one, and takes its turns while the others act elsewhere.

use super::{Refusal, ScenePlan, Simulation, require};
use crate::pack::Directs;
use crate::perform::Verdict;
use crate::sift::value::{Attr, Val};
use crate::suggest::{self, Director, Pool};
use crate::vocabulary::{Kind, PlotPart, attr};
use crate::world::{Deed, Id, Phase, Purpose, capitalised, mention};

/// Someone acts offscreen once in this many turns.
const OFFSCREEN_EVERY: i64 = 2;

impl Simulation {
    pub(crate) fn scene(&self) -> Result<Id, Refusal> {
        self.world.open_scene().ok_or(Refusal("no scene is open".into()))
    }

    fn check_cast(&self, cast: &[Id]) -> Result<(), Refusal> {
        require(!cast.is_empty(), "a scene needs someone in it")?;
        require(
            cast.iter().all(|who| self.world.living().any(|living| living == *who)),
            "only those who are still in the story can be in a scene",
        )
    }

    /// Adds to a number, and gives the sum.
    fn count(&mut self, of: Id, attr: Attr, step: i64) -> i64 {
        let sum = self.world.int(of, attr).unwrap_or_default().saturating_add(step).clamp(0, u32::MAX.into());
        self.world.set(of, attr, [Val::int(sum)]);
        sum
    }

    pub fn open_scene(&mut self, plan: &ScenePlan) -> Result<Id, Refusal> {
        require(self.world.open_scene().is_none(), "a scene is open already")?;
        require(self.world.is(plan.place, Kind::Place) && !self.world.is_gone(plan.place), "a scene needs a place")?;
        if let Some((way, _)) = self.world.barrier_before(plan.place) {
            return Err(Refusal(
                self.world.render(&format!("nobody can get there yet, because of {}", mention(way))).to_string(),
            ));
        }
        self.check_cast(&plan.cast)?;
        let (hours, was) = (self.rulebook.scenario().clock.len(), self.hour());
        require((1..=hours.max(was) + 1).contains(&plan.hour), "the clock has no such hour")?;
        self.check_goals(&plan.goals)?;
        self.keep_goals(&plan.goals);
        // The pack may have gained its spines since the story was cast.
        if self.world.reference(Id::STORY, attr::SPINE).is_none() {
            suggest::choose_spine(&mut self.queries, &mut self.world, &self.rulebook, None);
        }
        self.keep_plots();
        let (asked, tally) = self.question_and_tally(&plan.cast);
        let number = self.count(Id::STORY, attr::NUMBER, 1);
        let world = &mut self.world;
        world.set(Id::STORY, attr::CLOCK_AT, [Val::int(plan.hour as i64)]);
        world.set(Id::STORY, attr::HOURS_LEFT, [Val::int(hours.saturating_sub(plan.hour) as i64)]);
        let mut facts =
            vec![(attr::NUMBER, Val::int(number)), (attr::TURNS, Val::int(0)), (attr::PLACE, plan.place.val())];
        facts.push((attr::NAME, world.word(&capitalised(&mention(plan.place)))));
        facts.extend(asked.map(|thread| (attr::ABOUT, thread.val())));
        facts.extend((!tally.is_empty()).then(|| (attr::TALLY, world.word(&tally))));
        if let Some(hour) = self.rulebook.scenario().hour(plan.hour) {
            facts.extend(
                [(attr::HOUR, &hour.name), (attr::NOTE, &hour.note)]
                    .into_iter()
                    .filter(|&(attr, words)| !words.is_empty() && (attr == attr::HOUR || plan.hour != was))
                    .map(|(attr, words)| (attr, world.word(words))),
            );
        }
        let scene =
            world.create(Kind::Scene, facts.into_iter().chain(plan.cast.iter().map(|who| (attr::CAST, who.val()))));
        world.set(Id::STORY, attr::SCENE, [scene.val()]);
        if let Some(episode) = asked.filter(|&thread| world.reference(thread, attr::IN_PLOT).is_some()) {
            world.set(episode, attr::SCENE, [scene.val()]);
        }
        world.gather(&plan.cast, plan.place, &mut self.rulebook.chance(world, Purpose::Moving));
        suggest::follow_outline(&mut self.queries, &mut self.world, &self.rulebook, None);
        suggest::follow_goals(&mut self.queries, &mut self.world, &self.rulebook, None);
        Ok(scene)
    }

    /// The most pressing question that this cast can answer, and how the contest stands.
    fn question_and_tally(&mut self, cast: &[Id]) -> (Option<Id>, String) {
        let mut director = Director { queries: &mut self.queries, world: &mut self.world, rulebook: &self.rulebook };
        let questions = director.found(Directs::Asks, Kind::Thread);
        let tally = if director.holds(Directs::NoTally) { Vec::new() } else { director.tally() };
        let is_here = |&thread: &Id| {
            // A goal that comes with the scene has had no say in its cast, so its plot will call people in.
            self.world.reference(thread, attr::IN_PLOT).is_some_and(|plot| self.world.is(plot, PlotPart::Goal))
                || self.world.references(thread, attr::CAST).all(|who| cast.contains(&who))
        };
        (questions.into_iter().find(is_here), tally.join(" "))
    }

    pub fn recast(&mut self, cast: &[Id]) -> Result<(), Refusal> {
        let (scene, stage) = (self.scene()?, self.world.scene_place().unwrap_or(Id::STORY));
        self.check_cast(cast)?;
        let mut chance = self.rulebook.chance(&self.world, Purpose::Moving);
        for who in self.world.onstage().into_iter().filter(|who| !cast.contains(who)) {
            self.world
                .away_from(Some(stage), &mut chance)
                .into_iter()
                .for_each(|room| self.world.relocate(who, room, None));
        }
        cast.iter().for_each(|&who| self.world.relocate(who, stage, None));
        if self.world.int(scene, attr::TURNS) == Some(0) {
            self.world.set(scene, attr::CAST, []);
        }
        self.world.edit(scene, [], cast.iter().map(|who| (attr::CAST, who.val())));
        Ok(())
    }

    /// Takes a turn with a deed that has just been ranked, and gives its event. With no verdict, the seed gives one.
    pub fn play(&mut self, deed: &Deed, verdict: Option<Verdict>) -> Result<Id, Refusal> {
        self.play_as(deed, verdict, None)
    }

    /// The same, in the words of a pinned idea.
    pub(crate) fn play_as(&mut self, deed: &Deed, verdict: Option<Verdict>, pin: Option<Id>) -> Result<Id, Refusal> {
        let (scene, parties) = (self.scene()?, self.rulebook.pack.action(deed.action).judged.len());
        require(verdict.as_ref().is_none_or(|verdict| verdict.grades.len() == parties), "each party needs a grade")?;
        let event = self.enact_as(deed, Phase::Onstage, verdict, pin);
        self.finish_turn(scene);
        Ok(event)
    }

    pub(crate) fn finish_turn(&mut self, scene: Id) {
        if self.count(scene, attr::TURNS, 1) % OFFSCREEN_EVERY == 1 {
            self.act_offscreen();
        }
        self.count(Id::STORY, attr::TIME, 1);
    }

    fn act_offscreen(&mut self) {
        let mut chance = self.rulebook.chance(&self.world, Purpose::Offscreen);
        for actor in chance.shuffled(self.world.offstage()) {
            let ranked = self.rank(Pool::Offscreen(actor));
            if let Some(deed) = suggest::draw(&ranked, &mut chance) {
                self.enact(&deed, Phase::Offscreen, None);
                return;
            }
        }
    }
}
