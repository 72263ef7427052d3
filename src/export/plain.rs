//! Plain text, with the game's lines in brackets.

use super::Block;

pub fn write(blocks: &[Block]) -> String {
    let underlined = |text: &str, rule: &str| format!("{text}\n{}", rule.repeat(text.chars().count()));
    let mut out = String::new();
    for (at, block) in blocks.iter().enumerate() {
        if at > 0 && !matches!((&blocks[at - 1], block), (Block::Item(_), Block::Item(_))) {
            out.push('\n');
        }
        out += &match block {
            Block::Title(text) => underlined(text, "="),
            Block::Heading(text) => format!("\n{}", underlined(text, "-")),
            Block::Subheading(text) => format!("{text}…"),
            Block::Line(text) => format!("[{text}]"),
            Block::Item(text) => format!("  {text}"),
            Block::Prose(text) => text.clone(),
        };
        out.push('\n');
    }
    out
}
