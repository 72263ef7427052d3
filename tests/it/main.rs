//! Every integration test, in one binary, since each binary takes long to link.

#![cfg(feature = "window")]

mod app;
mod assisting;
mod authoring;
mod books;
mod cli;
mod crashing;
mod designing;
mod driving;
mod fuzzing;
mod history;
mod imagining;
mod keeping;
mod manual;
mod minds;
mod mishaps;
mod mock;
mod mysteries;
mod narrating;
mod packs;
mod places;
mod plots;
mod plotting;
mod protocol;
mod revising;
mod scenarios;
mod sentences;
mod sharing;
mod sift;
mod slips;
mod spelling;
mod steering;
mod structure;
mod support;
mod worlds;
