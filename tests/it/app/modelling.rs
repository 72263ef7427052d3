//! Playing with a language model, and judging without one.

use eframe::egui::Key;
use serde_json::json;
use talesift::assist::Connection;

use super::window::Window;
use crate::assisting::stranger;
use crate::mock::{KEY, Mock, sketch, world};
use crate::support::Desk;

impl Window {
    /// In the dialog, which must be up.
    fn connect(&mut self, mock: &Mock) -> &mut Window {
        self.fill("Address", &mock.says(json!({"ready": true})).url).fill("Key", KEY);
        self.press("Test the connection").awaits("The model answers").press("Done")
    }
}

#[test]
fn a_typed_action_is_drafted_accepted_judged_and_narrated() {
    let (desk, mock) = (Desk::new(), Mock::start());
    let mut window = Window::parlour(&desk);
    assert!(!window.fill("Search the possibilities", "Ada trips Ben").shows("Ask the model"));
    window.press("Author").press("Language model…").connect(&mock);

    mock.answers("", "").says(sketch(json!({"manner": "cruel", "dangerous": true})));
    window.press("Ask the model…").awaits("See what is sent").press("See what is sent").expect("Describe the action");
    while mock.requests().len() < 2 {
        std::thread::yield_now();
    }
    window.press("Stop").awaits("Cancelled.").press("Ask the model");
    window.awaits("How badly Ben is hurt is left to judgement.").press("Add it to the story");
    mock.says(json!({"reasoning": "He falls hard.", "harm": "grave"}))
        .says(json!({"reasoning": "She is safe.", "harm": "none"}));
    window.command(Key::Num1).awaits("He falls hard.").press("Harm to Ada: Slight").press("So be it");
    window.expect("Ada trips Ben. Ben is badly hurt. Ada is a little hurt.");
    window.shifted(Key::K).fill("Pattern", "[?fall grade-target grave]").awaits("yours: 1 match").command(Key::L);

    mock.says(json!({"passage": "Ada put out a foot."})).says(stranger("Eli"));
    window.press("More for: Ada trips*").press("Ask the model for a draft…").awaits("Ada put out a foot.");
    window.press("Put it on the page").expect("The model’s draft");
    window.press("Author").press("Ask for a newcomer…").awaits("On bad terms with Ada").press("Let them in");
    window.expect("Eli drips in the doorway.").command(Key::W);
    for file in ["settings/settings.json", "stories/The Parlour.tale"] {
        assert!(!String::from_utf8_lossy(&desk.read(file)).contains(KEY));
    }
}

#[test]
fn a_world_is_chosen_edited_left_and_taken_up_again() {
    let (desk, mock) = (Desk::new(), Mock::start());
    let mut window = Window::launch(&desk, None, None);
    window
        .press("Imagine a world…")
        .press("Connect a language model…")
        .connect(&mock)
        .fill("The premise", "A lighthouse");
    for (step, parts) in world().into_iter().enumerate() {
        let queue = || parts.iter().cycle().take(3 * parts.len()).for_each(|part| _ = mock.says(part.clone()));
        queue();
        match step {
            0 => _ = window.press("Imagine it").awaits("Option 3"),
            _ => _ = window.press("Choose option 2").awaits(&format!("Step {} of 6", step + 1)).awaits("Option 3"),
        }
        if step == 1 {
            window.press("Edit option 2").fill("title", "The Rock");
        } else if step == 3 {
            queue();
            window.press("Close").press("Imagine a world…").expect("Go on with the things");
            window.press("World: A lighthouse").awaits("Option 3");
        }
    }
    window.press("Choose option 1").awaits("Save and begin").fill("Event 1", "Ona burns the log.");
    window
        .press("Save and begin")
        .awaits("Open the scene")
        .press("Open the scene")
        .command(Key::Num1)
        .expect("Ona burns the log.");
    window.command(Key::W).expect("Change The Rock");
    assert_eq!(window.names().iter().filter(|name| *name == "Begin The Rock").count(), 1);
}

#[test]
fn a_key_goes_only_to_the_address_that_it_was_given_for() {
    let (desk, first, second) = (Desk::new(), Mock::start(), Mock::start());
    let is_keyed = |mock: &Mock| mock.requests().pop().unwrap().0.contains(KEY);
    let mut window = Window::parlour(&desk);
    window.press("Author").press("Language model…").connect(&first);
    window.press("Author").press("Language model…").fill("Address", &second.says(json!({"ready": true})).url);
    window.press("Test the connection").awaits("The model answers").press("Done");
    assert!(is_keyed(&first) && !is_keyed(&second));
    drop(window);

    let environment = Connection { key: KEY.into(), ..Connection::default() };
    let mut window = Window::with_model(&desk, None, Some("stories/The Parlour.tale"), environment);
    second.says(json!({"ready": true}));
    window.press("Author").press("Language model…").press("Test the connection").awaits("The model answers");
    assert!(second.requests().len() == 2 && !is_keyed(&second));
}
