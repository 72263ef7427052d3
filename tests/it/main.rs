//! Every integration test, in one binary, since each binary takes long to link.

#![cfg(feature = "game")]

mod app;
mod cli;
mod keeping;
mod minds;
mod packs;
mod scenarios;
mod sift;
mod steering;
mod support;
