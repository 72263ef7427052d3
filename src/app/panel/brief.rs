//! Anything in the storyworld, in brief: as a row of a list, and as the card that shows when its name is pointed at.

use eframe::egui::{Ui, vec2};

use super::{View, charge_colour};
use crate::app::destination::Page;
use crate::app::theme::{BODY, QUESTION, SMALL, STRONG};
use crate::app::widgets::{hanging, label, pressable};
use crate::suggest::signed;
use crate::view::{Relationship, Subject, in_a_phrase};
use crate::vocabulary::Kind;
use crate::world::Id;

pub fn row(ui: &mut Ui, view: View, id: Id) {
    let title = Subject::new(view.world, id).title();
    if pressable(ui, &format!("Card: {title}"), false, |ui| brief(ui, view, id)).clicked() {
        view.ask(Page::Card(id));
    }
}

pub fn glimpse(ui: &mut Ui, view: View, id: Id) {
    let world = view.world;
    ui.set_width(290.0);
    ui.spacing_mut().item_spacing.y = 3.0;
    brief(ui, view, id);
    if world.kind(id) != Some(Kind::Character) {
        return;
    }
    let who = view.character(id);
    who.wishes().iter().for_each(|wish| _ = label(ui, SMALL.inked(), &format!("Wants {}.", world.render(wish))));
    let others = || who.others().map(|other| (world.charge(id, other), other));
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
    let (world, subject) = (view.world, Subject::new(view.world, id));
    let (kind, title) = (subject.kind(), subject.title());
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
    if let Some((a, b)) = Relationship::new(world, id).ends() {
        with_faces(ui, &[a, b], 34.0, &|ui| {
            label(ui, STRONG.rows(1), &title);
            for (holder, of) in [(a, b), (b, a)] {
                let charge = world.charge(holder, of);
                let words = format!("{} → {}  {}", world.name(holder), world.name(of), signed(charge));
                label(ui, SMALL.coloured(charge_colour(ui, charge)).rows(1), &words);
            }
        });
    } else if kind == Some(Kind::Character) {
        with_faces(ui, &[id], 42.0, &|ui| {
            ui.add_space(2.0);
            label(ui, STRONG.rows(1), &title);
            let (who, gone) = (view.character(id), if subject.is_gone() { " · Gone" } else { "" });
            label(ui, SMALL.rows(2), &format!("{} · {}{gone}", in_a_phrase(who.roles()), in_a_phrase(who.traits())));
        });
    } else if kind == Some(Kind::Event) {
        with_faces(ui, &Vec::from_iter(view.event(id).actor()), 26.0, &|ui| {
            label(ui, BODY, &title);
            label(ui, SMALL, &world.date(id));
        });
    } else {
        label(ui, if kind == Some(Kind::Thread) { QUESTION } else { STRONG }, &title);
        label(ui, SMALL, &subject.summary());
    }
}
