//! The players' words as text: their emphasis, their length, and what can be found in them.

mod count;
mod emphasis;
mod find;
mod mentions;
mod spelling;

pub use count::Count;
pub use emphasis::*;
pub use find::Finder;
pub use mentions::{Mention, Renaming};
pub use spelling::Speller;

/// Whether a character is of a script that puts no spaces between words: Han, kana or bopomofo.
fn is_unspaced(c: char) -> bool {
    matches!(c as u32, 0x3005..=0x3007 | 0x3040..=0x312f | 0x3400..=0x9fff | 0xf900..=0xfaff | 0xff66..=0xff9f | 0x20000..=0x3ffff)
}

/// Whether a character carries on the word beside it.
fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() && !is_unspaced(c)
}

/// Whether these words stop at the end of a sentence, and not after "a.m." or "Dr.".
pub fn ends_sentence(words: &str) -> bool {
    const SHORTENED: [&str; 9] = ["mr.", "mrs.", "ms.", "dr.", "st.", "prof.", "capt.", "etc.", "vs."];
    let words = words.trim_end_matches(['"', '”', '’', ')']);
    let last = words.rsplit([' ', '“', '(']).next().unwrap_or_default().to_lowercase();
    let is_initials = last.len() > 2 && last.split_terminator('.').all(|letter| letter.chars().count() == 1);
    words.ends_with(['.', '!', '?']) && !is_initials && !SHORTENED.contains(&&*last)
}
