//! Writes the edited copies. No original is ever written, and no copy is ever half written.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use maszyna_track::Scenery;
use maszyna_track::scenery::SourceFile;

use super::output::{real_path, real_paths};
use super::staging::Staged;
use crate::messages::message;
use crate::support::failure::{Failure, Outcome};

/// Where each copy goes, checked before any work is done.
pub(crate) struct Copies {
    /// The index of the original, the copy's path as the user knows it, and the real one.
    targets: Vec<(usize, PathBuf, PathBuf)>,
}

impl Copies {
    /// Copies are made of the files that hold tracks or include one that does, of those that were
    /// read from a folder of copies, and of the `others`.
    pub(crate) fn new(scenery: &Scenery, others: &[usize], out: &Path) -> Outcome<Self> {
        let real_out = real_path(out)?;
        let root = scenery.root();
        let real_root = root.map(real_path).transpose()?;
        let is_in_root = |path: &Path| {
            real_root
                .as_ref()
                .is_some_and(|root| path.starts_with(root))
        };
        if let Some(real_root) = real_root.as_ref().filter(|_| is_in_root(&real_out)) {
            return Err(Failure::Usage(message!(
                "out-is-in-root",
                out = out.display(),
                root = real_root.display()
            )));
        }
        let originals = real_paths(scenery, SourceFile::original_path)?;
        let files = scenery.files();
        let overlaid = (0..files.len()).filter(|&at| files[at].path() != files[at].original_path());
        let mut wanted: BTreeSet<usize> = scenery.files_with_tracks().chain(overlaid).collect();
        wanted.extend(others);

        let mut targets = Vec::new();
        for index in wanted {
            let path = files[index].original_path();
            let name = match root.zip(real_root.as_deref()) {
                Some((root, real_root)) => name_in_root(path, root, real_root)?,
                None => path.to_owned(),
            };
            let shown = out.join(&name);
            let target = real_path(&shown)?;
            let refusal = if originals.contains(&target) || is_in_root(&target) {
                message!("would-touch-original")
            } else if !target.starts_with(&real_out) {
                message!("link-leads-out")
            } else if target.exists() && !target.is_file() {
                message!("is-no-file")
            } else {
                targets.push((index, shown, target));
                continue;
            };
            return Err(Failure::writing(&shown, refusal));
        }
        Ok(Self { targets })
    }

    /// Writes all copies under other names first, so that a full disk leaves every old one as it
    /// was. Renaming then also replaces a hard link to an original, never what it holds.
    ///
    /// `bytes` gives the content for the scenery's file with an index. Returns how many there are.
    pub(crate) fn write(
        &self,
        bytes: impl Fn(usize) -> maszyna_track::Result<Vec<u8>>,
    ) -> Outcome<usize> {
        let mut staged = Vec::new();
        for (index, shown, target) in &self.targets {
            let bytes = bytes(*index)?;
            let file = Staged::new(target, |file| file.write_all(&bytes));
            staged.push(file.map_err(|error| Failure::writing(shown, error))?);
        }
        Staged::rename_all(&staged)
            .map_err(|(index, error)| Failure::writing(&self.targets[index].1, error))?;
        Ok(staged.len())
    }
}

/// The path from the root to a file, which a link inside the root may stand for.
fn name_in_root(path: &Path, root: &Path, real_root: &Path) -> Outcome<PathBuf> {
    let real = real_path(path).ok();
    let by_disk = real
        .as_ref()
        .and_then(|real| real.strip_prefix(real_root).ok());
    let only_descends = |name: &&Path| {
        name.components()
            .all(|part| matches!(part, Component::Normal(_)))
    };
    let name = by_disk.or(path.strip_prefix(root).ok().filter(only_descends));
    name.map(Path::to_owned).ok_or_else(|| {
        Failure::Failed(message!(
            "file-is-outside-root",
            path = path.display(),
            root = real_root.display()
        ))
    })
}
