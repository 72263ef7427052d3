//! A deed: an action with its variables filled, and what would follow if it were done.

use smallvec::SmallVec;

use super::{Id, Impression, Rulebook, World};
use crate::pack::{Action, Effect, Operand, Pack, Plays, Template};
use crate::sift::facts::Fact;
use crate::sift::value::{Attr, Val};
use crate::vocabulary::{Kind, Played, Tag, attr};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Backstory { years_ago: i64 },
    Onstage,
    Offscreen,
}

impl Phase {
    pub fn word(self) -> Played {
        match self {
            Phase::Backstory { .. } => Played::Backstory,
            Phase::Onstage => Played::Onstage,
            Phase::Offscreen => Played::Offscreen,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deed {
    /// Its action's number in the pack.
    pub action: usize,
    /// A value for each column of the action's `when`.
    pub row: SmallVec<[Val; 6]>,
    /// In order of time.
    pub causes: SmallVec<[Id; 4]>,
}

impl Deed {
    /// What a beat has for a step of its plot that was passed over.
    pub const NOTHING: Val = Val::int(0);

    pub fn entity(&self, column: usize) -> Option<Id> {
        Id::of(*self.row.get(column).filter(|&&value| value != Deed::NOTHING)?)
    }

    pub fn is_beat(&self) -> bool {
        Pack::beat_of(self.action).is_some()
    }

    /// Whether one of its variables stands for this entity. A number that happens to equal its id does not.
    pub fn involves(&self, rulebook: &Rulebook, entity: Id) -> bool {
        let action = rulebook.pack.action(self.action);
        let mut kept = action.when.columns.iter().zip(&self.row).take(action.kept);
        kept.any(|(column, &value)| column.reference && value == entity.val())
    }

    pub fn actor(&self) -> Id {
        self.entity(0).unwrap_or(Id::STORY)
    }
}

/// One effect, with everyone that it names filled in.
pub enum Consequence<'a> {
    /// With no label, the words are those of the deed that it is about.
    Impress(Impression, Option<&'a Template>),
    Believe {
        holder: Id,
        about: Id,
        blames: Option<Id>,
    },
    /// A `Set`, `Add`, `Remove`, `Count` or `Create`, and the entity that it is done to.
    Edit(Id, &'a Effect),
    /// With no destination, somewhere else.
    Move(Id, Option<Id>),
    Destroy(Id),
}

/// A deed as it would be done now: where, and before whom.
pub struct Occasion<'a> {
    pub deed: &'a Deed,
    pub action: &'a Action,
    pub phase: Phase,
    /// The id that the event has, or would have. What it creates is numbered on from there.
    pub this: Id,
    pub target: Option<Id>,
    pub place: Option<Id>,
    pub witnesses: SmallVec<[Id; 8]>,
}

impl<'a> Occasion<'a> {
    pub fn new(world: &World, rulebook: &'a Rulebook, deed: &'a Deed, phase: Phase, this: Id) -> Occasion<'a> {
        let (action, actor) = (rulebook.pack.action(deed.action), deed.actor());
        let tagged = |tag: Tag| rulebook.interned(world, deed.action).facts.contains(&(attr::TAG, tag.val()));
        let target = action.target.and_then(|column| deed.entity(column));
        let place = match action.plays {
            Plays::Entrance => world.scene_place(),
            Plays::Epilogue => None,
            _ if deed.is_beat() && phase == Phase::Onstage => world.scene_place(),
            _ => world.reference(actor, attr::PLACE),
        };
        let at_hand =
            target.filter(|&target| world.is(target, Kind::Character) && world.reference(target, attr::PLACE) == place);
        let mut witnesses = world.witnesses(actor, at_hand, place, tagged);
        // A plot has people where it needs them.
        if let Some(target) = target.filter(|&target| deed.is_beat() && world.is(target, Kind::Character)) {
            witnesses.retain(|who| *who != target);
            witnesses
                .extend((![Tag::Hidden, Tag::Introspection, Tag::Absent].into_iter().any(tagged)).then_some(target));
        }
        Occasion { deed, action, phase, this, target, place, witnesses }
    }

    /// The entity that an operand stands for.
    pub fn one(&self, operand: &Operand) -> Option<Id> {
        match *operand {
            Operand::Column(column) if column >= self.deed.row.len() => {
                Some(Id(self.this.0 + 1 + (column - self.deed.row.len()) as i64))
            }
            Operand::Column(column) => self.deed.entity(column),
            Operand::This => Some(self.this),
            Operand::Here => self.place,
            Operand::Story => Some(Id::STORY),
            _ => None,
        }
    }

    fn each(&self, world: &World, operand: &Operand) -> SmallVec<[Id; 8]> {
        let actor = self.deed.actor();
        match operand {
            Operand::Witnesses => {
                self.witnesses.iter().copied().filter(|&who| who != actor && Some(who) != self.target).collect()
            }
            Operand::Everyone => world.living().filter(|&who| who != actor).collect(),
            _ => self.one(operand).into_iter().collect(),
        }
    }

    /// The event that an introspection reads.
    pub fn read(&self) -> Option<Id> {
        self.deed.entity(self.action.reads?)
    }

    pub fn consequences(&self, world: &World) -> Vec<Consequence<'a>> {
        let (actor, mut all) = (self.deed.actor(), Vec::new());
        if let Some(about) = self.action.discovers.and_then(|column| self.deed.entity(column)) {
            all.push(Consequence::Believe { holder: actor, about, blames: None });
        }
        if let Some(place) = self.place.filter(|_| self.deed.is_beat()) {
            let away = self.witnesses.iter().filter(|&&who| world.reference(who, attr::PLACE) != Some(place));
            all.extend(away.map(|&who| Consequence::Move(who, Some(place))));
            // To act on something is to know that it happened, if not who did it.
            let unknown = self.deed.causes.iter().filter(|&&cause| !world.knows(actor, cause));
            all.extend(unknown.map(|&about| Consequence::Believe { holder: actor, about, blames: None }));
        }
        for effect in &self.action.effects {
            self.follow(world, effect, &mut all);
        }
        all
    }

    fn follow(&self, world: &World, effect: &'a Effect, all: &mut Vec<Consequence<'a>>) -> Option<()> {
        match effect {
            Effect::Impress { of, on, score, label, about } => {
                let about = about.as_ref().and_then(|about| self.one(about)).or(self.read()).unwrap_or(self.this);
                let (of, score, reading) = (self.one(of)?, i64::from(*score), self.read() == Some(about));
                for holder in self.each(world, on).into_iter().filter(|&holder| holder != of) {
                    all.push(Consequence::Impress(
                        Impression { holder, of, score, about, heard_from: None, reading },
                        Some(label),
                    ));
                }
            }
            Effect::Pass { impression, to } => {
                let held = self.one(impression)?;
                let (teller, of, about) = (
                    world.reference(held, attr::SOURCE)?,
                    world.reference(held, attr::TARGET)?,
                    world.reference(held, attr::ABOUT)?,
                );
                // It loses a little in the telling.
                let score = world.score(held).signum() * (world.score(held).abs() - 1).max(1);
                for holder in self.each(world, to).into_iter().filter(|&holder| holder != of && holder != teller) {
                    all.push(Consequence::Believe { holder, about, blames: world.blamed_by(teller, about) });
                    all.push(Consequence::Impress(
                        Impression { holder, of, score, about, heard_from: Some(teller), reading: false },
                        None,
                    ));
                }
            }
            Effect::Tell { who, about, blames } => {
                let (about, blames) = (self.one(about)?, blames.as_ref().and_then(|blamed| self.one(blamed)));
                let unaware =
                    self.each(world, who).into_iter().filter(|who| about != self.this || !self.witnesses.contains(who));
                all.extend(unaware.map(|holder| Consequence::Believe { holder, about, blames }));
            }
            Effect::Set { on, .. } | Effect::Add { on, .. } | Effect::Remove { on, .. } | Effect::Count { on, .. } => {
                all.push(Consequence::Edit(self.one(on)?, effect))
            }
            Effect::Create { column, .. } => all.push(Consequence::Edit(self.one(&Operand::Column(*column))?, effect)),
            Effect::Move { what, to: Operand::Away } => all.push(Consequence::Move(self.one(what)?, None)),
            Effect::Move { what, to } => all.push(Consequence::Move(self.one(what)?, Some(self.one(to)?))),
            Effect::Destroy { what } => all.push(Consequence::Destroy(self.one(what)?)),
        }
        Some(())
    }

    /// All that the event would have but its words: its roles, its circumstances and its declared effects.
    pub fn facts(&self, world: &World, rulebook: &Rulebook) -> Vec<Fact> {
        let (interned, actor) = (rulebook.interned(world, self.deed.action), self.deed.actor());
        let mut facts = Vec::with_capacity(40);
        facts.extend_from_slice(&interned.facts);
        for (column, &role) in interned.roles.iter().enumerate() {
            facts.extend(
                self.deed
                    .row
                    .get(column)
                    .copied()
                    .filter(|&value| value != Deed::NOTHING || !self.deed.is_beat())
                    .or_else(|| self.one(&Operand::Column(column)).map(Id::val))
                    .map(|value| (role, value)),
            );
        }
        let single = [(attr::PLACE, self.place), (attr::SCENE, world.open_scene()), (attr::ABOUT, self.read())];
        facts.extend(single.into_iter().filter_map(|(attr, id)| Some((attr, id?.val()))));
        facts.extend(self.deed.causes.iter().map(|cause| (attr::CAUSE, cause.val())));
        facts.extend(self.witnesses.iter().map(|who| (attr::WITNESS, who.val())));
        facts.extend([(attr::PHASE, self.phase.word().val()), (attr::TIME, Val::int(world.time()))]);
        facts.extend(self.target.map(|target| (attr::CHARGE, Val::int(world.charge(actor, target)))));
        if let Phase::Backstory { years_ago } = self.phase {
            facts.push((attr::YEARS_AGO, Val::int(years_ago)));
        }
        let mut force = 0;
        let mut note = |attr: Attr, id: Option<Id>| facts.extend(id.map(|id| (attr, id.val())));
        for consequence in self.consequences(world) {
            match consequence {
                Consequence::Impress(new, _) => {
                    force = new.score.abs().max(force);
                    note(
                        if new.score > 0 { attr::RAISES } else { attr::LOWERS },
                        world.relationship(new.holder, new.of),
                    );
                }
                Consequence::Believe { holder, about, blames } if world.is_news(holder, about, blames) => {
                    note(attr::INFORMS, Some(holder));
                    note(attr::REVEALS, Some(about));
                    note(attr::INCRIMINATES, blames.filter(|&blamed| blamed != holder));
                    note(attr::CLEARS, world.blamed_by(holder, about));
                }
                Consequence::Believe { .. } => {}
                Consequence::Destroy(what) if world.is(what, Kind::Belief) => {
                    note(attr::CLEARS, world.reference(what, attr::BLAMES))
                }
                Consequence::Edit(what, _) | Consequence::Move(what, _) | Consequence::Destroy(what) => {
                    note(attr::CHANGES, Some(what))
                }
            }
        }
        facts.push((attr::FORCE, Val::int(force)));
        facts
    }
}
