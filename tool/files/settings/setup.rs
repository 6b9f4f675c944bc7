//! Reading a scenery by its flags and its settings.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use maszyna_track::scenery::{SourceFile, TrackEntry, WarningKind};
use maszyna_track::{Error, ReadOptions, Scenery, TrackKind, Turnouts, Waves};

use super::scenery::SceneryArgs;
use super::stored::{Listed, Stored};
use super::waves::{chosen_by, configured, read_waves};
use crate::files::copies::{check_current, is_folder_of_copies};
use crate::files::journal::hold;
use crate::files::paths::{game_root, real_path};
use crate::files::texts::Texts;
use crate::messages::message;
use crate::railway::world::World;
use crate::support::console;
use crate::support::failure::{Failure, Outcome};

const DEMO_NAME: &str = "demo.scn";
const DEMO_TEXT: &[u8] = include_bytes!("../../../demo/demo.scn");

/// The flags, with the settings as they were at one moment.
pub(crate) struct Setup<'a> {
    pub(crate) args: &'a SceneryArgs,
    pub(crate) stored: Stored,
    turnouts: Turnouts,
}

impl<'a> Setup<'a> {
    /// Reads the settings, and says so.
    pub(crate) fn new(args: &'a SceneryArgs) -> Outcome<Self> {
        if let Some(path) = args.settings_path() {
            // Notepad adds this to a name, and Explorer hides it.
            let misnamed = path.with_extension("toml.txt");
            if path.exists() {
                console::note(message!("settings-are-from", path = path.display()));
            } else if misnamed.exists() {
                let (path, misnamed) = (path.display(), misnamed.display());
                console::warning(message!("settings-are-misnamed", path, misnamed));
            }
        }
        Self::again(args)
    }

    /// The same without a word.
    pub(crate) fn again(args: &'a SceneryArgs) -> Outcome<Self> {
        let path = args.settings_path();
        let path = path.filter(|path| path.symlink_metadata().is_ok());
        let stored = path.as_deref().map(Stored::read).transpose()?;
        Ok(Self::with(args, stored.unwrap_or_default()))
    }

    pub(super) fn with(args: &'a SceneryArgs, stored: Stored) -> Self {
        let turnouts = ReadOptions::default().settings.turnouts;
        Self {
            args,
            stored,
            turnouts,
        }
    }

    /// Has the scenery settled with turnouts, if the flag or the settings ask for them.
    pub(crate) fn heed_turnouts(&mut self, flag: bool) -> bool {
        let is_asked = flag || self.stored.turnouts;
        if is_asked {
            self.turnouts = Turnouts::All;
        }
        is_asked
    }

    /// Leaves out the settings that the simulator's grading script has no use for.
    pub(crate) fn keep_to_script(&mut self) {
        (self.stored.speeds, self.stored.waves) = (Listed::default(), None);
    }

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
        let mut options = self.options(true)?;
        options.replacements = texts.clone().into_iter().collect();
        self.read_by(&options)
    }

    pub(crate) fn world<'s>(&self, scenery: &'s Scenery) -> Outcome<World<'s>> {
        Ok(World::new(scenery, self.waves(scenery)?)?)
    }

    /// The setting stands for the simulator's own, which a scenery's `config` overrides.
    fn waves(&self, scenery: &Scenery) -> Outcome<Waves> {
        if let Some(path) = &self.args.waves {
            return read_waves(path);
        }
        match (chosen_by(scenery, drop), &self.stored.waves) {
            (None, Some(path)) => read_waves(path.existing()?),
            (waves, _) => Ok(waves.unwrap_or_default()),
        }
    }

    /// The files beside the scenery that are read if they exist, with the `others` that flags name.
    pub(crate) fn inputs(&self, scenery: &Scenery, others: &[Option<&Path>]) -> Vec<PathBuf> {
        let flagged = others.iter().copied().chain([self.args.waves.as_deref()]);
        let named = flagged.flatten().chain(self.stored.files());
        let tables = configured(scenery).flat_map(|(.., paths)| paths);
        let all = named.map(Path::to_owned).chain(tables);
        all.chain(self.args.settings_path()).collect()
    }

    fn options(&self, surroundings: bool) -> Outcome<ReadOptions> {
        let mut options = ReadOptions::default();
        options.root = match (&self.args.root, &self.stored.root) {
            (None, Some(root)) => Some(root.existing()?.to_owned()),
            (root, _) => root.clone(),
        };
        options.overlays = self.args.overlays().into();
        options.settings.turnouts = self.turnouts;
        options.uneven = self.args.uneven;
        options.uneven_switch = self.args.uneven_switch;
        options.surroundings = surroundings;
        Ok(options)
    }

    /// The folders in which a write may have changed the files. They come once each and in one
    /// order, so that no command waits for itself, and no two for each other.
    fn homes(&self, options: &ReadOptions) -> BTreeSet<PathBuf> {
        let own = self.args.files.first().and_then(|top| top.parent());
        let game = own.and_then(game_root);
        let roots = [options.root.as_deref(), own, game.as_deref()];
        let overlays = options.overlays.iter().map(PathBuf::as_path);
        let homes = roots.into_iter().flatten().chain(overlays);
        homes.filter_map(|home| real_path(home).ok()).collect()
    }

    fn read_by(&self, options: &ReadOptions) -> Outcome<Scenery> {
        let homes = self.homes(options).into_iter();
        let _held: Vec<_> = homes.map(|home| hold(&home)).collect::<Outcome<_>>()?;
        let read = match self.args.demo {
            true => Scenery::parse(DEMO_NAME, DEMO_TEXT, options),
            false => Scenery::read_all(&self.args.files, options),
        };
        let scenery = read.map_err(|error| match error {
            // A missing include is a warning, so this is a path from the command line.
            Error::Io(_) => Failure::Usage(error.into()),
            error => error.into(),
        })?;
        check_current(&scenery, &options.overlays)?;
        Ok(scenery)
    }

    fn read_with(&self, surroundings: bool) -> Outcome<Scenery> {
        let overlays = self.args.overlays();
        if let Some(folder) = overlays.iter().find(|folder| !folder.is_dir()) {
            return Err(Failure::Usage(message!(
                "overlay-is-no-folder",
                folder = folder.display()
            )));
        }
        let options = self.options(surroundings)?;
        let spinner = console::spinner(message!("busy-reading"));
        let scenery = self.read_by(&options)?;
        drop(spinner);
        if scenery.tracks().is_empty() {
            console::warning(message!("no-track-found"));
        }
        let is_copy = |file: &SourceFile| file.path() != file.original_path();
        if !overlays.iter().all(|folder| is_folder_of_copies(folder))
            && !scenery.files().iter().any(|file| is_copy(file))
        {
            console::warning(message!("idle-overlay"));
        }
        if options.root.is_none() {
            suggest_root(&scenery);
        }
        if self.args.waves.is_none() {
            chosen_by(&scenery, console::warning);
        }
        self.warn_of_idle_values(&scenery);
        Ok(scenery)
    }

    fn warn_of_idle_values(&self, scenery: &Scenery) {
        for (value, kind, warning) in [
            (self.args.uneven, TrackKind::Plain, message!("idle-uneven")),
            (
                self.args.uneven_switch,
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
}

/// A file in a subfolder of the game's `scenery` finds its includes only from there.
fn suggest_root(scenery: &Scenery) {
    let mut kinds = scenery.warnings().iter().map(|warning| warning.kind);
    if kinds.any(|kind| kind == WarningKind::MissingInclude)
        && let Some(root) = scenery.root()
        && let Ok(root) = std::path::absolute(Path::new(".").join(root))
        && let Some(folder) = game_root(&root)
        && folder != root
    {
        let (root, folder) = (root.display(), folder.display());
        console::note(message!("suggest-root", root, folder));
    }
}
