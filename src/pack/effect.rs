//! What an action does: a small closed set of effects.

use super::loader::Loader;
use super::ron_text::RonFile;
use super::spec::{EffectSpec, Word};
use super::template::Template;
use super::{Column, Condition};
use crate::sift::Value;

pub const STRONGEST_IMPRESSION: i32 = 9;
/// Attributes that the game keeps true by itself.
const KEPT_BY_THE_GAME: [&str; 9] = ["type", "charge", "score", "source", "cause", "place", "holder", "recent", "id"];

#[derive(Clone, Debug)]
pub enum Operand {
    /// A variable of `when`, or one that `Create` has made: those are numbered on from the last column.
    Column(usize),
    /// The event that the action becomes.
    This,
    /// Those who see it, apart from its actor and target.
    Witnesses,
    Everyone,
    /// The story itself.
    Story,
    /// Where it happens.
    Here,
    /// Some other place.
    Away,
    Value(Value),
    Words(Template),
}

#[derive(Clone, Debug)]
pub enum Effect {
    Impress {
        of: Operand,
        on: Operand,
        score: i32,
        label: Template,
        about: Option<Operand>,
    },
    Pass {
        impression: Operand,
        to: Operand,
    },
    Tell {
        who: Operand,
        about: Operand,
        blames: Option<Operand>,
    },
    Set {
        on: Operand,
        attribute: String,
        value: Operand,
    },
    Add {
        on: Operand,
        attribute: String,
        value: Operand,
    },
    Remove {
        on: Operand,
        attribute: String,
        value: Option<Operand>,
    },
    /// An `Add` or a `Remove` of a number.
    Count {
        on: Operand,
        attribute: String,
        by: i64,
    },
    Create {
        column: usize,
        kind: String,
        name: Template,
        facts: Vec<(String, Operand)>,
    },
    Move {
        what: Operand,
        to: Operand,
    },
    Destroy {
        what: Operand,
    },
}

/// Checks the effects of one action.
pub struct EffectReader<'a, 'f> {
    pub loader: &'a mut Loader,
    pub file: RonFile<'f>,
    pub when: &'a Condition,
    /// The variables that `Create` has made so far.
    pub created: Vec<String>,
    pub details: &'a [String],
}

impl EffectReader<'_, '_> {
    pub fn variables(&self) -> impl Iterator<Item = &String> {
        self.when.columns.iter().map(|column| &column.name).chain(&self.created)
    }

    fn fragment(&mut self, typed: &Word) -> Template {
        let text = self.file.text(typed, &mut self.loader.report);
        let names: Vec<String> = self.variables().chain(self.details).cloned().collect();
        self.loader.fragment(&text, &names.iter().map(String::as_str).collect::<Vec<_>>())
    }

    /// A variable that stands for an entity, or one of the words in `also`.
    pub fn entity(&mut self, typed: &Word, also: &[&str]) -> Operand {
        let text = self.file.text(typed, &mut self.loader.report);
        match &*text.text {
            word if !also.contains(&word) => {}
            "this" => return Operand::This,
            "witnesses" => return Operand::Witnesses,
            "everyone" => return Operand::Everyone,
            "here" => return Operand::Here,
            "story" => return Operand::Story,
            _ => return Operand::Away,
        }
        let operand = self.variable(typed, also);
        if let Operand::Column(column) = operand
            && let Some(Column { reference: false, name, .. }) = self.when.columns.get(column)
        {
            let problem =
                self.loader.report.error(text.span, format!("`?{name}` is a plain value, but an entity belongs here"));
            problem.hint("if it comes from an attribute of your own, declare that with (references …)");
        }
        operand
    }

    fn variable(&mut self, typed: &Word, also: &[&str]) -> Operand {
        let text = self.file.text(typed, &mut self.loader.report);
        let names: Vec<_> = self.variables().map(|name| format!("?{name}")).collect();
        names.iter().position(|name| *name == text.text).map(Operand::Column).unwrap_or_else(|| {
            let known: Vec<_> = names.iter().map(String::as_str).chain(also.iter().copied()).collect();
            let problem = self.loader.report.error(text.span, format!("nothing in `when` binds `{}`", text.text));
            problem.hint(format!("the choices are {}", known.join(", "))).suggest(&text.text, known);
            Operand::This
        })
    }

    fn value(&mut self, typed: &Word) -> Operand {
        if let Some(value) = typed.plain() {
            return Operand::Value(value);
        }
        match &*self.file.text(typed, &mut self.loader.report).text {
            "this" => Operand::This,
            "here" => Operand::Here,
            text if text.starts_with('?') => self.variable(typed, &[]),
            text if text.contains('{') => Operand::Words(self.fragment(typed)),
            text => Operand::Value(text.into()),
        }
    }

    pub fn attribute(&mut self, typed: &Word) -> String {
        let name = self.file.text(typed, &mut self.loader.report);
        if KEPT_BY_THE_GAME.contains(&&*name.text) {
            let problem = self.loader.report.error(name.span, format!("the game keeps `{}` by itself", name.text));
            problem.hint("use Move to change where something is, and Impress to change what someone thinks");
        }
        name.text
    }

    pub fn effect(&mut self, spec: &EffectSpec) -> Effect {
        const PEOPLE: &[&str] = &["witnesses", "everyone"];
        const EVENT: &[&str] = &["this"];
        const ANYTHING: &[&str] = &["this", "here", "story"];
        match spec {
            EffectSpec::Impress { of, on, score, label, about } => {
                let whole = score.plain().and_then(|value| value.to_string().parse::<i32>().ok());
                let whole = whole.filter(|n| (1..=STRONGEST_IMPRESSION).contains(&n.saturating_abs()));
                if whole.is_none() {
                    let message =
                        format!("a score is a whole number from -{0} to {0}, and not 0", STRONGEST_IMPRESSION);
                    self.loader.report.error(self.file.span(score), message);
                }
                let (of, on, about) = (
                    self.entity(of, &[]),
                    self.entity(on, PEOPLE),
                    about.as_ref().map(|typed| self.entity(typed, EVENT)),
                );
                Effect::Impress { of, on, score: whole.unwrap_or(1), label: self.fragment(label), about }
            }
            EffectSpec::Pass { impression, to } => {
                Effect::Pass { impression: self.entity(impression, &[]), to: self.entity(to, PEOPLE) }
            }
            EffectSpec::Tell { who, about, blames } => Effect::Tell {
                who: self.entity(who, PEOPLE),
                about: self.entity(about, EVENT),
                blames: blames.as_ref().map(|typed| self.entity(typed, &[])),
            },
            EffectSpec::Set { on, attribute, value } => Effect::Set {
                on: self.entity(on, ANYTHING),
                attribute: self.attribute(attribute),
                value: self.value(value),
            },
            EffectSpec::Add { on, attribute, value } | EffectSpec::Remove { on, attribute, value: Some(value) }
                if let Some(Value::Int(by)) = value.plain() =>
            {
                let by = if matches!(spec, EffectSpec::Add { .. }) { by } else { by.saturating_neg() };
                Effect::Count { on: self.entity(on, ANYTHING), attribute: self.attribute(attribute), by }
            }
            EffectSpec::Add { on, attribute, value } => Effect::Add {
                on: self.entity(on, ANYTHING),
                attribute: self.attribute(attribute),
                value: self.value(value),
            },
            EffectSpec::Remove { on, attribute, value } => Effect::Remove {
                on: self.entity(on, ANYTHING),
                attribute: self.attribute(attribute),
                value: value.as_ref().map(|typed| self.value(typed)),
            },
            EffectSpec::Create { new, kind, name, facts } => {
                let (new, kind) =
                    (self.file.text(new, &mut self.loader.report), self.file.text(kind, &mut self.loader.report));
                let variable = new.text.strip_prefix('?').filter(|name| !self.variables().any(|known| known == name));
                if variable.is_none() {
                    self.loader
                        .report
                        .error(new.span, "`new` needs a variable that `when` does not use, such as \"?made\"");
                }
                self.loader.check_thing_type(&kind);
                let name = self.fragment(name);
                let mut checked = Vec::new();
                for (attribute, values) in &facts.0 {
                    let attribute = self.attribute(attribute);
                    checked.extend(values.iter().map(|value| (attribute.clone(), self.value(value))));
                }
                let column = self.variables().count();
                self.created.push(variable.unwrap_or_default().into());
                Effect::Create { column, kind: kind.text, name, facts: checked }
            }
            EffectSpec::Move { what, to } => {
                Effect::Move { what: self.entity(what, &[]), to: self.entity(to, &["here", "away"]) }
            }
            EffectSpec::Destroy { what } => Effect::Destroy { what: self.entity(what, &[]) },
        }
    }
}
