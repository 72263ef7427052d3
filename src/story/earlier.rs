//! Words that are in the story's history and not on its page: cut, replaced, undone, or in another telling.

use std::collections::{HashMap, HashSet};

use super::{Field, Step, Story, Written};
use crate::world::Id;

/// A cut of fewer bytes is taken for the mending of a slip, unless it leaves nothing. Undo still has it.
const LEAST_CUT: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    /// Cut from, typed over or replaced.
    Changed,
    /// Undone, or taken off the page.
    SetAside,
    /// It stands in the branch with this number.
    InTelling(usize),
}

/// The words at one place, at some node of a walk through the tree.
#[derive(Default)]
struct Walked {
    text: String,
    /// For each splice that has led to them, whether a later one has built on it.
    is_built_on: Vec<bool>,
}

impl Story {
    /// Latest first.
    pub fn earlier_words(&self) -> Vec<(Written, Fate)> {
        let off_page = self.words.all().filter(|written| !self.sim.world.exists(written.at));
        let off_page = off_page.map(|written| ((written.at, written.field), written.text.clone(), Fate::SetAside));
        let mut seen = HashSet::new();
        let is_worth_showing = |(place, text, _): &((Id, Field), String, Fate)| {
            let standing = if self.sim.world.exists(place.0) { self.words.text(*place) } else { "" };
            place.1 != Field::Narration && !standing.contains(text.trim()) && seen.insert((*place, text.clone()))
        };
        let all = self.versions().into_iter().chain(off_page).filter(is_worth_showing);
        all.map(|((at, field), text, fate)| (Written { at, field, text, line: self.words.line(at) }, fate)).collect()
    }

    /// Walks the whole tree, for each text as it stood before a cut, and as it was left on a way that is not this one.
    fn versions(&self) -> Vec<((Id, Field), String, Fate)> {
        let mut children = vec![Vec::new(); self.nodes.len()];
        for (child, node) in self.nodes.iter().enumerate() {
            node.parent.into_iter().for_each(|parent| children[parent].push(child));
        }
        let (mut walked, mut found) = (HashMap::<(Id, Field), Walked>::new(), Vec::new());
        let mut stack = vec![(0, true)];
        while let Some((number, is_entering)) = stack.pop() {
            let node = &self.nodes[number];
            if is_entering {
                for splice in &node.splices {
                    let here = walked.entry(splice.place()).or_default();
                    let is_all = splice.cut.len() == here.text.len();
                    if splice.cut.len() >= LEAST_CUT || is_all || node.step != Step::Writing {
                        found.push((2 * number, splice.place(), here.text.clone(), Fate::Changed));
                    }
                    here.is_built_on.last_mut().into_iter().for_each(|built_on| *built_on = true);
                    here.is_built_on.push(false);
                    _ = splice.apply(&mut here.text, true);
                }
                for (telling, _) in self.branches.iter().enumerate().filter(|(_, branch)| branch.at == number) {
                    let differing = walked.iter().filter(|(place, there)| there.text != self.words.text(**place));
                    let fate = Fate::InTelling(telling);
                    found.extend(differing.map(|(place, there)| (2 * number + 2, *place, there.text.clone(), fate)));
                }
                stack.push((number, false));
                stack.extend(children[number].iter().map(|&child| (child, true)));
                continue;
            }
            for splice in node.splices.iter().rev() {
                let here = walked.entry(splice.place()).or_default();
                let is_last = here.is_built_on.pop() == Some(false);
                if is_last && self.path.binary_search(&number).is_err() {
                    found.push((2 * number + 1, splice.place(), here.text.clone(), Fate::SetAside));
                }
                _ = splice.apply(&mut here.text, false);
            }
        }
        found.sort_by_key(|version| (std::cmp::Reverse(version.0), version.1));
        found.into_iter().map(|(_, place, text, fate)| (place, text, fate)).collect()
    }
}
