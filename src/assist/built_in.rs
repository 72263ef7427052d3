//! The built-in pack's names that drafted actions are written in.

use std::sync::LazyLock;

use serde::Deserialize;

/// `assets/built-in-names.ron` says what each is for.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Names {
    pub unkind_tag: String,
    pub kind_tag: String,
    pub violent_tag: String,
    pub death_tag: String,
    pub injury_attribute: String,
}

pub static NAMES: LazyLock<Names> = LazyLock::new(|| {
    ron::from_str(include_str!("../../assets/built-in-names.ron")).expect("every test of a draft reads this file")
});
