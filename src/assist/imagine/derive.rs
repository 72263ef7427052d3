//! Works what has been chosen so far into a blueprint.

use super::parts::{Cast, Events, Places, Step, Steps, Things, Touches};
use super::{Plan, Stage};
use crate::assist::sentence::{definite, phrase, tidy};
use crate::pack::spec::{Manner, StakeKind};
use crate::pack::{Direction, ToldEvent};
use crate::prose::Finder;
use crate::workshop::{Approach, Blueprint, Person, Side, Spot, Thing};
use crate::world::capitalised;

pub const NONE: &str = "none";
pub const MANNERS: [(Manner, &str); 3] =
    [(Manner::Neutral, "neutral"), (Manner::Kind, "kind"), (Manner::Unkind, "unkind")];
/// A longer text is a story, and no premise.
pub const LONGEST_PREMISE: usize = 500;

/// What two spellings of one name have in common.
pub fn key(name: &str) -> String {
    definite(name).to_lowercase().trim_start_matches("the ").into()
}

pub fn lines(plan: &Plan) -> Vec<String> {
    let line = |words: &str| {
        format!("{}.", capitalised(phrase(words).trim_start_matches(|c: char| c.is_ascii_digit() || ". ".contains(c))))
    };
    plan.part::<Events>(Stage::Events).events.iter().map(|each| line(&each.event)).collect()
}

/// "the lamp: unlit".
pub fn in_condition(world: &Blueprint, (thing, condition): &(usize, String)) -> String {
    format!("{}: {condition}", world.things[*thing].name)
}

/// The places where no event is before some other's has been, and that lead nowhere else.
pub fn shuttable(world: &Blueprint) -> impl Iterator<Item = &Spot> {
    let is_free = |&(at, _): &(usize, &Spot)| {
        at > 0
            && world.events.first().is_some_and(|first| first.place != at)
            && world.places.iter().all(|other| other.way.as_ref().is_none_or(|way| way.from != at))
    };
    world.places.iter().enumerate().filter(is_free).map(|place| place.1)
}

fn find<'a>(names: impl Iterator<Item = &'a String>, name: &str) -> Option<usize> {
    names.map(|each| key(each)).position(|each| each == key(name))
}

pub fn blueprint(plan: &Plan) -> Blueprint {
    let cast: Cast = plan.part(Stage::Cast);
    let premise =
        if plan.premise.chars().count() > LONGEST_PREMISE { tidy(&cast.setting) } else { plan.premise.clone() };
    let prize = phrase(&cast.stake);
    let prize = if prize.starts_with("to ") { format!("a way {prize}") } else { prize };
    let mut world =
        Blueprint { title: phrase(&cast.title), premise, kind: StakeKind::Told, prize, ..Blueprint::default() };
    for (at, each) in cast.characters.iter().enumerate() {
        let (name, side) = (phrase(&each.name), if at < 2 { Side::Chief } else { Side::Neither });
        let (pronouns, role, wish) = (each.pronouns.clone(), phrase(&each.role).to_lowercase(), phrase(&each.wants));
        let wish = if wish.to_lowercase().starts_with("to ") { format!("a way to {}", &wish[3..]) } else { wish };
        world.people.push(Person {
            known_as: name.clone(),
            name,
            pronouns,
            role,
            wish,
            secret: phrase(&each.secret),
            side,
        });
    }
    for site in plan.part::<Places>(Stage::Places).places {
        let way = (!world.places.is_empty()).then(|| approach(&world, &site.of, &site.direction));
        world.places.push(Spot { name: definite(&site.name), description: tidy(&site.description), way });
    }
    for item in plan.part::<Things>(Stage::Things).things {
        let (holder, place) = (
            find(world.people.iter().map(|each| &each.name), &item.at),
            find(world.places.iter().map(|each| &each.name), &item.at),
        );
        let (name, description, condition) =
            (definite(&item.name), tidy(&item.description), phrase(&item.condition).to_lowercase());
        world.things.push(Thing { name, description, condition, holder, place: place.unwrap_or_default() });
    }
    for (line, step) in lines(plan).into_iter().zip(plan.part::<Steps>(Stage::Steps).steps) {
        world.events.push(happening(&world, line, &step));
    }
    let Touches { shut, barrier, key, food, drink, pastime, chore } = plan.part(Stage::Touches);
    let (shut, key) = (
        find(world.places.iter().map(|each| &each.name), &shut),
        find(world.things.iter().map(|each| &each.name), &key),
    );
    if let Some((way, key)) = shut.and_then(|at| world.places[at].way.as_mut()).zip(key) {
        way.barrier = Some((definite(&barrier), key));
    }
    world.props = [("food", food), ("drink", drink), ("pastime", pastime), ("chore", chore)]
        .map(|(pool, words)| (pool.into(), phrase(&words)))
        .into();
    world
}

/// The way to the next place. Two ways from one place do not go in the same direction.
fn approach(world: &Blueprint, of: &str, direction: &str) -> Approach {
    let from = find(world.places.iter().map(|each| &each.name), of).unwrap_or_default();
    let onward = world
        .places
        .iter()
        .filter_map(|place| place.way.as_ref())
        .filter(|way| way.from == from)
        .map(|way| way.direction);
    let taken: Vec<Direction> =
        onward.chain(world.places[from].way.as_ref().map(|way| way.direction.opposite())).collect();
    let direction = Direction::of(direction).into_iter().chain(Direction::all()).find(|each| !taken.contains(each));
    Approach { from, direction: direction.unwrap_or(Direction::In), barrier: None }
}

/// The next event of a world.
pub fn happening(world: &Blueprint, line: String, step: &Step) -> ToldEvent {
    let person = |name: &str| find(world.people.iter().map(|each| &each.name), name);
    let thing = |name: &str| find(world.things.iter().map(|each| &each.name), name);
    let (who, past) = (person(&step.who).unwrap_or_default(), phrase(&step.past));
    let doer = world.people.get(who).and_then(|person| Finder::name(&person.name).find(&past).into_iter().next());
    let conditions = world.conditions_before(world.events.len());
    let named = step.needs.split_once(": ").and_then(|(name, condition)| Some((thing(name)?, condition.to_owned())));
    let leaves = thing(&step.changes).zip(Some(phrase(&step.becomes).to_lowercase()).filter(|words| !words.is_empty()));
    ToldEvent {
        line,
        did: doer
            .filter(|at| at.start == 0)
            .map(|at| past[at.end..].trim_start_matches([',', ' ']).into())
            .unwrap_or_default(),
        who,
        to: person(&step.to).filter(|&to| to != who),
        manner: MANNERS.iter().find(|manner| manner.1 == step.manner).map_or(Manner::Neutral, |manner| manner.0),
        place: find(world.places.iter().map(|each| &each.name), &step.place).unwrap_or_default(),
        holding: thing(&step.holding),
        needs: named,
        after: step.after.parse::<usize>().ok().and_then(|number| number.checked_sub(1)),
        gives: thing(&step.moves).zip(person(&step.holder)),
        leaves: leaves.filter(|left| !conditions.contains(left)),
    }
}
