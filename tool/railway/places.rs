//! Places as the user names them: a point as `X,Z`, or a track by its name or as `FILE:LINE`.

use std::collections::HashMap;
use std::path::Path;

use glam::{DVec2, Vec3Swizzles};
use maszyna_track::Scenery;
use maszyna_track::limits::MAX_COORDINATE_M;
use maszyna_track::scenery::{SourceFile, TrackEntry};

use super::way::{Way, is_railway};
use super::world::World;
use crate::messages::{Message, message};
use crate::support::text::rounded;

/// A point that stands for a track lies this near to it: less than half the way to the next one.
const ON_TRACK_M: f64 = 2.0;

/// An end of a route, or a place on its way.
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

fn point_text(point: DVec2) -> String {
    format!("{},{}", rounded(point.x, 1), rounded(point.y, 1))
}

/// Finds plain tracks and switches, as indices of the scenery's entries.
pub(crate) struct Finder<'a> {
    world: &'a World<'a>,
    scenery: &'a Scenery,
    tracks: Vec<usize>,
    by_name: HashMap<String, Vec<usize>>,
}

impl<'a> Finder<'a> {
    /// To the grading script, `none` is a name like any other.
    pub(crate) fn new(world: &'a World<'a>, none_is_a_name: bool) -> Self {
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
            world,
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

    /// The same for a place that is stored, and that no edit may move to another track unnoticed.
    pub(crate) fn lasting_stop(&self, text: &str) -> Result<Stop, Message> {
        if let Ok(point) = parse_point(text) {
            return self.track_under(point).map(|_| Stop::Point(point));
        }
        match self.lasting_tracks(text)?[..] {
            [only] => Ok(Stop::Track(only)),
            ref all => Err(message!(
                "place-is-ambiguous",
                text,
                tracks = all.len(),
                point = self.middle(all[0])
            )),
        }
    }

    /// The tracks of a name, or the one under a point. A line is refused, as lines shift.
    pub(crate) fn lasting_tracks(&self, text: &str) -> Result<Vec<usize>, Message> {
        let is_named = self.by_name.contains_key(&text.to_lowercase());
        match (self.find(text), parse_point(text)) {
            (Ok(found), Err(_)) if !is_named => {
                let place = self.lasting_place(found[0]);
                Err(message!("place-is-a-line", text, place))
            }
            (Err(_), Err(cause)) if text.contains(',') => Err(cause.about(format!("`{text}`"))),
            (Err(_), Err(_)) => Err(message!("place-is-unknown", text)),
            (found, _) => found,
        }
    }

    /// How to store a track that was found: by its name if no other has it, or else by its middle.
    pub(crate) fn lasting_place(&self, index: usize) -> String {
        let name = &self.scenery.tracks()[index].name;
        let is_unique = (self.by_name.get(&name.to_lowercase())).is_some_and(|all| all.len() == 1);
        match is_unique && parse_point(name).is_err() && !name.contains(['"', '\\']) {
            true => name.to_string(),
            false => self.middle(index),
        }
    }

    fn middle(&self, index: usize) -> String {
        let paths = self.world.track(index).map(|track| track.paths());
        let middle = paths.map(|paths| paths[0].point(paths[0].length_m() / 2.0).xz());
        point_text(middle.unwrap_or_default())
    }

    fn track_under(&self, point: DVec2) -> Result<usize, Message> {
        let snapshot = &self.world.snapshot;
        let nearest = Way::nearest(snapshot, Way::all(snapshot), point);
        let (distance_m, way, s_m) = nearest.ok_or_else(|| message!("no-track-found"))?;
        match distance_m <= ON_TRACK_M {
            true => Ok(self.world.index(way.track)),
            false => Err(message!(
                "place-is-off-track",
                text = point_text(point),
                m = rounded(distance_m, 1),
                point = point_text(way.geometry(snapshot).point(s_m).xz())
            )),
        }
    }

    /// The tracks of a name, in any letter case, the one under a point, or those whose entry covers
    /// a line. The error says why there is none.
    pub(crate) fn find(&self, wanted: &str) -> Result<Vec<usize>, Message> {
        if let Some(named) = self.by_name.get(&wanted.to_lowercase()) {
            return Ok(named.clone());
        }
        if let Ok(point) = parse_point(wanted) {
            return Ok(vec![self.track_under(point)?]);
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
