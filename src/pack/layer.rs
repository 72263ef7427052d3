//! A pack as text: the files of one layer, wherever they came from.

use std::path::Path;

use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};

use crate::sift::diagnostic::Report;
use crate::sift::lang::form::{self, Form};

/// The version of the pack format that this program reads.
pub const FORMAT: i64 = 1;

static BUILT_IN: [Dir; 3] = [
    include_dir!("$CARGO_MANIFEST_DIR/rules"),
    include_dir!("$CARGO_MANIFEST_DIR/actions"),
    include_dir!("$CARGO_MANIFEST_DIR/scenarios"),
];

static STARTER: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/starter");

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Layer {
    /// What messages put before each file's path. It is not stored, so a story names no folder of its maker's.
    #[serde(skip)]
    pub origin: String,
    /// Each file's path, such as `actions/gossip.ron`, and its text, in order of path.
    pub files: Vec<(String, String)>,
}

impl Layer {
    /// A pack's folders, and the ending of the files that are read in each.
    pub const FOLDERS: [(&str, &str); 3] = [("rules", "sift"), ("actions", "ron"), ("scenarios", "ron")];

    pub fn built_in() -> Layer {
        Layer::compiled_in(BUILT_IN.iter())
    }

    /// The small pack that a designer starts from.
    pub fn starter() -> Layer {
        Layer::compiled_in(Layer::FOLDERS.iter().filter_map(|(folder, _)| STARTER.get_dir(folder)))
    }

    fn compiled_in<'a>(folders: impl Iterator<Item = &'a Dir<'a>>) -> Layer {
        let mut files = Vec::new();
        for (dir, (folder, ending)) in folders.zip(Layer::FOLDERS) {
            collect_files(dir, folder, ending, &mut files);
        }
        files.sort();
        Layer { origin: String::new(), files }
    }

    /// The layers that a story plays with: a designer's, if any, over the built-in one unless it stands alone.
    pub fn stack(designers: &[Layer]) -> Vec<Layer> {
        let built_in = designers.first().is_none_or(Layer::extends_built_in).then(Layer::built_in);
        built_in.into_iter().chain(designers.iter().cloned()).collect()
    }

    fn extends_built_in(&self) -> bool {
        // Whatever is wrong with these files is reported when the stack is loaded.
        let mut report = Report::default();
        self.in_folder("rules").any(|(_, path, text)| {
            let whole = report.add_file(&path, text);
            form::read(whole, &mut report).iter().any(|form| match form.call() {
                Some(("pack", fields)) => fields.iter().filter_map(Form::call).any(|(word, _)| word == "extends"),
                _ => false,
            })
        })
    }

    /// What messages call its files.
    pub(super) fn paths(&self) -> impl Iterator<Item = String> {
        self.files.iter().map(|(path, _)| format!("{}{path}", self.origin))
    }

    /// Each file of one folder, at any depth: its path from there without the ending, the path to show, and its text.
    pub(super) fn in_folder<'a>(&'a self, folder: &'a str) -> impl Iterator<Item = (&'a str, String, &'a str)> {
        self.files.iter().filter_map(move |(path, text)| {
            let (stem, _) = path.strip_prefix(folder)?.strip_prefix('/')?.rsplit_once('.')?;
            Some((stem, format!("{}{path}", self.origin), text.as_str()))
        })
    }
}

/// Adds the files of `dir`, which a pack calls `path`, and those of its subfolders.
fn collect_files(dir: &Dir, path: &str, ending: &str, files: &mut Vec<(String, String)>) {
    let inside = |entry: &Path| format!("{path}/{}", entry.file_name().unwrap_or_default().display());
    for file in dir.files().filter(|file| file.path().extension().is_some_and(|found| found == ending)) {
        files.push((inside(file.path()), file.contents_utf8().unwrap_or_default().into()));
    }
    for subfolder in dir.dirs() {
        collect_files(subfolder, &inside(subfolder.path()), ending, files);
    }
}
