//! A story as a document: Markdown, plain text, or the chronicle of all its facts.

mod chronicle;
mod manuscript;
mod markdown;
mod plain;

pub use manuscript::{Block, manuscript};

use crate::story::Story;

#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
pub enum Format {
    /// Markdown.
    #[default]
    #[value(alias = "markdown")]
    Md,
    /// Plain text.
    #[value(alias = "text")]
    Txt,
    /// The chronicle: every entity, as `sift` reads it.
    Jsonl,
}

impl Format {
    pub const ALL: [Format; 3] = [Format::Md, Format::Txt, Format::Jsonl];

    pub fn ending(self) -> &'static str {
        match self {
            Format::Md => "md",
            Format::Txt => "txt",
            Format::Jsonl => "jsonl",
        }
    }
}

/// Which of the game's lines a manuscript shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
pub enum Lines {
    /// Each, above its prose.
    #[default]
    All,
    /// Only those that have no prose.
    Unwritten,
}

pub fn export(story: &Story, format: Format, lines: Lines) -> String {
    match format {
        Format::Md => markdown::write(&manuscript(story, lines)),
        Format::Txt => plain::write(&manuscript(story, lines)),
        Format::Jsonl => chronicle::write(story),
    }
}
