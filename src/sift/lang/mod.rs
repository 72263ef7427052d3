//! The rule language: from text to forms, to clauses, to a checked program.

pub mod clause;
mod closure;
pub mod flow;
pub mod for_logs;
pub mod foreign;
pub mod form;
mod parse;
mod partial;
mod program;
mod recursion;
mod scope;
mod stages;

pub(super) use parse::is_reserved;
pub use program::{Builder, Definition, Program, Query, QueryId, Rule};
