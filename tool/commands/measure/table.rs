//! Figures for people.

use std::collections::BTreeSet;

use maszyna_track::Scenery;

use super::records::By;
use crate::measure::Summary;
use crate::measure::{Class, FIGURES, Measured, Parameter, Run};
use crate::messages::{Message, message};
use crate::railway::id14::Limits;
use crate::railway::line::Leg;
use crate::support::console::{self, ERROR, styled};
use crate::support::text::{fixed, padded, plain, rounded, shortened};

const SIDES: &str = ">>>>>>>>>><>>><";
/// Limits are listed for at most so many of the scenery's speeds.
const MOST_SPEEDS: usize = 16;

pub(super) fn text(scenery: &Scenery, runs: &[Run], by: By) -> String {
    if runs.is_empty() {
        return format!("{}\n", message!("measure-nothing"));
    }
    let mut rows = vec![console::headings(message!(
        "measure-headings",
        by_line = by == By::Line
    ))];
    for (run, number) in runs.iter().zip(1..) {
        let line = &run.line;
        if by == By::Line {
            let [from, to] = line.ends().map(|leg| name(scenery, leg));
            let name = if line.legs.len() == 1 {
                from
            } else {
                format!("{from}, {to}")
            };
            let speed = speed(line.speeds_kmh(), line.has_guessed_speed());
            rows.push(row(number, line.length_m, speed, &run.measured, name));
            continue;
        }
        for (leg, measured) in line.legs.iter().zip(&run.legs) {
            let path = match leg.entry.desc.kind.entered_paths() {
                1 => "",
                _ => [" p1-p2", " p3-p4"][leg.way.path],
            };
            let speed = speed([leg.speed.kmh; 2], leg.speed.is_guess());
            rows.push(row(
                number,
                leg.length_m,
                speed,
                measured,
                name(scenery, leg) + path,
            ));
        }
    }
    let summary = Summary::of(runs);
    rows.push(Vec::new());
    for (label, values) in [
        (message!("measure-mean"), summary.mean),
        (message!("measure-highest"), summary.highest),
    ] {
        rows.push(labelled(
            String::new(),
            figures(values, [false; FIGURES]),
            label,
        ));
    }
    let legs = runs.iter().flat_map(|run| &run.line.legs);
    let speeds: BTreeSet<u32> = legs
        .map(|leg| (leg.speed.kmh as u32).max(Limits::SLOWEST_KMH))
        .collect();
    rows.extend(speeds.into_iter().rev().take(MOST_SPEEDS).map(limits));
    padded(SIDES, rows) + "\n" + &notes(scenery, runs, &summary)
}

fn speed([least_kmh, most_kmh]: [f64; 2], is_guess: bool) -> String {
    let guess = if is_guess { "?" } else { " " };
    match least_kmh < most_kmh {
        true => format!("{least_kmh:.0}-{most_kmh:.0}{guess}"),
        false => format!("{most_kmh:.0}{guess}"),
    }
}

/// As `--route` takes it.
fn name(scenery: &Scenery, leg: &Leg) -> String {
    let place = leg.entry.place;
    let name = match &*shortened(&leg.entry.name) {
        "" => {
            let file = scenery.file(place).path().file_name().unwrap_or_default();
            format!("{}:{}", file.display(), place.line())
        }
        name => name.into(),
    };
    plain(&name).into_owned()
}

fn row(
    line: usize,
    length_m: f64,
    speed: String,
    measured: &Measured,
    name: String,
) -> Vec<String> {
    let mut row = vec![line.to_string(), format!("{length_m:.1}"), speed];
    let mut is_marked = measured.is_over;
    for parameter in Parameter::ALL
        .into_iter()
        .filter(|parameter| parameter.is_passed_by_nature())
    {
        is_marked[parameter as usize] = false;
    }
    row.extend(figures(measured.figures(), is_marked));
    let allowed = |kmh: Option<u32>| match kmh {
        Some(kmh) if kmh == Limits::FASTEST_KMH => format!("{kmh}+"),
        Some(kmh) => kmh.to_string(),
        None => message!("measure-no-speed").to_string(),
    };
    row.extend([
        match measured.class {
            Class::Beyond => styled(ERROR, class_name(Class::Beyond)),
            class => class.name().into(),
        },
        allowed(measured.allows_kmh),
        allowed(measured.all_allow_kmh),
        fixed(measured.comfort_m_s2, 2),
        name,
    ]);
    row
}

fn class_name(class: Class) -> Message {
    match class {
        Class::Beyond => message!("measure-beyond"),
        class => class.name().into(),
    }
}

fn figures(values: [f64; FIGURES], is_over: [bool; FIGURES]) -> impl Iterator<Item = String> {
    values
        .into_iter()
        .zip(is_over)
        .map(|(value, is_over)| match is_over {
            true => styled(ERROR, format_args!("{value:.1}!")),
            false => format!("{value:.1} "),
        })
}

/// A row that is about no one line.
fn labelled(speed: String, figures: impl Iterator<Item = String>, label: Message) -> Vec<String> {
    let mut row = vec![String::new(), String::new(), speed];
    row.extend(figures);
    row.resize(SIDES.len() - 1, String::new());
    row.push(label.to_string());
    row
}

fn limits(kmh: u32) -> Vec<String> {
    let limits = Limits::at(kmh.into());
    let tenths = |mm: f32| rounded(mm.into(), 1);
    let ranges = Parameter::ALL.map(|parameter| match parameter.range_mm(&limits).map(tenths) {
        [low, high] if low != -high => format!("+{high}/{low} "),
        [_, high] => format!("{high} "),
    });
    let index_j = format!("{} ", tenths(limits.index_j));
    labelled(
        format!("{kmh} "),
        ranges.into_iter().chain([index_j]),
        message!("measure-limits"),
    )
}

fn notes(scenery: &Scenery, runs: &[Run], summary: &Summary) -> String {
    let km = |m: f64| format!("{:.2} km", m / 1000.0);
    let classes = Class::ALL.map(|class| {
        format!(
            "{} {}",
            class_name(class),
            km(summary.class_m[class as usize])
        )
    });
    let (length, classes) = (km(summary.length_m), classes.join(", "));
    let mut lines = vec![message!(
        "measure-total",
        length,
        lines = runs.len(),
        classes
    )];
    match summary.worst {
        Some((leg, measured)) => {
            let (name, mm) = (name(scenery, leg), fixed(measured.figures()[0], 1));
            let (speed, class) = (leg.speed, measured.class.name());
            lines.push(message!("measure-worst", name, mm, speed, class));
        }
        None if summary.highest == [0.0; FIGURES] => lines.push(message!("measure-even")),
        None => {}
    }
    for leg in runs.iter().flat_map(|run| &run.line.legs) {
        lines.extend(leg.buckle().map(|(buckle, line_m)| {
            let (point, mm) = (
                leg.point(line_m),
                fixed(1000.0 * buckle.amplitude_m.abs(), 0),
            );
            let [lobe, x, z] = [buckle.lobe_m, point.x, point.z].map(|m| rounded(m, 1));
            message!("measure-buckled", name = name(scenery, leg), mm, lobe, x, z)
        }));
    }
    lines.push(message!("measure-legend"));
    let is_passed = |run: &Run, it: Parameter| {
        it.is_passed_by_nature() && run.legs.iter().any(|leg| leg.is_over[it as usize])
    };
    if runs
        .iter()
        .any(|run| Parameter::ALL.into_iter().any(|it| is_passed(run, it)))
    {
        lines.push(message!("measure-by-nature"));
    }
    if summary.guessed_m > 0.0 {
        lines.push(message!("measure-guessed", length = km(summary.guessed_m)));
    }
    lines.iter().map(|line| format!("{line}\n")).collect()
}
