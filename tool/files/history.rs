//! The writes that can be taken back.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use super::journal::Journal;
use super::merge::{Clash, merged};
use super::paths::{name_in, portable, real_path};
use super::store::{Change, Label, Record, Store, read};
use crate::messages::message;
use crate::support::failure::{Failure, Outcome};

/// How many writes are kept for each scenery.
pub(crate) const KEPT_WRITES: usize = 20;

/// Makes a write that joins the history, and forgets those that are too old or taken back.
pub(super) fn write(journal: &Journal, label: &Label, changes: &[Change]) -> Outcome<()> {
    journal.write(label, changes)?;
    let store = &journal.store;
    let (mut counts, mut spent) = (HashMap::<_, usize>::new(), Vec::new());
    // One that this release cannot read is left alone.
    for (number, label, stands) in writes(store) {
        if let Ok(label) = label {
            let count = counts.entry(label.scenery).or_default();
            *count += usize::from(stands);
            spent.extend((!stands || *count > KEPT_WRITES).then_some(number));
        }
    }
    // The oldest goes first, so an undone write never outlasts its undoing. What cannot go now
    // goes after the next write.
    let _ = (spent.iter().rev()).try_for_each(|&number| journal.discard(&store.finished(number)));
    Ok(())
}

/// From the latest: each write's number and label, and whether it is there to be taken back.
fn writes(store: &Store) -> impl Iterator<Item = (u64, Outcome<Label>, bool)> {
    let mut undone = BTreeSet::new();
    store.numbers().into_iter().rev().map(move |number| {
        let label = store.finished(number).label();
        let undoes = label.as_ref().ok().and_then(|label| label.undoes);
        undone.extend(undoes);
        (number, label, undoes.is_none() && !undone.contains(&number))
    })
}

/// The writes that were made for a file or have changed it, from the latest.
fn writes_of(store: &Store, file: &Path) -> Outcome<Vec<(u64, Label)>> {
    let (Ok(name), mut found) = (name_in(&store.home, file), Vec::new()) else {
        return Ok(Vec::new());
    };
    for (number, label, _) in writes(store).filter(|&(.., stands)| stands) {
        let label = match label {
            Ok(label) => label,
            // It may be the last write, and none may be taken back out of turn.
            Err(failure) if found.is_empty() => return Err(failure),
            Err(_) => break,
        };
        let [before, _] = store.finished(number).sides();
        if label.scenery.contains(&portable(&name)) || before.join(&name).is_file() {
            found.push((number, label));
        }
    }
    Ok(found)
}

pub(crate) struct Undone {
    /// The command that had written.
    pub(crate) command: String,
    pub(crate) files: usize,
    /// Those that had been edited since.
    pub(crate) edited: Vec<PathBuf>,
    /// How many more writes can be taken back.
    pub(crate) left: usize,
}

/// Takes back the last write of a scenery. Its root is one of the folders that hold `file`.
pub(crate) fn undo(file: &Path) -> Outcome<Undone> {
    let mut latest = None;
    for home in homes(file)? {
        let journal = Journal::open(&home)?;
        if let Some(&(number, _)) = writes_of(&journal.store, file)?.first() {
            let label = journal.store.finished(number).label_path();
            let time = label.metadata().and_then(|facts| facts.modified()).ok();
            latest = latest.max(Some((time, home)));
        }
    }
    let nothing = || Failure::Failed(message!("nothing-to-undo", path = file.display()));
    let journal = Journal::open(&latest.ok_or_else(nothing)?.1)?;
    let mut writes = writes_of(&journal.store, file)?.into_iter();
    let (number, label) = writes.next().ok_or_else(nothing)?;

    let record = journal.store.finished(number);
    let (mut changes, mut edited) = (Vec::new(), Vec::new());
    for change in record.changes()? {
        let path = journal.store.home.join(&change.name);
        let back = reversed(&change, &path, &record)?;
        edited.extend((back.after != change.before).then_some(path));
        changes.push(back);
    }
    let undoing = Label {
        command: "undo".into(),
        undoes: Some(number),
        ..Label::default()
    };
    write(&journal, &undoing, &changes)?;
    Ok(Undone {
        command: label.command,
        files: changes.len(),
        edited,
        left: writes.len(),
    })
}

/// The folders above a file that have a store, spelt as the user spelt them as far as that goes.
fn homes(file: &Path) -> Outcome<Vec<PathBuf>> {
    let folder = real_path(file.parent().unwrap_or(file))?;
    let mut seen = BTreeSet::new();
    let all = file.ancestors().skip(1).chain(folder.ancestors());
    let homes = all.filter(|home| Store::of(home).path().is_dir());
    let distinct = homes.filter(|home| seen.insert(real_path(home).ok()));
    Ok(distinct.map(Path::to_owned).collect())
}

/// What takes a change back from the file as it is now.
fn reversed(change: &Change, path: &Path, record: &Record) -> Outcome<Change> {
    let [backups, _] = record.sides();
    let refusal = |cause| {
        let (backup, folder) = (backups.join(&change.name), record.0.display());
        let backup = backup.display();
        Failure::Failed(message!("undo-refused", cause, backup, folder))
    };
    let now = read(path)?;
    let [Some(after), Some(now), Some(before)] = [&change.after, &now, &change.before] else {
        return Err(refusal(message!("undo-lacks-file", path = path.display())));
    };
    let path = path.display();
    let text = merged(after, now, before).map_err(|clash| {
        refusal(match clash {
            Clash::Edited(line) => message!("undo-meets-edit", path, line),
            Clash::Lost(line) => message!("undo-lacks-entry", path, line),
        })
    })?;
    Ok(Change {
        name: change.name.clone(),
        before: Some(now.clone()),
        after: Some(text),
    })
}
