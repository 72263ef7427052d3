//! Undo, the story file and its backups: nothing is lost.

use talesift::export::chronicle;
use talesift::pack::Pack;
use talesift::store::{Backups, StoryFile, Trouble};
use talesift::story::{Command, Fate, Field, Story};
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
    (0..2).for_each(|_| game.apply(Command::Undo));
    game.play("Ada praise Ben");
    file.save(&game.0.take_unsaved()).unwrap();

    let (_, story) = StoryFile::open(file.path()).unwrap();
    let [(written, Fate::SetAside)] = &story.earlier_words()[..] else { panic!("{:?}", story.earlier_words()) };
    assert_eq!((&*written.line, &*written.text), ("Ada scolds Ben.", "“Shoes,” she said."));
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
    assert_eq!(other_file.save(&other.0.take_unsaved()), Err(Trouble::Changed(desk.path("a.tale"))));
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
        (0..2).for_each(|_| backups.take(&file, &game.0.whole()).unwrap());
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
    let (mut file, story) = StoryFile::open(&desk.path("a.tale")).unwrap();
    let mut whole = story.whole();
    for (_, text) in &mut whole.header.as_mut().unwrap().layers[0].files {
        *text = text.replace("wrap-up", "long-gone");
    }
    file.save(&whole).unwrap();
    let ran = desk.run(&["suggest", "a.tale", "--search", "zzzhums"]);
    assert!(
        ran.out.contains("zzzhums") && ran.err.contains("plays on without") && ran.err.contains("long-gone"),
        "{}",
        ran.err
    );
}

#[test]
fn a_story_of_each_format_opens_whole_and_plays_on() {
    for format in 1..=2 {
        let desk = Desk::new();
        desk.write("a.tale", std::fs::read(fixture(&format!("stories/format-{format}.tale"))).unwrap());
        let book = std::fs::read_to_string(fixture(&format!("stories/format-{format}.txt"))).unwrap();
        assert_eq!(desk.ok(&["export", "a.tale", "--format", "txt", "--credits"]), book);
        let story = Parlour::reopened(&desk).0;
        assert_eq!((story.branches().len(), story.earlier_words().is_empty(), story.problems()), (2, false, vec![]));
        assert!(!story.words(Id::STORY, Field::Note).is_empty());
        desk.ok(&["autoplay", "a.tale", "--turns", "10"]);
    }
}

/// The prose of each telling, of the first once all is undone, and the earlier words.
fn readings(mut game: Parlour) -> Vec<Vec<String>> {
    let prose = |game: &Parlour| game.0.written().map(|written| written.text.clone()).collect();
    let mut all = vec![game.0.earlier_words().into_iter().map(|(written, _)| written.text).collect()];
    for branch in (0..game.0.branches().len()).rev() {
        game.apply(Command::Switch(branch));
        all.push(prose(&game));
    }
    while game.0.apply(Command::Undo).is_ok() {}
    all.push(prose(&game));
    all
}

#[test]
fn a_story_of_format_1_keeps_every_word_and_is_copied_before_it_is_migrated() {
    let (desk, old) = (Desk::new(), std::fs::read(fixture("stories/format-1.tale")).unwrap());
    let before = readings(Parlour::reopened(desk.write("a.tale", &old)));
    let db = rusqlite::Connection::open(desk.path("a.tale")).unwrap();
    let mut stored = db.prepare("SELECT text FROM words UNION SELECT text FROM drafts").unwrap();
    for text in stored.query_map([], |row| row.get::<_, String>(0)).unwrap().map(Result::unwrap) {
        assert!(text.is_empty() || before.concat().contains(&text), "{text}");
    }
    assert!(desk.read("a.tale") == old && desk.files() == ["a.tale"], "opening changes nothing");

    let (mut file, mut story) = StoryFile::open(&desk.path("a.tale")).unwrap();
    (0..2).for_each(|_| file.save(&story.take_unsaved()).unwrap());
    assert!(desk.read("a (format 1).tale") == old && desk.read("a.tale") != old && desk.files().len() == 2);
    assert_eq!(readings(Parlour::reopened(&desk)), before);
}
