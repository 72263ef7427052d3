//! Reads a typed command, such as "Odile gives the key to Bram", as an action and whom and what it is about.

use super::Sentence;
use crate::pack::{Action, Piece, Template};
use crate::vocabulary::{Kind, attr};
use crate::world::{Id, Rulebook, World};

const SMALL_WORDS: [&str; 21] = [
    "the", "a", "an", "to", "with", "at", "from", "of", "for", "in", "into", "on", "up", "his", "her", "their", "its",
    "about", "some", "s", "and",
];
const MOST_WORDS: usize = 40;
/// Part of a name may fit many things.
const MOST_READINGS: usize = 24;

/// An action, and a value for some columns of its `when`.
#[derive(Clone, Debug, PartialEq)]
pub struct Typed {
    pub action: usize,
    pub given: Vec<(usize, Id)>,
}

/// A word without its ending, so that "gives", "give" and "giving" are alike.
pub(super) fn stem(word: &str) -> String {
    let word = word.replace("iz", "is");
    // The endings of "bring" and "feed" are no endings.
    let can_lose = |ending: &str, bare: &str| {
        let root = if ending == "ed" { bare.trim_end_matches('e') } else { bare };
        bare.len() > 1 && (!["ing", "ed"].contains(&ending) || root.contains(['a', 'e', 'i', 'o', 'u', 'y']))
    };
    let bare = ["ies", "ied", "ing", "es", "ed", "s", "e", "y"]
        .iter()
        .find_map(|ending| word.strip_suffix(ending).filter(|bare| can_lose(ending, bare)));
    let bare = bare.unwrap_or(&word).trim_end_matches(['s', 'e', 'y']);
    let is_doubled = ["bb", "dd", "gg", "ll", "mm", "nn", "pp", "rr", "tt"].iter().any(|end| bare.ends_with(end));
    bare[..bare.len() - usize::from(is_doubled)].into()
}

/// The stems of the words that matter.
pub fn stems(text: &str) -> Vec<String> {
    let text = text.to_lowercase();
    let words =
        text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty() && !SMALL_WORDS.contains(word));
    words.map(stem).collect()
}

struct Names {
    people: Vec<(Vec<String>, Id)>,
    things: Vec<(Vec<String>, Id)>,
}

impl Names {
    fn of(world: &World) -> Names {
        let people = world.living().flat_map(|who| {
            let [name, surname] = [attr::NAME, attr::SURNAME].map(|attr| stems(&world.stored(who, attr)));
            [[&name[..], &surname].concat(), name, surname].map(|name| (name, who))
        });
        let things = [Kind::Item, Kind::Place, Kind::Way, Kind::Project, Kind::Institution]
            .into_iter()
            .flat_map(|kind| world.all(kind));
        let things = things.map(|id| (stems(&world.text(id, attr::NAME).to_string()), id));
        Names { people: people.filter(|person| !person.0.is_empty()).collect(), things: things.collect() }
    }

    /// The people whom these words name, in order, and for each thing, all that it could be.
    fn find(&self, mut words: &[String]) -> Option<(Vec<Id>, Vec<Vec<Id>>)> {
        let (mut people, mut things) = (Vec::new(), Vec::new());
        while !words.is_empty() {
            let person = self
                .people
                .iter()
                .filter(|person| words.starts_with(&person.0))
                .min_by_key(|person| words.len() - person.0.len());
            let called = |length: usize| {
                self.things.iter().filter(move |thing| words[..length].iter().all(|word| thing.0.contains(word)))
            };
            let length = (1..=words.len()).take_while(|&length| called(length).next().is_some()).last().unwrap_or(0);
            words = match person {
                Some((name, who)) if name.len() >= length => {
                    people.extend((!people.contains(who)).then_some(*who));
                    &words[name.len()..]
                }
                _ if length == 0 => return None,
                _ => {
                    things.push(called(length).map(|thing| thing.1).collect());
                    &words[length..]
                }
            };
        }
        Some((people, things))
    }
}

/// An alias's own words, and the columns that its placeholders stand for.
fn parts(action: &Action, alias: &Template) -> (Vec<String>, Vec<usize>) {
    let words =
        alias.pieces.iter().flat_map(|piece| if let Piece::Words(words) = piece { stems(words) } else { Vec::new() });
    (
        words.collect(),
        alias
            .placeholders()
            .filter(|each| each.path.is_empty())
            .filter_map(|each| action.when.column(&each.root))
            .collect(),
    )
}

/// Every way to take some words as a command. There is none if they look more like a search.
pub fn read_command(text: &str, world: &World, rulebook: &Rulebook) -> Vec<Typed> {
    let (typed, bare) = (stems(text), text.split_whitespace().collect::<Vec<_>>());
    let is_sentence = bare.len() > 2 || bare.get(1).is_some_and(|verb| verb.trim_end_matches('.').ends_with('s'));
    if !is_sentence || typed.len() > MOST_WORDS || bare.iter().any(|word| *word == "or" || word.starts_with('-')) {
        return Vec::new();
    }
    // With no subject, or a passive one, the first person named is not the one who does it.
    if Sentence::read(text, world, rulebook)
        .is_some_and(|sentence| sentence.done_to.is_some() && !sentence.starts_with_doer())
    {
        return Vec::new();
    }
    let (names, mut readings) = (Names::of(world), Vec::new());
    for &number in rulebook.actions.iter().filter(|&&number| !world.seals(rulebook.pack.action(number))) {
        let action = rulebook.pack.action(number);
        let by_name = (stems(&action.name), [0].into_iter().chain(action.target).collect());
        for (verb, columns) in action.aliases.iter().map(|alias| parts(action, alias)).chain([by_name]) {
            let mut rest = typed.clone();
            let is_said =
                |word: &String| rest.iter().position(|typed| typed == word).map(|at| rest.remove(at)).is_some();
            let Some((people, things)) =
                (!verb.is_empty() && verb.iter().all(is_said)).then(|| names.find(&rest)).flatten()
            else {
                continue;
            };
            for given in cast(action, &columns, &people, &things) {
                let reading = Typed { action: number, given };
                readings.extend((!readings.contains(&reading)).then_some(reading));
            }
        }
    }
    readings.truncate(MOST_READINGS);
    readings
}

/// Each way to give the people and things to the columns, each in their order.
fn cast(action: &Action, columns: &[usize], people: &[Id], things: &[Vec<Id>]) -> Vec<Vec<(usize, Id)>> {
    // Beyond the actor and the target, a column is taken for a person's only if there is one left over.
    let is_person = |&column: &usize| column == 0 || Some(column) == action.target;
    let (mut parts, mut props): (Vec<usize>, Vec<usize>) = columns.iter().copied().partition(is_person);
    while parts.len() < people.len() && props.len() > things.len() {
        parts.extend(props.pop());
    }
    parts.sort_by_key(|part| columns.iter().position(|column| column == part));
    if people.is_empty() || people.len() > parts.len() || things.len() > props.len() {
        return Vec::new();
    }
    let mut all = vec![parts.into_iter().zip(people.iter().copied()).collect::<Vec<_>>()];
    for (column, choices) in props.into_iter().zip(things) {
        let longer =
            |given: &Vec<_>| choices.iter().map(|&thing| [&given[..], &[(column, thing)]].concat()).collect::<Vec<_>>();
        all = all.iter().flat_map(longer).take(MOST_READINGS).collect();
    }
    all
}

#[cfg(test)]
mod tests {
    use super::stem;

    #[test]
    fn the_forms_of_a_verb_have_one_stem() {
        for forms in [
            "feed feeds feeding",
            "rob robs robbed robbing",
            "bring brings bringing",
            "agree agreed",
            "try tries tried",
        ] {
            let stems: Vec<String> = forms.split(' ').map(stem).collect();
            assert!(stems.iter().all(|each| *each == stems[0] && each.len() > 1), "{stems:?}");
        }
    }
}
