//! The window, driven as a player drives it.
