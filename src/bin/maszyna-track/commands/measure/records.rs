//! Figures and samples for tools. JSON and CSV share their names and numbers.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, Write};

use maszyna_track::Scenery;
use serde::Serialize;

use super::By;
use super::summary::Summary;
use crate::support::console::{plain, rounded};
use crate::survey::{Car, Class, Leg, Measured, Run, STEP_M};

const LINE_COLUMNS: &str = "line,from,to,tracks,length_m,min_speed_kmh,max_speed_kmh,speed_guessed";
const TRACK_COLUMNS: &str =
    "line,track,file,source_line,path,reversed,start_m,length_m,speed_kmh,speed_guessed";
const MEASURED_COLUMNS: &str =
    "vertical_mm,horizontal_mm,twist_mm,gauge_mm,cross_level_mm,index_j,class,allowed_speed_kmh";
const SAMPLE_COLUMNS: &str = "line,distance_m,track,file,source_line,x_m,y_m,z_m,speed_kmh,\
vertical_left_mm,vertical_right_mm,horizontal_left_mm,horizontal_right_mm,twist_mm,gauge_mm,cross_level_mm";

#[derive(Serialize)]
struct Figures {
    vertical_mm: f64,
    horizontal_mm: f64,
    twist_mm: f64,
    gauge_mm: f64,
    cross_level_mm: f64,
    index_j: f64,
}

impl From<[f64; 6]> for Figures {
    fn from(figures: [f64; 6]) -> Self {
        let [
            vertical_mm,
            horizontal_mm,
            twist_mm,
            gauge_mm,
            cross_level_mm,
            index_j,
        ] = figures.map(|figure| rounded(figure, 2));
        Self {
            vertical_mm,
            horizontal_mm,
            twist_mm,
            gauge_mm,
            cross_level_mm,
            index_j,
        }
    }
}

/// A line or a track with what was measured on it.
#[derive(Serialize)]
struct Row<T> {
    #[serde(flatten)]
    subject: T,
    #[serde(flatten)]
    figures: Figures,
    class: &'static str,
    allowed_speed_kmh: Option<u32>,
}

impl<T: Serialize> Row<T> {
    fn new(subject: T, measured: &Measured) -> Self {
        Self {
            subject,
            figures: measured.figures().into(),
            class: measured.class.name(),
            allowed_speed_kmh: measured.allows_kmh,
        }
    }

    /// CSV takes no flattened fields, but runs the parts of a tuple together.
    fn cells(self) -> impl Serialize {
        (
            self.subject,
            self.figures,
            self.class,
            self.allowed_speed_kmh,
        )
    }
}

#[derive(Serialize)]
struct LineFacts {
    line: usize,
    from: String,
    to: String,
    tracks: usize,
    length_m: f64,
    min_speed_kmh: f64,
    max_speed_kmh: f64,
    speed_guessed: bool,
}

#[derive(Serialize)]
struct TrackFacts<'a> {
    line: usize,
    track: Cow<'a, str>,
    file: Cow<'a, str>,
    source_line: u32,
    path: usize,
    reversed: bool,
    start_m: f64,
    length_m: f64,
    speed_kmh: f64,
    speed_guessed: bool,
}

/// How text from the scenery goes into a record.
type Quote = for<'a> fn(Cow<'a, str>) -> Cow<'a, str>;

/// Keeps a spreadsheet from taking a name for a formula, and a terminal from obeying it.
fn as_cell(text: Cow<'_, str>) -> Cow<'_, str> {
    let text = plain(&text);
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{text}", if is_formula { "'" } else { "" }).into()
}

fn line_rows(
    scenery: &Scenery,
    runs: &[Run],
    quote: Quote,
) -> impl Iterator<Item = Row<LineFacts>> {
    runs.iter().zip(1..).map(move |(run, line)| {
        let [from, to] = run.line.ends().map(|leg| {
            let place = scenery.tracks()[leg.way.index].place;
            quote(scenery.locate(place).into()).into_owned()
        });
        let [min_speed_kmh, max_speed_kmh] = run.line.speeds_kmh();
        let facts = LineFacts {
            line,
            from,
            to,
            tracks: run.legs.len(),
            length_m: rounded(run.line.length_m, 2),
            min_speed_kmh,
            max_speed_kmh,
            speed_guessed: run.line.has_guessed_speed(),
        };
        Row::new(facts, &run.measured)
    })
}

impl<'a> TrackFacts<'a> {
    fn new(scenery: &'a Scenery, line: usize, leg: &Leg, quote: Quote) -> Self {
        let entry = &scenery.tracks()[leg.way.index];
        Self {
            line,
            track: quote(Cow::Borrowed(&entry.name)),
            file: quote(scenery.file(entry.place).path().to_string_lossy()),
            source_line: entry.place.line(),
            path: leg.way.path,
            reversed: !leg.way.forward,
            start_m: rounded(leg.start_m, 2),
            length_m: rounded(leg.length_m, 2),
            speed_kmh: leg.speed.kmh,
            speed_guessed: leg.speed.is_guess,
        }
    }
}

fn track_rows<'a>(
    scenery: &'a Scenery,
    runs: &[Run],
    quote: Quote,
) -> impl Iterator<Item = Row<TrackFacts<'a>>> {
    runs.iter().zip(1..).flat_map(move |(run, line)| {
        let legs = run.line.legs.iter().zip(&run.legs);
        legs.map(move |(leg, measured)| {
            Row::new(TrackFacts::new(scenery, line, leg, quote), measured)
        })
    })
}

#[derive(Serialize)]
pub(super) struct Document<'a> {
    dips: bool,
    length_m: f64,
    guessed_length_m: f64,
    class_length_m: BTreeMap<&'static str, f64>,
    mean: Figures,
    highest: Figures,
    lines: Vec<Row<LineFacts>>,
    tracks: Vec<Row<TrackFacts<'a>>>,
}

impl<'a> Document<'a> {
    pub(super) fn new(scenery: &'a Scenery, runs: &[Run], dips: bool) -> Self {
        let summary = Summary::of(runs);
        let classes =
            Class::ALL.map(|class| (class.name(), rounded(summary.class_m[class as usize], 2)));
        Self {
            dips,
            length_m: rounded(summary.length_m, 2),
            guessed_length_m: rounded(summary.guessed_m, 2),
            class_length_m: classes.into(),
            mean: summary.mean.into(),
            highest: summary.highest.into(),
            lines: line_rows(scenery, runs, |text| text).collect(),
            tracks: track_rows(scenery, runs, |text| text).collect(),
        }
    }
}

pub(super) fn write_csv(
    out: impl Write,
    scenery: &Scenery,
    runs: &[Run],
    by: By,
) -> io::Result<()> {
    match by {
        By::Line => {
            let rows = line_rows(scenery, runs, as_cell).map(Row::cells);
            write_rows(out, &[LINE_COLUMNS, MEASURED_COLUMNS], rows)
        }
        By::Track => {
            let rows = track_rows(scenery, runs, as_cell).map(Row::cells);
            write_rows(out, &[TRACK_COLUMNS, MEASURED_COLUMNS], rows)
        }
    }
}

pub(super) fn write_samples<'a>(
    out: impl Write,
    scenery: &Scenery,
    car: &Car<'a>,
    runs: &[Run<'a>],
) -> io::Result<()> {
    let rows = runs.iter().zip(1..).flat_map(|(run, line)| {
        let samples = car.samples(&run.line).into_iter().zip(0_u32..);
        samples.map(move |(sample, step)| {
            let (leg, distance_m) = (
                &run.line.legs[sample.leg as usize],
                f64::from(step) * STEP_M,
            );
            let TrackFacts {
                track,
                file,
                source_line,
                speed_kmh,
                ..
            } = TrackFacts::new(scenery, line, leg, as_cell);
            let position = leg.point(distance_m).to_array().map(|m| rounded(m, 3));
            let mm = |mm: f32| rounded(mm.into(), 2);
            let rails = [sample.vertical_mm, sample.horizontal_mm].map(|rails| rails.map(mm));
            let others = [sample.twist_mm, sample.gauge_mm, sample.cross_level_mm].map(mm);
            (
                line,
                distance_m,
                track,
                file,
                source_line,
                position,
                speed_kmh,
                rails,
                others,
            )
        })
    });
    write_rows(out, &[SAMPLE_COLUMNS], rows)
}

/// The header is written by hand, so that a table without rows has one too.
fn write_rows(
    mut out: impl Write,
    columns: &[&str],
    mut rows: impl Iterator<Item = impl Serialize>,
) -> io::Result<()> {
    writeln!(out, "{}", columns.join(","))?;
    let mut table = csv::WriterBuilder::new()
        .has_headers(false)
        .from_writer(out);
    rows.try_for_each(|row| table.serialize(row))
        .map_err(|error| match error.into_kind() {
            // A closed pipe must keep its kind.
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        })?;
    table.flush()
}
