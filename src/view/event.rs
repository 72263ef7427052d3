//! An event: its line, who had a part in it, and who knows of it.

use super::{Character, Scene};
use crate::narrate::Text;
use crate::sift::value::Attr;
use crate::vocabulary::{Played, Tag, attr};
use crate::world::{Id, World};

/// When an event happened, as the players saw it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Backstory,
    Onstage,
    Offscreen,
}

/// How someone knows of an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Knowledge {
    Did,
    Witnessed,
    Overheard,
    /// Everyone knows of it.
    Common,
    BlamesWrongly(Id),
    BlamesRightly(Id),
    /// They know that it happened, but not who did it.
    BlamesNobody,
}

view! {
    /// Something that has happened.
    Event
}

impl<'a> Event<'a> {
    /// Each that the players may see, oldest first.
    pub fn ids(world: &'a World) -> impl DoubleEndedIterator<Item = Id> {
        world.shown_events()
    }

    pub fn all(world: &'a World) -> impl DoubleEndedIterator<Item = Self> {
        Event::ids(world).map(move |id| Event::new(world, id))
    }

    /// One of its parts, unless it is veiled.
    fn part(self, attr: Attr) -> Option<Id> {
        self.world.reference(self.id, attr).filter(|_| !self.world.is_veiled(self.id))
    }

    /// Its line.
    pub fn text(self) -> Text {
        self.world.telling(self.id).whole()
    }

    /// Its line without the colour.
    pub fn statement(self) -> Text {
        self.world.telling(self.id).statement
    }

    pub fn date(self) -> String {
        self.world.date(self.id)
    }

    /// Its line, after its date.
    pub fn dated_text(self) -> Text {
        let mut line = Text::from(&*format!("{}: ", self.date()));
        line.0.extend(self.text().0);
        line
    }

    /// The question that it puts to whoever writes it, which may be empty.
    pub fn prompt(self) -> Text {
        self.world.text(self.id, attr::ASK)
    }

    pub fn actor(self) -> Option<Id> {
        self.part(attr::ACTOR)
    }

    pub fn target(self) -> Option<Id> {
        self.part(attr::TARGET)
    }

    pub fn is_done_to(self, who: Id) -> bool {
        self.world.references(self.id, attr::TARGET).any(|target| target == who)
    }

    pub fn place(self) -> Option<Id> {
        self.part(attr::PLACE)
    }

    pub fn scene(self) -> Option<Scene<'a>> {
        self.world.reference(self.id, attr::SCENE).map(|scene| Scene::new(self.world, scene))
    }

    pub fn phase(self) -> Option<Phase> {
        match self.id {
            id if self.world.is(id, Played::Backstory) => Some(Phase::Backstory),
            id if self.world.is(id, Played::Onstage) => Some(Phase::Onstage),
            id if self.world.is(id, Played::Offscreen) => Some(Phase::Offscreen),
            _ => None,
        }
    }

    pub fn is_backstory(self) -> bool {
        self.phase() == Some(Phase::Backstory)
    }

    pub fn is_onstage(self) -> bool {
        self.phase() == Some(Phase::Onstage)
    }

    /// Whether it was played in a scene.
    pub fn is_turn(self) -> bool {
        self.is_onstage() && self.scene().is_some()
    }

    /// Whether it is its actor's secret.
    pub fn is_secret(self) -> bool {
        self.actor().is_some_and(|actor| Character::new(self.world, actor).secret() == Some(self.id))
    }

    /// Whether it happened only in its actor's mind.
    pub fn is_introspection(self) -> bool {
        self.world.is(self.id, Tag::Introspection)
    }

    pub fn tags(self) -> Vec<String> {
        self.world.words(self.id, attr::TAG)
    }

    /// The values that it upholds.
    pub fn upholds(self) -> Vec<String> {
        self.world.words(self.id, attr::UPHOLDS)
    }

    /// The values that it offends.
    pub fn offends(self) -> Vec<String> {
        self.world.words(self.id, attr::OFFENDS)
    }

    /// Why a model judged it as it did, in stored words.
    pub fn verdicts(self) -> Vec<String> {
        self.world.words(self.id, attr::VERDICT)
    }

    pub fn causes(self) -> impl DoubleEndedIterator<Item = Id> {
        self.world.shown_causes(self.id)
    }

    /// The threads that it moved on.
    pub fn threads(self) -> impl DoubleEndedIterator<Item = Id> {
        self.world.references(self.id, attr::ADVANCES)
    }

    /// The words of each milestone that it reached.
    pub fn milestones(self) -> impl Iterator<Item = Text> {
        self.world.references(self.id, attr::REACHES).map(move |milestone| self.world.text(milestone, attr::TEXT))
    }

    /// How `who` knows of it, if they do.
    pub fn known_to(self, who: Id) -> Option<Knowledge> {
        let (world, event, actor) = (self.world, self.id, self.actor());
        world.knows(who, event).then(|| match world.blamed_by(who, event) {
            _ if actor == Some(who) => Knowledge::Did,
            _ if world.references(event, attr::WITNESS).any(|each| each == who) => Knowledge::Witnessed,
            _ if world.references(event, attr::OVERHEARD_BY).any(|each| each == who) => Knowledge::Overheard,
            _ if world.saw(who, event) => Knowledge::Common,
            Some(suspect) if Some(suspect) != actor => Knowledge::BlamesWrongly(suspect),
            Some(suspect) => Knowledge::BlamesRightly(suspect),
            None => Knowledge::BlamesNobody,
        })
    }
}
