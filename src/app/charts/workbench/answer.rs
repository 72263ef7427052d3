//! What the workbench can be asked, and how its answers look.

use eframe::egui::{Align2, Ui, pos2};

use crate::app::panel::View;
use crate::app::theme::{BODY, CODE, SMALL, STRONG, palette};
use crate::app::widgets::{action, alarm, banner, caption, card, counted, hanging, label, label_at, split};
use crate::sift::Diagnostic;
use crate::store::Error;
use crate::vocabulary::Kind;
use crate::workshop::{Bench, Binding, CostRow, Found, Line, Verdict};

const COSTS_SHOWN: usize = 60;

type Opened = Option<(String, Vec<String>)>;

#[derive(Clone, PartialEq)]
pub enum Question {
    Nothing,
    Matches { rules: String, opened: Opened },
    WhyNot { rules: String, name: String, who: Vec<String> },
    Costs,
}

#[derive(Default)]
pub struct Answer {
    problems: Vec<Diagnostic>,
    found: Vec<Found>,
    /// The match that `lines` are about. With none, they stand alone.
    opened: Opened,
    lines: Vec<Line>,
    costs: Vec<CostRow>,
}

impl Question {
    pub fn answer(self, mut bench: Bench) -> Result<Answer, Error> {
        let mut answer = Answer::default();
        match self {
            Question::Nothing => {}
            Question::Matches { rules, .. } if rules.trim().is_empty() => {}
            Question::Matches { rules, opened } => match bench.add_rules("Line", &rules) {
                Ok(warnings) => {
                    let (found, stopped) = bench.find();
                    let lines = opened.as_ref().and_then(|(pattern, values)| bench.explain(pattern, values).ok());
                    answer = Answer {
                        problems: [warnings, stopped].concat(),
                        found,
                        opened,
                        lines: lines.unwrap_or_default(),
                        ..answer
                    };
                }
                Err(problems) => answer.problems = problems,
            },
            Question::WhyNot { rules, name, who } => {
                // Typed rules that have errors are shown under Patterns, and the pack's own can still be asked about.
                _ = bench.add_rules("Line", &rules);
                answer.lines = bench.explain(&name, &who).map_err(|cause| Error(crate::world::capitalised(&cause)))?;
            }
            Question::Costs => answer.costs = bench.costs(),
        }
        Ok(answer)
    }
}

impl Answer {
    pub fn show(&self, ui: &mut Ui, view: View, opened: &mut Opened) {
        for Diagnostic { warning, file, line, column, message, hint, .. } in &self.problems {
            let hint = hint.as_ref().map(|hint| format!(" ({hint})")).unwrap_or_default();
            let (words, tint) = (format!("{file} {line}, column {column}: {message}{hint}"), palette(ui).note);
            if *warning {
                banner(ui, tint, |ui| _ = label(ui, BODY.coloured(tint.ink), &words))
            } else {
                alarm(ui, &words)
            }
        }
        for Found { pattern, all, matches } in &self.found {
            let some = if matches.len() < *all {
                format!(", of which these are the latest {}", matches.len())
            } else {
                String::new()
            };
            caption(ui, &format!("{pattern}: {}{some}", counted(*all, "match", "matches")));
            for (number, bindings) in (1..).zip(matches) {
                let this = Some((pattern.clone(), bindings.iter().map(|binding| binding.given.clone()).collect()));
                card(ui, |ui| {
                    let verb = |ui: &mut Ui| {
                        action(ui, if *opened == this { "Close" } else { "Why?" })
                            .accessible_name(format!("Why match {number} of {pattern}?"))
                    };
                    let values =
                        |ui: &mut Ui| _ = ui.vertical(|ui| bindings.iter().for_each(|each| binding(ui, view, each)));
                    if split(ui, 19.0, values, verb).clicked() {
                        *opened = this.clone().filter(|_| *opened != this);
                        ui.request_repaint();
                    }
                    if self.opened == this {
                        ui.separator();
                        explanation(ui, view, &self.lines);
                    }
                });
            }
        }
        if self.opened.is_none() {
            explanation(ui, view, &self.lines);
        }
        costs(ui, &self.costs);
    }
}

fn binding(ui: &mut Ui, view: View, Binding { variable, words, entity, .. }: &Binding) {
    ui.spacing_mut().item_spacing.y = 3.0;
    let margin = hanging(ui, 96.0, |ui| match *entity {
        Some(event) if view.world.kind(event) == Some(Kind::Event) => view.event_words(ui, event),
        _ => _ = view.tell(ui, BODY, words),
    });
    label_at(ui, margin.min, Align2::LEFT_TOP, CODE.muted(), &format!("?{variable}"), 90.0);
}

fn explanation(ui: &mut Ui, view: View, lines: &[Line]) {
    ui.spacing_mut().item_spacing.y = 3.0;
    for Line { depth, verdict, words, place } in lines {
        let (mark, look, colour) = match verdict {
            Verdict::Holds => ("✓", CODE, palette(ui).good),
            Verdict::Fails => ("✗", if place.is_some() { CODE } else { STRONG }, palette(ui).bad),
            Verdict::Remark => ("", BODY, palette(ui).ink),
        };
        let indent = 18.0 * (*depth + usize::from(!mark.is_empty())) as f32;
        let margin = hanging(ui, indent, |ui| {
            view.tell(ui, look, words);
            place.iter().for_each(|place| _ = label(ui, SMALL, place));
        });
        label_at(ui, pos2(margin.right() - 17.0, margin.top()), Align2::LEFT_TOP, STRONG.coloured(colour), mark, 20.0);
    }
}

fn costs(ui: &mut Ui, costs: &[CostRow]) {
    let Some(dearest) = costs.first() else { return };
    let how =
        "The rows that each looks at to rank the next turn. An action’s or a goal’s include the rules that it calls.";
    label(ui, SMALL, how);
    for CostRow { kind, name, place, rows_seen, matches } in costs.iter().take(COSTS_SHOWN) {
        let matches =
            matches.map(|all| format!("{} · ", counted(all as usize, "match", "matches"))).unwrap_or_default();
        let title = |ui: &mut Ui| {
            label(ui, STRONG.rows(1), name);
            label(ui, SMALL.rows(1), &format!("{kind} · {matches}{place}"));
        };
        let (start, width) = (ui.cursor().min, ui.available_width());
        split(ui, 19.0, title, |ui| label(ui, BODY, &counted(*rows_seen as usize, "row", "rows")));
        let share = *rows_seen as f32 / dearest.rows_seen as f32;
        ui.painter().hline(start.x..=start.x + width * share, start.y + 21.0, (2.0, palette(ui).link));
    }
}
