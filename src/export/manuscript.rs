//! A story in reading order, before any format has a say.

use super::language::Language;
use super::{Lines, Offscreen, Options, Version};
use crate::narrate::{Telling, in_words, listed};
use crate::prose::Finder;
use crate::story::{Entry, Field, Passage, Story};
use crate::vocabulary::{Kind, Played, attr};
use crate::world::{Id, World, capitalised, mention};

/// The game's words and then the players', which may be in another language. Either may be empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Phrase {
    pub game: String,
    pub own: String,
}

impl Phrase {
    fn new(game: &str, own: &str) -> Phrase {
        Phrase { game: game.into(), own: own.into() }
    }

    /// The title of the story or of a scene, after some words of the game's.
    fn title(before: &str, story: &Story, of: Id) -> Phrase {
        match story.words(of, Field::Title).trim() {
            "" => Phrase::new(&format!("{before}{}", story.title(of)), ""),
            own => Phrase::new(before, own),
        }
    }

    pub fn text(&self) -> String {
        format!("{}{}", self.game, self.own)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    Title(Phrase),
    Byline(Phrase),
    Heading(Phrase),
    Subheading(String),
    /// The game's words, and the colour that is set apart after them, which may be empty.
    Line(String, String),
    /// A character's name, and what is said of them.
    Person(Id, String, String),
    /// The players' words, as they typed them.
    Prose(String),
    /// Who wrote the prose before it.
    Credit(Phrase),
    /// The event that the blocks before it tell of.
    Cause(Id),
}

pub struct Manuscript {
    pub title: String,
    /// Empty if the players gave no names.
    pub authors: Vec<String>,
    pub language: Language,
    pub blocks: Vec<Block>,
}

impl Manuscript {
    pub fn of(story: &Story, options: Options) -> Manuscript {
        let is_named = story.players().iter().zip(1..).all(|(name, number)| *name != format!("Player {number}"));
        let authors = if is_named { story.players().to_vec() } else { Vec::new() };
        let mut book = Manuscript {
            title: story.title(Id::STORY),
            authors,
            language: Language(story.language()),
            blocks: Vec::new(),
        };
        if options.version != Version::Whole {
            book.shorten(story, options.version);
            return book;
        }
        let (world, mut waiting, mut scenes) = (story.world(), None, 0);
        for entry in story.outline(options.offscreen == Offscreen::All) {
            match entry {
                Entry::Opening => book.open(story, options),
                Entry::Scene(scene) => {
                    scenes += 1;
                    let number = capitalised(&in_words(scenes));
                    book.blocks.push(Block::Heading(Phrase::title(&format!("{number}: "), story, scene)));
                    let setting = (options.lines != Lines::Plain).then(|| world.scene_setting(scene).to_string());
                    book.blocks.extend(words(story, options, scene, (setting.unwrap_or_default(), String::new())));
                    waiting = None;
                }
                // A heading waits for something to stand under it.
                Entry::Meanwhile => waiting = Some(Block::Subheading("Meanwhile".into())),
                Entry::Afterwards => waiting = Some(Block::Heading(Phrase::new("Afterwards", ""))),
                Entry::Passage(each) => {
                    let blocks = passage(story, options, each);
                    book.blocks.extend(waiting.take_if(|_| !blocks.is_empty()).into_iter().chain(blocks));
                }
            }
        }
        if !matches!(options.lines, Lines::Plain | Lines::None) || options.appendix {
            let aims = story.private_aims().into_iter().map(|words| Block::Line(words, String::new()));
            book.blocks.extend(aims.enumerate().flat_map(|(at, aim)| {
                (at == 0).then(|| Block::Heading(Phrase::new("Our private aims", ""))).into_iter().chain([aim])
            }));
        }
        if story.has_ended() && options.lines != Lines::None {
            book.drop_idle_cast(world);
        }
        if options.appendix {
            book.blocks.push(Block::Heading(Phrase::new("Appendix: the cast", "")));
            book.blocks.extend(world.all(Kind::Character).map(|who| person(world, who, &account(story, who))));
        }
        book
    }

    /// Leaves out of the list of the cast anyone whom no line or passage names.
    fn drop_idle_cast(&mut self, world: &World) {
        let names = |block: &Block, name: &Finder| match block {
            Block::Line(statement, colour) => [statement, colour].iter().any(|words| !name.find(words).is_empty()),
            Block::Prose(prose) => !name.find(prose).is_empty(),
            _ => false,
        };
        let is_idle = |who: &Id| {
            let name = Finder::name(&world.name(*who));
            !self.blocks.iter().any(|block| names(block, &name))
        };
        let idle: Vec<Id> = world.all(Kind::Character).filter(is_idle).collect();
        self.blocks.retain(|block| !matches!(block, Block::Person(who, ..) if idle.contains(who)));
    }

    fn shorten(&mut self, story: &Story, version: Version) {
        let world = story.world();
        let (heading, opening, paragraphs) = match version {
            Version::Believed(who) => (
                format!("As {} believes it", world.name(who)),
                Some(world.introduction(who)),
                story.as_believed_by(who),
            ),
            _ => ("Synopsis".into(), world.central_question(), story.synopsis()),
        };
        self.blocks
            .extend([Block::Title(Phrase::title("", story, Id::STORY)), Block::Heading(Phrase::new(&heading, ""))]);
        let opening =
            [Some(world.text(Id::STORY, attr::PREMISE)), opening].into_iter().flatten().map(|words| words.to_string());
        self.blocks.extend(
            opening.chain(paragraphs).filter(|words| !words.is_empty()).map(|words| Block::Line(words, String::new())),
        );
    }

    fn open(&mut self, story: &Story, options: Options) {
        let world = story.world();
        self.blocks.push(Block::Title(Phrase::title("", story, Id::STORY)));
        self.blocks.extend(
            (!self.authors.is_empty()).then(|| Block::Byline(Phrase::new("by ", &listed(self.authors.clone())))),
        );
        self.blocks.extend(words(
            story,
            options,
            Id::STORY,
            (world.text(Id::STORY, attr::PREMISE).to_string(), String::new()),
        ));
        if options.lines != Lines::Plain {
            self.blocks.push(Block::Heading(Phrase::new("The cast", "")));
            self.blocks.extend(world.all(Kind::Character).map(|who| person(world, who, &[])));
        }
        let has_preface = !story.words(Id::STORY, Field::Prose).trim().is_empty();
        let question = world
            .central_question()
            .filter(|_| options.lines != Lines::None && !(options.lines == Lines::Plain && has_preface));
        self.blocks.extend(question.map(|words| Block::Line(words.to_string(), String::new())));
    }
}

fn words(story: &Story, options: Options, at: Id, (line, colour): (String, String)) -> Vec<Block> {
    let prose = story.words(at, Field::Prose).trim_end().trim_start_matches(['\n', '\r']);
    let is_shown = options.lines == Lines::All || options.lines != Lines::None && prose.is_empty();
    let line = (is_shown && !line.is_empty()).then_some(Block::Line(line, colour));
    line.into_iter().chain((!prose.is_empty()).then(|| Block::Prose(prose.into()))).collect()
}

fn passage(story: &Story, options: Options, passage: Passage) -> Vec<Block> {
    let world = story.world();
    let line = passage.event.map(|event| {
        let date = if passage.is_added { format!("{}: ", world.date(event)) } else { String::new() };
        let Telling { statement, colour } = world.telling(event);
        (format!("{date}{statement}"), if options.lines == Lines::Plain { String::new() } else { colour.to_string() })
    });
    let mut blocks = words(story, options, passage.at, line.unwrap_or_default());
    let is_written = matches!(blocks.last(), Some(Block::Prose(_)));
    if !is_written && options.offscreen == Offscreen::None && world.is(passage.at, Played::Offscreen) {
        return Vec::new();
    }
    let writer = passage.player.and_then(|number| story.players().get(number));
    blocks.extend(passage.event.filter(|_| !blocks.is_empty()).map(Block::Cause));
    let model = story.is_narrated(passage.at).then(|| Phrase::new("drafted by a language model", ""));
    let writer = writer.filter(|_| options.credits).map(|name| Phrase::new("", name));
    blocks.extend(model.or(writer).filter(|_| is_written).map(Block::Credit));
    blocks
}

fn person(world: &World, who: Id, more: &[String]) -> Block {
    let name = format!("{} {}", world.name(who), world.stored(who, attr::SURNAME)).trim_end().to_owned();
    let introduction = world.introduction(who).to_string();
    let about = introduction.strip_prefix(&name).unwrap_or(&introduction).trim_start_matches([',', ' ']);
    let more = more.iter().map(|sentence| world.render(&capitalised(sentence)).to_string());
    Block::Person(who, name, [about.to_owned()].into_iter().chain(more).collect::<Vec<_>>().join(" "))
}

/// What there is to know of a character by the end, in stored sentences.
fn account(story: &Story, who: Id) -> Vec<String> {
    let (world, mut sentences) = (story.world(), Vec::new());
    let values = listed(world.words(who, attr::VALUE)).replace('-', " ");
    sentences.extend((!values.is_empty()).then(|| format!("values {values}.")));
    let frames =
        story.rulebook().pack.frames.iter().filter(|frame| world.entity(who).has(attr::FRAME, world.word(&frame.name)));
    sentences.extend(frames.map(|frame| format!("{}.", frame.description)));
    sentences.extend(
        world.reference(who, attr::SECRET).map(|secret| format!("the secret: {} {}.", mention(who), world.did(secret))),
    );
    let regards =
        || world.all(Kind::Character).filter(|&other| other != who).map(|other| (world.charge(who, other), other));
    for (word, sign, extreme) in [("most", 1, regards().max()), ("least", -1, regards().min())] {
        let Some((_, other)) = extreme.filter(|(charge, _)| charge.signum() == sign) else { continue };
        let reason = world.impressions(who, other).max_by_key(|&held| sign * world.score(held));
        let reason = reason.map(|held| format!(", who {}", world.stored(held, attr::LABEL))).unwrap_or_default();
        sentences.push(format!("thinks {word} of {}{reason}.", mention(other)));
    }
    sentences
}
