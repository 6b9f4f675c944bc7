//! How to read a scenery.

use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::phrase::{Term, phrase};
use crate::track::Settings;
use crate::uneven::Uneven;

/// How to read a scenery.
///
/// ```no_run
/// use maszyna_track::{ReadOptions, Scenery, Uneven};
///
/// let mut options = ReadOptions::default();
/// options.root = Some("MaSzyna/scenery".into());
/// options.uneven = Some(Uneven::new(18.0));
/// let scenery = Scenery::read("MaSzyna/scenery/line/tracks.scm", &options)?;
/// # Ok::<(), maszyna_track::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The folder that includes are relative to; by default that of the first file. Text in
    /// memory that is given no root never touches the disk.
    pub root: Option<PathBuf>,
    /// The settings that hold unless a `config` block changes them.
    pub settings: Settings,
    /// The value for plain tracks that have no `uneven`.
    pub uneven: Option<Uneven>,
    /// The value for switches that have no `uneven`.
    pub uneven_switch: Option<Uneven>,
    /// Also collect what a tool needs to check or edit a scenery: wires, models, includes, the
    /// names of events, and the [places of each track's numbers](super::TrackEntry::words).
    pub surroundings: bool,
    /// Folders of copies, laid out like the root. A file of the root is read from the last of
    /// these that has a copy of it.
    pub overlays: Vec<PathBuf>,
    /// Bytes to read in place of a file, which is named by its
    /// [original path](super::SourceFile::original_path). They go before any overlay.
    pub replacements: Vec<(PathBuf, Vec<u8>)>,
}

impl ReadOptions {
    pub(super) fn validate(&self) -> Result<()> {
        self.settings.validate()?;
        for default in [self.uneven, self.uneven_switch] {
            default.unwrap_or_default().validate()?;
        }
        let roots = self
            .root
            .iter()
            .map(|root| (Term("root", "the scenery root"), root));
        let mut folders = roots.chain(
            self.overlays
                .iter()
                .map(|folder| (Term("overlay", "the overlay"), folder)),
        );
        match folders.find(|(_, folder)| !Path::new(".").join(folder).is_dir()) {
            Some((role, folder)) => Err(Error::Io(phrase!(
                "no-folder",
                "{role} {path} is not a folder",
                role,
                path = folder.display()
            ))),
            None => Ok(()),
        }
    }
}
