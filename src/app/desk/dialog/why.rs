//! Why an idea is on offer: its causes, its conditions, its effects and the parts of its score.

use eframe::egui::{Align2, Ui, pos2};

use crate::app::desk::suggestion::{effect, onlookers};
use crate::app::panel::View;
use crate::app::theme::{BODY, LINE, SMALL, STRONG, palette};
use crate::app::widgets::{button, dialog_body, dialog_buttons, hanging, label, label_at, primary, section};
use crate::pack::POINT;
use crate::story::Command;
use crate::suggest::{Reasons, Suggestion};
use crate::view::Thread;

pub fn show(ui: &mut Ui, view: View, idea: &Suggestion) -> bool {
    view.beside_face(ui, Some(idea.deed.actor()), 40.0, |ui| {
        view.say(ui, LINE, &idea.telling.whole());
        view.say(ui, SMALL.quiet(), &idea.because);
    });
    dialog_body(ui, 420.0, 160.0, |ui| {
        ui.spacing_mut().item_spacing.x = 28.0;
        ui.columns(2, |columns| {
            columns[0].vertical(|ui| past(ui, view, &idea.reasons));
            columns[1].vertical(|ui| future(ui, view, idea));
        });
    });
    dialog_buttons(ui, |ui| {
        let picked = primary(ui, "Make it happen").clicked();
        if picked {
            view.ask(Command::Pick(idea.deed.clone()));
        }
        button(ui, "Close").clicked() || picked
    })
}

fn past(ui: &mut Ui, view: View, reasons: &Reasons) {
    section(ui, "What leads to it");
    if reasons.causes.is_empty() {
        label(ui, SMALL, "No earlier event: it comes of who they are.");
    }
    for cause in &reasons.causes {
        let margin = hanging(ui, 16.0 * cause.depth as f32, |ui| view.event_row(ui, cause.event));
        if cause.depth > 0 {
            let (x, y) = (margin.right() - 10.0, margin.top());
            let elbow = vec![pos2(x, y), pos2(x, y + 12.0), pos2(x + 7.0, y + 12.0)];
            ui.painter().line(elbow, (1.2, palette(ui).edge));
        }
    }
    if !reasons.conditions.is_empty() {
        section(ui, "What else makes it possible");
    }
    for condition in &reasons.conditions {
        view.say(ui, BODY, condition);
    }
}

fn future(ui: &mut Ui, view: View, idea: &Suggestion) {
    section(ui, "What it would change");
    idea.reasons.effects.iter().for_each(|each| effect(ui, view, each, usize::MAX));
    view.say(ui, SMALL.quiet(), &onlookers(view, idea));
    for &thread in &idea.threads {
        view.tell(ui, SMALL.quiet(), &format!("Moves on: {}", Thread::new(view.world, thread).stored_question()));
    }
    section(ui, &format!("Why it scores {}", points(idea.score).trim_start_matches('+')));
    for part in &idea.reasons.parts {
        let goal = view.story.offer().goals.iter().find(|goal| Some(goal.id) == part.goal);
        let margin = hanging(ui, 46.0, |ui| {
            view.say(ui, BODY, &part.text);
            if let Some(goal) = goal {
                label(ui, SMALL, &format!("for “{}”", goal.title));
            }
        });
        let colour = crate::app::panel::charge_colour(ui, part.points.into());
        label_at(ui, margin.min, Align2::LEFT_TOP, STRONG.coloured(colour), &points(part.points), 60.0);
    }
}

fn points(hundredths: i32) -> String {
    format!("{:+.1}", f64::from(hundredths) / f64::from(POINT)).replace('-', "−")
}
