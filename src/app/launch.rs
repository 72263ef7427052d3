//! Opens the window, or says why it cannot.

use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use eframe::egui::ViewportBuilder;

use super::prefs::Folders;
use super::shell::App;
use crate::assist::Connection;
use crate::store::{self, StoryFile, Trouble};

const WITHOUT_A_WINDOW: &str = "`talesift demo` plays a story in the terminal, and needs no window.";
const LIBRARIES: &str = "The window needs OpenGL and the X11 or Wayland libraries. On Debian or Ubuntu:\n  \
    sudo apt-get install libgl1 libegl1 libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1";

/// Runs the app until its window is closed. An error is the whole message for the terminal.
pub fn run(story: Option<PathBuf>, pack: Option<PathBuf>) -> Result<(), String> {
    // A mistake on the command line is answered there.
    let trouble = story.as_deref().and_then(|story| StoryFile::peek(story).err());
    pack.as_deref().map(|folder| store::load_pack(Some(folder))).transpose().map_err(|error| error.0)?;
    let unix = cfg!(all(unix, not(target_os = "macos")));
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let has_display = !unix || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set);
    // The window has more to offer for a damaged story.
    if let Some(trouble) = trouble.filter(|trouble| !has_display || !matches!(trouble, Trouble::Damaged(..))) {
        return Err(store::Error::from(trouble).0);
    } else if !has_display {
        return Err(format!("error: there is no display to open a window on\n{WITHOUT_A_WINDOW}"));
    }
    store::save_on_signals().map_err(|error| format!("error: cannot listen for signals: {error}"))?;
    open_window(story, pack).map_err(|cause| {
        let mend = if unix { format!("{LIBRARIES}\n") } else { String::new() };
        format!("error: cannot open a window on this display: {cause}\n{mend}{WITHOUT_A_WINDOW}")
    })
}

fn open_window(story: Option<PathBuf>, pack: Option<PathBuf>) -> Result<(), String> {
    let viewport = ViewportBuilder::default()
        .with_app_id("talesift")
        .with_title("Talesift")
        .with_icon(eframe::icon_data::from_png_bytes(include_bytes!("../../assets/icon.png")).unwrap_or_default())
        .with_inner_size([1440.0, 900.0])
        .with_min_inner_size([800.0, 500.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };

    // The windowing crates panic when a library that they load at run time is missing.
    let opened = Arc::new(AtomicBool::new(false));
    let (report, is_open) = (panic::take_hook(), opened.clone());
    panic::set_hook(Box::new(move |info| {
        if is_open.load(Ordering::Relaxed) {
            report(info);
        }
    }));
    let create: eframe::AppCreator = Box::new(|creation| {
        opened.store(true, Ordering::Relaxed);
        Ok(Box::new(
            App::new(&creation.egui_ctx, Folders::of_user(), pack, story).with_model(Connection::from_environment()),
        ))
    });
    match panic::catch_unwind(AssertUnwindSafe(|| eframe::run_native("Talesift", options, create))) {
        // winit starts its messages with a place in its own source.
        Ok(outcome) => outcome.map_err(|error| error.to_string().rsplit(": ").take(1).collect()),
        Err(cause) if opened.load(Ordering::Relaxed) => panic::resume_unwind(cause),
        Err(cause) => Err(match cause.downcast::<String>() {
            Ok(message) => *message,
            Err(cause) => cause.downcast_ref::<&str>().unwrap_or(&"a system library failed").to_string(),
        }),
    }
}
