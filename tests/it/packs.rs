//! Designers' packs: their layers, and what is said when one is broken.

use crate::support::{Desk, fixture, json_lines};

/// A copy of the parlour pack in `pack`, with one piece of one file replaced.
fn edited(file: &str, old: &str, new: &str) -> Desk {
    let desk = Desk::new();
    for name in ["rules/parlour.sift", "actions/parlour.ron", "scenarios/parlour.ron"] {
        let text = std::fs::read_to_string(fixture(&format!("packs/parlour/{name}"))).unwrap();
        assert!(!name.starts_with(file) || text.contains(old), "{name} has no `{old}`");
        desk.write(&format!("pack/{name}"), if name.starts_with(file) { text.replacen(old, new, 1) } else { text });
    }
    desk
}

#[test]
fn the_built_in_pack_has_no_warnings() {
    let ran = Desk::new().run(&["check"]);
    assert_eq!((ran.status, &*ran.err), (Some(0), ""));
}

#[test]
fn a_mistake_is_named_with_its_place_and_its_likely_mend() {
    let mistakes = [
        ("actions", "(together ?actor ?target)", "(togther ?actor ?target)", ["parlour.ron:2:", "mean `together`"]),
        ("actions", "{actor} scolds", "{actr} scolds", ["parlour.ron:7:", "actor"]),
        ("actions", "{actor} scolds", "{actor.nmae} scolds", ["parlour.ron:7:", "nothing has a `nmae`"]),
        ("actions", "tags: [\"kindness\"]", "tag: [\"kindness\"]", ["parlour.ron:9:", "tags"]),
        ("actions", "score: 2,", "score: 20,", ["parlour.ron:11:", "9"]),
        ("actions", "frame: \"sour\"", "frame: \"suor\"", ["parlour.ron:23:", "mean `sour`"]),
        ("rules", "(format 1)", "(format 7)", ["parlour.sift:1:", "format"]),
        ("rules", "\"Cherish {who}\"", "\"Cherish {whom}\"", ["parlour.sift:20:", "whom"]),
        ("scenarios", "cast: 4", "cast: 9", ["parlour.ron:", "9"]),
    ];
    for (file, old, new, words) in mistakes {
        let desk = edited(file, old, new);
        desk.refuses(&["check", "pack"], &words);
        desk.refuses(&["new", "a.tale", "--pack", "pack"], &words);
        assert_eq!(desk.files(), ["pack"]);
    }
}

#[test]
fn windows_line_endings_and_a_byte_order_mark_change_nothing() {
    let desk = edited("rules", "", "");
    let demo = || desk.ok(&["demo", "--pack", "pack", "--seed", "1"]);
    let clean = demo();
    for name in ["pack/rules/parlour.sift", "pack/actions/parlour.ron", "pack/scenarios/parlour.ron"] {
        desk.write(name, format!("\u{feff}{}", String::from_utf8(desk.read(name)).unwrap().replace('\n', "\r\n")));
    }
    assert_eq!(demo(), clean);
}

#[test]
fn a_layer_adds_disables_and_restricts_and_the_story_keeps_it() {
    let desk = Desk::new();
    desk.write(
        "pack/rules/mine.sift",
        "(pack (format 1) (extends built-in)) (disable wrap-up) (require hum [?actor age 0])",
    );
    let action = |name: &str| {
        format!(
            r#"Action(name: "{name}", when: "(together ?actor ?target)", lines: ["{{actor}} zzz{name}s."],
                effects: [Set(on: "?target", attribute: "awake", value: true)])"#
        )
    };
    desk.write("pack/actions/mine.ron", format!("[{}, {}]", action("hum"), action("whistle")));
    desk.ok(&["new", "a.tale", "--seed", "1", "--pack", "pack"]);
    std::fs::remove_dir_all(desk.path("pack")).unwrap();

    let found = json_lines(&desk.ok(&["suggest", "a.tale", "--search", "zzz", "--json"]));
    assert!(!found.is_empty() && found.iter().all(|suggestion| suggestion["action"] == "whistle"));
    desk.refuses(&["suggest", "a.tale", "--goal", "wrap-up"], &["no goal is named"]);
}

#[test]
fn a_runaway_condition_is_stopped_and_named_and_the_story_goes_on() {
    let everything = "(together ?actor ?target) [?a ?b ?c] [?d ?e ?f] [?g ?h ?i] [?j ?k ?l]";
    let desk = edited("actions", "(together ?actor ?target)", everything);
    let ran = desk.run(&["demo", "--pack", "pack", "--seed", "1"]);
    assert!(ran.err.contains("parlour.ron:2:") && ran.err.contains("`snub` was stopped"), "{}", ran.err);
    assert!(ran.status == Some(0) && ran.out.contains("SCENE 3"));
}
