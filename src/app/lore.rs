//! What the panels work out from a story, kept until its world changes.

use std::cell::OnceCell;
use std::collections::HashMap;

use super::history::History;
use crate::art::portrait::{Face, Mood};
use crate::prose::Speller;
use crate::story::Story;
use crate::suggest::{Search, open_threads};
use crate::world::{Id, World, k};

/// How many of a character's latest impressions show in their face.
const FELT: usize = 2;

pub struct Lore {
    pub revision: u64,
    pub open_threads: Vec<Id>,
    /// It knows the story's names.
    pub speller: Option<Speller>,
    /// The first rule that has had to be stopped, in words.
    pub problem: Option<String>,
    faces: HashMap<Id, (Face, Mood)>,
    history: OnceCell<History>,
    /// What searches look through, by entity: its words, and who is in it.
    catalogue: std::cell::RefCell<HashMap<Id, (String, Vec<Id>)>>,
}

impl Lore {
    pub fn of(story: &Story, speller: Option<&Speller>) -> Lore {
        let world = story.world();
        let face = |who: Id| (who, (Face::of(world, story.header().seed, who), mood(world, who)));
        Lore {
            revision: story.revision(),
            open_threads: open_threads(world),
            speller: speller.map(|speller| speller.knowing(story.vocabulary())),
            problem: story.problems().first().map(ToString::to_string),
            faces: world.all(k::CHARACTER).map(face).collect(),
            history: OnceCell::new(),
            catalogue: Default::default(),
        }
    }

    pub fn face(&self, who: Id) -> Option<(Face, Mood)> {
        self.faces.get(&who).copied()
    }

    pub fn history(&self, world: &World) -> &History {
        self.history.get_or_init(|| History::of(world))
    }

    /// Those of `among` that a search finds.
    pub fn find(&self, world: &World, search: &str, among: impl Iterator<Item = Id>) -> Vec<Id> {
        let (search, mut catalogue) = (Search::new(search, world), self.catalogue.borrow_mut());
        let mut finds = |id: Id| {
            let (words, involved) = catalogue.entry(id).or_insert_with(|| entry(world, id));
            search.finds(words, involved)
        };
        among.filter(|&id| search.is_empty() || finds(id)).collect()
    }
}

fn mood(world: &World, who: Id) -> Mood {
    let mut held: Vec<Id> = world.all(k::CHARACTER).flat_map(|other| world.impressions(who, other)).collect();
    held.sort_unstable();
    // The latest counts twice as much as the one before it.
    let feeling: i64 = held.iter().rev().zip((1..=FELT as i64).rev()).map(|(&held, n)| n * world.score(held)).sum();
    match feeling {
        ..=-7 => Mood::Angry,
        -6..=-3 => Mood::Troubled,
        -2..=1 => Mood::Calm,
        2..=6 => Mood::Content,
        _ => Mood::Glad,
    }
}

fn entry(world: &World, id: Id) -> (String, Vec<Id>) {
    let plain = [k::SURNAME, k::ROLE, k::TRAIT, k::VALUE, k::FRAME, k::KIND, k::STATE, k::TAG, k::UPHOLDS, k::OFFENDS];
    let mut words: Vec<String> =
        plain.into_iter().chain([k::EVENT_TYPE, k::PHASE]).flat_map(|attr| world.words(id, attr)).collect();
    let parts = [k::ACTOR, k::SOURCE, k::TARGET, k::CONTRIBUTOR, k::CAST, k::HOLDER];
    let mut involved: Vec<Id> = parts.into_iter().flat_map(|attr| world.references(id, attr)).chain([id]).collect();
    let mut texts = Vec::from([k::NAME, k::TEXT, k::QUESTION, k::WISH].map(|attr| world.text(id, attr)));
    if let (true, &[a, b, ..]) = (world.is(id, k::RELATIONSHIP), &involved[..]) {
        texts.extend(world.impressions(a, b).chain(world.impressions(b, a)).map(|held| world.text(held, k::LABEL)));
        words.extend(world.relationship(b, a).into_iter().flat_map(|back| world.words(back, k::ROLE)));
    } else {
        involved.extend(texts.iter().flat_map(|text| &text.0).filter_map(|segment| segment.link));
    }
    if world.is(id, k::INSTITUTION) {
        involved.extend(world.all(k::CHARACTER).filter(|&who| world.entity(who).has(k::MEMBER_OF, id.val())));
    }
    words.extend(texts.iter().map(ToString::to_string));
    words.extend(involved.iter().filter(|&&who| world.is(who, k::CHARACTER)).map(|&who| world.name(who)));
    (words.join(" "), involved)
}
