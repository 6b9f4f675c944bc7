//! The arguments of every command that reads a scenery.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use clap::Args;
use maszyna_track::scenery::{SourceFile, TrackEntry, WarningKind};
use maszyna_track::{
    Context, Error, ReadOptions, Scenery, Settings, TrackKind, Uneven, UnevenLayout, Waves, limits,
};
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use crate::files::texts::Texts;
use crate::files::user_file::read_text;
use crate::messages::{Message, message};
use crate::railway::world::World;
use crate::support::console;
use crate::support::failure::{Failure, Outcome};

const DEMO_NAME: &str = "demo.scn";
const DEMO_TEXT: &[u8] = include_bytes!("../../../demo/demo.scn");

/// The scenery to read, and how.
#[derive(Args)]
pub(crate) struct SceneryArgs {
    /// The scenery: a .scn, .scm or .inc file, with its includes. Several are read as one
    #[arg(value_name = "FILE", required_unless_present = "demo")]
    pub(crate) files: Vec<PathBuf>,

    /// Use the built-in demo scenery in place of a file
    #[arg(long, conflicts_with_all = ["files", "root", "overlay"], help_heading = "Scenery")]
    pub(crate) demo: bool,

    /// The folder that includes are relative to [default: that of the first file]
    #[arg(long, value_name = "FOLDER", help_heading = "Scenery")]
    root: Option<PathBuf>,

    /// Read the copies in this folder, as `mend` and `grade` write them, in place of their originals; may be repeated
    #[arg(long, value_name = "FOLDER", help_heading = "Scenery")]
    overlay: Vec<PathBuf>,

    /// The value for plain tracks that have none, such as 18 or "18;22;16"
    #[arg(long, value_name = "VALUE", value_parser = |text: &str| parse_uneven(text, UnevenLayout::Plain), allow_negative_numbers = true, help_heading = "Scenery")]
    pub(crate) uneven: Option<Uneven>,

    /// The value for switches that have none, such as "18;35"
    #[arg(long, value_name = "VALUE", value_parser = |text: &str| parse_uneven(text, UnevenLayout::Switch), allow_negative_numbers = true, help_heading = "Scenery")]
    pub(crate) uneven_switch: Option<Uneven>,

    /// Use the table of waves in this file; `maszyna-track waves` prints the built-in one
    #[arg(long, value_name = "FILE", help_heading = "Scenery")]
    waves: Option<PathBuf>,

    /// How many threads work; 0 and 1 both mean no extra ones [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(0..=limits::MAX_WORKERS as i64), allow_negative_numbers = true, help_heading = "Scenery")]
    threads: Option<u16>,

    /// What holds unless the scenery's `config` changes it.
    #[arg(skip)]
    pub(crate) settings: Settings,

    /// Made once, since a thread can join only one pool.
    #[arg(skip)]
    pool: OnceLock<Result<ThreadPool, ThreadPoolBuildError>>,
}

impl SceneryArgs {
    /// Reads the tracks. The caller shows the warnings.
    pub(crate) fn read(&self) -> Outcome<Scenery> {
        self.read_with(false)
    }

    /// The same, with wires, models and includes.
    pub(crate) fn read_with_surroundings(&self) -> Outcome<Scenery> {
        self.read_with(true)
    }

    /// The same once more and without a word, with other bytes for some files.
    pub(crate) fn read_again(&self, texts: &Texts) -> Outcome<Scenery> {
        let mut options = self.options(true);
        options.replacements = texts.clone().into_iter().collect();
        self.read_by(&options)
    }

    pub(crate) fn world<'a>(&self, scenery: &'a Scenery) -> Outcome<World<'a>> {
        let read = |path: &Path| {
            let waves = Waves::parse(read_text(path)?);
            waves.map_err(|cause| Failure::misusing(format!("--waves {}", path.display()), cause))
        };
        let waves = self.waves.as_deref().map(read).transpose()?;
        Ok(World::new(scenery, waves.unwrap_or_default())?)
    }

    /// The files beside the scenery that a command reads: those of these arguments, and `others`.
    pub(crate) fn inputs<'a>(&'a self, others: &[Option<&'a Path>]) -> Vec<&'a Path> {
        others
            .iter()
            .copied()
            .chain([self.waves.as_deref()])
            .flatten()
            .collect()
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

    fn options(&self, surroundings: bool) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.root.clone_from(&self.root);
        options.overlays.clone_from(&self.overlay);
        options.settings = self.settings;
        options.uneven = self.uneven;
        options.uneven_switch = self.uneven_switch;
        options.surroundings = surroundings;
        options
    }

    fn read_by(&self, options: &ReadOptions) -> Outcome<Scenery> {
        let read = match self.demo {
            true => Scenery::parse(DEMO_NAME, DEMO_TEXT, options),
            false => Scenery::read_all(&self.files, options),
        };
        read.map_err(|error| match error {
            // A missing include is a warning, so this is a path from the command line.
            Error::Io(_) => Failure::Usage(error.into()),
            error => error.into(),
        })
    }

    fn read_with(&self, surroundings: bool) -> Outcome<Scenery> {
        if let Some(folder) = self.overlay.iter().find(|folder| !folder.is_dir()) {
            return Err(Failure::Usage(message!(
                "overlay-is-no-folder",
                folder = folder.display()
            )));
        }
        let spinner = console::spinner(message!("busy-reading"));
        let scenery = self.read_by(&self.options(surroundings))?;
        drop(spinner);
        if scenery.tracks().is_empty() {
            console::warning(message!("no-track-found"));
        }
        let is_copy = |file: &SourceFile| file.path() != file.original_path();
        if !self.overlay.is_empty() && !scenery.files().iter().any(|file| is_copy(file)) {
            console::warning(message!("idle-overlay"));
        }
        self.suggest_root(&scenery);
        self.warn_of_idle_values(&scenery);
        Ok(scenery)
    }

    fn warn_of_idle_values(&self, scenery: &Scenery) {
        for (value, kind, warning) in [
            (self.uneven, TrackKind::Plain, message!("idle-uneven")),
            (
                self.uneven_switch,
                TrackKind::Switch,
                message!("idle-uneven-switch"),
            ),
        ] {
            let takes_it =
                |entry: &TrackEntry| entry.desc.kind == kind && entry.uneven_sources.is_empty();
            if value.is_some() && !scenery.tracks().iter().any(takes_it) {
                console::warning(warning);
            }
        }
    }

    /// A file in a subfolder of the game's `scenery` finds its includes only from there.
    fn suggest_root(&self, scenery: &Scenery) {
        let is_game_root = |folder: &&Path| {
            folder
                .file_name()
                .is_some_and(|name| name.eq_ignore_ascii_case("scenery"))
        };
        if self.root.is_none()
            && scenery
                .warnings()
                .iter()
                .any(|warning| warning.kind == WarningKind::MissingInclude)
            && let Some(root) = scenery.root()
            && let Ok(root) = std::path::absolute(Path::new(".").join(root))
            && let Some(folder) = root.ancestors().find(is_game_root)
            && folder != root
        {
            console::note(message!(
                "suggest-root",
                root = root.display(),
                folder = folder.display()
            ));
        }
    }
}

/// A scenery's flawed value is read as far as it goes; one on the command line is refused.
fn parse_uneven(text: &str, layout: UnevenLayout) -> Result<Uneven, Message> {
    match Uneven::parse(text.trim(), layout) {
        (value, flaws) if flaws.is_empty() && text.contains(|c: char| c.is_ascii_digit()) => {
            Ok(value)
        }
        _ => Err(message!("expected-uneven", most = Uneven::MAX_MM)),
    }
}
