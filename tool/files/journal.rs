//! Changing several files so that all change or none does: in place, as copies, or back again.
//!
//! 1. Both texts of each file go into the store's `draft`, and the new one also beside the file.
//! 2. `draft` becomes `pending`, and each new file is renamed over the old one.
//! 3. `pending` goes into the history, or is thrown away.
//!
//! After a failure, or in the next command after a kill, a draft is thrown away and a pending write
//! is undone. That needs no more than renaming to be atomic, and may itself be cut short.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::merge::merged;
use super::staging::{
    HIDDEN, has_other_names, is_torn, make_folder_of, overwrite, rename, replace, sync_folder_of,
    uninterrupted, write_like,
};
use super::store::{Change, Label, Record, Store, read, to_json};
use crate::messages::message;
use crate::support::console;
use crate::support::failure::{Failure, Outcome};

/// Keeps other commands from writing in a folder until the result is dropped, and first settles a
/// write that a kill has cut short there.
pub(super) fn hold(home: &Path) -> Outcome<Option<File>> {
    let store = Store::of(home);
    if !store.path().is_dir() {
        return Ok(None);
    }
    // Where nothing can be locked, as on a drive that is only to be read, nothing is written either.
    let lock = store.lock_file().ok();
    let lock = lock.filter(|lock| lock.lock_shared().is_ok());
    if !store.draft().0.exists() && !store.pending().0.exists() {
        return Ok(lock);
    }
    drop(lock);
    Ok(Some(Journal::open(home)?.lock))
}

pub(super) fn changed_meanwhile(path: &Path) -> Failure {
    Failure::Failed(message!("changed-meanwhile", path = path.display()))
}

/// A store that this command alone may write by.
pub(super) struct Journal {
    pub(super) store: Store,
    lock: File,
}

impl Journal {
    /// Waits for the other commands that use the store.
    pub(super) fn open(home: &Path) -> Outcome<Self> {
        let store = Store::of(home);
        let lock = store
            .lock_file()
            .and_then(|lock| lock.lock().map(|()| lock));
        let lock = lock.map_err(|error| Failure::writing(&store.path(), error))?;
        let journal = Self { store, lock };
        let folder = journal.store.path();
        match journal.recover() {
            Ok(None) => {}
            Ok(Some(Side::Before)) => console::note(message!("write-was-undone")),
            Ok(Some(Side::After)) => console::note(message!("write-was-completed")),
            Err(failure) => {
                let (folder, cause) = (folder.display(), failure.into_message());
                return Err(Failure::Failed(message!("write-is-stuck", folder, cause)));
            }
        }
        Ok(journal)
    }

    /// Makes all changes, or none if a file is not as it was `before`.
    pub(super) fn write(&self, label: &Label, changes: &[Change]) -> Outcome<()> {
        uninterrupted(|is_interrupted| {
            let written = (self.prepare(label, changes, is_interrupted))
                .and_then(|()| self.replace_all(label, changes));
            // A failure to recover leaves the journal to the next command.
            match written.is_err().then(|| self.recover()) {
                Some(Ok(Some(Side::After))) => Ok(()),
                _ => written,
            }
        })
    }

    fn prepare(
        &self,
        label: &Label,
        changes: &[Change],
        is_interrupted: &dyn Fn() -> bool,
    ) -> Outcome<()> {
        let draft = self.store.draft();
        for change in changes {
            let (target, failed) = (self.unchanged(change)?, self.failure_of(&change.name));
            // Renaming would replace a file that the user may not write.
            let opened = File::options().write(true).open(&target);
            if opened
                .map(drop)
                .is_err_and(|error| error.kind() == io::ErrorKind::PermissionDenied)
            {
                let shown = self.store.home.join(&change.name);
                return Err(Failure::writing(&shown, message!("is-read-only")));
            }
            let [before, after] = draft.sides().map(|side| side.join(&change.name));
            // The draft gets each name first, so that it knows of every staged file.
            for (path, bytes) in [
                (before, &change.before),
                (after, &change.after),
                (staged(&target, &change.name), &change.after),
            ] {
                if let Some(bytes) = bytes {
                    write_like(&target, &path, bytes).map_err(&failed)?;
                    sync_folder_of(&path);
                }
            }
            if is_interrupted() {
                return Err(failed(io::ErrorKind::Interrupted.into()));
            }
        }
        let path = draft.label_path();
        write_like(&path, &path, &to_json(label))
            .map_err(|error| Failure::writing(&path, error))?;
        sync_folder_of(&path);
        shift(&draft, &self.store.pending())
    }

    fn replace_all(&self, label: &Label, changes: &[Change]) -> Outcome<()> {
        for change in changes {
            // An editor may have saved it just now.
            let target = self.unchanged(change)?;
            let staged = staged(&target, &change.name);
            match &change.after {
                Some(bytes) if keeps_links(label, &target) => {
                    overwrite(&target, bytes).and_then(|()| fs::remove_file(&staged))
                }
                Some(_) => rename(&staged, &target),
                None => fs::remove_file(&target),
            }
            .map_err(self.failure_of(&change.name))?;
            sync_folder_of(&target);
        }
        self.finish(label)
    }

    fn finish(&self, label: &Label) -> Outcome<()> {
        let pending = self.store.pending();
        if label.is_of_copies {
            shift(&pending, &self.store.draft())?;
            // The write is made. What cannot be cleared now is left to the next command.
            let _ = self.clear_draft();
            return Ok(());
        }
        let last = self.store.numbers().last().copied().unwrap_or(0);
        shift(&pending, &self.store.finished(last.saturating_add(1)))
    }

    /// Throws a write's folder away, whole or not at all.
    pub(super) fn discard(&self, record: &Record) -> Outcome<()> {
        shift(record, &self.store.draft())?;
        self.clear_draft()
    }

    fn clear_draft(&self) -> Outcome<()> {
        let draft = self.store.draft();
        if !draft.0.exists() {
            return Ok(());
        }
        self.unstage(&draft)?;
        fs::remove_dir_all(&draft.0).map_err(|error| Failure::writing(&draft.0, error))
    }

    fn unstage(&self, record: &Record) -> Outcome<()> {
        for name in record.names()? {
            let staged = self
                .store
                .target(&name)
                .map(|target| staged(&target, &name));
            if let Some(staged) = staged.ok().filter(|staged| staged.exists()) {
                fs::remove_file(staged).map_err(self.failure_of(&name))?;
            }
        }
        Ok(())
    }

    /// Returns the side on which a pending write has ended. It is undone, or else completed if an
    /// edit made since is in the way of that.
    fn recover(&self) -> Outcome<Option<Side>> {
        self.clear_draft()?;
        let pending = self.store.pending();
        if !pending.0.exists() {
            return Ok(None);
        }
        let label = pending.label()?;
        let files = pending.changes()?.into_iter();
        let files = files.map(|change| Interrupted::new(&self.store, &label, change));
        let files: Vec<Interrupted> = files.collect::<Outcome<_>>()?;
        let can_reach = |&side: &Side| files.iter().all(|file| file.on(side).is_ok());
        let side = [Side::Before, Side::After].into_iter().find(can_reach);
        for file in &files {
            match file.on(side.unwrap_or(Side::Before)) {
                Ok(bytes) if bytes != file.now => put(&label, &file.target, bytes.as_deref())
                    .map_err(self.failure_of(&file.change.name))?,
                _ => {}
            }
        }
        match side {
            Some(Side::Before) => self.discard(&pending)?,
            Some(Side::After) => self.unstage(&pending).and_then(|()| self.finish(&label))?,
            None => self.set_aside(&pending)?,
        }
        Ok(side)
    }

    /// Keeps the texts of a write that edits stand in the way of, both back and forth.
    fn set_aside(&self, pending: &Record) -> Outcome<()> {
        let mut folders =
            (1..).map(|number| self.store.path().join(format!("unfinished-{number}")));
        let kept = Record(folders.find(|folder| !folder.exists()).unwrap_or_default());
        self.unstage(pending)?;
        shift(pending, &kept)?;
        console::warning(message!("write-was-set-aside", folder = kept.0.display()));
        Ok(())
    }

    /// The real path of a file, if that still is as it was `before`.
    fn unchanged(&self, change: &Change) -> Outcome<PathBuf> {
        let shown = self.store.home.join(&change.name);
        match read(&shown)? == change.before {
            true => self.store.target(&change.name),
            false => Err(changed_meanwhile(&shown)),
        }
    }

    fn failure_of(&self, name: &Path) -> impl Fn(io::Error) -> Failure + use<> {
        let shown = self.store.home.join(name);
        move |error| Failure::writing(&shown, error)
    }
}

/// Where the new text of a file waits: in its folder, which may be on another disk than the store.
fn staged(target: &Path, name: &Path) -> PathBuf {
    let parts = Vec::from_iter(name.iter().map(|part| part.as_encoded_bytes()));
    let sum = crc32fast::hash(&parts.join(&b'/'));
    target.with_file_name(format!("{HIDDEN}{sum:08x}.new"))
}

fn shift(from: &Record, to: &Record) -> Outcome<()> {
    let renamed = make_folder_of(&to.0).and_then(|_| rename(&from.0, &to.0));
    sync_folder_of(&to.0);
    renamed.map_err(|error| Failure::writing(&to.0, error))
}

fn keeps_links(label: &Label, target: &Path) -> bool {
    !label.is_of_copies && has_other_names(target)
}

fn put(label: &Label, target: &Path, bytes: Option<&[u8]>) -> io::Result<()> {
    match bytes {
        Some(bytes) if keeps_links(label, target) => overwrite(target, bytes),
        Some(bytes) => replace(target, |out| out.write_all(bytes)),
        None => fs::remove_file(target),
    }
    .map(|()| sync_folder_of(target))
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Before,
    After,
}

/// A file of a pending write.
struct Interrupted {
    change: Change,
    target: PathBuf,
    now: Option<Vec<u8>>,
    /// The side that it was on when it was edited, if it was.
    edited_on: Option<Side>,
}

impl Interrupted {
    fn new(store: &Store, label: &Label, change: Change) -> Outcome<Self> {
        let target = store.target(&change.name)?;
        let now = read(&target)?;
        let is_torn = match [&now, &change.before, &change.after] {
            [Some(now), Some(a), Some(b)] if keeps_links(label, &target) => {
                is_torn(now, a, b) || is_torn(now, b, a)
            }
            _ => false,
        };
        let is_edited = !(now == change.before || now == change.after || is_torn);
        let edited_on = is_edited.then(|| match staged(&target, &change.name).exists() {
            true => Side::Before,
            false => Side::After,
        });
        Ok(Self {
            change,
            target,
            now,
            edited_on,
        })
    }

    /// Its bytes on a side of the write, with any edit made since. An error if they cannot be both.
    fn on(&self, side: Side) -> Result<Option<Vec<u8>>, ()> {
        let text = |side| match side {
            Side::Before => &self.change.before,
            Side::After => &self.change.after,
        };
        match self.edited_on {
            None => Ok(text(side).clone()),
            Some(base) if base == side => Ok(self.now.clone()),
            Some(base) => match [text(base), &self.now, text(side)] {
                [Some(base), Some(now), Some(wanted)] => {
                    merged(base, now, wanted).map(Some).map_err(drop)
                }
                _ => Err(()),
            },
        }
    }
}
