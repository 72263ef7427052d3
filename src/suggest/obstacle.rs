//! What keeps a deed from being done although its `when` holds.

use super::candidate::{Motive, Pool};
use crate::pack::Plays;
use crate::sift::value::Val;
use crate::vocabulary::attr;
use crate::world::{By, Deed, Id, Rulebook, World, linked, mention};

/// In the order in which they are looked for, so the greater is the nearer to happening.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Obstacle {
    OtherScenario,
    Barred,
    Limit,
    NotInScenes(Plays),
    Absent,
    Present,
    Avoided(Id),
    Unknown(Id),
    Answered(Id),
    /// The actor's last reading of the event.
    Read(Id),
}

/// What keeps an action from everyone.
pub(super) fn to_action(world: &World, rulebook: &Rulebook, number: usize) -> Option<Obstacle> {
    let (story, interned) = (world.entity(Id::STORY), rulebook.interned(world, number));
    let is_avoided = |&tag: &Val| interned.facts.contains(&(attr::TAG, tag));
    let action = rulebook.pack.action(number);
    if rulebook.scenario().without_tags.iter().any(|tag| action.has_tag(tag)) {
        return Some(Obstacle::OtherScenario);
    } else if story.has(attr::BANNED, interned.name) || story.get(attr::AVOIDED).iter().any(is_avoided) {
        return Some(Obstacle::Barred);
    }
    let limit = action.limit?;
    (world.list(By::Action, &[interned.name]).len() >= limit).then_some(Obstacle::Limit)
}

/// What keeps an actor from answering these causes.
pub(super) fn to_deed(world: &World, rulebook: &Rulebook, deed: &Deed) -> Option<Obstacle> {
    let (action, actor, causes) = (rulebook.pack.action(deed.action), deed.actor(), || deed.causes.iter().copied());
    let avoided = world.entity(Id::STORY).get(attr::AVOIDED);
    if let Some(cause) = causes().find(|&cause| avoided.iter().any(|&tag| world.entity(cause).has(attr::TAG, tag))) {
        return Some(Obstacle::Avoided(cause));
    } else if action.plays == Plays::Epilogue {
        return None;
    }
    let (name, discovered) =
        (rulebook.interned(world, deed.action).name, action.discovers.and_then(|at| deed.entity(at)));
    let is_unknown = |&cause: &Id| Some(cause) != discovered && !world.knows(actor, cause);
    let is_answered = |cause: &Id| world.list(By::Answer, &[actor.val(), name, cause.val()]).len() > 0;
    let reading = || world.list(By::Reading, &[actor.val(), deed.row[action.reads?]]).next_back();
    // What came of a reading is no new evidence against it.
    let stands =
        |&reading: &Id| causes().all(|cause| cause <= reading || world.reference(cause, attr::ACTOR) == Some(actor));
    (causes().find(is_unknown).map(Obstacle::Unknown))
        .or_else(|| causes().find(is_answered).map(Obstacle::Answered))
        .or_else(|| reading().filter(stands).map(Obstacle::Read))
}

/// What keeps a match of an action's `when` out of the open scene's suggestions.
pub fn obstacle(world: &World, rulebook: &Rulebook, number: usize, row: &[Val]) -> Option<Obstacle> {
    let action = rulebook.pack.action(number);
    let deed = Deed { action: number, row: row.into(), causes: Motive::of(world, action, row).causes };
    let cast = match Pool::Scene.actors(world).into_iter().find(|(plays, _)| *plays == action.plays) {
        None => Some(Obstacle::NotInScenes(action.plays)),
        Some((_, actors)) if actors.contains(&deed.actor()) => None,
        Some((Plays::Entrance, _)) => Some(Obstacle::Present),
        Some(_) => Some(Obstacle::Absent),
    };
    let elsewhere =
        (!rulebook.actions.contains(&number) && action.plays != Plays::Milestone).then_some(Obstacle::OtherScenario);
    elsewhere.or_else(|| to_action(world, rulebook, number)).or(cast).or_else(|| to_deed(world, rulebook, &deed))
}

impl Obstacle {
    /// Stored words, for a deed whose actor starts `row`.
    pub fn words(self, world: &World, row: &[Val]) -> String {
        let actor = Id::of(row[0]).map(mention).unwrap_or_default();
        let gist = |event: Id| linked(event, &world.gist(event));
        match self {
            Obstacle::OtherScenario => "it is not in this story’s scenario".into(),
            Obstacle::Barred => "the players have asked never to see it, or one of its tags".into(),
            Obstacle::Limit => "it has happened as often as it can".into(),
            Obstacle::NotInScenes(Plays::Offscreen) => {
                "it is only done offscreen, when it is among an actor’s six best".into()
            }
            Obstacle::NotInScenes(Plays::Meanwhile) => "it is only done offscreen, as a scene ends".into(),
            Obstacle::NotInScenes(Plays::Epilogue) => {
                "it is an epilogue, and each character gets only their best".into()
            }
            Obstacle::NotInScenes(Plays::Settlement) => "it is no beat, and only follows from a finale".into(),
            Obstacle::NotInScenes(Plays::Milestone) => {
                "a milestone is tested only just after its trigger, and in its turn".into()
            }
            Obstacle::NotInScenes(_) => "it is only done in the backstory, where it may not have held".into(),
            Obstacle::Absent => format!("{actor} is not in the scene"),
            Obstacle::Present => format!("it is an entrance, and {actor} is here already"),
            Obstacle::Avoided(cause) => {
                format!("it would recall {}, which has a tag that the players avoid", gist(cause))
            }
            Obstacle::Unknown(cause) => format!("{actor} does not know of {}", gist(cause)),
            Obstacle::Answered(cause) => format!("{actor} has already answered {} in this way", gist(cause)),
            Obstacle::Read(reading) => {
                format!("{actor} has already read it, in {}, and nothing new has come to light", gist(reading))
            }
        }
    }
}
