//! A storyworld in motion. It ranks what could happen, does it, and can take any of that back. It has no history and no
//! prose, which a `Story` keeps.

mod backstory;
mod ending;
mod history;
mod meanwhile;
mod proposal;
mod scene;
mod sealing;
mod steering;

pub use proposal::{SceneCue, ScenePlan};

use std::fmt;
use std::sync::Arc;

use crate::pack::Pack;
use crate::perform::{self, Verdict};
use crate::sift::Diagnostic;
use crate::suggest::{self, Candidate, Offer, Pool, Queries};
use crate::view::Plot;
use crate::world::{self, Deed, Id, Phase, Rulebook, World};

pub struct Simulation {
    pub(crate) world: World,
    pub(crate) rulebook: Rulebook,
    pub(crate) queries: Queries,
}

/// A moment to roll back to. It lasts until the world's changes are next committed.
#[derive(Clone, Copy)]
pub struct Mark {
    world: world::Mark,
    stopped: usize,
}

/// Why something cannot be done. It has changed nothing.
#[derive(Clone, Debug, PartialEq)]
pub struct Refusal(pub String);

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Refusal {}

pub(crate) fn require(holds: bool, otherwise: &str) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(Refusal(otherwise.into())) }
}

impl Simulation {
    /// With no facts yet.
    pub(crate) fn blank(pack: Arc<Pack>, scenario: &str, seed: u64) -> Simulation {
        let world = World::default();
        Simulation { rulebook: Rulebook::new(pack, scenario, seed, &world), world, queries: Queries::default() }
    }

    /// Casts a scenario and simulates its past, with some tags kept out of it.
    pub fn new(pack: Arc<Pack>, scenario: &str, seed: u64, avoided: &[String]) -> Result<Simulation, Refusal> {
        let mut simulation = Simulation::blank(pack, scenario, seed);
        world::cast(&mut simulation.world, &simulation.rulebook);
        avoided.iter().try_for_each(|tag| simulation.avoid(tag, true))?;
        simulation.cue_events();
        simulation.live_past();
        Ok(simulation)
    }

    /// Goes on with another pack. All that has happened stays as it is.
    pub(crate) fn repack(&mut self, pack: Arc<Pack>, scenario: &str) {
        self.rulebook = Rulebook::new(pack, scenario, self.rulebook.seed, &self.world);
        self.queries = Queries::default();
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn rulebook(&self) -> &Rulebook {
        &self.rulebook
    }

    pub fn mark(&self) -> Mark {
        Mark { world: self.world.mark(), stopped: self.queries.stopped_count() }
    }

    /// Takes back all that has been done since a mark, ids included, in time that goes by how much that was.
    pub fn roll_back(&mut self, to: Mark) {
        self.world.roll_back_to(to.world);
        self.queries.resume_all_but(to.stopped);
    }

    /// Every deed of a pool, best first.
    pub fn rank(&mut self, pool: Pool) -> Vec<Candidate> {
        suggest::rank(&mut self.queries, &mut self.world, &self.rulebook, pool, None)
    }

    /// What could happen next, in words, and how far the goals have come.
    pub fn offer(&mut self) -> Offer {
        self.offer_to(None)
    }

    /// The same, tilted by a player's private aim.
    pub fn offer_to(&mut self, player: Option<usize>) -> Offer {
        Offer::new(&mut self.queries, &mut self.world, &self.rulebook, player)
    }

    /// Warnings of rules that have had to be stopped.
    pub fn problems(&self) -> Vec<Diagnostic> {
        self.queries.problems(&self.rulebook.pack)
    }

    /// Does a deed, and lets the plots, the threads, the outline and the goals follow it. With no verdict, the seed gives one.
    fn enact(&mut self, deed: &Deed, phase: Phase, verdict: Option<Verdict>) -> Id {
        self.enact_as(deed, phase, verdict, None)
    }

    /// With a `pin`, the event has the words in which that idea was put by.
    fn enact_as(&mut self, deed: &Deed, phase: Phase, verdict: Option<Verdict>, pin: Option<Id>) -> Id {
        let verdict = verdict.unwrap_or_else(|| Verdict::drawn(&self.world, &self.rulebook, deed));
        let event = perform::perform(&mut self.world, &self.rulebook, deed, phase);
        pin.into_iter().for_each(|pin| perform::copy_words(&mut self.world, pin, event));
        verdict.pass(&mut self.world, &self.rulebook, deed, phase, event);
        self.follow(event, Some(deed));
        event
    }

    /// A story that has lost its lead or its foe finds another spine first, if it can.
    pub(crate) fn keep_plots(&mut self) {
        let plot = Plot(&self.world);
        if plot.is_undecided() && [plot.lead(), plot.foe()].iter().flatten().any(|&who| self.world.is_gone(who)) {
            let lead = plot.lead().filter(|&who| !self.world.is_gone(who));
            let mut choose = |lead| suggest::choose_spine(&mut self.queries, &mut self.world, &self.rulebook, lead);
            choose(lead).or_else(|| choose(None));
        }
        suggest::keep_plots(&mut self.queries, &mut self.world, &self.rulebook);
    }

    /// An event that the players wrote has no deed.
    pub(crate) fn follow(&mut self, event: Id, deed: Option<&Deed>) {
        suggest::settle(&mut self.queries, &mut self.world, &self.rulebook, event);
        suggest::follow_plots(&mut self.world, &self.rulebook, event, deed);
        suggest::follow_threads(&mut self.queries, &mut self.world, &self.rulebook, event);
        if self.world.open_scene().is_some() {
            suggest::follow_outline(&mut self.queries, &mut self.world, &self.rulebook, Some(event));
        }
        suggest::follow_goals(&mut self.queries, &mut self.world, &self.rulebook, Some(event));
    }
}
