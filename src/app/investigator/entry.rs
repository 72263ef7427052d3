//! Anything in the storyworld, in brief: as a row of a list, and as the card that shows when its name is pointed at.

use eframe::egui::{Ui, vec2};

use super::{Page, relationship, thing};
use crate::app::parts::charge_colour;
use crate::app::theme::{BODY, QUESTION, SMALL, STRONG};
use crate::app::view::View;
use crate::app::widgets::{hanging, label, pressable};
use crate::suggest::signed;
use crate::world::{Id, World, capitalised, k, listed};

pub fn full_name(world: &World, who: Id) -> String {
    format!("{} {}", world.name(who), world.stored(who, k::SURNAME)).trim_end().into()
}

/// "Proud and blunt".
pub fn spaced(world: &World, id: Id, attr: crate::sift::value::Attr) -> String {
    capitalised(&listed(world.words(id, attr)).replace('-', " "))
}

fn title(world: &World, id: Id) -> String {
    match relationship::ends(world, id) {
        Some((a, b)) => format!("{} and {}", world.name(a), world.name(b)),
        None if world.is(id, k::CHARACTER) => full_name(world, id),
        None if world.is(id, k::EVENT) => world.text(id, k::TEXT).to_string(),
        None if world.is(id, k::THREAD) => world.text(id, k::QUESTION).to_string(),
        None => capitalised(&world.name(id)),
    }
}

pub fn row(ui: &mut Ui, view: View, id: Id) {
    if pressable(ui, &format!("Card: {}", title(view.world, id)), false, |ui| brief(ui, view, id)).clicked() {
        view.ask(Page::Card(id));
    }
}

pub fn glimpse(ui: &mut Ui, view: View, id: Id) {
    let world = view.world;
    ui.set_width(290.0);
    ui.spacing_mut().item_spacing.y = 3.0;
    brief(ui, view, id);
    if !world.is(id, k::CHARACTER) {
        return;
    }
    world
        .words(id, k::WISH)
        .iter()
        .for_each(|wish| _ = label(ui, SMALL.inked(), &format!("Wants {}.", world.render(wish))));
    let others = || world.all(k::CHARACTER).filter(|&other| other != id).map(|other| (world.charge(id, other), other));
    for (words, extreme) in
        [("most", others().max().filter(|c| c.0 > 0)), ("least", others().min().filter(|c| c.0 < 0))]
    {
        if let Some((charge, other)) = extreme {
            let words = format!("Thinks {words} of {} ({})", world.name(other), signed(charge));
            label(ui, SMALL.coloured(charge_colour(ui, charge)), &words);
        }
    }
}

fn brief(ui: &mut Ui, view: View, id: Id) {
    let (world, title) = (view.world, title(view.world, id));
    let with_faces = |ui: &mut Ui, people: &[Id], size: f32, contents: &dyn Fn(&mut Ui)| {
        let pitch = size * 0.8;
        let margin = hanging(ui, size * 0.2 + pitch * people.len() as f32 + 10.0, |ui| {
            ui.set_min_height(size);
            contents(ui);
        });
        for (at, &who) in people.iter().enumerate() {
            view.paint_face(ui, who, margin.min + vec2(size / 2.0 + pitch * at as f32, size / 2.0), size);
        }
    };
    if let Some((a, b)) = relationship::ends(world, id) {
        with_faces(ui, &[a, b], 34.0, &|ui| {
            label(ui, STRONG.rows(1), &title);
            for (holder, of) in [(a, b), (b, a)] {
                let charge = world.charge(holder, of);
                let words = format!("{} → {}  {}", world.name(holder), world.name(of), signed(charge));
                label(ui, SMALL.coloured(charge_colour(ui, charge)).rows(1), &words);
            }
        });
    } else if world.is(id, k::CHARACTER) {
        with_faces(ui, &[id], 42.0, &|ui| {
            ui.add_space(2.0);
            label(ui, STRONG.rows(1), &title);
            let gone = world.entity(id).one(k::GONE).map_or("", |_| " · Gone");
            label(
                ui,
                SMALL.rows(2),
                &format!("{} · {}{gone}", spaced(world, id, k::ROLE), spaced(world, id, k::TRAIT)),
            );
        });
    } else if world.is(id, k::EVENT) {
        with_faces(ui, &Vec::from_iter(world.reference(id, k::ACTOR)), 26.0, &|ui| {
            label(ui, BODY, &title);
            label(ui, SMALL, &world.date(id));
        });
    } else {
        label(ui, if world.is(id, k::THREAD) { QUESTION } else { STRONG }, &title);
        label(ui, SMALL, &thing::summary(world, id));
    }
}
