//! The fields of a world that tells its own events: what each needs and does, and the ways and conditions that they go by.

use eframe::egui::{Ui, vec2};

use super::form::choose;
use crate::app::theme::SMALL;
use crate::app::widgets::{action, card, field, label, section_with};
use crate::pack::spec::Manner;
use crate::pack::{Direction, MOST_EVENTS, ToldEvent};
use crate::workshop::{Approach, Blueprint};

/// The rows of a list, each by its name.
fn rows<'a>(names: impl Iterator<Item = &'a String>) -> Vec<(usize, String)> {
    names.cloned().enumerate().collect()
}

fn or_none<T>(none: &str, options: impl IntoIterator<Item = (T, String)>) -> Vec<(Option<T>, String)> {
    [(None, none.into())].into_iter().chain(options.into_iter().map(|(each, words)| (Some(each), words))).collect()
}

fn line(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(5.0, 4.0);
        contents(ui);
    });
}

/// It says whether one was removed.
pub fn show(ui: &mut Ui, blueprint: &mut Blueprint) -> bool {
    if section_with(ui, "What happens, in order", "+ Add", "Add an event") && blueprint.events.len() < MOST_EVENTS {
        let (after, last) = (blueprint.events.len().checked_sub(1), blueprint.events.last());
        blueprint.events.push(ToldEvent { after, place: last.map_or(0, |last| last.place), ..ToldEvent::default() });
    }
    label(ui, SMALL, "The first who is “Lead or foe” is the lead. The last event is the climax.");
    let all = 0..blueprint.events.len();
    let gone: Vec<usize> =
        all.filter(|&at| card(ui, |ui| ui.push_id(("event", at), |ui| event(ui, blueprint, at)).inner).inner).collect();
    gone.first().map(|&at| blueprint.remove_event(at)).is_some()
}

/// It says whether it is to go.
fn event(ui: &mut Ui, blueprint: &mut Blueprint, at: usize) -> bool {
    let people = rows(blueprint.people.iter().map(|person| &person.name));
    let (places, things) = (
        rows(blueprint.places.iter().map(|place| &place.name)),
        rows(blueprint.things.iter().map(|thing| &thing.name)),
    );
    let mut conditions = blueprint.conditions_before(at);
    let (event, name) = (&mut blueprint.events[at], |part: &str| format!("Event {}{part}", at + 1));
    conditions.extend(event.needs.clone().filter(|needed| !conditions.contains(needed)));
    ui.spacing_mut().item_spacing.y = 4.0;
    let row = ui.horizontal(|ui| {
        label(ui, SMALL, &format!("{}.", at + 1));
        field(ui, &mut event.line, &name(""), "What happens, in one sentence", ui.available_width() - 58.0);
        action(ui, "Remove").accessible_name(format!("Remove: {}", name(""))).clicked()
    });
    line(ui, |ui| {
        choose(ui, &name(": who"), &mut event.who, people.clone());
        label(ui, SMALL, "to");
        choose(ui, &name(": to whom"), &mut event.to, or_none("nobody", people.clone()));
        if event.to.is_some() {
            let manners = [(Manner::Neutral, "neutrally"), (Manner::Kind, "kindly"), (Manner::Unkind, "unkindly")];
            choose(ui, &name(": how"), &mut event.manner, manners.map(|(manner, words)| (manner, words.into())));
        }
        label(ui, SMALL, "in");
        choose(ui, &name(": where"), &mut event.place, places);
        field(
            ui,
            &mut event.did,
            &name(": what they did"),
            "Looking back: took the key",
            ui.available_size_before_wrap().x.max(150.0) - 4.0,
        );
    });
    line(ui, |ui| {
        label(ui, SMALL, "Needs");
        choose(ui, &name(": holding"), &mut event.holding, or_none("nothing in hand", things.clone()));
        let states = conditions.into_iter().map(|pair| (pair.clone(), format!("{}: {}", pair.1, things[pair.0].1)));
        choose(ui, &name(": condition needed"), &mut event.needs, or_none("no condition", states));
        choose(
            ui,
            &name(": follows from"),
            &mut event.after,
            or_none("no earlier event", (0..at).map(|at| (at, format!("event {}", at + 1)))),
        );
    });
    line(ui, |ui| {
        label(ui, SMALL, "Hands over");
        let (mut gift, mut changed) = (event.gives.map(|gift| gift.0), event.leaves.as_ref().map(|left| left.0));
        choose(ui, &name(": hands over"), &mut gift, or_none("nothing", things.clone()));
        event.gives = gift.map(|thing| (thing, event.gives.map_or(event.who, |gift| gift.1)));
        if let Some((_, gainer)) = &mut event.gives {
            label(ui, SMALL, "to");
            choose(ui, &name(": who gets it"), gainer, people);
        }
        label(ui, SMALL, "and changes");
        choose(ui, &name(": changes"), &mut changed, or_none("nothing", things));
        event.leaves = changed.map(|thing| (thing, event.leaves.take().map(|left| left.1).unwrap_or_default()));
        if let Some((_, condition)) = &mut event.leaves {
            field(ui, condition, &name(": condition left"), "broken", 100.0);
        }
    });
    row.inner
}

/// A place's description, and the way to it.
pub fn place(ui: &mut Ui, blueprint: &mut Blueprint, at: usize) {
    let (earlier, things) = (
        rows(blueprint.places[..at].iter().map(|place| &place.name)),
        rows(blueprint.things.iter().map(|thing| &thing.name)),
    );
    let (spot, name) = (&mut blueprint.places[at], |part: &str| format!("Place {}: {part}", at + 1));
    field(ui, &mut spot.description, &name("description"), "What it is like", ui.available_width() - 96.0);
    if at > 0 {
        line(ui, |ui| {
            let mut from = spot.way.as_ref().map(|way| way.from);
            label(ui, SMALL, "From");
            choose(ui, &name("from"), &mut from, or_none("anywhere", earlier));
            spot.way = from.map(|from| Approach { from, ..spot.way.take().unwrap_or_default() });
            let Some(way) = &mut spot.way else { return };
            choose(ui, &name("direction"), &mut way.direction, Direction::all().map(|each| (each, each.word().into())));
            let mut key = way.barrier.as_ref().map(|barrier| barrier.1);
            label(ui, SMALL, "opened by");
            choose(ui, &name("key"), &mut key, or_none("nothing", things));
            way.barrier = key.map(|key| (way.barrier.take().map(|barrier| barrier.0).unwrap_or_default(), key));
            way.barrier
                .iter_mut()
                .for_each(|barrier| _ = field(ui, &mut barrier.0, &name("barrier"), "the locked door", 150.0));
        });
    }
    ui.add_space(8.0);
}

/// A thing's description, its condition, and where it starts.
pub fn thing(ui: &mut Ui, blueprint: &mut Blueprint, at: usize) {
    let places = rows(blueprint.places.iter().map(|place| &place.name));
    let (thing, name) = (&mut blueprint.things[at], |part: &str| format!("Thing {}: {part}", at + 1));
    ui.horizontal(|ui| {
        if thing.holder.is_none() {
            choose(ui, &name("where"), &mut thing.place, places);
        }
        field(ui, &mut thing.condition, &name("condition"), "Its condition", 110.0);
        field(
            ui,
            &mut thing.description,
            &name("description"),
            "What it is like",
            (ui.available_width() - 96.0).max(70.0),
        );
    });
    ui.add_space(8.0);
}
