//! Files that are written under a hidden name first, and that Ctrl-C does not leave behind.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

/// The hidden files that exist. Whoever makes, renames or removes one holds the lock meanwhile.
static HIDDEN: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
/// What a shell gives for a program that Ctrl-C has ended.
const INTERRUPTED: i32 = 130;

fn hidden() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    HIDDEN.lock().unwrap_or_else(PoisonError::into_inner)
}

fn clean_up_and_exit() {
    let hidden = hidden();
    for path in hidden.iter() {
        let _ = fs::remove_file(path);
    }
    std::process::exit(INTERRUPTED);
}

/// A complete file beside its target, which is removed again unless it is renamed.
pub(crate) struct Staged {
    path: PathBuf,
    target: PathBuf,
}

impl Staged {
    pub(crate) fn new(
        target: &Path,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<Self> {
        static HANDLER: Once = Once::new();
        // Where no thread can be started for the handler, the file is still worth writing.
        HANDLER.call_once(|| _ = ctrlc::set_handler(clean_up_and_exit));

        let folder = make_folder_of(target)?;
        let (file, path) = {
            let mut hidden = hidden();
            // Created as any file is, it gets the user's usual permissions.
            let made = tempfile::Builder::new()
                .disable_cleanup(true)
                .make_in(folder, |path| File::create_new(path))?;
            let (file, path) = made.into_parts();
            hidden.insert(path.to_path_buf());
            (file, path.to_path_buf())
        };
        let target = target.to_owned();
        let staged = Self { path, target };
        let mut writer = BufWriter::with_capacity(1 << 16, file);
        fill(&mut writer)?;
        writer.into_inner()?.sync_all()?;
        Ok(staged)
    }

    /// Gives the files their names. Ctrl-C waits until all have them. An error comes with the
    /// index of its file.
    pub(crate) fn rename_all(files: &[Self]) -> Result<(), (usize, io::Error)> {
        let mut hidden = hidden();
        for (index, file) in files.iter().enumerate() {
            fs::rename(&file.path, &file.target).map_err(|error| (index, error))?;
            hidden.remove(&file.path);
        }
        Ok(())
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        let mut hidden = hidden();
        if hidden.remove(&self.path) {
            let _ = fs::remove_file(&self.path);
        }
    }
}

pub(super) fn make_folder_of(file: &Path) -> io::Result<&Path> {
    let folder = file.parent().unwrap_or(file);
    fs::create_dir_all(folder)?;
    Ok(folder)
}
