//! Plays a story with nobody at the keyboard, through the same commands as the players use.

use super::{Command, Refusal, ScenePlan, Step, Story};
use crate::suggest::{Aim, Suggestion};
use crate::vocabulary::attr;
use crate::world::{Id, Purpose};

const LONGEST_PURSUIT: usize = 80;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Picking {
    /// The first of the five.
    #[default]
    Top,
    /// Any of the five.
    Random,
}

/// One turn that has been played.
pub struct Played {
    pub turn: i64,
    pub scene: i64,
    pub offered: Vec<Suggestion>,
    pub picked: usize,
    pub event: Id,
}

pub struct Autoplay {
    pub picking: Picking,
}

impl Autoplay {
    /// Sets goals, and brings their characters into the scene if one is open.
    pub fn aim(story: &mut Story, goals: Vec<Aim>) -> Result<(), Refusal> {
        story.apply(Command::SetGoals(goals.clone()))?;
        let (world, mut cast) = (story.world(), story.world().onstage());
        let wanted = |who: &Id| goals.iter().any(|aim| aim.characters(world).contains(who));
        let missing: Vec<Id> = world.offstage().into_iter().filter(wanted).collect();
        if world.open_scene().is_some() && !missing.is_empty() {
            cast.extend(missing);
            story.apply(Command::Recast(cast))?;
        }
        Ok(())
    }

    /// Opens a scene for the story's goals, unless one is open and has something on offer.
    pub fn ensure_scene(story: &mut Story) -> Result<(), Refusal> {
        if story.world().open_scene().is_some() {
            if !story.offer().five.is_empty() {
                return Ok(());
            }
            story.apply(Command::EndScene)?;
        }
        let plan = story.plan_scene(story.offer().goals.iter().map(|goal| goal.aim.clone()).collect(), &[]);
        story.apply(Command::OpenScene(plan.clone()))?;
        if story.offer().five.is_empty() {
            story.apply(Command::Undo)?;
            story.apply(Command::OpenScene(ScenePlan { cast: story.world().living().collect(), ..plan }))?;
        }
        if story.offer().five.is_empty() {
            story.apply(Command::Undo)?;
            return Err(Refusal("nothing can happen next: no action's `when` holds for anyone".into()));
        }
        Ok(())
    }

    /// Brings the story to its next offer. It says no if, instead, a goal has brought it to its end.
    pub fn prepare(&self, story: &mut Story) -> Result<bool, Refusal> {
        if story.offer().goals.iter().any(|goal| goal.ends_story && goal.is_met() && !goal.paused) {
            return story.apply(Command::EndStory).map(|()| false);
        }
        if story.scene_cue().is_some() {
            story.apply(Command::EndScene)?;
        }
        Autoplay::ensure_scene(story).map(|()| true)
    }

    /// Plays toward a milestone alone, and says whether that reached it.
    pub fn reaches(story: &mut Story, milestone: &str) -> Result<bool, Refusal> {
        let (aim, player) = (Aim::Milestone(milestone.into()), Autoplay { picking: Picking::Top });
        Autoplay::aim(story, vec![aim])?;
        for _ in 0..LONGEST_PURSUIT {
            if story.offer().goals.iter().any(|goal| goal.is_met() || goal.is_lost) || !player.prepare(story)? {
                break;
            }
            player.pick(story)?;
        }
        Ok(story.offer().goals.iter().any(|goal| goal.is_met()))
    }

    /// Takes one of the suggestions on offer.
    pub fn pick(&self, story: &mut Story) -> Result<Played, Refusal> {
        let (world, offered) = (story.world(), story.offer().five.clone());
        let (turn, scene) = (world.time() + 1, world.int(Id::STORY, attr::NUMBER).unwrap_or_default());
        let picked = match self.picking {
            Picking::Top => 0,
            Picking::Random => story.rulebook().chance(world, Purpose::Picking).below(offered.len()),
        };
        story.apply(Command::Pick(offered.get(picked).ok_or(Refusal("nothing is on offer".into()))?.deed.clone()))?;
        let Some(&Step::Turn { event, .. }) = story.steps().next_back() else {
            unreachable!("a pick is recorded as a turn")
        };
        Ok(Played { turn, scene, offered, picked, event })
    }
}
