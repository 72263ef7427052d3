//! What a search of the world looks through.

use super::{Character, Event};
use crate::world::{Id, World, k};

/// The words of an entity, and who and what is in it.
pub struct Searchable {
    pub words: String,
    pub involved: Vec<Id>,
}

impl Searchable {
    pub fn of(world: &World, id: Id) -> Searchable {
        let plain =
            [k::SURNAME, k::ROLE, k::TRAIT, k::VALUE, k::FRAME, k::KIND, k::STATE, k::TAG, k::UPHOLDS, k::OFFENDS];
        let mut words: Vec<String> =
            plain.into_iter().chain([k::EVENT_TYPE, k::PHASE]).flat_map(|attr| world.words(id, attr)).collect();
        let parts = [k::ACTOR, k::SOURCE, k::TARGET, k::CONTRIBUTOR, k::CAST, k::HOLDER];
        let mut involved: Vec<Id> = parts.into_iter().flat_map(|attr| world.references(id, attr)).chain([id]).collect();
        let mut texts = vec![
            world.text(id, k::NAME),
            Event::new(world, id).text(),
            world.text(id, k::QUESTION),
            world.text(id, k::WISH),
        ];
        if let (true, &[a, b, ..]) = (world.is(id, k::RELATIONSHIP), &involved[..]) {
            texts.extend(world.impressions(a, b).chain(world.impressions(b, a)).map(|held| world.text(held, k::LABEL)));
            words.extend(world.relationship(b, a).into_iter().flat_map(|back| world.words(back, k::ROLE)));
        } else {
            involved.extend(texts.iter().flat_map(|text| &text.0).filter_map(|segment| segment.link));
        }
        if world.is(id, k::INSTITUTION) {
            involved.extend(Character::all(world).filter(|who| who.memberships().any(|of| of == id)).map(|who| who.id));
        }
        words.extend(texts.iter().map(ToString::to_string));
        words.extend(involved.iter().filter(|&&who| world.is(who, k::CHARACTER)).map(|&who| world.name(who)));
        Searchable { words: words.join(" "), involved }
    }
}
