//! A chat service on this computer, which gives the answers that a test has queued for it.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

use serde_json::{Value as Json, json};
use talesift::assist::{Connection, Model};

pub const KEY: &str = "sk-not-a-real-key";

#[derive(Default)]
struct State {
    /// Each status line with any headers, and its body. With no status, the request is left waiting.
    answers: VecDeque<(String, String)>,
    /// Each request's head and body.
    requests: Vec<(String, String)>,
}

pub struct Mock {
    pub url: String,
    state: Arc<Mutex<State>>,
}

impl Mock {
    pub fn start() -> Mock {
        let (listener, state) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::<Mutex<State>>::default());
        let mock = Mock { url: format!("http://{}/v1", listener.local_addr().unwrap()), state: state.clone() };
        std::thread::spawn(move || {
            let mut waiting = Vec::new();
            for mut stream in listener.incoming().flatten() {
                let (mut reader, mut head) = (BufReader::new(&stream), String::new());
                while reader.read_line(&mut head).is_ok_and(|length| length > 2) {}
                let length =
                    head.to_lowercase().lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
                let mut body = String::new();
                reader.take(length.unwrap_or(0)).read_to_string(&mut body).unwrap();
                let mut state = state.lock().unwrap();
                state.requests.push((head, body));
                match state.answers.pop_front().unwrap_or(("418 Unexpected".into(), "nothing is queued".into())) {
                    (status, _) if status.is_empty() => waiting.push(stream),
                    (status, body) => {
                        _ = write!(
                            stream,
                            "HTTP/1.1 {status}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n{body}",
                            body.len()
                        )
                    }
                }
            }
        });
        mock
    }

    pub fn model(&self) -> Model {
        Model::new(&Connection { url: self.url.clone(), model: "small".into(), key: KEY.into() }).unwrap()
    }

    pub fn answers(&self, status: &str, body: impl ToString) -> &Mock {
        self.state.lock().unwrap().answers.push_back((status.into(), body.to_string()));
        self
    }

    pub fn ends(&self, reason: &str, message: Json) -> &Mock {
        self.answers("200 OK", json!({"choices": [{"finish_reason": reason, "message": message}]}))
    }

    pub fn says(&self, content: Json) -> &Mock {
        self.ends("stop", json!({"content": content.to_string(), "refusal": null}))
    }

    pub fn requests(&self) -> Vec<(String, String)> {
        self.state.lock().unwrap().requests.clone()
    }

    /// The last message of the last request.
    pub fn last_question(&self) -> String {
        let body: Json = serde_json::from_str(&self.requests().pop().unwrap().1).unwrap();
        body["messages"].as_array().unwrap().last().unwrap()["content"].as_str().unwrap().into()
    }
}

/// A sketch of an action, with some of its fields changed.
pub fn sketch(changes: Json) -> Json {
    let mut sketch = json!({"past": "did it", "event": "the deed", "things": [], "object": "Ben", "result": "changed",
        "becomes": "none", "prevents": "nothing", "measure": "none", "by": 0, "first": "none", "manner": "neutral", "dangerous": false});
    sketch.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    sketch
}

pub const EVENTS: [&str; 5] = [
    "Ona reads the log in the kitchen.",
    "Pell takes the wick from Ona.",
    "Quill dries the wick in the cave.",
    "Quill gives the wick to Ona.",
    "Ona lights the {lamp} with the \"wick\".",
];

/// The answers for each step of imagining a world. One step has an answer for each event.
pub fn world() -> [Vec<Json>; 6] {
    let person = |name: &str| json!({"name": name, "pronouns": "they", "role": "keeper", "wants": "to see it lit", "secret": "fears the dark"});
    let place = |name: &str, direction: &str, of: &str| json!({"name": name, "description": "It is wet.", "direction": direction, "of": of});
    let thing = |name: &str, condition: &str, at: &str| json!({"name": name, "description": "It is old.", "condition": condition, "at": at});
    let step = |who: &str, place: &str, more: Json| {
        let mut step = json!({"past": format!("{who} did a thing"), "who": who, "to": "none", "manner": "neutral", "place": place, "holding": "none",
            "needs": "none", "after": "none", "moves": "none", "holder": "none", "changes": "none", "becomes": "none"});
        step.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        step
    };
    [
        vec![json!({"events": EVENTS.map(|event| json!({"event": event}))})],
        vec![
            json!({"title": "The Light\"), cast: 1", "setting": "A rock.", "characters": (["Ona", "Pell", "Quill"].map(person)), "stake": "a lit lamp"}),
        ],
        vec![
            json!({"places": [place("kitchen", "north", "none"), place("a cave", "down", "the kitchen"), place("the lamp room", "down", "Kitchen")]}),
        ],
        vec![
            json!({"things": [thing("log", "damp", "the kitchen"), thing("the wick", "wet", "Ona"), thing("the crowbar", "rusty", "the lamp room")]}),
        ],
        vec![
            step("Ona", "the kitchen", json!({"holding": "the log"})),
            step(
                "Pell",
                "the kitchen",
                json!({"to": "Ona", "manner": "unkind", "after": "1", "moves": "the wick", "holder": "Pell"}),
            ),
            step(
                "Quill",
                "the cave",
                json!({"holding": "the wick", "needs": "the wick: wet", "changes": "the wick", "becomes": "dry"}),
            ),
            step(
                "Quill",
                "the cave",
                json!({"to": "Ona", "manner": "kind", "after": "3", "moves": "the wick", "holder": "Ona"}),
            ),
            step("Ona", "the lamp room", json!({"holding": "the wick", "needs": "the wick: dry", "after": "4"})),
        ],
        vec![
            json!({"shut": "the cave", "barrier": "a boulder", "key": "the crowbar", "food": "kippers", "drink": "cocoa", "pastime": "patience", "chore": "the polishing"}),
        ],
    ]
}
