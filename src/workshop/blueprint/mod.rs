//! A world as the players fill it in, with no syntax. It becomes an ordinary pack.

mod plotted;
mod rolling;
mod starting_points;

pub use plotted::{Approach, Spot, Thing};
pub use rolling::Slot;
pub use starting_points::{Forms, StartingPoint};

use serde::{Deserialize, Serialize};

use crate::pack::spec::{
    self, BondSpec, CharacterSpec, HappenedSpec, OrderedMap, PastKind, ScenarioSpec, StakeKind, StakeSpec, Word,
};
use crate::pack::{FORMAT, LARGEST_CAST, Layer, PRONOUNS_HINT, Pack, ToldEvent, pronoun_forms};
use crate::simulation::{Refusal, require};
use crate::story::{Autoplay, Picking, Story};
use crate::vocabulary::{Kind, attr};
use crate::world::{Id, Sheet};

/// The name of the one scenario in its pack.
pub const SCENARIO: &str = "world";
const SAMPLE_TURNS: usize = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Side {
    #[default]
    Neither,
    /// A rival or a partner, by the kind of stake.
    Chief,
    Decider,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Person {
    pub name: String,
    pub pronouns: String,
    pub role: String,
    pub wish: String,
    pub secret: String,
    pub side: Side,
    /// The name that the events' lines have for them, which follows `name` once that has been typed.
    #[serde(default)]
    pub known_as: String,
}

/// What one person is to another, and the other to them. People go by their places in the list.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bond {
    pub between: [usize; 2],
    pub words: [String; 2],
}

/// What one person once did to another. The other's name follows its words.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Past {
    pub between: [usize; 2],
    pub did: String,
    pub kind: PastKind,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Blueprint {
    /// The starting point that its fields are rolled from.
    pub start: usize,
    pub title: String,
    pub premise: String,
    pub kind: StakeKind,
    pub prize: String,
    pub people: Vec<Person>,
    pub bonds: Vec<Bond>,
    pub history: Vec<Past>,
    pub places: Vec<Spot>,
    pub things: Vec<Thing>,
    /// They are played only if its stake is of the kind that is told.
    pub events: Vec<ToldEvent>,
    /// Each pool's name, and the words that the world has for it.
    pub props: Vec<(String, String)>,
}

/// Typed words on one line, with nothing in them that a story would take for a mention.
fn on_one_line(typed: &str) -> String {
    typed.replace('⟦', "[").replace('⟧', "]").split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The same for words that lines are made from, where a brace would start a placeholder.
fn tidy(typed: &str) -> String {
    on_one_line(typed).replace('{', "(").replace('}', ")")
}

fn text(word: &Word) -> String {
    word.text().unwrap_or_default().into()
}

impl Blueprint {
    /// As much of a scenario as a blueprint can hold.
    pub fn of(spec: &ScenarioSpec) -> Blueprint {
        let stake = spec.stake.clone().unwrap_or_default();
        let place_of = |word: &Word| spec.characters.iter().position(|fixed| Some(&*fixed.name) == word.text());
        let person = |fixed: &CharacterSpec| {
            let is_among = |words: &[Word]| words.iter().any(|word| word.text() == Some(&fixed.name));
            let sides =
                [(Side::Chief, &stake.rivals), (Side::Chief, &stake.partners), (Side::Decider, &stake.deciders)];
            Person {
                name: fixed.name.clone(),
                known_as: fixed.name.clone(),
                pronouns: text(&fixed.pronouns),
                role: text(&fixed.role),
                wish: fixed.wish.as_ref().map(text).unwrap_or_default(),
                secret: fixed.secret.clone(),
                side: sides.into_iter().find(|side| is_among(side.1)).map_or(Side::Neither, |side| side.0),
            }
        };
        let bond = |bond: &BondSpec| {
            let between = [place_of(bond.from.first()?)?, place_of(bond.to.first()?)?];
            Some(Bond { between, words: [bond.role.clone(), bond.back.clone()] })
        };
        let past = |each: &HappenedSpec| {
            Some(Past { between: [place_of(&each.who)?, place_of(&each.to)?], did: each.did.clone(), kind: each.kind })
        };
        Blueprint {
            start: 0,
            title: spec.title.clone(),
            premise: on_one_line(&spec.premise),
            kind: stake.kind,
            prize: stake.prize.as_ref().map(text).unwrap_or_default(),
            people: spec.characters.iter().map(person).collect(),
            bonds: spec.bonds.iter().filter_map(bond).collect(),
            history: spec.history.iter().filter_map(past).collect(),
            places: spec.places.iter().map(|place| Spot::of(place, spec)).collect(),
            things: spec.things.iter().map(|thing| Thing::of(thing, spec)).collect(),
            events: spec.events.iter().filter_map(|event| ToldEvent::of(event, spec)).collect(),
            props: spec
                .words
                .0
                .iter()
                .filter_map(|(pool, entries)| Some((text(pool), text(entries.first()?))))
                .collect(),
        }
    }

    /// The world of a story that was cast from a blueprint, with all that the players have changed in it since.
    pub fn of_story(story: &Story) -> Option<Blueprint> {
        let (world, [layer]) = (story.world(), &story.header().layers[..]) else { return None };
        let spec = spec::read::<ScenarioSpec>(layer.in_folder("scenarios").next()?.2).ok()?.pop()?;
        let mut blueprint =
            Some(Blueprint::of(&spec)).filter(|_| layer.files.len() == 2 && Blueprint::holds_all(&spec))?;

        // The cast was made in the order of the roles, and the characters who came later are after them.
        let mut order: Vec<usize> = (0..spec.characters.len()).collect();
        order.sort_by_key(|&at| spec.characters.iter().position(|fixed| fixed.role == spec.characters[at].role));
        let mut places = order.into_iter();
        let cast: Vec<(usize, Id)> =
            world.all(Kind::Character).zip(0..).map(|(who, next)| (places.next().unwrap_or(next), who)).collect();
        blueprint.people.resize(cast.len(), Person::default());
        for &(at, who) in &cast {
            let (Sheet { name, pronouns, role, wish, secret, .. }, was) =
                (Sheet::of(world, who), &blueprint.people[at]);
            // What the seed dealt is left for the next seed to deal.
            let is_written = |event: Id| world.int(event, attr::YEARS_AGO).is_none();
            let secret =
                if world.reference(who, attr::SECRET).is_some_and(is_written) { secret } else { String::new() };
            let is_dealt = was.wish.is_empty() && world.entity(who).one(attr::WANT).is_some();
            blueprint.people[at] = Person {
                name,
                pronouns,
                role,
                wish: if is_dealt { String::new() } else { wish },
                secret,
                side: was.side,
                known_as: was.known_as.clone(),
            };
        }
        let owner =
            |thing: Id| cast.iter().find(|each| world.reference(thing, attr::OWNER) == Some(each.1)).map(|each| each.0);
        // They too were made in the order in which they were written.
        for (at, place) in world.all(Kind::Place).enumerate() {
            blueprint.places.resize(blueprint.places.len().max(at + 1), Spot::default());
            blueprint.places[at].name = if world.is_gone(place) { String::new() } else { world.name(place) };
        }
        for (at, thing) in world.all(Kind::Item).enumerate() {
            blueprint
                .things
                .resize(blueprint.things.len().max(at + 1), Thing { holder: owner(thing), ..Thing::default() });
            blueprint.things[at].name =
                if world.is_gone(thing) && blueprint.events.is_empty() { String::new() } else { world.name(thing) };
        }
        (blueprint.title, blueprint.premise) =
            (story.title(Id::STORY), world.text(Id::STORY, attr::PREMISE).to_string());
        let mut gone: Vec<usize> = cast.iter().filter(|each| world.is_gone(each.1)).map(|each| each.0).collect();
        gone.sort();
        gone.into_iter().rev().for_each(|at| blueprint.remove_person(at));
        blueprint.follow_names();
        Some(blueprint.without_blanks())
    }

    /// Whether a scenario would lose nothing by being changed as a blueprint.
    pub fn holds_all(spec: &ScenarioSpec) -> bool {
        Blueprint::of(spec).spec() == ScenarioSpec { premise: on_one_line(&spec.premise), ..spec.clone() }
    }

    /// Says what keeps it from being played, if anything does. Rows with no words in them are passed over.
    pub fn check(&self) -> Result<(), Refusal> {
        let differ = |names: Vec<&String>, what: &str| {
            let names: Vec<String> = names.into_iter().map(|name| tidy(name)).filter(|name| !name.is_empty()).collect();
            let is_twice = |(at, name): &(usize, &String)| {
                names[..*at].iter().any(|other| other.to_lowercase() == name.to_lowercase())
            };
            let twice = names.iter().enumerate().find(is_twice);
            twice.map_or(Ok(names.len()), |(_, name)| Err(Refusal(format!("two {what} are called “{name}”"))))
        };
        require(!self.title.trim().is_empty(), "the world needs a title")?;
        let named = differ(self.people.iter().map(|person| &person.name).collect(), "people")?;
        require(named == self.people.len(), "everyone needs a name")?;
        require(named <= LARGEST_CAST, &format!("a world has at most {LARGEST_CAST} people"))?;
        require(self.people.iter().all(|person| pronoun_forms(&person.pronouns).is_some()), PRONOUNS_HINT)?;
        let chief = self.people.iter().filter(|person| person.side == Side::Chief).count();
        self.kind.fault(named, chief).map_or(Ok(()), |fault| Err(Refusal(fault.into())))?;
        require(self.kind == StakeKind::Love || !self.prize.trim().is_empty(), "say what is at stake")?;
        let mut pairs = self.bonds.iter().map(|bond| bond.between).chain(self.history.iter().map(|past| past.between));
        require(
            pairs.all(|[a, b]| a != b && a.max(b) < named),
            "a tie, or something that happened, is between two different people",
        )?;
        differ(self.things.iter().map(|thing| &thing.name).collect(), "things")?;
        require(
            self.kind != StakeKind::Told || self.events.iter().any(|event| !event.line.trim().is_empty()),
            "tell at least one event",
        )?;
        require(
            differ(self.places.iter().map(|place| &place.name).collect(), "places")? >= 2,
            "a world needs at least two places",
        )
    }

    pub fn spec(&self) -> ScenarioSpec {
        let mut whole = self.clone();
        whole.follow_names();
        whole.without_blanks().spelt_out()
    }

    fn spelt_out(&self) -> ScenarioSpec {
        let said = |typed: &str| Some(tidy(typed)).filter(|words| !words.is_empty());
        let name = |at: usize| Word::from(self.people.get(at).map(|person| tidy(&person.name)).unwrap_or_default());
        let on = |side: Side| {
            (0..self.people.len()).filter(|&at| self.people[at].side == side).map(name).collect::<Vec<_>>()
        };
        let (rivals, partners) =
            if self.kind.is_shared() { (vec![], on(Side::Chief)) } else { (on(Side::Chief), vec![]) };
        let character = |person: &Person| CharacterSpec {
            name: tidy(&person.name),
            pronouns: person.pronouns.trim().into(),
            role: said(&person.role).unwrap_or("one of the company".into()).into(),
            wish: said(&person.wish).map(Word::from),
            secret: tidy(&person.secret),
            ..CharacterSpec::default()
        };
        let bond = |Bond { between: [from, to], words: [role, back] }: &Bond| {
            Some(BondSpec {
                from: vec![name(*from)],
                role: said(role)?,
                to: vec![name(*to)],
                back: tidy(back),
                count: 1,
                exclusive: false,
            })
        };
        let happened = |Past { between: [who, to], did, kind }: &Past| {
            Some(HappenedSpec { who: name(*who), did: said(did)?, to: name(*to), kind: *kind, years_ago: None })
        };
        let prop = |(pool, words): &(String, String)| Some((pool.into(), vec![said(words)?.into()]));
        ScenarioSpec {
            title: on_one_line(&self.title),
            premise: on_one_line(&self.premise),
            characters: self.people.iter().map(character).collect(),
            stake: Some(StakeSpec {
                kind: self.kind,
                prize: said(&self.prize).map(Word::from),
                rivals,
                partners,
                deciders: on(Side::Decider),
            }),
            bonds: self.bonds.iter().filter_map(bond).collect(),
            history: self.history.iter().filter_map(happened).collect(),
            words: OrderedMap(self.props.iter().filter_map(prop).collect()),
            ..self.furnished()
        }
    }

    /// Its pack, which lies over the built-in one.
    pub fn layer(&self) -> Result<Layer, Refusal> {
        self.check()?;
        let scenario = spec::write_scenario(&self.spec()).map_err(|error| Refusal(error.to_string()))?;
        let header = format!("(pack (format {FORMAT}) (extends built-in))\n");
        Ok(Layer::of(vec![("rules/pack.sift".into(), header), (format!("scenarios/{SCENARIO}.ron"), scenario)]))
    }

    /// Its pack as the game loads it, or the first thing that the checker has against it.
    pub fn load(&self) -> Result<(Pack, Vec<Layer>), Refusal> {
        let layers = vec![self.layer()?];
        let first_error = |error: crate::sift::Error| {
            Refusal(
                error
                    .diagnostics()
                    .iter()
                    .find(|each| !each.warning)
                    .map(|each| each.message.clone())
                    .unwrap_or_default(),
            )
        };
        Ok((Pack::to_play(&layers).map_err(first_error)?, layers))
    }

    /// A story of it, with its first scene played.
    pub fn sample(&self, seed: u64) -> Result<Story, Refusal> {
        let (pack, layers) = self.load()?;
        let mut story = Story::new(pack.into(), layers, Some(SCENARIO), seed)?;
        Autoplay::ensure_scene(&mut story)?;
        for _ in 0..SAMPLE_TURNS {
            if story.scene_cue().is_none() {
                Autoplay { picking: Picking::Top }.pick(&mut story)?;
            }
        }
        Ok(story)
    }
}
