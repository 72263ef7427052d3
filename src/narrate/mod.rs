//! Makes the game's words: binds a pack's templates to one moment, and turns stored words into what a reader sees.

mod describe;
mod grammar;
mod render;
mod wording;

pub use grammar::{in_words, listed};
pub use render::{Segment, Text};
pub use wording::{Bound, Voice, Wording};
