//! The cards of projects, institutions, places, items and threads.

use eframe::egui::Ui;

use super::whereabouts;
use crate::app::order::Order;
use crate::app::panel::View;
use crate::app::theme::{HEADING, SMALL};
use crate::app::widgets::{label, section, section_with};
use crate::suggest::Aim;
use crate::view::{Subject, Thread};
use crate::vocabulary::Kind;
use crate::world::{Id, capitalised};

const EVENTS_LISTED: usize = 8;

pub fn show(ui: &mut Ui, view: View, id: Id) {
    let (world, subject) = (view.world, Subject::new(view.world, id));
    let (kind, people) = (subject.kind(), subject.people());
    label(ui, HEADING, &capitalised(&world.name(id)));
    label(ui, SMALL, &subject.nature().join(" · "));
    view.story.rulebook().numbers_of(world, id).iter().for_each(|number| _ = label(ui, SMALL.inked(), number));
    match kind {
        Some(Kind::Place) => whereabouts::place(ui, view, id),
        Some(Kind::Way) => return whereabouts::way(ui, view, id),
        Some(Kind::Item) => whereabouts::item(ui, view, id),
        _ => whereabouts::faction(ui, view, id),
    }
    if !people.is_empty() {
        let title = match kind {
            Some(Kind::Project) => "Who works on it",
            Some(Kind::Place) => "Who is here",
            Some(Kind::Item) => "Who has it",
            _ => "Who belongs",
        };
        section(ui, title);
        view.people(ui, &people, 44.0);
    }
    whereabouts::contents(ui, view, id, "What is in it");
    whereabouts::travels(ui, view, id);
    if section_with(ui, "Its history", "Search it all", &format!("All events with {}", world.name(id))) {
        view.ask(Order::FindEvents(world.name(id)));
    }
    let mut events = view.cache.history(world).featuring(id).iter().rev().take(EVENTS_LISTED).peekable();
    if events.peek().is_none() {
        label(ui, SMALL, "Nothing has happened yet.");
    }
    events.for_each(|&event| view.event_row(ui, event));
}

pub fn thread(ui: &mut Ui, view: View, thread: Id, goals: &[Aim]) {
    ui.scope(|ui| view.thread(ui, thread, goals));
    view.people(ui, &Subject::new(view.world, thread).people(), 44.0);
    section(ui, "So far");
    Thread::new(view.world, thread).beats().for_each(|event| view.event_row(ui, event));
}
