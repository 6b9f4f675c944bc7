//! Notices when a file of the scenery may have changed.
//!
//! It watches folders, since many editors save by renaming a new file over the old one, and a
//! missing file cannot be watched. An event counts by the file's name alone, in any letter case: a
//! false alarm costs one reading, which is then found to be the same.
//!
//! No event comes from many network drives, or through a hard link, and some are lost when many
//! come at once. So it also looks at the files' sizes and times every second.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant, SystemTime};

use maszyna_track::Scenery;
use maszyna_track::scenery::WarningKind;
use notify::event::ModifyKind;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

const LOOK_EVERY: Duration = Duration::from_secs(1);
/// Where a look is slow, the pause after it is so many times as long.
const PAUSE_FACTOR: u32 = 10;
/// Some drives keep a file's time only to 2 s.
const COARSEST_TIME: Duration = Duration::from_secs(3);

/// What a save changes.
#[derive(PartialEq)]
struct Stamp {
    bytes: u64,
    modified: Option<SystemTime>,
    /// Another save could still get the same time, so the file is read again when this ends.
    is_fresh: bool,
}

impl Stamp {
    fn of(path: &PathBuf) -> Option<Self> {
        let facts = fs::metadata(path).ok()?;
        let modified = facts.modified().ok();
        let age = modified.and_then(|time| time.elapsed().ok());
        Some(Self {
            bytes: facts.len(),
            modified,
            is_fresh: age.is_some_and(|age| age < COARSEST_TIME),
        })
    }
}

pub(super) struct Watch {
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    /// The files and folders that matter, whether they exist or not.
    paths: BTreeSet<PathBuf>,
    /// The parts of those and of the missing includes, in lower case.
    names: BTreeSet<String>,
    watched: BTreeSet<PathBuf>,
    /// What the watched folders hold under those names.
    found: BTreeSet<PathBuf>,
    /// From before the last reading.
    stamps: Vec<Option<Stamp>>,
}

impl Watch {
    pub(super) fn new() -> notify::Result<Self> {
        let (sender, events) = channel();
        Ok(Self {
            watcher: notify::recommended_watcher(sender)?,
            events,
            paths: BTreeSet::new(),
            names: BTreeSet::new(),
            watched: BTreeSet::new(),
            found: BTreeSet::new(),
            stamps: Vec::new(),
        })
    }

    pub(super) fn add(&mut self, path: &Path) {
        // A link is saved under either name.
        let spellings = [
            std::path::absolute(Path::new(".").join(path)),
            path.canonicalize(),
        ];
        for path in spellings.into_iter().flatten() {
            self.names.extend(path.iter().map(lower_case));
            self.paths.insert(path);
        }
    }

    /// Adds what a reading has read, and what it has looked for.
    pub(super) fn add_scenery(&mut self, scenery: &Scenery) {
        let Some(root) = scenery.root() else { return };
        for file in scenery.files() {
            self.add(file.path());
            self.add(file.original_path());
        }
        for profiles in ["models/tory", "../models/tory"] {
            self.add(&root.join(profiles));
        }
        let warnings = scenery.warnings().iter();
        for warning in warnings.filter(|warning| warning.kind == WarningKind::MissingInclude) {
            let name = warning.cause.value("file").map(ToString::to_string);
            let name = name.unwrap_or_default();
            let parts = name.split(['/', '\\']);
            self.names.extend(parts.map(str::to_lowercase));
        }
    }

    /// Watches the folders that hold those paths, or in which they would appear. Returns whether
    /// any is new, since a change in it may then have been missed.
    pub(super) fn follow(&mut self) -> bool {
        let nearest = |path: &PathBuf| {
            path.ancestors()
                .find(|path| path.is_dir())
                .map(Path::to_owned)
        };
        let mut pending =
            Vec::from_iter(BTreeSet::from_iter(self.paths.iter().filter_map(nearest)));
        let (mut folders, mut found) = (BTreeSet::new(), BTreeSet::new());
        while let Some(folder) = pending.pop() {
            if let Ok(folder) = folder.canonicalize()
                && folders.insert(folder.clone())
            {
                let entries = fs::read_dir(folder).into_iter().flatten().flatten();
                let named = entries.filter(|entry| self.is_wanted(&entry.file_name()));
                let named = Vec::from_iter(named.map(|entry| entry.path()));
                pending.extend(named.iter().filter(|path| path.is_dir()).cloned());
                found.extend(named);
            }
        }
        for folder in self.watched.difference(&folders) {
            let _ = self.watcher.unwatch(folder);
        }
        let mut is_any_new = false;
        for folder in folders.difference(&self.watched) {
            is_any_new = true;
            // If this fails, a save is noticed by its stamp.
            let _ = self.watcher.watch(folder, RecursiveMode::NonRecursive);
        }
        (self.watched, self.found) = (folders, found);
        is_any_new
    }

    /// Notes how the files stand. A reading is to follow.
    pub(super) fn stamp(&mut self) {
        self.stamps = self.look();
    }

    fn look(&self) -> Vec<Option<Stamp>> {
        let paths = self.watched.iter().chain(self.paths.union(&self.found));
        paths.map(Stamp::of).collect()
    }

    /// Waits for an event, or until a file is not as it was stamped.
    pub(super) fn await_change(&mut self) {
        let mut pause = LOOK_EVERY;
        while !self.changes_within(pause) {
            let start = Instant::now();
            if self.look() != self.stamps {
                return;
            }
            pause = LOOK_EVERY.max(PAUSE_FACTOR * start.elapsed());
        }
    }

    /// Waits for an event, for so long at most. Returns whether one came.
    pub(super) fn changes_within(&mut self, time: Duration) -> bool {
        let start = Instant::now();
        while let Ok(event) = self
            .events
            .recv_timeout(time.saturating_sub(start.elapsed()))
        {
            // After an error, anything may have happened.
            if event.map_or(true, |event| self.take(&event)) {
                return true;
            }
        }
        false
    }

    fn take(&mut self, event: &Event) -> bool {
        let mut paths = event.paths.iter();
        let is_wanted = |path: &PathBuf| path.file_name().is_some_and(|name| self.is_wanted(name));
        match event.kind {
            _ if event.need_rescan() => true,
            EventKind::Access(_) => false,
            EventKind::Create(_) => paths.any(is_wanted),
            EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)) => {
                let matters = paths.any(is_wanted);
                // A folder that takes the place of a watched one needs a watch of its own.
                self.watched.retain(|folder| {
                    let is_gone = event.paths.iter().any(|path| folder.starts_with(path));
                    if is_gone {
                        let _ = self.watcher.unwatch(folder);
                    }
                    !is_gone
                });
                matters
            }
            _ => paths.any(|path| is_wanted(path) && !path.is_dir()),
        }
    }

    fn is_wanted(&self, name: &OsStr) -> bool {
        let name = lower_case(name);
        self.names.contains(&name) || name.starts_with("railprofile_")
    }
}

fn lower_case(name: &OsStr) -> String {
    maszyna_track::scenery::decode(name.as_encoded_bytes()).to_lowercase()
}
