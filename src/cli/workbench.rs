//! The workbench on the command line: `why`, `why-not` and `costs`.

use std::io::Write;
use std::path::PathBuf;

use super::{Failure, columns, warn};
use crate::simulation::{Refusal, require};
use crate::store::{self, StoryFile};
use crate::workshop::{Bench, CostRow, Verdict};

const SEALED: &str = "this story is sealed, and the workbench would give its culprit away";

#[derive(clap::Args)]
pub struct Setup {
    story: PathBuf,
    /// Go by this pack, and not by the one that the story keeps
    #[arg(long, value_name = "DIR")]
    pack: Option<PathBuf>,
    /// More rules and patterns, which may call the pack's
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Question {
    #[command(flatten)]
    setup: Setup,
    /// An action or a pattern
    name: String,
    /// Names or ids, for its actor, its target and so on; or VARIABLE=VALUE
    who: Vec<String>,
}

impl Setup {
    fn bench(&self) -> Result<Bench, Failure> {
        let (_, mut story) = StoryFile::open(&self.story)?;
        require(!story.world().is_sealed(), SEALED)?;
        if let Some(folder) = &self.pack {
            let (pack, layers) = store::load_pack(Some(folder))?;
            story.repack(pack, layers);
        }
        let mut bench = Bench::new(story);
        if let Some(path) = &self.rules {
            let added = bench.add_rules(&path.display().to_string(), &store::read_source(path)?);
            added.map_err(crate::sift::Error)?.iter().for_each(warn);
        }
        Ok(bench)
    }

    pub(super) fn costs(&self, out: &mut dyn Write, most: usize) -> Result<(), Failure> {
        let costs = self.bench()?.costs();
        let cells = |CostRow { kind, name, place, rows_seen, matches }: &CostRow| {
            vec![
                rows_seen.to_string(),
                matches.map(|n| n.to_string()).unwrap_or_default(),
                (*kind).into(),
                name.clone(),
                place.clone(),
            ]
        };
        let headings = || Vec::from(["rows seen", "matches", "kind", "name", "where"].map(String::from));
        columns::write(out, || [headings()].into_iter().chain(costs.iter().take(most).map(cells)))?;
        let all: u64 =
            costs.iter().filter(|row| !["rule", "pattern"].contains(&row.kind)).map(|row| row.rows_seen).sum();
        Ok(writeln!(
            out,
            "The dearest {} of {}. This turn's ranking looks at {all} rows.",
            most.min(costs.len()),
            costs.len()
        )?)
    }
}

impl Question {
    pub(super) fn answer(&self, out: &mut dyn Write) -> Result<(), Failure> {
        let mut bench = self.setup.bench()?;
        for line in bench.explain(&self.name, &self.who).map_err(Refusal)? {
            let mark = match line.verdict {
                Verdict::Holds => "✓ ",
                Verdict::Fails => "✗ ",
                Verdict::Remark => "",
            };
            let words = bench.world().render(&line.words).to_string().replace(char::is_control, " ");
            let place = line.place.map(|place| format!("   at {place}")).unwrap_or_default();
            writeln!(out, "{}{mark}{words}{place}", "  ".repeat(line.depth))?;
        }
        Ok(())
    }
}
