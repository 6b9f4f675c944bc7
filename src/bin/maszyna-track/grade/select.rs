//! Tracks as the user names them: by name, or as `FILE:LINE`.

use std::collections::HashMap;
use std::path::Path;

use maszyna_track::Scenery;
use maszyna_track::scenery::TrackEntry;

use super::Options;
use super::layout::Layout;
use super::plain::PlainSteps;

/// Finds tracks among a list of them, by their index in it.
pub(crate) struct Finder<'a> {
    scenery: &'a Scenery,
    tracks: Vec<&'a TrackEntry>,
    by_name: HashMap<String, Vec<usize>>,
}

impl<'a> Finder<'a> {
    /// To the script, `none` is a name like any other.
    pub(crate) fn new(
        scenery: &'a Scenery,
        tracks: Vec<&'a TrackEntry>,
        none_is_a_name: bool,
    ) -> Self {
        let mut by_name: HashMap<String, Vec<usize>> = HashMap::new();
        for (index, track) in tracks.iter().enumerate() {
            let name = match &*track.name {
                "" if none_is_a_name => "none",
                "" => continue,
                name => name,
            };
            by_name.entry(name.to_lowercase()).or_default().push(index);
        }
        Self {
            scenery,
            tracks,
            by_name,
        }
    }

    /// The tracks of a name, in any letter case, or those whose entry covers a line. The error
    /// says why there is none.
    pub(crate) fn find(&self, wanted: &str) -> Result<Vec<usize>, String> {
        if let Some(named) = self.by_name.get(&wanted.to_lowercase()) {
            return Ok(named.clone());
        }
        if wanted.eq_ignore_ascii_case("none") {
            return Err(
                "`none` means that a track has no name; give such a track as FILE:LINE".into(),
            );
        }
        let place = wanted
            .rsplit_once(':')
            .and_then(|(file, line)| Some((file, line.parse().ok()?)));
        let Some((file, line)) = place else {
            return Err(format!("no plain track or switch is named `{wanted}`"));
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
        let found: Vec<usize> = (0..self.tracks.len())
            .filter(|&index| covers(self.tracks[index]))
            .collect();
        match found[..] {
            [] if files.contains(&true) => {
                Err(format!("there is no plain track or switch at `{wanted}`"))
            }
            [] => Err(format!(
                "`{wanted}` is neither a track's name nor in a file of the scenery"
            )),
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
                .map(|file| test(file.path()))
                .collect::<Vec<_>>()
        });
        matches
            .find(|found| found.contains(&true))
            .unwrap_or_else(|| vec![false; files.len()])
    }
}

/// Marks the plain tracks that the user wants even.
pub(super) fn straighten(
    scenery: &Scenery,
    layout: &Layout,
    options: &Options,
    plains: &mut [Option<PlainSteps>],
    warnings: &mut Vec<String>,
) {
    if options.straight.is_empty() {
        return;
    }
    let finder = Finder::new(
        scenery,
        layout.pieces.iter().map(|piece| piece.source).collect(),
        options.compat,
    );
    for wanted in options
        .straight
        .iter()
        .map(|wanted| wanted.trim())
        .filter(|wanted| !wanted.is_empty())
    {
        let mut warn = |cause: &str| warnings.push(format!("--straight: {cause}"));
        let found = finder
            .find(wanted)
            .inspect_err(|cause| warn(cause))
            .unwrap_or_default();
        if found.iter().any(|&piece| plains[piece].is_none()) {
            warn(&format!(
                "`{wanted}` is a switch, which is even only when a track at its end is"
            ));
        }
        if !options.regrade
            && found
                .iter()
                .any(|&piece| !layout.pieces[piece].source.uneven_sources.is_empty())
        {
            warn(&format!(
                "`{wanted}` has a value, and keeps it without --regrade"
            ));
        }
        for piece in found {
            if let Some(steps) = &mut plains[piece] {
                steps.is_straight = true;
            }
        }
    }
}
