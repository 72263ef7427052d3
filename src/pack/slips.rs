//! Slips of the pen in a RON file, told in a writer's words.

/// What is wrong at byte `at` of `text`, and its mend, if it is one of the usual slips.
pub fn in_ron(text: &str, at: usize, cause: &ron::Error) -> Option<(String, String)> {
    let (before, after) = text.split_at(at);
    let line_start = before.rfind('\n').map_or(0, |end| end + 1);
    let line = text[line_start..].lines().next().unwrap_or_default();
    let rest = after.trim_start_matches([' ', '\t', '\n']);
    let said = |fault: &str, mend: &str| Some((fault.to_owned(), mend.to_owned()));
    if line.trim_start().starts_with([';', '#']) || rest.starts_with(';') {
        return said(
            "a `;` or a `#` means nothing in this kind of file",
            "a comment starts with `//`, and a `,` ends a field",
        );
    }
    // RON's own place for the fault may be some way off, so the whole line is looked through.
    let (outside, is_jammed) = outside_quotes(line);
    if is_jammed {
        return said(
            "a `\"` inside this line ends it early",
            "write \\\" for each quotation mark inside text, or use curly ones",
        );
    } else if outside.contains(|c: char| c.is_whitespace() && !c.is_ascii()) {
        return said(
            "there is a no-break space on this line, which only looks like a space",
            "type the line's spaces again",
        );
    } else if let Some(dash) = outside.chars().find(|c| ['–', '—', '−'].contains(c)) {
        return said(&format!("`{dash}` is a dash, and not a minus sign"), "type a hyphen: -1");
    }
    match cause {
        ron::Error::TrailingCharacters
            if rest.trim_start_matches([',', ' ', '\n']).starts_with(char::is_alphabetic) =>
        {
            said(
                "a file with more than one of these needs a list",
                "put `[` before the first, `]` after the last, and `,` between them",
            )
        }
        ron::Error::ExpectedIdentifier => {
            let word = rest.strip_prefix('"')?.split('"').next()?;
            said(
                &format!("`{word}` is one of the game's own words here, and not text"),
                &format!("write {word}, with no quotes"),
            )
        }
        _ => None,
    }
}

/// What a line has outside its quotes and comments, and whether a quote is followed at once by a word or another quote.
fn outside_quotes(line: &str) -> (String, bool) {
    let (mut outside, mut is_inside, mut is_jammed) = (String::new(), false, false);
    let mut chars = line.chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            '\\' if is_inside => _ = chars.next(),
            '"' => {
                is_jammed |=
                    is_inside && chars.peek().is_some_and(|&next| next.is_alphanumeric() || "\"{".contains(next));
                is_inside = !is_inside;
            }
            '/' if !is_inside && chars.peek() == Some(&'/') => break,
            _ if !is_inside => outside.push(c),
            _ => {}
        }
    }
    (outside, is_jammed && !line.contains("r#\""))
}
