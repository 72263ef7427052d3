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
    let mut sketch = json!({"past": "did it", "event": "the deed", "object": "none", "tool": "none", "result": "changed",
        "becomes": "none", "prevents": "nothing", "first": "none", "manner": "neutral", "dangerous": false});
    sketch.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    sketch
}

/// An answer for each step of imagining a world.
pub fn world() -> [Json; 8] {
    let people = |names: [&str; 3]| {
        names.map(|name| json!({"name": name, "pronouns": "they", "role": "keeper", "wants": "the light"}))
    };
    let spots = |names: [&str; 2]| names.map(|name| json!({"name": name, "purpose": "to think"}));
    let items = [
        ("the log", "the kitchen"),
        ("the crowbar", "the jetty"),
        ("the wick", "the cave"),
        ("the \"{flare}\"", "the lamp room"),
    ];
    let deeds = [("the log", "the kitchen"), ("the wick", "the jetty"), ("the wick", "the lamp room")];
    [
        json!({"title": "../../The Light\"), cast: 1", "characters": people(["Ona", "Pell Marr", "Quill"])}),
        json!({"beginning": "The log is read.", "middle": "The wick is dried.", "ending": "The lamp is lit."}),
        json!({"regions": [{"name": "the tower", "terrain": "building", "places": spots(["kitchen", "the lamp room"])},
            {"name": "the rock", "terrain": "hills", "places": spots(["a jetty", "the cave"])}]}),
        json!({"factions": (["Board", "Wreckers"].map(|name| json!({"name": name, "ground": "the jetty", "wrong": "They tell lies."})))}),
        json!({"characters": people(["Rue", "Ona", "Tam"])}),
        json!({"items": (items.map(|(name, place)| json!({"name": name, "description": "It is wet.", "place": place})))}),
        json!({"blocks": "the cave", "barrier": "the boulder", "key": "the crowbar"}),
        json!({"actions": (deeds.map(|(item, place)| json!({"item": item, "place": place, "present": format!("Ona sees to {item}"),
            "past": format!("saw to {item}"), "command": format!("tends {item}")})))}),
    ]
}
