//! A sealed whodunit in the window.

use eframe::egui::Key;
use talesift::store::StoryFile;
use talesift::story::Picking;
use talesift::view::Case;

use super::window::Window;
use crate::mysteries::{giveaways, sealed};
use crate::support::Desk;

#[test]
fn the_players_name_a_suspect_from_the_casebook_and_then_see_what_happened() {
    let (desk, mut story) = (Desk::new(), sealed(None, "symposium", 2, Picking::Top, true));
    drop(StoryFile::create(&desk.path("a.tale"), &story.take_all()).unwrap());
    let (secrets, suspects) = (giveaways(&story), Case::latest(story.world()).unwrap().suspects());
    let mut window = Window::launch(&desk, None, Some("a.tale"));
    let is_kept = |window: &mut Window| secrets.iter().all(|secret| !window.shows(secret));
    for &who in &suspects {
        assert!(is_kept(window.press("Characters").press(&format!("Card: {}*", story.world().name(who)))));
    }
    for secret in &secrets {
        let words = secret.split(' ').take(3).collect::<Vec<_>>().join(" ");
        assert!(is_kept(window.command(Key::F).fill("Search the storyworld", &words)));
        assert!(is_kept(window.press("Timeline").fill("Filter the timeline", &words)));
    }
    window.shifted(Key::K).expect("This story is sealed").command(Key::L);

    let named = story.world().name(suspects[0]);
    window.press("Open the casebook").expect("Ruled out").expect("Clue: Clears: ");
    assert!(is_kept(window.press("Whom Player 1 suspects").press(&format!("It was {named}"))));
    window.command(Key::Num1).expect(&format!("Player 1 named {named}, and was")).expect("What really happened");
    assert!(window.press("Flashback: *").shows("Prose for: Meanwhile, in scene"));
}

#[test]
fn a_story_is_sealed_from_the_first_screen() {
    let desk = Desk::new();
    let mut window = Window::launch(&desk, None, None);
    window.press("A sealed whodunit").press("Begin The Snowed-In Symposium").awaits("Make it a whodunit");
    assert!(window.story().world().is_sealed());
}
