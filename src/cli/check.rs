//! `talesift check`: loads a pack, and says what each of its scenarios has to play with.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::{Failure, warn};
use crate::pack::{Action, Layer, Plays};
use crate::store::load_pack;

pub fn check(out: &mut dyn Write, dir: Option<PathBuf>) -> Result<(), Failure> {
    let dir = dir.or_else(|| Layer::FOLDERS.iter().any(|(folder, _)| Path::new(folder).is_dir()).then(|| ".".into()));
    let (pack, _) = load_pack(dir.as_deref())?;
    pack.warnings.iter().for_each(|warning| warn(format!("{warning}\n")));
    for scenario in &pack.scenarios {
        let count = |is: &dyn Fn(&Action) -> bool| {
            pack.actions_of(scenario)
                .filter(|(_, action)| is(action))
                .map(|(_, action)| &action.name)
                .collect::<BTreeSet<_>>()
                .len()
        };
        let (past, epilogues) = (
            count(&|action| matches!(action.plays, Plays::Backstory | Plays::Secret)),
            count(&|action| action.plays == Plays::Epilogue),
        );
        let (scene, thoughts) = (count(&|_| true) - past - epilogues, count(&|action| action.frame.is_some()));
        let goals = pack.goals.iter().filter(|goal| pack.in_play(scenario, &goal.file, &goal.name)).count();
        let threads = pack.threads.iter().filter(|thread| pack.in_play(scenario, &thread.file, &thread.name)).count();
        let (name, frames) = (&scenario.name, scenario.frames.len());
        writeln!(
            out,
            "{name}: {scene} scene actions ({thoughts} introspection), {past} backstory actions, {epilogues} epilogues, {frames} frames, {goals} goals, {threads} threads"
        )?;
    }
    let name = dir.map_or("The built-in pack".into(), |dir| format!("The pack in {}", dir.display()));
    match pack.warnings.len() {
        0 => Ok(writeln!(out, "{name} has no errors.")?),
        warnings => Ok(writeln!(out, "{name} has no errors, and {warnings} warning(s).")?),
    }
}
