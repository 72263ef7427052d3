//! Writes a pack's text. Every word of a model's goes in as a quoted string, so it can be nothing but words.

use std::fmt::Display;

pub(super) use crate::sift::lang::form::quoted as in_rule;

pub(super) fn string(text: &str) -> String {
    ron::to_string(text).expect("a string is plain data")
}

/// As clauses must be written. Its fence is longer than any that is inside it.
pub(super) fn raw(text: &str) -> String {
    let fence = "#".repeat(text.matches('#').count() + 1);
    format!("r{fence}\"{text}\"{fence}")
}

pub(super) fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    format!("[{}]", items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", "))
}

pub(super) fn strings<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
    list(items.into_iter().map(|item| string(item.as_ref())))
}

/// A list with a line for each item, as the field of a record.
pub(super) fn column(items: impl IntoIterator<Item = String>) -> String {
    format!("[\n{}    ]", items.into_iter().map(|item| format!("        {item},\n")).collect::<String>())
}

/// A record with a line for each field.
pub(super) fn record(kind: &str, fields: &[(&str, String)]) -> String {
    format!("{kind}(\n{})", fields.iter().map(|(name, value)| format!("    {name}: {value},\n")).collect::<String>())
}

/// The first few words of a line that matter, as a name.
pub(super) fn slug(line: &str) -> String {
    let line = line.to_lowercase();
    let words = line.split(' ').filter(|word| !word.contains('{') && !crate::suggest::stems(word).is_empty());
    let words: Vec<String> = words.map(|word| word.chars().filter(|c| c.is_alphanumeric()).collect()).take(4).collect();
    if words.is_empty() { "deed".into() } else { words.join("-") }
}
