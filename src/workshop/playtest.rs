//! Plays many seeded stories on every core.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::run::Run;
use super::{Bench, Report, Verdict};
use crate::pack::{Layer, Pack, Plays};
use crate::sift::cores;
use crate::simulation::Refusal;
use crate::story::Story;
use crate::world::mix;

pub struct Playtest {
    pub pack: (Arc<Pack>, Vec<Layer>),
    /// Each seed goes to one of them.
    pub scenarios: Vec<String>,
    pub seeds: std::ops::Range<u64>,
    pub turns: usize,
    /// Every story's goal, as it is typed. With none, each seed draws its own.
    pub goal: Option<String>,
}

impl Playtest {
    fn play(&self, seed: u64) -> Result<(Run, Story), Refusal> {
        let scenario = &self.scenarios[(mix(seed, 0) % self.scenarios.len() as u64) as usize];
        Run::play(self, scenario, seed)
    }

    /// The story that a seed gives.
    pub fn story(&self, seed: u64) -> Result<Story, Refusal> {
        let (mut run, mut story) = self.play(seed)?;
        run.finish(&mut story).map(|()| story)
    }

    /// `tick` is called as each story ends. The report does not depend on the number of cores.
    pub fn run(&self, tick: impl Fn() + Sync) -> Result<Report, Refusal> {
        let one = |seed| {
            let (mut run, mut story) = self.play(seed)?;
            run.finish(&mut story)?;
            tick();
            Ok(run)
        };
        let runs = cores::share(usize::MAX, self.seeds.clone().collect(), || (), |(), seed| one(seed));
        let runs: Vec<Run> = runs.into_iter().collect::<Result<_, _>>()?;
        Ok(Report::of(&self.pack.0, &runs, self.never_fired(&runs)?))
    }

    /// Each action that never happened, with the reason and a seed that shows it.
    fn never_fired(&self, runs: &[Run]) -> Result<BTreeMap<String, (String, u64)>, Refusal> {
        let (pack, mut reasons, mut seen) = (&self.pack.0, BTreeMap::new(), BTreeSet::new());
        for first in runs.iter().filter(|run| seen.insert(&run.scenario)) {
            let mut bench = None;
            for (number, action) in
                pack.scenario(&first.scenario).into_iter().flat_map(|scenario| pack.actions_of(scenario))
            {
                let has_happened = runs.iter().any(|run| run.happened.contains_key(&action.name));
                if has_happened || action.plays == Plays::Settlement || reasons.contains_key(&action.name) {
                    continue;
                }
                let ranks =
                    runs.iter().flat_map(|run| run.best_rank.iter().map(move |(&at, &rank)| (at, rank, run.seed)));
                let best =
                    ranks.filter(|best| pack.action(best.0).name == action.name).map(|best| (best.1, best.2)).min();
                if let Some((rank, seed)) = best {
                    reasons.insert(
                        action.name.clone(),
                        (format!("possible, but never chosen; its best rank was {rank}"), seed),
                    );
                    continue;
                }
                let bench = match &mut bench {
                    Some(bench) => bench,
                    None => bench.insert(Bench::new(self.play(first.seed)?.1)),
                };
                let mut lines = Vec::new();
                bench.ensure_scene(&[]);
                bench.explain_one(pack, Some(number), &action.when, &[], &mut lines);
                let line = lines.iter().find(|line| line.verdict == Verdict::Fails).or(lines.first());
                let reason = line.map(|line| match (&line.place, bench.world().render(&line.words)) {
                    (Some(place), words) => format!("{words} fails, at {place}"),
                    (None, words) => words.to_string(),
                });
                reasons.insert(action.name.clone(), (reason.unwrap_or_default(), first.seed));
            }
        }
        Ok(reasons)
    }
}
