//! A clause as it would be written, with its variables' values in their place.

use std::collections::BTreeSet;

use crate::pack::Pack;
use crate::sift::Value;
use crate::sift::lang::clause::{Clause, Is, Term, Var};
use crate::sift::lang::form::quoted;
use crate::sift::value::Val;
use crate::vocabulary::{Kind, attr};
use crate::world::{Id, World, literal, mention};

/// The variables of one rule or query.
#[derive(Clone)]
pub struct Scope<'a> {
    pub spellings: &'a [(String, Var)],
    pub entities: BTreeSet<Var>,
    pub values: Vec<Option<Val>>,
}

/// A value in stored words. An entity is a link: its name, or else its type and id.
pub fn value_words(world: &World, value: Val, is_entity: bool) -> String {
    match Id::of(value).filter(|&id| is_entity && world.exists(id)) {
        Some(id) if world.entity(id).one(attr::NAME).is_some() && !world.is(id, Kind::Thread) => mention(id),
        Some(id) => crate::world::linked(id, &format!("{} {id}", world.stored(id, attr::TYPE))),
        None => constant(&world.facts.symbols.value(value), world),
    }
}

fn constant(value: &Value, world: &World) -> String {
    match value {
        Value::Text(text) if text.contains(' ') => literal(&quoted(&world.render(text).to_string())),
        other => literal(&other.to_string()),
    }
}

impl Scope<'_> {
    pub fn term(&self, world: &World, term: &Term) -> String {
        match *term {
            Term::Const(ref value) => constant(value, world),
            Term::Var(var) if let Some(value) = self.values[var] => {
                value_words(world, value, self.entities.contains(&var))
            }
            Term::Var(var) => {
                let spelt = self.spellings.iter().find(|(name, known)| *known == var && name.starts_with('?'));
                spelt.map_or("_".into(), |(name, _)| literal(name))
            }
        }
    }

    pub fn clause(&self, world: &World, pack: &Pack, clause: &Clause<Term>) -> String {
        let terms =
            |terms: &[Term]| terms.iter().map(|term| format!(" {}", self.term(world, term))).collect::<String>();
        let body = |body: &[Clause<Term>]| {
            body.iter().map(|each| format!(" {}", self.clause(world, pack, each))).collect::<String>()
        };
        match &clause.kind {
            Is::Fact(parts) => format!("[{}]", &terms(parts)[1..]),
            Is::Test(test, parts) => format!("({}{})", test.word(), terms(parts)),
            Is::Compute { function, args, out } => {
                format!("[({}{}) {}]", function.word(), terms(args), self.term(world, out))
            }
            Is::Call { rule, args } => format!("({}{})", literal(&pack.program.rules[*rule].name), terms(args)),
            Is::Not { body: inner, .. } => format!("(not{})", body(inner)),
            Is::Or { branches, .. } => {
                let branch = |each: &Vec<_>| if each.len() == 1 { body(each) } else { format!(" (and{})", body(each)) };
                format!("(or{})", branches.iter().map(branch).collect::<String>())
            }
            Is::Aggregate { total, out, over, body: inner } => {
                format!("(aggregate {} ({}{}){})", self.term(world, out), total.word(), terms(&over[..1]), body(inner))
            }
        }
    }
}
