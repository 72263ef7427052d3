//! The window. Drawing code reads the story and queues orders, which are carried out once the frame is drawn.

mod backups;
mod browser;
mod charts;
mod desk;
mod history;
mod investigator;
mod job;
mod keys;
mod launch;
mod lore;
mod model;
mod order;
mod packs;
mod parts;
mod prefs;
mod rescued;
mod shell;
mod start;
mod theme;
mod typeahead;
mod verb;
mod view;
mod widgets;

pub use launch::run;
pub use prefs::Folders;
pub use shell::App;
