//! What a condition needs of the world, as far as that can be told from its text, and what an action does about it.

use super::{Action, Effect, Operand};
use crate::sift::Value;
use crate::sift::lang::clause::{Clause, Is, Term, Var};
use crate::sift::lang::{Program, QueryId};

/// Rules are spelt out only so deep, and so far.
const DEEPEST: usize = 8;
const MOST_FACTS: usize = 400;

/// An attribute and a value. A `kind` or a `name` picks out a thing.
pub type Mark = (String, Value);

#[derive(Clone, Debug, PartialEq)]
pub enum Need {
    Reached(String),
    /// Something has this fact.
    Fact(Mark),
    /// This thing has this fact.
    Is(Mark, Mark),
    /// Someone holds this thing.
    Held(Mark),
    /// Someone is in this place, or where this thing is.
    At(Mark),
}

/// The facts that every match of a condition has: its own, and those of the rules that it calls with one definition.
pub struct Anatomy {
    facts: Vec<(Var, String, Term)>,
    vars: usize,
}

impl Anatomy {
    pub fn of(program: &Program, query: QueryId) -> Anatomy {
        let query = &program[query];
        let mut anatomy = Anatomy { facts: Vec::new(), vars: query.vars };
        anatomy.take(program, &query.body, &(0..query.vars).map(Term::Var).collect::<Vec<_>>(), 0);
        anatomy
    }

    fn take(&mut self, program: &Program, body: &[Clause<Term>], meanings: &[Term], depth: usize) {
        let meaning = |term: &Term| term.var().map_or(term, |var| &meanings[var]).clone();
        for clause in body {
            match &clause.kind {
                Is::Fact([entity, Term::Const(attribute), value]) => {
                    self.facts.extend(meaning(entity).var().map(|var| (var, attribute.to_string(), meaning(value))));
                }
                Is::Call { rule, args }
                    if depth < DEEPEST && self.vars < MOST_FACTS * DEEPEST && self.facts.len() < MOST_FACTS =>
                {
                    let [definition] = &program.rules[*rule].definitions[..] else { continue };
                    let mut inner: Vec<Term> = (self.vars..self.vars + definition.vars).map(Term::Var).collect();
                    self.vars += definition.vars + 1;
                    for (var, arg) in
                        definition.head.iter().zip(args).filter_map(|(term, arg)| Some((term.var()?, arg)))
                    {
                        inner[var] = meaning(arg);
                    }
                    self.take(program, &definition.body, &inner, depth + 1);
                }
                _ => {}
            }
        }
    }

    fn constant(&self, of: Var, attribute: &str) -> Option<&Value> {
        self.facts.iter().find_map(|fact| match fact {
            (var, name, Term::Const(value)) if *var == of && name == attribute => Some(value),
            _ => None,
        })
    }

    /// What picks out the thing that a variable stands for.
    pub fn identity(&self, var: Var) -> Option<Mark> {
        ["name", "kind"]
            .into_iter()
            .find_map(|attribute| Some((attribute.into(), self.constant(var, attribute)?.clone())))
    }

    pub fn asks_for(&self, attribute: &str) -> bool {
        self.facts.iter().any(|fact| fact.1 == attribute)
    }

    pub fn needs(&self) -> Vec<Need> {
        let mut needs = Vec::new();
        for (var, attribute, value) in &self.facts {
            let other = value.var().and_then(|var| self.identity(var));
            let kind = self.constant(*var, "type").map(Value::to_string).unwrap_or_default();
            let need = match (self.identity(*var), &**attribute, value, other) {
                (Some((_, name)), ..) if kind == "milestone" => Need::Reached(name.to_string()),
                (_, "type", ..) => continue,
                _ if ["goal", "thread"].contains(&&*kind) => continue,
                (Some(thing), "holder", Term::Var(_), None) => Need::Held(thing),
                (Some(thing), "place", Term::Var(_), None) | (None, "place", _, Some(thing)) => Need::At(thing),
                (Some(thing), _, Term::Const(value), _) if thing.0 != *attribute => {
                    Need::Is(thing, (attribute.clone(), value.clone()))
                }
                (_, _, Term::Const(value), _) => Need::Fact((attribute.clone(), value.clone())),
                _ => continue,
            };
            needs.extend((!needs.contains(&need)).then_some(need));
        }
        needs
    }

    /// The thing that an operand of the action with this `when` stands for, if its text says.
    pub fn thing(&self, action: &Action, operand: &Operand) -> Option<Mark> {
        let Operand::Column(column) = operand else { return None };
        self.identity(action.when.columns.get(*column)?.var)
    }

    /// Whether the action with this `when` could bring a need about.
    pub fn serves(&self, action: &Action, need: &Need) -> bool {
        let is = |(name, value): &Mark, attribute: &str, operand: &Operand| {
            name == attribute && matches!(operand, Operand::Value(given) if given == value)
        };
        let tells = |(attribute, value): &Mark| match (&**attribute, value.to_string()) {
            ("eventType", name) => action.name == name,
            ("tag", tag) => action.has_tag(&tag),
            _ => false,
        };
        let effect = |effect: &Effect| match (effect, need) {
            (Effect::Set { attribute, value, .. } | Effect::Add { attribute, value, .. }, Need::Fact(mark)) => {
                is(mark, attribute, value)
            }
            (Effect::Set { on, attribute, value } | Effect::Add { on, attribute, value }, Need::Is(thing, mark)) => {
                is(mark, attribute, value)
                    && self.thing(action, on).is_none_or(|named| named.0 != thing.0 || named == *thing)
            }
            (Effect::Create { facts, .. }, Need::Fact(mark) | Need::Held(mark) | Need::Is(mark, _)) => {
                facts.iter().any(|(attribute, value)| is(mark, attribute, value))
            }
            (Effect::Move { what, .. }, Need::Held(thing)) => self.thing(action, what).as_ref() == Some(thing),
            _ => false,
        };
        matches!(need, Need::Fact(mark) if tells(mark))
            || action.effects.iter().any(effect) && !self.needs().contains(need)
    }
}
