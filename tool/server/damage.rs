//! Whether a reading looks like a file that is broken, or still being written.
//!
//! The reader forgives nearly anything, so a reading is judged beside the one that is shown: only a
//! flaw that is new counts. One that comes back with the rest of a file is not new.

use std::path::PathBuf;

use maszyna_track::Scenery;
use maszyna_track::scenery::{Warning, WarningKind};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use crate::messages::Message;
use crate::support::text::plain;

/// Programs write whole blocks of this size or a multiple of it, and the rest when they are done.
const BLOCK_BYTES: usize = 4096;

/// Why the page still shows an earlier reading.
#[derive(Clone, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(super) enum Damage {
    /// There is no reading at all.
    Unreadable {
        message: Message,
    },
    /// Text is lost or misread at a place.
    Flawed {
        place: String,
        message: Message,
    },
    Empty {
        place: String,
    },
    /// The file has shrunk to a whole number of blocks.
    Cut {
        place: String,
    },
}

/// Flaws by their file, their cause and the text of their line.
#[derive(Default)]
pub(super) struct Flaws(FxHashSet<(PathBuf, String, String)>);

impl Flaws {
    /// An include that was missing once may still be lost later.
    pub(super) fn add(&mut self, scenery: &Scenery) {
        let flaws = scenery.warnings().iter();
        let flaws = flaws.filter(|warning| loses_text(warning.kind, false));
        self.0.extend(flaws.map(|flaw| Self::key(scenery, flaw)));
    }

    fn key(scenery: &Scenery, flaw: &Warning) -> (PathBuf, String, String) {
        let file = scenery.file(flaw.place);
        let line = file.excerpt(flaw.place).text;
        (file.original_path().into(), flaw.cause.to_string(), line)
    }
}

/// An include that was never there is a finding like any other.
fn loses_text(kind: WarningKind, is_file_lost: bool) -> bool {
    match kind {
        WarningKind::MissingInclude => is_file_lost,
        WarningKind::BadRailProfile => true,
        WarningKind::UnportableText => false,
        kind => kind.breaks_simulator(),
    }
}

impl Damage {
    pub(super) fn find(shown: &Scenery, new: &Scenery, known: &Flaws) -> Option<Self> {
        let lengths =
            |scenery| files(scenery).map(|file| (file.original_path(), file.text().len()));
        let old_lengths: FxHashMap<_, _> = lengths(shown).collect();
        let shrunk = || {
            files(new).find_map(|file| {
                let (text, place) = (file.text(), || plain(&file.path().to_string_lossy()).into());
                match text.len() < *old_lengths.get(file.original_path())? {
                    true if text.is_empty() => Some(Self::Empty { place: place() }),
                    true if text.len() % BLOCK_BYTES == 0 => Some(Self::Cut { place: place() }),
                    _ => None,
                }
            })
        };
        let is_file_lost = files(shown).any(|file| !file.original_path().exists());
        let flaw = new_warnings(shown, new).find(|flaw| {
            loses_text(flaw.kind, is_file_lost) && !known.0.contains(&Flaws::key(new, flaw))
        });
        let flaw = flaw.map(|warning| Self::Flawed {
            place: plain(&new.locate(warning.place)).into(),
            message: Message::from(warning),
        });
        flaw.or_else(shrunk)
    }
}

fn files(scenery: &Scenery) -> impl Iterator<Item = &maszyna_track::scenery::SourceFile> {
    scenery.files().iter().map(|file| &**file)
}

/// Lines move with every edit, so warnings are matched by their file and their cause.
fn new_warnings<'a>(shown: &'a Scenery, new: &'a Scenery) -> impl Iterator<Item = &'a Warning> {
    let key = |scenery: &'a Scenery, warning: &'a Warning| {
        (scenery.file(warning.place).original_path(), &warning.cause)
    };
    let mut known = FxHashMap::<_, usize>::default();
    for warning in shown.warnings() {
        *known.entry(key(shown, warning)).or_default() += 1;
    }
    new.warnings().iter().filter(move |warning| {
        let left = known.entry(key(new, warning)).or_default();
        std::mem::replace(left, left.saturating_sub(1)) == 0
    })
}
