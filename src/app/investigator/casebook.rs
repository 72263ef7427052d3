//! The casebook: each suspect against motive, means and opportunity, as the reader knows it or as any character does.

use eframe::egui::Ui;

use crate::app::order::Order;
use crate::app::panel::View;
use crate::app::theme::{BODY, QUESTION, SMALL, STRONG, palette};
use crate::app::widgets::{action, caption, card, choice, label, menu, menu_item, pressable, section, split, tag};
use crate::story::Command;
use crate::view::{Bearing, Case, Character};
use crate::vocabulary::Aspect;
use crate::world::{Id, capitalised};

const ASPECTS: [Aspect; 3] = [Aspect::Motive, Aspect::Means, Aspect::Opportunity];

/// `knower` is the character whose knowledge it keeps to.
pub fn show(ui: &mut Ui, view: View, knower: &mut Option<Id>) {
    let Some(case) = Case::latest(view.world) else {
        label(ui, SMALL, "There is no case yet. It opens when a sleuth names the suspects.");
        return;
    };
    label(ui, QUESTION, &capitalised(&view.world.render(&view.world.gist(case.crime)).to_string()));
    let name = |who: Option<Id>| format!("As {} knows it", who.map_or("the reader".into(), |who| view.world.name(who)));
    menu(&choice(ui, &format!("{} ▾", name(*knower)), false).accessible_name("Whose casebook"), |ui| {
        for who in [None].into_iter().chain(Character::ids(view.world).map(Some)) {
            if menu_item(ui, &name(who), "", true) {
                *knower = who;
            }
        }
    });
    truth(ui, view, case);
    let clues = case.clues(*knower);
    guesses(ui, view, case);
    for suspect in case.suspects().into_iter().map(Some).chain([None]) {
        let cells = ASPECTS.map(|aspect| case.evidence(&clues, suspect, aspect));
        if suspect.is_some() || cells.iter().any(|cell| !cell.is_empty()) {
            card(ui, |ui| ui.push_id(suspect, |ui| row(ui, view, suspect, &cells)));
        }
    }
}

fn row(ui: &mut Ui, view: View, suspect: Option<Id>, cells: &[Vec<(Id, Bearing)>; 3]) {
    let p = palette(ui);
    ui.spacing_mut().item_spacing.y = 2.0;
    let is_cleared = cells.iter().flatten().any(|clue| clue.1 == Bearing::Clears);
    view.beside_face(ui, suspect, 26.0, |ui| {
        let name = suspect.map_or("Other evidence".into(), |who| view.world.name(who));
        split(
            ui,
            26.0,
            |ui| _ = label(ui, STRONG.rows(1), &name),
            |ui| is_cleared.then(|| tag(ui, p.note, "Ruled out")),
        );
    });
    for (aspect, cell) in ASPECTS.iter().zip(cells).filter(|(_, cell)| suspect.is_some() || !cell.is_empty()) {
        caption(ui, aspect.word());
        if cell.is_empty() {
            label(ui, SMALL, "Nothing yet.");
        }
        for &(clue, bearing) in cell {
            let (lead, look) = match bearing {
                Bearing::Clears => ("Clears: ", SMALL.coloured(p.good)),
                Bearing::PointsAt => ("", SMALL.inked()),
                Bearing::Withdrawn => ("Withdrawn: ", SMALL),
            };
            let words = format!("{lead}{}", view.event(clue).statement());
            if pressable(ui, &format!("Clue: {words}"), false, |ui| _ = label(ui, look, &words)).clicked() {
                view.ask(Order::TurnTo(clue));
            }
        }
    }
}

/// Each player's suspect, to be named while the story is sealed and judged afterwards.
fn guesses(ui: &mut Ui, view: View, case: Case) {
    for (player, name) in view.story.players().iter().enumerate() {
        let named = case.named_by(player);
        if view.world.is_sealed() {
            let words = format!("{name} suspects {} ▾", named.map_or("nobody yet".into(), |who| view.world.name(who)));
            menu(&choice(ui, &words, false).accessible_name(format!("Whom {name} suspects")), |ui| {
                for who in case.suspects() {
                    if menu_item(ui, &format!("It was {}", view.world.name(who)), "", true) {
                        view.ask(Command::Suspect(player, who));
                    }
                }
            });
        } else if let Some(who) = named {
            let verdict = if view.event(case.crime).actor() == named { "right" } else { "wrong" };
            label(ui, BODY, &format!("{name} named {}, and was {verdict}.", view.world.name(who)));
        }
    }
}

fn truth(ui: &mut Ui, view: View, case: Case) {
    for (at, event) in case.truth().into_iter().enumerate() {
        if at == 0 {
            section(ui, "What really happened");
        }
        view.event_row(ui, event);
        if action(ui, "Write it as a flashback")
            .accessible_name(format!("Flashback: {}", view.event(event).statement()))
            .clicked()
        {
            view.ask(Command::AddPassage { after: None, recalls: Some(event) });
        }
    }
}
