//! The top of the writing screen: the title, the menus, the views, and word of how saving stands.

use std::path::Path;

use eframe::egui::Ui;

use crate::app::destination::Chart;
use crate::app::panel::View;
use crate::app::prefs::Prefs;
use crate::app::theme::{BODY, HEADING, SMALL, Tint, palette};
use crate::app::verb::{MENUS, Verb};
use crate::app::widgets::{
    Weight, action, banner, button, counted, galley, label, menu, menu_item, plain_error, pushed, split, tab,
};
use crate::store::Saver;
use crate::world::Id;

/// `chart` is the one that is shown in place of the page.
pub fn show(
    ui: &mut Ui,
    view: View,
    saver: &Saver,
    prefs: &Prefs,
    allowed: &[Verb],
    chart: Option<Chart>,
    is_focused: bool,
) {
    let is_roomy = ui.available_width() > 1180.0;
    let menus = |ui: &mut Ui| {
        let title = galley(ui, HEADING.rows(1), &view.story.title(Id::STORY), ui.available_width() - 240.0);
        HEADING.place(ui, &title);
        ui.spacing_mut().item_spacing.x = 2.0;
        for (name, groups) in MENUS {
            menu(&pushed(ui, Weight::Bare, name, 0.0), |ui| {
                for (at, group) in groups.iter().enumerate() {
                    if at > 0 {
                        ui.separator();
                    }
                    for &verb in *group {
                        let is_on = verb == Verb::Theme(prefs.theme)
                            || verb == Verb::Colour && view.world.has_colour()
                            || verb == Verb::Focus && is_focused;
                        let aside = if is_on { "✓".into() } else { verb.keys(ui.ctx()) };
                        let is_possible = if let Verb::Clip(clip) = verb {
                            clip.is_possible(ui.ctx())
                        } else {
                            allowed.contains(&verb)
                        };
                        if menu_item(ui, verb.label(), &aside, is_possible) {
                            view.ask(verb);
                        }
                    }
                }
            });
        }
    };
    split(ui, 32.0, menus, |ui| {
        if is_roomy && button(ui, "Export").clicked() {
            view.ask(Verb::Export);
        }
        if is_focused && button(ui, "Leave focus").clicked() {
            view.ask(Verb::Focus);
        }
        if !is_focused && button(ui, "Investigator").accessible_name(Verb::Investigator.label()).clicked() {
            view.ask(Verb::Investigator);
        }
        ui.add_space(8.0);
        let has_tab = |each: &Option<Chart>| {
            !is_focused && !matches!(each, Some(Chart::Workbench | Chart::Reading)) || *each == chart && chart.is_some()
        };
        for each in [None].into_iter().chain(Chart::ALL.map(Some)).rev().filter(has_tab) {
            if tab(ui, each.map_or("Page", Chart::name), each == chart).clicked() {
                view.ask(each.map_or(Verb::Write, Verb::Chart));
            }
            ui.add_space(6.0);
        }
        ui.add_space(10.0);
        let saving = saver.saving();
        let state = match saving.failure {
            Some(_) => label(ui, SMALL.coloured(palette(ui).bad), "Not saved"),
            None => label(ui, SMALL, if saving.waiting > 0 { "Saving…" } else { "✓ Saved" }),
        };
        state.on_hover_text(saving.path.display().to_string());
        if pushed(ui, Weight::Bare, &counted(view.story.word_count(), "word", "words"), 0.0).clicked() {
            view.ask(Verb::Counts);
        }
        if let (true, branches @ [_, _, ..]) = (is_roomy, view.story.branches()) {
            let title = branches[view.story.branch()].title(view.story.branch());
            if pushed(ui, Weight::Pill(palette(ui).thread), &title, 0.0)
                .accessible_name(format!("Branch: {title}"))
                .clicked()
            {
                view.ask(Verb::Branches);
            }
        }
    });
}

/// A failure to save, which stays until it is mended; rules that ran away; and what came of the last order.
pub fn notices(ui: &mut Ui, view: View, saver: &Saver, notice: &mut Option<Result<String, String>>) {
    let (p, saving) = (palette(ui), saver.saving());
    if saving.left.is_some_and(|theirs| tell(ui, p.note, &kept_both(&theirs, &saving.path), "Dismiss")) {
        saver.dismiss_left();
    }
    if let Some(failure) = saving.failure {
        let safe = if saving.is_rescued { "in a rescue copy" } else { "while this window is open" };
        let words = format!("{}. Your words are safe {safe}.", plain_error(&failure.0));
        if tell(ui, p.alarm, &words, Verb::SaveCopy.label()) {
            view.ask(Verb::SaveCopy);
        }
    }
    if let Some(problem) = &view.cache.problem {
        banner(ui, p.note, |ui| _ = label(ui, BODY.coloured(p.note.ink).rows(2), problem));
    }
    notice.take_if(|notice| match notice {
        Ok(words) => tell(ui, p.note, words, "Dismiss"),
        Err(words) => tell(ui, p.alarm, &plain_error(words), "Dismiss"),
    });
}

pub fn kept_both(theirs: &Path, ours: &Path) -> String {
    let [theirs, ours] = [theirs, ours].map(|path| path.file_name().unwrap_or_default().display());
    format!("Another program put a different version in “{theirs}”. Both are kept: yours is now “{ours}”, beside it.")
}

/// Words on a tinted ground, with one thing to do. It says whether that was asked for.
pub fn tell(ui: &mut Ui, tint: Tint, words: &str, verb: &str) -> bool {
    let mut asked = false;
    banner(ui, tint, |ui| {
        let words = |ui: &mut Ui| _ = ui.vertical(|ui| label(ui, BODY.coloured(tint.ink).rows(4), words));
        asked = split(ui, 19.0, words, |ui| action(ui, verb).clicked());
    });
    asked
}
