//! Writes what has been imagined so far as an ordinary pack.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use super::parts::{Barrier, Cast, Deed, Deeds, Factions, Items, Leads, Map, Outline, Person};
use super::{Plan, Stage};
use crate::assist::built_in::NAMES;
use crate::assist::sentence::{definite, phrase, tidy};
use crate::assist::source::{actions_file, impress, set_condition, slug, words};
use crate::pack::spec::{
    ActionSpec, CharacterSpec, MilestoneSpec, OrderedMap, PlaceSpec, RegionSpec, RoleSpec, ScenarioSpec, StanceSpec,
    ThingSpec, WantSpec, WaySpec, Word, write_scenario,
};
use crate::pack::{Direction, FORMAT, Layer, Pack, Plays, Scenario, Terrain};
use crate::prose::Finder;
use crate::world::capitalised;

const MILESTONES: [&str; 3] = ["beginning", "middle", "ending"];
/// From the first place of a region to its others, and from the first region's places to the other regions.
const WITHIN: [Direction; 2] = [Direction::East, Direction::South];
const BETWEEN: [Direction; 2] = [Direction::NorthWest, Direction::NorthEast];

pub fn people(plan: &Plan) -> Vec<Person> {
    let all = plan.part::<Leads>(Stage::Leads).characters.into_iter().chain(plan.part::<Cast>(Stage::Cast).characters);
    let tidied = |Person { name, pronouns, role, wants }| Person {
        name: phrase(&name),
        pronouns,
        role: phrase(&role).to_lowercase(),
        wants: phrase(&wants),
    };
    all.map(tidied).collect()
}

pub fn places(plan: &Plan) -> Vec<String> {
    plan.part::<Map>(Stage::Map)
        .regions
        .iter()
        .flat_map(|region| &region.places)
        .map(|place| definite(&place.name))
        .collect()
}

pub fn items(plan: &Plan) -> Vec<String> {
    plan.part::<Items>(Stage::Items).items.iter().map(|item| definite(&item.name)).collect()
}

/// Each item, with where it is.
pub fn stock(plan: &Plan) -> Vec<String> {
    plan.part::<Items>(Stage::Items)
        .items
        .iter()
        .map(|item| format!("{} (in {})", definite(&item.name), item.place))
        .collect()
}

/// Each way's two ends, by their places among all, and its direction. They make a tree.
fn ways(plan: &Plan) -> Vec<(usize, Direction, usize)> {
    let (mut ways, mut first) = (Vec::new(), 0);
    for (number, region) in plan.part::<Map>(Stage::Map).regions.iter().enumerate() {
        ways.extend(number.checked_sub(1).map(|from| (from, BETWEEN[from], first)));
        ways.extend((first + 1..first + region.places.len()).zip(WITHIN).map(|(to, direction)| (first, direction, to)));
        first += region.places.len();
    }
    ways
}

/// The places that lead to no other, and do not hold every item.
pub fn blockable(plan: &Plan) -> Vec<String> {
    let (ways, items) = (ways(plan), plan.part::<Items>(Stage::Items).items);
    let is_free = |(at, place): &(usize, String)| {
        ways.iter().all(|way| way.0 != *at) && items.iter().any(|item| item.place != *place)
    };
    places(plan).into_iter().enumerate().filter(is_free).map(|place| place.1).collect()
}

/// What two spellings of one name have in common.
pub fn key(name: &str) -> String {
    definite(name).to_lowercase().trim_start_matches("the ").into()
}

/// The key of each person, place and item.
pub fn names(plan: &Plan) -> impl Iterator<Item = String> {
    people(plan)
        .into_iter()
        .map(|person| called(&person).0)
        .chain(places(plan))
        .chain(items(plan))
        .map(|name| key(&name))
}

/// What the pack's checker cannot see: a field left empty, or a name given twice.
pub fn check_words(plan: &Plan) -> Result<(), String> {
    fn empty(name: &str, json: &serde_json::Value) -> Option<String> {
        let in_fields = || json.as_object()?.iter().find_map(|(name, field)| empty(name, field));
        let in_items = || {
            json.as_array()
                .and_then(|all| all.iter().find_map(|item| empty(name, item)).or(all.is_empty().then(|| name.into())))
        };
        json.as_str().filter(|words| phrase(words).is_empty()).map(|_| name.into()).or_else(in_fields).or_else(in_items)
    }
    plan.chosen
        .iter()
        .find_map(|part| empty("it", part))
        .map_or(Ok(()), |name| Err(format!("`{name}` has nothing new in it")))?;
    let (mut seen, deeds) = (BTreeSet::new(), plan.part::<Deeds>(Stage::Deeds).actions.len());
    if plan.stage().is_none() && deeds < MILESTONES.len() {
        return Err("each step of the plot needs an action".into());
    }
    let twice = names(plan).find(|name| !seen.insert(name.clone()));
    twice.map_or(Ok(()), |name| Err(format!("the name “{name}” is used twice, and each must be new")))
}

/// The name that lines use, and any surname. "Captain Ada Frost" is Ada Frost, and "Captain Frost" is left whole.
fn called(person: &Person) -> (String, Option<String>) {
    let is_title = |word: &str| word.ends_with('.') || word.len() < 3 || person.role.contains(&word.to_lowercase());
    match person.name.split(' ').collect::<Vec<_>>()[..] {
        [.., name, surname] if !is_title(name) && name.starts_with(char::is_uppercase) && name != "The" => {
            (name.into(), Some(surname.into()))
        }
        _ => (person.name.clone(), None),
    }
}

/// A scenario with only the traits, values and frames that every built-in one has, and so that the common actions are
/// written for.
fn natures() -> &'static ScenarioSpec {
    static NATURES: OnceLock<ScenarioSpec> = OnceLock::new();
    NATURES.get_or_init(|| {
        let all = Pack::to_play(&[]).map(|pack| pack.scenarios).unwrap_or_default();
        fn shared<T: PartialEq + 'static>(all: &[Scenario], of: fn(&Scenario) -> &Vec<T>) -> impl Iterator<Item = &T> {
            all.first().into_iter().flat_map(of).filter(move |each| all.iter().all(|other| of(other).contains(each)))
        }
        ScenarioSpec {
            traits: shared(&all, |each| &each.traits).cloned().collect(),
            values: shared(&all, |each| &each.values).cloned().collect(),
            frames: words(shared(&all, |each| &each.frames)),
            ..ScenarioSpec::default()
        }
    })
}

/// The fact by which rules know one place or item, such as `item-2`.
fn kind(noun: &str, at: usize) -> (Word, Vec<Word>) {
    (NAMES.kind_attribute.as_str().into(), words([numbered(noun, at)]))
}

fn numbered(noun: &str, at: usize) -> String {
    format!("{noun}-{}", at + 1)
}

fn add_cast(plan: &Plan, scenario: &mut ScenarioSpec) {
    let people = people(plan);
    let roles: BTreeSet<_> = people.iter().map(|person| &person.role).collect();
    scenario.cast = Some(people.len());
    scenario.roles = roles.into_iter().map(|role| RoleSpec { name: role.clone(), ..RoleSpec::default() }).collect();
    for (at, person) in people.iter().enumerate() {
        let ((name, surname), want) = (called(person), numbered("wish", at));
        scenario.characters.push(CharacterSpec {
            name,
            pronouns: person.pronouns.as_str().into(),
            role: person.role.as_str().into(),
            facts: OrderedMap(vec![("want".into(), words([&want])), ("surname".into(), words(surname))]),
            ..CharacterSpec::default()
        });
        scenario.wants.push(WantSpec { name: want, wish: person.wants.clone(), ..WantSpec::default() });
    }
}

fn add_map(plan: &Plan, scenario: &mut ScenarioSpec) {
    let (names, barrier) = (places(plan), plan.part::<Barrier>(Stage::Barrier));
    for area in plan.part::<Map>(Stage::Map).regions {
        let region = Word::from(phrase(&area.name));
        // Regions of one name are one region.
        if scenario.regions.iter().all(|known| known.name != region) {
            let kind = Terrain::of(&area.terrain.to_lowercase()).unwrap_or_default();
            scenario.regions.push(RegionSpec { name: region.clone(), kind, ..RegionSpec::default() });
        }
        for spot in &area.places {
            let (at, purpose) = (scenario.places.len(), phrase(&spot.purpose));
            scenario.places.push(PlaceSpec {
                name: names[at].as_str().into(),
                region: Some(region.clone()),
                purpose: Some(format!("to {}", purpose.trim_start_matches("to ").trim_start_matches("To "))),
                facts: OrderedMap(vec![kind("place", at)]),
                ..PlaceSpec::default()
            });
        }
    }
    for (from, direction, to) in ways(plan) {
        let is_blocked = names[to] == barrier.blocks;
        scenario.ways.push(WaySpec {
            from: names[from].as_str().into(),
            to: names[to].as_str().into(),
            direction,
            barrier: is_blocked.then(|| definite(&barrier.barrier)),
            key: is_blocked.then(|| barrier.key.as_str().into()),
            until: None,
        });
    }
}

fn add_furnishing(plan: &Plan, scenario: &mut ScenarioSpec) {
    for (at, item) in plan.part::<Items>(Stage::Items).items.into_iter().enumerate() {
        let is_for_plot = (NAMES.plot_attribute.as_str().into(), vec![Word::truth(true)]);
        scenario.things.push(ThingSpec {
            name: definite(&item.name).into(),
            description: Some(tidy(&item.description)),
            place: Some(item.place.into()),
            facts: OrderedMap(vec![kind("item", at), is_for_plot]),
            ..ThingSpec::default()
        });
    }
    let factions = plan.part::<Factions>(Stage::Factions).factions;
    let name = |at: usize| definite(&factions[at % factions.len()].name);
    for (at, faction) in factions.iter().enumerate() {
        let place = Some(faction.ground.as_str().into());
        scenario.institutions.push(ThingSpec { name: name(at).into(), place, ..ThingSpec::default() });
        scenario.stances.push(StanceSpec {
            from: name(at + 1).into(),
            to: name(at).into(),
            score: -1,
            line: format!("{}.", capitalised(&phrase(&faction.wrong))),
            gist: format!("the quarrel with {}", name(at)),
        });
    }
}

/// The milestones, and the action that reaches each.
fn plot(plan: &Plan) -> (Vec<MilestoneSpec>, Vec<ActionSpec>) {
    let Outline { beginning, middle, ending } = plan.part(Stage::Outline);
    let (mut milestones, mut actions) = (Vec::new(), Vec::new());
    let deeds = plan.part::<Deeds>(Stage::Deeds).actions;
    for (at, (Deed { item, place, present, past, command }, title)) in
        deeds.iter().zip([beginning, middle, ending]).enumerate()
    {
        let position =
            |names: Vec<String>, name: &String| names.iter().position(|other| other == name).unwrap_or_default();
        // Anyone may do it, whoever the model had in mind.
        let predicate = |words: &str| {
            let names = people(plan).into_iter().flat_map(|person| [person.name.clone(), called(&person).0]);
            let starts = |name: String| {
                Finder::name(&name).find(words).first().filter(|found| found.start == 0).map(|found| found.end)
            };
            let words = phrase(&words[names.chain(["Someone".into()]).find_map(starts).unwrap_or_default()..]);
            words.chars().take(1).flat_map(char::to_lowercase).chain(words.chars().skip(1)).collect::<String>()
        };
        let (step, last) = (MILESTONES[at], at.checked_sub(1).map(|last| MILESTONES[last]));
        let (name, is_ending) = (format!("{}-for-the-{step}", slug(&predicate(command))), at + 1 == MILESTONES.len());
        let reached = |milestone: &str| NAMES.has_reached.replace("{milestone}", milestone);
        let after = last.map(|last| format!(" {}", reached(last))).unwrap_or_default();
        let needs = NAMES
            .holds_item_in_place
            .replace("{item}", &numbered("item", position(items(plan), item)))
            .replace("{place}", &numbered("place", position(places(plan), place)));
        actions.push(ActionSpec {
            name: name.as_str().into(),
            plays: Plays::Onstage,
            aliases: words([present, command].map(|words| format!("{{actor}} {}", predicate(words)))),
            when: Some(format!("{needs}{after} (not {})", reached(step)).into()),
            tags: words(&NAMES.plot_tags),
            weight: 6.0,
            lines: words([format!("{{actor}} {}.", predicate(present))]),
            did: Some(predicate(past).into()),
            gist: Some("the business with {item}".into()),
            asks: words(["What does it cost {actor}?"]),
            effects: vec![impress("witnesses", 2, &predicate(past)), set_condition("?item", "used")],
            ..ActionSpec::default()
        });
        milestones.push(MilestoneSpec {
            name: step.into(),
            title: phrase(&title).into(),
            on: words([name]),
            after: words(last),
            ending: is_ending,
            ..MilestoneSpec::default()
        });
    }
    (milestones, actions)
}

/// Its files have the same names whatever the model has said.
pub fn layer(plan: &Plan) -> Layer {
    let (outline, actions) = plot(plan);
    let mut scenario = ScenarioSpec {
        title: phrase(&plan.part::<Leads>(Stage::Leads).title),
        premise: plan.premise.clone(),
        uses: vec!["imagined".into()],
        outline,
        past_events: Some(30),
        ..natures().clone()
    };
    add_cast(plan, &mut scenario);
    add_map(plan, &mut scenario);
    add_furnishing(plan, &mut scenario);
    let files = [
        ("actions/imagined.ron", actions_file(&actions)),
        ("rules/pack.sift", format!("(pack (format {FORMAT}) (extends built-in))\n")),
        ("scenarios/imagined.ron", write_scenario(&scenario).expect("a scenario is plain data")),
    ];
    Layer::of(files.map(|(path, text)| (path.into(), text)).into())
}
