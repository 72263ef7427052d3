//! Read-only views of what is in a world, so that whatever shows a story need not know how its facts are laid out.
//!
//! A view is a world and an id. It does not check the id: one of another kind, or one that has been undone, has empty
//! answers. Words that are called stored still have their mentions open, and go through `World::render`.

/// Declares a view. With a kind, it can also list everything of that kind.
macro_rules! view {
    ($(#[$doc:meta])* $name:ident $(, $kind:expr)?) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name<'a> {
            world: &'a World,
            pub id: Id,
        }

        impl<'a> $name<'a> {
            pub fn new(world: &'a World, id: Id) -> Self {
                $name { world, id }
            }

            $(
                /// The id of each, oldest first.
                pub fn ids(world: &'a World) -> impl DoubleEndedIterator<Item = Id> + ExactSizeIterator {
                    world.all($kind)
                }

                /// Each of them, oldest first.
                pub fn all(world: &'a World) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator {
                    Self::ids(world).map(move |id| Self::new(world, id))
                }
            )?
        }
    };
}

mod case;
mod character;
mod event;
mod faction;
mod history;
mod impression;
mod item;
mod passage;
mod place;
mod plot;
mod relationship;
mod scene;
mod search;
mod stay;
mod subject;
mod thread;
mod way;
mod words;

pub use case::{Bearing, Case};
pub use character::Character;
pub use event::{Event, Knowledge, Phase};
pub use faction::{Faction, Stance};
pub use history::History;
pub use impression::Impression;
pub use item::Item;
pub use passage::recalled_by;
pub use place::Place;
pub use plot::Plot;
pub use relationship::Relationship;
pub use scene::Scene;
pub use search::Searchable;
pub use stay::Stay;
pub use subject::Subject;
pub use thread::Thread;
pub use way::Way;
pub use words::{in_a_phrase, premise};
