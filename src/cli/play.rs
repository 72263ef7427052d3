//! The commands that cast and play stories: `new`, `suggest`, `autoplay` and `demo`.

use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::{Casting, Failure, Goals, progress_bar, transcript, warn};
use crate::pack::{POINT, SlotKind};
use crate::simulation::Refusal;
use crate::store::{self, StoryFile};
use crate::story::{Autoplay, Command, Picking, Story};
use crate::suggest::{Aim, Filling, Suggestion, goals_in_play};
use crate::vocabulary::attr;
use crate::world::Id;

/// Waiting for the disk after every turn would take longer than playing it.
const SAVE_EVERY: Duration = Duration::from_millis(250);

#[derive(Serialize)]
pub(super) struct Offered<'a> {
    action: &'a str,
    text: String,
    plain: String,
    score: f64,
    goals: Vec<&'a str>,
    causes: &'a [Id],
    because: String,
}

impl<'a> From<&'a Suggestion> for Offered<'a> {
    fn from(suggestion: &'a Suggestion) -> Offered<'a> {
        Offered {
            action: &suggestion.action,
            text: suggestion.text.to_string(),
            plain: suggestion.plain.to_string(),
            score: f64::from(suggestion.score) / f64::from(POINT),
            goals: suggestion.goals.iter().map(|goal| &*goal.name).collect(),
            causes: &suggestion.deed.causes,
            because: suggestion.because.to_string(),
        }
    }
}

#[derive(Serialize)]
struct Turn<'a> {
    turn: i64,
    scene: i64,
    offered: Vec<Offered<'a>>,
    picked: usize,
    event: Id,
    rank_ms: f64,
}

fn write_json(out: &mut dyn Write, value: &impl Serialize) -> std::io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

impl Casting {
    fn cast(&self) -> Result<Story, Failure> {
        let (pack, layers) = store::load_pack(self.pack.as_deref())?;
        Ok(Story::avoiding(
            &self.avoid,
            pack,
            layers,
            self.scenario.as_deref(),
            self.seed.unwrap_or_else(store::fresh_seed),
        )?)
    }
}

impl Goals {
    /// With none given, the story keeps those that it has.
    fn set(&self, story: &mut Story) -> Result<(), Refusal> {
        let aims = self.goals.iter().map(|text| Aim::parse(text, story.world(), story.rulebook()).map_err(Refusal));
        let aims = aims.collect::<Result<Vec<_>, _>>()?;
        if aims.is_empty() { Ok(()) } else { Autoplay::aim(story, aims) }
    }
}

/// How a new story is to be told.
#[derive(clap::Args)]
pub struct Manner {
    /// The language that you will write in, which exports state: fr, pt-BR, he [default: en]
    #[arg(long, value_name = "TAG")]
    language: Option<String>,
    /// Give each beat as its plain statement, without the detail or joke after it
    #[arg(long)]
    no_colour: bool,
    /// How soon the clock runs out [default: evening]
    #[arg(long)]
    length: Option<super::drive::Length>,
    /// Make it a whodunit, and keep the culprit from the players until the unmasking
    #[arg(long)]
    sealed: bool,
}

pub fn new(out: &mut dyn Write, path: &Path, casting: &Casting, manner: Manner) -> Result<(), Failure> {
    let mut story = casting.cast()?;
    let commands = [
        manner.language.map(Command::SetLanguage),
        manner.no_colour.then_some(Command::SetColour(false)),
        manner.length.map(Command::from),
        manner.sealed.then_some(Command::Seal),
    ];
    commands.into_iter().flatten().try_for_each(|command| story.apply(command))?;
    StoryFile::create(path, &story.take_all())?;
    story.problems().iter().for_each(warn);
    transcript::steps(out, &story, 0)?;
    Ok(writeln!(out, "\nSaved as {}.", path.display())?)
}

pub fn suggest(out: &mut dyn Write, path: &Path, goals: &Goals, search: &str, json: bool) -> Result<(), Failure> {
    let (_, mut story) = StoryFile::open(path)?;
    goals.set(&mut story)?;
    let asked_for = crate::suggest::Search::new(search, story.world()).characters().collect::<Vec<_>>();
    if story.world().open_scene().is_none() && !asked_for.is_empty() {
        let plan = story.plan_scene(story.offer().goals.iter().map(|goal| goal.aim.clone()).collect(), &asked_for);
        story.apply(Command::OpenScene(plan))?;
    }
    Autoplay::ensure_scene(&mut story)?;
    story.problems().iter().for_each(warn);
    let (five, found) = story.search(search, 0);
    (found == 0).then(|| crate::workshop::hindrance(&mut story, search)).flatten().iter().for_each(warn);
    if json {
        return Ok(five.iter().try_for_each(|suggestion| write_json(out, &Offered::from(suggestion)))?);
    }
    Ok(transcript::offer(out, &story, &five, found)?)
}

pub fn autoplay(
    out: &mut dyn Write,
    path: &Path,
    turns: u64,
    goals: &Goals,
    picking: Picking,
    json: bool,
) -> Result<(), Failure> {
    let (mut file, mut story) = StoryFile::open(path)?;
    file.check_writable()?;
    goals.set(&mut story)?;
    let (player, bar) = (Autoplay { picking }, progress_bar(turns, "turn {pos} of {len}"));
    let (mut unsaved, mut saved_at, mut shown) = (Vec::new(), Instant::now(), story.steps().len());
    let mut save = |story: &mut Story, lines: &mut Vec<u8>| -> Result<(), Failure> {
        file.save(&story.take_unsaved())?;
        // Every turn that was asked for is played, even if nobody is reading any more.
        match bar.suspend(|| out.write_all(&std::mem::take(lines)).and_then(|()| out.flush())) {
            Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(()),
        }
    };
    let (mut last_pick, mut outcome) = (Duration::ZERO, Ok(true));
    for _ in 0..turns {
        let started = Instant::now();
        outcome = player.prepare(&mut story);
        if outcome != Ok(true) {
            break;
        }
        let rank_ms = (last_pick + started.elapsed()).as_micros() as f64 / 1000.0;
        let started = Instant::now();
        let played = player.pick(&mut story)?;
        last_pick = started.elapsed();
        if json {
            let offered = played.offered.iter().map(Offered::from).collect();
            write_json(
                &mut unsaved,
                &Turn {
                    turn: played.turn,
                    scene: played.scene,
                    offered,
                    picked: played.picked,
                    event: played.event,
                    rank_ms,
                },
            )?;
        } else {
            shown = transcript::steps(&mut unsaved, &story, shown)?;
            transcript::reasons(&mut unsaved, &played.offered[played.picked])?;
        }
        bar.inc(1);
        if saved_at.elapsed() >= SAVE_EVERY {
            save(&mut story, &mut unsaved)?;
            saved_at = Instant::now();
        }
    }
    if !json {
        transcript::steps(&mut unsaved, &story, shown)?;
    }
    if outcome.is_ok() || bar.position() > 0 {
        save(&mut story, &mut unsaved)?;
    }
    story.problems().iter().for_each(warn);
    Ok(outcome.map(drop)?)
}

pub fn demo(out: &mut dyn Write, casting: &Casting, goals: &Goals, scenes: i64) -> Result<(), Failure> {
    let mut story = casting.cast()?;
    let first_goal = Vec::from_iter(demo_goal(&story));
    Autoplay::aim(&mut story, first_goal)?;
    goals.set(&mut story)?;
    let (player, mut shown) = (Autoplay { picking: Picking::Top }, transcript::steps(out, &story, 0)?);
    for goal in &story.offer().goals {
        writeln!(out, "\nGoal: {}", goal.title)?;
    }
    while !(story.world().int(Id::STORY, attr::NUMBER) >= Some(scenes) && (scenes < 1 || story.scene_cue().is_some()))
        && player.prepare(&mut story)?
    {
        let played = player.pick(&mut story)?;
        shown = transcript::steps(out, &story, shown)?;
        transcript::reasons(out, &played.offered[played.picked])?;
    }
    if story.world().open_scene().is_some() {
        story.apply(Command::EndScene)?;
    }
    transcript::steps(out, &story, shown)?;
    story.problems().iter().for_each(warn);
    Ok(transcript::standing(out, &story)?)
}

/// The pack's first goal that has stages and is about characters, aimed at those of the first opening question.
fn demo_goal(story: &Story) -> Option<Aim> {
    let (world, is_character) = (story.world(), |kind: &SlotKind| *kind == SlotKind::Entity("character".into()));
    let goal = goals_in_play(story.rulebook())
        .find(|goal| !goal.stages.is_empty() && goal.slots.iter().any(|slot| is_character(&slot.kind)))?;
    let mut people = story.opening_questions().take(1).flat_map(|thread| world.references(thread, attr::CAST));
    let slots = goal
        .slots
        .iter()
        .map(|slot| is_character(&slot.kind).then(|| people.next()).flatten().map_or(Filling::Any, Filling::Entity));
    Some(Aim::Goal { name: goal.name.clone(), slots: slots.collect() })
}
