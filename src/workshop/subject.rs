//! What a designer asks about: an action or a pattern, and whom it is to be about.

use crate::narrate::listed;
use crate::pack::{Condition, Pack};
use crate::sift::Value;
use crate::sift::diagnostic::nearest;
use crate::sift::lang::clause::{Is, Term, Var};
use crate::sift::value::Val;
use crate::vocabulary::Kind;
use crate::world::{Id, World};

/// A pattern, or one outcome of an action with its place among the pack's actions.
pub fn named<'a>(pack: &'a Pack, name: &str) -> Result<Vec<(Option<usize>, &'a Condition)>, String> {
    let is_it = |known: &str| known.eq_ignore_ascii_case(&name.trim().replace(' ', "-"));
    let patterns = pack.patterns.iter().filter(|pattern| is_it(&pattern.name)).map(|pattern| (None, &pattern.when));
    let actions = pack.actions.iter().enumerate().filter(|(_, action)| is_it(&action.name));
    let found: Vec<_> = patterns.chain(actions.map(|(number, action)| (Some(number), &action.when))).collect();
    let near = || nearest(name, pack.named_conditions().into_iter().map(|known| known.0));
    match found.is_empty().then(near) {
        None => Ok(found),
        Some(None) => Err(format!("no action or pattern is named `{name}`")),
        Some(Some(near)) => Err(format!("no action or pattern is named `{name}`; did you mean `{near}`?")),
    }
}

/// A named entity, or an id.
pub fn entity(world: &World, typed: &str) -> Option<Id> {
    let mut named = [Kind::Character, Kind::Item, Kind::Place, Kind::Project, Kind::Institution]
        .into_iter()
        .flat_map(|kind| world.all(kind));
    let by_id = || typed.parse::<u32>().ok().map(|id| Id(id.into())).filter(|&id| world.exists(id));
    named.find(|&id| world.name(id).to_lowercase() == typed.trim().to_lowercase()).or_else(by_id)
}

/// Gives each of `typed` a column: the one that it names, as in `victim=Odile`, or else the next that a character fits.
pub fn fill(world: &World, pack: &Pack, condition: &Condition, typed: &[String]) -> Result<Vec<(usize, Val)>, String> {
    let (mut given, mut open) = (Vec::new(), parts(pack, condition));
    let (by_name, in_order): (Vec<_>, Vec<_>) = typed.iter().partition(|word| word.contains('='));
    let someone = |typed: &str| {
        let names = || world.all(Kind::Character).map(|who| world.name(who));
        let mend = nearest(typed, names())
            .map_or_else(|| format!("the cast is {}", listed(names())), |near| format!("did you mean `{near}`?"));
        entity(world, typed).map(Id::val).ok_or_else(|| format!("nobody is called `{typed}`; {mend}"))
    };
    for (name, typed) in by_name.into_iter().filter_map(|word| word.trim_start_matches('?').split_once('=')) {
        let variables = || listed(condition.columns.iter().map(|column| format!("?{}", column.name)));
        let column =
            condition.column(name).ok_or_else(|| format!("there is no `?{name}` here, only {}", variables()))?;
        let plain = || world.facts.symbols.share(&typed.parse().map_or(typed.into(), Value::Int));
        given.push((column, if condition.columns[column].reference { someone(typed)? } else { plain() }));
        open.retain(|&other| other != column);
    }
    for (at, typed) in in_order.into_iter().enumerate() {
        let column = open
            .get(at)
            .ok_or_else(|| format!("there is no part left for `{typed}`; name one, as in actor={typed}"))?;
        given.push((*column, someone(typed)?));
    }
    Ok(given)
}

/// The columns that a character could fill, the likeliest first.
fn parts(pack: &Pack, condition: &Condition) -> Vec<usize> {
    let facts = |var: Var| {
        pack.program[condition.query].body.iter().filter_map(move |clause| match &clause.kind {
            Is::Fact([entity, Term::Const(name), value]) if entity.var() == Some(var) || value.var() == Some(var) => {
                Some((entity.var() == Some(var), name.to_string(), value))
            }
            _ => None,
        })
    };
    let likelihood = |&at: &usize| {
        let (column, character) = (&condition.columns[at], Term::Const("character".into()));
        let is_person = facts(column.var).any(|(is_subject, name, value)| match is_subject {
            true => name == "type" && *value == character,
            false => ["actor", "target", "source", "witness", "holder", "blames"].contains(&&*name),
        });
        let is_other =
            facts(column.var).any(|(is_subject, name, _)| is_subject && ["type", "tag", "actor"].contains(&&*name));
        let rank = ["actor", "target"].iter().position(|name| *name == column.name);
        rank.or(is_person.then_some(2)).or((column.reference && !is_other).then_some(3))
    };
    let mut columns: Vec<usize> = (0..condition.columns.len()).filter(|at| likelihood(at).is_some()).collect();
    columns.sort_by_key(likelihood);
    columns
}
