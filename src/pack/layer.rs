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
static LAYERED_STARTER: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/starter-layered");

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Layer {
    /// What messages put before each file's path. It is not stored, so a story names no folder of its maker's.
    #[serde(skip)]
    pub origin: String,
    /// Each file's path, such as `actions/gossip.ron`, and its text, in order of path.
    pub files: Vec<(String, String)>,
    /// The files that look meant for it, but are where or what it does not read, each with the mend.
    #[serde(skip)]
    pub strays: Vec<(String, String)>,
}

impl Layer {
    /// A pack's folders, and the ending of the files that are read in each.
    pub const FOLDERS: [(&str, &str); 3] = [("rules", "sift"), ("actions", "ron"), ("scenarios", "ron")];

    pub fn of(files: Vec<(String, String)>) -> Layer {
        Layer { files, ..Layer::default() }
    }

    /// Whether a name is one that editors and archivers leave beside the real files.
    pub fn passes_over(name: &str) -> bool {
        name.starts_with(['.', '~', '#'])
            || name == "__MACOSX"
            || ["~", ".bak", ".orig", ".swp", ".tmp"].iter().any(|end| name.ends_with(end))
    }

    /// The one of a pack's folders that a name is, in any letter case, or is a slip for.
    pub fn folder_like(name: &str) -> Option<(&'static str, &'static str)> {
        Layer::FOLDERS.into_iter().find(|(folder, _)| strsim::osa_distance(folder, &name.to_lowercase()) <= 1)
    }

    /// Reads a file if its path is that of a pack's, in any letter case, and notes it if it is a stray.
    pub fn take<E>(&mut self, path: &str, read: impl FnOnce() -> Result<String, E>) -> Result<(), E> {
        let (top, rest) = path.split_once('/').unwrap_or(("", path));
        let (stem, found) = rest.rsplit_once('.').unwrap_or((rest, ""));
        let (folder, lower) = (Layer::folder_like(top), rest.to_lowercase());
        let has_ending = |ending: &&str| {
            lower.rsplit('/').next().is_some_and(|name| name.split('.').skip(1).any(|part| part == *ending))
        };
        let mend = match (folder, ["sift", "ron"].into_iter().find(has_ending)) {
            (Some((folder, ending)), _) if top.eq_ignore_ascii_case(folder) && found.eq_ignore_ascii_case(ending) => {
                self.files.push((format!("{folder}/{stem}.{ending}"), read()?));
                return Ok(());
            }
            (Some((folder, ending)), Some(meant)) if ending == meant && top.eq_ignore_ascii_case(folder) => {
                format!("take `.{found}` off its name, so that it ends in `.{ending}`")
            }
            (Some((folder, ending)), Some(meant)) if ending == meant => {
                format!("rename the folder `{top}` to `{folder}`")
            }
            (Some((folder, ending)), None)
                if found.is_empty() || found.eq_ignore_ascii_case("txt") && !lower.contains("readme") =>
            {
                format!("only files that end in `.{ending}` are read in `{folder}`")
            }
            (_, Some("sift")) if folder.is_some() || top.is_empty() => "move it into `rules`".into(),
            (_, Some(_)) if folder.is_some() || top.is_empty() => {
                "move it into `actions`, or into `scenarios` if it is one".into()
            }
            _ => return Ok(()),
        };
        self.strays.push((path.into(), mend));
        Ok(())
    }

    pub fn built_in() -> Layer {
        Layer::compiled_in(BUILT_IN.iter())
    }

    /// The small pack that a designer starts from: one that stands alone, or one that lies over the built-in pack.
    pub fn starter(is_layered: bool) -> Layer {
        let starter = if is_layered { &LAYERED_STARTER } else { &STARTER };
        Layer::compiled_in(Layer::FOLDERS.iter().filter_map(|(folder, _)| starter.get_dir(folder)))
    }

    fn compiled_in<'a>(folders: impl Iterator<Item = &'a Dir<'a>>) -> Layer {
        let mut files = Vec::new();
        for (dir, (folder, ending)) in folders.zip(Layer::FOLDERS) {
            collect_files(dir, folder, ending, &mut files);
        }
        files.sort();
        Layer::of(files)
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
        self.files.iter().chain(&self.strays).map(|(path, _)| format!("{}{path}", self.origin))
    }

    /// Each file of one folder, at any depth: its path from there without the ending, the path to show, and its text.
    pub fn in_folder<'a>(&'a self, folder: &'a str) -> impl Iterator<Item = (&'a str, String, &'a str)> {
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
