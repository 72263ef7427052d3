//! Every integration test, in one binary, since each binary takes long to link.

#![cfg(feature = "game")]

mod app;
