//! Keeps the dictionary that the story and the settings ask for loaded.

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
    locale: String,
    loading: Option<Job<Speller>>,
    pub loaded: Option<Result<Speller, Error>>,
}

/// Norwegian's dictionaries go by its two written forms, of which Bokmål is the usual one.
fn language_of(name: &str) -> &str {
    match name.split(['-', '_']).next().unwrap_or_default() {
        "no" => "nb",
        language => language,
    }
}

impl Dictionaries {
    pub fn find(own_folder: &Path) -> Dictionaries {
        let all = store::dictionaries(own_folder);
        Dictionaries {
            all,
            own_folder: own_folder.into(),
            chosen: None,
            locale: std::env::var("LANG").unwrap_or_default(),
            loading: None,
            loaded: None,
        }
    }

    /// The one for a language such as `pt-BR` or `pt_BR`, or else for the nearest kind of it.
    fn of_language(&self, tag: &str) -> Option<&str> {
        let (whole, language) = (tag.replace('-', "_"), language_of(tag));
        let home = if language == "en" { "en_GB".into() } else { format!("{language}_{}", language.to_uppercase()) };
        let exact = [whole, home].into_iter().find_map(|name| self.all.get_key_value(&name)).map(|found| found.0);
        exact.or_else(|| self.all.keys().find(|name| language_of(name) == language)).map(String::as_str)
    }

    /// The story's language decides, if it has stated one; then the settings, the system's language and the game's.
    fn fitting<'a>(&'a self, preferred: Option<&'a str>, language: Option<&str>) -> &'a str {
        let serves = |name: &&str| {
            name.is_empty() || language.is_none_or(|tag| !tag.contains('-') && language_of(name) == language_of(tag))
        };
        let usual = || self.of_language(self.locale.split('.').next()?).or_else(|| self.of_language("en"));
        let kin = || preferred.filter(|name| Some(language_of(name)) == language.map(language_of));
        preferred
            .filter(serves)
            .or_else(|| language.map_or_else(usual, |tag| self.of_language(tag)))
            .or_else(kin)
            .unwrap_or_default()
    }

    pub fn speller(&self) -> Option<&Speller> {
        self.loaded.as_ref()?.as_ref().ok()
    }

    pub fn is_loading(&self) -> bool {
        self.loading.is_some()
    }

    /// It says whether the speller has changed.
    pub fn follow(&mut self, ctx: &Context, preferred: Option<&str>, language: Option<&str>) -> bool {
        let name = self.fitting(preferred, language);
        if self.chosen.as_deref() != Some(name) {
            let name = name.to_owned();
            self.loading =
                self.all.get(&name).cloned().map(|path| Job::start(ctx, move || store::read_dictionary(&path)));
            (self.chosen, self.loaded) = (Some(name), None);
            return true;
        }
        Job::finished(&mut self.loading).map(|outcome| self.loaded = Some(outcome)).is_some()
    }
}
