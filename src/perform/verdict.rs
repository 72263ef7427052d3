//! Settles the outcome of a deed that its action leaves to judgement.

use crate::narrate::{Voice, Wording};
use crate::pack::{Grade, Judged, LARGEST_CAST};
use crate::sift::value::Val;
use crate::vocabulary::{Kind, attr};
use crate::world::{Deed, Id, Occasion, Phase, Purpose, Rulebook, Sheet, World, capitalised, literal, mention};

/// How often the seed gives each grade, in twenty.
const ODDS: [usize; 5] = [5, 8, 4, 2, 1];
const ODDS_OF_AN_ATTEMPT: [usize; 5] = [2, 5, 5, 6, 2];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Verdict {
    /// One for each of the action's `judged`.
    pub grades: Vec<Grade>,
    /// Why. It may be empty.
    pub reason: String,
}

impl Verdict {
    /// Nobody is hurt, and any attempt succeeds.
    pub fn harmless(rulebook: &Rulebook, deed: &Deed) -> Verdict {
        let grade = |judged: &Judged| if judged.attempt.is_some() { Grade::ALL[3] } else { Grade::None };
        Verdict { grades: rulebook.pack.action(deed.action).judged.iter().map(grade).collect(), reason: String::new() }
    }

    /// The seed's.
    pub fn drawn(world: &World, rulebook: &Rulebook, deed: &Deed) -> Verdict {
        let mut chance = rulebook.chance(world, Purpose::Judging);
        let parties = rulebook.pack.action(deed.action).judged.iter();
        let odds = parties.map(|judged| if judged.attempt.is_some() { ODDS_OF_AN_ATTEMPT } else { ODDS });
        let grades = odds.map(|odds| Grade::ALL[chance.weighted(&odds).unwrap_or_default()]).collect();
        Verdict { grades, reason: String::new() }
    }

    /// What is asked about each party of a deed, in words, if it is an attempt.
    pub fn attempts(world: &World, rulebook: &Rulebook, deed: &Deed) -> Vec<Option<String>> {
        let occasion = Occasion::new(world, rulebook, deed, Phase::Onstage, world.next_id());
        let wording = Wording::of_deed(world, rulebook, &occasion, false);
        let asked = |judged: &Judged| {
            judged.attempt.as_ref().map(|question| world.render(&wording.bind(question, Voice::Line)).to_string())
        };
        occasion.action.judged.iter().map(asked).collect()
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
            world.set(event, role, [world.word(judged.scale()[grade as usize])]);
            for call in judged.calls.iter().filter(|call| phase == Phase::Onstage && call.at.contains(&grade)) {
                let reason = Wording::of_deed(world, rulebook, &occasion, true).bind(&call.reason, Voice::Did);
                send_for(world, rulebook, &call.role, &reason, event);
            }
            if judged.attempt.is_none() && grade > world.worst_grade(party) {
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

/// Brings someone with a role to the scene of an event: one of the cast, or else a newcomer.
fn send_for(world: &mut World, rulebook: &Rulebook, role: &str, reason: &str, event: Id) -> Option<()> {
    let (stage, has_role) = (world.scene_place()?, |who: &Id| world.entity(*who).has(attr::ROLE, world.word(role)));
    let known = world.living().find(has_role);
    let who = match known {
        Some(who) => Some(who).filter(|who| !world.onstage().contains(who))?,
        None if world.all(Kind::Character).len() >= LARGEST_CAST => return None,
        None => {
            let mut sheet = Sheet { role: role.into(), ..Sheet::newcomer(world, rulebook) };
            if sheet.name.is_empty() {
                sheet.name = capitalised(role);
            }
            let who = world.admit(&mut rulebook.chance(world, Purpose::Moving));
            sheet.write(world, rulebook, who);
            who
        }
    };
    world.relocate(who, stage, Some(event));
    world.believe(who, event, world.reference(event, attr::ACTOR), event);
    let title = if world.name(who).eq_ignore_ascii_case(role) { String::new() } else { format!(", the {role},") };
    world.add_outcome(event, &format!("{}{title} arrives {reason}.", mention(who)));
    Some(())
}

impl World {
    pub fn worst_grade(&self, party: Id) -> Grade {
        let stored = self.stored(party, attr::WORST_GRADE);
        Grade::ALL.into_iter().find(|grade| grade.word() == stored).unwrap_or_default()
    }
}
