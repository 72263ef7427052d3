//! `talesift sift`: runs a file of patterns on a chronicle or a story.

use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};

use serde::Serializer;

use super::{Failure, progress_bar, warn};
use crate::export::{self, Format, Lines};
use crate::sift::diagnostic::nearest;
use crate::sift::{Chronicle, Match, Pattern, Rules};
use crate::store::{self, StoryFile};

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
}

impl Sift {
    pub(super) fn run(self, out: &mut dyn Write) -> Result<(), Failure> {
        let rules = Rules::parse(&self.rules.display().to_string(), &store::read_source(&self.rules)?)?;
        let patterns = self.patterns(&rules)?;
        let mut chronicle = read(&self.chronicle)?;
        chronicle.warnings(&rules).iter().for_each(warn);
        for pattern in patterns {
            let matches = chronicle.sift(pattern)?;
            if self.count {
                writeln!(out, "{} {}", pattern.name(), matches.len())?;
            } else {
                matches.iter().try_for_each(|found| self.print(out, pattern, found))?;
            }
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

    fn print(&self, out: &mut dyn Write, pattern: Pattern, found: Match) -> io::Result<()> {
        if self.json {
            write!(out, "{{\"pattern\":{},\"bindings\":", serde_json::json!(pattern.name()))?;
            serde_json::Serializer::new(&mut *out).collect_map(found.bindings())?;
            return writeln!(out, "}}");
        }
        write!(out, "{}", pattern.name())?;
        found.bindings().try_for_each(|(name, value)| write!(out, " ?{name}={}", serde_json::json!(value)))?;
        writeln!(out)
    }
}

fn read(path: &Path) -> Result<Chronicle, Failure> {
    let name = path.display().to_string();
    if name == "-" {
        return Ok(Chronicle::read("standard input", io::stdin().lock())?);
    } else if store::is_story(path) {
        // Through the export, so that patterns see lines as a reader does.
        return Ok(Chronicle::read(
            &name,
            export::export(&StoryFile::open(path)?.1, Format::Jsonl, Lines::All).as_bytes(),
        )?);
    }
    let file =
        std::fs::File::open(path).map_err(|error| store::Error::at(path, format!("cannot read this file: {error}")))?;
    let bar = progress_bar(file.metadata().map_or(0, |about| about.len()), "{percent}%");
    Ok(Chronicle::read(&name, BufReader::with_capacity(1 << 16, bar.wrap_read(file)))?)
}
