//! The chat protocol, and all that can go wrong with it.

use std::time::Duration;

use serde_json::{Value as Json, json};
use talesift::assist::{Connection, Model, Plan, test};

use crate::mock::{KEY, Mock, world};

fn ready() -> Json {
    json!({"ready": true})
}

#[test]
fn a_request_carries_its_schema_and_the_key_goes_only_in_its_header() {
    let mock = Mock::start();
    let model = mock.says(ready()).model();
    assert!(mock.requests().is_empty());
    test(&model).unwrap();
    let [(head, body)] = &mock.requests()[..] else { panic!("one request") };
    assert!(head.starts_with("POST /v1/chat/completions ") && head.contains(&format!("Bearer {KEY}")));
    let format = &serde_json::from_str::<Json>(body).unwrap()["response_format"];
    let schema = json!({"type": "object", "additionalProperties": false, "properties": {"ready": {"type": "boolean"}}, "required": ["ready"]});
    assert_eq!(
        *format,
        json!({"type": "json_schema", "json_schema": {"name": "reply", "strict": true, "schema": schema}})
    );
    assert!(model.exchanges()[0].sent == *body && !body.contains(KEY));
}

#[test]
fn passing_faults_are_tried_again() {
    let mock = Mock::start();
    mock.answers("429 Busy\r\nRetry-After: 0", "{}")
        .answers("503 Loading\r\nRetry-After: Sun, 06 Nov 1994 08:49:37 GMT", "");
    mock.answers("400 Bad", json!({"error": {"param": "max_tokens"}}))
        .answers("400 Bad", json!({"error": {"param": "temperature"}}));
    mock.ends("length", json!({"content": "{\"rea"})).ends("stop", json!({"content": "Certainly!"})).says(ready());
    test(&mock.model()).unwrap();
    let sixth: Json = serde_json::from_str(&mock.requests()[5].1).unwrap();
    assert_eq!(
        [&sixth["max_tokens"], &sixth["temperature"], &sixth["max_completion_tokens"]],
        [&Json::Null, &Json::Null, &json!(160)]
    );
    assert!(mock.last_question().contains("not JSON"));
}

#[test]
fn lasting_faults_are_named_and_not_hammered() {
    let choice =
        |reason: &str, message: Json| json!({"choices": [{"finish_reason": reason, "message": message}]}).to_string();
    let spent = json!({"error": {"code": "insufficient_quota", "message": "No credit"}}).to_string();
    for (status, body, words, requests) in [
        ("429 Busy\r\nRetry-After: 3600", String::new(), "3600 seconds", 1),
        ("429 Busy", spent, "No credit", 1),
        ("500 Broken\r\nRetry-After: 0", json!({"error": "out of memory"}).to_string(), "500: out of memory", 4),
        ("401 No", json!({"error": {"message": format!("Bad key {KEY}")}}).to_string(), "Bad key [the key]", 1),
        ("404 No", String::new(), "ends in /v1", 1),
        ("307 Moved\r\nLocation: /elsewhere", String::new(), "redirects", 1),
        ("200 OK", "<html>".into(), "did not answer as a chat service", 1),
        ("200 OK", "x".repeat(2 << 20), "larger than 1 MB", 1),
        (
            "200 OK",
            choice("stop", json!({"content": null, "refusal": "I would rather not"})),
            "refused: I would rather not",
            1,
        ),
        ("200 OK", choice("content_filter", json!({})), "content filter", 1),
        ("200 OK", choice("length", json!({"content": "{"})), "cut off", 2),
        (
            "200 OK",
            choice("stop", json!({"content": "{\"ready\":true,\"run\":\"ls\"}"})),
            "nothing usable in 4 tries",
            4,
        ),
    ] {
        let mock = Mock::start();
        (0..5).for_each(|_| _ = mock.answers(status, &body));
        let model = mock.model();
        let fault = test(&model).unwrap_err().0;
        assert!(
            fault.contains(words) && mock.requests().len() == requests,
            "{status}: {fault}, {}",
            mock.requests().len()
        );
        assert!(model.exchanges().iter().all(|exchange| !exchange.received.contains(KEY)));
    }
}

#[test]
fn a_silent_service_times_out_and_any_wait_can_be_cancelled() {
    let mock = Mock::start();
    let mut model = mock.answers("", "").model();
    model.patience = Duration::from_millis(50);
    assert!(test(&model).unwrap_err().0.contains("did not answer in time"));

    for status in ["", "429 Busy\r\nRetry-After: 59"] {
        let mock = Mock::start();
        let model = mock.answers(status, "").model();
        let other = model.clone();
        let asking = std::thread::spawn(move || test(&other));
        while mock.requests().is_empty() {
            std::thread::yield_now();
        }
        model.cancel();
        assert_eq!(asking.join().unwrap().unwrap_err().0, "cancelled");
    }
}

#[test]
fn an_address_is_taken_as_people_paste_it_or_refused() {
    let mock = Mock::start();
    let connect = |url: String, key: &str| Model::new(&Connection { url, key: key.into(), ..Connection::default() });
    for ending in ["/ ", "/chat/completions"] {
        test(&connect(format!(" {}{ending}", mock.says(ready()).url), "").unwrap()).unwrap();
    }
    assert!(
        mock.requests()
            .iter()
            .all(|(head, _)| head.starts_with("POST /v1/chat/completions ") && !head.contains("Bearer"))
    );
    for url in [
        String::new(),
        mock.url.replace("http://", ""),
        mock.url.replace("http", "ftp"),
        mock.url.replace("//", "//me:secret@"),
    ] {
        assert!(connect(url, "").is_err());
    }
    assert!(connect(mock.url.clone(), "key\r\nHost: other").is_err());
}

fn bodies(mock: &Mock) -> Vec<Json> {
    mock.requests().iter().map(|(_, body)| serde_json::from_str(body).unwrap()).collect()
}

#[test]
fn a_thinking_model_is_given_room_once_and_for_all() {
    let spent = json!({"error": {"message": "Could not finish the message because max_tokens or model output limit was reached."}});
    let cut = |message: Json| json!({"choices": [{"finish_reason": "length", "message": message}]});
    for (status, body) in [
        ("400 Bad", spent),
        ("200 OK", cut(json!({"content": ""}))),
        ("200 OK", cut(json!({"content": "<think>The user asks"}))),
        ("200 OK", cut(json!({"content": "{", "reasoning_content": "The user asks"}))),
    ] {
        let mock = Mock::start();
        let model = mock.answers(status, &body).says(ready()).says(ready()).model();
        test(&model).and_then(|()| test(&model.afresh())).unwrap();
        let ceilings: Vec<_> = bodies(&mock).iter().map(|body| body["max_tokens"].as_u64().unwrap()).collect();
        assert_eq!(ceilings, [20, 16_020, 16_020], "{body}");
    }
}

#[test]
fn an_answer_is_found_wherever_a_service_puts_it() {
    let answer = ready().to_string();
    for message in [
        json!({"content": "", "reasoning_content": answer}),
        json!({"content": null, "reasoning_content": answer}),
        json!({"content": answer, "reasoning_content": "Perhaps {\"ready\":0}."}),
        json!({"content": format!("<think>Perhaps {{\"ready\":0}}.</think>\n\n{answer}")}),
        json!({"content": format!("Here it is:\n```json\n{answer}\n```")}),
        json!({"content": [{"type": "thinking", "thinking": [{"type": "text", "text": "Hm {"}]}, {"type": "text", "text": answer}]}),
    ] {
        let mock = Mock::start();
        test(&mock.ends("stop", message.clone()).model()).unwrap_or_else(|fault| panic!("{message}: {fault}"));
        assert_eq!(mock.requests().len(), 1);
    }
}

#[test]
fn bounds_and_temperature_are_left_out_for_a_service_that_refuses_them() {
    let mock = Mock::start();
    let refusal =
        |message: &str| json!({"error": {"type": "invalid_request_error", "message": message, "param": null}});
    mock.answers("400 Bad", refusal("For 'array' type, property 'maxItems' is not supported"));
    mock.answers("400 Bad", refusal("`temperature` is deprecated for this model.")).says(world()[0][0].clone());
    Plan::new("A lighthouse", "", "").unwrap().advance(&mock.model()).unwrap();
    let [first, .., last] = &mock.requests()[..] else { panic!("three requests") };
    let has = |body: &str, key: &str| body.contains(&format!("\"{key}\":"));
    assert!(has(&first.1, "maxItems") && has(&first.1, "temperature"));
    assert!(
        ["minItems", "maxItems", "minimum", "maximum", "temperature"].iter().all(|key| !has(&last.1, key)),
        "{}",
        last.1
    );
    assert!(last.1.contains("maxItems: "), "the bounds are still said");
}

#[test]
fn a_failure_is_read_in_the_dialect_of_its_service() {
    let wait = json!([{"error": {"code": 429, "message": "Quota", "details": [{"@type": "RetryInfo", "retryDelay": "3600s"}]}}]);
    let flagged = json!({"error": {"code": 403, "message": "Flagged", "metadata": {"reasons": ["violence"]}}});
    for (status, body, words) in [
        ("429 Busy", wait, "a wait of 3600 seconds: Quota"),
        ("200 OK", json!({"error": {"code": 402, "message": "No credit"}}), "402: No credit"),
        ("200 OK", json!({"choices": [{"error": {"code": 401, "message": "Who?"}}]}), "does not accept the key"),
        ("403 No", flagged, "moderation refused the request: Flagged"),
    ] {
        let mock = Mock::start();
        let fault = test(&mock.answers(status, body).model()).unwrap_err().0;
        assert!(fault.contains(words) && mock.requests().len() == 1, "{fault}");
    }
}

/// No request is made.
#[test]
fn a_key_never_goes_over_plain_http_to_another_machine() {
    let connect =
        |url: &str, key: &str| Model::new(&Connection { url: url.into(), key: key.into(), model: String::new() });
    for url in [
        "http://models.example/v1",
        "HTTP://192.0.2.1:8080/v1",
        "http://localhost.example/v1",
        "http://127.0.0.1.example/v1",
    ] {
        assert!(connect(url, KEY).is_err_and(|fault| fault.0.contains("plain http")), "{url}");
        assert!(connect(url, "").is_ok());
    }
    for url in ["https://models.example/v1", "http://localhost:1234/v1", "http://127.0.0.2/v1", "http://[::1]:8080/v1"]
    {
        assert!(connect(url, KEY).is_ok(), "{url}");
    }
}
