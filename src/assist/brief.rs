//! Tells the model how things stand, in words and never in numbers. The players' prose and notes are never told.

use crate::narrate::listed;
use crate::pack::{Action, Grade, Piece};
use crate::vocabulary::{Kind, Played, attr};
use crate::world::{Id, World};

const CARRIED: usize = 4;

pub(super) fn person(world: &World, who: Id) -> String {
    let age = match world.int(who, attr::AGE).unwrap_or(40) {
        ..18 => "very young",
        18..35 => "young",
        35..60 => "middle-aged",
        _ => "old",
    };
    let hurt =
        (world.worst_grade(who) > Grade::None).then(|| format!("has had a {} injury", world.worst_grade(who).word()));
    let carried = world.all(Kind::Item).filter(|&item| world.reference(item, attr::HOLDER) == Some(who)).take(CARRIED);
    let carried = Some(listed(carried.map(|item| world.name(item)))).filter(|words| !words.is_empty());
    let nature = [attr::ROLE, attr::TRAIT, attr::CONDITION].into_iter().flat_map(|attr| world.words(who, attr));
    let all = [age.into()].into_iter().chain(nature).chain(hurt).chain(carried.map(|words| format!("has {words}")));
    format!("{} ({}): {}.", world.name(who), world.stored(who, attr::PRONOUNS), all.collect::<Vec<_>>().join(", "))
}

pub(super) fn thing(world: &World, thing: Id) -> String {
    let words = [attr::DESCRIPTION, attr::CONDITION].into_iter().flat_map(|attr| world.words(thing, attr));
    [world.name(thing)].into_iter().chain(words).collect::<Vec<_>>().join("; ")
}

/// Nothing, if the one has no strong feeling about the other.
pub(super) fn regard(world: &World, holder: Id, of: Id) -> Option<String> {
    let verb = match world.charge(holder, of) {
        ..=-5 => "hates",
        -4..=-2 => "dislikes",
        -1..=1 => return None,
        2..=4 => "likes",
        5.. => "is devoted to",
    };
    Some(format!("{} {verb} {}.", world.name(holder), world.name(of)))
}

pub(super) fn past(world: &World, events: impl IntoIterator<Item = Id>) -> Vec<String> {
    events.into_iter().map(|event| format!("Earlier: {}", world.telling(event).whole())).collect()
}

/// The last few turns, oldest first.
pub(super) fn lately(world: &World, most: usize) -> Vec<Id> {
    let onstage = world.all(Kind::Event).rev().take(4 * most).filter(|&event| world.is(event, Played::Onstage));
    let mut events: Vec<Id> = onstage.take(most).collect();
    events.reverse();
    events
}

/// What an action is, in a few words.
pub(super) fn summary(action: &Action) -> String {
    let piece = |piece: &Piece| match piece {
        Piece::Words(words) => words.clone(),
        Piece::Article(_) | Piece::Choice(_) => String::new(),
        Piece::Placeholder(each) if each.root == "actor" => String::new(),
        Piece::Placeholder(each) => if each.root == "target" { "someone" } else { "something" }.into(),
    };
    let alias = action.aliases.first().map(|alias| alias.pieces.iter().map(piece).collect::<String>());
    alias.unwrap_or_else(|| action.name.replace('-', " ")).trim().into()
}
