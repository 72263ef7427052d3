//! One story of a playtest, and what is noted of it. Its seed decides all of it: the cast, the goal and how it picks.

use std::collections::{BTreeMap, HashSet};

use super::Playtest;
use crate::simulation::Refusal;
use crate::story::{Autoplay, Command, Picking, Story};
use crate::suggest::{Aim, Filling, choices, goals_in_play};
use crate::vocabulary::{Kind, State, attr};
use crate::world::{Chance, Id, Purpose};

/// Patterns in files whose names start so should never match.
const CONTINUITY: &str = "continuity";

#[derive(Default)]
pub struct Run {
    pub scenario: String,
    pub seed: u64,
    pub turns: usize,
    /// By action: how often it happened, in any phase; how often it was picked; and its best place in a ranking.
    pub happened: BTreeMap<String, usize>,
    pub picked: BTreeMap<String, usize>,
    pub best_rank: BTreeMap<usize, usize>,
    /// How many turns took the top idea, and how many of those were the scenario's own actions.
    pub top_picks: usize,
    pub own_picks: usize,
    /// The turn at which nothing more could happen, and the first at which there were fewer than five ideas.
    pub dead_end: Option<usize>,
    pub thin: Option<usize>,
    /// Each pick that was word for word an earlier one, with its action.
    pub repeats: Vec<(String, String)>,
    /// By kind of thread: how many opened, closed and lapsed.
    pub threads: BTreeMap<String, [usize; 3]>,
    /// Each continuity pattern that matched, with a line that shows it.
    pub breaches: Vec<(String, String)>,
    pub stopped: Vec<String>,
    /// The milestone that was its goal, and those that it reached.
    pub aimed_at: Option<String>,
    pub reached: Vec<String>,
}

fn goal(story: &Story, chance: &mut Chance) -> Option<Aim> {
    let goals: Vec<_> = goals_in_play(story.rulebook()).collect();
    let endings: Vec<_> = story.rulebook().scenario().outline.iter().filter(|milestone| milestone.ending).collect();
    if let Some(ending) = chance.pick(&endings).filter(|_| chance.below(2) == 0) {
        return Some(Aim::Milestone(ending.name.clone()));
    }
    // Some stories have no goal.
    let goal = goals.get(chance.below(goals.len() + 1 + goals.len() / 4))?;
    let mut slots = Vec::new();
    for slot in &goal.slots {
        let unused: Vec<_> =
            choices(story.world(), slot).into_iter().filter(|choice| !slots.contains(&choice.0)).collect();
        slots.push(chance.pick(&unused).map_or(Filling::Any, |choice| choice.0.clone()));
    }
    Some(Aim::Goal { name: goal.name.clone(), slots })
}

impl Run {
    /// Plays its turns, and leaves the story where it has got to.
    pub fn play(test: &Playtest, scenario: &str, seed: u64) -> Result<(Run, Story), Refusal> {
        let mut story = Story::new(test.pack.0.clone(), test.pack.1.clone(), Some(scenario), seed)?;
        let mut chance = Chance::new(seed, -1, Purpose::Picking);
        let goals = match &test.goal {
            Some(typed) => vec![Aim::parse(typed, story.world(), story.rulebook()).map_err(Refusal)?],
            None => Vec::from_iter(goal(&story, &mut chance)),
        };
        let aimed_at = goals
            .iter()
            .find_map(|aim| aim.milestone(story.rulebook()))
            .map(|at| story.rulebook().scenario().outline[at].name.clone());
        Autoplay::aim(&mut story, goals)?;
        let player = Autoplay {
            picking: if aimed_at.is_some() || chance.below(2) == 0 { Picking::Top } else { Picking::Random },
        };
        let (mut run, mut said) = (Run { scenario: scenario.into(), seed, aimed_at, ..Run::default() }, HashSet::new());
        for turn in 1..=test.turns {
            match player.prepare(&mut story) {
                Ok(true) => {}
                outcome => {
                    run.dead_end = outcome.is_err().then_some(turn);
                    break;
                }
            }
            for (candidate, rank) in story.offer().candidates.iter().zip(1..) {
                run.best_rank.entry(candidate.deed.action).and_modify(|best| *best = rank.min(*best)).or_insert(rank);
            }
            let played = player.pick(&mut story)?;
            let (action, line) =
                (&played.offered[played.picked].action, played.offered[played.picked].text.to_string());
            if player.picking == Picking::Top {
                run.top_picks += 1;
                run.own_picks += usize::from(story.rulebook().is_own(played.offered[0].deed.action));
            }
            *run.picked.entry(action.clone()).or_default() += 1;
            run.repeats.extend((!said.insert(line.clone())).then(|| (action.clone(), line)));
            (run.turns, run.thin) = (turn, run.thin.or((played.offered.len() < 5).then_some(turn)));
        }
        Ok((run, story))
    }

    /// Ends the story, and notes what it has come to.
    pub fn finish(&mut self, story: &mut Story) -> Result<(), Refusal> {
        if !story.has_ended() {
            story.apply(Command::EndStory)?;
        }
        let (world, rulebook, queries) = story.for_asking();
        for event in world.all(Kind::Event) {
            *self.happened.entry(world.stored(event, attr::EVENT_TYPE).into()).or_default() += 1;
        }
        for thread in world.all(Kind::Thread) {
            let counts = self.threads.entry(world.stored(thread, attr::NAME).into()).or_default();
            let states = [true, world.is(thread, State::Closed), world.is(thread, State::Lapsed)];
            counts.iter_mut().zip(states).for_each(|(count, is_so)| *count += usize::from(is_so));
        }
        for pattern in
            rulebook.pack.patterns.iter().filter(|pattern| pattern.file.to_lowercase().starts_with(CONTINUITY))
        {
            let columns = (0..pattern.when.columns.len()).filter(|&at| pattern.when.columns[at].reference);
            let plan = queries.plan(world, &rulebook.pack, &pattern.when, [], columns);
            let last_event =
                |row: &[_]| row.iter().copied().filter_map(Id::of).filter(|&id| world.is(id, Kind::Event)).max();
            let first = queries.ask(world).rows(plan, &[]).iter().map(last_event).min();
            let line = |event| format!("{}: {}", world.date(event), world.text(event, attr::TEXT));
            self.breaches.extend(first.map(|event| (pattern.name.clone(), event.map(line).unwrap_or_default())));
        }
        self.reached = world.all(Kind::Milestone).map(|reached| world.stored(reached, attr::NAME).into()).collect();
        self.stopped =
            story.problems().iter().map(|found| format!("{}:{}: {}", found.file, found.line, found.message)).collect();
        Ok(())
    }
}
