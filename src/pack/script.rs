//! A plot's script: its episodes, their steps, and the beats that each step offers.

use std::collections::BTreeSet;
use std::ops::Range;

use super::beat::PlotBeat;
use super::loader::Loader;
use super::plot::{OWN_COLUMNS, Plot};
use super::ron_text::{RonFile, Text};
use super::spec::{BeatSpec, PlotSpec, StepSpec, Word};
use super::{Plays, Pools, Template};

pub const MOST_BEATS: usize = 4096;

/// Some of a script's marks, one bit for each.
pub type Marks = u128;

pub struct Episode {
    pub question: Template,
    /// The role that is trying to do something, and what.
    pub by: usize,
    pub aim: Template,
    /// The name of the place where it is set.
    pub at: Option<Text>,
    /// Which of the clock's hours it is played at, from 1.
    pub hour: Option<u16>,
    pub steps: Range<usize>,
}

pub struct Step {
    pub name: String,
    /// Its places among the beats.
    pub options: Range<usize>,
}

#[derive(Default)]
pub struct Script {
    pub episodes: Vec<Episode>,
    /// Those of the episodes, and then those of the aftermath.
    pub steps: Vec<Step>,
    /// Those of the steps, and then the epilogues.
    pub beats: Vec<PlotBeat>,
    /// What its beats can plant for later ones to pay off. Who won and who lost are among them.
    pub marks: Vec<String>,
    pub details: Pools,
    /// Roles, each with what its holder is like in this story.
    pub people: Vec<(usize, Template)>,
}

impl Script {
    /// The first step that is in no episode.
    pub fn aftermath(&self) -> usize {
        self.episodes.last().map_or(0, |episode| episode.steps.end)
    }

    pub fn epilogues(&self) -> Range<usize> {
        self.steps.last().map_or(0, |step| step.options.end)..self.beats.len()
    }

    pub fn episode_of(&self, step: usize) -> Option<usize> {
        self.episodes.iter().position(|episode| episode.steps.contains(&step))
    }

    pub fn marks_named<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> Marks {
        let places = names.into_iter().filter_map(|name| self.marks.iter().position(|mark| mark == name));
        places.fold(0, |marks, at| marks | 1 << at)
    }

    /// The beats among some that can follow these marks.
    pub fn fitting(&self, beats: Range<usize>, marks: Marks) -> impl Iterator<Item = usize> {
        beats.filter(move |&at| self.beats[at].fits(marks))
    }

    /// The first of some steps that has a beat to follow these marks.
    pub fn next_step(&self, mut steps: Range<usize>, marks: Marks) -> Option<usize> {
        steps.find(|&step| self.fitting(self.steps[step].options.clone(), marks).next().is_some())
    }
}

/// Checks the script of one plot.
pub(super) struct ScriptReader<'a, 'f> {
    pub loader: &'a mut Loader,
    pub file: RonFile<'f>,
    pub plot: &'a Plot,
    pub spec: &'a PlotSpec,
    pub script: Script,
}

impl Loader {
    pub(super) fn script(&mut self, spec: &PlotSpec, file: RonFile, plot: &Plot) -> Script {
        let mut reader = ScriptReader { loader: self, file, plot, spec, script: Script::default() };
        reader.read();
        reader.script
    }
}

impl<'a> ScriptReader<'a, '_> {
    pub fn text(&mut self, word: &Word) -> Text {
        self.file.text(word, &mut self.loader.report)
    }

    pub fn role(&mut self, word: &Word) -> Option<usize> {
        let role = self.loader.index_of(self.file, word, "roles", &self.plot.cast.names())?;
        if !self.plot.cast.columns[role].reference {
            let message =
                format!("`?{}` is a plain value, but somebody belongs here", self.plot.cast.columns[role].name);
            self.loader.report.error(self.file.span(word), message);
        }
        Some(role)
    }

    fn all_beats(&self) -> impl Iterator<Item = &'a BeatSpec> + use<'a> {
        let steps = self.spec.episodes.iter().flat_map(|episode| &episode.steps).chain(&self.spec.aftermath);
        steps.flat_map(|step| &step.options).chain(&self.spec.epilogues)
    }

    fn read(&mut self) {
        let (spec, roles, whole) = (self.spec, self.plot.cast.names(), self.file.span(&self.spec.name));
        if spec.episodes.is_empty() || spec.episodes.iter().any(|episode| episode.steps.is_empty()) {
            self.loader.report.error(whole, "a plot needs `episodes`, and each of those needs `steps`");
        }
        if self.all_beats().count() > MOST_BEATS {
            self.loader.report.error(whole, format!("a plot has at most {MOST_BEATS} beats"));
            return;
        }
        self.name_marks();
        self.script.details = self.loader.details(&spec.details, self.file, &roles);
        let details: Vec<String> = self.script.details.keys().map(|name| name.split('/').take(1).collect()).collect();
        let names: Vec<&str> = roles.iter().copied().chain(details.iter().map(String::as_str)).collect();
        for (role, words) in &spec.people.0 {
            let (role, words) = (self.role(role), self.text(words));
            self.script.people.extend(role.map(|role| (role, self.loader.sentence(&words, &names))));
        }
        for episode in &spec.episodes {
            let first = self.script.steps.len();
            episode.steps.iter().for_each(|step| self.step(step, &names));
            let (question, aim) = (self.text(&episode.question), self.text(&episode.aim));
            let (question, aim) = (self.loader.sentence(&question, &names), self.loader.fragment(&aim, &names));
            let (by, steps) = (self.role(&episode.by).unwrap_or_default(), first..self.script.steps.len());
            let (at, hour) = (episode.at.as_ref().map(|place| self.text(place)), episode.hour.map(u16::from));
            self.script.episodes.push(Episode { question, by, aim, at, hour, steps });
        }
        spec.aftermath.iter().for_each(|step| self.step(step, &names));
        for (beat, number) in spec.epilogues.iter().zip(1..) {
            let beat = self.beat(beat, &format!("epilogue/{number}"), &[], Plays::Epilogue);
            self.script.beats.extend(beat);
        }
        self.check_paths();
    }

    /// Whether a mark says what a role with a plain value has, as `stakes-is-mortal` does.
    fn comes_from_casting(&self, mark: &str) -> bool {
        let mut values = self.plot.cast.columns.iter().filter(|role| !role.reference);
        values.any(|role| mark.strip_prefix(&*role.name).is_some_and(|rest| rest.starts_with("-is-")))
    }

    /// A mark is planted by a beat, comes from the casting, or says who won or lost.
    fn name_marks(&mut self) {
        let results = |role: &&str| [format!("{role}-won"), format!("{role}-lost")];
        let results: BTreeSet<String> = self.plot.cast.names().iter().flat_map(results).collect();
        let planted = self.file.texts(self.all_beats().flat_map(|beat| &beat.marks), &mut self.loader.report);
        let asked = self.all_beats().flat_map(|beat| beat.needs.iter().chain(&beat.unless));
        let asked = self.file.texts(asked, &mut self.loader.report);
        let known: BTreeSet<&String> = planted.iter().map(|mark| &mark.text).chain(&results).collect();
        let is_unknown = |mark: &&Text| !known.contains(&mark.text) && !self.comes_from_casting(&mark.text);
        for mark in asked.iter().filter(is_unknown).collect::<Vec<_>>() {
            let problem = self.loader.report.error(mark.span, format!("no beat of this plot marks `{}`", mark.text));
            problem.suggest(&mark.text, known.iter().copied());
        }
        let names: BTreeSet<&String> = asked.iter().map(|mark| &mark.text).collect();
        for mark in planted.iter().filter(|mark| !names.contains(&mark.text)) {
            self.loader.report.warn(mark.span, format!("`{}` is planted, and no beat pays it off", mark.text));
        }
        if names.len() > Marks::BITS as usize {
            self.loader
                .report
                .error(self.file.span(&self.spec.name), format!("a plot has at most {} marks", Marks::BITS));
        }
        self.script.marks = names.into_iter().take(Marks::BITS as usize).cloned().collect();
    }

    /// `taken` are the names of the roles and the details.
    fn step(&mut self, spec: &StepSpec, taken: &[&str]) {
        let (name, first) = (self.text(&spec.name), self.script.beats.len());
        let steps = self.script.steps.iter().map(|step| &*step.name);
        if steps.chain(taken.iter().copied()).chain(OWN_COLUMNS).any(|other| other == name.text) {
            let problem =
                self.loader.report.error(name.span, format!("`{}` already names something in this plot", name.text));
            problem.hint("give this step another name");
        }
        if spec.options.is_empty() {
            self.loader.report.error(name.span, format!("the step `{}` has no `options`", name.text));
        }
        let plays = if spec.meanwhile { Plays::Meanwhile } else { Plays::Onstage };
        for (option, number) in spec.options.iter().zip(1..) {
            let beat = self.beat(option, &format!("{}/{number}", name.text), &spec.from, plays);
            self.script.beats.extend(beat);
        }
        self.script.steps.push(Step { name: name.text, options: first..self.script.beats.len() });
    }

    /// Warns of the beats that no way through the episodes comes to.
    fn check_paths(&mut self) {
        let mut reached = vec![false; self.script.beats.len()];
        let given = self.script.marks.iter().enumerate().filter(|(_, mark)| self.comes_from_casting(mark));
        let given: Vec<Marks> = given.map(|(at, _)| 1 << at).collect();
        for &marks in [0, given.iter().sum()].iter().chain(&given).collect::<BTreeSet<_>>() {
            self.script.walk(0, marks, None, |beat| reached[beat] = true);
        }
        let in_episodes = self.script.steps[..self.script.aftermath()].iter().flat_map(|step| step.options.clone());
        for beat in in_episodes.filter(|&beat| !reached[beat]) {
            let span = self.script.beats[beat].action.span;
            self.loader.report.warn(span, "this beat can never happen: no way through the plot has the marks for it");
        }
    }
}
