//! `talesift check`: reports every problem of a pack, runs its tests, and says what each scenario has to play with.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::{Failure, warn};
use crate::pack::{Action, Layer, Pack, Plays, Scenario};
use crate::sift::Diagnostic;
use crate::store::read_pack;
use crate::workshop::run_tests;

/// The folder that was named, or else this one if it is a pack.
pub fn pack_folder(named: Option<PathBuf>) -> Option<PathBuf> {
    named.or_else(|| Layer::FOLDERS.iter().any(|(folder, _)| Path::new(folder).is_dir()).then(|| ".".into()))
}

pub fn check(out: &mut dyn Write, dir: Option<PathBuf>, json: bool) -> Result<(), Failure> {
    let dir = pack_folder(dir);
    let loaded = match dir.as_deref().map(read_pack).transpose() {
        Ok(layer) => Pack::load(&Layer::stack(layer.as_slice())).map_err(|error| error.0),
        Err(error) if json => {
            let (file, cause) = error.0.split_once(": error: ").unwrap_or(("", &error.0));
            let numbered = file.rsplit_once(':').and_then(|(file, line)| Some((file, line.parse().ok()?)));
            let (file, line) = numbered.unwrap_or((file, 1));
            Err(vec![Diagnostic::in_line(file, line, "", (0, 0), cause.into())])
        }
        Err(error) => return Err(error.into()),
    };
    let problems = loaded.as_ref().map_or_else(Vec::clone, |pack| [pack.warnings.clone(), run_tests(pack)].concat());
    for problem in &problems {
        let Diagnostic { file, line, column, message, hint, .. } = problem;
        let severity = if problem.warning { "warning" } else { "error" };
        match json {
            true => writeln!(
                out,
                "{}",
                serde_json::json!({"severity": severity, "file": file, "line": line, "column": column, "message": message, "hint": hint})
            )?,
            false => warn(format!("{problem}\n")),
        }
    }
    let name = dir.map_or("The built-in pack".into(), |dir| format!("The pack in {}", dir.display()));
    let warnings = problems.iter().filter(|problem| problem.warning).count();
    let also = if warnings == 0 { String::new() } else { format!(", and {warnings} warning(s)") };
    match loaded {
        Ok(_) if json && problems.len() == warnings => Ok(()),
        Ok(pack) if problems.len() == warnings => {
            pack.scenarios.iter().try_for_each(|scenario| writeln!(out, "{}", contents(&pack, scenario)))?;
            let tests =
                if pack.tests.is_empty() { String::new() } else { format!(" All {} test(s) pass.", pack.tests.len()) };
            Ok(writeln!(out, "{name} has no errors{also}.{tests}")?)
        }
        _ => {
            out.flush()?;
            Err(Failure::Told(format!("{name} has {} error(s){also}.", problems.len() - warnings)))
        }
    }
}

fn contents(pack: &Pack, scenario: &Scenario) -> String {
    let count = |is: &dyn Fn(&Action) -> bool| {
        let names = pack.actions_of(scenario).filter(|(_, action)| is(action)).map(|(_, action)| &action.name);
        names.collect::<BTreeSet<_>>().len()
    };
    let past = count(&|action| matches!(action.plays, Plays::Backstory | Plays::Secret));
    let epilogues = count(&|action| action.plays == Plays::Epilogue);
    let (scene, thoughts) = (count(&|action| action.plays < Plays::Backstory), count(&|action| action.frame.is_some()));
    let goals = pack.goals.iter().filter(|goal| pack.in_play(scenario, &goal.file, &goal.name)).count();
    let threads = pack.threads.iter().filter(|thread| pack.in_play(scenario, &thread.file, &thread.name)).count();
    let plots = pack.plots.iter().filter(|plot| pack.in_play(scenario, &plot.file, &plot.name)).count();
    let (name, frames) = (&scenario.name, scenario.frames.len());
    format!(
        "{name}: {scene} scene actions ({thoughts} introspection), {past} backstory actions, {epilogues} epilogues, \
        {frames} frames, {goals} goals, {threads} threads, {plots} plots"
    )
}
