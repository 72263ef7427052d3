//! Fills a blueprint's fields by chance, with words that suit its starting point.

use super::{Blueprint, Bond, Forms, Past, Person, StartingPoint};
use crate::pack::PRONOUNS;
use crate::world::{Chance, Purpose};

/// One field. Those of a list go by their places in it, and one just past its end makes a new row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slot {
    Title,
    Premise,
    Prize,
    Name(usize),
    Role(usize),
    Wish(usize),
    Secret(usize),
    Tie(usize),
    Past(usize),
    Place(usize),
    Thing(usize),
    Prop(usize),
}

impl StartingPoint {
    /// All its words for a kind of field: those of its world, and then its spares.
    fn words(&self, field: &str) -> Vec<String> {
        let world = Blueprint::of(&self.world);
        let people = world.people.into_iter();
        let own: Vec<String> = match field {
            "title" => vec![world.title],
            "premise" => vec![world.premise],
            "prize" => vec![world.prize],
            "role" => people.map(|person| person.role).collect(),
            "wish" => people.map(|person| person.wish).collect(),
            "secret" => people.map(|person| person.secret).collect(),
            "place" => world.places.into_iter().map(|place| place.name).collect(),
            "thing" => world.things.into_iter().map(|thing| thing.name).collect(),
            _ if PRONOUNS.contains(&field) => {
                people.filter(|person| person.pronouns == field).map(|person| person.name).collect()
            }
            _ => world.props.into_iter().filter(|prop| prop.0 == field).map(|prop| prop.1).collect(),
        };
        let spares = self.spares.get(field).into_iter().flatten().map(|words| super::tidy(words));
        own.into_iter().chain(spares).filter(|words| !words.is_empty()).collect()
    }
}

impl Blueprint {
    /// One of the starting points, as it was written.
    pub fn starting_from(start: usize) -> Blueprint {
        Blueprint { start, ..Blueprint::of(&StartingPoint::all()[start].world) }.with_every_prop()
    }

    /// The same, with a row for each of the props that the editor offers.
    pub fn with_every_prop(mut self) -> Blueprint {
        let missing = Forms::get().props.iter().filter(|prop| self.props.iter().all(|own| own.0 != prop.0));
        let missing: Vec<_> = missing.map(|prop| (prop.0.clone(), String::new())).collect();
        self.props.extend(missing);
        self
    }

    /// Any starting point, with other people in it.
    pub fn by_chance(seed: u64) -> Blueprint {
        let mut chance = Chance::new(seed, 0, Purpose::Casting);
        let mut blueprint = Blueprint::starting_from(chance.below(StartingPoint::all().len()));
        let people = (0..blueprint.people.len()).map(Slot::Name);
        let slots: Vec<Slot> =
            [Slot::Title].into_iter().chain(people).chain((0..blueprint.history.len()).map(Slot::Past)).collect();
        slots.into_iter().for_each(|slot| blueprint.roll(slot, chance.salt()));
        blueprint
    }

    /// Words for a kind of field that are not among those `taken`. Another starting point lends some if its own are spent.
    fn draw<'a>(&self, field: &str, taken: impl Iterator<Item = &'a String>, chance: &mut Chance) -> Option<String> {
        let (all, taken) = (StartingPoint::all(), taken.collect::<Vec<_>>());
        let starts = all.get(self.start).into_iter().chain(chance.shuffled(all));
        let unused = |start: &StartingPoint| {
            start.words(field).into_iter().filter(|words| !taken.contains(&words)).collect::<Vec<_>>()
        };
        chance.pick(&starts.map(unused).find(|words| !words.is_empty())?).cloned()
    }

    fn two_people(&self, chance: &mut Chance) -> [usize; 2] {
        let order = chance.shuffled(0..self.people.len());
        [0, 1].map(|at| order.get(at).copied().unwrap_or_default())
    }

    pub fn roll(&mut self, slot: Slot, seed: u64) {
        let mut chance = Chance::new(seed, 0, Purpose::Casting);
        self.make_room(slot, &mut chance);
        let of_people = |field: fn(&Person) -> &String| self.people.iter().map(field).collect::<Vec<_>>();
        let (field, taken) = match slot {
            Slot::Title => ("title".into(), vec![&self.title]),
            Slot::Premise => ("premise".into(), vec![&self.premise]),
            Slot::Prize => ("prize".into(), vec![&self.prize]),
            Slot::Name(at) => {
                let pronouns = PRONOUNS.into_iter().find(|usual| *usual == self.people[at].pronouns);
                (pronouns.unwrap_or("they").into(), of_people(|person| &person.name))
            }
            Slot::Role(_) => ("role".into(), of_people(|person| &person.role)),
            Slot::Wish(_) => ("wish".into(), of_people(|person| &person.wish)),
            Slot::Secret(_) => ("secret".into(), of_people(|person| &person.secret)),
            Slot::Past(at) => (
                format!("{:?}", self.history[at].kind).to_lowercase(),
                self.history.iter().map(|past| &past.did).collect(),
            ),
            Slot::Place(_) => ("place".into(), self.places.iter().map(|place| &place.name).collect()),
            Slot::Thing(_) => ("thing".into(), self.things.iter().map(|thing| &thing.name).collect()),
            Slot::Prop(at) => (self.props[at].0.clone(), vec![&self.props[at].1]),
            Slot::Tie(at) => {
                let others: Vec<_> = Forms::get().ties.iter().filter(|tie| tie.0 != self.bonds[at].words[0]).collect();
                return chance.pick(&others).into_iter().for_each(|&tie| self.bonds[at].words = tie.clone().into());
            }
        };
        if let Some(words) = self.draw(&field, taken.into_iter(), &mut chance) {
            *self.words(slot) = words;
        }
    }

    /// Adds the row that a slot is in, if it is just past the end of its list.
    fn make_room(&mut self, slot: Slot, chance: &mut Chance) {
        match slot {
            Slot::Name(at) if at == self.people.len() => {
                self.people
                    .push(Person { pronouns: PRONOUNS[chance.below(PRONOUNS.len())].into(), ..Person::default() });
                self.roll(Slot::Role(at), chance.salt());
            }
            Slot::Tie(at) if at == self.bonds.len() => {
                self.bonds.push(Bond { between: self.two_people(chance), ..Bond::default() })
            }
            Slot::Past(at) if at == self.history.len() => {
                self.history.push(Past { between: self.two_people(chance), ..Past::default() })
            }
            Slot::Place(at) if at == self.places.len() => self.places.push(Default::default()),
            Slot::Thing(at) if at == self.things.len() => self.things.push(Default::default()),
            _ => {}
        }
    }

    /// What is typed in a field.
    pub fn words(&mut self, slot: Slot) -> &mut String {
        match slot {
            Slot::Title => &mut self.title,
            Slot::Premise => &mut self.premise,
            Slot::Prize => &mut self.prize,
            Slot::Name(at) => &mut self.people[at].name,
            Slot::Role(at) => &mut self.people[at].role,
            Slot::Wish(at) => &mut self.people[at].wish,
            Slot::Secret(at) => &mut self.people[at].secret,
            Slot::Tie(at) => &mut self.bonds[at].words[0],
            Slot::Past(at) => &mut self.history[at].did,
            Slot::Place(at) => &mut self.places[at].name,
            Slot::Thing(at) => &mut self.things[at].name,
            Slot::Prop(at) => &mut self.props[at].1,
        }
    }
}
