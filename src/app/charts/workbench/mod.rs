//! The workbench: a designer's patterns on the open story, why something does or does not match, and what rules cost.

mod answer;
mod highlight;

use eframe::egui::{self, Margin, ScrollArea, TextBuffer, TextEdit, Ui};

use self::answer::{Answer, Question};
use crate::app::job::Job;
use crate::app::panel::View;
use crate::app::theme::SMALL;
use crate::app::widgets::{alarm, any_of, choice, field, label, split, tab};
use crate::store::Error;
use crate::story::Story;
use crate::workshop::Bench;

const EXAMPLE: &str = "(event ?first where actor: ?one, target: ?other)\n\
    (event ?reply where actor: ?other, target: ?one, cause: ?first)";
const NAMES_OFFERED: usize = 6;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tool {
    #[default]
    Patterns,
    WhyNot,
    Costs,
}

pub struct Workbench {
    tool: Tool,
    rules: String,
    /// The pattern, and the values of the match, whose facts are shown.
    opened: Option<(String, Vec<String>)>,
    name: String,
    /// Ids, in the order in which they were chosen.
    who: Vec<String>,
    /// The last question, and the story's revision then.
    asked: Option<(Question, u64)>,
    job: Option<Job<Answer>>,
    answer: Option<Result<Answer, Error>>,
}

impl Default for Workbench {
    fn default() -> Workbench {
        let (tool, opened, name, who, asked, job, answer) = Default::default();
        Workbench { tool, rules: EXAMPLE.into(), opened, name, who, asked, job, answer }
    }
}

impl Workbench {
    pub fn is_busy(&self) -> bool {
        self.job.as_ref().is_some_and(Job::is_running)
    }

    pub fn show(&mut self, ui: &mut Ui, view: View) {
        let is_busy = self.is_busy();
        let tabs = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = 16.0;
            for (tool, name) in [(Tool::Patterns, "Patterns"), (Tool::WhyNot, "Why not?"), (Tool::Costs, "Costs")] {
                if tab(ui, name, self.tool == tool).clicked() {
                    (self.tool, self.answer, self.asked, self.job) = (tool, None, None, None);
                }
            }
        };
        split(ui, 26.0, tabs, |ui| {
            label(ui, SMALL, if is_busy { "Sifting…" } else { "Nothing here changes the story." })
        });
        let question = match self.tool {
            Tool::Patterns => self.patterns(ui),
            Tool::WhyNot => self.why_not(ui, view),
            Tool::Costs => Question::Costs,
        };
        self.ask(ui, view.story, question);
        ScrollArea::vertical()
            .id_salt(self.tool as u8)
            .auto_shrink(false)
            .content_margin(Margin { right: 10, ..Margin::ZERO })
            .show(ui, |ui| match &self.answer {
                Some(Ok(answer)) => answer.show(ui, view, &mut self.opened),
                Some(Err(error)) => alarm(ui, &error.0),
                None => {}
            });
    }

    /// One question is worked on at a time, so typing is never held up.
    fn ask(&mut self, ui: &Ui, story: &Story, question: Question) {
        self.answer = Job::finished(&mut self.job).or(self.answer.take());
        let asked = Some((question.clone(), story.revision()));
        if self.job.is_none() && self.asked != asked {
            let snapshot = story.snapshot();
            self.job = Some(Job::start(ui.ctx(), move || question.answer(Bench::new(snapshot.open()?))));
            self.asked = asked;
        }
    }

    fn patterns(&mut self, ui: &mut Ui) -> Question {
        label(ui, SMALL, "Type some clauses, or whole rules and patterns. They can call the pack’s rules.");
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
            ui.painter().layout_job(highlight::set(ui, text.as_str(), width))
        };
        let typed = ScrollArea::vertical().id_salt("rules").max_height(ui.available_height() * 0.4).show(ui, |ui| {
            let edit = TextEdit::multiline(&mut self.rules).id(egui::Id::unique("workbench")).font(highlight::font());
            ui.add(edit.desired_rows(4).desired_width(f32::INFINITY).margin(Margin::same(10)).layouter(&mut layouter))
        });
        if typed.inner.accessible_name("Pattern").changed() {
            self.opened = None;
        }
        Question::Matches { rules: self.rules.clone(), opened: self.opened.clone() }
    }

    fn why_not(&mut self, ui: &mut Ui, view: View) -> Question {
        field(
            ui,
            &mut self.name,
            "Action or pattern",
            "An action or a pattern, or “yours” for the clauses that you typed",
            f32::INFINITY,
        );
        let (rulebook, typed) = (view.story.rulebook(), self.name.trim().to_lowercase().replace(' ', "-"));
        let actions = rulebook.actions.iter().map(|&number| &rulebook.pack.action(number).name);
        let mut names: Vec<_> = actions.chain(rulebook.pack.patterns.iter().map(|pattern| &pattern.name)).collect();
        names.dedup();
        names.retain(|name| name.contains(&typed));
        ui.horizontal_wrapped(|ui| {
            for name in names.iter().take(NAMES_OFFERED) {
                if choice(ui, name, **name == typed).clicked() {
                    self.name.clone_from(name);
                }
            }
        });
        let place = |id: &String| self.who.iter().position(|chosen| chosen == id).map(|at| format!("{}. ", at + 1));
        let cast = view.world.living().map(|who| (who.to_string(), view.world.name(who)));
        let cast: Vec<_> = cast.map(|(id, name)| (id.clone(), place(&id).unwrap_or_default() + &name)).collect();
        any_of(ui, "Who, the actor first", &mut self.who, cast);
        ui.add_space(6.0);
        match names.is_empty() || names.contains(&&typed) {
            true => Question::WhyNot { rules: self.rules.clone(), name: typed, who: self.who.clone() },
            false => Question::Nothing,
        }
    }
}
