//! Folders of copies: what each copy was made from, whether it is current, and whether it may go.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use maszyna_track::Scenery;
use serde::{Deserialize, Serialize};

use super::paths::{name_in, portable, real_path, way_between};
use super::store::{Change, STORE, from_json, read, to_json};
use crate::messages::message;
use crate::support::failure::{Failure, Outcome};

/// A run that makes copies.
#[derive(Clone, Serialize, Deserialize)]
struct Maker {
    command: String,
    /// The root and the other folders of copies that it reads, from the folder that it writes.
    folders: Vec<String>,
}

impl Maker {
    fn repeats(&self, earlier: &Self) -> bool {
        let is_read_again = |folder| self.folders.contains(folder);
        self.command == earlier.command && earlier.folders.iter().all(is_read_again)
    }
}

/// What is known of one copy. Texts are known by their checksums.
#[derive(Serialize, Deserialize)]
struct Origin {
    original: String,
    /// The copy in another folder that it was made from.
    beneath: Option<String>,
    written: String,
    /// `None` if it holds more than one run's work.
    maker: Option<Maker>,
}

#[derive(Default, Serialize, Deserialize)]
struct Origins {
    copies: BTreeMap<String, Origin>,
}

impl Origins {
    fn name() -> PathBuf {
        Path::new(STORE).join("copies.json")
    }

    /// With the bytes that they were read from. A folder of release 1.1.0 has none.
    fn of(folder: &Path) -> Outcome<(Self, Option<Vec<u8>>)> {
        let path = folder.join(Self::name());
        let bytes = read(&path)?;
        let origins = bytes.as_ref().map(|bytes| from_json(&path, bytes));
        Ok((origins.transpose()?.unwrap_or_default(), bytes))
    }
}

fn checksum(bytes: &[u8]) -> String {
    format!("{}-{:08x}", bytes.len(), crc32fast::hash(bytes))
}

/// Whether a command has written to this folder, even if it had no file to change.
pub(super) fn is_folder_of_copies(folder: &Path) -> bool {
    folder.join(Origins::name()).exists()
}

/// The copies of a file, from the one that is read downwards, each with the index of its folder.
pub(super) fn layers(overlays: &[PathBuf], name: &Path) -> impl Iterator<Item = (usize, PathBuf)> {
    let copies = overlays.iter().map(move |folder| folder.join(name));
    copies.enumerate().rev().filter(|(_, copy)| copy.exists())
}

/// Refuses a scenery that was read from a copy which hides a later change.
pub(super) fn check_current(scenery: &Scenery, overlays: &[PathBuf]) -> Outcome<()> {
    let origins = overlays.iter().map(|folder| Ok(Origins::of(folder)?.0));
    let origins: Vec<Origins> = origins.collect::<Outcome<_>>()?;
    for file in scenery.files() {
        let Some(root) = scenery
            .root()
            .filter(|_| file.path() != file.original_path())
        else {
            continue;
        };
        let (copy, name) = (file.path(), name_in(root, file.original_path())?);
        let mut layers = layers(overlays, &name);
        let origin = (layers.next()).and_then(|(at, _)| origins[at].copies.get(&portable(&name)));
        let check = |source: &Path, known: Option<[&String; 2]>| {
            let time = |path| fs::metadata(path).and_then(|facts| facts.modified()).ok();
            let now = read(source)?.unwrap_or_default();
            let has_changed = match known {
                Some(known) => !known.contains(&&checksum(&now)),
                None => time(source) > time(copy),
            };
            if !has_changed || now == file.edited([])? {
                return Ok(());
            }
            let (copy, source) = (copy.display(), source.display());
            Err(Failure::Failed(message!("copy-is-stale", copy, source)))
        };
        // An original that the copy was published to holds nothing new.
        let known = origin.map(|origin| [&origin.original, &origin.written]);
        check(file.original_path(), known)?;
        if let Some(origin) = origin
            && let Some(beneath) = &origin.beneath
            && let Some((_, lower)) = layers.next()
        {
            check(&lower, Some([beneath, &origin.written]))?;
        }
    }
    Ok(())
}

/// A file of the scenery, as a command wants it.
pub(super) struct Wanted {
    /// The path from the root.
    pub(super) name: PathBuf,
    /// Where it was read: the original, or a copy.
    pub(super) source: PathBuf,
    pub(super) read: Vec<u8>,
    pub(super) original: Vec<u8>,
    pub(super) new: Vec<u8>,
}

/// The changes that one run makes to a folder of copies.
pub(super) struct Copies<'a> {
    out: &'a Path,
    maker: Maker,
    origins: Origins,
    stored: Option<Vec<u8>>,
    changes: Vec<Change>,
}

impl<'a> Copies<'a> {
    /// `folders` are those that the command reads.
    pub(super) fn new(out: &'a Path, command: &str, folders: &[&Path]) -> Outcome<Self> {
        let ways = folders.iter().map(|folder| way_between(out, folder));
        let mut folders: Vec<String> = ways.collect::<Outcome<_>>()?;
        folders.retain(|way| !way.is_empty());
        let (command, (origins, stored)) = (command.into(), Origins::of(out)?);
        Ok(Self {
            out,
            maker: Maker { command, folders },
            origins,
            stored,
            changes: Vec::new(),
        })
    }

    /// Whether a copy holds nothing but what an earlier run of this command put there.
    fn is_own(&self, key: &str, bytes: &[u8]) -> bool {
        self.origins.copies.get(key).is_some_and(|origin| {
            let is_repeated = |earlier| self.maker.repeats(earlier);
            origin.maker.as_ref().is_some_and(is_repeated) && origin.written == checksum(bytes)
        })
    }

    /// Refuses to write over work that the command has not read.
    pub(super) fn add(&mut self, file: Wanted) -> Outcome<()> {
        let (path, key) = (self.out.join(&file.name), portable(&file.name));
        let was_read = real_path(&file.source)? == real_path(&path)?;
        let before = match was_read {
            true => Some(file.read.clone()),
            false => read(&path)?,
        };
        let is_own = before.as_ref().is_some_and(|old| self.is_own(&key, old));
        let earlier = self.origins.copies.get(&key);
        let holds_work = |old: &Vec<u8>| {
            ![&file.read, &file.original, &file.new].contains(&old)
                && earlier.is_none_or(|origin| origin.original != checksum(old))
        };
        if !is_own && before.as_ref().is_some_and(holds_work) {
            let (path, out) = (path.display(), self.out.display());
            return Err(Failure::Failed(message!("copy-holds-work", path, out)));
        }
        if was_read && file.new == file.read && earlier.is_some() {
            return Ok(());
        }
        let origin = Origin {
            original: checksum(&file.original),
            beneath: match was_read {
                true => earlier.and_then(|origin| origin.beneath.clone()),
                false => (file.read != file.original).then(|| checksum(&file.read)),
            },
            written: checksum(&file.new),
            maker: (is_own || !was_read).then(|| self.maker.clone()),
        };
        self.origins.copies.insert(key, origin);
        self.change(file.name, before, Some(file.new));
        Ok(())
    }

    /// Removes what an earlier run of this command made of a file that now needs no copy.
    pub(super) fn withdraw(&mut self, name: PathBuf) -> Outcome<()> {
        let key = portable(&name);
        if self.origins.copies.contains_key(&key)
            && let Some(old) = read(&self.out.join(&name))?
            && self.is_own(&key, &old)
        {
            self.origins.copies.remove(&key);
            self.change(name, Some(old), None);
        }
        Ok(())
    }

    fn change(&mut self, name: PathBuf, before: Option<Vec<u8>>, after: Option<Vec<u8>>) {
        if before != after {
            self.changes.push(Change {
                name,
                before,
                after,
            });
        }
    }

    /// The record of origins changes together with the copies.
    pub(super) fn into_changes(mut self) -> Vec<Change> {
        let (before, after) = (self.stored.take(), to_json(&self.origins));
        self.change(Origins::name(), before, Some(after));
        self.changes
    }
}
