//! Changes to the world itself, in the middle of play: its premise, and what there is in it.

use super::{Refusal, Step, Story};
use crate::perform;
use crate::simulation::require;
use crate::vocabulary::{Kind, attr};
use crate::world::{Id, literal};

const LONGEST_NAME: usize = 120;
const LONGEST_PREMISE: usize = 4000;
/// Of each kind.
const MOST_FURNISHINGS: usize = 600;

#[derive(Clone, Debug, PartialEq)]
pub enum Furnishing {
    Premise(String),
    /// A place, an item or an institution. An item starts with a character or in a place, by default the scene's.
    Add {
        kind: Kind,
        name: String,
        at: Option<Id>,
    },
    /// The same three kinds. A character is renamed on their sheet.
    Rename(Id, String),
    /// Takes a character, or one of those three, out of the story from now on. What has happened stays.
    WriteOut(Id),
}

impl Furnishing {
    pub const KINDS: [Kind; 3] = [Kind::Place, Kind::Item, Kind::Institution];
}

impl Story {
    /// Says why the world cannot be changed so, if it cannot.
    pub fn check_furnishing(&self, change: &Furnishing) -> Result<(), Refusal> {
        let world = self.world();
        let furnishing = |id: Id| world.kind(id).filter(|kind| Furnishing::KINDS.contains(kind));
        let check_name = |kind: Kind, name: &str, of: Option<Id>| {
            let name = name.trim();
            require(!name.is_empty(), "it needs a name")?;
            require(name.chars().count() <= LONGEST_NAME, &format!("a name has at most {LONGEST_NAME} letters"))?;
            require(!name.contains(char::is_control), "a name cannot hold a line break")?;
            let is_taken = |other: Id| Some(other) != of && world.name(other).to_lowercase() == name.to_lowercase();
            require(!world.still_there(kind).any(is_taken), "something else has that name")
        };
        match change {
            Furnishing::Premise(words) => require(
                words.chars().count() <= LONGEST_PREMISE,
                &format!("a premise has at most {LONGEST_PREMISE} letters"),
            ),
            Furnishing::Add { kind, name, at } => {
                require(Furnishing::KINDS.contains(kind), "only a place, an item or an institution is added so")?;
                require(
                    world.all(*kind).len() < MOST_FURNISHINGS,
                    &format!("a story has at most {MOST_FURNISHINGS} of those"),
                )?;
                let is_somewhere = |at: Id| world.living().chain(world.still_there(Kind::Place)).any(|each| each == at);
                require(at.is_none_or(is_somewhere), "a new thing starts in a place or with a character")?;
                check_name(*kind, name, None)
            }
            Furnishing::Rename(id, name) => {
                let kind =
                    furnishing(*id).ok_or(Refusal("that is no place, item or institution of this story".into()))?;
                check_name(kind, name, Some(*id))
            }
            &Furnishing::WriteOut(id) => {
                let kind = furnishing(id).or(world.kind(id).filter(|&kind| kind == Kind::Character));
                let kind = kind.filter(|&kind| world.still_there(kind).any(|each| each == id));
                match kind.ok_or(Refusal("that is not in the story".into()))? {
                    Kind::Character => require(world.living().count() > 2, "a story needs at least two people"),
                    Kind::Place if world.scene_place() == Some(id) => {
                        Err(Refusal("this scene is there; end it first".into()))
                    }
                    Kind::Place => require(
                        world.reachable().iter().filter(|&&other| other != id).count() > 1,
                        "a story needs at least two places",
                    ),
                    _ => Ok(()),
                }
            }
        }
    }

    pub(super) fn furnish(&mut self, change: &Furnishing) -> Result<(), Refusal> {
        self.check_furnishing(change)?;
        let world = &mut self.sim.world;
        let words = |typed: &str| literal(&crate::pack::typeset(typed.trim()));
        match change {
            Furnishing::Premise(premise) => world.set(Id::STORY, attr::PREMISE, [world.word(&words(premise))]),
            Furnishing::Rename(id, name) => world.set(*id, attr::NAME, [world.word(&words(name))]),
            Furnishing::Add { kind, name, at } => {
                let at = at.or(world.scene_place()).or(world.reachable().first().copied());
                let new = world.create(*kind, [(attr::NAME, world.word(&words(name)))]);
                at.filter(|_| *kind == Kind::Item).into_iter().for_each(|at| world.relocate(new, at, None));
            }
            Furnishing::WriteOut(id) => {
                perform::write_out(world, &self.sim.rulebook, *id);
                self.sim.keep_plots();
            }
        }
        if self.sim.world.has_changed() {
            self.record(Step::Edit);
        }
        Ok(())
    }
}
