//! Settles the outcome of a deed that its action leaves to judgement.

use crate::narrate::{Voice, Wording};
use crate::pack::Grade;
use crate::sift::value::Val;
use crate::vocabulary::attr;
use crate::world::{Deed, Id, Occasion, Phase, Purpose, Rulebook, World, literal};

/// How often the seed gives each grade, in twenty.
const ODDS: [usize; 5] = [5, 8, 4, 2, 1];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Verdict {
    /// One for each of the action's `judged`.
    pub grades: Vec<Grade>,
    /// Why. It may be empty.
    pub reason: String,
}

impl Verdict {
    pub fn harmless(rulebook: &Rulebook, deed: &Deed) -> Verdict {
        Verdict { grades: vec![Grade::None; rulebook.pack.action(deed.action).judged.len()], reason: String::new() }
    }

    /// The seed's.
    pub fn drawn(world: &World, rulebook: &Rulebook, deed: &Deed) -> Verdict {
        let mut chance = rulebook.chance(world, Purpose::Judging);
        let parties = rulebook.pack.action(deed.action).judged.iter();
        let grades = parties.map(|_| Grade::ALL[chance.weighted(&ODDS).unwrap_or_default()]).collect();
        Verdict { grades, reason: String::new() }
    }

    /// Adds it to the event that a deed has just become.
    pub fn pass(&self, world: &mut World, rulebook: &Rulebook, deed: &Deed, phase: Phase, event: Id) {
        let occasion = Occasion::new(world, rulebook, deed, phase, event);
        for (judged, &grade) in occasion.action.judged.iter().zip(&self.grades) {
            let Some(party) = deed.entity(judged.party) else { continue };
            let line =
                Wording::of_deed(world, rulebook, &occasion, true).bind(&judged.lines[grade as usize], Voice::Line);
            if !line.is_empty() {
                world.add_outcome(event, &line);
            }
            let role = world.attr(&format!("grade-{}", occasion.action.when.columns[judged.party].name));
            world.set(event, role, [world.word(grade.word())]);
            if grade > world.worst_grade(party) {
                world.set(party, attr::WORST_GRADE, [world.word(grade.word())]);
            }
            let (attribute, amount) = (world.attr(&judged.attribute), judged.amounts[grade as usize]);
            let sum = world.int(party, attribute).unwrap_or_default().saturating_add(amount.into());
            world.set(party, attribute, [Val::int(sum)]);
            // A story needs somebody to go on with.
            if judged.kills && grade == Grade::Fatal && world.living().count() > 1 {
                super::destroy(world, party, event);
            }
        }
        if !self.reason.is_empty() {
            world.set(event, attr::VERDICT, [world.word(&literal(&self.reason))]);
        }
    }
}

impl World {
    pub fn worst_grade(&self, party: Id) -> Grade {
        let stored = self.stored(party, attr::WORST_GRADE);
        Grade::ALL.into_iter().find(|grade| grade.word() == stored).unwrap_or_default()
    }
}
