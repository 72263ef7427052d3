//! The app for Windows, which opens a console for any program that could print to one. This one cannot.

#![windows_subsystem = "windows"]

include!("../main.rs");
