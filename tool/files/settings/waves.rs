//! Which table of waves a scenery is laid with.

use std::path::{Path, PathBuf};

use maszyna_track::{Scenery, Waves};

use crate::files::paths::game_root;
use crate::files::user_file::read_text;
use crate::messages::{Message, message};
use crate::support::failure::{Failure, Outcome};

/// Of a scenery's `config trackwaves`, only so many from the end are tried.
const MOST_TRIED: usize = 8;

pub(super) fn read_waves(path: &Path) -> Outcome<Waves> {
    Waves::parse(read_text(path)?).map_err(|cause| Failure::misusing(path.display(), cause))
}

/// From the last `config trackwaves` back: its value, its `FILE:LINE`, and where to look for it.
/// The simulator looks from its own folder, the one above `scenery`; we try the scenery's next.
pub(super) fn configured(scenery: &Scenery) -> impl Iterator<Item = (&str, String, Vec<PathBuf>)> {
    let tables = scenery.wave_tables().iter().rev().take(MOST_TRIED);
    tables.map(|(name, place)| {
        let root = scenery.root();
        let game = root.map(|root| match game_root(root) {
            Some(folder) => folder.with_file_name(""),
            None => root.join(".."),
        });
        let own = root.and(scenery.files()[0].original_path().parent());
        let folders = [game.as_deref(), own, root].into_iter().flatten();
        let paths = folders.map(|folder| folder.join(name.replace('\\', "/")));
        (&**name, scenery.locate(*place), paths.collect())
    })
}

/// The table that the scenery itself chooses. As in the simulator, one that cannot be used leaves
/// the one before it in force; `warn` hears of it.
pub(super) fn chosen_by(scenery: &Scenery, warn: impl Fn(Message)) -> Option<Waves> {
    configured(scenery).find_map(|(name, place, paths)| {
        let waves = match paths.iter().find(|path| path.exists()) {
            _ if name == "none" => Ok(Waves::default()),
            Some(path) => read_waves(path).map_err(Failure::into_message),
            None => Err(message!("waves-are-missing", name)),
        };
        let warn = |cause| warn(message!("waves-are-passed-over", place, cause));
        waves.map_err(warn).ok()
    })
}
