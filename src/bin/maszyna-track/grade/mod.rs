//! Choosing each track's unevenness from what the scenery shows, and writing it into copies.
//!
//! The steps follow the simulator's grading script, whose values [`Options::compat`] reproduces:
//! speed, state, ceiling, values. Beyond the script, [`lower`] rides the finished track.

mod ceiling;
pub(crate) mod copies;
pub(crate) mod edits;
mod entry;
pub(crate) mod explain;
mod layout;
mod lower;
mod plain;
pub(crate) mod report;
mod route;
mod select;
mod speed;
mod state;
mod surroundings;
mod switches;
mod value;
pub(crate) mod wear;

use glam::DVec2;
use maszyna_track::scenery::TrackEntry;
use maszyna_track::{Result, Scenery, TrackDesc, Uneven, UnevenLayout};
use rayon::prelude::*;

use crate::support::console;
use ceiling::Ceiling;
use entry::{Entry, Fate};
use layout::Layout;
use plain::PlainSteps;
pub(crate) use route::{REACH_M as ROUTE_REACH_M, Stop, route_points};
pub(crate) use select::Finder;
use speed::Speed;
pub(crate) use speed::{DEFAULT_KMH, TrackSpeed, passed_limit_mm};
use state::State;
use switches::PathSteps;
use value::Value;
use wear::WearTable;

/// What the user chooses.
pub(crate) struct Options {
    /// Give the script's values, with its faults.
    pub(crate) compat: bool,
    pub(crate) regrade: bool,
    pub(crate) gain: f64,
    pub(crate) near_share: f64,
    pub(crate) route: Option<[DVec2; 2]>,
    pub(crate) straight: Vec<String>,
    pub(crate) default_speed_kmh: f64,
    pub(crate) ceiling: Option<f64>,
    pub(crate) wear: WearTable,
    /// Values to write as they stand, in place of graded ones: for plain tracks and switches.
    pub(crate) given: [Option<Uneven>; 2],
}

impl Options {
    /// What is given in place of a graded value.
    fn given_for(&self, value: Value) -> Option<Uneven> {
        self.given[usize::from(value.layout() == UnevenLayout::Switch)]
    }
}

/// How a track's value came about.
enum Steps {
    Plain(PlainSteps),
    Switch([PathSteps; 2]),
}

/// One placement of a plain track or a switch.
struct Track<'a> {
    source: &'a TrackEntry,
    /// Its index in [`Grading::entries`].
    entry: usize,
    length_m: f64,
    speed: Speed,
    /// The speed of trains on each path.
    path_kmh: [f64; 2],
    state: State,
    steps: Steps,
}

/// The speed that grading assumes for each of a scenery's entries; `None` for those that are
/// neither plain tracks nor switches.
pub(crate) fn speeds(scenery: &Scenery, default_kmh: f64) -> Result<Vec<Option<TrackSpeed>>> {
    let layout = Layout::new(scenery)?;
    let mut speeds =
        switches::path_speeds(&layout, &speed::assign(&layout, default_kmh, false)).into_iter();
    let entries = scenery.tracks().iter();
    Ok(entries
        .map(|entry| is_graded(entry).then(|| speeds.next()).flatten())
        .collect())
}

/// Plain tracks and switches: the kinds that take `uneven`.
pub(crate) fn is_graded(entry: &TrackEntry) -> bool {
    entry.desc.kind.uneven_layout().is_some()
}

/// A graded scenery.
pub(crate) struct Grading<'a> {
    scenery: &'a Scenery,
    options: &'a Options,
    tracks: Vec<Track<'a>>,
    entries: Vec<Entry>,
    ceiling: Ceiling,
    /// With [`Options::compat`], the largest gap by the script's model.
    script_gap_m: f64,
    /// What the user should know of the options.
    warnings: Vec<String>,
    /// And of single tracks.
    track_warnings: Vec<String>,
    /// `None` with [`Options::compat`].
    ride: Option<lower::Ride>,
}

impl<'a> Grading<'a> {
    pub(crate) fn new(scenery: &'a Scenery, options: &'a Options) -> Result<Self> {
        let mut warnings = Vec::new();
        let spinner = console::spinner("Grading");
        let layout = Layout::new(scenery)?;
        let speeds = speed::assign(&layout, options.default_speed_kmh, options.compat);
        let states = state::judge(scenery, &layout, options, &mut warnings)?;
        if layout.pieces.is_empty() {
            warnings.push("the scenery has no plain tracks or switches".into());
        }
        let (ceiling, mut plains) = plain::choose(&layout, &speeds, &states, options);
        let ridden = if options.compat { &plains[..] } else { &[] };
        let gaps_m = ridden.par_iter().enumerate().filter_map(|(index, steps)| {
            let ride = ceiling::Ride::new(&layout.pieces[index], speeds[index].kmh);
            Some(ride.gap_m(steps.as_ref()?.amounts().up_mm))
        });
        let script_gap_m = gaps_m.reduce(|| 0.0, f64::max);
        select::straighten(scenery, &layout, options, &mut plains, &mut warnings);
        let switches = switches::choose(
            &layout,
            &speeds,
            &states,
            ceiling.product,
            options.default_speed_kmh,
        );

        let steps = plains.into_iter().zip(switches).map(|steps| match steps {
            (Some(plain), _) => Steps::Plain(plain),
            (None, paths) => Steps::Switch(paths),
        });
        let speeds = switches::path_speeds(&layout, &speeds)
            .into_iter()
            .zip(speeds);
        let facts = layout.pieces.iter().zip(speeds).zip(states).zip(steps);
        let tracks = facts.map(|(((piece, (paths, speed)), state), steps)| Track {
            source: piece.source,
            entry: 0,
            length_m: piece.lines[0].length_m,
            speed,
            path_kmh: paths.kmh,
            state,
            steps,
        });
        let mut tracks: Vec<Track> = tracks.collect();
        let entries = entry::gather(scenery, &mut tracks, options);
        drop(spinner);
        let mut grading = Self {
            scenery,
            options,
            tracks,
            entries,
            ceiling,
            script_gap_m,
            warnings,
            track_warnings: Vec::new(),
            ride: None,
        };
        let complaints = grading.entries.iter().filter_map(|entry| {
            let cause = entry.fate.complaint()?;
            let track = grading.describe(entry.tracks[0]);
            Some(format!("{track} gets no value: {cause}"))
        });
        grading.track_warnings = complaints.collect();
        if !options.compat {
            grading.ride = Some(lower::lower(&mut grading)?);
        }
        Ok(grading)
    }

    /// The token to write after `uneven`: empty for no attribute, `None` to leave the entry alone.
    fn token(&self, entry: &Entry) -> Option<String> {
        match entry.fate {
            Fate::Graded => Some(entry.value.token()),
            Fate::Given => Some(
                self.options
                    .given_for(entry.value)?
                    .to_token(entry.value.layout()),
            ),
            Fate::Kept | Fate::Void | Fate::Unwritable => None,
        }
    }

    /// The value that the simulator will read from the copies.
    fn uneven(&self, track: &Track) -> Uneven {
        let entry = &self.entries[track.entry];
        match self.token(entry) {
            Some(token) => Uneven::parse(token, entry.value.layout()).0,
            None => track.source.desc.uneven,
        }
    }

    /// Each of the scenery's entries as the simulator will read it from the copies.
    pub(crate) fn descs(&self) -> impl Iterator<Item = TrackDesc> {
        let mut graded = self.tracks.iter();
        self.scenery.tracks().iter().map(move |entry| {
            let track = is_graded(entry).then(|| graded.next()).flatten();
            track.map_or_else(|| entry.desc.clone(), |track| self.desc(track))
        })
    }

    /// The track that the simulator will read from the copies.
    fn desc(&self, track: &Track) -> TrackDesc {
        let mut desc = track.source.desc.clone();
        desc.uneven = self.uneven(track);
        desc
    }

    /// A track's name and place, for messages.
    fn describe(&self, track: usize) -> String {
        let source = self.tracks[track].source;
        let place = self.scenery.locate(source.place);
        match &*source.name {
            "" => format!("the unnamed track at {place}"),
            name => format!("{name} at {place}"),
        }
    }
}
