//! A designer's tools: `init`, `check`, tests of rules, the workbench's commands and `playtest`.

use serde_json::Value as Json;

use crate::support::{Desk, json_lines};

/// The starter pack in `p`.
pub fn starter() -> Desk {
    let desk = Desk::new();
    desk.ok(&["init", "p"]);
    desk
}

/// Each problem as `FILE:LINE:COLUMN severity message hint`.
fn problems(desk: &Desk) -> Vec<String> {
    let show = |found: &Json| {
        let [file, severity, message, hint] =
            ["file", "severity", "message", "hint"].map(|key| found[key].as_str().unwrap_or_default());
        format!(
            "{}:{}:{} {severity} {message} {hint}",
            file.rsplit('/').next().unwrap(),
            found["line"],
            found["column"]
        )
    };
    json_lines(&desk.run(&["check", "p", "--json"]).out).iter().map(show).collect()
}

#[track_caller]
fn expect(found: &[String], wanted: &[(&str, &str)]) {
    for (start, words) in wanted {
        assert!(
            found.iter().any(|line| line.starts_with(start) && line.contains(words)),
            "no `{start}` `{words}` in {found:#?}"
        );
    }
    assert_eq!(found.len(), wanted.len(), "{found:#?}");
}

fn action(name: &str, when: &str, tags: &str) -> String {
    format!(
        r##"Action(name: "{name}", when: r#"{when}"#, tags: [{tags}], lines: ["{{actor}} {name}s."], effects: [Set(on: "?actor", attribute: "mood", value: "{name}")]),"##
    ) + "\n"
}

#[test]
fn init_writes_a_clean_pack_that_plays_and_never_overwrites() {
    let desk = starter();
    expect(&problems(&desk), &[]);
    assert!(desk.ok(&["demo", "--pack", "p"]).contains("SCENE 3"));
    desk.write("p/rules/pack.sift", "mine").refuses(&["init", "p"], &["never overwrites"]);
    assert_eq!(desk.read("p/rules/pack.sift"), b"mine");
}

#[test]
fn check_reports_every_problem_at_once_at_its_true_place() {
    let desk = starter();
    let actions = r#"[Action(name: "one", tag: ["harm"], lins: ["{actor} and {targt}."],
    when: "(togther ?actor ?target)",
    effects: [Impres(of: "?actor", on: "?victim", score: -1, label: "x")]),
Action(name: "two", limit: "many"),
Action(name: "lend-a-hand", when: "[?actor trait prowd]", tags: ["kindnes"], upholds: ["fairnes"],
    lines: ["é \"{actor}\" {crops}"], effects: [Destroy(what: "?actor")]),
Action(name: "three", when: "[?actor trait prowd]", tags: ["kindnes"], upholds: ["fairnes"],
    lines: ["é \"{actor}\" {crops}"], effects: [Destroy(what: "?actor")])]"#;
    desk.write("p/actions/mine.ron", actions);
    let mut found = problems(&desk);
    found.retain(|line| {
        !line.starts_with("mine.ron:5:") && !line.starts_with("mine.ron:6:") || line.contains("already")
    });
    let wanted = [
        ("mine.ron:1:22 error", "`tags`"),
        ("mine.ron:1:37 error", "`lines`"),
        ("mine.ron:1:57 error", "`target`"),
        ("mine.ron:2:13 error", "`together`"),
        ("mine.ron:3:15 error", "`Impress`"),
        ("mine.ron:3:40 error", "binds `?victim`"),
        ("mine.ron:4:", "error"),
        ("mine.ron:5:14 error", "already defined"),
        ("mine.ron:7:30 warning", "`proud`"),
        ("mine.ron:7:82 warning", "`fairness`"),
        ("mine.ron:8:28 error", "`crop`"),
    ];
    expect(&found, &wanted);
    desk.refuses(&["check", "p"], &["mine.ron:2:13: error", "error(s)"]);
}

#[test]
fn check_proves_what_can_never_fire_through_rules_and_cycles() {
    let desk = starter();
    let actions = [
        action("echo", "[?e tag reply]", r#""call""#),
        action("retort", "[?e tag call]", r#""reply""#),
        action("gloat", "(tagged ?e revenj)", ""),
        action("shrug", "(or (tagged ?e revenj) (tagged ?e harm)) (not [?actor moood sad])", r#""kindnes""#),
        action("follow-up", "[?other mood shrug]", ""),
    ];
    desk.write("p/actions/mine.ron", format!("[{}]", actions.concat()));
    let rules = r#"(rule (tagged ?e ?tag) [?e tag ?tag])
        (pattern gloating [_ mood gloat])
        (goal echoes "Echoes" (stage "One" (until [_ eventType echo])))"#;
    desk.write("p/rules/mine.sift", rules);
    let wanted = [
        ("mine.ron:1:", "`echo` can never happen: only actions that can never happen give the tag `reply`"),
        ("mine.ron:2:", "`retort` can never happen"),
        ("mine.ron:3:", "nothing has the tag `revenj` did you mean `revenge`?"),
        ("mine.ron:4:", "did you mean `mood`?"),
        ("mine.ron:4:", "did you mean `kindness`?"),
        ("mine.sift:2:", "`gloating` can never match"),
        ("mine.sift:3:", "`echoes` can never be met"),
    ];
    expect(&problems(&desk), &wanted);
}

#[test]
fn a_failing_rule_test_says_what_was_missing_and_what_was_extra() {
    let desk = starter();
    let test = r#"(pattern pair (event ?a where actor: ?x) (event ?b where target: ?x))
        (test "order" (facts [z type event, actor ann] [y type event, target ann] [ann type character])
          (expect pair [?a z ?b y])
          (expect pair [?a y ?b z])
          (expect-none pair)
          (expect offer-advice))"#;
    desk.write("p/rules/mine.sift", test);
    let wanted = [
        ("mine.sift:4:11 error", "expected, and not found: [?a y ?b z]; found, and not expected: [?a z ?b y]"),
        ("mine.sift:5:11 error", "[?a z ?x ann ?b y]"),
        ("mine.sift:6:11 error", "not found: a match"),
    ];
    expect(&problems(&desk), &wanted);
    desk.refuses(&["check", "p"], &["the test “order” fails"]);
}

#[test]
fn why_and_why_not_name_the_facts_the_failing_clause_and_the_nearest_miss() {
    let (desk, mut game) = (Desk::new(), crate::support::Parlour::with(&["Ada", "Ben", "Cy"]));
    game.play("Ada scold Ben");
    game.play("Ada snub Ben");
    game.play("Cy deplore Ada");
    game.save(&desk);
    desk.write("p.sift", "(pattern deep (holds ?a ?b ?view) [?view score ?score] (< ?score -2))");
    let asked: [(&[&str], &[&str]); 5] = [
        (
            &["why", "a.tale", "apologise", "Ada", "ben"],
            &["It can happen", "✓ (holds Ben Ada impression", "✓ [Ada place"],
        ),
        (
            &["why-not", "a.tale", "snub", "Ada", "Dot"],
            &["✗ (together Ada Dot)", "parlour.ron:2", "Dot has place: the"],
        ),
        (
            &["why-not", "a.tale", "deep", "Ben", "b=Ada", "--rules", "p.sift"],
            &["✗ (< -2 -2)", "nearest miss", "?score is -2"],
        ),
        (&["why-not", "a.tale", "deplore", "Cy", "Ada", "deed=missing"], &[]),
        (&["why-not", "a.tale", "pace", "Dot"], &["only done offscreen"]),
    ];
    for (command, words) in asked {
        let ran = desk.run(command);
        assert!(
            ran.status == Some(i32::from(words.is_empty())) && words.iter().all(|word| ran.out.contains(word)),
            "{}{}",
            ran.out,
            ran.err
        );
    }
    desk.refuses(&["why", "a.tale", "snob"], &["did you mean `snub`"]);
    let costs = desk.ok(&["costs", "a.tale"]);
    assert!(
        ["rule", "together", "action", "gossip", "parlour.sift:6"].iter().all(|word| costs.contains(word)),
        "{costs}"
    );
}

#[test]
fn playtest_reports_each_kind_of_fault_with_a_seed_that_shows_it() {
    let desk = starter();
    let hum = action("hum", "[?actor type character]", r#""amends""#).replace("tags:", "weight: 60, tags:");
    desk.write("p/actions/mine.ron", format!("[{hum}{}]", action("retire", "[?actor age ?age] (> ?age 200)", "")));
    let command = ["playtest", "p", "--runs", "6", "--turns", "15"];
    let report: Json =
        serde_json::from_str(&desk.ok(&[&command[..], &["--json", "--html", "r.html"]].concat())).unwrap();
    let first = |title: &str| {
        report["sections"].as_array().unwrap().iter().find(|section| section["title"] == title).unwrap()["rows"][0]
            .clone()
    };
    let names = ["What dominates", "Repeated lines", "Threads that complete", "Broken continuity"]
        .map(|title| first(title)["name"].clone());
    assert_eq!(names, ["hum", "hum", "getting-even", "apologising-for-nothing"]);
    assert!(report["sections"][0].to_string().contains("(< 200 "), "{}", report["sections"][0]);

    let repeat = first("Repeated lines");
    let story = desk.ok(&[&command[..], &["--read", &repeat["seed"].to_string()]].concat());
    assert!(story.matches(repeat["note"].as_str().unwrap()).count() > 1);
    assert!(String::from_utf8(desk.read("r.html")).unwrap().contains("(&lt; 200 "));

    std::fs::remove_dir_all(desk.path("p/actions")).unwrap();
    assert!(desk.ok(&command).contains("nothing can happen"));
}
