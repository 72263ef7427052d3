//! The optional language model. It proposes, the checker verifies and the players decide; nothing here changes their story.

mod attempt;
mod brief;
mod built_in;
mod connection;
mod draft;
mod imagine;
mod judge;
mod narrate;
mod newcomer;
mod question;
mod schema;
mod sentence;
mod services;
mod source;

pub use attempt::{Attempt, attempt};
pub use connection::{Connection, Exchange, Model};
pub use draft::{Draft, draft};
pub use imagine::{Plan, Stage};
pub use judge::judge;
pub use narrate::narrate;
pub use newcomer::{Newcomer, newcomer};
pub use question::test;
pub use schema::{Schema, Shape};

/// Why the model has been no help, in words for the players.
pub type Fault = crate::store::Error;

fn fault<T>(words: impl Into<String>) -> Result<T, Fault> {
    Err(crate::store::Error(words.into()))
}
