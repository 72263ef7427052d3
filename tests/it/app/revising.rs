//! The writer's desk: revising, finding one's way, making room, and the ways to play.

use eframe::egui::{self, Key, ViewportCommand, ViewportId};

use super::window::Window;
use crate::support::{Desk, fixture};

#[test]
fn a_line_is_reworded_moved_and_removed_from_its_menu() {
    let desk = Desk::new();
    let mut window = Window::parlour(&desk);
    window.play("Ada scolds Ben").types("Ours.").play("Cy deplores");
    window.press("More for: Ada scolds*").press("Reword the line…").expect("What rests on it");
    window.fill("The line", "Ada is sharp with Ben.").press("Reword it");
    window.press("More for: Ada is sharp*").press("Tell it later").expect("is now told before what it rests on");
    window.press("More for: Cy deplores*").press("Put an event of your own after it…");
    window.fill("What happens", "Ada sighs.").press("Make it happen");
    let lines = |window: &Window| {
        let story = window.story();
        story.beats().into_iter().map(|at| story.world().telling(at).whole().to_string()).collect::<Vec<_>>()
    };
    assert_eq!(lines(&window)[1..], ["Ada sighs.", "Ada is sharp with Ben."]);
    window.press("More for: Ada is sharp*").press("Remove it…").press("Out of the world too");
    assert_eq!((lines(&window).len(), window.story().word_count()), (2, 1));
}

#[test]
fn a_reopened_story_says_where_it_had_got_to_and_has_an_outline_and_a_reading() {
    let desk = Desk::new();
    let mut window = Window::under_way(&desk);
    window.expect("Previously").expect("Still open").press("Dismiss Previously");
    assert!(!window.shows("Previously"));
    window.press("Outline").expect("0 words").press("Go to 1. *").types("It began so.");
    window.press("Outline").expect("3 words").shifted(Key::D).expect("It began so.").press("Synopsis");
    assert!(!window.shows("It began so.") && !window.shows("Search the storyworld"));
}

#[test]
fn the_ideas_fold_away_while_someone_writes_and_the_goals_stay_in_reach() {
    let desk = Desk::new();
    let mut window = Window::parlour(&desk);
    assert_eq!(window.play("Ada scolds Ben").suggestions().len(), 5);
    assert!(window.types("Well.").suggestions().is_empty());
    assert_eq!(window.press("Show ideas").suggestions().len(), 5);
    assert!(!window.key(Key::F11).shows("Search the storyworld"));
    window.press("Leave focus").0.set_size([1024.0, 640.0].into());
    window.settle().expect("Search the storyworld").press("Goals and questions…").press("Add a goal").press("Cancel");
    assert!(window.press("End the scene").story().world().open_scene().is_none());
}

#[test]
fn the_edit_menu_cuts_what_was_selected() {
    let desk = Desk::new();
    let mut window = Window::parlour(&desk);
    window.play("Ada scolds Ben").types("Too much.").command(Key::A).control("Edit").click();
    window.settle().control("Cut").click();
    let is_asked = |window: &Window| {
        window.0.output().viewport_output[&ViewportId::ROOT].commands.contains(&ViewportCommand::RequestCut)
    };
    window.0.step();
    assert!(is_asked(&window));
    window.0.event(egui::Event::Cut);
    assert_eq!(window.settle().story().word_count(), 0);
}

#[test]
fn an_idea_is_pinned_and_a_sentence_starts_an_event_of_ones_own() {
    let desk = Desk::new();
    let mut window = Window::parlour(&desk);
    let idea = window.suggestions()[0].clone();
    window.press("More about this suggestion").press("Pin it for later").command(Key::Num2);
    window.press("Pinned ideas…").press("Make it happen: *").expect(&format!("Prose for: {idea}"));
    window
        .fill("Search the possibilities", "Ada is scolded by Cy about the goose")
        .command(Key::J)
        .press("Make it happen");
    let story = window.story();
    let event = talesift::view::Event::new(story.world(), *story.beats().last().unwrap());
    assert_eq!([event.actor(), event.target()].map(|who| story.world().name(who.unwrap())), ["Cy", "Ada"]);
    assert_eq!(event.tags(), ["harm"]);
}

#[test]
fn the_ways_to_play_are_chosen_at_the_start() {
    let desk = Desk::new();
    let mut window = Window::launch(&desk, Some(&fixture("packs/parlour")), None);
    window.fill("First player's name", "Mo").fill("Second player's name", "Kit");
    for way in ["Our own characters", "Frame and decide", "Private aims", "A veto"] {
        window.press(&format!("Ways to play: {way}"));
    }
    window.press("Begin The Parlour").expect("Mo frames it").press("Choose one in secret…").expect("Kit, look away");
    window.press("Nobody is looking").press("who: Ben").press("Keep it secret").expect("Kit has no private aim yet");
    assert!(!window.press("Open the scene").expect("Mo frames").shows("Torment"));
    let idea = window.suggestions()[0].clone();
    assert!(!window.press("More about this suggestion").press("Kit vetoes it").suggestions().contains(&idea));
    window.shifted(Key::E).press("End the story").expect("Mo: Torment Ben. Lost.");
}

#[test]
fn the_storys_language_picks_the_dictionary() {
    let desk = Desk::new();
    for (name, word) in [("qaa_AA", "aaa"), ("qab_BB", "bbb")] {
        desk.write(&format!("settings/dictionaries/{name}.aff"), "SET UTF-8\n");
        desk.write(&format!("settings/dictionaries/{name}.dic"), format!("1\n{word}\n"));
    }
    desk.ok(&["new", "a.tale", "--pack", &fixture("packs/parlour"), "--language", "qab"]);
    Window::launch(&desk, None, Some("a.tale")).key(Key::F7).expect("The dictionary knows every other word.");
    let mut window = Window::launch(&desk, None, Some("a.tale"));
    window
        .fill("Preface", "bbb aaa")
        .key(Key::F7)
        .press("It is right")
        .expect("The dictionary knows every other word.");
}
