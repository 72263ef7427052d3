//! Tells the players, in the story's words, why a command that they typed cannot happen.

use super::explain::Explainer;
use crate::narrate::Text;
use crate::pack::Plays;
use crate::story::Story;
use crate::suggest::{Obstacle, Typed, failure_words, obstacle, read_command};
use crate::view::Character;
use crate::vocabulary::{Kind, Tag};
use crate::world::{capitalised, mention};

/// With several ways to take the words, it speaks of the one that comes nearest to happening.
pub fn hindrance(story: &mut Story, typed: &str) -> Option<Text> {
    let (world, rulebook, _) = story.for_asking();
    let mut answers = Vec::new();
    for Typed { action: number, given } in read_command(typed, world, rulebook) {
        let action = rulebook.pack.action(number);
        let mut explainer = Explainer::new(world, &rulebook.pack, &action.when);
        let (body, scope) =
            explainer.start(&action.when, &given.iter().map(|&(column, id)| (column, id.val())).collect::<Vec<_>>());
        let miss = explainer.miss(body, &scope);
        let row: Vec<_> = action.when.columns.iter().map(|column| miss.scope.values[column.var]).collect();
        let (failed, first, world) =
            (miss.failed.len(), miss.failed.first().map(|clause| clause.span), &*explainer.world);
        let is_remote = [Tag::Absent, Tag::Hidden, Tag::Introspection].iter().any(|tag| action.has_tag(tag.word()));
        let is_needed = |column: usize| {
            if column == 0 { action.plays != Plays::Entrance } else { Some(column) == action.target && !is_remote }
        };
        let away = given.iter().find(|&&(column, who)| {
            is_needed(column) && world.is(who, Kind::Character) && Character::new(world, who).is_away()
        });
        let words = match first {
            Some(_) if let Some(&(_, who)) = away => format!("{} is not in this scene", mention(who)),
            Some(span) => failure_words(world, rulebook, action, &row, span),
            None => {
                let row: Vec<_> = row.into_iter().flatten().collect();
                let obstacle =
                    (row.len() == action.when.columns.len()).then(|| obstacle(world, rulebook, number, &row)).flatten();
                let Some(obstacle) = obstacle else { continue };
                if matches!(obstacle, Obstacle::NotInScenes(_)) {
                    "that does not happen in a scene".into()
                } else {
                    obstacle.words(world, &row)
                }
            }
        };
        answers.push((failed, action.aliases.is_empty(), words));
    }
    let (.., words) = answers.into_iter().min_by_key(|answer| (answer.0, answer.1))?;
    Some(world.render(&format!("{}.", capitalised(words.trim_end_matches('.')))))
}
