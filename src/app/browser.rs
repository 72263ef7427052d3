//! Chooses a file to open, or a name to save under.

use std::path::{Path, PathBuf};

use eframe::egui::{Key, Ui};

use super::theme::{BODY, SMALL, STRONG, palette};
use super::widgets::{action, alarm, button, dialog_body, dialog_buttons, field, label, pressable, primary, split};

/// A folder with more than this is listed in part. Any name can still be typed.
const MOST_LISTED: usize = 500;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Open,
    /// Whoever writes the file decides whether to warn of one that is there already.
    Write,
    /// An existing file is never replaced.
    Create,
}

pub struct Browser {
    folder: PathBuf,
    purpose: Purpose,
    name: String,
    pub ending: &'static str,
    /// Folders first, each with whether it is a file.
    entries: Vec<(bool, String)>,
    /// The file that the players have been told they would replace.
    warned_of: Option<PathBuf>,
    is_new: bool,
    pub trouble: Option<String>,
}

impl Browser {
    pub fn new(near: &Path, purpose: Purpose, stem: &str, ending: &'static str) -> Browser {
        let near = std::path::absolute(near.join(".")).unwrap_or_default();
        let folder = near.ancestors().find(|folder| folder.is_dir()).unwrap_or(&near).to_owned();
        let name = if stem.is_empty() { String::new() } else { format!("{stem}.{ending}") };
        let (entries, warned_of, trouble) = Default::default();
        let mut browser = Browser { folder, purpose, name, ending, entries, warned_of, is_new: true, trouble };
        browser.list();
        browser
    }

    pub fn set_ending(&mut self, ending: &'static str) {
        let stem = self.name.strip_suffix(&format!(".{}", self.ending)).unwrap_or(&self.name);
        (self.name, self.ending) = (format!("{stem}.{ending}"), ending);
        self.list();
    }

    /// Says that a file is in the way, and offers to replace it.
    pub fn warn_of(&mut self, path: PathBuf) {
        let name = path.file_name().unwrap_or_default().display();
        self.trouble =
            Some(format!("{name} has been edited, or is not an export. Replacing it will lose what it holds."));
        self.warned_of = Some(path);
    }

    /// Whether the button now reads "Replace it".
    pub fn is_replacing(&self) -> bool {
        self.warned_of == Some(self.path())
    }

    fn has_ending(&self, name: &str) -> bool {
        Path::new(name).extension().is_some_and(|found| found.eq_ignore_ascii_case(self.ending))
    }

    fn list(&mut self) {
        let found = std::fs::read_dir(&self.folder);
        self.trouble = found.as_ref().err().map(|error| format!("This folder cannot be read: {error}"));
        let entry = |entry: std::fs::DirEntry| Some((!entry.path().is_dir(), entry.file_name().into_string().ok()?));
        let all = found.into_iter().flatten().flatten().filter_map(entry);
        let wanted = |(is_file, name): &(bool, String)| !name.starts_with('.') && (!is_file || self.has_ending(name));
        let mut entries: Vec<_> = all.filter(wanted).take(MOST_LISTED).collect();
        entries.sort_by_cached_key(|(is_file, name)| (*is_file, name.to_lowercase()));
        self.entries = entries;
    }

    fn enter(&mut self, folder: PathBuf) {
        self.folder = folder;
        self.list();
    }

    /// The listing, the name and the buttons. It gives the chosen path, or `Some(None)` for "Cancel".
    /// `above` is the height of the dialog's other parts.
    pub fn show(&mut self, ui: &mut Ui, verb: &str, above: f32) -> Option<Option<PathBuf>> {
        let here = self.folder.display().to_string();
        let goes_up =
            split(ui, 22.0, |ui| _ = label(ui, STRONG.rows(1), &here), |ui| action(ui, "↑ Up a folder").clicked());
        if let Some(parent) = self.folder.parent().filter(|_| goes_up) {
            self.enter(parent.to_owned());
        }
        let mut chosen = false;
        match self.listing(ui, above) {
            Some((false, name)) => self.enter(self.folder.join(name)),
            Some((true, name)) => (self.name, chosen) = (name, self.purpose == Purpose::Open),
            None => {}
        }
        let typed = field(ui, &mut self.name, "File name", "A file’s name, or its whole path", f32::INFINITY);
        if std::mem::take(&mut self.is_new) {
            typed.request_focus();
        }
        if typed.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            chosen = true;
            typed.request_focus();
        }
        if let Some(trouble) = &self.trouble {
            alarm(ui, trouble);
        }
        let verb = if self.is_replacing() { "Replace it" } else { verb };
        let (pressed, cancelled) =
            dialog_buttons(ui, |ui| (primary(ui, verb).clicked(), button(ui, "Cancel").clicked()));
        match chosen || pressed {
            _ if cancelled => Some(None),
            true => self.choose().map(Some),
            false => None,
        }
    }

    fn listing(&self, ui: &mut Ui, above: f32) -> Option<(bool, String)> {
        let mut pressed = None;
        dialog_body(ui, 240.0, above + 190.0, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            if self.entries.is_empty() {
                label(ui, SMALL, &format!("There are no folders or .{} files here.", self.ending));
            }
            for (is_file, name) in &self.entries {
                let (look, mark) = if *is_file { (BODY, "") } else { (BODY.coloured(palette(ui).link), "/") };
                let row = pressable(ui, name, false, |ui| _ = label(ui, look.rows(1), &format!("{name}{mark}")));
                pressed = row.clicked().then(|| (*is_file, name.clone())).or(pressed.take());
            }
        });
        pressed
    }

    fn path(&self) -> PathBuf {
        let (name, home) = (self.name.trim(), std::env::home_dir());
        let path =
            name.strip_prefix("~/").zip(home).map_or_else(|| self.folder.join(name), |(rest, home)| home.join(rest));
        if self.has_ending(name) || path.is_dir() || self.purpose == Purpose::Open && path.exists() {
            return path;
        }
        path.with_added_extension(self.ending)
    }

    fn choose(&mut self) -> Option<PathBuf> {
        let path = self.path();
        if path.is_dir() {
            self.name.clear();
            self.enter(path);
            return None;
        }
        self.trouble = match (self.purpose, path.exists()) {
            (Purpose::Open, false) => Some("There is no file of that name.".into()),
            (Purpose::Create, true) => Some("There is a file of that name already. Choose another.".into()),
            _ => None,
        };
        self.trouble.is_none().then_some(path)
    }
}
