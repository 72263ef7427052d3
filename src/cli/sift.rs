//! `talesift sift`: runs a file of patterns on a chronicle or a story.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::PathBuf;

use serde::Serializer;

use super::{Failure, progress_bar, warn};
use crate::export;
use crate::sift::diagnostic::nearest;
use crate::sift::facts::Log;
use crate::sift::{Chronicle, Match, Pattern, Rules};
use crate::store::{self, StoryFile};

/// How many patterns run, and keep their matches in memory, at one time.
const AT_ONCE: usize = 4;

#[derive(clap::Args)]
pub struct Sift {
    /// A story file, a file of JSON Lines, or `-` for standard input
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
            return self.follow(out, &rules, &patterns, Log::new(&name, input));
        }
        let mut chronicle = Chronicle::read(&name, input)?;
        chronicle.warnings(&rules).iter().for_each(warn);
        for some in patterns.chunks(AT_ONCE) {
            for (&pattern, matches) in some.iter().zip(chronicle.sift_all(some.iter().copied())?) {
                if self.count {
                    writeln!(out, "{} {}", title(pattern), matches.len())?;
                } else {
                    matches.iter().try_for_each(|found| self.print(out, found, false))?;
                }
            }
        }
        Ok(())
    }

    fn follow(
        &self,
        out: &mut dyn Write,
        rules: &Rules,
        patterns: &[Pattern],
        mut log: Log<impl BufRead>,
    ) -> Result<(), Failure> {
        let mut chronicle = Chronicle::new();
        for &pattern in patterns {
            chronicle.follow(pattern)?.iter().try_for_each(|found| self.print(out, found, false))?;
        }
        out.flush()?;
        while let Some(changes) = chronicle.add_next(&mut log)? {
            changes.lost().filter(|_| self.lost).try_for_each(|found| self.print(out, found, true))?;
            changes.gained().try_for_each(|found| self.print(out, found, false))?;
            out.flush()?;
            if let Some(problem) = changes.stopped().next() {
                return Err(Failure::Told(problem.to_string()));
            }
        }
        chronicle.warnings(rules).iter().for_each(warn);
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

    fn print(&self, out: &mut dyn Write, found: Match, lost: bool) -> io::Result<()> {
        let pattern = found.pattern();
        if self.json {
            write!(out, "{{\"pattern\":{},", serde_json::json!(pattern.name()))?;
            pattern.stages_done().into_iter().try_for_each(|done| write!(out, "\"stages_done\":{done},"))?;
            write!(out, "{}\"bindings\":", if lost { "\"lost\":true," } else { "" })?;
            serde_json::Serializer::new(&mut *out).collect_map(found.bindings())?;
            return writeln!(out, "}}");
        }
        write!(out, "{}{}", if lost { "- " } else { "" }, title(pattern))?;
        found.bindings().try_for_each(|(name, value)| write!(out, " ?{name}={}", serde_json::json!(value)))?;
        writeln!(out)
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

/// Its name, and for a partial pattern how many stages have happened: `payback/1`.
fn title(pattern: Pattern) -> String {
    pattern.stages_done().map_or_else(|| pattern.name().into(), |done| format!("{}/{done}", pattern.name()))
}
