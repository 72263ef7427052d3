//! Why a suggestion is on offer: the parts of its score, its causes and its other preconditions.

use super::score::{Points, Source, outputs};
use super::{Aim, Candidate, Filling, Preview, Progress};
use crate::narrate::{Bound, Text, Voice, Wording};
use crate::pack::{Action, Frame};
use crate::sift::diagnostic::Span;
use crate::sift::lang::form::Form;
use crate::sift::value::Val;
use crate::vocabulary::attr;
use crate::world::{Id, Occasion, Rulebook, World, capitalised, mention};

/// How many causes of causes a tree shows.
const DEEPEST_CAUSE: usize = 4;

/// One term of a score.
#[derive(Clone, Debug)]
pub struct Part {
    pub points: i32,
    /// The goal that it counts toward.
    pub goal: Option<Id>,
    pub text: Text,
}

/// One row of a tree of causes. It is a cause of the nearest row above it that is less deep.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cause {
    pub event: Id,
    pub depth: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Reasons {
    /// The goals' terms first, and the larger first.
    pub parts: Vec<Part>,
    pub causes: Vec<Cause>,
    /// What else has to be so.
    pub conditions: Vec<Text>,
    pub effects: Vec<Preview>,
    /// Who would see it, apart from its actor and target.
    pub onlookers: Vec<Id>,
}

impl Reasons {
    pub(super) fn of(
        world: &World,
        rulebook: &Rulebook,
        goals: &[Progress],
        candidate: &Candidate,
        occasion: &Occasion,
    ) -> Reasons {
        let deed = &candidate.deed;
        let part = |points: &Points| Part {
            points: points.points,
            goal: points.goal,
            text: sentence(world, rulebook, goals, points),
        };
        let mut parts: Vec<Part> = candidate.points.iter().map(part).collect();
        parts.sort_by_key(|part| (part.goal.is_none(), -part.points));
        let explainer = Explainer {
            world,
            rulebook,
            action: occasion.action,
            row: &deed.row.iter().copied().map(Some).collect::<Vec<_>>(),
        };
        let mut conditions: Vec<Text> = Vec::new();
        for words in occasion.action.clauses.iter().filter_map(|clause| explainer.clause(clause)) {
            let text = world.render(&capitalised(&words));
            if !text.is_empty() && !conditions.contains(&text) {
                conditions.push(text);
            }
        }
        let onlookers = occasion
            .witnesses
            .iter()
            .copied()
            .filter(|&who| who != deed.actor() && Some(who) != occasion.target)
            .collect();
        Reasons {
            parts,
            causes: causes_of(world, &deed.causes),
            conditions,
            effects: Preview::of(world, rulebook, occasion),
            onlookers,
        }
    }
}

/// These events and what led to them, latest first. Each event comes once.
pub fn causes_of(world: &World, events: &[Id]) -> Vec<Cause> {
    let (mut tree, mut next): (Vec<Cause>, Vec<Cause>) =
        (Vec::new(), events.iter().map(|&event| Cause { event, depth: 0 }).collect());
    while let Some(cause) = next.pop() {
        if !world.is_veiled(cause.event) && tree.iter().all(|shown| shown.event != cause.event) {
            tree.push(cause);
            let earlier = world.references(cause.event, attr::CAUSE).filter(|_| cause.depth < DEEPEST_CAUSE);
            next.extend(earlier.map(|event| Cause { event, depth: cause.depth + 1 }));
        }
    }
    tree
}

fn sentence(world: &World, rulebook: &Rulebook, goals: &[Progress], points: &Points) -> Text {
    let (instinct, rule, row) = match &points.source {
        Source::Plain(words) => return Text::from(*words),
        Source::Rule { instinct, rule, row } => (*instinct, *rule, row),
    };
    let aim = goals.iter().find(|goal| Some(goal.id) == points.goal).map(|goal| &goal.aim);
    let (goal, slots) = match aim {
        Some(aim @ Aim::Goal { slots, .. }) if let Some(goal) = aim.goal(rulebook) => (goal, slots.clone()),
        _ => (&rulebook.pack.instincts[instinct], vec![Filling::Any; rulebook.pack.instincts[instinct].slots.len()]),
    };
    let score = &goal.scores[rule];
    let wording = aim.map_or_else(|| Wording::new(world, rulebook), |aim| aim.wording(world, rulebook));
    let bound = outputs(score, &slots).into_iter().map(|column| &score.when.columns[column]).zip(row.iter().copied());
    world.render(&wording.with_row(bound).bind(&score.sentence, Voice::Line))
}

/// That the clause at `span` of an action's `when` fails, in stored words. `row` has the values that are known.
pub fn failure_words(world: &World, rulebook: &Rulebook, action: &Action, row: &[Option<Val>], span: Span) -> String {
    let explainer = Explainer { world, rulebook, action, row };
    let said = |clause: &Form| explainer.gloss(clause).filter(|words| !words.is_empty());
    let words = action.clauses.iter().find(|clause| clause.span.holds(span)).and_then(|clause| match clause.call() {
        Some(("not", [inner])) => said(inner).or_else(|| explainer.clause(inner).filter(|words| !words.is_empty())),
        _ => said(&Form::list("not", vec![clause.clone()], span)).or_else(|| {
            Some(format!("it is not so yet: {}", explainer.clause(clause).filter(|words| !words.is_empty())?))
        }),
    });
    words.unwrap_or_else(|| "nothing has happened yet that would lead to it".into())
}

/// Puts the clauses of an action's `when` into words.
struct Explainer<'a> {
    world: &'a World,
    rulebook: &'a Rulebook,
    action: &'a Action,
    row: &'a [Option<Val>],
}

impl Explainer<'_> {
    fn bound(&self, term: &Form) -> Option<Bound> {
        let Some(name) = term.var() else {
            return term.text().filter(|text| *text != "_").map(|text| Bound::Words(text.into()));
        };
        let at = self.action.when.column(&name[1..])?;
        Some(Bound::of(self.world, self.row[at]?, self.action.when.columns[at].reference))
    }

    /// The last gloss that fits the clause. Nothing is said, if each speaks of a term with no value.
    fn gloss(&self, clause: &Form) -> Option<String> {
        let glosses = self.rulebook.pack.glosses.iter();
        let mut fitting = glosses.filter_map(|gloss| Some((&gloss.sentence, gloss.fit(clause)?))).peekable();
        fitting.peek()?;
        let sayable = fitting.find(|(sentence, pairs)| {
            let is_spoken = |name| sentence.placeholders().any(|spoken| spoken.root == name);
            pairs.iter().all(|&(name, term)| !is_spoken(name) || self.bound(term).is_some())
        });
        let Some((sentence, pairs)) = sayable else { return Some(String::new()) };
        let bound = pairs.into_iter().filter_map(|(name, term)| Some((name, self.bound(term)?)));
        let wording =
            bound.fold(Wording::new(self.world, self.rulebook), |wording, (name, bound)| wording.with(name, bound));
        Some(wording.bind(sentence, Voice::Line))
    }

    /// The pack's gloss for a clause, or failing that, the clause itself with names in it.
    fn clause(&self, clause: &Form) -> Option<String> {
        if let Some(words) = self.gloss(clause) {
            return Some(words);
        }
        // What is asked of an event or a mind is shown among the causes.
        let word = |term: &Form| match self.bound(term)? {
            Bound::Entity(id) => self.world.entity(id).one(attr::NAME).map(|_| mention(id)),
            Bound::Words(words) => Some(words),
        };
        let fact = |fact: &Form, is: &str| {
            let [entity, attribute, value] = fact.items() else { return None };
            let is_it =
                |frame: &&Frame| attribute.text() == Some("frame") && value.text() == Some(&frame.name) && is == "is";
            if let Some(frame) = self.rulebook.pack.frames.iter().find(is_it) {
                return Some(format!("{} {}", word(entity)?, frame.description));
            }
            Some(format!("{}’s {} {is} {}", word(entity)?, attribute.text()?.replace('-', " "), word(value)?))
        };
        match clause.call() {
            Some(("not", [inner])) if let Some(("not", [held])) = inner.call() => self.clause(held),
            Some(("not", [inner])) if inner.call().is_none() && self.gloss(inner).is_none() => fact(inner, "is not"),
            Some(("not", [inner])) => {
                Some(format!("not so: {}", self.clause(inner).filter(|words| !words.is_empty())?))
            }
            Some((name, [subject, rest @ ..]))
                if self.rulebook.pack.program.rules.iter().any(|rule| rule.name == name) =>
            {
                let words: Vec<String> =
                    [word(subject)?, name.replace('-', " ")].into_iter().chain(rest.iter().filter_map(word)).collect();
                Some(words.join(" "))
            }
            Some(_) => None,
            None => fact(clause, "is"),
        }
    }
}
