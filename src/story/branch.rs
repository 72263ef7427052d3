//! The tree of steps, and the ways through it: undo, redo and "What if?".

use serde::{Deserialize, Serialize};

use super::command::{damaged, require};
use super::{Node, Refusal, Step, Story};
use crate::world::Id;

const MOST_BRANCHES: usize = 200;

/// One way that the story could go.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Branch {
    pub name: String,
    /// Its last node, which is what redoing leads to.
    pub tip: usize,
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
        self.lineage(branch.tip).map(|node| &self.nodes[node].step)
    }

    /// A node, its parent, and so on to the first.
    pub(super) fn lineage(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&at| self.nodes[at].parent)
    }

    /// Makes all that has changed in the world one step of the story.
    pub(super) fn record(&mut self, step: Step) {
        self.nodes.push(Node { parent: self.path.last().copied(), step, change: self.world.commit() });
        self.path.push(self.nodes.len() - 1);
        self.branches[self.branch].tip = self.nodes.len() - 1;
    }

    /// The step that undoing would take back.
    pub fn undoable(&self) -> Option<&Step> {
        self.steps().next_back().filter(|_| self.path.len() > 1)
    }

    /// The step that redoing would take again.
    pub fn redoable(&self) -> Option<&Step> {
        self.next_node().map(|node| &self.nodes[node].step)
    }

    fn next_node(&self) -> Option<usize> {
        let here = self.path.last().copied();
        let mut ahead = self.lineage(self.branches[self.branch].tip).take_while(|&node| Some(node) > here);
        ahead.find(|&node| self.nodes[node].parent == here)
    }

    pub(super) fn undo(&mut self) -> Result<(), Refusal> {
        let &[.., _, here] = &self.path[..] else { return Err(Refusal("there is nothing to undo".into())) };
        self.world.undo(&self.nodes[here].change).map_err(damaged)?;
        self.path.pop();
        match self.nodes[here].step.clone() {
            Step::Turn { player, .. } => self.pen = player % self.players.len(),
            Step::Edit { rewrites } => self.rewrite(&rewrites, false),
            Step::Players { before, .. } => self.seat(before)?,
            _ => {}
        }
        Ok(())
    }

    pub(super) fn redo(&mut self) -> Result<(), Refusal> {
        self.enter(self.next_node().ok_or(Refusal("there is nothing to redo".into()))?)
    }

    fn enter(&mut self, child: usize) -> Result<(), Refusal> {
        self.world.redo(&self.nodes[child].change).map_err(damaged)?;
        self.path.push(child);
        match self.nodes[child].step.clone() {
            Step::Turn { player, .. } => self.pen = (player % self.players.len() + 1) % self.players.len(),
            Step::Edit { rewrites } => self.rewrite(&rewrites, true),
            Step::Players { after, .. } => self.seat(after)?,
            _ => {}
        }
        Ok(())
    }

    pub(super) fn switch(&mut self, branch: usize) -> Result<(), Refusal> {
        let tip = self.branches.get(branch).ok_or(Refusal("there is no such branch".into()))?.tip;
        let way: Vec<usize> = self.lineage(tip).take_while(|node| self.path.binary_search(node).is_err()).collect();
        let fork = way.last().map_or(Some(tip), |&first| self.nodes[first].parent);
        while self.path.last().copied() > fork {
            self.undo()?;
        }
        self.branch = branch;
        way.into_iter().rev().try_for_each(|node| self.enter(node))
    }

    /// Starts a branch from just before a turn or a scene, or with neither, from here.
    pub(super) fn branch_off(&mut self, before: Option<Id>, name: &str) -> Result<(), Refusal> {
        require(self.branches.len() < MOST_BRANCHES, &format!("a story has at most {MOST_BRANCHES} branches"))?;
        let is_it = |step: &Step| matches!(step, Step::Turn { event: id, .. } | Step::Scene { scene: id } if Some(*id) == before);
        let kept = if before.is_some() { self.steps().position(is_it) } else { Some(self.path.len()) };
        let tip = self.path[kept.ok_or(Refusal("a branch starts at a turn or a scene".into()))?.saturating_sub(1)];
        self.branches.push(Branch { name: name.trim().into(), tip });
        self.switch(self.branches.len() - 1)
    }

    pub(super) fn name_branch(&mut self, branch: usize, name: String) -> Result<(), Refusal> {
        self.branches.get_mut(branch).ok_or(Refusal("there is no such branch".into()))?.name = name;
        Ok(())
    }

    /// Its words stay among those that are set aside.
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
