//! The writing screen.

use eframe::egui::{Key, Vec2};

use super::window::Window;
use crate::support::Desk;

#[test]
fn a_suggestion_previews_its_effects_and_the_thread_that_it_moves() {
    let desk = Desk::new();
    let mut window = Window::parlour(&desk);
    window.play("Ada snubs Ben").fill("Search the possibilities", "Ben scolds Ada");
    window.expect("’s regard for ").press("Why this suggestion?").expect("Why it scores").key(Key::Escape);
    let at = window.suggestions().iter().position(|text| text == "Ben scolds Ada.").unwrap();
    window.control(&format!("Suggestion {}: *", at + 1)).focus();
    window.settle().expect("Ada’s regard for Ben: 0 → −1").expect("Moves on: Will Ben get even with Ada?");
}

#[test]
fn ideas_can_be_turned_over_filtered_likened_and_banned() {
    let desk = Desk::new();
    let mut window = Window::parlour(&desk);
    let first = window.suggestions();
    assert!(window.press("Other ideas").suggestions().iter().all(|text| !first.contains(text)));
    window.press("Filter by character").press("Cy");
    assert!(window.suggestions().iter().all(|text| text.contains("Cy")));

    window.press("Back to the best five").fill("Search the possibilities", "snubs");
    window.press("More about this suggestion").press("More like this").expect(" like “");
    assert!(window.suggestions()[0].contains("scolds"));

    window.press("More about this suggestion").press("Never suggest this");
    assert_eq!(window.story().banned(), ["scold"]);
    window.press("Author").press("Never suggested…").press("Allow again: Scold");
    assert!(window.story().banned().is_empty());
}

#[test]
fn goals_show_their_progress_and_their_conflicts_and_can_be_paused() {
    let desk = Desk::new();
    let mut window = Window::parlour(&desk);
    for goal in ["Goal: Torment anyone", "Goal: Cherish anyone"] {
        window.press("Add a goal").press(goal).press("who: Ben").press("Add this goal");
    }
    window.expect("0 of 2 stages done").expect("Pulls against “Cherish Ben”");
    window.press("Adjust the goal: Cherish Ben").press("Pause it").expect("Paused");
    assert!(!window.shows("Pulls against"));
    window.press("Suggestion 1: *").expect("1 of 2 stages done").expect("Next: it rankles.");
}

#[test]
fn undo_sets_words_aside_and_redo_brings_them_back() {
    let desk = Desk::new();
    let mut window = Window::parlour(&desk);
    window.play("Ada scolds Ben").types("“Shoes,” she said.").press("Edit").press("Undo").expect("0 words");
    window.press("Edit").press("Redo");
    assert_eq!(window.control("Prose for: Ada scolds Ben.").value().unwrap(), "“Shoes,” she said.");
}

#[test]
fn the_page_keeps_the_latest_passage_in_view_at_the_smallest_size_and_the_largest() {
    for size in [Vec2::new(1024.0, 640.0), Vec2::new(3840.0, 2160.0)] {
        let desk = Desk::new();
        let mut window = Window::parlour(&desk);
        window.0.set_size(size);
        for _ in 0..9 {
            let line = window.settle().suggestions()[0].clone();
            window.command(Key::Num1).types("窓の外では雪が降りつづいていた。").press("Show ideas");
            let (prose, last) = (window.rect(&format!("Prose for: {line}")), window.rect("Suggestion 5: *"));
            let search = window.rect("Search the possibilities");
            assert!(prose.top() > 40.0 && prose.bottom() < search.top(), "{prose:?} above {search:?} at {size:?}");
            assert!(last.bottom() <= size.y && last.right() <= size.x, "{last:?} at {size:?}");
        }
    }
}

#[test]
fn hints_and_the_theme_are_remembered() {
    let desk = Desk::new();
    let mut window = Window::parlour(&desk);
    window.expect("Point at an idea").press("Got it").press("View").press("Dark").command(Key::Plus);
    drop(window);
    let window = Window::launch(&desk, None, Some("stories/The Parlour.tale"));
    assert!(!window.shows("Point at an idea"));
    assert_eq!((window.0.ctx.global_style().visuals.dark_mode, window.0.ctx.zoom_factor()), (true, 1.1));
}

#[test]
fn an_idle_window_does_not_repaint() {
    let desk = Desk::new();
    let mut window = Window::parlour(&desk);
    window.play("Ada scolds Ben").types("Well.");
    while !window.settle().shows("✓ Saved") {
        std::thread::yield_now();
    }
    window.settle();
    assert!(!window.0.ctx.has_requested_repaint(), "{:?}", window.0.ctx.repaint_causes());
}
