//! An evening's play, from launch to export.

use eframe::egui::{Key, Modifiers};
use talesift::story::Step;

use super::window::Window;
use crate::support::Desk;
use talesift::vocabulary::Kind;

#[test]
fn two_players_cast_suspicion_write_investigate_come_back_and_export() {
    let desk = Desk::new();
    let mut window = Window::launch(&desk, None, None);
    window.fill("First player's name", "Mo").fill("Second player's name", "Kit").fill("Seed", "11");
    let title = talesift::store::load_pack(None).unwrap().0.scenarios[0].title.clone();
    window.press(&format!("Begin {title}"));
    let suspect = window.story().world().all(Kind::Character).nth(2).unwrap();
    let name = window.story().world().name(suspect);

    window.press("+ Add a goal").press("Goal: Cast suspicion on anyone");
    window.press(&format!("who: {name}")).press("Add this goal").press("Open the scene");
    window.expect(&format!("Cast suspicion on {name}")).expect("Mo picks");
    assert_eq!(window.suggestions().len(), 5);

    let idea = window.story().offer().five[0].clone();
    window.press("Why this suggestion?").expect("is the next step in the plot").press("Make it happen");
    window.types("The radiator knocked twice.").expect("Kit picks").expect("4 words");

    let actor = window.story().world().name(idea.deed.actor());
    window.press(&actor).expect(&format!("What {actor} thinks of everyone"));
    window.press(&format!("All events with {actor}")).press(&format!("Card: {}", idea.text));
    window.expect("Who knows, and how they took it").press("Back").press("Back").expect("Ways of seeing");

    window.press("Show ideas").press("Suggestion 1: *").press("Suggestion 2: *").press("End the scene");
    assert!(matches!(window.story().steps().next_back(), Some(Step::SceneEnd { .. })));
    drop(window);

    let mut window = Window::launch(&desk, None, None);
    window.expect("Mo and Kit · 1 scene · 4 words").press(&format!("Open {title}.tale")).expect("Scene two");
    window
        .press("Export")
        .press("As: Plain text")
        .press("With the game’s lines")
        .fill("File name", "ours")
        .press("Write the file")
        .expect("Exported to");
    let book = String::from_utf8(desk.read("stories/ours.txt")).unwrap();
    let passage = format!("[{}", idea.telling.statement);
    assert!(
        [&passage, "]\n\nThe radiator knocked twice.", "by Mo and Kit"].iter().all(|part| book.contains(part)),
        "{book}"
    );
}

#[test]
fn a_whole_story_is_played_from_the_keyboard() {
    let desk = Desk::new();
    let mut window = Window::launch(&desk, Some(&crate::support::fixture("packs/parlour")), None);
    let tab_to = |window: &mut Window, control: &str| {
        let reached = (0..20).any(|_| window.key(Key::Tab).control(control).is_focused());
        assert!(reached, "Tab does not reach {control}");
        window.key(Key::Enter);
    };
    tab_to(&mut window, "Begin The Parlour");
    window.command(Key::Enter).command(Key::Num1).types("First.");
    let second = window.command(Key::Enter).suggestions()[1].clone();
    window.key(Key::ArrowDown).key(Key::Enter).types("Second.");
    window
        .expect(&format!("Prose for: {second}"))
        .command(Key::F)
        .types("Dot")
        .key(Key::Tab)
        .keys(Modifiers::ALT, Key::ArrowLeft);
    window.shifted(Key::Enter).shifted(Key::E);
    tab_to(&mut window, "End the story");
    window.expect("The story is told").command(Key::E).key(Key::Enter);
    let book = String::from_utf8(desk.read("stories/The Parlour.md")).unwrap();
    assert!(book.contains("First.\n\nSecond.") && book.contains("goes home"), "{book}");
}

#[test]
fn a_file_that_is_no_story_is_explained_and_left_as_it_was() {
    let desk = Desk::new();
    desk.write("stories/notes.tale", "Dear diary");
    let mut window = Window::launch(&desk, None, None);
    window.command(Key::O).press("notes.tale").expect("this is not a Talesift story");
    assert_eq!(desk.read("stories/notes.tale"), b"Dear diary");
}

#[test]
fn with_no_display_it_points_to_the_demo() {
    let desk = Desk::new();
    let mut process = desk.command(&[]);
    let done = process.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    if cfg!(target_os = "linux") {
        let done = done.output().unwrap();
        assert_eq!(done.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&done.stderr).contains("talesift demo"));
    }
}

#[test]
fn the_players_choose_the_lead_and_the_hour_and_see_how_the_plot_stands() {
    let desk = Desk::new();
    desk.ok(&["new", "a.tale", "--seed", "1", "--pack", &crate::support::fixture("packs/election")]);
    let mut window = Window::launch(&desk, None, Some("a.tale"));
    let other = if window.shows("Can Ada beat Ben?") { "Ben" } else { "Ada" };
    window.press("Choose the lead").press(&format!("{other}’s story")).expect(&format!("Can {other} beat"));
    window.press("Choose the hour").press("On Friday").press("Open the scene").expect("on Friday.");
    window.play(&format!("{other} plans to win Flo over")).press("End the scene").press("Open the scene");
    window
        .expect(&format!("Can {other} win Flo over?"))
        .play(&format!("{other} wins Flo over"))
        .expect(&format!("{other} has Flo."));
}
