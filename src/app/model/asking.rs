//! Work that the model is doing, on a thread of its own. Dropping it cancels it.

use std::time::Instant;

use eframe::egui::{self, Context, ScrollArea, Ui};

use crate::app::job::Job;
use crate::app::theme::{BODY, CODE, SMALL};
use crate::app::widgets::{action, alarm, caption, card, label, split};
use crate::assist::{Fault, Model};
use crate::world::capitalised;

const LONGEST_SHOWN: usize = 6000;

pub struct Asking<T> {
    model: Model,
    job: Option<Job<T>>,
    outcome: Option<Result<T, Fault>>,
    began: Instant,
}

impl<T> Drop for Asking<T> {
    fn drop(&mut self) {
        self.model.cancel();
    }
}

impl<T: Send + 'static> Asking<T> {
    pub fn start(
        ctx: &Context,
        model: &Model,
        work: impl FnOnce(&Model) -> Result<T, Fault> + Send + 'static,
    ) -> Asking<T> {
        let model = model.afresh();
        let its_own = model.clone();
        Asking { model, job: Some(Job::start(ctx, move || work(&its_own))), outcome: None, began: Instant::now() }
    }

    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }

    /// Shows how it is going, or why it has failed, or else gives its answer.
    pub fn show(&mut self, ui: &mut Ui) -> Option<&mut T> {
        self.outcome = Job::finished(&mut self.job).or(self.outcome.take());
        match &mut self.outcome {
            Some(Ok(answer)) => return Some(answer),
            Some(Err(fault)) => alarm(ui, &format!("{}.", capitalised(fault.0.trim_end_matches('.')))),
            None => {
                let progress = |ui: &mut Ui| {
                    ui.spinner();
                    label(ui, BODY.rows(1), &format!("{}…", self.model.doing()));
                    label(ui, SMALL, &format!("{} s", self.began.elapsed().as_secs()));
                };
                if split(ui, 30.0, progress, |ui| action(ui, "Stop").clicked()) {
                    self.model.cancel();
                }
            }
        }
        exchanges(ui, &self.model);
        None
    }
}

/// What has been sent, for those who ask to see it, one request at a time.
pub fn exchanges(ui: &mut Ui, model: &Model) {
    let (key, all) = (egui::Id::unique("exchange shown"), model.exchanges());
    // How many requests before the latest.
    let mut back: Option<usize> = ui.data(|data| data.get_temp(key)).flatten();
    ui.horizontal(|ui| {
        if !all.is_empty()
            && action(ui, if back.is_some() { "Hide what is sent" } else { "See what is sent" }).clicked()
        {
            back = back.is_none().then_some(0);
        }
        let (earlier, later) =
            (back.map(|back| back + 1).filter(|&back| back < all.len()), back.and_then(|back| back.checked_sub(1)));
        for (to, words) in [(earlier, "Earlier"), (later, "Later")] {
            back = to.filter(|_| action(ui, words).clicked()).or(back);
        }
    });
    ui.data_mut(|data| data.insert_temp(key, back));
    let Some(exchange) = back.and_then(|back| all.iter().rev().nth(back).or(all.first())) else { return };
    card(ui, |ui| {
        ScrollArea::vertical().id_salt("exchange").max_height(220.0).min_scrolled_height(220.0).show(ui, |ui| {
            let parts = [
                ("The question", &exchange.question),
                ("The reply", &exchange.received),
                ("The whole request", &exchange.sent),
            ];
            for (title, text) in parts.into_iter().filter(|part| !part.1.is_empty()) {
                caption(ui, title);
                label(ui, CODE.rows(400), &text.chars().take(LONGEST_SHOWN).collect::<String>());
            }
        });
    });
}
