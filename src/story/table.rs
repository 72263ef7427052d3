//! The ways in which two players share a story: who picks when, what each wants in private, and what each can refuse.

use super::{Refusal, Step, Story};
use crate::sift::value::Val;
use crate::simulation::require;
use crate::suggest::{Aim, Progress};
use crate::view::Plot;
use crate::vocabulary::{Kind, WayToPlay, attr};
use crate::world::{Deed, Id};

/// When one player frames a scene, so many of its turns are theirs, unless its question is answered sooner.
const FRAMED_TURNS: i64 = 4;

impl WayToPlay {
    pub const ALL: [WayToPlay; 4] =
        [WayToPlay::Framing, WayToPlay::OwnCharacters, WayToPlay::PrivateAims, WayToPlay::Veto];

    /// The way that this one takes the place of, since both say who picks.
    pub fn excludes(self) -> Option<WayToPlay> {
        match self {
            WayToPlay::Framing => Some(WayToPlay::OwnCharacters),
            WayToPlay::OwnCharacters => Some(WayToPlay::Framing),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Arrangement {
    /// With none, the players take turns.
    Ways(Vec<WayToPlay>),
    /// Makes a character one player's own, or nobody's.
    Own(Id, Option<usize>),
    /// Sets a player's private aim, in place of any that they had.
    Aim(usize, Aim),
    /// A player keeps an idea out of this scene.
    Veto(usize, Deed),
}

/// Reading.
impl Story {
    /// One player alone has no ways but the usual one.
    pub fn plays(&self, way: WayToPlay) -> bool {
        self.players.len() > 1 && self.world().is(Id::STORY, way)
    }

    pub fn owner(&self, who: Id) -> Option<usize> {
        self.world()
            .int(who, attr::PLAYER)
            .filter(|_| self.plays(WayToPlay::OwnCharacters))
            .map(|player| player as usize % 2)
    }

    /// Who frames the open scene, or the next.
    pub fn framer(&self) -> Option<usize> {
        let scenes = self.world().int(Id::STORY, attr::NUMBER).unwrap_or_default()
            - i64::from(self.world().open_scene().is_some());
        self.plays(WayToPlay::Framing).then_some(scenes as usize % 2)
    }

    pub fn can_veto(&self, player: usize) -> bool {
        let has_used = |scene: Id| self.world().entity(scene).has(attr::VETOED_BY, Val::int(player as i64));
        self.plays(WayToPlay::Veto) && player < 2 && self.world().open_scene().is_some_and(|scene| !has_used(scene))
    }

    pub fn has_private_aim(&self, player: usize) -> bool {
        Aim::private(self.world(), self.rulebook()).iter().any(|aim| aim.0 == player)
    }

    /// Each player's private aim, and how it came out. They are kept back until the story has ended.
    pub fn private_aims(&self) -> Vec<String> {
        let sentence = |(player, aim): &(usize, Progress)| {
            let name = self.players.get(*player).map_or("Somebody", String::as_str);
            format!("{name}: {}. {}", aim.title, if aim.is_met() { "Won." } else { "Lost." })
        };
        self.revealed.iter().map(sentence).collect()
    }
}

impl Story {
    pub(super) fn arrange(&mut self, arrangement: &Arrangement) -> Result<(), Refusal> {
        let is_player = |player: usize| require(player < self.players.len(), "there is no such player");
        match arrangement {
            Arrangement::Ways(ways) => {
                let clashes = ways.iter().any(|way| way.excludes().is_some_and(|other| ways.contains(&other)));
                require(!clashes, "framing scenes and owning characters both say who picks, so choose one")?;
                self.sim.world.set(Id::STORY, attr::WAYS, ways.iter().map(|way| way.val()));
                self.deal_characters();
            }
            &Arrangement::Own(who, player) => {
                require(self.world().is(who, Kind::Character), "that is no character of this story")?;
                player.map_or(Ok(()), is_player)?;
                self.sim.world.set(who, attr::PLAYER, player.map(|player| Val::int(player as i64)));
            }
            Arrangement::Aim(player, aim) => {
                is_player(*player)?;
                require(self.plays(WayToPlay::PrivateAims), "this story is not being played with private aims")?;
                require(
                    aim.goal(self.rulebook()).is_some_and(|goal| goal.endings().next().is_some()),
                    "a private aim has to be one that can be met",
                )?;
                self.sim.aim_in_private(*player, aim)?;
            }
            Arrangement::Veto(player, deed) => {
                require(self.can_veto(*player), "that player has no veto to use in this scene")?;
                require(self.offer.candidates.iter().any(|candidate| candidate.deed == *deed), "that is not on offer")?;
                let (scene, name) =
                    (self.sim.scene()?, self.world().word(&self.rulebook().pack.action(deed.action).name));
                self.sim.world.edit(scene, [], [(attr::VETOED, name), (attr::VETOED_BY, Val::int(*player as i64))]);
            }
        }
        if self.sim.world.has_changed() {
            self.record(Step::Edit);
        }
        Ok(())
    }

    /// If nobody has a character yet, one player takes the lead and the other the foe, and they share out the rest.
    fn deal_characters(&mut self) {
        let world = &mut self.sim.world;
        if world.is(Id::STORY, WayToPlay::OwnCharacters)
            && world.living().all(|who| world.int(who, attr::PLAYER).is_none())
        {
            let (plot, mut cast) = (Plot(world), world.living().collect::<Vec<_>>());
            cast.sort_by_key(|&who| (Some(who) != plot.lead(), Some(who) != plot.foe()));
            // The lead is in most beats, so the other player has two for the next two.
            let player = |at: i64| Val::int(if at == 2 { 1 } else { at % 2 });
            cast.into_iter().zip(0..).for_each(|(who, at)| world.set(who, attr::PLAYER, [player(at)]));
        }
    }

    /// Works out what could happen next, and who is to pick it. With `is_passed`, the pen stays where it has been put.
    pub(super) fn deal(&mut self, is_passed: bool) {
        let private = |story: &Story| Some(story.pen).filter(|_| story.plays(WayToPlay::PrivateAims));
        let before = private(self);
        self.offer = self.sim.offer_to(before);
        if let Some(pen) = self.whose_turn().filter(|_| !is_passed) {
            self.pen = pen;
        }
        if private(self) != before {
            self.offer = self.sim.offer_to(private(self));
        }
        if self.plays(WayToPlay::OwnCharacters) {
            let others: Vec<Id> =
                self.world().living().filter(|&who| self.owner(who).is_some_and(|owner| owner != self.pen)).collect();
            self.offer.leave_out(&self.sim.world, &self.sim.rulebook, |deed| others.contains(&deed.actor()));
        }
        self.revealed = if self.has_ended() { self.sim.private_progress() } else { Vec::new() };
    }

    /// With none, the players take turns.
    fn whose_turn(&self) -> Option<usize> {
        let (world, best) = (self.world(), self.offer.five.first());
        let Some(framer) = self.framer() else { return self.owner(best?.deed.actor()) };
        let turns = world.open_scene().and_then(|scene| world.int(scene, attr::TURNS)).unwrap_or_default();
        Some((framer + usize::from(turns >= FRAMED_TURNS || self.offer.answers_the_scene(world))) % 2)
    }
}
