//! Rows of choices. A screen reader hears each with the name of its row.

use eframe::egui::{Role, Ui, WidgetInfo, vec2};

use super::{caption, choice};

fn row(ui: &mut Ui, name: &str, chips: impl FnOnce(&mut Ui)) {
    ui.add_space(3.0);
    caption(ui, name);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(5.0, 5.0);
        chips(ui);
    });
}

/// It says whether the choice changed.
pub fn one_of<T: PartialEq, S: AsRef<str>>(
    ui: &mut Ui,
    name: &str,
    chosen: &mut T,
    options: impl IntoIterator<Item = (T, S)>,
) -> bool {
    let mut changed = false;
    row(ui, name, |ui| {
        for (option, words) in options {
            let chip = choice(ui, words.as_ref(), *chosen == option);
            if chip.accessible_name(format!("{name}: {}", words.as_ref())).clicked() {
                (*chosen, changed) = (option, true);
            }
        }
    });
    changed
}

/// Words to tick in or out of `chosen`, each with what to call it. It gives the one that was.
pub fn any_of(
    ui: &mut Ui,
    name: &str,
    chosen: &mut Vec<String>,
    options: impl IntoIterator<Item = (String, String)>,
) -> Option<String> {
    let mut changed = None;
    row(ui, name, |ui| {
        for (option, words) in options {
            let mut is_on = chosen.contains(&option);
            if tick(ui, &words, &format!("{name}: {words}"), &mut is_on) {
                chosen.retain(|other| *other != option);
                chosen.extend(is_on.then(|| option.clone()));
                changed = Some(option);
            }
        }
    });
    changed
}

/// It says whether it was turned on or off.
pub fn toggle(ui: &mut Ui, words: &str, is_on: &mut bool) -> bool {
    tick(ui, &format!("{} {words}", if *is_on { "✓" } else { "+" }), words, is_on)
}

fn tick(ui: &mut Ui, words: &str, name: &str, is_on: &mut bool) -> bool {
    let chip = choice(ui, words, *is_on);
    chip.widget_info(|| WidgetInfo::selected(Role::CheckBox, true, *is_on, name));
    *is_on ^= chip.clicked();
    chip.clicked()
}

/// A word of a pack, and the same as the players read it.
pub fn spelt_out(word: &str) -> (String, String) {
    (word.into(), crate::world::capitalised(&word.replace('-', " ")))
}
