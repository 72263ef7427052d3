//! Ends a story with its epilogues.

use super::Simulation;
use crate::pack::Pack;
use crate::sift::value::Val;
use crate::suggest::Pool;
use crate::vocabulary::{Kind, Played, PlotPart, Recent, Tag, attr};
use crate::world::{Deed, Id, Phase};

impl Simulation {
    /// Ends any open scene too, and gives each character's epilogue.
    pub fn end_story(&mut self) -> Vec<Id> {
        // Nothing that happened elsewhere is worth coming between the last turn and the epilogues.
        _ = self.close_scene(0);
        let (mut epilogues, mut cast) = (Vec::new(), self.world.all(Kind::Character).collect::<Vec<_>>());
        // A plot's epilogues keep its order, and the main plot has the last word.
        cast.sort_by_cached_key(|&actor| {
            let best = self.epilogue_of(actor)?.action;
            let (plot, _) = Pack::beat_of(best)?;
            Some((self.rulebook.pack.plots[plot].part == PlotPart::Main, best))
        });
        for actor in cast {
            let deed = self.epilogue_of(actor);
            epilogues.extend(deed.map(|deed| self.enact(&deed, Phase::Onstage, None)));
            self.world.keep_recent(Recent::Last, 0);
        }
        self.world.set(Id::STORY, attr::ENDED, [Val::TRUE]);
        epilogues
    }

    fn epilogue_of(&mut self, actor: Id) -> Option<Deed> {
        let best = self.rank(Pool::Epilogue(actor)).into_iter().next()?.deed;
        (best.is_beat() || !self.is_accounted_for(actor)).then_some(best)
    }

    /// A plot that makes its own finale speaks for its people, and for anyone who never did anything onstage.
    fn is_accounted_for(&self, who: Id) -> bool {
        let world = &self.world;
        let finale = world.all(Kind::Event).rfind(|&event| world.is(event, Tag::Finale));
        let has_acted = |event: Id| world.is(event, Played::Onstage) && world.entity(event).has(attr::ACTOR, who.val());
        finale
            .and_then(|finale| world.reference(finale, attr::IN_PLOT))
            .is_some_and(|plot| world.entity(plot).has(attr::CAST, who.val()) || !world.all(Kind::Event).any(has_acted))
    }
}
