//! Helps to build a pack's specs. Every word of a model's is written as a quoted string, so it can be nothing but words.

use crate::pack::spec::{self, ActionSpec, EffectSpec, Word};
pub(super) use crate::sift::lang::form::quoted as in_rule;

pub(super) fn words<T: Into<Word>>(items: impl IntoIterator<Item = T>) -> Vec<Word> {
    items.into_iter().map(Into::into).collect()
}

/// An impression of the actor.
pub(super) fn impress(on: &str, score: i32, label: &str) -> EffectSpec {
    let score = Word::number(score.into());
    EffectSpec::Impress { of: "?actor".into(), on: on.into(), score, label: label.into(), about: None }
}

pub(super) fn set_condition(on: &str, condition: &str) -> EffectSpec {
    EffectSpec::Set { on: on.into(), attribute: "condition".into(), value: condition.into() }
}

pub(super) fn actions_file(actions: &[ActionSpec]) -> String {
    spec::write_actions(actions).expect("actions that play onstage are plain data")
}

/// The first few words of a line that matter, as a name.
pub(super) fn slug(line: &str) -> String {
    let line = line.to_lowercase();
    let words = line.split(' ').filter(|word| !word.contains('{') && !crate::suggest::stems(word).is_empty());
    let words: Vec<String> = words.map(|word| word.chars().filter(|c| c.is_alphanumeric()).collect()).take(4).collect();
    if words.is_empty() { "deed".into() } else { words.join("-") }
}
