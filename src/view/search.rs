//! What a search of the world looks through.

use super::{Character, Event};
use crate::vocabulary::{Kind, attr};
use crate::world::{Id, World};

/// The words of an entity, and who and what is in it.
pub struct Searchable {
    pub words: String,
    pub involved: Vec<Id>,
}

impl Searchable {
    pub fn of(world: &World, id: Id) -> Searchable {
        let plain = [
            attr::SURNAME,
            attr::ROLE,
            attr::TRAIT,
            attr::VALUE,
            attr::FRAME,
            attr::KIND,
            attr::STATE,
            attr::TAG,
            attr::UPHOLDS,
            attr::OFFENDS,
        ];
        let mut words: Vec<String> =
            plain.into_iter().chain([attr::EVENT_TYPE, attr::PHASE]).flat_map(|attr| world.words(id, attr)).collect();
        let parts = [attr::ACTOR, attr::SOURCE, attr::TARGET, attr::CONTRIBUTOR, attr::CAST, attr::HOLDER];
        let mut involved: Vec<Id> = parts.into_iter().flat_map(|attr| world.references(id, attr)).chain([id]).collect();
        let mut texts = vec![
            world.text(id, attr::NAME),
            Event::new(world, id).text(),
            world.text(id, attr::QUESTION),
            world.text(id, attr::WISH),
        ];
        if let (true, &[a, b, ..]) = (world.is(id, Kind::Relationship), &involved[..]) {
            texts.extend(
                world.impressions(a, b).chain(world.impressions(b, a)).map(|held| world.text(held, attr::LABEL)),
            );
            words.extend(world.relationship(b, a).into_iter().flat_map(|back| world.words(back, attr::ROLE)));
        } else {
            involved.extend(texts.iter().flat_map(|text| &text.0).filter_map(|segment| segment.link));
        }
        if world.is(id, Kind::Institution) {
            involved.extend(Character::all(world).filter(|who| who.memberships().any(|of| of == id)).map(|who| who.id));
        }
        words.extend(texts.iter().map(ToString::to_string));
        words.extend(involved.iter().filter(|&&who| world.is(who, Kind::Character)).map(|&who| world.name(who)));
        Searchable { words: words.join(" "), involved }
    }
}
