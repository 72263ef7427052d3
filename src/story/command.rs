//! All that can change a story, and the one place where it is applied.

use super::{Addition, Arrangement, Field, Furnishing, Node, Refusal, Revision, Rewrite, ScenePlan, Step, Story};
use crate::perform::{OwnEvent, Verdict};
use crate::sift::value::Val;
use crate::simulation::{Simulation, require};
use crate::suggest::{Aim, Weight};
use crate::vocabulary::{Length, WayToPlay, attr};
use crate::world::{Arrival, Deed, Id, Sheet, Tie};

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    OpenScene(ScenePlan),
    /// Changes who is in the open scene.
    Recast(Vec<Id>),
    SetGoals(Vec<Aim>),
    /// Sets how much a goal counts.
    Weigh(Id, Weight),
    /// Pauses a goal, or takes it up again. It keeps its progress.
    Pause(Id, bool),
    /// Never suggests the action of this name, or allows it again.
    Ban(String, bool),
    /// Never suggests or simulates what has this tag, or allows it again.
    Avoid(String, bool),
    /// Does one of the deeds on offer, and passes the pen.
    Pick(Deed),
    /// The same, with its outcome settled by someone other than the seed.
    Judge(Deed, Verdict),
    /// Gives the story actions of its own.
    Add(Addition),
    Arrive(Arrival),
    /// Writes an empty passage, and marks the words as a model's until they are changed.
    Narrate(Id, String),
    /// Takes a turn with an event that the players wrote.
    Invent(OwnEvent),
    EndScene,
    /// Ends any open scene too, and gives each character an epilogue.
    EndStory,
    /// Takes back the ending, and nothing that has been written since.
    PlayOn,
    Undo,
    Redo,
    /// Starts a branch from just before a turn or a scene, or with neither from here, and goes on in it.
    WhatIf {
        before: Option<Id>,
        name: String,
    },
    Switch(usize),
    NameBranch(usize, String),
    DropBranch(usize),
    /// Changes a character, or with none, makes one.
    Cast {
        who: Option<Id>,
        sheet: Sheet,
        /// What a new name does to the players' words.
        rewrites: Vec<Rewrite>,
    },
    Relate(Tie),
    Furnish(Furnishing),
    Revise(Revision),
    Arrange(Arrangement),
    /// Keeps an idea that is on offer for later, in its words.
    Pin(Deed),
    Unpin(Id),
    /// Takes a turn with a pinned idea.
    PlayPinned(Id),
    /// Adds a passage of prose alone, or a flashback to an event. With no `after`, it goes at the end.
    AddPassage {
        after: Option<Id>,
        recalls: Option<Id>,
    },
    /// Takes an added passage off the page.
    Strike(Id),
    Rewrite(Vec<Rewrite>),
    AcceptSpelling(String),
    /// Says which language the prose is in, by a tag such as `en-GB`.
    SetLanguage(String),
    /// Whether beats have their colour, or only their statements.
    SetColour(bool),
    /// Makes it a mystery whose culprit the players do not know.
    Seal,
    /// A player names the one whom they suspect.
    Suspect(usize, Id),
    /// Whose story it is.
    SetLead(Id),
    /// With none, it is an evening's.
    SetLength(Option<Length>),
    /// Sets the prose, the title or the note of something.
    Write {
        at: Id,
        field: Field,
        text: String,
    },
    /// The same from the keyboard, where a run of keystrokes is one step.
    Type {
        at: Id,
        field: Field,
        text: String,
    },
    /// Names one player, or two.
    SetPlayers(Vec<String>),
    PassPen,
}

impl Story {
    pub fn apply(&mut self, command: Command) -> Result<(), Refusal> {
        let was_typing = std::mem::take(&mut self.is_typing);
        let is_writing = |node: Option<&Node>| node.is_some_and(|node| node.step == Step::Writing);
        match command {
            Command::Write { at, field, text } => return self.write(at, &[field], &text),
            Command::Type { at, field, text } => return self.type_in((at, field), &text, was_typing),
            Command::Narrate(at, text) => return self.narrate(at, &text),
            Command::Undo if is_writing(self.undoable()) => return self.undo(),
            Command::Redo if is_writing(self.redoable()) => return self.redo(),
            Command::NameBranch(branch, name) => return self.name_branch(branch, name),
            Command::DropBranch(branch) => return self.drop_branch(branch),
            Command::PassPen => {
                self.pen = (self.pen + 1) % self.players.len();
                if self.plays(WayToPlay::OwnCharacters) || self.plays(WayToPlay::PrivateAims) {
                    self.deal(true);
                    self.revision += 1;
                }
                return Ok(());
            }
            Command::Undo => self.undo()?,
            Command::Redo => self.redo()?,
            Command::WhatIf { before, name } => self.branch_off(before, &name)?,
            Command::Switch(branch) => self.switch(branch)?,
            Command::SetPlayers(names) => self.set_players(names)?,
            Command::PlayOn => self.play_on()?,
            Command::Cast { who, sheet, rewrites } => self.cast_as(who, &sheet, &rewrites)?,
            Command::Revise(revision) => self.revise(&revision)?,
            Command::Unpin(pin) => self.unpin(pin)?,
            Command::Furnish(change) => self.furnish(&change)?,
            Command::AddPassage { after, recalls } => self.add_passage(after, recalls)?,
            Command::Strike(passage) => self.strike(passage)?,
            Command::Rewrite(rewrites) => self.rewrite(&rewrites)?,
            Command::AcceptSpelling(word) => self.accept_spelling(&word),
            Command::SetLanguage(tag) => self.set_language(&tag)?,
            Command::SetColour(is_on) => {
                self.sim.world.set(Id::STORY, attr::PLAIN_ONLY, (!is_on).then_some(Val::TRUE));
                self.record(Step::Edit);
            }
            _ if self.has_ended() => return Err(Refusal("this story has ended; undo its ending to play on".into())),
            Command::OpenScene(plan) => self.step(|sim| sim.open_scene(&plan).map(|scene| Step::Scene { scene }))?,
            Command::Recast(cast) => self.step(|sim| sim.recast(&cast).map(|()| Step::Recast))?,
            Command::SetGoals(aims) => self.steer(|sim| sim.change_goals(&aims))?,
            Command::Weigh(goal, weight) => self.steer(|sim| sim.weigh(goal, weight))?,
            Command::Pause(goal, paused) => self.steer(|sim| sim.pause(goal, paused))?,
            Command::Seal => self.steer(Simulation::seal)?,
            Command::Suspect(player, who) => {
                require(player < self.players.len(), "there is no such player")?;
                self.steer(|sim| sim.name_suspect(player, who))?;
            }
            Command::SetLead(who) => self.steer(|sim| sim.choose_lead(who))?,
            Command::SetLength(length) => self.steer(|sim| {
                sim.choose_length(length);
                Ok(())
            })?,
            Command::Ban(action, banned) => self.steer(|sim| sim.ban(&action, banned))?,
            Command::Avoid(tag, avoided) => self.steer(|sim| sim.avoid(&tag, avoided).map(|()| sim.refit_spine()))?,
            Command::Arrange(arrangement) => self.arrange(&arrangement)?,
            Command::Pin(deed) => self.pin(&deed)?,
            Command::PlayPinned(pin) => self.play_pinned(pin)?,
            Command::Relate(tie) => self.relate(&tie)?,
            Command::Pick(deed) => self.pick(&deed, None)?,
            Command::Judge(deed, verdict) => self.pick(&deed, Some(verdict))?,
            Command::Add(addition) => self.add(&addition)?,
            Command::Arrive(arrival) => self.arrive(&arrival)?,
            Command::Invent(event) => self.play_own(&event).map(|event| self.record_turn(event))?,
            Command::EndScene => self.end_scene(Simulation::end_scene)?,
            Command::EndStory => self.end_story()?,
        }
        self.refresh();
        Ok(())
    }

    /// Records what the simulation does as one step.
    fn step(&mut self, change: impl FnOnce(&mut Simulation) -> Result<Step, Refusal>) -> Result<(), Refusal> {
        change(&mut self.sim).map(|step| self.record(step))
    }

    /// The same for a change of what the players want, unless it is no change.
    fn steer(&mut self, change: impl FnOnce(&mut Simulation) -> Result<(), Refusal>) -> Result<(), Refusal> {
        change(&mut self.sim)?;
        if self.sim.world.has_changed() {
            self.record(Step::Goals);
        }
        Ok(())
    }

    fn pick(&mut self, deed: &Deed, verdict: Option<Verdict>) -> Result<(), Refusal> {
        self.sim.scene()?;
        require(self.offer.candidates.iter().any(|candidate| candidate.deed == *deed), "that can no longer happen")?;
        self.sim.play(deed, verdict).map(|event| self.record_turn(event))
    }

    pub(super) fn record_turn(&mut self, event: Id) {
        self.record(Step::Turn { event, player: self.pen });
        self.pen = (self.pen + 1) % self.players.len();
    }

    fn end_scene(&mut self, end: impl FnOnce(&mut Simulation) -> Result<Vec<Id>, Refusal>) -> Result<(), Refusal> {
        let scene = self.sim.scene()?;
        self.step(|sim| end(sim).map(|meanwhile| Step::SceneEnd { scene, meanwhile }))
    }

    fn end_story(&mut self) -> Result<(), Refusal> {
        // The scene's end is a step of its own, so that it stays when the players play on.
        if self.sim.world.open_scene().is_some() {
            self.end_scene(|sim| sim.close_scene(0))?;
        }
        self.step(|sim| Ok(Step::Ending { epilogues: sim.end_story() }))
    }

    fn set_players(&mut self, names: Vec<String>) -> Result<(), Refusal> {
        let before = self.players.clone();
        self.seat(names)?;
        if before != self.players {
            self.record(Step::Players { before, after: self.players.clone() });
        }
        Ok(())
    }

    /// Names the players, as no step of the story.
    pub fn seat(&mut self, names: Vec<String>) -> Result<(), Refusal> {
        require((1..=2).contains(&names.len()), "a story has one player or two")?;
        let named = |(name, number): (String, u32)| {
            if name.trim().is_empty() { format!("Player {number}") } else { name.trim().into() }
        };
        self.players = names.into_iter().zip(1..).map(named).collect();
        self.pen %= self.players.len();
        Ok(())
    }
}

pub(super) fn damaged(error: serde_json::Error) -> Refusal {
    Refusal(format!("a step of the story is damaged: {error}"))
}
