//! Colours the rule language as it is typed, whether or not it can be read yet.

use eframe::egui::text::LayoutJob;
use eframe::egui::{FontId, Ui};

use crate::app::theme::{CODE, palette};

pub fn font() -> FontId {
    CODE.font()
}

pub fn set(ui: &Ui, text: &str, width: f32) -> LayoutJob {
    let (p, mut job, mut rest, mut is_head) = (palette(ui), CODE.job(width), text, false);
    while let Some(first) = rest.chars().next() {
        let up_to = |ends: &dyn Fn(char) -> bool| {
            rest.char_indices().skip(1).find(|&(_, c)| ends(c)).map_or(rest.len(), |(at, _)| at)
        };
        let word = up_to(&|c| c.is_whitespace() || "()[],;\"".contains(c));
        let (length, colour) = match first {
            ';' => (up_to(&|c| c == '\n'), p.muted),
            '"' => (rest.len().min(up_to(&|c| c == '"' || c == '\n') + 1), p.good),
            '(' | ')' | '[' | ']' | ',' => (1, p.muted),
            _ if first.is_whitespace() => (first.len_utf8(), p.ink),
            '?' => (word, p.link),
            _ if is_head => (word, p.bad),
            _ if rest[..word].ends_with(':') => (word, p.thread.ink),
            _ => (word, if first.is_ascii_digit() { p.good } else { p.ink }),
        };
        job.append(&rest[..length], 0.0, CODE.coloured(colour).format(ui));
        (rest, is_head) = (&rest[length..], first == '(');
    }
    if text.is_empty() {
        job.append("", 0.0, CODE.format(ui));
    }
    job
}
