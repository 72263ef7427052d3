//! Typewritten words as a book would print them.

/// Words that have lost their first letters.
const CLIPPED: [&str; 7] = ["tis", "twas", "em", "til", "n", "cause", "bout"];

/// Curls straight quotes, and folds line breaks and runs of spaces.
pub fn typeset(words: &str) -> String {
    let (mut set, mut open) = (String::with_capacity(words.len()), [false; 2]);
    for (at, c) in words.char_indices() {
        let after = &words[at + c.len_utf8()..];
        let opens = |is_open: bool| match set.chars().next_back() {
            Some('—' | '–' | '…') => !is_open && after.starts_with(|c: char| c.is_alphanumeric() || c == '{'),
            before => before.is_none_or(|before| " ([{|“‘".contains(before)),
        };
        match c {
            '"' => {
                open[0] = opens(open[0]);
                set.push(if open[0] { '“' } else { '”' });
            }
            '\'' if opens(open[1]) && !is_clipped(after) => {
                open[1] = true;
                set.push('‘');
            }
            '\'' => {
                open[1] &= after.starts_with(char::is_alphanumeric);
                set.push('’');
            }
            _ if c.is_whitespace() => set.extend((!set.ends_with(' ')).then_some(' ')),
            _ => set.push(c),
        }
    }
    set
}

/// Whether the mark before these words is an apostrophe, as in ’74 and ’tis.
fn is_clipped(after: &str) -> bool {
    let (word, rest) = after.split_at(after.find(|c: char| !c.is_alphanumeric()).unwrap_or(after.len()));
    let year = word.trim_end_matches('s');
    let is_year = year.len() == 2 && year.bytes().all(|byte| byte.is_ascii_digit());
    is_year && !rest.starts_with('\'') || CLIPPED.iter().any(|each| each.eq_ignore_ascii_case(word))
}

#[cfg(test)]
mod tests {
    #[test]
    fn quotes_face_the_right_way() {
        let typed = r#""But I—" she said—"no"—in '74, 'tis the dogs' 'best' {x}'s."#;
        assert_eq!(super::typeset(typed), "“But I—” she said—“no”—in ’74, ’tis the dogs’ ‘best’ {x}’s.");
    }
}
