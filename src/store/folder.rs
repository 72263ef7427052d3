//! A designer's pack in its folder.

use std::collections::{BTreeSet, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Error, read_source, world_file};
use crate::pack::{Layer, Pack};

/// In each of a pack's three folders, counting all that is under it.
pub(super) const MOST_FILES: usize = 2000;
pub(super) const DEEPEST_SUBFOLDER: usize = 8;

/// The names and paths in a folder, in order. They are taken from `room`.
fn list(folder: &Path, room: &mut usize) -> Result<Vec<(String, PathBuf)>, Error> {
    let entries = std::fs::read_dir(folder).and_then(|entries| entries.take(*room + 1).collect::<Result<Vec<_>, _>>());
    let entries = entries.map_err(|error| Error::at(folder, format!("cannot read this folder: {error}")))?;
    let too_many = || Error::at(folder, format!("a pack's folder holds at most {MOST_FILES} files"));
    *room = room.checked_sub(entries.len()).ok_or_else(too_many)?;
    let named = entries.iter().map(|entry| (entry.file_name().to_string_lossy().into_owned(), entry.path()));
    let mut named: Vec<_> = named.filter(|(name, _)| !Layer::passes_over(name)).collect();
    named.sort();
    Ok(named)
}

/// Gives a layer the files at any depth under `top`, which the pack at `root` calls `name`.
fn read_tree(root: &Path, top: PathBuf, name: String, layer: &mut Layer) -> Result<(), Error> {
    let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.into());
    // A link may lead back to a folder, and each is read only once.
    let (mut seen, mut room) = (BTreeSet::from([real(root), real(&top)]), MOST_FILES);
    let mut waiting = VecDeque::from([(top, name, 0)]);
    while let Some((folder, within, depth)) = waiting.pop_front() {
        if depth > DEEPEST_SUBFOLDER {
            return Err(Error::at(&folder, format!("a pack's subfolders go at most {DEEPEST_SUBFOLDER} deep")));
        }
        for (name, path) in list(&folder, &mut room)? {
            if !path.is_dir() {
                layer.take(&format!("{within}/{name}"), || read_source(&path))?;
            } else if seen.insert(real(&path)) {
                waiting.push_back((path, format!("{within}/{name}"), depth + 1));
            }
        }
    }
    Ok(())
}

/// The text of every file of a pack, which is a folder or a world's file.
pub fn read_pack(root: &Path) -> Result<Layer, Error> {
    let (mut layer, mut room) = (Layer { origin: root.join("").display().to_string(), ..Layer::default() }, MOST_FILES);
    if root.is_file() {
        world_file::read(root, &mut layer)?;
    } else {
        for (name, path) in list(root, &mut room)? {
            if !path.is_dir() {
                layer.take(&name, || read_source(&path))?;
            } else if Layer::folder_like(&name).is_some() {
                read_tree(root, path, name, &mut layer)?;
            }
        }
    }
    if layer.files.is_empty() {
        let stray = layer.strays.first().map(|(path, mend)| format!("; as for {path}, {mend}")).unwrap_or_default();
        let what = if root.is_file() { "file" } else { "folder" };
        return Err(Error::at(
            root,
            format!("this {what} is no pack: it has no rules/*.sift, actions/*.ron or scenarios/*.ron{stray}"),
        ));
    }
    layer.files.sort();
    Ok(layer)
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
