//! Where real services depart from the plain protocol: what they refuse, and how they word an answer or a failure.

use std::time::Duration;

use serde_json::Value as Json;

use super::schema::Schema;

/// The tokens that a model may spend on thinking, beside its answer.
const ROOM_TO_THINK: u32 = 16_000;

/// A change to every later request, once a service has shown that it needs it.
#[derive(Clone, Copy, PartialEq)]
pub enum Allowance {
    RoomToThink,
    /// `max_completion_tokens` in place of `max_tokens`.
    NewerCeiling,
    NoTemperature,
    NoBounds,
}

/// What a 400 says, in its `param` or its message, and the allowance that answers it.
const REFUSALS: [(&[&str], Allowance); 4] = [
    // OpenAI, when thinking has used up the ceiling.
    (&["Could not finish the message"], Allowance::RoomToThink),
    (&["max_tokens"], Allowance::NewerCeiling),
    // OpenAI's thinking models, and some of Anthropic's.
    (&["temperature"], Allowance::NoTemperature),
    // Anthropic.
    (&Schema::BOUNDS, Allowance::NoBounds),
];

#[derive(Clone, Default)]
pub struct Allowances(Vec<Allowance>);

impl Allowances {
    pub fn has(&self, allowance: Allowance) -> bool {
        self.0.contains(&allowance)
    }

    pub fn make(&mut self, allowance: Allowance) {
        self.0.extend((!self.has(allowance)).then_some(allowance));
    }

    pub fn ceiling(&self, room: u32) -> u32 {
        room + if self.has(Allowance::RoomToThink) { ROOM_TO_THINK } else { 0 }
    }
}

/// A service's reply, whatever its dialect.
pub struct Reply {
    pub status: u16,
    pub wait: Option<Duration>,
    /// Its failure in words, or else the start of its body.
    pub said: String,
    json: Json,
}

impl Reply {
    /// `wait` is what its headers ask for.
    pub fn read(status: u16, wait: Option<Duration>, body: &str) -> Reply {
        let mut json: Json = serde_json::from_str(body).unwrap_or_default();
        // Gemini puts a failure in a list, and OpenRouter may put one in the choice.
        if let Some(first) = json.get_mut(0) {
            json = first.take();
        }
        if let Some(error) = json.pointer_mut("/choices/0/error").map(Json::take).filter(|error| !error.is_null()) {
            json["error"] = error;
        }
        let error = &json["error"];
        let said = error["message"].as_str().or(error.as_str()).unwrap_or(body);
        let said = said.chars().filter(|c| !c.is_control()).take(300).collect();
        // OpenRouter has sent its 200 before it knows.
        let code =
            error["code"].as_u64().and_then(|code| u16::try_from(code).ok()).filter(|code| (400..600).contains(code));
        let status = if status == 200 && !error.is_null() { code.unwrap_or(502) } else { status };
        let delay = error["details"].as_array().into_iter().flatten().find_map(|detail| detail["retryDelay"].as_str());
        let delay = delay.and_then(|delay| Duration::try_from_secs_f64(delay.strip_suffix('s')?.parse().ok()?).ok());
        Reply { status, wait: wait.or(delay), said, json }
    }

    fn message(&self) -> &Json {
        &self.json["choices"][0]["message"]
    }

    pub fn finish_reason(&self) -> Option<&str> {
        self.json["choices"][0]["finish_reason"].as_str()
    }

    pub fn refusal(&self) -> Option<&str> {
        self.message()["refusal"].as_str().filter(|why| !why.is_empty())
    }

    pub fn is_out_of_credit(&self) -> bool {
        ["code", "type"].iter().any(|&key| self.json["error"][key] == "insufficient_quota")
    }

    /// OpenRouter's 403 for a request that its moderation has flagged.
    pub fn is_moderated(&self) -> bool {
        let metadata = &self.json["error"]["metadata"];
        ["reasons", "flagged_input"].iter().any(|&key| !metadata[key].is_null()) || self.said.contains("moderation")
    }

    /// An allowance that the request did not make, and that this reply calls for.
    pub fn calls_for(&self, made: &Allowances) -> Option<Allowance> {
        let is_cut_off = self.status == 200 && self.finish_reason() == Some("length");
        let says =
            |word: &&str| self.status == 400 && (self.json["error"]["param"] == *word || self.said.contains(word));
        let refused = REFUSALS.into_iter().filter(|(words, _)| words.iter().any(says)).map(|row| row.1);
        refused
            .chain((is_cut_off && self.has_thought()).then_some(Allowance::RoomToThink))
            .find(|&each| !made.has(each))
    }

    /// Mistral gives a list of parts, of which some are thinking.
    fn content(&self) -> Option<String> {
        let content = &self.message()["content"];
        let parts = content.as_array().map(|parts| parts.iter().filter_map(|part| part["text"].as_str()).collect());
        content.as_str().map(String::from).or(parts)
    }

    fn reasoning(&self) -> Option<&str> {
        ["reasoning_content", "reasoning"]
            .iter()
            .find_map(|&key| self.message()[key].as_str())
            .filter(|words| !words.is_empty())
    }

    fn has_thought(&self) -> bool {
        let spent = self.json["usage"]["completion_tokens_details"]["reasoning_tokens"].as_u64();
        let is_aloud = self.content().is_none_or(|content| !content.trim_start().starts_with(['{', '`']));
        spent > Some(0) || self.reasoning().is_some() || is_aloud
    }

    /// The answer, without the thinking before it or a fence around it. LM Studio may give it as `reasoning_content`.
    pub fn answer(&self) -> Option<String> {
        let content = self.content();
        let is_blank = content.as_ref().is_none_or(|content| content.trim().is_empty());
        let whole = self.reasoning().filter(|_| is_blank).or(content.as_deref())?.trim();
        if serde_json::from_str::<Json>(whole).is_ok() {
            return Some(whole.into());
        }
        let after = whole.split_once("</think>").map_or(whole, |parts| parts.1);
        Some(
            after
                .find('{')
                .zip(after.rfind('}'))
                .and_then(|(open, close)| after.get(open..=close))
                .unwrap_or(after)
                .into(),
        )
    }
}
