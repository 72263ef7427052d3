//! All that a panel can ask for.

use std::cell::RefCell;
use std::path::PathBuf;

use super::destination::Page;
use super::prefs::Hint;
use super::verb::Verb;
use crate::assist::Draft;
use crate::export::{Format, Options};
use crate::pack::Layer;
use crate::story::Command;
use crate::suggest::{Aim, Suggestion};
use crate::vocabulary::WayToPlay;
use crate::workshop::Blueprint;
use crate::world::Id;

pub enum Order {
    Verb(Verb),
    Open(PathBuf),
    Cast(Casting),
    /// Casts a story of a world that has just been saved, with the players and the seed of the first screen.
    BeginWorld(PathBuf),
    /// Puts a world among the players' own.
    Install(PathBuf),
    /// Opens the editor on a world, and says which installed file that is.
    EditWorld(Box<Blueprint>, Option<PathBuf>),
    /// Writes the pack that the story was cast with as one file.
    ShareWorld(PathBuf),
    /// Takes a story off the list of recent ones.
    Forget(PathBuf),
    Learn(Hint),
    /// Checks spelling with the dictionary of this name from now on.
    Dictionary(String),
    ListBackups(PathBuf),
    /// Leaves a story that cannot be saved.
    Abandon {
        quitting: bool,
    },
    /// Turns the page to an event's passage.
    TurnTo(Id),
    /// With `force`, the players have agreed to lose what the file holds.
    Export {
        path: PathBuf,
        format: Format,
        options: Options,
        force: bool,
    },
    SaveCopy(PathBuf),
    Play(Command),
    /// Gives the story a drafted action, and puts it on offer.
    Accept(Box<Draft>),
    /// Casts new stories with the pack in this folder.
    UsePack(PathBuf),
    /// Adds a goal to the open scene, or to the one being set up.
    Adopt(Aim),
    /// Opens a scene in a place, with whoever is there.
    Stage(Id),
    Visit(Page),
    /// Lists the events that a search finds.
    FindEvents(String),
    Raise(Ask),
}

/// A dialog that a panel wants. The desk makes its form.
pub enum Ask {
    /// Why an idea is on offer.
    Why(Box<Suggestion>),
    /// A character to change.
    Character(Id),
    /// What one character is to another, and thinks of them.
    Tie {
        holder: Id,
        of: Id,
    },
    /// A model's draft of the passage `at`, which tells of `event`.
    Narration {
        at: Id,
        event: Id,
    },
    /// The spelling of one passage.
    Spelling(Id),
    /// A new branch from just before a turn or a scene, or from here.
    WhatIf(Option<Id>),
    DropBranch(usize),
    /// New words for the line of a beat, a scene or the story's question.
    Reword(Id),
    Remove(Id),
    /// An event of the players' own, to be told after this place.
    Insert(Id),
    /// The private aim of this player.
    PrivateAim(usize),
}

/// Where a new story's pack comes from.
pub enum Source {
    /// The one that the app was started with.
    Usual,
    File(PathBuf),
    /// Another story's.
    Layers(Vec<Layer>),
}

/// What a new story is to be.
pub struct Casting {
    pub pack: Source,
    /// With none, the pack's first.
    pub scenario: Option<String>,
    pub seed: u64,
    pub players: Vec<String>,
    pub avoided: Vec<String>,
    pub ways: Vec<WayToPlay>,
    pub is_sealed: bool,
}

#[derive(Default)]
pub struct Orders(RefCell<Vec<Order>>);

impl Orders {
    pub fn give(&self, order: impl Into<Order>) {
        self.0.borrow_mut().push(order.into());
    }

    pub fn take(&self) -> Vec<Order> {
        self.0.take()
    }
}

impl From<Verb> for Order {
    fn from(verb: Verb) -> Order {
        Order::Verb(verb)
    }
}

impl From<Command> for Order {
    fn from(command: Command) -> Order {
        Order::Play(command)
    }
}

impl From<Ask> for Order {
    fn from(ask: Ask) -> Order {
        Order::Raise(ask)
    }
}

impl From<Page> for Order {
    fn from(page: Page) -> Order {
        Order::Visit(page)
    }
}
