//! The dialog in which the players make a world from a premise, choosing among the model's ideas at each step.

use std::path::{Path, PathBuf};

use eframe::egui::{self, Context, Margin, TextEdit, Ui};
use serde_json::Value as Json;

use super::{Asking, part};
use crate::app::job::Job;
use crate::app::order::{Order, Orders};
use crate::app::prefs::file_stem;
use crate::app::theme::{BODY, SMALL, STRONG};
use crate::app::verb::Verb;
use crate::app::widgets::{
    action, alarm, button, caption, card, dialog, dialog_body, dialog_buttons, field, label, leads, pressable, primary,
    section, split, with_clipboard,
};
use crate::assist::{Model, Plan, Stage};
use crate::store::Error;
use crate::world::capitalised;

const OPTIONS: usize = 3;

pub struct Imagining {
    /// Each world has a folder in this one.
    root: PathBuf,
    /// Those that it holds, each with its plan if it is unfinished.
    worlds: Vec<(PathBuf, Option<Plan>)>,
    /// The premise, the start and the end.
    typed: [String; 3],
    work: Option<Work>,
    trouble: Option<String>,
}

struct Work {
    folder: PathBuf,
    plan: Plan,
    options: Vec<Json>,
    asking: Option<Asking<Json>>,
    /// The option that is open to be edited.
    editing: Option<usize>,
    checking: Option<Job<Plan>>,
}

impl Imagining {
    pub fn new(root: PathBuf) -> Imagining {
        let folders = std::fs::read_dir(&root).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut worlds: Vec<_> = folders
            .filter(|path| path.is_dir())
            .map(|path| (path.clone(), Plan::left_in(&path).ok().flatten()))
            .collect();
        worlds.sort_by(|a, b| a.0.cmp(&b.0));
        Imagining { root, worlds, typed: Default::default(), work: None, trouble: None }
    }

    /// It says whether it is to stay up.
    pub fn show(&mut self, ctx: &Context, model: Option<&Model>, orders: &Orders) -> bool {
        let mut is_done = false;
        let dismissed = dialog(ctx, "Imagine a world", 760.0, |ui| {
            self.trouble.iter().for_each(|trouble| alarm(ui, &capitalised(trouble)));
            is_done = match (&mut self.work, model) {
                (Some(work), Some(model)) => work.show(ui, model, orders, &mut self.trouble),
                _ => self.premise(ui, model.is_some(), orders),
            };
        });
        !(dismissed || is_done)
    }

    fn premise(&mut self, ui: &mut Ui, has_model: bool, orders: &Orders) -> bool {
        let mut is_done = false;
        dialog_body(ui, 460.0, 130.0, |ui| {
            let [premise, start, end] = &mut self.typed;
            caption(ui, "A premise, or a whole story pasted in");
            let edit = TextEdit::multiline(premise)
                .id(egui::Id::unique("The premise"))
                .desired_rows(4)
                .desired_width(f32::INFINITY);
            let edit =
                edit.hint_text("A lighthouse, a storm, and one keeper too many").margin(Margin::symmetric(10, 7));
            let typed = ui.add(edit).accessible_name("The premise");
            leads(ui, &typed);
            with_clipboard(&typed, |_| {});
            for (text, name) in [(start, "How it starts"), (end, "How it ends")] {
                caption(ui, name);
                field(ui, text, name, "If you like", f32::INFINITY);
            }
            for (at, (folder, plan)) in self.worlds.iter().enumerate() {
                if at == 0 {
                    section(ui, "Your worlds");
                }
                let (name, next) =
                    (folder.file_name().unwrap_or_default().to_string_lossy(), plan.as_ref().and_then(Plan::stage));
                let row = pressable(ui, &format!("World: {name}"), true, |ui| {
                    label(ui, STRONG.rows(1), &name);
                    label(
                        ui,
                        SMALL,
                        &next.map_or("Ready to play".into(), |stage| format!("Go on with {}", stage.title())),
                    );
                });
                match plan.clone().filter(|_| next.is_some()) {
                    _ if !row.clicked() => {}
                    Some(plan) => self.work = Some(Work::new(folder, plan)),
                    None => {
                        orders.give(Order::UsePack(folder.clone()));
                        is_done = true;
                    }
                }
            }
        });
        dialog_buttons(ui, |ui| {
            if !has_model && primary(ui, "Connect a language model…").clicked() {
                orders.give(Verb::Model);
            } else if has_model && primary(ui, "Imagine it").clicked() {
                self.trouble = self.begin().err().map(|fault| fault.0);
            }
            button(ui, "Cancel").clicked() || is_done
        })
    }

    fn begin(&mut self) -> Result<(), Error> {
        let plan = Plan::new(&self.typed[0], &self.typed[1], &self.typed[2])?;
        let stem = file_stem(&plan.premise);
        let folder = (1..)
            .map(|n| self.root.join(if n == 1 { stem.clone() } else { format!("{stem} {n}") }))
            .find(|path| !path.exists());
        let folder = folder.unwrap_or_default();
        plan.save(&folder)?;
        self.work = Some(Work::new(&folder, plan));
        Ok(())
    }
}

impl Work {
    fn new(folder: &Path, plan: Plan) -> Work {
        Work { folder: folder.into(), plan, options: Vec::new(), asking: None, editing: None, checking: None }
    }

    /// It says whether the players are done.
    fn show(&mut self, ui: &mut Ui, model: &Model, orders: &Orders, trouble: &mut Option<String>) -> bool {
        match Job::finished(&mut self.checking) {
            Some(Ok(plan)) => (*self, *trouble) = (Work::new(&self.folder, plan), None),
            Some(Err(fault)) => *trouble = Some(fault.0),
            None => {}
        }
        let Some(stage) = self.plan.stage() else {
            orders.give(Order::EditWorld(self.plan.blueprint().into(), Some(self.folder.clone())));
            return true;
        };
        label(ui, BODY, &format!("Step {} of {}: {}", stage as usize + 1, Stage::ALL.len(), stage.title()));
        dialog_body(ui, 560.0, 170.0, |ui| {
            if !self.plan.notes.is_empty() {
                label(
                    ui,
                    SMALL,
                    &format!("What you chose before, which the model is asked to keep to:\n{}", self.plan.notes),
                );
            }
            ui.add_enabled_ui(self.checking.is_none(), |ui| (0..self.options.len()).for_each(|at| self.option(ui, at)));
            if self.asking.is_none() && self.options.len() < OPTIONS {
                let plan = self.plan.clone();
                self.asking = Some(Asking::start(ui.ctx(), model, move |model| plan.propose(model)));
            }
            if let Some(option) = self.asking.as_mut().and_then(|asking| asking.show(ui)).map(Json::take) {
                self.options.push(option);
                self.asking = None;
                ui.request_repaint();
            }
        });
        let kept =
            |ui: &mut Ui| _ = label(ui, SMALL.rows(1), "What you have chosen is kept, and you can go on another day.");
        ui.add_space(8.0);
        split(ui, 32.0, kept, |ui| {
            let is_closed = button(ui, "Close").clicked();
            if button(ui, "Ask again").clicked() {
                // What is being edited is the players' own.
                let edited = self.editing.map(|at| self.options.swap_remove(at));
                (self.editing, self.options, self.asking) = (edited.as_ref().map(|_| 0), Vec::from_iter(edited), None);
            }
            if stage != Stage::ALL[0] && button(ui, "Back").clicked() {
                self.plan.step_back();
                (*self, *trouble) = (Work::new(&self.folder, self.plan.clone()), None);
            }
            is_closed
        })
    }

    fn option(&mut self, ui: &mut Ui, at: usize) {
        let (schema, is_edited, number) = (self.plan.schema(), self.editing == Some(at), at + 1);
        card(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            split(
                ui,
                32.0,
                |ui| caption(ui, &format!("Option {number}")),
                |ui| {
                    if primary(ui, "Choose").accessible_name(format!("Choose option {number}")).clicked() {
                        let (plan, part, folder) = (self.plan.clone(), self.options[at].clone(), self.folder.clone());
                        let check =
                            move || plan.with(part).map_err(Error).and_then(|plan| plan.save(&folder).map(|()| plan));
                        self.checking = Some(Job::start(ui.ctx(), check));
                    }
                    if !is_edited && action(ui, "Edit").accessible_name(format!("Edit option {number}")).clicked() {
                        self.editing = Some(at);
                    }
                },
            );
            if is_edited {
                part::edit(ui, &schema, &mut self.options[at], "")
            } else {
                part::show(ui, &schema, &self.options[at])
            }
        });
    }
}
