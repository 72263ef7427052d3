//! Live reload, and the workbench.

use eframe::egui::Key;

use super::window::Window;
use crate::designing::starter;
use crate::support::Desk;

#[test]
fn a_saved_file_reaches_the_story_and_a_broken_one_leaves_the_last_good_pack() {
    let desk = starter();
    let mut window = Window::launch(&desk, Some("p"), None);
    window.press("Begin The Allotment Show").press("Open the scene");
    let hum = r#"Action(name: "hum", weight: 50, when: "(together ?actor _)", lines: ["{actor} hums."], effects: [Move(what: "?actor", to: "here")])"#;
    desk.write("p/actions/new.ron", hum);
    assert!(window.awaits("taken in your changes").suggestions()[0].ends_with("hums."));

    let broken = hum.replace("together", "togther");
    desk.write("p/actions/new.ron", &broken);
    window.awaits("did you mean `together`?").command(Key::Num1).expect("Prose for: ").command(Key::W);
    assert_eq!(desk.read("p/actions/new.ron"), broken.as_bytes());
    assert!(desk.ok(&["export", "stories/The Allotment Show.tale"]).contains("hums."));
}

#[test]
fn the_workbench_finds_explains_and_counts() {
    let desk = Desk::new();
    let mut window = Window::parlour(&desk);
    window.play("Ada scolds Ben").shifted(Key::K).fill("Pattern", "(holds ?a ?b ?view)\n[?view cause ?deed]");
    window.awaits("yours: 1 match").expect("Ada scolds Ben.").press("Why match 1 of yours?").awaits("source Ben]");
    window.fill("Pattern", "[?a type character]\n(hols ?a _ _)").awaits("Line 2, column 2: no rule named `hols`");

    window.press("Why not?").fill("Action or pattern", "apol").press("apologise");
    window.press("Who, the actor first: Ben").press("Who, the actor first: Ada").awaits("has source: Ben");
    window.press("Costs").awaits("together");
}
