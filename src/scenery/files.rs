//! Finds files whatever their letter case, and loads each once.

use std::ffi::OsString;
use std::fs;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::budget::{Budget, Cost, out_of_memory};
use super::options::ReadOptions;
use super::source::{Mark, Place, SourceFile};
use crate::error::{Error, Result};
use crate::limits::MAX_FILE_BYTES;
use crate::phrase::{Phrase, phrase};
use crate::text::{Text, decode_piece};

/// What a name in an include stands for.
#[derive(Clone)]
pub(super) struct Target {
    pub(super) name: Arc<str>,
    /// The file, or the warning that it is missing.
    pub(super) file: Result<Arc<SourceFile>, usize>,
}

pub(super) struct Files<'a> {
    pub(super) root: Option<PathBuf>,
    pub(super) loaded: Vec<Arc<SourceFile>>,
    /// By the name as written, so that only its first use goes to the disk.
    pub(super) targets: FxHashMap<Box<[u8]>, Target>,
    by_real_path: FxHashMap<PathBuf, usize>,
    /// The entries of each folder that was searched, by their names in lower case.
    listings: FxHashMap<PathBuf, FxHashMap<String, OsString>>,
    /// Whether a file has tracks, by its index, once that was asked.
    has_tracks: FxHashMap<usize, bool>,
    overlays: &'a [PathBuf],
    /// By real path.
    replacements: FxHashMap<PathBuf, &'a [u8]>,
}

impl<'a> Files<'a> {
    pub(super) fn new(root: Option<&Path>, options: &'a ReadOptions) -> Self {
        let replacements = options.replacements.iter();
        Self {
            root: root.map(Path::to_owned),
            loaded: Vec::new(),
            targets: FxHashMap::default(),
            by_real_path: FxHashMap::default(),
            listings: FxHashMap::default(),
            has_tracks: FxHashMap::default(),
            overlays: &options.overlays,
            replacements: replacements
                .map(|(path, bytes)| (real_path(path), &bytes[..]))
                .collect(),
        }
    }

    pub(super) fn place_of(&self, mark: &Mark) -> Place {
        self.loaded[mark.file].place(mark.span.clone())
    }

    /// The indices of the files that some include names.
    pub(super) fn included(&self) -> impl Iterator<Item = usize> {
        let targets = self.targets.values();
        targets.filter_map(|target| Some(target.file.as_ref().ok()?.index()))
    }

    pub(super) fn has_tracks(&mut self, file: &SourceFile) -> bool {
        let is_endtrack = |word: &[u8]| word.eq_ignore_ascii_case(b"endtrack");
        let known = self.has_tracks.entry(file.index());
        *known.or_insert_with(|| file.text().windows(8).any(is_endtrack))
    }

    /// The file that a scenery means by `name`, which is relative to the root. A search takes a
    /// step for each folder in the name, and is paid for.
    pub(super) fn find(&mut self, name: &str, budget: &mut Budget) -> Option<PathBuf> {
        let folders = name.matches(['/', '\\']).count();
        budget.spend(Cost::FileNames, 1 + folders.saturating_mul(folders) / 32)?;
        let mut path = self.root.clone()?;
        // A drive or a stream would take a part out of the folder that it is joined to.
        if cfg!(windows) && name.contains(':') {
            return None;
        }
        for part in name
            .split(['/', '\\'])
            .filter(|part| !matches!(*part, "" | "."))
        {
            let exact = path.join(part);
            path = if exact.exists() {
                exact
            } else {
                let spelling = self.listing(&path)?.get(&part.to_lowercase())?;
                path.join(spelling)
            };
        }
        Some(path)
    }

    fn listing(&mut self, folder: &Path) -> Option<&FxHashMap<String, OsString>> {
        let folder = fs::canonicalize(Path::new(".").join(folder)).ok()?;
        Some(self.listings.entry(folder).or_insert_with_key(|folder| {
            let entries = fs::read_dir(folder).into_iter().flatten().flatten();
            let mut names: Vec<OsString> = entries.map(|entry| entry.file_name()).collect();
            // Of names that differ only in case, the one nearest to lower case always wins.
            names.sort();
            let key = |name: &OsString| match name.to_str() {
                Some(name) => name.to_lowercase(),
                None => decode_piece(name.as_encoded_bytes()).to_lowercase(),
            };
            names.into_iter().map(|name| (key(&name), name)).collect()
        }))
    }

    pub(super) fn load(&mut self, original: &Path, budget: &mut Budget) -> Result<Arc<SourceFile>> {
        let real = real_path(original);
        if let Some(&index) = self.by_real_path.get(&real) {
            return Ok(self.loaded[index].clone());
        }
        let path = self
            .copy_of(original, &real)
            .unwrap_or_else(|| original.to_owned());
        let bytes = match self.replacements.get(&real) {
            Some(bytes) => pay_for_file(&path, bytes.len() as u64, MAX_FILE_BYTES, budget)
                .map(|()| bytes.to_vec())?,
            None => read_file(&path, MAX_FILE_BYTES, budget)?,
        };
        let file = self.keep([path, original.to_owned()], bytes, budget)?;
        self.by_real_path.insert(real, file.index());
        Ok(file)
    }

    /// Takes text in memory as a file.
    pub(super) fn add(
        &mut self,
        path: &Path,
        bytes: Vec<u8>,
        budget: &mut Budget,
    ) -> Result<Arc<SourceFile>> {
        pay_for_file(path, bytes.len() as u64, MAX_FILE_BYTES, budget)?;
        self.keep([path, path].map(Path::to_owned), bytes, budget)
    }

    fn keep(
        &mut self,
        paths: [PathBuf; 2],
        bytes: Vec<u8>,
        budget: &mut Budget,
    ) -> Result<Arc<SourceFile>> {
        let content = Text::new(bytes).map_err(|_| out_of_memory())?;
        if content.is_utf16() {
            budget.try_spend(Cost::Memory, content.bytes().len())?;
        }
        let file = Arc::new(SourceFile::new(self.loaded.len(), paths, content));
        self.loaded.push(file.clone());
        Ok(file)
    }

    /// The copy of a file in the last overlay that has one.
    fn copy_of(&self, original: &Path, real: &Path) -> Option<PathBuf> {
        let root = self.root.as_ref().filter(|_| !self.overlays.is_empty())?;
        // A link in the root may lead out of it, and the copy then has the link's name.
        let by_name = original.strip_prefix(root).ok().filter(|name| {
            name.components()
                .all(|part| matches!(part, Component::Normal(_)))
        });
        let name = real.strip_prefix(real_path(root)).ok().or(by_name)?;
        let mut copies = self.overlays.iter().rev().map(|overlay| overlay.join(name));
        copies.find(|copy| copy.exists())
    }
}

fn real_path(path: &Path) -> PathBuf {
    fs::canonicalize(Path::new(".").join(path)).unwrap_or_else(|_| path.to_owned())
}

/// Reads a regular file, and pays for its memory first. Devices and pipes are refused unopened,
/// as they may never end.
pub(super) fn read_file(path: &Path, limit_bytes: usize, budget: &mut Budget) -> Result<Vec<u8>> {
    let unread = |cause: Phrase| {
        Error::Io(phrase!(
            "cannot-read",
            "cannot read {path}: {cause}",
            path = path.display(),
            cause
        ))
    };
    let failed = |error: io::Error| unread(error.into());
    let metadata = fs::metadata(path).map_err(failed)?;
    if metadata.is_dir() {
        return Err(unread(phrase!("is-folder", "it is a folder")));
    }
    if !metadata.is_file() {
        return Err(Error::Limit(phrase!(
            "is-device",
            "{path} is a device or a pipe, not a regular file",
            path = path.display()
        )));
    }
    pay_for_file(path, metadata.len(), limit_bytes, budget)?;

    let mut options = fs::File::options();
    // Should the file turn into a pipe just now, opening it must not wait.
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::custom_flags(&mut options, libc::O_NONBLOCK);
    let file = options.read(true).open(path).map_err(failed)?;
    let mut bytes = Vec::new();
    let room = bytes.try_reserve_exact(metadata.len() as usize);
    room.map_err(|_| out_of_memory())?;
    let mut capped = file.take(limit_bytes as u64 + 1);
    capped.read_to_end(&mut bytes).map_err(failed)?;
    check_size(path, bytes.len() as u64, limit_bytes)?;
    Ok(bytes)
}

fn pay_for_file(path: &Path, bytes: u64, limit_bytes: usize, budget: &mut Budget) -> Result<()> {
    check_size(path, bytes, limit_bytes)?;
    budget.try_spend(Cost::Memory, bytes as usize)
}

pub(super) fn check_size(path: &Path, bytes: u64, limit_bytes: usize) -> Result<()> {
    if bytes <= limit_bytes as u64 {
        return Ok(());
    }
    Err(Error::Limit(phrase!(
        "file-too-large",
        "{path} has {bytes} bytes, past the limit of {limit} MiB for such a file",
        path = path.display(),
        bytes,
        limit = limit_bytes >> 20
    )))
}
