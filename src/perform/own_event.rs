//! An event that the players wrote. It has the facts of any other, so characters sift it and answer it alike.

use crate::pack::STRONGEST_IMPRESSION;
use crate::prose::Finder;
use crate::sift::value::Val;
use crate::vocabulary::{Kind, Tag, Unplayed, attr};
use crate::world::{Id, Impression, Phase, World, literal, mention};

const LONGEST_LINE: usize = 1000;

#[derive(Clone, Debug, PartialEq)]
pub struct OwnEvent {
    pub actor: Id,
    pub target: Option<Id>,
    /// What happens. The names in these three become links, and follow a renaming.
    pub line: String,
    /// What the actor did, to follow their name in later lines. It may be empty.
    pub did: String,
    /// The event as a thing. It may be empty.
    pub gist: String,
    /// Its kind, and with `private`, `hidden` or `public`, who knows of it.
    pub tags: Vec<String>,
    pub causes: Vec<Id>,
    /// Each holder, whom it is of, and its score.
    pub impressions: Vec<(Id, Id, i64)>,
}

impl Default for OwnEvent {
    fn default() -> OwnEvent {
        let (target, line, did, gist, tags, causes, impressions) = Default::default();
        OwnEvent { actor: Id::STORY, target, line, did, gist, tags, causes, impressions }
    }
}

/// Typed words as stored ones, with a mention for each character's name.
pub fn with_mentions(world: &World, typed: &str) -> String {
    let typed = typed.split_whitespace().collect::<Vec<_>>().join(" ");
    let places = |who: Id| Finder::name(&world.name(who)).find(&typed).into_iter().map(move |at| (at, who));
    let mut found: Vec<_> = world.all(Kind::Character).flat_map(places).collect();
    found.sort_by_key(|(at, _)| (at.start, std::cmp::Reverse(at.end)));
    let (mut stored, mut done) = (String::new(), 0);
    for (at, who) in found {
        if at.start >= done {
            stored.extend([literal(&typed[done..at.start]), mention(who)]);
            done = at.end;
        }
    }
    stored + &literal(&typed[done..])
}

/// A line that the players have typed, as stored words, or why it cannot be one.
pub fn own_line(world: &World, typed: &str) -> Result<String, String> {
    match typed.trim().chars().count() {
        0 => Err("say what happens".into()),
        1..=LONGEST_LINE => Ok(with_mentions(world, typed)),
        _ => Err(format!("a line has at most {LONGEST_LINE} letters; the rest can go in the prose under it")),
    }
}

impl OwnEvent {
    pub fn check(&self, world: &World) -> Result<(), String> {
        let is_sound = |&(holder, of, score): &(Id, Id, i64)| {
            world.relationship(holder, of).is_some()
                && (1..=STRONGEST_IMPRESSION as u64).contains(&score.unsigned_abs())
        };
        let problems = [
            (
                !self.target.iter().chain([&self.actor]).all(|&who| world.is(who, Kind::Character)),
                "choose who does it".into(),
            ),
            (self.target == Some(self.actor), "it is done to somebody else, or to nobody".into()),
            (!self.causes.iter().all(|&cause| world.is(cause, Kind::Event)), "a cause is an earlier event".into()),
            (
                !self.impressions.iter().all(is_sound),
                format!("an impression is of somebody else, and scores up to {STRONGEST_IMPRESSION}"),
            ),
        ];
        problems.into_iter().find(|problem| problem.0).map_or(Ok(()), |problem| Err(problem.1))?;
        let others = [&self.did, &self.gist].into_iter().filter(|words| !words.trim().is_empty());
        [&self.line].into_iter().chain(others).try_for_each(|words| own_line(world, words).map(drop))
    }

    pub fn enact(&self, world: &mut World, phase: Phase) -> Id {
        self.enact_in(world, phase, world.open_scene().filter(|_| phase == Phase::Onstage))
    }

    /// In a scene that is over, nobody is moved, and it is seen by those who were in that.
    pub fn enact_in(&self, world: &mut World, phase: Phase, scene: Option<Id>) -> Id {
        let (is_onstage, stage) = (
            scene.is_some() && scene == world.open_scene(),
            scene.and_then(|scene| world.reference(scene, attr::PLACE)),
        );
        let here = stage.filter(|_| is_onstage);
        here.into_iter().for_each(|stage| world.relocate(self.actor, stage, None));
        let tags: Vec<Val> = self.tags.iter().map(|tag| world.word(tag)).collect();
        let at_hand = self.target.filter(|&who| here.is_none() || world.reference(who, attr::PLACE) == here);
        let mut witnesses = world.witnesses(self.actor, at_hand, here, |tag| tags.contains(&tag.val()));
        let is_open = ![Tag::Hidden, Tag::Private].iter().any(|tag| tags.contains(&tag.val()));
        witnesses.extend(
            scene.filter(|_| is_open && !is_onstage).into_iter().flat_map(|scene| world.references(scene, attr::CAST)),
        );

        let mut facts = vec![(attr::EVENT_TYPE, Unplayed::OwnEvent.val()), (attr::PHASE, phase.word().val())];
        facts.extend([(attr::TIME, Val::int(world.time())), (attr::ACTOR, self.actor.val())]);
        let single = [(attr::TARGET, self.target), (attr::PLACE, stage), (attr::SCENE, scene)];
        facts.extend(single.into_iter().filter_map(|(attr, id)| Some((attr, id?.val()))));
        facts.extend(tags.iter().map(|&tag| (attr::TAG, tag)));
        facts.extend(self.causes.iter().map(|cause| (attr::CAUSE, cause.val())));
        facts.extend(witnesses.iter().map(|who| (attr::WITNESS, who.val())));
        facts.extend(self.target.map(|target| (attr::CHARGE, Val::int(world.charge(self.actor, target)))));
        if let Phase::Backstory { years_ago } = phase {
            facts.push((attr::YEARS_AGO, Val::int(years_ago)));
        }
        for (attr, typed) in [
            (attr::TEXT, &*self.line),
            (attr::PLAIN, &self.line),
            (attr::DID, self.did.trim_end_matches(['.', ' '])),
            (attr::GIST, &self.gist),
        ] {
            facts.extend((!typed.trim().is_empty()).then(|| (attr, world.word(&with_mentions(world, typed)))));
        }
        for &(holder, of, score) in &self.impressions {
            let way = if score > 0 { attr::RAISES } else { attr::LOWERS };
            facts.extend(world.relationship(holder, of).map(|pair| (way, pair.val())));
        }
        let force = self.impressions.iter().map(|impression| impression.2.abs()).max().unwrap_or_default();
        let this = world.create(Kind::Event, facts.into_iter().chain([(attr::FORCE, Val::int(force))]));

        // It would not be a cause, nor leave an impression, if they knew nothing of it.
        for &cause in &self.causes {
            if !world.knows(self.actor, cause) {
                world.believe(self.actor, cause, world.reference(cause, attr::ACTOR), this);
            }
        }
        for &(holder, of, score) in &self.impressions {
            let label =
                if of == self.actor { world.did(this) } else { format!("was the occasion of {}", world.gist(this)) };
            world.believe(holder, this, Some(self.actor), this);
            let impression = Impression { holder, of, score, about: this, heard_from: None, reading: false };
            world.impress(&impression, world.word(&label), this);
        }
        if is_onstage {
            world.overhear(this);
            world.mark_recent(this, phase);
        }
        this
    }
}
