//! One file at a time: it is written under a hidden name, and gets its own only when it is whole.

use std::fs::{self, File};
use std::io::ErrorKind::{AlreadyExists, NotADirectory, NotFound};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::time::Duration;

/// How the name of every hidden file starts.
pub(super) const HIDDEN: &str = ".maszyna-track-";
/// How it ends if no journal knows of the file.
const LOOSE: &str = ".tmp";
/// What a shell gives for a program that Ctrl-C has ended.
const INTERRUPTED: i32 = 130;

/// What Ctrl-C has to mind.
struct Interrupts {
    /// The hidden file in hand. Whoever makes, renames or removes it holds the lock meanwhile.
    loose: Option<PathBuf>,
    are_held: bool,
    is_one_due: bool,
}

static INTERRUPTS: Mutex<Interrupts> = Mutex::new(Interrupts {
    loose: None,
    are_held: false,
    is_one_due: false,
});

fn interrupts() -> MutexGuard<'static, Interrupts> {
    static HANDLER: Once = Once::new();
    // This fails if a signal is ignored, as under nohup, and leaves it so. The other signals then
    // act as a kill does.
    HANDLER.call_once(|| _ = ctrlc::try_set_handler(interrupt));
    INTERRUPTS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn interrupt() {
    let mut interrupts = interrupts();
    interrupts.is_one_due = true;
    if !interrupts.are_held {
        let _ = interrupts.loose.as_ref().map(fs::remove_file);
        std::process::exit(INTERRUPTED);
    }
}

/// Runs work that Ctrl-C must not cut short. The work may ask whether it was pressed, tidy up and
/// fail; then the program ends.
pub(super) fn uninterrupted<T, E>(
    work: impl FnOnce(&dyn Fn() -> bool) -> Result<T, E>,
) -> Result<T, E> {
    let is_due = || interrupts().is_one_due;
    interrupts().are_held = true;
    let result = work(&is_due);
    interrupts().are_held = false;
    if result.is_err() && is_due() {
        interrupt();
    }
    result
}

/// Replaces a file with what `fill` writes, unless that fails.
pub(super) fn replace(
    target: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let folder = make_folder_of(target)?;
    sweep(folder);
    let (file, path) = {
        let mut interrupts = interrupts();
        let mut builder = tempfile::Builder::new();
        let made = (builder.prefix(HIDDEN).suffix(LOOSE)).make_in(folder, |path| {
            let file = create_like(target, path)?;
            // Another command's sweep may have come before the lock. Then a new name is tried.
            match file.lock().is_ok() && !path.exists() {
                true => Err(AlreadyExists.into()),
                false => Ok(file),
            }
        })?;
        interrupts.loose = Some(made.path().to_owned());
        made.into_parts()
    };
    let mut writer = BufWriter::with_capacity(1 << 16, &file);
    fill(&mut writer)?;
    writer.into_inner()?.sync_all()?;
    let mut interrupts = interrupts();
    interrupts.loose = None;
    rename(&path, target)
}

/// Removes the hidden files that killed commands left in a folder. A running one locks its own.
fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        if (name.to_str()).is_some_and(|name| name.starts_with(HIDDEN) && name.ends_with(LOOSE))
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::open(entry.path())
            && file.try_lock_shared().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Writes a new file through to the disk, with the permissions of `model`.
pub(super) fn write_like(model: &Path, path: &Path, bytes: &[u8]) -> io::Result<()> {
    make_folder_of(path)?;
    let mut file = create_like(model, path)?;
    file.write_all(bytes)?;
    file.sync_all()
}

/// Without a `model`, the file gets the user's usual permissions.
fn create_like(model: &Path, path: &Path) -> io::Result<File> {
    let file = File::create_new(path)?;
    if let Ok(model) = fs::metadata(model) {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away, but any member may give it to a group.
            let _ = fchown(&file, Some(model.uid()), None);
            let _ = fchown(&file, None, Some(model.gid()));
        }
        // Some drives have one mode for all files, and refuse to set it.
        if file.metadata()?.permissions() != model.permissions() {
            file.set_permissions(model.permissions())?;
        }
    }
    Ok(file)
}

/// Windows renames nothing that a virus scanner or an indexer has open, so it gets two seconds.
pub(super) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    const DENIED: i32 = 5;
    const IN_USE: i32 = 32;
    let is_writable = || fs::metadata(to).map_or(true, |facts| !facts.permissions().readonly());
    for _ in 0..20 {
        let result = fs::rename(from, to);
        let code = result.as_ref().err().and_then(io::Error::raw_os_error);
        if !(cfg!(windows) && matches!(code, Some(DENIED | IN_USE)) && is_writable()) {
            return result;
        }
        std::thread::sleep(Duration::from_millis(100));
    }
    // Windows mostly says only that access is denied, which would send the user the wrong way.
    Err(io::Error::from_raw_os_error(IN_USE))
}

/// Makes the names in a file's folder outlast a power cut. Windows has no call for that.
pub(super) fn sync_folder_of(file: &Path) {
    if let Some(Ok(folder)) = file.parent().map(File::open) {
        let _ = folder.sync_all();
    }
}

/// Whether a file has hard links, which renaming would leave with its old text.
pub(super) fn has_other_names(path: &Path) -> bool {
    #[cfg(unix)]
    let names = fs::metadata(path).map(|facts| std::os::unix::fs::MetadataExt::nlink(&facts));
    #[cfg(windows)]
    let names = (File::open(path).and_then(winapi_util::file::information))
        .map(|facts| facts.number_of_links());
    names.is_ok_and(|names| names > 1)
}

/// Writes over a file's bytes from the start. A kill may leave it [torn](is_torn).
pub(super) fn overwrite(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::options().write(true).open(path)?;
    file.write_all(bytes)?;
    file.set_len(bytes.len() as u64)?;
    file.sync_all()
}

/// Whether `now` is the start of `new`, and then what is left of `old`.
pub(super) fn is_torn(now: &[u8], old: &[u8], new: &[u8]) -> bool {
    let written = now.iter().zip(new).take_while(|(a, b)| a == b).count();
    now[written..] == old[written.min(old.len())..]
}

/// `None` if there is no such file. A pipe or a device is refused unopened.
pub(super) fn bytes_of(path: &Path) -> io::Result<Option<Vec<u8>>> {
    match fs::metadata(path) {
        Err(error) if matches!(error.kind(), NotFound | NotADirectory) => Ok(None),
        Ok(facts) if !facts.is_file() => Err(AlreadyExists.into()),
        _ => fs::read(path).map(Some),
    }
}

pub(super) fn make_folder_of(file: &Path) -> io::Result<&Path> {
    let folder = file.parent().unwrap_or(file);
    fs::create_dir_all(folder)?;
    Ok(folder)
}
