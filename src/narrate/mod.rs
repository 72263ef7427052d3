//! Makes the game's words: binds a pack's templates to one moment, and turns stored words into what a reader sees.

mod beat;
mod citing;
mod describe;
mod grammar;
mod pronouns;
mod recall;
mod render;
mod wording;

pub use beat::{Beat, Telling};
pub use grammar::{as_doing, in_words, listed};
pub use render::{Segment, Text};
pub use wording::{Bound, Voice, Wording};
