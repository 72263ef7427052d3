//! A plot in play: where it has got to, and the deeds that could carry it on.

use std::ops::Range;

use smallvec::SmallVec;

use super::candidate::Pool;
use super::obstacle;
use crate::pack::{Filler, Marks, Pack, Plays, Plot, PlotBeat, Script, carried_as};
use crate::sift::value::Val;
use crate::vocabulary::{Kind, State, Tag, attr};
use crate::world::{Deed, Id, Rulebook, World};

/// One of the pack's plots, as a story has cast it.
#[derive(Clone, Copy)]
pub(super) struct Playing<'a> {
    pub id: Id,
    /// Its place among the pack's plots.
    number: usize,
    pub plot: &'a Plot,
    pub script: &'a Script,
}

impl<'a> Playing<'a> {
    /// There is none if the pack has lost the plot, or has given it a role that the story did not cast.
    pub fn of(world: &World, rulebook: &'a Rulebook, id: Id) -> Option<Playing<'a>> {
        let (pack, name) = (&*rulebook.pack, world.stored(id, attr::NAME));
        let number = pack.plots.iter().position(|plot| plot.name == name)?;
        let plot = &pack.plots[number];
        let playing = Playing { id, number, plot, script: plot.script(&pack.report) };
        (playing.roles(world).len() == plot.cast.columns.len()).then_some(playing)
    }

    pub fn all(world: &World, rulebook: &'a Rulebook) -> Vec<Playing<'a>> {
        let open = world.all(Kind::Plot).filter(|&id| world.is(id, State::Open));
        open.filter_map(|id| Playing::of(world, rulebook, id)).collect()
    }

    /// The plot that a deed is a beat of, and that beat's place in its script.
    pub fn of_deed(world: &World, rulebook: &'a Rulebook, deed: &Deed) -> Option<(Playing<'a>, usize)> {
        let (_, beat) = Pack::beat_of(deed.action)?;
        let id = deed.entity(rulebook.pack.action(deed.action).when.column("in-plot")?)?;
        Some((Playing::of(world, rulebook, id)?, beat))
    }

    /// Who or what has each role.
    pub fn roles(self, world: &World) -> Vec<Val> {
        let carried = |name: &str| world.entity(self.id).one(world.attr(&carried_as(name)));
        self.plot.cast.columns.iter().filter_map(|role| carried(&role.name)).collect()
    }

    /// The finale that its aftermath answers.
    pub fn finale(self, world: &World) -> Option<Id> {
        world.reference(self.id, attr::PLOT_FINALE)
    }

    /// What its beats have planted, and what its casting has given it.
    pub fn marks(self, world: &World) -> Marks {
        let mut marks = world.words(self.id, attr::PLOT_MARKS);
        for role in self.plot.cast.columns.iter().filter(|role| !role.reference) {
            let values = world.words(self.id, world.attr(&carried_as(&role.name)));
            marks.extend(values.iter().map(|value| format!("{}-is-{value}", role.name)));
        }
        self.script.marks_named(marks.iter().map(String::as_str))
    }

    fn event_of(self, world: &World, step: usize) -> Option<Id> {
        let name = world.word(&self.script.steps[step].name);
        world.references(self.id, attr::BEAT).find(|&event| world.entity(event).has(attr::PLOT_STEP, name))
    }

    /// The steps that are still to come. The aftermath's come only after the finale.
    pub fn steps_left(self, world: &World) -> Range<usize> {
        let last = world.reference(self.id, attr::LAST_BEAT).map(|event| world.stored(event, attr::PLOT_STEP));
        let played = last.map_or(0, |last| {
            self.script.steps.iter().position(|step| step.name == last).map_or(usize::MAX, |step| step + 1)
        });
        played..if self.finale(world).is_some() { self.script.steps.len() } else { self.script.aftermath() }
    }

    pub fn next_step(self, world: &World) -> Option<usize> {
        self.script.next_step(self.steps_left(world), self.marks(world))
    }

    /// The beats of the next step that can follow what has been played, and that the players have not barred.
    pub fn options(self, world: &World, rulebook: &Rulebook) -> Vec<usize> {
        let step = self.next_step(world).map(|step| self.script.steps[step].options.clone());
        self.allowed(world, rulebook, step.unwrap_or_default())
    }

    /// Whether the players or the scenario have barred every beat of some step.
    pub fn is_barred(self, world: &World, rulebook: &Rulebook) -> bool {
        let is_barred = |beat: usize| obstacle::to_action(world, rulebook, Pack::beat(self.number, beat)).is_some();
        self.script.steps.iter().any(|step| step.options.clone().all(is_barred))
    }

    fn allowed(self, world: &World, rulebook: &Rulebook, beats: Range<usize>) -> Vec<usize> {
        let is_allowed = |&beat: &usize| obstacle::to_action(world, rulebook, Pack::beat(self.number, beat)).is_none();
        self.script.fitting(beats, self.marks(world)).filter(is_allowed).collect()
    }

    /// The roles that have to be there for a beat.
    pub fn performers(beat: &PlotBeat) -> impl Iterator<Item = usize> {
        let is_apart = [Tag::Absent, Tag::Hidden, Tag::Introspection].iter().any(|tag| beat.action.has_tag(tag.word()));
        let columns = [0].into_iter().chain(beat.action.target.filter(|_| !is_apart));
        columns.filter_map(|at| if let Filler::Role(role) = beat.fillers[at] { Some(role) } else { None })
    }

    /// A beat follows from what it names, and from the last beat that its actor knows of.
    fn deed(self, world: &World, roles: &[Val], at: usize) -> Deed {
        let beat = &self.script.beats[at];
        let fill = |filler: &Filler| match *filler {
            Filler::Role(role) => roles[role],
            Filler::Step(step) => self.event_of(world, step).map_or(Deed::NOTHING, Id::val),
            Filler::Plot => self.id.val(),
        };
        let mut deed = Deed {
            action: Pack::beat(self.number, at),
            row: beat.fillers.iter().map(fill).collect(),
            causes: SmallVec::new(),
        };
        let columns = beat.rests_on.iter().filter(|&&column| beat.action.when.columns[column].reference);
        let named = columns.filter_map(|&column| deed.entity(column)).filter(|&id| world.is(id, Kind::Event));
        let last = world.references(self.id, attr::BEAT).rev().find(|&event| world.knows(deed.actor(), event));
        deed.causes = named.chain(last).chain(self.finale(world)).collect();
        deed.causes.sort();
        deed.causes.dedup();
        deed
    }

    /// Whether the open scene is playing its episode, or its aftermath.
    fn has_the_stage(self, world: &World) -> bool {
        let scene =
            world.reference(self.id, attr::PLOT_EPISODE).and_then(|episode| world.reference(episode, attr::SCENE));
        self.finale(world).is_some() || scene.is_some() && scene == world.open_scene()
    }

    fn deeds(self, world: &World, rulebook: &Rulebook, pool: Pool) -> Vec<Deed> {
        let (roles, onstage) = (self.roles(world), world.onstage());
        let people = |at: usize| Playing::performers(&self.script.beats[at]).filter_map(|role| Id::of(roles[role]));
        let mut beats = match pool {
            Pool::Epilogue(_) => self.allowed(world, rulebook, self.script.epilogues()),
            _ => self.options(world, rulebook),
        };
        beats.retain(|&at| match pool {
            // A plot that has the stage calls in whoever it needs.
            Pool::Scene => self.has_the_stage(world) || people(at).all(|who| onstage.contains(&who)),
            // The scene is over, so its people are free.
            Pool::Meanwhile => self.script.beats[at].action.plays == Plays::Meanwhile,
            Pool::Hurried(plot) => plot == self.id,
            Pool::Epilogue(actor) => people(at).next() == Some(actor),
            _ => false,
        });
        let deeds = beats.into_iter().map(|at| self.deed(world, &roles, at));
        // Nobody can have a thought about a step that was passed over.
        deeds
            .filter(|deed| rulebook.pack.action(deed.action).reads.is_none_or(|at| deed.entity(at).is_some()))
            .collect()
    }
}

/// The beats of the story's plots that belong in a pool.
pub(super) fn beats(world: &World, rulebook: &Rulebook, pool: Pool) -> Vec<Deed> {
    let plots = match pool {
        Pool::Scene | Pool::Meanwhile | Pool::Hurried(_) => Playing::all(world, rulebook),
        Pool::Epilogue(_) => {
            let is_told = |&id: &Id| !world.is(id, State::Lapsed) && world.int(id, attr::EPISODES_LEFT) == Some(0);
            world.all(Kind::Plot).filter(is_told).filter_map(|id| Playing::of(world, rulebook, id)).collect()
        }
        _ => Vec::new(),
    };
    plots.into_iter().flat_map(|playing| playing.deeds(world, rulebook, pool)).collect()
}
