//! Keeps the dictionary that the settings ask for loaded.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use eframe::egui::Context;

use crate::app::job::Job;
use crate::prose::Speller;
use crate::store::{self, Error};

pub struct Dictionaries {
    pub all: BTreeMap<String, PathBuf>,
    /// Where the players can put one of their own.
    pub own_folder: PathBuf,
    /// Its name. An empty one is none.
    pub chosen: Option<String>,
    loading: Option<Job<Speller>>,
    pub loaded: Option<Result<Speller, Error>>,
}

impl Dictionaries {
    pub fn find(own_folder: &Path) -> Dictionaries {
        let all = store::dictionaries(own_folder);
        Dictionaries { all, own_folder: own_folder.into(), chosen: None, loading: None, loaded: None }
    }

    /// The one for the system's language, or failing that for the game's.
    fn usual(&self) -> &str {
        let locale = std::env::var("LANG").unwrap_or_default();
        let locale = locale.split('.').next().unwrap_or_default();
        let starts = [locale, &locale[..locale.find('_').map_or(0, |at| at + 1)], "en_GB", "en"];
        let starting = |start: &str| self.all.keys().find(|name| start.len() > 1 && name.starts_with(start));
        starts.into_iter().find_map(starting).map_or("", |name| name)
    }

    pub fn speller(&self) -> Option<&Speller> {
        self.loaded.as_ref()?.as_ref().ok()
    }

    pub fn is_loading(&self) -> bool {
        self.loading.is_some()
    }

    /// It says whether the speller has changed.
    pub fn follow(&mut self, ctx: &Context, wanted: Option<&str>) -> bool {
        if self.chosen.is_none() || wanted.is_some_and(|wanted| self.chosen.as_deref() != Some(wanted)) {
            let name = wanted.unwrap_or_else(|| self.usual()).to_owned();
            self.loading =
                self.all.get(&name).cloned().map(|path| Job::start(ctx, move || store::read_dictionary(&path)));
            (self.chosen, self.loaded) = (Some(name), None);
            return true;
        }
        Job::finished(&mut self.loading).map(|outcome| self.loaded = Some(outcome)).is_some()
    }
}
