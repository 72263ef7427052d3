//! `imagine`: makes a pack from a premise, taking the model's first sound idea at each step.

use std::io::Write;
use std::path::PathBuf;

use super::{Failure, warn};
use crate::assist::{Connection, Fault, Model, Plan, Stage};
use crate::store::{self, Error};

#[derive(clap::Args)]
pub struct Options {
    /// What the story is about, in a sentence or two; or a whole story
    premise: String,
    /// The folder for the pack; one that was left unfinished is gone on with
    dir: PathBuf,
    /// How the story starts
    #[arg(long, value_name = "TEXT")]
    start: Option<String>,
    /// How the story ends
    #[arg(long, value_name = "TEXT")]
    end: Option<String>,
    /// Print each request and its reply
    #[arg(long)]
    show: bool,
}

fn told(fault: Fault) -> Failure {
    Failure::Told(format!("error: {fault}"))
}

impl Options {
    pub fn run(self, out: &mut dyn Write) -> Result<(), Failure> {
        let (connection, dir) = (Connection::from_environment(), &self.dir);
        if connection.url.trim().is_empty() {
            let needs =
                "this needs a language model: set TALESIFT_MODEL_URL to an OpenAI-compatible address that ends in /v1";
            return Err(told(Error(needs.into())));
        }
        let [start, end] = [&self.start, &self.end].map(|words| words.as_deref().unwrap_or_default());
        let (mut model, new) =
            (Model::new(&connection).map_err(told)?, Plan::new(&self.premise, start, end).map_err(told)?);
        store::check_vacant(dir)?;
        let mut plan = match Plan::left_in(dir)? {
            Some(left) if (&left.premise, &left.start, &left.end) == (&new.premise, &new.start, &new.end) => left,
            Some(left) => {
                return Err(Error::at(dir, format!("another world is unfinished here: “{}”", left.premise)).into());
            }
            None => new,
        };
        plan.save(dir)?;
        while let Some(stage) = plan.stage() {
            warn(format!("Step {} of {}: {}", stage as usize + 1, Stage::ALL.len(), stage.title()));
            let advanced = plan.advance(&model);
            for exchange in model.exchanges().iter().filter(|_| self.show) {
                writeln!(out, "Sent: {}\nReceived: {}", exchange.sent, exchange.received.escape_debug())?;
            }
            let resumable =
                |fault| told(Error(format!("{fault}\nRun the same command again to go on from this step.")));
            plan = advanced.map_err(resumable)?;
            plan.save(dir)?;
            model = Model::new(&connection).map_err(told)?;
        }
        let dir = dir.display();
        Ok(writeln!(
            out,
            "Wrote a pack in {dir}, whose ending a play-through has reached. To read and play it:\n  talesift demo --pack {dir} --scenes 12\n  talesift --pack {dir}"
        )?)
    }
}
