//! A character's card: who they are, what they think of everyone, what they know, and their past.

use eframe::egui::{Align2, Sense, Ui, UiBuilder, vec2};

use crate::app::order::{Ask, Order};
use crate::app::panel::{View, scored};
use crate::app::theme::{BODY, HEADING, SMALL};
use crate::app::widgets::{action, label, label_at, section, section_with};
use crate::narrate::listed;
use crate::view::{Impression, Plot, in_a_phrase};
use crate::world::{Id, capitalised, linked, literal, mention};

/// How many beliefs, blind spots and deeds the card lists.
const LISTED: usize = 5;

pub fn show(ui: &mut Ui, view: View, who: Id) {
    portrait(ui, view, who);
    nature(ui, view, who);
    regards(ui, view, who);
    knowledge(ui, view, who);
    let world = view.world;
    if section_with(ui, "Lately", "All of their past", &format!("All events with {}", world.name(who))) {
        view.ask(Order::FindEvents(world.name(who)));
    }
    view.character(who).events().take(LISTED).for_each(|event| view.event_row(ui, event));
}

fn portrait(ui: &mut Ui, view: View, who: Id) {
    let world = view.world;
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 96.0), Sense::hover());
    view.paint_face(ui, who, rect.center(), 96.0);
    if let Some((_, mood)) = view.cache.face(who) {
        label_at(ui, rect.right_top(), Align2::RIGHT_TOP, SMALL, &format!("Feels {}", mood.word()), 100.0);
    }
    let change = action(&mut ui.new_child(UiBuilder::new().max_rect(rect)), "Change…");
    if change.accessible_name(format!("Change {}", world.name(who))).clicked() {
        view.ask(Ask::Character(who));
    }
    let character = view.character(who);
    label(ui, HEADING.centred(), &character.full_name());
    let mut facts = vec![in_a_phrase(character.roles())];
    facts.extend(character.age());
    facts.push(character.pronouns());
    label(ui, SMALL.centred(), &facts.join(" · "));
}

fn nature(ui: &mut Ui, view: View, who: Id) {
    let (world, character) = (view.world, view.character(who));
    let some = |lead: &str, items: Vec<String>| (!items.is_empty()).then(|| format!("{lead}{}.", listed(items)));
    let plain = |words: Vec<String>| words.iter().map(|word| word.replace('-', " ")).collect();
    let sentences = [
        some("", plain(character.traits())),
        some("Values ", plain(character.values())),
        some("Wants ", character.wishes()),
        some("Belongs to ", character.memberships().map(mention).collect()),
        some("Is now in ", Vec::from_iter(character.place().map(mention))),
        character.departure().map(|event| linked(event, "Has left the story.")),
    ];
    let numbers = view.story.rulebook().numbers_of(world, who);
    view.tell(
        ui,
        BODY,
        &sentences.into_iter().flatten().chain(numbers).map(|each| capitalised(&each)).collect::<Vec<_>>().join(" "),
    );
    if let Some(part) = world.part_of(who) {
        section(ui, "In this story");
        view.tell(ui, BODY, &part);
    }
    for (at, (scheme, aim)) in Plot(world).schemes_of(who).into_iter().enumerate() {
        if at == 0 {
            section(ui, "Up to");
        }
        view.tell(ui, BODY.quiet(), &linked(scheme, &literal(&format!("Trying {aim}."))));
    }
    section(ui, "Ways of seeing");
    for name in character.frames() {
        let frame = view.story.rulebook().pack.frames.iter().find(|frame| frame.name == name);
        label(ui, BODY, &format!("{}.", capitalised(frame.map_or(&name, |frame| &frame.description))));
    }
    if let Some(secret) = character.secret() {
        section(ui, "Secret");
        view.event_words(ui, secret);
        let knowing: Vec<_> = character.others().filter(|&other| world.knows(other, secret)).collect();
        let knowing = if knowing.is_empty() { "nobody else".into() } else { listed(knowing.into_iter().map(mention)) };
        view.tell(ui, SMALL, &format!("Known to {knowing}"));
    }
}

fn regards(ui: &mut Ui, view: View, who: Id) {
    let world = view.world;
    section(ui, &format!("What {} thinks of everyone", world.name(who)));
    let mut others: Vec<Id> = view.character(who).others().collect();
    others.sort_by_key(|&other| -world.charge(who, other));
    let (others, unknown): (Vec<Id>, Vec<Id>) = others.into_iter().partition(|&other| {
        world.impressions(who, other).next().is_some() || view.character(who).bonds_with(other).next().is_some()
    });
    for (other, pair) in others.into_iter().filter_map(|other| Some((other, world.relationship(who, other)?))) {
        scored(ui, world.charge(who, other), |ui| {
            view.tell(ui, BODY, &mention(other));
            view.character(who).bonds_with(other).for_each(|bond| _ = view.tell(ui, SMALL.quiet(), &bond));
            let strongest = world.impressions(who, other).max_by_key(|&held| world.score(held).abs());
            let more = world.impressions(who, other).count().saturating_sub(1);
            let why =
                strongest.map_or("no opinion yet".into(), |held| format!("“{}”", Impression::new(world, held).label()));
            let why = if more > 0 { format!("{why}, and {more} more") } else { why };
            view.tell(ui, SMALL.quiet(), &linked(pair, &why));
        });
    }
    if !unknown.is_empty() {
        let pair = |other| Some(linked(world.relationship(who, other)?, &mention(other)));
        view.tell(ui, SMALL, &format!("No opinion yet of {}", listed(unknown.into_iter().filter_map(pair))));
    }
}

fn knowledge(ui: &mut Ui, view: View, who: Id) {
    let (world, name) = (view.world, view.world.name(who));
    for (at, event) in view.character(who).hearsay().take(LISTED).enumerate() {
        if at == 0 {
            section(ui, &format!("What {name} has heard or guessed"));
        }
        let verdict = super::event::standing(view.event(event), who).unwrap_or_default();
        view.tell(ui, BODY.quiet(), &format!("{}: {verdict}", linked(event, &capitalised(&world.gist(event)))));
    }
    for (at, event) in view.character(who).blind_spots().take(LISTED).enumerate() {
        if at == 0 {
            section(ui, &format!("What {name} does not know"));
        }
        view.event_row(ui, event);
    }
}
