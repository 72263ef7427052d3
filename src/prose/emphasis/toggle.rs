//! Turns an emphasis on or off over a selection.

use std::ops::Range;

use super::write::written;
use super::{BREAKS, Letter, Run, Style, placed, runs};
use crate::prose::is_in_word;

/// Gives a selection the emphasis of `mark`, or takes it away if all of the selection has it. With nothing selected,
/// it acts on the word at the caret. It gives the new prose, and where the selection now is.
pub fn toggled(prose: &str, selection: Range<usize>, mark: &str) -> (String, Range<usize>) {
    let (runs, emphasis) = (runs(prose), mark.len());
    let (places, old): (Vec<usize>, Vec<Letter>) = placed(prose, &runs).unzip();
    let [start, end] = [selection.start, selection.end].map(|edge| places.partition_point(|&place| place < edge));
    let selected = if start < end { start..end } else { word_at(&old, start, touches_mark(&runs, selection.start)) };
    if selected.is_empty() && selection.is_empty() {
        return empty_pair(prose, selection.start, mark);
    }
    let mut is_wording = Vec::with_capacity(old.len());
    for paragraph in old.split_inclusive(|(c, _)| BREAKS.contains(c)) {
        // A row of stars is a break between scenes.
        let is_rule = paragraph.iter().all(|&(c, _)| c == '*' || c.is_whitespace());
        is_wording.extend(paragraph.iter().map(|(c, _)| !is_rule && !c.is_whitespace()));
    }
    let chosen: Vec<usize> = selected.filter(|&at| is_wording[at]).collect();
    let (Some(&first), Some(&last)) = (chosen.first(), chosen.last()) else { return (prose.into(), selection) };

    let (mut new, turns_on) = (old.clone(), !chosen.iter().all(|&at| has(old[at], emphasis)));
    chosen.iter().for_each(|&at| set(&mut new[at], emphasis, turns_on));
    style_spaces(&mut new, first..last + 1, emphasis);
    let changed = rewritten(prose, &old, &new);
    let places: Vec<usize> = placed(&changed, &super::runs(&changed)).map(|(place, _)| place).collect();
    (changed, places[first]..places[last] + new[last].0.len_utf8())
}

fn has((_, style): Letter, emphasis: usize) -> bool {
    style.stars() & emphasis == emphasis
}

fn set((_, style): &mut Letter, emphasis: usize, is_on: bool) {
    *style = Style::of_mark(if is_on { style.stars() | emphasis } else { style.stars() & !emphasis });
}

fn touches_mark(runs: &[Run], caret: usize) -> bool {
    runs.iter().any(|run| run.is_mark && (run.range.start..=run.range.end).contains(&caret))
}

/// Beside a mark, where new stars would run into the old, anything up to a space will do for a word.
fn word_at(letters: &[Letter], caret: usize, is_beside_mark: bool) -> Range<usize> {
    let around = |belongs: fn(char) -> bool| {
        let before = letters[..caret].iter().rev().take_while(|(c, _)| belongs(*c)).count();
        caret - before..caret + letters[caret..].iter().take_while(|(c, _)| belongs(*c)).count()
    };
    match around(is_in_word) {
        word if word.is_empty() && is_beside_mark => around(|c| !c.is_whitespace()),
        word => word,
    }
}

/// Puts marks on each side of the caret, to be typed between, or takes them away.
fn empty_pair(prose: &str, caret: usize, mark: &str) -> (String, Range<usize>) {
    let (before, after) = prose.split_at(caret);
    let stars =
        (before.len() - before.trim_end_matches('*').len()).min(after.len() - after.trim_start_matches('*').len());
    if stars == mark.len() || stars == 3 {
        let caret = caret - mark.len();
        return ([&before[..caret], &after[mark.len()..]].concat(), caret..caret);
    }
    ([before, mark, mark, after].concat(), caret + mark.len()..caret + mark.len())
}

/// Marks hug words, so spaces in or beside the changed letters have the emphasis only if both their neighbours do.
fn style_spaces(letters: &mut [Letter], changed: Range<usize>, emphasis: usize) {
    let is_space = |&(c, _): &Letter| c.is_whitespace() && !BREAKS.contains(&c);
    let mut at = changed.start - letters[..changed.start].iter().rev().take_while(|letter| is_space(letter)).count();
    while at <= changed.end {
        let end = at + letters[at..].iter().take_while(|letter| is_space(letter)).count();
        let neighbours = [letters[..at].last(), letters.get(end)];
        let is_on = neighbours.iter().all(|letter| letter.is_some_and(|&letter| has(letter, emphasis)));
        letters[at..end].iter_mut().for_each(|space| set(space, emphasis, is_on));
        at = end + 1;
    }
}

/// The prose of the `new` letters. A paragraph that has not changed stays as it was typed.
fn rewritten(prose: &str, old: &[Letter], new: &[Letter]) -> String {
    let is_break = |(c, _): &Letter| BREAKS.contains(c);
    let (mut changed, mut breaks) = (String::new(), prose.matches(BREAKS));
    for (typed, (old, new)) in prose.split(BREAKS).zip(old.split(is_break).zip(new.split(is_break))) {
        changed += &if old == new { typed.into() } else { written(new) };
        changed.extend(breaks.next());
    }
    changed
}
