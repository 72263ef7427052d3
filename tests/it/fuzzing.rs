//! Seeded damage to rules, packs, logs and searches. Each must be read or refused: no panic, and no hang.

use std::sync::Arc;

use talesift::pack::{Layer, Pack};
use talesift::sift::{Chronicle, Rules};
use talesift::story::{Autoplay, Picking, Story};
use talesift::suggest::Aim;
use talesift::workshop::run_tests;
use talesift::world::{Chance, Purpose};

use crate::support::{Parlour, fixture};

const SPLINTERS: [&str; 36] = [
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    "\"",
    "\\",
    ";",
    ",",
    ":",
    ".",
    "?",
    "_",
    "-",
    "/",
    "\n",
    "\r",
    "\t",
    " ",
    "é",
    "猫",
    "⟦",
    "⟧",
    "\u{feff}",
    "\0",
    "“",
    "?actor",
    "{actor.",
    "(not ",
    "(or ",
    " or ",
    "1e999",
    "-9223372036854775808",
    "r#\"",
    "/*",
];

fn damaged(text: &str, chance: &mut Chance) -> String {
    let mut text = text.to_owned();
    for _ in 0..=chance.below(3) {
        let start = text.floor_char_boundary(chance.below(text.len() + 1));
        let end = text.floor_char_boundary(start + chance.below(2) * chance.below(24));
        let from = text.floor_char_boundary(chance.below(text.len() + 1));
        let moved = text[from..text.floor_char_boundary(from + chance.below(40))].to_owned();
        text.replace_range(start..end, [SPLINTERS[chance.below(SPLINTERS.len())], &moved, ""][chance.below(3)]);
    }
    text
}

fn seeds(count: u64) -> impl Iterator<Item = Chance> {
    (0..count).map(|seed| Chance::new(seed, 0, Purpose::Picking))
}

#[test]
fn damaged_rules_are_read_or_refused_with_a_place() {
    let read = |name: &str| std::fs::read_to_string(fixture(&format!("conformance/{name}"))).unwrap();
    let texts = ["feud-aggregates", "feud-logic", "village-windows", "village-recursion"]
        .map(|name| read(&format!("cases/{name}.sift")));
    let (mut log, mut sound) = (Chronicle::read("log", read("feud.jsonl").as_bytes()).unwrap(), 0);
    for mut chance in seeds(3000) {
        let text = damaged(&texts[chance.below(texts.len())], &mut chance);
        match Rules::parse("r", &text) {
            Ok(rules) => sound += usize::from(log.sift_all(rules.patterns()).is_ok()),
            Err(error) => {
                assert!(error.to_string().starts_with("r:") && error.diagnostics()[0].line <= text.lines().count() + 1)
            }
        }
    }
    assert!((100..2900).contains(&sound), "{sound}");
}

#[test]
fn damaged_packs_are_refused_or_play() {
    let mut played = 0;
    for mut chance in seeds(1200) {
        let mut layer = Layer::starter(false);
        let file = chance.below(layer.files.len());
        layer.files[file].1 = damaged(&layer.files[file].1, &mut chance);
        let Ok(pack) = Pack::load(std::slice::from_ref(&layer)) else { continue };
        run_tests(&pack);
        let (mut story, player) =
            (Story::new(Arc::new(pack), vec![layer], None, 1).unwrap(), Autoplay { picking: Picking::Random });
        played +=
            usize::from((0..4).all(|_| player.prepare(&mut story) == Ok(true) && player.pick(&mut story).is_ok()));
    }
    assert!((100..1100).contains(&played), "{played}");
}

#[test]
fn damaged_logs_are_read_or_refused() {
    let logs = [
        "T\nid;type;n\na;event;\"1,5\"\nb;;\"x\ny\"\n",
        "[{\"id\":\"a\",\"n\":{\"m\":[1,2]}},\n{\"n\":\"}\"}]",
        "{\"id\":1}\n{\"n\":2}\n",
    ];
    let is_read =
        |mut chance: Chance| Chronicle::read("log", damaged(logs[chance.below(3)], &mut chance).as_bytes()).is_ok();
    let read = seeds(3000).map(is_read).filter(|&is_read| is_read).count();
    assert!((100..2900).contains(&read), "{read}");
}

#[test]
fn any_search_or_goal_is_answered() {
    let game = Parlour::with(&["Ada", "Ben", "Cy"]);
    for mut chance in seeds(2000) {
        let typed = damaged("torment Ada or -harm Ben’s praise", &mut chance);
        assert!(game.0.search(&typed, 0).1 <= game.0.offer().candidates.len());
        assert!(Aim::parse(&typed, game.0.world(), game.0.rulebook()).err().is_none_or(|cause| !cause.is_empty()));
    }
}
