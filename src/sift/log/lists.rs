//! Logs whose rows are in a list under a key, such as `{"game": "farmyard", "turns": […]}`.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::asked::Asked;
use super::batch::{Batch, Role, Row, Words};
use super::fault::Fault;
use crate::sift::value::{Attr, Symbols};

/// For a log that is one object, the list that has its rows, if it is not a row itself. That is the list whose objects
/// have most of what is asked of events.
pub(super) fn choose(batch: &Batch, asked: &Asked, symbols: &Symbols) -> Result<Option<String>, Fault> {
    let wanted = if asked.has_stages { &asked.of_events } else { &asked.attributes };
    let wanted: FxHashSet<Attr> = wanted.iter().filter_map(|name| symbols.find(name)?.as_attr()).collect();
    let mut lists = FxHashMap::<Option<Attr>, (FxHashSet<Attr>, usize)>::default();
    for (row, facts) in batch.entities() {
        let (found, length) = lists.entry(if let Role::Part(list) = row.role { Some(list) } else { None }).or_default();
        let is_own = |attr| row.role != Role::Row || row.is_typed || symbols.show(Attr::val(attr)) != "type";
        found.extend(facts.iter().map(|fact| fact.0).filter(|&attr| wanted.contains(&attr) && is_own(attr)));
        *length += 1;
    }
    let own = lists.remove(&None).map_or(0, |(found, _)| found.len());
    let named = |(list, (found, length)): (Option<Attr>, (FxHashSet<Attr>, usize))| {
        Some((found.len(), length, symbols.show(list?.val()).into_owned()))
    };
    let mut lists: Vec<_> = lists.into_iter().filter_map(named).collect();
    lists.sort();
    let Some((most, _, best)) = lists.pop() else { return Ok(None) };
    let is_named = asked.attributes.iter().any(|name| name.split('.').next() == best.split('.').next());
    if own > 0 && own >= most || is_named && (most == 0 || !asked.has_stages) {
        return Ok(None);
    }
    match lists.pop() {
        Some((found, _, other)) if found == most && most > 0 && asked.has_stages => {
            let message = format!("the events could be those in `{best}` or those in `{other}`");
            Err(Fault::new(1, message).hint(format!("say which with `--rows {best}`, or give `--rows` for each")))
        }
        _ => Ok(Some(best)),
    }
}

/// Makes rows of the objects in these lists. In a log that is one object, those of other lists keep ids that are theirs alone.
pub(super) fn open_out(
    batch: &mut Batch,
    lists: &[String],
    is_whole_log: bool,
    words: &Words,
    symbols: &Symbols,
) -> Result<(), Fault> {
    let is_chosen = |list: Attr| {
        let name = symbols.show(list.val());
        lists.iter().any(|each| *each == name || each.strip_suffix(&*name).is_some_and(|rest| rest.ends_with('.')))
    };
    let id = |facts: &[(Attr, _)]| facts.iter().find(|fact| fact.0 == words.id).map(|fact| fact.1);
    let (mut owners, mut clashing) = (FxHashMap::default(), BTreeSet::new());
    for (row, facts) in batch.entities() {
        if let (Role::Part(list), Some(id)) = (row.role, id(facts)) {
            clashing.extend(owners.insert(id, list).into_iter().flat_map(|other| [other, list]));
        }
    }
    let mut opened = Batch::default();
    for (row, facts) in batch.entities() {
        let mut fields = facts.to_vec();
        let mut new = Row::new(row.line, Role::Thing, row.has_parts);
        match row.role {
            Role::Part(list) if is_chosen(list) => new.role = Role::Row,
            Role::Part(list) if !clashing.contains(&list) => new.id = id(facts).filter(|_| is_whole_log),
            Role::Part(_) => {}
            _ => {
                fields.retain(|&fact| row.is_typed || fact != words.event);
                fields.extend(row.id.map(|id| (words.id, id)));
            }
        }
        opened.push(new, &mut fields, words)?;
    }
    *batch = opened;
    Ok(())
}
