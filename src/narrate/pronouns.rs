//! Lets names that come again give way to pronouns. Whether one does is settled when it is read, by who else is named.

use crate::pack::Case;
use crate::vocabulary::Kind;
use crate::world::{Care, Form, Id, Mention, Part, World, parts};

/// After one of these, a name is the subject of a clause.
const BEFORE_SUBJECTS: &str = "after although and as because before but how if or since than that until what when where \
    whether while who why said thought knew believed swore claimed insisted";

/// An earlier event's words, which `doer` did, for use inside another line.
pub(super) fn inside(world: &World, stored: &str, doer: Option<Id>) -> String {
    soften(world, stored, Some(doer))
}

/// A line as its writer had it, in which only an owner's name gives way.
pub(super) fn in_line(world: &World, stored: &str) -> String {
    soften(world, stored, None)
}

fn soften(world: &World, stored: &str, doer: Option<Option<Id>>) -> String {
    let (mut all, mut is_speech): (Vec<Part>, bool) = (parts(stored).collect(), false);
    for at in 0..all.len() {
        let words = |part: Option<&Part<'_>>| {
            if let Some(Part::Words(words)) = part { (*words).to_owned() } else { String::new() }
        };
        let (before, after) = (words(at.checked_sub(1).map(|at| &all[at])), words(all.get(at + 1)));
        let mention = match all[at] {
            Part::Words(words) => {
                is_speech = words.rfind(['“', '”']).map_or(is_speech, |at| words[at..].starts_with('“'));
                continue;
            }
            Part::Mention(mention) if !is_speech && world.is(mention.id, Kind::Character) => mention,
            _ => continue,
        };
        let previous = before.split_whitespace().next_back().filter(|_| before.ends_with(' '));
        let is_object = previous.is_some_and(|word| {
            word.ends_with(char::is_alphabetic) && !BEFORE_SUBJECTS.split(' ').any(|each| each == word)
        });
        let is_owner =
            after.strip_prefix("’s ").is_some_and(|rest| rest.starts_with(char::is_alphanumeric) || rest.is_empty());
        // "Poor Ada’s" cannot be "poor her".
        let is_qualified = previous
            .is_some_and(|word| ["poor", "old", "young", "dear", "the", "and"].contains(&&*word.to_lowercase()));
        let case = match mention.form {
            Form::Name if is_owner && !is_qualified => Case::Possessive,
            Form::Name
                if is_object
                    && !is_qualified
                    && doer.is_some_and(|doer| doer != Some(mention.id))
                    && !after.starts_with('’')
                    && !after.starts_with(" and ") =>
            {
                Case::Object
            }
            Form::Pronoun(case @ (Case::Subject | Case::Possessive))
                if mention.capital && mention.care == Care::Never && doer.is_none() =>
            {
                case
            }
            // In a gist, whoever did it is no rival for a pronoun.
            Form::Pronoun(case) if mention.care == Care::IfUnclear(None) && doer.is_some() => case,
            _ => continue,
        };
        if let (Form::Name, Case::Possessive, Some(Part::Words(rest))) = (mention.form, case, all.get_mut(at + 1)) {
            *rest = &rest["’s".len()..];
        }
        let care = Care::IfUnclear(doer.flatten().filter(|&doer| doer != mention.id));
        all[at] = Part::Mention(Mention { form: Form::Pronoun(case), care, ..mention });
    }
    all.iter().map(Part::to_string).collect()
}
