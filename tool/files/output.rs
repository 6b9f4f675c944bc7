//! Files that the program writes: whole or not at all, and never over one that it has read.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use maszyna_track::Scenery;
use maszyna_track::scenery::SourceFile;

use super::staging::{Staged, make_folder_of};
use crate::messages::{Message, message};
use crate::support::failure::{Failure, Outcome};

/// A file that is to be written, checked before any work is done.
pub(crate) struct OutputFile {
    shown: PathBuf,
    real: PathBuf,
}

impl OutputFile {
    /// Refuses a file of the scenery, one of the command's other `inputs`, and anything that is
    /// not a plain file.
    pub(crate) fn new(scenery: &Scenery, inputs: &[&Path], path: &Path) -> Outcome<Self> {
        let real = real_path(path)?;
        let is_the_same = |input: &&Path| real_path(input).is_ok_and(|input| input == real);
        let refusal = if path == Path::new("-") {
            message!("not-to-stdout")
        } else if real_paths(scenery, SourceFile::path)?.contains(&real)
            || real_paths(scenery, SourceFile::original_path)?.contains(&real)
        {
            message!("is-scenery-file")
        } else if inputs.iter().any(is_the_same) {
            message!("is-input")
        } else if has_scenery_name(path) || has_scenery_name(&real) {
            message!("looks-like-scenery")
        } else if real.exists() && !real.is_file() {
            message!("is-no-file")
        } else if path.to_string_lossy().ends_with(std::path::is_separator) {
            message!("names-folder")
        } else {
            let shown = path.to_owned();
            return Ok(Self { shown, real });
        };
        Err(refuse(path, refusal))
    }

    /// Also refuses a name that promises another format than `extension`.
    pub(crate) fn of_format(self, extension: &str) -> Outcome<Self> {
        match self.shown.extension() {
            Some(other) if !other.eq_ignore_ascii_case(extension) => {
                Err(refuse(&self.shown, message!("only-format", extension)))
            }
            _ => Ok(self),
        }
    }

    /// The path as the user gave it.
    pub(crate) fn path(&self) -> &Path {
        &self.shown
    }

    /// A file without a name on the same disk, for what is too large to keep in memory.
    pub(crate) fn scratch(&self) -> Outcome<File> {
        let scratch = make_folder_of(&self.real).and_then(tempfile::tempfile_in);
        scratch.map_err(|error| Failure::writing(&self.shown, error))
    }

    /// Replaces the file with what `fill` writes, unless that fails.
    pub(crate) fn write(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome<()> {
        Staged::new(&self.real, fill)
            .and_then(|staged| Staged::rename_all(&[staged]).map_err(|(_, error)| error))
            .map_err(|error| Failure::writing(&self.shown, error))
    }
}

fn refuse(path: &Path, cause: Message) -> Failure {
    let path = path.display();
    Failure::Usage(message!("choose-another-name", path, cause))
}

/// Catches what is not among a scenery's files: its rail profiles, the rest of a random set, graded
/// copies and other sceneries.
fn has_scenery_name(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    let name = name.to_string_lossy().to_ascii_lowercase();
    let ends = [".scn", ".scm", ".inc"];
    name.starts_with("railprofile_") || ends.iter().any(|end| name.ends_with(end))
}

/// The real paths of a scenery's files. Text from memory has no root, and none.
pub(super) fn real_paths(
    scenery: &Scenery,
    path: fn(&SourceFile) -> &Path,
) -> Outcome<HashSet<PathBuf>> {
    let on_disk = scenery.files().iter().filter(|_| scenery.root().is_some());
    on_disk.map(|file| real_path(path(file))).collect()
}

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
