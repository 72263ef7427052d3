//! An event's card: who knows of it, how each of them took it, and its place among causes and consequences.

use eframe::egui::Ui;

use super::causes;
use crate::app::order::Order;
use crate::app::panel::View;
use crate::app::theme::{ASIDE, BODY, LINE, SMALL, palette};
use crate::app::widgets::{action, label, section, tag};
use crate::narrate::listed;
use crate::story::{Command, Field};
use crate::view::{Character, Event, Impression, Knowledge, Thread};
use crate::world::{Id, capitalised, mention};

/// How `who` knows of an event, in stored words.
pub fn standing(event: Event, who: Id) -> Option<String> {
    Some(match event.known_to(who)? {
        Knowledge::Did => "did it".into(),
        Knowledge::Witnessed => "was there".into(),
        Knowledge::Overheard => "overheard it".into(),
        Knowledge::Common => "knows, as everyone does".into(),
        Knowledge::BlamesWrongly(suspect) => format!("blames {}, wrongly", mention(suspect)),
        Knowledge::BlamesRightly(suspect) => format!("knows that it was {}", mention(suspect)),
        Knowledge::BlamesNobody => "knows of it, but not who did it".into(),
    })
}

pub fn show(ui: &mut Ui, view: View, id: Id) {
    let event = view.event(id);
    view.beside_face(ui, event.actor(), 40.0, |ui| {
        view.say(ui, LINE, &event.text());
        let place = event.place().map(|place| format!(" · {}", mention(place))).unwrap_or_default();
        view.tell(ui, SMALL, &format!("{}{place}", event.date()));
    });
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = eframe::egui::vec2(4.0, 4.0);
        let values = [("upholds ", event.upholds()), ("offends ", event.offends()), ("", event.tags())];
        for (lead, words) in values {
            let tint = if lead.is_empty() { palette(ui).goals[2] } else { palette(ui).note };
            words.iter().for_each(|word| _ = tag(ui, tint, &format!("{lead}{}", word.replace('-', " "))));
        }
    });
    event.verdicts().iter().for_each(|why| _ = view.tell(ui, SMALL, &format!("As a model judged it: {why}")));
    let prose = view.story.words(id, Field::Prose).trim();
    if !prose.is_empty() {
        label(ui, ASIDE.rows(4), prose);
    }
    if event.is_onstage() && action(ui, "Show it on the page").clicked() {
        view.ask(Order::TurnTo(id));
    }
    if !event.is_onstage() && action(ui, "Bring it in as a flashback").clicked() {
        view.ask(Command::AddPassage { after: None, recalls: Some(id) });
    }
    knowers(ui, view, id);
    causes::show(ui, view, id);
    for (at, thread) in event.threads().enumerate() {
        if at == 0 {
            section(ui, "Threads that it moved on");
        }
        view.more(ui, &Thread::new(view.world, thread).question().to_string(), thread);
    }
}

fn knowers(ui: &mut Ui, view: View, event: Id) {
    let (world, readings) = (view.world, view.cache.history(view.world).readings(event));
    section(ui, "Who knows, and how they took it");
    // Those with no opinion are listed together, by how they know.
    let mut unmoved: Vec<(String, Vec<String>)> = Vec::new();
    let mut people: Vec<Id> = Character::ids(world).collect();
    people.sort_by_key(|&who| (view.event(event).actor() != Some(who), !world.knows(who, event)));
    for who in people {
        let standing = standing(view.event(event), who).unwrap_or("does not know".into());
        let held: Vec<Id> =
            readings.iter().copied().filter(|&held| Impression::new(world, held).holder() == Some(who)).collect();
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
                let of = Impression::new(world, held).target().map(mention).unwrap_or_default();
                view.tell(ui, SMALL.quiet(), &format!("and thinks of {of}:"));
                view.impression_row(ui, held);
            }
        });
    }
    for (standing, people) in unmoved {
        view.tell(ui, SMALL, &format!("{}: {}", capitalised(&standing), listed(people)));
    }
}
