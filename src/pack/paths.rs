//! Looks ahead through a script, along every way that is still open.

use std::collections::BTreeSet;

use super::script::{Marks, Script};

/// Past this many different ways to have come to one step, the rest are not followed.
const MOST_WAYS: usize = 4096;

impl Script {
    /// The roles that the plot could still end in favour of, once this beat has followed these marks.
    pub fn could_favour(&self, beat: usize, marks: Marks) -> BTreeSet<usize> {
        let after = self.steps.iter().position(|step| step.options.contains(&beat)).map_or(0, |step| step + 1);
        self.walk(after, marks | self.beats[beat].marks, self.beats[beat].favours, |_| {})
    }

    /// Plays the episodes out from a step, in every way. It gives the roles that those ways favour last.
    pub(super) fn walk(
        &self,
        from: usize,
        marks: Marks,
        favoured: Option<usize>,
        mut reach: impl FnMut(usize),
    ) -> BTreeSet<usize> {
        let steps = self.steps.get(from..self.aftermath()).unwrap_or_default();
        let (mut ways, end) = (BTreeSet::from([(marks, favoured)]), steps.last().map_or(0, |step| step.options.end));
        for step in steps {
            // Ways that differ only in what no later beat asks about are one way.
            let asked =
                self.beats[step.options.end..end].iter().fold(0, |asked, beat| asked | beat.needs | beat.unless);
            let mut next = BTreeSet::new();
            for &(marks, favoured) in ways.iter().take(MOST_WAYS) {
                let mut fitting = self.fitting(step.options.clone(), marks).peekable();
                next.extend(fitting.peek().is_none().then_some((marks & asked, favoured)));
                for at in fitting {
                    reach(at);
                    next.insert(((marks | self.beats[at].marks) & asked, self.beats[at].favours.or(favoured)));
                }
            }
            ways = next;
        }
        ways.into_iter().filter_map(|way| way.1).collect()
    }
}
