//! One idea on offer, and what it would change.

use eframe::egui::{self, Align, Align2, EventFilter, Key, Layout, Ui, vec2};

use crate::app::order::Ask;
use crate::app::panel::{View, charge_colour};
use crate::app::theme::{BODY, LINE, SMALL, Tint, palette};
use crate::app::widgets::{action, hanging, label_at, menu, menu_item, pressable, split, tag};
use crate::narrate::{Text, listed};
use crate::story::{Arrangement, Command};
use crate::suggest::{Preview, Suggestion, ThreadCard};
use crate::view::Thread;
use crate::vocabulary::WayToPlay;
use crate::world::{capitalised, mention};

/// In a window less high than this, only the idea that is opened out has more than its statement.
const ROOM_FOR_REASONS: f32 = 800.0;

/// What a row asks of the tray.
pub enum Asked {
    Attention,
    /// The keyboard is to go to a row above or below.
    Step(isize),
    MoreLikeIt,
}

pub fn show(ui: &mut Ui, view: View, idea: &Suggestion, at: usize, is_active: bool, focus: bool) -> Option<Asked> {
    let is_cramped = ui.content_rect().height() < ROOM_FOR_REASONS;
    let (mut asked, is_brief) = (None, is_cramped && !is_active);
    let row = pressable(ui, &format!("Suggestion {}: {}", at + 1, idea.text), is_active, |ui| {
        let margin = hanging(ui, 58.0, |ui| {
            ui.set_min_height(if is_brief { 22.0 } else { 36.0 });
            let words = |ui: &mut Ui| {
                ui.vertical(|ui| {
                    let look = if is_cramped { BODY.quiet() } else { LINE };
                    view.say(ui, look, &if is_brief { idea.telling.statement.clone() } else { idea.telling.whole() });
                    let mut because = Text::from(if idea.rival { "the other way to take it" } else { "" });
                    because.0.extend(Text::from(if idea.rival && !idea.because.is_empty() { ": " } else { "" }).0);
                    because.0.extend(idea.because.0.iter().cloned());
                    if !is_brief && !because.is_empty() {
                        view.say(ui, SMALL.quiet().rows(if is_active && !is_cramped { 2 } else { 1 }), &because);
                    }
                });
            };
            split(ui, 22.0, words, |ui| {
                ui.with_layout(Layout::top_down(Align::Max), |ui| {
                    for (tint, words) in tags(ui, view, idea).into_iter().take(if is_brief { 1 } else { 2 }) {
                        tag(ui, tint, &words);
                    }
                });
            });
            if is_active {
                asked = preview(ui, view, idea);
            }
        });
        let size = if is_brief { 24.0 } else { 32.0 };
        let middle = margin.left_top() + vec2(0.0, if is_brief { 11.0 } else { 19.0 });
        label_at(ui, middle, Align2::LEFT_CENTER, SMALL, &(at + 1).to_string(), 20.0);
        view.paint_face(ui, idea.deed.actor(), middle + vec2(33.0, 0.0), size);
    });
    if focus {
        row.request_focus();
    }
    if row.clicked() {
        view.ask(Command::Pick(idea.deed.clone()));
    }
    if row.has_focus() {
        ui.memory_mut(|memory| {
            memory.set_focus_lock_filter(row.id, EventFilter { vertical_arrows: true, ..Default::default() })
        });
        let pressed = |key| ui.input(|input| input.num_presses(key)) as isize;
        let step = pressed(Key::ArrowDown) - pressed(Key::ArrowUp);
        asked = (step != 0).then_some(Asked::Step(step)).or(asked);
    }
    // A pointer at rest leaves the choice to the keyboard, and an open menu keeps its row.
    let is_pointed_at = row.contains_pointer() && ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO);
    let draws_attention = !is_active && (row.gained_focus() || is_pointed_at && !egui::Popup::is_any_open(ui.ctx()));
    asked.or(draws_attention.then_some(Asked::Attention))
}

/// The goals that it serves, and then the threads that it advances.
fn tags(ui: &Ui, view: View, idea: &Suggestion) -> Vec<(Tint, String)> {
    let (p, goals) = (palette(ui), &view.story.offer().goals);
    let tint = |id| p.goals[goals.iter().position(|goal| goal.id == id).unwrap_or_default() % p.goals.len()];
    let mut tags: Vec<_> = idea.goals.iter().map(|served| (tint(served.goal), served.label.clone())).collect();
    for &thread in &idea.threads {
        let label = ThreadCard::of(view.world, view.story.rulebook(), thread).label;
        if tags.iter().all(|(_, known)| *known != label) {
            tags.push((p.thread, label));
        }
    }
    tags
}

/// Who would see it, in a sentence.
pub fn onlookers(view: View, idea: &Suggestion) -> Text {
    match &idea.reasons.onlookers[..] {
        [] => "Nobody else will see it".into(),
        seen => view.world.render(&capitalised(&format!("{} will see it", listed(seen.iter().copied().map(mention))))),
    }
}

pub fn effect(ui: &mut Ui, view: View, effect: &Preview, rows: usize) {
    let look = match effect {
        Preview::Regard { from, to, .. } => SMALL.coloured(charge_colour(ui, to - from)),
        Preview::Other(_) => SMALL.inked(),
    };
    view.say(ui, look.quiet().rows(rows), &effect.text(view.world));
}

fn preview(ui: &mut Ui, view: View, idea: &Suggestion) -> Option<Asked> {
    ui.add_space(3.0);
    ui.painter().hline(ui.max_rect().x_range(), ui.cursor().top(), (1.0, palette(ui).rule));
    ui.add_space(3.0);
    let effects = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 16.0;
        let mut left = idea.reasons.effects.iter();
        for (at, each) in left.by_ref().enumerate() {
            effect(ui, view, each, 1);
            if at == 1 || ui.available_width() < 230.0 {
                break;
            }
        }
        let threads = idea
            .threads
            .iter()
            .map(|&thread| format!("Moves on: {}", Thread::new(view.world, thread).stored_question()));
        let rest = match left.len() {
            0 => threads.map(|words| view.world.render(&words)).next().unwrap_or_else(|| onlookers(view, idea)),
            more => Text::from(&*format!("+{more} more")),
        };
        if ui.available_width() > if left.len() > 0 { 55.0 } else { 150.0 } {
            view.say(ui, SMALL.quiet().rows(1), &rest);
        }
    };
    split(ui, 22.0, effects, |ui| {
        let mut asked = None;
        ui.spacing_mut().item_spacing.x = 12.0;
        menu(&action(ui, "More ▾").accessible_name("More about this suggestion"), |ui| {
            if menu_item(ui, "More like this", "", true) {
                asked = Some(Asked::MoreLikeIt);
            }
            if menu_item(ui, "Pin it for later", "", true) {
                view.ask(Command::Pin(idea.deed.clone()));
            }
            for (player, name) in view.story.players().iter().enumerate().filter(|_| view.story.plays(WayToPlay::Veto))
            {
                let can = view.story.can_veto(player);
                if menu_item(ui, &format!("{name} vetoes it"), if can { "" } else { "used" }, can) {
                    view.ask(Command::Arrange(Arrangement::Veto(player, idea.deed.clone())));
                }
            }
            if menu_item(ui, "Never suggest this", "", true) {
                view.ask(Command::Ban(idea.action.clone(), true));
            }
        });
        if action(ui, "Why?").accessible_name("Why this suggestion?").clicked() {
            view.ask(Ask::Why(idea.clone().into()));
        }
        asked
    })
}
