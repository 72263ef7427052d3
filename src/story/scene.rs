//! Plays scenes: opens one, takes its turns while the others act elsewhere, and ends it or the story.

use std::cmp::Reverse;

use super::command::require;
use super::{Refusal, ScenePlan, Step, Story};
use crate::sift::value::{Attr, Val};
use crate::suggest::{self, Pool};
use crate::world::{By, Deed, Id, Phase, Purpose, Verdict, capitalised, k, mention};

/// Someone acts offscreen once in this many turns.
const OFFSCREEN_EVERY: i64 = 2;
const REPORTED: usize = 3;

impl Story {
    pub(super) fn scene(&self) -> Result<Id, Refusal> {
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
    fn tally(&mut self, of: Id, attr: Attr, step: i64) -> i64 {
        let sum = self.world.int(of, attr).unwrap_or_default().saturating_add(step).clamp(0, u32::MAX.into());
        self.world.set(of, attr, [Val::int(sum)]);
        sum
    }

    pub(super) fn open_scene(&mut self, plan: &ScenePlan) -> Result<(), Refusal> {
        require(self.world.open_scene().is_none(), "a scene is open already")?;
        require(self.world.is(plan.place, k::PLACE), "a scene needs a place")?;
        if let Some((way, _)) = self.world.barrier_before(plan.place) {
            return Err(Refusal(
                self.world.render(&format!("nobody can get there yet, because of {}", mention(way))).to_string(),
            ));
        }
        self.check_cast(&plan.cast)?;
        self.check_goals(&plan.goals)?;
        self.keep_goals(&plan.goals);
        let number = self.tally(Id::STORY, k::NUMBER, 1);
        self.tally(Id::STORY, k::HOURS_LEFT, -1);
        let world = &mut self.world;
        let mut facts = vec![(k::NUMBER, Val::int(number)), (k::TURNS, Val::int(0)), (k::PLACE, plan.place.val())];
        facts.push((k::NAME, world.word(&capitalised(&mention(plan.place)))));
        if let Some(hour) = self.setting.scenario().hour(number as usize) {
            facts.extend(
                [(k::HOUR, &hour.name), (k::NOTE, &hour.note)]
                    .into_iter()
                    .filter(|(_, words)| !words.is_empty())
                    .map(|(attr, words)| (attr, world.word(words))),
            );
        }
        let scene = world.create(k::SCENE, facts.into_iter().chain(plan.cast.iter().map(|who| (k::CAST, who.val()))));
        world.set(Id::STORY, k::SCENE, [scene.val()]);
        world.gather(&plan.cast, plan.place, &mut self.setting.chance(world, Purpose::Moving));
        suggest::follow_plot(&mut self.queries, &mut self.world, &self.setting, None);
        suggest::follow_goals(&mut self.queries, &mut self.world, &self.setting, None);
        self.record(Step::Scene { scene });
        Ok(())
    }

    pub(super) fn recast(&mut self, cast: &[Id]) -> Result<(), Refusal> {
        let (scene, stage) = (self.scene()?, self.world.stage().unwrap_or(Id::STORY));
        self.check_cast(cast)?;
        let mut chance = self.setting.chance(&self.world, Purpose::Moving);
        for who in self.world.onstage().into_iter().filter(|who| !cast.contains(who)) {
            self.world
                .away_from(Some(stage), &mut chance)
                .into_iter()
                .for_each(|room| self.world.relocate(who, room, None));
        }
        cast.iter().for_each(|&who| self.world.relocate(who, stage, None));
        if self.world.int(scene, k::TURNS) == Some(0) {
            self.world.set(scene, k::CAST, []);
        }
        self.world.edit(scene, [], cast.iter().map(|who| (k::CAST, who.val())));
        self.record(Step::Recast);
        Ok(())
    }

    pub(super) fn pick(&mut self, deed: &Deed, verdict: Option<Verdict>) -> Result<(), Refusal> {
        let scene = self.scene()?;
        require(self.offer.candidates.iter().any(|candidate| candidate.deed == *deed), "that can no longer happen")?;
        let verdict = verdict.unwrap_or_else(|| Verdict::drawn(&self.world, &self.setting, deed));
        require(
            verdict.grades.len() == self.setting.pack.actions[deed.action].judged.len(),
            "each party needs a grade",
        )?;
        let event = self.enact_as(deed, Phase::Onstage, &verdict);
        self.finish_turn(scene, event);
        Ok(())
    }

    pub(super) fn finish_turn(&mut self, scene: Id, event: Id) {
        if self.tally(scene, k::TURNS, 1) % OFFSCREEN_EVERY == 1 {
            self.act_offscreen();
        }
        self.tally(Id::STORY, k::TIME, 1);
        self.record(Step::Turn { event, player: self.pen });
        self.pen = (self.pen + 1) % self.players.len();
    }

    fn act_offscreen(&mut self) {
        let mut chance = self.setting.chance(&self.world, Purpose::Offscreen);
        for actor in chance.shuffled(self.world.offstage()) {
            let ranked = suggest::rank(&mut self.queries, &mut self.world, &self.setting, Pool::Offscreen(actor));
            if let Some(deed) = suggest::draw(&ranked, &mut chance) {
                self.enact(&deed, Phase::Offscreen);
                return;
            }
        }
    }

    pub(super) fn end_scene(&mut self) -> Result<(), Refusal> {
        self.close_scene(REPORTED)
    }

    fn close_scene(&mut self, reported: usize) -> Result<(), Refusal> {
        let (scene, world) = (self.scene()?, &mut self.world);
        let mut meanwhile: Vec<Id> =
            world.list(By::Scene, &[scene.val()]).filter(|&event| world.has(event, k::PHASE, k::OFFSCREEN)).collect();
        meanwhile.sort_by_key(|&event| {
            let (facts, cast) = (world.entity(event), world.entity(scene).get(k::CAST));
            let marks = [k::ADVANCES, k::CLOSES, k::INCRIMINATES, k::CHANGES]
                .iter()
                .filter(|&&mark| facts.one(mark).is_some())
                .count() as i64;
            let touches_scene = facts
                .facts()
                .any(|(attr, value)| attr != k::TIME && attr != k::FORCE && attr != k::CHARGE && cast.contains(&value));
            let is_secret_deed = world.has(event, k::TAG, k::HIDDEN) && !world.has(event, k::TAG, k::INTROSPECTION);
            let grave = world.has(event, k::TAG, k::TURNING_POINT) || is_secret_deed || facts.one(k::REACHES).is_some();
            Reverse(
                world.int(event, k::FORCE).unwrap_or_default()
                    + 2 * marks
                    + 2 * i64::from(touches_scene)
                    + 6 * i64::from(grave),
            )
        });
        meanwhile.truncate(reported);
        meanwhile.sort();
        meanwhile.iter().for_each(|&event| world.add(event, k::REPORTED, Val::TRUE));
        world.set(Id::STORY, k::SCENE, []);
        world.keep_recent(k::SCENE, 0);
        world.keep_recent(k::LAST, 0);
        self.record(Step::SceneEnd { scene, meanwhile });
        Ok(())
    }

    pub(super) fn end_story(&mut self) -> Result<(), Refusal> {
        if self.world.open_scene().is_some() {
            // Nothing that happened elsewhere is worth coming between the last turn and the epilogues.
            self.close_scene(0)?;
        }
        let mut epilogues = Vec::new();
        for actor in self.world.all(k::CHARACTER).collect::<Vec<_>>() {
            let ranked = suggest::rank(&mut self.queries, &mut self.world, &self.setting, Pool::Epilogue(actor));
            epilogues.extend(ranked.first().map(|best| self.enact(&best.deed, Phase::Onstage)));
            self.world.keep_recent(k::LAST, 0);
        }
        self.world.set(Id::STORY, k::ENDED, [Val::TRUE]);
        self.record(Step::Ending { epilogues });
        Ok(())
    }
}
