//! Logs as other games and spreadsheets write them, and the ways in which matches are printed.

use serde_json::Value as Json;

use crate::support::{Desk, fixture, json_lines};

const RULES: &str = "(pattern reply
    (event ?first where actor: ?a, eventType: snub, force: ?force) (event ?second where target: ?a, note: ?note) (> ?force 1))";
const MATCH: &str =
    r#"{"pattern":"reply","bindings":{"first":1,"a":"Zoë","force":1.5,"second":2,"note":"so, \"no\"\nthen"}}"#;

fn sifted(rules: &str, log: &str, flags: &[&str]) -> String {
    let ran = Desk::new().write("p.sift", rules).pipe(&[&["sift", "-", "--rules", "p.sift"], flags].concat(), log);
    assert_eq!(ran.status, Some(0), "{log}: {}", ran.err);
    ran.out
}

#[test]
fn every_way_of_saving_a_log_gives_the_same_matches() {
    let (one, two) =
        (r#"{"actor":"Zoë","eventType":"snub","force":1.5}"#, r#"{"target":"Zoë","note":"so, \"no\"\nthen"}"#);
    let quoted = "\"so, \"\"no\"\"\nthen\"";
    let csv = format!("actor,eventType,force,target,note\nZoë,snub,1.5,,\n,,,Zoë,{quoted}\n");
    let logs = [
        format!("{one}\n{two}"),
        format!("[{one},{two}]"),
        format!("# Night log\n// week 3\n{one}\n{two}"),
        format!("\u{feff}\r\n[\r\n  {},\r\n  {two}\r\n]\r\n", one.replace(',', ",\r\n")),
        format!("{}\n{two}", one.replace(',', ",\n")),
        csv.clone(),
        format!("\u{feff}{}", csv.replace('\n', "\r\n")),
        csv.replace('\n', "\r"),
        format!("Night log, week 3,,,\n\n,,,,\n{}\n,,,,\n\n", csv.replace("snub,1.5,,\n", "snub,1.5,,\n\n")),
        format!("sep=;\n Actor ;Event Type;FORCE;Target;Note;\nZoë;snub;1,5;;;\n;;;Zoë;{quoted};"),
        format!(
            "ID\ttype\tactor\tevent_type\tforce\ttarget\tnote\n1\tEvent\tZoë\tsnub\t1.50\t\t\n2\t\t\t\t\tZoë\t{quoted}\n"
        ),
    ];
    for log in &logs {
        for flags in [&["--json"][..], &["--json", "--follow"]] {
            assert_eq!(sifted(RULES, log, flags).trim_end(), MATCH, "{log}");
        }
    }
}

#[test]
fn text_ids_refer_to_each_other_and_keep_the_order_of_the_file() {
    let rules =
        "(pattern p (event ?a where actor: ?who) (event ?b where cause: ?a, actor: ben) [?who mood.today ?mood])";
    let log = r#"{"id":"zz","actor":"ada"}
        {"id":"ada","type":"character","mood":{"today":"cross"}}
        {"id":"actor","actor":"ben","cause":"zz"}
        {"id":7,"actor":"ben","cause":"zz"}
        {"id":"ben","type":"character"}"#;
    for flags in [&["--csv"][..], &["--csv", "--follow"]] {
        assert_eq!(sifted(rules, log, flags), "pattern,a,who,b,mood\np,zz,ada,actor,cross\np,zz,ada,7,cross\n");
    }
}

#[test]
fn cells_are_numbers_truths_lists_or_text() {
    let log = "id,v\n1,-3\n2,2.0\n3,TRUE\n4,\n5,\"[1, \"\"x\"\"]\"\n6,nan\n";
    let values: Vec<_> = json_lines(&sifted("(pattern p [?e v ?v])", log, &["--json"]))
        .iter()
        .map(|line| line["bindings"]["v"].to_string())
        .collect();
    assert_eq!(values, ["-3", "2", "true", "1", "\"x\"", "\"nan\""]);
}

/// The bindings that still hold once every line has been printed.
fn standing(out: &str) -> Vec<String> {
    let mut all = std::collections::BTreeSet::new();
    for line in json_lines(out) {
        let bindings = line["bindings"].to_string();
        assert!(if line["lost"] == true { all.remove(&bindings) } else { all.insert(bindings) }, "{out}");
    }
    all.into_iter().collect()
}

/// Each case has its `matches`, perhaps with a `warning`, or a `refusal`. Followed, it gives the same, or is refused with
/// the words in `following`. With `-` there, it is not followed.
#[test]
fn logs_as_games_write_them_give_the_right_answer_whole_or_followed_or_say_why_not() {
    let (desk, mut wrong) = (Desk::new(), Vec::new());
    for case in json_lines(&std::fs::read_to_string(fixture("logs.jsonl")).unwrap()) {
        let text = |key: &str| case[key].as_str();
        desk.write("p.sift", text("rules").unwrap()).write("log", text("log").unwrap());
        let flags = case["flags"].as_array().into_iter().flatten().filter_map(Json::as_str);
        let command: Vec<_> = ["sift", "log", "--rules", "p.sift", "--json"].into_iter().chain(flags).collect();
        let mut matches: Vec<_> = case["matches"].as_array().into_iter().flatten().map(Json::to_string).collect();
        matches.sort();
        for (more, refusal) in
            [(&[][..], text("refusal")), (&["--follow", "--lost"], text("following").or(text("refusal")))]
        {
            let ran = desk.run(&[&command, more].concat());
            let is_right = match refusal {
                Some("-") => true,
                Some(words) => ran.status == Some(1) && ran.err.contains(words),
                None => {
                    let says = text("warning").map_or(!ran.err.contains("log:"), |words| ran.err.contains(words));
                    ran.status == Some(0) && standing(&ran.out) == matches && says
                }
            };
            wrong.extend((!is_right).then(|| format!("{} {more:?}: {} {}", case["name"], ran.out, ran.err)));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_long_whole_number_is_printed_with_all_its_digits() {
    for log in ["{\"k\":123456789012345678901234}", "id,k\n1,123456789012345678901234"] {
        assert!(sifted("(pattern p [?e k ?k])", log, &["--json"]).contains(":123456789012345678901234}"));
    }
}

#[test]
fn a_bad_row_is_named_by_its_line() {
    let desk = Desk::new();
    desk.write("p.sift", "(pattern p [?e n ?n])");
    let logs: [(&[u8], &str); 12] = [
        (b"{\"n\":1}\n\n{\"id\":1}", "already gone"),
        (b"{\"n\":1}\n\n{\"id\":1.5}", "whole number"),
        (b"{\"n\":1}\n\n{\"id\":[2,3]}", "more than one"),
        (b"{\"n\":1}\n\n{\"id\":2,\"n\":", "cannot be read"),
        (b"{\"n\":1}\n\n{\"n\":\"\xe9\"}", "UTF-8"),
        (b"[{\"n\":1},\n\n7]", "no object"),
        (b"\n\n[{\"n\":1},\n{\"n\":2}", "never closed"),
        (b"id,n\n\n1,2,3\n", "3 cell(s)"),
        (b"id,n,\"two\r\nlines\"\r\n1,2\r\n", "2 cell(s)"),
        (b"id,n\n1,1\n2,\"open\n3,3\n", "never closed"),
        (b"id,n\n1,1\n2,\"1,234\"\n", "`1,234`"),
        (b"id,n\n1,1\n2,\xe9\n", "UTF-8"),
    ];
    for (log, cause) in logs {
        desk.write("log", log).refuses(&["sift", "log", "--rules", "p.sift"], &["log:3:", cause]);
    }
    desk.write("log", "Dear diary\n").refuses(&["sift", "log", "--rules", "p.sift"], &["log:1:", "no log"]);
}

#[test]
fn a_table_names_characters_and_text_stays_text() {
    let log = "{\"id\":1,\"type\":\"character\",\"name\":\"Ada\"}\n{\"actor\":1,\"n\":1,\"said\":\"=1+1\\u001b\"}";
    let rules = "(pattern p [?e actor ?who] [?e n ?n] [?e said ?said]) (pattern none [?e n 9])";
    assert_eq!(
        sifted(rules, log, &[]),
        "p: 1 match\n  e  who      n  said\n  2  Ada (1)  1  =1+1\n\nnone: 0 matches\n"
    );
    assert_eq!(sifted(rules, log, &["--csv"]), "pattern,e,who,n,said\np,2,1,1,'=1+1\u{1b}\n");
}

#[test]
fn the_rarest_match_is_the_one_least_like_the_rest() {
    let row = |n: u32| format!("{n},{},line {n},{}\n", if n == 17 { "poison" } else { "chat" }, n % 2);
    let log = format!("id,kind,text,actor\n{}", (10..50).map(row).collect::<String>());
    assert_eq!(
        sifted("(pattern p (event ?e where actor: ?a))", &log, &["--csv", "--rarest", "1"]),
        "pattern,e,a\np,17,1\n"
    );
}

#[test]
fn a_closed_pipe_is_no_error() {
    let desk = Desk::new();
    desk.write("p.sift", "(pattern p [?a n ?x] [?b n ?y])")
        .write("log.csv", format!("id,n\n{}", (1..400).map(|n| format!("{n},{n}\n")).collect::<String>()));
    for style in [&[][..], &["--csv"], &["--json"]] {
        let mut child = desk.command(&[&["sift", "log.csv", "--rules", "p.sift"], style].concat()).spawn().unwrap();
        drop(child.stdout.take());
        let done = child.wait_with_output().unwrap();
        assert_eq!((done.status.code(), &done.stderr[..]), (Some(0), &[][..]));
    }
}
