//! Asks for one small thing, and sends what is wrong with the answer back to be mended.

use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::connection::{Message, Model};
use super::schema::Schema;
use super::{Fault, fault};

const REPAIRS: usize = 3;
/// A reply that has failed is asked for again more freely, or it would come back the same.
const WARMER: f64 = 0.25;

pub(super) struct Question<'a> {
    /// What the players are told while they wait.
    pub doing: &'a str,
    /// Instructions, and then examples: a line `>>>` starts each one's question, and a line `<<<` its answer.
    pub prompt: &'a str,
    /// What is particular to this asking. It comes last, so that a server can keep all that is before it.
    pub matter: String,
    pub schema: Schema,
    pub temperature: f64,
    /// How many tokens an answer could need.
    pub room: u32,
}

impl Question<'_> {
    fn messages(&self) -> Vec<Message> {
        let message = |role, content: &str| Message { role, content: content.trim().into() };
        let mut parts = self.prompt.split(">>>");
        let mut all = vec![message("system", parts.next().unwrap_or_default())];
        for (question, answer) in parts.filter_map(|example| example.split_once("<<<")) {
            all.extend([message("user", question), message("assistant", answer)]);
        }
        all.push(message("user", &self.matter));
        all
    }

    /// What `accept` makes of the first answer that it has no objection to, and how many answers that took.
    pub fn put<T: DeserializeOwned, U>(
        &self,
        model: &Model,
        mut accept: impl FnMut(T) -> Result<U, String>,
    ) -> Result<(U, usize), Fault> {
        let (mut messages, mut objection) = (self.messages(), String::new());
        let last = messages.len() - 1;
        for repairs in 0..=REPAIRS {
            let again = if repairs > 0 { format!(", try {}", repairs + 1) } else { String::new() };
            model.announce(&format!("{}{again}", self.doing))?;
            let warmth = (self.temperature + WARMER * repairs as f64).min(1.0);
            let content = model.complete(&messages, &self.schema, warmth, self.room)?;
            match self.read(&content).and_then(&mut accept) {
                Ok(accepted) => return Ok((accepted, repairs + 1)),
                Err(problem) => objection = problem,
            }
            // Shown its own answer, a small model copies it.
            messages[last].content = format!("(An earlier answer could not be used: {objection}.)\n{}", self.matter);
        }
        let objection: String = super::sentence::tidy(&objection).chars().take(400).collect();
        fault(format!("the model gave nothing usable in {} tries; in the last, {objection}", REPAIRS + 1))
    }

    fn read<T: DeserializeOwned>(&self, content: &str) -> Result<T, String> {
        let json = serde_json::from_str(content).map_err(|error| format!("the reply is not JSON ({error})"))?;
        self.schema.check("the reply", &json)?;
        serde_json::from_value(json).map_err(|error| error.to_string())
    }
}

/// Finds out whether a model can be reached, and keeps to a schema.
pub fn test(model: &Model) -> Result<(), Fault> {
    #[derive(Deserialize, JsonSchema)]
    #[serde(deny_unknown_fields)]
    struct Ready {
        #[serde(rename = "ready")]
        _ready: bool,
    }
    let (prompt, matter) = (r#"Answer in JSON, as {"ready":true}."#, "Are you ready?".into());
    let question = Question {
        doing: "Calling the model",
        prompt,
        matter,
        schema: Schema::of::<Ready>(),
        temperature: 0.0,
        room: 20,
    };
    question.put(model, |_: Ready| Ok(())).map(drop)
}
