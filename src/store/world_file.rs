//! A world as one file: a ZIP archive of a pack. It is read in memory, and never unpacked.

use std::fs::File;
use std::io::{BufReader, Cursor, Write};
use std::path::{Path, PathBuf};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::folder::{DEEPEST_SUBFOLDER, MOST_FILES};
use super::{Error, load_pack, read_pack, read_text, unused_path, write_new};
use crate::pack::spec::{self, ScenarioSpec};
use crate::pack::{Layer, typeset};

pub const WORLD_ENDING: &str = "taleworld";
/// In bytes, both as a file and unpacked.
const LARGEST: usize = 64 << 20;
const MOST_INSTALLED: usize = 200;

/// Gives a layer the files of an archive. They may be inside one folder, as when a pack's own is zipped.
pub(super) fn read(path: &Path, layer: &mut Layer) -> Result<(), Error> {
    let too_large = || Error::at(path, format!("a world has at most {} MB, in {MOST_FILES} files", LARGEST >> 20));
    let file = File::open(path).map_err(|error| Error::at(path, format!("cannot read this file: {error}")))?;
    if file.metadata().is_ok_and(|file| file.len() > LARGEST as u64) {
        return Err(too_large());
    }
    let unreadable = |error| Error::at(path, format!("this is neither a pack's folder nor a world's file: {error}"));
    let mut archive = ZipArchive::new(BufReader::new(file)).map_err(unreadable)?;
    if archive.len() > MOST_FILES {
        return Err(too_large());
    }
    let mut room = LARGEST;
    for at in 0..archive.len() {
        let entry = archive.by_index(at).map_err(unreadable)?;
        let name = entry.name().map_err(unreadable)?.replace('\\', "/");
        let mut steps: Vec<&str> = name.split('/').filter(|step| *step != ".").collect();
        if name.starts_with('/') || steps.contains(&"..") || steps.len() > DEEPEST_SUBFOLDER + 3 {
            return Err(Error::at(
                path,
                format!("it holds `{}`, which is no place inside a pack", name.escape_debug()),
            ));
        } else if entry.is_dir() || steps.iter().any(|step| Layer::passes_over(step)) {
            continue;
        }
        if steps.len() > 2 && Layer::folder_like(steps[1]).is_some() && Layer::folder_like(steps[0]).is_none() {
            steps.remove(0);
        }
        layer.take(&steps.join("/"), || {
            let text = read_text(entry, &path.join(&name))?;
            room = room.checked_sub(text.len()).ok_or_else(too_large)?;
            Ok::<_, Error>(text)
        })?;
    }
    Ok(())
}

/// A pack as the bytes of a world's file.
pub fn world_bytes(pack: &Layer) -> Result<Vec<u8>, Error> {
    let write = || -> zip::result::ZipResult<Vec<u8>> {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, text) in &pack.files {
            archive.start_file(path, SimpleFileOptions::default())?;
            archive.write_all(text.as_bytes())?;
        }
        Ok(archive.finish()?.into_inner())
    };
    write().map_err(|error| Error(format!("error: this pack cannot be made into one file: {error}")))
}

/// Writes a pack as one new file.
pub fn write_world(path: &Path, pack: &Layer) -> Result<(), Error> {
    write_new(path, &world_bytes(pack)?).map_err(|error| match error.kind() {
        std::io::ErrorKind::AlreadyExists => {
            Error::at(path, "there is a file of this name already, and a world never overwrites")
        }
        _ => Error::at(path, format!("cannot write this file: {error}")),
    })
}

/// One scenario of a pack in the players' folder of worlds.
#[derive(Clone)]
pub struct Installed {
    pub path: PathBuf,
    pub name: String,
    pub spec: ScenarioSpec,
    /// Whether its pack has nothing else but the line that says its format.
    pub is_alone: bool,
}

impl Installed {
    pub fn title(&self) -> String {
        typeset(if self.spec.title.is_empty() { &self.name } else { &self.spec.title })
    }

    /// The latest first. Each is checked only when it is played.
    pub fn all(folder: &Path) -> Vec<Installed> {
        let entries = std::fs::read_dir(folder).into_iter().flatten().flatten().take(MOST_INSTALLED);
        let mut paths: Vec<_> =
            entries.map(|entry| (entry.metadata().and_then(|file| file.modified()).ok(), entry.path())).collect();
        paths.sort_by(|a, b| b.cmp(a));
        let mut all = Vec::new();
        for (path, layer) in paths.into_iter().filter_map(|(_, path)| Some((path.clone(), read_pack(&path).ok()?))) {
            for (stem, _, text) in layer.in_folder("scenarios") {
                let specs =
                    spec::read::<ScenarioSpec>(text).unwrap_or_default().into_iter().filter(|spec| !spec.template);
                let (name, is_alone) = (stem.rsplit('/').next().unwrap_or(stem), layer.files.len() == 2);
                all.extend(specs.map(|spec| Installed { path: path.clone(), name: name.into(), spec, is_alone }));
            }
        }
        all
    }

    /// Checks a pack, and puts a copy of it in the folder of worlds, unless one is there already.
    pub fn add(source: &Path, folder: &Path) -> Result<PathBuf, Error> {
        let (_, layers) = load_pack(Some(source))?;
        if layers[0].in_folder("scenarios").next().is_none() {
            return Err(Error::at(source, "this pack has no scenario of its own; open it with `talesift --pack`"));
        }
        let is_same = |known: &Installed| read_pack(&known.path).is_ok_and(|known| known.files == layers[0].files);
        if let Some(known) = Installed::all(folder).into_iter().find(is_same) {
            return Ok(known.path);
        }
        let name = Path::new(source.file_stem().unwrap_or("World".as_ref())).with_added_extension(WORLD_ENDING);
        let path = unused_path(&folder.join(name));
        write_world(&path, &layers[0]).map(|()| path)
    }
}
