//! Places as the user names them: a point as `X,Z`, or a track by its name or as `FILE:LINE`.

use std::collections::HashMap;
use std::path::Path;

use glam::DVec2;
use maszyna_track::Scenery;
use maszyna_track::limits::MAX_COORDINATE_M;
use maszyna_track::scenery::{SourceFile, TrackEntry};

use super::way::is_railway;
use super::world::World;
use crate::messages::{Message, message};

/// An end of a route.
#[derive(Clone, Copy)]
pub(crate) enum Stop {
    /// A point of the map.
    Point(DVec2),
    /// All of the scenery's entry with this index.
    Track(usize),
}

pub(crate) fn parse_point(text: &str) -> Result<DVec2, Message> {
    let coordinate = |text: &str| {
        let number = text.trim().parse::<f64>().ok();
        number
            .filter(|m| m.abs() <= MAX_COORDINATE_M)
            .ok_or_else(|| {
                message!(
                    "expected-number",
                    least = -MAX_COORDINATE_M,
                    most = MAX_COORDINATE_M
                )
            })
    };
    let (x, z) = text
        .split_once(',')
        .ok_or_else(|| message!("expected-point"))?;
    Ok(DVec2::new(coordinate(x)?, coordinate(z)?))
}

/// Finds plain tracks and switches, as indices of the scenery's entries.
pub(crate) struct Finder<'a> {
    scenery: &'a Scenery,
    tracks: Vec<usize>,
    by_name: HashMap<String, Vec<usize>>,
}

impl<'a> Finder<'a> {
    /// To the grading script, `none` is a name like any other.
    pub(crate) fn new(world: &World<'a>, none_is_a_name: bool) -> Self {
        let (mut tracks, mut by_name) = (Vec::new(), HashMap::<_, Vec<_>>::new());
        for (entry, track) in world
            .tracks()
            .filter(|(entry, _)| is_railway(entry.desc.kind))
        {
            let index = world.index(track.id());
            tracks.push(index);
            let name = match &*entry.name {
                "" if none_is_a_name => "none",
                "" => continue,
                name => name,
            };
            by_name.entry(name.to_lowercase()).or_default().push(index);
        }
        Self {
            scenery: world.scenery,
            tracks,
            by_name,
        }
    }

    /// A point, or one track.
    pub(crate) fn stop(&self, text: &str) -> Result<Stop, Message> {
        let no_point = match parse_point(text) {
            Ok(point) => return Ok(Stop::Point(point)),
            Err(cause) => cause,
        };
        let found = match self.find(text) {
            Ok(found) => found,
            Err(_) if text.contains(',') => return Err(no_point.about(format!("`{text}`"))),
            Err(cause) => return Err(message!("or-a-point", cause)),
        };
        let locate = |index: usize| self.scenery.locate(self.scenery.tracks()[index].place);
        match found[..] {
            [only] => Ok(Stop::Track(only)),
            [first, second, ..] if locate(first) != locate(second) => Err(message!(
                "several-tracks",
                text,
                tracks = found.len(),
                first = locate(first),
                next = locate(second)
            )),
            _ => Err(message!("included-again", text, tracks = found.len())),
        }
    }

    /// The tracks of a name, in any letter case, or those whose entry covers a line. The error
    /// says why there is none.
    pub(crate) fn find(&self, wanted: &str) -> Result<Vec<usize>, Message> {
        if let Some(named) = self.by_name.get(&wanted.to_lowercase()) {
            return Ok(named.clone());
        }
        if wanted.eq_ignore_ascii_case("none") {
            return Err(message!("none-is-no-name"));
        }
        let place = wanted
            .rsplit_once(':')
            .and_then(|(file, line)| Some((file, line.parse().ok()?)));
        let Some((file, line)) = place else {
            return Err(message!("no-track-named", wanted));
        };
        let files = self.files_named(file);
        let covers = |track: &TrackEntry| {
            let last = || {
                self.scenery
                    .file(track.place)
                    .line_of(track.place.span().end)
            };
            files[track.place.file()] && track.place.line() <= line && line <= last()
        };
        let found: Vec<usize> = (self.tracks.iter().copied())
            .filter(|&index| covers(&self.scenery.tracks()[index]))
            .collect();
        match found[..] {
            [] if files.contains(&true) => Err(message!("no-track-at", wanted)),
            [] => Err(message!("no-such-place", wanted)),
            _ => Ok(found),
        }
    }

    /// For each file, whether `name` means it: from the root, from here, or else as its path's end.
    fn files_named(&self, name: &str) -> Vec<bool> {
        let normal = |path: &Path| path.to_string_lossy().to_lowercase().replace('\\', "/");
        let name = Path::new(name);
        let from_root = normal(&self.scenery.root().unwrap_or(Path::new("")).join(name));
        let (real, tail) = (name.canonicalize().ok(), normal(name));
        let tests: [&dyn Fn(&Path) -> bool; 3] = [
            &|path| normal(path) == from_root,
            &|path| real.is_some() && path.canonicalize().ok() == real,
            &|path| Path::new(&normal(path)).ends_with(&tail),
        ];
        let files = self.scenery.files();
        let mut matches = tests.iter().map(|test| {
            files
                .iter()
                .map(|file| {
                    [SourceFile::path, SourceFile::original_path]
                        .iter()
                        .any(|path| test(path(file)))
                })
                .collect::<Vec<_>>()
        });
        matches
            .find(|found| found.contains(&true))
            .unwrap_or_else(|| vec![false; files.len()])
    }
}
