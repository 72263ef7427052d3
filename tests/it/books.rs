//! Exports, through the command line.

use std::io::Read;

use talesift::story::{Command, Field};
use talesift::world::{Id, Sheet};

use crate::support::{Desk, Parlour};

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
    game.apply(Command::Cast { who: Some(game.who("Cy")), sheet, in_prose: false });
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
