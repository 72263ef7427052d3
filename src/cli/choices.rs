//! The flags that choose among the game's own enums, which know nothing of the command line.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::export::{Format, Lines, Offscreen, Options, Version};
use crate::narrate::listed;
use crate::simulation::Refusal;
use crate::story::Picking;
use crate::vocabulary::Kind;
use crate::world::{Id, World};

/// A value, its names with the usual one first, and its help.
type Choice<T> = (T, &'static [&'static str], &'static str);

pub const FORMATS: &[Choice<Format>] = &[
    (Format::Md, &["md", "markdown"], "Markdown"),
    (Format::Txt, &["txt", "text"], "Plain text"),
    (Format::Docx, &["docx", "word"], "A Word document"),
    (Format::Epub, &["epub"], "An e-book"),
    (Format::Html, &["html", "htm"], "One web page, with portraits and the reasons for what happened"),
    (Format::Jsonl, &["jsonl"], "The chronicle: every entity, as `sift` reads it"),
];
pub const PICKINGS: &[Choice<Picking>] =
    &[(Picking::Top, &["top"], "The first of the five"), (Picking::Random, &["random"], "Any of the five")];
const LINES: &[Choice<Lines>] = &[
    (Lines::All, &["all"], "Each, above its prose"),
    (Lines::Unwritten, &["unwritten"], "Only those with no prose"),
    (Lines::Plain, &["plain"], "Your own story: only plain statements, and only where there is no prose"),
    (Lines::None, &["none"], "None"),
];
const OFFSCREEN: &[Choice<Offscreen>] = &[
    (Offscreen::All, &["all"], "Every one"),
    (Offscreen::Reported, &["reported"], "Those that are on the page"),
    (Offscreen::None, &["none"], "Only those that have prose"),
];

pub fn named<T: Copy>(choices: &[Choice<T>], typed: &str) -> Option<T> {
    choices.iter().find(|choice| choice.1.iter().any(|name| name.eq_ignore_ascii_case(typed))).map(|choice| choice.0)
}

pub fn one_of<T: Copy + Send + Sync>(choices: &'static [Choice<T>]) -> impl TypedValueParser<Value = T> {
    let values = choices.iter().map(|(_, names, help)| PossibleValue::new(names[0]).aliases(&names[1..]).help(*help));
    PossibleValuesParser::new(values).try_map(|typed| named(choices, &typed).ok_or("that is none of the choices"))
}

#[derive(clap::Args)]
pub struct Contents {
    /// Which of the game's lines to show
    #[arg(long, value_parser = one_of(LINES), ignore_case = true, default_value = "all")]
    lines: Lines,
    /// Which offscreen events to show
    #[arg(long, value_parser = one_of(OFFSCREEN), ignore_case = true, default_value = "reported")]
    offscreen: Offscreen,
    /// Say who wrote each passage
    #[arg(long)]
    credits: bool,
    /// Add an appendix on the cast: their secrets, and what they came to think of each other
    #[arg(long)]
    appendix: bool,
    /// Tell it in short, in the beats that most follows from
    #[arg(long)]
    synopsis: bool,
    /// Tell it as this character believes it, wrong guesses included
    #[arg(long = "as", value_name = "NAME", conflicts_with = "synopsis")]
    believer: Option<String>,
}

impl Contents {
    pub fn options(self, world: &World) -> Result<Options, Refusal> {
        let Contents { lines, offscreen, credits, appendix, synopsis, believer } = self;
        let version = match believer {
            None if synopsis => Version::Synopsis,
            None => Version::Whole,
            Some(typed) => {
                let is_it = |&who: &Id| {
                    who.to_string() == typed || world.name(who).to_lowercase() == typed.trim().to_lowercase()
                };
                let names = || listed(world.all(Kind::Character).map(|who| world.name(who)));
                let who = world.all(Kind::Character).find(is_it);
                Version::Believed(
                    who.ok_or_else(|| Refusal(format!("nobody is called `{typed}`; the cast are {}", names())))?,
                )
            }
        };
        Ok(Options { version, lines, offscreen, credits, appendix })
    }
}
