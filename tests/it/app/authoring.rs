//! The players as authors, and the app when saving fails.

use eframe::egui::{Event, Key, Modifiers, ViewportEvent, ViewportId};
use talesift::store::StoryFile;

use super::window::Window;
use crate::support::Desk;

const STORY: &str = "stories/The Parlour.tale";

fn prose(window: &Window, line: &str) -> String {
    window.control(&format!("Prose for: {line}")).value().unwrap()
}

#[test]
fn a_vanished_file_is_shown_and_a_copy_rescues_the_words() {
    let desk = Desk::new();
    let mut window = Window::parlour(&desk);
    std::fs::remove_file(desk.path(STORY)).unwrap();
    window.play("Ada scolds Ben").types("Only in memory.").command(Key::W);
    window.expect("This story is not saved").expect("moved or deleted").press("Save a copy…");
    window.fill("File name", "rescued").press("Save").expect("now being saved").command(Key::W);
    assert_eq!(StoryFile::peek(&desk.path("stories/rescued.tale")).unwrap().words, 3);
}

#[test]
fn a_damaged_story_is_restored_from_its_backup() {
    let desk = Desk::new();
    Window::parlour(&desk).play("Ada scolds Ben").types("Worth keeping.").command(Key::W);
    desk.write(STORY, "ruined");
    let mut window = Window::launch(&desk, None, None);
    window.press("Backups…").press("Restore 2 words");
    assert_eq!((prose(&window, "Ada scolds Ben."), desk.read(STORY)), ("Worth keeping.".into(), b"ruined".into()));
}

#[test]
fn a_damaged_story_is_named_so_and_its_prose_is_offered() {
    let desk = Desk::new();
    Window::parlour(&desk).play("Ada scolds Ben").types("Worth keeping.").command(Key::W);
    let mut bytes = desk.read(STORY);
    let at = bytes.windows(5).position(|letters| letters == b"Worth").unwrap();
    bytes[at] ^= 1;
    let mut window = Window::launch(desk.write(STORY, &bytes), None, Some(STORY));
    window.expect("This story is damaged").expect("Restore 2 words").press("Save them as text");
    assert_eq!(desk.read("stories/The Parlour (rescued prose).txt"), b"[Ada scolds Ben.]\nWorth keeping.\n\n");
    assert!(desk.read(STORY) == bytes);
}

#[test]
fn words_that_could_not_be_saved_outlive_a_minimised_window_and_are_offered_at_the_next_start() {
    let desk = Desk::new();
    let mut window = Window::parlour(&desk);
    std::fs::remove_file(desk.path(STORY)).unwrap();
    window.play("Ada scolds Ben").types("Only in memory.");
    let mut input = eframe::egui::RawInput::default();
    let viewport = input.viewports.entry(ViewportId::ROOT).or_default();
    (viewport.minimized, viewport.events) = (Some(true), vec![ViewportEvent::Close]);
    let ctx = window.0.ctx.clone();
    _ = ctx.run_logic(&input, |ctx| window.0.state_mut().guard_closing(ctx));

    let mut next = Window::launch(&desk, None, None);
    next.expect("Words that could not be saved").press("Open the rescued The Parlour");
    assert_eq!(prose(&next, "Ada scolds Ben."), "Only in memory.");
    assert!(desk.path("stories/The Parlour (rescued).tale").exists());
    assert!(!Window::launch(&desk, None, None).shows("could not be saved"));
}

#[test]
fn the_undo_keys_go_back_through_typing_replacing_and_picks_and_forward_again() {
    let desk = Desk::new();
    let mut window = Window::parlour(&desk);
    window.play("Ada scolds Ben").types("A cat.").shifted(Key::F).types("cat").fill("Replace with", "dog");
    window.press("Replace all").press("Close").command(Key::L).types("!").play("Ben praises Ada");
    window.command(Key::Z);
    assert!(!window.shows("Prose for: Ben praises Ada."));
    for text in ["A dog.", "A cat."] {
        assert_eq!(prose(window.command(Key::Z), "Ada scolds Ben."), text);
    }
    window.shifted(Key::Z).shifted(Key::Z).shifted(Key::Z).expect("Prose for: Ben praises Ada.");
    assert_eq!(prose(&window, "Ada scolds Ben."), "A dog.!");
}

#[test]
fn keys_typed_in_the_same_instant_as_a_pick_go_to_the_right_passages() {
    let desk = Desk::new();
    let mut window = Window::parlour(&desk);
    let pick =
        Event::Key { key: Key::Num1, physical_key: None, pressed: true, repeat: false, modifiers: Modifiers::COMMAND };
    let text = |text: &str| Event::Text(text.into());
    window.0.input_mut().events.extend([pick.clone(), text("O"), text("ne"), pick, text("Two")]);
    window.settle().settle();
    assert_eq!(window.story().written().map(|written| &written.text).collect::<Vec<_>>(), ["One", "Two"]);
}

#[test]
fn a_doubtful_mention_changes_only_if_it_is_ticked() {
    let desk = Desk::new();
    let mut window = Window::parlour(&desk);
    window.play("Ada scolds Ben").types("“ADA!” Ada Lovelace, and the Ada that he knew.");
    window.press("Card: Ada").press("Change Ada").fill("Name", "Ida").press("2. Ida").press("Change them");
    assert_eq!(prose(&window, "Ida scolds Ben."), "“IDA!” Ada Lovelace, and the Ida that he knew.");
}

#[test]
fn deleted_prose_is_put_back() {
    let desk = Desk::new();
    let mut window = Window::parlour(&desk);
    window.play("Ada scolds Ben").types("The best line of the evening.").fill("Prose for: Ada scolds Ben.", "Oops");
    window.press("Edit").press("Earlier words…").press("Put it back");
    assert_eq!(prose(&window, "Ada scolds Ben."), "The best line of the evening.");
}

#[test]
fn what_if_starts_a_named_branch_that_can_be_left() {
    let desk = Desk::new();
    let mut window = Window::parlour(&desk);
    window.play("Ada scolds Ben").press("More for: Ada scolds Ben.").press("What if this went otherwise?…");
    window.fill("Name of the new branch", "Kinder").press("Start the branch").play("Ada praises Ben");
    assert!(!window.shows("Prose for: Ada scolds Ben."));
    window.press("Branch: Kinder").press("Go to: The first telling").expect("Prose for: Ada scolds Ben.");
}

#[test]
fn characters_and_relationships_are_made_and_changed() {
    let desk = Desk::new();
    let mut window = Window::parlour(&desk);
    window.play("Ada snubs Ben").types("Ada smiled.").press("Card: Ada").press("Change Ada").fill("Name", "Ben");
    window.expect("Someone else has that name").fill("Name", "Idris").press("Pronouns: He").press("Face 3");
    window.expect("Change 1 mention in our own words").press("Change them");
    assert_eq!(prose(&window, "Idris snubs Ben, and he is glad."), "Idris smiled.");

    window.shifted(Key::N).fill("Name", "Eve").press("Add them").press("Relationships");
    window.fill("Search the storyworld", "Eve Ben").press("Card: Ben and Eve").press("Change: What Eve thinks of Ben");
    window.press("A new impression: +4").fill("What they did", "taught Eve to swim").press("Done");
    window.expect("“taught Eve to swim”").expect("+4");
}

#[test]
fn a_search_that_finds_nothing_becomes_an_event_that_others_answer() {
    let desk = Desk::new();
    let mut window = Window::parlour(&desk);
    window
        .play("Ben praises Ada")
        .fill("Search the possibilities", "Ada burns Ben’s letter.")
        .press("Write it yourself…");
    window.fill("What it is called", "the burning").press("Kind: Harm").press("Because: Ben praises Ada.");
    window.press("Ben’s regard for Ada: −3").press("Make it happen").expect("Prose for: Ada burns Ben’s letter.");
    window.play("Ben takes the burning badly");
}

#[test]
fn notes_passages_flashbacks_and_titles_go_on_the_page() {
    let desk = Desk::new();
    let mut window = Window::parlour(&desk);
    window.fill("Title of scene one", "Rain").play("Ada scolds Ben");
    window.press("More for: Ada scolds Ben.").press("Add a private note").types("Come back to this.");
    window.shifted(Key::P).types("It went on raining.").press("Events").press("Card: Dot paces*");
    window.press("Bring it in as a flashback").types("She had not slept.").command(Key::W);
    let book = desk.ok(&["export", STORY, "--format", "txt"]);
    let order =
        ["One: Rain", "scolds", "It went on raining.", "[Meanwhile, in scene 1: Dot paces", "She had not slept."];
    assert!(order.map(|part| book.find(part).expect(part)).is_sorted() && !book.contains("Come back"), "{book}");
    Window::launch(&desk, None, Some(STORY)).control("Private note");
}

#[test]
fn prose_is_emphasised_replaced_and_counted() {
    let desk = Desk::new();
    let mut window = Window::parlour(&desk);
    window.play("Ada scolds Ben").types("A cat, a Cat and a catalogue").command(Key::I);
    window.play("Ben praises Ada").types("猫が来た").shifted(Key::F).types("cat").expect("3 matches");
    window.press("Whole words").fill("Replace with", "dog").press("Replace all").expect("0 matches").press("Close");
    assert_eq!(prose(&window, "Ada scolds Ben."), "A dog, a dog and a *catalogue*");
    window.press("11 words").expect("Mo: 7 words, 22 characters").expect("Kit: 4 words, 4 characters");
}

#[test]
fn the_spelling_check_knows_the_cast_and_learns() {
    let desk = Desk::new();
    desk.write("settings/dictionaries/xx.aff", "SET UTF-8\nTRY elt\n")
        .write("settings/dictionaries/xx.dic", "2\nkettle\nboiled\n");
    desk.write("settings/settings.json", r#"{"dictionary": "xx"}"#);
    let mut window = Window::parlour(&desk);
    window.play("Ada scolds Ben").types("Ada’s ketle boiled frumiously.").key(Key::F7).press("kettle");
    window.press("It is right").expect("knows every other word").press("Close");
    assert_eq!(prose(&window, "Ada scolds Ben."), "Ada’s kettle boiled frumiously.");
}

#[test]
fn an_avoided_tag_leaves_the_suggestions() {
    let desk = Desk::new();
    let mut window = Window::parlour(&desk);
    window.press("Author").press("Topics to avoid…").press("Other tags: Harm").press("Close");
    assert!(window.suggestions().iter().all(|text| text.contains("praises")));
}
