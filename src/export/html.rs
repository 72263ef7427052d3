//! One web page that needs nothing else. It has no script: "why?" is a link to a list at its end.

use std::collections::BTreeSet;

use epaint::{Rect, pos2};

use super::language::{ENGLISH, Language};
use super::paragraph::{Paragraph, is_verse, paragraphs, text};
use super::{Block, Manuscript, Phrase, escaped};
use crate::art::portrait::{Face, LINEN, Mood};
use crate::art::svg;
use crate::prose::Style;
use crate::story::Story;
use crate::world::{Id, World};

pub const BOOK_STYLE: &str = include_str!("book.css");

pub fn portrait(story: &Story, who: Id, attributes: &str) -> String {
    let face = Face::of(story.world(), story.header().seed, who);
    let shapes =
        svg::elements(&face.shapes(Rect::from_min_max(pos2(0.0, 0.0), pos2(100.0, 100.0)), Mood::Content, LINEN));
    format!(r#"<svg {attributes} viewBox="0 0 100 100" stroke-linecap="round">{shapes}</svg>"#)
}

fn direction(is_right_to_left: bool) -> &'static str {
    if is_right_to_left { "rtl" } else { "ltr" }
}

/// The attributes that state a language. Readers of XHTML differ on which of the two they heed.
pub fn stated(language: &Language) -> String {
    format!(r#" lang="{0}" xml:lang="{0}" dir="{1}""#, language.0, direction(language.is_right_to_left()))
}

/// The attributes for the game's words, in a story of this language.
pub fn in_english(language: &Language) -> String {
    if language.is_english() { String::new() } else { stated(&Language(ENGLISH.into())) }
}

/// An element that holds a phrase. Each part has its own language and direction, where those differ from the story's.
pub fn phrase(tag: &str, attributes: &str, Phrase { game, own }: &Phrase, language: &Language) -> String {
    let (english, is_right_to_left) = (in_english(language), language.runs_right_to_left(own));
    let (game, own) = (escaped(game), escaped(own));
    let (more, inside) = match (game.is_empty(), own.is_empty()) {
        (_, true) => (english, game),
        (true, _) if is_right_to_left == language.is_right_to_left() => (String::new(), own),
        (true, _) => (format!(" dir=\"{}\"", direction(is_right_to_left)), own),
        _ if english.is_empty() && !is_right_to_left => (english, game + &own),
        _ => (
            english,
            format!(
                "{game}<span lang=\"{0}\" xml:lang=\"{0}\" dir=\"{1}\">{own}</span>",
                language.0,
                direction(is_right_to_left)
            ),
        ),
    };
    format!("<{tag}{attributes}{more}>{inside}</{tag}>")
}

/// A block, as both HTML and XHTML. `face` gives the element for a portrait.
pub fn block(block: &Block, language: &Language, face: impl Fn(Id) -> String) -> String {
    let english = in_english(language);
    match block {
        Block::Title(title) => phrase("h1", "", title, language) + "\n",
        Block::Heading(heading) => phrase("h2", "", heading, language) + "\n",
        Block::Subheading(text) => format!("<h3{english}>{}</h3>\n", escaped(text)),
        Block::Byline(names) => phrase("p", " class=\"byline\"", names, language) + "\n",
        Block::Line(text, colour) => {
            let colour = if colour.is_empty() {
                String::new()
            } else {
                format!(" <span class=\"colour\">{}</span>", escaped(colour))
            };
            format!("<p class=\"line\"{english}>{}{colour}</p>\n", escaped(text))
        }
        Block::Credit(name) => phrase("p", " class=\"credit\"", name, language) + "\n",
        Block::Person(who, name, about) => {
            format!("<p class=\"person\"{english}>{}<b>{}</b>, {}</p>\n", face(*who), escaped(name), escaped(about))
        }
        Block::Prose(prose) => {
            let paragraphs = paragraphs(prose);
            let class = if is_verse(&paragraphs) { "prose verse" } else { "prose" };
            let show = |each: &Paragraph| {
                let direction = direction(language.runs_right_to_left(&text(&each.letters)));
                format!("<p class=\"{class}\" dir=\"{direction}\">{}</p>\n", emphasised(each))
            };
            paragraphs.iter().map(show).collect()
        }
        Block::Cause(_) => String::new(),
    }
}

fn emphasised(paragraph: &Paragraph) -> String {
    let show = |(words, style): (String, Style)| {
        let tags = [(style.italic, "em"), (style.bold, "strong")].into_iter().filter(|tag| tag.0);
        tags.fold(escaped(&words), |inside, (_, tag)| format!("<{tag}>{inside}</{tag}>"))
    };
    paragraph.spans().map(show).collect()
}

pub fn write(story: &Story, book: &Manuscript) -> String {
    let (world, mut body, mut told) = (story.world(), String::new(), BTreeSet::new());
    let (language, english) = (&book.language, in_english(&book.language));
    let headings = book.blocks.iter().enumerate().filter_map(|(at, block)| match block {
        Block::Heading(heading) => Some(phrase("a", &format!(" href=\"#part-{at}\""), heading, language)),
        _ => None,
    });
    let map = super::map::picture(story, &format!("class=\"map\" role=\"img\"{english}")).unwrap_or_default();
    let mut contents = Some(format!("<nav aria-label=\"Contents\">{}</nav>\n{map}\n", headings.collect::<String>()));
    for (at, each) in book.blocks.iter().enumerate() {
        match *each {
            Block::Heading(ref heading) => {
                body.extend([
                    contents.take().unwrap_or_default(),
                    phrase("h2", &format!(" id=\"part-{at}\""), heading, language) + "\n",
                ]);
            }
            Block::Cause(event) if world.shown_causes(event).next().is_some() => {
                let id = if told.insert(event) { format!(" id=\"at-{event}\"") } else { String::new() };
                body.truncate(body.len() - "</p>\n".len());
                body += &format!(
                    "<a class=\"why\"{id} href=\"#why-{event}\" title=\"Why did this happen?\"{english}>why?</a></p>\n"
                );
            }
            _ => body += &block(each, language, |who| portrait(story, who, "class=\"face\" aria-hidden=\"true\"")),
        }
    }
    format!(
        "<!DOCTYPE html>\n<html{}>\n<meta charset=\"utf-8\">\n\
        <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
        <title>{}</title>\n<style>\n{BOOK_STYLE}{}</style>\n<main>\n{body}</main>\n{}</html>\n",
        stated(language),
        escaped(&book.title),
        include_str!("page.css"),
        reasons(world, &told, &english)
    )
}

/// Each of these events with its causes, and each of those that has causes of its own.
fn reasons(world: &World, told: &BTreeSet<Id>, attributes: &str) -> String {
    let has_causes = |&event: &Id| world.shown_causes(event).next().is_some();
    let (mut listed, mut waiting) = (told.clone(), Vec::from_iter(told.iter().copied()));
    while let Some(event) = waiting.pop() {
        waiting.extend(world.shown_causes(event).filter(has_causes).filter(|&cause| listed.insert(cause)));
    }
    let dated =
        |event: Id| format!("<i>{}.</i> {}", world.date(event), escaped(&world.telling(event).whole().to_string()));
    let entry = |&event: &Id| {
        let cause = |cause: Id| {
            let link = format!("<a class=\"why\" href=\"#why-{cause}\">and why?</a>");
            format!("<li>{}{}</li>", dated(cause), if has_causes(&cause) { &link } else { "" })
        };
        let back = format!("<a class=\"why\" href=\"#at-{event}\">back to the story</a>");
        let causes: String = world.shown_causes(event).map(cause).collect();
        let back = if told.contains(&event) { &*back } else { "" };
        format!("<div id=\"why-{event}\">{} <b>Because:</b><ul>{causes}</ul>{back}</div>\n", dated(event))
    };
    match listed.iter().map(entry).collect::<String>() {
        entries if entries.is_empty() => entries,
        entries => format!("<aside id=\"reasons\"{attributes}>\n<h2>Why did this happen?</h2>\n{entries}</aside>\n"),
    }
}
