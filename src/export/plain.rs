//! Plain text, with the game's lines in brackets.

use super::Block;
use crate::prose::{Run, runs};

pub fn write(blocks: &[Block]) -> String {
    let underlined = |text: &str, rule: &str| format!("{text}\n{}", rule.repeat(text.chars().count()));
    let show = |block: &Block| match block {
        Block::Title(title) => Some(underlined(&title.text(), "=")),
        Block::Heading(heading) => Some(format!("\n{}", underlined(&heading.text(), "-"))),
        Block::Subheading(text) => Some(format!("{text}…")),
        Block::Line(text, colour) if colour.is_empty() => Some(format!("[{text}]")),
        Block::Line(text, colour) => Some(format!("[{text}\n   {colour}]")),
        Block::Person(_, name, about) => Some(format!("  {name}, {about}")),
        Block::Byline(names) => Some(names.text()),
        Block::Prose(text) => Some(unescaped(text)),
        Block::Credit(name) => Some(format!("    — {}", name.text())),
        Block::Cause(_) => None,
    };
    blocks.iter().filter_map(show).collect::<Vec<_>>().join("\n\n") + "\n"
}

/// Stars are the only emphasis that plain text has, so they stay. Escapes would mean nothing to its reader.
fn unescaped(prose: &str) -> String {
    let is_escape = |run: &Run| run.is_mark && prose[run.range.clone()].starts_with('\\');
    runs(prose).into_iter().filter(|run| !is_escape(run)).map(|run| &prose[run.range]).collect()
}
