//! Making a world in the editor, and playing in it again.

use eframe::egui::Key;

use super::window::Window;
use crate::support::{Desk, fixture};

#[test]
fn a_world_is_made_kept_as_a_draft_begun_and_listed() {
    let desk = Desk::new();
    let mut window = Window::launch(&desk, None, None);
    window.press("Make your own world…").fill("Title", "The Pier").fill("Name 1", "Zelda");
    window.press("Roll: Name 1").press("Take back").press("Leave");
    drop(window);
    let mut window = Window::launch(&desk, None, None);
    window.press("Make your own world…").press("Save and begin").awaits("Open the scene");
    let world = window.story().world();
    assert_eq!(world.name(world.living().next().unwrap()), "Zelda");
    window
        .press("Open the scene")
        .command(Key::Num1)
        .command(Key::W)
        .expect("Begin The Pier")
        .expect("Change The Pier");
}

#[test]
fn a_world_that_was_sent_stands_beside_the_built_in_ones() {
    let desk = Desk::new();
    desk.ok(&["share", &fixture("packs/regatta"), "sent.taleworld"]);
    let mut window = Window::launch(&desk, None, None);
    window.press("Open a world’s file…").fill("File name", desk.path("sent.taleworld").to_str().unwrap()).press("Open");
    window.expect("Begin The Snowed-In Symposium").press("Begin The Regatta").awaits("Open the scene");
    window
        .press("Author")
        .press("Premise, people, places and things…")
        .fill("The premise", "It is flat calm.")
        .press("Close");
    window.expect("It is flat calm.");
}

#[test]
fn the_settings_of_release_1_open_whole() {
    let (desk, old) = (Desk::new(), std::fs::read_to_string(fixture("stories/settings-1.json")).unwrap());
    desk.write("settings/settings.json", &old);
    Window::launch(&desk, None, None).command(Key::Num0);
    let read = |text: &[u8]| serde_json::from_slice::<serde_json::Value>(text).unwrap();
    assert_eq!(read(&desk.read("settings/settings.json")), read(old.replace("110", "100").as_bytes()));
}
