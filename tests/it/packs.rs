//! Designers' packs: their layers, and what is said when one is broken.

use std::collections::BTreeSet;

use talesift::pack::spec::{self, ActionSpec, ScenarioSpec};
use talesift::pack::{Layer, Pack};
use talesift::sift::Rules;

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

#[test]
fn every_built_in_file_is_the_same_once_written_and_read_again() {
    let mut layer = Layer::built_in();
    for (path, text) in &mut layer.files {
        if path.starts_with("actions/") && !spec::PlotSpec::is_in(text) {
            let actions: Vec<ActionSpec> = spec::read(text).unwrap();
            *text = spec::write_actions(&actions).unwrap();
            assert!(spec::read::<ActionSpec>(text).unwrap() == actions, "{path}");
        } else if path.starts_with("scenarios/") {
            let scenarios: Vec<ScenarioSpec> = spec::read(text).unwrap();
            *text = spec::write_scenario(&scenarios[0]).unwrap();
            assert!(spec::read::<ScenarioSpec>(text).unwrap() == scenarios, "{path}");
        }
    }
    let pack = Pack::load(&[layer]).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!((pack.actions.len(), pack.warnings), (Pack::to_play(&[]).unwrap().actions.len(), vec![]));
}

#[test]
fn the_built_in_pack_declares_the_tags_that_it_uses_and_no_others() {
    let pack = Pack::to_play(&[]).unwrap();
    let beats = pack.plots.iter().flat_map(|plot| &plot.script(&pack.report).beats).map(|beat| &beat.action);
    let used: BTreeSet<_> = pack.actions.iter().chain(beats).flat_map(|action| &action.tags).collect();
    // A template's wants need no deeds of their own, but are declared as any are.
    let templates = Layer::built_in().files.into_iter().filter(|file| file.0.starts_with("scenarios/own-world"));
    let wants =
        templates.flat_map(|file| spec::read::<ScenarioSpec>(&file.1).unwrap()).flat_map(|template| template.wants);
    let wants: Vec<String> = wants.map(|want| want.name).collect();
    // The game itself gives `introspection` to each action with a frame.
    let is_declared = |tag: &str| tag == "introspection" || pack.declared_tags.contains_key(tag);
    let undeclared: Vec<_> = used.iter().filter(|tag| !is_declared(tag)).collect();
    assert!(undeclared.is_empty(), "undeclared: {undeclared:?}");
    let in_rules = pack.constants();
    let unused: Vec<_> = pack
        .declared_tags
        .keys()
        .filter(|tag| !used.contains(tag) && !wants.contains(tag) && !in_rules.contains(*tag))
        .collect();
    assert!(unused.is_empty(), "unused: {unused:?}");
}

#[test]
fn a_subfolder_belongs_to_the_scenarios_that_use_it() {
    let desk = edited("rules", "", "");
    let scenario = String::from_utf8(desk.read("pack/scenarios/parlour.ron")).unwrap();
    let hum = r#"Action(name: "hum", lines: ["{actor} hums."], effects: [Move(what: "?actor", to: "here")])"#;
    desk.write("pack/scenarios/more/attic.ron", scenario.replacen("cast: 4", r#"uses: ["attic"], cast: 4"#, 1));
    desk.write("pack/actions/attic/sounds/hum.ron", hum);
    #[cfg(unix)]
    std::os::unix::fs::symlink("..", desk.path("pack/actions/attic/loop")).unwrap();
    let pack = Pack::load(&[talesift::store::read_pack(&desk.path("pack")).unwrap()]).unwrap();
    let hums = |name| pack.actions_of(pack.scenario(name).unwrap()).any(|(_, action)| action.name == "hum");
    assert!(hums("attic") && !hums("parlour"));

    desk.write("pack/actions/1/2/3/4/5/6/7/8/9/deep.ron", "");
    desk.refuses(&["check", "pack"], &["at most 8 deep"]);
}

#[test]
fn the_sifter_passes_over_a_packs_forms_but_not_over_mistakes() {
    let parse = |form: &str| Rules::parse("a.sift", &format!("(rule (rich ?who) [?who gold])\n{form}"));
    for form in [
        "(pack (format 1))",
        r#"(tag harm "It hurts.")"#,
        r#"(gloss (rich ?a) "{a} is rich")"#,
        "(require boast (rich ?actor))",
    ] {
        assert!(parse(form).is_ok(), "{form}");
    }
    for form in ["(patern a [?a b])", "(not [?a b])", "(< 1 2)", "(rich ada)", "(poor ?who)", "[?a b]"] {
        assert!(parse(form).is_err_and(|error| error.to_string().contains("neither a rule nor a pattern")), "{form}");
    }
}
