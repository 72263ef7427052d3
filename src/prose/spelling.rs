//! Checks spelling against a Hunspell dictionary, and the words that one story adds to it.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use spellbook::Dictionary;

use super::is_in_word;

const MOST_SUGGESTED: usize = 6;
/// Nothing longer is taken for a word.
const LONGEST_WORD: usize = 60;

#[derive(Clone)]
pub struct Speller {
    dictionary: Arc<Dictionary>,
    /// In lower case.
    known: HashSet<String>,
}

/// What can join the parts of one word.
const JOINERS: [char; 4] = ['\'', '’', '·', '-'];
/// How many of a dictionary's own words it is tried on.
const SAMPLE: usize = 200;

/// Where each word is. With `is_compound`, a hyphen inside one is part of it.
fn words(text: &str, is_compound: bool) -> impl Iterator<Item = Range<usize>> {
    let is_part = move |c: char| {
        is_in_word(c) || JOINERS.contains(&c) && (is_compound || c != '-') || ('\u{300}'..='\u{36f}').contains(&c)
    };
    text.split(move |c| !is_part(c)).map(|word| word.trim_matches(JOINERS)).filter(|word| !word.is_empty()).map(
        move |word| {
            let start = word.as_ptr().addr() - text.as_ptr().addr();
            start..start + word.len()
        },
    )
}

impl Speller {
    /// From the text of a dictionary's `.aff` and `.dic` files.
    pub fn new(affixes: &str, stems: &str) -> Result<Speller, String> {
        let dictionary = Dictionary::new(affixes, stems).map_err(|error| error.to_string())?;
        // Many stems are no words without an ending, but a dictionary that knows hardly any has been misread.
        let every = stems.lines().count().div_ceil(SAMPLE).max(1);
        let sample: Vec<&str> =
            stems.lines().skip(1).step_by(every).filter_map(|line| line.split(['/', '\t', ' ']).next()).collect();
        if 10 * sample.iter().filter(|stem| dictionary.check(stem)).count() < sample.len() {
            return Err("the spelling library does not recognise its own words".into());
        }
        Ok(Speller { dictionary: dictionary.into(), known: HashSet::new() })
    }

    /// The same dictionary, knowing every word of `names` and no others beside its own.
    pub fn knowing(&self, names: impl Iterator<Item = String>) -> Speller {
        let known = names.flat_map(|name| words(&name, false).map(|at| plain(&name[at])).collect::<Vec<_>>()).collect();
        Speller { dictionary: self.dictionary.clone(), known }
    }

    pub fn mistakes(&self, text: &str) -> Vec<Range<usize>> {
        let is_wrong = |word: &str| {
            let passed_over = word.len() > LONGEST_WORD || word.contains(char::is_numeric);
            !passed_over && !self.dictionary.check(&word.replace('’', "'")) && !self.known.contains(&plain(word))
        };
        // A compound that the dictionary lacks is right if its parts are.
        let parts = |whole: Range<usize>| {
            words(&text[whole.clone()], false).map(move |at| whole.start + at.start..whole.start + at.end)
        };
        words(text, true)
            .filter(|at| is_wrong(&text[at.clone()]))
            .flat_map(parts)
            .filter(|at| is_wrong(&text[at.clone()]))
            .collect()
    }

    /// This may take longer than a frame.
    pub fn suggest(&self, word: &str) -> Vec<String> {
        let mut suggestions = Vec::new();
        self.dictionary.suggest(&word.replace('’', "'"), &mut suggestions);
        let name = crate::sift::diagnostic::nearest(word, &self.known).filter(|_| word.starts_with(char::is_uppercase));
        name.map(|name| {
            name.char_indices()
                .map(|(at, c)| if at == 0 { c.to_uppercase().collect() } else { c.to_string() })
                .collect()
        })
        .into_iter()
        .chain(suggestions)
        .take(MOST_SUGGESTED)
        .collect()
    }
}

/// A word in lower case, without the ending of a possessive.
fn plain(word: &str) -> String {
    let word = word.to_lowercase().replace('’', "'");
    word.strip_suffix("'s").unwrap_or(&word).into()
}
