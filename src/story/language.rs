//! The language that the players write in.

use std::ops::RangeInclusive;

use super::{Refusal, Story};
use crate::vocabulary::attr;
use crate::world::Id;

impl Story {
    /// A BCP 47 tag. It is English until the players say otherwise.
    pub fn language(&self) -> String {
        self.stated_language().unwrap_or_else(|| "en".into())
    }

    pub fn stated_language(&self) -> Option<String> {
        self.sim.world.words(Id::STORY, attr::LANGUAGE).pop().and_then(|tag| normalised(&tag))
    }

    /// A tag as it is usually written: `pt_br` gives `pt-BR`.
    pub fn language_tag(typed: &str) -> Result<String, Refusal> {
        let refusal = || Refusal(format!("“{typed}” is not a language tag, such as en, fr, pt-BR or zh-Hant"));
        normalised(typed).ok_or_else(refusal)
    }

    pub(super) fn set_language(&mut self, tag: &str) -> Result<(), Refusal> {
        let tag = Story::language_tag(tag)?;
        self.sim.world.set(Id::STORY, attr::LANGUAGE, [self.sim.world.word(&tag)]);
        self.record(super::Step::Edit);
        Ok(())
    }
}

/// It checks the shape of a tag, and not that its parts are registered. No language has a code longer than three
/// letters, so "French" is refused.
fn normalised(typed: &str) -> Option<String> {
    let lower = typed.trim().to_ascii_lowercase();
    let is_part = |part: &str| (1..=8).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let is_word = |part: &str, lengths: RangeInclusive<usize>| {
        lengths.contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_alphabetic())
    };
    let is_region = |part: &&str| is_word(part, 2..=2) || part.len() == 3 && part.parse::<u16>().is_ok();
    let is_variant = |part: &&str| part.len() > 4 || part.len() == 4 && part.as_bytes()[0].is_ascii_digit();

    let mut parts = lower.split(['-', '_']).peekable();
    parts.clone().all(is_part).then_some(())?;
    let mut tag = vec![parts.next_if(|part| is_word(part, 2..=3))?.to_owned()];
    tag.extend(parts.next_if(|dialect| is_word(dialect, 3..=3)).map(String::from));
    tag.extend(parts.next_if(|script| is_word(script, 4..=4)).map(crate::world::capitalised));
    tag.extend(parts.next_if(is_region).map(str::to_ascii_uppercase));
    tag.extend(std::iter::from_fn(|| parts.next_if(is_variant)).map(String::from));
    while let Some(extension) = parts.next_if(|part| part.len() == 1) {
        let values: Vec<_> = std::iter::from_fn(|| parts.next_if(|part| extension == "x" || part.len() > 1)).collect();
        values.first()?;
        tag.push(format!("{extension}-{}", values.join("-")));
    }
    parts.next().is_none().then(|| tag.join("-"))
}
