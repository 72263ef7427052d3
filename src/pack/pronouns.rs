//! Sets of pronouns.

/// The usual sets, each known by its first form.
pub const PRONOUNS: [&str; 3] = ["she", "he", "they"];
pub const PRONOUNS_HINT: &str =
    "pronouns are she, he, they, it, xe, ze, ey or fae, or five forms such as ve/ver/vis/vis/verself";
const KNOWN: [&str; 8] = [
    "she/her/her/hers/herself",
    "he/him/his/his/himself",
    "they/them/their/theirs/themself",
    "it/it/its/its/itself",
    "xe/xem/xyr/xyrs/xemself",
    "ze/hir/hir/hirs/hirself",
    "ey/em/eir/eirs/emself",
    "fae/faer/faer/faers/faerself",
];
const LONGEST_FORM: usize = 20;
pub const PRONOUN_FORMS: [&str; 5] = ["they", "them", "their", "theirs", "themself"];

/// The forms of a pronoun, in the order of `PRONOUN_FORMS`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Case {
    Subject,
    Object,
    Possessive,
    Predicative,
    Reflexive,
}

impl Case {
    pub fn named(word: &str) -> Option<Case> {
        let all = [Case::Subject, Case::Object, Case::Possessive, Case::Predicative, Case::Reflexive];
        all.into_iter().find(|case| case.word().eq_ignore_ascii_case(word))
    }

    pub fn word(self) -> &'static str {
        PRONOUN_FORMS[self as usize]
    }
}

/// The five forms of a set that is written whole, or of a known one by its first forms: "xe", "She/Her".
pub fn pronoun_forms(set: &str) -> Option<[&str; 5]> {
    let typed = || set.split('/').map(str::trim);
    let is_it =
        |known: &&str| typed().count() < 5 && typed().zip(known.split('/')).all(|(a, b)| a.eq_ignore_ascii_case(b));
    let mut forms = KNOWN.into_iter().find(is_it).unwrap_or(set).split('/').map(str::trim);
    let is_word = |form: &&str| {
        (1..=LONGEST_FORM).contains(&form.chars().count())
            && form.chars().all(|c| c.is_alphabetic() || "'’-".contains(c))
    };
    let mut next = || forms.next().filter(is_word);
    let five = [next()?, next()?, next()?, next()?, next()?];
    forms.next().is_none().then_some(five)
}

/// What a line writes for one of the forms of "he" or "she".
pub(super) fn neutral_form(form: &str) -> Option<&'static str> {
    let place = |set: &&str| set.split('/').position(|known| known.eq_ignore_ascii_case(form));
    KNOWN[..2].iter().rev().find_map(place).map(|at| PRONOUN_FORMS[at])
}
