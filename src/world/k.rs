//! The game's own attributes and words. Every world interns them first, so that they can be constants.

use crate::sift::value::{Attr, Symbols};

macro_rules! keys {
    ($($name:ident $text:literal,)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Order { $($name,)* }
        $(pub const $name: Attr = Attr(Order::$name as u32);)*

        pub(super) fn intern(symbols: &mut Symbols) {
            $(assert_eq!(symbols.attr($text), $name);)*
        }
    };
}

keys! {
    TYPE "type", NAME "name", SURNAME "surname", PRONOUNS "pronouns", ROLE "role", TRAIT "trait", VALUE "value",
    FRAME "frame", WANT "want", WISH "wish", SECRET "secret", MEMBER_OF "member-of", PLACE "place", AGE "age",
    GONE "gone", SOURCE "source", TARGET "target", CHARGE "charge", SCORE "score", LABEL "label", CAUSE "cause",
    UNTIL "until", ABOUT "about", HEARD_FROM "heard-from", HOLDER "holder", BLAMES "blames", BLAMED "blamed",
    KIND "kind", STATE "state", CONTRIBUTOR "contributor", EVENT_TYPE "eventType", OUTCOME "outcome", ACTOR "actor",
    TAG "tag", UPHOLDS "upholds", OFFENDS "offends", WITNESS "witness", TIME "time", SCENE "scene", PHASE "phase",
    TEXT "text", DID "did", GIST "gist", ASK "ask", LINE "line", RECENT "recent", YEARS_AGO "years-ago",
    RAISES "raises", LOWERS "lowers", FORCE "force", INCRIMINATES "incriminates", CLEARS "clears",
    INFORMS "informs", REVEALS "reveals", CHANGES "changes", ADVANCES "advances", CLOSES "closes",
    QUESTION "question", CAST "cast", BEAT "beat", STEP "step", TOUCHED "touched", NUMBER "number", HOUR "hour",
    NOTE "note", TURNS "turns", HOURS_LEFT "hours-left", PREMISE "premise", SCENARIO "scenario", ENDED "ended",
    SEARCH "search", SLOT "slot", STORY "story", CHARACTER "character", RELATIONSHIP "relationship",
    IMPRESSION "impression", PAST_IMPRESSION "past-impression", BELIEF "belief", INSTITUTION "institution",
    PROJECT "project", ITEM "item", THREAD "thread", EVENT "event", GOAL "goal", BACKSTORY "backstory",
    ONSTAGE "onstage", OFFSCREEN "offscreen", PUBLIC "public", PRIVATE "private", HIDDEN "hidden", ABSENT "absent",
    INTROSPECTION "introspection", TURNING_POINT "turning-point", EPILOGUE "epilogue", OPEN "open", CLOSED "closed",
    LAPSED "lapsed", LAST "last", LATELY "lately", OPENING "opening", WEIGHT "weight", PAUSED "paused", BANNED "banned",
    AVOIDED "avoided", PORTRAIT "portrait", PASSAGE "passage", RECALLS "recalls", OWN_EVENT "own-event",
    SPELLING "spelling", REPORTED "reported", REGION "region", TERRAIN "terrain", SIZE "size",
    ROUGHNESS "roughness", DENSITY "density", PURPOSE "purpose", HAUNT "haunt", REMOTE "remote", WAY "way", FROM "from",
    TO "to", DIRECTION "direction", BLOCKED "blocked", KEY "key", STAY "stay", STAYER "stayer", AT "at", LOUD "loud",
    OVERHEARD_BY "overheard-by", GROUND "ground", STANCE "stance", OWNER "owner", DESCRIPTION "description",
    MILESTONE "milestone", REACHED "reached", REACHES "reaches", WORST_GRADE "worst-grade", VERDICT "verdict",
    CONDITION "condition", ADDITION "addition", RULES "rules", ACTIONS "actions", LANGUAGE "language",
}
