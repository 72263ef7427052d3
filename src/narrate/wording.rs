//! Binds a pack's templates to the people and things of one moment.

use super::citing::Saying;
use super::grammar::years_ago;
use super::recall::Citing;
use super::{in_words, listed};
use crate::pack::{Action, Column, Effect, Operand, Pack, Piece, Placeholder, Plot, Pools, Template, WordForm};
use crate::sift::value::Val;
use crate::vocabulary::{Kind, Played, attr};
use crate::world::{
    By, Care, Form, Id, Mention, Occasion, Part, Phase, Purpose, Rulebook, World, capitalised, mention, mix, name_hash,
};

/// What a placeholder stands for.
#[derive(Clone, Debug)]
pub enum Bound {
    Entity(Id),
    /// Stored words.
    Words(String),
}

impl Bound {
    pub fn of(world: &World, value: Val, reference: bool) -> Bound {
        match value.as_int() {
            Some(id) if reference => Bound::Entity(Id(id)),
            Some(number) => Bound::Words(in_words(number)),
            None => Bound::Words(world.facts.symbols.show(value).into()),
        }
    }
}

/// Where the words will be read, which decides whether a pronoun can be trusted.
#[derive(Clone, Copy, PartialEq)]
pub enum Voice {
    /// As they stand: every pronoun is as its writer meant it.
    Line,
    /// After the actor's name in some other line: anyone else may need naming.
    Did,
    /// Anywhere in some other line: anyone may need naming.
    Gist,
}

#[derive(Clone)]
pub struct Wording<'a> {
    pub(super) world: &'a World,
    pub(super) rulebook: &'a Rulebook,
    variables: Vec<(&'a str, Bound)>,
    details: Option<&'a Pools>,
    place: Option<Id>,
    pub(super) years_ago: Option<i64>,
    /// How often the action has been done: its details and questions take turns.
    pub(super) round: u64,
    pub(super) salt: u64,
    /// In a plot, this draws from every pool, so that each gives the same words throughout.
    steady: Option<u64>,
    /// It is there while a beat's line is being bound.
    pub(super) saying: Option<&'a Saying>,
}

impl<'a> Wording<'a> {
    pub fn new(world: &'a World, rulebook: &'a Rulebook) -> Wording<'a> {
        Wording {
            world,
            rulebook,
            variables: Vec::new(),
            details: None,
            place: world.scene_place(),
            years_ago: None,
            round: 0,
            salt: rulebook.seed,
            steady: None,
            saying: None,
        }
    }

    pub fn with(mut self, name: &'a str, bound: Bound) -> Wording<'a> {
        self.variables.insert(0, (name, bound));
        self
    }

    pub fn with_row(mut self, columns: impl IntoIterator<Item = (&'a Column, Val)>) -> Wording<'a> {
        let world = self.world;
        self.variables.splice(
            ..0,
            columns.into_iter().map(|(column, value)| (&*column.name, Bound::of(world, value, column.reference))),
        );
        self
    }

    /// `roles` has who or what fills each of the plot's.
    pub fn of_plot(world: &'a World, rulebook: &'a Rulebook, plot: &'a Plot, roles: &[Val]) -> Wording<'a> {
        let wording = Wording::new(world, rulebook).with_row(plot.cast.columns.iter().zip(roles.iter().copied()));
        let details = Some(&plot.script(&rulebook.pack.report).details);
        Wording { details, steady: Some(steady(rulebook, plot)), ..wording }
    }

    /// With `real` unset, what the deed would create has no id yet, and is only named.
    pub fn of_deed(world: &'a World, rulebook: &'a Rulebook, occasion: &Occasion<'a>, real: bool) -> Wording<'a> {
        let (action, interned) = (occasion.action, rulebook.interned(world, occasion.deed.action));
        let mut wording =
            Wording::new(world, rulebook).with_row(action.when.columns.iter().zip(occasion.deed.row.iter().copied()));
        (wording.details, wording.place) = (Some(&action.details), occasion.place);
        wording.round = world.list(By::Action, &[interned.name]).len() as u64;
        wording.salt = mix(rulebook.chance(world, Purpose::Wording).salt(), interned.hash);
        wording.steady =
            Pack::beat_of(occasion.deed.action).map(|(plot, _)| steady(rulebook, &rulebook.pack.plots[plot]));
        if let Phase::Backstory { years_ago } = occasion.phase {
            wording.years_ago = Some(years_ago);
        }
        for effect in &action.effects {
            let Effect::Create { column, kind, name, .. } = effect else { continue };
            let made = occasion.one(&Operand::Column(*column)).filter(|_| real);
            let bound = made.map_or_else(|| Bound::Words(wording.unused_name(kind, name)), Bound::Entity);
            wording.variables.push((&action.created[column - action.when.columns.len()], bound));
        }
        wording
    }

    pub fn ask(&self, action: &Action) -> Option<String> {
        let at = (self.rulebook.seed % 64 + self.round).checked_rem(action.asks.len() as u64)?;
        Some(self.bind(&action.asks[at as usize], Voice::Line))
    }

    /// A name that nothing of this type has yet, if the pools can give one.
    pub fn unused_name(&self, kind: &str, template: &Template) -> String {
        const TRIES: u64 = 40;
        let taken = |name: &String| {
            self.world.all_of_type(kind).rev().take(200).any(|id| self.world.stored(id, attr::NAME) == *name)
        };
        let attempt = |n: u64| {
            Wording { salt: self.salt.wrapping_add(n), round: self.round + n, ..self.clone() }
                .bind(template, Voice::Gist)
        };
        (0..TRIES).map(attempt).find(|name| !taken(name)).unwrap_or_else(|| attempt(0))
    }

    /// The stored words for a template.
    pub fn bind(&self, template: &Template, voice: Voice) -> String {
        let piece = |(piece, number): (&Piece, u64)| match piece {
            Piece::Words(words) => words.clone(),
            Piece::Article(capital) => Part::Article(*capital).to_string(),
            Piece::Choice(choices) => {
                let salt = mix(self.salt, number + 64 * template.pieces.len() as u64);
                self.bind(&choices[(salt % choices.len() as u64) as usize], voice)
            }
            Piece::Placeholder(placeholder) if placeholder.capital => capitalised(&self.fill(placeholder, voice)),
            Piece::Placeholder(placeholder) => self.fill(placeholder, voice),
        };
        template.pieces.iter().zip(0..).map(piece).collect()
    }

    fn variable(&self, name: &str) -> Option<Bound> {
        self.variables.iter().find(|(known, _)| *known == name).map(|(_, bound)| bound.clone())
    }

    fn actor(&self) -> Option<Id> {
        match self.variable("actor")? {
            Bound::Entity(actor) => Some(actor),
            Bound::Words(_) => None,
        }
    }

    fn fill(&self, placeholder: &Placeholder, voice: Voice) -> String {
        let world = self.world;
        let root = self.variable(&placeholder.root).or_else(|| match &*placeholder.root {
            "place" => Some(self.place.map_or(Bound::Words("the room".into()), Bound::Entity)),
            "hour" => Some(Bound::Words(
                world.open_scene().map(|scene| world.stored(scene, attr::HOUR).into()).unwrap_or_default(),
            )),
            pool => self.draw(pool, self.actor(), voice),
        });
        let end = placeholder.path.iter().fold(root, |from, step| match from? {
            Bound::Entity(id) => self.follow(id, step, voice),
            Bound::Words(_) => None,
        });
        match (end, &placeholder.form) {
            (Some(Bound::Entity(id)), WordForm::Plain) if world.is(id, Kind::Event) => self.cite(id, Citing::Thing),
            (Some(Bound::Entity(id)), WordForm::Plain) if world.entity(id).one(attr::LABEL).is_some() => {
                world.stored(id, attr::LABEL).into()
            }
            (Some(Bound::Entity(id)), WordForm::Plain) => mention(id),
            (Some(Bound::Entity(id)), &WordForm::Pronoun(case)) => {
                let care = match (voice, self.actor()) {
                    (Voice::Did, Some(actor)) if actor != id => Care::IfUnclear(Some(actor)),
                    (Voice::Gist, _) => Care::IfUnclear(None),
                    _ => Care::Never,
                };
                Mention { care, ..Mention::new(id, Form::Pronoun(case)) }.to_string()
            }
            (Some(Bound::Entity(id)), WordForm::Verb(one, many)) => Mention::new(id, Form::Verb(one, many)).to_string(),
            (Some(Bound::Entity(id)), WordForm::When) => self.when(id),
            (Some(Bound::Words(words)), WordForm::Plain) => words,
            // A thread's later beats, and a goal's open slots, speak of people who are not yet known.
            (_, WordForm::Pronoun(case)) => case.word().into(),
            (_, WordForm::Verb(_, many)) => many.clone(),
            (_, WordForm::When) => "once".into(),
            (None, WordForm::Plain) => if placeholder.path.is_empty() { "someone" } else { "something" }.into(),
        }
    }

    fn follow(&self, id: Id, step: &str, voice: Voice) -> Option<Bound> {
        let (world, attr) = (self.world, self.world.attr(step));
        let reference = self.rulebook.pack.references.attributes.contains(step);
        match world.entity(id).get(attr) {
            _ if attr == attr::DID => Some(Bound::Words(self.cite(id, Citing::Did))),
            [] if step == "doing" && world.is(id, Kind::Event) => Some(Bound::Words(self.cite(id, Citing::Doing))),
            _ if step == "whereabouts" => Some(Bound::Words(world.whereabouts(id))),
            // A line speaks of a wish as a thing.
            [_] if attr == attr::WISH && world.stored(id, attr).starts_with("to ") => {
                Some(Bound::Words(format!("a way {}", world.stored(id, attr))))
            }
            // These stay open, so that they follow a renaming.
            [_] if attr == attr::NAME => Some(Bound::Words(mention(id))),
            _ if attr == attr::SURNAME => Some(Bound::Words(Mention::new(id, Form::Surname).to_string())),
            [] => self.draw(step, Some(id), voice),
            &[value] => Some(Bound::of(world, value, reference)),
            _ if reference => Some(Bound::Words(listed(world.references(id, attr).map(mention)))),
            _ => Some(Bound::Words(listed(world.words(id, attr)))),
        }
    }

    /// An entry of a pool, for one character. The same pool gives the same entry throughout one event.
    fn draw(&self, name: &str, who: Option<Id>, voice: Voice) -> Option<Bound> {
        let world = self.world;
        let marks = who.into_iter().flat_map(|who| {
            [attr::TRAIT, attr::VALUE, attr::ROLE].into_iter().flat_map(move |attr| world.words(who, attr))
        });
        let own: Vec<String> = marks.map(|mark| format!("{name}/{mark}")).collect();
        let layers = [self.details, Some(&self.rulebook.scenario().words), Some(&self.rulebook.pack.words)];
        let entries = |pools: &'a Pools| -> Option<Vec<&'a Template>> {
            let personal: Vec<_> = own.iter().filter_map(|name| pools.get(name)).flatten().collect();
            if personal.is_empty() { Some(pools.get(name)?.iter().collect()) } else { Some(personal) }
        };
        let (layer, entries) =
            layers.into_iter().enumerate().find_map(|(layer, pools)| Some((layer, entries(pools?)?)))?;
        let detail = layer == 0;
        let turn = match (detail, self.steady) {
            // A plot's details keep in step: the second of one goes with the second of another.
            (true, Some(steady)) => steady,
            (true, None) => mix(self.rulebook.seed, name_hash(name)) % 1024 + self.round,
            (false, steady) => mix(steady.unwrap_or(self.salt), name_hash(name)),
        };
        let entry = entries[turn.checked_rem(entries.len() as u64)? as usize];
        // An entry cannot reach the pools that it came from, so drawing ends.
        let mut inner = Wording { details: None, ..self.clone() };
        if !detail {
            inner.variables = Vec::from_iter(who.map(|who| ("actor", Bound::Entity(who))));
            if entry.placeholders().any(|placeholder| placeholder.path.iter().any(|step| self.is_pool(step))) {
                return None;
            }
        }
        Some(Bound::Words(inner.bind(entry, voice)))
    }

    fn is_pool(&self, name: &str) -> bool {
        let pools = self.rulebook.scenario().words.keys().chain(self.rulebook.pack.words.keys());
        pools.into_iter().any(|pool| pool.split('/').next() == Some(name))
    }

    /// How long ago an event was.
    pub fn when(&self, event: Id) -> String {
        let world = self.world;
        match (world.int(event, attr::YEARS_AGO), self.years_ago) {
            (Some(then), Some(now)) => match then - now {
                0 => "that same year".into(),
                1 => "the year before".into(),
                years => format!("{} years before", in_words(years)),
            },
            (Some(years), None) => years_ago(years),
            (None, _) if world.is(event, Played::Backstory) => "at some time".into(),
            (None, _) if world.reference(event, attr::SCENE) == world.open_scene() => "just now".into(),
            (None, _) => "earlier".into(),
        }
    }
}

fn steady(rulebook: &Rulebook, plot: &Plot) -> u64 {
    mix(name_hash(&plot.name), rulebook.seed)
}
