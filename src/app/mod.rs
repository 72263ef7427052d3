//! The window. Drawing code reads the story and queues orders, which are carried out once the frame is drawn.
//!
//! Its modules are in layers, listed here from the lowest. None imports from a layer above its own.

// Looks, controls and background work, which know nothing of a story.
mod job;
mod theme;
mod typeahead;
mod ways;
mod widgets;

// The vocabulary that the panels share.
mod cache;
mod destination;
mod order;
mod panel;
mod prefs;
mod verb;

// The panels.
mod backups;
mod browser;
mod charts;
mod editor;
mod investigator;
mod keys;
mod model;
mod packs;
mod rescued;
mod start;

// The writing screen, with its own panels and dialogs.
mod desk;

// The shell, which owns the screens, and what starts it.
mod launch;
mod shell;

pub use launch::run;
pub use prefs::Folders;
pub use shell::App;
