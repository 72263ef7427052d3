//! Markdown, in which what the players typed stays text.

use super::Block;

pub fn write(blocks: &[Block]) -> String {
    let mut out = String::new();
    for (at, block) in blocks.iter().enumerate() {
        let one_line = |text: &str| escaped(&text.split_whitespace().collect::<Vec<_>>().join(" "));
        if at > 0 && !matches!((&blocks[at - 1], block), (Block::Item(_), Block::Item(_))) {
            out.push('\n');
        }
        out += &match block {
            Block::Title(text) => format!("# {}", one_line(text)),
            Block::Heading(text) => format!("## {}", one_line(text)),
            Block::Subheading(text) => format!("### {}", one_line(text)),
            Block::Line(text) => format!("*{}*", one_line(text)),
            Block::Item(text) => format!("- {}", one_line(text)),
            // A writer who presses Enter once means a new paragraph, which Markdown would run on.
            Block::Prose(text) => text
                .split(['\n', '\r'])
                .map(str::trim)
                .filter(|line| !line.is_empty())
                .map(escaped)
                .collect::<Vec<_>>()
                .join("\n\n"),
        };
        out.push('\n');
    }
    out
}

/// One line, with a backslash before all that CommonMark or its usual extensions would take for markup.
fn escaped(line: &str) -> String {
    let mut out = String::with_capacity(line.len());
    let digits = line.bytes().take_while(u8::is_ascii_digit).count();
    for (at, c) in line.char_indices() {
        let starts_block = at == 0 && "-+=:".contains(c) || at == digits && digits > 0 && ".)".contains(c);
        if starts_block || "\\`*_[]<>#&|~$".contains(c) {
            out.push('\\');
        }
        out.push(c);
    }
    out
}
