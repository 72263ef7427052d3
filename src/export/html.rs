//! One web page that needs nothing else. It has no script: "why?" is a link to a list at its end.

use std::collections::BTreeSet;

use eframe::egui::{Rect, pos2};

use super::manuscript::paragraphs;
use super::{Block, Manuscript, escaped};
use crate::art::portrait::{Face, LINEN, Mood};
use crate::art::svg;
use crate::prose::runs;
use crate::story::Story;
use crate::world::{Id, World, k};

pub const BOOK_STYLE: &str = include_str!("book.css");

pub fn portrait(story: &Story, who: Id, attributes: &str) -> String {
    let face = Face::of(story.world(), story.header().seed, who);
    let shapes =
        svg::elements(&face.shapes(Rect::from_min_max(pos2(0.0, 0.0), pos2(100.0, 100.0)), Mood::Content, LINEN));
    format!(r#"<svg {attributes} viewBox="0 0 100 100" stroke-linecap="round">{shapes}</svg>"#)
}

/// A block, as both HTML and XHTML. `face` gives the element for a portrait.
pub fn block(block: &Block, face: impl Fn(Id) -> String) -> String {
    match block {
        Block::Title(text) => format!("<h1>{}</h1>\n", escaped(text)),
        Block::Heading(text) => format!("<h2>{}</h2>\n", escaped(text)),
        Block::Subheading(text) => format!("<h3>{}</h3>\n", escaped(text)),
        Block::Byline(text) => format!("<p class=\"byline\">{}</p>\n", escaped(text)),
        Block::Line(text) => format!("<p class=\"line\">{}</p>\n", escaped(text)),
        Block::Credit(name) => format!("<p class=\"credit\">{}</p>\n", escaped(name)),
        Block::Person(who, name, about) => {
            format!("<p class=\"person\">{}<b>{}</b>, {}</p>\n", face(*who), escaped(name), escaped(about))
        }
        Block::Prose(text) => {
            paragraphs(text).map(|text| format!("<p class=\"prose\" dir=\"auto\">{}</p>\n", emphasised(text))).collect()
        }
        Block::Cause(_) => String::new(),
    }
}

fn emphasised(text: &str) -> String {
    let show = |run: crate::prose::Run| {
        let tags = [(run.style.italic, "em"), (run.style.bold, "strong")].into_iter().filter(|tag| tag.0);
        tags.fold(escaped(&text[run.range]), |inside, (_, tag)| format!("<{tag}>{inside}</{tag}>"))
    };
    runs(text).into_iter().filter(|run| !run.is_mark).map(show).collect()
}

pub fn write(story: &Story, book: &Manuscript) -> String {
    let (world, mut body, mut told) = (story.world(), String::new(), BTreeSet::new());
    let headings = book.blocks.iter().enumerate().filter_map(|(at, block)| match block {
        Block::Heading(text) => Some(format!("<a href=\"#part-{at}\">{}</a>", escaped(text))),
        _ => None,
    });
    let map = super::map::picture(story, "class=\"map\" role=\"img\"").unwrap_or_default();
    let mut contents = Some(format!("<nav aria-label=\"Contents\">{}</nav>\n{map}\n", headings.collect::<String>()));
    for (at, each) in book.blocks.iter().enumerate() {
        match *each {
            Block::Heading(ref text) => {
                body.extend([
                    contents.take().unwrap_or_default(),
                    format!("<h2 id=\"part-{at}\">{}</h2>\n", escaped(text)),
                ]);
            }
            Block::Cause(event) if world.references(event, k::CAUSE).next().is_some() => {
                let id = if told.insert(event) { format!(" id=\"at-{event}\"") } else { String::new() };
                body.truncate(body.len() - "</p>\n".len());
                body += &format!(
                    "<a class=\"why\"{id} href=\"#why-{event}\" title=\"Why did this happen?\">why?</a></p>\n"
                );
            }
            _ => body += &block(each, |who| portrait(story, who, "class=\"face\" aria-hidden=\"true\"")),
        }
    }
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
        <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
        <title>{}</title>\n<style>\n{BOOK_STYLE}{}</style>\n<main>\n{body}</main>\n{}</html>\n",
        escaped(&book.title),
        include_str!("page.css"),
        reasons(world, &told)
    )
}

/// Each of these events with its causes, and each of those that has causes of its own.
fn reasons(world: &World, told: &BTreeSet<Id>) -> String {
    let has_causes = |&event: &Id| world.references(event, k::CAUSE).next().is_some();
    let (mut listed, mut waiting) = (told.clone(), Vec::from_iter(told.iter().copied()));
    while let Some(event) = waiting.pop() {
        waiting.extend(world.references(event, k::CAUSE).filter(has_causes).filter(|&cause| listed.insert(cause)));
    }
    let dated =
        |event: Id| format!("<i>{}.</i> {}", world.date(event), escaped(&world.text(event, k::TEXT).to_string()));
    let entry = |&event: &Id| {
        let cause = |cause: Id| {
            let link = format!("<a class=\"why\" href=\"#why-{cause}\">and why?</a>");
            format!("<li>{}{}</li>", dated(cause), if has_causes(&cause) { &link } else { "" })
        };
        let back = format!("<a class=\"why\" href=\"#at-{event}\">back to the story</a>");
        let causes: String = world.references(event, k::CAUSE).map(cause).collect();
        let back = if told.contains(&event) { &*back } else { "" };
        format!("<div id=\"why-{event}\">{} <b>Because:</b><ul>{causes}</ul>{back}</div>\n", dated(event))
    };
    match listed.iter().map(entry).collect::<String>() {
        entries if entries.is_empty() => entries,
        entries => format!("<aside id=\"reasons\">\n<h2>Why did this happen?</h2>\n{entries}</aside>\n"),
    }
}
