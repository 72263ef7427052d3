//! An event's card: who knows of it, how each of them took it, and its place among causes and consequences.

use eframe::egui::Ui;

use super::causes;
use crate::app::order::Order;
use crate::app::theme::{ASIDE, BODY, LINE, SMALL, palette};
use crate::app::view::View;
use crate::app::widgets::{action, label, section, tag};
use crate::story::{Command, Field};
use crate::world::{Id, World, capitalised, k, listed, mention};

/// How `who` knows of an event, in stored words.
pub fn standing(world: &World, who: Id, event: Id) -> Option<String> {
    let doer = world.reference(event, k::ACTOR);
    world.knows(who, event).then(|| match world.blamed_by(who, event) {
        _ if doer == Some(who) => "did it".into(),
        _ if world.entity(event).has(k::WITNESS, who.val()) => "was there".into(),
        _ if world.entity(event).has(k::OVERHEARD_BY, who.val()) => "overheard it".into(),
        _ if world.saw(who, event) => "knows, as everyone does".into(),
        blamed @ Some(suspect) if blamed != doer => format!("blames {}, wrongly", mention(suspect)),
        Some(suspect) => format!("knows that it was {}", mention(suspect)),
        None => "knows of it, but not who did it".into(),
    })
}

pub fn show(ui: &mut Ui, view: View, event: Id) {
    let world = view.world;
    view.beside_face(ui, world.reference(event, k::ACTOR), 40.0, |ui| {
        view.say(ui, LINE, &world.text(event, k::TEXT));
        let place = world.reference(event, k::PLACE).map(|place| format!(" · {}", mention(place))).unwrap_or_default();
        view.tell(ui, SMALL, &format!("{}{place}", world.date(event)));
    });
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = eframe::egui::vec2(4.0, 4.0);
        let values = [("upholds ", k::UPHOLDS), ("offends ", k::OFFENDS), ("", k::TAG)];
        for (lead, attr) in values {
            let tint = if lead.is_empty() { palette(ui).goals[2] } else { palette(ui).note };
            world
                .words(event, attr)
                .iter()
                .for_each(|word| _ = tag(ui, tint, &format!("{lead}{}", word.replace('-', " "))));
        }
    });
    world
        .words(event, k::VERDICT)
        .iter()
        .for_each(|why| _ = view.tell(ui, SMALL, &format!("As a model judged it: {why}")));
    let prose = view.story.words(event, Field::Prose).trim();
    if !prose.is_empty() {
        label(ui, ASIDE.rows(4), prose);
    }
    if world.has(event, k::PHASE, k::ONSTAGE) && action(ui, "Show it on the page").clicked() {
        view.ask(Order::TurnTo(event));
    }
    if !world.has(event, k::PHASE, k::ONSTAGE) && action(ui, "Bring it in as a flashback").clicked() {
        view.ask(Command::AddPassage { after: None, recalls: Some(event) });
    }
    knowers(ui, view, event);
    causes::show(ui, view, event);
    for (at, thread) in world.references(event, k::ADVANCES).enumerate() {
        if at == 0 {
            section(ui, "Threads that it moved on");
        }
        view.more(ui, &world.text(thread, k::QUESTION).to_string(), thread);
    }
}

fn knowers(ui: &mut Ui, view: View, event: Id) {
    let (world, readings) = (view.world, view.lore.history(view.world).readings(event));
    section(ui, "Who knows, and how they took it");
    // Those with no opinion are listed together, by how they know.
    let mut unmoved: Vec<(String, Vec<String>)> = Vec::new();
    let mut people: Vec<Id> = world.all(k::CHARACTER).collect();
    people.sort_by_key(|&who| (world.reference(event, k::ACTOR) != Some(who), !world.knows(who, event)));
    for who in people {
        let standing = standing(world, who, event).unwrap_or("does not know".into());
        let held: Vec<Id> =
            readings.iter().copied().filter(|&held| world.reference(held, k::SOURCE) == Some(who)).collect();
        if held.is_empty() {
            match unmoved.iter_mut().find(|(known, _)| *known == standing) {
                Some((_, people)) => people.push(mention(who)),
                None => unmoved.push((standing, vec![mention(who)])),
            }
            continue;
        }
        view.beside_face(ui, Some(who), 24.0, |ui| {
            view.tell(ui, BODY, &format!("{} {standing}", mention(who)));
            for held in held {
                let of = world.reference(held, k::TARGET).map(mention).unwrap_or_default();
                view.tell(ui, SMALL.quiet(), &format!("and thinks of {of}:"));
                view.impression_row(ui, held);
            }
        });
    }
    for (standing, people) in unmoved {
        view.tell(ui, SMALL, &format!("{}: {}", capitalised(&standing), listed(people)));
    }
}
