//! Sealed play, in which the players do not know the culprit either.

use super::{Refusal, Simulation, require};
use crate::sift::value::Val;
use crate::suggest::{Aim, Filling, goals_in_play};
use crate::view::Case;
use crate::vocabulary::attr;
use crate::world::Id;

impl Simulation {
    /// Seals the story, and gives it the pack's goal for a mystery.
    pub fn seal(&mut self) -> Result<(), Refusal> {
        require(self.world.time() == 0, "only a story that has not begun can be sealed")?;
        let goal = goals_in_play(&self.rulebook).find(|goal| goal.is_for_sealed_play);
        let goal = goal.ok_or(Refusal("this world has no mystery to seal".into()))?;
        let aim = Aim::Goal { name: goal.name.clone(), slots: vec![Filling::Any; goal.slots.len()] };
        self.change_goals(&[aim])?;
        self.world.set(Id::STORY, attr::SEALED, [Val::TRUE]);
        Ok(())
    }

    /// A player says who they think did it, in place of anyone whom they named before.
    pub fn name_suspect(&mut self, player: usize, who: Id) -> Result<(), Refusal> {
        require(self.world.is_sealed(), "a suspect is named in a sealed story, before the unmasking")?;
        let suspects = Case::latest(&self.world).map(Case::suspects).unwrap_or_default();
        require(suspects.contains(&who), "that is not one of the suspects")?;
        let player = Val::int(player as i64);
        suspects.into_iter().for_each(|other| self.world.remove(other, attr::NAMED_BY, player));
        self.world.add(who, attr::NAMED_BY, player);
        Ok(())
    }
}
