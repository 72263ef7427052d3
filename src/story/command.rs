//! All that can change a story, and the one place where it is applied.

use std::fmt;

use super::{Field, Node, ScenePlan, Step, Story};
use crate::sift::value::Val;
use crate::suggest::{Weight, Wish};
use crate::world::{Deed, Id, k};

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    OpenScene(ScenePlan),
    /// Changes who is in the open scene.
    Recast(Vec<Id>),
    SetGoals(Vec<Wish>),
    /// Sets how much a goal counts.
    Weigh(Id, Weight),
    /// Pauses a goal, or takes it up again. It keeps its progress.
    Pause(Id, bool),
    /// Never suggests the action of this name, or allows it again.
    Ban(String, bool),
    /// Does one of the deeds on offer, and passes the pen.
    Pick(Deed),
    EndScene,
    /// Ends any open scene too, and gives each character an epilogue.
    EndStory,
    Undo,
    Redo,
    /// Sets the prose or the title of an event, a scene or the story.
    Write {
        at: Id,
        field: Field,
        text: String,
    },
    /// Names one player, or two.
    SetPlayers(Vec<String>),
    PassPen,
}

/// Why a command cannot be applied. It has changed nothing.
#[derive(Clone, Debug, PartialEq)]
pub struct Refusal(pub String);

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Refusal {}

pub(super) fn require(holds: bool, otherwise: &str) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(Refusal(otherwise.into())) }
}

impl Story {
    pub fn apply(&mut self, command: Command) -> Result<(), Refusal> {
        match command {
            Command::Write { at, field, text } => return self.write(at, field, text),
            Command::SetPlayers(names) => return self.set_players(names),
            Command::PassPen => {
                self.pen = (self.pen + 1) % self.players.len();
                return Ok(());
            }
            Command::Undo => self.undo()?,
            Command::Redo => self.redo()?,
            _ if self.has_ended() => return Err(Refusal("this story has ended; undo its ending to play on".into())),
            Command::OpenScene(plan) => self.open_scene(&plan)?,
            Command::Recast(cast) => self.recast(&cast)?,
            Command::SetGoals(wishes) => self.change_goals(&wishes)?,
            Command::Weigh(goal, weight) => self.tune(goal, k::WEIGHT, Some(weight.value()))?,
            Command::Pause(goal, paused) => self.tune(goal, k::PAUSED, paused.then_some(Val::TRUE))?,
            Command::Ban(action, banned) => self.ban(&action, banned)?,
            Command::Pick(deed) => self.pick(&deed)?,
            Command::EndScene => self.end_scene()?,
            Command::EndStory => self.end_story()?,
        }
        self.refresh();
        Ok(())
    }

    fn set_players(&mut self, names: Vec<String>) -> Result<(), Refusal> {
        require((1..=2).contains(&names.len()), "a story has one player or two")?;
        let named = |(name, number): (String, u32)| {
            if name.trim().is_empty() { format!("Player {number}") } else { name.trim().into() }
        };
        self.players = names.into_iter().zip(1..).map(named).collect();
        self.pen %= self.players.len();
        Ok(())
    }

    /// Makes all that has changed in the world one step of the story.
    pub(super) fn record(&mut self, step: Step) {
        self.nodes.push(Node { parent: self.path.last().copied(), step, change: self.world.commit() });
        self.path.push(self.nodes.len() - 1);
    }

    /// The step that undoing would take back.
    pub fn undoable(&self) -> Option<&Step> {
        self.steps().next_back().filter(|_| self.path.len() > 1)
    }

    /// The step that redoing would take again: the latest that was taken from here.
    pub fn redoable(&self) -> Option<&Step> {
        self.latest_child().map(|node| &self.nodes[node].step)
    }

    fn latest_child(&self) -> Option<usize> {
        let here = *self.path.last()?;
        (here + 1..self.nodes.len()).rev().find(|&node| self.nodes[node].parent == Some(here))
    }

    fn undo(&mut self) -> Result<(), Refusal> {
        let &[.., _, here] = &self.path[..] else { return Err(Refusal("there is nothing to undo".into())) };
        self.world.undo(&self.nodes[here].change).map_err(damaged)?;
        self.path.pop();
        if let Step::Turn { player, .. } = self.nodes[here].step {
            self.pen = player % self.players.len();
        }
        Ok(())
    }

    fn redo(&mut self) -> Result<(), Refusal> {
        let next = self.latest_child().ok_or(Refusal("there is nothing to redo".into()))?;
        self.world.redo(&self.nodes[next].change).map_err(damaged)?;
        self.path.push(next);
        if let Step::Turn { player, .. } = self.nodes[next].step {
            self.pen = (player % self.players.len() + 1) % self.players.len();
        }
        Ok(())
    }
}

pub(super) fn damaged(error: serde_json::Error) -> Refusal {
    Refusal(format!("a step of the story is damaged: {error}"))
}
