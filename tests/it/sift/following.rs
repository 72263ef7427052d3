//! Following a running game, and partial matches.

use std::io::{BufRead, BufReader, Write};

use talesift::sift::{Changes, Chronicle, Rules};

use super::show;
use crate::support::Desk;

const PAYBACK: &str = "
    (pattern payback
      (event ?blow where tag: harm, actor: ?a, target: ?b)
      (event ?reply where tag: harm, actor: ?b, target: ?a)
      (unless-event where tag: amends, actor: ?a, target: ?b))";

fn event<'a>(actor: &'a str, tag: &'a str, target: &'a str) -> [(&'a str, &'a str); 4] {
    [("type", "event"), ("actor", actor), ("tag", tag), ("target", target)]
}

fn news(changes: Changes) -> Vec<String> {
    let lost = changes.lost().map(|found| format!("- {}", show(found)));
    lost.chain(changes.gained().map(|found| format!("+ {}", show(found)))).collect()
}

#[test]
fn a_match_comes_and_goes_with_the_facts_that_it_rests_on() {
    let (rules, mut log) = (Rules::parse("", PAYBACK).unwrap(), Chronicle::new());
    log.follow(rules.pattern("payback").unwrap()).unwrap();
    log.add(10, event("Ada", "harm", "Ben")).unwrap();
    let [gain, loss] = ["+", "-"].map(|sign| [format!("{sign} a=Ada b=Ben blow=10 reply=30")]);
    assert_eq!(news(log.add(30, event("Ben", "harm", "Ada")).unwrap()), gain);
    assert_eq!(news(log.add(20, event("Ada", "amends", "Ben")).unwrap()), loss);
    assert_eq!(news(log.remove(20, [("tag", "amends")]).unwrap()), gain);
    assert!(news(log.add(30, [("tag", "harm")]).unwrap()).is_empty());
    assert_eq!(news(log.remove(10, [("actor", "Ada")]).unwrap()), loss);

    log.unfollow(rules.pattern("payback").unwrap());
    assert!(news(log.add(10, [("actor", "Ada")]).unwrap()).is_empty());
}

#[test]
fn a_partial_match_lasts_until_its_window_shuts() {
    let (rules, mut log) = (Rules::parse("", PAYBACK).unwrap(), Chronicle::new());
    let [first] = rules.pattern("payback").unwrap().partials().collect::<Vec<_>>()[..] else { panic!() };
    log.follow(first).unwrap();
    assert_eq!(news(log.add(1, event("Ada", "harm", "Ben")).unwrap()), ["+ a=Ada b=Ben blow=1"]);
    assert!(news(log.add(2, event("Ada", "amends", "Cy")).unwrap()).is_empty());
    assert_eq!(news(log.add(3, event("Ada", "amends", "Ben")).unwrap()), ["- a=Ada b=Ben blow=1"]);
}

#[test]
fn a_partial_match_is_held_only_to_the_clauses_that_it_can_decide() {
    let rules = "
        (pattern relay
          (event ?first where actor: ?a) (event ?second where actor: ?b, (not= ?a ?b)) (event ?third where actor: ?c)
          [?a keen true] [?c keen true] (not [?a rival ?c]) (unless-event where tag: stop, actor: ?c))";
    let log = r#"{"id":1,"type":"character","keen":true,"rival":2}
                 {"id":5,"type":"event","actor":1}
                 {"id":6,"type":"event","actor":2,"tag":"stop"}"#;
    let ran =
        Desk::new().write("p.sift", rules).pipe(&["sift", "-", "--rules", "p.sift", "--partial", "--follow"], log);
    assert_eq!(ran.out, "relay/1 ?first=5 ?a=1\nrelay/2 ?first=5 ?a=1 ?second=6 ?b=2\n");
}

#[test]
fn follow_prints_a_match_while_its_input_is_still_open() {
    let desk = Desk::new();
    desk.write("p.sift", PAYBACK);
    let mut child = desk.command(&["sift", "-", "--rules", "p.sift", "--follow", "--json"]).spawn().unwrap();
    let (mut game, mut line) = (child.stdin.take().unwrap(), String::new());
    for (id, actor, target) in [(1, 7, 8), (2, 8, 7)] {
        writeln!(game, r#"{{"id":{id},"type":"event","tag":"harm","actor":{actor},"target":{target}}}"#).unwrap();
    }
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
    assert_eq!(line.trim_end(), r#"{"pattern":"payback","bindings":{"blow":1,"a":7,"b":8,"reply":2}}"#);
    drop(game);
    assert!(child.wait().unwrap().success());
}

#[test]
fn each_row_is_acknowledged_after_its_matches_and_a_move_loses_the_old_one() {
    let log = "Engine 4.2\n{\"id\":\"bob\",\"place\":\"home\"}\n{\"id\":\"bob\",\"$set\":{\"place\":\"forest\"}}\n{}\n";
    let command = ["sift", "-", "--rules", "p.sift", "--follow", "--lost", "--ack"];
    let ran = Desk::new().write("p.sift", "(pattern at (find ?p) [?who place ?p])").pipe(&command, log);
    assert_eq!(ran.out, "at ?p=\"home\"\nack 2\n- at ?p=\"home\"\nat ?p=\"forest\"\nack 3\nack 4\n");
}

#[test]
fn any_number_of_ids_may_be_mentioned_before_their_rows() {
    let row = |n: u32| format!("{{\"id\":\"e{n}\",\"next\":\"e{}\",\"n\":{n}}}\n", n + 1);
    let command = ["sift", "-", "--rules", "p.sift", "--follow"];
    let log: String = (0..20_000).map(row).collect();
    let ran = Desk::new().write("p.sift", "(pattern p [?a next ?b] [?b n ?n])").pipe(&command, &log);
    assert_eq!((ran.out.lines().count(), &*ran.err), (19_999, ""));
}
