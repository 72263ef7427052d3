//! Ideas that the players have put by for later, in the words in which they were offered.

use super::{Refusal, Step, Story};
use crate::narrate::{Telling, Wording};
use crate::perform::{OwnEvent, WORDS, copy_words};
use crate::simulation::require;
use crate::vocabulary::{Kind, attr};
use crate::world::{Deed, Id, Occasion, Phase};

const MOST_PINNED: usize = 40;

pub struct Pinned {
    pub id: Id,
    pub telling: Telling,
    /// The deed, if it is on offer now. If it is not, it can still be played as an event of the players' own.
    pub deed: Option<Deed>,
}

impl Story {
    /// Oldest first.
    pub fn pinned(&self) -> Vec<Pinned> {
        let (world, pack) = (self.world(), &self.rulebook().pack);
        let pinned = |id: Id| {
            let is_it = |deed: &&Deed| {
                let action = pack.action(deed.action);
                action.name == world.stored(id, attr::PINNED)
                    && action.outcome.as_deref().unwrap_or_default() == world.stored(id, attr::PINNED_OUTCOME)
                    && world.reference(id, attr::PINNED_ACTOR) == Some(deed.actor())
                    && world.reference(id, attr::PINNED_TARGET) == action.target.and_then(|at| deed.entity(at))
            };
            let alike = || self.offer.candidates.iter().map(|candidate| &candidate.deed).filter(is_it);
            let has_its_causes =
                |deed: &&Deed| world.references(id, attr::PINNED_CAUSES).eq(deed.causes.iter().copied());
            Pinned {
                id,
                telling: world.telling(id),
                deed: alike().find(|deed| deed.is_beat() || has_its_causes(deed)).cloned(),
            }
        };
        world.all(Kind::Pin).map(pinned).collect()
    }

    pub(super) fn pin(&mut self, deed: &Deed) -> Result<(), Refusal> {
        let (world, rulebook) = (self.world(), self.rulebook());
        require(self.offer.candidates.iter().any(|candidate| candidate.deed == *deed), "that is not on offer")?;
        require(!world.seals(rulebook.pack.action(deed.action)), "the unmasking of a sealed story cannot be pinned")?;
        require(self.pinned().iter().all(|pinned| pinned.deed.as_ref() != Some(deed)), "that is pinned already")?;
        require(world.all(Kind::Pin).len() < MOST_PINNED, &format!("at most {MOST_PINNED} ideas can be pinned"))?;
        let occasion = Occasion::new(world, rulebook, deed, Phase::Onstage, world.next_id());
        let (action, wording) = (occasion.action, Wording::of_deed(world, rulebook, &occasion, false));
        let mut facts = wording.beat(&occasion).facts(world);
        facts.retain(|fact| WORDS.contains(&fact.0));
        facts.extend([(attr::PINNED, world.word(&action.name)), (attr::PINNED_ACTOR, deed.actor().val())]);
        facts.extend(action.outcome.iter().map(|outcome| (attr::PINNED_OUTCOME, world.word(outcome))));
        facts.extend(occasion.target.map(|target| (attr::PINNED_TARGET, target.val())));
        facts.extend(deed.causes.iter().map(|cause| (attr::PINNED_CAUSES, cause.val())));
        facts.extend(
            action.did.iter().map(|did| (attr::DID, world.word(&wording.bind(did, crate::narrate::Voice::Did)))),
        );
        self.sim.world.create(Kind::Pin, facts);
        self.record(Step::Edit);
        Ok(())
    }

    pub(super) fn unpin(&mut self, pin: Id) -> Result<(), Refusal> {
        require(self.world().is(pin, Kind::Pin), "that is not pinned")?;
        self.sim.world.erase(pin);
        self.record(Step::Edit);
        Ok(())
    }

    pub(super) fn play_pinned(&mut self, pin: Id) -> Result<(), Refusal> {
        let pinned =
            self.pinned().into_iter().find(|each| each.id == pin).ok_or(Refusal("that is not pinned".into()))?;
        let world = self.world();
        let event = match pinned.deed {
            Some(deed) => self.sim.play_as(&deed, None, Some(pin))?,
            None => {
                let own = OwnEvent {
                    actor: world.reference(pin, attr::PINNED_ACTOR).unwrap_or(Id::STORY),
                    target: world.reference(pin, attr::PINNED_TARGET).filter(|&who| world.is(who, Kind::Character)),
                    line: pinned.telling.statement.to_string(),
                    did: world.text(pin, attr::DID).to_string(),
                    causes: world
                        .references(pin, attr::PINNED_CAUSES)
                        .filter(|&cause| world.is(cause, Kind::Event))
                        .collect(),
                    ..OwnEvent::default()
                };
                self.play_own(&own).inspect(|&event| copy_words(&mut self.sim.world, pin, event))?
            }
        };
        self.sim.world.erase(pin);
        self.record_turn(event);
        Ok(())
    }
}
