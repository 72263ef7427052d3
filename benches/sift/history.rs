//! A random history: a cast in a ring, each of whom deals with their four nearest neighbours.

use serde_json::json;
use talesift::sift::{Chronicle, Value};

/// Each kind of event, whether it has a target, and its tags.
const KINDS: [(&str, bool, &[&str]); 14] = [
    ("arrive", false, &[]),
    ("depart", false, &[]),
    ("brood", false, &["inner"]),
    ("work", false, &["project"]),
    ("welcome", true, &["friendly"]),
    ("chat", true, &["friendly"]),
    ("praise", true, &["friendly", "public"]),
    ("help", true, &["friendly", "project"]),
    ("apologize", true, &["friendly", "amends"]),
    ("snub", true, &["unfriendly"]),
    ("mock", true, &["unfriendly", "harm", "public"]),
    ("sabotage", true, &["unfriendly", "harm", "project", "major"]),
    ("flirt", true, &["romantic"]),
    ("rebuff", true, &["romantic", "unfriendly"]),
];
/// How far back an event's cause may lie.
const RECENT: u32 = 20;

pub struct Event {
    pub id: u32,
    pub kind: &'static str,
    pub tags: &'static [&'static str],
    pub actor: u32,
    pub target: Option<u32>,
    pub cause: Option<u32>,
}

impl Event {
    pub fn facts(&self) -> Vec<(&'static str, Value)> {
        let words = [("type", "event"), ("eventType", self.kind)].into_iter();
        let words = words.chain(self.tags.iter().map(|&tag| ("tag", tag))).map(|(name, word)| (name, word.into()));
        let ids = [("actor", Some(self.actor)), ("target", self.target), ("cause", self.cause)];
        words.chain(ids.into_iter().filter_map(|(name, id)| Some((name, id?.into())))).collect()
    }
}

pub struct History {
    /// Whether each of the cast values loyalty. Their ids count from zero.
    pub loyal: Vec<bool>,
    pub events: Vec<Event>,
}

impl History {
    pub fn new(events: u32, cast: u32) -> History {
        let mut state = 1_u64;
        let mut below = |n: u32| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (((state >> 32) * u64::from(n)) >> 32) as u32
        };
        let loyal = (0..cast).map(|who| who == 0 || below(100) < 36).collect();
        let event = |id: u32| {
            let ((kind, social, tags), actor) = (KINDS[below(14) as usize], below(cast));
            let target = social.then(|| (actor + [cast - 2, cast - 1, 1, 2][below(4) as usize]) % cast);
            let cause = (id > cast && below(10) < 7).then(|| id - 1 - below(RECENT.min(id - cast)));
            Event { id, kind, tags, actor, target, cause }
        };
        History { loyal, events: (cast..cast + events).map(event).collect() }
    }

    /// The cast and the first `events` events, each with its id.
    fn entities(&self, events: usize) -> impl Iterator<Item = (u32, Vec<(&'static str, Value)>)> {
        let person =
            |loyal| vec![("type", "character".into()), ("value", if loyal { "loyalty" } else { "comfort" }.into())];
        let cast = (0..).zip(self.loyal.iter().copied().map(person));
        cast.chain(self.events[..events].iter().map(|event| (event.id, event.facts())))
    }

    pub fn chronicle(&self, events: usize) -> Chronicle {
        let mut chronicle = Chronicle::new();
        self.entities(events).for_each(|(id, facts)| _ = chronicle.add(id.into(), facts).unwrap());
        chronicle
    }

    /// All of it as JSON Lines.
    pub fn log(&self) -> String {
        let line = |(id, facts): (u32, Vec<(&str, Value)>)| {
            let mut row = json!({ "id": id });
            for same in facts.chunk_by(|a, b| a.0 == b.0) {
                let values: Vec<_> = same.iter().map(|fact| &fact.1).collect();
                row[same[0].0] = if values.len() == 1 { json!(values[0]) } else { json!(values) };
            }
            format!("{row}\n")
        };
        self.entities(self.events.len()).map(line).collect()
    }
}
