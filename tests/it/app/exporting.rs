//! The export dialog, and the emphasis that goes into an export.

use eframe::egui::Key;

use super::window::Window;
use crate::support::Desk;

const BOOK: &str = "stories/The Parlour.md";

fn text(desk: &Desk, name: &str) -> String {
    String::from_utf8(desk.read(name)).unwrap()
}

#[test]
fn the_app_asks_only_before_replacing_a_file_with_work_in_it() {
    let desk = Desk::new();
    let mut window = Window::parlour(&desk);
    window.command(Key::E).press("Write the file").expect("Exported to");
    window.play("Ada scolds Ben").types("Ours.").command(Key::E).press("Write the file").expect("Exported to");
    assert!(text(&desk, BOOK).contains("Ours."));

    desk.write(BOOK, "Mine.").write("stories/other.md", "Mine too.");
    window.command(Key::E).press("Write the file").expect("The Parlour.md has been edited").press("Cancel");
    window.command(Key::E).press("Write the file").fill("File name", "other").press("Write the file");
    assert_eq!([BOOK, "stories/other.md"].map(|name| text(&desk, name)), ["Mine.", "Mine too."]);
    window.press("Replace it").expect("Exported to");
    assert!(text(&desk, "stories/other.md").contains("Ours.") && text(&desk, BOOK) == "Mine.");
}

#[test]
fn the_language_is_chosen_or_typed_and_stays_with_the_story() {
    let desk = Desk::new();
    let mut window = Window::parlour(&desk);
    window.command(Key::E).press("As: Web page").press("Written in: Hebrew").press("Write the file");
    assert!(text(&desk, "stories/The Parlour.html").contains(r#"<html lang="he" xml:lang="he" dir="rtl">"#));
    window.command(Key::E).fill("Language tag", "Brazilian").press("Write the file").expect("is not a language tag");
    assert!(!desk.path(BOOK).exists() && window.story().language() == "he");
    window.fill("Language tag", "pt_br").press("Write the file").expect("Exported to");
    drop(window);
    assert_eq!(Window::launch(&desk, None, Some("stories/The Parlour.tale")).story().language(), "pt-BR");
}

#[test]
fn the_keys_emphasise_several_paragraphs_and_nest() {
    let desk = Desk::new();
    let mut window = Window::parlour(&desk);
    window.play("Ada scolds Ben").types("It was").key(Key::Enter).types("far too late");
    window.command(Key::A).command(Key::I).key(Key::End).command(Key::B).command(Key::E).press("Write the file");
    assert!(text(&desk, BOOK).contains("\n*It was*\n\n*far too **late***\n"), "{}", text(&desk, BOOK));
}
