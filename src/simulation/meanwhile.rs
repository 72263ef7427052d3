//! Ends a scene, and tells what happened meanwhile.

use std::cmp::Reverse;

use super::{Refusal, Simulation};
use crate::pack::Directs;
use crate::sift::value::Val;
use crate::suggest::{Director, Pool};
use crate::vocabulary::{Kind, Played, Recent, Tag, attr};
use crate::world::{By, Deed, Id, Phase, Purpose};

const REPORTED: usize = 3;

impl Simulation {
    /// It gives the offscreen events that "Meanwhile" tells of.
    pub fn end_scene(&mut self) -> Result<Vec<Id>, Refusal> {
        self.scene()?;
        self.keep_plots();
        let hurried = self.hurry_plots();
        for _ in 1..REPORTED {
            let Some(best) = self.rank(Pool::Meanwhile).into_iter().find(|best| best.score > 0) else { break };
            self.play_elsewhere(&best.deed);
        }
        self.close_scene(REPORTED + hurried)
    }

    /// Takes each plot that the pack hurries to its last episode, and gives how many beats that took.
    fn hurry_plots(&mut self) -> usize {
        let mut director = Director { queries: &mut self.queries, world: &mut self.world, rulebook: &self.rulebook };
        let mut played = 0;
        for plot in director.found(Directs::Hurries, Kind::Plot) {
            while self.world.int(plot, attr::EPISODES_LEFT) > Some(1)
                && let Some(best) = self.rank(Pool::Hurried(plot)).into_iter().next()
            {
                self.play_elsewhere(&best.deed);
                played += 1;
            }
        }
        played
    }

    /// A plot's beat may be for people who were in the scene, who then leave it first.
    fn play_elsewhere(&mut self, deed: &Deed) {
        let (mut chance, world) = (self.rulebook.chance(&self.world, Purpose::Moving), &mut self.world);
        let target = self.rulebook.pack.action(deed.action).target.and_then(|column| deed.entity(column));
        if world.onstage().contains(&deed.actor())
            && let Some(room) = world.away_from(world.scene_place(), &mut chance)
        {
            let people = world.onstage().into_iter().filter(|&who| who == deed.actor() || Some(who) == target);
            people.for_each(|who| world.relocate(who, room, None));
        }
        self.enact(deed, Phase::Offscreen, None);
    }

    pub(crate) fn close_scene(&mut self, reported: usize) -> Result<Vec<Id>, Refusal> {
        let (scene, world) = (self.scene()?, &mut self.world);
        let wanted = Director { queries: &mut self.queries, world, rulebook: &self.rulebook }.reports();
        let mut meanwhile: Vec<Id> =
            world.list(By::Scene, &[scene.val()]).filter(|&event| world.is(event, Played::Offscreen)).collect();
        meanwhile
            .retain(|event| wanted.as_ref().is_none_or(|wanted| wanted.contains(event)) && !world.is_veiled(*event));
        meanwhile.sort_by_key(|&event| {
            let (facts, cast) = (world.entity(event), world.entity(scene).get(attr::CAST));
            let marks = [attr::ADVANCES, attr::CLOSES, attr::INCRIMINATES, attr::CHANGES]
                .iter()
                .filter(|&&mark| facts.one(mark).is_some())
                .count() as i64;
            let touches_scene = facts.facts().any(|(attr, value)| {
                attr != attr::TIME && attr != attr::FORCE && attr != attr::CHARGE && cast.contains(&value)
            });
            let is_secret_deed = world.is(event, Tag::Hidden) && !world.is(event, Tag::Introspection);
            let grave = world.is(event, Tag::TurningPoint) || is_secret_deed || facts.one(attr::REACHES).is_some();
            Reverse(
                world.int(event, attr::FORCE).unwrap_or_default()
                    + 2 * marks
                    + 2 * i64::from(touches_scene)
                    + 6 * i64::from(grave)
                    + 100 * i64::from(facts.one(attr::IN_PLOT).is_some()),
            )
        });
        meanwhile.truncate(reported);
        meanwhile.sort();
        world.set(Id::STORY, attr::SCENE, []);
        for &event in &meanwhile {
            world.add(event, attr::REPORTED, Val::TRUE);
            world.tell(event);
        }
        world.keep_recent(Recent::Scene, 0);
        world.keep_recent(Recent::Last, 0);
        Ok(meanwhile)
    }
}
