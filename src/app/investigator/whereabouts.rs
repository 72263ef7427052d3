//! The parts of cards that say where things are: a place's ways, a thing's travels, a faction's stances.

use eframe::egui::Ui;

use crate::app::order::Order;
use crate::app::panel::{View, scored};
use crate::app::theme::{BODY, SMALL};
use crate::app::widgets::{button, label, section};
use crate::narrate::listed;
use crate::view::{Faction, Item, Place, Scene, Subject, Way};
use crate::vocabulary::Kind;
use crate::world::linked;
use crate::world::{Exit, Id, capitalised, mention};

const STAYS_LISTED: usize = 6;

pub fn place(ui: &mut Ui, view: View, place: Id) {
    let world = view.world;
    let region = Place::new(world, place).region().map(|region| format!("In {region}."));
    let purpose = Place::new(world, place).purposes().into_iter().map(|purpose| format!("People come here {purpose}."));
    let words: Vec<_> = Place::new(world, place).descriptions().into_iter().chain(region).chain(purpose).collect();
    view.tell(ui, BODY, &words.join(" "));
    match world.barrier_before(place) {
        Some((way, _)) => _ = view.tell(ui, SMALL, &format!("Nobody can get here yet, because of {}.", mention(way))),
        None if view.story.has_ended() || world.scene_place() == Some(place) => {}
        None if button(
            ui,
            if world.open_scene().is_some() { "End the scene, and go here" } else { "Open a scene here" },
        )
        .clicked() =>
        {
            view.ask(Order::Stage(place));
        }
        None => {}
    }
    for (at, Exit { way, direction, to }) in world.exits(place).enumerate() {
        if at == 0 {
            section(ui, "Ways");
        }
        let barrier = if world.is_blocked(way) { format!(", but for {}", mention(way)) } else { String::new() };
        view.tell(ui, BODY, &format!("{} to {}{barrier}", capitalised(direction.word()), mention(to)));
    }
}

pub fn way(ui: &mut Ui, view: View, way: Id) {
    let world = view.world;
    let ends = Way::new(world, way).ends().map(mention);
    let key = Way::new(world, way)
        .key()
        .map(|key| format!(" Its key is {}, which is {}.", mention(key), world.whereabouts(key)));
    let state = if world.is_blocked(way) { "blocked" } else { "open" };
    view.tell(ui, BODY, &format!("Between {}, and {state}.{}", listed(ends), key.unwrap_or_default()));
}

pub fn item(ui: &mut Ui, view: View, item: Id) {
    let (world, item) = (view.world, Item::new(view.world, item));
    item.descriptions().iter().for_each(|words| _ = view.tell(ui, BODY, words));
    let owner = item.first_owner().map(|owner| format!(" It was {}’s to begin with.", mention(owner)));
    view.tell(ui, BODY, &format!("{}.{}", capitalised(&world.whereabouts(item.id)), owner.unwrap_or_default()));
    let qualities = item.qualities();
    if !qualities.is_empty() {
        label(ui, SMALL, &capitalised(&qualities.join(" · ")));
    }
}

pub fn faction(ui: &mut Ui, view: View, faction: Id) {
    let faction = Faction::new(view.world, faction);
    faction
        .ground()
        .into_iter()
        .for_each(|ground| _ = view.tell(ui, BODY, &format!("At home in {}.", mention(ground))));
    let stances = faction.stances().filter_map(|stance| Some((stance, stance.ends()?)));
    for (at, (stance, (from, to))) in stances.enumerate() {
        if at == 0 {
            section(ui, "Stances");
        }
        scored(ui, stance.score(), |ui| {
            let other = if from == to { "its own".into() } else { mention(to) };
            view.tell(ui, BODY, &capitalised(&format!("{} toward {other}", mention(from))));
            stance.causes().for_each(|cause| _ = view.say(ui, SMALL, &view.event(cause).text()));
        });
    }
}

/// What lies in a place or a container, or is carried by someone.
pub fn contents(ui: &mut Ui, view: View, of: Id, title: &str) {
    let things = Subject::new(view.world, of).contents();
    if !things.is_empty() {
        section(ui, title);
        view.tell(ui, BODY, &capitalised(&listed(things.into_iter().map(mention))));
    }
}

/// The condition that someone or something is in, where they have lately been, and why.
pub fn travels(ui: &mut Ui, view: View, of: Id) {
    let (world, subject) = (view.world, Subject::new(view.world, of));
    let harm = subject.worst_harm().map(|grade| format!("has come to {grade} harm"));
    let condition: Vec<_> = subject.conditions().into_iter().chain(harm).collect();
    if !condition.is_empty() {
        section(ui, "Condition");
        label(ui, BODY, &capitalised(&condition.join(" · ")));
    }
    for (at, stay) in subject.stays().rev().take(STAYS_LISTED).enumerate() {
        let Some(there) = stay.at() else { continue };
        if at == 0 {
            section(ui, "Comings and goings");
        }
        let scene = stay.scene().map(Scene::number);
        let when = stay.cause().map(|cause| linked(cause, &world.date(cause)));
        let when = when.or(scene.map(|number| format!("Scene {number}"))).unwrap_or("At first".into());
        let why: String = stay.reasons().iter().map(|why| format!(", {why}")).collect();
        let relation = if world.kind(there) == Some(Kind::Character) { "with" } else { "in" };
        view.tell(ui, SMALL, &format!("{when}: {relation} {}{why}", mention(there)));
    }
}
