//! English, as far as the game has to make it itself.

use crate::pack::Case;

/// Small numbers as a book would print them.
pub fn in_words(n: i64) -> String {
    const WORDS: &str = "no one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty";
    usize::try_from(n).ok().and_then(|n| WORDS.split(' ').nth(n)).map_or_else(|| n.to_string(), String::from)
}

/// "A", "A and B", "A, B and C".
pub fn listed(items: impl IntoIterator<Item = String>) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} and {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

pub fn pronoun(set: &str, case: Case) -> &'static str {
    let forms = match set {
        "she" => ["she", "her", "her", "hers", "herself"],
        "he" => ["he", "him", "his", "his", "himself"],
        "they" => ["they", "them", "their", "theirs", "themself"],
        _ => ["it", "it", "its", "its", "itself"],
    };
    forms[case as usize]
}

pub(super) fn years_ago(years: i64) -> String {
    match years {
        0 => "a few months ago".into(),
        1 => "last year".into(),
        _ => format!("{} years ago", in_words(years)),
    }
}
