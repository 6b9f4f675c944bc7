//! Files that the program writes: whole or not at all, and never over one that it has read.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use maszyna_track::Scenery;
use maszyna_track::scenery::SourceFile;

use super::paths::{SETTINGS_EXTENSION, has_scenery_name, real_path, real_paths};
use super::staging::{bytes_of, make_folder_of, replace};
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
    pub(crate) fn new(scenery: &Scenery, inputs: &[PathBuf], path: &Path) -> Outcome<Self> {
        let real = real_path(path)?;
        let is_the_same = |input: &PathBuf| real_path(input).is_ok_and(|input| input == real);
        let refusal = if path == Path::new("-") {
            message!("not-to-stdout")
        } else if real_paths(scenery, SourceFile::path)?.contains(&real)
            || real_paths(scenery, SourceFile::original_path)?.contains(&real)
        {
            message!("is-scenery-file")
        } else if inputs.iter().any(is_the_same) {
            message!("is-input")
        } else if has_scenery_name(path) || has_scenery_name(&real) || has_settings_name(&real) {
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
        replace(&self.real, fill).map_err(|error| Failure::writing(&self.shown, error))
    }

    /// Writes a list that the author is meant to edit. Its last line, a comment, holds a checksum,
    /// so that a list which was edited is never replaced.
    pub(crate) fn write_list(&self, list: &[u8]) -> Outcome<()> {
        let sealed = |list: &[u8]| {
            let seal = format!("# maszyna-track {:08x}\n", crc32fast::hash(list));
            [list, seal.as_bytes()].concat()
        };
        let old = bytes_of(&self.real).map_err(|error| Failure::writing(&self.shown, error))?;
        let old = old.unwrap_or_default();
        let unsealed = &old[..old.len().saturating_sub(sealed(b"").len())];
        if !(old.is_empty() || old == list || old == sealed(unsealed)) {
            return Err(refuse(&self.shown, message!("list-was-edited")));
        }
        self.write(|out| out.write_all(&sealed(list)))
    }
}

fn refuse(path: &Path, cause: Message) -> Failure {
    let path = path.display();
    Failure::Usage(message!("choose-another-name", path, cause))
}

/// Settings are the author's own work, also those of another scenery.
fn has_settings_name(path: &Path) -> bool {
    let name = path.to_string_lossy().to_ascii_lowercase();
    name.ends_with(&format!(".{SETTINGS_EXTENSION}"))
}
