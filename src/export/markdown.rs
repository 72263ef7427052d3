//! Markdown, in which what the players typed stays text.

use super::Block;
use super::commonmark::{escaped, paragraph};
use super::paragraph::paragraphs;

pub fn write(blocks: &[Block]) -> String {
    let one_line = |text: &str| escaped(&text.split_whitespace().collect::<Vec<_>>().join(" "), true);
    let show = |block: &Block| match block {
        Block::Title(title) => Some(format!("# {}", one_line(&title.text()))),
        Block::Heading(heading) => Some(format!("## {}", one_line(&heading.text()))),
        Block::Subheading(text) => Some(format!("### {}", one_line(text))),
        Block::Byline(names) => Some(format!("*{}*", one_line(&names.text()))),
        Block::Line(text, colour) if colour.is_empty() => Some(format!("*{}*", one_line(text))),
        Block::Line(text, colour) => Some(format!("*{}*\\\n*{}*", one_line(text), one_line(colour))),
        Block::Person(_, name, about) => Some(format!("- {}, {}", one_line(name), one_line(about))),
        Block::Prose(text) => Some(paragraphs(text).iter().map(paragraph).collect::<Vec<_>>().join("\n\n")),
        Block::Credit(name) => Some(format!("— {}", one_line(&name.text()))),
        Block::Cause(_) => None,
    };
    blocks.iter().filter_map(show).collect::<Vec<_>>().join("\n\n") + "\n"
}
