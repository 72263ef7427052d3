//! Author goals as the players hold them: typed, stored as facts, and put into words.

use super::Search;
use crate::narrate::{Bound, Text, Voice, Wording, listed};
use crate::pack::{Goal, Slot, SlotKind, carried_as};
use crate::sift::diagnostic::nearest;
use crate::sift::facts::Fact;
use crate::sift::value::Val;
use crate::vocabulary::{Kind, attr};
use crate::world::{Id, Rulebook, World, mention};

/// What is in one of a goal's slots.
#[derive(Clone, Debug, PartialEq)]
pub enum Filling {
    Any,
    Entity(Id),
    Word(String),
}

/// Something that the players want from the story.
#[derive(Clone, Debug, PartialEq)]
pub enum Aim {
    /// One of the pack's goals.
    Goal { name: String, slots: Vec<Filling> },
    /// A search, kept as a goal.
    Custom(String),
    /// A thread, adopted as a goal.
    Thread(Id),
    /// A milestone of the outline, by name.
    Milestone(String),
}

const CUSTOM: &str = "custom";
const THREAD: &str = "thread";
const MILESTONE: &str = "milestone";

pub fn goals_in_play(rulebook: &Rulebook) -> impl Iterator<Item = &Goal> {
    rulebook.pack.goals.iter().filter(|goal| rulebook.in_play(&goal.file, &goal.name))
}

/// All that could fill a slot, each with its name. Any slot may also be left open.
pub fn choices(world: &World, slot: &Slot) -> Vec<(Filling, String)> {
    let words = |words: Vec<String>| words.into_iter().map(|word| (Filling::Word(word.clone()), word)).collect();
    match &slot.kind {
        SlotKind::Entity(kind) => world.all_of_type(kind).map(|id| (Filling::Entity(id), world.name(id))).collect(),
        SlotKind::OneOf(choices) => words(choices.clone()),
        SlotKind::Value => {
            let values: std::collections::BTreeSet<_> =
                world.all(Kind::Character).flat_map(|who| world.words(who, attr::VALUE)).collect();
            words(values.into_iter().collect())
        }
    }
}

impl Filling {
    pub(super) fn value(&self, world: &World) -> Option<Val> {
        match self {
            Filling::Any => None,
            Filling::Entity(id) => Some(id.val()),
            Filling::Word(word) => Some(world.word(word)),
        }
    }
}

impl Aim {
    /// Reads a goal's name and then its slots, each an id, a name or `*`. Slots left off the end are open.
    pub fn parse(text: &str, world: &World, rulebook: &Rulebook) -> Result<Aim, String> {
        let words: Vec<&str> = text.split([' ', '\t', ',']).filter(|word| !word.is_empty()).collect();
        let (name, mut rest) =
            words.split_first().map_or((String::new(), &[][..]), |(name, rest)| (name.to_lowercase(), rest));
        let aim = match goals_in_play(rulebook).find(|goal| goal.name.to_lowercase() == name) {
            Some(goal) => {
                let slots =
                    goal.slots.iter().map(|slot| take_filling(&mut rest, slot, world)).collect::<Result<_, _>>()?;
                if !rest.is_empty() {
                    return Err(format!(
                        "`{name}` has {} slot(s), so `{}` is left over",
                        goal.slots.len(),
                        rest.join(" ")
                    ));
                }
                Aim::Goal { name: goal.name.clone(), slots }
            }
            None if name == CUSTOM => Aim::Custom(rest.join(" ")),
            None if name == MILESTONE => Aim::Milestone(rest.join("-").to_lowercase()),
            None if name == THREAD => {
                Aim::Thread(Id(rest.concat().parse::<u32>().map_err(|_| "`thread` takes a thread's id")?.into()))
            }
            None => {
                let names: Vec<_> = goals_in_play(rulebook)
                    .map(|goal| goal.name.clone())
                    .chain([CUSTOM, THREAD, MILESTONE].map(String::from))
                    .collect();
                return Err(format!("no goal is named `{name}`; {}", mend(&name, names)));
            }
        };
        aim.check(world, rulebook).map(|()| aim)
    }

    /// Says why this cannot be a goal of this story, if it cannot.
    pub fn check(&self, world: &World, rulebook: &Rulebook) -> Result<(), String> {
        match self {
            Aim::Custom(search) if Search::new(search, world).is_empty() => {
                Err("a custom goal needs some words to look for".into())
            }
            Aim::Thread(thread) if !world.is(*thread, Kind::Thread) => {
                Err(format!("{thread} is no thread of this story"))
            }
            Aim::Milestone(name) if self.milestone(rulebook).is_none() => {
                let names: Vec<_> =
                    rulebook.scenario().outline.iter().map(|milestone| milestone.name.clone()).collect();
                Err(if names.is_empty() {
                    "this scenario has no outline".into()
                } else {
                    format!("no milestone is named `{name}`; {}", mend(name, names))
                })
            }
            Aim::Custom(_) | Aim::Thread(_) | Aim::Milestone(_) => Ok(()),
            Aim::Goal { name, slots } => {
                let goal = self
                    .goal(rulebook)
                    .filter(|goal| goal.slots.len() == slots.len())
                    .ok_or(format!("no goal is named `{name}`"))?;
                for (at, (slot, filling)) in
                    goal.slots.iter().zip(slots).enumerate().filter(|(_, (_, filling))| **filling != Filling::Any)
                {
                    let (_, named) = choices(world, slot)
                        .into_iter()
                        .find(|(choice, _)| choice == filling)
                        .ok_or(format!("`{name}` cannot take that"))?;
                    if slots[..at].contains(filling) {
                        return Err(format!("`{name}` cannot take {named} twice"));
                    }
                }
                Ok(())
            }
        }
    }

    pub fn goal<'a>(&self, rulebook: &'a Rulebook) -> Option<&'a Goal> {
        let Aim::Goal { name, .. } = self else { return None };
        goals_in_play(rulebook).find(|goal| goal.name == *name)
    }

    /// Its place in the scenario's outline.
    pub fn milestone(&self, rulebook: &Rulebook) -> Option<usize> {
        let Aim::Milestone(name) = self else { return None };
        rulebook.scenario().outline.iter().position(|milestone| milestone.name.eq_ignore_ascii_case(name))
    }

    pub fn name(&self) -> &str {
        match self {
            Aim::Goal { name, .. } => name,
            Aim::Custom(_) => CUSTOM,
            Aim::Thread(_) => THREAD,
            Aim::Milestone(_) => MILESTONE,
        }
    }

    /// The characters that it is about.
    pub fn characters(&self, world: &World) -> Vec<Id> {
        let entity = |filling: &Filling| if let Filling::Entity(id) = filling { Some(*id) } else { None };
        let ids: Vec<Id> = match self {
            Aim::Goal { slots, .. } => slots.iter().filter_map(entity).collect(),
            Aim::Custom(search) => Search::new(search, world).characters().collect(),
            Aim::Thread(thread) => world.references(*thread, attr::CAST).collect(),
            Aim::Milestone(_) => Vec::new(),
        };
        ids.into_iter().filter(|&id| world.is(id, Kind::Character)).collect()
    }

    /// A wording in which a goal's slots can be mentioned.
    pub(super) fn wording<'a>(&self, world: &'a World, rulebook: &'a Rulebook) -> Wording<'a> {
        let (Aim::Goal { slots, .. }, Some(goal)) = (self, self.goal(rulebook)) else {
            return Wording::new(world, rulebook);
        };
        goal.slots.iter().zip(slots).fold(Wording::new(world, rulebook), |wording, (slot, filling)| match filling {
            Filling::Any => wording.with(&slot.name, Bound::Words(slot.any.clone())),
            Filling::Entity(id) => wording.with(&slot.name, Bound::Entity(*id)),
            Filling::Word(word) => wording.with(&slot.name, Bound::Words(word.clone())),
        })
    }

    pub fn title(&self, world: &World, rulebook: &Rulebook) -> Text {
        match (self, self.goal(rulebook)) {
            (_, Some(goal)) => world.render(self.wording(world, rulebook).bind(&goal.title, Voice::Line).trim()),
            (Aim::Custom(search), _) => Text::from(&*format!("More of “{search}”")),
            (Aim::Thread(thread), _) => world.text(*thread, attr::QUESTION),
            _ if let Some(at) = self.milestone(rulebook) => Text::from(&*rulebook.scenario().outline[at].title),
            (Aim::Goal { name, .. } | Aim::Milestone(name), None) => Text::from(&**name),
        }
    }

    /// A word or two, to mark the suggestions that serve it.
    pub fn label(&self, world: &World, rulebook: &Rulebook) -> String {
        match (self, self.goal(rulebook)) {
            (_, Some(goal)) => goal.label.clone(),
            (Aim::Custom(search), _) => search.chars().take(20).collect(),
            (Aim::Thread(thread), _) => super::thread::label(world, *thread),
            (Aim::Milestone(_), _) => "Plot".into(),
            (Aim::Goal { name, .. }, None) => name.clone(),
        }
    }

    pub fn facts(&self, world: &World, rulebook: &Rulebook) -> Vec<Fact> {
        let mut facts = vec![(attr::NAME, world.word(self.name()))];
        match self {
            Aim::Custom(search) => facts.push((attr::SEARCH, world.word(search))),
            Aim::Milestone(name) => facts.push((attr::MILESTONE, world.word(name))),
            Aim::Thread(thread) => facts.push((attr::ABOUT, thread.val())),
            Aim::Goal { slots, .. } => {
                let named = self.goal(rulebook).into_iter().flat_map(|goal| &goal.slots).zip(slots);
                facts.extend(
                    named.filter_map(|(slot, filling)| {
                        Some((world.attr(&carried_as(&slot.name)), filling.value(world)?))
                    }),
                );
            }
        }
        facts
    }

    /// The story's goals, oldest first, each with the entity that keeps it. One that the pack has lost is left out.
    pub fn all(world: &World, rulebook: &Rulebook) -> Vec<(Id, Aim)> {
        Aim::with_private(world, rulebook)
            .into_iter()
            .filter(|(id, _)| world.int(*id, attr::PLAYER).is_none())
            .collect()
    }

    /// The goals that one player has kept from the other, each after that player. They are paused, so no rule acts on them.
    pub fn private(world: &World, rulebook: &Rulebook) -> Vec<(usize, Id, Aim)> {
        let own = |(id, aim)| Some((world.int(id, attr::PLAYER)? as usize, id, aim));
        Aim::with_private(world, rulebook).into_iter().filter_map(own).collect()
    }

    pub(super) fn with_private(world: &World, rulebook: &Rulebook) -> Vec<(Id, Aim)> {
        let read = |id: Id| {
            if let Some(thread) = world.reference(id, attr::ABOUT) {
                return Some(Aim::Thread(thread));
            } else if world.entity(id).one(attr::MILESTONE).is_some() {
                return Some(Aim::Milestone(world.stored(id, attr::MILESTONE).into()))
                    .filter(|aim| aim.milestone(rulebook).is_some());
            } else if world.entity(id).one(attr::SEARCH).is_some() {
                return Some(Aim::Custom(world.stored(id, attr::SEARCH).into()));
            }
            let goal = goals_in_play(rulebook).find(|goal| goal.name == world.stored(id, attr::NAME))?;
            let filling = |slot: &Slot| match world.entity(id).one(world.attr(&carried_as(&slot.name))) {
                None => Filling::Any,
                Some(value) => {
                    Id::of(value).map_or_else(|| Filling::Word(world.facts.symbols.show(value).into()), Filling::Entity)
                }
            };
            Some(Aim::Goal { name: goal.name.clone(), slots: goal.slots.iter().map(filling).collect() })
        };
        world.all(Kind::Goal).filter_map(|id| Some((id, read(id)?))).collect()
    }
}

/// Takes the longest run of words that names something for this slot.
fn take_filling(words: &mut &[&str], slot: &Slot, world: &World) -> Result<Filling, String> {
    let Some(first) = words.first() else { return Ok(Filling::Any) };
    let choices = choices(world, slot);
    let mut names = vec![(Filling::Any, "*".to_owned()), (Filling::Any, slot.any.clone())];
    for (filling, name) in &choices {
        names.push((filling.clone(), name.clone()));
        if let Filling::Entity(id) = filling {
            let full = world.render(&format!("{} {}", mention(*id), world.stored(*id, attr::SURNAME))).to_string();
            names.extend(
                [id.to_string(), full, world.stored(*id, attr::SURNAME).into()].map(|name| (filling.clone(), name)),
            );
        }
    }
    for length in (1..=words.len().min(8)).rev() {
        let typed = words[..length].join(" ").to_lowercase();
        if let Some((filling, _)) = names.iter().find(|(_, name)| name.to_lowercase() == typed) {
            *words = &words[length..];
            return Ok(filling.clone());
        }
    }
    Err(format!(
        "`{first}` cannot be the goal's `{}`; {}",
        slot.name,
        mend(first, choices.into_iter().map(|(_, name)| name).collect())
    ))
}

fn mend(wrong: &str, known: Vec<String>) -> String {
    match nearest(wrong, &known) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("the choices are {}", listed(known)),
    }
}
