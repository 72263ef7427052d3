//! "Make your own": a world filled in on one screen, with a scene of it beside the form.

mod events;
mod form;
mod sample;

use std::path::PathBuf;

use eframe::egui::{CentralPanel, Frame, Margin, Panel, ScrollArea, Ui};

use self::sample::Sample;
use super::browser::{Browser, Purpose};
use super::order::{Order, Orders};
use super::prefs::{Folders, file_stem};
use super::theme::{HEADING, SMALL, palette};
use super::widgets::{button, column, dialog, label, plain_error, primary, split};
use crate::store::{self, Error, WORLD_ENDING};
use crate::workshop::Blueprint;
use crate::world::capitalised;

/// How many changes that were not typed can be taken back.
const MOST_UNDONE: usize = 100;

/// What is kept between runs, so that leaving the editor loses nothing.
#[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize)]
struct Draft {
    blueprint: Blueprint,
    /// The installed world that it is a change to.
    file: Option<PathBuf>,
}

pub struct Editor {
    draft: Draft,
    /// As it is on the disk.
    kept: Option<Draft>,
    /// The drafts that a roll, a removal or another starting point has replaced.
    earlier: Vec<Draft>,
    folders: Folders,
    sample: Sample,
    saving_as: Option<Browser>,
    notice: Option<Result<String, String>>,
}

impl Editor {
    /// With no blueprint, it goes on with the last that was being made, or starts from any starting point.
    pub fn open(folders: &Folders, blueprint: Option<Blueprint>, file: Option<PathBuf>) -> Editor {
        let text = store::read_source(&folders.draft_of_world()).unwrap_or_default();
        let mut earlier: Vec<Draft> = serde_json::from_str(&text).unwrap_or_default();
        let blueprint = blueprint.or_else(|| earlier.is_empty().then(|| Blueprint::by_chance(store::fresh_seed())));
        earlier.extend(blueprint.map(|blueprint| Draft { blueprint: blueprint.with_every_prop(), file }));
        let draft = earlier.pop().expect("there is one by now");
        Editor {
            draft,
            kept: None,
            earlier,
            folders: folders.clone(),
            sample: Sample::default(),
            saving_as: None,
            notice: None,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.sample.is_busy()
    }

    pub fn has_dialog(&self) -> bool {
        self.saving_as.is_some()
    }

    /// It says whether it is to stay up.
    pub fn show(&mut self, ui: &mut Ui, orders: &Orders) -> bool {
        let (p, width) = (palette(ui), ui.available_width());
        let ground = |fill, x, y| Frame::new().fill(fill).inner_margin(Margin::symmetric(x, y));
        let stays = Panel::top("editor's bar")
            .resizable(false)
            .frame(ground(p.panel, 18, 7))
            .show(ui, |ui| self.bar(ui, orders))
            .inner;
        let side = Panel::right("sample").resizable(false).exact_size((width * 0.34).clamp(260.0, 520.0).round());
        side.frame(ground(p.page, 0, 0)).show(ui, |ui| self.sample.show(ui, &self.draft.blueprint));
        CentralPanel::no_frame().frame(ground(p.panel, 0, 0)).show(ui, |ui| {
            ScrollArea::vertical().id_salt("blueprint").auto_shrink(false).show(ui, |ui| {
                let before = self.draft.clone();
                match column(ui, 820.0, 18.0, |ui| form::show(ui, &mut self.draft.blueprint)) {
                    form::Change::Typed => return,
                    form::Change::Replaced => {}
                    form::Change::Restarted => self.draft.file = None,
                }
                self.earlier.push(before);
                self.earlier.drain(..self.earlier.len().saturating_sub(MOST_UNDONE));
            });
        });
        self.save_as(ui);
        self.keep();
        stays
    }

    fn keep(&mut self) {
        if self.kept.as_ref() != Some(&self.draft) {
            self.kept = Some(self.draft.clone());
            let drafts: Vec<&Draft> = self.earlier.iter().chain([&self.draft]).collect();
            _ = std::fs::create_dir_all(&self.folders.settings);
            let written =
                store::write_document(&self.folders.draft_of_world(), &serde_json::to_vec(&drafts).unwrap_or_default());
            self.notice =
                written.err().map(|error| Err(error.0)).or(self.notice.take().filter(|_| self.saving_as.is_some()));
        }
    }

    fn bar(&mut self, ui: &mut Ui, orders: &Orders) -> bool {
        let verdict = self.draft.blueprint.check().map_err(|refusal| format!("{}.", capitalised(&refusal.0)));
        let notice = verdict.clone().err().map(Err).or(self.notice.clone());
        let heading = |ui: &mut Ui| {
            label(ui, HEADING.rows(1), "Make your own world");
            match notice {
                Some(Ok(words)) => _ = label(ui, SMALL.rows(2), &words),
                Some(Err(words)) => _ = label(ui, SMALL.coloured(palette(ui).bad).rows(2), &plain_error(&words)),
                None => {}
            }
        };
        split(ui, 34.0, heading, |ui| {
            let mut stays = true;
            ui.add_enabled_ui(verdict.is_ok(), |ui| {
                if primary(ui, "Save and begin").clicked() {
                    match self.install() {
                        Ok(path) => {
                            orders.give(Order::BeginWorld(path));
                            stays = false;
                        }
                        Err(error) => self.notice = Some(Err(error.0)),
                    }
                }
                if button(ui, "Save as a file…").clicked() {
                    let stem = file_stem(&self.draft.blueprint.title);
                    self.saving_as = Some(Browser::new(&self.folders.stories, Purpose::Create, &stem, WORLD_ENDING));
                }
            });
            if ui
                .add_enabled_ui(!self.earlier.is_empty(), |ui| {
                    button(ui, "Take back").on_hover_text("Takes back a roll or a removal")
                })
                .inner
                .clicked()
            {
                self.draft = self.earlier.pop().unwrap_or(self.draft.clone());
            }
            !button(ui, "Leave").on_hover_text("Your draft is kept").clicked() && stays
        })
    }

    /// Writes the world among the players' own: over the one that it is a change to, if it has kept that one's title.
    fn install(&mut self) -> Result<PathBuf, Error> {
        self.draft.blueprint.load()?;
        let (layer, folder) = (self.draft.blueprint.layer()?, self.folders.worlds());
        let title = crate::pack::typeset(self.draft.blueprint.title.trim());
        let is_it = |known: &store::Installed| Some(&known.path) == self.draft.file.as_ref() && known.title() == title;
        let path = match store::Installed::all(&folder).into_iter().find(is_it) {
            Some(known) if known.path.is_file() => {
                store::write_document(&known.path, &store::world_bytes(&layer)?).map(|()| known.path)?
            }
            Some(known) if known.is_alone && layer.files.iter().all(|file| known.path.join(&file.0).is_file()) => {
                layer
                    .files
                    .iter()
                    .try_for_each(|(name, text)| store::write_document(&known.path.join(name), text.as_bytes()))?;
                known.path
            }
            _ => {
                let path = store::unused_path(&folder.join(format!("{}.{WORLD_ENDING}", file_stem(&title))));
                store::write_world(&path, &layer).map(|()| path)?
            }
        };
        self.draft.file = Some(path.clone());
        Ok(path)
    }

    fn save_as(&mut self, ui: &Ui) {
        let Some(browser) = &mut self.saving_as else { return };
        let mut outcome = None;
        let dismissed =
            dialog(ui.ctx(), "Save the world as a file", 560.0, |ui| outcome = browser.show(ui, "Save", 0.0));
        if let Some(Some(path)) = &outcome {
            match self.draft.blueprint.layer().map_err(Error::from).and_then(|layer| store::write_world(path, &layer)) {
                Ok(()) => self.notice = Some(Ok(format!("Saved as {}", path.display()))),
                Err(error) => return browser.trouble = Some(error.0),
            }
        }
        self.saving_as.take_if(|_| dismissed || outcome.is_some());
    }
}
