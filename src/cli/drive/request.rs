//! What another program can ask of a story, as it is written in JSON.

use serde::Deserialize;

use crate::pack::Grade;
use crate::story::{Command, Field};
use crate::vocabulary;
use crate::world::Id;

/// An id, in the range that a story's can have.
#[derive(Clone, Copy, Deserialize)]
pub struct Number(u32);

impl Number {
    pub fn id(self) -> Id {
        Id(self.0.into())
    }
}

pub fn ids(numbers: Vec<Number>) -> Vec<Id> {
    numbers.into_iter().map(Number::id).collect()
}

fn yes() -> bool {
    true
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Request {
    Offer {},
    Search {
        text: String,
        #[serde(default)]
        page: usize,
    },
    Pick {
        number: usize,
        #[serde(default)]
        search: String,
        #[serde(default)]
        page: usize,
        grades: Option<Vec<Grade>>,
        #[serde(default)]
        reason: String,
    },
    Page {},
    EarlierWords {},
    Sift {
        rules: String,
    },

    Write {
        at: Number,
        text: String,
        field: Option<Field>,
    },
    Narrate {
        at: Number,
        text: String,
    },
    Replace {
        find: String,
        with: String,
        #[serde(default)]
        match_case: bool,
        #[serde(default)]
        whole_words: bool,
    },
    AddPassage {
        after: Option<Number>,
        recalls: Option<Number>,
    },
    Strike {
        at: Number,
    },
    Reword {
        at: Number,
        text: String,
    },
    Remove {
        at: Number,
        /// Whether it goes out of the world too, and not only off the page.
        #[serde(default)]
        world: bool,
    },
    Move {
        at: Number,
        after: Number,
    },
    Outline {},
    Pin {
        number: usize,
        #[serde(default)]
        search: String,
    },
    Unpin {
        pin: Number,
    },
    PlayPinned {
        pin: Number,
    },
    Ways {
        ways: Vec<Way>,
    },
    Own {
        who: Number,
        player: Option<usize>,
    },
    PrivateAim {
        player: usize,
        goal: String,
    },
    Veto {
        player: usize,
        number: usize,
    },
    Suspect {
        player: usize,
        who: Number,
    },
    AcceptSpelling {
        word: String,
    },
    Colour {
        on: bool,
    },
    Language {
        tag: String,
    },

    Undo {},
    Redo {},
    WhatIf {
        before: Option<Number>,
        #[serde(default)]
        name: String,
    },
    Switch {
        branch: usize,
    },
    NameBranch {
        branch: usize,
        name: String,
    },
    DropBranch {
        branch: usize,
    },

    OpenScene {
        cast: Option<Vec<Number>>,
        place: Option<Number>,
        goals: Option<Vec<String>>,
        hour: Option<usize>,
    },
    Recast {
        cast: Vec<Number>,
    },
    EndScene {},
    EndStory {},
    PlayOn {},

    Goals {
        goals: Vec<String>,
    },
    Lead {
        who: Number,
    },
    Length {
        length: Length,
    },
    Weigh {
        goal: Number,
        weight: Weight,
    },
    Pause {
        goal: Number,
        #[serde(default = "yes")]
        paused: bool,
    },
    Ban {
        action: String,
        #[serde(default = "yes")]
        banned: bool,
    },
    Avoid {
        tag: String,
        #[serde(default = "yes")]
        avoided: bool,
    },

    Rename {
        who: Number,
        name: Option<String>,
        surname: Option<String>,
    },
    Character {
        who: Option<Number>,
        sheet: Sheet,
    },
    Arrive {
        sheet: Sheet,
        line: String,
        #[serde(default)]
        ties: Vec<(Number, i64, String)>,
    },
    Relate {
        holder: Number,
        of: Number,
        roles: Option<[Vec<String>; 2]>,
        #[serde(default)]
        forgotten: Vec<Number>,
        feeling: Option<(i64, String)>,
    },
    Invent {
        actor: Number,
        target: Option<Number>,
        line: String,
        #[serde(default)]
        did: String,
        #[serde(default)]
        gist: String,
        #[serde(default)]
        tags: Vec<String>,
        #[serde(default)]
        causes: Vec<Number>,
        #[serde(default)]
        impressions: Vec<(Number, Number, i64)>,
        /// An earlier place on the page to put it in at.
        after: Option<Number>,
    },
    Add {
        #[serde(default)]
        rules: String,
        actions: String,
        /// Each with its name, its place or holder, and whether it is fixed.
        #[serde(default)]
        things: Vec<(String, Number, bool)>,
    },
    Premise {
        text: String,
    },
    Furnish {
        kind: Furnishing,
        name: String,
        at: Option<Number>,
    },
    WriteOut {
        what: Number,
    },
    Players {
        names: Vec<String>,
    },
    PassPen {},
}

#[derive(Clone, Copy, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Length {
    Short,
    Evening,
    OpenEnded,
}

impl From<Length> for Command {
    fn from(length: Length) -> Command {
        Command::SetLength(
            [Some(vocabulary::Length::Short), None, Some(vocabulary::Length::OpenEnded)][length as usize],
        )
    }
}

/// In the order of `WayToPlay::ALL`.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Way {
    Framing,
    OwnCharacters,
    PrivateAims,
    Veto,
}

/// In the order of `story::Furnishing::KINDS`.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Furnishing {
    Place,
    Item,
    Institution,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Weight {
    Less,
    Usual,
    More,
}

/// What is left out stays as it is.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sheet {
    pub name: Option<String>,
    pub surname: Option<String>,
    pub pronouns: Option<String>,
    pub age: Option<i64>,
    pub role: Option<String>,
    pub wish: Option<String>,
    pub secret: Option<String>,
    pub traits: Option<Vec<String>>,
    pub values: Option<Vec<String>>,
    pub frames: Option<Vec<String>>,
    pub portrait: Option<u16>,
}

impl Sheet {
    pub fn over(self, old: crate::world::Sheet) -> crate::world::Sheet {
        crate::world::Sheet {
            name: self.name.unwrap_or(old.name),
            surname: self.surname.unwrap_or(old.surname),
            pronouns: self.pronouns.unwrap_or(old.pronouns),
            age: self.age.unwrap_or(old.age),
            role: self.role.unwrap_or(old.role),
            wish: self.wish.unwrap_or(old.wish),
            secret: self.secret.unwrap_or(old.secret),
            traits: self.traits.unwrap_or(old.traits),
            values: self.values.unwrap_or(old.values),
            frames: self.frames.unwrap_or(old.frames),
            portrait: self.portrait.map_or(old.portrait, usize::from),
        }
    }
}
