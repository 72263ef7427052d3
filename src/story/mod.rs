//! One play of the game: its past, its scenes and turns, the players' words, and the way back through them.

mod addition;
mod authoring;
mod autoplay;
mod backstory;
mod branch;
mod command;
mod earlier;
mod language;
mod outline;
mod record;
mod renaming;
mod scene;
mod splice;
mod staging;
mod steering;
mod words;

pub use addition::{Addition, NewThing};
pub use autoplay::{Autoplay, Picking, Played};
pub use branch::Branch;
pub use command::{Command, Refusal};
pub use earlier::Fate;
pub use outline::{Entry, Passage};
pub use record::{Header, Node, Record, Snapshot, Step, Table};
pub use renaming::Named;
pub use splice::{Field, Splice};
pub use staging::{SceneCue, ScenePlan};
pub use words::{Rewrite, Written};

use std::sync::Arc;

use self::words::Words;
use crate::pack::{Layer, Pack};
use crate::sift::Diagnostic;
use crate::suggest::{self, Offer, Queries, Suggestion};
use crate::world::{self, Deed, Id, Phase, Setting, Verdict, World, k};

pub struct Story {
    world: World,
    setting: Setting,
    queries: Queries,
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
        let mut story = Story::blank(pack, Header { scenario, seed, layers });
        world::cast(&mut story.world, &story.setting);
        tags.iter().try_for_each(|tag| story.mark_avoided(tag, true))?;
        story.live_past();
        story.record(Step::Cast);
        story.refresh();
        Ok(story)
    }

    fn blank(pack: Arc<Pack>, header: Header) -> Story {
        let mut world = World::default();
        let setting = Setting::new(pack, &header.scenario, header.seed, &mut world);
        let (queries, nodes, path, words, offer) = Default::default();
        let players = vec!["Player 1".into(), "Player 2".into()];
        Story {
            world,
            setting,
            queries,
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
        self.setting = Setting::new(pack, &self.header.scenario, self.header.seed, &mut self.world);
        self.is_header_stored &=
            layers.iter().map(|layer| &layer.files).eq(self.header.layers.iter().map(|layer| &layer.files));
        (self.header.layers, self.queries, self.left_out) = (layers, Queries::default(), Vec::new());
        self.additions.clear();
        self.refresh();
    }

    pub fn note_left_out(&mut self, problems: Vec<Diagnostic>) {
        self.left_out = problems;
        for problem in &mut self.left_out {
            problem.message = format!("the story plays on without this file of its pack: {}", problem.message);
            problem.warning = true;
        }
    }

    /// For questions that are planned as they come. Planning builds indexes, and must change no fact.
    pub(crate) fn for_asking(&mut self) -> (&mut World, &Setting, &mut Queries) {
        (&mut self.world, &self.setting, &mut self.queries)
    }

    /// Does a deed, and lets the threads, the outline and the goals follow it.
    fn enact(&mut self, deed: &Deed, phase: Phase) -> Id {
        self.enact_as(deed, phase, &Verdict::drawn(&self.world, &self.setting, deed))
    }

    fn enact_as(&mut self, deed: &Deed, phase: Phase, verdict: &Verdict) -> Id {
        let event = world::perform(&mut self.world, &self.setting, deed, phase);
        verdict.pass(&mut self.world, &self.setting, deed, phase, event);
        self.follow(event);
        event
    }

    fn follow(&mut self, event: Id) {
        suggest::follow_threads(&mut self.queries, &mut self.world, &self.setting, event);
        if self.world.open_scene().is_some() {
            suggest::follow_plot(&mut self.queries, &mut self.world, &self.setting, Some(event));
        }
        suggest::follow_goals(&mut self.queries, &mut self.world, &self.setting, Some(event));
    }

    fn refresh(&mut self) {
        self.follow_additions();
        self.offer = Offer::new(&mut self.queries, &mut self.world, &self.setting);
        self.revision += 1;
    }
}

/// Reading.
impl Story {
    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn setting(&self) -> &Setting {
        &self.setting
    }

    /// The five suggestions, every other possibility, and how far the goals have come.
    pub fn offer(&self) -> &Offer {
        &self.offer
    }

    /// A page of five ideas among those that a search finds, and how many it finds in all.
    pub fn search(&self, search: &str, page: usize) -> (Vec<Suggestion>, usize) {
        self.offer.page(&self.world, &self.setting, search, page)
    }

    /// A page of five ideas like a deed, and how many there are in all.
    pub fn like(&self, deed: &Deed, page: usize) -> (Vec<Suggestion>, usize) {
        self.offer.like(&self.world, &self.setting, deed, page)
    }

    /// A deed in words, if it is on offer.
    pub fn suggestion(&self, deed: &Deed) -> Option<Suggestion> {
        self.offer.suggestion(&self.world, &self.setting, deed)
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
            "" => self.world.name(of),
            title => title.into(),
        }
    }

    /// The threads that were put to the players as the story's first questions.
    pub fn opening_questions(&self) -> impl Iterator<Item = Id> + use<'_> {
        self.world.references(Id::STORY, k::OPENING)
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
        self.world.entity(Id::STORY).one(k::ENDED).is_some()
    }

    /// Warnings of files that have had to be left out, and of rules that have had to be stopped.
    pub fn problems(&self) -> Vec<Diagnostic> {
        [self.left_out.clone(), self.queries.problems(&self.setting.pack)].concat()
    }
}
