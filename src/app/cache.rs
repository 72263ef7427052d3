//! What the panels work out from a story, kept until its world changes.

use std::cell::OnceCell;
use std::collections::HashMap;

use crate::art::portrait::{Face, Mood};
use crate::prose::Speller;
use crate::story::Story;
use crate::suggest::{Search, open_threads};
use crate::view::{Case, Character, History, Searchable};
use crate::vocabulary::WayToPlay;
use crate::world::{Id, World};

pub struct Cache {
    pub revision: u64,
    pub open_threads: Vec<Id>,
    pub pins: usize,
    pub has_case: bool,
    /// The first player who has yet to set a private aim.
    pub lacks_aim: Option<usize>,
    /// It knows the story's names.
    pub speller: Option<Speller>,
    /// The first rule that has had to be stopped, in words.
    pub problem: Option<String>,
    faces: HashMap<Id, (Face, Mood)>,
    history: OnceCell<History>,
    /// What searches look through, by entity.
    catalogue: std::cell::RefCell<HashMap<Id, Searchable>>,
}

impl Cache {
    pub fn of(story: &Story, speller: Option<&Speller>) -> Cache {
        let world = story.world();
        let face = |who: Id| (who, (Face::of(world, story.header().seed, who), mood(Character::new(world, who))));
        Cache {
            revision: story.revision(),
            open_threads: open_threads(world),
            has_case: Case::latest(world).is_some(),
            pins: story.pinned().len(),
            lacks_aim: (0..2).find(|&player| {
                story.plays(WayToPlay::PrivateAims) && !story.has_ended() && !story.has_private_aim(player)
            }),
            speller: speller.map(|speller| speller.knowing(story.vocabulary())),
            problem: story.problems().first().map(ToString::to_string),
            faces: Character::ids(world).map(face).collect(),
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
            let Searchable { words, involved } = catalogue.entry(id).or_insert_with(|| Searchable::of(world, id));
            search.finds(words, involved)
        };
        among.filter(|&id| search.is_empty() || finds(id)).collect()
    }
}

fn mood(who: Character) -> Mood {
    match who.feeling() {
        ..=-7 => Mood::Angry,
        -6..=-3 => Mood::Troubled,
        -2..=1 => Mood::Calm,
        2..=6 => Mood::Content,
        _ => Mood::Glad,
    }
}
