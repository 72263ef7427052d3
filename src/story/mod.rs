//! One play of the game: its past, its scenes and turns, the players' words, and the way back through them.

mod addition;
mod authoring;
mod autoplay;
mod branch;
mod command;
mod earlier;
mod furnishing;
mod language;
mod outline;
mod record;
mod renaming;
mod splice;
mod words;

pub use addition::{Addition, NewThing};
pub use autoplay::{Autoplay, Picking, Played};
pub use branch::Branch;
pub use command::Command;
pub use earlier::Fate;
pub use furnishing::Furnishing;
pub use outline::{Entry, Passage};
pub use record::{Bookmark, Header, Node, Record, Snapshot, Step};
pub use renaming::Named;
pub use splice::{Field, Splice};
pub use words::{Rewrite, Written};

use std::sync::Arc;

use self::words::Words;
use crate::pack::{Layer, Pack};
use crate::sift::Diagnostic;
use crate::simulation::{Refusal, SceneCue, ScenePlan, Simulation};
use crate::suggest::{Aim, Offer, Queries, Suggestion};
use crate::vocabulary::attr;
use crate::world::{Deed, Id, Rulebook, World};

pub struct Story {
    sim: Simulation,
    header: Header,
    /// Every step ever taken, on any branch. A node comes after its parent.
    nodes: Vec<Node>,
    /// The nodes from the first to the one that the story is at.
    path: Vec<usize>,
    branches: Vec<Branch>,
    branch: usize,
    words: Words,
    /// Whether the last command was a keystroke, whose step the next may join.
    is_typing: bool,
    players: Vec<String>,
    pen: usize,
    offer: Offer,
    /// How many nodes have been handed to the store.
    stored: usize,
    is_header_stored: bool,
    /// What is wrong with each file of the story's pack that has had to be left out.
    left_out: Vec<Diagnostic>,
    /// The additions that the pack was loaded with.
    additions: Vec<Id>,
    revision: u64,
}

impl Story {
    /// Casts a story and simulates its past. `pack` must have been loaded from the stack of `layers`.
    pub fn new(pack: Arc<Pack>, layers: Vec<Layer>, scenario: Option<&str>, seed: u64) -> Result<Story, Refusal> {
        Story::avoiding(&[], pack, layers, scenario, seed)
    }

    /// The same, with some tags kept out of it from the start of its past.
    pub fn avoiding(
        tags: &[String],
        pack: Arc<Pack>,
        layers: Vec<Layer>,
        scenario: Option<&str>,
        seed: u64,
    ) -> Result<Story, Refusal> {
        let scenario = pack.scenario_like(scenario).map_err(Refusal)?.name.clone();
        let mut story = Story::of(Simulation::new(pack, &scenario, seed, tags)?, Header { scenario, seed, layers });
        story.record(Step::Cast);
        story.refresh();
        Ok(story)
    }

    fn of(sim: Simulation, header: Header) -> Story {
        let (nodes, path, words, offer) = Default::default();
        let players = vec!["Player 1".into(), "Player 2".into()];
        Story {
            sim,
            header,
            nodes,
            path,
            branches: vec![Branch::default()],
            branch: 0,
            words,
            is_typing: false,
            players,
            pen: 0,
            offer,
            stored: 0,
            is_header_stored: true,
            left_out: Vec::new(),
            additions: Vec::new(),
            revision: 0,
        }
    }

    /// Plays on with another pack, which the story then keeps. All that has happened stays as it is.
    pub fn repack(&mut self, pack: Arc<Pack>, layers: Vec<Layer>) {
        self.sim.repack(pack, &self.header.scenario);
        self.is_header_stored &=
            layers.iter().map(|layer| &layer.files).eq(self.header.layers.iter().map(|layer| &layer.files));
        (self.header.layers, self.left_out) = (layers, Vec::new());
        self.additions.clear();
        self.refresh();
    }

    pub fn note_left_out(&mut self, problems: Vec<Diagnostic>) {
        self.left_out = problems;
    }

    /// Lends the simulation, and then takes back all that has been done with it.
    pub fn look_ahead<R>(&mut self, look: impl FnOnce(&mut Simulation) -> R) -> R {
        let mark = self.sim.mark();
        let seen = look(&mut self.sim);
        self.sim.roll_back(mark);
        seen
    }

    /// For questions that are planned as they come. Planning builds indexes, and must change no fact.
    pub(crate) fn for_asking(&mut self) -> (&mut World, &Rulebook, &mut Queries) {
        (&mut self.sim.world, &self.sim.rulebook, &mut self.sim.queries)
    }

    fn refresh(&mut self) {
        self.follow_additions();
        self.offer = self.sim.offer();
        self.revision += 1;
    }
}

/// Reading.
impl Story {
    pub fn world(&self) -> &World {
        &self.sim.world
    }

    pub fn rulebook(&self) -> &Rulebook {
        &self.sim.rulebook
    }

    /// The five suggestions, every other possibility, and how far the goals have come.
    pub fn offer(&self) -> &Offer {
        &self.offer
    }

    /// A page of five ideas among those that a search finds, and how many it finds in all.
    pub fn search(&self, search: &str, page: usize) -> (Vec<Suggestion>, usize) {
        self.offer.page(&self.sim.world, &self.sim.rulebook, search, page)
    }

    /// A page of five ideas like a deed, and how many there are in all.
    pub fn like(&self, deed: &Deed, page: usize) -> (Vec<Suggestion>, usize) {
        self.offer.like(&self.sim.world, &self.sim.rulebook, deed, page)
    }

    /// A deed in words, if it is on offer.
    pub fn suggestion(&self, deed: &Deed) -> Option<Suggestion> {
        self.offer.suggestion(&self.sim.world, &self.sim.rulebook, deed)
    }

    /// What has been played on this branch, in order.
    pub fn steps(&self) -> impl DoubleEndedIterator<Item = &Step> + ExactSizeIterator {
        self.path.iter().map(|&node| &self.nodes[node].step)
    }

    /// Goes up whenever the world changes, so that what is worked out from it can be kept until then.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The players' title for the story or for a scene, or else the game's.
    pub fn title(&self, of: Id) -> String {
        match self.words(of, Field::Title).trim() {
            "" => self.sim.world.name(of),
            title => title.into(),
        }
    }

    /// The threads that were put to the players as the story's first questions.
    pub fn opening_questions(&self) -> impl Iterator<Item = Id> + use<'_> {
        self.sim.world.references(Id::STORY, attr::OPENING)
    }

    /// The names of the one or two players.
    pub fn players(&self) -> &[String] {
        &self.players
    }

    /// The player who picks next.
    pub fn pen(&self) -> usize {
        self.pen
    }

    pub fn has_ended(&self) -> bool {
        self.sim.world.entity(Id::STORY).one(attr::ENDED).is_some()
    }

    /// Warnings of files that have had to be left out, and of rules that have had to be stopped.
    pub fn problems(&self) -> Vec<Diagnostic> {
        let left_out = self.left_out.iter().cloned().map(|mut problem| {
            problem.message = format!("the story plays on without this file of its pack: {}", problem.message);
            problem.warning = true;
            problem
        });
        left_out.chain(self.sim.problems()).collect()
    }

    pub fn propose_scene(&self) -> ScenePlan {
        self.sim.propose_scene(&self.offer)
    }

    pub fn plan_scene(&self, goals: Vec<Aim>, guests: &[Id]) -> ScenePlan {
        self.sim.plan_scene(&self.offer, goals, guests)
    }

    pub fn scene_cue(&self) -> Option<SceneCue> {
        self.sim.scene_cue(&self.offer)
    }

    /// The tags that are never to be suggested, nor simulated.
    pub fn avoided(&self) -> Vec<String> {
        self.sim.world.words(Id::STORY, attr::AVOIDED)
    }

    /// The names of the actions that are never to be suggested, nor done offscreen.
    pub fn banned(&self) -> Vec<String> {
        self.sim.world.words(Id::STORY, attr::BANNED)
    }
}
