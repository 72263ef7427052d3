//! Gives a new story its map, its things and its factions.

use super::cast::given;
use super::{Chance, Id, Impression, World, mention};
use crate::pack::{Holder, Scenario, Stance, Thing};
use crate::sift::value::Val;
use crate::vocabulary::{Kind, Played, Tag, attr};

const INSTITUTIONS: usize = 4;

pub(super) fn furnish(world: &mut World, scenario: &Scenario, cast: &[Id], chance: &mut Chance) {
    let drawn = chance.shuffled(scenario.institutions.iter().enumerate()).into_iter().take(INSTITUTIONS);
    let factions: Vec<(usize, Id)> = drawn.map(|(number, each)| (number, thing(world, each))).collect();
    for some in cast.chunks(factions.len().max(1)) {
        for (&who, (_, faction)) in some.iter().zip(chance.shuffled(&factions)) {
            world.set(who, attr::MEMBER_OF, [faction.val()]);
        }
    }
    let places = places(world, scenario);
    for &(number, faction) in &factions {
        world.set(faction, attr::GROUND, scenario.institutions[number].place.map(|at| places[at].val()));
    }
    let things: Vec<Id> = scenario.things.iter().map(|each| thing(world, each)).collect();
    for (each, &id) in scenario.things.iter().zip(&things) {
        let at = match &each.holder {
            Some(Holder::Thing(container)) => Some(things[*container]),
            Some(Holder::Person(name)) => {
                let is_called =
                    |&who: &Id| [attr::ROLE, attr::NAME].iter().any(|&attr| world.stored(who, attr) == *name);
                let owner = chance.pick(&cast.iter().copied().filter(is_called).collect::<Vec<_>>()).copied();
                world.set(id, attr::OWNER, owner.map(Id::val));
                // The role may not have been cast.
                owner.or(places.get(each.place.unwrap_or_default()).copied())
            }
            None => each.place.map(|at| places[at]),
        };
        at.into_iter().for_each(|at| world.relocate(id, at, None));
    }
    for way in &scenario.ways {
        let mut facts = vec![
            (attr::FROM, places[way.from].val()),
            (attr::TO, places[way.to].val()),
            (attr::DIRECTION, world.word(way.direction.word())),
        ];
        facts.extend(way.barrier.iter().flat_map(|name| [(attr::NAME, world.word(name)), (attr::BLOCKED, Val::TRUE)]));
        world.create(Kind::Way, facts.into_iter().chain(way.key.map(|key| (attr::KEY, things[key].val()))));
    }
    let faction = |number: usize| factions.iter().find(|drawn| drawn.0 == number).map(|drawn| drawn.1);
    for stance in &scenario.stances {
        faction(stance.from)
            .zip(faction(stance.to))
            .into_iter()
            .for_each(|ends| take_stance(world, scenario, stance, ends));
    }
}

fn thing(world: &mut World, thing: &Thing) -> Id {
    let own = [(attr::NAME, world.word(&thing.name)), (attr::TYPE, world.word(&thing.kind))];
    let (id, facts) = (world.new_id(), given(world, &thing.facts));
    world.edit(id, [], facts.into_iter().chain(own));
    id
}

fn places(world: &mut World, scenario: &Scenario) -> Vec<Id> {
    let mut regions = Vec::new();
    for region in &scenario.regions {
        let numbers = [(attr::SIZE, region.size), (attr::ROUGHNESS, region.roughness), (attr::DENSITY, region.density)];
        let mut facts = vec![(attr::NAME, world.word(&region.name)), (attr::TERRAIN, world.word(&region.kind.word()))];
        facts.extend(region.lies.map(|direction| (attr::DIRECTION, world.word(direction.word()))));
        regions.push(world.create(Kind::Region, facts.into_iter().chain(numbers.map(|(attr, n)| (attr, Val::int(n))))));
    }
    let place = |place: &crate::pack::Place| {
        let own = [(attr::NAME, world.word(&place.name))]
            .into_iter()
            .chain(place.region.map(|at| (attr::REGION, regions[at].val())));
        world.create(Kind::Place, given(world, &place.facts).into_iter().chain(own))
    };
    scenario.places.iter().map(place).collect()
}

/// A stance is an event before all others, which nobody did and everybody knows of.
fn take_stance(world: &mut World, scenario: &Scenario, stance: &Stance, (from, to): (Id, Id)) {
    let label = world.word(&format!("belongs to {}", mention(to)));
    let words = [
        (attr::EVENT_TYPE, Kind::Stance.val()),
        (attr::TAG, Tag::Stance.val()),
        (attr::TAG, Tag::Public.val()),
        (attr::PHASE, Played::Backstory.val()),
    ];
    let numbers =
        [(attr::YEARS_AGO, scenario.past_years as i64), (attr::TIME, -1_000_000), (attr::FORCE, stance.score.abs())];
    let mut facts =
        vec![(attr::TEXT, world.word(&stance.line)), (attr::GIST, world.word(&stance.gist)), (attr::DID, label)];
    facts.extend(words.into_iter().chain(numbers.map(|(attr, n)| (attr, Val::int(n)))));
    let about = world.create(Kind::Event, facts);
    world.create(
        Kind::Stance,
        [
            (attr::FROM, from.val()),
            (attr::TO, to.val()),
            (attr::SCORE, Val::int(stance.score)),
            (attr::CAUSE, about.val()),
        ],
    );
    let [ours, theirs] = [from, to].map(|faction| world.members(faction).collect::<Vec<_>>());
    for (&holder, &of) in ours.iter().flat_map(|holder| theirs.iter().map(move |of| (holder, of))) {
        world.impress(
            &Impression { holder, of, score: stance.score, about, heard_from: None, reading: false },
            label,
            about,
        );
    }
}

impl World {
    pub fn members(&self, faction: Id) -> impl Iterator<Item = Id> + use<'_> {
        self.all(Kind::Character).filter(move |&who| self.entity(who).has(attr::MEMBER_OF, faction.val()))
    }
}
