//! A passage of the page: its line, its prose, and what can be done at that place.

use eframe::egui::Ui;

use super::pen::Pen;
use crate::app::order::Ask;
use crate::app::panel::View;
use crate::app::theme::{SMALL, TAG, palette};
use crate::app::widgets::{action, galley, hanging, label, menu, menu_item, split};
use crate::narrate::Text;
use crate::story::{Command, Field, Passage};
use crate::view::recalled_by;
use crate::vocabulary::Kind;
use crate::world::Id;
use crate::world::linked;

pub fn show(ui: &mut Ui, view: View, pen: &mut Pen, passage: Passage) {
    let Passage { at, event, player, .. } = passage;
    let line = match event {
        Some(event) if passage.is_added => view.event(event).dated_text(),
        Some(event) => view.event(event).text(),
        None => Text::from("A passage of your own"),
    };
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.add_space(5.0);
    let words = |ui: &mut Ui| {
        ui.add_space(13.0);
        ui.vertical(|ui| match event {
            Some(event) => view.beside_face(ui, view.event(event).actor(), 20.0, |ui| {
                ui.add_space(1.5);
                view.say(ui, SMALL.inked().quiet().selectable(), &line);
            }),
            None => _ = label(ui, SMALL, &line.to_string()),
        });
    };
    split(ui, 20.0, words, |ui| {
        choices(ui, view, pen, at, "More ▾", &line.to_string());
        if let Some(event) = event {
            view.tell(ui, TAG.muted().quiet(), &linked(event, "Why?"));
        }
        if view.story.is_narrated(at) {
            TAG.place(ui, &galley(ui, TAG.muted().rows(1), "The model’s draft", 120.0));
        } else if let Some(number) = player.filter(|_| view.story.players().len() > 1) {
            let name = view.story.players().get(number).map_or("", |name| name);
            TAG.place(ui, &galley(ui, TAG.coloured(palette(ui).players[number % 2].ink).rows(1), name, 70.0));
        }
    });
    for reached in event.filter(|_| !passage.is_added).into_iter().flat_map(|event| view.event(event).milestones()) {
        let words = format!("◆ {reached}");
        hanging(ui, 42.0, |ui| _ = label(ui, SMALL.coloured(palette(ui).thread.ink), &words));
    }
    let question = event.map(|event| view.event(event).prompt().to_string()).filter(|question| !question.is_empty());
    pen.prose(ui, view, at, player, question.as_deref().unwrap_or("Write it your way…"), &format!("Prose for: {line}"));
}

/// The menu for a place on the page, which a screen reader knows by `name`.
pub fn choices(ui: &mut Ui, view: View, pen: &mut Pen, at: Id, words: &str, name: &str) {
    let world = view.world;
    menu(&action(ui, words).accessible_name(format!("More for: {name}")), |ui| {
        if menu_item(ui, "Add a private note", "", true) {
            pen.take_up_note(at);
        }
        if menu_item(ui, "Add a passage below", "", true) {
            view.ask(Command::AddPassage { after: Some(at), recalls: None });
        }
        let event = recalled_by(world, at).unwrap_or(at);
        let is_empty = view.story.words(at, Field::Prose).trim().is_empty();
        if view.model.is_some()
            && world.kind(event) == Some(Kind::Event)
            && menu_item(ui, "Ask the model for a draft…", "", is_empty)
        {
            view.ask(Ask::Narration { at, event });
        }
        let (kind, is_turn) = (world.kind(at), view.event(at).is_turn());
        revisions(ui, view, at, kind);
        if (is_turn || kind == Some(Kind::Scene)) && menu_item(ui, "What if this went otherwise?…", "", true) {
            view.ask(Ask::WhatIf(Some(at)));
        }
        if kind == Some(Kind::Passage) && menu_item(ui, "Take it off the page", "", true) {
            view.ask(Command::Strike(at));
        }
    });
}

fn revisions(ui: &mut Ui, view: View, at: Id, kind: Option<Kind>) {
    let is_beat = kind == Some(Kind::Event) && !view.world.is_off_page(at);
    if !is_beat && kind != Some(Kind::Scene) {
        return;
    }
    ui.separator();
    if menu_item(ui, "Reword the line…", "", true) {
        view.ask(Ask::Reword(at));
    }
    if view.story.scene_at(at).is_some() {
        for (is_earlier, words) in [(true, "Tell it earlier"), (false, "Tell it later")] {
            let moved = view.story.nudge(at, is_earlier);
            if menu_item(ui, words, "", moved.is_some()) {
                moved.into_iter().for_each(|moved| view.ask(Command::Revise(moved)));
            }
        }
        if menu_item(ui, "Put an event of your own after it…", "", true) {
            view.ask(Ask::Insert(at));
        }
    }
    if is_beat && menu_item(ui, "Remove it…", "", true) {
        view.ask(Ask::Remove(at));
    }
}
