//! A story as plain data, for the store to keep and to give back.

use std::collections::HashSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::command::damaged;
use super::{Branch, Refusal, Splice, Story, Written};
use crate::pack::{Layer, Pack};
use crate::simulation::Simulation;
use crate::simulation::require;
use crate::vocabulary::attr;
use crate::world::{Change, Id};

/// What a story was cast with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    pub scenario: String,
    pub seed: u64,
    /// A designer's pack, so that the story opens without it.
    pub layers: Vec<Layer>,
}

/// One command that changed the world or the words.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Step {
    /// The cast and their past.
    Cast,
    Scene {
        scene: Id,
    },
    Recast,
    Goals,
    Turn {
        event: Id,
        player: usize,
    },
    /// With the offscreen events that matter.
    SceneEnd {
        scene: Id,
        meanwhile: Vec<Id>,
    },
    Ending {
        epilogues: Vec<Id>,
    },
    /// A passage that the players added to the page.
    Passage {
        at: Id,
        after: Id,
        player: usize,
    },
    /// An event of the players' own, put in at an earlier place on the page.
    Insert {
        event: Id,
        after: Id,
        player: usize,
    },
    /// A beat or a scene, told at another place.
    Move {
        at: Id,
        after: Id,
    },
    /// A change that the players made as authors.
    Edit,
    /// A change to the words at one place, and to nothing else.
    Writing,
    Players {
        before: Vec<String>,
        after: Vec<String>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub parent: Option<usize>,
    pub step: Step,
    pub change: Change,
    pub splices: Vec<Splice>,
}

/// How play was left.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bookmark {
    pub branches: Vec<Branch>,
    pub branch: usize,
    pub next_id: Id,
    pub players: Vec<String>,
    pub pen: usize,
    /// These three are for a list of stories, which should not have to open each.
    pub title: String,
    pub scenes: i64,
    pub words: usize,
}

/// A whole story, or what is new in it.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub bookmark: Bookmark,
    /// The number of the first of `nodes`, which take the place of any from there on: the last can still be typed in.
    pub first_node: usize,
    pub nodes: Vec<Node>,
    /// The nodes have these too. They are kept whole as well, to be rescued if a node is damaged.
    pub words: Vec<Written>,
    /// A whole story has it. Otherwise it is here only if it has changed.
    pub header: Option<Header>,
}

impl Record {
    /// Says why a whole story is no tree with branches, if it is not.
    pub fn check(&self) -> Result<(), Refusal> {
        let Record { bookmark, nodes, .. } = self;
        let in_order = nodes.iter().enumerate().all(|(at, node)| node.parent.map_or(at == 0, |parent| parent < at));
        require(in_order && nodes.first().is_some_and(|first| first.step == Step::Cast), "its steps are out of order")?;
        let tips = bookmark.branches.iter().all(|branch| branch.tip.max(branch.at) < nodes.len());
        require(tips && bookmark.branch < bookmark.branches.len(), "its branches lead nowhere")?;
        require((1..=u32::MAX.into()).contains(&bookmark.next_id.0), "its ids are out of range")
    }

    /// Adds the record that was taken next, so that one which could not be saved is saved with it.
    pub fn absorb(&mut self, later: Record) {
        self.bookmark = later.bookmark;
        self.first_node = self.first_node.min(later.first_node);
        self.nodes.truncate(later.first_node - self.first_node);
        self.nodes.extend(later.nodes);
        let rewritten: HashSet<_> = later.words.iter().map(|written| (written.at, written.field)).collect();
        self.words.retain(|written| !rewritten.contains(&(written.at, written.field)));
        self.words.extend(later.words);
        self.header = later.header.or(self.header.take());
    }
}

/// A story as it stood, from which another thread can make copies to try things on.
#[derive(Clone)]
pub struct Snapshot(Arc<Pack>, Record);

impl Snapshot {
    pub fn open(&self) -> Result<Story, Refusal> {
        Story::restore(self.0.clone(), self.1.clone())
    }
}

impl Story {
    pub fn snapshot(&self) -> Snapshot {
        Snapshot(self.sim.rulebook.pack.clone(), self.whole())
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    /// It changes with every command that changes anything, but for a keystroke.
    pub fn bookmark(&self) -> Bookmark {
        Bookmark {
            branches: self.branches.clone(),
            branch: self.branch,
            next_id: self.sim.world.next_id(),
            players: self.players.clone(),
            pen: self.pen,
            title: self.title(Id::STORY),
            scenes: self.sim.world.int(Id::STORY, attr::NUMBER).unwrap_or_default(),
            words: self.word_count(),
        }
    }

    /// What is new since this or `take_all` was last called.
    pub fn take_unsaved(&mut self) -> Record {
        let first_node = std::mem::replace(&mut self.stored, self.nodes.len());
        let words = self.words.take_unsaved();
        let header = (!std::mem::replace(&mut self.is_header_stored, true)).then(|| self.header.clone());
        Record { bookmark: self.bookmark(), first_node, nodes: self.nodes[first_node..].to_vec(), words, header }
    }

    /// The whole story, for a new file.
    pub fn take_all(&mut self) -> Record {
        self.take_unsaved();
        self.whole()
    }

    /// The whole story, to make a copy of it from.
    pub fn whole(&self) -> Record {
        let (words, header) = (self.words.all().cloned().collect(), Some(self.header.clone()));
        Record { bookmark: self.bookmark(), first_node: 0, nodes: self.nodes.clone(), words, header }
    }

    /// Takes a story up where it was left. `pack` must have been loaded from the stack of the header's layers.
    pub fn restore(pack: Arc<Pack>, whole: Record) -> Result<Story, Refusal> {
        whole.check()?;
        let Record { bookmark, nodes, header, .. } = whole;
        let header = header.ok_or(Refusal("it has no header".into()))?;
        let mut story = Story::of(Simulation::blank(pack, &header.scenario, header.seed), header);
        story.path =
            std::iter::successors(Some(bookmark.branches[bookmark.branch].at), |&at| nodes[at].parent).collect();
        story.path.reverse();
        story.sim.world.replay(story.path.iter().map(|&at| &nodes[at].change)).map_err(damaged)?;
        story.sim.world.reserve_ids(bookmark.next_id);
        story.words.learn_lines(nodes.iter().flat_map(|node| &node.splices));
        story.words.splice(story.path.iter().flat_map(|&at| &nodes[at].splices), true)?;
        story.words.take_unsaved();
        (story.stored, story.nodes) = (nodes.len(), nodes);
        (story.branches, story.branch, story.pen) = (bookmark.branches, bookmark.branch, bookmark.pen);
        story.seat(bookmark.players)?;
        story.refresh();
        Ok(story)
    }
}
