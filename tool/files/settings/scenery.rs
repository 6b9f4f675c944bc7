//! The arguments of every command that reads a scenery.

use std::path::PathBuf;
use std::sync::OnceLock;

use clap::Args;
use maszyna_track::{Context, Uneven, limits};
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use super::values;
use crate::files::paths::SETTINGS_EXTENSION;
use crate::messages::message;
use crate::support::failure::{Failure, Outcome};

/// The scenery to read, and how.
#[derive(Args)]
pub(crate) struct SceneryArgs {
    /// The scenery: a .scn, .scm or .inc file, with its includes. Several are read as one
    #[arg(value_name = "FILE", required_unless_present = "demo")]
    pub(crate) files: Vec<PathBuf>,

    /// Use the built-in demo scenery in place of a file
    #[arg(long, conflicts_with_all = ["files", "root", "overlay"], help_heading = "Scenery")]
    pub(crate) demo: bool,

    /// Do not read NAME.track.toml, which holds the settings of NAME.scn
    #[arg(long, help_heading = "Scenery")]
    no_settings: bool,

    /// The folder that includes are relative to [default: that of the first file]
    #[arg(long, value_name = "FOLDER", help_heading = "Scenery")]
    pub(super) root: Option<PathBuf>,

    /// Read the copies in this folder, as --out writes them, in place of their originals; may be repeated
    #[arg(long, value_name = "FOLDER", help_heading = "Scenery")]
    overlay: Vec<PathBuf>,

    /// The value for plain tracks that have none, such as 18 or "18;22;16"
    #[arg(long, value_name = "VALUE", value_parser = values::uneven, allow_negative_numbers = true, help_heading = "Scenery")]
    pub(crate) uneven: Option<Uneven>,

    /// The value for switches that have none, such as "18;35"
    #[arg(long, value_name = "VALUE", value_parser = values::uneven_switch, allow_negative_numbers = true, help_heading = "Scenery")]
    pub(crate) uneven_switch: Option<Uneven>,

    /// Use the table of waves in this file; `maszyna-track waves` prints the built-in one
    #[arg(long, value_name = "FILE", help_heading = "Scenery")]
    pub(super) waves: Option<PathBuf>,

    /// How many threads work; 0 and 1 both mean no extra ones [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(0..=limits::MAX_WORKERS as i64), allow_negative_numbers = true, help_heading = "Scenery")]
    threads: Option<u16>,

    /// Made once, since a thread can join only one pool.
    #[arg(skip)]
    pool: OnceLock<Result<ThreadPool, ThreadPoolBuildError>>,
}

impl SceneryArgs {
    /// Where the first file's settings are, if it has any.
    pub(super) fn settings_path(&self) -> Option<PathBuf> {
        let top = self.files.first().filter(|_| !self.no_settings)?;
        Some(top.with_extension(SETTINGS_EXTENSION))
    }

    /// The folders of copies.
    pub(crate) fn overlays(&self) -> &[PathBuf] {
        &self.overlay
    }

    /// How many threads are to work, at least 1.
    pub(crate) fn threads(&self) -> usize {
        match self.threads {
            Some(threads) => threads.max(1).into(),
            None => std::thread::available_parallelism().map_or(1, usize::from),
        }
    }

    /// The library's workers for building meshes, which this thread joins.
    pub(crate) fn context(&self) -> Outcome<Context> {
        Ok(Context::new((self.threads() - 1).min(limits::MAX_WORKERS))?)
    }

    /// Runs `work` with the threads that were asked for as rayon's pool, or as few as can be had.
    pub(crate) fn with_threads<T: Send>(&self, work: impl FnOnce() -> T + Send) -> Outcome<T> {
        let pool = |threads| {
            let builder = ThreadPoolBuilder::new().num_threads(threads);
            match threads {
                1 => builder.use_current_thread().build(),
                _ => builder.build(),
            }
        };
        let pool = self
            .pool
            .get_or_init(|| pool(self.threads()).or_else(|_| pool(1)))
            .as_ref();
        let pool = pool.map_err(|error| {
            Failure::Failed(message!("cannot-start", cause = error.to_string()))
        })?;
        Ok(pool.install(work))
    }
}
