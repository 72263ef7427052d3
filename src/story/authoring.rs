//! What the players can do as authors: change the cast, write events of their own, and add to the page.

use super::command::require;
use super::{Refusal, Rewrite, Step, Story};
use crate::pack::LARGEST_CAST;
use crate::world::{Arrival, Id, OwnEvent, Phase, Purpose, Sheet, Tie, k, mention};

impl Story {
    /// Says why a character cannot be made, or changed, to be as `sheet` has them, if they cannot.
    pub fn check_sheet(&self, who: Option<Id>, sheet: &Sheet) -> Result<(), Refusal> {
        let mut cast = self.world.all(k::CHARACTER);
        require(who.is_none_or(|who| self.world.is(who, k::CHARACTER)), "that is no character of this story")?;
        require(who.is_some() || cast.len() < LARGEST_CAST, &format!("a cast has at most {LARGEST_CAST} characters"))?;
        sheet.check().map_err(Refusal)?;
        let name = sheet.name.trim().to_lowercase();
        let is_taken = cast.any(|other| Some(other) != who && self.world.name(other).to_lowercase() == name);
        require(!is_taken, "someone else has that name, and the game's lines could not tell them apart")
    }

    pub(super) fn cast_as(&mut self, who: Option<Id>, sheet: &Sheet, rewrites: &[Rewrite]) -> Result<(), Refusal> {
        self.check_sheet(who, sheet)?;
        let splices = self.splices_for(rewrites)?;
        let who = who.unwrap_or_else(|| self.world.admit(&mut self.setting.chance(&self.world, Purpose::Moving)));
        sheet.write(&mut self.world, &self.setting, who);
        self.record_with_words(Step::Edit, splices)
    }

    pub(super) fn relate(&mut self, tie: &Tie) -> Result<(), Refusal> {
        let pairs = [(tie.holder, tie.of), (tie.of, tie.holder)].map(|(a, b)| self.world.relationship(a, b));
        let [Some(there), Some(back)] = pairs else {
            return Err(Refusal("a relationship takes two characters".into()));
        };
        let held: Vec<Id> = self.world.impressions(tie.holder, tie.of).collect();
        require(tie.forgotten.iter().all(|each| held.contains(each)), "that impression is no longer held")?;
        let origin = tie.feeling.as_ref().map(|(score, words)| OwnEvent {
            actor: tie.of,
            target: Some(tie.holder),
            line: format!("{} {}.", self.world.name(tie.of), words.trim().trim_end_matches('.')),
            did: words.clone(),
            impressions: vec![(tie.holder, tie.of, *score)],
            ..OwnEvent::default()
        });
        origin.iter().try_for_each(|event| event.check(&self.world)).map_err(Refusal)?;
        require(tie.feeling.as_ref().is_none_or(|feeling| !feeling.1.trim().is_empty()), "a feeling needs its reason")?;
        for (pair, roles) in [there, back].into_iter().zip(&tie.roles) {
            let roles: Vec<_> = roles.iter().map(|role| self.world.word(role)).collect();
            self.world.set(pair, k::ROLE, roles);
        }
        let latest = self.world.all(k::EVENT).next_back().unwrap_or(Id::STORY);
        tie.forgotten.iter().for_each(|&impression| self.world.retire(impression, latest));
        if let Some(origin) = origin {
            let event = origin.enact(&mut self.world, Phase::Backstory { years_ago: 1 });
            self.follow(event);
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
        let stand_in = |other: Id| self.world.living().find(|&who| who != other).unwrap_or(other);
        let events =
            ties.iter().map(|tie| past(stand_in(tie.0), tie)).chain([entrance(stand_in(Id::STORY), Vec::new())]);
        events.into_iter().try_for_each(|event| event.check(&self.world)).map_err(Refusal)?;

        let who = self.world.admit(&mut self.setting.chance(&self.world, Purpose::Moving));
        sheet.write(&mut self.world, &self.setting, who);
        let mut causes = Vec::new();
        for tie in ties {
            let event = past(who, tie).enact(&mut self.world, Phase::Backstory { years_ago: 1 });
            self.follow(event);
            causes.push(event);
        }
        match self.world.open_scene() {
            Some(scene) => {
                let event = entrance(who, causes).enact(&mut self.world, Phase::Onstage);
                self.follow(event);
                self.finish_turn(scene, event);
            }
            None => self.record(Step::Edit),
        }
        Ok(())
    }

    pub(super) fn invent(&mut self, own: &OwnEvent) -> Result<(), Refusal> {
        let scene = self.scene()?;
        own.check(&self.world).map_err(Refusal)?;
        require(self.world.living().any(|who| who == own.actor), &self.says(own.actor, "has left the story"))?;
        let event = own.enact(&mut self.world, Phase::Onstage);
        self.follow(event);
        self.finish_turn(scene, event);
        Ok(())
    }

    fn says(&self, who: Id, words: &str) -> String {
        self.world.render(&format!("{} {words}", mention(who))).to_string()
    }

    pub(super) fn add_passage(&mut self, after: Option<Id>, recalls: Option<Id>) -> Result<(), Refusal> {
        let mut places = self.outline(false).into_iter().rev().filter_map(|entry| entry.at());
        let after = places.find(|&at| after.is_none_or(|after| after == at));
        let after = after.ok_or(Refusal("that is not on the page".into()))?;
        require(recalls.is_none_or(|event| self.world.is(event, k::EVENT)), "a flashback is to an event")?;
        let at = self.world.create(k::PASSAGE, recalls.map(|event| (k::RECALLS, event.val())));
        self.record(Step::Passage { at, after, player: self.pen });
        Ok(())
    }

    pub(super) fn strike(&mut self, passage: Id) -> Result<(), Refusal> {
        require(self.world.is(passage, k::PASSAGE), "only a passage that you added can be taken off the page")?;
        self.world.erase(passage);
        self.record(Step::Edit);
        Ok(())
    }

    /// Lets the spelling check pass a word from now on.
    pub(super) fn accept_spelling(&mut self, word: &str) {
        self.world.add(Id::STORY, k::SPELLING, self.world.word(word));
        self.record(Step::Edit);
    }

    /// The names in the story, and the words that the players have said are right.
    pub fn vocabulary(&self) -> impl Iterator<Item = String> {
        let named = [k::CHARACTER, k::PLACE, k::PROJECT, k::INSTITUTION, k::ITEM].into_iter();
        let names = named.flat_map(|kind| self.world.all(kind)).chain([Id::STORY]);
        let attrs = [k::NAME, k::SURNAME, k::WISH, k::PREMISE, k::SPELLING];
        let words = names.flat_map(move |id| attrs.into_iter().flat_map(move |attr| self.world.words(id, attr)));
        words.chain(self.players.iter().cloned())
    }
}
