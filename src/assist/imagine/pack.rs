//! Writes what has been imagined so far as an ordinary pack.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use super::parts::{Area, Barrier, Cast, Deed, Deeds, Factions, Items, Leads, Map, Outline, Person, Spot};
use super::{Plan, Stage};
use crate::assist::sentence::{definite, phrase, tidy};
use crate::assist::source::{column, list, raw, record, slug, string, strings};
use crate::pack::{FORMAT, Layer, Pack, Scenario};
use crate::prose::Finder;
use crate::world::capitalised;

const MILESTONES: [&str; 3] = ["beginning", "middle", "ending"];
/// From the first place of a region to its others, and from the first region's places to the other regions.
const WITHIN: [&str; 2] = ["East", "South"];
const BETWEEN: [&str; 2] = ["NorthWest", "NorthEast"];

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
fn ways(plan: &Plan) -> Vec<(usize, &'static str, usize)> {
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

/// The traits, values and frames that every built-in scenario has, and so that the common actions are written for.
fn natures() -> &'static [(&'static str, String); 3] {
    static NATURES: OnceLock<[(&str, String); 3]> = OnceLock::new();
    NATURES.get_or_init(|| {
        let all = Pack::to_play(&[]).map(|pack| pack.scenarios).unwrap_or_default();
        fn shared<T: PartialEq + 'static>(all: &[Scenario], of: fn(&Scenario) -> &Vec<T>) -> impl Iterator<Item = &T> {
            all.first().into_iter().flat_map(of).filter(move |each| all.iter().all(|other| of(other).contains(each)))
        }
        [
            ("traits", list(shared(&all, |each| &each.traits).map(strings))),
            ("values", strings(shared(&all, |each| &each.values))),
            ("frames", strings(shared(&all, |each| &each.frames))),
        ]
    })
}

fn cast(plan: &Plan) -> [(&'static str, String); 4] {
    let people = people(plan);
    let roles: BTreeSet<_> = people.iter().map(|person| &person.role).collect();
    let want = |at: usize| string(&format!("wish-{}", at + 1));
    let character = |(at, person): (usize, &Person)| {
        let ((name, surname), [pronouns, role]) =
            (called(person), [&person.pronouns, &person.role].map(|word| string(word)));
        let facts = format!(r#"{{"want": [{}], "surname": {}}}"#, want(at), strings(surname));
        format!("Character(name: {}, pronouns: {pronouns}, role: {role}, facts: {facts})", string(&name))
    };
    [
        ("cast", people.len().to_string()),
        ("roles", column(roles.iter().map(|role| format!("Role(name: {})", string(role))))),
        (
            "wants",
            column(
                people
                    .iter()
                    .enumerate()
                    .map(|(at, person)| format!("Want(name: {}, wish: {})", want(at), string(&person.wants))),
            ),
        ),
        ("characters", column(people.iter().enumerate().map(character))),
    ]
}

fn map(plan: &Plan) -> [(&'static str, String); 3] {
    let (regions, names, barrier) =
        (plan.part::<Map>(Stage::Map).regions, places(plan), plan.part::<Barrier>(Stage::Barrier));
    let spots = regions.iter().flat_map(|region| region.places.iter().map(move |place| (region, place)));
    let place = |(at, (region, place)): (usize, (&Area, &Spot))| {
        let purpose = phrase(&place.purpose);
        let purpose = format!("to {}", purpose.trim_start_matches("to ").trim_start_matches("To "));
        let [name, region, purpose] = [&names[at], &phrase(&region.name), &purpose].map(|words| string(words));
        format!(r#"Place(name: {name}, region: {region}, purpose: {purpose}, facts: {{"kind": ["place-{}"]}})"#, at + 1)
    };
    let way = |(from, direction, to): (usize, &str, usize)| {
        let lock = format!(", barrier: {}, key: {}", string(&definite(&barrier.barrier)), string(&barrier.key));
        let lock = if names[to] == barrier.blocks { &lock } else { "" };
        format!("Way(from: {}, direction: {direction}, to: {}{lock})", string(&names[from]), string(&names[to]))
    };
    // Regions of one name are one region.
    let mut seen = BTreeSet::new();
    let firsts = regions.iter().filter(|region| seen.insert(phrase(&region.name)));
    let region = |region: &Area| {
        format!("Region(name: {}, kind: {})", string(&phrase(&region.name)), capitalised(&region.terrain))
    };
    [
        ("regions", column(firsts.map(region))),
        ("places", column(spots.enumerate().map(place))),
        ("ways", column(ways(plan).into_iter().map(way))),
    ]
}

fn furnishing(plan: &Plan) -> [(&'static str, String); 3] {
    let (items, factions) = (plan.part::<Items>(Stage::Items).items, plan.part::<Factions>(Stage::Factions).factions);
    let things = items.iter().zip(1..).map(|(item, number)| {
        let [name, description, place] = [&definite(&item.name), &tidy(&item.description), &item.place].map(|words| string(words));
        format!(r#"Thing(name: {name}, description: {description}, place: {place}, facts: {{"kind": ["item-{number}"], "plot": [true]}})"#)
    });
    let name = |at: usize| definite(&factions[at % factions.len()].name);
    let stance = |at: usize| {
        let (line, gist) =
            (format!("{}.", capitalised(&phrase(&factions[at].wrong))), format!("the quarrel with {}", name(at)));
        let [from, to, line, gist] = [name(at + 1), name(at), line, gist].map(|words| string(&words));
        format!("Stance(from: {from}, to: {to}, score: -1, line: {line}, gist: {gist})")
    };
    let institution =
        |at: usize| format!("Thing(name: {}, place: {})", string(&name(at)), string(&factions[at].ground));
    [
        ("things", column(things)),
        ("institutions", column((0..factions.len()).map(institution))),
        ("stances", column((0..factions.len()).map(stance))),
    ]
}

/// The milestones, and the action that reaches each.
fn plot(plan: &Plan) -> (Vec<String>, Vec<String>) {
    let Outline { beginning, middle, ending } = plan.part(Stage::Outline);
    let (mut milestones, mut actions) = (Vec::new(), Vec::new());
    let deeds = plan.part::<Deeds>(Stage::Deeds).actions;
    for (at, (Deed { item, place, present, past, command }, title)) in
        deeds.iter().zip([beginning, middle, ending]).enumerate()
    {
        let number =
            |names: Vec<String>, name: &String| names.iter().position(|other| other == name).unwrap_or_default() + 1;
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
        let after = last.map(|last| format!(" (reached {last})")).unwrap_or_default();
        let needs = format!(
            "(is-the ?item item-{}) (has ?actor ?item) (is-in ?actor place-{})",
            number(items(plan), item),
            number(places(plan), place)
        );
        let impress =
            format!(r#"Impress(of: "?actor", on: "witnesses", score: 2, label: {})"#, string(&predicate(past)));
        let fields = [
            ("name", string(&name)),
            ("plays", "Onstage".into()),
            ("aliases", strings([present, command].map(|words| format!("{{actor}} {}", predicate(words))))),
            ("when", raw(&format!("{needs}{after} (not (reached {step}))"))),
            ("tags", strings(["public", "turning-point"])),
            ("weight", "6".into()),
            ("lines", strings([format!("{{actor}} {}.", predicate(present))])),
            ("did", string(&predicate(past))),
            ("gist", string("the business with {item}")),
            ("asks", strings(["What does it cost {actor}?"])),
            ("effects", column([impress, r#"Set(on: "?item", attribute: "condition", value: "used")"#.into()])),
        ];
        actions.push(record("Action", &fields));
        let (title, on, after) = (string(&phrase(&title)), strings([name]), strings(last));
        milestones.push(format!(
            r#"Milestone(name: "{step}", title: {title}, on: {on}, after: {after}, ending: {is_ending})"#
        ));
    }
    (milestones, actions)
}

/// Its files have the same names whatever the model has said.
pub fn layer(plan: &Plan) -> Layer {
    let (milestones, actions) = plot(plan);
    let title = phrase(&plan.part::<Leads>(Stage::Leads).title);
    let mut fields =
        vec![("title", string(&title)), ("premise", string(&plan.premise)), ("uses", strings(["imagined"]))];
    fields.extend(cast(plan).into_iter().chain(natures().clone()).chain(map(plan)).chain(furnishing(plan)));
    fields.extend([("outline", column(milestones)), ("past_events", "30".into())]);
    let files = [
        (
            "actions/imagined.ron",
            format!("[\n{}]\n", actions.iter().map(|action| format!("{action},\n")).collect::<String>()),
        ),
        ("rules/pack.sift", format!("(pack (format {FORMAT}) (extends built-in))\n")),
        ("scenarios/imagined.ron", record("Scenario", &fields) + "\n"),
    ];
    Layer { origin: String::new(), files: files.map(|(path, text)| (path.into(), text)).into() }
}
