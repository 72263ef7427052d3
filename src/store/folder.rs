//! A designer's pack in its folder.

use std::path::Path;
use std::sync::Arc;

use super::{Error, read_source};
use crate::pack::{Layer, Pack};

const MOST_FILES: usize = 2000;

/// The text of every file of a pack. Folder names and endings may be in any letter case.
pub fn read_pack(root: &Path) -> Result<Layer, Error> {
    let list = |folder: &Path| -> Result<Vec<(String, std::path::PathBuf)>, Error> {
        let entries =
            std::fs::read_dir(folder).and_then(|entries| entries.take(MOST_FILES + 1).collect::<Result<Vec<_>, _>>());
        let entries = entries.map_err(|error| Error::at(folder, format!("cannot read this folder: {error}")))?;
        if entries.len() > MOST_FILES {
            return Err(Error::at(folder, format!("a pack's folder holds at most {MOST_FILES} files")));
        }
        let named = entries.iter().map(|entry| (entry.file_name().to_string_lossy().into_owned(), entry.path()));
        // Editors and archivers leave hidden files beside the real ones.
        Ok(named.filter(|(name, _)| !name.starts_with('.')).collect())
    };
    let mut files = Vec::new();
    for (found, path) in list(root)? {
        let Some((folder, ending)) = Layer::FOLDERS.into_iter().find(|(folder, _)| found.eq_ignore_ascii_case(folder))
        else {
            continue;
        };
        for (name, path) in list(&path)? {
            if let Some((stem, _)) = name.rsplit_once('.').filter(|(_, found)| found.eq_ignore_ascii_case(ending)) {
                files.push((format!("{folder}/{stem}.{ending}"), read_source(&path)?));
            }
        }
    }
    if files.is_empty() {
        return Err(Error::at(
            root,
            "this folder is no pack: it has no rules/*.sift, actions/*.ron or scenarios/*.ron",
        ));
    }
    files.sort();
    Ok(Layer { origin: root.join("").display().to_string(), files })
}

/// Refuses a folder that has any of a pack's folders with something in it.
pub fn check_vacant(root: &Path) -> Result<(), Error> {
    let is_taken =
        |(folder, _): &(&str, &str)| std::fs::read_dir(root.join(folder)).is_ok_and(|mut files| files.next().is_some());
    if let Some((folder, _)) = Layer::FOLDERS.into_iter().find(is_taken) {
        return Err(Error::at(&root.join(folder), "there are files here already, and a new pack never overwrites"));
    }
    Ok(())
}

/// Writes a new pack, in a folder that has none.
pub fn write_pack(root: &Path, pack: &Layer) -> Result<(), Error> {
    check_vacant(root)?;
    for (path, text) in &pack.files {
        let path = root.join(path);
        let folder = path.parent().unwrap_or(root);
        std::fs::create_dir_all(folder)
            .map_err(|error| Error::at(folder, format!("cannot make this folder: {error}")))?;
        super::write_document(&path, text.as_bytes())?;
    }
    Ok(())
}

/// The checked pack to cast a story with, and the layers that the story must keep.
pub fn load_pack(folder: Option<&Path>) -> Result<(Arc<Pack>, Vec<Layer>), Error> {
    let layers = Vec::from_iter(folder.map(read_pack).transpose()?);
    Ok((Arc::new(Pack::to_play(&layers)?), layers))
}
