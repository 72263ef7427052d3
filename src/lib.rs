//! Talesift is a storytelling game for two. Its public API is [`sift`], the story sifter, for other games to embed.

pub mod sift;

#[cfg(feature = "window")]
#[doc(hidden)]
pub mod app;
#[cfg(feature = "game")]
#[doc(hidden)]
pub mod art;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod assist;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "game")]
#[doc(hidden)]
pub mod export;
#[cfg(feature = "game")]
#[doc(hidden)]
pub mod narrate;
#[cfg(feature = "game")]
#[doc(hidden)]
pub mod pack;
#[cfg(feature = "game")]
#[doc(hidden)]
pub mod perform;
#[cfg(feature = "game")]
#[doc(hidden)]
pub mod prose;
#[cfg(feature = "game")]
#[doc(hidden)]
pub mod simulation;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod store;
#[cfg(feature = "game")]
#[doc(hidden)]
pub mod story;
#[cfg(feature = "game")]
#[doc(hidden)]
pub mod suggest;
#[cfg(feature = "game")]
#[doc(hidden)]
pub mod view;
#[cfg(feature = "game")]
#[doc(hidden)]
pub mod vocabulary;
#[cfg(feature = "game")]
#[doc(hidden)]
pub mod workshop;
#[cfg(feature = "game")]
#[doc(hidden)]
pub mod world;
