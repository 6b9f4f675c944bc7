//! `NAME.track.toml`: the settings that a scenery keeps beside it.

use std::path::{Path, PathBuf};

use maszyna_track::Uneven;

use super::rows::{Places, SpeedRow, StretchRow};
use super::values;
use crate::check::codes;
use crate::files::toml_file::{Item, Placed, TomlFile, one_of};
use crate::messages::message;
use crate::support::failure::Outcome;

const KEYS: &[&str] = &[
    "root",
    "waves",
    "turnouts",
    "default-speed",
    "speeds",
    "accepted",
    "ignore",
    "gain",
    "near",
    "ceiling",
    "wear",
    "route",
    "straight",
    "uneven",
    "uneven-switch",
    "stretches",
];

/// A list that stands in the settings, or in a file of its own.
pub(super) enum Listed<T> {
    Here(Vec<T>),
    File(Placed<PathBuf>),
}

impl<T> Default for Listed<T> {
    fn default() -> Self {
        Self::Here(Vec::new())
    }
}

impl<T> Listed<T> {
    fn read<'a>(item: Item<'a>, read: impl Fn(Item<'a>) -> Outcome<T>) -> Outcome<Self> {
        match item.is_text() {
            true => item.path().map(Self::File),
            false => item.list(read).map(Self::Here),
        }
    }

    fn file(&self) -> Option<&Placed<PathBuf>> {
        match self {
            Self::Here(_) => None,
            Self::File(path) => Some(path),
        }
    }
}

#[derive(Default)]
pub(crate) struct Stored {
    pub(super) root: Option<Placed<PathBuf>>,
    pub(super) waves: Option<Placed<PathBuf>>,
    pub(super) turnouts: bool,
    pub(super) default_speed: Option<f64>,
    pub(super) speeds: Listed<SpeedRow>,
    pub(super) accepted: Listed<Placed<String>>,
    pub(super) ignore: Vec<String>,

    // These steer `grade` alone. The other commands show what the scenery holds.
    pub(crate) gain: Option<f64>,
    pub(crate) near: Option<f64>,
    pub(crate) ceiling: Option<f64>,
    pub(crate) wear: Option<Placed<PathBuf>>,
    pub(crate) route: Option<Places>,
    pub(crate) straight: Vec<Placed<String>>,
    pub(crate) uneven: Option<Uneven>,
    pub(crate) uneven_switch: Option<Uneven>,
    pub(crate) stretches: Vec<StretchRow>,
}

impl Stored {
    pub(super) fn read(path: &Path) -> Outcome<Self> {
        let file = TomlFile::read(path)?;
        let mut table = file.table(KEYS)?;
        let codes = Vec::from_iter(codes());
        let code = |text: &str| one_of(&codes, text).map(String::from);
        let speeds = table.optional("speeds", |item| Listed::read(item, SpeedRow::read))?;
        let accepted = table.optional("accepted", |item| Listed::read(item, Item::placed_text))?;
        let stored = Self {
            root: table.optional("root", Item::path)?,
            waves: table.optional("waves", Item::path)?,
            turnouts: table.optional("turnouts", Item::switch)? == Some(true),
            default_speed: table.optional("default-speed", |item| item.number(values::kmh))?,
            speeds: speeds.unwrap_or_default(),
            accepted: accepted.unwrap_or_default(),
            ignore: table.list("ignore", |item| item.parsed(code))?,
            gain: table.optional("gain", |item| item.number(values::gain))?,
            near: table.optional("near", |item| item.number(values::near))?,
            ceiling: table.optional("ceiling", |item| item.number(values::ceiling))?,
            wear: table.optional("wear", Item::path)?,
            route: table.optional("route", route)?,
            straight: table.list("straight", Item::placed_text)?,
            uneven: table.optional("uneven", |item| item.number_or_text(values::uneven))?,
            uneven_switch: table.optional("uneven-switch", |item| {
                item.number_or_text(values::uneven_switch)
            })?,
            stretches: table.list("stretches", StretchRow::read)?,
        };
        // As flags, these two together mean a stretch.
        match (&stored.route, stored.uneven.or(stored.uneven_switch)) {
            (Some(route), Some(_)) => Err(route.refusal(message!("route-takes-no-value"))),
            _ => Ok(stored),
        }
    }

    /// The files that it names.
    pub(super) fn files(&self) -> impl Iterator<Item = &Path> {
        let (waves, wear) = (self.waves.as_ref(), self.wear.as_ref());
        let files = [waves, wear, self.speeds.file(), self.accepted.file()];
        files.into_iter().flatten().map(|file| &*file.value)
    }
}

fn route(item: Item) -> Outcome<Places> {
    let mut places = item.placed(Vec::new());
    places.value = item.list(|item| item.text().map(String::from))?;
    match places.value.len() {
        2 => Ok(places),
        _ => Err(places.refusal(message!("route-needs-two"))),
    }
}
