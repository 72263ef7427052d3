//! Undo, the story file and exports: nothing is lost, and what was typed stays text.

use talesift::export::{Format, Lines, export};
use talesift::store::StoryFile;
use talesift::story::{Command, Field, Story};
use talesift::world::Id;

use crate::support::{Desk, Parlour};

fn facts(story: &Story) -> String {
    export(story, Format::Jsonl, Lines::All)
}

fn write(game: &mut Parlour, at: Id, text: &str) {
    game.apply(Command::Write { at, field: Field::Prose, text: text.into() });
}

fn save_as(game: &mut Parlour, desk: &Desk) -> StoryFile {
    let whole = game.0.take_all();
    StoryFile::create(&desk.path("a.tale"), game.0.header(), &whole).unwrap()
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
    let mut file = save_as(&mut game, &desk);
    let scolding = game.play("Ada scold Ben");
    write(&mut game, scolding, "“Shoes,” she said.");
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
    let mut file = save_as(&mut game, &desk);
    game.apply(Command::SetPlayers(vec!["Mo".into(), "李".into()]));
    game.aim(&["torment Ben"]);
    let snub = game.play("Ada snub Ben");
    for draft in ["It", "It stung.", "It stung; 'DROP TABLE words;\0 🙂"] {
        write(&mut game, snub, draft);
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
    let mut file = save_as(&mut game, &desk);
    let (mut other_file, other) = StoryFile::open(file.path()).unwrap();
    write(&mut game, Id::STORY, "Ours.");
    file.save(&game.0.take_unsaved()).unwrap();

    let mut other = Parlour(other);
    write(&mut other, Id::STORY, "Theirs.");
    assert!(other_file.save(&other.0.take_unsaved()).unwrap_err().0.contains("another window"));
    assert_eq!(StoryFile::open(file.path()).unwrap().1.words(Id::STORY, Field::Prose), "Ours.");
}

#[test]
fn an_export_has_the_lines_the_prose_what_happened_meanwhile_and_the_epilogues() {
    let mut game = Parlour::with(&["Ada", "Ben", "Cy"]);
    let scolding = game.play("Ada scold Ben");
    write(&mut game, scolding, "# 1 rule: <b>no</b> *shoes*\n- she said");
    game.apply(Command::EndStory);

    let markdown = export(&game.0, Format::Md, Lines::All);
    let passage =
        "*Ada scolds Ben.*\n\n\\# 1 rule: \\<b\\>no\\</b\\> \\*shoes\\*\n\n\\- she said\n\n### Meanwhile\n\n*Dot paces";
    assert!(markdown.starts_with("# The Parlour\n") && markdown.contains(passage), "{markdown}");
    assert_eq!(markdown.split_once("## Afterwards").unwrap().1.matches("goes home").count(), 4);

    let plain = export(&game.0, Format::Txt, Lines::Unwritten);
    assert!(plain.contains("# 1 rule: <b>no</b> *shoes*\n- she said") && !plain.contains("scolds"), "{plain}");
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
