//! The map, things, typed commands and milestones.

use eframe::egui::Key;

use super::window::Window;
use crate::places::cottage;

#[test]
fn the_map_shows_where_things_were_and_sets_a_scene() {
    let desk = cottage(&[]);
    let mut window = Window::launch(&desk, Some("p"), None);
    window.press("Begin The Lock-Keeper").expect("The toll book comes to light").shifted(Key::M);
    window.press("the parlour on the map").press("Open a scene here");
    let world = window.story().world();
    assert_eq!(world.name(world.scene_place().unwrap()), "the parlour");

    window.fill("Search the possibilities", "Ash gives the toll book to Bay").expect("in the tin trunk, in the cellar");
    window.shifted(Key::M).press("the tin trunk in the cellar").expect("The toll book");
}
