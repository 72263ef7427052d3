//! `talesift drive`, as another program uses it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout};

use serde_json::{Value as Json, json};

use crate::support::{Desk, fixture, json_lines};

pub struct Driver(Child, BufReader<ChildStdout>);

impl Driver {
    pub fn start(desk: &Desk) -> Driver {
        let mut child = desk.command(&["drive", "a.tale"]).spawn().unwrap();
        let out = BufReader::new(child.stdout.take().unwrap());
        Driver(child, out)
    }

    fn say(&mut self, line: &[u8]) -> Json {
        self.0.stdin.as_ref().unwrap().write_all(&[line, b"\n"].concat()).unwrap();
        let mut answer = String::new();
        self.1.read_line(&mut answer).unwrap();
        serde_json::from_str(&answer).unwrap()
    }

    #[track_caller]
    pub fn ask(&mut self, request: Json) -> Json {
        let answer = self.say(request.to_string().as_bytes());
        assert_eq!(answer["ok"], true, "{request}: {answer}");
        answer
    }

    fn prose(&mut self) -> Vec<Json> {
        let page = self.ask(json!({"do": "page"}));
        page["page"]
            .as_array()
            .unwrap()
            .iter()
            .map(|entry| entry["prose"].clone())
            .filter(|prose| prose != "")
            .collect()
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        drop(self.0.stdin.take());
        self.0.wait().unwrap();
    }
}

fn parlour() -> Desk {
    let desk = Desk::new();
    desk.ok(&["new", "a.tale", "--seed", "1", "--pack", &fixture("packs/parlour")]);
    desk
}

#[test]
fn offers_and_picks_play_the_story_that_autoplay_does() {
    let desk = parlour();
    desk.write("b.tale", desk.read("a.tale"));
    let mut driver = Driver::start(&desk);
    for turn in json_lines(&desk.ok(&["autoplay", "b.tale", "--turns", "14", "--json"])) {
        assert_eq!(driver.ask(json!({"do": "offer"}))["offered"], turn["offered"]);
        assert_eq!(driver.ask(json!({"do": "pick", "number": 1}))["event"], turn["event"]);
    }
    // Each answer comes after its save, so the file is whole while the driver is still running.
    assert_eq!(
        desk.ok(&["export", "a.tale", "--format", "jsonl"]),
        desk.ok(&["export", "b.tale", "--format", "jsonl"])
    );
}

#[test]
fn words_are_written_renamed_replaced_undone_and_branched() {
    let desk = parlour();
    let mut driver = Driver::start(&desk);
    let ada =
        driver.ask(json!({"do": "sift", "rules": "(pattern p [?who name Ada])"}))["matches"][0]["bindings"]["who"]
            .clone();
    driver.ask(json!({"do": "offer"}));
    let [first, second] = [1, 2].map(|number| driver.ask(json!({"do": "pick", "number": number}))["event"].clone());
    driver.ask(json!({"do": "write", "at": first, "text": "Ada fed the cat."}));
    assert_eq!(driver.ask(json!({"do": "what-if", "before": second}))["branch"], 1);
    driver.ask(json!({"do": "rename", "who": ada, "name": "Ida", "surname": "Ng"}));
    driver.ask(json!({"do": "replace", "find": "cat", "with": "owl"}));
    driver.ask(json!({"do": "undo"}));
    assert_eq!(driver.prose(), ["Ida fed the cat."]);
    driver.ask(json!({"do": "redo"}));
    assert_eq!(driver.ask(json!({"do": "switch", "branch": 0}))["branch"], 0);
    assert_eq!(driver.prose(), ["Ada fed the cat."]);
    assert_eq!(driver.ask(json!({"do": "earlier-words"}))["earlier"][0]["text"], "Ida fed the owl.");
}

#[test]
fn every_other_command_has_a_request() {
    let desk = parlour();
    let mut driver = Driver::start(&desk);
    let cast = driver.ask(json!({"do": "page"}))["cast"].clone();
    let [a, b] = [0, 1].map(|at| cast[at]["id"].clone());
    driver.ask(json!({"do": "open-scene", "cast": [a, b]}));
    let goal = driver.ask(json!({"do": "goals", "goals": ["torment Ben"]}))["goals"][0]["id"].clone();
    assert!(driver.ask(json!({"do": "search", "text": "Ben praises"}))["found"].as_u64() > Some(0));
    let praise = driver.ask(json!({"do": "pick", "number": 1, "search": "praises"}))["event"].clone();
    let at = driver.ask(json!({"do": "add-passage", "after": praise}))["at"].clone();
    let hum = r#"Action(name: "hum", lines: ["{actor} hums."], effects: [Set(on: "?actor", attribute: "hums", value: true)])"#;
    let requests = json!([
        {"do": "narrate", "at": at, "text": "A draft."}, {"do": "strike", "at": at},
        {"do": "weigh", "goal": goal, "weight": "more"}, {"do": "pause", "goal": goal},
        {"do": "ban", "action": "scold"}, {"do": "avoid", "tag": "harm"}, {"do": "add", "actions": hum},
        {"do": "character", "sheet": {"name": "Eve", "age": 30}}, {"do": "character", "who": a, "sheet": {"age": 99}},
        {"do": "arrive", "sheet": {"name": "Fay"}, "line": "Fay knocks.", "ties": [[a, 2, "lent money"]]},
        {"do": "relate", "holder": a, "of": b, "feeling": [3, "kept a secret"]},
        {"do": "invent", "actor": a, "line": "The lamp goes out."}, {"do": "recast", "cast": [a]},
        {"do": "accept-spelling", "word": "zzz"}, {"do": "language", "tag": "fr"}, {"do": "players", "names": ["Mo", "Kit"]},
        {"do": "pass-pen"}, {"do": "write", "at": 1, "field": "title", "text": "Ours"},
        {"do": "what-if"}, {"do": "name-branch", "branch": 1, "name": "Other"}, {"do": "drop-branch", "branch": 0},
        {"do": "end-scene"}, {"do": "end-story"}, {"do": "play-on"},
    ]);
    for request in requests.as_array().unwrap() {
        let before = desk.read("a.tale");
        driver.ask(request.clone());
        assert!(desk.read("a.tale") != before, "{request} was not saved");
    }
    assert!(desk.ok(&["export", "a.tale"]).contains("The lamp goes out."));
}

#[test]
fn a_bad_request_changes_nothing_and_does_not_end_it() {
    let desk = parlour();
    let mut driver = Driver::start(&desk);
    driver.ask(json!({"do": "offer"}));
    let (before, deep) = (desk.read("a.tale"), format!("{{\"do\":{}", "[".repeat(100_000)));
    let requests: [(&[u8], &str); 13] = [
        (b"", "JSON object"),
        (b"{\"do\":\"write\",\"at\":1,\"text\":\"\xff\"}", "cannot be read"),
        (deep.as_bytes(), "cannot be read"),
        (br#"{"do":"dance"}"#, "dance"),
        (br#"{"do":"undo","times":2}"#, "times"),
        (br#"{"do":"pick","number":0}"#, "no idea 0"),
        (br#"{"do":"pick","number":6}"#, "no idea 6"),
        (br#"{"do":"write","at":99999,"text":"x"}"#, "not on the page"),
        (br#"{"do":"write","at":4611686018427387905,"text":"x"}"#, "cannot be read"),
        (br#"{"do":"rename","who":1,"name":"X"}"#, "no character"),
        (br#"{"do":"switch","branch":3}"#, "no such branch"),
        (br#"{"do":"goals","goals":["juggle"]}"#, "juggle"),
        (br#"{"do":"sift","rules":"(pattern"}"#, "rules:1:"),
    ];
    for (request, cause) in requests {
        let answer = driver.say(request);
        assert!(answer["ok"] == false && answer["error"].as_str().unwrap().contains(cause), "{answer}");
    }
    assert!(desk.read("a.tale") == before);
    driver.ask(json!({"do": "pick", "number": 5}));
}
