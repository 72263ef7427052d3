//! A designer's slips of the pen: none is silent, and each is told in a writer's words.

use crate::support::{Desk, fixture};

const BOAST: &str = r#"Action(name: "boast", plays: Onstage, when: "(together ?actor ?target)",
    plain: ["{actor} boasts to {target}."], did: "boasted", gist: "the boast",
    effects: [Impress(of: "?actor", on: "?target", score: -1, label: "boasted")])"#;

/// What `check` says of the parlour with one more file.
fn checked(path: &str, contents: impl AsRef<[u8]>) -> String {
    let desk = Desk::new();
    let ran = desk.copy(&fixture("packs/parlour"), "p").write(&format!("p/{path}"), contents).run(&["check", "p"]);
    ran.out + &ran.err
}

#[test]
fn a_file_in_the_wrong_place_is_named() {
    for path in ["actions/boast.ron.txt", "action/boast.ron", "rules/boast.ron", "boast.ron"] {
        let said = checked(path, BOAST);
        assert!(said.contains(path.split('/').next().unwrap()) && said.contains("warning"), "{path}: {said}");
    }
}

#[test]
fn a_slip_gets_its_line_and_its_mend() {
    for (right, wrong, line, words) in [
        (")])", ")])\nAction(name: \"brag\")", 4, "put `[` before the first"),
        ("boasts to", "says \"look\" to", 2, "quotation mark"),
        ("Onstage", "\"Onstage\"", 1, "with no quotes"),
        ("did: ", "did:\u{a0}", 2, "no-break space"),
        ("-1", "–1", 3, "type a hyphen"),
        ("    effects", "; a note\n    effects", 3, "a comment starts with `//`"),
        ("to {target}", "of {actor.his} hat", 2, "their"),
        ("?target)", "?target) [actor trait proud]", 1, "?actor"),
    ] {
        let said = checked("actions/boast.ron", BOAST.replacen(right, wrong, 1));
        assert!(said.contains(&format!("boast.ron:{line}:")) && said.contains(words), "{wrong}: {said}");
    }
    let said = checked("rules/more.sift", "\n// a note\n");
    assert!(said.contains("more.sift:2:") && said.contains('`'), "{said}");
    let said = checked("actions/boast.ron", b"// one\n// caf\xe9\n[]");
    assert!(said.contains("boast.ron:2") && said.contains("UTF-8"), "{said}");
}

#[test]
fn a_pool_that_nothing_uses_is_named() {
    let scenario = std::fs::read_to_string(fixture("packs/parlour/scenarios/parlour.ron")).unwrap();
    let said =
        checked("scenarios/parlour.ron", scenario.replace("past_events", r#"words: {"drinks": ["tea"]}, past_events"#));
    assert!(said.contains("`drinks`") && said.contains("warning"), "{said}");
}

#[test]
fn a_file_as_editors_save_it_reads_as_a_clean_one() {
    let (clean, noted) = (checked("actions/boast.ron", BOAST), format!("// A note.\n{BOAST}"));
    let wide =
        |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{noted}").encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    for saved in [
        noted.replace('\n', "\r").into(),
        noted.replace('\n', "\r\n").into(),
        wide(u16::to_le_bytes),
        wide(u16::to_be_bytes),
    ] {
        assert_eq!(checked("actions/boast.ron", saved), clean);
    }
    let without = checked("actions/.keep", "");
    assert_ne!(without, clean);
    assert_eq!(checked("actions/~$boast.ron", b"\xff\0"), without);
}
