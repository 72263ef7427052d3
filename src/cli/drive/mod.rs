//! `talesift drive`: plays a story for another program, a line of JSON at a time.

mod answer;
mod request;

pub use request::Length;

use std::io::{self, BufRead, Read, Write};
use std::path::Path;

use serde_json::{Value as Json, json};

use super::{Failure, warn};
use crate::store::{self, Saver, StoryFile};
use crate::story::Story;

const LONGEST_REQUEST: u64 = 16 << 20;

pub fn drive(out: &mut dyn Write, path: &Path) -> Result<(), Failure> {
    let (file, mut story) = StoryFile::open(path)?;
    file.check_writable()?;
    story.problems().iter().for_each(warn);
    store::save_on_signals()?;
    let saver = Saver::start(file, &story, store::app_folder(), || {});
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    while input.by_ref().take(LONGEST_REQUEST).read_until(b'\n', &mut line)? > 0 {
        let answer = if line.len() as u64 == LONGEST_REQUEST && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            Err("a request has at most 16 MB".into())
        } else {
            serve(&mut story, &saver, line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line))
        };
        match answer.map(|fields| fields.to_string()) {
            Ok(fields) if fields == "{}" => writeln!(out, "{{\"ok\":true}}")?,
            Ok(fields) => writeln!(out, "{{\"ok\":true,{}", &fields[1..])?,
            Err(error) => writeln!(out, "{{\"ok\":false,\"error\":{}}}", json!(error))?,
        }
        out.flush()?;
        line.clear();
    }
    Ok(saver.flush()?)
}

/// The fields of the answer, once what the request has changed is in the file.
fn serve(story: &mut Story, saver: &Saver, line: &[u8]) -> Result<Json, String> {
    if !line.trim_ascii_start().starts_with(b"{") {
        return Err(r#"a request is a JSON object, such as {"do":"offer"}"#.into());
    }
    let request = serde_json::from_slice(line).map_err(|error| format!("this request cannot be read: {error}"))?;
    let before = story.bookmark();
    let mut fields = answer::answer(story, request).map_err(|refusal| refusal.0)?;
    if story.bookmark() != before {
        saver.save(story);
        saver.flush().map_err(|error| {
            let kept = if saver.saving().is_rescued { "in a rescue copy" } else { "for now" };
            format!("{error}; the request is done, and kept {kept} until the story can be saved")
        })?;
    }
    let saving = saver.saving();
    if saving.left.is_some() {
        saver.dismiss_left();
        fields["moved_to"] = json!(saving.path.to_string_lossy());
    }
    Ok(fields)
}
