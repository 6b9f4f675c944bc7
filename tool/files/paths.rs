//! Which file a path means, and what it is called within a scenery.

use std::collections::HashSet;
use std::io;
use std::path::{Component, Path, PathBuf};

use maszyna_track::Scenery;
use maszyna_track::scenery::{SourceFile, decode};

use crate::messages::message;
use crate::support::failure::{Failure, Outcome};

/// The settings of `NAME.scn` are in `NAME.track.toml`.
pub(super) const SETTINGS_EXTENSION: &str = "track.toml";

/// The absolute path without links or `..`, of which only the start need exist.
pub(super) fn real_path(path: &Path) -> Outcome<PathBuf> {
    resolve(path).map_err(|error| Failure::writing(path, error))
}

fn resolve(path: &Path) -> io::Result<PathBuf> {
    let mut real = PathBuf::new();
    for part in std::path::absolute(Path::new(".").join(path))?.components() {
        if part == Component::ParentDir {
            real.pop();
            continue;
        }
        real.push(part);
        if !matches!(part, Component::Prefix(_)) && real.symlink_metadata().is_ok() {
            real = real.canonicalize()?;
        }
    }
    Ok(real)
}

/// The real paths of a scenery's files. Text from memory has no root, and none.
pub(super) fn real_paths(
    scenery: &Scenery,
    path: fn(&SourceFile) -> &Path,
) -> Outcome<HashSet<PathBuf>> {
    let on_disk = scenery.files().iter().filter(|_| scenery.root().is_some());
    on_disk.map(|file| real_path(path(file))).collect()
}

/// The path from the root to a file, which a link inside the root may stand for.
pub(super) fn name_in(root: &Path, path: &Path) -> Outcome<PathBuf> {
    let (real_root, real) = (real_path(root)?, real_path(path).unwrap_or_default());
    let only_descends = |name: &&Path| {
        name.components()
            .all(|part| matches!(part, Component::Normal(_)))
    };
    let by_name = path.strip_prefix(root).ok().filter(only_descends);
    let name = real.strip_prefix(&real_root).ok().or(by_name);
    name.map(Path::to_owned).ok_or_else(|| {
        Failure::Failed(message!(
            "file-is-outside-root",
            path = path.display(),
            root = real_root.display()
        ))
    })
}

/// The way from a folder to a path, in a form that stays the same when both move together.
pub(super) fn way_between(folder: &Path, path: &Path) -> Outcome<String> {
    let (folder, path) = (real_path(folder)?, real_path(path)?);
    let shared = folder.iter().zip(&path).take_while(|(a, b)| a == b).count();
    let up = folder.iter().skip(shared).map(|_| "..".as_ref());
    Ok(portable(&PathBuf::from_iter(
        up.chain(path.iter().skip(shared)),
    )))
}

/// A relative path as text that is the same on every system.
pub(super) fn portable(name: &Path) -> String {
    Vec::from_iter(name.iter().map(|part| decode(part.as_encoded_bytes()))).join("/")
}

/// The game's folder `scenery`, if `folder` is that or lies in it.
pub(super) fn game_root(folder: &Path) -> Option<PathBuf> {
    let is_game_root = |folder: &&Path| {
        folder
            .file_name()
            .is_some_and(|name| name.eq_ignore_ascii_case("scenery"))
    };
    let folder = std::path::absolute(Path::new(".").join(folder)).ok()?;
    folder.ancestors().find(is_game_root).map(Path::to_owned)
}

/// Also catches what is not among a scenery's files: its rail profiles, the rest of a random set,
/// graded copies and other sceneries.
pub(super) fn has_scenery_name(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    let name = name.to_string_lossy().to_ascii_lowercase();
    let ends = [".scn", ".scm", ".inc", ".ctr"];
    name.starts_with("railprofile_") || ends.iter().any(|end| name.ends_with(end))
}
