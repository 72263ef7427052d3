//! What a scenario or the players have written out: a past, as events like any other, and events that are yet to come.

use super::Simulation;
use crate::pack::Happened;
use crate::perform::{OwnEvent, with_mentions};
use crate::prose::Finder;
use crate::sift::value::Val;
use crate::vocabulary::{Kind, Tag, attr};
use crate::world::{Id, Phase};

impl Simulation {
    pub(super) fn named(&self, name: &str) -> Option<Id> {
        self.world.all(Kind::Character).find(|&who| self.world.name(who) == name)
    }

    pub(super) fn recall(&mut self, Happened { who, to, did, kind, years_ago }: &Happened) -> Option<()> {
        let ((tags, score), actor, target) = (kind.nature(), self.named(who)?, self.named(to)?);
        let is_avoided = |tag: &&str| self.world.entity(Id::STORY).has(attr::AVOIDED, self.world.word(tag));
        let event = OwnEvent {
            actor,
            target: Some(target),
            line: format!("{who} {did}."),
            did: did.clone(),
            tags: tags.iter().map(|&tag| tag.into()).collect(),
            impressions: vec![(target, actor, score)],
            ..OwnEvent::default()
        };
        let event = (!tags.iter().any(is_avoided))
            .then(|| event.enact(&mut self.world, Phase::Backstory { years_ago: *years_ago }))?;
        self.follow(event, None);
        Some(())
    }

    /// Makes an entity of each event that the scenario tells, for the pack's actions to play.
    pub(super) fn cue_events(&mut self) {
        let (pack, name) = (self.rulebook.pack.clone(), &self.rulebook.scenario().name);
        let Some(scenario) = pack.scenario(name) else { return };
        let people: Vec<_> = scenario.characters.iter().map(|fixed| self.named(&fixed.name)).collect();
        let (world, mut cues) = (&mut self.world, Vec::<Id>::new());
        let places: Vec<Id> = world.all(Kind::Place).collect();
        let called = |name: &str| world.all(Kind::Item).find(|&thing| world.stored(thing, attr::NAME) == name);
        let things: Vec<_> = scenario.things.iter().map(|thing| called(&thing.name)).collect();
        for (event, number) in scenario.events.iter().zip(1..) {
            let thing = |pair: &Option<(usize, String)>| things[pair.as_ref()?.0];
            let parts = [
                (attr::CUE_BY, people[event.who]),
                (attr::CUE_TO, event.to.and_then(|at| people[at])),
                (attr::CUE_PLACE, places.get(event.place).copied()),
                (attr::CUE_HOLDING, event.holding.and_then(|at| things[at])),
                (attr::CUE_NEEDS, thing(&event.needs)),
                (attr::CUE_AFTER, event.after.and_then(|at| cues.get(at).copied())),
                (attr::CUE_GIVES, event.gives.and_then(|gift| things[gift.0])),
                (attr::CUE_GAINER, event.gives.and_then(|gift| people[gift.1])),
                (attr::CUE_LEAVES, thing(&event.leaves)),
            ];
            let words = [
                (attr::CUE_LINE, Some(with_mentions(world, event.line.trim_end_matches('.')))),
                (attr::CUE_DID, Some(with_mentions(world, &event.did)).filter(|did| !did.is_empty())),
                (attr::CUE_MANNER, Some(format!("{:?}", event.manner).to_lowercase())),
                (attr::CUE_NEEDED, event.needs.clone().map(|pair| pair.1)),
                (attr::CUE_LEFT, event.leaves.clone().map(|pair| pair.1)),
            ];
            let mut facts = vec![(attr::NUMBER, Val::int(number))];
            facts.extend(parts.into_iter().filter_map(|(attr, id)| Some((attr, id?.val()))));
            facts.extend(words.into_iter().filter_map(|(attr, words)| Some((attr, world.word(&words?)))));
            cues.push(world.create(Kind::Told, facts));
        }
    }

    /// Gives someone a secret in place of any that they have. It has no date, since it may be something that is still so.
    pub(crate) fn keep_secret(&mut self, who: Id, typed: &str) {
        let name = self.world.name(who);
        let did = after_a_name(typed, &name, |word| self.named(word).is_some());
        let secret = (!did.is_empty()).then(|| {
            let (line, gist) = (format!("{name} {did}."), format!("{name}’s secret"));
            let tags = [Tag::Secret, Tag::Hidden].map(|tag| tag.word().into()).into();
            OwnEvent { actor: who, line, did, gist, tags, ..OwnEvent::default() }
                .enact(&mut self.world, Phase::Backstory { years_ago: 0 })
        });
        self.world.set(who, attr::SECRET, secret.map(Id::val));
        if let Some(secret) = secret {
            self.world.set(secret, attr::YEARS_AGO, []);
            self.follow(secret, None);
        }
    }
}

/// A secret as it would follow its owner's name, however it was typed: "She has spent the wages.", "a gambling debt".
fn after_a_name(typed: &str, name: &str, is_name: impl Fn(&str) -> bool) -> String {
    let typed = crate::pack::typeset(typed.trim().trim_end_matches('.'));
    let (first, rest) = typed.split_once(' ').unwrap_or((&typed, ""));
    match &*first.to_lowercase() {
        "" => String::new(),
        _ if let Some(rest) = typed.strip_prefix(name).and_then(|rest| rest.strip_prefix(' ')) => rest.into(),
        "she" | "he" | "xe" | "ze" => rest.into(),
        article @ ("a" | "an" | "the") => format!("is hiding {article} {rest}"),
        lower @ ("they" | "i" | "my" | "her" | "his" | "their") => {
            format!("is hiding the fact that {} {rest}", if lower == "i" { "I" } else { lower })
        }
        _ if is_name(first) || !Finder::name(name).find(first).is_empty() => format!("is hiding the fact that {typed}"),
        lower => format!("{lower} {rest}").trim_end().into(),
    }
}
