//! Exports, through the command line.

use std::io::Read;

use pulldown_cmark::{Event, Parser, Tag, TagEnd};
use roxmltree::{Document, Node, ParsingOptions};
use talesift::prose::{Letter, Style, letters};
use talesift::story::{Command, Field};
use talesift::world::{Chance, Id, Purpose, Sheet};

use crate::support::{Desk, Parlour, fixture};

const HOSTILE: &str = "# <script>&\"x\"";

/// A finished story in `a.tale`, in which every name is as awkward as it can be.
fn finished() -> Desk {
    let (mut game, desk) = (Parlour::with(&["Ada", "Ben", "Cy"]), Desk::new());
    game.apply(Command::SetPlayers(vec!["Mo".into(), HOSTILE.into()]));
    let [scolding, _] = ["Ada scold Ben", "Cy deplore Ada"].map(|words| game.play(words));
    game.write(scolding, "# 1 rule: <b>no</b> *shoes*, 2 * 3\u{1}\n- she **said**");
    game.apply(Command::Write { at: scolding, field: Field::Note, text: "PRIVATE".into() });
    game.apply(Command::EndScene);
    game.apply(Command::EndStory);
    let sheet = Sheet { name: HOSTILE.into(), surname: HOSTILE.into(), ..Sheet::of(game.0.world(), game.who("Cy")) };
    game.apply(Command::Cast { who: Some(game.who("Cy")), sheet, rewrites: vec![] });
    game.apply(Command::Write { at: Id::STORY, field: Field::Title, text: HOSTILE.into() });
    game.save(&desk);
    desk
}

#[test]
fn markdown_has_the_lines_the_prose_what_happened_meanwhile_and_the_epilogues() {
    let markdown = finished().ok(&["export", "a.tale"]);
    let passage = "*Ada scolds Ben.*\n\n\\# 1 rule: \\<b\\>no\\</b\\> *shoes*, 2 \\* 3\u{1}\n\n\\- she **said**\n\n*\\# \\<script\\>";
    assert!(markdown.starts_with("# \\# \\<script\\>\\&\"x\"\n") && markdown.contains(passage), "{markdown}");
    assert!(markdown.contains("### Meanwhile\n\n*Dot paces"));
    assert_eq!(markdown.split_once("## Afterwards").unwrap().1.matches("goes home").count(), 4);
}

#[test]
fn each_option_adds_or_takes_away_its_own_part() {
    let desk = finished();
    let parts = ["scolds", "deplores", "Meanwhile", "— Mo", "Appendix", "no</b> *shoes*", "PRIVATE"];
    for (options, expected) in [
        (&[][..], [true, true, true, false, false, true, false]),
        (&["--lines", "unwritten", "--offscreen", "none"], [false, true, false, false, false, true, false]),
        (&["--lines", "none", "--credits"], [false, false, false, true, false, true, false]),
        (&["--appendix", "--offscreen", "all"], [true, true, true, false, true, true, false]),
    ] {
        let text = desk.ok(&[&["export", "a.tale", "--format", "txt"], options].concat());
        assert_eq!(parts.map(|part| text.contains(part)), expected, "{options:?}: {text}");
    }
    assert!(!desk.ok(&["export", "a.tale", "--format", "jsonl"]).contains("PRIVATE"));
}

#[test]
fn a_web_page_stands_alone_and_every_why_leads_somewhere() {
    let page = finished().ok(&["export", "a.tale", "--format", "html", "--credits", "--appendix"]);
    assert!(!["<script", "src=", "http", "PRIVATE"].iter().any(|part| page.contains(part)), "{page}");
    assert!(page.contains("&lt;b&gt;no&lt;/b&gt; <em>shoes</em>") && page.contains("<strong>said</strong>"));
    assert_eq!((page.matches("<svg").count(), page.matches(">why?<").count()), (8, 1));
    for link in page.split("href=\"#").skip(1) {
        let to = link.split('"').next().unwrap();
        assert_eq!(page.matches(&format!("id=\"{to}\"")).count(), 1, "{to}");
    }
}

#[test]
fn in_a_word_document_and_an_e_book_typed_words_stay_text() {
    let desk = finished();
    for (book, first, emphasis) in [
        ("book.docx", "[Content_Types].xml", "<w:i/></w:rPr><w:t xml:space=\"preserve\">shoes<"),
        ("book.EPUB", "mimetype", "<em>shoes</em>"),
    ] {
        desk.ok(&["export", "a.tale", "-o", book, "--credits", "--appendix"]);
        let (mut archive, mut all) =
            (zip::ZipArchive::new(std::io::Cursor::new(desk.read(book))).unwrap(), String::new());
        assert_eq!(archive.index_for_name(first), Some(0));
        for part in 0..archive.len() {
            archive.by_index(part).unwrap().read_to_string(&mut all).unwrap();
        }
        assert!(all.contains(emphasis) && all.contains("# &lt;script&gt;&amp;&quot;x&quot;"), "{all}");
        assert!(!["<script", "\u{1}", "PRIVATE"].iter().any(|part| all.contains(part)), "{all}");
    }
}

#[test]
fn a_failed_export_leaves_nothing_behind() {
    let desk = finished();
    desk.write("folder/keep", "");
    desk.refuses(&["export", "a.tale", "-o", "missing/book.epub"], &["cannot write"]);
    desk.refuses(&["export", "a.tale", "-o", "folder"], &["cannot write"]);
    assert_eq!(desk.files(), ["a.tale", "folder"]);
}

/// A story in `a.tale` with this one passage.
fn with_prose(prose: &str) -> Desk {
    let (mut game, desk) = (Parlour::with(&["Ada", "Ben"]), Desk::new());
    let scolding = game.play("Ada scold Ben");
    game.write(scolding, prose);
    game.save(&desk);
    desk
}

#[test]
fn an_untouched_export_is_replaced_and_anything_else_only_by_force() {
    let desk = with_prose("Ours.");
    let (story, export) = (desk.read("a.tale"), ["export", "a.tale", "-o", "book.md"]);
    let markdown = desk.ok(&["export", "a.tale"]);
    desk.ok(&["new", "b.tale", "--seed", "1"]);
    desk.write("book.md", "");
    desk.ok(&["export", "b.tale", "-o", "book.md", "--format", "epub"]);
    desk.ok(&["export", "a.tale", "-o", "book.md", "--appendix"]);
    desk.ok(&export);
    assert_eq!(desk.read("book.md"), markdown.as_bytes());
    for edited in [markdown.replace("Ours", "Mine"), format!("{markdown}More."), "A shopping list".into()] {
        desk.write("book.md", &edited).refuses(&export, &["book.md", "--force"]);
        assert_eq!(desk.read("book.md"), edited.as_bytes());
    }
    desk.ok(&[&export[..], &["--force"]].concat());
    assert_eq!(desk.read("book.md"), markdown.as_bytes());
    desk.refuses(&["export", "a.tale", "-o", "a.tale", "--force"], &["story file"]);
    assert_eq!(desk.read("a.tale"), story);
    assert_eq!(desk.files(), ["a.tale", "b.tale", "book.md"]);
}

#[cfg(target_os = "linux")]
#[test]
fn an_export_needs_no_record_to_be_written_or_to_replace_its_like() {
    let desk = with_prose("Ours.");
    desk.write("no folder", "");
    let export = |more: &[&str]| {
        let mut command = desk.command(&[&["export", "a.tale", "-o", "book.md"], more].concat());
        command.env("XDG_DATA_HOME", desk.path("no folder")).output().unwrap().status.code()
    };
    assert_eq!([export(&[]), export(&[]), export(&["--appendix"])], [Some(0), Some(0), Some(1)]);
}

#[cfg(unix)]
#[test]
fn permissions_links_and_devices_outlast_an_export() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let desk = with_prose("Ours.");
    desk.write("real/book.md", "Mine.");
    std::fs::set_permissions(desk.path("real/book.md"), PermissionsExt::from_mode(0o640)).unwrap();
    for (target, link) in [("real/book.md", "link.md"), ("real/new.md", "dangling.md"), ("a.tale", "story.md")] {
        symlink(target, desk.path(link)).unwrap();
    }
    desk.refuses(&["export", "a.tale", "-o", "link.md"], &["link.md", "--force"]);
    desk.refuses(&["export", "a.tale", "-o", "story.md", "--force"], &["story file"]);
    desk.ok(&["export", "a.tale", "-o", "link.md", "--force", "--appendix"]);
    let markdown = desk.ok(&["export", "a.tale", "-o", "/dev/stdout"]);
    assert!(markdown.contains("Ours."));
    for (link, target) in [("link.md", "real/book.md"), ("dangling.md", "real/new.md")] {
        desk.ok(&["export", "a.tale", "-o", link]);
        assert!(desk.path(link).is_symlink() && desk.read(target) == markdown.as_bytes());
    }
    assert_eq!(desk.path("real/book.md").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_playtest_replaces_only_an_untouched_report() {
    let (desk, pack) = (Desk::new(), fixture("packs/parlour"));
    let playtest = |runs| ["playtest", &pack, "--turns", "2", "--runs", runs, "--html", "r.html"];
    desk.ok(&playtest("1"));
    desk.ok(&playtest("2"));
    desk.write("r.html", "Mine.").refuses(&playtest("1"), &["r.html", "--force"]);
    assert_eq!(desk.read("r.html"), b"Mine.");
    desk.ok(&[&playtest("1")[..], &["--force"]].concat());
    assert_ne!(desk.read("r.html"), b"Mine.");
}

fn xml(text: &str) -> Document<'_> {
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    Document::parse_with_options(text, options).unwrap_or_else(|error| panic!("{error}: {text}"))
}

/// Exports `a.tale` as an archive, checks that all its XML is well formed, and gives one part.
fn part(desk: &Desk, book: &str, name: &str) -> String {
    desk.ok(&["export", "a.tale", "-o", book]);
    let (mut archive, mut wanted) = (zip::ZipArchive::new(std::io::Cursor::new(desk.read(book))).unwrap(), None);
    for at in 0..archive.len() {
        let text = std::io::read_to_string(archive.by_index(at).unwrap()).unwrap();
        if text.starts_with('<') {
            xml(&text);
        }
        wanted = wanted.or((archive.index_for_name(name) == Some(at)).then_some(text));
    }
    wanted.unwrap()
}

/// A web page's `<main>`, which is also XML, in its `<html>`.
fn web_page(desk: &Desk, more: &[&str]) -> String {
    let page = desk.ok(&[&["export", "a.tale", "--format", "html"], more].concat());
    let main = &page[page.find("<main>").unwrap()..page.find("</main>").unwrap()];
    format!("{}{main}</main></html>", page.lines().nth(1).unwrap())
}

fn find<'a>(within: Node<'a, 'a>, tag: &str) -> Option<Node<'a, 'a>> {
    within.descendants().find(|node| node.tag_name().name() == tag)
}

/// In any namespace.
fn attribute<'a>(node: Node<'a, 'a>, name: &str) -> Option<&'a str> {
    node.attributes().find(|each| each.name() == name).map(|each| each.value())
}

fn holding<'a>(document: &'a Document, words: &str) -> Node<'a, 'a> {
    let body = find(document.root(), "body").unwrap_or(document.root());
    let found = body.descendants().find(|node| node.is_text() && node.text().unwrap().contains(words));
    found.unwrap_or_else(|| panic!("`{words}` is not in {}", document.input_text()))
}

/// The paragraphs of prose in HTML, XHTML or a Word document.
fn xml_prose(text: &str) -> Vec<Vec<Letter>> {
    let is_prose = |node: &Node| {
        let style = find(*node, "pStyle").and_then(|style| attribute(style, "val")).or(node.attribute("class"));
        let styles = ["prose", "prose verse", "Opening", "BodyText", "Verse"];
        node.tag_name().name() == "p" && styles.contains(&style.unwrap_or_default())
    };
    let letters = |text: Node| -> Vec<Letter> {
        let has = |html: &str, word: &str| {
            text.ancestors().any(|node| match node.tag_name().name() {
                "r" => find(node, word).is_some(),
                tag => tag == html,
            })
        };
        let style = Style { italic: has("em", "i"), bold: has("strong", "b") };
        text.text().unwrap().chars().map(|c| (c, style)).collect()
    };
    let paragraph = |node: Node| node.descendants().filter(Node::is_text).flat_map(letters).collect();
    xml(text).descendants().filter(is_prose).map(paragraph).collect()
}

fn markdown_prose(markdown: &str) -> Vec<Vec<Letter>> {
    let (mut paragraphs, mut style) = (Vec::<Vec<Letter>>::new(), Style::default());
    for event in Parser::new(markdown) {
        match event {
            Event::Start(Tag::Paragraph) => paragraphs.push(Vec::new()),
            Event::End(TagEnd::Paragraph) => assert_eq!(style, Style::default()),
            Event::Text(text) => paragraphs.last_mut().unwrap().extend(text.chars().map(|c| (c, style))),
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) => style.italic ^= true,
            Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) => style.bold ^= true,
            Event::InlineHtml(tag) if ["<em>", "</em>"].contains(&&*tag) => style.italic ^= true,
            Event::InlineHtml(tag) if ["<strong>", "</strong>"].contains(&&*tag) => style.bold ^= true,
            other => panic!("prose became {other:?}"),
        }
    }
    paragraphs
}

#[test]
fn every_format_shows_the_emphasis_and_the_indents_of_the_page() {
    let known = ["*far too **late***", "**a *b***", "*un*likely", "彼は*「嘘」*と", "2*3*4", "* * *", "      *verse*"];
    let pieces = [
        "*", "*", "**", "**", "***", " *", "* ", " **", "** ", " ", " ", "a", "bc", "de", "1", ".", "“", "(", "_", "-",
        "<", "&", "嘘", "「", "€", "שלום", "\\", "\\|",
    ];
    let mut chance = Chance::new(1, 0, Purpose::Picking);
    let mut random = |_| (0..chance.below(18)).map(|_| *chance.pick(&pieces).unwrap()).collect::<String>();
    let lines: Vec<String> = known.map(String::from).into_iter().chain((0..6000).map(&mut random)).collect();
    let on_page = |line: &String| {
        let mut letters = letters(line);
        letters.truncate(letters.iter().rposition(|letter| letter.0 != ' ')? + 1);
        letters.iter_mut().take_while(|letter| letter.0 == ' ').for_each(|space| *space = ('\u{a0}', Style::default()));
        Some((line.clone(), letters))
    };
    let (page, desk) = (lines.iter().filter_map(on_page).collect::<Vec<_>>(), with_prose(&lines.join("\n")));
    let markdown = desk.ok(&["export", "a.tale"]);
    let markdown = markdown.split_once("*Ada scolds Ben.*\n\n").unwrap().1;
    assert!(markdown.starts_with("*far too **late***\n\n**a *b***\n\n*un*likely\n\n彼は<em>「嘘」</em>と\n"));
    for (format, paragraphs) in [
        ("md", markdown_prose(markdown)),
        ("html", xml_prose(&web_page(&desk, &[]))),
        ("epub", xml_prose(&part(&desk, "a.epub", "book/part-2.xhtml"))),
        ("docx", xml_prose(&part(&desk, "a.docx", "word/document.xml"))),
    ] {
        page.iter().zip(&paragraphs).for_each(|((line, seen), read)| assert_eq!(read, seen, "{format}: {line}"));
        assert_eq!(paragraphs.len(), page.len(), "{format}");
    }
}

#[test]
fn plain_text_keeps_stars_and_indents_and_drops_escapes() {
    let text = with_prose("  *One*\n\ta\\*b\\*c").ok(&["export", "a.tale", "--format", "txt"]);
    assert!(text.contains("\n  *One*\n\ta*b*c\n"), "{text}");
}

#[test]
fn a_language_is_given_to_a_new_story_or_to_one_export() {
    let desk = Desk::new();
    let stated = |more: &[&str]| attribute(xml(&web_page(&desk, more)).root_element(), "lang").unwrap().to_owned();
    desk.refuses(&["new", "a.tale", "--language", "French"], &["“French” is not a language tag"]);
    desk.ok(&["new", "a.tale", "--seed", "1", "--language", "pt_br"]);
    for (typed, tag) in [("ZH-hant-tw", "zh-Hant-TW"), ("es-419", "es-419"), ("de-1996-x-a", "de-1996-x-a")] {
        assert_eq!(stated(&["--language", typed]), tag);
    }
    for typed in ["", "e", "en-", "en-US-GB", "en-x", "en\"><", "日本語"] {
        desk.refuses(&["export", "a.tale", "--language", typed], &["is not a language tag"]);
    }
    assert_eq!(stated(&[]), "pt-BR");
}

#[test]
fn books_state_the_language_and_direction_of_each_paragraph() {
    for (tag, is_right_to_left) in [("he", true), ("fr", false), ("ar-Latn", false)] {
        let (mut game, desk) = (Parlour::with(&["Ada", "Ben"]), Desk::new());
        let scolding = game.play("Ada scold Ben");
        game.write(scolding, "*שלום* עולם\nBonjour\nZoe אמרה");
        let scene = game.0.world().open_scene().unwrap();
        game.apply(Command::Write { at: scene, field: Field::Title, text: "כותרת".into() });
        game.apply(Command::SetLanguage(tag.into()));
        game.save(&desk);
        let expected = [
            ("שלום", tag, true),
            ("Bonjour", tag, false),
            ("אמרה", tag, is_right_to_left),
            ("Ada scolds Ben", "en", false),
            ("One: ", "en", false),
        ];

        for page in [web_page(&desk, &[]), part(&desk, "a.epub", "book/part-2.xhtml")] {
            let page = xml(&page);
            for (words, language, runs_left) in expected.into_iter().chain([("כותרת", tag, true)]) {
                let inherited = |name| holding(&page, words).ancestors().find_map(|node| attribute(node, name));
                assert_eq!(
                    (inherited("lang"), inherited("dir") == Some("rtl")),
                    (Some(language), runs_left),
                    "{words}"
                );
            }
        }
        let package = part(&desk, "a.epub", "book/package.opf");
        let package = xml(&package);
        assert_eq!(find(package.root(), "language").unwrap().text(), Some(tag));
        let progression = find(package.root(), "spine").unwrap().attribute("page-progression-direction");
        assert_eq!(progression, is_right_to_left.then_some("rtl"));

        let [body, styles] = ["word/document.xml", "word/styles.xml"].map(|name| part(&desk, "a.docx", name));
        let (body, styles) = (xml(&body), xml(&styles));
        let run = |words| holding(&body, words).ancestors().nth(2).unwrap();
        for (words, language, runs_left) in expected {
            let stated = find(run(words), "lang").or(find(styles.root(), "lang")).unwrap();
            let is_bidi = find(run(words).parent().unwrap(), "bidi").is_some();
            assert_eq!((attribute(stated, "val"), is_bidi), (Some(language), runs_left), "{words}");
        }
        assert_eq!(["שלום", "Zoe", "אמרה"].map(|words| find(run(words), "rtl").is_some()), [true, false, true]);
        assert!(find(run("שלום"), "iCs").is_some());
    }
}
