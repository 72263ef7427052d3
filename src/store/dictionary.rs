//! Finds and reads the Hunspell dictionaries that are on this computer.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::Error;
use crate::prose::Speller;

const SYSTEM_FOLDERS: [&str; 5] = [
    "/usr/share/myspell",
    "/usr/share/myspell/dicts",
    "/usr/share/hunspell",
    "/usr/local/share/hunspell",
    "/Library/Spelling",
];

/// Each dictionary's `.dic` file, by its name, such as `en_GB`. Those in `own` take the place of the system's.
pub fn dictionaries(own: &Path) -> BTreeMap<String, PathBuf> {
    let mut folders = Vec::from(SYSTEM_FOLDERS.map(PathBuf::from));
    folders.extend(std::env::home_dir().map(|home| home.join("Library/Spelling")));
    folders.extend(std::env::var_os("DICPATH").iter().flat_map(std::env::split_paths).chain([own.into()]));
    let files = folders.iter().flat_map(std::fs::read_dir).flatten().flatten().map(|entry| entry.path());
    let whole =
        |path: &PathBuf| path.extension().is_some_and(|ending| ending == "dic") && path.with_extension("aff").exists();
    files.filter(whole).filter_map(|path| Some((path.file_stem()?.to_str()?.to_owned(), path))).collect()
}

pub fn read_dictionary(stems: &Path) -> Result<Speller, Error> {
    let read = |path: &Path| {
        std::fs::read_to_string(path).map_err(|error| Error::at(path, format!("cannot read this dictionary: {error}")))
    };
    Speller::new(&read(&stems.with_extension("aff"))?, &read(stems)?).map_err(|cause| Error::at(stems, cause))
}
