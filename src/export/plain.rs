//! Plain text, with the game's lines in brackets.

use super::Block;

pub fn write(blocks: &[Block]) -> String {
    let underlined = |text: &str, rule: &str| format!("{text}\n{}", rule.repeat(text.chars().count()));
    let show = |block: &Block| match block {
        Block::Title(text) => Some(underlined(text, "=")),
        Block::Heading(text) => Some(format!("\n{}", underlined(text, "-"))),
        Block::Subheading(text) => Some(format!("{text}…")),
        Block::Line(text) => Some(format!("[{text}]")),
        Block::Person(_, name, about) => Some(format!("  {name}, {about}")),
        Block::Byline(text) | Block::Prose(text) => Some(text.clone()),
        Block::Credit(name) => Some(format!("    — {name}")),
        Block::Cause(_) => None,
    };
    blocks.iter().filter_map(show).collect::<Vec<_>>().join("\n\n") + "\n"
}
