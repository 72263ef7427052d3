//! One beat of a plot: an action whose variables are the plot's roles and earlier steps.

use super::action::Preamble;
use super::script::{Marks, ScriptReader};
use super::spec::{ActionSpec, BeatSpec, EffectSpec, OutcomeSpec, Word};
use super::{Action, Column, Condition, Plays, typeset};

/// What fills one of a beat's variables.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Filler {
    Role(usize),
    /// The event of an earlier step, if that was played.
    Step(usize),
    Plot,
}

pub struct PlotBeat {
    pub action: Action,
    /// One for each column of the action.
    pub fillers: Vec<Filler>,
    /// The columns that are its causes, where they are events.
    pub rests_on: Vec<usize>,
    pub needs: Marks,
    pub unless: Marks,
    pub marks: Marks,
    /// The traits, values and frames of an actor who would do this rather than another.
    pub suits: Vec<String>,
    /// The role that it wins a vote or the prize for.
    pub favours: Option<usize>,
}

impl PlotBeat {
    pub fn fits(&self, marks: Marks) -> bool {
        marks & self.needs == self.needs && marks & self.unless == 0
    }
}

fn variable(word: &Word) -> Word {
    word.in_place_of(format!("?{}", word.text().unwrap_or_default()))
}

impl ScriptReader<'_, '_> {
    /// A role or an earlier step.
    fn filler(&mut self, word: &Word) -> Option<Filler> {
        let (roles, steps) = (self.plot.cast.names(), self.script.steps.iter().map(|step| &*step.name));
        let known: Vec<&str> = roles.iter().copied().chain(steps).collect();
        let at = self.loader.index_of(self.file, word, "roles and earlier steps", &known)?;
        Some(at.checked_sub(roles.len()).map_or(Filler::Role(at), Filler::Step))
    }

    /// `from` is what every beat of its step follows from.
    pub(super) fn beat(&mut self, spec: &BeatSpec, name: &str, from: &[Word], plays: Plays) -> Option<PlotBeat> {
        let Some(by) = &spec.by else {
            let span = self.file.span(spec.plain.first().unwrap_or(&self.spec.name));
            self.loader.report.error(span, "this beat does not say whom it is `by`");
            return None;
        };
        let mut own = vec![("actor".to_owned(), Filler::Role(self.role(by)?)), ("in-plot".into(), Filler::Plot)];
        for (name, role) in [("target", spec.to.as_ref()), ("champion", spec.sways.as_ref().map(|sway| &sway.to))] {
            own.extend(role.and_then(|role| self.role(role)).map(|role| (name.into(), Filler::Role(role))));
        }
        for (attribute, values) in &spec.binds.0 {
            let attribute = self.text(attribute);
            if crate::vocabulary::reserved().any(|name| name == attribute.text) {
                self.loader.report.error(attribute.span, format!("every event has a `{}` of its own", attribute.text));
            }
            own.extend(values.iter().filter_map(|value| Some((attribute.text.clone(), self.filler(value)?))));
        }
        let favoured = own.iter().find(|(name, _)| name == "winner" || name == "champion");
        let favours = favoured.and_then(|own| if let Filler::Role(role) = own.1 { Some(role) } else { None });

        let (kept, roles) = (own.len(), &self.plot.cast.columns);
        own.extend(roles.iter().enumerate().map(|(at, role)| (role.name.clone(), Filler::Role(at))));
        let mut rests_on = Vec::new();
        for cause in from.iter().chain(&spec.from).chain(&spec.reads) {
            let Some(filler) = self.filler(cause) else { continue };
            rests_on.push(own.len());
            own.push((cause.text().unwrap_or_default().into(), filler));
        }
        let column = |(name, filler): &(String, Filler)| Column {
            name: name.clone(),
            var: 0,
            reference: if let Filler::Role(role) = *filler { roles[role].reference } else { true },
        };
        let when = Condition { query: self.plot.cast.query, columns: own.iter().map(column).collect() };

        let spelt_out = self.spelt_out(spec, by.in_place_of(format!("{}/{name}", self.plot.name)), plays);
        let preamble = Preamble { stem: &self.plot.file, when, clauses: Vec::new(), is_beat: true };
        let mut action = self.loader.worded(&spelt_out, &OutcomeSpec::default(), self.file, preamble);
        (action.kept, action.details) = (kept, self.script.details.clone());
        // Whatever its statement recalls is a cause too.
        let cited = action.plain.iter().flat_map(|plain| plain.placeholders());
        rests_on.extend(cited.filter_map(|placeholder| action.when.column(&placeholder.root)));

        let suits = self.file.texts(&spec.suits, &mut self.loader.report);
        self.loader.voices.extend_from_slice(&suits);
        let marks = |words: &[Word]| self.script.marks_named(words.iter().filter_map(Word::text));
        Some(PlotBeat {
            action,
            fillers: own.into_iter().map(|own| own.1).collect(),
            rests_on,
            needs: marks(&spec.needs),
            unless: marks(&spec.unless),
            marks: marks(&spec.marks),
            suits: suits.into_iter().map(|nature| nature.text).collect(),
            favours,
        })
    }

    /// The action that a beat is short for.
    fn spelt_out(&mut self, spec: &BeatSpec, name: Word, plays: Plays) -> ActionSpec {
        let word = |text: &str| name.in_place_of(text.into());
        let mut effects = Vec::new();
        if let Some(score) = &spec.feels {
            let (of, on, label) = match spec.reads {
                Some(_) => ("?target", "?actor", &spec.thinks),
                None => ("?actor", "?target", &spec.did),
            };
            match label.clone().filter(|_| spec.to.is_some()) {
                Some(label) => effects.push(EffectSpec::Impress {
                    of: word(of),
                    on: word(on),
                    score: score.clone(),
                    label,
                    about: None,
                }),
                None => {
                    let problem =
                        self.loader.report.error(self.file.span(score), "`feels` needs somebody to feel it, and words");
                    problem.hint("give the beat a `to`, and a `did`; a thought says what its actor `thinks` instead");
                }
            }
        }
        if let Some(sway) = &spec.sways {
            let set =
                |on: Word, attribute: &str, value: Word| EffectSpec::Set { on, attribute: word(attribute), value };
            effects.extend([
                set(variable(&sway.voter), "backs", word("?champion")),
                set(variable(&sway.voter), "undertaking", word("this")),
                set(
                    word("this"),
                    "grounds",
                    sway.because.in_place_of(typeset(sway.because.text().unwrap_or_default())),
                ),
                EffectSpec::Tell { who: variable(&sway.voter), about: word("this"), blames: Some(word("?actor")) },
            ]);
        }
        let no_entries = |(name, _): &(Word, _)| (name.clone(), vec![word("")]);
        ActionSpec {
            plays,
            frame: spec.frame.clone(),
            reads: spec.reads.as_ref().map(variable),
            tags: spec.tags.clone(),
            upholds: spec.upholds.clone(),
            offends: spec.offends.clone(),
            weight: spec.weight,
            // The script has read the details already, so only their names are wanted here.
            details: super::spec::OrderedMap(self.spec.details.0.iter().map(no_entries).collect()),
            plain: spec.plain.clone(),
            colour: spec.colour.clone(),
            voices: spec.voices.clone(),
            did: spec.did.clone(),
            gist: spec.gist.clone(),
            noun: spec.noun.clone(),
            asks: spec.asks.clone(),
            effects: effects.into_iter().chain(spec.effects.iter().cloned()).collect(),
            name,
            ..ActionSpec::default()
        }
    }
}
