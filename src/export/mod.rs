//! A story as a document: Markdown, plain text, a book in three formats, or the chronicle of all its facts.

mod chronicle;
mod commonmark;
mod docx;
mod epub;
mod html;
mod language;
mod manuscript;
mod map;
mod markdown;
mod markup;
mod paragraph;
mod plain;

pub use chronicle::chronicle;
pub use markup::escaped;

pub use self::manuscript::{Block, Manuscript, Phrase};
use crate::story::Story;
use crate::world::Id;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Format {
    /// Markdown.
    #[default]
    Md,
    /// Plain text.
    Txt,
    /// A Word document.
    Docx,
    /// An e-book.
    Epub,
    /// One web page, with portraits and the reasons for what happened.
    Html,
    /// The chronicle: every entity, as `sift` reads it.
    Jsonl,
}

impl Format {
    /// Each with its ending and its name.
    pub const ALL: [(Format, &str, &str); 6] = [
        (Format::Md, "md", "Markdown"),
        (Format::Txt, "txt", "Plain text"),
        (Format::Docx, "docx", "Word"),
        (Format::Epub, "epub", "E-book"),
        (Format::Html, "html", "Web page"),
        (Format::Jsonl, "jsonl", "Chronicle of all facts"),
    ];

    pub fn ending(self) -> &'static str {
        Format::ALL[self as usize].1
    }

    pub fn is_text(self) -> bool {
        !matches!(self, Format::Docx | Format::Epub)
    }
}

/// Which of the game's lines a manuscript shows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Lines {
    /// Each, above its prose.
    #[default]
    All,
    /// Only those that have no prose.
    Unwritten,
    /// The players' own story: where they wrote no prose, the plain statement, and nothing else of the game's.
    Plain,
    /// None: the prose alone.
    None,
}

/// Which offscreen events a manuscript shows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Offscreen {
    /// Every one.
    All,
    /// Those that "Meanwhile" told of.
    #[default]
    Reported,
    /// None, but for those that have prose.
    None,
}

/// Which story a manuscript tells.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Version {
    #[default]
    Whole,
    Synopsis,
    /// As one character believes it.
    Believed(Id),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Options {
    pub version: Version,
    /// Which of the game's lines to show
    pub lines: Lines,
    /// Which offscreen events to show
    pub offscreen: Offscreen,
    /// Say who wrote each passage
    pub credits: bool,
    /// Add an appendix on the cast: their secrets, and what they came to think of each other
    pub appendix: bool,
}

impl Options {
    /// The players' prose, with a plain statement only where they wrote none.
    pub const OUR_STORY: Options = Options {
        version: Version::Whole,
        lines: Lines::Plain,
        offscreen: Offscreen::Reported,
        credits: false,
        appendix: false,
    };
}

pub fn export(story: &Story, format: Format, options: Options) -> Vec<u8> {
    let manuscript = || Manuscript::of(story, options);
    match format {
        Format::Md => markdown::write(&manuscript().blocks).into(),
        Format::Txt => plain::write(&manuscript().blocks).into(),
        Format::Docx => docx::write(&manuscript()),
        Format::Epub => epub::write(story, &manuscript()),
        Format::Html => html::write(story, &manuscript()).into(),
        Format::Jsonl => chronicle(story).into(),
    }
}
