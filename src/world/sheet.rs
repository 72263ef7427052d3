//! Characters and relationships, as the players edit them.

use super::{Chance, Id, Rulebook, World};
use crate::pack::{PRONOUNS_HINT, pronoun_forms};
use crate::sift::value::{Attr, Val};
use crate::vocabulary::{Kind, attr};

const LONGEST_WORDS: usize = 120;
const LONGEST_SECRET: usize = 500;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sheet {
    pub name: String,
    pub surname: String,
    pub pronouns: String,
    pub age: i64,
    pub role: String,
    /// What they want, in words.
    pub wish: String,
    /// What they hide, as it follows their name.
    pub secret: String,
    pub traits: Vec<String>,
    pub values: Vec<String>,
    pub frames: Vec<String>,
    /// Which of the faces that the story's seed gives is theirs.
    pub portrait: usize,
}

/// A change to what one character is to another, and to what they think of them.
#[derive(Clone, Debug, PartialEq)]
pub struct Tie {
    pub holder: Id,
    pub of: Id,
    /// What the holder is to the other, and what the other is to the holder.
    pub roles: [Vec<String>; 2],
    pub forgotten: Vec<Id>,
    /// A new impression: its score, and what the other once did to earn it.
    pub feeling: Option<(i64, String)>,
}

/// Someone who comes into a story that is under way.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Arrival {
    pub sheet: Sheet,
    /// How they come in, if a scene is open.
    pub line: String,
    /// Whom they know, what the two think of each other, and what the newcomer once did to bring that about.
    pub ties: Vec<(Id, i64, String)>,
}

impl Tie {
    /// One that changes nothing.
    pub fn of(world: &World, holder: Id, of: Id) -> Tie {
        let roles = |a, b| world.relationship(a, b).map(|pair| world.words(pair, attr::ROLE)).unwrap_or_default();
        Tie { holder, of, roles: [roles(holder, of), roles(of, holder)], forgotten: Vec::new(), feeling: None }
    }
}

impl Sheet {
    pub fn of(world: &World, who: Id) -> Sheet {
        let [name, surname, pronouns, role, wish] = [attr::NAME, attr::SURNAME, attr::PRONOUNS, attr::ROLE, attr::WISH]
            .map(|attr| world.stored(who, attr).into_owned());
        let [traits, values, frames] = [attr::TRAIT, attr::VALUE, attr::FRAME].map(|attr| world.words(who, attr));
        let (age, portrait) = (world.int(who, attr::AGE).unwrap_or(40), world.portrait(who));
        let secret = world
            .reference(who, attr::SECRET)
            .map(|event| world.render(&world.did(event)).to_string())
            .unwrap_or_default();
        Sheet { name, surname, pronouns, age, role, wish, secret, traits, values, frames, portrait }
    }

    /// Somebody who would fit the scenario, and has a name that nobody has yet if there is one.
    pub fn newcomer(world: &World, rulebook: &Rulebook) -> Sheet {
        let (scenario, cast) = (rulebook.scenario(), world.all(Kind::Character).len());
        let mut chance = Chance::new(rulebook.seed, cast as i64, super::Purpose::Casting);
        let is_new = |attr, word: &str| world.all(Kind::Character).all(|who| world.stored(who, attr) != word);
        let named = chance.shuffled(&scenario.names).into_iter().find(|(name, _)| is_new(attr::NAME, name));
        let (name, pronouns) = named.cloned().unwrap_or((String::new(), "they".into()));
        let surname = chance.shuffled(&scenario.surnames).into_iter().find(|surname| is_new(attr::SURNAME, surname));
        let role = scenario.roles.iter().max_by_key(|role| role.most);
        let groups = chance.shuffled(&scenario.traits).into_iter().take(2);
        let traits = groups.filter_map(|group| chance.pick(group).cloned()).collect();
        let mut some = |pool: &[String], n| chance.shuffled(pool.iter().cloned()).into_iter().take(n).collect();
        Sheet {
            name,
            surname: surname.cloned().unwrap_or_default(),
            pronouns,
            age: role.map_or(40, |role| role.age.0.midpoint(role.age.1)),
            role: role.map(|role| role.name.clone()).unwrap_or_default(),
            wish: String::new(),
            secret: String::new(),
            traits,
            values: some(&scenario.values, 2),
            frames: some(&scenario.frames, 3),
            portrait: cast,
        }
    }

    pub fn check(&self) -> Result<(), String> {
        let mut typed =
            [&self.name, &self.surname, &self.role, &self.wish].into_iter().chain(&self.traits).chain(&self.values);
        let problems = [
            (self.name.trim().is_empty(), "a character needs a name".into()),
            (pronoun_forms(&self.pronouns).is_none(), PRONOUNS_HINT.into()),
            (self.secret.chars().count() > LONGEST_SECRET, format!("a secret has at most {LONGEST_SECRET} letters")),
            (!(0..=999).contains(&self.age), "an age is from 0 to 999".into()),
            (
                typed.clone().any(|words| words.chars().count() > LONGEST_WORDS),
                format!("each of these has at most {LONGEST_WORDS} letters"),
            ),
            (
                typed.any(|words| words.contains(|c: char| c.is_control() || "⟦⟧".contains(c))),
                "none of these can hold a line break, ⟦ or ⟧".into(),
            ),
        ];
        problems.into_iter().find(|problem| problem.0).map_or(Ok(()), |problem| Err(problem.1))
    }

    pub fn write(&self, world: &mut World, rulebook: &Rulebook, who: Id) {
        let (scenario, old) = (rulebook.scenario(), Sheet::of(world, who));
        let words = |world: &mut World, attr: Attr, words: &[String]| {
            let kept = words.iter().map(|word| word.trim()).filter(|word| !word.is_empty());
            world.set(who, attr, kept.map(|word| world.word(word)).collect::<Vec<_>>());
        };
        if world.stored(who, attr::WISH) != self.wish {
            world.set(who, attr::FIRST_WISH, []);
        }
        let single = [(attr::NAME, &self.name), (attr::SURNAME, &self.surname), (attr::PRONOUNS, &self.pronouns)];
        for (attr, word) in single.into_iter().chain([(attr::ROLE, &self.role), (attr::WISH, &self.wish)]) {
            words(world, attr, std::slice::from_ref(word));
        }
        for (attr, many) in [(attr::TRAIT, &self.traits), (attr::VALUE, &self.values), (attr::FRAME, &self.frames)] {
            words(world, attr, many);
        }
        if old.wish != self.wish {
            let want = scenario.wants.iter().find(|want| want.wish == self.wish).map(|want| want.name.clone());
            words(world, attr::WANT, want.as_slice());
        }
        if old.role != self.role {
            let facts = |name: &str| scenario.roles.iter().find(|role| role.name == name).map(|role| &role.facts[..]);
            let [gone, gained] =
                [&old.role, &self.role].map(|role| super::cast::given(world, facts(role).unwrap_or_default()));
            world.edit(who, gone, gained);
        }
        world.set(who, attr::AGE, [Val::int(self.age)]);
        world.set(who, attr::PORTRAIT, [Val::int(self.portrait as u32 as i64)]);
    }
}

impl World {
    /// Which face a character has: the one chosen for them, or else the one for their place in the cast.
    pub fn portrait(&self, who: Id) -> usize {
        let chosen = self.int(who, attr::PORTRAIT).map(|number| number as u32 as usize);
        chosen.or_else(|| self.all(Kind::Character).position(|other| other == who)).unwrap_or_default()
    }

    /// Makes a character who has nothing yet but a relationship with everyone, and once play has begun, a place.
    pub fn admit(&mut self, chance: &mut Chance) -> Id {
        let others: Vec<Id> = self.all(Kind::Character).collect();
        let has_begun = self.all(Kind::Scene).len() > 0;
        let place = self.away_from(None, chance).filter(|_| has_begun);
        let who = self.create(Kind::Character, []);
        place.into_iter().for_each(|place| self.settle(who, place, None));
        for (source, target) in others.into_iter().flat_map(|other| [(who, other), (other, who)]) {
            self.create(
                Kind::Relationship,
                [(attr::SOURCE, source.val()), (attr::TARGET, target.val()), (attr::CHARGE, Val::int(0))],
            );
        }
        who
    }
}
