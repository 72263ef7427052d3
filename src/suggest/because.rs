//! The reason under an idea, where it adds something to the line.

use crate::narrate::{Beat, Text, Voice, Wording};
use crate::vocabulary::{Kind, Played, Tag, attr};
use crate::world::{Id, Occasion, World, mention};

/// The past that motivates a deed, in a clause. It is the past as the actor has it, who may blame the wrong person.
pub(super) fn because(world: &World, occasion: &Occasion, wording: &Wording, beat: &Beat) -> Text {
    let (deed, actor) = (occasion.deed, occasion.deed.actor());
    if deed.is_beat() || deed.causes.iter().any(|&cause| world.is_veiled(cause)) {
        return Text::default();
    }
    if let Some(template) = &occasion.action.because {
        let reason = world.render(&format!("because {}", wording.bind(template, Voice::Line)));
        let is_cited = reason.0.iter().any(|segment| segment.link.is_some_and(|id| beat.cites.contains(&id)));
        return if is_cited { Text::default() } else { unless_said(world, reason, beat) };
    }
    let bound = || {
        occasion
            .action
            .when
            .columns
            .iter()
            .zip(&deed.row)
            .filter(|(column, _)| column.reference)
            .filter_map(|(_, &value)| Id::of(value))
    };
    let held = bound().find(|&id| world.is(id, Kind::Impression) && world.reference(id, attr::SOURCE) == Some(actor));
    let (event, who, did) = match (occasion.read(), held, deed.causes.last()) {
        (None, Some(held), _) => (
            world.reference(held, attr::ABOUT),
            world.reference(held, attr::TARGET),
            world.stored(held, attr::LABEL).into(),
        ),
        (Some(event), ..) | (None, None, Some(&event)) => {
            (Some(event), world.blamed_by(actor, event), world.did(event))
        }
        (None, None, None) => return Text::default(),
    };
    if event.is_some_and(|event| beat.cites.contains(&world.deed_behind(event))) {
        return Text::default();
    }
    let when = event
        .filter(|&event| world.is(event, Played::Backstory) && !world.is(event, Tag::Stance))
        .map(|event| format!(", {}", wording.when(event)))
        .unwrap_or_default();
    let reason = world.render(&match (who, event) {
        (Some(who), Some(event)) if !world.saw(actor, event) => {
            format!("because {} believes that {} {did}{when}", mention(actor), mention(who))
        }
        (Some(who), _) => format!("because {} {did}{when}", mention(who)),
        (None, event) => format!("because of {}{when}", event.map(|event| world.gist(event)).unwrap_or_default()),
    });
    unless_said(world, reason, beat)
}

/// Nothing, if the line has most of a reason's longer words.
fn unless_said(world: &World, reason: Text, beat: &Beat) -> Text {
    let (line, words) = (world.render(&beat.text).to_string().to_lowercase(), reason.to_string().to_lowercase());
    let stems = words.split(|c: char| !c.is_alphabetic()).skip(1).filter_map(|word| word.get(..4));
    let (said, new): (Vec<_>, Vec<_>) = stems.partition(|stem| line.contains(stem));
    if said.len() > 2 * new.len() { Text::default() } else { reason }
}
