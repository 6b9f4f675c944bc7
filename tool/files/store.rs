//! The hidden folder in which writes are recorded, in a scenery's root or a folder of copies.
//!
//! | In it | What |
//! |---|---|
//! | `lock` | Held by one command that writes, or by any number that read. |
//! | `draft/` | A write that is being prepared or thrown away. No file depends on it. |
//! | `pending/` | A write whose files are being replaced. |
//! | `history/N/` | A finished write that can be taken back. |
//! | `copies.json` | What each copy was made from. |
//!
//! The folder of a write holds `write.json`, and its files as they were in `before/` and `after/`.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::paths::{has_scenery_name, real_path};
use super::staging::bytes_of;
use crate::messages::{Message, message};
use crate::support::failure::{Failure, Outcome};

pub(super) const STORE: &str = ".maszyna-track";
/// The version of all that a store holds.
const FORMAT: u32 = 1;

/// Who made a write.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Label {
    pub(super) command: String,
    /// The files on its command line, from the root.
    pub(super) scenery: Vec<String>,
    /// The write that it takes back.
    pub(super) undoes: Option<u64>,
    /// It writes copies, which need no history and are never written through a hard link.
    pub(super) is_of_copies: bool,
}

/// What a write does to one file. `None` stands for no file.
pub(super) struct Change {
    /// The path from the store's home.
    pub(super) name: PathBuf,
    pub(super) before: Option<Vec<u8>>,
    pub(super) after: Option<Vec<u8>>,
}

/// The folder of one write.
pub(super) struct Record(pub(super) PathBuf);

impl Record {
    pub(super) fn label_path(&self) -> PathBuf {
        self.0.join("write.json")
    }

    pub(super) fn sides(&self) -> [PathBuf; 2] {
        ["before", "after"].map(|side| self.0.join(side))
    }

    pub(super) fn label(&self) -> Outcome<Label> {
        let path = self.label_path();
        let missing = || unreadable(&path, io::Error::from(io::ErrorKind::NotFound));
        from_json(&path, &read(&path)?.ok_or_else(missing)?)
    }

    pub(super) fn names(&self) -> Outcome<BTreeSet<PathBuf>> {
        let mut names = BTreeSet::new();
        for side in self.sides().iter().filter(|side| side.is_dir()) {
            list(side, Path::new(""), &mut names).map_err(|error| unreadable(side, error))?;
        }
        Ok(names)
    }

    pub(super) fn changes(&self) -> Outcome<Vec<Change>> {
        let change = |name: PathBuf| {
            let [before, after] = self.sides().map(|side| read(&side.join(&name)));
            let (before, after) = (before?, after?);
            Ok(Change {
                name,
                before,
                after,
            })
        };
        self.names()?.into_iter().map(change).collect()
    }
}

fn list(top: &Path, folder: &Path, names: &mut BTreeSet<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(top.join(folder))? {
        let entry = entry?;
        let name = folder.join(entry.file_name());
        match entry.file_type()?.is_dir() {
            true => list(top, &name, names)?,
            false => _ = names.insert(name),
        }
    }
    Ok(())
}

pub(super) struct Store {
    /// The folder that holds the store, and the files that it is about.
    pub(super) home: PathBuf,
}

impl Store {
    pub(super) fn of(home: &Path) -> Self {
        let home = home.to_owned();
        Self { home }
    }

    pub(super) fn path(&self) -> PathBuf {
        self.home.join(STORE)
    }

    pub(super) fn draft(&self) -> Record {
        Record(self.path().join("draft"))
    }

    pub(super) fn pending(&self) -> Record {
        Record(self.path().join("pending"))
    }

    pub(super) fn finished(&self, number: u64) -> Record {
        Record(self.path().join("history").join(number.to_string()))
    }

    /// Of the finished writes, from the oldest.
    pub(super) fn numbers(&self) -> BTreeSet<u64> {
        let entries = fs::read_dir(self.path().join("history"))
            .into_iter()
            .flatten();
        let numbers = entries.map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
        numbers.flatten().collect()
    }

    /// Makes the store if need be. The file is not yet locked.
    pub(super) fn lock_file(&self) -> io::Result<File> {
        let folder = self.path();
        if !folder.is_dir() {
            fs::create_dir_all(&folder)?;
            fs::write(folder.join(".gitignore"), "*\n")?;
        }
        let lock = folder.join("lock");
        let mut options = File::options();
        let writable = options.read(true).append(true).create(true).open(&lock);
        writable.or_else(|error| File::open(&lock).map_err(|_| error))
    }

    /// The real path of a file. A store may come with a downloaded scenery, so no link in that
    /// leads a write out of the home to anything but a scenery's file.
    pub(super) fn target(&self, name: &Path) -> Outcome<PathBuf> {
        let shown = self.home.join(name);
        let real = real_path(&shown)?;
        match real.starts_with(real_path(&self.home)?) || has_scenery_name(&real) {
            true => Ok(real),
            false => Err(Failure::writing(&shown, message!("link-leads-out"))),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    format: u32,
    #[serde(flatten)]
    content: T,
}

pub(super) fn to_json(content: &impl Serialize) -> Vec<u8> {
    let format = FORMAT;
    serde_json::to_vec_pretty(&Versioned { format, content }).expect("all keys are text")
}

pub(super) fn from_json<T: DeserializeOwned>(path: &Path, bytes: &[u8]) -> Outcome<T> {
    let damaged = |_| unreadable(path, message!("record-is-damaged"));
    let any: Versioned<serde_json::Value> = serde_json::from_slice(bytes).map_err(damaged)?;
    if any.format > FORMAT {
        return Err(unreadable(path, message!("record-is-newer")));
    }
    T::deserialize(any.content).map_err(damaged)
}

/// `None` if there is no such file.
pub(super) fn read(path: &Path) -> Outcome<Option<Vec<u8>>> {
    bytes_of(path).map_err(|error| unreadable(path, error))
}

fn unreadable(path: &Path, cause: impl Into<Message>) -> Failure {
    let (path, cause) = (path.display(), cause.into());
    Failure::Failed(message!("cannot-read", path, cause))
}
