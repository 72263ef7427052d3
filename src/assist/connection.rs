//! Speaks the OpenAI chat protocol to the one address that the players have given.

use std::collections::VecDeque;
use std::net::IpAddr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::time::{Duration, Instant, SystemTime};

use serde::Serialize;
use ureq::http::Uri;

use super::schema::Schema;
use super::services::{Allowance, Allowances, Reply};
use super::{Fault, fault};

const PATIENCE: Duration = Duration::from_secs(300);
const LONGEST_WAIT: Duration = Duration::from_secs(60);
const LONGEST_REPLY: u64 = 1 << 20;
const RETRIES: u32 = 3;
/// An answer that was cut off is given this many times the room.
const MORE_ROOM: u32 = 8;
const EXCHANGES_KEPT: usize = 50;
const TICK: Duration = Duration::from_millis(25);

/// It has no `Debug` and no `Serialize`, so that its key cannot be written out by accident.
#[derive(Clone, Default, PartialEq)]
pub struct Connection {
    /// The base, which ends in `/v1`.
    pub url: String,
    pub model: String,
    pub key: String,
}

impl Connection {
    pub fn from_environment() -> Connection {
        let [url, model, key] = ["TALESIFT_MODEL_URL", "TALESIFT_MODEL", "TALESIFT_API_KEY"]
            .map(|name| std::env::var(name).unwrap_or_default());
        Connection { url, model, key }
    }

    /// The scheme, host and port of its address, which are what a key is given for.
    pub fn origin(&self) -> Option<String> {
        let uri = self.url.trim().parse::<Uri>().ok()?;
        Some(format!("{}://{}", uri.scheme_str()?, uri.authority()?).to_lowercase())
    }
}

/// A request's whole body, and what came of it.
#[derive(Clone)]
pub struct Exchange {
    pub sent: String,
    /// Its last message, which is the part that tells of the story.
    pub question: String,
    pub received: String,
}

#[derive(Clone, Serialize)]
pub(super) struct Message {
    pub role: &'static str,
    pub content: String,
}

#[derive(Serialize)]
struct Body<'a> {
    #[serde(skip_serializing_if = "str::is_empty")]
    model: &'a str,
    messages: &'a [Message],
    #[serde(skip_serializing_if = "Option::is_none")]
    temperature: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_tokens: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_completion_tokens: Option<u32>,
    response_format: Format<'a>,
}

#[derive(Serialize)]
#[serde(tag = "type", content = "json_schema", rename_all = "snake_case")]
enum Format<'a> {
    JsonSchema { name: &'a str, strict: bool, schema: Schema },
}

/// One piece of work, which may take many requests.
#[derive(Default)]
struct Errand {
    is_cancelled: AtomicBool,
    doing: Mutex<String>,
}

#[derive(Clone)]
pub struct Model {
    connection: Connection,
    endpoint: Uri,
    exchanges: Arc<Mutex<VecDeque<Exchange>>>,
    allowances: Arc<Mutex<Allowances>>,
    errand: Arc<Errand>,
    /// How long one request may take.
    pub patience: Duration,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn is_on_this_machine(address: &Uri) -> bool {
    let host = address.host().unwrap_or_default();
    host.eq_ignore_ascii_case("localhost")
        || host.trim_matches(['[', ']']).parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
}

/// `Retry-After` is a number of seconds or a date.
fn retry_after(value: &str) -> Option<Duration> {
    let until = || Some(httpdate::parse_http_date(value).ok()?.duration_since(SystemTime::now()).unwrap_or_default());
    value.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()).or_else(until)
}

impl Model {
    /// It makes no request.
    pub fn new(Connection { url, model, key }: &Connection) -> Result<Model, Fault> {
        let base = url.trim().trim_end_matches('/').trim_end_matches("/chat/completions");
        let endpoint = format!("{base}/chat/completions").parse::<Uri>().ok();
        let is_plain =
            |uri: &Uri| uri.query().is_none() && uri.authority().is_some_and(|host| !host.as_str().contains('@'));
        let Some(endpoint) = endpoint.filter(|uri| matches!(uri.scheme_str(), Some("http" | "https")) && is_plain(uri))
        else {
            return fault("a model’s address starts with http:// or https://, ends in /v1, and holds no password");
        };
        if !key.trim().bytes().all(|byte| byte.is_ascii_graphic()) {
            return fault("the key has a space or a strange letter in it");
        }
        if !key.trim().is_empty() && endpoint.scheme_str() == Some("http") && !is_on_this_machine(&endpoint) {
            return fault("a key is never sent to another machine over plain http; use an https:// address, or no key");
        }
        let connection = Connection { url: base.into(), model: model.trim().into(), key: key.trim().into() };
        Ok(Model {
            connection,
            endpoint,
            exchanges: Arc::default(),
            allowances: Arc::default(),
            errand: Arc::default(),
            patience: PATIENCE,
        })
    }

    /// The same model, for a piece of work that can be watched and cancelled by itself.
    pub fn afresh(&self) -> Model {
        Model { errand: Arc::default(), ..self.clone() }
    }

    pub fn cancel(&self) {
        self.errand.is_cancelled.store(true, Ordering::Relaxed);
    }

    pub fn doing(&self) -> String {
        locked(&self.errand.doing).clone()
    }

    /// Says what is being done next, unless the work has been cancelled.
    pub(super) fn announce(&self, doing: &str) -> Result<(), Fault> {
        *locked(&self.errand.doing) = doing.into();
        self.go_on()
    }

    fn go_on(&self) -> Result<(), Fault> {
        if self.errand.is_cancelled.load(Ordering::Relaxed) { fault("cancelled") } else { Ok(()) }
    }

    /// The latest last. They are kept in memory only.
    pub fn exchanges(&self) -> Vec<Exchange> {
        locked(&self.exchanges).iter().cloned().collect()
    }

    /// The text of the model's answer. `room` is how many tokens it should need.
    pub(super) fn complete(
        &self,
        messages: &[Message],
        schema: &Schema,
        temperature: f64,
        room: u32,
    ) -> Result<String, Fault> {
        let (mut retries, mut tokens, doing) = (0, room, self.doing());
        loop {
            let made = locked(&self.allowances).clone();
            let (ceiling, is_newer) = (made.ceiling(tokens), made.has(Allowance::NewerCeiling));
            let schema = if made.has(Allowance::NoBounds) { schema.unbounded() } else { schema.clone() };
            let reply = self.post(&Body {
                model: &self.connection.model,
                messages,
                temperature: (!made.has(Allowance::NoTemperature)).then_some(temperature),
                max_tokens: (!is_newer).then_some(ceiling),
                max_completion_tokens: is_newer.then_some(ceiling),
                response_format: Format::JsonSchema { name: "reply", strict: true, schema },
            })?;
            let Reply { status, wait, said, .. } = &reply;
            match (status, reply.finish_reason()) {
                _ if let Some(allowance) = reply.calls_for(&made) => locked(&self.allowances).make(allowance),
                (200, _) if let Some(why) = reply.refusal() => {
                    return fault(format!("the model refused: {}", super::sentence::tidy(why)));
                }
                (200, Some("content_filter")) => return fault("the service’s content filter held the reply back"),
                (200, Some("length" | "model_length")) if ceiling == room => tokens *= MORE_ROOM,
                (200, Some("length" | "model_length")) => {
                    return fault("the model’s reply was cut off, even with more room");
                }
                (200, _) if let Some(answer) = reply.answer() => return Ok(answer),
                (200, _) => return fault(format!("the address did not answer as a chat service does: {said}")),
                (403, _) if reply.is_moderated() => {
                    return fault(format!("the service’s moderation refused the request: {said}"));
                }
                (408 | 409 | 429 | 500.., _) if !reply.is_out_of_credit() && retries < RETRIES => {
                    let wait = wait.unwrap_or(Duration::from_millis(500) * (1 << retries));
                    if wait > LONGEST_WAIT {
                        return fault(format!("the service asks for a wait of {} seconds: {said}", wait.as_secs()));
                    }
                    self.announce("The service is busy; waiting to try again")?;
                    self.sleep(wait)?;
                    self.announce(&doing)?;
                    retries += 1;
                }
                (300..=399, _) => {
                    return fault("the address redirects elsewhere, and requests go only where you send them");
                }
                (401 | 403, _) => return fault(format!("the service does not accept the key ({status}): {said}")),
                (404, _) => {
                    return fault(format!("check the model’s name, and that the address ends in /v1 (404): {said}"));
                }
                _ => return fault(format!("the service answered {status}: {said}")),
            }
        }
    }

    fn sleep(&self, wait: Duration) -> Result<(), Fault> {
        let began = Instant::now();
        while began.elapsed() < wait {
            std::thread::sleep(TICK);
            self.go_on()?;
        }
        Ok(())
    }

    /// A request that is cancelled is left to end by itself, on its own thread.
    fn post(&self, body: &Body) -> Result<Reply, Fault> {
        self.go_on()?;
        let sent = serde_json::to_string(body).expect("a request is plain data");
        let ((sender, receiver), model) = (mpsc::channel(), self.clone());
        let question = body.messages.last().map(|message| message.content.clone()).unwrap_or_default();
        let exchange = Exchange { sent, question, received: String::new() };
        self.note(exchange.clone());
        _ = std::thread::Builder::new().spawn(move || {
            let reply = model.call(&exchange.sent).or_else(|error| fault(model.explain(error)));
            let received = reply.as_ref().map_or_else(|fault| &fault.0, |reply| &reply.1).clone();
            model.note(Exchange { received, ..exchange });
            _ = sender.send(reply.map(|reply| reply.0));
        });
        loop {
            match receiver.recv_timeout(TICK) {
                Ok(reply) => return reply,
                Err(mpsc::RecvTimeoutError::Timeout) => self.go_on()?,
                Err(mpsc::RecvTimeoutError::Disconnected) => return fault("the request could not be made"),
            }
        }
    }

    fn note(&self, exchange: Exchange) {
        let mut all = locked(&self.exchanges);
        all.retain(|other| !(other.received.is_empty() && other.sent == exchange.sent));
        all.push_back(exchange);
        if all.len() > EXCHANGES_KEPT {
            all.pop_front();
        }
    }

    #[expect(deprecated, reason = "ring has no post-quantum key exchange, but builds in a fraction of aws-lc's time")]
    fn call(&self, body: &str) -> Result<(Reply, String), ureq::Error> {
        // The system's own authorities, among which an office may have put its own.
        let tls = ureq::tls::TlsConfig::builder()
            .root_certs(ureq::tls::RootCerts::PlatformVerifier)
            .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
        let config = ureq::Agent::config_builder()
            .tls_config(tls.build())
            .proxy(ureq::Proxy::try_from_env().filter(|_| !is_on_this_machine(&self.endpoint)))
            .http_status_as_error(false)
            .max_redirects(0)
            .timeout_connect(Some(Duration::from_secs(10)))
            .timeout_global(Some(self.patience));
        let (mut request, key) = (config.build().new_agent().post(&self.endpoint), &self.connection.key);
        if !key.is_empty() {
            request = request.header("Authorization", format!("Bearer {key}"));
        }
        let mut response = request.content_type("application/json").send(body)?;
        let wait = response.headers().get("Retry-After").and_then(|value| retry_after(value.to_str().ok()?));
        let body = response.body_mut().with_config().limit(LONGEST_REPLY).lossy_utf8(true).read_to_string()?;
        // A service may quote the key back. One of a few letters is a stand-in, and would be found in any words.
        let body = if key.len() < 8 { body } else { body.replace(key, "[the key]") };
        Ok((Reply::read(response.status().as_u16(), wait, &body), body))
    }

    fn explain(&self, error: ureq::Error) -> String {
        match error {
            ureq::Error::Timeout(_) => format!("{} did not answer in time", self.connection.url),
            ureq::Error::BodyExceedsLimit(_) => "the reply is larger than 1 MB".into(),
            other => format!("cannot reach {}: {other}", self.connection.url),
        }
    }
}
