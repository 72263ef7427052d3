//! What a playtest found, as tables that the terminal, JSON and the web page all show.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::run::Run;
use crate::pack::{Milestone, Pack};

const MOST_DOMINANT: usize = 12;

#[derive(Serialize)]
pub struct Report {
    pub stories: usize,
    pub turns: usize,
    /// Of the top picks, from 0 to 1: those that were the scenario's own actions, if it lies over another layer.
    pub own_share: Option<f64>,
    pub sections: Vec<Section>,
}

#[derive(Serialize)]
pub struct Section {
    pub title: &'static str,
    /// What each row's `share` is a share of.
    pub measure: &'static str,
    /// What it means that there are no rows.
    pub all_clear: &'static str,
    pub rows: Vec<Row>,
}

#[derive(Serialize)]
pub struct Row {
    pub name: String,
    /// From 0 to 1.
    pub share: Option<f64>,
    pub note: String,
    /// The scenario and the seed of a story that shows it.
    pub scenario: String,
    pub seed: Option<u64>,
}

impl Row {
    fn new(name: &str, (part, whole): (usize, usize), note: String, run: Option<&Run>) -> Row {
        let (share, scenario) = ((whole > 0).then(|| part as f64 / whole as f64), run.map(|run| run.scenario.clone()));
        Row { name: name.into(), share, note, scenario: scenario.unwrap_or_default(), seed: run.map(|run| run.seed) }
    }

    pub fn percent(&self) -> String {
        self.share.map(|share| format!("{:.1}%", share * 100.0)).unwrap_or_default()
    }

    pub fn witness(&self) -> String {
        self.seed.map(|seed| format!("{} {seed}", self.scenario)).unwrap_or_default()
    }
}

/// A row for each name that `found` gives in any story: the share of stories that have it, and the first of them.
fn by_story<'a, I: IntoIterator<Item = (&'a str, String)>>(runs: &'a [Run], found: impl Fn(&'a Run) -> I) -> Vec<Row> {
    let mut all: BTreeMap<&str, (BTreeSet<u64>, String, &Run)> = BTreeMap::new();
    for run in runs {
        found(run)
            .into_iter()
            .for_each(|(name, note)| _ = all.entry(name).or_insert((BTreeSet::new(), note, run)).0.insert(run.seed));
    }
    let mut all: Vec<_> = all.into_iter().collect();
    all.sort_by_key(|(_, (seeds, ..))| Reverse(seeds.len()));
    all.into_iter()
        .map(|(name, (seeds, note, run))| Row::new(name, (seeds.len(), runs.len()), note, Some(run)))
        .collect()
}

fn dominant(runs: &[Run], turns: usize) -> Vec<Row> {
    let mut picks: BTreeMap<&str, usize> = BTreeMap::new();
    runs.iter().flat_map(|run| &run.picked).for_each(|(name, times)| *picks.entry(name).or_default() += times);
    let mut picks: Vec<_> = picks.into_iter().collect();
    picks.sort_by_key(|&(_, times)| Reverse(times));
    let row = |(name, times): (&str, usize)| {
        let worst = runs.iter().min_by_key(|run| Reverse(run.picked.get(name)));
        let most = worst.and_then(|run| run.picked.get(name)).copied().unwrap_or_default();
        Row::new(name, (times, turns), format!("up to {most} in one story"), worst)
    };
    picks.into_iter().take(MOST_DOMINANT).map(row).collect()
}

fn threads(pack: &Pack, runs: &[Run]) -> Vec<Row> {
    let played: BTreeSet<_> = runs.iter().map(|run| &run.scenario).collect();
    let played = || played.iter().filter_map(|name| pack.scenario(name));
    let kinds =
        pack.threads.iter().filter(|kind| played().any(|scenario| pack.in_play(scenario, &kind.file, &kind.name)));
    let row = |name: &String| {
        let count = |run: &Run, at: usize| run.threads.get(name).map_or(0, |counts| counts[at]);
        let [opened, closed, lapsed] = [0, 1, 2].map(|at| runs.iter().map(|run| count(run, at)).sum());
        let witness = [1, 0].into_iter().find_map(|at| runs.iter().find(|run| count(run, at) > 0));
        Row::new(name, (closed, opened), format!("{opened} opened, {closed} closed, {lapsed} lapsed"), witness)
    };
    let mut rows: Vec<Row> = kinds.map(|kind| row(&kind.name)).collect();
    rows.sort_by(|a, b| a.share.unwrap_or(-1.0).total_cmp(&b.share.unwrap_or(-1.0)));
    rows
}

/// Each ending, with its share of its scenario's stories and a play-through that reaches it.
fn endings(pack: &Pack, runs: &[Run]) -> Vec<Row> {
    let mut rows = Vec::new();
    for scenario in pack.scenarios.iter().filter(|scenario| runs.iter().any(|run| run.scenario == scenario.name)) {
        let played = || runs.iter().filter(|run| run.scenario == scenario.name);
        for Milestone { name, .. } in scenario.outline.iter().filter(|milestone| milestone.ending) {
            let reached: Vec<&Run> = played().filter(|run| run.reached.contains(name)).collect();
            let (hit, missed): (Vec<&Run>, Vec<&Run>) =
                played().filter(|run| run.aimed_at.as_ref() == Some(name)).partition(|run| run.reached.contains(name));
            let miss = missed.first().map(|run| format!("; seed {} misses it", run.seed)).unwrap_or_default();
            let note = format!("{} of {} when it was the goal{miss}", hit.len(), hit.len() + missed.len());
            rows.push(Row::new(name, (reached.len(), played().count()), note, reached.first().copied()));
        }
    }
    rows
}

impl Report {
    pub(super) fn of(pack: &Pack, runs: &[Run], never_fired: BTreeMap<String, (String, u64)>) -> Report {
        let turns = runs.iter().map(|run| run.turns).sum();
        let unfired = never_fired
            .into_iter()
            .map(|(name, (reason, seed))| Row::new(&name, (0, 0), reason, runs.iter().find(|run| run.seed == seed)));
        let stalls = by_story(runs, |run| {
            let stalls = [("nothing can happen", run.dead_end), ("fewer than five ideas", run.thin)];
            stalls.into_iter().filter_map(|(name, turn)| Some((name, format!("at turn {}", turn?))))
        });
        let named = |found: fn(&Run) -> &[(String, String)]| {
            by_story(runs, |run| found(run).iter().map(|(name, line)| (&**name, line.clone())))
        };
        let stopped = by_story(runs, |run| run.stopped.iter().map(|problem| (&**problem, String::new())));
        let sections = [
            ("Never fired", "", "Every action happened.", unfired.collect()),
            ("What dominates", "picks", "Nothing was picked.", dominant(runs, turns)),
            ("Dead ends", "stories", "There were always five ideas.", stalls),
            ("Repeated lines", "stories", "No pick repeated a line of its story.", named(|run| &run.repeats)),
            ("Threads that complete", "those opened", "There are no threads.", threads(pack, runs)),
            ("Endings reached", "stories", "There is no outline with an ending.", endings(pack, runs)),
            ("Broken continuity", "stories", "No pattern of a continuity file matched.", named(|run| &run.breaches)),
            ("Rules that ran away", "stories", "None did.", stopped),
        ];
        let top = pack.actions.iter().map(|action| action.layer).max().unwrap_or_default();
        let is_top = |row: &Row| {
            pack.actions.iter().any(|action| action.layer == top && action.name == row.name)
                || pack.threads.iter().any(|thread| thread.name == row.name && thread.layer == top)
        };
        let sections = sections.map(|(title, measure, all_clear, mut rows)| {
            rows.sort_by_key(|row: &Row| !is_top(row));
            Section { title, measure, all_clear, rows }
        });
        let (own, top_picks) = runs.iter().fold((0, 0), |sum, run| (sum.0 + run.own_picks, sum.1 + run.top_picks));
        let own_share = (top > 0 && top_picks > 0).then(|| own as f64 / top_picks as f64);
        Report { stories: runs.len(), turns, own_share, sections: sections.into() }
    }
}
