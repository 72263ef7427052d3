//! The cards of projects, institutions, places, items and threads.

use eframe::egui::Ui;

use super::entry::spaced;
use super::whereabouts;
use crate::app::order::Order;
use crate::app::theme::{HEADING, SMALL};
use crate::app::view::View;
use crate::app::widgets::{label, section, section_with};
use crate::suggest::Wish;
use crate::world::{Id, World, capitalised, k, listed};

const EVENTS_LISTED: usize = 8;

/// Those who work on it, belong to it, are in it or hold it.
fn people(world: &World, id: Id) -> Vec<Id> {
    let (facts, is_theirs) = (world.entity(id), |who: Id, attr| world.entity(who).has(attr, id.val()));
    let named = |who: Id| [k::CONTRIBUTOR, k::HOLDER, k::CAST].iter().any(|&attr| facts.has(attr, who.val()));
    world
        .all(k::CHARACTER)
        .filter(|&who| named(who) || is_theirs(who, k::MEMBER_OF) || is_theirs(who, k::PLACE))
        .collect()
}

fn nature(world: &World, id: Id) -> Vec<String> {
    // A place's or an item's kind is only a handle for rules.
    let kind = if world.entity(id).one(k::KIND).is_some() && !world.is(id, k::PLACE) && !world.is(id, k::ITEM) {
        k::KIND
    } else {
        k::TYPE
    };
    let gone = world.entity(id).one(k::GONE).map(|_| "Gone".into());
    [spaced(world, id, kind), spaced(world, id, k::STATE)]
        .into_iter()
        .chain(gone)
        .filter(|words| !words.is_empty())
        .collect()
}

/// "Paper · Stalled · Bram and Odile".
pub fn summary(world: &World, id: Id) -> String {
    let people =
        Some(listed(people(world, id).into_iter().map(|who| world.name(who)))).filter(|names| !names.is_empty());
    if world.is(id, k::ITEM) {
        return world.render(&capitalised(&world.whereabouts(id))).to_string();
    }
    nature(world, id).into_iter().chain(people).collect::<Vec<_>>().join(" · ")
}

pub fn show(ui: &mut Ui, view: View, id: Id) {
    let (world, people) = (view.world, people(view.world, id));
    label(ui, HEADING, &capitalised(&world.name(id)));
    label(ui, SMALL, &nature(world, id).join(" · "));
    match id {
        _ if world.is(id, k::PLACE) => whereabouts::place(ui, view, id),
        _ if world.is(id, k::WAY) => return whereabouts::way(ui, view, id),
        _ if world.is(id, k::ITEM) => whereabouts::item(ui, view, id),
        _ => whereabouts::faction(ui, view, id),
    }
    if !people.is_empty() {
        let kinds = [(k::PROJECT, "Who works on it"), (k::PLACE, "Who is here"), (k::ITEM, "Who has it")];
        section(ui, kinds.iter().find(|kind| world.is(id, kind.0)).map_or("Who belongs", |kind| kind.1));
        view.people(ui, &people, 44.0);
    }
    whereabouts::contents(ui, view, id, "What is in it");
    whereabouts::travels(ui, view, id);
    if section_with(ui, "Its history", "Search it all", &format!("All events with {}", world.name(id))) {
        view.ask(Order::FindEvents(world.name(id)));
    }
    let mut events = view.lore.history(world).featuring(id).iter().rev().take(EVENTS_LISTED).peekable();
    if events.peek().is_none() {
        label(ui, SMALL, "Nothing has happened yet.");
    }
    events.for_each(|&event| view.event_row(ui, event));
}

pub fn thread(ui: &mut Ui, view: View, thread: Id, goals: &[Wish]) {
    ui.scope(|ui| view.thread(ui, thread, goals));
    view.people(ui, &people(view.world, thread), 44.0);
    section(ui, "So far");
    view.world.references(thread, k::BEAT).for_each(|event| view.event_row(ui, event));
}
