//! A beat in words: what the reader must be told first, the plain statement, and its colour.

use super::recall::cited;
use super::{Text, Voice, Wording, pronouns};
use crate::pack::{Line, Template};
use crate::sift::facts::Fact;
use crate::sift::value::Val;
use crate::vocabulary::{Kind, Played, attr};
use crate::world::{By, Id, Occasion, Part, World, capitalised, mention, mix, parts};

const LONGEST_STATEMENT: usize = 25;
/// For so many turns, a colour that has been used is left out rather than repeated.
const COLOUR_MEMORY: i64 = 100;
const MOST_RECAPS: usize = 3;

/// In stored words. Any part but the statement may be empty.
#[derive(Clone, Debug, Default)]
pub struct Beat {
    /// A sentence on each event that the line rests on and the reader has not had.
    pub recap: String,
    pub plain: String,
    pub colour: String,
    /// The whole line.
    pub text: String,
    /// By this, the uses of one of the action's lines or colours are counted.
    mark: Option<Val>,
    pub cites: Vec<Id>,
}

/// A beat as a reader sees it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Telling {
    /// With any recap before it.
    pub statement: Text,
    pub colour: Text,
}

impl Telling {
    pub fn whole(&self) -> Text {
        let space = Text::from(if self.colour.is_empty() { "" } else { " " });
        Text([&self.statement.0[..], &space.0, &self.colour.0].concat())
    }
}

fn joined<'a>(sentences: impl IntoIterator<Item = &'a str>) -> String {
    sentences.into_iter().filter(|each| !each.is_empty()).collect::<Vec<_>>().join(" ")
}

impl Beat {
    /// What its event keeps of it.
    pub fn facts(&self, world: &World) -> Vec<Fact> {
        let words = [
            (attr::TEXT, &self.text),
            (attr::PLAIN, &self.plain),
            (attr::RECAP, &self.recap),
            (attr::COLOUR, &self.colour),
        ];
        let words =
            words.into_iter().filter(|(_, words)| !words.is_empty()).map(|(attr, words)| (attr, world.word(words)));
        words
            .chain(self.mark.map(|mark| (attr::LINE, mark)))
            .chain(self.cites.iter().map(|id| (attr::CITES, id.val())))
            .collect()
    }

    pub fn telling(&self, world: &World) -> Telling {
        world.telling_of(&self.recap, &self.plain, &self.colour)
    }
}

impl World {
    /// An event's line, without its colour if the story has turned that off.
    pub fn telling(&self, event: Id) -> Telling {
        match self.stored(event, attr::PLAIN) {
            _ if self.is_veiled(event) => {
                Telling { statement: "This is sealed until the unmasking.".into(), colour: Text::default() }
            }
            plain if plain.is_empty() => Telling { statement: self.text(event, attr::TEXT), colour: Text::default() },
            plain => self.telling_of(&self.stored(event, attr::RECAP), &plain, &self.stored(event, attr::COLOUR)),
        }
    }

    fn telling_of(&self, recap: &str, plain: &str, colour: &str) -> Telling {
        let [statement, mut colour] =
            self.render_in_turn([&joined([recap, plain]), if self.has_colour() { colour } else { "" }]);
        colour.0.iter_mut().for_each(|segment| segment.is_colour = true);
        Telling { statement, colour }
    }

    pub fn has_colour(&self) -> bool {
        self.entity(Id::STORY).one(attr::PLAIN_ONLY).is_none()
    }

    /// Adds to an event's statement what came of it.
    pub fn add_outcome(&mut self, event: Id, sentence: &str) {
        let [recap, plain, colour, text] =
            [attr::RECAP, attr::PLAIN, attr::COLOUR, attr::TEXT].map(|each| self.stored(event, each).into_owned());
        let (was, plain) = (joined([&*recap, &plain, &colour]), joined([&*plain, sentence]));
        let text = if text == was { joined([&*recap, &plain, &colour]) } else { joined([&*text, sentence]) };
        self.set(event, attr::PLAIN, [self.word(&plain)]);
        self.set(event, attr::TEXT, [self.word(&text)]);
    }
}

impl Wording<'_> {
    pub fn beat(&self, occasion: &Occasion) -> Beat {
        let (world, action) = (self.world, occasion.action);
        let (mark, line) = self.least_used(occasion).unzip();
        let mut said = Vec::new();
        let mut say = |template: &Template, is_brief| {
            let (words, told) = self.say(occasion, template, is_brief, &said);
            said = told;
            pronouns::in_line(world, &words)
        };
        let at = (mix(self.rulebook.seed, self.rulebook.interned(self.world, occasion.deed.action).hash) % 64
            + self.round)
            .checked_rem(action.plain.len() as u64);
        let (plain, colour, whole) = match at.map(|at| &action.plain[at as usize]) {
            Some(template) => {
                let length =
                    |is_brief| self.length(&pronouns::in_line(world, &self.say(occasion, template, is_brief, &[]).0));
                let is_brief = length(false) > LONGEST_STATEMENT && length(true) < length(false);
                let plain = say(template, is_brief);
                let colour = line.map(|line| say(&line.text, true)).unwrap_or_default();
                (plain.clone(), colour.clone(), joined([&*plain, &colour]))
            }
            None => {
                let whole = line.map(|line| say(&line.text, false)).unwrap_or_default();
                let (plain, colour) = self.statement_of(&whole, occasion);
                (plain, colour, whole)
            }
        };

        let (mut cites, mut recaps, mut next) = (cited(world, &whole), Vec::new(), 0);
        while let Some(&event) = cites.get(next).filter(|_| recaps.len() < MOST_RECAPS && self.years_ago.is_none()) {
            next += 1;
            if !world.is_told(event) && !said.contains(&event) {
                let sentence = self.recap(event);
                cites.extend(cited(world, &sentence));
                said.push(event);
                recaps.push((event, sentence));
            }
        }
        recaps.sort();
        cites.retain(|&event| world.is_told(event) || said.contains(&event));
        cites.sort();
        cites.dedup();
        let recap =
            recaps.iter().map(|(_, sentence)| format!("{sentence}{}", Part::Break)).collect::<Vec<_>>().join(" ");
        Beat { text: joined([&*recap, &whole]), recap, plain, colour, mark, cites }
    }

    fn length(&self, stored: &str) -> usize {
        self.world.render(stored).to_string().split_whitespace().count()
    }

    /// The line or the colour to use, with its mark. The least used comes first, and of those, one in the actor's own voice.
    fn least_used<'o>(&self, occasion: &Occasion<'o>) -> Option<(Val, &'o Line)> {
        let (world, action) = (self.world, occasion.action);
        let name = self.rulebook.interned(self.world, occasion.deed.action).name;
        let suits = |voice: &String| world.has_nature(occasion.deed.actor(), voice);
        let lines = action.lines.iter().zip(0..).filter(|(line, _)| line.voice.as_ref().is_none_or(suits));
        let marked = lines.map(|(line, number)| {
            (world.word(&format!("{}{number}", action.outcome.as_deref().unwrap_or("line"))), line, number)
        });
        let uses = |mark: Val| world.list(By::Line, &[name, mark]);
        let is_fresh = |mark: Val| {
            let is_recent =
                |event: &Id| world.int(*event, attr::TIME).is_some_and(|time| world.time() - time < COLOUR_MEMORY);
            action.plain.is_empty() || !uses(mark).rev().take_while(is_recent).any(|event| world.is_told(event))
        };
        let fresh = marked.filter(|&(mark, ..)| is_fresh(mark));
        fresh
            .min_by_key(|&(mark, line, number)| (uses(mark).len(), line.voice.is_none(), mix(self.salt, number)))
            .map(|(mark, line, _)| (mark, line))
    }

    /// A statement and a colour, for an action that has only whole lines: the first sentence if that says who does it to
    /// whom, and otherwise what the action says that they `did`.
    fn statement_of(&self, line: &str, occasion: &Occasion) -> (String, String) {
        let (world, actor) = (self.world, occasion.deed.actor());
        let people = [Some(actor), occasion.target.filter(|&who| world.is(who, Kind::Character))];
        let named = |words: &str| {
            let names = |&who: &Id| parts(words).any(|part| matches!(part, Part::Mention(each) if each.id == who));
            people.into_iter().flatten().filter(names).count()
        };
        let made =
            occasion.action.did.as_ref().map(|did| format!("{} {}.", mention(actor), self.bind(did, Voice::Did)));
        let enough = named(line).max(made.as_deref().map_or(0, named));
        let states = |words: &str| named(words) == enough && self.length(words) <= LONGEST_STATEMENT;
        let is_end = |&(at, _): &(usize, &str)| {
            let before = &line[..at];
            crate::prose::ends_sentence(before) && before.matches('“').count() == before.matches('”').count()
        };
        let mut splits =
            line.match_indices(' ').filter(is_end).map(|(at, _)| (&line[..at], &line[at + 1..])).chain([(line, "")]);
        match (splits.find(|(first, _)| states(first)), made) {
            (Some((first, rest)), _) => (first.into(), rest.into()),
            (None, Some(made)) => (made, line.into()),
            (None, None) => (line.into(), String::new()),
        }
    }

    /// "Four years ago, Casimir let Matiu’s samples thaw."
    fn recap(&self, event: Id) -> String {
        let world = self.world;
        let doer = world.reference(event, attr::ACTOR);
        let Some(name) = doer.filter(|_| world.entity(event).one(attr::DID).is_some()).map(mention) else {
            let words = if world.entity(event).one(attr::PLAIN).is_some() { attr::PLAIN } else { attr::TEXT };
            let when = doer.map(|_| format!("{}: ", capitalised(&self.when_untold(event)))).unwrap_or_default();
            return when + &world.stored(event, words);
        };
        let is_undated = world.is(event, Played::Backstory) && world.int(event, attr::YEARS_AGO).is_none();
        let when = if is_undated { String::new() } else { format!("{}, ", capitalised(&self.when_untold(event))) };
        let sentence = format!("{when}{name} {}.", world.did(event));
        pronouns::in_line(world, &sentence)
    }
}
