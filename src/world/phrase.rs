//! Stored words, and how they are rendered.
//!
//! A line is stored with its mentions still open: `⟦7⟧ takes ⟦7.their⟧ time`. So a link can be drawn for each, and a
//! character can be given another name or other pronouns. A mention is `⟦[^]id[.form][~doer]⟧`: `^` asks for a
//! capital, and `~` lets a pronoun fall back to the name where it would be unclear. `⟦id.(⟧ … ⟦id.)⟧` links words, and
//! `⟦⟦⟧` is the bracket itself.

use std::collections::HashSet;
use std::fmt;

use super::{Id, World, k};
use crate::sift::value::Attr;

/// Names may mention things that have names, but not without end.
const DEEPEST_NAME: usize = 3;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Segment {
    pub text: String,
    pub link: Option<Id>,
}

/// Words as a reader sees them, with what they link to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Text(pub Vec<Segment>);

impl Text {
    fn push(&mut self, text: &str, link: Option<Id>) {
        match self.0.last_mut() {
            Some(last) if last.link == link => last.text.push_str(text),
            _ if text.is_empty() => {}
            _ => self.0.push(Segment { text: text.into(), link }),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Text {
        let mut plain = Text::default();
        plain.push(text, None);
        plain
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|segment| f.write_str(&segment.text))
    }
}

/// The stored form of an entity's name.
pub fn mention(id: Id) -> String {
    format!("⟦{id}⟧")
}

/// The stored form of words that the players typed, in which nothing is a mention.
pub fn literal(typed: &str) -> String {
    typed.replace('⟦', "⟦⟦⟧")
}

/// Gives stored words, or plain ones, a capital.
pub fn capitalised(words: &str) -> String {
    let mut chars = words.chars();
    match chars.next() {
        Some('⟦') if !chars.as_str().starts_with(['^', '⟦']) => format!("⟦^{}", chars.as_str()),
        Some(quote @ ('“' | '‘')) => format!("{quote}{}", capitalised(chars.as_str())),
        first => first.into_iter().flat_map(char::to_uppercase).chain(chars).collect(),
    }
}

/// Small numbers as a book would print them.
pub fn in_words(n: i64) -> String {
    const WORDS: &str = "no one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty";
    usize::try_from(n).ok().and_then(|n| WORDS.split(' ').nth(n)).map_or_else(|| n.to_string(), String::from)
}

/// "A", "A and B", "A, B and C".
pub fn listed(items: impl IntoIterator<Item = String>) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} and {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

fn pronoun(set: &str, form: &str) -> Option<&'static str> {
    let forms = match form {
        "they" => ["she", "he", "they", "it"],
        "them" => ["her", "him", "them", "it"],
        "their" => ["her", "his", "their", "its"],
        "theirs" => ["hers", "his", "theirs", "its"],
        "themself" => ["herself", "himself", "themself", "itself"],
        _ => return None,
    };
    Some(forms[["she", "he", "they"].iter().position(|known| *known == set).unwrap_or(3)])
}

struct Renderer<'a> {
    world: &'a World,
    text: Text,
    named: Vec<Id>,
    /// Those whose last mention was a name, and so takes a singular verb.
    by_name: Vec<Id>,
    linking: Vec<Id>,
    capital: bool,
    /// Whether the last word was "they", which a recalled deed such as "was ashamed" must agree with.
    after_they: bool,
}

impl Renderer<'_> {
    fn write(&mut self, words: &str, link: Option<Id>) {
        let (verb, rest) = words.trim_start().split_once(' ').unwrap_or_default();
        let plurals = [("is", "are"), ("was", "were"), ("has", "have"), ("does", "do")];
        let plural = plurals.iter().find(|plural| self.after_they && plural.0 == verb);
        let agreed =
            plural.map(|plural| format!("{}{} {rest}", &words[..words.len() - words.trim_start().len()], plural.1));
        let words = agreed.as_deref().unwrap_or(words);
        self.after_they &= words.trim().is_empty();
        if !words.is_empty() {
            let capital = std::mem::take(&mut self.capital).then(|| capitalised(words));
            self.text.push(capital.as_deref().unwrap_or(words), self.linking.first().copied().or(link));
        }
    }

    fn render(&mut self, mut stored: &str, depth: usize) {
        while let Some((before, rest)) = stored.split_once('⟦')
            && let Some((mention, after)) = rest.split_once('⟧')
        {
            self.write(before, None);
            if mention == "⟦" {
                self.write(mention, None);
            } else if self.mention(mention, depth).is_none() {
                self.write(&format!("⟦{mention}⟧"), None);
            }
            stored = after;
        }
        self.write(stored, None);
    }

    fn mention(&mut self, mention: &str, depth: usize) -> Option<()> {
        let (mention, doer) = mention
            .split_once('~')
            .map_or((mention, None), |(mention, doer)| (mention, Some(doer.parse().ok().map(Id))));
        let (id, form) = mention.split_once('.').unwrap_or((mention, ""));
        self.capital |= id.starts_with('^');
        let id = Id(id.trim_start_matches('^').parse::<u32>().ok()?.into());
        let set = self.world.stored(id, k::PRONOUNS);
        let alike =
            |other: &Id| *other != id && Some(Some(*other)) != doer && self.world.stored(*other, k::PRONOUNS) == set;
        let clear = doer.is_none() || self.named.contains(&id) && !self.named.iter().any(alike);
        match form {
            "(" => self.linking.push(id),
            ")" => _ = self.linking.pop(),
            "surname"
                if let surname = self.world.stored(id, k::SURNAME)
                    && !surname.is_empty() =>
            {
                self.write(&surname, Some(id));
            }
            _ if let Some((one, many)) = form.split_once('/') => {
                self.write(if set == "they" && !self.by_name.contains(&id) { many } else { one }, None);
            }
            _ if let Some(word) = pronoun(&set, form).filter(|_| clear || form == "themself") => {
                self.by_name.retain(|&other| other != id);
                self.write(word, None);
                self.after_they = word == "they";
            }
            _ => {
                self.name(id, depth);
                self.write(if form.starts_with("their") { "’s" } else { "" }, None);
            }
        }
        Some(())
    }

    fn name(&mut self, id: Id, depth: usize) {
        let name = self.world.stored(id, k::NAME);
        self.linking.push(id);
        match &*name {
            "" => self.write("someone", None),
            // A character's name may be the players' own words, so it is never searched for mentions.
            _ if depth == DEEPEST_NAME || self.world.is(id, k::CHARACTER) => self.write(&name, None),
            _ => self.render(&name, depth + 1),
        }
        self.linking.pop();
        self.named.push(id);
        self.by_name.push(id);
    }
}

impl World {
    pub fn render(&self, stored: &str) -> Text {
        let mut renderer = Renderer {
            world: self,
            text: Text::default(),
            named: vec![],
            by_name: vec![],
            linking: vec![],
            capital: false,
            after_they: false,
        };
        renderer.render(stored, 0);
        renderer.text
    }

    /// An attribute that holds words, such as `text` or `label`, as a reader sees it.
    pub fn text(&self, id: Id, attr: Attr) -> Text {
        self.render(&self.stored(id, attr))
    }

    pub fn name(&self, id: Id) -> String {
        self.render(&mention(id)).to_string()
    }

    /// What an event's actor did, as stored words that follow a name.
    pub fn did(&self, event: Id) -> String {
        match self.stored(event, k::DID) {
            did if did.is_empty() => format!("brought about {}", self.gist(event)),
            did => did.into(),
        }
    }

    /// An event as a thing, in stored words.
    pub fn gist(&self, event: Id) -> String {
        match self.stored(event, k::GIST) {
            gist if gist.is_empty() => {
                format!("that business of {}’s", self.reference(event, k::ACTOR).map(mention).unwrap_or_default())
            }
            gist => gist.into(),
        }
    }

    /// A sentence on each event that a line speaks of and that is not among those `told`, which it then joins.
    pub fn reminders(&self, event: Id, told: &mut HashSet<Id>) -> Vec<String> {
        told.insert(event);
        let mentioned = self.text(event, k::TEXT).0.into_iter().filter_map(|segment| segment.link);
        let reminder = |earlier: Id| {
            let Some(doer) = self.reference(earlier, k::ACTOR).map(mention) else {
                return self.text(earlier, k::TEXT).to_string();
            };
            let when = self.int(earlier, k::YEARS_AGO).map_or("Earlier".into(), |years| capitalised(&years_ago(years)));
            self.render(&format!("{when}, {doer} {}.", self.did(earlier))).to_string()
        };
        mentioned.filter(|&id| self.is(id, k::EVENT) && told.insert(id)).map(reminder).collect()
    }

    /// A character in a line: "Odile Varga, professor. Proud and blunt. Wants the Harkness Chair."
    pub fn introduction(&self, who: Id) -> Text {
        let spaced = |attr| self.words(who, attr).into_iter().map(|word| word.replace('-', " "));
        let name = format!("{} {}", mention(who), self.stored(who, k::SURNAME));
        let wish = self.words(who, k::WISH).into_iter().map(|wish| format!("Wants {wish}"));
        let sentences =
            [format!("{}, {}", name.trim_end(), listed(spaced(k::ROLE))), capitalised(&listed(spaced(k::TRAIT)))]
                .into_iter()
                .chain(wish);
        self.render(&sentences.filter(|words| !words.is_empty()).map(|words| words + ".").collect::<Vec<_>>().join(" "))
    }

    /// Where and when a scene is, and how the clock stands: "The library, on Friday night. The road is still shut."
    pub fn scene_setting(&self, scene: Id) -> Text {
        let place = self.reference(scene, k::PLACE).map(mention);
        let when_and_where = place.into_iter().chain(self.words(scene, k::HOUR)).collect::<Vec<_>>().join(", ");
        self.render(format!("{}. {}", capitalised(&when_and_where), self.stored(scene, k::NOTE)).trim_end())
    }

    /// When an event was, for a card: "Six years ago", "Scene 3", "Meanwhile, in scene 3".
    pub fn date(&self, event: Id) -> String {
        let scene = self.reference(event, k::SCENE).and_then(|scene| self.int(scene, k::NUMBER));
        match (self.int(event, k::YEARS_AGO), scene) {
            (Some(years), _) => capitalised(&years_ago(years)),
            (_, Some(scene)) if self.has(event, k::PHASE, k::OFFSCREEN) => format!("Meanwhile, in scene {scene}"),
            (_, Some(scene)) => format!("Scene {scene}"),
            _ => "Afterwards".into(),
        }
    }
}

pub(super) fn years_ago(years: i64) -> String {
    match years {
        0 => "a few months ago".into(),
        1 => "last year".into(),
        _ => format!("{} years ago", in_words(years)),
    }
}
