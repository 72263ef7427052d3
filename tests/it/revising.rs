//! Revising what has been played, and finding one's way in it.

use serde_json::json;
use talesift::export::{Format, Options, Version, chronicle, export};
use talesift::perform::OwnEvent;
use talesift::story::{Command, Field, Revision};
use talesift::world::Id;

use crate::driving::Driver;
use crate::support::{Desk, Parlour, fixture};

fn page(game: &Parlour, options: Options) -> String {
    String::from_utf8(export(&game.0, Format::Txt, options)).unwrap()
}

/// A scolding, someone who deplores it, and some praise, each with prose.
fn quarrel() -> (Parlour, [Id; 3]) {
    let mut game = Parlour::with(&["Ada", "Ben", "Cy"]);
    let beats = ["Ada scold Ben", "Cy deplore Ada", "Ben praise Cy"].map(|words| game.play(words));
    beats.into_iter().zip(["First.", "Second.", "Third."]).for_each(|(at, text)| game.write(at, text));
    (game, beats)
}

#[test]
fn every_revision_keeps_the_prose_is_stored_and_is_one_step_to_undo() {
    let (game, [scolded, deplored, praised]) = quarrel();
    let own = OwnEvent { actor: game.who("Ben"), line: "Ben weeps.".into(), ..OwnEvent::default() };
    for revision in [
        Revision::Reword(scolded, "Ada is short with Ben.".into()),
        Revision::Hide(scolded),
        Revision::Unmake(scolded),
        Revision::Move { at: praised, after: scolded },
        Revision::Insert { event: own, after: deplored },
    ] {
        let (desk, (mut game, _)) = (Desk::new(), quarrel());
        let before = (page(&game, Options::default()), chronicle(&game.0));
        game.apply(Command::Revise(revision.clone()));
        let after = page(&game, Options::default());
        assert!(
            after != before.0 && ["First.", "Second.", "Third."].iter().all(|prose| after.contains(prose)),
            "{after}"
        );
        drop(game.save(&desk));
        let mut game = Parlour::reopened(&desk);
        assert_eq!(page(&game, Options::default()), after);
        game.apply(Command::Undo);
        assert!((page(&game, Options::default()), chronicle(&game.0)) == before, "{revision:?}");
    }
}

#[test]
fn a_beat_off_the_page_still_counts_and_one_out_of_the_world_does_not() {
    for (remove, regard) in [(Revision::Hide as fn(Id) -> Revision, -1), (Revision::Unmake, 0)] {
        let (mut game, [scolded, deplored, praised]) = quarrel();
        assert_eq!(game.0.resting_on(scolded), [deplored]);
        game.apply(Command::Revise(remove(scolded)));
        assert_eq!((game.regard("Ben", "Ada"), game.0.beats()), (regard, vec![deplored, praised]));
        assert_eq!(game.0.words(scolded, Field::Prose), "First.");
        game.play("Ben snub Ada");
    }
}

#[test]
fn a_scene_is_moved_whole_and_play_goes_on_in_it() {
    let (mut game, [scolded, deplored, praised]) = quarrel();
    game.apply(Command::EndScene);
    game.apply(Command::OpenScene(talesift::simulation::ScenePlan {
        cast: game.people(&["Ada", "Ben"]),
        ..game.0.propose_scene()
    }));
    let (scene, snubbed) = (game.0.world().open_scene().unwrap(), game.play("Ben snub Ada"));
    game.apply(Command::Revise(game.0.nudge(scene, true).unwrap()));
    let answered = game.play("Ada snub Ben");
    assert_eq!(game.0.beats()[..5], [snubbed, answered, scolded, deplored, praised]);
    assert_eq!(game.0.chapters().iter().map(|chapter| chapter.words).collect::<Vec<_>>(), [0, 3]);
    game.apply(Command::Revise(game.0.nudge(deplored, true).unwrap()));
    assert_eq!(game.0.told_before_their_causes(), [[deplored, scolded]]);
}

#[test]
fn drive_rewords_and_removes() {
    let desk = Desk::new();
    desk.ok(&["new", "a.tale", "--seed", "1", "--pack", &fixture("packs/parlour")]);
    let mut driver = Driver::start(&desk);
    driver.ask(json!({"do": "offer"}));
    let event = driver.ask(json!({"do": "pick", "number": 1}))["event"].clone();
    let shows = |driver: &mut Driver| driver.ask(json!({"do": "page"}))["page"].to_string().contains("Nothing much.");
    driver.ask(json!({"do": "reword", "at": event, "text": "Nothing much."}));
    assert!(shows(&mut driver));
    driver.ask(json!({"do": "remove", "at": event}));
    assert!(!shows(&mut driver));
    driver.ask(json!({"do": "undo"}));
    assert!(shows(&mut driver));
}

#[test]
fn our_story_has_the_games_words_only_where_there_is_no_prose() {
    let (mut game, _) = quarrel();
    game.play("Ben snub Ada");
    let text = page(&game, Options::OUR_STORY);
    assert!(text.contains("Third.") && text.contains("Ben snubs Ada"), "{text}");
    assert!(!text.contains("scolds") && !text.contains("The cast"), "{text}");
}

#[test]
fn a_character_tells_only_what_they_know() {
    let (game, _) = quarrel();
    let [ben, dot] = ["Ben", "Dot"]
        .map(|who| page(&game, Options { version: Version::Believed(game.who(who)), ..Options::default() }));
    assert!(ben.contains("Ada scolded Ben.") && !dot.contains("scolded"), "{ben}{dot}");
}

#[test]
fn a_synopsis_is_short_and_has_the_climax_and_previously_has_what_is_open() {
    let desk = Desk::new();
    desk.ok(&["new", "a.tale", "--seed", "4"]);
    desk.ok(&["autoplay", "a.tale", "--turns", "20"]);
    let story = Parlour::reopened(&desk).0;
    let (previously, last) = (story.previously().unwrap(), *story.beats().last().unwrap());
    assert_eq!(previously.so_far.len(), 5);
    assert_eq!(previously.so_far[4].to_string(), story.world().telling(last).statement.to_string());
    assert!(story.world().central_question().unwrap().to_string().ends_with(&previously.open[0].to_string()));

    desk.ok(&["autoplay", "a.tale", "--turns", "80", "--goal", "wrap-up"]);
    let story = Parlour::reopened(&desk).0;
    let finale = talesift::view::Thread::new(story.world(), talesift::view::Plot(story.world()).spine().unwrap())
        .ended_by()
        .unwrap();
    let [synopsis, whole] =
        [&["--synopsis"][..], &[]].map(|flags| desk.ok(&[&["export", "a.tale", "--format", "txt"], flags].concat()));
    assert!(
        synopsis.contains(&story.world().telling(finale).statement.to_string()) && 3 * synopsis.len() < whole.len(),
        "{synopsis}"
    );
}
