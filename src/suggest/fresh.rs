//! Freshness: what keeps one action, one line or one character from taking over.

use crate::pack::POINT;
use crate::vocabulary::attr;
use crate::world::{By, Id, Phase, Rulebook, World};

/// How many turns back a reader remembers a line, an action, and what was just done.
const LINE_MEMORY: i64 = 150;
const ACTION_MEMORY: i64 = 70;
const JUST_DONE: i64 = 10;
const MOST_COUNTED: usize = 12;
const FOR_EACH_TURN_WAITED: i32 = 6 * POINT;
const LONGEST_WAIT: i64 = 7;
/// A plot holds a scene from its first step to its last, so the room for anything else is before it.
const FOR_OPENING_A_SCENE: i32 = 75 * POINT;

/// What an action loses, for having been done in this phase, and for having no line left that is new.
pub(super) fn staleness(world: &World, rulebook: &Rulebook, number: usize, phase: Phase) -> i32 {
    let (action, name) = (rulebook.pack.action(number), rulebook.interned(world, number).name);
    let age = |event: Id| world.time() - world.int(event, attr::TIME).unwrap_or_default();
    let in_phase = world.list(By::ActionInPhase, &[name, phase.word().val()]).rev().take(MOST_COUNTED).map(age);
    let repeats: i32 =
        in_phase.take_while(|&age| age <= ACTION_MEMORY).map(|age| if age <= JUST_DONE { 6 } else { 3 }).sum();
    let outcome = action.outcome.as_ref().map(|outcome| world.word(outcome));
    let lately =
        world.list(By::Action, &[name]).rev().take(MOST_COUNTED).take_while(|&event| age(event) <= LINE_MEMORY);
    let used = lately.filter(|&event| world.entity(event).one(attr::OUTCOME) == outcome).count();
    let lines = action.lines.iter().filter(|line| line.voice.is_none()).count();
    let spent = (used + 1).saturating_sub(lines.max(action.plain.len()));
    (repeats + 4 * spent as i32) * POINT
}

/// What a character's deeds lose, for the share of this scene that has been theirs.
pub(super) fn hogging(world: &World, actor: Id) -> i32 {
    let turns = world.list(By::Recent, &[attr::SCENE.val()]).rev().enumerate();
    let theirs = turns.filter(|&(_, event)| world.reference(event, attr::ACTOR) == Some(actor));
    theirs.map(|(back, _)| if back == 0 { 2 * POINT } else { POINT * 3 / 4 }).sum()
}

/// What a designer's own actions gain over the built-in ones, which are many: more for each turn since one was played.
pub(super) fn neglect(world: &World, rulebook: &Rulebook) -> i32 {
    let own = rulebook.actions.iter().filter(|&&number| rulebook.is_own(number));
    let played = own.filter_map(|&number| {
        world.list(By::ActionInPhase, &[rulebook.interned(world, number).name, Phase::Onstage.word().val()]).next_back()
    });
    let waited = world.time() - played.max().and_then(|event| world.int(event, attr::TIME)).unwrap_or(-1);
    let is_opening = world.open_scene().is_some_and(|scene| world.int(scene, attr::TURNS) == Some(0)) && waited > 1;
    FOR_EACH_TURN_WAITED * waited.clamp(0, LONGEST_WAIT) as i32 + if is_opening { FOR_OPENING_A_SCENE } else { 0 }
}
