//! Lets names that come again give way to pronouns. Whether one does is settled when it is read, by who else is named.

use crate::pack::Case;
use crate::vocabulary::Kind;
use crate::world::{Care, Form, Id, Mention, Part, World, parts};

/// After one of these, a name is the subject of a clause.
const BEFORE_SUBJECTS: &str = "although because how if that what when where whether while who whom why";
/// After one of these it may be a subject or an object, or has an adjective: "poor Ada" cannot be "poor her".
const BEFORE_EITHER: &str = "after and as before but or since than until said thought knew believed swore claimed insisted \
    poor old young dear the a an named called labelled reluctant innocent is was does did has had will would can could";
/// Before one of these, a name that follows a word is its object.
const AFTER_OBJECTS: &str = "a an the to for in on at of by with from over about into out up off as because that";

/// Before one of these, a possessive stands alone: "Ada's is better" cannot be "her is better".
const AFTER_BARE_OWNERS: &str =
    "is are was were has have had does did would could and or but too instead which that than";

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|each| each.eq_ignore_ascii_case(word))
}

/// An earlier event's words, which `doer` did, for use inside another line.
pub(super) fn inside(world: &World, stored: &str, doer: Option<Id>) -> String {
    soften(world, stored, true, doer)
}

/// A line as its writer had it. A name that starts a sentence stays.
pub(super) fn in_line(world: &World, stored: &str) -> String {
    soften(world, stored, false, None)
}

fn soften(world: &World, stored: &str, is_inside: bool, doer: Option<Id>) -> String {
    let (mut all, mut is_speech): (Vec<Part>, bool) = (parts(stored).collect(), false);
    for at in 0..all.len() {
        let words =
            |at: Option<usize>| if let Some(&Part::Words(words)) = at.and_then(|at| all.get(at)) { words } else { "" };
        let (before, after) = (words(at.checked_sub(1)), words(Some(at + 1)));
        let mention = match all[at] {
            Part::Words(words) => {
                is_speech = words.rfind(['“', '”']).map_or(is_speech, |at| words[at..].starts_with('“'));
                continue;
            }
            Part::Mention(mention) if !is_speech && world.is(mention.id, Kind::Character) => mention,
            _ => continue,
        };
        let case = match (mention.form, mention.care) {
            (Form::Name, _) => {
                case_between(before, after, is_inside).filter(|&case| case != Case::Object || doer != Some(mention.id))
            }
            (Form::Pronoun(case @ (Case::Subject | Case::Possessive)), Care::Never)
                if mention.capital && !is_inside =>
            {
                Some(case)
            }
            (Form::Pronoun(Case::Object), Care::Never) if !is_inside => Some(Case::Object),
            // In a gist, whoever did it is no rival for a pronoun.
            (Form::Pronoun(case), Care::IfUnclear(None)) if is_inside => Some(case),
            _ => None,
        };
        let Some(case) = case else { continue };
        if let (Form::Name, Case::Possessive, Some(Part::Words(rest))) = (mention.form, case, all.get_mut(at + 1)) {
            *rest = &rest["’s".len()..];
        }
        let care = match (mention.form, case) {
            // The verb of a cited deed is in the past, which suits any pronoun.
            (Form::Name, Case::Subject) if after != " " => Care::AsName,
            _ => Care::IfUnclear(doer.filter(|&doer| doer != mention.id)),
        };
        all[at] = Part::Mention(Mention { form: Form::Pronoun(case), care, ..mention });
    }
    all.iter().map(Part::to_string).collect()
}

/// The pronoun that could stand for a name between these words, if that is certain.
fn case_between(before: &str, after: &str, is_inside: bool) -> Option<Case> {
    let previous = before.strip_suffix(' ').and_then(|words| words.rsplit(' ').next()).unwrap_or_default();
    let next = after.strip_prefix(' ').and_then(|words| words.split(' ').next()).unwrap_or_default();
    // "The penniless Ada" cannot be "the penniless her".
    let is_described = before.trim_end().rsplit(' ').nth(1).is_some_and(|word| is_among("the a an", word))
        && !is_among(AFTER_OBJECTS, previous);
    let is_speaker = before.trim_end_matches(char::is_whitespace).trim_end_matches(char::is_alphabetic).ends_with("” ");
    if let Some(owned) = after.strip_prefix("’s ") {
        let thing = owned.split(|c: char| !c.is_alphanumeric() && c != '-').next().unwrap_or_default();
        let is_bare = is_among(AFTER_BARE_OWNERS, thing) || is_among(AFTER_OBJECTS, thing);
        let is_owner = owned.is_empty() || !thing.is_empty() && !is_bare;
        return (is_owner && !is_described && !is_among("poor old young dear the and", previous))
            .then_some(Case::Possessive);
    } else if !previous.ends_with(char::is_alphabetic)
        || is_among(BEFORE_EITHER, previous)
        || is_described
        || is_speaker
        || next == "and"
    {
        return None;
    }
    let is_object =
        is_among(AFTER_OBJECTS, next) || after.starts_with('.') || is_inside && !after.starts_with(['’', ',']);
    match is_among(BEFORE_SUBJECTS, previous) {
        true => (after.starts_with(' ') && !is_among(AFTER_OBJECTS, next)).then_some(Case::Subject),
        false => (is_object && !after.trim().is_empty() || is_inside && after.is_empty()).then_some(Case::Object),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_stays_where_its_case_is_not_certain() {
        let cases = [
            (" blames ", " for it", Some(Case::Object)),
            (" finds the penniless ", " a job", None),
            (" moves, so does ", ".", None),
            (" knows that ", " is here", Some(Case::Subject)),
            (" decides ", " is here", None),
            (" takes ", "’s side", Some(Case::Possessive)),
            (" says that ", "’s has an aunt in it", None),
            (" prefers ", "’s to the other", None),
        ];
        for (before, after, case) in cases {
            assert_eq!(case_between(before, after, false), case, "{before}_{after}");
        }
    }
}
