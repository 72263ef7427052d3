//! Counts words and characters.

use std::iter::Sum;

use unicode_segmentation::UnicodeSegmentation;

use super::{is_unspaced, runs};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Count {
    /// As word processors count them: a hyphenated word is one, and so is each Chinese or Japanese character.
    pub words: usize,
    /// As a reader sees them, without spaces.
    pub characters: usize,
}

impl Count {
    pub fn of(prose: &str) -> Count {
        let seen: String = runs(prose).iter().filter(|run| !run.is_mark).map(|run| &prose[run.range.clone()]).collect();
        let parts_words = |c: char| c.is_whitespace() || is_unspaced(c) || "—–…、。，！？".contains(c);
        let spaced = seen.split(parts_words).filter(|word| word.contains(char::is_alphanumeric)).count();
        Count {
            words: spaced + seen.chars().filter(|&c| is_unspaced(c) && c.is_alphanumeric()).count(),
            characters: seen.graphemes(true).filter(|each| !each.trim().is_empty()).count(),
        }
    }
}

impl Sum for Count {
    fn sum<I: Iterator<Item = Count>>(counts: I) -> Count {
        let add = |a: Count, b: Count| Count { words: a.words + b.words, characters: a.characters + b.characters };
        counts.fold(Count::default(), add)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_as_a_reader_would() {
        for (prose, words, characters) in [
            ("A well-known trick—and *she* knew it.", 7, 30),
            ("* * *", 0, 3),
            ("雪が降る。Odileは黙った", 9, 14),
            ("눈이 온다", 2, 4),
            ("cafe\u{301} 👩‍👩‍👧", 1, 5),
        ] {
            assert_eq!(Count::of(prose), Count { words, characters }, "{prose}");
        }
    }
}
