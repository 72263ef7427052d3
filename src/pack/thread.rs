//! Threads, spines and schemes: staged patterns dressed as dramatic questions.
//!
//! An open thread is facts, so each beat compiles to a query that joins one new event with the threads waiting for it.

use super::loader::Loader;
use super::template::Template;
use super::{Column, Condition};
use crate::sift::lang::form::{Form, Kind, quoted};

/// How many turns a scheme has, unless it says.
const USUAL_DEADLINE: i64 = 16;

/// The column of each condition that holds the event, and of each but the first beat's that holds the thread.
impl Beat {
    pub const EVENT: usize = 0;
    pub const THREAD: usize = 1;
}

pub struct Beat {
    pub text: Template,
    pub when: Condition,
    /// Events that make the thread lapse while it waits for this beat.
    pub unless: Vec<Condition>,
}

/// What a thread is to the plot.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    /// It opens whenever its first beat happens.
    Thread,
    /// One is chosen from the backstory, as the story's central question. It has a `?lead` and a `?foe`.
    Spine,
    /// The steps by which its `?schemer` pursues an aim, within so many turns.
    Scheme { within: i64 },
}

pub struct Thread {
    pub part: Part,
    /// What a spine's story starts from, or what a schemer is up to.
    pub summary: Option<Template>,
    pub name: String,
    pub file: String,
    /// Which layer of the stack it is from.
    pub layer: usize,
    pub question: Template,
    /// Every variable of its beats.
    pub variables: Vec<Column>,
    pub beats: Vec<Beat>,
}

/// The attribute in which a thread keeps the value of one of its variables.
pub fn carried_as(variable: &str) -> String {
    format!("as-{variable}")
}

impl Loader {
    pub(super) fn thread(&mut self, form: &Form, file: &str, layer: usize) -> Option<Thread> {
        let [_, name, question, parts @ ..] = form.items() else {
            return self.misshapen(form, "(thread name \"Question?\" (beat …) (beat …))");
        };
        let (name, question) = (self.text(name)?.text, self.text(question)?);
        let (mut beats, mut windows, mut doubts, mut summary) = (Vec::new(), Vec::new(), Vec::new(), None);
        let (mut kind, needed, known): (_, &[&str], &[&str]) = match form.call() {
            Some(("spine", _)) => (Part::Spine, &["lead", "foe"], &["beat", "opening"]),
            Some(("scheme", _)) => (
                Part::Scheme { within: USUAL_DEADLINE },
                &["schemer"],
                &["beat", "aim", "within", "unless-event", "gives-up"],
            ),
            _ => (Part::Thread, &[], &["beat", "unless-event"]),
        };
        for part in parts {
            match part.call().filter(|(word, _)| known.contains(word)) {
                Some(("beat", [text, clauses @ ..])) => {
                    let Some(event) = clauses.first().and_then(stage_variable) else {
                        return self.misshapen(part, "(beat \"what happens\" (event ?e where …) clause…)");
                    };
                    beats.push((part, self.text(text)?, event, clauses));
                }
                Some(("unless-event", _)) => windows.push(part),
                Some(("opening" | "aim", [words])) => summary = self.text(words),
                Some(("within", [turns]))
                    if let Some(turns) = turns.number().filter(|turns| (1.0..=1000.0).contains(turns)) =>
                {
                    kind = Part::Scheme { within: turns as i64 }
                }
                Some(("gives-up", clauses @ [_, ..])) => {
                    doubts.push([&Form::implied("(event ?latest-event)", part.span), clauses].concat())
                }
                _ => self.out_of_place(part, &format!("a {}", form.call().map_or("", |call| call.0)), known),
            }
        }
        if beats.len() < 2 {
            self.report.error(form.span, format!("the thread `{name}` needs at least two beats"));
            return None;
        }
        let events: Vec<_> = beats.iter().map(|beat| beat.2).collect();
        let windows: Vec<_> = windows.into_iter().filter_map(|window| self.window(window, &events)).collect();

        let (mut variables, mut checked) = (Vec::<Column>::new(), Vec::new());
        for (step, (part, _, event, clauses)) in beats.iter().enumerate() {
            let mut waiting = String::new();
            if step > 0 {
                let name = quoted(&name);
                waiting = format!(
                    "[?this-thread type thread] [?this-thread state open] [?this-thread name {name}] [?this-thread step {step}]"
                );
                waiting.extend(
                    variables.iter().map(|v| format!("[?this-thread {} ?{}]", quoted(&carried_as(&v.name)), v.name)),
                );
            }
            let with = |clauses: &[Form]| [Form::implied(&waiting, part.span), clauses.to_vec()].concat();
            let mut when = self.condition(&name, part.span, &with(clauses), &[event])?;
            let open_now = windows.iter().filter(|(steps, _)| steps.contains(&step));
            let unless = open_now.filter_map(|(_, stage)| {
                self.condition(&name, stage.span, &with(std::slice::from_ref(stage)), &[stage_variable(stage)?])
            });
            let mut unless: Vec<_> = unless.collect();
            for clauses in doubts.iter().filter(|_| step > 0) {
                unless.extend(self.condition(
                    &name,
                    clauses[0].span,
                    &with(clauses),
                    &["?latest-event", "?this-thread"],
                ));
            }
            for column in &mut when.columns {
                match variables.iter().find(|known| known.name == column.name) {
                    Some(known) => column.reference = known.reference,
                    None if column.name == "this-thread" => {}
                    None => variables.push(column.clone()),
                }
            }
            checked.push((when, unless));
        }
        if let Some(missing) = needed.iter().find(|name| checked[0].0.column(name).is_none()) {
            self.report.error(beats[0].0.span, format!("the first beat of `{name}` must say who `?{missing}` is"));
        }
        let question = self.sentence(&question, &checked[0].0.names());
        let read = if kind == Part::Spine { Loader::sentence } else { Loader::fragment };
        let summary = summary.map(|words| read(self, &words, &checked[0].0.names()));
        let names: Vec<_> = variables.iter().map(|variable| &*variable.name).collect();
        let beats = beats.iter().zip(checked).map(|(beat, (when, unless))| Beat {
            text: self.sentence(&beat.1, &names),
            when,
            unless,
        });
        let beats = beats.collect();
        Some(Thread { part: kind, summary, name, file: file.into(), layer, question, variables, beats })
    }

    /// The steps at which a window is open, and the forbidden event as a stage.
    fn window(&mut self, form: &Form, events: &[&str]) -> Option<(std::ops::RangeInclusive<usize>, Form)> {
        let mut stage = Form::implied("event ?forbidden-event", form.span);
        let mut rest = &form.items()[1..];
        if let [name, after @ ..] = rest
            && name.var().is_some()
        {
            (stage[1], rest) = (name.clone(), after);
        }
        let mut steps = 1..=events.len() - 1;
        if let [between, from, to, after @ ..] = rest
            && between.word() == Some("between")
        {
            let step = |end: &Form| events.iter().position(|event| end.var() == Some(event));
            let Some((from, to)) = step(from).zip(step(to)).filter(|(from, to)| from < to) else {
                self.report
                    .error(between.span, "a window lies between an earlier beat and a later one")
                    .hint(format!("the beats are {}", events.join(", ")));
                return None;
            };
            (steps, rest) = (from + 1..=to, after);
        }
        stage.extend_from_slice(rest);
        Some((steps, Form { kind: Kind::List(stage), span: form.span }))
    }
}

fn stage_variable(form: &Form) -> Option<&str> {
    match form.call()? {
        ("event", [event, ..]) => event.var(),
        _ => None,
    }
}
