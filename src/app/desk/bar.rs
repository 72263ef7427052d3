//! The top of the writing screen: the title, the menus, and word of how saving stands.

use eframe::egui::Ui;

use crate::app::prefs::Prefs;
use crate::app::saver::Saver;
use crate::app::theme::{BODY, HEADING, SMALL, Tint, palette};
use crate::app::verb::{MENUS, Verb};
use crate::app::view::View;
use crate::app::widgets::{
    Weight, action, banner, button, counted, galley, label, menu, menu_item, plain_error, pushed, split,
};
use crate::world::Id;

pub fn show(ui: &mut Ui, view: View, saver: &Saver, prefs: &Prefs, allowed: &[Verb], is_investigating: bool) {
    let menus = |ui: &mut Ui| {
        let title = galley(ui, HEADING.rows(1), &view.story.title(Id::STORY), ui.available_width() - 190.0);
        HEADING.place(ui, &title);
        ui.spacing_mut().item_spacing.x = 2.0;
        for (name, groups) in MENUS {
            menu(&pushed(ui, Weight::Bare, name, 0.0), |ui| {
                for (at, group) in groups.iter().enumerate() {
                    if at > 0 {
                        ui.separator();
                    }
                    for &verb in *group {
                        let aside = if verb == Verb::Theme(prefs.theme) { "✓".into() } else { verb.keys(ui.ctx()) };
                        if menu_item(ui, verb.label(), &aside, allowed.contains(&verb)) {
                            view.ask(verb);
                        }
                    }
                }
            });
        }
    };
    split(ui, 32.0, menus, |ui| {
        if button(ui, "Export").clicked() {
            view.ask(Verb::Export);
        }
        if button(ui, if is_investigating { "Hide the investigator" } else { "Investigate" }).clicked() {
            view.ask(Verb::Investigator);
        }
        ui.add_space(6.0);
        let state = match saver.failure() {
            Some(_) => label(ui, SMALL.coloured(palette(ui).bad), "Not saved"),
            None => label(ui, SMALL, if saver.is_waiting() { "Saving…" } else { "✓ Saved" }),
        };
        state.on_hover_text(saver.path().display().to_string());
        ui.add_space(6.0);
        label(ui, SMALL, &counted(view.story.word_count(), "word", "words"));
    });
}

/// A failure to save, which stays until it is mended; rules that ran away; and what came of the last order.
pub fn notices(ui: &mut Ui, view: View, saver: &Saver, notice: &mut Option<Result<String, String>>) {
    let p = palette(ui);
    if let Some(failure) = saver.failure() {
        let words = format!("{}. Your words are safe while this window is open.", plain_error(&failure.0));
        if tell(ui, p.alarm, &words, Verb::SaveCopy.label()) {
            view.ask(Verb::SaveCopy);
        }
    }
    if let Some(problem) = &view.lore.problem {
        banner(ui, p.note, |ui| _ = label(ui, BODY.coloured(p.note.ink).rows(2), problem));
    }
    notice.take_if(|notice| match notice {
        Ok(words) => tell(ui, p.note, words, "Dismiss"),
        Err(words) => tell(ui, p.alarm, &plain_error(words), "Dismiss"),
    });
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
