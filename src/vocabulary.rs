//! The game's own words: the attributes that it gives, and the kinds, tags and states that it acts on. Every world
//! interns them first, so that they can be constants.

use crate::sift::facts::Fact;
use crate::sift::value::{Attr, Symbols, Val};

/// What has an attribute.
#[derive(Clone, Copy, PartialEq)]
enum Owner {
    /// The game gives it to events. An event also keeps each variable of its action, so none may have this name.
    Event,
    /// An action's variable, which the game reads.
    Role,
    Other,
}

#[derive(Clone, Copy, PartialEq)]
enum Holds {
    Text,
    Number,
    Truth,
    Entity,
    Texts,
    Entities,
}

macro_rules! vocabulary {
    (
        attributes { $($owner:ident: $($name:ident $text:literal $holds:ident),*;)* }
        $($(#[$doc:meta])* $set:ident under $under:ident { $($variant:ident $word:literal),* $(,)? })*
    ) => {
        const ATTRIBUTES: &[(&str, Owner, Holds)] = &[$($(($text, Owner::$owner, Holds::$holds),)*)*];
        /// In the order in which they are interned. A word may come twice.
        const WORDS: &[&str] = &[$($($text,)*)* $($($word,)*)*];

        pub mod attr {
            use super::{Attr, number};
            $($(pub const $name: Attr = Attr(number($text));)*)*
        }

        $(
            $(#[$doc])*
            #[derive(Clone, Copy, Debug, PartialEq, Eq)]
            pub enum $set { $($variant,)* }

            impl $set {
                pub const fn val(self) -> Val {
                    match self { $($set::$variant => const { Attr(number($word)).val() },)* }
                }

                pub fn of(value: Val) -> Option<$set> {
                    [$($set::$variant),*].into_iter().find(|known| known.val() == value)
                }

                pub const fn word(self) -> &'static str {
                    match self { $($set::$variant => $word,)* }
                }
            }

            impl Label for $set {
                #[inline]
                fn fact(self) -> Fact {
                    (attr::$under, self.val())
                }
            }
        )*
    };
}

/// A word that belongs under one attribute.
pub trait Label: Copy {
    fn fact(self) -> Fact;
}

vocabulary! {
    attributes {
        Event: TYPE "type" Text, NAME "name" Text, EVENT_TYPE "eventType" Text, OUTCOME "outcome" Text, TAG "tag" Texts,
            UPHOLDS "upholds" Texts, OFFENDS "offends" Texts, FRAME "frame" Text, CAUSE "cause" Entity,
            WITNESS "witness" Entities, OVERHEARD_BY "overheard-by" Entity, PLACE "place" Entity, SCENE "scene" Entity,
            TIME "time" Number, YEARS_AGO "years-ago" Number, HOUR "hour" Text, PHASE "phase" Text,
            RECENT "recent" Texts, REPORTED "reported" Truth, CHARGE "charge" Number, FORCE "force" Number;
        Event: TEXT "text" Text, DID "did" Text, GIST "gist" Text, ASK "ask" Text, LINE "line" Text,
            VERDICT "verdict" Text, PLAIN "plain" Text, COLOUR "line-colour" Text, RECAP "line-recap" Text,
            CITES "line-cites" Entities, NOUN "line-noun" Text, TOLD_AT "told-at" Number, TOLD_TIMES "told-times" Number;
        Event: RAISES "raises" Entities, LOWERS "lowers" Entities, INCRIMINATES "incriminates" Entities,
            CLEARS "clears" Entities, INFORMS "informs" Entities, REVEALS "reveals" Entities, CHANGES "changes" Entities,
            ADVANCES "advances" Entities, CLOSES "closes" Entities, REACHES "reaches" Entity;
        Role: ACTOR "actor" Entity, TARGET "target" Entity, ABOUT "about" Entity, PROJECT "project" Entity,
            ITEM "item" Entity, WINNER "winner" Entity;
        // The story and its scenes.
        Other: PREMISE "premise" Text, SCENARIO "scenario" Text, NUMBER "number" Number, HOURS_LEFT "hours-left" Number,
            OPENING "opening" Entities, BANNED "banned" Text, AVOIDED "avoided" Text, SPELLING "spelling" Text,
            LANGUAGE "language" Text, ENDED "ended" Truth, NOTE "note" Text, TURNS "turns" Number,
            RECALLS "recalls" Number, RULES "rules" Text, ACTIONS "actions" Text, PLAIN_ONLY "plain-only" Truth,
            SPINE "spine" Entity, CLOCK_AT "clock-at" Number, STORY_LENGTH "story-length" Text, TALLY "scene-tally" Text,
            STAKE "stake-kind" Text, SIDE "stake-side" Texts;
        // Characters and their minds.
        Other: SURNAME "surname" Text, PRONOUNS "pronouns" Text, ROLE "role" Text, TRAIT "trait" Texts,
            VALUE "value" Texts, WANT "want" Text, WISH "wish" Text, FIRST_WISH "first-wish" Text, SECRET "secret" Entity, AGE "age" Number,
            MEMBER_OF "member-of" Entities, PORTRAIT "portrait" Number, GONE "gone" Truth, CONDITION "condition" Text,
            WORST_GRADE "worst-grade" Text, SOURCE "source" Entity, SCORE "score" Number, LABEL "label" Text,
            UNTIL "until" Entity, HEARD_FROM "heard-from" Entity, HOLDER "holder" Entity, BLAMES "blames" Entity,
            BLAMED "blamed" Entity;
        // Threads and goals.
        Other: QUESTION "question" Text, CAST "cast" Entities, BEAT "beat" Entities, STEP "step" Number,
            STATE "state" Text, SEARCH "search" Text, WEIGHT "weight" Number, PAUSED "paused" Truth,
            STAGE "stage" Number, MILESTONE "milestone" Text, LAST_BEAT "last-beat" Entity, SCHEMER "schemer" Entity,
            SUMMARY "thread-summary" Text, DUE_BY "due-by" Number;
        // What the players have revised, pinned and arranged between them.
        Other: REWORDED "line-reworded" Truth, OFF_PAGE "off-page" Truth, PINNED "pinned-action" Text,
            PINNED_OUTCOME "pinned-outcome" Text, PINNED_ACTOR "pinned-actor" Entity, PINNED_TARGET "pinned-target" Entity,
            PINNED_CAUSES "pinned-causes" Entities, WAYS "ways-to-play" Texts, PLAYER "own-to-player" Number,
            VETOED "vetoed" Texts, VETOED_BY "vetoed-by" Number;
        // The events that a scenario tells.
        Other: CUE_LINE "cue-line" Text, CUE_DID "cue-did" Text, CUE_BY "cue-by" Entity, CUE_TO "cue-to" Entity,
            CUE_MANNER "cue-manner" Text, CUE_PLACE "cue-place" Entity, CUE_HOLDING "cue-holding" Entity,
            CUE_NEEDS "cue-needs" Entity, CUE_NEEDED "cue-needed" Text, CUE_AFTER "cue-after" Entity, CUE_GIVES "cue-gives" Entity,
            CUE_GAINER "cue-gainer" Entity, CUE_LEAVES "cue-leaves" Entity, CUE_LEFT "cue-left" Text;
        // Mysteries.
        Other: SEALED "sealed" Truth, CRIME "crime" Entity, SUSPECT "suspect" Entity, BEARS_ON "bears-on" Text,
            POINTS_AT "points-at" Entity, WITHDRAWS "withdraws" Entity, NAMED_BY "named-by-player" Number;
        // Plots.
        Other: IN_PLOT "in-plot" Entity, PLOT_PART "plot-part" Text, PLOT_STEP "plot-step" Text, PLOT_MARKS "plot-marks" Texts,
            PLOT_EPISODE "plot-episode" Entity, PLOT_FINALE "plot-finale" Entity, EPISODES_DONE "episodes-done" Number,
            EPISODES_LEFT "episodes-left" Number, EPISODE_PLACE "episode-place" Entity, EPISODE_HOUR "episode-hour" Number,
            RULES_OUT "rules-out" Entities;
        // Places and things.
        Other: KIND "kind" Text, CONTRIBUTOR "contributor" Entities, REGION "region" Entity, TERRAIN "terrain" Text,
            SIZE "size" Number, ROUGHNESS "roughness" Number, DENSITY "density" Number, PURPOSE "purpose" Text,
            HAUNT "haunt" Text, REMOTE "remote" Truth, FROM "from" Entity, TO "to" Entity, DIRECTION "direction" Text,
            BLOCKED "blocked" Truth, KEY "key" Entity, STAYER "stayer" Entity, AT "at" Entity, GROUND "ground" Entity,
            OWNER "owner" Entity, DESCRIPTION "description" Text, PLURAL "plural" Truth;
    }
    /// What an entity is.
    Kind under TYPE {
        Story "story", Character "character", Relationship "relationship", Impression "impression",
        PastImpression "past-impression", Belief "belief", Institution "institution", Project "project", Item "item",
        Place "place", Region "region", Way "way", Stay "stay", Stance "stance", Scene "scene", Event "event",
        Thread "thread", Goal "goal", Milestone "milestone", Passage "passage", Addition "addition",
        Plot "plot-line", Pin "pinned-idea", Unmade "unmade-event", Told "told-event",
    }
    /// The tags that the game itself acts on or gives.
    Tag under TAG {
        Public "public", Private "private", Hidden "hidden", Absent "absent", Loud "loud", TurningPoint "turning-point",
        Introspection "introspection", Epilogue "epilogue", Stance "stance", Finale "finale", Secret "secret",
        Veiled "veiled", Clue "clue", Solution "solution",
    }
    /// What a plot is to its story.
    PlotPart under PLOT_PART { Main "main", Side "side", Goal "goal" }
    /// Where in the telling an event happened.
    Played under PHASE { Backstory "backstory", Onstage "onstage", Offscreen "offscreen" }
    /// How a thread or a milestone stands.
    State under STATE { Open "open", Closed "closed", Lapsed "lapsed", Reached "reached" }
    /// How recent an event is.
    Recent under RECENT { Last "last", Scene "scene", Lately "lately" }
    /// How long the players want the story to be, if not an evening.
    Length under STORY_LENGTH { Short "short", OpenEnded "open-ended" }
    /// How two players share the story, beside taking turns.
    WayToPlay under WAYS { Framing "framing", OwnCharacters "own-characters", PrivateAims "private-aims", Veto "veto" }
    /// What a clue bears on.
    Aspect under BEARS_ON { Motive "motive", Means "means", Opportunity "opportunity" }
    /// The events that no action makes.
    Unplayed under EVENT_TYPE { OwnEvent "own-event" }
}

const fn is_same(a: &str, b: &str) -> bool {
    let (a, b, mut at) = (a.as_bytes(), b.as_bytes(), 0);
    while at < a.len() && at < b.len() && a[at] == b[at] {
        at += 1;
    }
    at == a.len() && at == b.len()
}

/// How many different words are interned before this one.
const fn number(word: &str) -> u32 {
    let (mut at, mut before) = (0, 0);
    while !is_same(WORDS[at], word) {
        // No attribute comes twice, so only the other words need be looked for among those before them.
        let (mut earlier, mut is_new) = (0, true);
        while at >= ATTRIBUTES.len() && earlier < at {
            is_new &= !is_same(WORDS[earlier], WORDS[at]);
            earlier += 1;
        }
        (at, before) = (at + 1, before + is_new as u32);
    }
    before
}

pub fn intern(symbols: &mut Symbols) {
    WORDS.iter().for_each(|word| _ = symbols.attr(word));
    debug_assert_eq!(symbols.text(Unplayed::OwnEvent.word()), Unplayed::OwnEvent.val());
}

fn names(wanted: impl Fn(Owner, Holds) -> bool) -> impl Iterator<Item = &'static str> {
    ATTRIBUTES.iter().filter(move |each| wanted(each.1, each.2)).map(|each| each.0)
}

/// The names that no variable of an action may have. `?act` is the candidate in a goal.
pub fn reserved() -> impl Iterator<Item = &'static str> {
    names(|owner, _| owner == Owner::Event).chain(["id", "act"])
}

/// The attributes whose values are entities.
pub fn references() -> impl Iterator<Item = &'static str> {
    names(|_, holds| matches!(holds, Holds::Entity | Holds::Entities))
}

/// Every attribute that the game gives, and what a placeholder can follow as if it were one.
pub fn attributes() -> impl Iterator<Item = &'static str> {
    names(|_, _| true).chain(["id", "act", "whereabouts", "doing"])
}

/// Whether a chronicle always gives an attribute as a list, so that a reader need not check.
pub fn is_list(attr: Attr) -> bool {
    ATTRIBUTES.get(attr.0 as usize).is_some_and(|each| matches!(each.2, Holds::Texts | Holds::Entities))
}

/// Whether an attribute's values are plain numbers, which are not to be taken for ids.
pub fn is_number(attr: Attr) -> bool {
    ATTRIBUTES.get(attr.0 as usize).is_some_and(|each| each.2 == Holds::Number)
}
