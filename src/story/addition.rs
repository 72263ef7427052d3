//! Actions that the players have added to one story. Their text is among its facts, so it is undone like any other.

use std::sync::Arc;

use super::{Refusal, Step, Story};
use crate::pack::{Layer, Pack};
use crate::sift::value::Val;
use crate::simulation::require;
use crate::vocabulary::{Kind, attr};
use crate::world::{Id, literal};

/// The rules that additions are written in. Stories depend on what they mean.
const VOCABULARY: &str = include_str!("../../assets/additions.sift");
const MOST_ADDITIONS: usize = 500;

/// The text of a rules file and of an actions file, and the things that they need.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Addition {
    pub rules: String,
    pub actions: String,
    pub things: Vec<NewThing>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct NewThing {
    pub name: String,
    /// A place, or its holder.
    pub at: Id,
    pub is_fixed: bool,
}

impl Story {
    /// The designer's layers, and over them one for the story's additions and for `next`.
    pub(crate) fn layers_with(&self, next: Option<&Addition>) -> Vec<Layer> {
        let texts = |id: Id| [attr::RULES, attr::ACTIONS].map(|attr| self.sim.world.stored(id, attr).into_owned());
        let all = self
            .sim
            .world
            .all(Kind::Addition)
            .map(texts)
            .chain(next.map(|next| [next.rules.clone(), next.actions.clone()]));
        let files = all.zip(1..).flat_map(|([rules, actions], number)| {
            [(format!("rules/added-{number}.sift"), rules), (format!("actions/added-{number}.ron"), actions)]
        });
        let mut files: Vec<_> = files.collect();
        let added = (!files.is_empty()).then(|| {
            files.insert(0, ("rules/added.sift".into(), VOCABULARY.into()));
            Layer::of(files)
        });
        self.header.layers.iter().cloned().chain(added).collect()
    }

    pub(super) fn add(&mut self, addition: &Addition) -> Result<(), Refusal> {
        let is_room = self.sim.world.all(Kind::Addition).len() < MOST_ADDITIONS;
        require(is_room, &format!("a story has at most {MOST_ADDITIONS} actions of its own"))?;
        let is_somewhere =
            |thing: &NewThing| [Kind::Place, Kind::Character].iter().any(|&kind| self.sim.world.is(thing.at, kind));
        require(addition.things.iter().all(is_somewhere), "a new thing needs a place or a holder")?;
        let (pack, mut left_out) =
            Pack::load_what_fits(&self.layers_with(Some(addition))).map_err(|error| Refusal(error.to_string()))?;
        left_out.retain(|problem| !self.left_out.contains(problem));
        left_out.first().map_or(Ok(()), |problem| Err(Refusal(problem.message.clone())))?;

        let world = &mut self.sim.world;
        for NewThing { name, at, is_fixed } in &addition.things {
            let fixed = is_fixed.then(|| (world.attr("fixed"), Val::TRUE));
            let thing = world.create(Kind::Item, [(attr::NAME, world.word(&literal(name)))].into_iter().chain(fixed));
            world.relocate(thing, *at, None);
        }
        world.create(
            Kind::Addition,
            [(attr::RULES, world.word(&addition.rules)), (attr::ACTIONS, world.word(&addition.actions))],
        );
        self.record(Step::Edit);
        self.play_with(pack);
        Ok(())
    }

    /// Plays on with a pack that has all the story's layers and more, which the story does not keep.
    pub(crate) fn borrow_pack(&mut self, pack: Pack) {
        self.play_with(pack);
        self.refresh();
    }

    fn play_with(&mut self, pack: Pack) {
        self.sim.repack(Arc::new(pack), &self.header.scenario);
        self.additions = self.sim.world.all(Kind::Addition).collect();
    }

    /// Loads the pack again if the story has come to have other additions than it was loaded with.
    pub(super) fn follow_additions(&mut self) {
        if !self.sim.world.all(Kind::Addition).eq(self.additions.iter().copied())
            && let Ok((pack, left_out)) = Pack::load_what_fits(&self.layers_with(None))
        {
            self.play_with(pack);
            self.note_left_out(left_out);
        }
    }
}
