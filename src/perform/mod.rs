//! Does a deed: records its event, and carries out its effects.

mod own_event;
mod revise;
mod verdict;

pub use own_event::{OwnEvent, own_line, with_mentions};
pub use revise::{WORDS, copy_words, reword, unmake};
pub use verdict::Verdict;

use crate::narrate::{Voice, Wording};
use crate::pack::{Effect, Operand, Plays};
use crate::sift::facts::Fact;
use crate::sift::value::Val;
use crate::vocabulary::{Kind, Recent, attr};
use crate::world::{By, Consequence, Deed, Id, Occasion, Phase, Purpose, Rulebook, World};

/// How many events stay marked as `recent`. Rules that start from these cost the same however long the story is.
const LATELY: usize = 40;
const IN_SCENE: usize = 12;

pub fn perform(world: &mut World, rulebook: &Rulebook, deed: &Deed, phase: Phase) -> Id {
    let this = world.new_id();
    let occasion = Occasion::new(world, rulebook, deed, phase, this);
    let action = occasion.action;
    action.created.iter().for_each(|_| _ = world.new_id());

    // Everything is worded from the world as it was, as it was offered to the players.
    let wording = Wording::of_deed(world, rulebook, &occasion, true);
    let beat = wording.beat(&occasion);
    let recalled = |template: &Option<_>, voice| template.as_ref().map(|template| wording.bind(template, voice));
    let words = [
        (attr::DID, recalled(&action.did, Voice::Did)),
        (attr::GIST, recalled(&action.gist, Voice::Gist)),
        (attr::NOUN, recalled(&action.noun, Voice::Gist)),
        (attr::ASK, wording.ask(action)),
    ];
    let mut facts = occasion.facts(world, rulebook);
    facts.extend(words.into_iter().filter_map(|(attr, words)| Some((attr, world.word(&words?)))));
    facts.extend(beat.facts(world));
    let consequences = occasion.consequences(world);
    let values: Vec<Vec<Fact>> =
        consequences.iter().map(|consequence| values(world, &occasion, &wording, consequence)).collect();

    world.edit(this, [], facts);
    if phase == Phase::Onstage {
        world.tell(this);
    }
    if action.plays == Plays::Entrance
        && let Some(stage) = occasion.place
    {
        world.relocate(deed.actor(), stage, Some(this));
    }
    if action.plays == Plays::Secret {
        world.set(deed.actor(), attr::SECRET, [this.val()]);
    }
    world.overhear(this);
    carry_out(world, rulebook, &occasion, consequences.into_iter().zip(values));
    world.mark_recent(this, phase);
    this
}

/// Carries out a deed's effects as more of what came of an event, and makes no event of it.
pub fn follow_from(world: &mut World, rulebook: &Rulebook, deed: &Deed, event: Id) {
    let occasion = Occasion::new(world, rulebook, deed, Phase::Onstage, event);
    let wording = Wording::of_deed(world, rulebook, &occasion, true);
    let with_values = |consequence| {
        let values = values(world, &occasion, &wording, &consequence);
        (consequence, values)
    };
    let all: Vec<_> = occasion.consequences(world).into_iter().map(with_values).collect();
    carry_out(world, rulebook, &occasion, all.into_iter());
}

fn carry_out<'a>(
    world: &mut World,
    rulebook: &Rulebook,
    occasion: &Occasion,
    all: impl Iterator<Item = (Consequence<'a>, Vec<Fact>)>,
) {
    let (this, mut chance) = (occasion.this, rulebook.chance(world, Purpose::Moving));
    for (consequence, values) in all {
        match consequence {
            Consequence::Impress(new, _) => world.impress(&new, values[0].1, this),
            Consequence::Believe { holder, about, blames } => world.believe(holder, about, blames, this),
            Consequence::Edit(on, Effect::Set { attribute, .. }) => {
                // A cast list must not give the ending away.
                if world.attr(attribute) == attr::WISH && world.entity(on).one(attr::FIRST_WISH).is_none() {
                    world.set(on, attr::FIRST_WISH, world.entity(on).one(attr::WISH));
                }
                world.set(on, world.attr(attribute), values.iter().map(|fact| fact.1))
            }
            Consequence::Edit(on, Effect::Remove { attribute, .. })
                if world.is(on, Kind::Way) && world.attr(attribute) == attr::BLOCKED =>
            {
                world.unblock(on, this)
            }
            Consequence::Edit(on, Effect::Remove { attribute, value: None, .. }) => {
                world.set(on, world.attr(attribute), [])
            }
            Consequence::Edit(on, Effect::Count { attribute, by, .. }) => {
                let attribute = world.attr(attribute);
                world.set(on, attribute, [Val::int(world.counted(on, attribute, *by))]);
            }
            Consequence::Edit(on, Effect::Remove { .. }) => world.edit(on, values, []),
            Consequence::Edit(on, _) => world.edit(on, [], values),
            Consequence::Move(what, to) => {
                if let Some(to) = to.or_else(|| world.away_from(occasion.place, &mut chance)) {
                    world.relocate(what, to, Some(this));
                }
            }
            Consequence::Destroy(what) => destroy(world, what, this),
        }
    }
}

/// The facts that a consequence writes or removes, with their words bound.
fn values(world: &World, occasion: &Occasion, wording: &Wording, consequence: &Consequence) -> Vec<Fact> {
    let fact = |attribute: &str, operand: &Operand| {
        let value = match operand {
            Operand::Value(value) => world.facts.symbols.share(value),
            Operand::Words(template) => world.word(&wording.bind(template, Voice::Gist)),
            Operand::Column(column) if let Some(&value) = occasion.deed.row.get(*column) => value,
            _ => occasion.one(operand)?.val(),
        };
        Some((world.attr(attribute), value))
    };
    match consequence {
        Consequence::Impress(_, Some(label)) => vec![(attr::LABEL, world.word(&wording.bind(label, Voice::Did)))],
        Consequence::Impress(new, None) => vec![(attr::LABEL, world.word(&world.did(new.about)))],
        Consequence::Edit(_, Effect::Set { attribute, value, .. } | Effect::Add { attribute, value, .. })
        | Consequence::Edit(_, Effect::Remove { attribute, value: Some(value), .. }) => {
            Vec::from_iter(fact(attribute, value))
        }
        Consequence::Edit(_, Effect::Create { kind, name, facts, .. }) => {
            let named = [(attr::TYPE, world.word(kind)), (attr::NAME, world.word(&wording.unused_name(kind, name)))];
            facts.iter().filter_map(|(attribute, value)| fact(attribute, value)).chain(named).collect()
        }
        _ => Vec::new(),
    }
}

/// Takes someone or something out of the story, with no event to show for it. Whatever was in a place goes elsewhere.
pub fn write_out(world: &mut World, rulebook: &Rulebook, what: Id) {
    let latest = world.all(Kind::Event).next_back().unwrap_or(Id::STORY);
    if world.is(what, Kind::Place) {
        world.add(what, attr::GONE, Val::TRUE);
        let inside = world
            .living()
            .chain(world.all(Kind::Item))
            .filter(|&each| world.reference(each, attr::PLACE) == Some(what));
        let (inside, mut chance) = (inside.collect::<Vec<_>>(), rulebook.chance(world, Purpose::Moving));
        for each in inside {
            world.away_from(Some(what), &mut chance).into_iter().for_each(|to| world.relocate(each, to, None));
        }
    } else {
        world
            .members(what)
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|who| world.remove(who, attr::MEMBER_OF, what.val()));
        destroy(world, what, latest);
    }
}

/// Nothing is erased, since old lines still mention it.
fn destroy(world: &mut World, what: Id, by: Id) {
    if world.is(what, Kind::Impression) {
        world.retire(what, by);
    } else if world.is(what, Kind::Belief) {
        world.doubt(what, by);
    } else if ![
        Kind::Event,
        Kind::Relationship,
        Kind::PastImpression,
        Kind::Place,
        Kind::Scene,
        Kind::Thread,
        Kind::Way,
        Kind::Region,
        Kind::Stay,
    ]
    .iter()
    .any(|&kind| world.is(what, kind))
    {
        let held: Vec<Id> =
            world.all(Kind::Item).filter(|&item| world.reference(item, attr::HOLDER) == Some(what)).collect();
        let outer = world.surroundings(what).next();
        outer.into_iter().for_each(|outer| held.iter().for_each(|&item| world.relocate(item, outer, Some(by))));
        world.end_stay(what, by);
        world.set(what, attr::PLACE, []);
        world.set(what, attr::HOLDER, []);
        world.edit(what, [], [(attr::GONE, Val::TRUE), (attr::UNTIL, by.val())]);
    }
}

impl World {
    fn mark_recent(&mut self, event: Id, phase: Phase) {
        let marks = [(Recent::Lately, LATELY), (Recent::Scene, IN_SCENE), (Recent::Last, 1)];
        for &(mark, most) in if phase == Phase::Onstage { &marks[..] } else { &marks[..1] } {
            self.add(event, attr::RECENT, mark.val());
            self.keep_recent(mark, most);
        }
    }

    /// Leaves only the latest `most` events with this mark of being recent.
    pub fn keep_recent(&mut self, mark: Recent, most: usize) {
        let stale: Vec<Id> = self.list(By::Recent, &[mark.val()]).rev().skip(most).collect();
        stale.into_iter().for_each(|event| self.remove(event, attr::RECENT, mark.val()));
    }
}
