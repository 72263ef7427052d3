//! A story and its suggestions, laid out for a terminal.

use std::io::{Result, Write};

use crate::narrate::listed;
use crate::pack::POINT;
use crate::story::{Step, Story};
use crate::suggest::{Suggestion, open_threads};
use crate::view::Plot;
use crate::vocabulary::{Kind, attr};
use crate::world::Id;

const WIDTH: usize = 100;
const QUESTIONS_LEFT: usize = 3;

/// Writes `text` after `lead`, folded so that its later lines start under its first.
fn fold(out: &mut dyn Write, lead: &str, text: impl ToString) -> Result<()> {
    let (indent, text) = (lead.chars().count(), text.to_string().replace(char::is_control, " "));
    let mut column = indent;
    write!(out, "{lead}")?;
    for word in text.split_whitespace() {
        let length = word.chars().count();
        if column > indent && column + 1 + length > WIDTH {
            write!(out, "\n{}", " ".repeat(indent))?;
            column = indent;
        }
        write!(out, "{}{word}", if column > indent { " " } else { "" })?;
        column += length + usize::from(column > indent);
    }
    writeln!(out)
}

fn scene_heading(out: &mut dyn Write, story: &Story, scene: Id, cast: impl Iterator<Item = Id>) -> Result<()> {
    let world = story.world();
    fold(
        out,
        "",
        format!("SCENE {}. {}", world.int(scene, attr::NUMBER).unwrap_or_default(), world.scene_setting(scene)),
    )?;
    fold(out, "", format!("With {}.", listed(cast.map(|who| world.name(who)))))
}

/// Writes the steps after the first `shown`, and gives the number now shown.
pub fn steps(out: &mut dyn Write, story: &Story, shown: usize) -> Result<usize> {
    let world = story.world();
    let events = |out: &mut dyn Write, heading: &str, events: &[Id]| {
        writeln!(out, "\n{heading}")?;
        events.iter().try_for_each(|&event| fold(out, "  - ", world.telling(event).whole()))
    };
    for step in story.steps().skip(shown) {
        match step {
            Step::Cast => {
                fold(out, "", format!("{} (seed {})", story.title(Id::STORY).to_uppercase(), story.header().seed))?;
                fold(out, "", world.text(Id::STORY, attr::PREMISE))?;
                writeln!(out)?;
                world
                    .all(Kind::Character)
                    .try_for_each(|who| fold(out, &format!("{:>4}  ", who.0), world.introduction(who)))?;
                writeln!(out)?;
                let central = |thread| world.central_question().filter(|_| Plot(world).spine() == Some(thread));
                let asked = |thread| central(thread).unwrap_or_else(|| world.text(thread, attr::QUESTION));
                story.opening_questions().try_for_each(|thread| fold(out, "  ", asked(thread)))?;
            }
            &Step::Scene { scene } => {
                writeln!(out)?;
                scene_heading(out, story, scene, world.references(scene, attr::CAST))?;
                writeln!(out)?;
            }
            &Step::Turn { event, .. } => {
                fold(out, "  ", world.telling(event).whole())?;
                world
                    .references(event, attr::REACHES)
                    .try_for_each(|reached| fold(out, "    ◆ ", world.text(reached, attr::TEXT)))?;
            }
            Step::SceneEnd { meanwhile, .. } if !meanwhile.is_empty() => events(out, "  Meanwhile:", meanwhile)?,
            Step::Ending { epilogues } => events(out, "AFTERWARDS", epilogues)?,
            _ => {}
        }
    }
    Ok(story.steps().len())
}

/// The past behind a suggestion, and what it does for the goals.
pub fn reasons(out: &mut dyn Write, suggestion: &Suggestion) -> Result<()> {
    let served = suggestion.goals.iter().filter_map(|goal| {
        let best = suggestion.reasons.parts.iter().find(|part| part.goal == Some(goal.goal))?;
        Some(format!("[{}: {}]", goal.label, best.text))
    });
    let words: Vec<String> = [suggestion.because.to_string()].into_iter().chain(served).collect();
    if words.concat().is_empty() { Ok(()) } else { fold(out, "      ", words.join(" ")) }
}

pub fn offer(out: &mut dyn Write, story: &Story, five: &[Suggestion], found: usize) -> Result<()> {
    let world = story.world();
    world
        .open_scene()
        .into_iter()
        .try_for_each(|scene| scene_heading(out, story, scene, world.onstage().into_iter()))?;
    goals(out, story)?;
    for (suggestion, number) in five.iter().zip(1..) {
        writeln!(out)?;
        fold(
            out,
            &format!("{number}. "),
            format!("{} ({:.1})", suggestion.text, f64::from(suggestion.score) / f64::from(POINT)),
        )?;
        reasons(out, suggestion)?;
        for cause in &suggestion.reasons.causes {
            fold(
                out,
                &format!("      {}<- ", "  ".repeat(cause.depth)),
                format!("{}: {}", world.date(cause.event), world.telling(cause.event).whole()),
            )?;
        }
        let conditions = suggestion
            .reasons
            .conditions
            .iter()
            .map(|condition| condition.to_string().trim_end_matches('.').to_owned());
        let effects = suggestion.reasons.effects.iter().map(|effect| effect.text(world).to_string());
        for (lead, all) in [("      given: ", conditions.collect::<Vec<_>>()), ("      then:  ", effects.collect())] {
            if !all.is_empty() {
                fold(out, lead, all.join("; "))?;
            }
        }
    }
    writeln!(out, "\n{} of {found} possibilities.", five.len())
}

fn goals(out: &mut dyn Write, story: &Story) -> Result<()> {
    story.offer().goals.iter().try_for_each(|goal| {
        let stage = if goal.stages == 0 { String::new() } else { format!("({} of {})", goal.done, goal.stages) };
        fold(out, "Goal: ", format!("{} {stage} {}", goal.title, goal.next))
    })
}

/// Where the story has got to.
pub fn standing(out: &mut dyn Write, story: &Story) -> Result<()> {
    writeln!(out)?;
    goals(out, story)?;
    let mut open = open_threads(story.world());
    if let Some(spine) = Plot(story.world()).spine() {
        open.retain(|thread| *thread == spine || story.offer().direction.subplots.contains(thread));
    }
    let questions = open.into_iter().take(QUESTIONS_LEFT);
    questions.into_iter().try_for_each(|thread| fold(out, "Still open: ", story.world().text(thread, attr::QUESTION)))
}
