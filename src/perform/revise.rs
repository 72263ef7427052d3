//! Changes an event after it has happened.

use crate::sift::value::{Attr, Val};
use crate::vocabulary::{Kind, State, attr};
use crate::world::{Change, Id, World};

/// Gives an event, a scene or a thread these stored words for its whole line.
pub fn reword(world: &mut World, at: Id, words: &str) {
    let words = world.word(words);
    world.set(at, attr::TEXT, [words]);
    world.add(at, attr::REWORDED, Val::TRUE);
    if world.is(at, Kind::Event) {
        world.set(at, attr::PLAIN, [words]);
        [attr::COLOUR, attr::RECAP, attr::CITES].into_iter().for_each(|attr| world.set(at, attr, []));
    }
}

/// Takes an event out of the world. `made` is the change that it came with. What is left of it holds its place on the page.
pub fn unmake(world: &mut World, event: Id, made: &Change) {
    let refers = |world: &World, id: Id, attr| world.entity(id).has(attr, event.val());
    // People who were called in stay where they are, since the scene has gone on with them.
    let changed: Vec<Id> = world.references(event, attr::CHANGES).filter(|&id| id != event).collect();
    world.take_back(made, |world, id, attr| {
        changed.contains(&id) && !(attr == attr::PLACE && world.is(id, Kind::Character))
    });

    let minds = [Kind::Impression, Kind::PastImpression, Kind::Belief].into_iter().flat_map(|kind| world.all(kind));
    for held in minds.collect::<Vec<_>>() {
        if refers(world, held, attr::ABOUT)
            || refers(world, held, attr::CAUSE) && world.entity(held).one(attr::BLAMED).is_none()
        {
            world.forget(held);
        } else if world.is(held, Kind::PastImpression) && refers(world, held, attr::UNTIL) {
            world.revive(held);
        } else if refers(world, held, attr::CAUSE) {
            // It blamed someone before this event changed its mind.
            let before = world.references(held, attr::BLAMED).next_back().map(Id::val);
            world.set(held, attr::BLAMES, before);
            world.edit(held, before.map(|who| (attr::BLAMED, who)).into_iter().chain([(attr::CAUSE, event.val())]), []);
        }
    }
    for later in world.all(Kind::Event).filter(|&later| later > event).collect::<Vec<_>>() {
        world.edit(later, [(attr::CAUSE, event.val()), (attr::CITES, event.val())], []);
    }
    // A plot keeps its place. Any other thread goes back a beat, or lapses if it had only that one.
    let is_moved =
        |&thread: &Id| refers(world, thread, attr::BEAT) && world.entity(thread).one(attr::IN_PLOT).is_none();
    for thread in world.all(Kind::Thread).filter(is_moved).collect::<Vec<_>>() {
        let was_last = refers(world, thread, attr::LAST_BEAT);
        world.remove(thread, attr::BEAT, event.val());
        let (left, last) =
            (world.references(thread, attr::BEAT).count(), world.references(thread, attr::BEAT).next_back());
        if was_last && !world.is(thread, State::Lapsed) {
            world.set(thread, attr::STATE, [if left == 0 { State::Lapsed } else { State::Open }.val()]);
            world.set(thread, attr::STEP, [Val::int(left as i64)]);
            world.set(thread, attr::LAST_BEAT, last.map(Id::val));
            world.set(thread, attr::UNTIL, []);
        }
    }
    let kept = [attr::PLOT_STEP, attr::DID, attr::GIST];
    let gone: Vec<_> = world.entity(event).facts().filter(|fact| !kept.contains(&fact.0)).collect();
    world.edit(event, gone, [(attr::TYPE, Kind::Unmade.val()), (attr::OFF_PAGE, Val::TRUE)]);
}

/// The attributes that hold a line.
pub const WORDS: [Attr; 4] = [attr::TEXT, attr::PLAIN, attr::RECAP, attr::COLOUR];

/// Gives an event the line of a pinned idea.
pub fn copy_words(world: &mut World, pin: Id, event: Id) {
    for attr in WORDS {
        world.set(event, attr, world.entity(pin).one(attr));
    }
}
