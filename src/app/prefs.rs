//! What the app remembers between runs, apart from the stories themselves.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::store;

const MOST_RECENT: usize = 8;

/// Where the app keeps things.
#[derive(Clone)]
pub struct Folders {
    pub settings: PathBuf,
    /// Where new stories go.
    pub stories: PathBuf,
}

impl Folders {
    pub fn of_user() -> Folders {
        let settings = store::app_folder();
        let documents = directories::UserDirs::new().and_then(|dirs| Some(dirs.document_dir()?.join("Talesift")));
        Folders { stories: documents.unwrap_or_else(|| settings.join("stories")), settings }
    }

    pub(super) fn exports(&self) -> store::Exports {
        store::Exports::kept_in(&self.settings)
    }

    pub(super) fn dictionaries(&self) -> PathBuf {
        self.settings.join("dictionaries")
    }

    pub(super) fn worlds(&self) -> PathBuf {
        self.stories.join("Worlds")
    }

    pub(super) fn draft_of_world(&self) -> PathBuf {
        self.settings.join("world-draft.json")
    }

    fn settings_file(&self) -> PathBuf {
        self.settings.join("settings.json")
    }
}

/// A title as the start of a file's name, on any platform.
pub fn file_stem(title: &str) -> String {
    let allowed = title.chars().filter(|&c| !c.is_control() && !r#"/\:*?"<>|"#.contains(c));
    match allowed.take(60).collect::<String>().trim_matches([' ', '.']) {
        "" => "Story".into(),
        stem => stem.into(),
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shade {
    #[default]
    System,
    Light,
    Dark,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Prefs {
    /// Latest first.
    pub recent: Vec<PathBuf>,
    pub players: Vec<String>,
    pub theme: Shade,
    /// The size of text, in per cent.
    pub size: u32,
    /// The hints that are not to be shown again.
    pub learned: BTreeSet<Hint>,
    /// With none, that of the system's language. An empty name turns the spelling check off.
    pub dictionary: Option<String>,
    /// The topics that new stories avoid.
    pub avoided: Vec<String>,
    /// A language model's address and name. Its key is never kept.
    pub model_url: String,
    pub model: String,
}

impl Default for Prefs {
    fn default() -> Prefs {
        let (recent, players, learned, dictionary, avoided, model_url, model) = Default::default();
        Prefs { recent, players, theme: Shade::System, size: 100, learned, dictionary, avoided, model_url, model }
    }
}

impl Prefs {
    pub const SIZES: [u32; 10] = [80, 90, 100, 110, 125, 150, 175, 200, 250, 300];

    /// Settings that are missing or unreadable are no reason not to play.
    pub fn load(folders: &Folders) -> Prefs {
        let text = store::read_source(&folders.settings_file()).unwrap_or_default();
        let prefs: Prefs = serde_json::from_str(&text).unwrap_or_default();
        Prefs { size: if Prefs::SIZES.contains(&prefs.size) { prefs.size } else { 100 }, ..prefs }
    }

    pub fn save(&self, folders: &Folders) -> Result<(), store::Error> {
        std::fs::create_dir_all(&folders.settings).map_err(|error| store::Error::at(&folders.settings, error))?;
        let text = serde_json::to_vec_pretty(self).map_err(|error| store::Error(error.to_string()))?;
        store::write_document(&folders.settings_file(), &text)
    }

    pub fn remember(&mut self, story: &Path) {
        // JSON cannot hold a path that is not Unicode.
        let Some(story) = std::path::absolute(story).ok().filter(|path| path.to_str().is_some()) else { return };
        self.recent.retain(|known| *known != story);
        self.recent.insert(0, story);
        self.recent.truncate(MOST_RECENT);
    }
}

/// A hint of the first story, which is shown until it has been learned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Hint {
    Scene,
    Pick,
    Write,
    Links,
    Goals,
}
