//! A character's card: who they are, what they think of everyone, what they know, and their past.

use eframe::egui::{Align2, Sense, Ui, UiBuilder, vec2};

use super::entry::{full_name, spaced};
use super::relationship::bonds;
use crate::app::desk::{CharacterForm, Dialog};
use crate::app::order::Order;
use crate::app::parts::scored;
use crate::app::theme::{BODY, HEADING, SMALL};
use crate::app::view::{View, linked};
use crate::app::widgets::{action, label, label_at, section, section_with};
use crate::world::{Id, capitalised, k, listed, mention};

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
    let is_in = |&event: &Id| [k::ACTOR, k::TARGET].iter().any(|&part| world.entity(event).has(part, who.val()));
    world.all(k::EVENT).rev().filter(is_in).take(LISTED).for_each(|event| view.event_row(ui, event));
}

fn portrait(ui: &mut Ui, view: View, who: Id) {
    let world = view.world;
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 96.0), Sense::hover());
    view.paint_face(ui, who, rect.center(), 96.0);
    if let Some((_, mood)) = view.lore.face(who) {
        label_at(ui, rect.right_top(), Align2::RIGHT_TOP, SMALL, &format!("Feels {}", mood.word()), 100.0);
    }
    let change = action(&mut ui.new_child(UiBuilder::new().max_rect(rect)), "Change…");
    if change.accessible_name(format!("Change {}", world.name(who))).clicked() {
        view.ask(Order::Raise(Dialog::Character(CharacterForm::new(view.story, Some(who)))));
    }
    label(ui, HEADING.centred(), &full_name(world, who));
    let mut facts = vec![spaced(world, who, k::ROLE)];
    facts.extend(world.words(who, k::AGE));
    facts.push(world.render(&format!("⟦{who}.they⟧/⟦{who}.them⟧")).to_string());
    label(ui, SMALL.centred(), &facts.join(" · "));
}

fn nature(ui: &mut Ui, view: View, who: Id) {
    let world = view.world;
    let some = |lead: &str, items: Vec<String>| (!items.is_empty()).then(|| format!("{lead}{}.", listed(items)));
    let plain = |attr| world.words(who, attr).iter().map(|word| word.replace('-', " ")).collect();
    let named = |attr| world.references(who, attr).map(mention).collect();
    let sentences = [
        some("", plain(k::TRAIT)),
        some("Values ", plain(k::VALUE)),
        some("Wants ", world.words(who, k::WISH)),
        some("Belongs to ", named(k::MEMBER_OF)),
        some("Is now in ", named(k::PLACE)),
        world.reference(who, k::UNTIL).map(|event| linked(event, "Has left the story.")),
    ];
    view.tell(ui, BODY, &sentences.into_iter().flatten().map(|each| capitalised(&each)).collect::<Vec<_>>().join(" "));
    section(ui, "Ways of seeing");
    for name in world.words(who, k::FRAME) {
        let frame = view.story.setting().pack.frames.iter().find(|frame| frame.name == name);
        label(ui, BODY, &format!("{}.", capitalised(frame.map_or(&name, |frame| &frame.description))));
    }
    if let Some(secret) = world.reference(who, k::SECRET) {
        section(ui, "Secret");
        view.event_words(ui, secret);
        let knowing: Vec<_> =
            world.all(k::CHARACTER).filter(|&other| other != who && world.knows(other, secret)).collect();
        let knowing = if knowing.is_empty() { "nobody else".into() } else { listed(knowing.into_iter().map(mention)) };
        view.tell(ui, SMALL, &format!("Known to {knowing}"));
    }
}

fn regards(ui: &mut Ui, view: View, who: Id) {
    let world = view.world;
    section(ui, &format!("What {} thinks of everyone", world.name(who)));
    let mut others: Vec<Id> = world.all(k::CHARACTER).filter(|&other| other != who).collect();
    others.sort_by_key(|&other| -world.charge(who, other));
    let (others, unknown): (Vec<Id>, Vec<Id>) = others.into_iter().partition(|&other| {
        world.impressions(who, other).next().is_some() || bonds(world, who, other).next().is_some()
    });
    for (other, pair) in others.into_iter().filter_map(|other| Some((other, world.relationship(who, other)?))) {
        scored(ui, world.charge(who, other), |ui| {
            view.tell(ui, BODY, &mention(other));
            bonds(world, who, other).for_each(|bond| _ = view.tell(ui, SMALL.quiet(), &bond));
            let strongest = world.impressions(who, other).max_by_key(|&held| world.score(held).abs());
            let more = world.impressions(who, other).count().saturating_sub(1);
            let why = strongest.map_or("no opinion yet".into(), |held| format!("“{}”", world.text(held, k::LABEL)));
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
    let beliefs = world.all(k::BELIEF).rev().filter(|&belief| world.entity(belief).has(k::HOLDER, who.val()));
    for (at, event) in beliefs.filter_map(|belief| world.reference(belief, k::ABOUT)).take(LISTED).enumerate() {
        if at == 0 {
            section(ui, &format!("What {name} has heard or guessed"));
        }
        let verdict = super::event::standing(world, who, event).unwrap_or_default();
        view.tell(ui, BODY.quiet(), &format!("{}: {verdict}", linked(event, &capitalised(&world.gist(event)))));
    }
    let is_secret =
        |event: Id| world.reference(event, k::ACTOR).is_some_and(|by| world.reference(by, k::SECRET) == Some(event));
    let matters = |event: Id| world.entity(event).has(k::TARGET, who.val()) || is_secret(event);
    let is_deed = |event: Id| !world.has(event, k::TAG, k::INTROSPECTION);
    let unknown =
        world.all(k::EVENT).rev().filter(|&event| matters(event) && is_deed(event) && !world.knows(who, event));
    for (at, event) in unknown.take(LISTED).enumerate() {
        if at == 0 {
            section(ui, &format!("What {name} does not know"));
        }
        view.event_row(ui, event);
    }
}
