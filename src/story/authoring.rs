//! What the players can do as authors: change the cast, write events of their own, and add to the page.

use super::{Refusal, Rewrite, Step, Story};
use crate::pack::LARGEST_CAST;
use crate::perform::OwnEvent;
use crate::simulation::require;
use crate::vocabulary::{Kind, attr};
use crate::world::{Arrival, Id, Phase, Purpose, Sheet, Tie, mention};

impl Story {
    /// Says why a character cannot be made, or changed, to be as `sheet` has them, if they cannot.
    pub fn check_sheet(&self, who: Option<Id>, sheet: &Sheet) -> Result<(), Refusal> {
        let mut cast = self.sim.world.all(Kind::Character);
        require(who.is_none_or(|who| self.sim.world.is(who, Kind::Character)), "that is no character of this story")?;
        require(who.is_some() || cast.len() < LARGEST_CAST, &format!("a cast has at most {LARGEST_CAST} characters"))?;
        sheet.check().map_err(Refusal)?;
        let name = sheet.name.trim().to_lowercase();
        let is_taken = cast.any(|other| Some(other) != who && self.sim.world.name(other).to_lowercase() == name);
        require(!is_taken, "someone else has that name, and the game's lines could not tell them apart")
    }

    pub(super) fn cast_as(&mut self, who: Option<Id>, sheet: &Sheet, rewrites: &[Rewrite]) -> Result<(), Refusal> {
        self.check_sheet(who, sheet)?;
        let splices = self.splices_for(rewrites)?;
        let who = who
            .unwrap_or_else(|| self.sim.world.admit(&mut self.sim.rulebook.chance(&self.sim.world, Purpose::Moving)));
        self.write_sheet(who, sheet);
        self.record_with_words(Step::Edit, splices)
    }

    fn write_sheet(&mut self, who: Id, sheet: &Sheet) {
        let has_new_secret = Sheet::of(&self.sim.world, who).secret != sheet.secret;
        sheet.write(&mut self.sim.world, &self.sim.rulebook, who);
        if has_new_secret {
            self.sim.keep_secret(who, &sheet.secret);
        }
    }

    pub(super) fn relate(&mut self, tie: &Tie) -> Result<(), Refusal> {
        let pairs = [(tie.holder, tie.of), (tie.of, tie.holder)].map(|(a, b)| self.sim.world.relationship(a, b));
        let [Some(there), Some(back)] = pairs else {
            return Err(Refusal("a relationship takes two characters".into()));
        };
        let held: Vec<Id> = self.sim.world.impressions(tie.holder, tie.of).collect();
        require(tie.forgotten.iter().all(|each| held.contains(each)), "that impression is no longer held")?;
        let origin = tie.feeling.as_ref().map(|(score, words)| OwnEvent {
            actor: tie.of,
            target: Some(tie.holder),
            line: format!("{} {}.", self.sim.world.name(tie.of), words.trim().trim_end_matches('.')),
            did: words.clone(),
            impressions: vec![(tie.holder, tie.of, *score)],
            ..OwnEvent::default()
        });
        origin.iter().try_for_each(|event| event.check(&self.sim.world)).map_err(Refusal)?;
        require(tie.feeling.as_ref().is_none_or(|feeling| !feeling.1.trim().is_empty()), "a feeling needs its reason")?;
        for (pair, roles) in [there, back].into_iter().zip(&tie.roles) {
            let roles: Vec<_> = roles.iter().map(|role| self.sim.world.word(role)).collect();
            self.sim.world.set(pair, attr::ROLE, roles);
        }
        let latest = self.sim.world.all(Kind::Event).next_back().unwrap_or(Id::STORY);
        tie.forgotten.iter().for_each(|&impression| self.sim.world.retire(impression, latest));
        if let Some(origin) = origin {
            let event = origin.enact(&mut self.sim.world, Phase::Backstory { years_ago: 1 });
            self.sim.follow(event, None);
        }
        self.record(Step::Edit);
        Ok(())
    }

    pub(super) fn arrive(&mut self, Arrival { sheet, line, ties }: &Arrival) -> Result<(), Refusal> {
        self.check_sheet(None, sheet)?;
        let past = |actor: Id, (other, score, did): &(Id, i64, String)| OwnEvent {
            actor,
            target: Some(*other),
            line: format!("{} {}.", sheet.name.trim(), did.trim().trim_end_matches('.')),
            did: did.clone(),
            impressions: vec![(*other, actor, *score), (actor, *other, *score)],
            ..OwnEvent::default()
        };
        let entrance = |actor: Id, causes| OwnEvent {
            actor,
            line: line.clone(),
            did: "arrived".into(),
            causes,
            ..OwnEvent::default()
        };
        // The newcomer does not exist yet, so someone else stands in while the events are checked.
        let stand_in = |other: Id| self.sim.world.living().find(|&who| who != other).unwrap_or(other);
        let events =
            ties.iter().map(|tie| past(stand_in(tie.0), tie)).chain([entrance(stand_in(Id::STORY), Vec::new())]);
        events.into_iter().try_for_each(|event| event.check(&self.sim.world)).map_err(Refusal)?;

        let who = self.sim.world.admit(&mut self.sim.rulebook.chance(&self.sim.world, Purpose::Moving));
        self.write_sheet(who, sheet);
        let mut causes = Vec::new();
        for tie in ties {
            let event = past(who, tie).enact(&mut self.sim.world, Phase::Backstory { years_ago: 1 });
            self.sim.follow(event, None);
            causes.push(event);
        }
        match self.sim.world.open_scene() {
            Some(scene) => {
                let event = entrance(who, causes).enact(&mut self.sim.world, Phase::Onstage);
                self.sim.follow(event, None);
                self.sim.finish_turn(scene);
                self.record_turn(event);
            }
            None => self.record(Step::Edit),
        }
        Ok(())
    }

    /// Takes a turn with it, which has yet to be recorded.
    pub(super) fn play_own(&mut self, own: &OwnEvent) -> Result<Id, Refusal> {
        let scene = self.sim.scene()?;
        own.check(&self.sim.world).map_err(Refusal)?;
        require(self.sim.world.living().any(|who| who == own.actor), &self.says(own.actor, "has left the story"))?;
        let event = own.enact(&mut self.sim.world, Phase::Onstage);
        self.sim.follow(event, None);
        self.sim.finish_turn(scene);
        Ok(event)
    }

    fn says(&self, who: Id, words: &str) -> String {
        self.sim.world.render(&format!("{} {words}", mention(who))).to_string()
    }

    pub(super) fn add_passage(&mut self, after: Option<Id>, recalls: Option<Id>) -> Result<(), Refusal> {
        let mut places = self.outline(false).into_iter().rev().filter_map(|entry| entry.at());
        let after = places.find(|&at| after.is_none_or(|after| after == at));
        let after = after.ok_or(Refusal("that is not on the page".into()))?;
        require(
            recalls.is_none_or(|event| self.sim.world.is(event, Kind::Event) && !self.sim.world.is_veiled(event)),
            "a flashback is to an event",
        )?;
        let at = self.sim.world.create(Kind::Passage, recalls.map(|event| (attr::RECALLS, event.val())));
        self.record(Step::Passage { at, after, player: self.pen });
        Ok(())
    }

    pub(super) fn strike(&mut self, passage: Id) -> Result<(), Refusal> {
        require(self.sim.world.is(passage, Kind::Passage), "only a passage that you added can be taken off the page")?;
        self.sim.world.erase(passage);
        self.record(Step::Edit);
        Ok(())
    }

    /// Lets the spelling check pass a word from now on.
    pub(super) fn accept_spelling(&mut self, word: &str) {
        self.sim.world.add(Id::STORY, attr::SPELLING, self.sim.world.word(word));
        self.record(Step::Edit);
    }

    /// The names in the story, and the words that the players have said are right.
    pub fn vocabulary(&self) -> impl Iterator<Item = String> {
        let named = [Kind::Character, Kind::Place, Kind::Project, Kind::Institution, Kind::Item].into_iter();
        let names = named.flat_map(|kind| self.sim.world.all(kind)).chain([Id::STORY]);
        let attrs = [attr::NAME, attr::SURNAME, attr::WISH, attr::PREMISE, attr::SPELLING];
        let words = names.flat_map(move |id| attrs.into_iter().flat_map(move |attr| self.sim.world.words(id, attr)));
        words.chain(self.players.iter().cloned())
    }
}
