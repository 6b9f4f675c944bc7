//! Figures and samples for tools. JSON and CSV share their names and numbers.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, Write};

use clap::ValueEnum;
use maszyna_track::Scenery;
use serde::Serialize;

use crate::measure::Summary;
use crate::measure::{Car, Class, FASTEST_CLASSED_KMH, FIGURES, Measured, Parameter, Run, STEP_M};
use crate::railway::line::Leg;
use crate::support::sheet::{Dialect, Sheet};
use crate::support::text::rounded;

const LINE_COLUMNS: &str = "line from to tracks length_m min_speed_kmh max_speed_kmh speed_guessed";
const TRACK_COLUMNS: &str =
    "line track file source_line path reversed start_m length_m speed_kmh speed_guessed";
const MEASURED_COLUMNS: &str = "vertical_mm horizontal_mm twist_mm gauge_mm cross_level_mm index_j \
    class allowed_speed_kmh gauge_gradient_mm over_limit all_allowed_speed_kmh";
const BUCKLE_COLUMNS: &str = "buckle_mm buckle_lobe_m buckle_at_m";
const SAMPLE_COLUMNS: &str = "line distance_m track file source_line x_m y_m z_m speed_kmh \
    vertical_left_mm vertical_right_mm horizontal_left_mm horizontal_right_mm twist_mm gauge_mm \
    cross_level_mm gauge_gradient_mm";
/// In the order of [`Measured::figures`].
const FIGURE_NAMES: [&str; FIGURES] = [
    "vertical_mm",
    "horizontal_mm",
    "twist_mm",
    "gauge_mm",
    "cross_level_mm",
    "gauge_gradient_mm",
    "index_j",
];

/// What gets a row of figures.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum By {
    Line,
    Track,
}

struct Figures([f64; FIGURES]);

impl Serialize for Figures {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(
            FIGURE_NAMES
                .into_iter()
                .zip(self.0.map(|figure| rounded(figure, 2))),
        )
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
    over_limit: Vec<&'static str>,
    all_allowed_speed_kmh: Option<u32>,
    comfort_m_s2: f64,
}

impl<T> Row<T> {
    fn new(subject: T, measured: &Measured) -> Self {
        let names = FIGURE_NAMES.into_iter().zip(measured.is_over);
        Self {
            subject,
            figures: Figures(measured.figures()),
            class: measured.class.name(),
            allowed_speed_kmh: measured.allows_kmh.min(Some(FASTEST_CLASSED_KMH)),
            comfort_m_s2: rounded(measured.comfort_m_s2.into(), 3),
            over_limit: names
                .filter_map(|(name, is_over)| is_over.then_some(name))
                .collect(),
            all_allowed_speed_kmh: measured.all_allow_kmh,
        }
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
    track: &'a str,
    file: Cow<'a, str>,
    source_line: u32,
    path: usize,
    reversed: bool,
    start_m: f64,
    length_m: f64,
    speed_kmh: f64,
    speed_guessed: bool,
    buckle_mm: Option<f64>,
    buckle_lobe_m: Option<f64>,
    buckle_at_m: Option<f64>,
}

fn line_rows(scenery: &Scenery, runs: &[Run]) -> impl Iterator<Item = Row<LineFacts>> {
    runs.iter().zip(1..).map(move |(run, line)| {
        let [from, to] = run.line.ends().map(|leg| scenery.locate(leg.entry.place));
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
    fn new(scenery: &'a Scenery, line: usize, leg: &Leg<'a>) -> Self {
        let (entry, buckle) = (leg.entry, leg.buckle());
        Self {
            line,
            track: &entry.name,
            file: scenery.file(entry.place).path().to_string_lossy(),
            source_line: entry.place.line(),
            path: leg.way.path,
            reversed: !leg.way.forward,
            start_m: rounded(leg.start_m, 2),
            length_m: rounded(leg.length_m, 2),
            speed_kmh: leg.speed.kmh,
            speed_guessed: leg.speed.is_guess(),
            buckle_mm: buckle.map(|(shape, _)| rounded(1000.0 * leg.sign() * shape.amplitude_m, 2)),
            buckle_lobe_m: buckle.map(|(shape, _)| rounded(shape.lobe_m, 2)),
            buckle_at_m: buckle.map(|(_, line_m)| rounded(line_m, 2)),
        }
    }
}

fn track_rows<'a>(
    scenery: &'a Scenery,
    runs: &[Run<'a>],
) -> impl Iterator<Item = Row<TrackFacts<'a>>> {
    runs.iter().zip(1..).flat_map(move |(run, line)| {
        let legs = run.line.legs.iter().zip(&run.legs);
        legs.map(move |(leg, measured)| Row::new(TrackFacts::new(scenery, line, leg), measured))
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
    pub(super) fn new(scenery: &'a Scenery, runs: &[Run<'a>], dips: bool) -> Self {
        let summary = Summary::of(runs);
        let classes =
            Class::ALL.map(|class| (class.name(), rounded(summary.class_m[class as usize], 2)));
        Self {
            dips,
            length_m: rounded(summary.length_m, 2),
            guessed_length_m: rounded(summary.guessed_m, 2),
            class_length_m: classes.into(),
            mean: Figures(summary.mean),
            highest: Figures(summary.highest),
            lines: line_rows(scenery, runs).collect(),
            tracks: track_rows(scenery, runs).collect(),
        }
    }
}

pub(super) fn write_figures(
    out: &mut dyn Write,
    dialect: Dialect,
    scenery: &Scenery,
    runs: &[Run],
    by: By,
) -> io::Result<()> {
    let columns = match by {
        By::Line => [LINE_COLUMNS, MEASURED_COLUMNS, "comfort_m_s2"].join(" "),
        By::Track => [
            TRACK_COLUMNS,
            MEASURED_COLUMNS,
            BUCKLE_COLUMNS,
            "comfort_m_s2",
        ]
        .join(" "),
    };
    let mut sheet = Sheet::new(out, dialect, &columns)?;
    match by {
        By::Line => line_rows(scenery, runs).try_for_each(|row| sheet.record(&row))?,
        By::Track => track_rows(scenery, runs).try_for_each(|row| sheet.record(&row))?,
    }
    sheet.finish()
}

pub(super) fn write_samples<'a>(
    out: &mut dyn Write,
    dialect: Dialect,
    scenery: &Scenery,
    car: &Car<'a>,
    runs: &[Run<'a>],
) -> io::Result<()> {
    // As in the other records, a whole number keeps its `.0`.
    let add = |sheet: &mut Sheet, values: &[f64]| {
        for value in values {
            sheet.number(format_args!("{value:?}"));
        }
    };
    let mut sheet = Sheet::new(out, dialect, SAMPLE_COLUMNS)?;
    for (run, line) in runs.iter().zip(1_usize..) {
        for (sample, step) in car.samples(&run.line).into_iter().zip(0_u32..) {
            let (leg, distance_m) = (
                &run.line.legs[sample.leg as usize],
                f64::from(step) * STEP_M,
            );
            let place = leg.entry.place;
            add(sheet.cell(line), &[distance_m]);
            sheet
                .text(&leg.entry.name)
                .text(&scenery.file(place).path().to_string_lossy())
                .cell(place.line());
            add(
                &mut sheet,
                &leg.point(distance_m).to_array().map(|m| rounded(m, 3)),
            );
            add(&mut sheet, &[leg.speed.kmh]);
            for &mm in Parameter::ALL
                .iter()
                .flat_map(|parameter| parameter.of(&sample))
            {
                add(&mut sheet, &[rounded(mm.into(), 2)]);
            }
            sheet.end_row()?;
        }
    }
    sheet.finish()
}
