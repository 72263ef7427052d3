//! A relationship's card: both directions, and how they came to be.

use eframe::egui::{Align2, Sense, Ui, vec2};

use super::plot;
use crate::app::order::{Ask, Order};
use crate::app::panel::{View, charge_colour};
use crate::app::theme::{HEADING, SMALL, STRONG};
use crate::app::widgets::{action, label, label_at, section_with};
use crate::suggest::signed;
use crate::world::{Id, mention};

/// How many impressions that are no longer held are shown, for each direction.
const FORMER: usize = 3;

pub fn show(ui: &mut Ui, view: View, a: Id, b: Id) {
    let world = view.world;
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 66.0), Sense::hover());
    for (side, holder, of) in [(-1.0, a, b), (1.0, b, a)] {
        view.face_at(ui, holder, rect.center() + vec2(side * 68.0, 0.0), 64.0);
        let charge = world.charge(holder, of);
        let words = if side < 0.0 { format!("{} →", signed(charge)) } else { format!("← {}", signed(charge)) };
        let look = STRONG.coloured(charge_colour(ui, charge));
        label_at(ui, rect.center() + vec2(0.0, side * 10.0), Align2::CENTER_CENTER, look, &words, 70.0);
    }
    view.tell(ui, HEADING.centred().quiet(), &format!("{} and {}", mention(a), mention(b)));
    view.character(a).bonds_with(b).for_each(|bond| _ = view.tell(ui, SMALL.centred().quiet(), &bond));
    for project in view.character(a).projects_with(b) {
        view.tell(ui, SMALL.centred(), &format!("Together on {}", mention(project)));
    }
    plot::show(ui, view, a, b);
    for (holder, of) in [(a, b), (b, a)] {
        let title = format!("What {} thinks of {}", world.name(holder), world.name(of));
        if section_with(ui, &title, "Change…", &format!("Change: {title}")) {
            view.ask(Ask::Tie { holder, of });
        }
        let mut held: Vec<Id> = world.impressions(holder, of).collect();
        held.sort_by_key(|&each| -world.score(each).abs());
        if held.is_empty() {
            label(ui, SMALL, "Nothing in particular, so far.");
        }
        held.extend(view.character(holder).past_impressions_of(of).take(FORMER));
        held.into_iter().for_each(|each| view.impression_row(ui, each));
    }
    ui.add_space(4.0);
    if action(ui, "Everything between them").clicked() {
        view.ask(Order::FindEvents(format!("{} {}", world.name(a), world.name(b))));
    }
}
