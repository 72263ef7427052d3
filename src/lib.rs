//! Talesift is a storytelling game for two. Its public API is [`sift`], the story sifter, for other games to embed.

pub mod sift;
