//! What the players want: their goals, how much each counts, and the actions and topics that they never want to see.

use super::command::require;
use super::{Refusal, Step, Story};
use crate::sift::diagnostic::nearest;
use crate::sift::value::{Attr, Val};
use crate::suggest::{Wish, follow_goals};
use crate::world::{Id, k};

const MOST_GOALS: usize = 12;

impl Story {
    pub(super) fn check_goals(&self, wishes: &[Wish]) -> Result<(), Refusal> {
        require(wishes.len() <= MOST_GOALS, &format!("a story has at most {MOST_GOALS} goals at a time"))?;
        wishes.iter().try_for_each(|wish| wish.check(&self.world, &self.setting).map_err(Refusal))
    }

    pub(super) fn change_goals(&mut self, wishes: &[Wish]) -> Result<(), Refusal> {
        self.check_goals(wishes)?;
        self.keep_goals(wishes);
        follow_goals(&mut self.queries, &mut self.world, &self.setting, None);
        if self.world.has_changed() {
            self.record(Step::Goals);
        }
        Ok(())
    }

    /// Makes these the story's goals. One that it had keeps its progress.
    pub(super) fn keep_goals(&mut self, wishes: &[Wish]) {
        let held = Wish::all(&self.world, &self.setting);
        for (id, _) in held.iter().filter(|(_, wish)| !wishes.contains(wish)) {
            self.world.erase(*id);
        }
        for (at, wish) in wishes.iter().enumerate() {
            if !wishes[..at].contains(wish) && held.iter().all(|(_, kept)| kept != wish) {
                self.world.create(k::GOAL, wish.facts(&self.world, &self.setting));
            }
        }
    }

    pub(super) fn tune(&mut self, goal: Id, attr: Attr, value: Option<Val>) -> Result<(), Refusal> {
        require(self.world.is(goal, k::GOAL), "that is no longer a goal")?;
        self.world.set(goal, attr, value);
        self.record(Step::Goals);
        Ok(())
    }

    pub(super) fn ban(&mut self, action: &str, banned: bool) -> Result<(), Refusal> {
        let name = self.world.word(action);
        if banned {
            let known = self.setting.pack.actions.iter().any(|known| known.name == action);
            require(known, &format!("no action is named `{action}`"))?;
            self.world.add(Id::STORY, k::BANNED, name);
        } else {
            self.world.remove(Id::STORY, k::BANNED, name);
        }
        self.record(Step::Goals);
        Ok(())
    }

    pub(super) fn avoid(&mut self, tag: &str, avoided: bool) -> Result<(), Refusal> {
        self.mark_avoided(tag, avoided)?;
        self.record(Step::Goals);
        Ok(())
    }

    pub(super) fn mark_avoided(&mut self, typed: &str, avoided: bool) -> Result<(), Refusal> {
        let pack = &self.setting.pack;
        let tags =
            || pack.actions.iter().flat_map(|action| &action.tags).chain(pack.topics.iter().map(|topic| &topic.tag));
        match tags().find(|tag| tag.eq_ignore_ascii_case(typed.trim())) {
            _ if !avoided => self.world.remove(Id::STORY, k::AVOIDED, self.world.word(typed)),
            Some(tag) => self.world.add(Id::STORY, k::AVOIDED, self.world.word(tag)),
            None => {
                let near = nearest(typed, tags()).map(|near| format!("; did you mean `{near}`?")).unwrap_or_default();
                return Err(Refusal(format!("no action has the tag `{typed}`{near}")));
            }
        }
        Ok(())
    }

    /// The tags that are never to be suggested, nor simulated.
    pub fn avoided(&self) -> Vec<String> {
        self.world.words(Id::STORY, k::AVOIDED)
    }

    /// The names of the actions that are never to be suggested, nor done offscreen.
    pub fn banned(&self) -> Vec<String> {
        self.world.words(Id::STORY, k::BANNED)
    }
}
