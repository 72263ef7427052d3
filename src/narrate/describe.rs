//! What the game says of an event, a character or a scene, outside any line of a pack's.

use super::grammar::years_ago;
use super::{Text, listed};
use crate::pack::described_as;
use crate::vocabulary::{Kind, Played, PlotPart, State, attr};
use crate::world::{Id, World, capitalised, mention};

impl World {
    /// What an event's actor did, as stored words that follow a name.
    pub fn did(&self, event: Id) -> String {
        match self.stored(event, attr::DID) {
            did if did.is_empty() => format!("brought about {}", self.gist(event)),
            did => did.into(),
        }
    }

    /// An event as a thing, in stored words.
    pub fn gist(&self, event: Id) -> String {
        match self.stored(event, attr::GIST) {
            gist if gist.is_empty() => {
                format!("that business of {}’s", self.reference(event, attr::ACTOR).map(mention).unwrap_or_default())
            }
            gist => gist.into(),
        }
    }

    /// What a character is like in the main plot, as stored words. A plot that has not begun says so only while it is
    /// about to: before the first turn, or during a goal's plot.
    pub fn part_of(&self, who: Id) -> Option<String> {
        let has = |id: Id, attr| self.entity(id).one(attr).is_some();
        let is_waiting = |plot| self.is(plot, PlotPart::Goal) && self.is(plot, State::Open);
        let is_next = !has(Id::STORY, attr::ENDED) && (self.time() == 0 || self.all(Kind::Plot).any(is_waiting));
        let is_told = |&plot: &Id| has(plot, attr::BEAT) || is_next && self.is(plot, State::Open);
        let plot = self.all(Kind::Plot).filter(is_told).rfind(|&plot| self.is(plot, PlotPart::Main))?;
        let roles = self.entity(plot).facts().filter(|fact| fact.1 == who.val());
        let mut parts = roles.map(|(role, _)| self.attr(&described_as(&self.facts.symbols.show(role.val()))));
        parts.find(|&part| has(plot, part)).map(|part| self.stored(plot, part).into())
    }

    /// A character as the story opens: "Odile Varga, professor. Proud and blunt. Wants the Harkness Chair."
    /// What the main plot says of them takes the place of their traits and their wish.
    pub fn introduction(&self, who: Id) -> Text {
        let spaced = |attr| self.words(who, attr).into_iter().map(|word| word.replace('-', " "));
        let name = format!("{} {}", mention(who), self.stored(who, attr::SURNAME));
        let pronouns = crate::pack::pronoun_forms(&self.stored(who, attr::PRONOUNS))
            .filter(|forms| !["she", "he"].contains(&forms[0]))
            .map(|forms| format!(" ({}/{})", forms[0], forms[1]))
            .unwrap_or_default();
        let who_is = format!("{}, {}{pronouns}", name.trim_end(), listed(spaced(attr::ROLE)));
        if let Some(part) = self.part_of(who) {
            return self.render(&format!("{who_is}. {part}"));
        }
        let wish = if self.entity(who).one(attr::FIRST_WISH).is_some() { attr::FIRST_WISH } else { attr::WISH };
        let wish = self.words(who, wish).into_iter().map(|wish| format!("Wants {wish}"));
        let sentences = [who_is, capitalised(&listed(spaced(attr::TRAIT)))].into_iter().chain(wish);
        self.render(&sentences.filter(|words| !words.is_empty()).map(|words| words + ".").collect::<Vec<_>>().join(" "))
    }

    /// Where and when a scene is, and how the clock stands: "The library, on Friday night. The road is still shut."
    pub fn scene_setting(&self, scene: Id) -> Text {
        if self.entity(scene).one(attr::REWORDED).is_some() {
            return self.text(scene, attr::TEXT);
        }
        let place = self.reference(scene, attr::PLACE).map(mention);
        let when_and_where = place.into_iter().chain(self.words(scene, attr::HOUR)).collect::<Vec<_>>().join(", ");
        let before = self.all(Kind::Scene).rev().find(|&other| other < scene);
        let is_new = |attr| before.is_none_or(|before| self.entity(before).one(attr) != self.entity(scene).one(attr));
        let tally = is_new(attr::TALLY).then(|| self.stored(scene, attr::TALLY));
        let asked =
            self.reference(scene, attr::ABOUT).filter(|&thread| !self.entity(Id::STORY).has(attr::SPINE, thread.val()));
        let rest = [self.stored(scene, attr::NOTE)]
            .into_iter()
            .chain(tally)
            .chain(asked.map(|thread| self.stored(thread, attr::QUESTION)));
        let rest: String = rest.filter(|words| !words.is_empty()).map(|words| format!(" {words}")).collect();
        self.render(&format!("{}.{rest}", capitalised(&when_and_where)))
    }

    /// What the story starts from, and its central question.
    pub fn central_question(&self) -> Option<Text> {
        let spine = self.reference(Id::STORY, attr::SPINE)?;
        if self.entity(spine).one(attr::REWORDED).is_some() {
            return Some(self.text(spine, attr::TEXT));
        }
        Some(self.render(
            format!("{} {}", self.stored(spine, attr::SUMMARY), self.stored(spine, attr::QUESTION)).trim_start(),
        ))
    }

    /// When an event was, for a card: "Six years ago", "Scene 3", "Meanwhile, in scene 3".
    pub fn date(&self, event: Id) -> String {
        let scene = self.reference(event, attr::SCENE).and_then(|scene| self.int(scene, attr::NUMBER));
        match (self.int(event, attr::YEARS_AGO), scene) {
            (Some(years), _) => capitalised(&years_ago(years)),
            (_, Some(scene)) if self.is(event, Played::Offscreen) => format!("Meanwhile, in scene {scene}"),
            (_, Some(scene)) => format!("Scene {scene}"),
            _ if self.is(event, Played::Backstory) => "Before the story".into(),
            _ => "Afterwards".into(),
        }
    }
}
