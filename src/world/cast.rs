//! Casts a new story: its people and their bonds.

use super::{Chance, Id, Purpose, Rulebook, World};
use crate::pack::spec::StakeKind;
use crate::pack::{Role, Scenario};
use crate::sift::Value;
use crate::sift::facts::Fact;
use crate::sift::value::{Attr, Val};
use crate::vocabulary::{Kind, attr};

const TRAITS_EACH: usize = 2;
const VALUES_EACH: usize = 2;
const FRAMES_EACH: usize = 3;

/// Deals from a pool as from a deck, so that all of it is out before any of it comes twice.
struct Deck<'a, T> {
    pool: Vec<&'a T>,
    left: Vec<&'a T>,
}

impl<'a, T> Deck<'a, T> {
    fn new(pool: impl IntoIterator<Item = &'a T>) -> Self {
        Deck { pool: pool.into_iter().collect(), left: Vec::new() }
    }

    fn deal(&mut self, chance: &mut Chance, suits: impl Fn(&T) -> bool) -> Option<&'a T> {
        if !self.left.iter().any(|card| suits(card)) {
            self.left.extend(chance.shuffled(self.pool.iter().copied()));
        }
        self.left.iter().position(|card| suits(card)).map(|at| self.left.remove(at))
    }

    fn hand(&mut self, chance: &mut Chance, size: usize, clash: impl Fn(&T, &T) -> bool) -> Vec<&'a T> {
        let mut hand: Vec<&T> = Vec::new();
        for _ in 0..size {
            let card = self.deal(chance, |card| !hand.iter().any(|held| clash(held, card)));
            hand.extend(card);
        }
        hand
    }
}

struct Person<'a> {
    name: &'a str,
    pronouns: &'a str,
    role: &'a Role,
    given: &'a [(String, Value)],
}

impl Person<'_> {
    fn is(&self, name_or_role: &str) -> bool {
        self.name == name_or_role || self.role.name == name_or_role
    }
}

pub fn cast(world: &mut World, rulebook: &Rulebook) {
    let (scenario, mut chance) = (rulebook.scenario(), Chance::new(rulebook.seed, 0, Purpose::Casting));
    let about = [(attr::NAME, &scenario.title), (attr::SCENARIO, &scenario.name), (attr::PREMISE, &scenario.premise)];
    let about = about.map(|(attr, text)| (attr, world.word(text)));
    world.create(Kind::Story, about.into_iter().chain([(attr::TIME, Val::int(0)), (attr::NUMBER, Val::int(0))]));

    world.set(Id::STORY, attr::STAKE, scenario.stake.as_ref().map(|stake| world.word(&stake.kind.word())));
    scenario.numbers.iter().for_each(|(name, start)| world.set(Id::STORY, world.attr(name), [Val::int(*start)]));

    let people = people(scenario, &mut chance);
    let ids = characters(world, scenario, &people, &mut chance);
    for &source in &ids {
        for &target in ids.iter().filter(|&&target| target != source) {
            world.create(
                Kind::Relationship,
                [(attr::SOURCE, source.val()), (attr::TARGET, target.val()), (attr::CHARGE, Val::int(0))],
            );
        }
    }
    bonds(world, scenario, &people, &ids, &mut chance);

    super::furnish::furnish(world, scenario, &ids, &mut chance);
}

pub(super) fn given(world: &World, facts: &[(String, Value)]) -> Vec<Fact> {
    facts.iter().map(|(attr, value)| (world.attr(attr), world.facts.symbols.share(value))).collect()
}

/// Who is in the cast, in the order of the scenario's roles.
fn people<'a>(scenario: &'a Scenario, chance: &mut Chance) -> Vec<Person<'a>> {
    let fixed = scenario.characters.iter().filter_map(|fixed| {
        let role = scenario.roles.iter().find(|role| role.name == fixed.role)?;
        Some(Person { name: &fixed.name, pronouns: &fixed.pronouns, role, given: &fixed.facts })
    });
    let mut people: Vec<Person> = fixed.collect();
    let names = chance.shuffled(&scenario.names);
    while people.len() < scenario.cast {
        let count = |role: &Role| people.iter().filter(|person| person.role.name == role.name).count();
        let open: Vec<_> = scenario.roles.iter().filter(|role| count(role) < role.most).collect();
        let role = scenario.roles.iter().find(|role| count(role) < role.least).or_else(|| chance.pick(&open).copied());
        // Readers tell names apart by their first letters, and pronouns by there being a mix of them.
        let unused = names.iter().filter(|(name, _)| people.iter().all(|person| person.name != name));
        let name = unused.min_by_key(|(name, pronouns)| {
            let alike = people.iter().any(|person| person.name.chars().next() == name.chars().next());
            (alike, 2 * people.iter().filter(|person| person.pronouns == pronouns).count() >= scenario.cast)
        });
        let Some((role, (name, pronouns))) = role.zip(name) else { break };
        people.push(Person { name, pronouns, role, given: &[] });
    }
    people.sort_by_key(|person| scenario.roles.iter().position(|role| role.name == person.role.name));
    people
}

fn characters(world: &mut World, scenario: &Scenario, people: &[Person], chance: &mut Chance) -> Vec<Id> {
    let (mut surnames, mut wants) = (Deck::new(&scenario.surnames), Deck::new(&scenario.wants));
    let (mut traits, mut values, mut frames) =
        (Deck::new(scenario.traits.iter().flatten()), Deck::new(&scenario.values), Deck::new(&scenario.frames));
    let exclusive = |a: &String, b: &String| scenario.traits.iter().any(|group| group.contains(a) && group.contains(b));
    let mut ids = Vec::new();
    for person in people {
        let mut facts = given(world, person.given);
        let sides = scenario.stake.iter().flat_map(|stake| &stake.sides).filter(|side| person.is(&side.1));
        facts.extend(sides.map(|side| (attr::SIDE, world.word(side.0))));
        let has = |facts: &[Fact], attr: Attr| facts.iter().any(|fact| fact.0 == attr);
        let is_after_it =
            facts.contains(&(attr::SIDE, world.word("rival"))) && !has(&facts, attr::WISH) && !has(&facts, attr::WANT);
        let prize = scenario
            .stake
            .as_ref()
            .filter(|stake| is_after_it && stake.kind != StakeKind::Blame)
            .and_then(|stake| stake.prize.as_ref());
        facts.extend(
            prize
                .into_iter()
                .flat_map(|prize| [(attr::WISH, world.word(prize)), (attr::WANT, world.word("the-stake"))]),
        );
        let has_wish = has(&facts, attr::WISH);
        let mut unless_given = |attr: Attr, values: Vec<Val>| {
            if facts.iter().all(|fact| fact.0 != attr) {
                facts.extend(values.into_iter().map(|value| (attr, value)));
            }
        };
        let words = |words: Vec<&String>| words.into_iter().map(|word| world.word(word)).collect();
        unless_given(attr::SURNAME, words(surnames.hand(chance, 1, String::eq)));
        unless_given(attr::TRAIT, words(traits.hand(chance, TRAITS_EACH, exclusive)));
        unless_given(attr::VALUE, words(values.hand(chance, VALUES_EACH, String::eq)));
        unless_given(attr::FRAME, words(frames.hand(chance, FRAMES_EACH, String::eq)));
        let (young, old) = person.role.age;
        unless_given(attr::AGE, vec![Val::int(young + chance.below((old - young + 1) as usize) as i64)]);
        let want = match person.given.iter().find(|fact| fact.0 == "want") {
            Some((_, name)) => scenario.wants.iter().find(|want| *name == Value::from(&*want.name)),
            None if has_wish => None,
            None => wants.deal(chance, |want| want.roles.is_empty() || want.roles.contains(&person.role.name)),
        };
        unless_given(attr::WANT, words(want.iter().map(|want| &want.name).collect()));
        unless_given(attr::WISH, words(want.iter().map(|want| &want.wish).collect()));
        facts.extend(
            [(attr::NAME, person.name), (attr::PRONOUNS, person.pronouns), (attr::ROLE, &person.role.name)]
                .map(|(a, w)| (a, world.word(w))),
        );
        facts.extend(given(world, &person.role.facts));
        ids.push(world.create(Kind::Character, facts));
    }
    ids
}

fn bonds(world: &mut World, scenario: &Scenario, people: &[Person], ids: &[Id], chance: &mut Chance) {
    let having = |roles: &[String]| -> Vec<Id> {
        people
            .iter()
            .zip(ids)
            .filter(|(person, _)| roles.is_empty() || roles.iter().any(|each| person.is(each)))
            .map(|(_, &id)| id)
            .collect()
    };
    for bond in &scenario.bonds {
        let (mut taken, givers) = (Vec::new(), having(&bond.from));
        let mut deck = Deck::new(&givers);
        for to in chance.shuffled(having(&bond.to)) {
            if taken.len() >= bond.count.saturating_mul(2) || bond.exclusive && taken.contains(&to) {
                continue;
            }
            let unrelated = |from: Id| {
                world.relationship(from, to).is_some_and(|pair| world.entity(pair).one(attr::ROLE).is_none())
            };
            let Some(&from) = deck.deal(chance, |&from| unrelated(from) && !(bond.exclusive && taken.contains(&from)))
            else {
                continue;
            };
            taken.extend([from, to]);
            for (source, target, role) in [(from, to, &bond.role), (to, from, &bond.back)] {
                if let Some(pair) = world.relationship(source, target).filter(|_| !role.is_empty()) {
                    world.add(pair, attr::ROLE, world.word(role));
                }
            }
        }
    }
}
