//! The examples in the docs work as they are printed.

use talesift::sift::Rules;

use crate::designing::starter;
use crate::support::Desk;

/// Each fenced block of a page, with its language.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
}

/// A block that starts with a comment naming a file is that file. Commands are run, and printed output must be among
/// that of the last.
#[test]
fn the_tutorial_can_be_followed() {
    let (desk, mut printed, mut commands) = (Desk::new(), String::new(), 0);
    for (language, block) in blocks(include_str!("../../docs/tutorial.md")) {
        match language {
            "sh" => {
                for line in block.lines().filter(|line| !line.starts_with("talesift --pack")) {
                    let words = line.split('"').zip([true, false].into_iter().cycle());
                    let words = words.flat_map(
                        |(part, is_bare)| if is_bare { part.split_whitespace().collect() } else { vec![part] },
                    );
                    let ran = desk.run(&words.skip(1).collect::<Vec<_>>());
                    assert!(
                        ran.status == Some(0) && !ran.err.contains("warning") || ran.err.contains("togther"),
                        "{line}: {}",
                        ran.err
                    );
                    (printed, commands) = (ran.out + &ran.err, commands + 1);
                }
            }
            "diff" => {
                let (path, side) = ("show/scenarios/allotments.ron", |at| &block.lines().nth(at).unwrap()[1..]);
                desk.write(path, String::from_utf8(desk.read(path)).unwrap().replace(side(0), side(1)));
            }
            "text" => {
                block.lines().for_each(|line| assert!(printed.contains(line.trim()), "`{line}` is not in {printed}"))
            }
            _ => _ = desk.write(block.lines().next().unwrap().trim_start_matches(['/', ';', ' ']), block),
        }
    }
    assert!(commands >= 7);
}

#[test]
fn the_examples_of_the_reference_load() {
    for (language, block) in blocks(include_str!("../../docs/rule-language.md")).filter(|block| block.0 == "clojure") {
        assert!(Rules::parse(language, block).is_ok(), "{block}");
    }
    let desk = Desk::new();
    for (number, (language, block)) in blocks(include_str!("../../docs/packs.md")).enumerate() {
        match language {
            "ron" => _ = desk.write(&format!("p/actions/{number}.ron"), block),
            "clojure" => _ = desk.write(&format!("p/rules/{number}.sift"), block),
            _ => {}
        }
    }
    for (page, folder) in
        [(include_str!("../../docs/plot.md"), "actions"), (include_str!("../../docs/worlds.md"), "scenarios")]
    {
        blocks(page)
            .filter(|block| block.0 == "ron")
            .for_each(|block| _ = desk.write(&format!("p/{folder}/example.ron"), block.1));
    }
    desk.ok(&["check", "p"]);
    let (desk, tools) = (starter(), include_str!("../../docs/designing.md"));
    desk.write(
        "p/rules/docs.sift",
        blocks(tools).filter(|block| block.0 == "clojure").map(|block| block.1).collect::<String>(),
    );
    assert!(desk.ok(&["check", "p"]).contains("All 2 test(s) pass"));
}
