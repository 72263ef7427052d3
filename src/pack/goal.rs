//! Author goals and instincts, as a rules file states them.

use super::loader::Loader;
use super::template::Template;
use super::{Condition, POINT};
use crate::sift::lang::form::{Form, quoted};

const MOST_SLOTS: usize = 4;
const MOST_POINTS: f64 = 1000.0;

#[derive(Clone, Debug, PartialEq)]
pub enum SlotKind {
    /// An entity of this type, such as `character`.
    Entity(String),
    /// Something that a character values.
    Value,
    OneOf(Vec<String>),
}

pub struct Slot {
    pub name: String,
    pub kind: SlotKind,
    /// What the title says when the slot is left open.
    pub any: String,
}

/// The columns of a goal's conditions start with `act`, `since` and then its slots.
pub struct Score {
    pub points: i32,
    pub sentence: Template,
    pub when: Condition,
    /// The stage in which it counts. With none, it always does.
    pub stage: Option<usize>,
}

pub struct Stage {
    /// What the story needs next.
    pub next: Template,
    /// A stage with no end is the goal's aftermath.
    pub until: Option<Condition>,
}

pub struct Goal {
    pub name: String,
    pub file: String,
    pub title: Template,
    /// A word or two, to mark the suggestions that serve it.
    pub label: String,
    pub slots: Vec<Slot>,
    pub scores: Vec<Score>,
    pub stages: Vec<Stage>,
    /// Each finds a `?guest` who should be in the next scene.
    pub brings: Vec<Condition>,
    /// Each says why it can no longer be met, when that is so.
    pub lost: Vec<(Template, Condition)>,
    /// Whether the story is over once it is met.
    pub ends_story: bool,
    /// The slot of someone whose story it should be.
    pub leads: Option<usize>,
    /// Whether an instinct has a say in the beats of plots. A goal always has.
    pub is_for_plots: bool,
    /// Whether it is the goal that a sealed story starts with.
    pub is_for_sealed_play: bool,
}

impl Goal {
    /// The column of the first slot.
    pub const FIRST_SLOT: usize = 2;

    /// What ends each stage, up to the first that has no end.
    pub fn endings(&self) -> impl Iterator<Item = &Condition> {
        self.stages.iter().map_while(|stage| stage.until.as_ref())
    }
}

impl Loader {
    pub(super) fn goal(&mut self, form: &Form, file: &str) -> Option<Goal> {
        let [_, name, title, parts @ ..] = form.items() else {
            return self.misshapen(form, "(goal name \"Title\" (slot …) (score …))");
        };
        let (name, title) = (self.text(name)?.text, self.text(title)?);
        let slot_forms: Vec<_> = parts.iter().filter(|part| matches!(part.call(), Some(("slot", _)))).collect();
        if let Some(extra) = slot_forms.get(MOST_SLOTS) {
            self.report.error(extra.span, format!("a goal has at most {MOST_SLOTS} slots"));
            return None;
        }
        let slots: Vec<_> = slot_forms.iter().map(|slot| self.slot(slot)).collect::<Option<_>>()?;
        let names: Vec<_> = slots.iter().map(|slot| slot.name.clone()).collect();
        let names: Vec<_> = names.iter().map(String::as_str).collect();
        let (title, label) = (self.sentence(&title, &names), name.replace('-', " "));
        let mut goal = Goal {
            name,
            file: file.into(),
            title,
            label,
            slots,
            scores: vec![],
            stages: vec![],
            brings: vec![],
            lost: vec![],
            ends_story: false,
            leads: None,
            is_for_plots: false,
            is_for_sealed_play: false,
        };
        for part in parts {
            match part.call() {
                Some(("slot", _)) => {}
                Some(("label", [label])) => goal.label = self.text(label).unwrap_or_default().text,
                Some(("brings", clauses)) => {
                    let clauses = [&Form::implied("[?guest type character]", part.span), clauses].concat();
                    goal.brings.extend(self.about_goal(part, &clauses, &goal));
                }
                Some(("lost", [why, clauses @ ..])) => {
                    let (why, when) = (self.text(why).unwrap_or_default(), self.about_goal(part, clauses, &goal));
                    let why = self.sentence(&why, &names);
                    goal.lost.extend(when.map(|when| (why, when)));
                }
                Some(("ends-story", [])) => goal.ends_story = true,
                Some(("for-sealed-play", [])) => goal.is_for_sealed_play = true,
                Some(("for-plots", [])) => goal.is_for_plots = true,
                Some(("leads", [slot])) => {
                    goal.leads = names.iter().position(|name| slot.var().is_some_and(|slot| slot[1..] == **name));
                    goal.leads.or_else(|| self.misshapen(part, "(leads ?who), with one of the goal's slots"));
                }
                Some(("score", _)) => goal.scores.extend(self.score(part, &goal, None)),
                Some(("stage", [next, inside @ ..])) => {
                    let (number, mut until) = (goal.stages.len(), None);
                    for part in inside {
                        match part.call() {
                            Some(("until", clauses)) => until = self.about_goal(part, clauses, &goal),
                            Some(("score", _)) => goal.scores.extend(self.score(part, &goal, Some(number))),
                            _ => self.out_of_place(part, "a stage", &["until", "score"]),
                        }
                    }
                    let next = self.text(next).unwrap_or_default();
                    goal.stages.push(Stage { next: self.sentence(&next, &names), until });
                }
                _ => self.out_of_place(
                    part,
                    "a goal",
                    &[
                        "slot",
                        "label",
                        "score",
                        "stage",
                        "brings",
                        "lost",
                        "ends-story",
                        "leads",
                        "for-plots",
                        "for-sealed-play",
                    ],
                ),
            }
        }
        Some(goal)
    }

    fn slot(&mut self, form: &Form) -> Option<Slot> {
        const SHAPE: &str = "(slot ?who character), (slot ?what value) or (slot ?part (one-of a b))";
        let [_, name, kind, any @ ..] = form.items() else { return self.misshapen(form, SHAPE) };
        let (kind, default) = match (kind.word(), kind.call()) {
            (Some("value"), _) => (SlotKind::Value, "any value".into()),
            (Some("character"), _) => (SlotKind::Entity("character".into()), "anyone".into()),
            (Some(other), _) => (SlotKind::Entity(other.into()), format!("any {other}")),
            (_, Some(("one-of", choices @ [_, ..]))) => (
                SlotKind::OneOf(choices.iter().filter_map(|choice| Some(self.text(choice)?.text)).collect()),
                "anything".into(),
            ),
            _ => return self.misshapen(form, SHAPE),
        };
        let Some(name) = name.var().filter(|name| !["?act", "?since"].contains(name)) else {
            return self.misshapen(form, SHAPE);
        };
        Some(Slot { name: name[1..].into(), kind, any: any.first().and_then(Form::text).map_or(default, String::from) })
    }

    fn score(&mut self, form: &Form, goal: &Goal, stage: Option<usize>) -> Option<Score> {
        const SHAPE: &str = "(score 2 \"what it does for the goal\" clause…), with at most 1000 points";
        let [_, points, sentence, clauses @ ..] = form.items() else { return self.misshapen(form, SHAPE) };
        let Some(points) = points.number().filter(|points| points.abs() <= MOST_POINTS) else {
            return self.misshapen(form, SHAPE);
        };
        let (sentence, when) = (self.text(sentence)?, self.about_goal(form, clauses, goal)?);
        let sentence = self.fragment(&sentence, &when.names());
        Some(Score { points: (points * f64::from(POINT)).round() as i32, sentence, when, stage })
    }

    /// Clauses that see a goal's slots. An open slot ranges over all that could fill it.
    fn about_goal(&mut self, form: &Form, clauses: &[Form], goal: &Goal) -> Option<Condition> {
        let range = |Slot { name, kind, .. }: &Slot| match kind {
            SlotKind::Entity(kind) => format!("[?{name} type {}]", quoted(kind)),
            SlotKind::Value => format!("(or-join [?{name}] (and [?any-one type character] [?any-one value ?{name}]))"),
            SlotKind::OneOf(choices) => {
                format!(
                    "(or {})",
                    choices.iter().map(|choice| format!("[(str {}) ?{name}]", quoted(choice))).collect::<String>()
                )
            }
        };
        let mut forms = Form::implied(&goal.slots.iter().map(range).collect::<String>(), form.span);
        forms.extend_from_slice(clauses);
        let slots: Vec<_> = goal.slots.iter().map(|slot| format!("?{}", slot.name)).collect();
        let given: Vec<_> = ["?act", "?since"].into_iter().chain(slots.iter().map(String::as_str)).collect();
        self.condition(&goal.name, form.span, &forms, &given)
    }
}
