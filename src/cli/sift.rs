//! `talesift sift`: runs a file of patterns on a chronicle or a story.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::PathBuf;

use super::listing::{Listing, Style};
use super::{Failure, progress_bar, warn};
use crate::export;
use crate::sift::diagnostic::nearest;
use crate::sift::{Chronicle, LogOptions, Pattern, Rules, SameId};
use crate::store::{self, StoryFile};

/// How many patterns run, and keep their matches in memory, at one time.
const AT_ONCE: usize = 4;

#[derive(clap::Args)]
pub struct Sift {
    /// A story file, a log in JSON Lines, JSON, CSV or TSV, or `-` for standard input
    chronicle: PathBuf,
    /// The rules and patterns
    #[arg(long, value_name = "FILE")]
    rules: PathBuf,
    /// Find only this pattern
    #[arg(long, value_name = "NAME")]
    pattern: Option<String>,
    /// Print a line of JSON for each match
    #[arg(long, conflicts_with = "count")]
    json: bool,
    /// Print the matches as CSV, with a column for each variable
    #[arg(long, conflicts_with_all = ["count", "json"])]
    csv: bool,
    /// Keep only the N most surprising matches of each pattern, the rarest first
    #[arg(long, value_name = "N", conflicts_with_all = ["count", "follow"])]
    rarest: Option<usize>,
    /// Print only how many matches each pattern has
    #[arg(long)]
    count: bool,
    /// Print each match as soon as the line that completes it has been read
    #[arg(long)]
    follow: bool,
    /// With --follow, also print each match that a later line makes false
    #[arg(long, requires = "follow", conflicts_with = "count")]
    lost: bool,
    /// Also print partial matches: a pattern's first stages, on which no window has shut
    #[arg(long)]
    partial: bool,
    /// With --follow, print the line number of each row once its matches have been printed
    #[arg(long, requires = "follow", conflicts_with_all = ["count", "csv"])]
    ack: bool,
    /// Let each pattern do N times the usual work before it is stopped
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    budget: u32,
    #[command(flatten)]
    reading: Reading,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Reading a log")]
struct Reading {
    /// Put the events in order of this; `id` keeps the log's own order, whatever its stamps say
    #[arg(long, value_name = "COLUMN")]
    order_by: Option<String>,
    /// The events are the objects in the list of this name
    #[arg(long, value_name = "KEY")]
    rows: Vec<String>,
    /// Every row is an event, whatever its `type`
    #[arg(long)]
    all_events: bool,
    /// What a row does whose id an earlier row had: add to it, replace its values, or be a new entity
    #[arg(long, value_parser = ["add", "replace", "new"])]
    same_id: Option<String>,
    /// This column of a table is text, even where it looks like numbers
    #[arg(long, value_name = "COLUMN")]
    text: Vec<String>,
    /// The decimal mark of a table's numbers
    #[arg(long, value_parser = ["point", "comma"])]
    decimal: Option<String>,
}

impl Reading {
    fn options(&self) -> LogOptions {
        let same_id = |word| match word {
            "add" => SameId::Add,
            "replace" => SameId::Replace,
            _ => SameId::New,
        };
        LogOptions {
            order_by: self.order_by.clone(),
            rows: self.rows.clone(),
            all_events: self.all_events,
            same_id: self.same_id.as_deref().map(same_id),
            text: self.text.clone(),
            decimal_comma: self.decimal.as_ref().map(|mark| mark == "comma"),
        }
    }
}

impl Sift {
    pub(super) fn run(self, out: &mut dyn Write) -> Result<(), Failure> {
        let rules = Rules::parse(&self.rules.display().to_string(), &store::read_source(&self.rules)?)?;
        let patterns = self.patterns(&rules)?;
        let patterns = patterns.into_iter().flat_map(|whole| whole.partials().filter(|_| self.partial).chain([whole]));
        let patterns: Vec<_> = patterns.collect();
        let (name, input) = self.open()?;
        // Counts are printed at the end, so there is nothing to follow.
        if self.follow && !self.count {
            return self.follow(
                Listing::start(out, self.style(), &patterns, self.lost)?,
                &rules,
                &patterns,
                (&name, input),
            );
        }
        let mut chronicle = Chronicle::read_for(&rules, &name, input, &self.reading.options())?;
        chronicle.set_budget(self.budget);
        chronicle.warnings(&rules).iter().for_each(warn);
        let mut listing = Listing::start(out, self.style(), &patterns, false)?;
        for some in patterns.chunks(AT_ONCE) {
            for (&pattern, matches) in some.iter().zip(chronicle.sift_all(some.iter().copied())?) {
                matches.warnings().iter().for_each(warn);
                match self.rarest {
                    _ if self.count => listing.count(pattern, matches.len())?,
                    Some(most) => listing.many(pattern, &matches.rarest(most), matches.len())?,
                    None => listing.many(pattern, &matches.iter().collect::<Vec<_>>(), matches.len())?,
                }
            }
        }
        // Freeing a long history takes a while, and the process is about to end.
        std::mem::forget(chronicle);
        Ok(())
    }

    fn style(&self) -> Style {
        let asked = [(self.json, Style::Json), (self.csv, Style::Csv), (self.follow, Style::Running)];
        asked.into_iter().find(|style| style.0).map_or(Style::Table, |style| style.1)
    }

    fn follow(
        &self,
        mut listing: Listing,
        rules: &Rules,
        patterns: &[Pattern],
        (name, input): (&str, impl BufRead),
    ) -> Result<(), Failure> {
        let (mut chronicle, mut untold) = (Chronicle::new(), 0);
        chronicle.set_budget(self.budget);
        for &pattern in patterns {
            chronicle.follow(pattern)?.iter().try_for_each(|found| listing.one(found, false))?;
        }
        listing.flush()?;
        let mut log = chronicle.listen(rules, name, input, &self.reading.options())?;
        log.take_warnings().iter().for_each(warn);
        while let Some(changes) = chronicle.add_next(&mut log)? {
            untold += changes.lost().filter(|found| !self.lost && found.pattern().stages_done().is_none()).count();
            changes.lost().filter(|_| self.lost).try_for_each(|found| listing.one(found, true))?;
            changes.gained().try_for_each(|found| listing.one(found, false))?;
            self.ack.then(|| listing.acknowledge(log.line)).transpose()?;
            listing.flush()?;
            if let Some(problem) = changes.stopped().next() {
                return Err(Failure::Told(problem.to_string()));
            }
        }
        log.take_warnings().iter().chain(&chronicle.warnings(rules)).for_each(warn);
        if untold > 0 {
            warn(format!("warning: later rows made {untold} of these matches false; `--lost` prints which"));
        }
        Ok(())
    }

    fn patterns<'a>(&self, rules: &'a Rules) -> Result<Vec<Pattern<'a>>, store::Error> {
        let Some(name) = &self.pattern else { return Ok(rules.patterns().collect()) };
        rules.pattern(name).map(|pattern| vec![pattern]).ok_or_else(|| {
            let near =
                nearest(name, rules.patterns().map(Pattern::name)).map(|near| format!("; did you mean `{near}`?"));
            store::Error::at(&self.rules, format!("no pattern is named `{name}`{}", near.unwrap_or_default()))
        })
    }

    /// What errors call the chronicle, and its lines.
    fn open(&self) -> Result<(String, Box<dyn BufRead>), Failure> {
        let (path, name) = (&self.chronicle, self.chronicle.display().to_string());
        if name == "-" {
            return Ok(("standard input".into(), Box::new(io::stdin().lock())));
        } else if store::is_story(path) {
            // Through the export, so that patterns see lines as a reader does.
            let lines = export::chronicle(&StoryFile::open(path)?.1);
            return Ok((name, Box::new(io::Cursor::new(lines))));
        }
        let file =
            File::open(path).map_err(|error| store::Error::at(path, format!("cannot read this file: {error}")))?;
        if self.follow {
            return Ok((name, Box::new(BufReader::new(file))));
        }
        let bar = progress_bar(file.metadata().map_or(0, |about| about.len()), "{percent}%");
        Ok((name, Box::new(BufReader::with_capacity(1 << 16, bar.wrap_read(file)))))
    }
}
