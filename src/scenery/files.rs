//! Finds files whatever their letter case, and loads each once.

use std::ffi::OsString;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::SourceFile;
use super::budget::{Allowance, out_of_memory};
use crate::error::{Error, Result};
use crate::limits::MAX_FILE_BYTES;
use crate::text::{Text, decode_unknown};

#[derive(Default)]
pub(super) struct Files {
    pub(super) root: Option<PathBuf>,
    pub(super) loaded: Vec<Arc<SourceFile>>,
    by_real_path: FxHashMap<PathBuf, usize>,
    /// The entries of each folder that was searched, by their names in lower case.
    listings: FxHashMap<PathBuf, FxHashMap<String, OsString>>,
}

impl Files {
    pub(super) fn new(root: Option<&Path>) -> Self {
        Self {
            root: root.map(Path::to_owned),
            ..Self::default()
        }
    }

    /// The file that a scenery means by `name`, which is relative to the root.
    pub(super) fn find(&mut self, name: &str) -> Option<PathBuf> {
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
                None => decode_unknown(name.as_encoded_bytes()).to_lowercase(),
            };
            names.into_iter().map(|name| (key(&name), name)).collect()
        }))
    }

    pub(super) fn load(&mut self, path: &Path, memory: &mut Allowance) -> Result<Arc<SourceFile>> {
        let real_path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        if let Some(&index) = self.by_real_path.get(&real_path) {
            return Ok(self.loaded[index].clone());
        }
        let file = self.add(path, read_file(path, MAX_FILE_BYTES)?, memory)?;
        self.by_real_path.insert(real_path, file.index());
        Ok(file)
    }

    pub(super) fn add(
        &mut self,
        path: &Path,
        bytes: Vec<u8>,
        memory: &mut Allowance,
    ) -> Result<Arc<SourceFile>> {
        check_size(path, bytes.len() as u64, MAX_FILE_BYTES)?;
        let content = Text::new(bytes);
        memory.spend(content.held_bytes())?;
        let file = Arc::new(SourceFile::new(self.loaded.len(), path.to_owned(), content));
        self.loaded.push(file.clone());
        Ok(file)
    }
}

/// Reads a regular file. Devices and pipes are refused unopened, as they may never end.
pub(super) fn read_file(path: &Path, limit_bytes: usize) -> Result<Vec<u8>> {
    let shown = path.display();
    let failed = |error: io::Error| Error::Io(format!("cannot read {shown}: {error}"));
    let metadata = fs::metadata(path).map_err(failed)?;
    if metadata.is_dir() {
        return Err(Error::Io(format!("cannot read {shown}: it is a folder")));
    }
    if !metadata.is_file() {
        return Err(Error::Limit(format!(
            "{shown} is a device or a pipe, not a regular file"
        )));
    }
    check_size(path, metadata.len(), limit_bytes)?;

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

pub(super) fn check_size(path: &Path, bytes: u64, limit_bytes: usize) -> Result<()> {
    if bytes <= limit_bytes as u64 {
        return Ok(());
    }
    Err(Error::Limit(format!(
        "{} has {bytes} bytes, past the limit of {} MiB for such a file",
        path.display(),
        limit_bytes >> 20
    )))
}
