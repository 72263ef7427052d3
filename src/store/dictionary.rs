//! Finds and reads the Hunspell dictionaries that are on this computer.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;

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

/// The encoding that an `.aff` file states in `SET`. Hunspell's default is ISO 8859-1.
fn stated_encoding(affixes: &[u8]) -> Result<&'static Encoding, String> {
    let text = String::from_utf8_lossy(affixes);
    let stated = |line: &str| line.strip_prefix("SET")?.split_whitespace().next().map(String::from);
    let name = text.trim_start_matches('\u{feff}').lines().find_map(stated).unwrap_or_else(|| "ISO8859-1".into());
    let label = name.trim_start_matches("microsoft-").trim_end_matches("-2533").replace("TIS620", "TIS-620");
    Encoding::for_label(label.as_bytes()).ok_or_else(|| format!("its encoding, {name}, is not known"))
}

pub fn read_dictionary(stems: &Path) -> Result<Speller, Error> {
    let unreadable = |path: &Path, cause: String| {
        Error::at(path, format!("this dictionary cannot be read, so spelling is not checked: {cause}"))
    };
    let read = |path: &Path| std::fs::read(path).map_err(|error| unreadable(path, error.to_string()));
    let (affixes, words) = (read(&stems.with_extension("aff"))?, read(stems)?);
    let encoding = stated_encoding(&affixes).map_err(|cause| unreadable(stems, cause))?;
    Speller::new(&encoding.decode(&affixes).0, &encoding.decode(&words).0).map_err(|cause| unreadable(stems, cause))
}
