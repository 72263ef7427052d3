//! Actions that the players have added to one story. Their text is among its facts, so it is undone like any other.

use std::sync::Arc;

use super::command::require;
use super::{Refusal, Step, Story};
use crate::pack::{Layer, Pack};
use crate::sift::value::Val;
use crate::suggest::Queries;
use crate::world::{Id, Setting, k, literal};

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
        let texts = |id: Id| [k::RULES, k::ACTIONS].map(|attr| self.world.stored(id, attr).into_owned());
        let all =
            self.world.all(k::ADDITION).map(texts).chain(next.map(|next| [next.rules.clone(), next.actions.clone()]));
        let files = all.zip(1..).flat_map(|([rules, actions], number)| {
            [(format!("rules/added-{number}.sift"), rules), (format!("actions/added-{number}.ron"), actions)]
        });
        let mut files: Vec<_> = files.collect();
        let added = (!files.is_empty()).then(|| {
            files.insert(0, ("rules/added.sift".into(), VOCABULARY.into()));
            Layer { origin: String::new(), files }
        });
        self.header.layers.iter().cloned().chain(added).collect()
    }

    pub(super) fn add(&mut self, addition: &Addition) -> Result<(), Refusal> {
        let is_room = self.world.all(k::ADDITION).len() < MOST_ADDITIONS;
        require(is_room, &format!("a story has at most {MOST_ADDITIONS} actions of its own"))?;
        let is_somewhere =
            |thing: &NewThing| [k::PLACE, k::CHARACTER].iter().any(|&kind| self.world.is(thing.at, kind));
        require(addition.things.iter().all(is_somewhere), "a new thing needs a place or a holder")?;
        let (pack, mut left_out) =
            Pack::load_what_fits(&self.layers_with(Some(addition))).map_err(|error| Refusal(error.to_string()))?;
        let is_new = |message: &str| self.left_out.iter().all(|known| !known.message.ends_with(message));
        left_out.retain(|problem| is_new(&problem.message));
        left_out.first().map_or(Ok(()), |problem| Err(Refusal(problem.message.clone())))?;

        let world = &mut self.world;
        for NewThing { name, at, is_fixed } in &addition.things {
            let fixed = is_fixed.then(|| (world.attr("fixed"), Val::TRUE));
            let thing = world.create(k::ITEM, [(k::NAME, world.word(&literal(name)))].into_iter().chain(fixed));
            world.relocate(thing, *at, None);
        }
        world.create(
            k::ADDITION,
            [(k::RULES, world.word(&addition.rules)), (k::ACTIONS, world.word(&addition.actions))],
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
        self.setting = Setting::new(Arc::new(pack), &self.header.scenario, self.header.seed, &mut self.world);
        (self.additions, self.queries) = (self.world.all(k::ADDITION).collect(), Queries::default());
    }

    /// Loads the pack again if the story has come to have other additions than it was loaded with.
    pub(super) fn follow_additions(&mut self) {
        if !self.world.all(k::ADDITION).eq(self.additions.iter().copied())
            && let Ok((pack, left_out)) = Pack::load_what_fits(&self.layers_with(None))
        {
            self.play_with(pack);
            self.note_left_out(left_out);
        }
    }
}
