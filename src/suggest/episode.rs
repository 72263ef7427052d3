//! Moves plots on as events happen. Each episode is a thread, which a scene can ask about.

use super::plot::Playing;
use super::thread::finish;
use crate::narrate::{Voice, Wording};
use crate::pack::typeset;
use crate::sift::value::Val;
use crate::vocabulary::{Kind, PlotPart, State, Tag, attr};
use crate::world::{Deed, Id, Rulebook, World};

/// Brings every plot up to date with an event that has just happened, and with its deed if it had one.
pub fn follow_plots(world: &mut World, rulebook: &Rulebook, event: Id, deed: Option<&Deed>) {
    let own = deed.and_then(|deed| Playing::of_deed(world, rulebook, deed));
    if let Some((playing, beat)) = own.filter(|_| !world.is(event, Tag::Epilogue)) {
        playing.take(world, beat, event);
        playing.move_on(world, rulebook, event);
    }
    for playing in Playing::all(world, rulebook) {
        if world.is(event, Tag::Finale) && playing.finale(world).is_none() {
            playing.meet_the_finale(world, rulebook, event);
        } else if !playing.can_go_on(world, rulebook) {
            playing.end(world, State::Lapsed, event);
        }
    }
}

impl Playing<'_> {
    fn episode(self, world: &World) -> Option<Id> {
        world.reference(self.id, attr::PLOT_EPISODE)
    }

    fn take(self, world: &mut World, beat: usize, event: Id) {
        let step = self.script.steps.iter().find(|step| step.options.contains(&beat));
        world.set(event, attr::PLOT_STEP, step.map(|step| world.word(&step.name)));
        let marks = self.script.marks.iter().enumerate().filter(|(at, _)| self.script.beats[beat].marks & 1 << at != 0);
        let marks: Vec<_> = marks.map(|(_, mark)| (attr::PLOT_MARKS, world.word(mark))).collect();
        world.edit(self.id, [], marks);
        for each in [self.id].into_iter().chain(self.episode(world)) {
            world.add(each, attr::BEAT, event.val());
            world.set(each, attr::LAST_BEAT, [event.val()]);
        }
        if let Some(episode) = self.episode(world) {
            world.add(event, attr::ADVANCES, episode.val());
            world.set(episode, attr::STEP, [Val::int(world.references(episode, attr::BEAT).count() as i64)]);
            if world.is(event, crate::vocabulary::Played::Onstage) {
                world.set(episode, attr::SCENE, world.open_scene().map(Id::val));
            }
        }
    }

    /// Closes the episode that is over and opens the next, or ends the plot if it has nothing more to come.
    pub(super) fn move_on(self, world: &mut World, rulebook: &Rulebook, event: Id) {
        let (next, all) = (self.next_step(world), self.script.episodes.len());
        let done = next.and_then(|step| self.script.episode_of(step)).unwrap_or(all);
        if world.int(self.id, attr::EPISODES_DONE) != Some(done as i64) {
            if let Some(episode) = self.episode(world) {
                world.add(event, attr::CLOSES, episode.val());
                finish(world, episode, State::Closed, event);
            }
            let episode = (done < all).then(|| self.open_episode(world, rulebook, done).val());
            world.set(self.id, attr::PLOT_EPISODE, episode);
            world.set(self.id, attr::EPISODES_DONE, [Val::int(done as i64)]);
            world.set(self.id, attr::EPISODES_LEFT, [Val::int((all - done) as i64)]);
        }
        let awaits_the_finale = self.plot.part == PlotPart::Main && self.finale(world).is_none();
        if next.is_none() && !awaits_the_finale {
            self.end(world, State::Closed, event);
        }
    }

    fn open_episode(self, world: &mut World, rulebook: &Rulebook, number: usize) -> Id {
        let (episode, roles) = (&self.script.episodes[number], self.roles(world));
        let wording = Wording::of_plot(world, rulebook, self.plot, &roles);
        let words = [(attr::QUESTION, &episode.question), (attr::SUMMARY, &episode.aim)];
        let mut facts = Vec::from(words.map(|(attr, words)| (attr, world.word(&wording.bind(words, Voice::Line)))));
        facts.extend([(attr::NAME, world.word(&self.plot.name)), (attr::STATE, State::Open.val())]);
        facts.extend([(attr::STEP, Val::int(0)), (attr::SCHEMER, roles[episode.by]), (attr::IN_PLOT, self.id.val())]);
        let is_there = |&place: &Id| episode.at.as_ref().is_some_and(|at| world.name(place) == typeset(&at.text));
        facts.extend(world.all(Kind::Place).find(is_there).map(|place| (attr::EPISODE_PLACE, place.val())));
        facts.extend(episode.hour.map(|hour| (attr::EPISODE_HOUR, Val::int(hour.into()))));
        let beats = self.script.steps[episode.steps.clone()].iter().flat_map(|step| step.options.clone());
        let staged =
            beats.map(|at| &self.script.beats[at]).filter(|beat| beat.action.plays != crate::pack::Plays::Meanwhile);
        facts.extend(staged.flat_map(Playing::performers).map(|role| (attr::CAST, roles[role])));
        world.create(Kind::Thread, facts)
    }

    /// A main plot that has played all its episodes goes on to its aftermath. One that has not, and any side plot, is over.
    fn meet_the_finale(self, world: &mut World, rulebook: &Rulebook, finale: Id) {
        match self.plot.part {
            PlotPart::Goal => {}
            PlotPart::Main if self.episode(world).is_none() => {
                let result = |(role, who): (&crate::pack::Column, Val)| {
                    let way = if world.entity(finale).has(attr::WINNER, who) { "won" } else { "lost" };
                    format!("{}-{way}", role.name)
                };
                let results = self.plot.cast.columns.iter().zip(self.roles(world)).map(result);
                let marks = results.filter(|mark| self.script.marks.contains(mark));
                let marks: Vec<_> = marks.map(|mark| (attr::PLOT_MARKS, world.word(&mark))).collect();
                world.edit(self.id, [], marks.into_iter().chain([(attr::PLOT_FINALE, finale.val())]));
                self.move_on(world, rulebook, finale);
            }
            _ => self.end(world, State::Lapsed, finale),
        }
    }

    /// Not once it has lost someone or something that it was cast with, or the players have barred a whole step.
    pub(super) fn can_go_on(self, world: &World, rulebook: &Rulebook) -> bool {
        let roles = self.plot.cast.columns.iter().zip(self.roles(world)).filter(|(role, _)| role.reference);
        let is_lost = |id: Id| !world.exists(id) || world.is(id, State::Lapsed) || world.is_gone(id);
        !roles.filter_map(|(_, value)| Id::of(value)).any(is_lost)
            && (self.next_step(world).is_none() || !self.options(world, rulebook).is_empty())
    }

    pub(super) fn end(self, world: &mut World, state: State, event: Id) {
        end(world, self.id, state, event);
    }
}

/// Ends a plot and its episode. One of which nothing was played leaves no trace.
pub(super) fn end(world: &mut World, plot: Id, state: State, event: Id) {
    let episode = world.reference(plot, attr::PLOT_EPISODE);
    world.set(plot, attr::PLOT_EPISODE, []);
    let both = || episode.into_iter().chain([plot]);
    let is_known = |each: Id| {
        [attr::BEAT, attr::SCENE].iter().any(|&attr| world.entity(each).one(attr).is_some())
            || world.all(Kind::Goal).any(|goal| world.reference(goal, attr::ABOUT) == Some(each))
    };
    if both().any(is_known) {
        both().for_each(|each| finish(world, each, state, event));
    } else {
        both().for_each(|each| world.erase(each));
    }
}
