//! A scenario's milestones, and the steps that lead to each with their distances from it.

use std::collections::VecDeque;

use super::loader::Loader;
use super::need::{Anatomy, Need};
use super::ron_text::RonFile;
use super::spec::{ActionSpec, MilestoneSpec};
use super::typeset::typeset;
use super::{Effect, Pack, Plays, Scenario};
use crate::sift::diagnostic::Span;
use crate::sift::lang::form::{Form, quoted};

const MOST_STEPS: usize = 2000;

#[derive(Clone)]
pub struct Milestone {
    pub name: String,
    pub title: String,
    pub span: Span,
    /// The places in the outline of those that must come first.
    pub after: Vec<usize>,
    /// The actions and tags that trigger it.
    pub on: Vec<String>,
    /// The last scene in which it can be reached.
    pub deadline: Option<i64>,
    pub ending: bool,
    /// Its conditions and effects are kept as an action that nobody does. This is its place in the pack's.
    pub action: usize,
}

impl Loader {
    pub(super) fn milestone(&mut self, file: RonFile, spec: &MilestoneSpec, names: &[&str]) -> Option<Milestone> {
        let (name, on) = (file.text(&spec.name, &mut self.report), file.texts(&spec.on, &mut self.report));
        let ways = on.iter().flat_map(|word| {
            let attribute = if self.action_names.contains(&word.text) { "eventType" } else { "tag" };
            Form::implied(&format!("[?trigger {attribute} {}]", quoted(&word.text)), word.span)
        });
        let mut trigger = Form::implied("[?trigger actor ?actor]", name.span);
        trigger.extend((!on.is_empty()).then(|| Form::list("or", ways.collect(), name.span)));
        let action = ActionSpec {
            name: spec.name.clone(),
            plays: Plays::Milestone,
            when: spec.when.clone(),
            lines: vec![spec.title.clone()],
            effects: spec.effects.clone(),
            ..ActionSpec::default()
        };
        let action = self.action(&action, file, "", &trigger).pop()?;
        if action.effects.iter().any(|effect| matches!(effect, Effect::Create { .. })) {
            self.report.error(name.span, "a milestone cannot `Create`").hint("let the action that triggers it do that");
        }
        self.milestone_actions.push(action);
        Some(Milestone {
            title: typeset(&file.text(&spec.title, &mut self.report).text),
            after: spec.after.iter().filter_map(|word| self.index_of(file, word, "milestones", names)).collect(),
            on: on.into_iter().map(|word| word.text).collect(),
            deadline: spec.deadline.map(i64::from),
            ending: spec.ending,
            action: self.milestone_actions.len() - 1,
            name: name.text,
            span: name.span,
        })
    }
}

/// An action, and the steps that its `when` needs.
pub type Means = (usize, Vec<usize>);

pub struct Step {
    pub need: Need,
    /// The actions that would bring it about.
    pub means: Vec<Means>,
}

pub struct Approach {
    /// The steps that a milestone's own `when` needs.
    pub steps: Vec<usize>,
    pub triggers: Vec<Means>,
    /// For each step, how many actions lie between it and the milestone.
    pub distances: Vec<Option<i32>>,
}

/// All that leads to a scenario's milestones.
#[derive(Default)]
pub struct Routes {
    pub steps: Vec<Step>,
    /// One for each milestone.
    pub approaches: Vec<Approach>,
    /// For each way, the steps that its `until` needs.
    pub ways: Vec<Vec<usize>>,
}

impl Routes {
    pub fn of(pack: &Pack, scenario: &Scenario) -> Routes {
        let mut routes = Routes::default();
        let is_played = |plays| matches!(plays, Plays::Anywhere | Plays::Onstage | Plays::Offscreen | Plays::Entrance);
        let actions =
            pack.actions_of(scenario).filter(|(_, action)| is_played(action.plays) && !scenario.outline.is_empty());
        let actions: Vec<_> =
            actions.map(|(number, action)| (number, action, Anatomy::of(&pack.program, action.when.query))).collect();
        for milestone in &scenario.outline {
            let triggers = actions
                .iter()
                .filter(|(_, action, _)| milestone.on.iter().any(|on| action.name == *on || action.has_tag(on)));
            let triggers = triggers.map(|(number, _, anatomy)| (*number, routes.steps_of(anatomy))).collect();
            let steps = routes.steps_of(&Anatomy::of(&pack.program, pack.actions[milestone.action].when.query));
            routes.approaches.push(Approach { steps, triggers, distances: Vec::new() });
        }
        for way in &scenario.ways {
            let steps = way.until.as_ref().map(|until| routes.steps_of(&Anatomy::of(&pack.program, until.query)));
            routes.ways.push(steps.unwrap_or_default());
        }
        let mut next = 0;
        while let Some(need) = routes.steps.get(next).map(|step| step.need.clone()) {
            let serving = actions.iter().filter(|(_, action, anatomy)| anatomy.serves(action, &need));
            routes.steps[next].means =
                serving.map(|(number, _, anatomy)| (*number, routes.steps_of(anatomy))).collect();
            next += 1;
        }
        let Routes { steps, approaches, .. } = &mut routes;
        approaches.iter_mut().for_each(|approach| approach.measure(steps));
        routes
    }

    fn steps_of(&mut self, anatomy: &Anatomy) -> Vec<usize> {
        let number = |need: Need| {
            self.steps.iter().position(|step| step.need == need).or_else(|| {
                self.steps.extend((self.steps.len() < MOST_STEPS).then_some(Step { need, means: Vec::new() }));
                (self.steps.len() < MOST_STEPS).then(|| self.steps.len() - 1)
            })
        };
        anatomy.needs().into_iter().filter_map(number).collect()
    }
}

impl Approach {
    fn measure(&mut self, steps: &[Step]) {
        let first = self.steps.iter().chain(self.triggers.iter().flat_map(|means| &means.1));
        let mut waiting: VecDeque<_> = first.map(|&step| (step, 1)).collect();
        self.distances = vec![None; steps.len()];
        while let Some((step, distance)) = waiting.pop_front() {
            if self.distances[step].is_none() {
                self.distances[step] = Some(distance);
                waiting.extend(
                    steps[step].means.iter().flat_map(|means| &means.1).map(|&further| (further, distance + 1)),
                );
            }
        }
    }
}
