//! The command line, through the real binary and real files.

use serde_json::{Value as Json, json};

use crate::support::{Desk, fixture, json_lines};

fn new_story() -> Desk {
    let desk = Desk::new();
    desk.ok(&["new", "a.tale", "--seed", "7"]);
    desk
}

fn chronicle(desk: &Desk, story: &str) -> Vec<Json> {
    json_lines(&desk.ok(&["export", story, "--format", "jsonl"]))
}

#[test]
fn new_casts_ten_people_with_a_past_and_never_overwrites() {
    let desk = new_story();
    let (world, before) = (chronicle(&desk, "a.tale"), desk.read("a.tale"));
    let count = |kind: &str| world.iter().filter(|entity| entity["type"] == kind).count();
    assert_eq!((count("character"), count("relationship")), (10, 90));
    assert!(count("event") >= 60 && count("project") > 0 && count("institution") > 0);
    assert_eq!(world[0]["opening"].as_array().unwrap()[..], [world[0]["spine"].clone()]);

    desk.refuses(&["new", "a.tale"], &["a.tale", "never overwrites"]);
    desk.refuses(&["new", "b.tale", "--scenario", "symposim"], &["did you mean `symposium`"]);
    assert_eq!((desk.read("a.tale"), desk.files()), (before, vec!["a.tale".to_owned()]));
}

#[test]
fn suggest_changes_nothing_and_offers_what_autoplay_then_picks_from() {
    let desk = new_story();
    let before = desk.read("a.tale");
    let five = json_lines(&desk.ok(&["suggest", "a.tale", "--goal", "escalate-tension * *", "--json"]));
    assert_eq!((five.len(), desk.read("a.tale")), (5, before));
    assert_eq!(five[0]["goals"], json!(["escalate-tension"]));

    let turns =
        json_lines(&desk.ok(&["autoplay", "a.tale", "--turns", "1", "--goal", "escalate-tension * *", "--json"]));
    assert_eq!([&turns[0]["offered"], &turns[0]["turn"], &turns[0]["scene"]], [&json!(five), &json!(1), &json!(1)]);
    let event = chronicle(&desk, "a.tale").into_iter().find(|entity| entity["id"] == turns[0]["event"]).unwrap();
    assert_eq!([&event["text"], &event["eventType"]], [&five[0]["text"], &five[0]["action"]]);
}

#[test]
fn playing_in_two_sittings_gives_the_same_story_as_in_one() {
    let desk = new_story();
    desk.ok(&["new", "b.tale", "--seed", "7"]);
    for (story, turns) in [("a.tale", "30"), ("b.tale", "13"), ("b.tale", "17")] {
        desk.ok(&["autoplay", story, "--turns", turns, "--pick", "random"]);
    }
    assert_eq!(desk.ok(&["export", "a.tale"]), desk.ok(&["export", "b.tale"]));
}

#[test]
fn a_goal_that_cannot_be_read_says_how_to_mend_it() {
    let desk = new_story();
    desk.refuses(&["suggest", "a.tale", "--goal", "cast-suspision *"], &["did you mean `cast-suspicion`"]);
    desk.refuses(
        &["autoplay", "a.tale", "--turns", "1", "--goal", "cast-suspicion Xzqj"],
        &["Xzqj", "the choices are"],
    );
    assert_eq!(desk.run(&["autoplay", "a.tale"]).status, Some(2));
}

#[test]
fn demo_needs_no_display_and_writes_no_file() {
    let desk = Desk::new();
    let out = desk.ok(&["demo", "--seed", "3"]);
    assert!(["SCENE 3", "[Suspicion: ", "Still open:", "Goal:"].iter().all(|part| out.contains(part)), "{out}");
    assert!(desk.files().is_empty());
}

#[test]
fn a_file_that_is_no_story_is_refused_and_left_as_it_was() {
    let desk = new_story();
    let whole = desk.read("a.tale");
    let cases: [(&[u8], &str); 3] = [
        (b"", "not a Talesift story"),
        (b"Dear diary", "not a Talesift story"),
        (&whole[..whole.len() / 2], "damaged"),
    ];
    for (contents, cause) in cases {
        desk.write("b.tale", contents);
        for command in [&["export", "b.tale"][..], &["suggest", "b.tale"], &["autoplay", "b.tale", "--turns", "1"]] {
            desk.refuses(command, &["b.tale", cause]);
            assert_eq!(desk.read("b.tale"), contents);
        }
    }
    desk.refuses(&["autoplay", "c.tale", "--turns", "1"], &["c.tale", "cannot open"]);
    assert_eq!(desk.files(), ["a.tale", "b.tale"]);
}

#[test]
fn a_story_from_a_later_version_asks_for_an_update() {
    let desk = new_story();
    rusqlite::Connection::open(desk.path("a.tale")).unwrap().pragma_update(None, "user_version", 99).unwrap();
    desk.refuses(&["export", "a.tale"], &["format 99", "update Talesift"]);
}

#[test]
fn export_goes_by_the_ending_and_never_writes_over_a_story() {
    let desk = new_story();
    desk.ok(&["export", "a.tale", "-o", "book.TXT"]);
    assert_eq!(desk.read("book.TXT"), desk.ok(&["export", "a.tale", "--format", "txt"]).into_bytes());
    desk.refuses(&["export", "a.tale", "-o", "a.tale"], &["will not be written over"]);
}

#[test]
fn sift_reads_a_story_as_it_reads_its_chronicle() {
    let desk = Desk::new();
    desk.ok(&["new", "a.tale", "--pack", &fixture("packs/parlour")]);
    desk.ok(&["autoplay", "a.tale", "--turns", "4"]);
    desk.ok(&["export", "a.tale", "-o", "a.jsonl"]);
    desk.write("p.sift", "(pattern turn [?e phase onstage] [?e text ?line])");
    let found = desk.ok(&["sift", "a.tale", "--rules", "p.sift", "--json"]);
    assert_eq!(found, desk.ok(&["sift", "a.jsonl", "--rules", "p.sift", "--json"]));
    assert_eq!(found.lines().count(), 4);
}
