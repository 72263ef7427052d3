//! What a document needs to know of its story's language: its tag, and which way its paragraphs run.

use unicode_bidi::{BidiClass, Direction, bidi_class, get_base_direction};

/// The language of the game's own words.
pub const ENGLISH: &str = "en";

const RIGHT_TO_LEFT_SCRIPTS: [&str; 10] =
    ["Adlm", "Arab", "Aran", "Hebr", "Mand", "Nkoo", "Rohg", "Samr", "Syrc", "Thaa"];

/// Those that are written in such a script unless their tag names another.
const RIGHT_TO_LEFT_LANGUAGES: [&str; 32] = [
    "acm", "aeb", "aii", "apc", "ar", "arb", "arc", "ary", "arz", "azb", "bal", "ckb", "dv", "fa", "glk", "he", "iw",
    "ji", "ks", "lrc", "mzn", "nqo", "pes", "pnb", "prs", "ps", "sd", "skr", "syr", "ug", "ur", "yi",
];

/// A tag as `Story::language` gives it, which needs no escaping.
pub struct Language(pub String);

impl Language {
    fn code(&self) -> &str {
        self.0.split('-').next().unwrap_or_default()
    }

    pub fn is_english(&self) -> bool {
        self.code() == ENGLISH
    }

    pub fn is_east_asian(&self) -> bool {
        ["cmn", "ja", "ko", "yue", "zh"].contains(&self.code())
    }

    pub fn is_right_to_left(&self) -> bool {
        let is_script = |part: &&str| part.len() == 4 && part.starts_with(char::is_uppercase);
        match self.0.split('-').find(is_script) {
            Some(script) => RIGHT_TO_LEFT_SCRIPTS.contains(&script),
            None => RIGHT_TO_LEFT_LANGUAGES.contains(&self.code()),
        }
    }

    /// A paragraph's first letter decides, but a Hebrew story's sentence may well start with a name in Latin letters.
    pub fn runs_right_to_left(&self, paragraph: &str) -> bool {
        let is_right_to_left = |c: char| matches!(bidi_class(c), BidiClass::R | BidiClass::AL);
        match get_base_direction(paragraph) {
            Direction::Rtl => true,
            Direction::Ltr => self.is_right_to_left() && paragraph.contains(is_right_to_left),
            Direction::Mixed => self.is_right_to_left(),
        }
    }
}
