//! `talesift playtest`: plays many stories, and reports on the content.

use std::io::Write;
use std::path::PathBuf;

use clap::value_parser;

use super::check::pack_folder;
use super::{Failure, columns, exports, progress_bar, transcript, warn};
use crate::store;
use crate::workshop::{Playtest, Report, Section};

#[derive(clap::Args)]
pub struct Options {
    /// The pack: by default the one in this folder, or else the built-in one
    dir: Option<PathBuf>,
    /// How many stories to play
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = value_parser!(u64).range(1..=100_000))]
    runs: u64,
    /// How many turns each has
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = value_parser!(u64).range(1..=100_000))]
    turns: u64,
    /// Play only this scenario, and not each of the pack's own
    #[arg(long, value_name = "NAME")]
    scenario: Option<String>,
    /// The goal of every story, in place of one drawn from its seed
    #[arg(long, value_name = "GOAL")]
    goal: Option<String>,
    /// The seed of the first story
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,
    /// Print the story of this seed, in place of a report
    #[arg(long, value_name = "SEED", conflicts_with_all = ["html", "json"])]
    read: Option<u64>,
    /// Also write the report as a web page, with charts
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "playtest.html")]
    html: Option<PathBuf>,
    /// Replace the web page even if it has been edited, or is not a report
    #[arg(long, requires = "html")]
    force: bool,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

impl Options {
    pub(super) fn run(self, out: &mut dyn Write) -> Result<(), Failure> {
        let pack = store::load_pack(pack_folder(self.dir).as_deref())?;
        let own = pack.0.scenarios[..pack.0.own_scenarios].iter().map(|scenario| scenario.name.clone());
        let scenarios = match &self.scenario {
            Some(name) => vec![pack.0.scenario_like(Some(name)).map_err(crate::simulation::Refusal)?.name.clone()],
            None => own.collect(),
        };
        let seeds = self.seed.into()..u64::from(self.seed) + self.runs;
        let playtest = Playtest { pack, scenarios, seeds, turns: self.turns as usize, goal: self.goal };
        if let Some(seed) = self.read {
            return Ok(transcript::steps(out, &playtest.story(seed)?, 0).map(drop)?);
        }
        let bar = progress_bar(self.runs, "story {pos} of {len}");
        let report = playtest.run(|| bar.inc(1))?;
        drop(bar);
        let written = self.html.map(|path| {
            let page = report.page(&playtest.scenarios.join(", "));
            exports().write(&path, page.as_bytes(), self.force).map(|()| path)
        });
        // The stories took long to play, so their report is printed even if its page was refused.
        let printed = if self.json { writeln!(out, "{}", serde_json::json!(report)) } else { print(out, &report) };
        if let Some(path) = written.transpose().map_err(store::Error::from)? {
            warn(format!("The charts are in {}.", path.display()));
        }
        Ok(printed?)
    }
}

fn print(out: &mut dyn Write, report: &Report) -> std::io::Result<()> {
    writeln!(out, "{} stories, {} turns.", report.stories, report.turns)?;
    if let Some(share) = report.own_share {
        writeln!(out, "The pack's own actions were {:.0}% of top picks.", share * 100.0)?;
    }
    for Section { title, measure, all_clear, rows } in &report.sections {
        let share =
            if measure.is_empty() || rows.is_empty() { String::new() } else { format!(" (share of {measure})") };
        writeln!(out, "\n{}{share}", title.to_uppercase())?;
        if rows.is_empty() {
            writeln!(out, "  {all_clear}")?;
        }
        let seed = |witness: String| if witness.is_empty() { witness } else { witness.replace(' ', ", seed ") };
        columns::write(out, || {
            rows.iter().map(|row| vec![row.name.clone(), row.percent(), seed(row.witness()), row.note.clone()])
        })?;
    }
    writeln!(out, "\nTo read a story, add --scenario NAME --read SEED.")
}
