//! Undo, the story file and its backups: nothing is lost.

use talesift::export::chronicle;
use talesift::pack::Pack;
use talesift::store::{Backups, StoryFile};
use talesift::story::{Command, Field, Story};
use talesift::world::Id;

use crate::support::{Desk, Parlour, fixture};

fn facts(story: &Story) -> String {
    chronicle(story)
}

#[test]
fn undo_and_redo_restore_every_fact_and_the_same_offer() {
    let mut game = Parlour::with(&["Ada", "Ben"]);
    let mut states = vec![(facts(&game.0), game.five(), game.0.pen())];
    for words in ["Ada snub Ben", "Ada apologise Ben", "Ben take-it-badly Ada", "Ben scold Ada"] {
        game.play(words);
        states.push((facts(&game.0), game.five(), game.0.pen()));
    }
    for (command, at) in
        [3, 2, 1, 0].map(|at| (Command::Undo, at)).into_iter().chain((1..5).map(|at| (Command::Redo, at)))
    {
        game.apply(command);
        assert_eq!((facts(&game.0), game.five(), game.0.pen()), states[at]);
    }
    assert!(game.0.apply(Command::Redo).is_err());
}

#[test]
fn prose_under_an_undone_line_is_set_aside_even_across_a_save() {
    let (mut game, desk) = (Parlour::with(&["Ada", "Ben"]), Desk::new());
    let mut file = game.save(&desk);
    let scolding = game.play("Ada scold Ben");
    game.write(scolding, "“Shoes,” she said.");
    game.apply(Command::Undo);
    game.play("Ada praise Ben");
    file.save(&game.0.take_unsaved()).unwrap();

    let (_, story) = StoryFile::open(file.path()).unwrap();
    let aside: Vec<_> = story.set_aside().map(|written| (&*written.line, &*written.text)).collect();
    assert_eq!(aside, [("Ada scolds Ben.", "“Shoes,” she said.")]);
}

#[test]
fn a_story_reopens_where_it_was_left_with_nothing_beside_it() {
    let (mut game, desk) = (Parlour::with(&["Ada", "Ben"]), Desk::new());
    let mut file = game.save(&desk);
    game.apply(Command::SetPlayers(vec!["Mo".into(), "李".into()]));
    game.aim(&["torment Ben"]);
    let snub = game.play("Ada snub Ben");
    for draft in ["It", "It stung.", "It stung; 'DROP TABLE words;\0 🙂"] {
        game.write(snub, draft);
        file.save(&game.0.take_unsaved()).unwrap();
    }
    drop(file);
    assert_eq!(desk.files(), ["a.tale"]);

    let again = Parlour(StoryFile::open(&desk.path("a.tale")).unwrap().1);
    assert_eq!((facts(&again.0), again.five()), (facts(&game.0), game.five()));
    assert_eq!(again.0.words(snub, Field::Prose), "It stung; 'DROP TABLE words;\0 🙂");
    assert_eq!(again.0.players()[again.0.pen()], "李");
}

#[test]
fn a_second_window_cannot_write_over_the_first() {
    let (mut game, desk) = (Parlour::with(&["Ada", "Ben"]), Desk::new());
    let mut file = game.save(&desk);
    let (mut other_file, other) = StoryFile::open(file.path()).unwrap();
    game.write(Id::STORY, "Ours.");
    file.save(&game.0.take_unsaved()).unwrap();

    let mut other = Parlour(other);
    other.write(Id::STORY, "Theirs.");
    assert!(other_file.save(&other.0.take_unsaved()).unwrap_err().0.contains("another window"));
    assert_eq!(StoryFile::open(file.path()).unwrap().1.words(Id::STORY, Field::Prose), "Ours.");
}

#[test]
fn a_refused_command_changes_nothing() {
    let mut game = Parlour::with(&["Ada", "Ben"]);
    game.play("Ada snub Ben");
    let stale = game.deed("Ben take-it-well Ada").unwrap();
    game.play("Ben take-it-badly Ada");
    let before = facts(&game.0);
    let commands = [
        Command::Pick(stale),
        Command::Recast(vec![]),
        Command::Recast(vec![Id::STORY]),
        Command::OpenScene(game.0.propose_scene()),
        Command::Pause(Id::STORY, true),
        Command::Ban("juggle".into(), true),
        Command::SetPlayers(vec![]),
    ];
    for command in commands {
        assert!(game.0.apply(command.clone()).is_err(), "{command:?}");
        assert_eq!(facts(&game.0), before);
    }
}

#[test]
fn what_is_cut_from_a_passage_is_kept_and_a_mended_slip_is_not() {
    let (mut game, desk) = (Parlour::with(&["Ada", "Ben"]), Desk::new());
    let (mut file, at, whole) = (game.save(&desk), game.play("Ada scold Ben"), "The kettle boiled, and nobody moved.");
    let backspaced = (10..whole.len()).rev().map(|end| &whole[..end]);
    for text in ["The ketl", "The ket", whole].into_iter().chain(backspaced).chain(["The kettle sang.", "N", "No.", ""])
    {
        game.write(at, text);
    }
    file.save(&game.0.take_unsaved()).unwrap();
    let drafts: Vec<_> = Parlour::reopened(&desk).0.drafts().map(|draft| draft.text.clone()).collect();
    assert_eq!(drafts, [whole, "The kettle sang.", "No."]);
}

#[test]
fn a_read_only_story_is_refused_before_anything_is_played() {
    let desk = Desk::new();
    Parlour::with(&["Ada", "Ben"]).save(&desk);
    let (before, mut permissions) = (desk.read("a.tale"), desk.path("a.tale").metadata().unwrap().permissions());
    permissions.set_readonly(true);
    std::fs::set_permissions(desk.path("a.tale"), permissions).unwrap();
    desk.refuses(&["autoplay", "a.tale", "--turns", "1"], &["a.tale", "read-only"]);
    assert!(desk.ok(&["export", "a.tale"]).contains("The Parlour") && desk.read("a.tale") == before);
}

#[test]
fn backups_roll_and_outlive_their_story() {
    let (mut game, desk) = (Parlour::with(&["Ada", "Ben"]), Desk::new());
    let mut file = game.save(&desk);
    let backups = Backups::of(file.path(), &desk.path("backups"));
    for words in 1..=15 {
        game.write(Id::STORY, &"word ".repeat(words));
        file.save(&game.0.take_unsaved()).unwrap();
        (0..2).for_each(|_| backups.take(&file).unwrap());
    }
    drop(file);
    std::fs::remove_file(desk.path("a.tale")).unwrap();
    let lengths: Vec<_> = backups.list().iter().map(|backup| StoryFile::peek(&backup.path).unwrap().words).collect();
    assert_eq!(lengths[..11], [15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5]);
    assert!(lengths.len() <= 12, "one more may be of the day before");
    backups.list()[1].restore(&desk.path("a.tale")).unwrap();
    assert_eq!(Parlour::reopened(&desk).0.word_count(), 14);
    assert!(backups.list()[0].restore(&desk.path("a.tale")).is_err());
}

#[test]
fn a_story_plays_on_after_its_actions_rules_and_goals_are_renamed_or_removed() {
    let (mut game, desk) = (Parlour::with(&["Ada", "Ben"]), Desk::new());
    game.aim(&["torment Ben"]);
    let snub = game.play("Ada snub Ben");
    game.write(snub, "It stung.");
    let (mut file, before, mut layers) =
        (game.save(&desk), desk.ok(&["export", "a.tale"]), game.0.header().layers.clone());
    for (_, text) in &mut layers[0].files {
        *text = text
            .replace("\"snub\"", "\"cut-dead\"")
            .replace("torment", "plague")
            .replace("together", "near")
            .replace("getting-even", "revenge");
    }
    game.0.repack(Pack::load(&layers).unwrap().into(), layers);
    file.save(&game.0.take_unsaved()).unwrap();
    assert_eq!(desk.ok(&["export", "a.tale"]), before);
    assert!(Parlour::reopened(&desk).deed("Ada cut-dead Ben").is_some());
    desk.ok(&["autoplay", "a.tale", "--turns", "12"]);
}

#[test]
fn a_kept_file_that_no_longer_fits_the_built_in_pack_is_left_out_and_named() {
    let desk = Desk::new();
    let hum = r#"Action(name: "hum", when: "(together ?actor ?target)", lines: ["{actor} zzzhums."],
        effects: [Set(on: "?target", attribute: "awake", value: true)])"#;
    desk.write("pack/rules/mine.sift", "(pack (format 1) (extends built-in)) (disable wrap-up)")
        .write("pack/actions/mine.ron", hum);
    desk.ok(&["new", "a.tale", "--seed", "1", "--pack", "pack"]);
    let db = rusqlite::Connection::open(desk.path("a.tale")).unwrap();
    db.execute("UPDATE header SET header = replace(header, 'wrap-up', 'long-gone')", []).unwrap();
    let ran = desk.run(&["suggest", "a.tale", "--search", "zzzhums"]);
    assert!(
        ran.out.contains("zzzhums") && ran.err.contains("plays on without") && ran.err.contains("long-gone"),
        "{}",
        ran.err
    );
}

#[test]
fn a_story_of_each_format_opens_whole_and_plays_on() {
    let desk = Desk::new();
    for format in 1..=1 {
        desk.write("a.tale", std::fs::read(fixture(&format!("stories/format-{format}.tale"))).unwrap());
        let book = std::fs::read_to_string(fixture(&format!("stories/format-{format}.txt"))).unwrap();
        assert_eq!(desk.ok(&["export", "a.tale", "--format", "txt", "--credits"]), book);
        let story = Parlour::reopened(&desk).0;
        assert_eq!((story.branches().len(), story.drafts().count(), story.problems()), (2, 1, vec![]));
        assert!(!story.words(Id::STORY, Field::Note).is_empty());
        desk.ok(&["autoplay", "a.tale", "--turns", "10"]);
    }
}
