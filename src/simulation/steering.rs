//! What the players want: their goals, how much each counts, and the actions and topics that they never want to see.

use super::{Refusal, Simulation, require};
use crate::sift::diagnostic::nearest;
use crate::sift::value::{Attr, Val};
use crate::suggest::{Aim, Filling, Progress, Weight, choose_spine, follow_goals, spine_fits};
use crate::view::Plot;
use crate::vocabulary::{Kind, Length, PlotPart, State, attr};
use crate::world::Id;

const MOST_GOALS: usize = 12;

impl Simulation {
    pub(super) fn check_goals(&self, aims: &[Aim]) -> Result<(), Refusal> {
        require(aims.len() <= MOST_GOALS, &format!("a story has at most {MOST_GOALS} goals at a time"))?;
        aims.iter().try_for_each(|aim| aim.check(&self.world, &self.rulebook).map_err(Refusal))
    }

    pub fn change_goals(&mut self, aims: &[Aim]) -> Result<(), Refusal> {
        self.check_goals(aims)?;
        self.keep_goals(aims);
        self.swerve();
        follow_goals(&mut self.queries, &mut self.world, &self.rulebook, None);
        Ok(())
    }

    /// Casts the plots again. One for a goal that has just been set takes the stage at once, as does a new main plot before
    /// the first turn.
    fn swerve(&mut self) {
        let first_new = self.world.next_id();
        self.keep_plots();
        let world = &mut self.world;
        let new = |part| world.all(Kind::Plot).find(|&plot| plot >= first_new && world.is(plot, part));
        let plot = new(PlotPart::Goal).or(new(PlotPart::Main).filter(|_| world.time() == 0));
        if let Some(episode) = plot.and_then(|plot| world.reference(plot, attr::PLOT_EPISODE))
            && let Some(scene) = world.open_scene()
        {
            world.set(episode, attr::SCENE, [scene.val()]);
            if world.reference(scene, attr::ABOUT).is_some_and(|asked| world.is(asked, State::Lapsed)) {
                world.set(scene, attr::ABOUT, [episode.val()]);
            }
        }
    }

    /// Makes it the story of whoever a goal is about, if it can be. A foe has a part already, once the story has begun.
    fn follow_lead(&mut self, aim: &Aim) {
        let (Aim::Goal { slots, .. }, Some(slot)) = (aim, aim.goal(&self.rulebook).and_then(|goal| goal.leads)) else {
            return;
        };
        let (Some(&Filling::Entity(who)), plot) = (slots.get(slot), Plot(&self.world)) else { return };
        if plot.is_undecided() && plot.lead() != Some(who) && (plot.foe() != Some(who) || self.world.time() == 0) {
            choose_spine(&mut self.queries, &mut self.world, &self.rulebook, Some(who));
        }
    }

    /// Makes these the story's goals. One that it had keeps its progress.
    pub(super) fn keep_goals(&mut self, aims: &[Aim]) {
        let held = Aim::all(&self.world, &self.rulebook);
        for (id, _) in held.iter().filter(|(_, aim)| !aims.contains(aim)) {
            self.world.erase(*id);
        }
        for (at, aim) in aims.iter().enumerate() {
            if !aims[..at].contains(aim) && held.iter().all(|(_, kept)| kept != aim) {
                self.world.create(Kind::Goal, aim.facts(&self.world, &self.rulebook));
                self.follow_lead(aim);
            }
        }
    }

    pub(crate) fn aim_in_private(&mut self, player: usize, aim: &Aim) -> Result<(), Refusal> {
        aim.check(&self.world, &self.rulebook).map_err(Refusal)?;
        let old = Aim::private(&self.world, &self.rulebook).into_iter().filter(|old| old.0 == player);
        old.for_each(|(_, id, _)| self.world.erase(id));
        let private = [(attr::PLAYER, Val::int(player as i64)), (attr::PAUSED, Val::TRUE)];
        self.world.create(Kind::Goal, aim.facts(&self.world, &self.rulebook).into_iter().chain(private));
        Ok(())
    }

    pub(crate) fn private_progress(&mut self) -> Vec<(usize, Progress)> {
        let aims = Aim::private(&self.world, &self.rulebook).into_iter();
        aims.map(|(player, id, aim)| {
            (player, Progress::of(&mut self.queries, &mut self.world, &self.rulebook, id, aim))
        })
        .collect()
    }

    /// Sets how much a goal counts.
    pub fn weigh(&mut self, goal: Id, weight: Weight) -> Result<(), Refusal> {
        self.tune(goal, attr::WEIGHT, Some(weight.value()))
    }

    pub fn pause(&mut self, goal: Id, paused: bool) -> Result<(), Refusal> {
        self.tune(goal, attr::PAUSED, paused.then_some(Val::TRUE))
    }

    fn tune(&mut self, goal: Id, attr: Attr, value: Option<Val>) -> Result<(), Refusal> {
        require(
            self.world.is(goal, Kind::Goal) && self.world.int(goal, attr::PLAYER).is_none(),
            "that is no longer a goal",
        )?;
        self.world.set(goal, attr, value);
        Ok(())
    }

    /// Makes it this character's story.
    pub fn choose_lead(&mut self, who: Id) -> Result<(), Refusal> {
        let spine = choose_spine(&mut self.queries, &mut self.world, &self.rulebook, Some(who));
        require(spine.is_some(), "nothing in the past would make this their story")?;
        self.keep_plots();
        Ok(())
    }

    /// With none, it is an evening's.
    pub fn choose_length(&mut self, length: Option<Length>) {
        self.world.set(Id::STORY, attr::STORY_LENGTH, length.map(Length::val));
        self.refit_spine();
    }

    /// Before the first turn, a spine that no longer fits gives way to another of the lead's, unless the players have reworded it.
    pub(crate) fn refit_spine(&mut self) {
        let (spine, lead) = (Plot(&self.world).spine(), Plot(&self.world).lead());
        let is_free =
            self.world.time() == 0 && spine.is_some_and(|it| self.world.entity(it).one(attr::REWORDED).is_none());
        if is_free && !spine_fits(&mut self.queries, &mut self.world, &self.rulebook, lead) {
            choose_spine(&mut self.queries, &mut self.world, &self.rulebook, lead);
        }
        self.swerve();
    }

    pub fn ban(&mut self, action: &str, banned: bool) -> Result<(), Refusal> {
        let name = self.world.word(action);
        if banned {
            require(self.rulebook.pack.has_action(action), &format!("no action is named `{action}`"))?;
            self.world.add(Id::STORY, attr::BANNED, name);
        } else {
            self.world.remove(Id::STORY, attr::BANNED, name);
        }
        Ok(())
    }

    pub fn avoid(&mut self, typed: &str, avoided: bool) -> Result<(), Refusal> {
        let pack = &self.rulebook.pack;
        let beats = || {
            pack.plots
                .iter()
                .filter_map(|plot| plot.script_so_far())
                .flat_map(|script| &script.beats)
                .map(|beat| &beat.action)
        };
        let tags = || {
            pack.actions
                .iter()
                .chain(beats())
                .flat_map(|action| &action.tags)
                .chain(pack.topics.iter().map(|topic| &topic.tag))
        };
        match tags().find(|tag| tag.eq_ignore_ascii_case(typed.trim())) {
            _ if !avoided => self.world.remove(Id::STORY, attr::AVOIDED, self.world.word(typed)),
            Some(tag) => self.world.add(Id::STORY, attr::AVOIDED, self.world.word(tag)),
            None => {
                let near = nearest(typed, tags()).map(|near| format!("; did you mean `{near}`?")).unwrap_or_default();
                return Err(Refusal(format!("no action has the tag `{typed}`{near}")));
            }
        }
        Ok(())
    }
}
