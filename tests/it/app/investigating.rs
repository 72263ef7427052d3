//! The investigator and the charts.

use eframe::egui::Key;
use talesift::world::capitalised;

use super::window::Window;
use crate::support::Desk;
use talesift::vocabulary::Kind;

fn cards(window: &Window) -> Vec<String> {
    window.names().iter().filter_map(|name| name.strip_prefix("Card: ")).map(String::from).collect()
}

#[test]
fn every_tab_lists_cards_that_open() {
    let desk = Desk::new();
    let mut window = Window::under_way(&desk);
    for (tab, heading) in [
        ("Characters", "Ways of seeing"),
        ("Relationships", "Plot of both regards over the story"),
        ("Projects", "Who works on it"),
        ("Institutions", "Who belongs"),
        ("Events", "What led to it, and what came of it"),
        ("Places", "Its history"),
    ] {
        let first = cards(window.press(tab))[0].clone();
        window.press(&format!("Card: {first}")).expect(heading);
    }
}

#[test]
fn a_tab_is_filtered_and_one_search_reaches_everything() {
    let desk = Desk::new();
    let mut window = Window::under_way(&desk);
    let world = window.story().world();
    let (who, place) = (world.all(Kind::Character).next().unwrap(), world.all(Kind::Place).next().unwrap());
    let (who, place) = (world.name(who), world.name(place));
    window.press("Relationships").fill("Search the storyworld", &who).expect("9 matches");
    assert!(cards(&window).iter().all(|title| title.contains(&who)));
    window.command(Key::F).fill("Search the storyworld", &place);
    assert!(cards(&window).contains(&capitalised(&place)));
}

#[test]
fn cards_show_both_regards_who_knows_and_what_came_of_it() {
    let desk = Desk::new();
    let mut window = Window::parlour(&desk);
    window.play("Ada snubs Ben").play("Ben takes Ada’s snub badly");
    window.press("Relationships").press("Card: Ada and Ben").expect("What Ben thinks of Ada").expect("“meant it”");
    window.press("Events").press("Card: Ada snubs Ben*");
    window.expect("Ben was there").expect("Was there: Cy").expect("Does not know: Dot").expect("This event");
    window.press("Back").press("Back").expect("What Ada thinks of Ben").press("Forward");
    assert!(cards(&window).contains(&"Ben takes Ada’s snub badly.".to_owned()));
}

#[test]
fn a_name_shows_a_small_card_when_it_is_pointed_at() {
    let desk = Desk::new();
    let mut window = Window::parlour(&desk);
    window.play("Ada snubs Ben").control("Ben").hover();
    window.settle().expect("Thinks least of Ada (−2)");
}

#[test]
fn the_web_replays_the_story() {
    let desk = Desk::new();
    let mut window = Window::parlour(&desk);
    window.play("Ada snubs Ben").press("Web").expect("Dot in the web");
    window.control("Moment in the story").set_value_accesskit(0.0);
    window.settle().expect("Before anything had happened.").press("Replay").expect("Dot paces");
    window.press("Ben in the web").expect("What Ben thinks of everyone");
}

#[test]
fn the_timeline_is_filtered_by_the_search_syntax() {
    let desk = Desk::new();
    let mut window = Window::parlour(&desk);
    window.play("Ada scolds Ben").play("Cy praises Ada").press("Timeline").expect("Event: Dot paces");
    window.fill("Filter the timeline", "ada -harm").expect("1 event").press("Event: Cy praises Ada.");
    window.expect("Did it: Cy");
}

#[test]
fn a_thread_moves_across_the_board_and_can_be_made_a_goal() {
    let desk = Desk::new();
    let mut window = Window::parlour(&desk);
    window.play("Ada snubs Ben").press("Threads").expect("Open · 1").expect("Closed · 0");
    window.press("Make this a goal: Will Ben get even with Ada?").expect("One of your goals").press("Page");
    window.press("Suggestion 1: *").press("Threads").expect("Closed · 1");
}
