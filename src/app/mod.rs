//! The window.

use std::path::PathBuf;

pub fn run(_story: Option<PathBuf>, _pack: Option<PathBuf>) -> Result<(), String> {
    Err("error: this build has no window; try `talesift demo`".into())
}
