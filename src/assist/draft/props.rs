//! Finds the things that a sketch names among those of the story, or has them made.

use crate::assist::sentence::{Sentence, definite};
use crate::prose::Finder;
use crate::story::NewThing;
use crate::suggest::stems;
use crate::vocabulary::{Kind, attr};
use crate::world::{Id, World};

/// Pronouns and parts of the body, which nobody could pick up.
const NO_THINGS: &str = "him them it himself herself themself everyone hand fist finger palm arm foot feet leg shin knee \
    head face eye ear nose mouth teeth hair beard voice body";

pub struct Prop {
    /// As the story stores it.
    pub key: String,
    /// As the players read it.
    pub name: String,
    pub is_item: bool,
    pub is_fixed: bool,
    /// Where it is to be made, if the story has no such thing.
    pub new: Option<NewThing>,
}

fn is_at_hand(world: &World, thing: Id) -> bool {
    let is_here = |id: Id| Some(id) == world.scene_place();
    let mut outer = world.surroundings(thing).take(2);
    is_here(thing)
        || outer.any(is_here)
        || [attr::FROM, attr::TO].iter().any(|&end| world.reference(thing, end).is_some_and(is_here))
}

/// A sentence that names a thing of the story in full is about that one, and no double can be made of it.
pub fn check_named(world: &World, sentence: &Sentence) -> Result<(), String> {
    let text = sentence.text.to_lowercase().replace('\'', "’");
    let is_named = |&item: &Id| !Finder::name(&world.name(item).to_lowercase()).find(&text).is_empty();
    let named: Vec<Id> = world.all(Kind::Item).filter(is_named).collect();
    let has_twin_here =
        |item: Id| named.iter().any(|&other| world.name(other) == world.name(item) && is_at_hand(world, other));
    named.iter().find(|&&item| !has_twin_here(item)).map_or(Ok(()), |&item| {
        Err(format!("{} is not at hand; it is {}", world.name(item), world.render(&world.whereabouts(item))))
    })
}

impl Prop {
    /// There is none if the words name nothing, or a person.
    pub fn find(world: &World, sentence: &Sentence, words: &str, is_fixed: bool) -> Option<Prop> {
        let name = definite(words);
        let wanted = stems(&name);
        let is_person = world.all(Kind::Character).any(|who| stems(&world.name(who)) == wanted);
        let is_no_thing = wanted.last().is_none_or(|last| stems(NO_THINGS).contains(last));
        if is_person || is_no_thing {
            return None;
        }
        let things = [Kind::Item, Kind::Way, Kind::Place].into_iter().flat_map(|kind| world.all(kind));
        let fits = |&thing: &Id| {
            let own = stems(&world.text(thing, attr::NAME).to_string());
            is_at_hand(world, thing) && own.last() == wanted.last() && wanted.iter().all(|word| own.contains(word))
        };
        Some(match things.into_iter().find(fits) {
            Some(thing) => {
                let is_item = world.is(thing, Kind::Item);
                let is_fixed = !is_item || world.entity(thing).one(world.attr("fixed")).is_some();
                Prop {
                    key: world.stored(thing, attr::NAME).into(),
                    name: world.name(thing),
                    is_item,
                    is_fixed,
                    new: None,
                }
            }
            None => {
                let name = name.replace('\'', "’");
                let owner =
                    sentence.target.into_iter().chain([sentence.actor]).find(|&who| name.starts_with(&world.name(who)));
                let new = NewThing { name: name.clone(), at: owner.or(world.scene_place())?, is_fixed };
                Prop { key: name.clone(), name, is_item: true, is_fixed, new: Some(new) }
            }
        })
    }
}
