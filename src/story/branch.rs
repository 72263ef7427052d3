//! The tree of steps, and the ways through it: undo, redo and "What if?".

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::command::damaged;
use super::{Node, Refusal, Splice, Step, Story, Written};
use crate::sift::value::Val;
use crate::simulation::require;
use crate::vocabulary::{Kind, attr};
use crate::world::Id;

const MOST_BRANCHES: usize = 200;

/// One telling of the story.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Branch {
    pub name: String,
    /// Its last node, which is what redoing leads to.
    pub tip: usize,
    /// The node that it was left at.
    pub at: usize,
}

impl Story {
    pub fn branches(&self) -> &[Branch] {
        &self.branches
    }

    /// The number of the branch that is being played.
    pub fn branch(&self) -> usize {
        self.branch
    }

    /// The steps of a branch, latest first.
    pub fn steps_back(&self, branch: &Branch) -> impl Iterator<Item = &Step> {
        self.lineage(branch.at).map(|node| &self.nodes[node].step)
    }

    /// A node, its parent, and so on to the first.
    pub(super) fn lineage(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&at| self.nodes[at].parent)
    }

    /// Makes all that has changed in the world one step of the story.
    pub(super) fn record(&mut self, step: Step) {
        let node =
            Node { parent: self.path.last().copied(), step, change: self.sim.world.commit(), splices: Vec::new() };
        self.nodes.push(node);
        self.path.push(self.nodes.len() - 1);
        let branch = &mut self.branches[self.branch];
        (branch.tip, branch.at) = (self.nodes.len() - 1, self.nodes.len() - 1);
    }

    /// The same, with some changes to the words, which it makes.
    pub(super) fn record_with_words(&mut self, step: Step, splices: Vec<Splice>) -> Result<(), Refusal> {
        self.words.learn_lines(&splices);
        self.words.splice(&splices, true).inspect_err(|_| self.sim.world.roll_back())?;
        self.record(step);
        self.nodes.last_mut().expect("a step was just recorded").splices = splices;
        Ok(())
    }

    /// The step that undoing would take back.
    pub fn undoable(&self) -> Option<&Node> {
        self.path[1..].last().map(|&node| &self.nodes[node])
    }

    /// The step that redoing would take again.
    pub fn redoable(&self) -> Option<&Node> {
        self.next_node().map(|node| &self.nodes[node])
    }

    fn next_node(&self) -> Option<usize> {
        let here = self.path.last().copied();
        let mut ahead = self.lineage(self.branches[self.branch].tip).take_while(|&node| Some(node) > here);
        ahead.find(|&node| self.nodes[node].parent == here)
    }

    pub(super) fn undo(&mut self) -> Result<(), Refusal> {
        self.leave()?;
        self.branches[self.branch].at = self.path[self.path.len() - 1];
        Ok(())
    }

    pub(super) fn redo(&mut self) -> Result<(), Refusal> {
        let next = self.next_node().ok_or(Refusal("there is nothing to redo".into()))?;
        self.enter(next)?;
        self.branches[self.branch].at = next;
        Ok(())
    }

    fn leave(&mut self) -> Result<(), Refusal> {
        let &[.., _, here] = &self.path[..] else { return Err(Refusal("there is nothing to undo".into())) };
        self.cross(here, false)?;
        self.path.pop();
        match self.nodes[here].step.clone() {
            Step::Turn { player, .. } => self.pen = player % self.players.len(),
            Step::Players { before, .. } => self.seat(before)?,
            _ => {}
        }
        Ok(())
    }

    fn enter(&mut self, child: usize) -> Result<(), Refusal> {
        self.cross(child, true)?;
        self.path.push(child);
        match self.nodes[child].step.clone() {
            Step::Turn { player, .. } => self.pen = (player % self.players.len() + 1) % self.players.len(),
            Step::Players { after, .. } => self.seat(after)?,
            _ => {}
        }
        Ok(())
    }

    /// Makes a node's changes to the words and the world, or takes them back: both, or neither.
    fn cross(&mut self, node: usize, forwards: bool) -> Result<(), Refusal> {
        let Node { change, splices, .. } = &self.nodes[node];
        self.words.splice(splices, forwards)?;
        let crossed = if forwards { self.sim.world.redo(change) } else { self.sim.world.undo(change) };
        crossed.map_err(damaged).inspect_err(|_| _ = self.words.splice(splices, !forwards))
    }

    /// Takes a step from elsewhere in the tree again, from here.
    fn repeat(&mut self, node: usize) -> Result<(), Refusal> {
        self.nodes.push(Node { parent: self.path.last().copied(), ..self.nodes[node].clone() });
        self.branches[self.branch].tip = self.nodes.len() - 1;
        self.redo()
    }

    pub(super) fn switch(&mut self, branch: usize) -> Result<(), Refusal> {
        let to = self.branches.get(branch).ok_or(Refusal("there is no such branch".into()))?.at;
        let way: Vec<usize> = self.lineage(to).take_while(|node| self.path.binary_search(node).is_err()).collect();
        let fork = way.last().map_or(Some(to), |&first| self.nodes[first].parent);
        while self.path.last().copied() > fork {
            self.leave()?;
        }
        self.branch = branch;
        way.into_iter().rev().try_for_each(|node| self.enter(node))
    }

    /// Starts a branch from just before a turn or a scene, or with neither, from here. It begins with the page as it
    /// now stands up to there, however late that was revised.
    pub(super) fn branch_off(&mut self, before: Option<Id>, name: &str) -> Result<(), Refusal> {
        require(self.branches.len() < MOST_BRANCHES, &format!("a story has at most {MOST_BRANCHES} branches"))?;
        let is_it = |step: &Step| matches!(step, Step::Turn { event: id, .. } | Step::Scene { scene: id } if Some(*id) == before);
        let kept = if before.is_some() { self.steps().position(is_it) } else { Some(self.path.len()) };
        let kept = kept.ok_or(Refusal("a branch starts at a turn or a scene".into()))?;
        let (fork, later) = (self.path[kept - 1], self.path[kept..].to_vec());

        let world = &self.sim.world;
        let names = world
            .all(Kind::Character)
            .flat_map(|who| [attr::NAME, attr::SURNAME, attr::PRONOUNS].map(|attr| (who, attr)));
        let wording = names.chain([attr::LANGUAGE, attr::SPELLING, attr::PREMISE].map(|attr| (Id::STORY, attr)));
        let revised = [Kind::Event, Kind::Scene, Kind::Thread].into_iter().flat_map(|kind| world.all(kind));
        let lines = [attr::TEXT, attr::PLAIN, attr::COLOUR, attr::RECAP];
        let reworded: Vec<Id> = revised.filter(|&id| world.entity(id).one(attr::REWORDED).is_some()).collect();
        let off_page: Vec<Id> =
            world.all(Kind::Event).chain(world.all(Kind::Unmade)).filter(|&id| world.is_off_page(id)).collect();
        let wording = wording.chain(reworded.iter().flat_map(|&id| lines.map(|attr| (id, attr))));
        let wording: Vec<_> = wording.map(|(id, attr)| (id, attr, world.words(id, attr))).collect();
        let passages: HashSet<Id> = world.all(Kind::Passage).collect();
        let words: Vec<Written> = self.words.all().cloned().collect();

        self.branches.push(Branch { name: name.trim().into(), tip: fork, at: fork });
        self.switch(self.branches.len() - 1)?;
        let mut anchors: HashSet<Id> = self
            .steps()
            .filter_map(|step| if let Step::Passage { at, .. } = *step { Some(at) } else { None })
            .collect();
        for node in later {
            let exists = |at: Id| self.sim.world.exists(at);
            if matches!(self.nodes[node].step, Step::Move { at, after } if exists(at) && exists(after)) {
                self.repeat(node)?;
            } else if let Step::Passage { at, after, .. } = self.nodes[node].step
                && (self.sim.world.exists(after) || anchors.contains(&after))
            {
                anchors.insert(at);
                self.repeat(node)?;
            }
        }
        let struck: Vec<Id> = self.sim.world.all(Kind::Passage).filter(|at| !passages.contains(at)).collect();
        struck.into_iter().for_each(|passage| self.sim.world.erase(passage));
        for (mark, marked) in [(attr::REWORDED, reworded), (attr::OFF_PAGE, off_page)] {
            let marked: Vec<Id> = marked.into_iter().filter(|&id| self.sim.world.exists(id)).collect();
            marked.into_iter().for_each(|id| self.sim.world.add(id, mark, Val::TRUE));
        }
        for (id, attr, said) in wording {
            if self.sim.world.exists(id) && self.sim.world.words(id, attr) != said {
                self.sim.world.set(id, attr, said.iter().map(|word| self.sim.world.word(word)).collect::<Vec<_>>());
            }
        }
        self.bring_words(&words)
    }

    /// Gives this telling's places these words and no others, as one step with whatever has changed in the world.
    fn bring_words(&mut self, words: &[Written]) -> Result<(), Refusal> {
        let mut wanted: std::collections::BTreeMap<_, &str> =
            self.words.all().map(|written| ((written.at, written.field), "")).collect();
        wanted.extend(words.iter().map(|written| ((written.at, written.field), &*written.text)));
        wanted.retain(|&(at, field), text| self.sim.world.exists(at) && self.words(at, field) != *text);
        let splices: Vec<_> = wanted.into_iter().map(|(place, text)| self.splice_to(place, text)).collect();
        if splices.is_empty() && !self.sim.world.has_changed() {
            Ok(())
        } else {
            self.record_with_words(Step::Edit, splices)
        }
    }

    /// Takes back the ending, and keeps all that the players have done since.
    pub(super) fn play_on(&mut self) -> Result<(), Refusal> {
        let ending = self.steps().rposition(|step| matches!(step, Step::Ending { .. }));
        let ending = ending.ok_or(Refusal("this story has not ended".into()))?;
        let since = self.path[ending + 1..].to_vec();
        while self.path.len() > ending {
            self.undo()?;
        }
        since.into_iter().try_for_each(|node| self.repeat(node))
    }

    pub(super) fn name_branch(&mut self, branch: usize, name: String) -> Result<(), Refusal> {
        self.branches.get_mut(branch).ok_or(Refusal("there is no such branch".into()))?.name = name;
        Ok(())
    }

    /// Its words stay among the earlier words.
    pub(super) fn drop_branch(&mut self, branch: usize) -> Result<(), Refusal> {
        require(branch < self.branches.len() && branch != self.branch, "only another branch can be dropped")?;
        self.branches.remove(branch);
        self.branch -= usize::from(branch < self.branch);
        Ok(())
    }
}

impl Branch {
    /// What to call the branch with this number.
    pub fn title(&self, number: usize) -> String {
        match self.name.trim() {
            "" if number == 0 => "The first telling".into(),
            "" => format!("What if? {number}"),
            name => name.into(),
        }
    }
}
