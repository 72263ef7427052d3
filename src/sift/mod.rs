//! The story sifter: finds patterns of events in a game's history.
//!
//! ```
//! use talesift::sift::{Chronicle, Rules, Value};
//!
//! let rules = Rules::parse("feud.sift", "
//!     (pattern payback
//!       (event ?blow where tag: harm, actor: ?bully, target: ?victim)
//!       (event ?reply where tag: harm, actor: ?victim, target: ?bully))")?;
//!
//! let mut chronicle = Chronicle::new();
//! for (id, actor, target) in [(1, "Odile", "Bram"), (2, "Bram", "Odile")] {
//!     chronicle.add(id, [("type", "event"), ("tag", "harm"), ("actor", actor), ("target", target)])?;
//! }
//!
//! let payback = rules.pattern("payback").expect("it is defined above");
//! let matches = chronicle.sift(payback)?;
//! let bullies: Vec<_> = matches.iter().filter_map(|found| found.get("bully")).collect();
//! assert_eq!(bullies, [Value::from("Odile")]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A running game can [`follow`](Chronicle::follow) a pattern, or its [`partials`](Pattern::partials), and hear of
//! each match as it comes and goes. `examples/follow.rs` does both.

mod bits;
mod chronicle;
pub(crate) mod cores;
#[doc(hidden)]
pub mod diagnostic;
#[doc(hidden)]
pub mod facts;
mod follow;
#[doc(hidden)]
pub mod lang;
pub(crate) mod log;
mod matches;
mod near_misses;
#[doc(hidden)]
pub mod plan;
mod rules;
#[doc(hidden)]
pub mod run;
mod stamp;
mod surprise;
#[doc(hidden)]
pub mod value;

pub use chronicle::{Chronicle, IdOutOfRange};
pub use diagnostic::{Diagnostic, Error};
pub use log::{LogOptions, SameId};
pub use matches::{Changes, Match, Matches};
pub use rules::{Pattern, Rules};
pub use value::Value;
