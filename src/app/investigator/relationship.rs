//! A relationship's card: both directions, and how they came to be.

use eframe::egui::{Align2, Sense, Ui, vec2};

use super::plot;
use crate::app::desk::Dialog;
use crate::app::order::Order;
use crate::app::parts::charge_colour;
use crate::app::theme::{HEADING, SMALL, STRONG};
use crate::app::view::View;
use crate::app::widgets::{action, label, label_at, section_with};
use crate::suggest::signed;
use crate::world::{Id, Tie, World, k, mention};

/// How many impressions that are no longer held are shown, for each direction.
const FORMER: usize = 3;

pub fn ends(world: &World, id: Id) -> Option<(Id, Id)> {
    world.reference(id, k::SOURCE).zip(world.reference(id, k::TARGET)).filter(|_| world.is(id, k::RELATIONSHIP))
}

/// What `a` is to `b`, in stored words: "Odile advises Bram".
pub fn bonds(world: &World, a: Id, b: Id) -> impl Iterator<Item = String> {
    let roles = world.relationship(a, b).map(|pair| world.words(pair, k::ROLE)).unwrap_or_default();
    roles.into_iter().map(move |role| format!("{} {} {}", mention(a), role.replace('-', " "), mention(b)))
}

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
    bonds(world, a, b).for_each(|bond| _ = view.tell(ui, SMALL.centred().quiet(), &bond));
    let shared = |&project: &Id| [a, b].iter().all(|who| world.entity(project).has(k::CONTRIBUTOR, who.val()));
    for project in world.all(k::PROJECT).filter(shared) {
        view.tell(ui, SMALL.centred(), &format!("Together on {}", mention(project)));
    }
    plot::show(ui, view, a, b);
    for (holder, of) in [(a, b), (b, a)] {
        let title = format!("What {} thinks of {}", world.name(holder), world.name(of));
        if section_with(ui, &title, "Change…", &format!("Change: {title}")) {
            view.ask(Order::Raise(Dialog::Tie(Tie::of(world, holder, of))));
        }
        let mut held: Vec<Id> = world.impressions(holder, of).collect();
        held.sort_by_key(|&each| -world.score(each).abs());
        if held.is_empty() {
            label(ui, SMALL, "Nothing in particular, so far.");
        }
        let is_theirs =
            |&past: &Id| world.entity(past).has(k::SOURCE, holder.val()) && world.entity(past).has(k::TARGET, of.val());
        held.extend(world.all(k::PAST_IMPRESSION).rev().filter(is_theirs).take(FORMER));
        held.into_iter().for_each(|each| view.impression_row(ui, each));
    }
    ui.add_space(4.0);
    if action(ui, "Everything between them").clicked() {
        view.ask(Order::FindEvents(format!("{} {}", world.name(a), world.name(b))));
    }
}
