//! The parts of cards that say where things are: a place's ways, a thing's travels, a faction's stances.

use eframe::egui::Ui;

use crate::app::order::Order;
use crate::app::parts::scored;
use crate::app::theme::{BODY, SMALL};
use crate::app::view::{View, linked};
use crate::app::widgets::{button, label, section};
use crate::world::{Exit, Id, capitalised, k, listed, mention};

const STAYS_LISTED: usize = 6;

pub fn place(ui: &mut Ui, view: View, place: Id) {
    let world = view.world;
    let region = world.reference(place, k::REGION).map(|region| format!("In {}.", world.stored(region, k::NAME)));
    let purpose = world.words(place, k::PURPOSE).into_iter().map(|purpose| format!("People come here {purpose}."));
    let words: Vec<_> = region.into_iter().chain(purpose).collect();
    view.tell(ui, BODY, &words.join(" "));
    match world.barrier_before(place) {
        Some((way, _)) => _ = view.tell(ui, SMALL, &format!("Nobody can get here yet, because of {}.", mention(way))),
        None if view.story.has_ended() || world.stage() == Some(place) => {}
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
    let ends = [k::FROM, k::TO].into_iter().flat_map(|end| world.references(way, end)).map(mention);
    let key = world
        .reference(way, k::KEY)
        .map(|key| format!(" Its key is {}, which is {}.", mention(key), world.whereabouts(key)));
    let state = if world.is_blocked(way) { "blocked" } else { "open" };
    view.tell(ui, BODY, &format!("Between {}, and {state}.{}", listed(ends), key.unwrap_or_default()));
}

pub fn item(ui: &mut Ui, view: View, item: Id) {
    let world = view.world;
    world.words(item, k::DESCRIPTION).iter().for_each(|words| _ = view.tell(ui, BODY, words));
    let owner = world.reference(item, k::OWNER).map(|owner| format!(" It was {}’s to begin with.", mention(owner)));
    view.tell(ui, BODY, &format!("{}.{}", capitalised(&world.whereabouts(item)), owner.unwrap_or_default()));
    let truths =
        world.entity(item).facts().filter(|&(attr, value)| value == crate::sift::value::Val::TRUE && attr != k::GONE);
    let mut truths: Vec<_> = truths.map(|(attr, _)| world.facts.symbols.show(attr.val()).replace('-', " ")).collect();
    truths.sort();
    if !truths.is_empty() {
        label(ui, SMALL, &capitalised(&truths.join(" · ")));
    }
}

pub fn faction(ui: &mut Ui, view: View, faction: Id) {
    let world = view.world;
    world
        .reference(faction, k::GROUND)
        .into_iter()
        .for_each(|ground| _ = view.tell(ui, BODY, &format!("At home in {}.", mention(ground))));
    let ends =
        |stance: Id| world.reference(stance, k::FROM).zip(world.reference(stance, k::TO)).map(|ends| (stance, ends));
    let stances = world.all(k::STANCE).filter_map(ends).filter(|(_, (from, to))| [*from, *to].contains(&faction));
    for (at, (stance, (from, to))) in stances.enumerate() {
        if at == 0 {
            section(ui, "Stances");
        }
        scored(ui, world.score(stance), |ui| {
            let other = if from == to { "its own".into() } else { mention(to) };
            view.tell(ui, BODY, &capitalised(&format!("{} toward {other}", mention(from))));
            world.references(stance, k::CAUSE).for_each(|cause| _ = view.say(ui, SMALL, &world.text(cause, k::TEXT)));
        });
    }
}

/// What lies in a place or a container, or is carried by someone.
pub fn contents(ui: &mut Ui, view: View, of: Id, title: &str) {
    let things: Vec<_> =
        view.world.all(k::ITEM).filter(|&item| view.world.surroundings(item).next() == Some(of)).collect();
    if !things.is_empty() {
        section(ui, title);
        view.tell(ui, BODY, &capitalised(&listed(things.into_iter().map(mention))));
    }
}

/// The condition that someone or something is in, where they have lately been, and why.
pub fn travels(ui: &mut Ui, view: View, of: Id) {
    let world = view.world;
    let harm = world.words(of, k::WORST_GRADE).into_iter().map(|grade| format!("has come to {grade} harm"));
    let condition: Vec<_> = world.words(of, k::CONDITION).into_iter().chain(harm).collect();
    if !condition.is_empty() {
        section(ui, "Condition");
        label(ui, BODY, &capitalised(&condition.join(" · ")));
    }
    for (at, stay) in world.stays(of).rev().take(STAYS_LISTED).enumerate() {
        let Some(there) = world.reference(stay, k::AT) else { continue };
        if at == 0 {
            section(ui, "Comings and goings");
        }
        let scene = world.reference(stay, k::SCENE).and_then(|scene| world.int(scene, k::NUMBER));
        let when = world.reference(stay, k::CAUSE).map(|cause| linked(cause, &world.date(cause)));
        let when = when.or(scene.map(|number| format!("Scene {number}"))).unwrap_or("At first".into());
        let why: String = world.words(stay, k::LABEL).iter().map(|why| format!(", {why}")).collect();
        view.tell(
            ui,
            SMALL,
            &format!("{when}: {} {}{why}", if world.is(there, k::CHARACTER) { "with" } else { "in" }, mention(there)),
        );
    }
}
