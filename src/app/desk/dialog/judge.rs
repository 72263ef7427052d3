//! Settles an outcome that its action leaves to judgement. A model, if there is one, proposes the grades.

use eframe::egui::Ui;

use super::confirm;
use crate::app::model::Asking;
use crate::app::panel::View;
use crate::app::theme::{ASIDE, LINE, SMALL};
use crate::app::widgets::{dialog_body, label, one_of};
use crate::assist;
use crate::pack::Grade;
use crate::perform::Verdict;
use crate::story::{Command, Story};
use crate::suggest::Suggestion;
use crate::world::capitalised;

pub struct JudgeForm {
    idea: Box<Suggestion>,
    verdict: Verdict,
    asking: Option<Asking<Verdict>>,
    is_asked: bool,
    attempts: Vec<Option<String>>,
}

impl JudgeForm {
    pub fn new(story: &Story, idea: Suggestion) -> JudgeForm {
        let verdict = Verdict::harmless(story.rulebook(), &idea.deed);
        let attempts = Verdict::attempts(story.world(), story.rulebook(), &idea.deed);
        JudgeForm { idea: idea.into(), verdict, asking: None, is_asked: false, attempts }
    }

    pub fn show(&mut self, ui: &mut Ui, view: View) -> bool {
        let deed = &self.idea.deed;
        if let Some(model) = view.model.filter(|_| !std::mem::replace(&mut self.is_asked, true)) {
            self.asking =
                Some(Asking::start(ui.ctx(), model, assist::judge(view.story, deed, &self.idea.text.to_string())));
        }
        dialog_body(ui, 460.0, 110.0, |ui| {
            view.say(ui, LINE, &self.idea.telling.whole());
            if let Some(verdict) = self.asking.as_mut().and_then(|asking| asking.show(ui)).cloned() {
                (self.verdict, self.asking) = (verdict, None);
            }
            if !self.verdict.reason.is_empty() {
                label(ui, ASIDE, &format!("The model’s reasoning: {}", self.verdict.reason));
            }
            for (at, judged) in view.story.rulebook().pack.action(deed.action).judged.iter().enumerate() {
                let name = deed.entity(judged.party).map(|who| view.world.name(who)).unwrap_or_default();
                let (grade, all) = (
                    &mut self.verdict.grades[at],
                    Grade::ALL.map(|grade| (grade, capitalised(judged.scale()[grade as usize]))),
                );
                let is_changed =
                    one_of(ui, &self.attempts[at].clone().unwrap_or(format!("Harm to {name}")), grade, all);
                if *grade == Grade::Fatal && judged.kills {
                    label(ui, SMALL, &format!("{name} will leave the story for good."));
                }
                // The players have the last word, and the model's reasons are not theirs.
                if is_changed {
                    (self.verdict.reason, self.asking) = (String::new(), None);
                }
            }
        });
        confirm(ui, view, "So be it", Some(Command::Judge(deed.clone(), self.verdict.clone())))
    }
}
