//! The pack that new stories are cast with: the built-in one, or a designer's as it was last saved without errors.

use std::path::PathBuf;

use eframe::egui::{Context, Frame, Margin, Panel, ScrollArea, Ui};

use super::job::Job;
use super::theme::{CODE, STRONG, palette};
use super::widgets::label;
use crate::store::{self, Error, Loaded, Watch};
use crate::story::Story;

pub struct Packs {
    loading: Option<Job<Loaded>>,
    watch: Option<Watch>,
    pub good: Option<Loaded>,
    /// What is wrong with the files as they now are.
    trouble: Option<Error>,
}

impl Packs {
    pub fn new(ctx: &Context, folder: Option<PathBuf>) -> Packs {
        let (loading, window) = (folder.is_none().then(|| Job::start(ctx, || store::load_pack(None))), ctx.clone());
        let watch = folder.map(|folder| Watch::start(folder, move || window.request_repaint()));
        Packs { loading, watch, good: None, trouble: None }
    }

    pub fn is_loading(&self) -> bool {
        self.good.is_none() && self.trouble.is_none()
    }

    /// Takes in what has been loaded, and says whether there is a new good pack.
    pub fn collect(&mut self) -> bool {
        let mut is_new = false;
        while let Some(loaded) = Job::finished(&mut self.loading).or_else(|| self.watch.as_ref()?.news()) {
            (self.trouble, is_new) = (loaded.as_ref().err().cloned(), is_new || loaded.is_ok());
            self.good = loaded.ok().or(self.good.take());
        }
        is_new
    }

    /// The designer's pack, if a story is to follow it: one that was `named` with it, or has most of the same files.
    pub fn for_story(&self, story: &Story, named: bool) -> Option<Loaded> {
        let good = self.good.as_ref().filter(|_| self.watch.is_some())?;
        let kept = story.header().layers.first().map_or(&[][..], |layer| &layer.files);
        let shared = kept.iter().filter(|(path, _)| good.1[0].files.iter().any(|file| file.0 == *path)).count();
        let has_scenario = good.0.scenario(&story.header().scenario).is_some();
        (named || has_scenario && 2 * shared > kept.len()).then(|| good.clone())
    }

    pub fn show_trouble(&self, ui: &mut Ui) {
        let (Some(trouble), tint) = (&self.trouble, palette(ui).alarm) else { return };
        let frame = Frame::new().fill(tint.ground).inner_margin(Margin::symmetric(18, 8));
        Panel::bottom("pack").resizable(false).frame(frame).show(ui, |ui| {
            let fate = if self.good.is_some() { " The last good one is still in play." } else { "" };
            label(ui, STRONG.coloured(tint.ink), &format!("The pack has errors.{fate}"));
            let area = ScrollArea::vertical().max_height(110.0).min_scrolled_height(110.0).auto_shrink([false, true]);
            area.show(ui, |ui| label(ui, CODE.coloured(tint.ink).rows(200), &trouble.0));
        });
    }
}
