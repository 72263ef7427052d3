//! Markdown, in which what the players typed stays text.

use super::Block;
use super::manuscript::paragraphs;
use crate::prose::runs;

pub fn write(blocks: &[Block]) -> String {
    let one_line = |text: &str| escaped(&text.split_whitespace().collect::<Vec<_>>().join(" "), true);
    let show = |block: &Block| match block {
        Block::Title(text) => Some(format!("# {}", one_line(text))),
        Block::Heading(text) => Some(format!("## {}", one_line(text))),
        Block::Subheading(text) => Some(format!("### {}", one_line(text))),
        Block::Byline(text) | Block::Line(text) => Some(format!("*{}*", one_line(text))),
        Block::Person(_, name, about) => Some(format!("- {}, {}", one_line(name), one_line(about))),
        Block::Prose(text) => Some(paragraphs(text).map(paragraph).collect::<Vec<_>>().join("\n\n")),
        Block::Credit(name) => Some(format!("— {}", one_line(name))),
        Block::Cause(_) => None,
    };
    blocks.iter().filter_map(show).collect::<Vec<_>>().join("\n\n") + "\n"
}

/// Our marks of emphasis are Markdown's too.
fn paragraph(text: &str) -> String {
    let show = |run: crate::prose::Run| match &text[run.range.clone()] {
        mark if run.is_mark => mark.into(),
        words => escaped(words, run.range.start == 0),
    };
    runs(text).into_iter().map(show).collect()
}

/// Words, with a backslash before all that CommonMark or its usual extensions would take for markup.
fn escaped(line: &str, starts_line: bool) -> String {
    let mut out = String::with_capacity(line.len());
    let digits = line.bytes().take_while(u8::is_ascii_digit).count();
    for (at, c) in line.char_indices() {
        let starts_block = at == 0 && "-+=:".contains(c) || at == digits && digits > 0 && ".)".contains(c);
        if starts_line && starts_block || "\\`*_[]<>#&|~$".contains(c) {
            out.push('\\');
        }
        out.push(c);
    }
    out
}
