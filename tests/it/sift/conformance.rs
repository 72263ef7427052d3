//! The cases in `tests/conformance`, and chronicles as other programs write them.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::support::{Desk, fixture, json_lines};

fn cases(folder: &str) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(fixture(&format!("conformance/{folder}"))).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    let cases: Vec<_> = paths.filter(|path| path.extension().is_some_and(|ending| ending == "sift")).collect();
    assert!(!cases.is_empty());
    cases
}

fn set_of(lines: &str) -> BTreeSet<String> {
    json_lines(lines).iter().map(|line| line.to_string()).collect()
}

#[test]
fn every_case_gives_its_matches_at_once_and_line_by_line() {
    for rules in cases("cases") {
        let name = rules.file_stem().unwrap().to_str().unwrap();
        let log = fixture(&format!("conformance/{}.jsonl", name.split('-').next().unwrap()));
        let expected = set_of(&std::fs::read_to_string(rules.with_extension("expected.jsonl")).unwrap());
        let command = ["sift", &log, "--rules", rules.to_str().unwrap(), "--json"];
        assert_eq!(set_of(&Desk::new().ok(&command)), expected, "{name}");

        let mut kept = BTreeSet::new();
        for mut line in json_lines(&Desk::new().ok(&[&command[..], &["--follow", "--lost"]].concat())) {
            let lost = line.as_object_mut().unwrap().remove("lost").is_some();
            assert!(if lost { kept.remove(&line.to_string()) } else { kept.insert(line.to_string()) }, "{line}");
        }
        assert_eq!(kept, expected, "{name}");
    }
}

#[test]
fn every_error_is_refused_at_its_line_and_in_its_words() {
    for rules in cases("errors") {
        let text = std::fs::read_to_string(&rules).unwrap();
        let header = text.lines().next().unwrap().strip_prefix("; error on line ").unwrap();
        let (line, words) = header.split_once(", naming: ").unwrap();
        let place = format!("{}:{line}:", rules.display());
        let wanted: Vec<_> = words.split(' ').chain([&*place]).collect();
        Desk::new().refuses(&["sift", &fixture("conformance/feud.jsonl"), "--rules", rules.to_str().unwrap()], &wanted);
    }
}

#[test]
fn an_untidy_chronicle_reads_as_a_clean_one() {
    let desk = Desk::new();
    desk.write("p.sift", "(pattern p [?e tag ?t] [?e n ?n])");
    let logs = [
        "{\"id\":1,\"tag\":[\"é\",\"b\"],\"n\":2}\n",
        "\u{feff}\r\n { \"n\": 2.0, \"tag\": [\"b\", \"\\u00e9\", \"b\"], \"x\": null, \"id\": 1 } \r\n\r\n",
        "{\"id\":1,\"tag\":\"b\"}\n{\"id\":1,\"n\":2,\"tag\":\"é\"}",
    ];
    for log in logs {
        let ran = desk.pipe(&["sift", "-", "--rules", "p.sift", "--csv"], log);
        assert_eq!(ran.out, "pattern,e,t,n\np,1,b,2\np,1,é,2\n", "{log}: {}", ran.err);
    }
}

#[test]
fn an_attribute_that_no_fact_has_is_a_warning() {
    let desk = Desk::new();
    desk.write("p.sift", "(pattern p [?e actr ?a])");
    let ran = desk.pipe(&["sift", "-", "--rules", "p.sift", "--count"], r#"{"id":1,"actor":2}"#);
    assert_eq!((ran.status, &*ran.out), (Some(0), "p 0\n"));
    assert!(ran.err.contains("p.sift:1:12: warning") && ran.err.contains("did you mean `actor`"), "{}", ran.err);
}
