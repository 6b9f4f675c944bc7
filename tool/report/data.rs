//! All that the page shows, in the form that its scripts read.

use std::path::Path;

use glam::DVec3;
use maszyna_track::scenery::{Place, WireEntry};
use maszyna_track::{Scenery, Track, TrackId, TrackKind, TrackPath};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::pantograph::{LossData, PantographData};
use super::trace;
use crate::check::{Accepted, Group, Severity, check_with_standings};
use crate::measure::{Car, FIGURES, Parameter, Run, STEP_M};
use crate::messages::Message;
use crate::railway::id14::Limits;
use crate::railway::line::Line;
use crate::railway::pantograph::{OPEN_GAP_M, Standing};
use crate::railway::speeds::Speeds;
use crate::railway::world::World;
use crate::support::failure::Outcome;
use crate::support::text::{plain, shortened};

/// How near the map's lines keep to the curves.
const MAP_TOLERANCE_M: f64 = 0.02;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Data {
    title: String,
    step_m: f64,
    trip_gap_mm: f64,
    trace_digits: &'static str,
    trace_units_per_mm: f32,
    parameters: [&'static str; Parameter::ALL.len()],
    /// For each, whether the waves pass its limits by their nature.
    by_nature: [bool; Parameter::ALL.len()],
    /// The paths of the files that hold a track, a wire or a finding, by their index.
    files: FxHashMap<usize, String>,
    /// For those of all files that are copies in an overlay: the copy's path and its original's.
    copies: Vec<[String; 2]>,
    /// For each of the scenery's entries; `None` for one that was refused.
    tracks: Vec<Option<TrackData>>,
    wires: Vec<WireData>,
    lines: Vec<LineData>,
    groups: Vec<GroupData>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct TrackData {
    name: String,
    kind: &'static str,
    category: &'static str,
    #[serde(flatten)]
    source: Source,
    last_line: u32,
    width_m: f32,
    uneven: String,
    /// `None` without a wire.
    pantograph: Option<PantographData>,
    paths: Vec<PathData>,
}

/// Its file, its first line and its last, and its middle on the map. There are many, so the fields
/// have no names.
#[derive(Serialize)]
struct WireData(usize, u32, u32, [f64; 2]);

#[derive(Serialize)]
struct Source {
    file: usize,
    line: u32,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PathData {
    /// x and z of evenly spaced points.
    points: Vec<f64>,
    length_m: f64,
    amounts_mm: [f32; 3],
    dip_mm: f32,
    buckle: Option<BuckleData>,
    /// `None` on the kinds of track that are not measured.
    leg: Option<LegData>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct BuckleData {
    /// Positive to the right, seen from the path's start.
    amplitude_mm: f64,
    lobe_m: f64,
    centre_m: f64,
}

/// A path as a part of its line.
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
struct LegData {
    line: usize,
    order: usize,
    start_m: f64,
    forward: bool,
    kmh: f64,
    is_guess: bool,
    peaks_mm: [f64; Parameter::ALL.len()],
    limits_mm: [[f32; 2]; Parameter::ALL.len()],
    is_over: [bool; FIGURES],
    index_j: f64,
    comfort_m_s2: f64,
    class: &'static str,
    allows_kmh: Option<u32>,
    all_allow_kmh: Option<u32>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct LineData {
    length_m: f64,
    #[serde(flatten)]
    chart: Option<ChartData>,
    /// How a train goes on from its start and from its end, as it does at a switch's toe.
    beyond: [Option<WayData>; 2],
}

/// A line's samples, which are most of a report. The viewer asks for one line at a time.
#[derive(Serialize)]
pub(crate) struct ChartData {
    samples: usize,
    /// For each parameter, one trace or one for each rail.
    traces: [Vec<String>; Parameter::ALL.len()],
}

#[derive(Serialize)]
struct WayData {
    track: usize,
    path: usize,
    forward: bool,
}

#[derive(Serialize)]
struct GroupData {
    code: &'static str,
    severity: &'static str,
    title: Message,
    advice: Message,
    findings: Vec<FindingData>,
}

#[derive(Serialize)]
struct FindingData {
    #[serde(flatten)]
    source: Source,
    key: String,
    message: Message,
    count: usize,
    track: Option<usize>,
    point: Option<[f64; 2]>,
    /// The source text, for a finding that has no point on the map.
    excerpt: Option<String>,
    loss: Option<LossData>,
}

/// The legs, by their track and path.
type Legs = FxHashMap<(TrackId, usize), LegData>;

impl Data {
    /// All but the charts.
    pub(crate) fn survey(
        world: &World,
        speeds: &Speeds,
        accepted: &Accepted,
        title_end: &str,
    ) -> Outcome<Self> {
        let scenery = world.scenery;
        let car = Car::new(world, true)?;
        let (checked, runs) = rayon::join(
            || check_with_standings(world, speeds),
            || car.measure(Line::all(world, speeds)),
        );
        let (mut groups, standings) = checked?;
        accepted.sift(&mut groups);
        let legs: Legs = runs.iter().enumerate().flat_map(LegData::of_run).collect();
        let tracks = world.ids.par_iter().map(|id| {
            let track = world.snapshot.track(*id.as_ref().ok()?).ok()?;
            Some(TrackData::new(
                world,
                track,
                standings.get(&track.id()),
                &legs,
            ))
        });

        let findings = groups.iter().flat_map(|group| &group.findings);
        let entries = scenery.tracks().iter().map(|entry| entry.place);
        let entries = entries.chain(scenery.wires().iter().map(|wire| wire.place));
        let mut files = FxHashMap::default();
        for place in entries.chain(findings.map(|finding| finding.place)) {
            let path = || shown(scenery.file(place).path());
            files.entry(place.file()).or_insert_with(path);
        }
        let copies = scenery.files().iter();
        let copies = copies.map(|file| [file.path(), file.original_path()]);
        let copies = copies.filter(|[copy, original]| copy != original);
        let wires = scenery.wires().iter();
        let top_file = scenery.files().first();
        let name = top_file.and_then(|file| file.path().file_name());
        let name = name.unwrap_or_default().to_string_lossy();
        Ok(Self {
            title: format!("{}{title_end}", plain(&name)),
            step_m: STEP_M,
            trip_gap_mm: 1000.0 * OPEN_GAP_M,
            trace_digits: trace::DIGITS,
            trace_units_per_mm: trace::UNITS_PER_MM,
            parameters: Parameter::ALL.map(Parameter::label),
            by_nature: Parameter::ALL.map(Parameter::is_passed_by_nature),
            files,
            copies: copies.map(|paths| paths.map(shown)).collect(),
            tracks: tracks.collect(),
            wires: wires.map(|wire| WireData::new(scenery, wire)).collect(),
            lines: runs.iter().map(|run| LineData::new(world, run)).collect(),
            groups: groups
                .iter()
                .map(|group| GroupData::new(world, group))
                .collect(),
        })
    }

    pub(crate) fn with_charts(mut self, world: &World, speeds: &Speeds) -> Outcome<Self> {
        let car = Car::new(world, true)?;
        let lines = self.lines.par_iter_mut().zip(Line::all(world, speeds));
        lines.for_each(|(data, line)| data.chart = Some(ChartData::new(&car, &line)));
        Ok(self)
    }

    pub(crate) fn tally(&self, severity: Severity) -> usize {
        let groups = self.groups.iter();
        let groups = groups.filter(|group| group.severity == severity.name());
        groups.map(|group| group.findings.len()).sum()
    }
}

impl TrackData {
    fn new(world: &World, track: &Track, standing: Option<&Standing>, legs: &Legs) -> Self {
        let (id, desc) = (track.id(), track.desc());
        let entry = world.entry(id);
        let (kind, category) = match desc.kind {
            TrackKind::Plain => ("plain", "rail"),
            TrackKind::Switch => ("switch", "rail"),
            TrackKind::Turntable => ("turntable", "rail"),
            TrackKind::Road | TrackKind::Crossing => ("road", "road"),
            _ => ("river", "river"),
        };
        let pantograph = standing.map(|standing| PantographData::new(world, standing));
        let paths = track.paths()[..desc.kind.entered_paths()].iter();
        let paths = paths.zip(0..).map(|(path, index)| {
            let amounts = path.amounts();
            PathData {
                points: outline(path),
                length_m: hundredths(path.length_m()),
                amounts_mm: [amounts.up_mm, amounts.side_mm, amounts.cross_mm],
                dip_mm: path.run().map_or(0.0, |_| desc.declared_dip_mm()),
                buckle: path.buckle().map(|buckle| BuckleData {
                    amplitude_mm: tenths(1000.0 * buckle.amplitude_m),
                    lobe_m: tenths(buckle.lobe_m),
                    centre_m: tenths(buckle.centre_m),
                }),
                leg: legs.get(&(id, index)).cloned(),
            }
        });
        let (layout, file) = (desc.kind.uneven_layout(), world.scenery.file(entry.place));
        Self {
            name: plain(&shortened(&entry.name)).into(),
            kind,
            category,
            source: entry.place.into(),
            last_line: file.line_of(entry.place.span().end.saturating_sub(1)),
            width_m: desc.width_m.abs(),
            uneven: layout.map_or(String::new(), |layout| desc.uneven.to_token(layout)),
            pantograph,
            paths: paths.collect(),
        }
    }
}

impl WireData {
    fn new(scenery: &Scenery, wire: &WireEntry) -> Self {
        const LAST_WORD: &[u8] = b"endtraction";
        /// More than an entry takes. One that is not closed ends with its points.
        const MOST_BYTES: usize = 1000;
        let (place, [start, end]) = (wire.place, wire.ends);
        let (file, from) = (scenery.file(place), place.span().start);
        let mut words = file.text()[from..]
            .windows(LAST_WORD.len())
            .take(MOST_BYTES);
        let length = words.position(|word| word.eq_ignore_ascii_case(LAST_WORD));
        let last_line = length.map_or(wire.words[1][2].line(), |length| {
            file.line_of(from + length)
        });
        Self(
            place.file(),
            place.line(),
            last_line,
            on_map(start.midpoint(end)),
        )
    }
}

impl From<Place> for Source {
    fn from(place: Place) -> Self {
        Self {
            file: place.file(),
            line: place.line(),
        }
    }
}

impl LegData {
    fn of_run<'a>(
        (line, run): (usize, &'a Run),
    ) -> impl Iterator<Item = ((TrackId, usize), Self)> + 'a {
        let legs = run.line.legs.iter().zip(&run.legs).enumerate();
        legs.map(move |(order, (leg, measured))| {
            let data = Self {
                line,
                order,
                start_m: hundredths(leg.start_m),
                forward: leg.way.forward,
                kmh: leg.speed.kmh,
                is_guess: leg.speed.is_guess(),
                peaks_mm: measured.peaks_mm.map(|mm| tenths(mm.into())),
                limits_mm: Parameter::ALL
                    .map(|parameter| parameter.range_mm(&Limits::at(leg.speed.kmh))),
                is_over: measured.is_over,
                index_j: tenths(measured.index_j.into()),
                comfort_m_s2: hundredths(measured.comfort_m_s2.into()),
                class: measured.class.name(),
                allows_kmh: measured.allows_kmh,
                all_allow_kmh: measured.all_allow_kmh,
            };
            ((leg.way.track, leg.way.path), data)
        })
    }
}

impl LineData {
    fn new(world: &World, run: &Run) -> Self {
        let [first, last] = run.line.ends();
        let beyond = [first.way.reversed(), last.way].map(|way| {
            let next = way.straight_on(&world.snapshot)?;
            Some(WayData {
                track: world.index(next.track),
                path: next.path,
                forward: next.forward,
            })
        });
        Self {
            length_m: hundredths(run.line.length_m),
            chart: None,
            beyond,
        }
    }
}

impl ChartData {
    pub(crate) fn new<'a>(car: &Car<'a>, line: &Line<'a>) -> Self {
        let samples = car.samples(line);
        let traces = |parameter: Parameter| {
            let rails = samples.first().map_or(0, |first| parameter.of(first).len());
            let of_rail = |rail| samples.iter().map(move |sample| parameter.of(sample)[rail]);
            (0..rails).map(of_rail).map(trace::encode).collect()
        };
        Self {
            samples: samples.len(),
            traces: Parameter::ALL.map(traces),
        }
    }
}

impl GroupData {
    fn new(world: &World, group: &Group) -> Self {
        let findings = group.findings.iter().map(|finding| {
            let excerpt = || world.scenery.file(finding.place).excerpt(finding.place);
            FindingData {
                source: finding.place.into(),
                key: finding.key.to_string(),
                message: finding.message.clone(),
                count: finding.count,
                track: finding.track,
                loss: finding.loss.as_ref().map(|loss| LossData::new(world, loss)),
                point: finding.position.map(on_map),
                excerpt: finding
                    .position
                    .is_none()
                    .then(|| plain(&excerpt().text).into()),
            }
        });
        Self {
            code: group.code,
            severity: group.severity.name(),
            title: group.title.clone(),
            advice: group.advice.clone(),
            findings: findings.collect(),
        }
    }
}

/// The design line with its buckle. That takes about a point a metre, which is also the most: a
/// path with a cusp would take one every few centimetres.
fn outline(path: &TrackPath) -> Vec<f64> {
    let (buckle, most) = (path.buckle(), 8 + path.length_m() as usize);
    let pieces = match buckle {
        Some(_) => most,
        None => most.min(path.polyline(MAP_TOLERANCE_M).len() - 1),
    };
    let point = |index: usize| {
        let s_m = path.length_m() * index as f64 / pieces as f64;
        let right = || path.direction(s_m).cross(DVec3::Y).normalize_or_zero();
        path.point(s_m) + buckle.map_or(DVec3::ZERO, |buckle| buckle.shift_m(s_m) * right())
    };
    (0..=pieces).map(point).flat_map(on_map).collect()
}

fn shown(path: &Path) -> String {
    plain(&path.to_string_lossy()).into()
}

fn on_map(point: DVec3) -> [f64; 2] {
    [point.x, point.z].map(hundredths)
}

fn tenths(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}

fn hundredths(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}
