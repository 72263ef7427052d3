//! What can befall a story's file: damage, a sync tool, a leftover journal, a friend's SQL, and no way to save.

use talesift::store::{Backups, Rescue, Saver, StoryFile, Trouble, as_text, salvage};
use talesift::story::{Field, Story};
use talesift::world::{Chance, Id, Purpose};

use crate::support::{Desk, Parlour};

fn passage(number: usize) -> String {
    format!("Passage {number} goes on. ").repeat(20)
}

/// In `a.tale`, with a passage under each of twelve turns.
fn written(desk: &Desk) -> (Parlour, StoryFile) {
    let mut game = Parlour::with(&["Ada", "Ben"]);
    for number in 0..12 {
        let at = game.play(["Ada scold Ben", "Ben praise Ada"][number % 2]);
        game.write(at, &passage(number));
    }
    let file = game.save(desk);
    (game, file)
}

fn preface(desk: &Desk, name: &str) -> String {
    StoryFile::open(&desk.path(name)).unwrap().1.words(Id::STORY, Field::Prose).into()
}

#[test]
fn a_flipped_bit_or_a_blank_sector_is_noticed_or_harmless_and_the_prose_is_rescued() {
    let desk = Desk::new();
    let (game, _) = written(&desk);
    let (bytes, mut chance, mut noticed) = (desk.read("a.tale"), Chance::new(1, 0, Purpose::Picking), 0);
    let same = |story: &Story| (story.whole().nodes, story.whole().bookmark, story.whole().words);
    for round in 0..bytes.len() / 512 + 160 {
        let mut harmed = bytes.clone();
        match harmed.chunks_mut(512).nth(round) {
            Some(sector) => sector.fill(0),
            None => harmed[chance.below(if round % 4 == 0 { 100 } else { bytes.len() })] ^= 1 << chance.below(8),
        }
        desk.write("b.tale", &harmed);
        match StoryFile::open(&desk.path("b.tale")) {
            Ok((_, story)) => assert!(same(&story) == same(&game.0), "round {round} opened as another story"),
            Err(Trouble::Damaged(..)) => {
                let text = as_text(&salvage(&desk.path("b.tale")));
                let lost: Vec<_> = (0..12).filter(|&number| !text.contains(&passage(number))).collect();
                assert!(lost.is_empty(), "round {round} lost {lost:?}");
                noticed += 1;
            }
            Err(trouble) => assert!(format!("{trouble:?}").contains("damaged"), "round {round}: {trouble:?}"),
        }
        assert!(desk.read("b.tale") == harmed, "round {round} changed the file");
    }
    assert!(noticed > 100, "{noticed}");
}

#[test]
fn the_command_line_says_damaged_and_rescues_the_prose() {
    let desk = Desk::new();
    written(&desk);
    let mut bytes = desk.read("a.tale");
    bytes[..4096].fill(0);
    desk.write("a.tale", bytes).refuses(&["export", "a.tale"], &["a.tale", "damaged", "talesift rescue"]);
    assert!(desk.ok(&["rescue", "a.tale"]).starts_with(&format!("[Ada scolds Ben.]\n{}", passage(0))));
}

#[test]
fn another_version_put_over_the_open_file_is_kept_and_so_is_ours() {
    for by_rename in [false, true] {
        let desk = Desk::new();
        let (mut game, file) = written(&desk);
        desk.write("theirs.tale", desk.read("a.tale"));
        let (mut their_file, theirs) = StoryFile::open(&desk.path("theirs.tale")).unwrap();
        let (mut theirs, saver) = (Parlour(theirs), Saver::start(file, &game.0, desk.path("app"), || {}));
        theirs.write(Id::STORY, "Theirs.");
        their_file.save(&theirs.0.take_unsaved()).unwrap();
        game.write(Id::STORY, "Ours.");
        saver.save(&mut game.0);
        saver.flush().unwrap();

        match by_rename {
            true => std::fs::rename(desk.path("theirs.tale"), desk.path("a.tale")).unwrap(),
            false => _ = desk.write("a.tale", desk.read("theirs.tale")),
        }
        game.write(Id::STORY, "Ours, again.");
        saver.save(&mut game.0);
        saver.flush().unwrap();
        assert_eq!([preface(&desk, "a.tale"), preface(&desk, "a (our version).tale")], ["Theirs.", "Ours, again."]);
        assert_eq!(saver.saving().left, Some(desk.path("a.tale")));
    }
}

#[test]
fn saving_carries_on_when_the_file_is_replaced_by_a_copy_of_itself() {
    let desk = Desk::new();
    let (mut game, mut file) = written(&desk);
    desk.write("copy", desk.read("a.tale"));
    std::fs::rename(desk.path("copy"), desk.path("a.tale")).unwrap();
    game.write(Id::STORY, "Still here.");
    file.save(&game.0.take_unsaved()).unwrap();
    assert_eq!((preface(&desk, "a.tale"), desk.files()), ("Still here.".into(), vec!["a.tale".into()]));
}

#[test]
fn a_rescue_copy_is_kept_for_as_long_as_the_file_cannot_be_saved() {
    let desk = Desk::new();
    let (mut game, file) = written(&desk);
    let saver = Saver::start(file, &game.0, desk.path("app"), || {});
    std::fs::rename(desk.path("a.tale"), desk.path("away")).unwrap();
    for text in ["One.", "One. Two."] {
        game.write(Id::STORY, text);
        saver.save(&mut game.0);
        assert!(saver.flush().is_err() && saver.saving().is_rescued);
        assert_eq!(preface(&desk, "app/rescue/a.tale"), text);
    }
    std::fs::rename(desk.path("away"), desk.path("a.tale")).unwrap();
    saver.flush().unwrap();
    assert_eq!((preface(&desk, "a.tale"), Rescue::list(&desk.path("app"))), ("One. Two.".into(), vec![]));
}

/// The file and the journal that a crash in the middle of saving `a.tale` would leave.
fn crash(desk: &Desk) -> [Vec<u8>; 2] {
    let db = rusqlite::Connection::open(desk.path("a.tale")).unwrap();
    db.execute_batch("BEGIN; UPDATE story SET play = 'half'; UPDATE nodes SET change = change || ' '").unwrap();
    db.cache_flush().unwrap();
    ["a.tale", "a.tale-journal"].map(|name| desk.read(name))
}

#[test]
fn a_leftover_journal_mends_its_own_file_and_harms_no_other() {
    let desk = Desk::new();
    let (mut game, mut file) = written(&desk);
    let [torn, journal] = crash(&desk);
    game.write(Id::STORY, "Later.");
    file.save(&game.0.take_unsaved()).unwrap();
    let backups = Backups::of(file.path(), &desk.path("app"));
    backups.take(&file, &game.0.whole()).unwrap();

    desk.write("own.tale", torn).write("own.tale-journal", &journal);
    assert_eq!(preface(&desk, "own.tale"), "");
    desk.write("new.tale-journal", &journal).ok(&["new", "new.tale", "--seed", "1"]);
    assert!(!desk.ok(&["export", "new.tale"]).contains("Parlour"));
    desk.write("restored.tale-journal", &journal);
    backups.list()[0].restore(&desk.path("restored.tale")).unwrap();
    assert_eq!(preface(&desk, "restored.tale"), "Later.");
    desk.write("by hand.tale", desk.read("new.tale")).write("by hand.tale-journal", &journal);
    assert_eq!(desk.ok(&["export", "by hand.tale"]), desk.ok(&["export", "new.tale"]));
}

#[test]
fn views_and_triggers_in_a_story_file_are_never_run() {
    let desk = Desk::new();
    let (mut game, mut file) = written(&desk);
    let sql = |sql| rusqlite::Connection::open(desk.path("a.tale")).unwrap().execute_batch(sql).unwrap();
    sql("CREATE TRIGGER wipe AFTER UPDATE ON story BEGIN DELETE FROM nodes; END");
    game.write(Id::STORY, "Safe.");
    file.save(&game.0.take_unsaved()).unwrap();
    assert_eq!(preface(&desk, "a.tale"), "Safe.");
    sql("DROP TABLE words; CREATE VIEW words AS WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM n)
        SELECT x AS entity, '' AS field, '' AS text, '' AS line, 0 AS sum FROM n WHERE x < 0");
    desk.refuses(&["export", "a.tale"], &["damaged"]);
}
